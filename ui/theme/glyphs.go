package theme

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"carlo/lessons/frame"
)

// Glyphs is the set of characters that pictures are drawn with.
type Glyphs uint8

const (
	Braille Glyphs = iota
	Block
	ASCII
)

// GlyphNames are the names of the sets, in order.
var GlyphNames = []string{"braille", "block", "ascii"}

func (g Glyphs) String() string { return GlyphNames[g] }

// ParseGlyphs reads the name of a set.
func ParseGlyphs(name string) (Glyphs, error) {
	if i := slices.Index(GlyphNames, strings.ToLower(name)); i >= 0 {
		return Glyphs(i), nil
	}
	return 0, fmt.Errorf("there are no %q glyphs: choose %s", name, strings.Join(GlyphNames, ", "))
}

// Symbols are the characters of one set.
type Symbols struct {
	// Markers give each role's points a shape, so that they read with no colour.
	Markers [frame.Roles]rune
	// Rising and Growing are bars 0 to 8 eighths full, upwards and rightwards.
	Rising, Growing                      []rune
	Across, Down, Corner, TickX, TickY   rune
	DashAcross, DashDown                 rune
	Over, Under                          rune // a value beyond the top or bottom
	Hatch, Wash                          rune // what stands in for the colour of a bar, and for a tint
	Playhead, Cursor, Track, Knob, Alert string
}

func (g Glyphs) symbols() Symbols {
	if g == ASCII {
		return Symbols{
			Markers: [frame.Roles]rune([]rune("*.+^oxO*=@1234")),
			Rising:  []rune(" __..::##"), Growing: []rune("  ..::###"),
			Across: '-', Down: '|', Corner: '+', TickX: '+', TickY: '+', DashAcross: '-', DashDown: ':', Over: '^', Under: 'v',
			Hatch: '%', Wash: '`', Playhead: ">", Cursor: ">", Track: "=", Knob: "O", Alert: "!",
		}
	}
	return Symbols{
		Markers: [frame.Roles]rune([]rune("•·◆○•×●◇◈◉●■▲◆")),
		Rising:  []rune(" ▁▂▃▄▅▆▇█"), Growing: []rune(" ▏▎▍▌▋▊▉█"),
		Across: '─', Down: '│', Corner: '└', TickX: '┬', TickY: '┤', DashAcross: '╌', DashDown: '┊', Over: '↑', Under: '↓',
		Hatch: '▒', Wash: '╱', Playhead: "▶", Cursor: "›", Track: "━", Knob: "●", Alert: "▲",
	}
}

// Dot returns the bit of the dot in column x (0 or 1) and row y (0 to 3, from
// the top) of a cell. The order is braille's.
func Dot(x, y int) uint8 {
	return [2][4]uint8{{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}}[x][y]
}

var quadrants = []rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")

// Dots returns the character that best shows a cell's dots.
func (g Glyphs) Dots(dots uint8) rune {
	if g == Braille {
		return 0x2800 + rune(dots)
	}
	quadrant := 0
	for i, mask := range [4]uint8{0x03, 0x18, 0x44, 0xa0} {
		if dots&mask != 0 {
			quadrant |= 1 << i
		}
	}
	switch {
	case g == Block:
		return quadrants[quadrant]
	case bits.OnesCount8(dots) == 1 && quadrant > 3:
		return '.'
	case dots&^0x36 == 0 && bits.OnesCount8(dots) > 1:
		return '-'
	}
	return rune(` ''".|//.\|\_\/*`[quadrant])
}
