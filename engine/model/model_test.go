package model_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/model"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
)

func compile(t *testing.T, text string) *model.Model {
	t.Helper()
	m, err := model.Compile(text, nil)
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return m
}

func normal(x, mean, sd float64) float64 { return distuv.Normal{Mu: mean, Sigma: sd}.LogProb(x) }

func gamma(x, shape, rate float64) float64 { return distuv.Gamma{Alpha: shape, Beta: rate}.LogProb(x) }

func poisson(k, rate float64) float64 { return distuv.Poisson{Lambda: rate}.LogProb(k) }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// examples have their log posteriors worked out by hand, at one point.
var examples = []struct {
	text string
	x    []float64
	want float64
}{
	{"y | mu, sigma ~ iid normal(mu, sigma); mu ~ normal(0, 5); sigma ~ gamma(2, 3); y = 3, 1", []float64{0.5, 2},
		normal(3, 0.5, 2) + normal(1, 0.5, 2) + normal(0.5, 0, 5) + gamma(2, 2, 3)},
	{"tau ~ normal(0, 2), tau > 0", []float64{1}, normal(1, 0, 2) + math.Ln2},
	{"tau ~ normal(0, 2)\n0 < tau", []float64{1}, normal(1, 0, 2) + math.Ln2},
	{"a ~ normal(0, 1); b ~ normal(0, 1), b > a", []float64{0, 1}, normal(0, 0, 1) + normal(1, 0, 1)},
	{"p ~ flat, 0 < p < 4", []float64{1}, -math.Log(4)},
	{"mu ~ normal(0, 1); y ~ normal(mu, 1), y > 0; y = 1, 2", []float64{0.3},
		normal(0.3, 0, 1) + normal(1, 0.3, 1) + normal(2, 0.3, 1) - 2*math.Log(distuv.UnitNormal.CDF(0.3))},
	{"r ~ exponential(1); k ~ poisson(r), k > 0; k = 1, 2", []float64{2}, -2 + poisson(1, 2) + poisson(2, 2) - 2*math.Log(1-math.Exp(-2))},
	{"g = B, A, b\nk = 1, 0, 500\nrate[g] ~ gamma(2, scale = 4)\nk ~ dpois(rate[g])", []float64{3, 0.5},
		gamma(3, 2, 0.25) + gamma(0.5, 2, 0.25) + poisson(1, 3) + poisson(0, 0.5) + poisson(500, 3)},
	{"home = A, B, C; away = B, C, A; won = yes, no, no\ns[home] ~ N(0, 1)\nwon ~ bernoulli_logit(s[home] - s[away])", []float64{1, 0, -1},
		normal(1, 0, 1) + normal(0, 0, 1) + normal(-1, 0, 1) + math.Log(logistic(1)*logistic(-1)*logistic(2))},
	{"x = c(1, 2, 6)\nk = 0 1 1\nb ~ flat\nlogit(p) = b*(x - mean(x))\nk ~ bernoulli(p)", []float64{0.5}, math.Log(logistic(1) * logistic(-0.5) * logistic(1.5))},
	{"w ~ beta(1, 1); mu ~ normal(0, 1); y = -1, 2\ny ~ w*normal(mu, 1) + (1 - w)*gamma(2, 1)", []float64{0.3, 0},
		normal(0, 0, 1) + math.Log(0.3) + normal(-1, 0, 1) + math.Log(0.3*math.Exp(normal(2, 0, 1))+0.7*math.Exp(gamma(2, 2, 1)))},
	{"theta ~ uniform(0, 1); k = 2, 3\ntarget += k*log(theta) + log(choose(400, k))", []float64{0.5}, 5*math.Log(0.5) + math.Log(79800*10586800)},
	{"y = 2, 4; mu ~ flat; sigma^2 ~ gamma(1, 1); log(y) ~ N(mu, sigma^2)", []float64{1, 4}, -4 + normal(math.Log(2), 1, 2) + normal(math.Log(4), 1, 2)},
	{"y = 1, 5\nmu ~ normal(0, 1); tau ~ exponential(1); z[i] ~ normal(0, tau)\ntheta[i] = mu + z[i] - mean(z)\ny[i] ~ normal(theta[i], precision = 4)", []float64{1, 2, 0.5, 1.5},
		normal(1, 0, 1) - 2 + normal(0.5, 0, 2) + normal(1.5, 0, 2) + normal(1, 0.5, 0.5) + normal(5, 1.5, 0.5)},
	{"y = 1, 3; sex = m, F; b ~ flat; y ~ normal(b*(sex == \"f\"), 1)", []float64{2}, normal(1, 0, 1) + normal(3, 2, 1)},
	{"y = 1, 3; g = a, b; b = 0, 1; c ~ flat; y ~ dnorm(b + c*(g == \"b\"), precision = 4)", []float64{2}, normal(1, 0, 0.5) + normal(3, 3, 0.5)},
	{"y = 1, 3; top ~ pareto(0.5, 2); y ~ uniform(0, top)", []float64{4}, math.Log(2*0.25/64) - 2*math.Log(4)},
	{"k = 4, 1; year = 1:2; c ~ discrete_uniform(1, 3); r ~ exp(1)\nk ~ poisson(ifelse(year < c, r, 1))", []float64{2, 3}, -math.Log(3) - 3 + poisson(4, 3) + poisson(1, 1)},
	{"y = 1, 2; mu[1] ~ normal(0, 1); mu[2] ~ normal(mu[1], 1); y ~ normal(mu[2], 1)", []float64{0, 1}, normal(0, 0, 1) + normal(1, 0, 1) + normal(1, 1, 1) + normal(2, 1, 1)},
	{"k = 0, 2\nw ~ dunif(0, 1) ,\nlog(r) <- w ,\nk ~ w*poisson(0) + (1 - w)*poisson(r),", []float64{0.5},
		math.Log(0.5+0.5*math.Exp(-math.Exp(0.5))) + math.Log(0.5) + poisson(2, math.Exp(0.5))},
	{"lo = -Inf, 1; hi = 1, Inf; mu ~ flat; s ~ exp(1)\ntarget += log(pnorm(hi, mu, s) - pnorm(lo, mu, s))", []float64{1, 2}, -2 + math.Log(0.25)},
	{"g = a, b; y = 1, 2; t[g] ~ normal(0, 1); y ~ normal(t[g], 1); 3 ~ normal(t[a] - t[b], 1)", []float64{1, 0.5},
		normal(1, 0, 1) + normal(0.5, 0, 1) + normal(1, 1, 1) + normal(2, 0.5, 1) + normal(3, 0.5, 1)},
	{"g = a, a; y = 1, 2; t[g] ~ normal(0, 1); u[g] = 2*t[g]; y ~ normal(u[g], 1)", []float64{0.5}, normal(0.5, 0, 1) + normal(1, 1, 1) + normal(2, 1, 1)},
}

