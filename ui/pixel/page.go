// Package pixel shows pictures among text, by kitty's graphics protocol or by sixel.
//
// A screen puts a picture on a Page and gets back lines of stand-in cells,
// which it lays out like any other text. The app then finds where they ended up.
package pixel

import (
	"image"
	"strings"
)

// Picture is something to show in pixels. Two that are reflect.DeepEqual are
// painted once, so a Picture should be plain data, with no func in it.
type Picture interface {
	// Paint covers the whole of dst, opaquely. It runs on another goroutine, some
	// time after Place, so nothing that it reads may change. dst starts at (0, 0).
	Paint(dst *image.RGBA)
}

// Page collects the pictures of one screenful.
type Page struct {
	// Cell is the size of a character cell, in pixels.
	Cell image.Point

	pictures []placed
}

// placed is a picture with its size in cells.
type placed struct {
	Picture
	size image.Point
}

// A stand-in is a private-use character that says which row of which picture it is in.
const (
	firstStandIn           = 0x100000
	mostPictures, mostRows = 127, 512
)

// Place returns the lines that stand for a picture, each columns wide. They may
// be indented, joined to other text, scrolled and cut, but not wrapped, and
// they are good for this call of View alone.
func (p *Page) Place(picture Picture, columns, rows int) []string {
	columns, rows = max(columns, 0), max(rows, 0)
	lines := make([]string, rows)
	for row := range lines {
		cell := ' '
		if len(p.pictures) < mostPictures && row < mostRows {
			cell = rune(firstStandIn + len(p.pictures)*mostRows + row)
		}
		lines[row] = strings.Repeat(string(cell), columns)
	}
	p.pictures = append(p.pictures, placed{picture, image.Pt(columns, rows)})
	return lines
}

// Clear forgets the pictures, before a screen is drawn afresh.
func (p *Page) Clear() { p.pictures = nil }

// HasPicture reports whether a line has any cells from Place.
func HasPicture(line string) bool { return strings.IndexByte(line, standInByte) >= 0 }
