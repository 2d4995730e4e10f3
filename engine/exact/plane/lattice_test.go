package plane_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/exact/plane"
	"carlo/engine/formula"
	"carlo/engine/laplace"
)

// walkOfLogGammas has xᵢ = xᵢ₋₁ + log Gamma(2+i, 1): skewed, correlated and log-concave.
type walkOfLogGammas int

func (d walkOfLogGammas) Dim() int { return int(d) }

func (walkOfLogGammas) LogDensity(x []float64) (logF float64) {
	before := 0.0
	for i := range x {
		logF, before = logF+float64(2+i)*(x[i]-before)-math.Exp(x[i]-before), x[i]
	}
	return logF
}

func concave(d, budget int) (*plane.Integral, error) {
	return plane.Concave(walkOfLogGammas(d), laplace.Climb(walkOfLogGammas(d), make([]float64, d)), budget)
}

func TestALatticeFindsEveryMarginal(t *testing.T) {
	for _, d := range []int{2, 3, 4} {
		target, err := concave(d, 2e6)
		if err != nil {
			t.Fatal(err)
		}
		var mean, variance, logConstant float64
		for i, m := range target.Marginals {
			shape := float64(2 + i)
			mean, variance, logConstant = mean+mathext.Digamma(shape), variance+mathext.Zeta(2, shape), logConstant+math.Log(math.Gamma(shape))
			near(t, fmt.Sprint("mean ", i, " of ", d), m.Mean(), mean, 1e-4)
			near(t, fmt.Sprint("sd ", i, " of ", d), m.SD(), math.Sqrt(variance), 1e-4)
		}
		near(t, "log constant", target.LogConstant, logConstant, 1e-4)
		near(t, "quantile", target.Marginals[0].Quantile(0.025), math.Log(distuv.Gamma{Alpha: 2, Beta: 1}.Quantile(0.025)), 1e-3)
		near(t, "correlation", target.Correlation(), math.Sqrt(mathext.Zeta(2, 2)/(mathext.Zeta(2, 2)+mathext.Zeta(2, 3))), 1e-4)
		h, _ := formula.ParsePlane("y>x")
		chance, _, _, _ := target.Mean(t.Context(), h)
		near(t, "P(y > x)", chance, distuv.Gamma{Alpha: 3, Beta: 1}.Survival(1), 1e-4)
	}
}

func TestALatticeBeyondItsBudgetIsUnknown(t *testing.T) {
	for d, budget := range map[int]int{3: 3000, 12: 1e6} {
		if _, err := concave(d, budget); !errors.Is(err, plane.ErrUnknown) {
			t.Errorf("%d dimensions: %v", d, err)
		}
	}
}
