package mcmc

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/dist/law"
	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Enumeration draws a whole number from its exact conditional, by working out
// f at every value that it can take.
type Enumeration struct {
	f       dist.Target
	axis    int
	lo      float64
	weights []float64
}

// NewEnumeration returns the Conditional of a coordinate that runs from lo to hi.
func NewEnumeration(f dist.Target, axis int, lo, hi float64) *Enumeration {
	return &Enumeration{f, axis, lo, make([]float64, int(hi-lo)+1)}
}

// Update draws one coordinate of x.
func (e *Enumeration) Update(x []float64, r *rng.Source) int {
	w, choice := e.weights, x[e.axis]
	for i := range w {
		x[e.axis] = e.lo + float64(i)
		w[i] = e.f.LogDensity(x)
	}
	vec.Affine(w, 1, w, -vec.Max(w))
	vec.Exp(w, w)
	u := r.Uniform() * vec.Sum(w)
	for i := 0; i < len(w) && u > 0; i++ {
		if w[i] > 0 {
			choice, u = e.lo+float64(i), u-w[i]
		}
	}
	x[e.axis] = choice
	return len(w)
}

// WholeSlice is slice sampling for a whole number k with too many values to try. It lets k
// stand for all of [k, k + 1), and slices in v = asinh k, where a heavy tail is a light one.
type WholeSlice struct {
	f     dist.Target
	slice Slice
}

// NewWholeSlice returns the Conditional of one coordinate.
func NewWholeSlice(f dist.Target, axis int) *WholeSlice {
	w := &WholeSlice{f: f}
	w.slice = Slice{F: w, Axis: axis, Width: 1}
	return w
}

func (w *WholeSlice) Dim() int { return w.f.Dim() }

// LogDensity takes v in the place of k, and so has the Jacobian cosh v.
func (w *WholeSlice) LogDensity(x []float64) float64 {
	v := x[w.slice.Axis]
	x[w.slice.Axis] = math.Floor(math.Sinh(v))
	logF := w.f.LogDensity(x)
	x[w.slice.Axis] = v
	return logF + math.Log(math.Cosh(v))
}

// Update moves one coordinate of x.
func (w *WholeSlice) Update(x []float64, r *rng.Source) int {
	const margin = 1e-6 // so that rounding leaves k as it is
	x[w.slice.Axis] = math.Asinh(x[w.slice.Axis] + min(max(r.Uniform(), margin), 1-margin))
	evaluations := w.slice.Update(x, r)
	x[w.slice.Axis] = math.Floor(math.Sinh(x[w.slice.Axis]))
	return evaluations
}

// family is a law whose log density is a·s(θ) + b·t(θ) + a constant.
type family struct {
	law        *law.Law
	statistics func(theta float64) (s, t float64)
	arguments  func(a, b float64) [2]float64
}

// families come narrowest first, since a wider one can mimic them at an edge of its arguments.
var families = []family{
	{law.Beta, func(v float64) (_, _ float64) { return math.Log(v), math.Log1p(-v) }, func(a, b float64) [2]float64 { return [2]float64{a + 1, b + 1} }},
	{law.Gamma, func(v float64) (_, _ float64) { return math.Log(v), v }, func(a, b float64) [2]float64 { return [2]float64{a + 1, -b} }},
	{law.InverseGamma, func(v float64) (_, _ float64) { return math.Log(v), 1 / v }, func(a, b float64) [2]float64 { return [2]float64{-a - 1, -b} }},
	{law.Normal, func(v float64) (_, _ float64) { return v, v * v }, func(a, b float64) [2]float64 { return [2]float64{-a / (2 * b), math.Sqrt(-0.5 / b)} }},
}

// Conjugate draws a coordinate from its exact conditional, where that is a
// named law. Three values of log f fix the law's two arguments.
type Conjugate struct {
	family
	// slice takes over at a state where the law is improper, or its bounds leave too little of it.
	slice  *Slice
	lo, hi float64
	probes [3]float64
	args   [2]float64
}

// Law returns the conditional's law.
func (c *Conjugate) Law() *law.Law { return c.law }

// FindConjugate returns the Conjugate that suits a Slice's coordinate, between
// lo and hi, at each of some states. It returns nil if there is none.
func FindConjugate(s *Slice, lo, hi float64, states [][]float64) *Conjugate {
	centre := states[0][s.Axis]
	place := func(t float64) float64 {
		switch {
		case num.Finite(lo) && num.Finite(hi):
			return lo + (hi-lo)/(1+math.Exp(-t))
		case num.Finite(lo):
			return lo + max(centre-lo, 1e-3)*math.Exp(t)
		case num.Finite(hi):
			return hi - max(hi-centre, 1e-3)*math.Exp(t)
		}
		return centre + t*max(1, math.Abs(centre)/100)
	}
	for _, f := range families {
		c := &Conjugate{family: f, slice: s, lo: lo, hi: hi, probes: [3]float64{place(-1), place(0), place(1)}}
		misfits := func(state []float64) bool {
			x := slices.Clone(state)
			a, b, level := c.fit(x)
			args := c.arguments(a, b)
			return c.law.Check(args[:]) != nil || slices.ContainsFunc([]float64{-4, 0.4, 3}, func(t float64) bool {
				excess := c.excess(x, place(t), a, b)
				return !(math.Abs(excess-level) < 1e-10*(1+math.Abs(level)+math.Abs(s.F.LogDensity(x))))
			})
		}
		if !slices.ContainsFunc(states, misfits) {
			return c
		}
	}
	return nil
}

// excess sets the coordinate to theta, and returns log f − a·s − b·t there.
func (c *Conjugate) excess(x []float64, theta, a, b float64) float64 {
	x[c.slice.Axis] = theta
	s, t := c.statistics(theta)
	return c.slice.F.LogDensity(x) - a*s - b*t
}

// fit solves log f = a·s + b·t + level at the probes.
func (c *Conjugate) fit(x []float64) (a, b, level float64) {
	var y, s, t [3]float64
	for i, theta := range c.probes {
		x[c.slice.Axis] = theta
		y[i] = c.slice.F.LogDensity(x)
		s[i], t[i] = c.statistics(theta)
	}
	det := (s[0]-s[1])*(t[2]-t[1]) - (s[2]-s[1])*(t[0]-t[1])
	a = ((y[0]-y[1])*(t[2]-t[1]) - (y[2]-y[1])*(t[0]-t[1])) / det
	b = ((s[0]-s[1])*(y[2]-y[1]) - (s[2]-s[1])*(y[0]-y[1])) / det
	return a, b, y[1] - a*s[1] - b*t[1]
}

// Update draws one coordinate of x.
func (c *Conjugate) Update(x []float64, r *rng.Source) int {
	axis := c.slice.Axis
	from := x[axis]
	a, b, _ := c.fit(x)
	c.args = c.arguments(a, b)
	args, to := c.args[:], math.NaN()
	// Whether a draw falls within the bounds does not depend on `from`, so neither does the choice of method.
	for try := 0; try < 4 && !(to > c.lo && to < c.hi) && c.law.Check(args) == nil; try++ {
		to = c.law.Draw(r, args)
	}
	if !(to > c.lo && to < c.hi) {
		x[axis] = from
		return len(c.probes) + c.slice.Update(x, r)
	}
	// The law was found by trial, so a Metropolis-Hastings test vouches for it. For the true law r = 1.
	if logR := -c.excess(x, from, a, b) + c.excess(x, to, a, b); !(math.Log(r.Uniform()) <= logR) {
		x[axis] = from
	}
	return len(c.probes) + 2
}
