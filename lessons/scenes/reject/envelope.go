package reject

import (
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

type envelope struct{ *experiment }

func startEnvelope(s *scene.Setup) (scene.Run, error) {
	c := chosenCover(s)
	e, err := newExperiment(s, c, picture.Around(c.f, c.g))
	e.show = envelope{e}.view
	return e, err
}

func (e envelope) view(now *state) frame.Frame {
	f := frame.Frame{
		Algorithm: e.algorithm(now),
		Readouts:  []frame.Readout{now.share, now.mean, e.mStarReadout().Minor(), now.count.Minor()},
		Warnings:  now.warnings,
		Caption:   e.caption(now),
	}
	if e.clips() {
		f.Readouts = slices.Insert(f.Readouts, 2, frame.Number("over", "f above M·g", now.over/float64(now.Done)).As(frame.Percent).
			In(frame.Rejected).Noting("of the darts; with a sound M there is none"))
	}
	if e.Pictures {
		pile := "the kept draws have the shape of f"
		if e.clips() {
			pile = "the kept draws, against f"
		}
		f.Panels = []frame.Panel{e.board(now), picture.Draws(pile, e.x, e.f, &now.Shape, now.Kept.N), e.sharePanel("share of darts kept", 1, now)}
	}
	return f
}

func (e envelope) board(now *state) frame.Panel {
	target, bound := e.curves("target f", "envelope M·g")
	p := board(e.x, target, bound, e.replay(e.reject, now.Done-shownDarts, now.Done))
	p.Title, p.Height = "the darts under f are kept", 1.8
	p.Add(dartLegend...)
	if e.clips() {
		p.Add(e.uncovered(target))
	}
	if now.Shows(drawY) && !now.Shows(keep) {
		p.Add(frame.Stems{Role: frame.Newest, X: []float64{now.dart.y}, Y: []float64{now.dart.envelope}})
	}
	if now.Shows(drawU) {
		p.Add(frame.Point(frame.Newest, now.dart.y, now.dart.u*now.dart.envelope))
	}
	return p
}

func (e envelope) algorithm(now *state) []frame.Line {
	second, third, scale := "draw U ~ U[0,1]", "U ≤ f(Y) / (M·g(Y)) ?", 1.0
	if e.Text("form") == "height" {
		second, third, scale = "draw U ~ U[0, M·g(Y)]", "U ≤ f(Y) ?", now.dart.envelope
	}
	return now.Lines(
		frame.Line{Text: "draw Y ~ g", Live: "Y = " + format.Number(now.dart.y), Role: frame.Newest},
		frame.Line{Text: second, Live: "U = " + format.Number(scale*now.dart.u), Role: frame.Newest},
		now.dart.test(third, scale),
		now.dart.verdict("if so, keep Y"),
	)
}

func (e envelope) caption(now *state) string {
	caption := "filling"
	switch {
	case e.noM != nil:
		caption = "no_m"
	case e.clips():
		caption = "clipped"
	case now.Step == 0:
		caption = "start"
	case now.Current < 2 && now.Line < compare:
		caption = "throwing"
	case now.Current < 2 && now.dart.kept:
		caption = "under"
	case now.Current < 2:
		caption = "over"
	case now.AtRest && e.m > 1.05*e.mStar:
		caption = "wasteful"
	case now.AtRest:
		caption = "rest"
	}
	return e.Say(caption, format.Num("M", e.m), format.Num("best", e.mStar), format.Pct("share", e.share))
}
