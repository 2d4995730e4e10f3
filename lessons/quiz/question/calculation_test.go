package question

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/mcmc/finite"
	"carlo/lessons/format"
)

var printedNumber = regexp.MustCompile(`\d+(,\d{3})*(\.\d+)?|[xθ][²³⁴-⁹]?`)

// printed returns what a learner sees in a prompt: its numbers, without their
// signs, and the power of each x or θ.
func printed(prompt string) (numbers, powers []float64) {
	for _, word := range printedNumber.FindAllString(strings.ReplaceAll(prompt, "exp", ""), -1) {
		if v, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", ""), 64); err == nil {
			numbers = append(numbers, v)
		} else {
			letters := []rune(word)
			powers = append(powers, float64(max(1, 2+slices.Index([]rune("²³⁴⁵⁶⁷⁸⁹"), letters[len(letters)-1]))))
		}
	}
	return numbers, powers
}

func area(f func(float64) float64, lo, hi float64) float64 { return quad.Fixed(f, lo, hi, 100, nil, 0) }

// root finds where a rising function crosses 0.
func root(f func(float64) float64, lo, hi float64) float64 {
	for range 60 {
		if mid := (lo + hi) / 2; f(mid) < 0 {
			lo = mid
		} else {
			hi = mid
		}
	}
	return lo
}

func peak(f func(float64) float64, lo, hi float64) float64 {
	return root(func(x float64) float64 { return f(x-1e-6) - f(x+1e-6) }, lo, hi)
}

func each(n int, f func(int) float64) []float64 {
	list := make([]float64, n)
	for i := range list {
		list[i] = f(i)
	}
	return list
}

func logKernel(v, p []float64) func(float64) float64 {
	return distuv.Gamma{Alpha: p[0] + 1, Beta: v[0]}.LogProb
}

func twoStateChain(v []float64) finite.Matrix {
	return finite.Matrix{{1 - v[0], v[0]}, {v[1], 1 - v[1]}}
}

