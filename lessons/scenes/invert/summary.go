package invert

import (
	"math"

	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/engine/vec"
)

// bands is the number of bins for U.
const bands = 20

// summary is what the draws so far come to.
type summary struct {
	moments tally.Moments
	shape   tally.Histogram

	// pictured spares a run with no picture from counting the levels.
	pictured bool
	// watched counts the draws that equal watch.
	watch, watched float64
	largest        float64
	levels         [bands]float64 // the counts of U
	below          float64        // the draws to the left of shape
}

func (p *summary) gather(b *sample.Inverted, lo, hi int) {
	x := b.X[lo:hi]
	p.moments.Add(x)
	p.shape.Add(x)
	p.largest = max(p.largest, vec.Max(x))
	for i := 0; i < len(x) && !math.IsNaN(p.watch); i++ {
		if x[i] == p.watch {
			p.watched++
		}
	}
	if p.pictured {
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
