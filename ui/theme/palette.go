package theme

import (
	"image/color"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
)

// Palette is a background and a colour for each role.
type Palette struct {
	Paper color.RGBA
	Ink   [frame.Roles]color.RGBA
}

// The hues follow Okabe and Ito's colour-blind-safe set, made lighter or
// darker to stand out from the paper.
var (
	DarkPalette = palette(0x121218, inks{plain: 0xdcdcdc, muted: 0x8b8fa0, blue: 0x56b4e9, orange: 0xf0a030,
		green: 0x2fd0a0, red: 0xf0605d, purple: 0xc792ea, yellow: 0xf0e442, exact: 0xe8e8f0, newest: 0xffffff})
	LightPalette = palette(0xfafaf7, inks{plain: 0x1e1e1e, muted: 0x6a6e7a, blue: 0x0065b0, orange: 0xb06000,
		green: 0x00805c, red: 0xb40c14, purple: 0x8a3fb8, yellow: 0x6b5d00, exact: 0x30303a, newest: 0x000000})
)

type inks struct {
	plain, muted, blue, orange, green, red, purple, yellow, exact, newest uint32
}

func (c inks) byRole() [frame.Roles]uint32 {
	return [frame.Roles]uint32{
		frame.Plain: c.plain, frame.Muted: c.muted, frame.Target: c.blue, frame.Proposal: c.orange,
		frame.Accepted: c.green, frame.Rejected: c.red, frame.Weight: c.purple, frame.Estimate: c.yellow,
		frame.Exact: c.exact, frame.Newest: c.newest,
		frame.Chain1: c.green, frame.Chain2: c.orange, frame.Chain3: c.purple, frame.Chain4: c.yellow,
	}
}

func palette(paper uint32, c inks) Palette {
	rgb := func(hex uint32) color.RGBA { return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff} }
	p := Palette{Paper: rgb(paper)}
	for role, hex := range c.byRole() {
		p.Ink[role] = rgb(hex)
	}
	return p
}

// basic returns a role's colour among the terminal's own sixteen, or nil for
// its ordinary text colour. The nearest match would merge some roles.
func basic(role frame.Role, dark bool) color.Color {
	const own = 99
	numbers := inks{plain: own, muted: 8, blue: 4, orange: 3, green: 2, red: 1, purple: 5, yellow: 6, exact: own, newest: own}
	if dark {
		numbers = inks{plain: own, muted: 8, blue: 12, orange: 3, green: 10, red: 9, purple: 13, yellow: 14, exact: own, newest: own}
	}
	if n := numbers.byRole()[role]; n != own {
		return ansi.BasicColor(n)
	}
	return nil
}

// Shade is how strongly a role's colour is laid on the paper.
type Shade uint8

const (
	None  Shade = iota // the paper itself
	Tint               // behind other marks
	Faint              // axes and tracks
	Bar                // solid shapes, which a curve must stand out from
	Full
	shades
)

var strength = [shades]float64{Tint: 0.14, Faint: 0.55, Bar: 0.5, Full: 1}

// Mix returns a role's colour in a shade.
func (p Palette) Mix(role frame.Role, shade Shade) color.RGBA {
	ink, paper := p.Ink[role], p.Paper
	mix := func(from, to uint8) uint8 {
		return uint8(float64(from) + strength[shade]*(float64(to)-float64(from)) + 0.5)
	}
	return color.RGBA{mix(paper.R, ink.R), mix(paper.G, ink.G), mix(paper.B, ink.B), 0xff}
}

// indexedTint returns a tint among 256 colours. They have no faint hues and the
// nearest is lurid, which suits only a fault: the rest are grey.
func indexedTint(p Palette, role frame.Role, light bool) color.Color {
	switch {
	case role != frame.Rejected:
		return colorprofile.ANSI256.Convert(color.GrayModel.Convert(p.Mix(role, Tint)))
	case light:
		return ansi.IndexedColor(224)
	}
	return ansi.IndexedColor(52)
}
