// Package cardtext sets the words of a card, a slide or a lesson as lines for a
// terminal: styled prose, lists, tables, code, and formulas in two dimensions.
package cardtext

import (
	"image"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/markup/tex"
	"carlo/lessons/quiz/deck"
	"carlo/ui/app/screen"
	"carlo/ui/mathtext"
	"carlo/ui/theme"
)

// Prose sets a text in a width. Where the theme has pixels, some lines stand for pictures, and must not be wrapped or kept.
func Prose(t *theme.Theme, source string, language markup.Language, width int) []string {
	return Setter{Theme: t, Width: width}.Prose(source, language)
}

// Front sets a card's question.
func Front(t *theme.Theme, card deck.Card, width int) []string {
	return Setter{Theme: t, Width: width, Strong: true}.Prose(card.Front, card.Markup)
}

// Back sets a card's answer, and its remark.
func Back(t *theme.Theme, card deck.Card, width int) []string {
	lines := Prose(t, card.Back, card.Markup, width)
	if card.Remark != "" {
		lines = append(lines, "")
		for _, line := range screen.Prose(t, frame.Muted, markup.Plain(card.Remark, card.Markup), width-2) {
			lines = append(lines, t.Paint(frame.Proposal, string(t.Down))+" "+line)
		}
	}
	return lines
}

// Setter is Prose with more choices.
type Setter struct {
	Theme *theme.Theme
	Width int
	// Strong makes all the words bold, and underlines those that were.
	Strong   bool
	Formulas Formulas
	// Images holds pictures by their address. One that has a line to itself takes up to ImageRows, if the theme has pixels.
	Images    map[string]image.Image
	ImageRows int
}

// Formulas says how displayed formulas are set. Each way takes fewer rows than the one before.
type Formulas uint8

const (
	Typeset Formulas = iota // as pictures, if the theme has pixels
	Stacked                 // in cells, in two dimensions
	Flat                    // on one line
)

// Prose sets a text.
func (s Setter) Prose(source string, language markup.Language) (set []string) {
	lines := markup.Parse(strings.TrimRight(source, "\n"), language)
	for _, line := range lines {
		// In verbatim text, an indented line is a formula.
		if language == markup.Verbatim && strings.HasPrefix(line.Spans[0].Text, " ") {
			line.Spans[0].Code = true
		}
	}
	for block := range markup.Blocks(lines) {
		lead, inner := block[0].Lead, s
		if 2*ansi.StringWidth(lead) > s.Width {
			lead = ""
		}
		inner.Width = max(1, s.Width-ansi.StringWidth(lead))
		for _, line := range inner.block(block) {
			set = append(set, strings.ReplaceAll(lead, "│", s.Theme.Muted(string(s.Theme.Down)))+line)
			lead = markup.Hanging(lead)
		}
	}
	return set
}

func (s Setter) block(lines []markup.Line) []string {
	switch alone := lines[0].Alone(); {
	case lines[0].Cells != nil:
		return s.table(lines)
	case alone.Display && !tex.IsList(alone.TeX):
		return s.display(alone)
	case s.Images[alone.Image] != nil && s.Theme.Pixels != nil && s.ImageRows > 0:
		return s.image(s.Images[alone.Image])
	case alone.Image != "" && s.Images != nil:
		return s.centred(screen.Prose(s.Theme, frame.Muted, alone.Text, s.Width))
	}
	return s.wrapped(lines[0].Spans, s.Width)
}

// display centres a formula. One that is too wide, even when broken, is wrapped as words are.
func (s Setter) display(formula markup.Span) []string {
	if s.Formulas == Typeset && s.Theme.Pixels != nil {
		if lines := s.formulaPicture(formula.TeX); lines != nil {
			return lines
		}
	}
	lines, fits := mathtext.Cells(formula.TeX, s.Width, s.Theme.Glyphs == theme.ASCII)
	if s.Formulas == Flat || !fits {
		lines = screen.Wrap(formula.Text, s.Width)
	}
	return s.centred(lines)
}

// centred moves lines to the middle together.
func (s Setter) centred(lines []string) []string {
	margin := screen.Spaces((s.Width - lipgloss.Width(strings.Join(lines, "\n"))) / 2)
	for i, line := range lines {
		lines[i] = margin + line
	}
	return lines
}

// wrapped breaks styled words into lines. It keeps each formula whole, unless that would take another line.
func (s Setter) wrapped(spans []markup.Span, width int) []string {
	const noBreak = "\u00a0"
	var text strings.Builder
	for _, span := range spans {
		if span.TeX != "" && ansi.StringWidth(span.Text) <= width {
			span.Text = strings.ReplaceAll(span.Text, " ", noBreak)
		}
		text.WriteString(styled(span.Text, s.codes(span)))
	}
	lines := screen.Wrap(text.String(), width)
	if len(lines) > 1 && strings.Contains(text.String(), noBreak) {
		if broken := screen.Wrap(strings.ReplaceAll(text.String(), noBreak, " "), width); len(broken) < len(lines) {
			lines = broken
		}
	}
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(line, noBreak, " ")
		if s.Strong {
			lines[i] = s.Theme.Strong(frame.Plain, strings.ReplaceAll(lines[i], ansi.ResetStyle, ansi.ResetStyle+s.Theme.Codes(theme.Ink{}, theme.Ink{}, true)))
		}
	}
	return lines
}

// styled gives each character its own codes, so that no style leaks past the end of a line.
func styled(text, codes string) string {
	if codes == "" {
		return text
	}
	var out strings.Builder
	for text != "" {
		character, _ := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(character):]
		if strings.TrimSpace(character) != "" {
			character = codes + character + ansi.ResetStyle
		}
		out.WriteString(character)
	}
	return out.String()
}

func (s Setter) codes(span markup.Span) (codes string) {
	if s.Theme.Profile <= colorprofile.NoTTY {
		return ""
	}
	if span.Code {
		codes = s.Theme.Codes(theme.Ink{Role: theme.Accent, Shade: theme.Full}, theme.Ink{}, false)
	}
	if span.Bold && s.Strong {
		codes += ansi.Style{}.Underline(true).String()
	} else if span.Bold {
		codes += ansi.Style{}.Bold().String()
	}
	if span.Italic {
		codes += ansi.Style{}.Italic(true).String()
	}
	return codes
}

// table lines up the columns, and rules off the header. One with too many columns for the width is wrapped row by row.
func (s Setter) table(rows []markup.Line) (lines []string) {
	const gap, narrowest = 3, 4
	widths := markup.ColumnWidths(rows, float64(s.Width), gap, func(spans []markup.Span) float64 { return float64(ansi.StringWidth(markup.Text(spans))) })
	crowded := len(widths)*(gap+narrowest)-gap > s.Width
	for i, row := range rows {
		if crowded {
			lines = append(lines, s.wrapped(row.Flat(), s.Width)...)
			continue
		}
		var set []string
		left := 0
		for j, width := range widths[:len(row.Cells)] {
			for k, text := range s.wrapped(row.Cells[j].Spans, int(width)) {
				set = append(set, make([]string, max(0, k+1-len(set)))...)
				margin := left + int(row.Cells[j].Align*(width-float64(ansi.StringWidth(text)))) - ansi.StringWidth(set[k])
				set[k] += screen.Spaces(margin) + text
			}
			left += int(width) + gap
		}
		lines = append(lines, set...)
		if i == 0 && row.IsHeader() {
			lines = append(lines, s.Theme.Faint(strings.Repeat(string(s.Theme.Across), left-gap)))
		}
	}
	return lines
}
