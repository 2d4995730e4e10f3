// Package invert holds the scenes of the inversion lesson.
package invert

import (
	"context"
	"math"

	"carlo/engine/dist"
	"carlo/engine/run/stream"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

// The lines of the algorithm, in every scene.
const (
	drawU = iota
	cross
	drop
	lines
)

var clock = scene.Clock{Unit: "draw", Lines: lines, Rest: 10_000}

// draws is a run of inversion: what every scene here is a view of.
type draws struct {
	*scene.Setup
	scene.Drawer
	f       dist.Density
	cdf     frame.Curve
	sampler sample.Invert
	run     *stream.Run[summary]
	x       frame.Axis
	truth   validity.Truth
	asked   *estimand.Stream
}

// newDraws also counts the draws that equal watch, unless that is NaN.
func newDraws(s *scene.Setup, f dist.Density, sampler sample.Invert, watch float64) (d draws, err error) {
	asked, err := estimand.Read(s, f)
	if err != nil {
		return d, err
	}
	d = draws{Setup: s, f: f, sampler: sampler, x: picture.ToThresholds(picture.Across(f), f, asked.H), truth: validity.MeanOf(f)}
	d.run = stream.Draws(summary{shape: s.Histogram(d.x), largest: math.Inf(-1), pictured: s.Pictures, watch: watch}, sampler.Draw, (*summary).gather)
	if dist.Doubt(f) != nil {
		d.truth.Warnings = validity.RoughDraws
	}
	d.asked = estimand.Follow(asked, sampler.Draw, func(b *sample.Inverted, lo, hi int) (x, _ []float64) { return b.X[lo:hi], nil })
	d.Drawer = scene.Rows(sampler.Draw, func(row []float64, b *sample.Inverted, i int) []float64 { return append(row, b.X[i]) }, "x")
	if s.Pictures {
		d.cdf = frame.Graph(frame.Target, "F", picture.Places(f, d.x), f.CDF)
	}
	return d, nil
}

// state is a run at one moment: what its draws come to, and the draw in hand.
type state struct {
	scene.Moment
	summary
	u, x     float64
	mean     frame.Readout
	warnings []frame.Warning
}

func (d *draws) at(ctx context.Context, at scene.Moment) (now *state, err error) {
	u, x := d.replay(at.InHand(), at.InHand()+1)
	now = &state{Moment: at, u: u[0], x: x[0]}
	now.summary, err = d.run.At(ctx, at.Done)
	now.mean, now.warnings = estimand.Mean(d.truth, "mean", "mean", now.moments, true)
	return now, err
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

// algorithm returns the three lines, given the second, the words of the third, and X as it is written.
func (now *state) algorithm(second frame.Line, third, x string) []frame.Line {
	return now.Lines(
		frame.Line{Text: "draw U ~ U[0,1]", Live: "U = " + format.Number(now.u), Role: frame.Newest},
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
