package dist

import (
	"math"
	"slices"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/rng"

	"gonum.org/v1/gonum/stat/distuv"
)

func everyDensity(t *testing.T) []Density {
	all := []Density{
		Normal(3, 2), Normal(-1e6, 0.1), Gamma(4.85, 1), Gamma(1, 3), Gamma(0.05, 1e-9), Gamma(1e7, 1e9),
		Beta(2.7, 6.3), Beta(1, 1), Beta(0.5, 0.5), Beta(1e6, 3), Exponential(2), Uniform(-1, 4), Cauchy(1, 2),
		T(3, 1, 2), T(0.2, 0, 1e-9), T(1e6, 0, 1), newNamed(law.Laplace, -1, 0.5), LogNormal(0.5, 0.8), LogNormal(-50, 8),
		Scaled(Gamma(3, 2), -5), Mixture([]float64{1, 3}, []Density{Uniform(0, 1), Normal(1000, 0.01)}),
		mustParse(t, "normal(0,1)", "40,inf"),
	}
	for _, e := range disttest.Exercises() {
		all = append(all, mustParse(t, e.Text, e.Support))
	}
	return all
}

func draws(d Density, n int) []float64 {
	var src rng.Source
	rng.Seed(1).Open(&src, rng.Propose, 0)
	x := make([]float64, n)
	d.Draw(x, &src)
	return x
}

// misfit returns √n times the Kolmogorov-Smirnov distance, which passes 2.2 once in 8,000 runs.
func misfit(d Density, x []float64) (worst float64) {
	n := float64(len(x))
	for i, v := range slices.Sorted(slices.Values(x)) {
		worst = max(worst, math.Abs(d.CDF(v)-(float64(i)+0.5)/n))
	}
	return worst * math.Sqrt(n)
}

func TestEveryDensityAgreesWithItself(t *testing.T) {
	for _, d := range everyDensity(t) {
		t.Run(d.String(), func(t *testing.T) {
			checkQuantiles(t, d, 2e-8)
			checkDraws(t, d)
			checkIntegrals(t, d)
			checkShape(t, d)
			again := mustParse(t, d.String(), d.Support().String())
			x := QuantileAt(d, 0.3)
			near(t, "density after reading back", PDF(again, []float64{x})[0], PDF(d, []float64{x})[0], 1e-7)
		})
	}
}

func checkQuantiles(t *testing.T, d Density, maxError float64) {
	levels := []float64{1e-12, 1e-8, 1e-4, 1 - 1e-4, 1 - 1e-8}
	for u := 0.003; u < 1; u += 0.0071 {
		levels = append(levels, u)
	}
	for _, u := range levels {
		x := QuantileAt(d, u)
		blur, allowed := 4e-15*math.Abs(x), min(maxError, 2e-4*min(u, 1-u))
		if lo, hi := d.CDF(x-blur), d.CDF(x+blur); !(u >= lo-allowed && u <= hi+allowed) {
			t.Fatalf("F(F⁻¹(%g)) = %.12g", u, d.CDF(x))
		}
	}
	for _, u := range []float64{0x1p-53, 1 - 0x1p-53} {
		if x := QuantileAt(d, u); !d.Support().Contains(x) || !num.Finite(x) || !num.Finite(LogAt(d, x)) {
			t.Errorf("the most extreme draw is %g, with log density %g", x, LogAt(d, x))
		}
	}
}

func checkDraws(t *testing.T, d Density) {
	x := draws(d, 1000)
	if got := misfit(d, x); !(got <= 2.2) {
		t.Errorf("draws miss the CDF by %.2f", got)
	}
	if !slices.Equal(draws(d, 5), x[:5]) {
		t.Error("a short draw is not the start of a long one")
	}
	logs := make([]float64, len(x))
	d.LogDensities(logs, x)
	near(t, "log density alone", LogAt(d, x[777]), logs[777], 1e-12)
	for _, outside := range []float64{d.Support().Lo - 1, d.Support().Hi + 1} {
		if num.Finite(outside) && !math.IsInf(LogAt(d, outside), -1) {
			t.Errorf("log density outside the support = %g", LogAt(d, outside))
		}
	}
}

func checkIntegrals(t *testing.T, d Density) {
	mass, err := momentOn(d, Interval{Lo: math.Inf(-1), Hi: QuantileAt(d, 0.7)}, formula.One, 0, 1)
	answer(t, "mass below the 70% point", mass, err, 0.7, 1e-7, nil)
	if num.Finite(d.Variance()) {
		variance, err := VarianceOf(d, formula.Must("-x"))
		answer(t, "variance by quadrature", variance, err, d.Variance(), 1e-6, nil)
	}
	sup, err := SupRatio(d, d)
	answer(t, "log M under itself", sup.LogM, err, 0, 1e-12, nil)
}

