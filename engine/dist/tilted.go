package dist

import "carlo/engine/vec"

// Tilted returns f̃(x)·w(x)^power as the target of a chain. Only its log density is
// changed: it may have no finite area, so its quantiles and the rest are still f's,
// and serve just to say roughly where it lies.
func Tilted(f Density, logW func(dst, x []float64), power float64) Target {
	tilted := *of(f)
	tilted.logF = func(dst, x []float64) {
		w := make([]float64, len(dst))
		logW(w, x)
		f.LogDensities(dst, x)
		vec.AddScaled(dst, dst, power, w)
	}
	return &tilted
}
