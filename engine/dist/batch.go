package dist

// Batch is a Target in several dimensions whose log density is cheaper many points at a time.
type Batch interface {
	Target
	// LogDensityAtEach sets dst[i] to LogDensity, but for rounding, at (x[0][i], x[1][i], …).
	LogDensityAtEach(dst []float64, x [][]float64)
}
