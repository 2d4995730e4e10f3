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
	"carlo/lessons/frame"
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
}

// open reads the settings. Unless start is set, the first chain starts near this quantile of the first parameter.
func open(s *scene.Setup, level float64) (*sampler, error) {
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
	autoStep, draws, hasEdge := r.tuneStep()
	r.autoStep, r.stepSize = autoStep, s.NumberOr("step", autoStep)
	if strings.EqualFold(s.Text("start"), "auto") {
		r.States[0] = nearest(draws, t.RoughQuantile(0, level))
	}
	if hasEdge && t.Kind == "model" && t.Exact == nil {
		s.Note("Here a trajectory that crosses a parameter's bound counts as divergent. carlo fit transforms the bounds away.")
	}
	return r, nil
}

// tuneStep shortens the step until a short run, the same for every seed, keeps its energy
// nearly level. It returns that run's draws too, and whether a trajectory left the support.
func (r *sampler) tuneStep() (stepSize float64, draws []mcmc.State, hasEdge bool) {
	const iterations, steps, tolerance, mostTries = 80, 10, 0.07, 30
	f, src := dist.Clone(r.Target.F), new(rng.Source)
	stepSize = r.widest / 5
	for range mostTries {
		rng.Seed(0).Open(src, rng.Propose, 0)
		kernel, state, drift := r.hmc(f, stepSize, steps), mcmc.Start(f, r.Target.Mode), 0.0
		kernel.Jitter, draws = true, nil // at some fixed lengths the errors happen to cancel
		for range iterations {
			info := kernel.Step(src, &state)
			if info.OffSupport {
				hasEdge = true
			} else {
				drift += min(math.Abs(info.LogR), 1) / iterations
			}
			draws = append(draws, state.Clone())
		}
		if drift < tolerance {
			break
		}
		stepSize *= 0.75
	}
	return num.Round(stepSize, 2), draws, hasEdge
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

// An iteration is shown as a flick, its trajectory in parts, and then the choice of the next draw.
const parts, lines = 5, parts + 2

func clock(rest int64) scene.Clock {
	return scene.Clock{Unit: "iteration", Lines: lines, Rest: rest, Seconds: 26}
}

// algorithm marks three lines, the middle one of which lasts for all the parts.
func algorithm(at scene.Moment, three ...frame.Line) []frame.Line {
	if at.Line > 0 {
		at.Line = 1 + at.Line/(lines-1)
	}
	return at.Lines(three...)
}

// shown returns how many of n pieces of a trajectory have appeared.
func shown(at scene.Moment, n int) int { return (n*min(max(at.Line, 0), parts) + parts - 1) / parts }
