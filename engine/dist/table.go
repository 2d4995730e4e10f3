package dist

import (
	"math"
	"slices"

	"carlo/engine/exact"
)

// Table is a quantile function as polynomials in u, after Derflinger, Hörmann
// and Leydold (2010), "Random variate generation by numerical inversion when
// only the density is known".
type Table struct {
	rows   []row
	guide  [guideSize]int32 // the row that holds u = i/guideSize
	lo, hi float64          // just inside the support, where the density is finite
}

const (
	guideSize = 4096
	order     = 5
	uError    = 1e-10 // the most by which F(x) may miss u
	tailError = 1e-6  // and the most as a share of the tail beyond x

	leastPositive = 1e-300 // a draw that would be nearer to zero is this
)

// row gives x = Σ c[k]·(u − start)ᵏ for start ≤ u < end. It fills one cache line.
type row struct {
	start, end float64
	c          [order + 1]float64
}

func (r *row) at(v float64) float64 {
	v2 := v * v
	return r.c[0] + v*(r.c[1]+v*r.c[2]+v2*(r.c[3]+v*r.c[4]+v2*r.c[5]))
}

// Tabulate returns a continuous d's table, whether or not its F⁻¹ has a closed form.
func Tabulate(d Density) *Table { return of(d).table() }

// SetUpCost returns the number of values of f̃ that inversion needs before its
// first draw: those of the quadrature behind a table, or 0 if F⁻¹ has a closed form.
func SetUpCost(d Density) (evaluations int) {
	if slices.Contains(closedForms, of(d).law) {
		return 0
	}
	if IsDiscrete(d) {
		return len(of(d).discrete.steps)
	}
	_, _ = exact.Integrate(exact.Positive(func(dst, x []float64) { // only the count is wanted
		evaluations += len(x)
		d.LogDensities(dst, x)
	}), d.Support().anchors(landmarksOf(d)))
	return evaluations
}

// Levels returns the u at which each row starts.
func (t *Table) Levels() (levels []float64) {
	for _, r := range t.rows {
		levels = append(levels, r.start)
	}
	return levels
}

// Quantile sets dst to F⁻¹(u), for u in (0, 1). dst may be u.
func (t *Table) Quantile(dst, u []float64) {
	rows, lo, hi := t.rows, t.lo, t.hi
	for i, u := range u[:len(dst)] {
		k := t.guide[int(u*guideSize)&(guideSize-1)]
		r := &rows[k]
		for u >= r.end {
			k++
			r = &rows[k]
		}
		x := r.at(u - r.start)
		if x < lo {
			x = lo
		} else if x > hi {
			x = hi
		}
		dst[i] = x
	}
}

func newTable(pieces exact.Cumulative, support Interval) *Table {
	t := &Table{lo: math.Nextafter(support.Lo, support.Hi), hi: math.Nextafter(support.Hi, support.Lo), rows: make([]row, 0, 512)}
	if support.Lo == 0 {
		t.lo = leastPositive
	}
	for i := range pieces {
		t.fit(&pieces[i], -1, 1)
	}
	t.rows[len(t.rows)-1].end = math.NaN() // no u passes it, so every search stops
	k := 0
	for i := range t.guide {
		for float64(i)/guideSize >= t.rows[k].end {
			k++
		}
		t.guide[i] = int32(k)
	}
	return t
}

// chebyshevPoints lie on [0, 1]. The polynomial goes through the
// even ones, and is tested at the odd ones.
var chebyshevPoints = [2*order + 1]float64{0, 0.0244717, 0.0954915, 0.2061074, 0.3454915, 0.5, 0.6545085, 0.7938926, 0.9045085, 0.9755283, 1}

// fit adds rows for the part of a piece between two points of its own scale.
func (t *Table) fit(p *exact.Piece, from, to float64) {
	before, upTo := p.MassTo(from), p.MassTo(to)
	mass, below, above := upTo-before, p.Below+before, p.Above+(p.Mass-upTo)
	allowed := max(1e-17, min(uError, tailError*min(below, above)))
	if p.Error > tailError*p.Mass { // there is no use in following noise
		allowed = max(allowed, min(uError, p.Error))
	}
	r := row{c: [order + 1]float64{p.X(from), p.X(to) - p.X(from)}}
	if mass > allowed && to-from > 1e-15 {
		var x, v [len(chebyshevPoints)]float64
		for i, point := range chebyshevPoints {
			s := from + point*(to-from)
			x[i], v[i] = p.X(s), (p.MassTo(s)-before)/mass
		}
		// The test points say nothing of a tail that is much smaller than the row.
		reachesTail := mass > 30*max(min(below, above), 1e-16)
		r = interpolate(&x, &v)
		if reachesTail || !r.fits(&x, &v, allowed/mass/2) {
			t.fit(p, from, (from+to)/2)
			t.fit(p, (from+to)/2, to)
			return
		}
	}
	r.end = below + mass
	if above < below {
		r.end = 1 - above
	}
	if n := len(t.rows); n > 0 {
		r.start = t.rows[n-1].end
	}
	if r.end-r.start < 1e-30 {
		return
	}
	for k, width := 1, 1.0; k <= order; k++ {
		width *= r.end - r.start
		r.c[k] /= width
	}
	t.rows = append(t.rows, r)
}

// interpolate returns the polynomial x(v) through the even points, by Newton's divided differences.
func interpolate(x, v *[len(chebyshevPoints)]float64) (r row) {
	for k := range r.c {
		r.c[k] = x[2*k]
	}
	for gap := 1; gap <= order; gap++ {
		for k := order; k >= gap; k-- {
			r.c[k] = (r.c[k] - r.c[k-1]) / (v[2*k] - v[2*(k-gap)])
		}
	}
	for node := order - 1; node > 0; node-- {
		for k := node; k < order; k++ {
			r.c[k] -= v[2*node] * r.c[k+1]
		}
	}
	return r
}

// fits reports whether the row's error in v is allowed, or is only the rounding of x.
func (r *row) fits(x, v *[len(chebyshevPoints)]float64, allowed float64) bool {
	for i := 1; i < len(x); i += 2 {
		miss, slope := math.Abs(r.at(v[i])-x[i]), (x[i+1]-x[i-1])/(v[i+1]-v[i-1])
		if !(miss <= allowed*slope+0x1p-49*math.Abs(x[i])+leastPositive) {
			return false
		}
	}
	return true
}
