package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	uv "github.com/charmbracelet/ultraviolet"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"carlo/lessons/frame"
	"carlo/ui/export/typeface"
	"carlo/ui/theme"
)

// The sizes, in pixels.
const (
	cellWidth, cellHeight = 9, 18
	typeSize, baseline    = 15, 4
	border                = 12
)

var (
	mono     = typeface.New(dejavusansmono.TTF, dejavusans.TTF)
	monoBold = typeface.New(dejavusansmonobold.TTF, dejavusansmono.TTF, dejavusans.TTF)
	symbols  = theme.Text(theme.Braille).Symbols
)

// terminal draws screens as a terminal would.
type terminal struct {
	palette  theme.Palette
	stencils map[letter]image.Image
}

type letter struct {
	text string
	bold bool
}

func newTerminal(p theme.Palette) *terminal { return &terminal{p, map[letter]image.Image{}} }

// picture draws a screen of styled text.
func (t *terminal) picture(screen string) *image.RGBA {
	cells := uv.NewScreenBuffer(columns, rows)
	uv.NewStyledString(screen).Draw(cells, cells.Bounds())
	picture := image.NewRGBA(image.Rect(0, 0, columns*cellWidth+2*border, rows*cellHeight+2*border))
	draw.Draw(picture, picture.Rect, image.NewUniform(t.palette.Paper), image.Point{}, draw.Src)
	for i := range columns * rows {
		cell := cells.CellAt(i%columns, i/columns)
		ink := cmp.Or[color.Color](cell.Style.Fg, t.palette.Ink[frame.Plain])
		paper := cmp.Or[color.Color](cell.Style.Bg, t.palette.Paper)
		if cell.Style.Attrs&uv.AttrReverse != 0 {
			ink, paper = paper, ink
		}
		box := image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(border+i%columns*cellWidth, border+i/columns*cellHeight))
		draw.Draw(picture, box, image.NewUniform(paper), image.Point{}, draw.Src)
		if cell.Content != "" && cell.Content != " " {
			stencil := t.stencil(letter{cell.Content, cell.Style.Attrs&uv.AttrBold != 0})
			draw.DrawMask(picture, box, image.NewUniform(ink), image.Point{}, stencil, image.Point{}, draw.Over)
		}
	}
	return picture
}

func (t *terminal) stencil(l letter) image.Image {
	if t.stencils[l] == nil {
		c := vgimg.NewWith(vgimg.UseWH(cellWidth, cellHeight), vgimg.UseDPI(72), vgimg.UseBackgroundColor(color.Transparent))
		l.draw(vgdraw.New(c))
		t.stencils[l] = c.Image()
	}
	return t.stencils[l]
}

// draw makes blocks and braille fit the cell exactly, as terminals do, and takes the rest from the font.
func (l letter) draw(c vgdraw.Canvas) {
	block := func(left, bottom, right, top float64) {
		c.Fill(vg.Rectangle{Min: vg.Point{X: c.X(left), Y: c.Y(bottom)}, Max: vg.Point{X: c.X(right), Y: c.Y(top)}}.Path())
	}
	switch r := []rune(l.text)[0]; {
	case r&^0xff == 0x2800:
		for dot := range 8 {
			if x, y := dot%2, dot/2; uint8(r)&theme.Dot(x, y) != 0 {
				at := vg.Point{X: c.X((float64(x) + 0.5) / 2), Y: c.Y((3.5 - float64(y)) / 4)}
				c.DrawGlyph(vgdraw.GlyphStyle{Radius: 1.6, Shape: vgdraw.CircleGlyph{}}, at)
			}
		}
	case slices.Contains(symbols.Rising, r):
		block(0, 0, 1, float64(slices.Index(symbols.Rising, r))/8)
	case slices.Contains(symbols.Growing, r):
		block(0, 0, float64(slices.Index(symbols.Growing, r))/8, 1)
	case r == '▀':
		block(0, 0.5, 1, 1)
	case l.bold:
		c.Fill(monoBold.Outline(l.text, typeSize, vg.Point{Y: baseline}))
	default:
		c.Fill(mono.Outline(l.text, typeSize, vg.Point{Y: baseline}))
	}
}
