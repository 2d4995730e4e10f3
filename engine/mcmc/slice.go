package mcmc

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/rng"
)

// mostWidths is how far an interval may be stepped out.
const mostWidths = 64

// Slice is slice sampling along one axis, with stepping out and shrinking
// (Neal, 2003). It is a Conditional: Gibbs makes a Kernel of one for each axis.
type Slice struct {
	F    dist.Target
	Axis int
	// Width is that of the first interval. Any will do; one near the target's own saves work.
	Width float64

	// Last is what the last update did.
	Last SliceStep
}

// SliceStep is one update of a Slice.
type SliceStep struct {
	From, LogHeight float64
	// First is the interval placed round From, and Out that interval stepped out.
	First, Out [2]float64
	// Tried holds the points drawn from it. All but the last were refused.
	Tried []float64
}

// Update moves one coordinate of x.
func (s *Slice) Update(x []float64, r *rng.Source) (evaluations int) {
	logF := func(v float64) float64 {
		x[s.Axis] = v
		evaluations++
		return s.F.LogDensity(x)
	}
	from := x[s.Axis]

	// 1. Draw a height under f(θ). The slice is everywhere that f is above it.
	height := logF(from) + math.Log(r.Uniform())

	// 2. Place an interval round θ at random, and step its ends out until they leave the slice.
	lo := from - s.Width*r.Uniform()
	hi := lo + s.Width
	s.Last = SliceStep{From: from, LogHeight: height, First: [2]float64{lo, hi}, Tried: s.Last.Tried[:0]}
	left := int(mostWidths * r.Uniform())
	for right := mostWidths - 1 - left; right > 0 && logF(hi) > height; right-- {
		hi += s.Width
	}
	for ; left > 0 && logF(lo) > height; left-- {
		lo -= s.Width
	}
	s.Last.Out = [2]float64{lo, hi}

	// 3. Draw from the interval until a point is in the slice, shrinking it to each miss.
	for {
		v := lo + (hi-lo)*r.Uniform()
		if len(s.Last.Tried) == 200 { // only rounding can leave nothing to find
			v = from
		}
		s.Last.Tried = append(s.Last.Tried, v)
		switch {
		case logF(v) > height || v == from:
			return evaluations
		case v < from:
			lo = v
		default:
			hi = v
		}
	}
}
