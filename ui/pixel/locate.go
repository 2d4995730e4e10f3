package pixel

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// shown is a picture on the screen.
type shown struct {
	placed
	// origin is the cell of its top left corner, and area the cells that can be seen.
	origin image.Point
	area   image.Rectangle
}

// standInByte starts the UTF-8 of every stand-in, and of no other character.
const standInByte = 0xf4

// locate finds the page's pictures in the finished text of a screen.
func (p *Page) locate(lines []string) (found []shown) {
	all := make([]shown, len(p.pictures))
	for y, line := range lines {
		for x := 0; ; {
			before, cell, count, after := cutRun(line)
			if count == 0 {
				break
			}
			x += ansi.StringWidth(before)
			if i, row := int(cell-firstStandIn)/mostRows, int(cell-firstStandIn)%mostRows; i < len(all) {
				if all[i].area.Empty() {
					all[i].placed, all[i].origin = p.pictures[i], image.Pt(x, y-row)
				}
				whole := image.Rectangle{Max: all[i].size}.Add(all[i].origin)
				all[i].area = all[i].area.Union(image.Rect(x, y, x+count, y+1).Intersect(whole))
			}
			x, line = x+count, after
		}
	}
	for _, s := range all {
		if !s.area.Empty() {
			found = append(found, s)
		}
	}
	return found
}

// Width is ansi.StringWidth, but quick for a line that holds a picture.
func Width(line string) (width int) {
	for line != "" {
		before, _, count, after := cutRun(line)
		width, line = width+ansi.StringWidth(before)+count, after
	}
	return width
}

// cutRun cuts a line round its first run of one stand-in.
func cutRun(line string) (before string, cell rune, count int, after string) {
	start := strings.IndexByte(line, standInByte)
	if start < 0 {
		return line, 0, 0, ""
	}
	cell, size := utf8.DecodeRuneInString(line[start:])
	after = line[start:]
	for one := line[start : start+size]; strings.HasPrefix(after, one); {
		after = after[size:]
	}
	return line[:start], max(cell, firstStandIn), (len(line) - start - len(after)) / size, after
}

// Stand-ins go through Bubble Tea's renderer as they are, and become spaces on
// the way out. The renderer so knows that the cells are taken, and each time
// that it writes one, the picture there is known to need drawing again.
const (
	firstStamp = firstStandIn + mostPictures*mostRows
	stamps     = mostRows - 2 // the plane's last two code points are not characters
)

// mark rewrites the stand-ins so that they stay the same for as long as the
// layout does. The very first carries a stamp, by which the layout is known.
func mark(lines []string, width int, stamp rune) {
	first := string(stamp)
	for y, line := range lines {
		if !HasPicture(line) {
			continue
		}
		// Rows that all differ are not mistaken for one another, and scrolled.
		cell := string(rune(firstStandIn + y%mostRows))
		var out strings.Builder
		for line != "" {
			before, _, count, after := cutRun(line)
			out.WriteString(before)
			if count > 0 && first != "" {
				out.WriteString(first)
				first, count = "", count-1
			}
			out.WriteString(strings.Repeat(cell, count))
			line = after
		}
		lines[y] = anchored(out.String(), width)
	}
}

// anchored ends a line in a cell that is not blank. The renderer then never
// inserts or deletes characters in it, which would drag a sixel along.
func anchored(line string, width int) string {
	line = strings.TrimRight(line, " ")
	if have := Width(line); have < width {
		return line + strings.Repeat(" ", width-have-1) + "\u00a0"
	}
	return line
}
