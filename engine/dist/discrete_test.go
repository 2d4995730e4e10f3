package dist

import (
	"math"
	"slices"
	"testing"

	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/num/numtest"
)

func TestDiscreteLawsAgreeWithTheTable(t *testing.T) {
	for _, text := range []string{
		"bernoulli(0.3)", "bernoulli(0)", "binomial(10,0.3)", "binomial(10,1)", "binomial(20000,0.5)", "poisson(3)", "poisson(1e6)",
		"geometric(0.3)", "geometric(1e-5)", "negative_binomial(0.5,0.01)", "discrete_uniform(-3,6)", "discrete_uniform(1,1e6)", "beta_binomial(10,2,3)",
	} {
		t.Run(text, func(t *testing.T) {
			d := mustParse(t, text, "")
			call, _ := ParseCall(text)
			l := law.Find(call.Family.Name)
			mean, variance := l.Moments(call.Args)
			near(t, "mean", d.Mean(), mean, 1e-7)
			near(t, "variance", d.Variance(), variance, 1e-6)
			if lo, hi := l.Support(call.Args); variance > 0 && d.Support() != (Interval{Lo: lo, Hi: hi, Whole: true}) || !Normalised(d) {
				t.Errorf("support %v, log constant %g", d.Support(), d.LogConstant())
			}
			for _, u := range []float64{1e-4, 0.2137, 0.5713, 0.99937} {
				x := QuantileAt(d, u+1e-7)
				numtest.Near(t, "quantile", x, l.Quantile(u+1e-7, call.Args), 0)
				numtest.Near(t, "CDF", d.CDF(x+0.5), l.CDF(x, call.Args), 1e-7)
				numtest.Near(t, "mass", PDF(d, []float64{x})[0], d.CDF(x)-d.CDF(x-1), 1e-9)
				if log := LogAt(d, x+0.5); !math.IsInf(log, -1) {
					t.Errorf("log mass between values = %g", log)
				}
			}
			x, sum := draws(d, 4000), 0.0
			for _, v := range x {
				sum += v
			}
			numtest.Near(t, "mean of draws", sum/4000, mean, 4*math.Sqrt(variance/4000))
			if view := View(d); !view.Contains(math.Round(mean)) || view.empty() {
				t.Errorf("view %v", view)
			}
		})
	}
}

func TestATableKeepsItsOwnValues(t *testing.T) {
	d := mustParse(t, "pmf(2.5: 7, -1: 1, 0: 2, 9: 0)", "")
	if got := Atoms(d, Line); !slices.Equal(got, []float64{-1, 0, 2.5}) || d.Support().Whole || !IsDiscrete(Scaled(d, 1)) {
		t.Errorf("atoms %v on %v", got, d.Support())
	}
	u := []float64{0x1p-53, 0.1, 0.1000001, 0.3, 0.3000001, 1 - 0x1p-53}
	d.Quantile(u, u)
	if !slices.Equal(u, []float64{-1, -1, 0, 0, 2.5, 2.5}) {
		t.Errorf("quantiles %v", u)
	}
	near(t, "mean", mustParse(t, d.String(), "").Mean(), 1.65, 1e-10)
	near(t, "log constant", d.LogConstant(), math.Log(10), 1e-12)
}

func TestSumsOverWholeNumbers(t *testing.T) {
	const zeta3 = 1.20205690315959429
	for _, c := range []struct {
		f, support, h string
		want          float64
		err           error
	}{
		{f: "1/x^3", support: "1..inf", h: "x", want: math.Pi * math.Pi / 6 / zeta3},
		{f: "1/(x(x+1))", support: "1..inf", h: "x>1e6", want: 1 / (1e6 + 1)},
		{f: "beta(x,4)", support: "1..inf", h: "x", want: 1.5},
		{f: "poisson(3)", h: "x==30", want: math.Exp(-3) * math.Pow(3, 30) / math.Gamma(31)},
		{f: "poisson(3)", h: "(-1)^x", want: math.Exp(-6)},
		{f: "geometric(0.001)", h: "x%2", want: 1 / 1.999},
		{f: "0.5*poisson(3)+0.5*poisson(1e6)", h: "x", want: 500001.5},
		{f: "1/(x(x+1))", support: "1..inf", h: "x", err: ErrDiverges},
		{f: "geometric(0.3)", h: "2^x", err: ErrDiverges},
		{f: "poisson(3)", h: "1/x", err: ErrUndefined},
	} {
		got, err := Expect(mustParse(t, c.f, c.support), formula.Must(c.h))
		answer(t, "E["+c.h+"] under "+c.f, got, err, c.want, 1e-6, c.err)
	}
}

func TestAHeavyTailIsDrawnFromToo(t *testing.T) {
	d := mustParse(t, "1/(x(x+1))", "1..inf")
	near(t, "far quantile", QuantileAt(d, 1-1/20000.5), 20000, 0)
	near(t, "far tail", 1-d.CDF(99999), 1e-5, 1e-6)
}

func TestWeightsOfDiscreteLaws(t *testing.T) {
	f, g := mustParse(t, "poisson(2)", ""), mustParse(t, "poisson(3)", "")
	got, err := SecondMoment(f, g, formula.One, 0)
	answer(t, "E[w²]", got, err, math.Exp(1.0/3), 1e-9, nil)
	got, err = Uncovered(f, mustParse(t, "geometric(0.3)", ""), formula.One)
	answer(t, "mass missed at 0", got, err, math.Exp(-2), 1e-9, nil)
	got, err = Uncovered(f, Exponential(1), formula.One)
	answer(t, "mass missed by a density", got, err, 1, 1e-9, nil)
	near(t, "total variation", TotalVariation(mustParse(t, "bernoulli(0.2)", ""), PMF([]float64{0, 1}, []float64{1, 1})), 0.3, 1e-9)
	if got := Modes(mustParse(t, "0.3*poisson(2.5)+0.7*poisson(20.5)", "")); !slices.Equal(got, []float64{2, 20}) {
		t.Errorf("modes %v", got)
	}
}
