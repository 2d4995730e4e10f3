package view

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/screen"
	"carlo/ui/theme"
)

// tallFrom is the height of window from which a slide's numbers are three rows tall.
const tallFrom = 30

// figures writes readouts side by side, each under its label. Those that would be cut are left out.
func figures(look screen.Look, readouts []frame.Readout, width int) []string {
	if len(readouts) == 0 {
		return nil
	}
	t, column := look.Theme, width/len(readouts)
	lines := make([]string, 2)
	if look.Height >= tallFrom && t.Glyphs != theme.ASCII && column >= 30 {
		lines = make([]string, 5)
	}
	for _, r := range readouts {
		cell := figure(t, r, column-1, len(lines) > 2)
		if ansi.StringWidth(cell[len(cell)-1]) >= column && len(readouts) > 1 {
			return figures(look, readouts[:len(readouts)-1], width)
		}
		for i, line := range cell {
			lines[i] += screen.Fit(line, column)
		}
	}
	return lines
}

// figure writes one readout in two rows, or tall in five.
func figure(t *theme.Theme, r frame.Readout, width int, tall bool) []string {
	value, se, exact := r.Texts()
	label, after := t.Strong(frame.Plain, r.Label), ""
	if se != "" {
		after = " ± " + se
	}
	if exact != "" {
		exact = "  " + t.Muted("exact ") + t.Paint(frame.Exact, exact)
	}
	small := t.Strong(r.Role, value) + t.Muted(after)
	if ansi.StringWidth(label+exact) <= width {
		label += exact
	} else {
		small += exact
	}
	if !tall {
		return []string{label, small}
	}
	rows, ok := tallDigits(value)
	if !ok || ansi.StringWidth(rows[0]+after) > width {
		return []string{"", label, "", small, ""}
	}
	return []string{"", label, t.Paint(r.Role, rows[0]), t.Paint(r.Role, rows[1]), t.Paint(r.Role, rows[2]) + t.Muted(after)}
}

// digits has the three rows of each character that a number can hold.
var digits = map[rune][3]string{
	'0': {"█▀█", "█ █", "▀▀▀"},
	'1': {"▄█ ", " █ ", "▀▀▀"},
	'2': {"▀▀█", "█▀▀", "▀▀▀"},
	'3': {"▀▀█", " ▀█", "▀▀▀"},
	'4': {"█ █", "▀▀█", "  ▀"},
	'5': {"█▀▀", "▀▀█", "▀▀▀"},
	'6': {"█▀▀", "█▀█", "▀▀▀"},
	'7': {"▀▀█", "  █", "  ▀"},
	'8': {"█▀█", "█▀█", "▀▀▀"},
	'9': {"█▀█", "▀▀█", "▀▀▀"},
	'.': {" ", " ", "▀"},
	',': {" ", " ", "█"},
	'−': {"  ", "▀▀", "  "},
	'-': {"  ", "▀▀", "  "},
	'%': {"▀ ▄▀", " ▄▀ ", "▀  ▀"},
	'e': {"▄▀▀▄", "█▀▀▀", " ▀▀ "},
}

// tallDigits draws a number three rows tall. It reports false for a word, such as "stuck".
func tallDigits(number string) (rows [3]string, ok bool) {
	for _, r := range number {
		shape, ok := digits[r]
		if !ok {
			return rows, false
		}
		for i := range rows {
			rows[i] += shape[i] + " "
		}
	}
	for i := range rows {
		rows[i] = strings.TrimSuffix(rows[i], " ")
	}
	return rows, true
}
