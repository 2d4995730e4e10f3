package sample

import (
	"math"

	"carlo/engine/dist"
)

// searchError is the most by which a search lets F(x) miss u.
const searchError = 1e-10

// Search is F⁻¹ by bisection: it needs only F, but needs it many times a draw.
type Search struct {
	F dist.Density
	// Start is the first guess at a bracket.
	Start dist.Interval
}

// Quantile sets dst to F⁻¹(u).
func (s Search) Quantile(dst, u []float64) {
	for i := range dst {
		dst[i], _ = s.Find(u[i], func(dist.Interval) {})
	}
}

// Find returns F⁻¹(u) and the number of values of F that it took. It shows
// each bracket to watch.
func (s Search) Find(u float64, watch func(bracket dist.Interval)) (x float64, evaluations int) {
	cdf := func(x float64) float64 { evaluations++; return s.F.CDF(x) }

	// 1. Widen the bracket until F(lo) ≤ u ≤ F(hi).
	lo, hi, support := s.Start.Lo, s.Start.Hi, s.F.Support()
	bottom, top := max(support.Lo, -math.MaxFloat64/4), min(support.Hi, math.MaxFloat64/4)
	for lo > bottom && cdf(lo) > u {
		lo, hi = max(lo-2*(hi-lo), bottom), lo
	}
	for hi < top && cdf(hi) < u {
		lo, hi = hi, min(hi+2*(hi-lo), top)
	}

	// 2. Try its middle, and keep the half that holds the answer.
	for {
		watch(dist.Interval{Lo: lo, Hi: hi})
		x = (lo + hi) / 2
		switch miss := cdf(x) - u; {
		case math.Abs(miss) <= searchError || x == lo || x == hi:
			return x, evaluations
		case miss < 0:
			lo = x
		default:
			hi = x
		}
	}
}
