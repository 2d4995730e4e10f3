package dist

import (
	"fmt"
	"slices"
	"sync"

	"carlo/engine/exact"
)

// numeric holds what is worked out about a density on first use.
type numeric struct {
	piecesOnce, tableOnce, gridOnce sync.Once

	pieces exact.Cumulative
	table  *table
	grid   []float64
}

// shaped is a density that knows where its features are.
type shaped interface {
	// landmarks returns the x at which it may peak, jump or blow up.
	landmarks() []float64
	cache() *numeric
}

func (n *numeric) cache() *numeric { return n }

// unscaled strips the factors from a kernel, which leaves the same distribution.
func unscaled(d Density) Density {
	if u, ok := d.(Univariate); ok {
		return unscaled(u.Density)
	}
	if s, ok := d.(*scaled); ok {
		return unscaled(s.Density)
	}
	return d
}

func landmarksOf(d Density) []float64 {
	ends := []float64{d.Support().Lo, d.Support().Hi}
	switch d := unscaled(d).(type) {
	case shaped:
		return append(ends, d.landmarks()...)
	case *discrete:
		return append(ends, d.marks...)
	}
	return append(ends, QuantileAt(d, 0.5))
}

func cacheOf(d Density) *numeric {
	if s, ok := unscaled(d).(shaped); ok {
		return s.cache()
	}
	return new(numeric)
}

// piecesOf returns a continuous d's distribution by quadrature. Whatever was
// parsed brings its own, and a named density with sensible arguments has one.
func piecesOf(d Density) exact.Cumulative {
	n := cacheOf(d)
	n.piecesOnce.Do(func() {
		integral, err := exact.Integrate(exact.Positive(d.LogDensities), d.Support().anchors(landmarksOf(d)))
		if integral == nil {
			panic(fmt.Sprintf("%s has an argument out of range: %v", d, err))
		}
		n.pieces = integral.Cumulative()
	})
	return n.pieces
}

func (n *numeric) tableOf(d Density) *table {
	n.tableOnce.Do(func() { n.table = newTable(piecesOf(d), d.Support()) })
	return n.table
}

// gridOf returns points that show all of d's shape. Callers must not change them.
func gridOf(d Density) []float64 {
	n := cacheOf(d)
	n.gridOnce.Do(func() { n.grid = piecesOf(d).Grid() })
	return n.grid
}

var normalTable numeric

// standardNormal returns the one table that every normal density shares.
func standardNormal() *table {
	normalTable.tableOnce.Do(func() { normalTable.table = newTable(piecesOf(Normal(0, 1)), Line) })
	return normalTable.table
}

func (v Interval) anchors(landmarks ...[]float64) []float64 {
	return exact.Anchors(v.Lo, v.Hi, slices.Concat(landmarks...))
}

func (m *mixture) landmarks() (all []float64) {
	for _, part := range m.parts {
		all = append(all, landmarksOf(part)...)
	}
	return all
}
