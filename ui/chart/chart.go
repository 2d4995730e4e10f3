// Package chart lays out panels, axes, ticks, legends and labels once, and
// draws them on a surface: terminal cells, or a canvas of pixels or vectors.
//
// Every length is in lines of text, from the top left. A column is half a line.
package chart

import (
	"image"
	"math"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/theme"
)

type (
	point = canvas.Point
	rect  = canvas.Rect
)

const column = 0.5

// surface is what a chart is drawn on. All that it is given lies inside the chart.
type surface interface {
	// onGrid reports whether text and ticks can stand only at whole cells.
	onGrid() bool
	// symbols gives the characters of markers and legends.
	symbols() *theme.Theme
	width(text string, f font) float64
	// text writes one line from the middle of its left edge.
	text(text string, f font, at point)
	// axes draws the left and bottom sides of a box, with ticks at xs and ys.
	axes(box rect, xs, ys []float64)
	line(points []point, p pen)
	// area tints a polygon. One that is washed is drawn in a pattern.
	area(polygon []point, role frame.Role, washed bool)
	// bars draws bars that stand side by side, in order.
	bars(bars []rect, role frame.Role, sideways bool)
	// marker draws a glyph at a point, or a fine dot for glyph 0.
	marker(glyph rune, at point, radius float64, role frame.Role)
}

type font struct {
	ink  theme.Ink
	bold bool
	// shrink is the share by which the type is smaller, where it can be.
	shrink float64
	// backed text has paper behind it, to hide the marks there.
	backed bool
}

func in(role frame.Role) font { return font{ink: theme.Ink{Role: role, Shade: theme.Full}} }

type pen struct {
	role   frame.Role
	width  float64
	dashed bool
	// series marks a line chart, whose x rises, and ruled one that is level or upright.
	series, ruled bool
	// coarse keeps a level line in the middle of its row, beside its label, tick or arrowhead.
	coarse bool
}

// The widths of lines.
const curveWidth, traceWidth, thinWidth = 0.125, 0.09, 0.065

// Draw returns exactly height lines, each exactly width cells wide. It
// squeezes in all the panels that it can: see Pages and FirstPage.
func Draw(t *theme.Theme, panels []frame.Panel, width, height int) []string {
	width, height = max(width, 0), max(height, 0)
	if t.Pixels != nil && len(panels) > 0 {
		return t.Pixels.Place(picture{panels, t.Colours(), t.Heavy, width, height}, width, height)
	}
	c := newCells(t, width, height)
	layOut(c, panels, width, height, leastRows+1)
	return c.lines()
}

// picture is a chart for a terminal that shows pixels.
type picture struct {
	panels        []frame.Panel
	palette       theme.Palette
	heavy         bool
	columns, rows int
}

func (p picture) Paint(dst *image.RGBA) {
	r := canvas.NewRaster(dst, 1)
	r.Clear(p.palette.Paper)
	area := canvas.Box(0, 0, float64(dst.Rect.Dx()), float64(dst.Rect.Dy()))
	v := newVector(r, p.palette, p.heavy, area, p.columns, p.rows)
	v.weight *= min(max(float64(p.rows)/32, 1), 1.25) // lines would look thin in a large plot
	layOut(v, p.panels, p.columns, p.rows, leastRows)
}

// figureRows is the least height of a plot in a figure, which has no second page.
const figureRows = 4

// Paint draws every panel in an area of a canvas, with lines of text about lineHeight apart.
func Paint(c canvas.Canvas, palette theme.Palette, panels []frame.Panel, area canvas.Rect, lineHeight float64) {
	columns, rows := int(math.Round(area.Size().X/lineHeight/column)), int(math.Round(area.Size().Y/lineHeight))
	layOut(newVector(c, palette, false, area, columns, rows), panels, columns, rows, figureRows)
}
