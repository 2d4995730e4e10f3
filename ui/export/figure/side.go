package figure

import (
	"slices"
	"strconv"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/theme"
)

// column is written downwards, beside the plots.
type column struct {
	page
	left, right, y float64
	text           style
	// pitch is the height of a row.
	pitch float64
}

// side writes the algorithm and the readouts, in smaller type if they are many.
func (p page) side(f frame.Frame, area canvas.Rect, details bool) {
	readouts := slices.DeleteFunc(slices.Clone(f.Readouts), func(r frame.Readout) bool { return r.Detail && !details })
	rows := 3.0
	for _, l := range f.Algorithm {
		rows += float64(len(wrapLine(l, area.Size().X)) + 1)
	}
	for _, r := range readouts {
		rows += readoutRows
		if r.Note != "" {
			rows += noteRows
		}
	}
	pitch := min(area.Size().Y/rows, 1.5*body.Size)
	c := column{p, area.Min.X, area.Max.X, area.Min.Y, body.times(min(pitch/(1.25*body.Size), 1)), pitch}
	c.algorithm(f.Algorithm)
	c.readouts(readouts)
}

// The heights of a readout and of its note, in rows.
const readoutRows, noteRows = 1.15, 0.75

// next returns the middle of the next so many rows.
func (c *column) next(rows float64) float64 {
	c.y += rows * c.pitch
	return c.y - rows*c.pitch/2
}

// put writes text that must stay between left and right.
func (c *column) put(st style, text string, left, right, y float64, align frame.Align) {
	st = st.within(text, right-left)
	c.write(st, st.cut(text, right-left), canvas.Pt(left+align.Share()*(right-left), y), align)
}

func (c *column) heading(text string) (y float64) {
	y = c.next(1)
	c.put(c.small(), text, c.left, c.right, y, frame.Left)
	c.Stroke([]canvas.Point{{X: c.left, Y: c.y}, {X: c.right, Y: c.y}}, 1, canvas.Ink(c.palette.Mix(frame.Muted, theme.Faint), 1))
	c.next(0.25)
	return y
}

func (c *column) small() style { return c.text.in(frame.Muted).times(note.Size / body.Size) }

const lineIndent = 20

// wrapLine breaks a line of the algorithm that slightly smaller type would not fit in a column.
func wrapLine(l frame.Line, width float64) []string {
	room := width - lineIndent - 4
	if 0.85*body.Width(l.Text) <= room {
		return []string{l.Text}
	}
	return body.wrap(l.Text, room, 4)
}

func (c *column) algorithm(lines []frame.Line) {
	if len(lines) == 0 {
		return
	}
	c.heading("algorithm")
	for i, l := range lines {
		number, parts := c.small(), wrapLine(l, c.right-c.left)
		if l.Active {
			number = number.in(theme.Accent).bold()
			c.Fill(canvas.Box(c.left, c.y, c.right, c.y+float64(len(parts)+1)*c.pitch).Polygon(), canvas.Ink(c.palette.Mix(theme.Accent, theme.Tint), 1))
		}
		c.put(number, strconv.Itoa(i+1), c.left+4, c.right, c.y+0.55*c.pitch, frame.Left)
		for _, part := range parts {
			c.put(c.text, part, c.left+lineIndent, c.right-4, c.next(1)+0.05*c.pitch, frame.Left)
		}
		c.put(c.text.in(l.Role), l.Live, c.left+lineIndent, c.right-4, c.next(1)-0.05*c.pitch, frame.Right)
	}
	c.next(0.5)
}

// readouts writes a table of estimates beside exact values. Its type shrinks
// until every row fits, so that no number is cut.
func (c *column) readouts(readouts []frame.Readout) {
	if len(readouts) == 0 {
		return
	}
	const gap = 10
	var labels, values, exacts float64
	for _, r := range readouts {
		value, se, exact := r.Texts()
		labels, exacts = max(labels, c.text.Width(r.Label)+gap), max(exacts, c.text.Width(exact))
		values = max(values, c.text.bold().Width(value)+c.small().Width(plusMinus(se))+c.text.Width(exact)+gap)
	}
	y := c.heading("results")
	c.text = c.text.times(min((c.right-c.left)/(labels+values), 1))
	start := c.left + labels*min((c.right-c.left)/(labels+values), 1)
	if exacts > 0 {
		c.put(c.small(), "exact", c.left, c.right, y, frame.Right)
	}
	for _, r := range readouts {
		value, se, exact := r.Texts()
		y := c.next(readoutRows)
		c.write(c.text, r.Label, canvas.Pt(c.left, y), frame.Left)
		c.write(c.text.bold().in(r.Role), value, canvas.Pt(start, y), frame.Left)
		c.write(c.small(), plusMinus(se), canvas.Pt(start+c.text.bold().Width(value), y), frame.Left)
		c.write(c.text.in(frame.Exact), exact, canvas.Pt(c.right, y), frame.Right)
		if r.Note != "" {
			c.put(c.small().times(0.85), r.Note, c.left+gap, c.right, c.next(noteRows)-0.15*c.pitch, frame.Left)
		}
	}
}

func plusMinus(se string) string {
	if se == "" {
		return ""
	}
	return " ± " + se
}
