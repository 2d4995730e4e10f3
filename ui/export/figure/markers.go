package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"carlo/lessons/frame"
	"carlo/ui/theme"
)

// symbols give each role's points the shape that they have on the screen.
var symbols = theme.Text(theme.Braille).Symbols

const markerRadius, dustRadius = 3.4, 1.4

// radius makes markers smaller as so many of them fill the plot.
func (p *plot) radius(count int) vg.Length {
	each := float64(p.box.Size().X*p.box.Size().Y) / float64(max(count, 1))
	return min(max(vg.Length(0.2*math.Sqrt(each)), dustRadius), markerRadius)
}

// points draws a mark that is part of so many points in all.
func (p *plot) points(m frame.Points, all int) {
	radius := p.radius(all)
	if len(m.X) == 1 {
		radius = 1.2 * markerRadius
	}
	for i, x := range m.X {
		at := p.place(x, m.Y[i])
		if !p.box.Contains(at) {
			continue
		}
		if m.Small {
			p.fill(p.ink(m.Role, 0.7), circle(at, max(dustRadius, 0.6*min(radius, markerRadius))))
		} else {
			p.marker(m.Role, at, radius)
		}
		p.crowd.addPoint(at, len(m.X) == 1 && m.Role != frame.Newest)
	}
}

func (s *sheet) marker(role frame.Role, at vg.Point, r vg.Length) {
	colour := s.ink(role, 1)
	outline := func(path vg.Path) {
		s.SetLineStyle(draw.LineStyle{Color: colour, Width: min(0.5*r, 1.4)})
		s.Stroke(path)
	}
	solid := func(shape draw.GlyphDrawer) { s.DrawGlyph(draw.GlyphStyle{Color: colour, Radius: r, Shape: shape}, at) }
	switch symbols.Markers[role] {
	case '·':
		s.fill(s.ink(role, 0.7), circle(at, 0.7*r))
	case '•':
		s.fill(colour, circle(at, 0.85*r))
	case '○':
		outline(circle(at, r))
	case '×':
		outline(cross(at, 0.8*r))
	case '◆', '◈':
		s.fill(colour, diamond(at, 1.3*r))
	case '◇':
		outline(diamond(at, 1.2*r))
	case '■':
		solid(draw.BoxGlyph{})
	case '▲':
		solid(draw.PyramidGlyph{})
	case '◉':
		r = max(r, markerRadius)
		s.fill(s.palette.Paper, circle(at, 1.5*r))
		outline(circle(at, 1.5*r))
		s.fill(colour, circle(at, 0.8*r))
	default:
		s.fill(colour, circle(at, r))
	}
}

func circle(at vg.Point, r vg.Length) (path vg.Path) {
	path.Move(at.Add(vg.Point{X: r}))
	path.Arc(at, r, 0, 2*math.Pi)
	path.Close()
	return path
}

func diamond(at vg.Point, r vg.Length) (path vg.Path) {
	path.Move(at.Add(vg.Point{X: r}))
	for _, corner := range []vg.Point{{Y: r}, {X: -r}, {Y: -r}} {
		path.Line(at.Add(corner))
	}
	path.Close()
	return path
}

func cross(at vg.Point, r vg.Length) (path vg.Path) {
	for _, arm := range []vg.Point{{X: r, Y: r}, {X: r, Y: -r}} {
		path.Move(at.Sub(arm))
		path.Line(at.Add(arm))
	}
	return path
}

// key draws a sample of how a role appears in a panel, for a legend.
func (p *plot) key(panel frame.Panel, role frame.Role, at vg.Point) {
	line := func(pen draw.LineStyle, half vg.Point) { p.StrokeLines(pen, []vg.Point{at.Sub(half), at.Add(half)}) }
	swatch := func(opacity float64) { p.fill(p.ink(role, opacity), rectangle(at.X-6, at.Y-5, at.X+6, at.Y+5).Path()) }
	marked := func(mark frame.Mark) bool { m, ok := mark.(frame.Points); return ok && m.Role == role && !m.Small }
	switch panel.Exemplar(role).(type) {
	case frame.Points:
		if slices.ContainsFunc(panel.Marks, marked) {
			p.marker(role, at, markerRadius)
		} else {
			p.fill(p.ink(role, 1), circle(at, 2))
		}
	case frame.Stems:
		line(p.pen(role, traceWidth), vg.Point{Y: 6})
	case frame.Bars:
		swatch(barOpacity)
	case frame.Area:
		swatch(2 * areaOpacity)
	default:
		line(p.pen(role, curveWidth), vg.Point{X: 7})
	}
}
