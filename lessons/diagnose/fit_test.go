package diagnose

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"carlo/engine/diag"
	"carlo/engine/dist"
)

var runs = flag.Int("runs", 12, "seeded runs of each sampler in TestFitRates")

func density(t testing.TB, text string) dist.Density {
	t.Helper()
	d, err := dist.Parse(text, dist.Line)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// A sampler makes draws for a target, rightly or with a bug.
type sampler func(r *rand.Rand, f dist.Density) *Draws

func drawsOf(chains ...[]float64) *Draws { return &Draws{Variables: []Variable{{"x", chains}}} }

// inversion draws u below top, and rounds to unit if that is not 0.
func inversion(n int, top, unit float64) sampler {
	return func(r *rand.Rand, f dist.Density) *Draws {
		x := make([]float64, n)
		for i := range x {
			x[i] = dist.QuantileAt(f, top*r.Float64())
			if unit > 0 {
				x[i] = math.Round(x[i]/unit) / (1 / unit)
			}
		}
		return drawsOf(x)
	}
}

// darts is accept/reject under a flat envelope on [0, 1].
func darts(n int, m float64) sampler {
	return func(r *rand.Rand, f dist.Density) *Draws {
		var x []float64
		for len(x) < n {
			if y := r.Float64(); math.Log(m*r.Float64()) <= dist.LogAt(f, y) {
				x = append(x, y)
			}
		}
		return drawsOf(x)
	}
}

// importance draws from N(0, sd²), and weights as if it were N(0, believed²).
func importance(n int, sd, believed float64) sampler {
	return func(r *rand.Rand, f dist.Density) *Draws {
		x, logW := make([]float64, n), make([]float64, n)
		for i := range x {
			x[i] = sd * r.NormFloat64()
			logW[i] = dist.LogAt(f, x[i]) + x[i]*x[i]/(2*believed*believed)
		}
		d := drawsOf(x)
		d.LogWeights = [][]float64{logW}
		return d
	}
}

func resampled(weighted sampler) sampler {
	return func(r *rand.Rand, f dist.Density) *Draws {
		d := weighted(r, f)
		sums := diag.MeanOne(d.LogWeights[0])
		for i := 1; i < len(sums); i++ {
			sums[i] += sums[i-1]
		}
		x := make([]float64, len(sums))
		for i := range x {
			parent, _ := slices.BinarySearch(sums, r.Float64()*sums[len(sums)-1])
			x[i] = d.Variables[0].Chains[0][parent]
		}
		return drawsOf(x)
	}
}

// of runs a sampler on another law than the one that is tested.
func of(law string, s sampler) sampler {
	f, _ := dist.Parse(law, dist.Line)
	return func(r *rand.Rand, _ dist.Density) *Draws { return s(r, f) }
}

// walk is Metropolis-Hastings. It starts in the target unless start is set.
type walk struct {
	chains, n                           int
	step, start                         float64
	logScale, noRatio, noRepeats, whole bool
}

func (w walk) sample(r *rand.Rand, f dist.Density) *Draws {
	chains := make([][]float64, w.chains)
	for c := range chains {
		x := w.start
		if x == 0 {
			x = dist.QuantileAt(f, r.Float64())
		}
		for here := dist.LogAt(f, x); len(chains[c]) < w.n; {
			jump := w.step * r.NormFloat64()
			if w.whole {
				jump = math.Round(jump)
			}
			y, correction := x+jump, 0.0
			if w.logScale {
				y = x * math.Exp(jump)
			}
			if w.logScale && !w.noRatio {
				correction = jump
			}
			if there := dist.LogAt(f, y); math.Log(r.Float64()) < there-here+correction {
				x, here = y, there
			} else if w.noRepeats {
				continue
			}
			chains[c] = append(chains[c], x)
		}
	}
	return drawsOf(chains...)
}

const normal, beta, gamma = "normal(0,1)", "beta(2.7,6.3)", "gamma(3,1)"

var samplers = []struct {
	name, target string
	sample       sampler
	// code and scene are those of the first finding, for a bug that must be caught.
	code, scene string
}{
	{name: "inversion, 200", target: normal, sample: inversion(200, 1, 0)},
	{name: "inversion, 2 decimals, 5000", target: "exponential(1)", sample: inversion(5000, 1, 0.01)},
	{name: "accept/reject, 2000", target: beta, sample: darts(2000, 2.67)},
	{name: "importance, 2000", target: normal, sample: importance(2000, 2, 2)},
	{name: "resampled, 2000", target: normal, sample: resampled(importance(2000, 3, 3))},
	{name: "MH, 4×1000", target: normal, sample: walk{chains: 4, n: 1000, step: 2.4}.sample},
	{name: "MH, 1×500", target: normal, sample: walk{chains: 1, n: 500, step: 2.4}.sample},
	{name: "MH, step 0.1, 1×5000", target: normal, sample: walk{chains: 1, n: 5000, step: 0.1}.sample},
	{name: "MH, step 30, 4×1000", target: normal, sample: walk{chains: 4, n: 1000, step: 30}.sample},
	{name: "MH, log-normal proposal, 4×1000", target: gamma, sample: walk{chains: 4, n: 1000, step: 1, logScale: true}.sample},
	{name: "MH, heavy tails, 4×2500", target: "cauchy(0,1)", sample: walk{chains: 4, n: 2500, step: 4}.sample},
	{name: "MH, heavy tails, 1×20000", target: "cauchy(0,1)", sample: walk{chains: 1, n: 20000, step: 2}.sample},
	{name: "MH, long right tail, 4×2500", target: "lognormal(0,1)", sample: walk{chains: 4, n: 2500, step: 1}.sample},
	{name: "MH, two modes, 4×2500", target: "0.3*normal(-2,0.5)+0.7*normal(3,1)", sample: walk{chains: 4, n: 2500, step: 1}.sample},
	{name: "discrete, 2000", target: "poisson(3)", sample: inversion(2000, 1, 0)},
	{name: "two values, 2000", target: "bernoulli(0.3)", sample: inversion(2000, 1, 0)},
	{name: "a table, 6 decimals, 2000", target: "pmf(-1: 0.2, 1/3: 0.5, 2/3: 0.3)", sample: inversion(2000, 1, 1e-6)},
	{name: "MH, discrete, 4×1000", target: "poisson(3)", sample: walk{chains: 4, n: 1000, step: 1, whole: true}.sample},
	{name: "MH, two values, step 0.25, 1×5000", target: "bernoulli(0.1)", sample: walk{chains: 1, n: 5000, step: 0.25, whole: true}.sample},
	{name: "a rare value, 2000", target: "bernoulli(0.01)", sample: inversion(2000, 1, 0)},
	{"repeats dropped, 4×2500", normal, walk{chains: 4, n: 2500, step: 2.4, noRepeats: true}.sample, "misfit", "mh/hastings"},
	{"no proposal ratio, 4×1000", gamma, walk{chains: 4, n: 1000, step: 1, logScale: true, noRatio: true}.sample, "misfit", "mh/hastings"},
	{"clipped envelope, M = 1, 2000", beta, darts(2000, 1), "misfit", "reject/tune"},
	{"burn-in left in, 4×1000", normal, walk{chains: 4, n: 1000, step: 1, start: 10}.sample, "burnin", "mh/burnin"},
	{"table cut at 0.99, 5000", "exponential(1)", inversion(5000, 0.99, 0), "misfit", "invert/numeric"},
	{"a count too high by a tenth, 2000", "poisson(3)", of("poisson(3.3)", inversion(2000, 1, 0)), "misfit", "reject/tune"},
	{"not whole numbers, 2000", "poisson(30)", of("normal(30,5.5)", inversion(2000, 1, 0)), "outside_support", ""},
	{"a scale for a rate, 4×1000", "gamma(3,2)", of("gamma(3,0.5)", walk{chains: 4, n: 1000, step: 8}.sample), "misfit", ""},
	{"wrong weights, 2000", normal, importance(2000, 2, 1.4), "misfit", "importance/support"},
}

func TestFitRates(t *testing.T) {
	alarms, correct := 0, 0
	for i, s := range samplers {
		f := density(t, s.target)
		outcomes, explained := map[Outcome]int{}, 0
		for seed := range *runs {
			r, err := s.sample(rand.New(rand.NewPCG(uint64(i), uint64(seed))), f).Check(t.Context(), Options{Target: f})
			if err != nil {
				t.Fatal(err)
			}
			outcomes[r.Fit.Outcome]++
			if len(r.Faults) > 0 && r.Faults[0].Code == s.code && r.Faults[0].Scene == s.scene {
				explained++
			}
		}
		percent := func(n int) float64 { return 100 * float64(n) / float64(*runs) }
		t.Logf("%-34s fail %5.1f%%  unknown %5.1f%%  cause named %5.1f%%", s.name, percent(outcomes[Fail]), percent(outcomes[Unknown]), percent(explained))
		if s.code == "" {
			alarms, correct = alarms+outcomes[Fail], correct+*runs
		} else if percent(outcomes[Fail]) < 90 || percent(explained) < 75 {
			t.Errorf("%s is not caught often enough", s.name)
		}
	}
	if 50*alarms >= correct {
		t.Errorf("%d false alarms in %d runs is not under 2%%", alarms, correct)
	}
}

func TestRoundedDrawsFitBesideAPole(t *testing.T) {
	for target, want := range map[string]Outcome{"chisq(1)": Pass, "chisq(1.1)": Fail} {
		draws := of("chisq(1)", inversion(20000, 1, 0.01))(rand.New(rand.NewPCG(1, 1)), nil)
		if r, err := draws.Check(t.Context(), Options{Target: density(t, target)}); err != nil || r.Fit.Outcome != want {
			t.Errorf("against %s: %v, %v", target, r.Fit, err)
		}
	}
}

func TestWeightsNamedAsLogarithmsAreNotLoggedAgain(t *testing.T) {
	d := parse(t, "x,log_ratio\n0.5,101.5\n1.5,100.5\n")
	if err := d.weighBy("log_ratio"); err != nil || d.LogWeights[0][0] != 101.5 {
		t.Errorf("%v, %v", d.LogWeights, err)
	}
}

func TestAScaleGivenAsARateIsNotBlamedOnMetropolis(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	d := parse(t, "lp__,theta\n"+rows(3000, func(int) string { return fmt.Sprint(random.Float64(), ",", 2*random.ExpFloat64()) }))
	r, err := d.Check(t.Context(), Options{Target: dist.Exponential(2), Tested: 1})
	if err != nil || len(r.Faults) == 0 || !strings.Contains(r.Faults[0].Text, "rate was given as a scale") {
		t.Fatalf("%v, %v", r, err)
	}
	if at := d.Foremost(r); at != 1 {
		t.Errorf("the screen would open on variable %d", at)
	}
}

func TestRightDrawsOfACauchyAreNotToldToWait(t *testing.T) {
	f := density(t, "cauchy(0,1)")
	r, err := inversion(3000, 1, 0)(rand.New(rand.NewPCG(1, 1)), f).Check(t.Context(), Options{Target: f})
	if err != nil || !strings.Contains(r.Conclusion(), "rely on its quantiles") || r.Trusts("x") {
		t.Errorf("%s %v, %v", r.Conclusion(), r.Faults, err)
	}
}
