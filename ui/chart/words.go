package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/theme"
)

func (p *plot) write(text string, f font, box rect) {
	p.text(text, f, point{X: box.Min.X, Y: box.Middle().Y})
}

func (p *plot) cut(text string, f font, room float64) string {
	return canvas.Cut(text, room, func(text string) float64 { return p.width(text, f) })
}

// snap moves a line of text onto the nearest cells, if there are any.
func (p *plot) snap(box rect) rect {
	if !p.onGrid() {
		return box
	}
	left, top := column*math.Round(box.Min.X/column-1e-3), math.Floor(box.Middle().Y)
	return canvas.Box(left, top, left+box.Size().X, top+1)
}

// keepInside moves a box as little as brings it within bounds.
func keepInside(box, bounds rect) rect {
	size := box.Size()
	return canvas.Around(bounds.Grow(-size.X/2, -size.Y/2).Clamp(box.Middle()), size)
}

// drawHeading writes the title on the left and the legends on the right, and returns those that do not fit.
func (p *plot) drawHeading() (left []frame.Legend) {
	const gap, mostShrink = 2 * column, 0.25
	f, legends := in(frame.Plain), p.Legends()
	need := func() float64 {
		width := p.width(p.Heading(), f)
		for _, l := range legends {
			width += gap + p.legendWidth(l, f)
		}
		return width
	}
	for need() > p.span.Size().X && f.shrink < mostShrink {
		f.shrink += 0.05
	}
	for len(legends) > 0 && need() > p.span.Size().X {
		legends = legends[:len(legends)-1]
	}
	at := point{X: max(min(p.box.Min.X-column/2, p.span.Max.X-need()), p.span.Min.X), Y: p.span.Min.Y - 0.5 + p.padding()}
	p.text(p.cut(p.Heading(), f, p.span.Size().X), f, at)
	at.X = p.span.Max.X
	for _, l := range slices.Backward(legends) {
		at.X -= p.legendWidth(l, f)
		p.drawLegend(l, f, at)
		at.X -= gap
	}
	return p.Legends()[len(legends):]
}

// key returns a sample of how a role is drawn in this panel.
func (p *plot) key(role frame.Role) (sample string, ink theme.Ink) {
	t, full, bar := p.symbols(), in(role).ink, theme.Ink{Role: role, Shade: theme.Bar}
	switch p.Exemplar(role).(type) {
	case frame.Points:
		if !slices.ContainsFunc(p.Marks, func(m frame.Mark) bool {
			points, ok := m.(frame.Points)
			return ok && points.Role == role && !points.Small
		}) {
			return string(t.Speck), full
		}
		return string(t.Markers[role]), full
	case frame.Stems:
		return string(t.Down), full
	case frame.Bars:
		return string(t.Filled(role, t.Swatch)), bar
	case frame.Area:
		if p.washed(role) {
			return string(t.Wash), full
		}
		if t.GreyTint(role) {
			bar.Role = frame.Muted
		}
		return string(t.Swatch), bar
	}
	return t.Track, full
}

func (p *plot) legendWidth(l frame.Legend, f font) float64 {
	sample, _ := p.key(l.Role)
	return p.width(sample+" "+l.Text, f)
}

func (p *plot) drawLegend(l frame.Legend, f font, at point) {
	sample, ink := p.key(l.Role)
	f.ink = ink
	p.text(sample+" ", f, at)
	f.ink = in(l.Role).ink
	p.text(l.Text, f, at.Add(point{X: p.width(sample+" ", f)}))
}

// drawWords writes first the labels, which have places of their own, and then
// the names and legends, which go where they hide least.
func (p *plot) drawWords(drawn []stroke, legends []frame.Legend) {
	w := newPlacer(p, drawn)
	for _, s := range drawn {
		if m, ok := s.mark.(frame.Label); ok {
			w.label(m)
		}
	}
	if !strings.Contains(p.Heading(), p.Y.Label) {
		w.label(frame.Label{Role: frame.Muted, Text: p.Y.Label, X: p.x.Min, Y: p.y.Max})
	}
	for _, s := range drawn {
		switch m := s.mark.(type) {
		case frame.Curve: // by its top, and not where it has sunk to the axis
			w.name(m.Name, s, func(x, y float64) float64 { return 4*y - 0.5*x + 300*max(y-0.95, 0) })
		case frame.Trace: // by its newest end
			w.name(m.Name, s, func(x, _ float64) float64 { return 12 * (1 - x) })
		case frame.Rule:
			w.name(m.Name, s, func(x, y float64) float64 { return 6 * (1 - x + y) })
			w.ruleBeyond(m)
		}
	}
	for _, l := range legends {
		w.legend(l)
	}
}

// drawListing writes lines from the top left, with a hanging indent, and counts those that do not fit.
func (p *plot) drawListing(m frame.Listing) {
	const hang = 2 * column
	p.box.Min.X = p.span.Min.X + column/2
	p.drawHeading()
	at := p.span.Min.Add(point{Y: 0.5})
	for i, line := range m.Lines {
		rows := canvas.Wrap(line.Text, p.span.Size().X-hang, func(text string) float64 { return p.width(text, in(line.Role)) })
		if at.Y+float64(len(rows)+min(len(m.Lines)-i-1, 1)) > p.span.Max.Y+0.5 {
			p.text(p.cut(fmt.Sprintf("… %d more", len(m.Lines)-i), numberFont, p.span.Size().X), numberFont, at)
			return
		}
		for k, row := range rows {
			p.text(row, in(line.Role), at.Add(point{X: hang * float64(min(k, 1))}))
			at.Y++
		}
	}
}
