package dist

import (
	"math"
	"slices"

	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/vec"
)

// factor is one factor of an integrand, raised to a power.
type factor struct {
	power  float64
	logAbs exact.Func
	// enclose is nil unless the factor may jump without end.
	enclose exact.Enclosure
	density Density // if it is one
}

func formulaFactor(h formula.Func, centre, power float64) factor {
	f := factor{power: power, logAbs: func(dst, x []float64) { formula.LogAbs(h, centre, dst, make([]float64, len(x)), x) }}
	if steps := formula.StepsOf(h); steps != nil {
		f.enclose = steps.Enclosure(centre)
	}
	return f
}

func densityFactor(d Density, power float64) factor {
	f := factor{power: power, logAbs: normalised(d), density: d}
	if steps := stepsOf(d); steps != nil {
		kernel, logConstant := steps.Enclosure(0), d.LogConstant()-of(d).logFactor
		f.enclose = func(lo, hi float64) (float64, bool) {
			logBound, jumps := kernel(lo, hi)
			return logBound - logConstant, jumps
		}
	}
	return f
}

func stepsOf(d Density) *formula.Steps {
	if k := of(d).formula; k != nil {
		return formula.StepsOf(k.Func())
	}
	return nil
}

// integrateProduct integrates f, which is the product of the factors, across v.
func integrateProduct(f exact.Integrand, v Interval, marks []float64, factors ...factor) (*exact.Integral, error) {
	if !slices.ContainsFunc(factors, func(f factor) bool { return f.enclose != nil }) {
		return exact.Integrate(f, v.anchors(marks))
	}
	// Between its landmarks and modes, a factor with no steps is highest at an end.
	for _, f := range factors {
		if f.density != nil && f.enclose == nil {
			marks = append(slices.Clip(marks), Modes(f.density)...)
		}
	}
	var x, logs [3]float64
	return exact.IntegrateSteps(f, func(lo, hi float64) (logBound float64, jumps bool) {
		x = [...]float64{lo, (lo + hi) / 2, hi}
		for _, f := range factors {
			var bound float64
			if f.enclose != nil {
				top, steps := f.enclose(lo, hi)
				bound, jumps = f.power*top, jumps || steps
			}
			if f.enclose == nil || f.power < 0 {
				f.logAbs(logs[:], x[:])
				vec.Affine(logs[:], f.power, logs[:], 0)
				if f.power < 0 { // where a divisor is zero, so is the integrand
					vec.FillOutside(logs[:], logs[:], math.Inf(-1), math.MaxFloat64, 0)
				}
				bound = vec.Max(logs[:])
			}
			if math.IsInf(bound, -1) {
				return bound, false
			}
			logBound += bound
		}
		return logBound, jumps
	}, v.anchors(marks))
}
