// Package invert holds the scenes of the inversion lesson.
package invert

import (
	"context"
	"math"

	"carlo/engine/sample"
	"carlo/engine/stream"
	"carlo/engine/tally"
	"carlo/engine/vec"
	"carlo/lessons/frame"
	"carlo/lessons/judge"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
)

// The lines of the algorithm, in every scene.
const (
	drawU = iota
	cross
	drop
	lines
)

// recentDraws is how many draws stay marked on the curve.
const recentDraws = 12

// fullPile is the number of draws by which a histogram has grown to its full area.
const fullPile = 20

// chance is the y axis of a CDF.
var chance = frame.Axis{Max: 1, Ticks: []frame.Tick{{At: 0, Label: "0"}, {At: 0.5, Label: "0.5"}, {At: 1, Label: "1"}}}

// pile summarises draws.
type pile struct {
	moments       tally.Moments
	largest       float64
	shape, levels tally.Histogram // of X, and of U
	below         float64         // the draws to the left of shape
}

func (p *pile) gather(b *sample.Inverted, lo, hi int) {
	x := b.X[lo:hi]
	p.moments.Add(x)
	p.largest = max(p.largest, vec.Max(x))
	p.shape.Add(x)
	p.levels.Add(b.U[lo:hi])
	if p.shape.Total > 0 {
		for _, v := range x {
			if v < p.shape.Lo {
				p.below++
			}
		}
	}
}

func (p *pile) Merge(next *pile) {
	p.moments.Merge(&next.moments)
	p.shape.Merge(&next.shape)
	p.levels.Merge(&next.levels)
	p.largest, p.below = max(p.largest, next.largest), p.below+next.below
}

// bars returns one of the pile's histograms.
func (p *pile) bars(role frame.Role, h *tally.Histogram) frame.Bars {
	return picture.Pile(picture.Histogram(role, h, p.moments.N), p.moments.N, fullPile)
}

// draws is a run of inversion: what every scene here is a view of.
type draws struct {
	*scene.Setup
	sampler sample.Invert
	run     *stream.Run[pile]
	x       frame.Axis
	truth   judge.Truth
}

func newDraws(s *scene.Setup, sampler sample.Invert, x frame.Axis, shape tally.Histogram, truth judge.Truth) draws {
	empty := pile{largest: math.Inf(-1), shape: shape, levels: s.Histogram(frame.Axis{Max: 1})}
	return draws{s, sampler, stream.Draws(empty, sampler.Draw, (*pile).gather), x, truth}
}

// replay makes the draws from `from` up to `to` again, and no others, since a search is slow.
func (d *draws) replay(from, to int64) (u, x []float64) {
	for block, i := range stream.Replay(d.sampler.Uniforms, from, to) {
		u = append(u, block.U[i])
	}
	x = make([]float64, len(u))
	d.sampler.F.Quantile(x, u)
	return u, x
}

// inHand returns the draw that the algorithm is working on.
func (d *draws) inHand(at scene.Moment) (u, x float64) {
	us, xs := d.replay(max(at.Current, 0), max(at.Current, 0)+1)
	return us[0], xs[0]
}

// route marks the way of the draw in hand: up to U, across to F, down to X.
func (d *draws) route(at scene.Moment) (marks []frame.Mark) {
	u, x := d.inHand(at)
	path := frame.Segments{Role: frame.Newest}
	if at.Shows(cross) {
		path.Add(d.x.Min, u, min(x, d.x.Max), u)
	}
	if at.Shows(drop) {
		path.Add(x, u, x, 0)
		marks = append(marks, frame.Point(frame.Newest, x, 0))
	}
	if at.Shows(drawU) {
		marks = append(marks, frame.Point(frame.Newest, d.x.Min, u))
	}
	return append([]frame.Mark{path}, marks...)
}

// trail marks where the last few draws started and ended.
func (d *draws) trail(at scene.Moment) []frame.Mark {
	u, x := d.replay(at.Done-recentDraws, at.Done)
	starts := make([]float64, len(u))
	vec.Fill(starts, d.x.Min)
	return []frame.Mark{
		frame.Points{Role: frame.Proposal, X: starts, Y: u},
		frame.Points{Role: frame.Accepted, X: x, Y: make([]float64, len(x))},
	}
}

// algorithm returns the three lines, given the words and numbers of the last two.
func algorithm(at scene.Moment, u float64, second frame.Line, third, x string) []frame.Line {
	return at.Lines(
		frame.Line{Text: "draw U ~ U[0,1]", Live: "U = " + say.Number(u), Role: frame.Newest},
		second,
		frame.Line{Text: third, Live: "X = " + x, Role: frame.Accepted},
	)
}

// stage names the caption that suits the moment in a sound run.
func stage(at scene.Moment) string {
	switch {
	case at.Step == 0:
		return "start"
	case at.Current < 2:
		return [lines]string{"level", "cross", "drop"}[at.Line]
	case at.AtRest:
		return "rest"
	}
	return "filling"
}

func (d *draws) meanReadout(p *pile) frame.Readout {
	return d.truth.Readout("mean", "mean", p.moments.Mean(), p.moments.SE())
}

// levelsPanel stands beside a CDF, and shows how the U fill its y axis.
func levelsPanel(p *pile) frame.Panel {
	bars := p.bars(frame.Proposal, &p.levels)
	bars.Sideways = true
	return frame.Panel{Title: "the U", X: frame.Axis{Max: 2.2}, Y: chance, Beside: true, Detail: true, Width: sideWidth,
		Marks: []frame.Mark{bars, frame.Rule{Role: frame.Exact, Name: "uniform", At: 1, Vertical: true}}}
}

// sideWidth is that of the panels which a large window adds on the right.
const sideWidth = 0.45

// meanPanel follows the running mean, or if there is no mean to settle on, says so.
func (d *draws) meanPanel(clock scene.Clock, p *pile, at scene.Moment) frame.Panel {
	trace := picture.Running(frame.Estimate, d.run.History(at.Done), at.Done, p, func(p *pile, _ float64) float64 { return p.moments.Mean() })
	panel := frame.Panel{Title: "running mean: no exact value", X: picture.Time(clock, at.Done), Y: d.x, Marks: []frame.Mark{trace}}
	if !math.IsNaN(d.truth.Mean) {
		panel = picture.Settling("running mean", panel.X, trace, d.truth.Mean, d.truth.SD)
	}
	panel.Beside, panel.Detail, panel.Width = true, true, sideWidth
	return panel
}

func (*draws) Columns() []string { return []string{"x"} }

func (d *draws) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	for block, i := range stream.ReplayAll(ctx, d.sampler.Draw, at.Done) {
		emit(block.X[i : i+1])
	}
	return ctx.Err()
}
