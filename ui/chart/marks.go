package chart

import (
	"math"
	"slices"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/theme"
)

const markerRadius, dotRadius = 0.19, 0.08

// stroke is a mark's lines as they were drawn, which words must keep clear of.
type stroke struct {
	mark  frame.Mark
	role  frame.Role
	lines [][]point
}

// drawMarks draws the fills, and over them the other marks in order.
func (p *plot) drawMarks() (drawn []stroke) {
	markers, dots := 0, 0
	for _, mark := range p.Marks {
		switch m := mark.(type) {
		case frame.Area:
			p.drawArea(m)
		case frame.Bars:
			p.drawBars(m)
		case frame.Points:
			if m.Small {
				dots += len(m.X)
			} else {
				markers += len(m.X)
			}
		}
	}
	for _, mark := range p.Marks {
		with, lines := p.linesOf(mark)
		if with.role == frame.Muted || slices.ContainsFunc(lines, p.tangled) {
			with.width = thinWidth
		}
		for _, line := range lines {
			p.line(line, with)
		}
		switch m := mark.(type) {
		case frame.Trace:
			p.pointBeyond(m.Role, m.X, m.Y, 2)
		case frame.Bars:
			p.pointBeyondBars(m)
		case frame.Segments:
			if m.Arrows {
				p.drawHeads(lines, with)
			}
		case frame.Stems:
			p.pointBeyond(m.Role, m.X, m.Y, 0)
			if m.Capped {
				p.drawPoints(frame.Points{Role: m.Role, X: m.X, Y: m.Y}, 0.8*p.radius(len(m.X)), 0)
			}
		case frame.Points:
			p.drawPoints(m, p.radius(markers+dots/8), dots) // a dot takes far less room
			if len(m.X) == 1 && p.box.Contains(p.place(m.X[0], m.Y[0])) {
				with.role, lines = m.Role, [][]point{canvas.Around(p.place(m.X[0], m.Y[0]), point{X: 0.2, Y: 0.2}).Polygon()}
			}
		}
		drawn = append(drawn, stroke{mark, with.role, lines})
	}
	return drawn
}

// linesOf returns what is visible of a mark's lines, if it has any, and their pen.
func (p *plot) linesOf(mark frame.Mark) (with pen, lines [][]point) {
	switch m := mark.(type) {
	case frame.Curve:
		with, lines = pen{role: m.Role, width: curveWidth, dashed: m.Dashed}, p.clip(m.X, m.Y)
		if m.Thin {
			with.width = thinWidth
		}
		with.ruled = len(m.Y) > 1 && slices.Min(m.Y) == slices.Max(m.Y)
	case frame.Trace:
		// A line chart in cells has one row for each column, which is too coarse for a long series in a low plot.
		legible := p.span.Size().Y >= 10 || float64(len(m.X)) <= p.box.Size().X/column
		with, lines = pen{role: m.Role, width: traceWidth, series: legible}, p.clip(m.X, m.Y)
	case frame.Rule:
		with, lines = pen{role: m.Role, width: traceWidth, dashed: true, ruled: true}, p.clip([]float64{p.x.Min, p.x.Max}, []float64{m.At, m.At})
		with.coarse = slices.ContainsFunc(p.y.ticks, func(t frame.Tick) bool { return t.At == m.At })
		if m.Vertical {
			lines = p.clip([]float64{m.At, m.At}, []float64{p.y.Min, p.y.Max})
		}
	case frame.Segments:
		slanted := func(s frame.Segment) bool { return s.X0 != s.X1 && s.Y0 != s.Y1 }
		with = pen{role: m.Role, width: traceWidth, ruled: float64(len(m.Lines)) <= p.box.Size().X && !slices.ContainsFunc(m.Lines, slanted)}
		with.coarse = p.Y.Bare || m.Arrows
		for _, s := range m.Lines {
			lines = append(lines, p.clip([]float64{s.X0, s.X1}, []float64{s.Y0, s.Y1})...)
		}
	case frame.Stems:
		with = pen{role: m.Role, width: thinWidth}
		if float64(len(m.X)) <= p.box.Size().X/column {
			with.width, with.ruled = traceWidth, true
		}
		for i, x := range m.X {
			lines = append(lines, p.clip([]float64{x, x}, []float64{0, m.Y[i]})...)
		}
	}
	return with, lines
}

