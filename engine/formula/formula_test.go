package formula

import (
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"carlo/engine/num"
	"carlo/engine/num/numtest"
)

func near(got, want, share float64) bool {
	return got == want || math.Abs(got-want) <= share*max(1e-3, math.Abs(want)) && num.Finite(want) || math.IsNaN(got) && math.IsNaN(want)
}

func TestReadsPaperRAndPython(t *testing.T) {
	const x = 0.7
	exp, sqrt, sin := math.Exp, math.Sqrt, math.Sin
	for text, want := range map[string]float64{
		"2x": 2 * x, "x**2": x * x, "X²": x * x, "x⁻¹": 1 / x, "-x^2": -x * x, "2^-x": math.Pow(2, -x), "2^3^2": 512,
		"x^5*EXP(-x^2)": math.Pow(x, 5) * exp(-x*x), "xe^-x": x * exp(-x), "x^2e^(-x)": x * x * exp(-x), "2e-3x": 0.002 * x,
		"(x+1)(x−1)": x*x - 1, "3×x·x÷2": 1.5 * x * x, "1/2 x": x / 2, "exp{-[x-1]^2}": exp(-0.09), "f(x) = .5x": x / 2,
		"cos 50x + sin 20x": math.Cos(35) + sin(14), "sin x cos x": sin(1.4) / 2, "√(2π)": sqrt(2 * math.Pi), "log x^2": 2 * math.Log(x),
		"np.sqrt(x)*math.pi": sqrt(x) * math.Pi, "|x-1|": 0.3, "2|x-|x-2||": 1.2, "x^1000": math.Pow(x, 1000), "x^x": math.Pow(x, x),
		"x>0.7": 0, "x≥0.7": 1, "0<x<1": 1, "0<x<0.5": 0, "x<0 | x>0.5": 1, "x<0 || x>1": 0, "(x<0)|(x>0.5)": 1, "x>0 & x<1": 1,
		"x<1 and x>0.9": 0, "x==0.7": 1, "x!=0.7": 0, "I(x>0)*3": 3, "ifelse(x<1, 2, log(-x))": 2, "x>1 ? 2 : 3": 3,
		"max(x,1)-min(x,1)": 0.3, "(x>1)*sqrt(-x)": 0, "tanh(x)": math.Tanh(x), "gamma(x)": math.Gamma(x), "choose(5,2)": 10,
		"dnorm(x)": exp(-x*x/2) / sqrt(2*math.Pi), "dnorm(1,x,2)": exp(-0.09/8) / sqrt(8*math.Pi), "pnorm(x)": 0.758036347776927,
		"dgamma(x,3,2)": 4 * x * x * exp(-2*x), "dpois(2,x)": x * x * exp(-x) / 2, "dt(x,1)": 1 / math.Pi / (1 + x*x),
		"99999999999*99999999999": 99999999999.0 * 99999999999, "exp(2000x)/exp(2000x-1)": math.E, "sin(x-0.7)/(x-0.7)": 1,
		"θ(1-θ)": 0.21, "lambda^2": x * x, "p/(1-p)": x / 0.3, "t(1-t)": 0.21, "ye^-y": x * exp(-x), "π(k | y) ∝ 2k": 2 * x,
		"f <- function(z) { z^2 }": x * x, "lambda x: x**2": x * x, "sin^2(2x)cos²(0)": sin(1.4) * sin(1.4), "Γ(3)": 2,
		"2x, x>0; 0 otherwise": 2 * x, "2x for 1<x<2": 0, "log(-x), if x<0": 0, "x on [0,1)": x, "x; x ∈ (1,∞)": 0, "x, -inf<x<inf": x, "x, 0<x<∞, x<0.5": 0,
		"dgamma(x, scale=0.5, shape=3)": 4 * x * x * exp(-2*x), "dnorm(sd=2, 1, x)": exp(-0.09/8) / sqrt(8*math.Pi),
		"x for 0<x<0.5, 2-x for 0.5<x<2": 1.3, "x, x<0; 3, x<0.5; 5 otherwise": 5, "1 if x<0 else 2 if x<1 else 3": 2, "{1 if x>0, 2 if x>0.5}": 1,
		"function(x) if (x<0) 1 else if (x<1) 2*x else 3": 1.4, "E[X^2]": x * x, "P(X>0.5)": 1, "(1/2)2^x": math.Pow(2, x-1), "∛8": 2, "exp": exp(x),
		"λ(x-γ), x≥γ, λ>0, λ=2, γ=0.5": 0.4, "3!x": 6 * x, "7%3": 1, "mean(c(1,2,6))": 3, "Φ(0)φ(0)": 0.5 / sqrt(2*math.Pi),
		"@(t) 2.*t.^2./4": x * x / 2, "𝑥𝑒^𝑥": x * exp(x), "C(5,2)": 10, "f(p) = p^x, x=2": x * x,
		"choose(0.5,2)": -0.125, "choose(3,5)": 0, "max(0,x,0.5,-1)": x, "P(X = 0.7)": 1, "y = 2x": 2 * x, "2 I(0,1)(x)": 2, "x*1_{[1,∞)}(x)": 0, "1_{x>0}": 1, "1—x": 0.3,
		"sin ax, a=2": sin(1.4), "sin^2 x": sin(x) * sin(x), "lnx/x": math.Log(x) / x, "½x": x / 2, "x/B(2,3)": 12 * x, "g(x) := 2x": 2 * x,
		"e^(-x)1_{x>0}": exp(-x), "|x|>2 | |x|<1": 1, "x*max(y)-min(y), y=c(1,3,2)": 3*x - 1, "2x for 0≤x≤1 (and 0 otherwise)": 2 * x,
		"sum(x^k for k in 1..2), k=5": x + x*x, "sum(sum(j for j in 1..k) for k in 1..3)": 10, "1, x in {0,1}": 0, "1, x=0.5,0.7": 1,
		"sin 3x e^-x": sin(2.1) * exp(-x), "sin 2 pi x": sin(1.4 * math.Pi), "√2 x": math.Sqrt2 * x, "√xe^x/2": sqrt(x) * exp(x) / 2, "e^(-x)x": x * exp(-x),
		"P(X<0 or X>0.5)": 1, "x[1-x]": 0.21, "x/(e-1)": x / (math.E - 1), "x^3/2": x * x * x / 2,
		// From R and SciPy.
		"dchisq(x,df=3)": 0.23521012740873926, "dweibull(x,2,3)": 0.1473128407528175, "dlogis(x,1,2)": 0.1242995033387715,
		"stats.norm.pdf(x, loc=1, scale=2)": 0.19723966545394447, "scipy.stats.gamma.pdf(x,3,scale=2)": 0.02158107274763559,
		"gamma.pdf(x,3,0.5)": 0.016374615061559628, "uniform.pdf(x,0.5,2)": 0.5, "beta.pdf(x,2,3,0.1,2)": 0.8819999999999996,
		"t.pdf(x,4,1,2)": 0.18488901913469916, "lognorm.pdf(x,0.5,scale=2)": 0.12576132745680257, "expon.pdf(x,scale=2)": exp(-x/2) / 2,
		"laplace.pdf(x,1,2)": exp(-0.15) / 4, "binom.pmf(1,2,x)": 0.42, "dnorm(1,0,-x)^2": 0,
		"sqrt(-x)": math.NaN(), "(-x)^3": -x * x * x, "1/(x-0.7)": math.Inf(1),
	} {
		h, err := Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := At(h, x); !near(got, want, 1e-12) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestErrorsPointAtTheColumn(t *testing.T) {
	for _, c := range []struct {
		text    string
		column  int
		message string
	}{
		{"", 1, "empty"},
		{"x+", 3, "missing after +"},
		{"x * / 2", 5, "missing before /"},
		{"√x×exp(−x", 7, "never closed"},
		{"x)", 2, "closes nothing"},
		{"(x]", 3, "does not match"},
		{"2*sqtr(x)", 3, "did you mean sqrt"},
		{"x·θ", 3, "unknown name"},
		{"θ^2*exp(-λθ)", 10, "in theta,"},
		{"2*dbinom(0.3,10,x)", 3, "never gives 0.3"},
		{"poisson.pmf(x,-3)", 1, "rate must be above 0"},
		{"k(1-x^2)", 1, "need not be normalised"},
		{"E[X^2]-E[X]", 1, "only what is inside"},
		{"1-P(X>2)", 3, "only what is inside"},
		{"2*(x if x<1 else 1)", 6, "ifelse"},
		{"(1-x)2", 6, "operator"},
		{"χ²(3)", 1, "cannot be used here"},
		{"x, 2*(x>0)", 4, "expected a range"},
		{"dnorm(x,ncp=1)", 9, "no argument ncp"},
		{"dgamma(x,2,rate=1,scale=2)", 19, "twice"},
		{"dgamma(x)", 1, "dgamma(x,shape,rate)"},
		{"exp(-(0,5*x))", 8, "decimals with a point"},
		{"x+y", 3, "in x,"},
		{"x 2", 3, "operator"},
		{"1/2x", 4, "divisor"},
		{"1/x(1-x)", 4, "divisor"},
		{"e^-2x", 5, "exponent"},
		{"e^-x^2/2", 7, "exponent"},
		{"(1-x)^1/2", 8, "exponent"},
		{"e^-2(x-1)", 5, "exponent"},
		{"√1-x²", 3, "argument of sqrt"},
		{"E|X-1|", 1, "only what is inside"},
		{"e^", 3, "missing after ^"},
		{"sin pi*x", 7, "argument of sin"},
		{"cos 2(x+1)", 6, "argument of cos"},
		{"sin x/2", 6, "argument of sin"},
		{"x/√2π", 5, "argument of sqrt"},
		{"P(X>2|X>1)", 6, "support"},
		{"x[1]^2+x[2]^2", 1, "no index"},
		{"sum(x*y[i] for i in 1..2), y=c(5,2)", 7, "no index"},
		{"E X", 1, "only what is inside"},
		{"xe-x", 2, "lost its ^"},
		{"2e−2x", 1, "lost its ^"},
		{"frac{1}{2}x", 1, "LaTeX"},
		{"0,5*x", 2, "decimals with a point"},
		{"1.2.3", 1, "not a number"},
		{"1..3", 2, "inside sum"},
		{"1e999", 1, "not a number"},
		{"x+1/0", 4, "no finite value"},
		{"sqrt(x,2)", 1, "one argument"},
		{"sin^-1(x)", 1, "brackets"},
		{"a*x, a=2, a=3", 11, "given twice"},
		{"a*x, a=b, b=a", 13, "no value"},
		{"f = x^2", 1, "formula alone"},
		{",5*x", 1, "decimals with a point"},
		{"ln(2,5)", 1, "one argument"},
		{"x, x=2,4,...,10", 10, "in a row"},
		{"x*sum(sum(sum(1 for i in y) for j in y) for k in y), y=1..900", 57, "too involved"},
		{"x+1=2", 4, "to compare"},
		{"x\x1b[2J", 2, `'\x1b'`},
		{strings.Repeat("x+", MaxLength) + "x", MaxLength + 1, "at most"},
		{strings.Repeat("(", 50) + "x", MaxDepth + 1, "nested"},
	} {
		_, err := Parse(c.text)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Column != c.column || !strings.Contains(fault.Message, c.message) {
			t.Errorf("%.30q: got %v, want column %d and %q", c.text, err, c.column, c.message)
		}
	}
}

func TestShortTextCannotStandForAVastTree(t *testing.T) {
	for _, nest := range [][2]string{{"max(", ",1)"}, {"ifelse(", ",1,x)"}, {"tanh(", ")"}} {
		_, err := Parse(strings.Repeat(nest[0], 30) + "x" + strings.Repeat(nest[1], 30))
		if err == nil || !strings.Contains(err.Error(), "too involved") {
			t.Errorf("30 of %s: %v", nest[0], err)
		}
	}
}

func TestATieOnPaperStaysOne(t *testing.T) {
	for _, c := range []struct {
		text    string
		x, want float64
	}{
		{"|x/100-0.5|>0.05", 55, 0}, {"|x/100-0.5|>0.05", 56, 1}, {"|x/10-0.5|>=0.2", 3, 1}, {"|x/10-0.5|>=0.2", 7, 1},
		{"2^x==8", 3, 1}, {"2^x!=8", 3, 0}, {"log2(x)>=3", 8, 1}, {"3x<=0.3", 0.1, 1}, {"x%49==0", 49, 1},
	} {
		if got := At(Must(c.text), c.x); got != c.want {
			t.Errorf("%s at %v is %v", c.text, c.x, got)
		}
	}
}

func TestNumber(t *testing.T) {
	if v, err := Number(" 4/4.85 "); err != nil || !near(v, 4/4.85, 1e-15) {
		t.Errorf("4/4.85 = %v, %v", v, err)
	}
	for _, text := range []string{"x", "inf", "NaN", "10^400", "0/0"} {
		if v, err := Number(text); err == nil {
			t.Errorf("%s = %v, want an error", text, v)
		}
	}
}

func TestPlane(t *testing.T) {
	p, err := ParsePlane("y^900 exp(-xy)")
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float64, 2)
	p.LogDensity(got, []float64{2, 1}, []float64{30, -3})
	if !near(got[0], 900*math.Log(30)-60, 1e-14) || !near(got[1], 900*math.Log(3)+3, 1e-14) {
		t.Errorf("log density = %v", got)
	}
}

func TestPlaneTakesOtherNamesAndRanges(t *testing.T) {
	for _, text := range []string{"1, 0<x,y<1", "1 for x, y > 0"} {
		p, err := ParsePlane(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got := make([]float64, 3)
		p.LogDensity(got, []float64{0.5, -1, 0.5}, []float64{0.5, 0.5, -1})
		if got[0] != 0 || !math.IsInf(got[1], -1) || !math.IsInf(got[2], -1) {
			t.Errorf("%s does not bound both: log density = %v", text, got)
		}
	}
	for _, text := range []string{"x*y^2, 0<x<y", "f(y,x) = x y^2 for x>0, y>x", "x_1*x2^2 if x1<x₂", "μσ², σ>μ", "p(b,a) ∝ b*a^2; b<a"} {
		p, err := ParsePlane(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got := make([]float64, 2)
		p.LogDensity(got, []float64{2, 3}, []float64{3, 2})
		if !near(got[0], math.Log(18), 1e-12) || !math.IsInf(got[1], -1) {
			t.Errorf("%s: log density = %v", text, got)
		}
	}
}

func TestEvalHandlesLongSlicesWithoutAllocating(t *testing.T) {
	h, x, got := Must("sin(x)*cos(x)+x^3"), make([]float64, 1300), make([]float64, 1300)
	for i := range x {
		x[i] = float64(i) / 100
	}
	if numtest.Allocates(func() { h.Eval(got, x) }) {
		t.Error("Eval allocates")
	}
	for i, v := range x {
		if !near(got[i], math.Sin(2*v)/2+v*v*v, 1e-12) {
			t.Fatalf("h(%v) = %v", v, got[i])
		}
	}
}

// FuzzParse holds both compiled forms to the plain evaluation of the tree.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"x^5*exp(-x^2)", "(x-1)(x-2)/(1+x^2)^3", "|x|^-.5*(0<x<1)", "max(x,2)^x-√x", "sin 2x/dgamma(x,2)", "x>1 ? 2 : x^-3", "f(θ) = sin^2(θ), θ in (0,inf)", "dgamma(p,shape=2) for p<1",
		"sum(x^k/k! for k in 1..3)", "prod(dnorm(y,x)), y=c(1,2)", "if (x<1) x else 2, x=1,2,...", "F(x)=norm(0,1).cdf(x)%2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		k, err := ParseKernel(text, Families{})
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Column < 1 || fault.Column > utf8.RuneCountInString(text)+1 {
				t.Fatalf("%q: %v", text, err)
			}
			return
		}
		for _, x := range []float64{-1.3137, 0.6211, 2.4173} {
			want := k.tree.at(x, 0)
			if !wellConditioned(k.tree, x) {
				continue
			}
			log := []float64{0}
			k.LogDensity(log, []float64{x}, math.Inf(-1), math.Inf(1))
			if got := At(k, x); !near(got, want.float(), 1e-4) || math.Abs(want.m) > 1e-6 && !near(math.Exp(log[0]), math.Exp(want.log()), 1e-4) {
				t.Fatalf("%q at %v = %v with log %v, want %v", text, x, got, log, want)
			}
		}
	})
}

// wellConditioned reports whether every part of n is of modest size and steady near x.
func wellConditioned(n *node, x float64) bool {
	ok := true
	n.walk(func(n *node) {
		v := n.at(x, 0).float()
		ok = ok && math.Abs(v) < 1e5 && (math.Abs(v) > 1e-5 || n.isTest()) && near(n.at(x+1e-9, 0).float(), v, 1e-6)
	})
	return ok
}

func TestALawHasNoDensityAtAScaleOfZero(t *testing.T) {
	p, err := ParsePlane("dweibull(1.2,x,y)")
	if err != nil {
		t.Fatal(err)
	}
	got := []float64{0}
	p.LogDensity(got, []float64{1}, []float64{0})
	if !math.IsInf(got[0], -1) {
		t.Errorf("log density %g", got[0])
	}
}
