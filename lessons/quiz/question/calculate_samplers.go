package question

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/lessons/format"
)

func init() {
	// Beta(b, 1) covers Beta(b+k, 2), so that f/g ∝ xᵏ(1 − x).
	calculations["m-star"] = func(r *rand.Rand) example {
		b, k := between(r, 2, 5), between(r, 1, 3)
		a := b + k
		c, x := a*(a+1), k/(k+1)
		m := c / b * math.Pow(x, k) * (1 - x)
		return example{
			answer: m,
			slips:  slips{"peak": c * math.Pow((a-1)/a, a-1) / a, "where": x, "rate": 1 / m},
			values: values{"a": a, "b": b, "c": c, "k": k, "next": k + 1, "scale": c / b, "power": math.Pow(x, k), "rest": 1 - x},
			words:  []format.Slot{raised("fx", "x", a-1), raised("gx", "x", b-1), raised("rx", "x", k)},
		}
	}

	calculations["dart"] = func(r *rand.Rand) example {
		m, g := oneOf(r, 1.5, 2, 2.5, 3, 4), between(r, 2, 10)/10
		f := between(r, 1, int(10*m*g)-1) / 10
		chance := f / (m * g)
		return example{
			answer: chance,
			slips:  slips{"overall": 1 / m, "bare": f / g, "rejected": 1 - chance},
			values: values{"M": m, "f": f, "g": g, "top": m * g},
		}
	}

	calculations["darts-kept"] = func(r *rand.Rand) example {
		const darts = 5
		m, y := oneOf(r, 2, 2.5), tenths(several(r, darts, 1, 9))
		f, u := make([]float64, darts), make([]float64, darts)
		var kept, keptIfScaled float64
		for i := range y {
			// An odd number of tenths never ties with f(Y), which is an even one.
			f[i], u[i] = 2*y[i], (2*between(r, 0, 9)+1)/10
			if u[i] <= f[i] {
				kept++
			}
			if u[i] <= f[i]/m+1e-9 {
				keptIfScaled++
			}
		}
		return example{
			answer: kept,
			slips:  slips{"rejected": darts - kept, "twice": keptIfScaled},
			values: values{"M": m},
			lists:  lists{"y": y, "u": u, "f": f},
		}
	}

	calculations["proposals-needed"] = func(r *rand.Rand) example {
		m, n := oneOf(r, 1.2, 1.5, 1.6, 2.5, 3, 4, 5, 8), oneOf(r, 100, 200, 500, 1000, 2000)
		return example{
			answer: n*m - n,
			slips:  slips{"all": n * m, "fixed": n - n/m},
			values: values{"M": m, "n": n, "total": n * m},
		}
	}

	calculations["kernel-area"] = func(r *rand.Rand) example {
		m, b, rate := between(r, 2, 6), oneOf(r, 0.5, 2, 3, 4, 5), between(r, 1, 8)/10
		return example{
			answer: rate * m * b,
			slips:  slips{"normalised": rate * m, "divided": rate * m / b, "inverted": m * b / rate},
			values: values{"M": m, "b": b, "rate": rate, "percent": 100 * rate, "area": m * b},
		}
	}

	calculations["dimension"] = func(r *rand.Rand) example {
		m, d := oneOf(r, 1.1, 1.2, 1.25, 1.5, 2), between(r, 3, 6)
		total := math.Pow(m, d)
		return example{
			answer: 1 / total,
			slips:  slips{"single": 1 / m, "added": 1 / (m * d), "constant": total},
			values: values{"M": m, "d": d, "total": total},
			lists:  lists{"axes": slices.Repeat([]float64{m}, int(d))},
		}
	}

	calculations["weight"] = func(r *rand.Rand) example {
		a, b, x := between(r, 3, 6), oneOf(r, 0.5, 2), oneOf(r, 0.2, 0.4, 0.5, 1)
		decay := math.Exp(-(a - b) * x)
		return example{
			answer: a / b * decay,
			slips:  slips{"inverted": b / a / decay, "kernels": decay, "target": a * math.Exp(-a*x)},
			values: values{"a": a, "b": b, "x": x, "scale": a / b, "power": (a - b) * x},
		}
	}

	calculations["basic-estimate"] = func(r *rand.Rand) example {
		f, g, w := densities(r)
		h := several(r, 4, 1, 8)
		total := floats.Dot(h, w)
		return example{
			answer: total / 4,
			slips: slips{"normalised": total / floats.Sum(w), "unweighted": floats.Sum(h) / 4,
				"inverted": floats.Sum(floats.DivTo(make([]float64, 4), h, w)) / 4, "total": total},
			lists: lists{"h": h, "f": f, "g": g, "w": w, "terms": product(h, w)},
		}
	}

	calculations["self-normalised"] = func(r *rand.Rand) example {
		h, w := several(r, 4, 1, 9), several(r, 4, 1, 6)
		top, total := floats.Dot(h, w), floats.Sum(w)
		return example{
			answer: top / total,
			slips:  slips{"basic": top / 4, "unweighted": floats.Sum(h) / 4, "twice": top / total / 4},
			values: values{"top": top, "total": total},
			lists:  lists{"h": h, "w": w, "terms": product(h, w)},
		}
	}

	calculations["ess"] = func(r *rand.Rand) example {
		w := append(several(r, 4, 1, 3), between(r, 4, 12))
		shuffle(r, w)
		total, squared := floats.Sum(w), floats.Dot(w, w)
		ess := total * total / squared
		return example{
			answer: ess,
			slips:  slips{"unsquared": total / squared, "unnormalised": 1 / squared, "share": ess / 5},
			values: values{"total": total, "squared": squared},
			lists:  lists{"w": w, "squares": product(w, w)},
		}
	}

	calculations["normalised-weight"] = func(r *rand.Rand) example {
		f, g, w := densities(r)
		total := floats.Sum(w)
		return example{
			answer: w[0] / total,
			slips:  slips{"raw": w[0], "target": f[0] / floats.Sum(f), "mean": 4 * w[0] / total},
			values: values{"first": w[0], "total": total},
			lists:  lists{"f": f, "g": g, "w": w},
		}
	}

	calculations["copies"] = func(r *rand.Rand) example {
		w, n := several(r, 4, 1, 9), oneOf(r, 10, 20, 50, 100)
		total := floats.Sum(w)
		return example{
			answer: n * w[0] / total,
			slips:  slips{"chance": w[0] / total, "equal": n / 4, "raw": n * w[0]},
			values: values{"n": n, "first": w[0], "total": total},
			lists:  lists{"w": w},
		}
	}

	calculations["dies-out"] = func(r *rand.Rand) example {
		w, n := oneOf(r, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4), between(r, 3, 5)
		none := math.Pow(1-w, n)
		return example{
			answer: none,
			slips:  slips{"once": 1 - w, "survives": 1 - none, "added": 1 - n*w},
			values: values{"w": w, "n": n, "miss": 1 - w},
			lists:  lists{"picks": slices.Repeat([]float64{1 - w}, int(n))},
		}
	}
}

// densities returns the target and proposal at four draws, and their round ratios.
func densities(r *rand.Rand) (f, g, w []float64) {
	g = tenths(several(r, 4, 1, 5))
	for range g {
		w = append(w, oneOf(r, 0.5, 1, 1.5, 2, 3))
	}
	return product(w, g), g, w
}
