package theme

import (
	"math/bits"
	"slices"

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

// GlyphsNamed returns the set with a name, and braille for any other, such as "pixels".
func GlyphsNamed(name string) Glyphs { return Glyphs(max(slices.Index(GlyphNames, name), 0)) }

// Symbols are the characters of one set.
type Symbols struct {
	// Markers give each role's points a shape, so that they read with no colour.
	Markers [frame.Roles]rune
	// Rising and Growing are bars 0 to 8 eighths full, upwards and rightwards.
	Rising, Growing []rune
	// RisingFeet and GrowingFeet are a bar in the cell of its axis: a very low one, and any other.
	RisingFeet, GrowingFeet                  []rune
	Across, Down, Corner, Join, TickX, TickY rune
	High, Low, UpperHalf, LowerHalf          rune // Across at the top and bottom of a cell, and the halves of Down
	DashAcross, DashDown                     rune
	Over, Under                              rune   // a value beyond the top or bottom
	Swatch, Hatch, Wash                      rune   // a sample of a fill, and what stands in for the colour of a bar and of a tint
	LowTick                                  rune   // a very low bar over a tick. Any other hides it, since a cell has only two colours.
	Cross                                    rune   // where a level line meets an upright one
	Speck                                    rune   // a sample of small points
	Heads                                    []rune // of arrows, clockwise from the right
	Playhead, Cursor, Track, Knob, Alert     string
}

// Symbols returns the set's characters.
func (g Glyphs) Symbols() Symbols {
	if g == ASCII {
		return Symbols{
			Markers: [frame.Roles]rune([]rune("*.+^oxO*=@1234")),
			Rising:  []rune(" __..::##"), Growing: []rune("  ..::###"), RisingFeet: []rune("=#"), GrowingFeet: []rune(":#"),
			LowTick: '+', Cross: '+', Speck: '.', Heads: []rune(">>v<<<^>"), Corner: '+', Join: '+',
			Across: '-', Down: '|', TickX: '+', TickY: '+', High: '"', Low: '_', UpperHalf: '\'', LowerHalf: ',',
			DashAcross: '-', DashDown: ':', Over: '^', Under: 'v', Swatch: '#', Hatch: '%', Wash: '`',
			Playhead: ">", Cursor: ">", Track: "=", Knob: "O", Alert: "!",
		}
	}
	return Symbols{
		Markers: [frame.Roles]rune([]rune("•·◆○•×●◇◈◉●■▲◆")),
		Rising:  []rune(" ▁▂▃▄▅▆▇█"), Growing: []rune(" ▏▎▍▌▋▊▉█"), RisingFeet: []rune("━▀"), GrowingFeet: []rune("┃▐"),
		LowTick: '┯', Cross: '┼', Speck: '•', Heads: []rune("▶◢▼◣◀◤▲◥"), Corner: '└', Join: '┴',
		Across: '─', Down: '│', TickX: '┬', TickY: '┤', High: '▔', Low: '▁', UpperHalf: '╵', LowerHalf: '╷',
		DashAcross: '╌', DashDown: '╎', Over: '↑', Under: '↓', Swatch: '■', Hatch: '▒', Wash: '╱',
		Playhead: "▶", Cursor: "›", Track: "━", Knob: "●", Alert: "▲",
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
