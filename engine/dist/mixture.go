package dist

import (
	"math"
	"strings"

	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/engine/vec"

	"gonum.org/v1/gonum/floats"
)

type mixture struct {
	weights    []float64 // they sum to 1
	logFactors []float64 // log weight − the part's LogConstant
	parts      []Density
	numeric
}

// Mixture is Σ weights[i]·parts[i], normalised. The weights must be positive.
func Mixture(weights []float64, parts []Density) Density {
	if len(parts) == 1 && Normalised(parts[0]) {
		return parts[0]
	}
	m, total := &mixture{parts: parts}, floats.Sum(weights)
	for i, w := range weights {
		m.weights = append(m.weights, w/total)
		m.logFactors = append(m.logFactors, math.Log(w/total)-parts[i].LogConstant())
	}
	return m
}

func (m *mixture) LogDensities(dst, x []float64) {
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

// logFarOut takes each point's terms relative to the greatest of them, for the
// tails where every term underflows. dst may be x.
func (m *mixture) logFarOut(dst, x, top []float64) {
	sum, term := scratches.Get().(*scratch), scratches.Get().(*scratch)
	defer scratches.Put(sum)
	defer scratches.Put(term)
	sums, terms := sum[:len(x)], term[:len(x)]
	vec.Fill(top, -math.MaxFloat64)
	for i, part := range m.parts {
		part.LogDensities(terms, x)
		for j, v := range terms {
			if v+m.logFactors[i] > top[j] && v < math.Inf(1) {
				top[j] = v + m.logFactors[i]
			}
		}
	}
	clear(sums)
	for i, part := range m.parts {
		part.LogDensities(terms, x)
		vec.Affine(terms, 1, terms, m.logFactors[i])
		vec.Sub(terms, terms, top)
		vec.Exp(terms, terms)
		vec.Add(sums, sums, terms)
	}
	vec.Log(sums, sums)
	vec.Add(dst, top, sums)
}

func (m *mixture) average(of func(Density) float64) (sum float64) {
	for i, part := range m.parts {
		sum += m.weights[i] * of(part)
	}
	return sum
}

func (m *mixture) LogConstant() float64                { return 0 }
func (m *mixture) Quantile(dst, u []float64)           { m.tableOf(m).invert(dst, u) }
func (m *mixture) Draw(dst []float64, src *rng.Source) { drawByInversion(m, dst, src) }
func (m *mixture) Mean() float64                       { return m.average(Density.Mean) }

func (m *mixture) CDF(x float64) float64 {
	return min(1, m.average(func(part Density) float64 { return part.CDF(x) }))
}

func (m *mixture) Variance() float64 {
	mean := m.Mean()
	if !num.Finite(mean) {
		return math.Inf(1)
	}
	return m.average(func(part Density) float64 { return part.Variance() + math.Pow(part.Mean()-mean, 2) })
}

func (m *mixture) Support() Interval {
	support := m.parts[0].Support()
	for _, part := range m.parts {
		support = support.hull(part.Support())
	}
	return support
}

func (m *mixture) String() string {
	terms := make([]string, len(m.parts))
	for i, part := range m.parts {
		terms[i] = timesText(math.Exp(m.logFactors[i]), part)
	}
	return strings.Join(terms, "+")
}

func timesText(factor float64, d Density) string {
	if _, single := d.(*named); single {
		return numberText(factor) + "*" + d.String()
	}
	return numberText(factor) + "*(" + d.String() + ")"
}

type scaled struct {
	Density
	logFactor float64
}

// Scaled is d with its kernel f̃ multiplied by exp(logFactor). Its draws and moments are d's.
func Scaled(d Density, logFactor float64) Density { return &scaled{d, logFactor} }

func (s *scaled) LogDensities(dst, x []float64) {
	s.Density.LogDensities(dst, x)
	vec.Affine(dst, 1, dst, s.logFactor)
}

func (s *scaled) LogConstant() float64 { return s.Density.LogConstant() + s.logFactor }

func (s *scaled) String() string {
	if math.Abs(s.logFactor) > 600 {
		return "exp(" + numberText(s.logFactor) + ")*(" + s.Density.String() + ")"
	}
	return timesText(math.Exp(s.logFactor), s.Density)
}
