package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"carlo/engine/diag"
	"carlo/engine/laplace"
	"carlo/engine/num"
)

// checkProper looks for a direction in which the posterior never falls away.
// Only parameters with improper priors can move along one. One line proves
// nothing, since it may run down an ever narrower funnel, so each is tried from two places.
func (f *fitter) checkProper(s *survey, climbs []laplace.Fit) error {
	var free []int
	for i, c := range f.model.Coordinates {
		if c.Improper {
			free = append(free, i)
		}
	}
	if free == nil {
		return nil
	}
	top := laplace.Quadratic{X: s.points[0], Height: math.Inf(-1)}
	for _, c := range climbs {
		if c.Top.Height > top.Height {
			top = c.Top
		}
	}
	var names []string
	try := func(direction, from, andFrom []float64) {
		for range 2 {
			if names == nil && f.neverFalls(s, from, direction) != nil {
				names = f.neverFalls(s, andFrom, direction)
			}
			floats.Scale(-1, direction)
		}
	}
	// Each axis, and straight out from the origin, as when a line separates the outcomes.
	outwards, reach := make([]float64, len(top.X)), 0.0
	for _, i := range free {
		axis := make([]float64, len(top.X))
		axis[i] = max(1, math.Abs(top.X[i]), width(top, i))
		outwards[i], reach = top.X[i], max(reach, axis[i])
		try(axis, s.points[0], s.points[1])
	}
	floats.Scale(reach/floats.Norm(outwards, math.Inf(1)), outwards)
	try(outwards, s.points[0], s.points[1])
	// A ridge, as when two terms do the same job.
	if ridge := leastCurved(top, free); ridge != nil {
		beside := slices.Clone(top.X)
		for i := range beside {
			beside[i] += min(width(top, i), 1) * math.Sin(float64(i+1)) / 2
		}
		try(ridge, top.X, beside)
	}
	if names == nil {
		return nil
	}
	return fail("improper", "bayes/update", "The posterior is improper, or too nearly so to fit: with a flat prior, the data leave %s free to run off. Give a proper prior, such as normal(0, 10), or drop a term that repeats another.", diag.List(names))
}

// width returns the sd of one coordinate at a top, with the others held, or 0 if it is unknown.
func width(top laplace.Quadratic, i int) float64 {
	if top.H == nil || !(math.Abs(top.H.At(i, i)) > 1e-100) {
		return 0
	}
	return 1 / math.Sqrt(math.Abs(top.H.At(i, i)))
}

// leastCurved returns a direction among the free coordinates that has almost no curvature, or nil.
func leastCurved(top laplace.Quadratic, free []int) []float64 {
	if top.H == nil {
		return nil
	}
	scaled := mat.NewSymDense(len(free), nil)
	for j, a := range free {
		for k, b := range free {
			scaled.SetSym(j, k, -top.H.At(a, b)*width(top, a)*width(top, b))
		}
	}
	var eigen mat.EigenSym
	if !num.Finite(mat.Sum(scaled)) || !eigen.Factorize(scaled, true) || eigen.Values(nil)[0] > 1e-6 {
		return nil
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	direction := make([]float64, len(top.X))
	for k, i := range free {
		direction[i] = vectors.At(k, 0) * width(top, i)
	}
	return direction
}

// neverFalls names the parameters that move along a line, if far out on it the
// density falls no faster than 1/distance.
func (f *fitter) neverFalls(s *survey, from, direction []float64) (names []string) {
	far, longest := math.Inf(1), floats.Norm(direction, math.Inf(1))
	for i, step := range direction {
		c := f.model.Coordinates[i]
		if !(math.Abs(step) > 1e-6*longest) {
			continue
		}
		names = append(names, c.Name)
		if num.Finite(c.Lo) || num.Finite(c.Hi) {
			// It is on a log scale, and beyond e²⁵ rounding takes over.
			if math.Abs(from[i]) > 7 {
				return nil
			}
			far = min(far, 18/math.Abs(step))
		}
	}
	if math.IsInf(far, 1) {
		far = 1e6
	}
	mass := func(t float64) float64 {
		f.evaluations++
		return s.Posterior.LogDensity(floats.AddScaledTo(make([]float64, len(from)), from, t, direction)) + math.Log(t)
	}
	// Still rising steeply is no evidence: the mode may lie further on.
	if rise := mass(far) - mass(far/2); rise > -0.01 && rise < 1 {
		return names
	}
	return nil
}
