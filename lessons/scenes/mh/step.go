package mh

import (
	"context"
	"math"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "mh/step",
		Params: lineParams(
			targetParam.Offering("gamma(3,1)", "normal(0,1)", "beta(2.7,6.3)", "0.3*normal(-2,0.5)+0.7*normal(1,1)"),
			stepParam("about twice the target's sd").Focused(0),
			scene.Param{Name: "start", Default: "mode", Auto: "mode", Min: -1e12, Max: 1e12, Lo: -10, Hi: 20, Step: 0.5, Help: "where the chain starts"},
		),
		Clock: clock(10_000, 26),
		Start: startStep,
	})
}

type step struct {
	*line
	rate float64 // of acceptance, in the long run
}

func startStep(s *scene.Setup) (scene.Run, error) {
	f := s.Density("target")
	l, err := newWalk(s, 2, from(s, s.NumberOr("start", peak(f))))
	if err != nil {
		return nil, err
	}
	// There is room for proposals that fall off the end of the support.
	l.x = picture.Including(l.x, l.starts[0][0], dist.QuantileAt(f, 0.01)-width(f), dist.QuantileAt(f, 0.99)+width(f))
	if edge := f.Support().Lo; edge > l.x.Min && l.x.Fraction(edge) < 0.5 { // no bar may straddle it
		tenths := math.Ceil(10 * l.x.Fraction(edge))
		l.x.Min = edge - (l.x.Max-edge)*tenths/(10-tenths)
	}
	l.Chains = l.run(s.Number("step"))
	return &step{l, l.acceptance()}, nil
}

func (s *step) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	h, err := s.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	f, err := s.frame(ctx, at, h, h.Acceptance(s.rate), h.Mean(0, "mean", "mean"), s.variance(h), h.ESS().Minor())
	if len(s.Group) > 1 {
		f.Readouts = append(f.Readouts, h.RHat())
	}
	m := s.move(at.Current)
	heights := dist.PDF(s.F, []float64{m.From[0], m.Proposed[0]})
	if heights[0] > 1e-4 && at.Shows(ratio) {
		f.Algorithm[ratio].Live = format.Number(heights[1]) + " / " + format.Number(heights[0]) + " = " + format.Number(m.r())
	}
	f.Caption = s.Say(m.caption(at, h), format.Num("r", m.r()), format.Pct("share", h.Moves.Mean()))
	if s.Pictures {
		time := markov.LinearTime(at.Done)
		whole := frame.Panel{Title: "the whole chain, thinned to fit", X: time, Y: s.x, Marks: s.traces(at, time), Detail: true, Height: 0.6}
		f.Panels = picture.Discrete(s.F, []frame.Panel{s.hill(at, m, heights[0], heights[1]), s.recent(at), whole})
	}
	return f, err
}

// hill shows the two heights that r compares, over the draws so far.
func (s *step) hill(at scene.Moment, m move, here, there float64) frame.Panel {
	p := s.histogram("the draws", frame.Accepted, s.Chains)
	p.Height = 1.4
	if at.Current < markov.FullPile {
		to := picture.Places(s.F, s.x)
		p.Add(frame.Curve{Role: frame.Proposal, Name: "q", X: to, Y: s.q(to, m.From[0]), Thin: true})
	}
	stem := func(role frame.Role, name string, x, height float64) {
		p.Add(frame.Stem(role, x, height), frame.Label{Role: role, Text: name, X: x, Y: height + p.Y.Max/8, Align: frame.Centre})
	}
	stem(frame.Newest, "θ", m.From[0], here)
	switch {
	case at.Shows(ratio):
		stem(frame.Proposal, "θ′", m.Proposed[0], there)
	case at.Shows(propose):
		stem(frame.Proposal, "θ′", m.Proposed[0], 0)
	}
	if at.Shows(compare) && (at.Current < markov.FullPile || at.AtRest) {
		p.Title = "the draws; f(θ′)/f(θ) = " + format.Digits(m.r(), 2) + ", and the chain " + m.outcome() + "s"
	}
	return p
}

// recent gives each of the last few iterations a row, with the jump that it proposed and the draw that it left.
func (s *step) recent(at scene.Moment) frame.Panel {
	const rows = 6
	p := frame.Panel{Title: "the last few, newest on top", X: s.x, Y: frame.Axis{Min: 0.5 - rows, Max: 0.5, Ticks: []frame.Tick{}}}
	draws := frame.Points{Role: frame.Accepted}
	for i := max(at.Current-rows+1, 0); i <= at.Current; i++ {
		m, y := s.move(i), float64(i-at.Current)
		role, proposed := m.role(), min(max(m.Proposed[0], s.x.Min), s.x.Max)
		if i == at.Done {
			role = m.proposal(at)
		} else {
			draws.Add(m.To[0], y)
			p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: y, Label: m.outcome()})
		}
		p.Add(frame.Join(role, m.From[0], y, proposed, y), frame.Point(role, proposed, y), frame.Join(frame.Muted, m.From[0], y-1, m.From[0], y))
	}
	return p.With(draws, frame.Legend{Role: frame.Accepted, Text: "draw"}, frame.Legend{Role: frame.Rejected, Text: "refused"})
}
