package logistic

import (
	"math"

	"carlo/engine/vec"
)

// LogDensityAtEach makes m a dist.Batch. It takes a row of the data at a time, for all
// the points at once, and takes many logarithms as one: that of Π(1 + eᵃ).
func (m *Model) LogDensityAtEach(dst []float64, theta [][]float64) {
	const rowsAProduct = 24
	n := len(dst)
	if len(m.batch) < 2*n {
		m.batch = make([]float64, 2*n)
	}
	term, product := m.batch[:n], m.batch[n:][:n]
	clear(dst)
	for j, v := range theta {
		vec.Affine(term, -0.5/(m.Prior*m.Prior), v, m.hits[j])
		vec.Mul(term, term, v)
		vec.Add(dst, dst, term)
	}
	vec.Fill(product, 1)
	for i, trials := range m.Trials {
		vec.AddScaled(term, theta[len(m.X)][:n], m.z[0][i], theta[0])
		for j := 1; j < len(m.X); j++ {
			vec.AddScaled(term, term, m.z[j][i], theta[j])
		}
		vec.Exp(term, term)
		vec.Affine(term, 1, term, 1)
		vec.Mul(product, product, term)
		if i+1 == len(m.Trials) || m.Trials[i+1] != trials || (i+1)%rowsAProduct == 0 {
			vec.Log(product, product)
			vec.AddScaled(dst, dst, -trials, product)
			vec.Fill(product, 1)
		}
	}
	for i, logF := range dst {
		if !(logF > -math.MaxFloat64) { // the product overflowed
			var point []float64
			for _, v := range theta {
				point = append(point, v[i])
			}
			dst[i] = m.LogDensity(point)
		}
	}
}
