package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/guptarohit/asciigraph"

	"carlo/lessons/frame"
	"carlo/ui/theme"
)

func (c *cells) line(points []point, p pen) {
	l := data
	if p.role == frame.Muted || p.ruled && p.dashed {
		l = guide
	}
	switch {
	case p.series:
		c.series(points, p.role)
	case p.ruled && points[0].Sub(points[len(points)-1]).Len() >= 0.75: // a shorter one needs the finer dots
		c.rule(points[0], points[len(points)-1], p, l)
	default:
		c.curve(points, p, l)
	}
}

// dot sets one of the 2×4 dots of a cell.
func (c *cells) dot(x, y int, l layer, role frame.Role) {
	cell := c.at(x/2, y/4)
	switch {
	case cell.layer > l:
		return
	case cell.layer < l || cell.glyph != 0:
		cell.layer, cell.glyph, cell.ink, cell.dots = l, 0, in(role).ink, [2]roleDots{{role: role}}
	case cell.dots[1].role == role:
		cell.dots[0], cell.dots[1] = cell.dots[1], cell.dots[0]
	case cell.dots[0].role != role:
		cell.dots = [2]roleDots{{role: role}, cell.dots[0]}
	}
	cell.dots[0].bits |= theme.Dot(x%2, y%4)
}

// curve draws in dots. Dashes would read as data, so a dashed curve is thin instead.
func (c *cells) curve(points []point, p pen, l layer) {
	thick := p.width == curveWidth && !p.dashed && c.theme.Glyphs == theme.Braille
	lastX, lastY := int(points[0].X/grain), int(points[0].Y/grain)
	c.dot(lastX, lastY, l, p.role)
	for i := 1; i < len(points); i++ {
		run := points[i].Sub(points[i-1])
		steps := math.Ceil(max(math.Abs(run.X), math.Abs(run.Y)) / grain)
		for step := 1.0; step <= steps; step++ {
			at := points[i-1].Towards(points[i], step/steps)
			x, y := int(at.X/grain), int(at.Y/grain)
			// A thick line has the lower corner of each diagonal step.
			if thick && y < lastY {
				c.dot(x, lastY, l, p.role)
			} else if thick {
				c.dot(lastX, y, l, p.role)
			}
			if thick && c.theme.Heavy {
				c.dot(x, y+1, l, p.role)
			}
			c.dot(x, y, l, p.role)
			lastX, lastY = x, y
		}
	}
}

// rule draws a level or upright line in line-drawing characters, which cannot be taken for points.
func (c *cells) rule(a, b point, p pen, l layer) {
	t := c.theme
	left, top := cellOf(point{X: min(a.X, b.X), Y: min(a.Y, b.Y)})
	right, bottom := cellOf(point{X: max(a.X, b.X), Y: max(a.Y, b.Y)})
	level := math.Abs(a.X-b.X) > math.Abs(a.Y-b.Y)
	for row := top; row <= bottom; row++ {
		upper, lower := max(min(a.Y, b.Y)-float64(row), 0), min(max(a.Y, b.Y)-float64(row), 1)
		glyph := t.Down
		switch {
		case level && !p.coarse && upper < 0.28:
			glyph = t.High
		case level && !p.coarse && upper > 0.72:
			glyph = t.Low
		case level && p.dashed:
			glyph = t.DashAcross
		case level:
			glyph = t.Across
		case p.dashed:
			glyph = t.DashDown
		case lower-upper < 0.25:
			continue
		case upper > 0.25:
			glyph = t.LowerHalf
		case lower < 0.75:
			glyph = t.UpperHalf
		}
		for col := left; col <= right; col++ {
			// An axis keeps its ticks, and a stem joins the axis that it stands on.
			switch cell := c.at(col, row); {
			case level && p.role != frame.Muted && cell.glyph == t.Down:
				c.put(col, row, t.Cross, data, p.role)
			case glyph == t.Down && cell.level && cell.glyph == cell.rule:
				c.put(col, row, t.Cross, data, cell.ruleRole)
			case cell.axis == t.Across && glyph == t.UpperHalf:
				c.put(col, row, t.Join, l, p.role)
			case cell.axis == 0 || cell.axis == t.Across && level || cell.axis == t.Down && !level:
				c.put(col, row, glyph, l, p.role)
				if p.role != frame.Muted {
					cell.rule, cell.ruleRole, cell.level = glyph, p.role, level
				}
			}
		}
	}
}

// series draws with asciigraph. The line is first turned into one row number
// for each column, so that asciigraph has nothing left to scale or resample
// and its picture lines up with the other marks.
func (c *cells) series(points []point, role frame.Role) {
	first, _ := cellOf(points[0])
	levels := levels(points)
	top, bottom := slices.Max(levels), slices.Min(levels)
	graph := asciigraph.Plot(append(levels[:1:1], levels...), asciigraph.LowerBound(bottom-1), asciigraph.UpperBound(top),
		asciigraph.Height(int(top-bottom+1)), asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
	plain := []rune("─│╭╮╰╯")
	styled := plain
	if c.theme.Glyphs == theme.ASCII {
		styled = []rune("-|..''")
	} else if c.theme.Heavy {
		styled = []rune("━┃┏┓┗┛")
	}
	for row, text := range strings.Split(graph, "\n") {
		glyphs := []rune(text)
		glyphs = glyphs[slices.IndexFunc(glyphs, func(r rune) bool { return r == '┤' || r == '┼' })+1:]
		for i, glyph := range glyphs[:min(len(glyphs), len(levels))] {
			if glyph != ' ' && (i > 0 || c.at(first, row-int(top)).axis == 0) {
				c.put(first+i, row-int(top), styled[max(slices.Index(plain, glyph), 0)], data, role)
				c.at(first+i, row-int(top)).series = glyph == '─'
			}
		}
	}
}

// levels returns minus a series' row in each column from its first. A value
// holds until the next, and of several in a column the one farthest from the
// column before is kept, so that a spike survives.
func levels(points []point) []float64 {
	first, row := cellOf(points[0])
	levels, held := []float64{-float64(row)}, -float64(row)
	for _, p := range points[1:] {
		col, row := cellOf(p)
		level, i := -float64(row), max(col-first, len(levels)-1)
		for len(levels) < i {
			levels = append(levels, held)
		}
		if i == len(levels) {
			levels = append(levels, level)
		} else if before := levels[max(i-1, 0)]; math.Abs(level-before) > math.Abs(levels[i]-before) {
			levels[i] = level
		}
		held = level
	}
	return levels
}
