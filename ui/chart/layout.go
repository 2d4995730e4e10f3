package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
)

// Under these sizes a panel is left out.
const squeezedRows, squeezedColumns = 2, 12

// margin is the rows of text round a row of panels: each is 0 or 1.
type margin struct{ heading, numbers, label, gap int }

// margins returns those of each row, and the rows that are left for the plots.
func margins(rows [][]frame.Panel, onGrid bool, height int) (all []margin, room int) {
	room = height
	for i, row := range rows {
		some := func(has func(p frame.Panel) bool) int {
			if slices.ContainsFunc(row, has) {
				return 1
			}
			return 0
		}
		m, last := margin{heading: some(func(p frame.Panel) bool { return p.Heading() != "" || p.Legends() != nil })}, i == len(rows)-1
		if last || !shareX(row, rows[i+1]) {
			m.numbers = some(func(p frame.Panel) bool { return !p.X.Bare })
			// In a small chart of cells the axis's label is written on the axis.
			m.label = some(func(p frame.Panel) bool { return p.X.Label != "" && (!onGrid || height >= roomyRows) })
			if height >= roomyRows && !last {
				m.gap = 1 - m.label
			}
		}
		all, room = append(all, m), room-m.heading-m.numbers-m.label-m.gap
	}
	return all, room
}

// shareX reports whether the x tick labels of the row below serve a row too.
func shareX(row, below []frame.Panel) bool {
	return slices.EqualFunc(row, below, func(p, q frame.Panel) bool { return p.X.SameScale(q.X) && p.Width == q.Width })
}

// layOut shares so many cells among the panels, and draws them. Each row of plots is at least so high, if there is room.
func layOut(s surface, panels []frame.Panel, width, height, least int) {
	rows := frame.Rows(panels, true)
	around, room := margins(rows, s.onGrid(), height)
	for len(rows) > 0 && room < squeezedRows*len(rows) {
		rows = rows[:len(rows)-1]
		around, room = margins(rows, s.onGrid(), height)
	}
	if len(rows) == 0 || width < squeezedColumns {
		return
	}
	var weights []float64
	for _, row := range rows {
		weights = append(weights, cmp.Or(row[0].Height, 1))
	}
	// A spare row would make one of several like panels look taller than it is.
	if !slices.ContainsFunc(rows, func(row []frame.Panel) bool {
		return row[0].Height != rows[0][0].Height || !row[0].Y.SameScale(rows[0][0].Y)
	}) {
		room -= room % len(rows)
	}
	heights := share(room, weights, least)

	plots, indent := make([][]*plot, len(rows)), 0
	for i := len(rows) - 1; i >= 0; i-- {
		for j, p := range rows[i][:min(len(rows[i]), width/squeezedColumns)] {
			if i < len(rows)-1 && shareX(rows[i], rows[i+1]) {
				p.X = plots[i+1][j].X
			}
			plots[i] = append(plots[i], &plot{surface: s, Panel: p, margin: around[i], y: yAxis(s, p.Y, panels, heights[i])})
		}
		indent = max(indent, plots[i][0].gutter())
	}
	top := 0
	for i, row := range plots {
		m := around[i]
		drawRow(row, indent, width, top+m.heading, heights[i])
		top += m.heading + heights[i] + m.numbers + m.label + m.gap
	}
}

// drawRow draws plots side by side. Their axes run through the middle of cells, as box-drawing characters do.
func drawRow(row []*plot, indent, width, top, height int) {
	var weights []float64
	for _, p := range row {
		weights = append(weights, cmp.Or(p.Width, 1))
	}
	const inset = 1e-6 // keeps the top and right edges inside their cells
	const gap = 2
	left := 0
	for i, w := range share(width+gap, weights, leastColumns) {
		p, right := row[i], left+w-gap
		if i > 0 {
			indent = p.gutter()
		}
		p.span = canvas.Box(float64(left)*column, float64(top), float64(right)*column, float64(top+height))
		p.box = canvas.Box((float64(left+min(indent, w-gap-4))+0.5)*column, p.span.Min.Y+inset, p.span.Max.X-inset, p.span.Max.Y-0.5)
		if !p.onGrid() {
			p.box.Min.Y, p.box.Max.X = p.box.Min.Y+0.35, p.box.Max.X-0.3 // room for a marker or a number at the edge
		}
		if extra := (p.y.Max-p.y.Min)*p.box.Size().X/p.box.Size().Y - (p.X.Max - p.X.Min); p.EqualScales && extra > 0 {
			p.X.Min, p.X.Max = p.X.Min-extra/2, p.X.Max+extra/2
		}
		p.x = xAxis(p.surface, p.X, p.box.Size().X/column)
		p.draw()
		left += w
	}
}

// share splits total by weight, giving each at least least if there is enough.
func share(total int, weights []float64, least int) []int {
	least = min(least, total/len(weights))
	sum, order := floats.Sum(weights), indices(len(weights))
	// The lightest go first, so that the rest share the cost of raising them.
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(weights[i], weights[j]) })
	parts := make([]int, len(weights))
	for _, i := range order {
		w := weights[i]
		parts[i] = max(int(math.Floor(float64(total)*w/sum+1e-6)), least)
		total, sum = total-parts[i], sum-w
	}
	return parts
}

// plot is a panel in its place.
type plot struct {
	surface
	frame.Panel
	margin
	x, y axis
	// box is inside the axes, and span also has the numbers to their left.
	box, span rect
}

func (p *plot) draw() {
	for _, mark := range p.Marks {
		if m, ok := mark.(frame.Listing); ok {
			p.drawListing(m)
			return
		}
	}
	if !p.isDiagram() {
		p.drawAxes()
	}
	drawn := p.drawMarks()
	p.drawWords(drawn, p.drawHeading())
}

// isDiagram reports whether the axes would say nothing, and hold nothing up.
func (p *plot) isDiagram() bool {
	return p.X.Bare && p.Y.Bare && p.X.Label+p.Y.Label == "" && !has[frame.Bars](p) && !has[frame.Stems](p) && !has[frame.Area](p)
}

// has reports whether a plot has a mark of one kind.
func has[M frame.Mark](p *plot) bool {
	return slices.ContainsFunc(p.Marks, func(m frame.Mark) bool { _, ok := m.(M); return ok })
}

// place returns where data lies. An infinite value lies far away, so that a
// line to it still has a direction. Rounding does not take a value at the end
// of an axis out of the box.
func (p *plot) place(x, y float64) point {
	const far, slack = 1e6, 1e-9
	fraction := func(a axis, v float64) float64 { return slack + (1-2*slack)*min(max(a.Fraction(v), -far), far) }
	return point{X: p.box.Min.X + fraction(p.x, x)*p.box.Size().X, Y: p.box.Max.Y - fraction(p.y, y)*p.box.Size().Y}
}

func isGap(at point) bool { return math.IsNaN(at.X + at.Y) }
