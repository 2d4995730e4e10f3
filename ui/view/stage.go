package view

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/theme"
)

// Column is a frame on a slide.
type Column struct {
	Frame frame.Frame
	// Label stands over one of two columns, and InHand marks the one whose controls the keys change.
	Label  string
	InHand bool
}

// Stage draws frames side by side for a projector, in so many lines: each plot as
// large as can be, its algorithm beside it, and under it a warning and its numbers.
func Stage(look screen.Look, columns []Column, height int) []string {
	const gap = 3
	t, width := look.Theme, max((look.Width-2+gap)/len(columns)-gap, 1)
	below, belowRows := make([][]string, len(columns)), 0
	for i, c := range columns {
		numbers := readoutRow(t, c.Frame.Readouts, width)
		warnings := Warnings(look, c.Frame.Warnings, width, 1)
		if len(warnings) > 2 || len(warnings) > 1 && height < 16 {
			gist, _, _ := strings.Cut(c.Frame.Warnings[0].Text, ". ")
			gist, _, _ = strings.Cut(gist, "; ")
			warnings = Warnings(look, []frame.Warning{{Text: ansi.Truncate(gist, (1+min(height/16, 1))*(width-8), "…")}}, width, 1)
		}
		below[i] = slices.Concat(numbers, warnings)
		belowRows = max(belowRows, len(below[i]))
	}
	lines := make([]string, height)
	for i, c := range columns {
		var column []string
		if len(columns) > 1 {
			column = []string{c.heading(t, width)}
		}
		column = slices.Concat(column, c.plot(look, width, max(height-len(column)-belowRows, 0)), below[i])
		for row, line := range column[:min(len(column), height)] {
			lines[row] += screen.Spaces(i*(width+gap)-ansi.StringWidth(lines[row])) + line
		}
	}
	return lines
}

func (c Column) heading(t *theme.Theme, width int) string {
	mark := "  "
	if c.InHand {
		mark = t.Muted(t.Cursor) + " "
	}
	return mark + t.Strong(frame.Plain, ansi.Truncate(c.Label, width-2, "…"))
}

func (c Column) plot(look screen.Look, width, height int) []string {
	var side []string
	if steps := c.Frame.Algorithm; len(steps) > 0 && width+2 >= sideWidth {
		column := min(sideColumn(look), 42)
		side = algorithm(look.Theme, steps, column, plan{airy: height >= 3*len(steps)})
		width -= column
	}
	// The plot is the hero, so details wait for the desk.
	lines := chart.FirstPage(look.Theme, chart.Main(c.Frame.Panels), width, height)
	for i, line := range side[:min(len(side), height)] {
		lines[i+max(height-len(side), 0)/3] += " " + line
	}
	return lines
}

// InHand draws the selected control alone, in at most width cells.
func (c Controls) InHand(t *theme.Theme, width int) string {
	if c.Selected < 0 || c.Selected >= len(c.List) {
		return ""
	}
	name, value, _ := c.parts(t, c.Selected, len(c.List[c.Selected].Name), width)
	return ansi.Truncate(name+value, width, "…")
}
