package hmc

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/markov"
)

func init() {
	rho := bivariate.Rho
	rho.Default = "0" // every orbit is then an ellipse, so that a path is a plain U
	scene.Register(&scene.Scene{ID: "hmc/nuts", Params: params("normal", rho), Clock: clock(5000), Start: startNUTS})
}

// recent is how many of the latest iterations the lengths are counted over.
const recent = 200

// mostDepth is below the usual limit, so that a tiny step cannot hold up the screen.
const mostDepth = 8

type nuts struct{ *sampler }

func startNUTS(s *scene.Setup) (scene.Run, error) {
	r, err := open(s)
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
	now := r.Group[0].Iteration(r.featured(at, r.Group[0]))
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
	mean := frame.Number("steps", "mean steps", steps/float64(count)).Noting("over the latest " + format.Counted(int(count), "iteration"))
	f.Readouts = slices.Insert(f.Readouts, 0, mean)
	f.Caption = r.Say(r.caption(at, h, lengths[mostDepth] > float64(count)/10), format.Setting("steps", math.Round(mean.Value)))
	if r.Pictures {
		x := frame.Axis{Min: -0.5, Max: mostDepth + 0.5, Ticks: frame.Ticks(func(depth float64) string { return format.Count(math.Exp2(depth)) }, 0, 2, 4, 6, 8)}
		depths := frame.Panel{Title: "points in a path", X: x, Y: frame.Axis{Max: math.Max(1.1*slices.Max(lengths), 5), Bare: true},
			Marks: []frame.Mark{frame.Bars{Role: frame.Proposal, Lo: -0.5, Hi: mostDepth + 0.5, Heights: lengths}}, Beside: true, Detail: true}
		f.Panels = slices.Concat([]frame.Panel{r.tree(at, now, stretches)}, r.Marginals(), []frame.Panel{depths})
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

// tree shows the trajectory so far, with the size of each doubling. One that
// turned back within itself, or diverged, is thrown away.
func (r nuts) tree(at scene.Moment, now chain.Iteration, stretches []frame.Curve) frame.Panel {
	p := r.backdrop(at)
	whole := r.Through(frame.Plain, now.Path)
	// Words would cover a small path.
	roomy := min(stat.StdDev(whole.X, nil)/(p.X.Max-p.X.Min), stat.StdDev(whole.Y, nil)/(p.Y.Max-p.Y.Min)) > 0.07
	for i, stretch := range stretches {
		size := "+" + format.Count(float64(len(stretch.X)-1))
		if i >= now.Depth {
			stretch.Role, size = frame.Muted, size+" dropped"
		}
		last := len(stretch.X) - 1
		p.Add(stretch, frame.Points{Role: stretch.Role, X: stretch.X, Y: stretch.Y, Small: true}, frame.Point(stretch.Role, stretch.X[last], stretch.Y[last]))
		if middle := len(stretch.X) / 2; roomy && i >= len(stretches)-3 {
			p.Add(r.beside(whole, -1, frame.Label{Role: stretch.Role, Text: size, X: (stretch.X[last/2] + stretch.X[middle]) / 2, Y: (stretch.Y[last/2] + stretch.Y[middle]) / 2}))
		}
	}
	if at.Shows(parts) && now.Depth < mostDepth && !now.Divergent && !now.OffSupport {
		p.Add(r.uTurn(stretches, roomy)...)
	}
	name := func(role frame.Role, text string, x []float64) {
		if roomy {
			p.Add(r.beside(whole, 1, frame.Label{Role: role, Text: text, X: x[0], Y: x[1]}))
		}
		p.Add(frame.Point(role, x[0], x[1]))
	}
	name(frame.Exact, "start", now.From)
	if at.Shows(choice) {
		name(frame.Newest, "pick", now.To)
	}
	return p
}

// uTurn shows where the two ends of a finished trajectory are heading.
func (r nuts) uTurn(stretches []frame.Curve, roomy bool) []frame.Mark {
	// A doubling grows from the end that has its first point. At first, both ends are the start.
	ends := [2]frame.Curve{stretches[0], {X: []float64{stretches[0].X[1], stretches[0].X[0]}, Y: []float64{stretches[0].Y[1], stretches[0].Y[0]}}}
	for _, stretch := range stretches[1:] {
		side := slices.IndexFunc(ends[:], func(end frame.Curve) bool { return end.X[len(end.X)-1] == stretch.X[0] })
		ends[side] = stretch
	}
	var arrows []frame.Mark
	var gap frame.Curve
	for _, end := range ends {
		last := len(end.X) - 1
		arrows = append(arrows, r.heading(frame.Estimate, end, last, last-1, last))
		gap.Add(end.X[last], end.Y[last])
	}
	name := frame.Label{Role: frame.Estimate, Text: "ends turn back: stop", X: (gap.X[0] + gap.X[1]) / 2, Y: (gap.Y[0] + gap.Y[1]) / 2, Align: frame.Centre}
	if !roomy {
		name.Text = "stop"
	}
	return append([]frame.Mark{name}, arrows...)
}
