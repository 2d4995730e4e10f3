package dist

import (
	"math"
	"strings"

	"carlo/engine/num"
	"carlo/engine/vec"

	"gonum.org/v1/gonum/floats"
)

type mixture struct {
	parts      []Density
	weights    []float64 // they sum to 1
	logFactors []float64 // log weight − the part's LogConstant
}

// Mixture is Σ weights[i]·parts[i], normalised. The weights must be positive.
func Mixture(weights []float64, parts []Density) Density {
	if len(parts) == 1 && Normalised(parts[0]) {
		return parts[0]
	}
	m, total, support := &mixture{parts: parts}, floats.Sum(weights), parts[0].Support()
	var terms []string
	for i, part := range parts {
		m.weights = append(m.weights, weights[i]/total)
		m.logFactors = append(m.logFactors, math.Log(m.weights[i])-part.LogConstant())
		terms, support = append(terms, timesText(m.logFactors[i], part)), support.hull(part.Support())
	}
	d := newDensity(strings.Join(terms, "+"), support, m.logDensity, landmarksOf(parts...))
	d.parts, d.cdf, d.moments = parts, m.cdf, m.moments
	return d
}

func (m *mixture) logDensity(dst, x []float64) {
	inChunks(dst, x, func(dst, x, term []float64) {
		vec.Fill(dst, 0)
		for i, part := range m.parts {
			part.LogDensities(term, x)
			vec.Affine(term, 1, term, m.logFactors[i])
			vec.Exp(term, term)
			vec.Add(dst, dst, term)
		}
		vec.Log(dst, dst)
		const limit = 690 // the largest log that the sum holds to full precision
		if vec.SquaresAbout(dst, 0) < limit*limit {
			return
		}
		far := term[:0]
		for i, v := range dst {
			if math.Abs(v) > limit {
				far = append(far, x[i])
			}
		}
		inChunks(far, far, m.logFarOut)
		for i, v := range dst {
			if math.Abs(v) > limit {
				dst[i], far = far[0], far[1:]
			}
		}
	})
}

// logFarOut adds the terms as logarithms, for the tails where every one underflows. dst may be x.
func (m *mixture) logFarOut(dst, x, sum []float64) {
	vec.Fill(sum, math.Inf(-1))
	for i, part := range m.parts {
		inChunks(sum, x, func(sum, x, term []float64) {
			part.LogDensities(term, x)
			for j, v := range term {
				sum[j] = logAdd(sum[j], v+m.logFactors[i])
			}
		})
	}
	copy(dst, sum)
}

// logAdd returns log(eᵃ + eᵇ).
func logAdd(a, b float64) float64 {
	if gap := math.Abs(a - b); gap < 40 {
		return max(a, b) + math.Log1p(math.Exp(-gap))
	}
	return max(a, b)
}

func (m *mixture) average(of func(Density) float64) (sum float64) {
	for i, part := range m.parts {
		sum += m.weights[i] * of(part)
	}
	return sum
}

func (m *mixture) cdf(x float64) float64 {
	return min(1, m.average(func(part Density) float64 { return part.CDF(x) }))
}

func (m *mixture) moments() (mean, variance float64) {
	mean = m.average(Density.Mean)
	if !num.Finite(mean) {
		return mean, math.Inf(1)
	}
	return mean, m.average(func(part Density) float64 { return part.Variance() + math.Pow(part.Mean()-mean, 2) })
}
