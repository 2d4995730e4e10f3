package question

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

func posteriorMean(r *rand.Rand) sum {
	a, b, counts := between(r, 2, 6), oneOf(r, 1, 2, 3, 4), several(r, 3+r.IntN(3), 1, 8)
	n, total := float64(len(counts)), floats.Sum(counts)
	return sum{
		answer: (a + total) / (b + n),
		slips:  slips{"data": total / n, "prior": a / b, "swapped": (a + n) / (b + total)},
		values: values{"a": a, "b": b, "n": n, "total": total, "shape": a + total, "rate": b + n},
		lists:  lists{"counts": counts},
	}
}
