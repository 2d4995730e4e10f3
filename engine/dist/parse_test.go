package dist

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/num"
)

func TestSpellingsOfNamedDensities(t *testing.T) {
	for text, want := range map[string]string{
		" Beta( 2.7 , 6.3 ) ": "beta(2.7,6.3)", "NORMAL(−2,1/2)": "normal(-2,0.5)", "N(0,1)": "normal(0,1)", "U[0,1]": "uniform(0,1)",
		"gamma(scale=2, shape=3)": "gamma(3,0.5)", "gamma(3,scale=2)": "gamma(3,0.5)", "X ~ beta(2,3)": "beta(2,3)",
		"Exp(2)": "exponential(2)", "t(3)": "t(3,0,1)", "gaussian(1e6,0.1+0.2)": "normal(1e6,0.3)", "normal(-0,1e-7)": "normal(0,1e-7)",
	} {
		call, ok := ParseCall(text)
		if got := mustParse(t, text, "").String(); !ok || call.String() != want || got != want {
			t.Errorf("%q reads as %s and %s, want %s", text, call, got, want)
		}
	}
	for _, text := range []string{"2normal(0,1)", "normal(0,-1)", "exp(-x)", "normal(0,1)+normal(1,1)"} {
		if call, ok := ParseCall(text); ok {
			t.Errorf("%q reads as the call %s", text, call)
		}
	}
}

func TestParseKeepsTheColumn(t *testing.T) {
	_, err := Parse("0.5*normal(0,1) + 0.5*gamma(−1,1)", Line)
	if fault, ok := errors.AsType[*formula.Error](err); !ok || fault.Column != 23 {
		t.Errorf("got %v, want column 23", err)
	}
}

func TestParseSupport(t *testing.T) {
	for text, want := range map[string]Interval{
		"": Line, "0,inf": positive, "(0, ∞)": positive, "[0,+Inf[": positive, "−∞, ∞": Line, "[-1, 1]": {Lo: -1, Hi: 1},
		"0<x<1": {Hi: 1}, "-1 ≤ θ <= 1": {Lo: -1, Hi: 1}, "x >= 0": positive, "x<2": {Lo: math.Inf(-1), Hi: 2},
		"(1+1),(3)": {Lo: 2, Hi: 3}, "(0, sqrt(4))": {Hi: 2}, "0..10": {Hi: 10, Whole: true}, "-3 : inf": {Lo: -3, Hi: math.Inf(1), Whole: true},
	} {
		if got, err := ParseSupport(text); err != nil || got.String() != want.String() {
			t.Errorf("%q = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0", "1,0", "0,1,3", "0.5..3", "3..1", "a,b", "nan,1", "0,1e308", "inf,inf", ",", "(0,1", "0<x>1", "1<x<0"} {
		if got, err := ParseSupport(text); err == nil {
			t.Errorf("%q = %v, want an error", text, got)
		}
	}
}

func TestTargetsMeanWhatThePaperSays(t *testing.T) {
	for _, c := range []struct {
		text, support string
		mean          float64
	}{
		{"poisson(2)", "x>0", 2 / -math.Expm1(-2)}, {"poisson(2)", "[0,3)", 1.2}, {"poisson(2)", "0<=x<=2", 1.2}, {"0.5^k", "(0,inf)", 2},
		{"pmf(0:1, 1:1, 2:1)", "0<x≤2", 1.5}, {"poisson(2), x in [0,3)", "", 1.2}, {"0.5^k on (0,4)", "", 11.0 / 7}, {"0.5^k*I(0,3](k)", "", 11.0 / 7},
		{"p(k)=k/10, 1<=k<=4", "", 3}, {"F(k)=1-0.5^k, k>=1", "", 2}, {"p(k|y)=k, 0<k<3", "", 2},
		{"0.2 if x=1, 0.8 if x=2", "", 1.8}, {"1, x=1,2; 3, x=3,4", "", 3}, {"0.2 for x=1,2; 0.6 for x=3", "", 2.4},
		{"m+s*exponential(1), m=0, s=2", "", 2}, {"θ^x(1-θ)^(n-x), 0<θ<1, x=3, n=10", "", 1.0 / 3}, {"prod(dexp(x,λ)), x=c(1,2,3)", "", 2.0 / 3},
	} {
		if got := mustParse(t, c.text, c.support).Mean(); !(math.Abs(got-c.mean) < 1e-8) {
			t.Errorf("%s on %q has mean %v, want %v", c.text, c.support, got, c.mean)
		}
	}
	for _, text := range []string{
		"3/x^4 x>1", "x, x=1,2,3 and 4", "sin x, x=0..pi", "c^x, 0<x<1", "exp(2), 0<x<1", "abs(normal(0,1))", "Q(u)=u^2, 0<u<1",
		"P(X<x)=1-0.5^(x-1), x=1,2,...",
	} {
		if d, err := Parse(text, Line); err == nil {
			t.Errorf("%s was read, with mean %v", text, d.Mean())
		}
	}
}

func TestEveryAllowedArgumentWorks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(arg Arg) float64 {
		if arg.Positive && arg.Name != "scale" && arg.Name != "rate" {
			arg.Max = 1e7 // a larger shape leaves the CDF fewer digits than are tested
		}
		switch u := random.Float64(); {
		case u < 0.2:
			return arg.Min
		case u < 0.4:
			return arg.Max
		case arg.Positive:
			return arg.Min * math.Pow(arg.Max/arg.Min, random.Float64())
		}
		return arg.Max * math.Pow(2*random.Float64()-1, 15)
	}
	for i := range 200 {
		l := law.All[i%len(law.All)]
		call := callOf(l, nil)
		for _, arg := range call.Family.Args {
			v := pick(arg)
			if arg.Whole {
				v = math.Round(v)
			}
			call.Args = append(call.Args, v)
		}
		d, err := Parse(call.String(), Line)
		if err != nil || l.Discrete || d.CDF(leastPositive) > 1e-12 && d.Support().Lo == 0 || d.CDF(1e129) < 1-1e-12 {
			continue // too narrow, or with a trace of mass too near to 0 or too far from it
		}
		t.Run(call.String(), func(t *testing.T) {
			checkQuantiles(t, d, 1e-6)
			checkShape(t, d)
			mass, err := Expect(d, formula.Must("1"))
			if errors.Is(err, ErrUnknown) && d.CDF(1-1e-12) < 0.99 && d.Support().Hi == 1 {
				return // much of this beta is nearer to 1 than quadrature can go
			}
			answer(t, "mass", mass, err, 1, 1e-6, nil)
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, e := range disttest.Exercises() {
		f.Add(e.Text, e.Support)
	}
	for _, text := range []string{"F(x)=1-exp(-x)", "pmf(1: 2, 3: 4)", "3^k/k!", "poisson(3)+(x==0)", "cx for x=1,2,...,9", "frac(x)*normal(0,1)"} {
		f.Add(text, "")
		f.Add(text, "0..9")
	}
	f.Fuzz(func(t *testing.T, text, supportText string) {
		support, err := ParseSupport(supportText)
		if err != nil {
			return
		}
		d, err := Parse(text, support)
		if err != nil {
			return
		}
		if x, view := QuantileAt(d, 0.4), View(d); !support.Contains(x) || view.empty() || !num.Finite(view.Hi-view.Lo) || d.Variance() < 0 {
			t.Errorf("%q on %v: 40%% point %g, view %v, variance %g", text, support, x, view, d.Variance())
		}
	})
}
