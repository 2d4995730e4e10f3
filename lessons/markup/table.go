package markup

import (
	"iter"
	"math"
	"slices"
)

// Blocks yields the rows of each table together, and every other line alone.
func Blocks(lines []Line) iter.Seq[[]Line] {
	return func(yield func([]Line) bool) {
		for start, i := 0, 1; i <= len(lines); i++ {
			if i < len(lines) && lines[start].Cells != nil && lines[i].Cells != nil {
				continue
			}
			if !yield(lines[start:i]) {
				return
			}
			start = i
		}
	}
}

// ColumnWidths shares a width among the columns of a table, which stand a gap
// apart. If they do not all fit, the widest are narrowed to one whole number.
func ColumnWidths(rows []Line, width, gap float64, measure func([]Span) float64) (widths []float64) {
	for _, row := range rows {
		widths = append(widths, make([]float64, max(0, len(row.Cells)-len(widths)))...)
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], measure(cell.Spans))
		}
	}
	room, most := width-gap*float64(len(widths)-1), math.Inf(1)
	for i, needed := range slices.Sorted(slices.Values(widths)) {
		if share := room / float64(len(widths)-i); needed > share {
			most = max(1, math.Floor(share))
			break
		}
		room -= needed
	}
	for i := range widths {
		widths[i] = min(widths[i], most)
	}
	return widths
}