func TestLogPosteriors(t *testing.T) {
	for _, e := range examples {
		numtest.Near(t, e.text, compile(t, e.text).Posterior().LogDensity(e.x), e.want, 1e-9)
	}
}

func TestTransformsCarryTheirJacobians(t *testing.T) {
	for _, e := range examples {
		m := compile(t, e.text)
		for _, space := range []*model.Space{m.Unbounded(), m.NonCentred()} {
			u, back, jacobian := make([]float64, m.Dim()), make([]float64, m.Dim()), mat.NewDense(m.Dim(), m.Dim(), nil)
			space.Unconstrain(u, e.x)
			space.Constrain(back, u)
			for i := range back {
				numtest.Near(t, e.text, back[i], e.x[i], 1e-12)
			}
			fd.Jacobian(jacobian, space.Constrain, u, &fd.JacobianSettings{Formula: fd.Central})
			numtest.Near(t, e.text, space.Posterior.LogDensity(u), e.want+math.Log(math.Abs(mat.Det(jacobian))), 1e-7)

			grad := make([]float64, m.Dim())
			space.Posterior.Gradient(grad, u)
			for i, want := range fd.Gradient(nil, space.Posterior.LogDensity, u, &fd.Settings{Formula: fd.Central}) {
				if !m.Coordinates[i].Discrete {
					numtest.Near(t, fmt.Sprint("derivative ", i, " of ", e.text), grad[i], want, 1e-5*(1+math.Abs(want)))
				}
			}
		}
	}
}

