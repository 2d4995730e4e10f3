package dist

import (
	"carlo/engine/dist/law"
	"carlo/engine/exact"
)

// Table is F⁻¹ as polynomials, in rows placed so that F(x) misses u by at most 1e-10.
type Table struct{ table *table }

// Tabulate returns a continuous d's table, whether or not its F⁻¹ has a closed form.
func Tabulate(d Density) Table { return Table{cacheOf(d).tableOf(d)} }

// Quantile sets dst to F⁻¹(u), for u in (0, 1). dst may be u.
func (t Table) Quantile(dst, u []float64) { t.table.invert(dst, u) }

// Levels returns the u at which each row starts.
func (t Table) Levels() []float64 {
	levels := make([]float64, len(t.table.rows))
	for i := range levels {
		levels[i] = t.table.rows[i].start
	}
	return levels
}

// SetUpCost returns the number of values of f̃ that inversion needs before its
// first draw: those of the quadrature behind a table, or 0 if F⁻¹ has a closed form.
func SetUpCost(d Density) (evaluations int) {
	if n, ok := unscaled(d).(*named); ok && n.quantile != nil && n.law != law.Normal && n.law != law.LogNormal {
		return 0
	}
	if IsDiscrete(d) {
		return len(asDiscrete(d).steps)
	}
	_, _ = exact.Integrate(exact.Positive(func(dst, x []float64) { // only the count is wanted
		evaluations += len(x)
		d.LogDensities(dst, x)
	}), d.Support().anchors(landmarksOf(d)))
	return evaluations
}
