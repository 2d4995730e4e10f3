package infer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"carlo/engine/diag"

	"carlo/engine/model"
	"carlo/engine/num/numtest"
)

// The data are Gelman et al.'s bioassay, Gaver and O'Muircheartaigh's pumps and Rubin's eight schools.
const (
	bioassay = `log_dose = -0.86, -0.3, -0.05, 0.73; deaths = 0, 1, 3, 5
		a ~ flat; b ~ flat; deaths ~ binomial(5, inv_logit(a + b*log_dose))`
	pumps = `time = 94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5; failures = 5, 1, 5, 14, 3, 19, 1, 1, 4, 22
		alpha ~ exponential(1); beta ~ gamma(0.1, 1); theta[row] ~ gamma(alpha, beta); failures ~ poisson(theta[row]*time)`
	schools = `y = 28, 8, -3, 7, -1, 1, 18, 12; sigma = 15, 10, 16, 11, 9, 11, 10, 18
		mu ~ normal(0, 5); tau ~ cauchy(0, 5), tau > 0; y ~ normal(theta[row], sigma); `
	centred    = schools + "theta[row] ~ normal(mu, tau)"
	nonCentred = schools + "z[row] ~ normal(0, 1); theta[row] = mu + tau*z[row]"
	// The posterior is Gamma(10, 4), and the evidence 9!/4¹⁰/(3!·1!·4!).
	counts = "y = 3, 1, 4; rate ~ gamma(2, 1); y ~ poisson(rate); next ~ poisson(rate)"
	// n − 6 is Poisson(7), and the evidence is that 6 of a Poisson(3).
	thinned  = "n ~ poisson(10); 6 ~ binomial(n, 0.3)"
	twoModes = "mu ~ normal(0.2, 2); 9 ~ normal(mu^2, 0.5)"
)