func TestAConditionalChangesAsThePosteriorDoes(t *testing.T) {
	for _, e := range examples {
		m := compile(t, e.text)
		for i, conditional := range m.Conditionals() {
			moved := slices.Clone(e.x)
			moved[i] += 0.125
			if m.Coordinates[i].Discrete {
				moved[i] = e.x[i] + 1
			}
			numtest.Near(t, fmt.Sprint(m.Coordinates[i].Name, " in ", e.text), conditional.LogDensity(moved)-conditional.LogDensity(e.x), m.Posterior().LogDensity(moved)-e.want, 1e-9)
		}
	}
}

func TestFaultsAreNamedWhereTheyStand(t *testing.T) {
	const data = "y = 3, 1, 4\nx = 1, 2, 3\n"
	doubling := "a0 ~ flat"
	for i := range 60 {
		doubling += fmt.Sprintf("; a%d = a%d*a%[2]d", i+1, i)
	}
	for text, want := range map[string]string{
		"m ~ uniform(0, Inf)":                                      "write flat",
		"y_i ~ normal(m, 1); m ~ flat":                             "did you mean y?",
		"y ~ normal(m*x_i, 1); m ~ flat":                           "write x and not x_i",
		doubling:                                                   "too involved",
		"slope ~ flat\ny ~ normal(slop*x, 1)":                      `line 4, column 12: unknown name "slop": did you mean slope?`,
		"y ~ normal(mu, 1)":                                        "line 3, column 12: mu has no prior",
		"a ~ flat\nyy ~ normal(a*x, 1)":                            `line 4, column 1: the data have no column "yy", and its law changes with x: did you mean y?`,
		"a ~ normal(0, 1)\nyy ~ normal(a, 1)":                      "did you mean y?",
		"a ~ normal(b, 1)\nb ~ normal(a, 1)":                       "a cycle (a → b → a)",
		"s ~ normal(5, 1)\ny ~ normal(0, s)":                       `line 4, column 15: s can be negative, but normal's sd must be above 0: add ", s > 0" to its prior on line 3`,
		"v ~ normal(5, 1)\ny ~ normal(0, sqrt(v))":                 "sqrt(v) can be undefined",
		"b ~ normal(0, 1)\ny ~ binomial(5, b*x)":                   "write inv_logit(…) round it",
		"b ~ normal(0, 1)\ny ~ poisson(1 + b*x)":                   "write exp(…) round it",
		"n ~ gamma(9, 1)\ny ~ binomial(n, 0.5)":                    "n can be a fraction",
		"r ~ exp(1)\nk = 1, 2.5\nk ~ poisson(r)":                   "k is 2.5 in value 2 of k, but under poisson(r) it must be a whole number",
		"r ~ exp(1)\nk = 1, -1\nk ~ poisson(r)":                    "k is -1 in value 2 of k, but under poisson(r) it must be at least 0",
		"p ~ beta(1, 1)\ny ~ binomial(x, p)":                       "y is 3 in value 1 of y, but under binomial(x, p) it must be at most 1",
		"m ~ flat\nlog(y - 1) ~ normal(m, 1)":                      "has no finite value in value 2 of y",
		"m ~ flat\nz = 1, NA\nz ~ normal(m, 1)":                    "line 4, column 8: value 2 of z is missing",
		"m ~ flat\nz = 1, 2\nz ~ normal(m*x, 1)":                   "z has 2 values, and x has 3",
		"m ~ flat\ny ~ normal(m, 1)\nup = P(m > 0)":                "write just the test, (m > 0)",
		"m ~ flat\ny ~ multinomial(8, m)":                          "after target +=",
		"m ~ dnorm(0, 1.0E-6)\ny ~ normal(m, 1)":                   "write sd = 1.0E-6 or precision = 1.0E-6",
		"tau ~ exp(1)\ny ~ dnorm(0, tau)":                          "write sd = tau or precision = tau",
		"m ~ flat\ny ~ normel(m, 1)":                               "did you mean normal?",
		"m ~ flat\ny ~ normal(m)":                                  "normal is written normal(mean, sd)",
		"m ~ flat\ny ~ normal(m, 0)":                               "sd must be above 0",
		"m ~ flat\ny ~ N(m, 4)":                                    "may be the variance or the sd",
		"s ~ exp(1)\ny ~ normal(0, s^2)":                           "looks like a variance",
		"m ~ flat\ny ~ normal(m, 1":                                "line 4, column 11: this ( is never closed",
		"m ~ flat\ny ~ m + normal(0, 1)":                           "after ~ comes a law",
		"m ~ flat\ny ~ 2*normal(m, 1)":                             "do not add up to 1",
		"m ~ flat\nb ~ flat\ny ~ normal(m, 1)":                     "the data do not touch b",
		"m ~ flat\nm ~ flat\ny ~ normal(m, 1)":                     "already defined on line 3",
		"x ~ normal(0, 1)":                                         "its law has no parameter",
		"for (i in 1:3) {":                                         "no blocks, loops",
		"b ~ flat\ny ~ normal(b*y[i-1], 1)":                        "add a column",
		"g = a, a, b\nt[g] ~ normal(x, 1)\ny ~ normal(t[g], 1)":    "x changes within a g",
		"g = a, a, b\nt[g] ~ normal(0, 1)\ny ~ normal(t[z], 1)":    "t has no element z",
		"t ~ uniform(0, 2)\ny ~ uniform(0, t)":                     "no value is left for t",
		"z = 1:6000\nt[row] ~ normal(0, 1)\nz ~ normal(t[row], 1)": "at most 5000",
	} {
		_, err := model.Compile(data+text, nil)
		if _, placed := errors.AsType[*model.Error](err); !placed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v\nwant  %s", text, err, want)
		}
	}
}

