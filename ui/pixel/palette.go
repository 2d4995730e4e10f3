package pixel

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"
)

// shade stands for the colours that agree in the top six bits of each channel.
type shade struct {
	// colour is that of its longest run, as 0xBBGGRR, so that flat areas keep theirs exactly.
	colour         uint32
	longest, count int
	// weight is how much an error in it matters.
	weight int
	// nearest indexes the palette, at this squared distance.
	nearest  uint8
	distance int
}

// run is a stretch of pixels of one shade.
type run struct{ shade, length int32 }

// histogram is working memory for quantise.
type histogram struct {
	shades []shade
	runs   []run
	// place has, for each key, 1 more than the index of its shade, or 0.
	place [1 << 18]int32
}

var histograms = sync.Pool{New: func() any { return new(histogram) }}

func keyOf(colour uint32) uint32 { return colour>>2&0x3f | colour>>4&0xfc0 | colour>>6&0x3f000 }

// quantise returns a picture in at most limit colours.
func quantise(img *image.RGBA, limit int) *image.Paletted {
	h := histograms.Get().(*histogram)
	defer histograms.Put(h)
	h.count(img)
	out := image.NewPaletted(image.Rectangle{Max: img.Rect.Size()}, choose(h.shades, limit))
	rest := out.Pix
	for _, r := range h.runs {
		if index := h.shades[r.shade].nearest; index != 0 {
			for i := range rest[:r.length] {
				rest[i] = index
			}
		}
		rest = rest[r.length:]
	}
	return out
}

// count replaces the histogram with that of a picture.
func (h *histogram) count(img *image.RGBA) {
	for _, s := range h.shades {
		h.place[keyOf(s.colour)] = 0
	}
	h.shades, h.runs = h.shades[:0], h.runs[:0]
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for row := pixelRow(img, y); len(row) > 0; {
			colour, length := firstRun(row)
			row = row[4*length:]
			place := &h.place[keyOf(colour)]
			if *place == 0 {
				h.shades = append(h.shades, shade{distance: 3 * 256 * 256})
				*place = int32(len(h.shades))
			}
			s := &h.shades[*place-1]
			s.count += length
			if length > s.longest {
				s.colour, s.longest = colour, length
			}
			h.runs = append(h.runs, run{*place - 1, int32(length)})
		}
	}
}

// pixelRow returns the bytes of one row.
func pixelRow(img *image.RGBA, y int) []byte {
	return img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()]
}

// firstRun returns a row's first colour, and how many pixels on end have it.
func firstRun(row []byte) (colour uint32, length int) {
	colour = binary.LittleEndian.Uint32(row)
	pair, rest := uint64(colour)<<32|uint64(colour), row[4:]
	for len(rest) >= 16 && binary.LittleEndian.Uint64(rest) == pair && binary.LittleEndian.Uint64(rest[8:]) == pair {
		rest = rest[16:]
	}
	for len(rest) >= 4 && binary.LittleEndian.Uint32(rest) == colour {
		rest = rest[4:]
	}
	return colour, (len(row) - len(rest)) / 4
}

// unseen is the error that needs no colour of its own: one pixel off by 14 levels, or 10,000 by 1.4.
const unseen = 200

// choose adds the shade that is worst served, by its distance from the palette and
// its area, until all are close. A lone marker so gets its colour, and so does a faint tint.
func choose(shades []shade, limit int) (palette color.Palette) {
	// open holds the shades that a new colour may yet serve much better.
	open, worst := make([]*shade, len(shades)), &shades[0]
	for i := range shades {
		s := &shades[i]
		open[i], s.weight = s, int(math.Sqrt(float64(s.count)))
		if s.count > worst.count {
			worst = s
		}
	}
	for worst != nil && len(palette) < limit {
		chosen, most, kept := worst.colour, unseen, open[:0]
		worst = nil
		for _, s := range open {
			if d := squaredDistance(s.colour, chosen); d < s.distance {
				s.nearest, s.distance = uint8(len(palette)), d
			}
			miss := s.distance * s.weight
			if miss > most {
				worst, most = s, miss
			}
			if miss > unseen*3/4 {
				kept = append(kept, s)
			}
		}
		open, palette = kept, append(palette, color.RGBA{uint8(chosen), uint8(chosen >> 8), uint8(chosen >> 16), 0xff})
	}
	return palette
}

func squaredDistance(a, b uint32) int {
	gap := func(shift int) int { return int(uint8(a>>shift)) - int(uint8(b>>shift)) }
	return gap(0)*gap(0) + gap(8)*gap(8) + gap(16)*gap(16)
}
