package question

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"carlo/lessons/format"
)

func init() {
	calculations["posterior-mean"] = func(r *rand.Rand) example {
		a, b, counts := between(r, 2, 6), oneOf(r, 1, 2, 3, 4), several(r, 3+r.IntN(3), 1, 8)
		n, total := float64(len(counts)), floats.Sum(counts)
		return example{
			answer: (a + total) / (b + n),
			slips:  slips{"data": total / n, "prior": a / b, "swapped": (a + n) / (b + total)},
			values: values{"a": a, "b": b, "n": n, "total": total, "shape": a + total, "rate": b + n},
			lists:  lists{"counts": counts},
		}
	}

	calculations["bayes-rule"] = func(r *rand.Rand) example {
		prior, underA, underB := between(r, 1, 9)/10, between(r, 1, 9)/10, between(r, 1, 9)/10
		a, b := prior*underA, (1-prior)*underB
		return example{
			answer: a / (a + b),
			slips:  slips{"unnormalised": a, "flat": underA / (underA + underB), "odds": a / b, "prior": prior, "likelihood": underA},
			values: values{"prior": prior, "other": 1 - prior, "la": underA, "lb": underB, "a": a, "b": b},
		}
	}

	calculations["laplace-mean"] = func(r *rand.Rand) example {
		k, b, e := gammaKernel(r)
		e.answer = k / b
		e.slips = slips{"mean": (k + 1) / b, "lowered": (k - 1) / b, "inverted": b / k}
		return e
	}

	calculations["laplace-variance"] = func(r *rand.Rand) example {
		k, b, e := gammaKernel(r)
		e.answer = k / (b * b)
		e.slips = slips{"precision": 1 / e.answer, "sd": math.Sqrt(e.answer), "exact": (k + 1) / (b * b), "sign": -e.answer}
		return e
	}

	calculations["laplace-covariance"] = func(r *rand.Rand) example {
		a, d, b := between(r, 4, 8), between(r, 3, 8), between(r, 1, 3)
		det := a*d - b*b
		return example{
			answer: d / det,
			slips:  slips{"entry": 1 / a, "other": a / det, "precision": a},
			values: values{"a": a, "b": b, "d": d, "det": det},
		}
	}

	calculations["newton"] = func(r *rand.Rand) example {
		x, slope, bend := between(r, 1, 6), between(r, 2, 9), oneOf(r, 2, 4, 5, 10)
		return example{
			answer: x + slope/bend,
			slips:  slips{"downhill": x - slope/bend, "inverted": x + bend/slope, "step": slope / bend},
			values: values{"x": x, "slope": slope, "bend": bend},
		}
	}

	calculations["predictive"] = func(r *rand.Rand) example {
		odds, p := make([]float64, 3), make([]float64, 3)
		for i := range odds {
			odds[i] = oneOf(r, 0.25, 1, 1.5, 3, 4, 9, 19)
			p[i] = chanceOf(odds[i])
		}
		total := floats.Sum(p)
		return example{
			answer: total / 3,
			slips: slips{"odds": chanceOf(floats.Sum(odds) / 3), "weights": chanceOf(math.Cbrt(floats.Prod(odds))),
				"other": 1 - total/3},
			values: values{"total": total},
			lists:  lists{"odds": odds, "p": p},
		}
	}
}

// gammaKernel poses a posterior ∝ θᵏ·exp(−bθ), whose mode k/b is round.
func gammaKernel(r *rand.Rand) (k, b float64, e example) {
	k, b = between(r, 2, 9), oneOf(r, 0.5, 2, 4, 5, 10)
	return k, b, example{
		values: values{"k": k, "b": b, "shape": k + 1, "mode": k / b, "precision": b * b / k},
		words:  []format.Slot{raised("θk", "θ", k)},
	}
}

func chanceOf(odds float64) float64 { return odds / (1 + odds) }
