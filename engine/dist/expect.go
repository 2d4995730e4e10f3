package dist

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// The reasons why an integral has no value, for errors.Is.
var (
	ErrDiverges  = exact.ErrDiverges  // it is not absolutely convergent
	ErrUnknown   = exact.ErrUnknown   // quadrature cannot tell
	ErrUndefined = exact.ErrUndefined // h is undefined where f has mass
	// ErrImprecise is the ErrUnknown of a bounded h: its mean and variance
	// surely exist, so an error bar holds, but their values are not known.
	ErrImprecise = fmt.Errorf("%w, though it is finite", ErrUnknown)
)

// Expect returns E_f[h].
func Expect(f Density, h formula.Func) (float64, error) {
	if h.String() == formula.Identity.String() && num.Finite(f.Mean()) {
		return f.Mean(), nil
	}
	value, err := momentOn(f, Line, h, 0, 1)
	return rounded(value), ifBounded(err, h, f.Support())
}

func ifBounded(err error, h formula.Func, v Interval) error {
	if errors.Is(err, ErrUnknown) && formula.Bounded(h, v.Lo, v.Hi) {
		return ErrImprecise
	}
	return err
}

// Integral returns the plain integral of h over v.
func Integral(h formula.Func, v Interval) (float64, error) {
	value, err := valueOf(moment{func(dst, _ []float64) { vec.Fill(dst, 0) }, h, 0, 1}.over(v))
	if num.Finite(v.Hi - v.Lo) {
		err = ifBounded(err, h, v)
	}
	return rounded(value), err
}

// VarianceOf returns the variance of h(X) for X ~ f.
func VarianceOf(f Density, h formula.Func) (float64, error) {
	if h.String() == formula.Identity.String() && num.Finite(f.Variance()) {
		return f.Variance(), nil
	}
	mean, err := Expect(f, h)
	if err != nil {
		return mean, err
	}
	variance, err := spreadAbout(f, h, mean)
	return variance, ifBounded(err, h, f.Support())
}

// SecondMoment returns ∫(h − centre)²·f²/g over where g > 0, with f and g
// normalised: the mean square, under g, of the weighted h − centre.
func SecondMoment(f, g Density, h formula.Func, centre float64) (float64, error) {
	if err := sameKind(f, g); err != nil {
		return math.NaN(), err
	}
	weight := logRatio(f, 2, g, exact.Lost)
	value, err := valueOf(moment{weight, h, centre, 2}.over(f.Support().intersect(g.Support()), densityFactor(f, 2), densityFactor(g, -1)))
	return rounded(value), err
}

// Uncovered returns ∫|h|·f over where g is zero: what draws from g can never see.
func Uncovered(f, g Density, h formula.Func) (float64, error) {
	weight, zeros, total := normalised(f), []Interval{Line}, 0.0
	factors := []factor{densityFactor(f, 1)}
	switch {
	case sameKind(f, g) != nil:
	case IsDiscrete(f):
		factors = append(factors, densityFactor(g, 0))
		weight = combined(weight, normalised(g), func(logF, logG float64) float64 {
			if math.IsInf(logG, -1) {
				return logF
			}
			return math.Inf(-1)
		})
	default:
		zeros = zerosOf(g)
	}
	for _, zero := range zeros {
		integral, err := moment{weight, h, 0, 1}.over(zero.intersect(f.Support()), factors...)
		if err != nil {
			return math.NaN(), err
		}
		total += math.Exp(integral.LogAbs())
	}
	return rounded(total), nil
}

// TotalVariation returns ½∫|f − g|, or NaN if quadrature cannot find it.
func TotalVariation(f, g Density) float64 {
	if sameKind(f, g) != nil {
		return 1
	}
	least := moment{combined(normalised(f), normalised(g), math.Min), formula.One, 0, 1}
	overlap, err := valueOf(least.over(f.Support().intersect(g.Support()), densityFactor(f, 0.5), densityFactor(g, 0.5)))
	if err == nil && overlap > 1-1e-9 {
		return 0
	}
	return 1 - overlap
}

// momentOn returns the integral of f·(h − centre)^power across v, with f normalised.
func momentOn(f Density, v Interval, h formula.Func, centre, power float64) (float64, error) {
	return valueOf(moment{normalised(f), h, centre, power}.over(v.intersect(f.Support()), densityFactor(f, 1)))
}

func spreadAbout(f Density, h formula.Func, centre float64) (float64, error) {
	value, err := momentOn(f, Line, h, centre, 2)
	if value < 1e-22*centre*centre {
		return 0, err // h is constant, and this is the rounding of its mean
	}
	return rounded(value), err
}

// normalised returns log f. For a formula on whole numbers, that goes on between them.
func normalised(f Density) exact.Func {
	d := of(f).discrete
	if d == nil || d.formula == nil {
		return shifted(f.LogDensities, -f.LogConstant())
	}
	return func(dst, x []float64) {
		shifted(d.formula, -d.logConstant)(dst, x)
		Interval{Lo: d.support.Lo - 0.5, Hi: d.support.Hi + 0.5}.confine(dst, x)
	}
}

// moment is the integrand weight·(h − centre)^power, for power 1 or 2.
type moment struct {
	logWeight     exact.Func
	h             formula.Func
	centre, power float64
}

// over integrates across v, given the densities that the weight is made of.
// If the first is discrete, it sums over that one's values.
func (m moment) over(v Interval, densities ...factor) (*exact.Integral, error) {
	var logH []float64
	integrand := func(logAbs, sign, x []float64) {
		logH = append(logH[:0], x...)
		m.logWeight(logAbs, x)
		formula.LogAbs(m.h, m.centre, logH, sign, x)
		for i, w := range logAbs {
			if w > exact.Lost {
				logAbs[i] += m.power * logH[i]
			}
		}
		if m.power == 2 {
			vec.Fill(sign, 1)
		}
	}
	marks := slices.Clone(formula.Landmarks(m.h))
	var doubt error
	for _, f := range densities {
		marks, doubt = append(marks, landmarksOf(f.density)...), cmp.Or(doubt, Doubt(f.density))
	}
	switch {
	case len(densities) > 0 && IsDiscrete(densities[0].density):
		return of(densities[0].density).sum(integrand, v, marks)
	case v.empty():
		return new(exact.Integral), nil
	}
	integral, err := integrateProduct(integrand, v, marks, append(slices.Clip(densities), formulaFactor(m.h, m.centre, m.power))...)
	return integral, cmp.Or(err, doubt)
}

func valueOf(integral *exact.Integral, err error) (float64, error) {
	switch {
	case err != nil:
		return math.NaN(), err
	case !num.Finite(integral.Value()):
		return math.NaN(), fmt.Errorf("%w: it is beyond 1e308", ErrUnknown)
	}
	return integral.Value(), nil
}

// rounded drops the digits that quadrature does not know, so that a certain event has probability 1.
func rounded(v float64) float64 { return num.Round(v, 11) }
