// Package conjugate is the Bayesian model whose posterior needs no computing:
// counts y ~ Poisson(θ), with a Gamma prior on the rate θ.
package conjugate

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/rng"
)

// Gamma is a belief about θ, with density ∝ θ^(Shape−1)·exp(−Rate·θ).
type Gamma struct{ Shape, Rate float64 }

// Density returns the belief as a density.
func (g Gamma) Density() dist.Density { return dist.Gamma(g.Shape, g.Rate) }

// Quantile returns the rate below which the belief has the share u of its mass.
func (g Gamma) Quantile(u float64) float64 {
	return law.Gamma.Quantile(u, []float64{g.Shape, g.Rate})
}

// Update multiplies the belief by θ^total·exp(−nθ), the likelihood of n counts
// with that total. The product is a Gamma again.
func (g Gamma) Update(n, total float64) Gamma { return Gamma{g.Shape + total, g.Rate + n} }

// Likelihood returns the likelihood of n ≥ 1 counts, scaled to have area 1.
func Likelihood(n, total float64) dist.Density { return Gamma{Shape: 1}.Update(n, total).Density() }

// Predict returns the probability that the next count is y: the Poisson
// probability averaged over the belief, which is a negative binomial.
func (g Gamma) Predict(y float64) float64 {
	return math.Exp(negativeBinomial().At(y, g.Shape, g.Rate/(g.Rate+1)))
}

var negativeBinomial = sync.OnceValue(func() formula.Expr { return formula.MustExpr(law.NegativeBinomial.LogDensity, "x", "r", "p") })

// Counts are observations in the order of their arrival.
type Counts struct{ totals []float64 }

// Observe takes the counts as given.
func Observe(counts []float64) Counts {
	totals := make([]float64, len(counts)+1)
	floats.CumSum(totals[1:], counts)
	return Counts{totals}
}

// Simulate draws n counts from Poisson(θ) by inversion, so that a change of θ
// replays the same luck.
func Simulate(key rng.Key, theta float64, n int) Counts {
	cdf := make([]float64, int(theta+10*math.Sqrt(theta))+20)
	for y := range cdf {
		cdf[y] = law.Poisson.CDF(float64(y), []float64{theta})
	}
	counts := make([]float64, n)
	var src rng.Source
	for from := 0; from < n; from += rng.BlockSize {
		key.Open(&src, rng.Data, int64(from/rng.BlockSize))
		src.Uniforms(counts[from:min(from+rng.BlockSize, n)])
	}
	for i, u := range counts {
		y, _ := slices.BinarySearch(cdf, u)
		counts[i] = float64(y)
	}
	return Observe(counts)
}

// Len returns how many counts there are.
func (c Counts) Len() int64 { return int64(len(c.totals) - 1) }

// At returns count i, from 0.
func (c Counts) At(i int64) float64 { return c.totals[i+1] - c.totals[i] }

// Total returns the sum of the first n counts.
func (c Counts) Total(n int64) float64 { return c.totals[n] }