// clip returns the stretches of a series that lie in the box, by Liang and Barsky's method.
func (p *plot) clip(xs, ys []float64) (lines [][]point) {
	var a point
	joined := false
	for i, x := range xs {
		b, from, to := p.place(x, ys[i]), 0.0, 1.0
		if !p.box.Contains(a) || !p.box.Contains(b) {
			for _, d := range [2]struct{ start, run, lo, hi float64 }{{a.X, b.X - a.X, p.box.Min.X, p.box.Max.X}, {a.Y, b.Y - a.Y, p.box.Min.Y, p.box.Max.Y}} {
				enter, leave := (d.lo-d.start)/d.run, (d.hi-d.start)/d.run
				from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
			}
		}
		visible := i > 0 && from <= to
		if visible && !joined {
			lines = append(lines, []point{p.box.Clamp(a.Towards(b, from))})
		}
		if visible {
			lines[len(lines)-1] = append(lines[len(lines)-1], p.box.Clamp(a.Towards(b, to)))
		}
		a, joined = b, visible && to == 1
	}
	return lines
}

// tangled reports whether a line is so long that a broad pen would blot the plot.
func (p *plot) tangled(line []point) bool {
	total := 0.0
	for i := 1; i < len(line); i++ {
		total += line[i].Sub(line[i-1]).Len()
	}
	return total > 4*p.box.Size().Len()
}

// pointBeyond draws arrows, at least a gap apart, where values lie above or below the box.
func (p *plot) pointBeyond(role frame.Role, xs, ys []float64, gap float64) {
	last, inner := math.Inf(-1), p.box.Grow(0, -markerRadius)
	for i, x := range xs {
		at, glyph := p.place(x, ys[i]), p.symbols().Over
		if at.Y > p.box.Max.Y {
			glyph = p.symbols().Under
		}
		if edge := inner.Clamp(at); edge.X == at.X && !isGap(at) && !p.box.Contains(at) && math.Abs(at.X-last) >= gap {
			p.marker(glyph, edge, 1.3*markerRadius, role)
			last = at.X
		}
	}
}

// pointBeyondBars marks those that the top of the box cuts off.
func (p *plot) pointBeyondBars(m frame.Bars) {
	if m.Sideways {
		return
	}
	var cut frame.Points
	for i, height := range m.Heights {
		if p.y.Fraction(height) > 1.02 {
			cut.Add(m.Lo+(m.Hi-m.Lo)*(float64(i)+0.5)/float64(len(m.Heights)), height)
		}
	}
	p.pointBeyond(frame.Plain, cut.X, cut.Y, 2)
}

// drawHeads ends each line in an arrowhead.
func (p *plot) drawHeads(lines [][]point, with pen) {
	const length, halfWidth = 0.4, 0.2
	for _, line := range lines {
		tip := line[len(line)-1]
		run := tip.Sub(line[0])
		switch {
		case run.Len() < length:
		case p.onGrid():
			eighth := int(math.Round(math.Atan2(run.Y, run.X)/(math.Pi/4))+8) % 8
			p.marker(p.symbols().Heads[eighth], tip, 0, with.role)
		default:
			unit := run.Mul(1 / run.Len())
			base, side := tip.Sub(unit.Mul(length)), point{X: -unit.Y, Y: unit.X}.Mul(halfWidth)
			p.line([]point{base.Add(side), tip, base.Sub(side)}, with)
		}
	}
}

// radius makes markers smaller as so many of them fill the plot.
func (p *plot) radius(count int) float64 {
	return min(max(0.2*math.Sqrt(p.box.Size().X*p.box.Size().Y/float64(max(count, 1))), dotRadius), markerRadius)
}

// drawPoints draws a mark, in a plot that has so many small points in all. On a
// grid only the latest of those are drawn, or they would fill every cell.
func (p *plot) drawPoints(m frame.Points, radius float64, dots int) {
	glyph, first := p.symbols().Markers[m.Role], 0
	if len(m.X) == 1 {
		radius = 1.2 * markerRadius
	}
	if m.Small {
		glyph, radius = 0, max(dotRadius, 0.6*p.radius(dots))
	}
	if m.Small && p.onGrid() {
		most := p.box.Size().X / column * p.box.Size().Y
		if p.symbols().Glyphs != theme.Braille {
			most *= 0.4
		}
		first = int(float64(len(m.X)) * max(1-most/float64(dots+1), 0))
	}
	for i := first; i < len(m.X); i++ {
		if at := p.place(m.X[i], m.Y[i]); p.box.Contains(at) {
			p.marker(glyph, at, radius, m.Role)
		}
	}
}

