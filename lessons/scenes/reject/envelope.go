package reject

import (
	"context"
	"slices"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "reject/envelope",
		Params: estimand.Params(
			scene.TargetParam.Offering("beta(2.7,6.3)", "beta(2,2)", "beta(8,2)", "0.4*beta(6,18)+0.6*beta(16,6)"),
			scene.ProposalParam.Offering("uniform(0,1)", "beta(2,6)", "normal(0.3,0.2)", "cauchy(0.3,0.15)"),
			mParam.Focused(0),
			scene.Param{Name: "form", Kind: scene.Choice, Default: "ratio", Options: []string{"ratio", "height"},
				Help: "ratio draws U on [0,1]; height draws it on [0, M·g(Y)]. They keep the same darts"},
		),
		Clock: scene.Clock{Unit: "dart", Lines: 4, Rest: 10_000, Seconds: 22},
		Start: startEnvelope,
	})
}

// The lines of the algorithm.
const (
	drawY = iota
	drawU
	compare
	keep
)

type envelopeRun struct{ experiment }

func startEnvelope(s *scene.Setup) (scene.Run, error) {
	c := chosenCover(s)
	e, err := newExperiment(s, c, picture.Around(c.f, c.g))
	return &envelopeRun{e}, err
}

func (e *envelopeRun) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	now, err := e.at(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	d := now.dart
	f := frame.Frame{
		Algorithm: e.algorithm(at, d),
		Readouts:  []frame.Readout{now.share, now.mean, e.mStarReadout().Minor(), now.count.Minor()},
		Warnings:  now.warnings,
		Caption:   e.caption(at, d),
	}
	if e.clips() {
		f.Readouts = slices.Insert(f.Readouts, 2, frame.Number("over", "f above M·g", now.over/float64(at.Done)).As(frame.Percent).
			In(frame.Rejected).Noting("of the darts; with a sound M there is none"))
	}
	if e.Pictures {
		f.Panels = []frame.Panel{e.board(at, d), picture.Draws("the kept draws", e.x, e.f, &now.Shape, now.Kept.N), e.sharePanel("share of darts kept", 1, now)}
	}
	return e.finish(ctx, f, at)
}

func (e *envelopeRun) board(at scene.Moment, d dart) frame.Panel {
	target, envelope := e.curves("f", "M·g")
	p := board(e.x, target, envelope, e.replay(e.reject, at.Done-shownDarts, at.Done))
	p.Title, p.Height = "the darts", 2.2
	p.Add(dartLegend...)
	if e.clips() {
		p.Add(e.uncovered(target))
	}
	if at.Shows(drawY) && !at.Shows(keep) {
		p.Add(frame.Stems{Role: frame.Newest, X: []float64{d.y}, Y: []float64{d.envelope}})
	}
	if at.Shows(drawU) {
		p.Add(frame.Point(frame.Newest, d.y, d.u*d.envelope))
	}
	return p
}

func (e *envelopeRun) algorithm(at scene.Moment, d dart) []frame.Line {
	second, third, scale := "draw U ~ U[0,1]", "U ≤ f(Y) / (M·g(Y)) ?", 1.0
	if e.Text("form") == "height" {
		second, third, scale = "draw U ~ U[0, M·g(Y)]", "U ≤ f(Y) ?", d.envelope
	}
	return at.Lines(
		frame.Line{Text: "draw Y ~ g", Live: "Y = " + format.Number(d.y), Role: frame.Newest},
		frame.Line{Text: second, Live: "U = " + format.Number(scale*d.u), Role: frame.Newest},
		d.test(third, scale),
		d.verdict("if so, keep Y"),
	)
}

func (e *envelopeRun) caption(at scene.Moment, d dart) string {
	caption := "filling"
	switch {
	case e.noM != nil:
		caption = "no_m"
	case e.clips():
		caption = "clipped"
	case at.Step == 0:
		caption = "start"
	case at.Current < 2 && at.Line < compare:
		caption = "throwing"
	case at.Current < 2 && d.kept:
		caption = "under"
	case at.Current < 2:
		caption = "over"
	case at.AtRest && e.m > 1.05*e.mStar:
		caption = "wasteful"
	case at.AtRest:
		caption = "rest"
	}
	return e.Say(caption, format.Num("M", e.m), format.Num("best", e.mStar), format.Pct("share", e.share))
}