func fit(t *testing.T, text string, o Options) (*Result, error) {
	t.Helper()
	m, err := model.Compile(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Fit(t.Context(), m, o)
}

func variable(r *Result, name string) diag.Variable {
	return r.Variables[slices.IndexFunc(r.Variables, func(v diag.Variable) bool { return v.Name == name })]
}

// Means and evidences are held to 4 of their own standard errors, and sds to 15%.
func TestFitsMatchTheTruePosterior(t *testing.T) {
	type truth struct {
		name     string
		mean, sd float64
	}
	for i, c := range []struct {
		text     string
		methods  []Method
		evidence float64
		truths   []truth
	}{
		{counts, []Method{Auto, Importance, SIR, MH, Gibbs, HMC, NUTS, SMC}, math.Log(362880 / math.Pow(4, 10) / 144), []truth{{"rate", 2.5, 0.790569}, {"next", 2.5, 1.767767}}},
		{thinned, []Method{Auto, MH, SMC}, math.Log(math.Exp(-3) * 729 / 720), []truth{{"n", 13, math.Sqrt(7)}}},
		{bioassay, []Method{Auto, SIR, MH, Gibbs, HMC, SMC}, math.NaN(), []truth{{"a", 1.314707, 1.102076}, {"b", 11.63555, 5.773096}}},
		{pumps, []Method{Auto, Gibbs, SMC}, -36.5777, []truth{{"alpha", 0.6971686, 0.2707754}, {"beta", 0.9268071, 0.5428214}, {"theta[2]", 0.1018264, 0.07944932}}},
		{nonCentred, []Method{Auto}, math.NaN(), []truth{{"mu", 4.396821, 3.317704}, {"tau", 3.597705, 3.219958}, {"theta[1]", 6.211884, 5.593126}}},
		{centred, []Method{Auto}, math.NaN(), []truth{{"tau", 3.597705, 3.219958}, {"theta[1]", 6.211884, 5.593126}}},
		{"y = 1, 3, 2, 2.5; top ~ pareto(1, 5); y ~ uniform(0, top)", []Method{Auto, Gibbs}, math.NaN(), []truth{{"top", 27.0 / 8, 0.425210}}},
		// Far up a tail, where the CDF rounds to 1.
		{"mu ~ normal(0, 0.001); 0 ~ normal(mu, 1); z ~ normal(mu, 1), z > 12", []Method{Auto}, math.NaN(), []truth{{"z", 12.082214, 0.081674}}},
		{"r ~ gamma(1e6, 5e5); 2 ~ poisson(r); k ~ poisson(r), k > 40", []Method{Auto}, math.NaN(), []truth{{"k", 41.04988, 0.22857}}},
		{twoModes, []Method{Auto}, math.NaN(), []truth{{"mu", 0.4440, 2.9598}}},
	} {
		for _, method := range c.methods {
			t.Run(fmt.Sprint(i, method), func(t *testing.T) {
				t.Parallel()
				r, err := fit(t, c.text, Options{Method: method, Seed: 1})
				if err != nil || !r.Verdict.Sound() {
					t.Fatal(err, r.Verdict)
				}
				for _, want := range c.truths {
					got := variable(r, want.name)
					numtest.Near(t, "the mean of "+want.name, got.Mean, want.mean, 4*got.MCSE)
					numtest.Near(t, "the sd of "+want.name, got.SD, want.sd, 0.15*want.sd)
				}
				if math.IsNaN(c.evidence) || !slices.Contains([]Method{Importance, SIR, SMC}, method) {
					return
				}
				numtest.Near(t, "the log evidence", r.LogEvidence, c.evidence, 4*r.EvidenceError)
			})
		}
	}
}

func TestLaplaceIsExactForANormalPosterior(t *testing.T) {
	r, err := fit(t, "mu ~ normal(0, 3); 5 ~ normal(mu, 4)", Options{Method: Laplace})
	if err != nil || !r.Verdict.Sound() || !math.IsNaN(r.Variables[0].MCSE) {
		t.Fatal(err, r.Verdict)
	}
	numtest.Near(t, "the log evidence", r.LogEvidence, -0.5-math.Log(5*math.Sqrt(2*math.Pi)), 1e-6)
	numtest.Near(t, "the mean", r.Variables[0].Mean, 1.8, 1e-5)
	numtest.Near(t, "the sd", r.Variables[0].SD, 2.4, 1e-3)
}

func TestAMethodThatDoesNotSuitIsNamed(t *testing.T) {
	for _, c := range []struct {
		text   string
		method Method
		code   string
	}{
		{nonCentred, Laplace, "poor_fit"},
		{bioassay, Laplace, "poor_fit"},
		{nonCentred, Importance, "low_ess"},
		{centred, Laplace, "no_mode"},
		{centred, NUTS, "divergent"},
		{thinned, NUTS, "discrete"},
		{twoModes, NUTS, "modes"},
		{twoModes, Importance, "modes"},
		{counts + "; idle ~ normal(0, 1)", Auto, "untouched"},
		{"a ~ normal(0, 1); b ~ normal(0, 1); 0 ~ normal(a + b, 5); ratio = a/b", Auto, "heavy_tail"},
		{"y = 3, 4; n ~ discrete_uniform(1, 100000); y ~ discrete_uniform(1, n)", Auto, "heavy_tail"},
		{"y = 1, 2, 4; a ~ flat; b ~ flat; y ~ normal(a + b, 1)", Auto, "improper"},
		{"y = 0, 0, 1, 1; x = 1, 2, 3, 4; a ~ flat; b ~ flat; y ~ bernoulli(inv_logit(a + b*x))", Auto, "improper"},
		{"sigma ~ flat, sigma > 0; 1 ~ normal(0, sigma)", Auto, "improper"},
		{"a ~ uniform(0, 1); target += log(a - 2)", Auto, "no_start"},
	} {
		r, err := fit(t, c.text, Options{Method: c.method, Seed: 1})
		if failure, failed := errors.AsType[*Failure](err); failed && failure.Code != c.code || !failed && (err != nil || !r.Verdict.Has(c.code)) {
			t.Errorf("%s on %s: want %s, got %v %+v", c.method, c.text, c.code, err, r != nil && r.Verdict.Sound())
		}
	}
}

func TestGibbsSaysWhichConditionalsAreExact(t *testing.T) {
	r, err := fit(t, pumps, Options{Method: Gibbs, Draws: 20})
	if want := "slice steps for alpha; exact gamma conditionals for beta and theta."; err != nil || !strings.HasSuffix(r.How, want) {
		t.Error(err, r.How)
	}
	// An exponential is a gamma law, and no normal one, though its logarithm is a quadratic.
	r, err = fit(t, "rate ~ exponential(1); 0 ~ poisson(rate)", Options{Method: Gibbs, Draws: 20})
	if err != nil || !strings.Contains(r.How, "exact gamma") {
		t.Error(err, r.How)
	}
}

func TestASeedGivesOneFitOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, method := range Methods {
		on := func(cores int) []float64 {
			runtime.GOMAXPROCS(cores)
			r, err := fit(t, counts, Options{Method: method, Draws: 50, Seed: 2})
			if err != nil {
				t.Fatal(err)
			}
			return slices.Concat(variable(r, "next").Chains...)
		}
		if !slices.Equal(on(1), on(3)) {
			t.Errorf("%s depends on the number of cores", method)
		}
	}
}

func TestAFitStopsWhenAsked(t *testing.T) {
	m, _ := model.Compile(counts, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range Methods {
		if _, err := Fit(ctx, m, Options{Method: method}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", method, err)
		}
	}
}

// The density rises along a line into the funnel where a + b is large, and yet it is proper.
func TestAFunnelIsNotCalledImproper(t *testing.T) {
	const text = `y = 0, 1, 9, 4, 2, 12, 7, 0; a ~ flat, a > 0; b ~ flat, b > 0; target += -2.5*log(a + b)
		p[row] ~ beta(a, b); y ~ binomial(20, p[row])`
	for seed := range uint64(5) {
		if _, err := fit(t, text, Options{Method: Gibbs, Draws: 10, Seed: seed}); err != nil {
			t.Error(err)
		}
	}
}

// A parabola in the uncentred year has correlations too near 1 for a Laplace fit.
// With flat priors and a known sd, the posterior is that of least squares.
func TestAutoLearnsAMetricThatLaplaceCannotGive(t *testing.T) {
	const text = `year = 1960, 1980, 2000, 2020, 2040; y = 4, 1, 0, 1, 4; a ~ flat; b ~ flat; c ~ flat; y ~ normal(a + b*year + c*year^2, 1)`
	r, err := fit(t, text, Options{Seed: 1})
	if err != nil || !r.Verdict.Sound() {
		t.Fatal(err, r.Verdict)
	}
	c := variable(r, "c")
	numtest.Near(t, "the mean", c.Mean, 1.0/400, 4*c.MCSE)
	numtest.Near(t, "the sd", c.SD, 1/math.Sqrt(14)/400, 0.1*c.SD)
}
