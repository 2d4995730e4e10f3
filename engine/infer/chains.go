package infer

import (
	"fmt"
	"sync/atomic"

	"carlo/engine/diag"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
)

// chain is a kernel and where it stands.
type chain struct {
	kernel      mcmc.Kernel
	state       mcmc.State
	src         *rng.Source
	evaluations int64
}

func (c *chain) step() mcmc.Info {
	info := c.kernel.Step(c.src, &c.state)
	c.evaluations += int64(info.Evaluations)
	return info
}

// chains is a warmed-up sampler, from which draws can be taken more than once.
type chains struct {
	all    []*chain
	method Method
	how    string
	survey *survey
	tuning
	// thin is the number of iterations to a draw.
	thin int
	// result is that of the latest draws, and cost the evaluations that they took.
	result *Result
	cost   int64
}

// each runs a job for every chain, and counts its evaluations.
func (f *fitter) each(c *chains, job func(i int, c *chain)) {
	f.parallel(len(c.all), func(i int) { job(i, c.all[i]) })
	for _, one := range c.all {
		if c.method == Gibbs { // a conditional has only its share of the terms
			one.evaluations = (one.evaluations + int64(f.model.Dim()) - 1) / int64(f.model.Dim())
		}
		f.evaluations, one.evaluations = f.evaluations+one.evaluations, 0
	}
}

// sample takes the draws, and judges them. If ctx ends, the Result is empty.
func (f *fitter) sample(c *chains) *Result {
	t, step, sources, space := f.newTable(f.Chains, f.Draws), f.progress(f.Chains*f.Draws), f.sources(f.Chains), c.survey.Space
	if c.method == Gibbs {
		space = nil
	}
	divergent, before := make([][]float64, f.Chains), f.evaluations
	var diverged, cutShort atomic.Int64
	f.each(c, func(i int, one *chain) {
		record := f.recorder(t, space, sources[i])
		divergent[i] = make([]float64, f.Draws)
		for draw := 0; draw < f.Draws && step(); draw++ {
			for range c.thin {
				info := one.step()
				if info.Divergent {
					divergent[i][draw] = 1
					diverged.Add(1)
				} else if info.Depth == mcmc.MostDepth {
					cutShort.Add(1)
				}
			}
			record(i, draw, one.state.X)
		}
	})
	r := f.examine(c.method, t)
	c.result, c.cost = r, f.evaluations-before
	if f.ctx.Err() != nil {
		return r
	}
	// An odd trajectory cut short costs a little efficiency, which the ESS shows.
	deep := int(cutShort.Load())
	if deep*100 < f.Chains*f.Draws*c.thin {
		deep = 0
	}
	r.Verdict = diag.Run{Variables: r.Variables, Divergent: int(diverged.Load()), AtMaxDepth: deep, Adapted: true}.Judge()
	r.How = c.how
	if c.thin > 1 {
		r.How += fmt.Sprintf(" A draw is kept every %d iterations.", c.thin)
	}
	if c.method == HMC || c.method == NUTS {
		r.Divergent = divergent
	}
	if r.Verdict.Has("rhat") || f.Chains == 1 {
		r.Verdict.Add(f.severalModes(c.survey, "a chain does not pass freely between them")...)
	}
	return r
}
