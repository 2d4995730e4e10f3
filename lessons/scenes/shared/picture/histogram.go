package picture

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
)

// Histogram returns bars on the density scale, finer as the n draws behind
// them (or their effective number) grow.
func Histogram(role frame.Role, h *tally.Histogram, n float64) frame.Bars {
	bins := 20
	for _, finer := range []int{30, 40, 60, 120} {
		if n >= float64(3*finer*finer) {
			bins = finer
		}
	}
	return frame.Bars{Role: role, Lo: h.Lo, Hi: h.Hi, Heights: h.Density(bins)}
}

// Sample returns the bars of a histogram of n draws, on the scale of f: a
// density or, if f is discrete, each value's share of the draws.
func Sample(role frame.Role, f dist.Density, h *tally.Histogram, n float64) frame.Bars {
	if !dist.IsDiscrete(f) {
		return Histogram(role, h, n)
	}
	x := frame.Axis{Min: h.Lo, Max: h.Hi}
	shares := frame.Curve{Role: role, X: dist.Atoms(f, dist.Interval{Lo: h.Lo, Hi: h.Hi})}
	bin := func(v float64) int { return min(int((v-h.Lo)*(tally.Bins/(h.Hi-h.Lo))), tally.Bins-1) }
	var sharing [tally.Bins]float64
	for _, v := range shares.X {
		sharing[bin(v)]++
	}
	for _, v := range shares.X {
		shares.Y = append(shares.Y, h.Counts[bin(v)]/sharing[bin(v)]/max(h.Total, math.SmallestNonzeroFloat64))
	}
	return Columns(x, shares)
}

// Pile lowers the histogram of n draws until there are `full` of them, so that
// it grows from the ground a block at a time. On the density scale the first
// draws would be spikes that hide everything else.
func Pile(bars frame.Bars, n, full float64) frame.Bars {
	for i := range bars.Heights {
		bars.Heights[i] *= min(1, n/full)
	}
	return bars
}

// Fit returns a panel of bars under the curve that they should match.
func Fit(title string, x frame.Axis, bars frame.Bars, exact frame.Curve) frame.Panel {
	y := Heights(exact)
	y.Max *= 1.1
	return frame.Panel{Title: title, X: x, Y: y, Marks: []frame.Mark{bars, exact}}
}

// FullPile is the number of independent draws at which their histogram has grown to its full area.
const FullPile = 30

// Draws returns a panel in which the histogram of n draws grows up to the curve of f.
func Draws(title string, x frame.Axis, f dist.Density, h *tally.Histogram, n float64) frame.Panel {
	p := Fit(title, x, Pile(Sample(frame.Accepted, f, h, n), n, FullPile), Density(frame.Target, "f", f, x))
	p.Y.Bare = n < FullPile
	return p
}
