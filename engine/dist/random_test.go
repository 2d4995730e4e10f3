package dist

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/num/numtest"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the random formulas")
	formulas = flag.Int("formulas", 4, "how many random formulas to try")
)

func TestRandomFormulasGetTheirAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 1))
	for _, c := range disttest.Random(*seed, *formulas) {
		t.Run(c.Name, func(t *testing.T) {
			t.Log(c.Text)
			d := mustParse(t, c.Text, "")
			numtest.Near(t, "log constant", d.LogConstant(), c.LogConstant, 2e-6)
			numtest.Near(t, "mean", d.Mean(), c.Mean, 2e-6*math.Sqrt(c.Variance))
			numtest.Near(t, "variance", d.Variance(), c.Variance, 2e-6*c.Variance)
			for range 5 {
				u := random.Float64()
				numtest.Near(t, "F(F⁻¹(u))", c.CDF(QuantileAt(d, u)), u, 2e-6)
			}
			checkStepOfH(t, c, d, random)
			checkBestM(t, c, d)
		})
	}
}

// The answer is a sum over the steps, each with its chance from the law's own CDF.
func TestRandomStepFunctionsGetTheirMeans(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 2))
	laws := []Density{Uniform(0, 1), Uniform(-3.3, 17), Normal(0, 1), Normal(-40, 10), Exponential(0.3), Gamma(0.5, 1), Beta(2, 3), newNamed(law.Laplace, 5, 1)}
	truth := func(holds bool) float64 { return map[bool]float64{true: 1}[holds] }
	for range 4 * *formulas {
		d, rate, shift := laws[random.IntN(len(laws))], []float64{0.5, 1, 3, 4, 7.3}[random.IntN(5)], []float64{0, 0, 0.5, 0.37}[random.IntN(4)]
		c := math.Floor(rate*QuantileAt(d, random.Float64()) + shift)
		forms := []struct {
			text string
			of   func(k float64) float64
		}{
			{"floor(z)", func(k float64) float64 { return k }},
			{"ceil(z)^2", func(k float64) float64 { return (k + 1) * (k + 1) }},
			{"floor(z)==c", func(k float64) float64 { return truth(k == c) }},
			{"ceil(z)!=c", func(k float64) float64 { return truth(k+1 != c) }},
			{"floor(z)>c", func(k float64) float64 { return truth(k > c) }},
			{"floor(z)%3==1", func(k float64) float64 { return truth(k-3*math.Floor(k/3) == 1) }},
			{"(-1)^floor(z)", func(k float64) float64 { return math.Pow(-1, k) }},
			{"sin(pi*z)>0", func(k float64) float64 { return truth(math.Mod(k, 2) == 0) }},
			{"1/(1+abs(floor(z)-c))", func(k float64) float64 { return 1 / (1 + math.Abs(k-c)) }},
			{"max(floor(z),c)*cos(floor(z))", func(k float64) float64 { return max(k, c) * math.Cos(k) }},
		}
		form := forms[random.IntN(len(forms))]
		h := strings.NewReplacer("z", fmt.Sprintf("(%gx+%g)", rate, shift), "ceil", "ceil", "cos", "cos", "c", fmt.Sprintf("(%g)", c)).Replace(form.text)
		want := 0.0
		for k := -2000.0; k < 2000; k++ {
			want += form.of(k) * (d.CDF((k+1-shift)/rate) - d.CDF((k-shift)/rate))
		}
		if got, err := Expect(d, formula.Must(h)); err != nil || !numtest.Within(got, want, 2e-6*(1+math.Abs(want))) {
			t.Errorf("E[%s] under %s = %.9g, %v; want %.9g", h, d, got, err, want)
		}
	}
}

// checkStepOfH asks for the chance of one step of a floor, which has mass.
func checkStepOfH(t *testing.T, c disttest.Composed, d Density, random *rand.Rand) {
	steps := []float64{0.1, 1, 3, 100}[random.IntN(4)]
	k := math.Floor(steps * QuantileAt(d, random.Float64()))
	h := fmt.Sprintf("floor(%gx)==%.0f", steps, k)
	got, err := Expect(d, formula.Must(h))
	if want := c.CDF((k+1)/steps) - c.CDF(k/steps); err != nil || !numtest.Within(got, want, 2e-6*want+1e-9) {
		t.Errorf("E[%s] = %.9g, %v; want %.9g", h, got, err, want)
	}
}

// checkBestM wants an M* that no ratio on a fine grid passes, and that the ratio reaches.
func checkBestM(t *testing.T, c disttest.Composed, d Density) {
	const points = 20000
	g, highest := Cauchy(c.Mean, 100*math.Sqrt(c.Variance)), math.Inf(-1)
	x, logF, logG := make([]float64, points), make([]float64, points), make([]float64, points)
	for _, r := range c.Bulk() {
		for i := range x {
			x[i] = r[0] + (r[1]-r[0])*(float64(i)+0.318)/points
		}
		d.LogDensities(logF, x)
		g.LogDensities(logG, x)
		for i := range x {
			highest = max(highest, logF[i]-logG[i])
		}
	}
	sup, err := SupRatio(d, g)
	if err != nil || !(sup.LogM >= highest-1e-9) {
		t.Fatalf("log M* = %g, %v; the ratio reaches %g", sup.LogM, err, highest)
	}
	aside := 1e-9 * max(1e-3, math.Abs(sup.At))
	attained := max(LogAt(d, sup.At-aside), LogAt(d, sup.At), LogAt(d, sup.At+aside)) - LogAt(g, sup.At)
	numtest.Near(t, "log ratio where M* is", attained, sup.LogM, 2e-3)
}
