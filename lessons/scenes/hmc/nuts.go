package hmc

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
)

func init() {
	scene.Register(&scene.Scene{ID: "hmc/nuts", Params: params("ring"), Clock: clock(5000), Start: startNUTS})
}

// recent is how many of the latest iterations the lengths are counted over.
const recent = 200

// mostDepth is below the usual limit, so that a tiny step cannot hold up the screen.
const mostDepth = 8

type nuts struct{ *sampler }

func startNUTS(s *scene.Setup) (scene.Run, error) {
	r, err := open(s, 0.5)
	if err != nil {
		return nil, err
	}
	r.start(func(f dist.Target) mcmc.Kernel {
		kernel := mcmc.NewNUTS(f.(dist.Differentiable), r.stepSize)
		kernel.Metric, kernel.MaxDepth = r.metric, mostDepth
		return kernel
	})
	return nuts{r}, nil
}

// doublings returns the stretches of a trajectory in the order in which they were made.
func (r nuts) doublings(info mcmc.Info) (all []frame.Curve) {
	d := len(r.Target.Parameters)
	for rest, steps := info.Path[d:], 1; len(rest) > 0; steps *= 2 {
		n := min((steps+1)*d, len(rest))
		all, rest = append(all, r.Through(frame.Proposal, rest[:n])), rest[n:]
	}
	return all
}

func (r nuts) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f, h, err := r.Begin(ctx, at)
	if err != nil {
		return f, err
	}
	lengths, steps := make([]float64, mostDepth+1), 0.0
	count := min(at.Done, recent)
	for i := at.Done - count; i < at.Done; i++ {
		past := r.Group[0].Iteration(i)
		lengths[past.Depth]++
		steps += float64(past.Evaluations)
	}
	now := r.Group[0].Iteration(at.InHand())
	stretches := r.doublings(now.Info)
	stretches = stretches[:shown(at, len(stretches))]
	made := 0
	for _, stretch := range stretches {
		made += len(stretch.X) - 1
	}
	f.Algorithm = algorithm(at,
		frame.Line{Text: "flick: p ~ N(0, I)"},
		frame.Line{Text: "double till a U-turn", Live: format.Counted(made, "step")},
		frame.Line{Text: "pick a point ∝ e^−H", Live: r.Target.Write(now.To), Role: frame.Accepted},
	)
	mean := frame.Number("steps", "mean steps", steps/float64(count)).Noting("over the latest 200 iterations")
	f.Readouts = slices.Insert(f.Readouts, 0, mean)
	f.Caption = r.Say(r.caption(at, h, lengths[mostDepth] > float64(count)/10), format.Setting("steps", math.Round(mean.Value)))
	if r.Pictures {
		depths := frame.Panel{Title: "doublings kept", X: frame.Axis{Min: -0.5, Max: mostDepth + 0.5}, Y: frame.Axis{Max: math.Max(1.1*slices.Max(lengths), 5), Bare: true},
			Marks: []frame.Mark{frame.Bars{Role: frame.Proposal, Lo: -0.5, Hi: mostDepth + 0.5, Heights: lengths}}, Beside: true, Detail: true}
		f.Panels = slices.Concat([]frame.Panel{r.tree(at, h, now, stretches)}, r.Marginals(), []frame.Panel{depths})
	}
	return f, nil
}

func (r nuts) caption(at scene.Moment, h *markov.Health, capped bool) string {
	switch {
	case at.Step == 0:
		return "start"
	case h.Shows("divergent"):
		return "divergent"
	case at.Current < 3 && at.Line <= parts:
		return "double"
	case at.Current < 3:
		return "pick"
	case capped:
		return "capped"
	case !at.AtRest:
		return "filling"
	case !h.Settled():
		return "unsettled"
	}
	return "rest"
}

// tree shows the trajectory so far, with its newest doubling apart. One that
// turned back within itself, or diverged, is thrown away.
func (r nuts) tree(at scene.Moment, h *markov.Health, now chain.Iteration, stretches []frame.Curve) frame.Panel {
	p := r.Plane(h)
	p.Add(frame.Legend{Role: frame.Proposal, Text: "path"})
	for i, stretch := range stretches {
		if i >= now.Depth {
			stretch.Role = frame.Rejected
			p.Add(frame.Legend{Role: stretch.Role, Text: "dropped"})
		} else if i == len(stretches)-1 && i > 0 {
			stretch.Role = frame.Weight
			p.Add(frame.Legend{Role: stretch.Role, Text: "newest half"})
		}
		p.Add(stretch)
	}
	p.Add(frame.Point(frame.Proposal, now.From[0], now.From[1]))
	if at.Shows(parts) && now.Depth < mostDepth && !now.Divergent && !now.OffSupport {
		last := stretches[len(stretches)-1]
		end := len(last.X) - 1
		p.Add(frame.Label{Role: frame.Estimate, Text: " U-turn", X: last.X[end], Y: last.Y[end]})
	}
	if at.Shows(lines - 1) {
		p.Add(frame.Point(frame.Newest, now.To[0], now.To[1]))
	}
	return p
}
