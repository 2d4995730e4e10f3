package screen

import (
	"strings"

	"charm.land/bubbles/v2/key"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/pixel"
	"carlo/ui/theme"
)

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Fit pads or cuts one line to exactly width cells.
func Fit(line string, width int) string {
	have := ansi.StringWidth(line)
	if have > width {
		line = ansi.Truncate(line, max(width, 0), "…")
		have = ansi.StringWidth(line)
	}
	return line + Spaces(width-have)
}

// Spread puts left and right at the two ends of a line, cutting left if need be.
func Spread(left, right string, width int) string {
	room := width - ansi.StringWidth(right)
	if room < 2 {
		return Fit(right, width)
	}
	return Fit(left, room-1) + " " + right
}

// Centre puts one line in the middle of width cells.
func Centre(line string, width int) string {
	return Fit(Spaces((width-ansi.StringWidth(line))/2)+line, width)
}

// Wrap breaks plain text into lines at spaces. Line breaks and indents are
// kept, and so is a short formula such as "M = 2" where it can be.
func Wrap(text string, width int) []string {
	width = max(width, 1)
	var lines []string
	for paragraph := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		words := strings.TrimLeft(paragraph, " ")
		indent := Spaces(min(len(paragraph)-len(words), width/2))
		line, used := indent, len(indent)
		for _, word := range unbroken(words, width-len(indent)) {
			size := ansi.StringWidth(word)
			if used > len(indent) && used+1+size > width {
				lines, line, used = append(lines, line), indent, len(indent)
			}
			if used > len(indent) {
				line, used = line+" ", used+1
			}
			line, used = line+word, used+size
			if used > width {
				pieces := strings.Split(ansi.Hardwrap(line, width, true), "\n")
				lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
				used = ansi.StringWidth(line)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// unbroken splits text at spaces, but not those round a relation unless the formula is wider than width.
func unbroken(text string, width int) (words []string) {
	for word := range strings.SplitSeq(glue.Replace(text), " ") {
		word = strings.ReplaceAll(word, "\x00", " ")
		if ansi.StringWidth(word) > width {
			words = append(words, strings.Split(word, " ")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

var glue = strings.NewReplacer(" = ", "\x00=\x00", " ~ ", "\x00~\x00", " ≤ ", "\x00≤\x00", " ± ", "\x00±\x00", " | ", "\x00|\x00")

// Prose wraps text and paints each line.
func Prose(t *theme.Theme, role frame.Role, text string, width int) []string {
	if text == "" {
		return nil
	}
	lines := Wrap(text, width)
	for i, line := range lines {
		lines[i] = t.Paint(role, line)
	}
	return lines
}

// Header returns a screen's top line: where we are on the left, and on the right its state.
func Header(look Look, section, title, state string) string {
	t := look.Theme
	left := t.Strong(frame.Plain, title)
	whole := ansi.StringWidth(section+title+state)+7 <= look.Width
	if section != "" && title == "" {
		left = t.Strong(theme.Accent, section)
	} else if section != "" && whole {
		left = t.Paint(theme.Accent, section) + t.Muted(" "+t.Cursor+" ") + left
	}
	return " " + Spread(left, t.Muted(state), look.Width-2)
}

// Footer returns a screen's bottom line: as many of the enabled keys as fit, and help.
func Footer(look Look, keys ...key.Binding) string { return footer(look, Hint(look.Theme, Help), keys) }

// FieldFooter is the Footer of a screen whose text field would take the help key.
func FieldFooter(look Look, keys ...key.Binding) string { return footer(look, "", keys) }

func footer(look Look, help string, keys []key.Binding) string {
	t := look.Theme
	line, room := "", look.Width-2-ansi.StringWidth(help)
	for _, k := range keys {
		if size := ansi.StringWidth(k.Help().Key+k.Help().Desc) + 3; k.Enabled() && size <= room {
			line, room = line+Hint(t, k)+"  ", room-size
		}
	}
	return " " + line + Spaces(room) + help
}

// Hint writes a key and what it does.
func Hint(t *theme.Theme, k key.Binding) string {
	return t.Paint(theme.Accent, k.Help().Key) + " " + t.Muted(k.Help().Desc)
}

// Page fills the window: the header, the body cut or padded, and the footer.
func Page(look Look, header string, body []string, footer string) string {
	lines := make([]string, max(look.Height, 2))
	copy(lines[1:len(lines)-1], body)
	lines[0], lines[len(lines)-1] = header, footer
	return strings.Join(lines, "\n")
}

// Gauge draws a bar of width cells, filled to fraction.
func Gauge(t *theme.Theme, role frame.Role, fraction float64, width int) string {
	filled := 0
	width = max(width, 0)
	if fraction > 0 {
		filled = int(min(fraction, 1)*float64(width) + 0.5)
	}
	return t.Paint(role, strings.Repeat(t.Track, filled)) + t.Faint(strings.Repeat(string(t.Across), width-filled))
}

var asciiTicks = strings.NewReplacer("✓", "+", "✗", "x")

// Crop cuts text to the window, and to its glyphs.
func Crop(text string, look Look) string {
	if look.Theme.Glyphs == theme.ASCII {
		text = asciiTicks.Replace(text)
	}
	lines := strings.Split(text, "\n")
	lines = lines[:min(len(lines), max(look.Height, 0))]
	for i, line := range lines {
		if len(line) > look.Width && pixel.Width(line) > look.Width {
			lines[i] = ansi.Truncate(line, look.Width, "")
		}
	}
	return strings.Join(lines, "\n")
}

// Middle places a column of lines in the middle of a Page's body, a little high.
func Middle(look Look, width int, lines []string) []string {
	body := make([]string, max((look.Height-2-len(lines))*2/5, 0))
	for _, line := range lines {
		body = append(body, Spaces((look.Width-width)/2)+line)
	}
	return body
}

// Led wraps text that opens with a few strong words.
func Led(t *theme.Theme, role frame.Role, lead, text string, width int) []string {
	lines := Wrap(lead+" "+text, width)
	if rest, ok := strings.CutPrefix(lines[0], lead); ok {
		lines[0] = t.Strong(role, lead) + rest
	}
	return lines
}

// Flow joins parts with a gap, starting a new line where one would not fit.
func Flow(parts []string, gap string, width int) (lines []string) {
	for _, part := range parts {
		if last := len(lines) - 1; last >= 0 && ansi.StringWidth(lines[last]+gap+part) <= width {
			lines[last] += gap + part
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}

// Heading names a group of lines, and rules off the rest of the width.
func Heading(t *theme.Theme, name string, width int) string {
	return t.Muted(name+" ") + t.Faint(strings.Repeat(string(t.Across), max(width-ansi.StringWidth(name)-1, 0)))
}
