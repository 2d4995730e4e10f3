package infer

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/mcmc"
	"carlo/engine/model"
	"carlo/engine/num"
	"carlo/engine/rng"
)

// survey is a first look at a posterior: starting points, and any modes. Every method begins with one.
type survey struct {
	*model.Space
	// points are scattered, and have some density.
	points [][]float64
	// modes hold a share of the mass that matters, the greatest first. With none, noMode says why.
	modes  []laplace.Fit
	noMode error
}

// A chain needs no mode, so above this dimension only the methods that do need one seek it.
const mostClimbed = 100

// leastShare is the mass, beside that of the greatest mode, below which another is ignored.
const leastShare = 1e-3

func (f *fitter) survey(space *model.Space) (*survey, error) {
	s := &survey{Space: space, noMode: errors.New("carlo seeks none among so many parameters")}
	if err := f.scatter(s); err != nil {
		return nil, err
	}
	var climbs []laplace.Fit
	if d := f.model.Dim(); f.model.Discrete() == nil && (d <= mostClimbed || f.needsMode() && d <= 2000) {
		climbs = f.climb(s)
	}
	if f.ctx.Err() != nil {
		return nil, f.ctx.Err()
	}
	return s, f.checkProper(s, climbs)
}

// scatter finds points at which the posterior is not zero. They are spread
// widely, so that a second mode has a chance to be seen.
func (f *fitter) scatter(s *survey) error {
	sampler, src, x := f.model.NewSampler(), f.source(), make([]float64, f.model.Dim())
	spreads := []float64{1, 2, 1, 2, 0.3, 5, 0.01, 20, 1e-4, 300}
	for try := 0; len(s.points) < max(f.Chains, 8) && f.ctx.Err() == nil; try++ {
		if try > 20+20_000_000/(f.model.Terms()+1000) {
			if len(s.points) > 0 {
				s.points = append(s.points, s.points...)
				continue
			}
			return fail("no_start", "", "The posterior is zero or undefined wherever carlo looked. Check that the data can arise under the model, and that each parameter in a logarithm or a root has bounds to suit it.")
		}
		u := make([]float64, len(x))
		// Every other point comes from the prior, which knows the parameters' scales.
		if try%2 == 1 && len(s.points) >= 2 && sampler.Prior(x, src) {
			s.Unconstrain(u, x)
		} else {
			sampler.Scatter(u, s.Space, spreads[try/2%len(spreads)], src)
		}
		f.evaluations++
		if state := mcmc.Start(s.Posterior, u); num.Finite(state.LogF+floats.Sum(u)) && (f.model.Discrete() != nil || num.Finite(floats.Sum(state.Grad))) {
			s.points = append(s.points, u)
		}
	}
	return f.ctx.Err()
}

// climb seeks a mode from each point, and returns every climb.
func (f *fitter) climb(s *survey) []laplace.Fit {
	climbs, errs := make([]laplace.Fit, 8), make([]error, 8)
	if f.model.Terms()*f.model.Dim() > 1_000_000 || f.model.Dim() > 30 {
		climbs = climbs[:2]
	}
	f.parallel(len(climbs), func(i int) {
		climbs[i], errs[i] = laplace.Approximate(f.ctx, dist.Clone(s.Posterior), s.points[i])
	})
	s.noMode = cmp.Or(errs...)
	if f.model.Hierarchical() {
		s.noMode = errors.New("it rises into a funnel, where a scale shrinks to 0")
	}
	for _, c := range climbs {
		f.evaluations += int64(c.Evaluations)
		same := func(mode laplace.Fit) bool {
			return mode.Gaussian.LogDensity(mode.Top.X)-mode.Gaussian.LogDensity(c.Top.X) < 0.5
		}
		if c.Gaussian != nil && !slices.ContainsFunc(s.modes, same) {
			s.modes = append(s.modes, c)
		}
	}
	slices.SortStableFunc(s.modes, func(a, b laplace.Fit) int { return cmp.Compare(b.LogEvidence(), a.LogEvidence()) })
	if s.modes == nil {
		return climbs
	}
	best := s.modes[0]
	s.modes = slices.DeleteFunc(s.modes, func(mode laplace.Fit) bool { return mode.LogEvidence() < best.LogEvidence()+math.Log(leastShare) })
	// A mode is no use if a failed climb stood far higher, at a kink or on a plateau.
	for _, c := range climbs {
		if c.Fault != laplace.Unsettled && c.Gaussian == nil && c.Top.Height > best.Top.Height+10 && !f.model.Hierarchical() {
			s.modes = nil
		}
	}
	return climbs
}

// starts returns a point for each chain, and a first metric. The chains are
// dealt out among the modes, and stand a little wider than a mode's own draws would.
func (f *fitter) starts(s *survey) (points [][]float64, metric mcmc.Metric) {
	if s.modes == nil {
		// A vague prior's draws can be too far out for a chain to come back from.
		points = slices.Clone(s.points)
		slices.SortStableFunc(points, func(a, b []float64) int { return cmp.Compare(s.Posterior.LogDensity(b), s.Posterior.LogDensity(a)) })
		return points[:f.Chains], metric
	}
	src := f.source()
	for chain := range f.Chains {
		mode := s.modes[chain%len(s.modes)]
		u := mode.Top.X
		for spread := 1.5; spread > 0.01; spread /= 2 {
			if near := around(mode.Gaussian, spread, src); s.Posterior.LogDensity(near) > mode.Top.Height-10-2*float64(len(u)) {
				u = near
				break
			}
		}
		points = append(points, u)
	}
	return points, mcmc.Metric{Dense: s.modes[0].Gaussian.Chol}
}

// around returns a draw from g, with its distance from the mean multiplied by spread.
func around(g *laplace.Gaussian, spread float64, src *rng.Source) []float64 {
	u, columns := make([]float64, g.Dim()), make([][]float64, g.Dim())
	for i := range u {
		u[i], columns[i] = spread*src.Normal(), u[i:i+1]
	}
	g.Place(columns...)
	return u
}

// severalModes returns the fault of a method that keeps to one mode, if there are more.
func (f *fitter) severalModes(s *survey, what string) []diag.Fault {
	if len(s.modes) < 2 {
		return nil
	}
	a, b := make([]float64, f.model.Dim()), make([]float64, f.model.Dim())
	s.Constrain(a, s.modes[0].Top.X)
	s.Constrain(b, s.modes[1].Top.X)
	apart := func(i int) float64 {
		return math.Abs(s.modes[0].Top.X[i]-s.modes[1].Top.X[i]) / s.modes[0].Gaussian.SD(i)
	}
	i := 0
	for j := range a {
		if apart(j) > apart(i) {
			i = j
		}
	}
	return []diag.Fault{diag.NewFault("modes", "mh/modes", "The posterior has several modes, with %s near %.3g and near %.3g, and %s. If they only swap labels, order the parameters, as in mu2 > mu1; otherwise try smc, with many draws.",
		f.model.Coordinates[i].Name, a[i], b[i], what)}
}
