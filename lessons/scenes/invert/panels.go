package invert

import (
	"math"
	"slices"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// recentDraws is how many draws stay marked on the curve.
const recentDraws = 12

// chance is the y axis of a CDF.
var chance = frame.Axis{Max: 1, Ticks: frame.Ticks(format.Short, 0, 0.5, 1)}

// route marks the way of the draw in hand: up to U, across to F, down to X.
func (d *draws) route(now *state) (marks []frame.Mark) {
	if now.Shows(cross) {
		marks = append(marks, frame.Join(frame.Newest, d.x.Min, now.u, min(now.x, d.x.Max), now.u))
	}
	if now.Shows(drop) {
		marks = append(marks, frame.Join(frame.Newest, now.x, now.u, now.x, 0), frame.Point(frame.Newest, now.x, 0))
	}
	if now.Shows(drawU) {
		marks = append(marks, frame.Point(frame.Newest, d.x.Min, now.u))
	}
	return marks
}

// trail marks where the last few draws started and ended, until the run rests.
func (d *draws) trail(now *state) []frame.Mark {
	if now.AtRest {
		return nil
	}
	u, x := d.replay(now.Done-recentDraws, now.Done)
	return []frame.Mark{
		frame.Points{Role: frame.Proposal, X: slices.Repeat([]float64{d.x.Min}, len(u)), Y: u},
		frame.Points{Role: frame.Accepted, X: x, Y: make([]float64, len(x))},
	}
}

// drawsPanel sets the histogram of the draws under f. It holds f back until the
// run starts, so that its shape can be predicted from F.
func (d *draws) drawsPanel(title string, now *state) frame.Panel {
	p := picture.Draws(title, d.x, d.f, &now.shape, now.moments.N)
	if now.Step == 0 {
		p.Marks = []frame.Mark{frame.Label{Role: frame.Muted, Text: "no draws yet", X: p.X.At(0.5), Y: p.Y.At(0.5), Align: frame.Centre}}
	}
	return picture.Discrete(d.f, []frame.Panel{p})[0]
}

// levelsPanel stands beside a CDF, and shows how the heights fill its y axis.
func levelsPanel(name string, now *state) frame.Panel {
	bars := frame.Bars{Role: frame.Proposal, Hi: 1, Sideways: true}
	for _, count := range now.levels {
		bars.Heights = append(bars.Heights, count*bands/max(now.moments.N, picture.FullPile))
	}
	p := frame.Panel{Title: "the " + name, X: frame.Axis{Max: 2.2}, Y: chance}
	return picture.Aside(p.With(bars, frame.Rule{Role: frame.Exact, Name: "uniform", At: 1, Vertical: true}))
}

// meanPanel follows the running mean, or if there is no mean to settle on, says so.
func (d *draws) meanPanel(now *state) frame.Panel {
	trace := picture.RunningEstimate(d.run, now.Done, &now.summary, func(p *summary, _ float64) float64 { return p.moments.Mean() })
	panel := frame.Panel{Title: "running mean: no exact value", X: picture.Time(d.Clock, now.Done), Y: d.x, Marks: []frame.Mark{trace}}
	if !math.IsNaN(d.truth.Mean) {
		panel = picture.Settling("running mean", panel.X, trace, d.truth.Mean, d.truth.SD)
	}
	return picture.Aside(panel)
}
