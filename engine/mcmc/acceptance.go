package mcmc

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/dist"
)

// WalkAcceptance returns the long-run share of its proposals θ′ ~ N(θ, step²)
// that a chain on f accepts. A jump of δ succeeds with chance
// ∫ min(f(θ), f(θ+δ)) dθ, and that is averaged over δ.
func WalkAcceptance(f dist.Density, step float64) float64 {
	quantiles := make([]float64, smoothPieces)
	for i := range quantiles {
		quantiles[i] = distuv.UnitNormal.CDF(12 * ((float64(i)+0.5)/smoothPieces - 0.5))
	}
	f.Quantile(quantiles, quantiles)
	// The overlap changes on the scale of f's peaks, and δ's density on that of
	// step, so the pieces of the integral shrink geometrically to below both.
	jumps := distuv.Normal{Sigma: step}
	finest := min(step, quantiles[smoothPieces/2+1]-quantiles[smoothPieces/2])
	total := 0.0
	for hi, pieces := 7*step, 0; hi > 0; pieces++ {
		lo := hi / 1.5
		if hi < finest || pieces > 100 {
			lo = 0
		}
		total += quad.Fixed(func(jump float64) float64 { return 2 * jumps.Prob(jump) * overlap(f, quantiles, jump) }, lo, hi, 6, quad.Legendre{}, 0)
		hi = lo
	}
	return total
}

// smoothPieces is the number of quantiles between which f is taken to be smooth.
const smoothPieces = 64

// overlap returns ∫ min(f(θ), f(θ+δ)) dθ. It adds up the lower of the two, from the CDF, between their crossings.
func overlap(f dist.Density, quantiles []float64, jump float64) float64 {
	x := slices.Concat(quantiles, quantiles)
	floats.AddConst(-jump, x[len(quantiles):])
	slices.Sort(x)
	// Far to the left f(θ) is the lower, and far to the right it is not.
	total, rising := 1.0, true
	for i, now := range append(rises(f, x, jump), false) {
		if now == rising {
			continue
		}
		at := crossing(f, x[max(i-1, 0)], x[min(i, len(x)-1)], jump, rising)
		if rising {
			total += f.CDF(at) - f.CDF(at+jump)
		} else {
			total -= f.CDF(at) - f.CDF(at+jump)
		}
		rising = now
	}
	return max(total, 0)
}

// rises reports whether f(θ) < f(θ+δ), at each θ.
func rises(f dist.Density, theta []float64, jump float64) []bool {
	n := len(theta)
	x, logF, lower := slices.Concat(theta, theta), make([]float64, 2*n), make([]bool, n)
	floats.AddConst(jump, x[n:])
	f.LogDensities(logF, x)
	for i := range lower {
		lower[i] = logF[i] < logF[n+i]
	}
	return lower
}

// crossing narrows a bracket, sixteenfold at a time, to where f(θ) < f(θ+δ) stops being `rising`.
func crossing(f dist.Density, lo, hi, jump float64, rising bool) float64 {
	x := make([]float64, 17)
	for range 6 {
		floats.Span(x, lo, hi)
		i := slices.Index(append(rises(f, x[1:16], jump), !rising), !rising)
		lo, hi = x[i], x[i+1]
	}
	return (lo + hi) / 2
}

// NormalWalk returns, for steps θ′ ~ N(θ, step²·I) on N(0, I) in d dimensions,
// the long-run acceptance rate and the mean square of an iteration's move in one
// coordinate. A jump of length L succeeds with chance 2Φ(−L/2).
func NormalWalk(d int, step float64) (acceptance, squareMove float64) {
	length, centre := distuv.Chi{K: float64(d)}, math.Sqrt(float64(d))
	const nodes = 48
	var r, weights [nodes]float64
	// The jumps that succeed are shorter than the rest by about this factor.
	shrink := 1 / math.Hypot(1, step/2)
	quad.Legendre{}.FixedLocations(r[:], weights[:], shrink*max(centre-6, 0), shrink*(centre+6))
	for i, weight := range weights {
		jump := step * r[i]
		chance := weight * length.Prob(r[i]) * 2 * distuv.UnitNormal.CDF(-jump/2)
		acceptance, squareMove = acceptance+chance, squareMove+chance*jump*jump/float64(d)
	}
	return acceptance, squareMove
}
