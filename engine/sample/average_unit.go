package sample

import (
	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Substitution averages another function with the same integral as h. With x = uᵏ,
//
//	∫₀¹ h(x) dx = ∫₀¹ h(uᵏ)·k·uᵏ⁻¹ du,
//
// and for K > 1 the new factor damps a pole of h at 0.
type Substitution struct {
	H   formula.Func
	K   float64
	Key rng.Key
}

// Draw makes one block of terms. Their X is the uniform U.
func (s Substitution) Draw(t *Terms, block int64) {
	s.Key.Open(&t.src, rng.Propose, block)
	t.src.Uniforms(t.X[:])
	s.Integrand(t.H[:], t.X[:], t.scratch[:])
}

// Integrand sets dst to h(uᵏ)·k·uᵏ⁻¹.
func (s Substitution) Integrand(dst, u, scratch []float64) {
	x := scratch[:len(u)]
	vec.Log(x, u)
	vec.Affine(x, s.K, x, 0)
	vec.Exp(x, x)
	s.H.Eval(dst, x)
	vec.Div(x, x, u)
	vec.Mul(dst, dst, x)
	vec.Affine(dst, s.K, dst, 0)
}

// Cube averages h(x₁)·h(x₂)···h(x_D) over uniform points of the unit cube.
type Cube struct {
	H   formula.Func
	D   int
	Key rng.Key
}

// Draw makes one block of terms. Their X is the last coordinate.
func (c Cube) Draw(t *Terms, block int64) {
	vec.Fill(t.H[:], 1)
	for axis := range int64(c.D) {
		c.Key.Split(axis).Open(&t.src, rng.Propose, block)
		t.src.Uniforms(t.X[:])
		c.H.Eval(t.scratch[:], t.X[:])
		vec.Mul(t.H[:], t.H[:], t.scratch[:])
	}
}
