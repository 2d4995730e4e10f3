package logistic_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"carlo/engine/laplace"
	"carlo/engine/model/logistic"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
)

func regress(t *testing.T, successes, trials []float64, x ...[]float64) *logistic.Model {
	t.Helper()
	m, err := logistic.New([]string{"a", "b"}, x, successes, trials, 3)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// At the mode the gradient is 0, and −H = Σ p(1−p)·zzᵀ + I/prior².
func TestTheFitMatchesTheAlgebra(t *testing.T) {
	m := logistic.Simulate(rng.Seed(1), 50, []float64{2, 1}, 3)
	fit := laplace.Climb(m, make([]float64, 3))
	theta, precision := fit.Gaussian.Mean, mat.NewSymDense(3, []float64{1.0 / 9, 0, 0, 0, 1.0 / 9, 0, 0, 0, 1.0 / 9})
	slope, logF := -theta[2]/9, -(theta[0]*theta[0]+theta[1]*theta[1]+theta[2]*theta[2])/18
	for i, label := range m.Successes {
		z := []float64{m.X[0][i], m.X[1][i], 1}
		p := logistic.Sigmoid(theta[0]*z[0] + theta[1]*z[1] + theta[2])
		slope, logF = slope+label-p, logF+label*math.Log(p)+(1-label)*math.Log(1-p)
		precision.SymRankOne(precision, p*(1-p), mat.NewVecDense(3, z))
	}
	numtest.Near(t, "slope at the mode", slope, 0, 1e-5)
	numtest.Near(t, "log f", m.LogDensity(theta), logF, 1e-10)
	var product mat.Dense
	product.Mul(precision, fit.Gaussian.Cov)
	if !mat.EqualApprox(&product, mat.NewDiagDense(3, ones(3)), 1e-5) {
		t.Errorf("−H·Σ = %v", product)
	}
}

func TestCountsAreTheirRowsWrittenOut(t *testing.T) {
	counts := regress(t, []float64{0, 1, 3}, []float64{2, 3, 3}, []float64{1, 2, 5})
	rows := regress(t, []float64{0, 0, 1, 0, 0, 1, 1, 1}, ones(8), []float64{1, 1, 2, 2, 2, 5, 5, 5})
	a, b, theta := make([]float64, 2), make([]float64, 2), []float64{1.3, -0.4}
	numtest.Near(t, "log f", counts.Gradient(a, theta), rows.Gradient(b, theta), 1e-12)
	numtest.Near(t, "slope", a[0], b[0], 1e-12)
}

func TestUnitsChangeNothingAndSeparationIsSeen(t *testing.T) {
	x1, x2 := []float64{1, 2, 3, 4, 5, 6, 7, 8}, []float64{3, 1, 4, 1, 5, 9, 2, 6}
	mixed, rescaled, theta := []float64{1, 0, 1, 1, 0, 1, 1, 1}, slices.Clone(x1), []float64{1, 2, 0.5}
	for i := range rescaled {
		rescaled[i] = 5e4 + 1e3*x1[i]
	}
	a, b := regress(t, mixed, ones(8), x1, x2), regress(t, mixed, ones(8), rescaled, x2)
	numtest.Near(t, "chance in other units", b.Chance(theta, []float64{53e3, 4}), a.Chance(theta, []float64{3, 4}), 1e-9)
	c := b.Coefficients(theta)
	numtest.Near(t, "chance from the coefficients", logistic.Sigmoid(c[0]*53e3+c[1]*4+c[2]), a.Chance(theta, []float64{3, 4}), 1e-9)
	if a.Separable() || !regress(t, []float64{0, 1, 1, 1, 1, 1, 1, 1}, ones(8), x1, x2).Separable() {
		t.Error("only the second labels can be split by a line")
	}
	if _, err := logistic.New([]string{"a"}, [][]float64{ones(8)}, mixed, ones(8), 3); err == nil {
		t.Error("a constant predictor is accepted")
	}
}

func TestABatchHasTheLogDensityOfEachPoint(t *testing.T) {
	counts := regress(t, []float64{0, 1, 3, 0}, []float64{2, 3, 3, 0}, []float64{1, 2, 5, 6}, []float64{4, 1, 2, 2})
	theta := [][]float64{{0, 1.3, -40, 900}, {0, -0.4, 55, 2}, {0, 2, 1, -700}} // the last two overflow a product
	for _, m := range []*logistic.Model{counts, logistic.Simulate(rng.Seed(1), 100, []float64{2, 1}, 3)} {
		got := make([]float64, 4)
		m.LogDensityAtEach(got, theta)
		for i := range got {
			want := m.LogDensity([]float64{theta[0][i], theta[1][i], theta[2][i]})
			numtest.Near(t, "log f", got[i], want, 1e-12*math.Abs(want))
		}
	}
}
