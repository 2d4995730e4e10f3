package cardtext

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/mathtext"
	"carlo/ui/theme"
)

// formulaPicture sets a formula a little larger than the text, or returns nil if it would be too small to read.
func (s Setter) formulaPicture(source string) []string {
	const usual, least, margin = 1.1, 0.6, 0.25 // of a row
	cell := s.Theme.Pixels.Cell
	row, room := float64(cell.Y), float64((s.Width-1)*cell.X)
	box := mathtext.Display(source, room/(0.85*row))
	size := min(usual*row, room/box.Width)
	if size < least*row {
		return nil
	}
	// A formula takes no more rows than it would in cells, unless it would then be smaller than the text. It grows to fill them.
	rowsAt := func(size float64) float64 { return math.Ceil(box.Height()*size/row + margin - 0.01) }
	inCells, _ := mathtext.Cells(source, s.Width, false)
	rows := min(rowsAt(size), max(rowsAt(0.85*row), float64(len(inCells))))
	size = min(size, (rows-margin)*row/box.Height())
	colours := s.Theme.Colours()
	picture := formula{box, size, 0.5, colours.Paper, colours.Mix(frame.Plain, theme.Full)}
	return s.centred(s.Theme.Pixels.Place(picture, min(s.Width, int(box.Width*size)/cell.X+2), int(rows)))
}

type formula struct {
	box mathtext.Box
	// align is the share of the spare width that goes on the left.
	size, align float64
	paper, ink  color.RGBA
}

// Paint implements pixel.Picture.
func (f formula) Paint(dst *image.RGBA) {
	c := canvas.NewRaster(dst, 1)
	c.Clear(f.paper)
	at := canvas.Pt(f.align*(float64(dst.Rect.Dx())-f.box.Width*f.size), (float64(dst.Rect.Dy())+(f.box.Ascent-f.box.Descent)*f.size)/2)
	f.box.Draw(c, canvas.Pt(at.X, math.Round(at.Y)), f.size, canvas.Ink(f.ink, 1))
}

// image centres a picture at the largest size that fits, up to twice its own.
func (s Setter) image(picture image.Image) []string {
	cell, size := s.Theme.Pixels.Cell, picture.Bounds().Size()
	scale := min(2, float64(s.Width*cell.X)/float64(size.X), float64(s.ImageRows*cell.Y)/float64(size.Y))
	size = image.Pt(max(1, int(scale*float64(size.X))), max(1, int(scale*float64(size.Y))))
	return s.centred(s.Theme.Pixels.Place(photo{picture, size, s.Theme.Colours().Paper}, (size.X+cell.X-1)/cell.X, (size.Y+cell.Y-1)/cell.Y))
}

type photo struct {
	image image.Image
	size  image.Point
	paper color.RGBA
}

// Paint implements pixel.Picture. What is transparent is white, since a figure is drawn for paper.
func (p photo) Paint(dst *image.RGBA) {
	canvas.NewRaster(dst, 1).Clear(p.paper)
	box := image.Rectangle{Max: p.size}.Add(dst.Rect.Size().Sub(p.size).Div(2))
	draw.Draw(dst, box, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(dst, box, p.image, p.image.Bounds(), draw.Over, nil)
}

// Title sets a phrase of Markdown as a picture some rows tall. The theme must have pixels.
func Title(t *theme.Theme, phrase string, width, rows int) []string {
	cell, box, colours := t.Pixels.Cell, mathtext.Title(phrase, math.MaxInt32), t.Colours()
	size := min(0.7*float64(rows*cell.Y), float64(rows*cell.Y)/box.Height(), float64(width*cell.X-2)/box.Width)
	picture := formula{box: box, size: size, paper: colours.Paper, ink: colours.Mix(theme.Accent, theme.Full)}
	return t.Pixels.Place(picture, min(width, int(box.Width*size)/cell.X+1), rows)
}
