package question

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

func init() {
	calculations["average"] = func(r *rand.Rand) example {
		draws := several(r, 4+r.IntN(2), 1, 7)
		squares := product(draws, draws)
		n, total := float64(len(draws)), floats.Sum(squares)
		mean := floats.Sum(draws) / n
		return example{
			answer: total / n,
			slips:  slips{"outside": mean * mean, "mean": mean, "total": total},
			values: values{"n": n, "total": total},
			lists:  lists{"draws": draws, "squares": squares},
		}
	}

	calculations["estimator-variance"] = func(r *rand.Rand) example {
		s, n := between(r, 2, 12), oneOf(r, 20, 25, 50, 100, 200, 400)
		return example{
			answer: s * s / n,
			slips:  slips{"sd": s / math.Sqrt(n), "unsquared": s / n, "root": s * s / math.Sqrt(n)},
			values: values{"s": s, "n": n},
		}
	}

	calculations["sample-variance"] = func(r *rand.Rand) example {
		const n = 5
		draws := several(r, n, 1, 9)
		// Raising the last draw makes the mean a whole number.
		mean := math.Ceil(floats.Sum(draws) / n)
		draws[n-1] += n*mean - floats.Sum(draws)
		squares := make([]float64, n)
		for i, v := range draws {
			squares[i] = (v - mean) * (v - mean)
		}
		total := floats.Sum(squares)
		return example{
			answer: total / n,
			slips:  slips{"bessel": total / (n - 1), "sd": math.Sqrt(total / n), "average": total / n / n},
			values: values{"n": n, "mean": mean, "total": total},
			lists:  lists{"draws": draws, "squares": squares},
		}
	}

	calculations["mc-error"] = func(r *rand.Rand) example {
		s, root := between(r, 2, 12), oneOf(r, 10, 20, 25, 30, 40, 50, 100)
		n := root * root
		return example{
			answer: s / root,
			slips:  slips{"variance": s * s / n, "unrooted": s * s / root, "n": s / n},
			values: values{"s": s, "variance": s * s, "n": n, "root": root},
		}
	}

	calculations["proportion-error"] = func(r *rand.Rand) example {
		p, n := between(r, 1, 9)/10, oneOf(r, 100, 400, 900, 1600, 2500, 10000)
		variance := p * (1 - p)
		return example{
			answer: math.Sqrt(variance / n),
			slips:  slips{"variance": variance / n, "single": math.Sqrt(variance), "count": math.Sqrt(variance * n)},
			values: values{"n": n, "hits": n * p, "p": p, "q": 1 - p, "variance": variance},
		}
	}

	calculations["interval"] = func(r *rand.Rand) example {
		s, root := between(r, 2, 9), oneOf(r, 10, 20, 50, 100)
		return example{
			answer: 1.96 * s / root,
			slips:  slips{"one": s / root, "single": 1.96 * s, "width": 2 * 1.96 * s / root},
			values: values{"n": root * root, "root": root, "mean": between(r, 10, 40), "s": s, "error": s / root},
		}
	}

	calculations["sample-size"] = func(r *rand.Rand) example {
		s, per := between(r, 2, 9), oneOf(r, 5, 10, 20, 50, 100)
		root := s * per
		return example{
			answer: root * root,
			slips:  slips{"root": root, "half": s * s * per},
			values: values{"s": s, "error": 1 / per, "root": root},
		}
	}

	calculations["rate"] = func(r *rand.Rand) example {
		n, factor, to := oneOf(r, 100, 200, 500, 1000, 2000), between(r, 2, 5), between(r, 1, 5)/100
		return example{
			answer: n * factor * factor,
			slips:  slips{"linear": n * factor, "extra": n*factor*factor - n},
			values: values{"n": n, "from": to * factor, "to": to, "factor": factor, "square": factor * factor},
		}
	}

	calculations["cost"] = func(r *rand.Rand) example {
		m, ess, factor := oneOf(r, 2, 3, 4, 5), oneOf(r, 100, 200, 400), oneOf(r, 1.5, 2, 3, 4, 5)
		kept := ess * factor * factor
		return example{
			answer: factor,
			slips:  slips{"variance": factor * factor, "all": factor * math.Sqrt(m), "inverted": 1 / factor},
			values: values{"M": m, "n": kept * m, "ess": ess, "kept": kept},
		}
	}

	calculations["invert-exponential"] = func(r *rand.Rand) example {
		rate, u := oneOf(r, 0.5, 2, 3, 4, 5), between(r, 1, 9)/10
		log := -math.Log(1 - u)
		return example{
			answer: log / rate,
			slips: slips{"forward": 1 - math.Exp(-rate*u), "mirrored": -math.Log(u) / rate,
				"scale": log * rate, "base": log / math.Ln10 / rate},
			values: values{"rate": rate, "u": u, "rest": 1 - u, "log": log},
		}
	}

	calculations["invert-power"] = func(r *rand.Rand) example {
		top, root := oneOf(r, 2, 4, 6, 8, 10), between(r, 2, 9)/10
		u, square := root*root, top*top
		return example{
			answer: top * root,
			slips:  slips{"density": u * square / 2, "forward": u * u / square, "uniform": top * u},
			values: values{"top": top, "half": square / 2, "square": square, "u": u},
		}
	}

	calculations["invert-discrete"] = func(r *rand.Rand) example {
		p := slices.Repeat([]float64{1}, 5)
		for range 5 {
			p[r.IntN(5)]++
		}
		p = tenths(p)
		cdf := floats.CumSum(make([]float64, 5), p)
		below := 1 + r.IntN(4)
		u := cdf[below] - between(r, 1, 9)/100
		return example{
			answer: float64(below + 1),
			slips:  slips{"below": float64(below)},
			values: values{"u": u},
			lists:  lists{"p": p, "cdf": cdf},
		}
	}

	calculations["table-size"] = func(r *rand.Rand) example {
		m, d := oneOf(r, 4, 5, 10, 20), between(r, 3, 5)
		return example{
			answer: math.Pow(m, d),
			slips:  slips{"added": m * d},
			values: values{"m": m, "d": d},
			lists:  lists{"axes": slices.Repeat([]float64{m}, int(d))},
		}
	}
}
