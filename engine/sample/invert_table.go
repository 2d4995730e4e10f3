package sample

import (
	"carlo/engine/dist"
	"carlo/engine/vec"
)

// EvenTable is the table that one writes first: F⁻¹ at evenly spaced u, with
// straight lines between. A u beyond its ends gets the end row. For one that
// gives right draws, see dist.Tabulate.
type EvenTable struct{ U, X []float64 }

// NewEvenTable tabulates f in rows ≥ 2 rows, over levels at which F⁻¹ is finite.
func NewEvenTable(f dist.Density, rows int, levels dist.Interval) EvenTable {
	t := EvenTable{make([]float64, rows), make([]float64, rows)}
	for i := range rows {
		t.U[i] = levels.Lo + float64(i)/float64(rows-1)*(levels.Hi-levels.Lo)
		t.X[i] = dist.QuantileAt(f, t.U[i])
	}
	return t
}

// Quantile sets dst to the table's F⁻¹(u).
func (t EvenTable) Quantile(dst, u []float64) {
	last := len(t.U) - 1
	scale := float64(last) / (t.U[last] - t.U[0])
	for i := range dst {
		place := min(max((u[i]-t.U[0])*scale, 0), float64(last))
		row := min(int(place), last-1)
		dst[i] = t.X[row] + (place-float64(row))*(t.X[row+1]-t.X[row])
	}
}

// Cut is a table with only the rows for Levels. A u beyond them gets the end
// row, so the tails are lost.
type Cut struct {
	Table  Inverse
	Levels dist.Interval
}

// Quantile sets dst to the table's F⁻¹(u).
func (c Cut) Quantile(dst, u []float64) {
	copy(dst, u)
	vec.FillOutside(dst, dst, c.Levels.Lo, 1, c.Levels.Lo)
	vec.FillOutside(dst, dst, 0, c.Levels.Hi, c.Levels.Hi)
	c.Table.Quantile(dst, dst)
}
