// Package hmc holds the scenes of the Hamiltonian Monte Carlo lesson.
package hmc

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
)

// params returns those of a scene that takes any target, and starts with this one.
func params(target string, own ...scene.Param) []scene.Param {
	step := scene.Param{Name: "step", Default: "auto", Auto: "auto", Min: 1e-9, Max: 1e9, Lo: 0.01, Hi: 3, Focus: true,
		Help: "the size ε of a leapfrog step; auto is one that keeps the energy nearly level"}
	units := scene.Param{Name: "units", Kind: scene.Choice, Default: "auto", Options: []string{"auto", "plain", "sd"}, Optional: true,
		Help: "sd measures each parameter in its own sds, as a diagonal mass matrix does; auto does so if their sds are far apart"}
	others := slices.DeleteFunc([]string{"wave", "ring", "banana", "normal", "ridge", "logistic"}, func(name string) bool { return name == target })
	return bivariate.SamplerParams(append([]string{target}, others...), slices.Concat([]scene.Param{step}, own, []scene.Param{units})...)
}

// sampler is a target that has a gradient, with the settings of the motion on it.
type sampler struct {
	*bivariate.Sampler
	metric mcmc.Metric
	// widest is the greatest sd of a parameter, in the metric's units.
	widest float64
	// stepSize is the one in use, and autoStep the one that suits the target.
	stepSize, autoStep float64
	// hasEdge says that a trajectory has been seen to leave the support.
	hasEdge bool
}

// open reads the settings. Unless start is set, the first chain starts far to one side, so that its first path is long.
func open(s *scene.Setup) (*sampler, error) {
	s.Key = s.Key.Split(17) // a stream whose first flick, at the default seed, makes a path that is easy to read
	chains, err := bivariate.NewSampler(s)
	if err != nil {
		return nil, err
	}
	t := chains.Target
	if _, ok := t.F.(dist.Differentiable); !ok {
		return nil, s.Refuse("target", errors.New("it has no gradient: try gibbs/plane"))
	}
	sds := make([]float64, len(t.Parameters))
	for i := range sds {
		sds[i] = (t.RoughQuantile(i, 0.84) - t.RoughQuantile(i, 0.16)) / 2 // which a heavy tail has too
	}
	if !(slices.Min(sds) > 0) {
		return nil, s.Refuse("target", errors.New("carlo cannot find its width: use carlo fit"))
	}
	chains.Outline()
	r := &sampler{Sampler: chains, widest: slices.Max(sds)}
	if units := s.Text("units"); units == "sd" || units == "auto" && r.widest > 4*slices.Min(sds) {
		r.metric, r.widest = mcmc.Metric{Scales: sds}, 1
		s.Note("The step is measured in each parameter's own sds. Set units to plain for one scale.")
	}
	autoStep, run := r.tuneStep()
	r.autoStep, r.stepSize, r.hasEdge = autoStep, s.NumberOr("step", autoStep), run.offSupport > 0
	if strings.EqualFold(s.Text("start"), "auto") {
		r.States[0] = nearest(run.draws, t.RoughQuantile(0, 0.05))
	}
	if r.hasEdge && t.Kind == "model" && t.Exact == nil {
		s.Note("Here a trajectory that crosses a parameter's bound counts as divergent. carlo fit transforms the bounds away.")
	}
	return r, nil
}

// pilotRun is a short run from the mode, the same for every seed.
type pilotRun struct {
	draws []mcmc.State
	// offSupport is the share of trajectories that left the support, and drift the mean error in the others' energy.
	offSupport, drift float64
}

func (r *sampler) pilot(kernel *mcmc.HMC) (run pilotRun) {
	const iterations = 80
	src, state := new(rng.Source), mcmc.Start(kernel.F, r.Target.Mode)
	rng.Seed(0).Open(src, rng.Propose, 0)
	for range iterations {
		info := kernel.Step(src, &state)
		if info.OffSupport {
			run.offSupport += 1.0 / iterations
		} else {
			run.drift += min(math.Abs(info.LogR), 1) / iterations
		}
		run.draws = append(run.draws, state.Clone())
	}
	return run
}

// tuneStep shortens the step until a pilot run keeps its energy nearly level.
func (r *sampler) tuneStep() (stepSize float64, run pilotRun) {
	const steps, tolerance, mostTries = 10, 0.07, 50
	stepSize = r.widest / 4
	for range mostTries {
		kernel := r.hmc(dist.Clone(r.Target.F), stepSize, steps)
		kernel.Jitter = true // at some fixed lengths the errors happen to cancel
		run = r.pilot(kernel)
		if run.drift < tolerance {
			break
		}
		stepSize *= 0.85
	}
	return num.Round(stepSize, 2), run
}

// nearest returns the draw whose first coordinate is closest to x.
func nearest(draws []mcmc.State, x float64) mcmc.State {
	return slices.MinFunc(draws, func(a, b mcmc.State) int { return cmp.Compare(math.Abs(a.X[0]-x), math.Abs(b.X[0]-x)) })
}

func (r *sampler) hmc(f dist.Target, stepSize float64, steps int) *mcmc.HMC {
	kernel := mcmc.NewHMC(f.(dist.Differentiable), stepSize, steps)
	kernel.Metric = r.metric
	return kernel
}

// start sets the chains going. A trajectory that leaves the support is refused, which is
// sound. It counts as divergent only if there is no exact answer to check the draws against.
func (r *sampler) start(kernel func(f dist.Target) mcmc.Kernel) {
	r.Chains = r.Run(func(f dist.Target) mcmc.Kernel {
		if r.Target.Exact == nil {
			return kernel(f)
		}
		return bounded{kernel(f)}
	})
}

// bounded is a kernel that does not take the edge of the support for a divergence.
type bounded struct{ mcmc.Kernel }

func (k bounded) Step(r *rng.Source, s *mcmc.State) mcmc.Info {
	info := k.Kernel.Step(r, s)
	info.Divergent = info.Divergent && !info.OffSupport
	return info
}
