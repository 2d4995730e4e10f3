package mh

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	step, chains := stepParam("2.4 times the target's sd"), markov.ChainsParam
	step.Default, chains.Focus, chains.Optional = "1.5", true, false
	scene.Register(&scene.Scene{
		ID: "mh/modes",
		Params: lineParams(
			chains,
			step,
			targetParam.Offering("0.6N(-7,1)+0.4N(7,1)", "0.6N(-3,1)+0.4N(3,1)", "0.4N(-12,1)+0.3N(0,1)+0.3N(12,1)"),
		),
		Clock: clock(5000, 16),
		Start: startModes,
	})
}

type modes struct{ *line }

func startModes(s *scene.Setup) (scene.Run, error) {
	l, err := newWalk(s, 2.4, from(s, validStart(s.Density("target"), markov.Spread(0))))
	if err != nil {
		return nil, err
	}
	l.x = picture.Including(l.x, slices.Concat(l.starts...)...).Titled("")
	l.Chains = l.run(s.Number("step"))
	return modes{l}, nil
}

func (m modes) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	h, err := m.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	f, err := m.frame(ctx, at, h, h.Mean(0, "mean", "mean"), h.RHat(), h.ESS(), h.Acceptance(math.NaN()))
	f.Caption = m.caption(at, h)
	if m.Pictures {
		time := markov.LinearTime(at.Done)
		traces := frame.Panel{Title: "θ in " + format.Counted(len(m.Group), "chain"), X: time, Y: m.x, Marks: m.traces(at, time)}
		if h.Shows("missed_mode") {
			traces.Add(frame.Rule{Role: frame.Rejected, Name: "a peak that is never visited", At: h.Missed})
		}
		f.Panels = []frame.Panel{traces, m.margin()}
	}
	return f, err
}

func (m modes) caption(at scene.Moment, h *markov.Health) string {
	caption := "running"
	switch {
	case h.Shows("missed_mode"):
		caption = "missed"
	case h.Shows("rhat") && len(m.Group) > 1:
		caption = "exposed"
	case at.AtRest && h.Settled():
		caption = "mixed"
	case at.AtRest:
		caption = "unsettled"
	}
	return m.Say(caption, format.Pct("share", h.Moves.Mean()))
}

// margin returns the draws beside f, on their side.
func (m modes) margin() frame.Panel {
	f, bars := picture.Density(frame.Target, "f", m.F, m.x), m.bars(frame.Accepted, m.Chains)
	p := frame.Panel{Title: "draws, and f", X: frame.Axis{Max: 1.3 * picture.Heights(f).Max, Bare: true}, Y: m.x, Beside: true, Width: 0.4}
	p.Y.Bare, bars.Sideways, f.X, f.Y = true, true, f.Y, f.X
	if dist.IsDiscrete(m.F) {
		return p.With(bars, frame.Points{Role: f.Role, X: f.X, Y: f.Y})
	}
	return p.With(bars, f)
}