// washed reports whether a role's areas are drawn in a pattern, so as to match their legend where
// a tint cannot. Among a cloud of points a pattern would be mottled, so there a grey tint is better.
func (p *plot) washed(role frame.Role) bool {
	_, isArea := p.Exemplar(role).(frame.Area)
	named := slices.ContainsFunc(p.Legends(), func(l frame.Legend) bool { return l.Role == role })
	cloud := slices.ContainsFunc(p.Marks, func(m frame.Mark) bool { points, ok := m.(frame.Points); return ok && points.Small })
	return isArea && named && (!p.symbols().Shaded() || p.symbols().GreyTint(role) && !cloud)
}

func (p *plot) drawArea(m frame.Area) {
	var upper, lower []point
	flush := func() {
		slices.Reverse(lower)
		if polygon := clipPolygon(append(upper, lower...), p.box); len(polygon) > 2 {
			p.area(polygon, m.Role, p.washed(m.Role))
		}
		upper, lower = nil, nil
	}
	for i, x := range m.X {
		hi, lo := p.place(x, m.Hi[i]), p.place(x, 0)
		if m.Lo != nil {
			lo = p.place(x, m.Lo[i])
		}
		// Shading over the whole height stays so when the axis is lengthened.
		if m.Role == frame.Muted && m.Hi[i] == p.Y.Max && lo.Y >= p.place(x, p.Y.Min).Y {
			hi.Y, lo.Y = p.box.Min.Y, p.box.Max.Y
		}
		if isGap(hi) || isGap(lo) {
			flush()
		} else {
			upper, lower = append(upper, hi), append(lower, lo)
		}
	}
	flush()
}

// clipPolygon cuts off what lies beyond each side in turn, by Sutherland and Hodgman's method.
func clipPolygon(polygon []point, box rect) []point {
	for _, depth := range []func(point) float64{
		func(p point) float64 { return p.X - box.Min.X }, func(p point) float64 { return box.Max.X - p.X },
		func(p point) float64 { return p.Y - box.Min.Y }, func(p point) float64 { return box.Max.Y - p.Y },
	} {
		kept := make([]point, 0, len(polygon))
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			if depth(a) >= 0 {
				kept = append(kept, a)
			}
			if (depth(a) >= 0) != (depth(b) >= 0) {
				kept = append(kept, a.Towards(b, depth(a)/(depth(a)-depth(b))))
			}
		}
		polygon = kept
	}
	return polygon
}

// drawBars draws a bar for each cell of a grid. Elsewhere it draws one for
// each bin, or for each group of bins that are too narrow to see.
func (p *plot) drawBars(m frame.Bars) {
	along, length, cell := p.x, p.box.Size().X, column
	corner := func(at, height float64) point { return p.box.Clamp(p.place(at, height)) }
	if m.Sideways {
		along, length, cell = p.y, p.box.Size().Y, 1
		corner = func(at, height float64) point { return p.box.Clamp(p.place(height, at)) }
	}
	const finest = 0.06
	bins := float64(len(m.Heights))
	group := math.Ceil(finest * bins / (length * (along.Fraction(m.Hi) - along.Fraction(m.Lo))))
	count, edge := math.Ceil(bins/max(group, 1)), func(i float64) float64 { return m.Lo + (m.Hi-m.Lo)*min(i*max(group, 1)/bins, 1) }
	if p.onGrid() {
		count, edge = math.Ceil(length/cell), func(i float64) float64 { return along.At((i - 0.5) * cell / length) }
	}
	var bars []rect
	for i := 0.0; i < count; i++ {
		a, b := corner(edge(i), 0), corner(edge(i+1), meanHeight(m, edge(i), edge(i+1)))
		if !isGap(a) && !isGap(b) {
			bars = append(bars, canvas.Box(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)))
		}
	}
	p.bars(bars, m.Role, m.Sideways)
}

// meanHeight returns the height to draw from lo to hi: that of the bin there,
// or the average of the bins if they are narrower.
func meanHeight(m frame.Bars, lo, hi float64) float64 {
	bins := float64(len(m.Heights))
	from, to := (lo-m.Lo)/(m.Hi-m.Lo)*bins, (hi-m.Lo)/(m.Hi-m.Lo)*bins
	middle := (from + to) / 2
	if to-from < 0.6 {
		from, to = math.Floor(middle), math.Floor(middle)+1
	}
	if middle > -1e-6 && middle < bins+1e-6 {
		from, to = min(max(from, 0), bins-1), max(min(to, bins), 1) // a cell that overhangs the end is not lower for it
	}
	sum := 0.0
	for i := math.Floor(max(from, 0)); i < min(to, bins); i++ {
		if height, part := m.Heights[int(i)], min(to, i+1)-max(from, i); height > 0 && part > 1e-9 {
			sum += height * part
		}
	}
	return sum / (to - from)
}
