package infer

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/engine/sample"
	"carlo/engine/work"
)

// The particles are shared among independent runs, whose differences give the
// errors. A pilot run fixes the stages beforehand, which keeps the evidence unbiased.
const (
	smcRuns        = 20
	pilotParticles = 400
	mostStages     = 200
	keptESS        = 0.7
)

// stage is one rise in β, with the tuning of the moves that follow it.
type stage struct {
	beta float64
	tuning
}

// smcRun is one population of particles.
type smcRun struct {
	*sample.SMC
	chain
	moves     int
	divergent int // among the last stage's moves
}

// newRun draws particles from the prior or, if that is improper, from a heavy-tailed Laplace fit.
func (f *fitter) newRun(s *survey, particles int, src *rng.Source) *smcRun {
	run := &smcRun{chain: chain{src: src, evaluations: int64(particles)}}
	if f.model.Improper != nil {
		t := s.heavyTailed()
		run.SMC = sample.NewSMC(t, dist.Clone(s.Posterior), f.drawPoints(particles, t.Draw, src))
	} else {
		sampler, x, draws := f.model.NewSampler(), make([]float64, f.model.Dim()), make([][]float64, particles)
		for i := range draws {
			draws[i] = make([]float64, len(x))
			sampler.Prior(x, src) // a draw that breaks a bound becomes NaN, and has no weight
			s.Unconstrain(draws[i], x)
		}
		run.SMC = sample.NewSMC(dist.Clone(s.Prior), dist.Clone(s.Posterior), draws)
	}
	run.kernel, run.moves = newHMC(&run.Tempered, 12), 2
	if f.walks(s) {
		run.kernel, run.moves = f.newWalk(&run.Tempered), min(6*f.model.Dim()+4, 100)
	}
	return run
}

// walks reports whether the particles must move without a gradient.
func (f *fitter) walks(s *survey) bool { return s.Jumps || f.model.Discrete() != nil }

// states returns where the particles stand. They move with their states.
func (run *smcRun) states(particles [][]float64) (states []mcmc.State) {
	var target dist.Target = &run.Tempered
	if _, walks := run.kernel.(*walk); walks {
		target = struct{ dist.Target }{target} // without the gradient
	}
	for i, x := range particles {
		states = append(states, mcmc.Start(target, x))
		particles[i] = states[i].X
	}
	run.evaluations += 2 * int64(len(particles))
	return states
}

// move takes each state on, and tells `after` of each step.
func (run *smcRun) move(ctx context.Context, states []mcmc.State, after func(mcmc.Info)) {
	for _, state := range states {
		run.state = state
		for i := 0; i < run.moves && ctx.Err() == nil; i++ {
			after(run.step())
		}
	}
}

// temper takes the particles through a stage, and reports whether any is left.
func (run *smcRun) temper(ctx context.Context, s stage) bool {
	run.kernel.(tunable).Tune(s.stepSize, s.metric)
	run.divergent = 0
	return run.Step(s.beta, run.src, func(particles [][]float64) {
		run.move(ctx, run.states(particles), func(info mcmc.Info) {
			if info.Divergent {
				run.divergent++
			}
		})
	})
}

// planStages runs the pilot, which chooses each β and tunes the moves as it goes.
func (f *fitter) planStages(s *survey) (stages []stage, err error) {
	pilot, t := f.newRun(s, pilotParticles, f.source()), tuning{goal: 0.8, stepSize: 0.5}
	if f.walks(s) {
		t.goal = walkAcceptance(f.model.Dim())
	}
	kernel := pilot.kernel.(tunable)
	for pilot.Beta < 1 && f.ctx.Err() == nil {
		alive := pilot.Step(pilot.NextBeta(keptESS), pilot.src, func(particles [][]float64) {
			states, tuner := pilot.states(particles), mcmc.NewStepTuner(t.goal, t.stepSize)
			t.metric = t.metric.Learn([][]mcmc.State{states}, !f.walks(s))
			kernel.Tune(t.stepSize, t.metric)
			pilot.move(f.ctx, states, func(info mcmc.Info) { kernel.Tune(tuner.Update(info), t.metric) })
			t.stepSize = tuner.Best()
		})
		stages = append(stages, stage{pilot.Beta, t})
		if !alive || len(stages) > mostStages {
			return nil, errFarPrior
		}
	}
	f.evaluations += pilot.evaluations
	return stages, f.ctx.Err()
}

