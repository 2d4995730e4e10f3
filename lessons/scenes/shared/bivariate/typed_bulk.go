package bivariate

import (
	"math"

	"carlo/engine/dist"
)

// LogDensityAtEach makes f a dist.Batch.
func (f *typed) LogDensityAtEach(dst []float64, x [][]float64) {
	f.formula.LogDensity(dst, x[0], x[1])
	if f.limits == [2]dist.Interval{dist.Line, dist.Line} {
		return
	}
	for i := range dst {
		if f.outside([]float64{x[0][i], x[1][i]}) {
			dst[i] = math.Inf(-1)
		}
	}
}
