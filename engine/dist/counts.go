package dist

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist/law"
	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/num"
)

// parseCounts reads a mass function. As on the line, a named law is renormalised on a support.
func parseCounts(k *formula.Kernel, support Interval) (Density, error) {
	terms := k.Mixture()
	lone := len(terms) == 1 && terms[0].Weight == 1
	if lone && terms[0].Density.(*density).law == law.Geometric && support.Lo == 0 {
		return nil, errors.New("in geometric(p), " + law.Geometric.Convention)
	}
	d, err := typedDiscrete(k, support)
	if err != nil {
		return nil, refusal(k, Interval{Lo: support.Lo, Hi: support.Hi, Whole: true}, err)
	}
	if lone {
		d = d.scaled(terms[0].Density.(*density).text, -d.logConstant)
	}
	return d, nil
}

// parseAtoms reads a formula such as 0.2*(x==0) + 0.8*(x==1), given what quadrature made of the rest of it.
func parseAtoms(k *formula.Kernel, atoms []float64, support Interval, rest error) (Density, error) {
	if !errors.Is(rest, errZero) {
		return nil, fmt.Errorf("the formula has an atom at x = %s beside a density, and a law here is one or the other: "+
			"for whole numbers set a support such as 0..inf, or else put a narrow normal in place of the test", numberText(atoms[0]))
	}
	weights := make([]float64, len(atoms))
	k.Func().Eval(weights, atoms)
	return confinedPMF(atoms, weights, support)
}

// typedDiscrete reads a formula as a mass function on the whole numbers in support.
func typedDiscrete(k *formula.Kernel, support Interval) (*density, error) {
	smooth := k.OnWholeNumbers()
	marks := append(marksOfMentions(k), formula.Landmarks(smooth.Func())...)
	logMass := func(dst, x []float64) { smooth.LogDensity(dst, x, math.Inf(-1), math.Inf(1)) }
	return newDiscrete(k.String(), withPowerTail(logMass, marks), support, marks)
}

// withPowerTail continues a mass function that has settled to a power of x.
// Further out, a ratio such as Γ(x)/Γ(x+3) would have no digits left.
func withPowerTail(logMass exact.Func, marks []float64) exact.Func {
	const far = 1 << 24
	logs := make([]float64, 3)
	logMass(logs, []float64{far / 4, far / 2, far})
	power := (logs[2] - logs[1]) / math.Ln2
	drift := math.Abs(power - (logs[1]-logs[0])/math.Ln2)
	if !(drift < 1e-4) || slices.ContainsFunc(marks, func(x float64) bool { return x > far/4 && num.Finite(x) }) {
		return logMass
	}
	if math.Abs(power-math.Round(power)) < 2*drift+1e-6 { // a whole power decides whether a sum is finite
		power = math.Round(power)
	}
	return func(dst, x []float64) {
		logMass(dst, x)
		for i, v := range x[:len(dst)] {
			if v > far {
				dst[i] = logs[2] + power*math.Log(v/far)
			}
		}
	}
}
