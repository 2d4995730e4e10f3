package chart

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/theme"
)

// layer says what a cell's foreground holds, and so what may replace it.
type layer uint8

const (
	empty layer = iota
	cloud
	guide
	data
	words
)

// cell is one character: a foreground of dots or a glyph, over a bar, over an axis or a tint.
type cell struct {
	layer layer
	ink   theme.Ink
	bold  bool
	glyph rune
	text  string // a grapheme, for words; empty in the second half of a wide one
	// dots holds those of two roles apart, since a cell has only one colour.
	dots [2]roleDots

	// rule is the line-drawing character of a straight line here, kept even under dots.
	rule     rune
	ruleRole frame.Role
	level    bool // the rule runs across
	series   bool // the glyph is part of a line chart

	block   rune // a bar's glyph
	eighths uint8
	bar     frame.Role
	axis    rune
	paper   theme.Ink
	washed  bool // the tint is drawn as a glyph
}

type roleDots struct {
	role frame.Role
	bits uint8
}

// cells is the surface of a terminal.
type cells struct {
	theme         *theme.Theme
	columns, rows int
	all           []cell
}

func newCells(t *theme.Theme, columns, rows int) *cells {
	return &cells{t, columns, rows, make([]cell, columns*rows)}
}

func (*cells) onGrid() bool            { return true }
func (c *cells) symbols() *theme.Theme { return c.theme }

// at returns a cell, or one to be thrown away if it is off the chart.
func (c *cells) at(col, row int) *cell {
	if col < 0 || col >= c.columns || row < 0 || row >= c.rows {
		return new(cell)
	}
	return &c.all[row*c.columns+col]
}

func cellOf(p point) (col, row int) { return int(p.X / column), int(p.Y) }

func (*cells) width(text string, _ font) float64 { return column * float64(ansi.StringWidth(text)) }

func (c *cells) text(text string, f font, at point) {
	col, row := cellOf(at.Add(point{X: column / 2}))
	for text != "" {
		grapheme, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(grapheme):]
		for ; width > 0 && col+width <= c.columns; width, col, grapheme = width-1, col+1, "" {
			cell := c.at(col, row)
			cell.layer, cell.text, cell.ink, cell.bold = words, grapheme, f.ink, f.bold
		}
	}
}

func (c *cells) axes(box rect, xs, ys []float64) {
	t := c.theme
	left, top := cellOf(box.Min)
	right, bottom := cellOf(box.Max)
	for row := top; row < bottom; row++ {
		c.at(left, row).axis = t.Down
	}
	for col := left; col <= right; col++ {
		c.at(col, bottom).axis = t.Across
	}
	for _, x := range xs {
		c.at(int(x/column), bottom).axis = t.TickX
	}
	for _, y := range ys {
		c.at(left, int(y)).axis = t.TickY
	}
	c.at(left, bottom).axis = t.Corner
}

func (c *cells) put(col, row int, glyph rune, l layer, role frame.Role) {
	if cell := c.at(col, row); cell.layer <= l {
		cell.layer, cell.glyph, cell.dots, cell.ink, cell.series = l, glyph, [2]roleDots{}, in(role).ink, false
	}
}

func (c *cells) marker(glyph rune, at point, _ float64, role frame.Role) {
	switch col, row := cellOf(at); {
	case glyph != 0:
		c.put(col, row, glyph, data, role)
	case c.theme.Glyphs == theme.Braille:
		c.dot(int(at.X/grain), int(at.Y/grain), cloud, role)
	case c.theme.Heavy && c.theme.Glyphs == theme.Block:
		c.put(col, row, '•', cloud, role)
	default:
		c.put(col, row, '.', cloud, role)
	}
}

// area tints the cells whose middles are inside the polygon.
func (c *cells) area(polygon []point, role frame.Role, washed bool) {
	tint := theme.Ink{Role: role, Shade: theme.Tint}
	if washed {
		tint.Shade = theme.None
	}
	crossings := map[int][]float64{}
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		for col := math.Ceil(min(a.X, b.X)/column - 0.5); (col+0.5)*column < max(a.X, b.X); col++ {
			crossings[int(col)] = append(crossings[int(col)], a.Towards(b, ((col+0.5)*column-a.X)/(b.X-a.X)).Y)
		}
	}
	for col, ys := range crossings {
		slices.Sort(ys)
		for i := 1; i < len(ys); i += 2 {
			for row := int(math.Round(ys[i-1])); row < int(math.Round(ys[i])); row++ {
				if cell := c.at(col, row); cell.axis == 0 {
					cell.paper, cell.washed = tint, washed && (c.theme.Shaded() || (col+row)%4 == 0)
				}
			}
		}
	}
}

// bars stand on the axis, which runs through the middle of their first cell.
func (c *cells) bars(bars []rect, role frame.Role, sideways bool) {
	t := c.theme
	for _, bar := range bars {
		col, row := int(bar.Middle().X/column), int(bar.Max.Y)
		across, down, blocks, feet, length := 0, -1, t.Rising, t.RisingFeet, float64(row+1)-bar.Min.Y
		if sideways {
			col, row = int(bar.Min.X/column), int(bar.Middle().Y)
			across, down, blocks, feet, length = 1, 0, t.Growing, t.GrowingFeet, bar.Max.X/column-float64(col)
		}
		if bar.Size().X < 1e-3 || bar.Size().Y < 1e-3 {
			continue
		}
		for i := 0; float64(i)+1.0/16 < length; i++ {
			cell, eighths := c.at(col+i*across, row+i*down), min(int(math.Round(8*(length-float64(i)))), 8)
			block := blocks[eighths]
			switch {
			case i == 0 && (length < 0.54 || cell.axis == t.Corner), i > 0 && cell.axis != 0:
				continue
			case i == 0 && cell.axis == t.TickX && eighths < 7:
				block, eighths = t.LowTick, 1
			case i == 0:
				block, eighths = feet[eighths/7], 1
			case eighths >= 4 && !sideways:
				block = t.Filled(role, block)
			}
			if cell.eighths >= 6 && c.solid() {
				cell.paper = theme.Ink{Role: cell.bar, Shade: theme.Bar}
			}
			cell.block, cell.eighths, cell.bar = block, uint8(eighths), role
		}
	}
}

