package fit

import (
	"math"
	"slices"

	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/lessons/frame"
)

// priorPoints returns up to so many draws of the parameters from their priors.
func (p *Problem) priorPoints(count int, src *rng.Source) (points [][]float64) {
	sampler := p.NewSampler()
	// With an improper prior no draw is whole, but the other parameters' parts are sound.
	partial := p.Improper != nil && !p.Cut()
	for try := 0; len(points) < count && try < 10*count; try++ {
		if x := make([]float64, p.Dim()); sampler.Prior(x, src) || partial {
			points = append(points, x)
		}
	}
	return points
}

// simulationSource gives random numbers that no fit uses.
func simulationSource(seed uint64) *rng.Source {
	src := new(rng.Source)
	rng.Seed(seed).Open(src, rng.Data, 0)
	return src
}

// drawPrior draws about so many values in all. It gives each variable's in
// rising order, or none where they are undefined.
func (p *Problem) drawPrior(values int) [][]float64 {
	sampler, src := p.NewSampler(), simulationSource(1)
	draws, reported := make([][]float64, len(p.Variables)), make([]float64, len(p.Variables))
	for _, x := range p.priorPoints(min(max(values/len(draws), 20), 8000), src) {
		sampler.Report(reported, x, src)
		for v, value := range reported {
			draws[v] = append(draws[v], value)
		}
	}
	for v, all := range draws {
		slices.Sort(all)
		if len(all) < 20 || math.IsNaN(all[0]) {
			draws[v] = nil
		}
	}
	return draws
}

func allWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

// priorCurve estimates the prior's density from the gaps between quantiles of
// its draws, which serves on any scale. A whole number gets each value's share.
func priorCurve(draws []float64) frame.Curve {
	curve := frame.Curve{Role: frame.Proposal}
	if draws == nil {
		return curve
	}
	if allWhole(draws) && draws[len(draws)-1]-draws[0] < 20 {
		stems := frequencies(draws)
		curve.X, curve.Y = stems.X, stems.Y
		return curve
	}
	// Each point takes the draws to either side of it: many in the bulk, and fewer towards a tail.
	const points = 40
	last := float64(len(draws) - 1)
	for k := range points + 1 {
		p := 0.5 - 0.49*math.Cos(math.Pi*float64(k)/points)
		reach := min(0.45*min(p, 1-p), 0.12)
		lo, hi := int(last*(p-reach)), int(last*(p+reach))
		if density := float64(hi-lo) / last / (draws[hi] - draws[lo]); num.Finite(density) {
			curve.Add(draws[(lo+hi)/2], density)
		}
	}
	for range 3 {
		rough := slices.Clone(curve.Y)
		for i := 1; i+1 < len(rough); i++ {
			curve.Y[i] = math.Cbrt(rough[i-1]) * math.Cbrt(rough[i]) * math.Cbrt(rough[i+1])
		}
	}
	return curve
}
