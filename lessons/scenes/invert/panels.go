package invert

import (
	"slices"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// The recentDraws stay marked on the axes, until there have been fewDraws.
const recentDraws, fewDraws = 12, 40

// chance is the y axis of a CDF.
var chance = frame.Axis{Max: 1, Ticks: frame.Ticks(format.Short, 0, 0.5, 1)}

// route marks the way of the draw in hand: up to U, across to F, down to X.
func (d *draws) route(now *state) (marks []frame.Mark) {
	if now.Shows(cross) {
		marks = append(marks, frame.Arrow(frame.Newest, d.x.Min, now.u, min(now.x, d.x.Max), now.u))
	}
	if now.Shows(drop) {
		marks = append(marks, frame.Arrow(frame.Newest, now.x, now.u, now.x, 0),
			frame.Label{Role: frame.Newest, Text: "X", X: now.x + (d.x.Max-d.x.Min)/30, Y: 0.1})
	}
	if now.Shows(drawU) {
		marks = append(marks, frame.Point(frame.Newest, d.x.Min, now.u),
			frame.Label{Role: frame.Newest, Text: "U", X: d.x.At(0.02), Y: now.u + 0.08})
	}
	return marks
}

// trail marks where the last few draws started and ended, while single draws can be followed.
func (d *draws) trail(now *state) []frame.Mark {
	if now.Done > fewDraws {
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

// levelsPanel shows how the heights fill the y axis of the CDF.
func levelsPanel(name string, now *state) frame.Panel {
	bars := frame.Bars{Role: frame.Proposal, Hi: 1}
	for _, count := range now.levels {
		bars.Heights = append(bars.Heights, count*bands/max(now.moments.N, picture.FullPile))
	}
	p := frame.Panel{Title: "the heights " + name, X: chance, Y: frame.Axis{Max: 2.2}, Height: 0.7, Detail: true}
	return p.With(bars, frame.Rule{Role: frame.Exact, Name: "uniform", At: 1})
}
