package laplace

import "carlo/engine/dist"

// Cost returns the number of values of f̃ that the climb from start takes,
// those that choose the spacing of its differences included.
func Cost(f dist.Density, start float64) int {
	meter := &metered{Density: f}
	climb(meter, start)
	return meter.evaluations
}

type metered struct {
	dist.Density
	evaluations int
}

func (m *metered) LogDensity(dst, x []float64) {
	m.evaluations += len(x)
	m.Density.LogDensity(dst, x)
}