var errFarPrior = fail("no_weight", "sir/depletion", "smc cannot get from the prior to the posterior: the prior's draws are too far from it. Narrow the priors, or try auto.")

func (f *fitter) smc(s *survey) (*Result, error) {
	stages, err := f.planStages(s)
	if err != nil {
		return nil, err
	}
	size := max((f.Chains*f.Draws+smcRuns-1)/smcRuns, 50)
	runs, sources := make([]*smcRun, smcRuns), f.sources(smcRuns)
	var done atomic.Int64
	f.parallel(smcRuns, func(i int) {
		runs[i] = f.newRun(s, size, sources[i])
		for _, stage := range stages {
			work.Report(f.ctx, done.Add(1), int64(smcRuns*len(stages)))
			if f.ctx.Err() != nil || !runs[i].temper(f.ctx, stage) {
				return
			}
		}
	})
	if f.ctx.Err() != nil {
		return nil, f.ctx.Err()
	}
	r, err := f.pool(s, runs)
	if err != nil {
		return nil, err
	}
	from := "the prior"
	if f.model.Improper != nil {
		from = "a t fit at the mode, since the prior is improper,"
		r.Verdict.Add(f.severalModes(s, "the particles start from just one, since the prior is improper")...)
	}
	r.How = fmt.Sprintf("SMC: %d runs of %d particles, tempered from %s in %d stages.", smcRuns, size, from, len(stages))
	return r, nil
}

// pool joins the runs, each in proportion to the evidence that it found.
func (f *fitter) pool(s *survey, runs []*smcRun) (*Result, error) {
	logEvidence, size, divergent := make([]float64, len(runs)), len(runs[0].Particles), 0
	var points [][]float64
	for i, run := range runs {
		logEvidence[i], divergent, points = run.LogEvidence, divergent+run.divergent, append(points, run.Particles...)
		f.evaluations += run.evaluations
	}
	shares := diag.Normalise(logEvidence)
	if floats.HasNaN(shares) {
		return nil, errFarPrior
	}
	byRun, weights, n := f.tabulate(s, points, len(runs)), make([]float64, len(points)), f.Chains*f.Draws
	for i := range weights {
		weights[i] = shares[i/size]
	}
	r := f.examine(SMC, f.resample(byRun, weights, sample.EvenlySpaced(n, f.source().Uniform())))
	k, squares := float64(len(runs)), floats.Dot(shares, shares)
	r.LogEvidence, r.EvidenceError = floats.LogSumExp(logEvidence)-math.Log(k), math.Sqrt(max(k*squares-1, 0)/(k-1))
	r.setErrors(func(v int) float64 {
		x, between := r.Variables[v], 0.0
		for i, share := range shares {
			if miss := share * (stat.Mean(byRun[v][i], nil) - x.Mean); share > 0 {
				between += miss * miss / (1 - share)
			}
		}
		// Twenty runs can agree by luck, but not better than independent draws would.
		return math.Sqrt(max(between, x.SD*x.SD*max(squares/float64(size), 1/float64(n))))
	})
	low := slices.IndexFunc(r.Variables, func(x diag.Variable) bool { return x.BulkESS < diag.FewestESS })
	switch {
	case 1/squares < k/3:
		r.Verdict.Add(diag.NewFault("low_ess", "sir/depletion", "The runs disagree about the evidence, and %.0f of the %d carry most of the weight. Take more draws, or try auto.", 1/squares, len(runs)))
	case low >= 0:
		r.Verdict.Add(diag.NewFault("low_ess", "sir/depletion", "The runs disagree about %s: its draws are worth only %.0f independent ones; aim for %d. Take more draws.", r.Variables[low].Name, r.Variables[low].BulkESS, diag.FewestESS))
	}
	// A refused move does no harm, but many show a region that the particles cannot enter.
	if divergent*100 > len(points) {
		r.Verdict.Add(diag.Run{Divergent: divergent}.Judge().Faults...)
	}
	return r, nil
}
