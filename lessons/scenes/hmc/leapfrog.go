package hmc

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
)

const mostSteps = 200

func init() {
	steps := scene.Param{Name: "steps", Kind: scene.Whole, Default: "auto", Auto: "auto", Min: 1, Max: mostSteps,
		Help: "how many leapfrog steps, L, make a trajectory; auto is enough of the auto size to cross f"}
	scene.Register(&scene.Scene{ID: "hmc/leapfrog", Params: params("ring", steps), Clock: clock(3000), Start: startLeapfrog})
}

// repeated takes several steps of a kernel as one, and keeps the places passed in its Path.
type repeated struct {
	mcmc.Kernel
	times int
	path  []float64
}

func (k *repeated) Step(r *rng.Source, s *mcmc.State) mcmc.Info {
	k.path = append(k.path[:0], s.X...)
	moved := false
	for range k.times {
		moved = k.Kernel.Step(r, s).Accepted || moved
		if s.KeepPath {
			k.path = append(k.path, s.X...)
		}
	}
	return mcmc.Info{Proposed: s.X, Accepted: moved, Path: k.path, Evaluations: k.times}
}

type leapfrog struct {
	*sampler
	steps int
	// walk is a random walk in the same units, with as many evaluations of f to an iteration.
	walk *markov.Chains
}

func startLeapfrog(s *scene.Setup) (scene.Run, error) {
	chains, err := open(s)
	if err != nil {
		return nil, err
	}
	r := &leapfrog{sampler: chains, steps: int(s.NumberOr("steps", float64(chains.autoSteps())))}
	r.start(func(f dist.Target) mcmc.Kernel { return r.hmc(f, r.stepSize, r.steps) })
	jump := r.tuneWalk()
	r.walk = r.Run(func(f dist.Target) mcmc.Kernel { return &repeated{Kernel: mcmc.NewMetropolis(f, jump), times: r.steps} })
	return r, nil
}

// autoSteps returns enough steps to cross f, or fewer if most trajectories would then leave its support.
func (r *sampler) autoSteps() int {
	// On a Gaussian, a time of 1.57 sds forgets the start, and one of 3.14 only mirrors it.
	steps := int(min(math.Round(2.2*r.widest/r.autoStep), mostSteps))
	for r.hasEdge && steps > 1 && r.pilot(r.hmc(dist.Clone(r.Target.F), r.autoStep, steps)).offSupport > 0.7 {
		steps = steps * 2 / 3
	}
	return steps
}

// tuneWalk returns a random walk that accepts about a quarter of its proposals, as the usual advice has it.
func (r *leapfrog) tuneWalk() mcmc.RandomWalk {
	f, src := dist.Clone(r.Target.F), new(rng.Source)
	walk, state := mcmc.RandomWalk{Step: 5 * r.autoStep, Shape: r.metric.Triangle(f.Dim())}, mcmc.Start(f, r.Target.Mode)
	rng.Seed(0).Open(src, rng.Propose, 0)
	for range 20 {
		const tries = 200
		kernel, rate := mcmc.NewMetropolis(f, walk), 0.0
		for range tries {
			info := kernel.Step(src, &state)
			if info.Accepted {
				rate += 1.0 / tries
			}
		}
		walk.Step *= math.Exp(2 * (rate - 0.25))
	}
	return walk
}

func (r *leapfrog) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f, h, err := r.Begin(ctx, at)
	if err != nil {
		return f, err
	}
	walk, err := r.walk.Check(ctx, at)
	if err != nil {
		return f, err
	}
	now := r.Group[0].Iteration(r.featured(at, r.Group[0]))
	made := shown(at, len(now.Energies)-1)
	verdict, role := "stay", frame.Rejected
	if now.Accepted {
		verdict, role = "move", frame.Accepted
	}
	f.Algorithm = algorithm(at,
		frame.Line{Text: "flick: p ~ N(0, I)"},
		frame.Line{Text: "leapfrog steps", Live: format.Count(float64(made))},
		frame.Line{Text: "U ≤ r = e^(H − H′) ?", Live: "r = " + format.Number(math.Exp(now.LogR)) + ": " + verdict, Role: role},
	)
	walked := walk.ESS().In(frame.Weight).Noting("at the same cost")
	walked.Name, walked.Label = "ess_walk", "walk's ESS"
	ess := slices.IndexFunc(f.Readouts, func(r frame.Readout) bool { return r.Name == "ess" })
	if at.Done < 200 && !r.IsFinal(at) { // so few draws could rank the two either way
		f.Readouts[ess].Value, walked.Value = math.NaN(), math.NaN()
	}
	f.Readouts = slices.Insert(f.Readouts, ess+1, walked)
	f.Readouts = slices.Insert(f.Readouts, 0, h.Acceptance(math.NaN()))
	times := h.ESS().Value / walked.Value
	f.Caption = r.Say(r.caption(at, h, now.Info, times), format.Setting("times", num.Round(times, 2)), format.Pct("share", h.Moves.Mean()))
	if r.Pictures {
		f.Panels = []frame.Panel{r.trajectory(at, made), r.energy(now.Energies[:made+1]), r.walkPanel(at)}
	}
	return f, nil
}