// solvers work each kind out from its prompt alone, by another route where
// there is one: v holds the numbers printed and p the powers.
var solvers = map[string]func(v, p []float64) float64{
	"leapfrog-step": func(v, _ []float64) float64 { return v[2]*(1-v[4]*v[4]/(2*v[1])) + v[4]*v[3] },
	"energy-acceptance": func(v, _ []float64) float64 {
		return math.Exp(v[2]-v[0]) * distuv.UnitNormal.Prob(v[3]) / distuv.UnitNormal.Prob(v[1])
	},
	"gibbs-draw": func(v, _ []float64) float64 { return v[0]*v[1] + math.Sin(math.Acos(v[0]))*v[2] },
	"gibbs-ess": func(v, _ []float64) float64 {
		return v[0] / (1 + 2*floats.Sum(each(200, func(k int) float64 { return math.Pow(v[1], float64(2*k+2)) })))
	},
	"shrunk-rate": func(v, _ []float64) float64 {
		posterior := func(x float64) float64 {
			return distuv.Gamma{Alpha: v[0], Beta: v[3]}.Prob(x) * distuv.Poisson{Lambda: x * v[2]}.Prob(v[1])
		}
		return area(func(x float64) float64 { return x * posterior(x) }, 0, 15) / area(posterior, 0, 15)
	},
	"two-steps":            func(v, _ []float64) float64 { return twoStateChain(v).Step(twoStateChain(v)[0])[0] },
	"two-state-stationary": func(v, _ []float64) float64 { return twoStateChain(v).Stationary([]float64{1, 0})[0] },
	"metropolis-entry":     func(v, _ []float64) float64 { return min(v[0]*v[2], v[1]*v[3]) / v[0] },
	"posterior-mean": func(v, _ []float64) float64 {
		posterior := func(x float64) float64 {
			density := distuv.Gamma{Alpha: v[0], Beta: v[1]}.Prob(x)
			for _, count := range v[2:] {
				density *= distuv.Poisson{Lambda: x}.Prob(count)
			}
			return density
		}
		return area(func(x float64) float64 { return x * posterior(x) }, 0, 25) / area(posterior, 0, 25)
	},
	"bayes-rule":         func(v, _ []float64) float64 { return 1 / (1 + (1/v[0]-1)*v[2]/v[1]) },
	"average":            func(v, _ []float64) float64 { return stat.MomentAbout(2, v, 0, nil) },
	"estimator-variance": func(v, _ []float64) float64 { return math.Pow(stat.StdErr(v[0], v[1]), 2) },
	"sample-variance":    func(v, _ []float64) float64 { return stat.PopVariance(v, nil) },
	"mc-error":           func(v, _ []float64) float64 { return math.Sqrt(v[1] / v[0]) },
	"proportion-error":   func(v, _ []float64) float64 { return distuv.Binomial{N: v[1], P: v[0] / v[1]}.StdDev() / v[1] },
	"interval": func(v, _ []float64) float64 {
		return distuv.Normal{Sigma: stat.StdErr(v[2], v[0])}.Quantile(0.975)
	},
	"sample-size": func(v, _ []float64) float64 {
		return root(func(n float64) float64 { return v[1] - stat.StdErr(v[0], n) }, 1, 1e7)
	},
	"rate": func(v, _ []float64) float64 {
		return root(func(n float64) float64 { return v[2] - stat.StdErr(v[1]*math.Sqrt(v[0]), n) }, 1, 1e7)
	},
	"invert-exponential": func(v, _ []float64) float64 { return distuv.Exponential{Rate: v[1]}.Quantile(v[2]) },
	"invert-power": func(v, _ []float64) float64 {
		return v[2] * distuv.Beta{Alpha: 2, Beta: 1}.Quantile(v[3]) * v[2] * v[2] / (2 * v[0])
	},
	"invert-discrete": func(v, _ []float64) float64 { return stat.Quantile(v[10], stat.Empirical, v[:5], v[5:10]) },
	"table-size":      func(v, _ []float64) float64 { return math.Exp(v[0] * math.Log(v[1])) },
	"m-star": func(v, p []float64) float64 {
		f := func(x float64) float64 { return v[2] * math.Pow(x, p[1]) * (1 - x) }
		g := func(x float64) float64 { return v[4] * math.Pow(x, p[4]) }
		ratio := func(x float64) float64 { return f(x) / g(x) }
		return ratio(peak(ratio, 0.01, 0.99)) * area(f, 0, 1) * area(g, 0, 1)
	},
	"dart": func(v, _ []float64) float64 { return distuv.Uniform{Max: v[0] * v[2]}.CDF(v[1]) },
	"darts-kept": func(v, _ []float64) float64 {
		return 5 * stat.Mean(each(5, func(i int) float64 { return max(0, math.Copysign(1, 2*v[5+i]-v[10+i])) }), nil)
	},
	"proposals-needed": func(v, _ []float64) float64 { return v[1] * (1 - 1/v[0]) / (1 / v[0]) },
	"kernel-area": func(v, _ []float64) float64 {
		return root(func(a float64) float64 { return 100*a/(v[1]*v[0]) - v[2] }, 0, 100)
	},
	"dimension": func(v, _ []float64) float64 { return distuv.Binomial{N: v[0], P: 1 / v[1]}.Prob(v[0]) },
	"weight": func(v, _ []float64) float64 {
		return distuv.Exponential{Rate: v[0]}.Prob(v[4]) / distuv.Exponential{Rate: v[2]}.Prob(v[4])
	},
	"basic-estimate": func(v, _ []float64) float64 {
		return stat.Mean(each(4, func(i int) float64 { return v[i] * v[4+i] / v[8+i] }), nil)
	},
	"self-normalised": func(v, _ []float64) float64 { return stat.Mean(v[:4], v[4:]) },
	"ess": func(v, _ []float64) float64 {
		mean, variance := stat.PopMeanVariance(v, nil)
		return 5 / (1 + variance/(mean*mean))
	},
	"normalised-weight": func(v, _ []float64) float64 {
		return distuv.NewCategorical(each(4, func(i int) float64 { return v[i] / v[4+i] }), nil).Prob(0)
	},
	"copies": func(v, _ []float64) float64 {
		return distuv.Binomial{N: v[4], P: distuv.NewCategorical(v[:4], nil).Prob(0)}.Mean()
	},
	"dies-out":     func(v, _ []float64) float64 { return distuv.Binomial{N: v[1], P: v[0]}.Prob(0) },
	"laplace-mean": func(v, p []float64) float64 { return peak(logKernel(v, p), 0.01, 50) },
	"laplace-variance": func(v, p []float64) float64 {
		return -1 / fd.Derivative(logKernel(v, p), v[1], &fd.Settings{Formula: fd.Central2nd, Step: v[1] / 1000})
	},
	"laplace-covariance": func(v, _ []float64) float64 {
		var inverse mat.Dense
		if inverse.Inverse(mat.NewDense(2, 2, []float64{-v[0], v[2], v[2], -v[1]})) != nil {
			return math.NaN()
		}
		return -inverse.At(0, 0)
	},
	"newton": func(v, _ []float64) float64 {
		return v[0] + peak(func(d float64) float64 { return v[1]*d - v[2]*d*d/2 }, -20, 20)
	},
	"predictive": func(v, _ []float64) float64 {
		return stat.Mean(each(3, func(i int) float64 { return 1 / (1 + math.Exp(-math.Log(v[2+i]))) }), nil)
	},
	"metropolis-ratio": func(v, _ []float64) float64 { return min(1, distuv.UnitNormal.Prob(v[2])/distuv.UnitNormal.Prob(v[1])) },
	"hastings-ratio":   func(v, _ []float64) float64 { return (v[1] / v[2]) / (v[0] / v[3]) },
	"log-ratio":        func(v, _ []float64) float64 { return min(1, math.Exp(-v[1])/math.Exp(-v[0])) },
	"chain-mean":       func(v, _ []float64) float64 { return stat.Mean(v, []float64{3, 0, 0, 2, 0}) },
	"burn-in":          func(v, _ []float64) float64 { return stat.Mean([]float64{v[1], v[3]}, []float64{v[0], -v[2]}) },
	"chain-error":      func(v, _ []float64) float64 { return stat.StdErr(v[1], v[0]) * math.Sqrt(v[0]/v[2]) },
	"cost":             func(v, _ []float64) float64 { return stat.StdErr(1, v[2]) / stat.StdErr(1, v[1]/v[0]) },
}

