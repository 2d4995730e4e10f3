// Package dist holds the Target that every method samples, and the laws on the
// real line, continuous and discrete: the named ones, mixtures of them, and
// formulas that a user types.
package dist

import (
	"fmt"
	"slices"
	"sync"

	"carlo/engine/dist/law"
	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Density is a Target on the line, f = f̃ / ∫f̃, that also has batches, a CDF,
// draws and moments. It is immutable, and its slice methods do not allocate.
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

// density is every Density of this package. It starts with log f̃ alone, and
// finds the rest by quadrature on first use. A constructor that knows a closed
// form puts that in its place.
type density struct {
	text        string
	support     Interval
	logF        exact.Func
	logConstant float64
	// marks are the x at which it may peak, jump or blow up.
	marks []float64
	// gaps are the stretches within the support on which it is zero.
	gaps []Interval
	// doubt says why its integral is only rough, if it is.
	doubt error

	cdf      func(x float64) float64
	quantile func(dst, u []float64)
	draw     func(dst []float64, src *rng.Source)
	moments  func() (mean, variance float64)

	pieces func() exact.Cumulative
	table  func() *Table
	grid   func() []float64 // points that show all of its shape

	// What it is made of: a named law, a mixture's parts, a formula, or separate values.
	law      *law.Law
	args     []float64
	parts    []Density
	formula  *formula.Kernel
	discrete *discrete
	// logFactor is the logarithm of the factor by which it has since been Scaled.
	logFactor float64
}

func newDensity(text string, support Interval, logF exact.Func, marks []float64) *density {
	d := &density{text: text, support: support, logF: logF, marks: marks}
	d.pieces = sync.OnceValue(func() exact.Cumulative {
		integral, err := d.integral()
		if integral == nil { // Parse would have refused it
			panic(fmt.Sprintf("%s has an argument out of range: %v", d, err))
		}
		return integral.Cumulative()
	})
	d.table = sync.OnceValue(func() *Table { return newTable(d.pieces(), d.support) })
	d.grid = sync.OnceValue(func() []float64 { return d.pieces().Grid() })
	d.cdf = func(x float64) float64 { return d.pieces().CDF(x) }
	d.quantile = func(dst, u []float64) { d.table().Quantile(dst, u) }
	d.draw = func(dst []float64, src *rng.Source) {
		src.Uniforms(dst)
		d.quantile(dst, dst)
	}
	return d
}

// of returns what is known of d's shape. Of another package's Density, that is only its median.
func of(d Density) *density {
	if own, ok := d.(*density); ok {
		return own
	}
	return newDensity(d.String(), d.Support(), d.LogDensities, []float64{QuantileAt(d, 0.5)})
}

func (d *density) Dim() int                            { return 1 }
func (d *density) LogDensity(x []float64) float64      { return logAt(d.logF, x[0]) }
func (d *density) LogDensities(dst, x []float64)       { d.logF(dst, x) }
func (d *density) LogConstant() float64                { return d.logConstant }
func (d *density) Support() Interval                   { return d.support }
func (d *density) CDF(x float64) float64               { return d.cdf(x) }
func (d *density) Quantile(dst, u []float64)           { d.quantile(dst, u) }
func (d *density) Draw(dst []float64, src *rng.Source) { d.draw(dst, src) }
func (d *density) String() string                      { return d.text }
func (d *density) Law() (*law.Law, []float64)          { return d.law, d.args }

func (d *density) Mean() float64 {
	mean, _ := d.moments()
	return mean
}

func (d *density) Variance() float64 {
	_, variance := d.moments()
	return variance
}

func (d *density) integral() (*exact.Integral, error) {
	return exact.Integrate(exact.Positive(d.logF), d.support.anchors(d.marks))
}

// landmarksOf returns the ends of the densities' supports, and their marks.
func landmarksOf(all ...Density) (marks []float64) {
	for _, d := range all {
		marks = slices.Concat(marks, []float64{d.Support().Lo, d.Support().Hi}, of(d).marks)
	}
	return marks
}

// Doubt returns nil, or an ErrUnknown if quadrature cannot vouch for d. Its
// log density is still exact, but its constant, CDF and draws are only rough,
// and its moments are unknown.
func Doubt(d Density) error { return of(d).doubt }

// Normalised reports whether f̃ integrates to 1.
func Normalised(d Density) bool { return d.LogConstant() == 0 }

// LogAt returns log f̃(x).
func LogAt(d Density, x float64) float64 { return logAt(d.LogDensities, x) }

// PDF returns the normalised density at each of xs.
func PDF(d Density, xs []float64) []float64 {
	ys := make([]float64, len(xs))
	shifted(d.LogDensities, -d.LogConstant())(ys, xs)
	vec.Exp(ys, ys)
	return ys
}

// QuantileAt returns F⁻¹(u). At 0 and 1 that is an end of the support.
func QuantileAt(d Density, u float64) float64 {
	switch {
	case u <= 0:
		return d.Support().Lo
	case u >= 1:
		return d.Support().Hi
	}
	v := []float64{u}
	d.Quantile(v, v)
	return v[0]
}