// solid reports whether a bar can be a cell's background.
func (c *cells) solid() bool { return c.theme.Shaded() && c.theme.Glyphs != theme.ASCII }

// style is how a run of cells is coloured.
type style struct {
	fg, bg theme.Ink
	bold   bool
}

// lines writes the rows, styling runs of cells and not each.
func (c *cells) lines() []string {
	lines := make([]string, c.rows)
	for row := range lines {
		var out strings.Builder
		out.Grow(6 * c.columns)
		current, reset := style{}, ""
		for col := range c.columns {
			cell := c.at(col, row)
			glyph, want := c.resolve(col, row)
			if glyph == ' ' {
				want.fg, want.bold = current.fg, current.bold
			}
			// A renderer may erase plain spaces, and not every terminal erases in colour.
			if glyph == ' ' && want.bg.Shade != theme.None && c.theme.Shaded() {
				glyph = '\u00a0'
			}
			if want != current {
				codes := c.theme.Codes(want.fg, want.bg, want.bold)
				out.WriteString(reset)
				out.WriteString(codes)
				current, reset = want, ""
				if codes != "" {
					reset = ansi.ResetStyle
				}
			}
			if cell.layer == words {
				out.WriteString(cell.text)
			} else {
				out.WriteRune(glyph)
			}
		}
		out.WriteString(reset)
		lines[row] = out.String()
	}
	return lines
}

// resolve chooses the one glyph and the two colours that a cell can show.
func (c *cells) resolve(col, row int) (rune, style) {
	t, cell := c.theme, c.at(col, row)
	bar, faint := theme.Ink{Role: cell.bar, Shade: theme.Bar}, theme.Ink{Role: frame.Muted, Shade: theme.Faint}
	if !c.solid() {
		bar.Shade = theme.Full
	}
	glyph, front := cell.glyph, style{fg: cell.ink, bg: cell.paper, bold: cell.bold || cell.layer != words && (cell.ink.Role == frame.Newest || t.Heavy)}
	dots := cell.shownDots(col)
	switch {
	case cell.layer == words:
		glyph, dots = 0, roleDots{}
	case c.rulesTurn(col, row):
		glyph, front.fg.Role, dots = cell.rule, cell.ruleRole, roleDots{}
	case dots.bits != 0:
		glyph, front.fg.Role = t.Glyphs.Dots(dots.bits), dots.role
	}
	const topDots = 0x09
	overBars := cell.layer >= data || cell.rule != 0
	onAxis := cell.axis != 0 && dots.bits != 0
	switch {
	case cell.eighths == 8 && c.solid() && cell.layer == empty:
		return ' ', style{bg: bar}
	case cell.eighths >= 5 && c.solid() && (overBars || cell.eighths == 8):
		// A bar behind a line fills the cell or none of it: a half-tone would read as a second series.
		front.bg = bar
	case cell.block != 0 && (!overBars || onAxis || cell.axis != 0 && cell.layer != words && cell.rule != 0 && cell.glyph == cell.rule || cell.glyph == t.Join):
		return cell.block, style{fg: bar, bg: cell.paper}
	case onAxis && cell.layer == data && cell.axis == t.Across:
		// A curve that runs along the x axis colours it, until it rises clear.
		if dots.bits&topDots == 0 {
			return cell.axis, style{fg: in(cell.dots[0].role).ink}
		}
	case onAxis || cell.axis != 0 && cell.layer < data:
		return cell.axis, style{fg: faint}
	case cell.layer == empty && cell.washed:
		return t.Wash, style{fg: theme.Ink{Role: cell.paper.Role, Shade: theme.Full}}
	case cell.layer == empty:
		return ' ', style{bg: cell.paper}
	}
	return glyph, front
}

// rulesTurn reports whether a rule shows in place of a curve. A curve that crosses a
// rule is left whole, but where they run together they take turns, so that neither has a long gap.
func (c *cells) rulesTurn(col, row int) bool {
	shared := func(cell *cell) bool {
		return cell.rule != 0 && cell.layer == data && (cell.dots[0].bits != 0 || cell.series)
	}
	if !shared(c.at(col, row)) {
		return false
	}
	if c.at(col, row).level {
		return col%2 == 0 && shared(c.at(col-1, row)) && shared(c.at(col+1, row))
	}
	return row%2 == 0 && (shared(c.at(col, row-1)) || shared(c.at(col, row+1)))
}

// shownDots returns one role's dots, so that none is in another's colour: those
// that are more. Curves that run together take turns, two columns each.
func (cell *cell) shownDots(col int) roleDots {
	top, under := cell.dots[0], cell.dots[1]
	lead := bits.OnesCount8(top.bits) - bits.OnesCount8(under.bits)
	if under.bits == 0 || top.role == frame.Newest || lead > 1 || lead >= -1 && (col/2%2 == 0) == (top.role < under.role) {
		return top
	}
	return under
}
