package frame

import (
	"cmp"
	"math"
	"slices"
)

// Panel is one plot. Panels stack from the top unless they stand Beside.
type Panel struct {
	Title string
	X, Y  Axis
	// Marks are drawn in order, later over earlier, and clipped to the axes.
	Marks []Mark
	// Height is the row's share of the height, and Width the panel's share of
	// its row. 0 means 1. A row takes its Height from its first panel.
	Height, Width float64
	// Beside puts the panel to the right of the one before it.
	Beside bool
	// Detail leaves the panel out of a small window.
	Detail bool
	// EqualScales makes a unit as long across as up, by widening the x axis.
	EqualScales bool
}

// Add appends marks.
func (p *Panel) Add(marks ...Mark) { p.Marks = append(p.Marks, marks...) }

// With returns the panel with more marks, and leaves the original as it was.
func (p Panel) With(marks ...Mark) Panel {
	p.Marks = slices.Concat(p.Marks, marks)
	return p
}

// Heading returns the words over the panel.
func (p Panel) Heading() string { return cmp.Or(p.Title, p.Y.Label) }

// Legends returns the marks that are written beside the heading.
func (p Panel) Legends() (found []Legend) {
	for _, mark := range p.Marks {
		if l, ok := mark.(Legend); ok {
			found = append(found, l)
		}
	}
	return found
}

// Exemplar returns the mark that a role's legend is a sample of, or nil for a line.
func (p Panel) Exemplar(role Role) (found Mark) {
	for _, mark := range p.Marks {
		if m, ok := mark.(Points); ok && m.Role == role {
			return m
		} else if m, ok := mark.(Stems); ok && m.Role == role {
			found = m
		} else if m, ok := mark.(Bars); ok && m.Role == role {
			found = m
		} else if m, ok := mark.(Area); ok && m.Role == role && found == nil {
			found = m
		}
	}
	return found
}

// Axis is a range of data coordinates. A panel whose X equals that of the
// panel below it shares that panel's tick labels.
type Axis struct {
	Min, Max float64
	Label    string
	Log      bool
	// Ticks replaces the round values that would be chosen.
	Ticks []Tick
	// Bare leaves out the tick labels, where the scale means nothing.
	Bare bool
}

// Tick is a labelled position on an axis.
type Tick struct {
	At    float64
	Label string
}

// Ticks returns ticks at these values, each labelled by write.
func Ticks(write func(float64) string, at ...float64) (ticks []Tick) {
	for _, v := range at {
		ticks = append(ticks, Tick{v, write(v)})
	}
	return ticks
}

// Titled returns the axis with a label.
func (a Axis) Titled(label string) Axis { a.Label = label; return a }

// Fraction returns where v lies along the axis: 0 at Min and 1 at Max. On a
// log axis, v ≤ 0 lies at −Inf.
func (a Axis) Fraction(v float64) float64 {
	if a.Log {
		return math.Log(max(v, 0)/a.Min) / math.Log(a.Max/a.Min)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// At is the inverse of Fraction.
func (a Axis) At(fraction float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, fraction)
	}
	return a.Min + fraction*(a.Max-a.Min)
}

// Grid returns n ≥ 2 values evenly spread along the axis, ends included.
func (a Axis) Grid(n int) []float64 {
	grid := make([]float64, n)
	for i := range grid {
		grid[i] = a.At(float64(i) / float64(n-1))
	}
	return grid
}

// SameScale reports whether two axes place every value alike.
func (a Axis) SameScale(b Axis) bool { return a.Min == b.Min && a.Max == b.Max && a.Log == b.Log }

// Rows groups panels into rows, with or without the Detail panels.
func Rows(panels []Panel, detail bool) [][]Panel {
	var rows [][]Panel
	fresh := true
	for _, p := range panels {
		fresh = fresh || !p.Beside
		if p.Detail && !detail {
			continue
		}
		if fresh {
			rows, fresh = append(rows, nil), false
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], p)
	}
	return rows
}
