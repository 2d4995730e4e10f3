package dist

import (
	"carlo/engine/exact"
	"carlo/engine/vec"
)

// LogAt returns log f̃(x).
func LogAt(d Density, x float64) float64 { return logAt(d.LogDensities, x) }

func logAt(f exact.Func, x float64) float64 {
	v := scratches.Get().(*scratch)
	defer scratches.Put(v)
	v[1] = x
	f(v[:1], v[1:2])
	return v[0]
}

// PDF returns the normalised density at each of xs.
func PDF(d Density, xs []float64) []float64 {
	ys := make([]float64, len(xs))
	logPDF(d, ys, xs)
	vec.Exp(ys, ys)
	return ys
}

func logPDF(d Density, dst, x []float64) {
	d.LogDensities(dst, x)
	vec.Affine(dst, 1, dst, -d.LogConstant())
}

// QuantileAt returns F⁻¹(u). At 0 and 1 that is an end of the support.
func QuantileAt(d Density, u float64) float64 {
	switch {
	case u <= 0:
		return d.Support().Lo
	case u >= 1:
		return d.Support().Hi
	}
	v := []float64{u}
	d.Quantile(v, v)
	return v[0]
}

// Normalised reports whether f̃ integrates to 1.
func Normalised(d Density) bool { return d.LogConstant() == 0 }
