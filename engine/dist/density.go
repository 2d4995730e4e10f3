// Package dist holds laws on the real line, continuous and discrete: the named
// ones, mixtures of them, and formulas that a user types.
package dist

import "carlo/engine/rng"

// Interval is [Lo, Hi]. Either end may be infinite.
type Interval struct {
	Lo, Hi float64
	// Whole says, of a support, that only its whole numbers have mass.
	Whole bool
}

// Density is a density f = f̃ / ∫f̃. It is immutable and safe for concurrent
// use, and its slice methods do not allocate.
type Density interface {
	Target
	// LogDensities sets dst to log f̃ at each x. dst must not overlap x.
	LogDensities(dst, x []float64)
	// LogConstant returns log ∫f̃: exactly 0 when f̃ is known to be normalised.
	LogConstant() float64
	Support() Interval
	// CDF returns P(X ≤ x).
	CDF(x float64) float64
	// Quantile sets dst to F⁻¹(u), for u in (0, 1). dst may be u.
	Quantile(dst, u []float64)
	// Draw fills dst with independent draws. A shorter dst gets a prefix of
	// what a longer one would.
	Draw(dst []float64, src *rng.Source)
	// Mean is ±Inf where it diverges one way, and NaN where there is none or it
	// is unknown. Expect tells those apart.
	Mean() float64
	// Variance is +Inf where the second moment is infinite.
	Variance() float64
	// String returns text that Parse reads back.
	String() string
}
