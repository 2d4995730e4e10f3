package dist

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/num"
)

// parseCDF makes the law whose CDF is the formula. Its density is the formula's derivative.
func parseCDF(cdf *formula.Kernel, support Interval) (Density, error) {
	counts, _ := cdf.Counts() // a CDF has no terms to mix
	if counts || support.Whole {
		return discreteFromCDF(cdf, support)
	}
	slope, err := cdf.Slope()
	if err != nil {
		return nil, err
	}
	if !cdf.Ranged() {
		support = risingPart(cdf, support)
	}
	d, err := newTyped(slope, support)
	switch {
	case errors.Is(err, errZero):
		return nil, notACDF("it never rises smoothly; for a law on whole numbers, set a support such as 0..inf")
	case errors.Is(err, ErrDiverges):
		return nil, notACDF("it rises without end; set support to the range of x that you mean")
	case errors.Is(err, ErrUndefined):
		fault, _ := errors.AsType[*exact.Fault](err)
		return nil, notACDF("it falls or is undefined " + fault.Where() + "; set support to the range of x that you mean")
	case err != nil:
		return nil, refusal(slope, support, err)
	}
	return checked(d, cdf.Func())
}

func discreteFromCDF(cdf *formula.Kernel, support Interval) (Density, error) {
	if cdf.IsStrict() {
		return nil, errors.New("on whole numbers P(X<x) is not the CDF: give P(X<=x)")
	}
	// After a last value, as in "for x = 1,2,…,6", the formula is 0 and not 1.
	smooth := cdf.OnWholeNumbers()
	for _, x := range smooth.Crossings(0) {
		x = math.Round(x)
		if cdf.Ranged() && support.Contains(x) && formula.At(cdf.Func(), x) > 0.999999 && formula.At(cdf.Func(), x+1) == 0 {
			support.Hi = x
		}
	}
	d, err := typedDiscrete(smooth.Rises(math.Ceil(support.Lo)), support)
	if err != nil {
		return nil, notACDF(fmt.Sprintf("it does not rise from 0 to 1 on the whole numbers %s; set a support such as 1..inf", support.wholeNumbers()))
	}
	return checked(d, cdf.Func())
}

// risingPart draws in an infinite end of v to where the formula leaves 0 or
// reaches 1: 1 − exp(−x) is a CDF from 0 on, and x² from 0 to 1.
func risingPart(cdf *formula.Kernel, v Interval) Interval {
	beside := func(x, side float64) float64 { return formula.At(cdf.Func(), x+side*1e-13*max(math.Abs(x), 1e-80)) }
	points := slices.DeleteFunc(cdf.Crossings(0, 0.5, 1), func(x float64) bool { return !v.Contains(x) || math.Abs(x) > largest })
	var medians []float64
	for _, x := range points {
		step := 1e-6 * max(math.Abs(x), 1e-3)
		if formula.At(cdf.Func(), x-step) < 0.5 && formula.At(cdf.Func(), x+step) > 0.5 {
			medians = append(medians, x)
		}
	}
	if len(medians) != 1 {
		return v
	}
	part := v
	for _, x := range points {
		x = num.Round(x, 14)
		switch {
		case x < medians[0] && math.IsInf(v.Lo, 0) && (beside(x, 1) < 1e-10 || formula.At(cdf.Func(), x) == 0) && !flat(beside(x-1e-3, 0), 0):
			part.Lo = x
		case x > medians[0] && math.IsInf(part.Hi, 0) && num.Finite(part.Lo) && (beside(x, -1) > 1-1e-10 || formula.At(cdf.Func(), x) == 1) && !flat(beside(x+1e-3*math.Abs(x), 0), 1):
			part.Hi = x
		}
	}
	return part
}

// flat reports whether a CDF has stayed at a level, but for rounding.
func flat(v, level float64) bool { return math.Abs(v-level) < 1e-15 && (level != 0 || v == 0) }

// checked holds the law that was found to the formula that it came from.
func checked(d Density, cdf formula.Func) (Density, error) {
	if rise := math.Exp(d.LogConstant()); !(math.Abs(rise-1) < 1e-6) {
		return nil, notACDF(fmt.Sprintf("on %s it rises by %.6g; a jump would be an atom, which a continuous law here cannot have", d.Support(), rise))
	}
	for _, u := range []float64{0.01, 0.5, 0.99} {
		x := QuantileAt(d, u)
		if got := formula.At(cdf, x); !(math.Abs(got-d.CDF(x)) < 1e-6) {
			return nil, notACDF(fmt.Sprintf("it is %.6g at %.4g, where it has risen by %.4g", got, x, d.CDF(x)))
		}
	}
	return d, nil
}

func notACDF(why string) error {
	return errors.New("a CDF rises from 0 to 1, but " + why + ". If this is a density, write f(x) for F(x)")
}
