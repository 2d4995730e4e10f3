package law_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"carlo/engine/dist/law"
	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
)

// member is a law with values for its arguments.
type member struct {
	*law.Law
	a          []float64
	logDensity formula.Func
}

func randomMember(l *law.Law, random *rand.Rand) member {
	m := member{Law: l}
	for l.Check(m.a) != nil {
		m.a = m.a[:0]
		for _, arg := range l.Args {
			u := random.Float64()
			m.a = append(m.a, [...]float64{10*u - 5, 0.4 * math.Pow(40, u), 0.05 + 0.9*u, math.Floor(40 * u), math.Floor(20*u - 10)}[arg.Domain])
		}
	}
	m.logDensity = formula.Must(regexp.MustCompile(`[a-z][a-z0-9]*`).ReplaceAllStringFunc(l.LogDensity, func(word string) string {
		if i := slices.Index(l.ArgNames(), word); i >= 0 {
			return fmt.Sprintf("(%v)", m.a[i])
		}
		return word
	}))
	return m
}

// expect sums or integrates h times the law's formula, up to a point.
func (m member) expect(h func(x float64) float64, upTo float64) (sum float64) {
	lo, hi := m.Support(m.a)
	hi = min(hi, upTo)
	if m.Discrete {
		for x := lo; x <= min(hi, 2000); x++ {
			sum += h(x) * math.Exp(formula.At(m.logDensity, x))
		}
		return sum
	}
	in, err := exact.Integrate(func(logAbs, sign, x []float64) {
		m.logDensity.Eval(logAbs, x)
		for i, v := range x {
			logAbs[i], sign[i] = logAbs[i]+math.Log(math.Abs(h(v))), math.Copysign(1, h(v))
		}
	}, exact.Anchors(lo, hi, []float64{m.Mode(m.a), m.Quantile(0.5, m.a)}))
	if err != nil {
		return math.Inf(1)
	}
	return in.Value()
}

func TestEveryLawAgreesWithItsFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range law.All {
		for range 6 {
			m := randomMember(l, random)
			t.Run(fmt.Sprint(l.Name, m.a), func(t *testing.T) {
				checkCDF(t, m)
				checkMoments(t, m)
				checkMode(t, m)
				checkDraws(t, m)
			})
		}
	}
}

func checkCDF(t *testing.T, m member) {
	one := func(float64) float64 { return 1 }
	numtest.Near(t, "mass", m.expect(one, math.Inf(1)), 1, 1e-7)
	for _, u := range []float64{1e-3, 0.2, 0.5, 0.77, 0.999} {
		x := m.Quantile(u, m.a)
		numtest.Near(t, "CDF", m.CDF(x, m.a), m.expect(one, x), 1e-7)
		numtest.Near(t, "tail", m.Tail(x, m.a), 1-m.CDF(x, m.a), 1e-12)
		numtest.Near(t, "mass above", math.Exp(m.LogMass(math.Nextafter(x, x+1), math.Inf(1), m.a)), m.Tail(x, m.a), 1e-9*m.Tail(x, m.a))
		if !m.Discrete {
			numtest.Near(t, "F(F⁻¹(u))", m.CDF(x, m.a), u, 1e-9)
		} else if !(m.CDF(x-1, m.a) < u && u <= m.CDF(x, m.a)) {
			t.Errorf("F⁻¹(%g) = %g", u, x)
		}
	}
}

func checkMoments(t *testing.T, m member) {
	mean, variance := m.Moments(m.a)
	got := m.expect(func(x float64) float64 { return x }, math.Inf(1))
	if !num.Finite(mean) {
		if num.Finite(got) || !math.IsInf(variance, 1) {
			t.Errorf("moments %g and %g, but the formula has mean %g", mean, variance, got)
		}
		return
	}
	numtest.Near(t, "mean", mean, got, 1e-6*(1+math.Abs(mean)))
	got = m.expect(func(x float64) float64 { return (x - mean) * (x - mean) }, math.Inf(1))
	if !math.IsInf(got, 1) || !math.IsInf(variance, 1) {
		numtest.Near(t, "variance", variance, got, 1e-6*min(got, variance))
	}
}

