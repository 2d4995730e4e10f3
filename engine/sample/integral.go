package sample

import (
	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Integral turns a plain integral into an average. For any density g that is
// positive between the limits,
//
//	∫h(x) dx = ∫ h(x)/g(x) · g(x) dx = E[h(X)/g(X)], with X ~ g.
//
// A uniform g makes that the width times the mean of h.
type Integral struct {
	// H may ignore y.
	H func(dst, x, y []float64)
	// G has a density for x and, in a double integral, one for y.
	G   []dist.Density
	Key rng.Key
}

// Draw makes one block of terms.
func (s Integral) Draw(t *Terms, block int64) {
	// 1. Draw X ~ g.
	points := [][]float64{t.X[:], t.Y[:]}
	s.Key.Open(&t.src, rng.Propose, block)
	for axis, g := range s.G {
		g.Draw(points[axis], &t.src)
	}

	// 2. Work out h(X) / g(X).
	s.H(t.H[:], t.X[:], t.Y[:])
	inverse := t.scratch[:]
	for axis, g := range s.G {
		g.LogDensities(inverse, points[axis])
		vec.Affine(inverse, -1, inverse, g.LogConstant())
		vec.Exp(inverse, inverse)
		vec.Mul(t.H[:], t.H[:], inverse)
	}
}
