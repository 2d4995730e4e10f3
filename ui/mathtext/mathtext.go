// Package mathtext sets formulas in two dimensions. One layout, after TeX's,
// serves the cells of a terminal and any canvas.
package mathtext

import (
	"image/color"

	"carlo/lessons/markup/tex"
	"carlo/ui/canvas"
)

// longest is the most bytes of a formula that is laid out. Any longer is no lecture's, and is left on one line.
const longest = 10_000

// Cells sets a displayed formula as lines of text. It reports false if they cannot be kept within the width.
func Cells(source string, width int, ascii bool) (lines []string, fits bool) {
	if len(source) > longest {
		return nil, false
	}
	n, _ := tex.Parse(source)
	b := layout{cells{ascii}}.display(n, float64(width))
	return b.rows(), b.Width <= float64(width)
}

// Display lays out a displayed formula for a canvas, and breaks it to fit a width in ems if it can.
func Display(source string, width float64) Box { return layout{glyphs{}}.display(parse(source), width) }

func parse(source string) tex.Node {
	if len(source) > longest {
		return tex.Node{Text: tex.Line(source), Font: tex.Upright}
	}
	n, _ := tex.Parse(source)
	return n
}

// Draw paints a box from Display or Prose, with its baseline starting at a point and an em of a size.
func (b Box) Draw(c canvas.Canvas, at canvas.Point, size float64, ink color.NRGBA) {
	for _, m := range b.marks {
		place := func(p canvas.Point) canvas.Point { return at.Add(m.at.Add(p).Mul(size)) }
		switch {
		case m.stroke != nil:
			line := make([]canvas.Point, len(m.stroke))
			for i, p := range m.stroke {
				line[i] = place(p)
			}
			c.Stroke(line, m.size*size, ink)
		case m.fill != canvas.Rect{}:
			c.Symbol([]rune(m.text)[0], m.face, canvas.Rect{Min: place(m.fill.Min), Max: place(m.fill.Max)}, ink)
		default:
			c.Text(m.text, canvas.Font{Face: m.face, Size: m.size * size}, place(canvas.Point{}), ink)
		}
	}
}
