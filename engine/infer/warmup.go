package infer

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/model"
)

// tunable is a kernel with a step size and a metric.
type tunable interface {
	mcmc.Kernel
	Tune(stepSize float64, metric mcmc.Metric)
}

// tuning is what warm-up learns.
type tuning struct {
	// goal is the share of proposals to accept.
	goal     float64
	stepSize float64
	metric   mcmc.Metric
}

// The iterations in each window of warm-up. The metric is learnt afresh after
// all but the last. A Laplace fit is most of the way there already.
var (
	fromMode    = []int{20, 50, 100, 50}
	fromNothing = []int{15, 15, 20, 30, 40, 60, 120, 250, 100}
)

// warmUp tunes the chains together, so that each learns from all.
func (f *fitter) warmUp(c *chains, windows []int) {
	total := 0
	for _, length := range windows {
		total += length * f.Chains
	}
	step := f.progress(total)
	for w, length := range windows {
		states, stepSizes, last := make([][]mcmc.State, f.Chains), make([]float64, f.Chains), w == len(windows)-1
		f.each(c, func(i int, one *chain) {
			kernel, tuner := one.kernel.(tunable), mcmc.NewStepTuner(c.goal, c.stepSize)
			if nuts, ok := kernel.(*mcmc.NUTS); ok {
				nuts.MaxDepth = mcmc.MostDepth
				if !last { // until the metric is right, long trajectories are wasted
					nuts.MaxDepth = min(mcmc.MostDepth, 5+w)
				}
			}
			kernel.Tune(c.stepSize, c.metric)
			for iteration := 0; iteration < length && step(); iteration++ {
				for range c.thin {
					kernel.Tune(tuner.Update(one.step()), c.metric)
				}
				if !last && iteration >= length/5 {
					states[i] = append(states[i], one.state.Clone())
				}
			}
			stepSizes[i] = tuner.Best()
		})
		if f.ctx.Err() != nil {
			return
		}
		c.stepSize = stat.GeometricMean(stepSizes, nil)
		if !last {
			c.metric = c.metric.Learn(states, c.method != MH)
		}
	}
	for _, one := range c.all {
		one.kernel.(tunable).Tune(c.stepSize, c.metric)
	}
}

// start returns chains that have been warmed up.
func (f *fitter) start(s *survey, method Method, thin int, goal float64, kernel func(*model.Density) tunable) *chains {
	points, metric := f.starts(s)
	c, windows := &chains{method: method, survey: s, thin: thin, tuning: tuning{goal, 0.5, metric}}, fromMode
	if s.modes == nil {
		c.stepSize, windows = 0.05, fromNothing
	}
	for _, u := range points {
		posterior := dist.Clone(s.Posterior)
		c.all = append(c.all, &chain{kernel: kernel(posterior), state: mcmc.Start(posterior, u), src: f.source()})
	}
	f.warmUp(c, windows)
	return c
}

// usualAcceptance is above Stan's 0.8, which costs little and spares most divergences.
const usualAcceptance = 0.9

func (f *fitter) startNUTS(s *survey) *chains {
	c := f.start(s, NUTS, 1, usualAcceptance, func(d *model.Density) tunable { return mcmc.NewNUTS(d, 1) })
	c.how = "NUTS, with its step size and metric adapted during warm-up."
	return c
}

func (f *fitter) nuts(s *survey) (*Result, error) { return f.sample(f.startNUTS(s)), nil }

// newHMC runs for about a third of a normal target's period on average, which takes it well away from where it began.
func newHMC(d dist.Differentiable, mostSteps int) *mcmc.HMC {
	h := mcmc.NewHMC(d, 1, mostSteps)
	h.Time, h.Jitter = 2, true
	return h
}

func (f *fitter) hmc(s *survey) (*Result, error) {
	c := f.start(s, HMC, 1, usualAcceptance, func(d *model.Density) tunable { return newHMC(d, 200) })
	c.how = fmt.Sprintf("HMC, adapted during warm-up: about %.0f leapfrog steps of %.2g.", min(math.Ceil(2/c.stepSize), 200), c.stepSize)
	return f.sample(c), nil
}
