// Package invert holds the scenes of the inversion lesson.
package invert

import (
	"context"
	"math"

	"carlo/engine/run/tally"
	"carlo/engine/vec"

	"gonum.org/v1/gonum/floats"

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
	// watch is a value whose draws are counted, or NaN.
	watch float64
	// faults say why the draws do not follow f, if they do not.
	faults []frame.Warning
	// show is the scene's view of a moment. Frame adds the warnings, and the answers to what was asked.
	show func(*state) frame.Frame
}

func newDraws(s *scene.Setup, f dist.Density, sampler sample.Invert, x frame.Axis) (*draws, error) {
	asked, err := estimand.Read(s, f)
	if err != nil {
		return nil, err
	}
	d := &draws{Setup: s, f: f, sampler: sampler, x: picture.ToThresholds(x, f, asked.H), truth: validity.MeanOf(f), watch: math.NaN()}
	d.run = stream.Draws(summary{shape: s.Histogram(d.x), largest: math.Inf(-1)}, sampler.Draw, d.gather)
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
	u, x float64
	mean frame.Readout
}

func (d *draws) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	sums, err := d.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	u, x := d.replay(at.InHand(), at.InHand()+1)
	mean, warnings := estimand.Mean(d.truth, "mean", "mean", sums.moments, true)
	f := d.show(&state{Moment: at, summary: sums, u: u[0], x: x[0], mean: mean})
	f.Warnings = warnings
	if d.faults != nil {
		f.Warnings = d.faults
	}
	err = d.asked.Answer(ctx, &f, at.Done, d.faults == nil)
	return f, err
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

// bands is the number of bins for U.
const bands = 20

// summary is what the draws so far come to.
type summary struct {
	moments          tally.Moments
	watched, largest float64

	// The rest is kept only for pictures.
	shape  tally.Histogram
	levels [bands]float64 // the counts of U
	below  float64        // the draws to the left of shape
}

func (d *draws) gather(p *summary, b *sample.Inverted, lo, hi int) {
	x := b.X[lo:hi]
	p.moments.Add(x)
	p.shape.Add(x)
	p.largest = max(p.largest, vec.Max(x))
	if !math.IsNaN(d.watch) {
		p.watched += float64(floats.Count(func(v float64) bool { return v == d.watch }, x))
	}
	if d.Pictures {
		for i, u := range b.U[lo:hi] {
			p.levels[min(int(u*bands), bands-1)]++
			if x[i] < p.shape.Lo {
				p.below++
			}
		}
	}
}

func (p *summary) Merge(next *summary) {
	p.moments.Merge(&next.moments)
	p.shape.Merge(&next.shape)
	vec.Add(p.levels[:], p.levels[:], next.levels[:])
	p.watched += next.watched
	p.largest, p.below = max(p.largest, next.largest), p.below+next.below
}
