package pixel

import (
	"context"
	"hash/maphash"
	"image"
	"reflect"
	"slices"

	"carlo/engine/work"
)

// protocol is a way to send pixels.
type protocol interface {
	// encode returns what draws img over so many cells, from the cursor.
	encode(img *image.RGBA, cells image.Point, id uint32) []byte
	remove(id uint32) string
}

// screenful is the pictures that are wanted, and how to send them.
type screenful struct {
	pictures []shown
	protocol protocol
	cell     image.Point
	window   image.Point
	stamp    rune
	// receipts is true if the terminal will say when it has a frame.
	receipts bool
}

// sameLayout ignores what the pictures show.
func (s screenful) sameLayout(other screenful) bool {
	return s.protocol == other.protocol && s.cell == other.cell && s.window == other.window &&
		slices.EqualFunc(s.pictures, other.pictures, func(a, b shown) bool { return a.area == b.area })
}

// tile is a part of a picture that is sent whole, and only when it changes.
type tile struct {
	area image.Rectangle
	// hash is that of its pixels, or 0 if text may have been written over it.
	hash uint64
	// id counts the tiles that have been encoded.
	id uint32
	// pixels are held until they are encoded, and code until it is sent.
	pixels *image.RGBA
	code   []byte
}

const (
	// xterm drops a sixel that is over 1000 pixels a side, and remembers only the last 16.
	largestTile, tilesRemembered = 1000, 16
	stripsPerPicture             = 4
)

// painter turns screenfuls into tiles. It belongs to one goroutine.
type painter struct {
	canvases []canvas
	lastID   uint32
}

// canvas is a painted picture.
type canvas struct {
	picture Picture
	img     *image.RGBA
}

var hashSeed = maphash.MakeSeed()

// changed paints a screenful, and returns the tiles that differ from those drawn.
func (p *painter) changed(want screenful, drawn []tile) []tile {
	_, isSixel := want.protocol.(sixel)
	var tiles []tile
	for i, s := range want.pictures {
		img := p.paint(i, s.Picture, scale(s.size, want.cell))
		for _, area := range cut(s.area, want.cell) {
			within := area.Sub(s.origin)
			pixels := image.Rectangle{scale(within.Min, want.cell), scale(within.Max, want.cell)}
			if isSixel && area.Max.Y >= want.window.Y-1 {
				pixels.Max.Y -= pixels.Dy() % bandHeight // a band that reaches the last row scrolls the screen
			}
			part := img.SubImage(pixels).(*image.RGBA)
			tiles = append(tiles, tile{area: area, hash: hashOf(part), pixels: part})
		}
	}
	p.canvases = p.canvases[:len(want.pictures)]

	same := func(t tile) bool {
		old, _ := tileAt(drawn, t.area)
		return old.hash == t.hash
	}
	if !slices.ContainsFunc(tiles, func(t tile) bool { return !same(t) }) {
		return nil
	}
	forgetting := int(p.lastID) + len(tiles) - tilesRemembered
	tiles = slices.DeleteFunc(tiles, func(t tile) bool {
		old, _ := tileAt(drawn, t.area)
		return same(t) && (!isSixel || int(old.id) > forgetting)
	})
	_ = work.Each(context.Background(), len(tiles), func(_, i int) {
		t := &tiles[i]
		t.id = p.lastID + 1 + uint32(i)
		t.code, t.pixels = want.protocol.encode(t.pixels, t.area.Size(), t.id), nil
	})
	p.lastID += uint32(len(tiles))
	return tiles
}

func tileAt(tiles []tile, area image.Rectangle) (tile, bool) {
	if i := slices.IndexFunc(tiles, func(t tile) bool { return t.area == area }); i >= 0 {
		return tiles[i], true
	}
	return tile{}, false
}

func (s screenful) tileAreas() (areas []image.Rectangle) {
	for _, picture := range s.pictures {
		areas = append(areas, cut(picture.area, s.cell)...)
	}
	return areas
}

// paint returns the pixels of the screen's ith picture, and does the work only if it has changed.
func (p *painter) paint(i int, picture Picture, size image.Point) *image.RGBA {
	if i == len(p.canvases) {
		p.canvases = append(p.canvases, canvas{})
	}
	c := &p.canvases[i]
	if c.img == nil || c.img.Rect.Max != size {
		*c = canvas{img: image.NewRGBA(image.Rectangle{Max: size})}
	}
	if !reflect.DeepEqual(c.picture, picture) {
		picture.Paint(c.img)
	}
	c.picture = picture
	return c.img
}

// cut divides an area of cells into tiles. Where it can, it makes them a whole number of sixel bands high.
func cut(area image.Rectangle, cell image.Point) (tiles []image.Rectangle) {
	rows := min(ceilDiv(area.Dy(), stripsPerPicture*bandHeight)*bandHeight, largestTile/cell.Y)
	columns := ceilDiv(area.Dx(), ceilDiv(area.Dx(), largestTile/cell.X))
	for y := area.Min.Y; y < area.Max.Y; y += rows {
		for x := area.Min.X; x < area.Max.X; x += columns {
			tiles = append(tiles, image.Rect(x, y, x+columns, y+rows).Intersect(area))
		}
	}
	return tiles
}

func hashOf(img *image.RGBA) (hash uint64) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		hash = 31*hash + maphash.Bytes(hashSeed, pixelRow(img, y))
	}
	return hash
}

func scale(cells, cell image.Point) image.Point { return image.Pt(cells.X*cell.X, cells.Y*cell.Y) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
