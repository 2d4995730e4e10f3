package bivariate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// pilot is a short run of a random walk, the same for every seed. Where even a
// rough quadrature fails, it sets the axes, the contours and the step.
type pilot struct {
	sorted [][]float64 // by parameter
	logs   []float64   // log f at the draws, rising
	width  float64
}

func newPilot(t *Target) *pilot {
	const tuning, kept = 10, 6
	f, d := dist.Clone(t.F), t.F.Dim()
	walk := mcmc.RandomWalk{Step: 2.4 / math.Sqrt(float64(d))}
	if t.Fit.Gaussian != nil {
		walk.Shape = t.Fit.Gaussian.Chol
	}
	p, state, block, src := &pilot{sorted: make([][]float64, d)}, mcmc.Start(f, t.Mode), mcmc.NewBlock(d), new(rng.Source)
	for n := range int64(tuning + kept) {
		rng.Seed(0).Open(src, rng.Propose, n)
		block.Fill(mcmc.NewMetropolis(f, walk), src, &state)
		if n < tuning {
			rate := min(max(vec.Sum(block.Accepted[:])/rng.BlockSize, 0.005), 0.98)
			walk.Step *= math.Tan(math.Pi/2*rate) / math.Tan(math.Pi/2*0.3) // right at once for a normal on the line
			continue
		}
		for i, x := range block.X {
			p.sorted[i] = append(p.sorted[i], x...)
		}
	}
	if t.log != nil {
		p.logs = make([]float64, len(p.sorted[0]))
		t.log(p.logs, p.sorted[0], p.sorted[1])
		slices.Sort(p.logs)
	}
	for _, x := range p.sorted {
		slices.Sort(x)
	}
	p.width = walk.Step * math.Sqrt(float64(d)) / 2.4
	if walk.Shape != nil {
		// A round jump must suit the narrow directions: Σ 1/sd² is what it loses in log f.
		var inverse mat.TriDense
		_ = inverse.InverseTri(walk.Shape) // a poor condition number does a step no harm
		p.width *= math.Sqrt(float64(d)) / mat.Norm(&inverse, 2)
	}
	return p
}

// quantile is never flat, so that an axis has a length even if the walk was stuck.
func (p *pilot) quantile(i int, level float64) float64 {
	x := stat.Quantile(level, stat.Empirical, p.sorted[i], nil)
	return x + (level-0.5)*max(1e-3*p.width, 1e-9*math.Abs(x))
}