func (r *leapfrog) caption(at scene.Moment, h *markov.Health, now mcmc.Info, times float64) string {
	first := at.Current < 3
	switch {
	case at.Step == 0:
		return "start"
	case first && at.Line == 0:
		return "flick"
	case first && at.Line < parts:
		return "glide"
	case first && now.OffSupport:
		return "edge"
	case first && now.Divergent, h.Shows("divergent"), h.Shows("stuck") && h.Has("divergent"):
		return "divergent"
	case first && math.Abs(now.LogR) > 0.5:
		return "drift"
	case first:
		return "test"
	case !at.AtRest:
		return "filling"
	case h.Moves.Mean() < 0.6:
		return "refused"
	case !h.Settled():
		return "unsettled"
	case times > 1.3:
		return "wins"
	}
	return "level"
}

// trajectory shows so many steps of the featured one.
func (r *leapfrog) trajectory(at scene.Moment, made int) frame.Panel {
	const latest = 50 // few, so that a path stands out
	draws := frame.Points{Role: frame.Accepted, Small: true}
	for _, run := range r.Group {
		for i := max(at.Done-latest, 0); i < at.Done; i++ {
			draws.Add(run.Iteration(i).To[0], run.Iteration(i).To[1])
		}
	}
	p, now := r.backdrop(at, draws, frame.Legend{Role: frame.Accepted, Text: "latest draws"}), r.Group[0].Iteration(r.featured(at, r.Group[0]))
	whole := r.Through(frame.Proposal, now.Path)
	path := frame.Curve{Role: frame.Proposal, X: whole.X[:made+1], Y: whole.Y[:made+1]}
	p.Add(path, frame.Points{Role: frame.Proposal, X: path.X, Y: path.Y, Small: true})
	// The names stand towards the middle of the plot, which on the ring is clear.
	middle := frame.Curve{X: p.X.Grid(2), Y: p.Y.Grid(2)}
	name := func(role frame.Role, text string, i int) {
		p.Add(r.beside(middle, 1, frame.Label{Role: role, Text: text, X: path.X[i], Y: path.Y[i]}), frame.Point(role, path.X[i], path.Y[i]))
	}
	if at.Step > 0 {
		p.Add(r.heading(frame.Estimate, whole, 0, 0, 1))
		name(frame.Estimate, "flick", 0)
	} else {
		name(frame.Estimate, "θ", 0)
	}
	switch {
	case at.Shows(choice) && now.Accepted:
		name(frame.Newest, "accepted", made)
	case at.Shows(choice):
		name(frame.Rejected, "rejected", made)
	case made > 0:
		p.Add(markov.Head(path))
	}
	return p
}

// energy shows how far H has strayed along the trajectory. Exact motion would keep it level.
func (r *leapfrog) energy(energies []float64) frame.Panel {
	curve, reach := frame.Curve{Role: frame.Proposal}, 1.0
	for i, e := range energies {
		curve.Add(float64(i), e-energies[0])
		if num.Finite(e) {
			reach = max(reach, min(math.Abs(e-energies[0]), mcmc.Divergence))
		}
	}
	reach = frame.RoundUp(reach)
	return frame.Panel{Title: "change in energy H", X: frame.Axis{Max: float64(r.steps), Label: "leapfrog step"}, Y: frame.Axis{Min: -reach, Max: reach},
		Marks: []frame.Mark{frame.Rule{Role: frame.Muted}, curve}, Height: 0.55, Width: 0.7, Detail: true}
}

func (r *leapfrog) walkPanel(at scene.Moment) frame.Panel {
	p, path := r.Map.Panel(), r.Through(frame.Weight, r.walk.Group[0].Iteration(r.featured(at, r.walk.Group[0])).Path)
	made := shown(at, len(path.X)-1)
	path.X, path.Y = path.X[:made+1], path.Y[:made+1]
	p.Add(path, markov.Head(path))
	p.Title, p.Beside, p.Detail = "a random walk at equal cost", true, true
	return p
}
