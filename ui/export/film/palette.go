package film

import (
	"image/color"
	"math"
	"slices"

	"carlo/lessons/frame"
	"carlo/ui/theme"
)

const (
	// A GIF has 256 colours, and index 0 is kept for the pixels that do not change.
	mostColours = 255
	// tolerance is the distance within which a colour makes do with one that
	// is there already. The fewer shades that edges have, the smaller the file.
	tolerance = 24
)

// palette starts with a theme's colours, and grows by their blends as they appear.
type palette struct {
	colours []color.RGBA
	known   map[uint32]uint8
	// Most pixels are like the one before.
	lastPixel uint32
	lastIndex uint8
}

func newPalette(of theme.Palette) *palette {
	p := &palette{known: map[uint32]uint8{}}
	for role := range frame.Roles {
		for shade := theme.None; shade <= theme.Full; shade++ {
			if c := of.Mix(role, shade); !slices.Contains(p.colours, c) {
				p.colours = append(p.colours, c)
			}
		}
	}
	return p
}

// index returns the GIF's index for an opaque pixel, whose lowest byte is red.
func (p *palette) index(pixel uint32) uint8 {
	if pixel != p.lastPixel {
		index, ok := p.known[pixel]
		if !ok {
			index = p.admit(color.RGBA{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16), 0xff})
			p.known[pixel] = index
		}
		p.lastPixel, p.lastIndex = pixel, index
	}
	return p.lastIndex
}

func (p *palette) admit(c color.RGBA) uint8 {
	nearest, least := 0, math.MaxInt
	for i, have := range p.colours {
		r, g, b := int(c.R)-int(have.R), int(c.G)-int(have.G), int(c.B)-int(have.B)
		if distance := r*r + g*g + b*b; distance < least {
			nearest, least = i, distance
		}
	}
	if least > tolerance*tolerance && len(p.colours) < mostColours {
		nearest, p.colours = len(p.colours), append(p.colours, c)
	}
	return uint8(nearest + 1)
}
