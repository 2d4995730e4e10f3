// Package film gathers pictures into a small animated GIF.
package film

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"

	"carlo/ui/theme"
)

// Film stores only what changes from one picture to the next.
type Film struct {
	palette *palette
	gif     gif.GIF
	last    *image.RGBA
	// shown is the last picture as a viewer has it, in the palette's colours.
	shown []uint8
	// elapsed is exact, and hundredths is the sum of the GIF's rounded delays.
	elapsed    time.Duration
	hundredths int
}

// New returns an empty film for pictures drawn in a theme's colours.
func New(p theme.Palette) *Film { return &Film{palette: newPalette(p)} }

// Add shows a picture for a time. All must be opaque, of one size, and left unchanged.
func (f *Film) Add(picture *image.RGBA, shownFor time.Duration) {
	if patch := f.changes(picture); !patch.Rect.Empty() {
		f.gif.Image, f.gif.Delay = append(f.gif.Image, patch), append(f.gif.Delay, 0)
		f.gif.Disposal = append(f.gif.Disposal, gif.DisposalNone)
	}
	f.last, f.elapsed = picture, f.elapsed+shownFor
	delay := int(f.elapsed/(10*time.Millisecond)) - f.hundredths
	f.gif.Delay[len(f.gif.Delay)-1] += delay
	f.hundredths += delay
}

// changes returns the least patch that turns the last picture into this one.
func (f *Film) changes(picture *image.RGBA) *image.Paletted {
	whole, changed := image.NewPaletted(picture.Rect, nil), image.Rectangle{}
	if f.last == nil {
		f.shown = make([]uint8, len(whole.Pix))
	}
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:][:4*whole.Stride]
		if f.last != nil && bytes.Equal(row, f.last.Pix[y*picture.Stride:][:len(row)]) {
			continue
		}
		left, right := whole.Stride, 0
		for x := range whole.Stride {
			i := y*whole.Stride + x
			if index := f.palette.index(binary.LittleEndian.Uint32(row[4*x:])); index != f.shown[i] {
				whole.Pix[i], f.shown[i] = index, index
				left, right = min(left, x), x+1
			}
		}
		changed = changed.Union(image.Rectangle{image.Pt(left, y), image.Pt(right, y+1)})
	}
	patch := image.NewPaletted(changed, nil)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		copy(patch.Pix[patch.PixOffset(changed.Min.X, y):][:patch.Stride], whole.Pix[whole.PixOffset(changed.Min.X, y):])
	}
	return patch
}

// Encode writes a GIF that loops. The film must have a picture.
func (f *Film) Encode(w io.Writer) error {
	colours := color.Palette{color.RGBA{}}
	for _, c := range f.palette.colours {
		colours = append(colours, c)
	}
	for _, patch := range f.gif.Image {
		patch.Palette = colours
	}
	f.gif.Config = image.Config{ColorModel: colours, Width: f.last.Rect.Dx(), Height: f.last.Rect.Dy()}
	return gif.EncodeAll(w, &f.gif)
}