func checkMode(t *testing.T, m member) {
	mode := m.Mode(m.a)
	if math.IsNaN(mode) {
		return
	}
	step := 1e-3 * min(m.Quantile(0.6, m.a)-m.Quantile(0.4, m.a), math.Abs(mode))
	if !(formula.At(m.logDensity, mode) > max(formula.At(m.logDensity, mode-step), formula.At(m.logDensity, mode+step))) {
		t.Errorf("%g is no mode", mode)
	}
}

func checkDraws(t *testing.T, m member) {
	const n = 300
	var src rng.Source
	src.Seed(1)
	x, below := m.Quantile(0.3, m.a), 0.0
	for range n {
		if m.Draw(&src, m.a) <= x {
			below++
		}
	}
	p := m.CDF(x, m.a)
	numtest.Near(t, "share of draws", below/n, p, 4*math.Sqrt(p*(1-p)/n))
}

func TestALargeShapeKeepsItsLowerTail(t *testing.T) {
	// From R's pgamma.
	numtest.Near(t, "CDF", law.Gamma.CDF(1e7-15000, []float64{1e7, 1}), 1.03901018581e-06, 1e-12)
}

func TestQuantilesAtVastArguments(t *testing.T) {
	for _, m := range []member{
		{Law: law.Poisson, a: []float64{5e17}}, {Law: law.Poisson, a: []float64{1e300}}, {Law: law.Poisson, a: []float64{0}},
		{Law: law.Binomial, a: []float64{1e15, 0.3}}, {Law: law.Binomial, a: []float64{1e15, 1e-12}}, {Law: law.NegativeBinomial, a: []float64{1e12, 1e-6}},
		{Law: law.Gamma, a: []float64{1e18, 1}}, {Law: law.InverseGamma, a: []float64{1e18, 1}}, {Law: law.ChiSquared, a: []float64{1e18}},
	} {
		mean, variance := m.Moments(m.a)
		numtest.Near(t, fmt.Sprint(m.Name, m.a), m.Quantile(0.975, m.a), mean+1.96*math.Sqrt(variance), 0.03*math.Sqrt(variance)+1e-15*mean)
	}
}

func TestLogMassKeepsAFarTail(t *testing.T) {
	numtest.Near(t, "normal", law.Normal.LogMass(20, math.Inf(1), []float64{0, 1}), -203.9171554, 1e-6)
	numtest.Near(t, "gamma", law.Gamma.LogMass(100, math.Inf(1), []float64{2, 1}), math.Log(101)-100, 1e-9)
}

func TestNamesAreUnique(t *testing.T) {
	for _, l := range law.All {
		for _, name := range append([]string{l.Name}, l.Aliases...) {
			if law.Find(name) != l {
				t.Errorf("%s names two laws", name)
			}
		}
		for _, s := range l.Spellings {
			if found, _ := law.FindSpelling(s.Dialect, s.Name); found != l || len(s.Args) != len(l.Args) {
				t.Errorf("the spelling %s of %s is wrong", s.Name, l)
			}
		}
	}
}

func TestCheckNamesTheArgument(t *testing.T) {
	for _, c := range []struct {
		law  *law.Law
		a    []float64
		want string
	}{
		{law.Normal, []float64{0, -1}, "sd must be above 0, not -1"},
		{law.Normal, []float64{math.NaN(), 1}, "mean must be a finite number"},
		{law.Normal, []float64{0}, "normal(mean,sd)"},
		{law.Binomial, []float64{0.3, 10}, "n must be a whole number"},
		{law.Uniform, []float64{1, 1}, "a must be less than b"},
		{law.Triangular, []float64{0, 2, 1}, "the mode comes second"},
		{law.Geometric, []float64{0}, "p must be above 0"},
	} {
		if err := c.law.Check(c.a); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %v: got %v, want %q", c.law, c.a, err, c.want)
		}
	}
}