func TestCalculations(t *testing.T) {
	kinds := Kinds(Filter{Sort: Calculation, Further: true})
	if len(kinds) != len(calculations) {
		t.Errorf("%d texts for %d calculations", len(kinds), len(calculations))
	}
	for _, k := range kinds {
		t.Run(k.ID, func(t *testing.T) {
			prompts := map[string]bool{}
			for seed := range uint64(100) {
				q := k.Ask(seed)
				prompts[q.Prompt] = true
				want := solvers[strings.TrimPrefix(k.ID, "calculate/")](printed(q.Prompt))
				if !(math.Abs(q.Answer/want-1) < 1e-4) {
					t.Fatalf("%s\nanswer %v, want %v", q.Prompt, q.Answer, want)
				}
				checkMarking(t, q)
			}
			if len(prompts) < 10 {
				t.Errorf("only %d different questions", len(prompts))
			}
		})
	}
}

func checkMarking(t *testing.T, q Question) {
	t.Helper()
	for _, text := range []string{q.RightAnswer(), format.Number(q.Answer), strings.Replace(strconv.FormatFloat(q.Answer, 'f', 5, 64), ".", ",", 1)} {
		if v, err := q.Type(text); err != nil || !v.Right {
			t.Fatalf("%s\n%q was marked %+v, %v", q.Prompt, text, v, err)
		}
	}
	if len(q.Slips) == 0 || !strings.Contains(q.Solution, q.RightAnswer()) {
		t.Fatalf("no slips, or no answer in the solution: %+v", q)
	}
	for _, slip := range q.Slips {
		text := strconv.FormatFloat(slip.Value, 'e', 2, 64)
		if v, err := q.Type(text); err != nil || v.Right || v.Slip != slip.Reason || v.Slip == "" {
			t.Fatalf("%s\nthe slip %q was marked %+v, %v", q.Prompt, text, v, err)
		}
	}
}
