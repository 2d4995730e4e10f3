package chart

import (
	"image/color"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/theme"
)

const areaOpacity, barOpacity = 0.14, 0.5

// vector is the surface of a canvas, on which lines are smooth.
type vector struct {
	canvas  canvas.Canvas
	palette theme.Palette
	// origin and scale take a point of the chart to the canvas, and weight the width of a line.
	origin, scale point
	weight        float64
}

func newVector(c canvas.Canvas, palette theme.Palette, heavy bool, area rect, columns, rows int) vector {
	v := vector{canvas: c, palette: palette, origin: area.Min, scale: point{X: area.Size().X / float64(columns) / column, Y: area.Size().Y / float64(rows)}}
	v.weight = v.scale.Y
	if heavy {
		v.weight *= 1.4
	}
	return v
}

var vectorSymbols = &theme.Theme{Options: theme.Options{Profile: colorprofile.TrueColor}, Symbols: theme.Braille.Symbols()}

func (vector) onGrid() bool          { return false }
func (vector) symbols() *theme.Theme { return vectorSymbols }

func (v vector) at(p point) point { return v.origin.Add(point{X: p.X * v.scale.X, Y: p.Y * v.scale.Y}) }

func (v vector) all(points ...point) []point {
	placed := make([]point, len(points))
	for i, p := range points {
		placed[i] = v.at(p)
	}
	return placed
}

func (v vector) ink(role frame.Role, opacity float64) color.NRGBA {
	return canvas.Ink(v.palette.Ink[role], opacity)
}

func (v vector) font(f font) canvas.Font {
	face := canvas.Regular
	if f.bold {
		face = canvas.Bold
	}
	return canvas.Font{Face: face, Size: 0.76 * (1 - f.shrink) * min(v.scale.X, v.scale.Y)}
}

func (v vector) width(text string, f font) float64 { return v.font(f).Width(text) / v.scale.X }

func (v vector) text(text string, f font, at point) {
	if strings.TrimSpace(text) == "" {
		return
	}
	if f.backed {
		indent := v.width(text, f) - v.width(strings.TrimLeft(text, " "), f)
		patch := canvas.Box(at.X+indent-0.17, at.Y-0.43, at.X+v.width(text, f)+0.17, at.Y+0.43)
		v.canvas.Fill(v.all(patch.Polygon()...), canvas.Ink(v.palette.Paper, 0.88))
	}
	v.canvas.Text(textfile.Plain(text), v.font(f), v.at(at).Add(point{Y: 0.35 * v.font(f).Size}), canvas.Ink(v.palette.Mix(f.ink.Role, f.ink.Shade), 1))
}

func (v vector) axes(box rect, xs, ys []float64) {
	const tick = 0.22
	hairline := func(x0, y0, x1, y1 float64) {
		v.canvas.Stroke(v.all(canvas.Pt(x0, y0), canvas.Pt(x1, y1)), 0.055*v.weight, canvas.Ink(v.palette.Mix(frame.Muted, theme.Faint), 1))
	}
	hairline(box.Min.X, box.Min.Y, box.Min.X, box.Max.Y)
	hairline(box.Min.X, box.Max.Y, box.Max.X, box.Max.Y)
	for _, x := range xs {
		hairline(x, box.Max.Y, x, box.Max.Y+tick)
	}
	for _, y := range ys {
		hairline(box.Min.X-tick, y, box.Min.X, y)
	}
}

func (v vector) line(points []point, p pen) {
	ink, lines := v.ink(p.role, 1), [][]point{v.all(points...)}
	if p.role == frame.Muted {
		ink = v.ink(p.role, 0.7)
	}
	if p.dashed {
		lines, p.width = dashes(lines[0], 0.3*v.weight), min(p.width, 0.1)
	}
	for _, line := range lines {
		v.canvas.Stroke(line, p.width*v.weight, ink)
	}
}

// dashes cuts a line into pieces of a length, and returns every other one.
func dashes(line []point, length float64) (pieces [][]point) {
	piece, down, left := []point{line[0]}, true, length
	for _, to := range line[1:] {
		for from := piece[len(piece)-1]; to.Sub(from).Len() > left; {
			from = from.Towards(to, left/to.Sub(from).Len())
			if down {
				pieces = append(pieces, append(piece, from))
			}
			piece, down, left = []point{from}, !down, length
		}
		left -= to.Sub(piece[len(piece)-1]).Len()
		piece = append(piece, to)
	}
	if down {
		pieces = append(pieces, piece)
	}
	return pieces
}

func (v vector) area(polygon []point, role frame.Role, _ bool) {
	opacity := areaOpacity
	if role == frame.Muted { // grey has no hue to help it
		opacity *= 1.5
	}
	v.canvas.Fill(v.all(polygon...), v.ink(role, opacity))
}

// bars parts broad bars with a sliver of paper, and joins narrow or many ones into one smooth shape.
func (v vector) bars(bars []rect, role frame.Role, sideways bool) {
	const broad, sliver, mostBars = 0.22, 0.03, 120
	// flip lets sideways bars be worked out as upright ones.
	flip := func(p point) point { return p }
	if sideways {
		flip = func(p point) point { return point{X: -p.Y, Y: -p.X} }
	}
	var upright []rect
	for _, bar := range bars {
		a, b := flip(bar.Min), flip(bar.Max)
		if a.X != b.X {
			upright = append(upright, canvas.Box(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)))
		}
	}
	fill := func(polygon []point) {
		for i, p := range polygon {
			polygon[i] = v.at(flip(p))
		}
		v.canvas.Fill(polygon, v.ink(role, barOpacity))
	}
	var outline []point
	flat := func(i int) bool { return upright[min(max(i, 0), len(upright)-1)].Size().Y == 0 }
	for i, bar := range upright {
		switch {
		case len(bars) <= mostBars && upright[len(upright)/2].Size().X >= broad:
			if bar.Size().X > 2*sliver && !flat(i) {
				fill(bar.Grow(-sliver, 0).Polygon())
			}
		case flat(i-1) || flat(i) || flat(i+1): // the edge of a shape is sheer
			outline = append(outline, bar.Min, point{X: bar.Max.X, Y: bar.Min.Y})
		default:
			outline = append(outline, point{X: bar.Middle().X, Y: bar.Min.Y})
		}
	}
	if outline != nil {
		first, last := upright[0], upright[len(upright)-1]
		fill(append(outline, point{X: last.Max.X, Y: last.Min.Y}, last.Max, point{X: first.Min.X, Y: first.Max.Y}, first.Min))
	}
}

// marker draws the very character that the cells show, so that a role has one shape everywhere.
func (v vector) marker(glyph rune, at point, radius float64, role frame.Role) {
	draw := func(glyph rune, scale float64, ink color.NRGBA) {
		side := 2 * radius * scale * v.weight
		v.canvas.Symbol(glyph, canvas.Bold, canvas.Around(v.at(at), point{X: side, Y: side}), ink)
	}
	switch glyph {
	case 0:
		draw('●', 1, v.ink(role, 0.7))
	case '·':
		draw('●', 0.7, v.ink(role, 0.7))
	case '◉':
		draw('●', 1.7, canvas.Ink(v.palette.Paper, 1))
		draw(glyph, 1.5, v.ink(role, 1))
	case '◆', '◇', '◈', '▲', '○':
		draw(glyph, 1.25, v.ink(role, 1))
	default:
		draw(glyph, 0.95, v.ink(role, 1))
	}
}
