package integrate

import (
	"context"

	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/engine/work"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// replicates are independent runs that advance together. The first is the one that
// the algorithm shows, and is the same however many others there are.
type replicates []*stream.Run[tally.Moments]

func newReplicates(size int, key rng.Key, drawerFor func(rng.Key) drawer) replicates {
	c := replicates{stream.Draws(tally.Moments{}, drawerFor(key), sample.AddTerms)}
	for i := range int64(size - 1) {
		c = append(c, stream.Draws(tally.Moments{}, drawerFor(key.Split(i)), sample.AddTerms))
	}
	return c
}

// at returns each run's summary of its first n draws.
func (c replicates) at(ctx context.Context, n int64) ([]tally.Moments, error) {
	if len(c) == 1 {
		m, err := c[0].At(ctx, n)
		return []tally.Moments{m}, err
	}
	now, unwatched := make([]tally.Moments, len(c)), work.Watch(ctx, new(work.Progress))
	err := work.Each(ctx, len(c), func(_, i int) {
		now[i], _ = c[i].At(unwatched, n) // it fails only as ctx ends, which Each reports
		work.Report(ctx, int64(i), int64(len(c)))
	})
	return now, err
}

// addPaths draws the running averages, with the guides over all but the first.
func (c replicates) addPaths(p *frame.Panel, now []tally.Moments, guides []frame.Mark) {
	for i := 1; i < len(now); i++ {
		other := runningMean(c[i], now[i]).Thinly()
		other.Role = frame.Muted
		p.Add(other)
	}
	p.Add(guides...)
	p.Add(runningMean(c[0], now[0]), frame.Point(frame.Estimate, now[0].N, now[0].Mean()))
}

// inHand returns the draw that the algorithm is working on, and its term.
func inHand(draw drawer, at scene.Moment) (x, h float64) {
	block, i := stream.One(draw, at.InHand())
	return block.X[i], block.H[i]
}

// algorithm returns the lines of a plain average, with the numbers of the draw in hand.
func algorithm(draw drawer, at scene.Moment, now tally.Moments) []frame.Line {
	x, h := inHand(draw, at)
	return at.Lines(
		frame.Line{Text: "draw X ~ f", Live: format.Number(x), Role: frame.Newest},
		frame.Line{Text: "find h(X)", Live: format.Number(h), Role: frame.Weight},
		frame.Line{Text: "average so far", Live: format.Number(now.Mean()), Role: frame.Estimate},
	)
}

// latestDraws returns up to `most` of the latest draws, each at the height of its term.
func latestDraws(draw drawer, at scene.Moment, most int64) frame.Points {
	p := frame.Points{Role: frame.Accepted}
	for block, i := range stream.Replay(draw, at.Done-most, at.Done) {
		p.Add(block.X[i], block.H[i])
	}
	return p
}

// rows writes out each draw and its term.
func rows(draw drawer) scene.Drawer {
	return scene.Rows(draw, func(row []float64, t *sample.Terms, i int) []float64 { return append(row, t.X[i], t.H[i]) }, "x", "h")
}