func checkShape(t *testing.T, d Density) {
	view := View(d)
	if mass := d.CDF(view.Hi) - d.CDF(view.Lo); !num.Finite(view.Hi-view.Lo) || !(mass >= 0.6) || !d.Support().Covers(view) {
		t.Errorf("the view %v holds %g of the mass", view, mass)
	}
	if modes := Modes(d); len(modes) > 0 && !view.Contains(modes[0]) {
		t.Errorf("the view %v misses the mode %g", view, modes[0])
	}
}

func TestMisfitCatchesAWrongSampler(t *testing.T) {
	if got := misfit(Gamma(4.85, 1), draws(Gamma(4, 1), 1000)); !(got > 2.2) {
		t.Errorf("draws of the wrong shape passed with %.2f", got)
	}
}

func TestLogDensitiesMatchGonum(t *testing.T) {
	for _, c := range []struct {
		ours   Density
		theirs distuv.LogProber
	}{
		{Normal(1, 2), distuv.Normal{Mu: 1, Sigma: 2}},
		{Gamma(2.5, 3), distuv.Gamma{Alpha: 2.5, Beta: 3}},
		{Beta(2.7, 6.3), distuv.Beta{Alpha: 2.7, Beta: 6.3}},
		{Exponential(3), distuv.Exponential{Rate: 3}},
		{Uniform(0, 0.5), distuv.Uniform{Max: 0.5}},
		{Cauchy(1, 2), distuv.StudentsT{Mu: 1, Sigma: 2, Nu: 1}},
		{T(4, 1, 2), distuv.StudentsT{Mu: 1, Sigma: 2, Nu: 4}},
		{newNamed(law.Laplace, 1, 2), distuv.Laplace{Mu: 1, Scale: 2}},
		{LogNormal(1, 2), distuv.LogNormal{Mu: 1, Sigma: 2}},
	} {
		for _, x := range []float64{-1, 0.1, 0.9, 7} {
			near(t, "log "+c.ours.String(), LogAt(c.ours, x), c.theirs.LogProb(x), 1e-12)
		}
	}
}

func TestShortcutsAgreeWithTheTableOfLaws(t *testing.T) {
	for _, l := range law.All {
		if l.Discrete {
			continue
		}
		args := []float64{0.7, 2.5, 3}[:len(l.Args)]
		d := newNamed(l, args...)
		for _, u := range []float64{1e-4, 0.3, 0.9} {
			x, want := QuantileAt(d, u), []float64{0}
			formula.LawKernel(l, args).LogDensity(want, []float64{x}, d.support.Lo, d.support.Hi)
			near(t, "log density of "+d.String(), LogAt(d, x), want[0], 1e-11)
			near(t, "quantile of "+d.String(), x, l.Quantile(u, args), 1e-5)
		}
	}
}

func TestTableMeetsItsError(t *testing.T) {
	for _, d := range []Density{Normal(0, 1), Gamma(4.85, 1), Gamma(0.3, 1), Beta(2.7, 6.3), T(2.5, 0, 1)} {
		for u := 0.0001; u < 1; u += 0.00037 {
			if miss := math.Abs(d.CDF(QuantileAt(d, u)) - u); !(miss <= 1.5*uError) {
				t.Fatalf("%s misses u = %g by %g", d, u, miss)
			}
		}
	}
}

func TestModes(t *testing.T) {
	for _, c := range []struct {
		text, support string
		want          []float64
	}{
		{"gamma(20,0.5)", "", []float64{38}},
		{"gamma(1,1)", "", nil},
		{"beta(0.5,0.5)", "", nil},
		{"exp(-x)", "0,inf", nil},
		{"0<x<1", "", nil},
		{"uniform(0,1)+3uniform(1,2)+uniform(2,3)", "", nil},
		{"exp(-x^4)", "", []float64{0}},
		{"exp(-|x-3|)/sqrt(|x-3|)", "", []float64{3}},
		{"exp(-|x-3|)", "", []float64{3}},
		{"x^900*exp(-300x)", "0,inf", []float64{3}},
		{"0.3normal(-20,1)+0.7normal(30,1)", "", []float64{30, -20}},
		{"exp(-(x-500)^2/0.0002)+2exp(-(x-501)^2/0.0002)", "", []float64{501, 500}},
		{"x^900*exp(900-900x)+2(x/7)^9000*exp(9000-9000x/7)", "0,inf", []float64{7, 1}},
	} {
		got := Modes(mustParse(t, c.text, c.support))
		if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
			t.Errorf("modes of %s = %v, want %v", c.text, got, c.want)
		}
	}
}

func TestViewReachesASmallDistantMode(t *testing.T) {
	if view := View(mustParse(t, "exp(-x^2/2)+0.05exp(-(x-40)^2/2)", "")); !(view.Lo <= -3 && view.Hi >= 42 && view.Hi <= 46) {
		t.Errorf("view = %v", view)
	}
}
