package dist

import (
	"fmt"
	"math"
	"sync"

	"carlo/engine/dist/law"
	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/rng"
)

// The laws that lessons use by name. Each assumes that its arguments are valid.

// Normal has density ∝ exp(−(x − mean)² / 2sd²).
func Normal(mean, sd float64) Density { return newNamed(law.Normal, mean, sd) }

// LogNormal is the density of exp(Z), for Z ~ Normal(mu, sd).
func LogNormal(mu, sd float64) Density { return newNamed(law.LogNormal, mu, sd) }

// Gamma has density ∝ x^(shape−1)·exp(−rate·x) for x > 0.
func Gamma(shape, rate float64) Density { return newNamed(law.Gamma, shape, rate) }

// Beta has density ∝ x^(a−1)·(1−x)^(b−1) for 0 < x < 1.
func Beta(a, b float64) Density { return newNamed(law.Beta, a, b) }

// Exponential has density rate·exp(−rate·x) for x > 0.
func Exponential(rate float64) Density { return newNamed(law.Exponential, rate) }

// Uniform is flat between a and b.
func Uniform(a, b float64) Density { return newNamed(law.Uniform, a, b) }

// T is Student's t: ∝ (1 + z²/df)^(−(df+1)/2), with z = (x − loc)/scale.
func T(df, loc, scale float64) Density { return newNamed(law.T, df, loc, scale) }

// Cauchy is Student's t with one degree of freedom. It has no mean.
func Cauchy(loc, scale float64) Density { return newNamed(law.Cauchy, loc, scale) }

// Laplace has density ∝ exp(−|x − loc| / scale).
func Laplace(loc, scale float64) Density { return newNamed(law.Laplace, loc, scale) }

// named is a law from the table, with values for its arguments. A discrete
// one is only ever a part of a formula, which then becomes a discrete.
type named struct {
	law     *law.Law
	args    []float64
	support Interval
	shortcuts
	numeric
}

func newNamed(l *law.Law, args ...float64) *named {
	d := &named{law: l, args: args}
	d.support.Lo, d.support.Hi = l.Support(args)
	d.shortcuts = shortcutsOf(l, args)
	if d.logDensity == nil {
		kernel := sync.OnceValue(func() *formula.Kernel { return formula.LawKernel(l, args) })
		d.logDensity = func(dst, x []float64) { kernel().LogDensity(dst, x, d.support.Lo, d.support.Hi) }
	}
	return d
}

func (d *named) Law() (*law.Law, []float64)    { return d.law, d.args }
func (d *named) LogDensities(dst, x []float64) { d.logDensity(dst, x) }
func (d *named) LogConstant() float64          { return 0 }
func (d *named) Support() Interval             { return d.support }
func (d *named) String() string                { return callOf(d.law, d.args).String() }

func (d *named) CDF(x float64) float64 {
	if d.law == law.Beta && min(d.args[0], d.args[1]) > 1e4 { // gonum's continued fraction stops short
		return piecesOf(d).CDF(x)
	}
	return d.law.CDF(x, d.args)
}

func (d *named) Mean() float64 {
	mean, _ := d.law.Moments(d.args)
	return mean
}

func (d *named) Variance() float64 {
	_, variance := d.law.Moments(d.args)
	return variance
}

func (d *named) landmarks() []float64 {
	if d.law.Discrete {
		return []float64{d.Mean()}
	}
	return []float64{d.law.Mode(d.args)}
}

func (d *named) Quantile(dst, u []float64) {
	if d.quantile == nil {
		d.tableOf(d).invert(dst, u)
		return
	}
	d.quantile(dst, u)
}

func (d *named) Draw(dst []float64, src *rng.Source) {
	if d.draw == nil {
		drawByInversion(d, dst, src)
		return
	}
	d.draw(dst, src)
}

func drawByInversion(d Density, dst []float64, src *rng.Source) {
	src.Uniforms(dst)
	d.Quantile(dst, dst)
}

// check refuses arguments at which quadrature loses some of the law's mass.
func (d *named) check() error {
	integral, _ := exact.Integrate(exact.Positive(d.LogDensities), d.support.anchors(d.landmarks())) // the mass is the test
	if integral == nil || !(math.Abs(integral.LogAbs()) < 1e-6) {
		return fmt.Errorf("%s is too narrow or too spread out to compute with", d)
	}
	pieces := integral.Cumulative()
	d.piecesOnce.Do(func() { d.pieces = pieces })
	if err := checkReach(pieces); err != nil {
		return fmt.Errorf("%s cannot be used: %w", d, err)
	}
	if lo, hi := QuantileAt(d, 0.01), QuantileAt(d, 0.99); !(hi-lo > max(finest*math.Abs(lo), 1e-100)) {
		return fmt.Errorf("%s is too narrow to compute with: its width must be at least %.3g", d, max(finest*math.Abs(lo), 1e-100))
	}
	return nil
}
