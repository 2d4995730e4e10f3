package dist

import (
	"fmt"
	"math"
	"sync"

	"carlo/engine/dist/law"
	"carlo/engine/exact"
	"carlo/engine/formula"
)

// The laws that code uses by name. Each assumes that its arguments are valid.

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

// newNamed returns a law from the table. A discrete one is only ever a part
// of a formula, from which newDiscrete then makes the Density.
func newNamed(l *law.Law, args ...float64) *density {
	lo, hi := l.Support(args)
	kernel := sync.OnceValue(func() *formula.Kernel { return formula.LawKernel(l, args) })
	logF := func(dst, x []float64) { kernel().LogDensity(dst, x, lo, hi) }
	d := newDensity(callOf(l, args).String(), Interval{Lo: lo, Hi: hi}, logF, []float64{l.Mode(args)})
	d.law, d.args = l, args
	d.moments = func() (float64, float64) { return l.Moments(args) }
	if l != law.Beta || min(args[0], args[1]) <= 1e4 { // beyond that, gonum's continued fraction stops short
		d.cdf = func(x float64) float64 { return l.CDF(x, args) }
	}
	if l.Discrete {
		d.marks[0] = d.Mean()
	}
	d.vectorise()
	return d
}

// check refuses arguments at which quadrature loses some of a named law's mass.
func (d *density) check() error {
	integral, _ := d.integral() // the mass is the test
	if integral == nil || !(math.Abs(integral.LogAbs()) < 1e-6) {
		return fmt.Errorf("%s is too narrow or too spread out to compute with", d)
	}
	pieces := integral.Cumulative()
	d.pieces = func() exact.Cumulative { return pieces }
	if err := checkReach(pieces); err != nil {
		return fmt.Errorf("%s cannot be used: %w", d, err)
	}
	lo, hi := QuantileAt(d, 0.01), QuantileAt(d, 0.99)
	if least := max(finest*math.Abs(lo), 1e-100); !(hi-lo > least) {
		return fmt.Errorf("%s is too narrow to compute with: its width must be at least %.3g", d, least)
	}
	return nil
}
