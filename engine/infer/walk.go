package infer

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/model"
	"carlo/engine/rng"
)

// walk is random-walk Metropolis whose steps are whole where the coordinates are.
type walk struct {
	*mcmc.Metropolis
	stepSize    float64
	metric      mcmc.Metric
	coordinates []model.Coordinate
}

func (f *fitter) newWalk(target dist.Target) *walk {
	w := &walk{coordinates: f.model.Coordinates}
	w.Metropolis = mcmc.NewMetropolis(target, w)
	return w
}

// LogDensity is 0, since the proposal is symmetric.
func (*walk) LogDensity(_, _ []float64) float64 { return 0 }

func (w *walk) Tune(stepSize float64, metric mcmc.Metric) { w.stepSize, w.metric = stepSize, metric }

// Draw is symmetric, since rounding treats a step and its reverse alike.
func (w *walk) Draw(to, from []float64, r *rng.Source) {
	for i := range to {
		to[i] = w.stepSize * r.Normal()
	}
	w.metric.Push(to, to)
	for i, c := range w.coordinates {
		if c.Discrete {
			// The uniform part keeps a chance of moving, however small the step.
			to[i] = math.Round(to[i] + (2*r.Uniform()-1)*(0.5+0.25/float64(len(to))))
		}
		to[i] += from[i]
	}
}

// walkAcceptance is the best share for a random walk: 0.44 in one dimension, falling to 0.234.
func walkAcceptance(dim int) float64 { return 0.234 + 0.21/float64(dim) }

func (f *fitter) metropolis(s *survey) (*Result, error) {
	d := f.model.Dim()
	// At its best a random walk needs about 3d iterations to forget where it was.
	c := f.start(s, MH, min(3*d+1, 100), walkAcceptance(d), func(target *model.Density) tunable { return f.newWalk(target) })
	c.how = "Random-walk Metropolis, with the proposal's size and shape adapted during warm-up."
	return f.sample(c), nil
}