func TestTheModelAsItWasRead(t *testing.T) {
	m := compile(t, "y = 3, 1 # counts\nrate ~ gamma(2, 1)\ny ~ poisson(rate)\nnext ~ poisson(rate)\nidle ~ normal(0, 1)\nwait = 1/rate")
	want := []model.Line{
		{1, model.Given, "y = 3, 1"}, {2, model.Prior, "rate ~ gamma(shape = 2, rate = 1)"}, {3, model.Likelihood, "y ~ poisson(rate = rate)"},
		{4, model.Prediction, "next ~ poisson(rate = rate)"}, {5, model.Prior, "idle ~ normal(mean = 0, sd = 1)"}, {6, model.Derived, "wait = 1/rate"},
	}
	if !slices.Equal(m.Lines, want) || m.Dim() != 1 || !slices.Equal(m.Untouched, []string{"idle"}) || strings.Join(m.Variables, " ") != "rate next idle wait" {
		t.Errorf("read as %+v", m)
	}
}

func TestParametersAreReportedBeforeWhatIsDerived(t *testing.T) {
	m := compile(t, "y = 1, 2; mu[i] = a*y[i]; twice = 2*a; y ~ normal(mu[i], 1); a ~ flat")
	if got := strings.Join(m.Variables, " "); got != "a twice mu[1] mu[2]" || m.Coordinates[0].Variable != 0 {
		t.Error(got)
	}
}

func TestDrawsFollowTheirLaws(t *testing.T) {
	const n = 4000
	m := compile(t, "a ~ normal(0, 1), a > 0\nb ~ normal(0, 1), b > a\ny = 0, 1\ny ~ 0.25*poisson(8) + 0.75*bernoulli(a/b)")
	s, y := m.NewSampler(), m.Outcomes()[0]
	var src rng.Source
	rng.Seed(1).Open(&src, rng.Data, 0)
	x, kept, sum := make([]float64, 2), 0.0, 0.0
	for range n {
		if s.Prior(x, &src) {
			kept++
		}
		sum += y.Replicate([]float64{1, 2}, &src)[1]
	}
	// P(b > a) is 1/4. The mixture has mean 2.375 and sd 3.57. Each is held to 4 standard errors.
	numtest.Near(t, "share kept", kept/n, 0.25, 4*0.433/math.Sqrt(n))
	numtest.Near(t, "mean of y", sum/n, 2.375, 4*3.57/math.Sqrt(n))
}

func FuzzCompile(f *testing.F) {
	for _, e := range examples {
		f.Add(e.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := model.Compile(text, nil)
		if err != nil {
			return
		}
		x := make([]float64, m.Dim())
		for _, f := range append(m.Conditionals(), m.Posterior(), m.NonCentred().Posterior) {
			if v := f.LogDensity(x); !(v < math.Inf(1)) {
				t.Errorf("the log density is %v", v)
			}
		}
		// Drawing must end, whatever the laws and their bounds.
		var src rng.Source
		rng.Seed(1).Open(&src, rng.Data, 0)
		m.NewSampler().Prior(x, &src)
		for _, o := range m.Outcomes() {
			o.Replicate(x, &src)
		}
	})
}
