package view

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

// The widths in which a readout can be written: at all, and on one line.
const leastColumn, lineColumn = 18, 34

// readoutRow writes readouts side by side. Their height depends on the window
// alone, so that the plot keeps its size as they change.
func readoutRow(t *theme.Theme, readouts []frame.Readout, width int) []string {
	readouts = readouts[:min(len(readouts), width/leastColumn)]
	if len(readouts) == 0 {
		return nil
	}
	column, write := width/len(readouts), readout.stacked
	if column >= lineColumn {
		write = readout.line
	}
	var lines []string
	for _, r := range readouts {
		cell := write(newReadout(t, r, column-2))
		if lines == nil {
			lines = make([]string, len(cell))
		}
		for i, line := range cell {
			lines[i] += screen.Fit(line, column)
		}
	}
	return lines
}

// readout is one readout's parts. Where they are too wide, the error bar goes
// first and then the end of the label: never a part of a number.
type readout struct {
	theme                   *theme.Theme
	role                    frame.Role
	width                   int
	label, value, se, exact string
}

func newReadout(t *theme.Theme, r frame.Readout, width int) readout {
	f := readout{theme: t, role: r.Role, width: width, label: r.Label}
	f.value, f.se, f.exact = r.Texts()
	if f.se != "" {
		f.se = t.Muted(" ± " + f.se)
	}
	if f.exact != "" {
		f.exact = t.Muted("exact ") + t.Paint(frame.Exact, f.exact)
	}
	return f
}

// named puts the label and the value before what is to follow them.
func (f readout) named(after string) string {
	number := " " + f.theme.Strong(f.role, f.value)
	if ansi.StringWidth(f.label+number+f.se+after) <= f.width {
		number += f.se
	}
	return f.theme.Strong(frame.Plain, ansi.Truncate(f.label, f.width-ansi.StringWidth(number+after), "…")) + number + after
}

func (f readout) line() []string { return []string{f.named(strings.TrimRight("  "+f.exact, " "))} }

func (f readout) stacked() []string { return []string{f.named(""), f.exact} }
