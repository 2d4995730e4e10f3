package sheet

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

const (
	// A window has a side panel from sideFrom columns.
	sideFrom, sideWidth = 130, 40
	// A smaller window than this has no frame.
	framedWidth, framedHeight = 30, 12
	// From this height there is room for boxed buttons.
	boxedButtonsFrom = 20
)

// Button is one of a row of them under the frame.
type Button struct {
	Pick            Pick
	Role            frame.Role
	Key, Text, Note string
	Chosen          bool
}

// layout is a page in a window.
type layout struct {
	Page
	// frame, the body within it and the buttons are areas of the window.
	frame, body, buttons image.Rectangle
	// margin stands between the frame's sides and the rows.
	margin  string
	notices []string
	rows    []Row
	// top is the first of the rows that shows.
	top int
}

func (s *Sheet) layOut(look screen.Look, page Page) layout {
	l, width := layout{Page: page, top: s.top}, max(look.Width-2, 1)
	if page.Side != nil && look.Width >= sideFrom {
		width -= sideWidth
	}
	l.notices = noticeLines(look.Theme, page.Notices, width, max(look.Height/6, 1))
	buttonRows := min(len(page.Buttons), 1)
	if look.Height >= boxedButtonsFrom {
		buttonRows *= 3
	}
	l.frame = image.Rect(1, 1, 1+width, max(look.Height-1-len(l.notices)-buttonRows, 2))
	l.body, l.buttons = l.frame, image.Rect(1, l.frame.Max.Y, 1+width, l.frame.Max.Y+buttonRows)
	if look.Width >= framedWidth && look.Height >= framedHeight {
		l.body, l.margin = l.frame.Inset(1), screen.Spaces(min(width/36, 4))
	}
	l.rows = page.Body(l.body.Dx()-2*len(l.margin), l.body.Dy())
	for i, row := range slices.Backward(l.rows) {
		if s.follow != 0 && row.Pick == s.follow {
			l.top = min(max(l.top, i+1-l.body.Dy()), i)
		}
	}
	l.top = max(min(l.top, len(l.rows)-l.body.Dy()), 0)
	return l
}

// button is the area of one of the buttons, which share the width.
func (l layout) button(i int) image.Rectangle {
	width, count := l.buttons.Dx(), len(l.Buttons)
	return image.Rect(i*width/count, 0, (i+1)*width/count, l.buttons.Dy()).Add(l.buttons.Min)
}

// Draw draws the page in the window.
func (s *Sheet) Draw(look screen.Look, page Page) string {
	l := s.layOut(look, page)
	lines := slices.Concat(l.drawFrame(look.Theme), l.drawButtons(look.Theme), l.notices)
	if page.Side != nil && look.Width >= sideFrom {
		beside := page.Side(sideWidth-3, l.body.Dy())
		for i, line := range beside[:min(len(beside), l.body.Dy())] {
			lines[l.body.Min.Y-1+i] += "   " + screen.Fit(line, sideWidth-3)
		}
	}
	for i, line := range lines {
		lines[i] = " " + line
	}
	footer := screen.Footer
	if page.Typing {
		footer = screen.FieldFooter
	}
	header := screen.Header(look, page.Section, page.Title, page.State)
	return screen.Crop(screen.Page(look, header, lines, footer(look, page.Hints...)), look)
}

func noticeLines(t *theme.Theme, notices []Notice, width, most int) (lines []string) {
	for _, n := range notices {
		if n.Role == frame.Rejected {
			n.Text = t.Alert + " " + n.Text
		}
		lines = append(lines, screen.Prose(t, n.Role, n.Text, width)...)
	}
	if len(lines) > most {
		lines = append(lines[:most-1], screen.Fit(lines[most-1]+" …", width))
	}
	return lines
}

func border(t *theme.Theme) lipgloss.Border {
	if t.Glyphs == theme.ASCII {
		return lipgloss.ASCIIBorder()
	}
	return lipgloss.RoundedBorder()
}

func (l layout) drawFrame(t *theme.Theme) []string {
	rows, lines := make([]Row, l.body.Dy()), make([]string, l.body.Dy())
	below := len(l.rows) - l.top - copy(rows, l.rows[l.top:])
	for i, row := range rows {
		lines[i] = l.margin + screen.Fit(row.Text, l.body.Dx()-2*len(l.margin)) + l.margin
	}
	if l.body == l.frame {
		return lines
	}
	b := border(t)
	for i, line := range lines {
		lines[i] = t.Faint(b.Left) + line + t.Faint(b.Right)
	}
	top := t.Faint(b.TopLeft) + rule(t, t.Muted(l.Label), cmp.Or(More(t, t.Over, l.top), l.Tag), l.body.Dx()) + t.Faint(b.TopRight)
	bottom := t.Faint(b.BottomLeft) + rule(t, "", More(t, t.Under, below), l.body.Dx()) + t.Faint(b.BottomRight)
	return slices.Concat([]string{top}, lines, []string{bottom})
}

// More says how many rows are out of sight, if any are.
func More(t *theme.Theme, arrow rune, rows int) string {
	if rows == 0 {
		return ""
	}
	return t.Paint(theme.Accent, fmt.Sprintf("%c %d more", arrow, rows))
}

// rule is a line across, with words let into either end.
func rule(t *theme.Theme, left, right string, width int) string {
	dash := func(n int) string { return t.Faint(strings.Repeat(string(t.Across), max(n, 0))) }
	if right != "" {
		right = " " + ansi.Truncate(right, width/2, "…") + " " + dash(1)
	}
	if left != "" {
		left = dash(1) + " " + ansi.Truncate(left, max(width-ansi.StringWidth(right)-4, 1), "…") + " "
	}
	return left + dash(width-ansi.StringWidth(left+right)) + right
}

// Divider is a rule across the body.
func Divider(t *theme.Theme, width int) string { return rule(t, "", "", width) }

// drawButtons sets them in one row, or boxed in three.
func (l layout) drawButtons(t *theme.Theme) []string {
	lines, b := make([]string, l.buttons.Dy()), border(t)
	for i, button := range l.Buttons {
		width := l.button(i).Dx()
		inner, ink, mark := max(width-2, 0), t.Faint, " "
		if button.Chosen {
			ink, mark = func(text string) string { return t.Paint(button.Role, text) }, t.Cursor
		}
		label := t.Strong(button.Role, button.Key+" "+button.Text)
		if noted := label + " " + t.Muted(button.Note); button.Note != "" && ansi.StringWidth(noted) <= inner {
			label = noted
		}
		if ansi.StringWidth(label)+2 <= inner {
			label = ink(mark) + " " + label
		}
		if len(lines) == 1 {
			lines[0] += screen.Centre(label, width)
			continue
		}
		lines[0] += ink(b.TopLeft + strings.Repeat(b.Top, inner) + b.TopRight)
		lines[1] += ink(b.Left) + screen.Centre(label, inner) + ink(b.Right)
		lines[2] += ink(b.BottomLeft + strings.Repeat(b.Bottom, inner) + b.BottomRight)
	}
	return lines
}

// Waiting is the page that shows while a screen's contents are being made.
func Waiting(look screen.Look, section, text string) string {
	body := func(int, int) []Row { return Rows(0, "", look.Theme.Muted(text)) }
	return new(Sheet).Draw(look, Page{Section: section, Body: body})
}
