package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

// plan is how generously the side column is written.
type plan struct {
	about    bool // the scene's summary
	airy     bool // numbers on lines of their own, and the selected control's help
	spaced   bool // a heading over the first section too, and blank lines between them
	details  bool // minor readouts
	headings bool // between sections
	roomy    bool // two spare rows, not one, for numbers that do not fit beside their line
	scrolled bool // as few as three controls in view
	notes    bool // under readouts
	folded   bool // only the active line of the algorithm
}

// plans go from the most generous to the barest.
var plans = []plan{
	{about: true, airy: true, spaced: true, details: true, headings: true},
	{airy: true, spaced: true, details: true, headings: true},
	{spaced: true, details: true, headings: true, roomy: true},
	{details: true, headings: true, roomy: true},
	{headings: true, roomy: true},
	{headings: true},
	{headings: true, scrolled: true},
	{scrolled: true},
	{scrolled: true, folded: true},
}

// side returns the column beside the plot, by the first plan that leaves room for the controls.
func (s Scene) side(look screen.Look, width, height int) (lines []string, places []ControlPlace) {
	t := look.Theme
	controls, places := s.Controls.draw(t, width)
	var lead, title []string
	if s.Text != nil && Large(look) {
		lead = append(s.Text(width), "")
	}
	var p plan
	for _, p = range plans {
		lines, title = append(slices.Clone(lead), s.sections(look, width, p)...), nil
		if p.headings && len(s.Controls.List) > 0 {
			title = []string{heading(t, "controls", width)}
		}
		if len(lines)+len(title)+p.controlRows(len(controls)) <= height {
			break
		}
	}
	// Notes come and go, so they take what room is left, or that of the help, and never change the plan.
	p.notes = true
	if noted := append(slices.Clone(lead), s.sections(look, width, p)...); p.airy || len(noted)+len(title)+len(controls) <= height {
		lines = noted
	}
	room := height - len(lines) - len(title)
	controls, places = s.Controls.window(t, controls, places, room)
	if !p.spaced { // at the foot, they keep still as the results come and go
		lines = append(lines, make([]string, max(room-len(controls), 0))...)
	}
	for i := range places {
		places[i].Y += len(lines) + len(title)
	}
	lines = slices.Concat(lines, title, controls)
	if p.airy {
		lines = slices.Concat(lines, []string{""}, s.Controls.help(t, width))
	}
	return lines, places
}

// controlRows returns the least room for controls that take so many rows in full.
func (p plan) controlRows(all int) int {
	switch {
	case p.scrolled:
		return min(all, 3)
	case p.airy:
		return all + 2 + helpRows
	}
	return all
}

// sections writes the summary, the algorithm and the results.
func (s Scene) sections(look screen.Look, width int, p plan) (lines []string) {
	t := look.Theme
	if p.about && s.About != "" && (s.Text == nil || !Large(look)) {
		lines = append(screen.Prose(t, frame.Plain, s.About, width), "")
	}
	add := func(name string, body []string, gap bool) {
		if body == nil {
			return
		}
		if p.spaced || p.headings && lines != nil {
			lines = append(lines, heading(t, name, width))
		}
		lines = append(lines, body...)
		if gap {
			lines = append(lines, "")
		}
	}
	p.details = p.details && (width >= tableWidth || s.Text != nil) // a lesson may speak of them
	add("algorithm", algorithm(t, s.Frame.Algorithm, width, p), p.airy || p.spaced && look.Height >= 30)
	add("results", readouts(t, s.Frame.Readouts, width, p), p.spaced)
	return lines
}

func heading(t *theme.Theme, name string, width int) string {
	if width < tableWidth { // the first column is kept for cursors
		name = " " + name
	}
	return screen.Heading(t, name, width)
}

// algorithm writes the lines with their live numbers. Its height never
// changes: when cramped, the latest numbers that don't fit beside their line
// take the spare rows, and any others lose their name.
func algorithm(t *theme.Theme, steps []frame.Line, width int, p plan) (lines []string) {
	active, gap := max(slices.IndexFunc(steps, func(l frame.Line) bool { return l.Active }), 0), " "
	spare := 1
	if p.roomy && width < tableWidth {
		spare++
	}
	var spilt []int // the rows of numbers that did not fit
	if width < tableWidth {
		gap = ""
	}
	for i, l := range steps {
		if p.folded && i != active {
			continue
		}
		number := gap + strconv.Itoa(i+1) + " "
		for _, text := range screen.Wrap(l.Text, width-1-len(number)) {
			switch {
			case !l.Active:
				lines = append(lines, " "+t.Muted(number)+text)
			case strings.TrimSpace(number) == "":
				lines = append(lines, t.Strong(theme.Accent, " "+number+text))
			default:
				lines = append(lines, t.Strong(theme.Accent, t.Playhead+number+text))
			}
			number = screen.Spaces(len(number))
		}
		last := &lines[len(lines)-1]
		fits := func(live string) bool { return live != "" && ansi.StringWidth(*last+live) < width }
		live := l.Live
		name, bare, _ := strings.Cut(live, " = ")
		// A bare number would be taken for the value of whatever its line defines.
		if subject, _, defines := strings.Cut(l.Text, " = "); defines && !strings.HasSuffix(subject, name) && ansi.StringWidth(live) <= width {
			bare = ""
		}
		if ansi.StringWidth(live) > width && bare != "" {
			live = bare
		}
		switch {
		case p.airy:
			lines = append(lines, screen.Fit(screen.Spaces(min(6, width-ansi.StringWidth(live)))+t.Paint(l.Role, live), width))
		case fits(live) && (bare == "" || fits(" "+live)): // a name needs a wider gap, or it reads as part of the line
			*last = screen.Spread(*last, t.Paint(l.Role, live), width)
		case fits(bare):
			*last = screen.Spread(*last, t.Paint(l.Role, bare), width)
		case live != "" && (i <= active || len(spilt) < spare):
			spilt, lines = append(spilt, len(lines)), append(lines, screen.Spread("", t.Paint(l.Role, live), width))
		}
	}
	for _, row := range slices.Backward(spilt[:max(len(spilt)-spare, 0)]) {
		lines = slices.Delete(lines, row, row+1)
	}
	if len(steps) > 0 && !p.airy {
		lines = append(lines, make([]string, max(spare-len(spilt), 0))...)
	}
	return lines
}

// tableWidth is the least in which an estimate and its exact value share a line.
// Past widestTable the two would be too far apart to compare.
const tableWidth, widestTable = 33, 44

// stacked writes each exact value under its estimate, for a narrow column.
func stacked(t *theme.Theme, shown []frame.Readout, width int, p plan) (lines []string) {
	column := 0
	for _, r := range shown {
		column = max(column, min(ansi.StringWidth(r.Label)+2, width/2))
	}
	for _, r := range shown {
		value, se, exact := r.Texts()
		value = t.Strong(r.Role, value)
		if se != "" && column+ansi.StringWidth(value+" ± "+se) <= width {
			value += t.Muted(" ± " + se)
		} else if se != "" {
			value += t.Muted("±" + se)
		}
		start := max(min(column, width-ansi.StringWidth(value)), ansi.StringWidth(r.Label)+2)
		label := " " + r.Label
		if start+ansi.StringWidth(value) > width {
			lines, label, start = append(lines, screen.Fit(label, width)), "", min(column, width-ansi.StringWidth(value))
		}
		lines = append(lines, screen.Fit(screen.Fit(label, start)+value, width))
		if exact != "" {
			start = max(min(start, width-ansi.StringWidth(exact)), 8)
			lines = append(lines, screen.Fit(t.Muted(screen.Fit("  exact", start))+t.Paint(frame.Exact, exact), width))
		}
		lines = append(lines, p.note(t, "  ", r, width)...)
	}
	return lines
}

func (p plan) note(t *theme.Theme, indent string, r frame.Readout, width int) []string {
	if !p.notes || r.Note == "" {
		return nil
	}
	return screen.Prose(t, frame.Muted, indent+"("+r.Note+")", width)
}

// readouts writes a table of estimates beside exact values. When it is too
// narrow a label is cut, never a number.
func readouts(t *theme.Theme, all []frame.Readout, width int, p plan) (lines []string) {
	shown := slices.DeleteFunc(slices.Clone(all), func(r frame.Readout) bool { return r.Detail && !p.details })
	if width < tableWidth {
		return stacked(t, shown, width, p)
	}
	width = min(width, widestTable)
	indent, labels, anyExact := screen.Spaces(min(2, width-34)), 0, false
	for _, r := range shown {
		labels = max(labels, min(ansi.StringWidth(indent+r.Label)+1+len(indent)/2, width-19))
		_, _, exact := r.Texts()
		anyExact = anyExact || exact != ""
	}
	title := "this run"
	if slices.ContainsFunc(shown, func(r frame.Readout) bool { return r.Role == frame.Exact }) {
		title = "value"
	}
	if anyExact {
		lines = append(lines, t.Muted(screen.Spread(screen.Spaces(labels)+title, "exact", width)))
	}
	for _, r := range shown {
		value, se, exact := r.Texts()
		value = t.Strong(r.Role, value)
		if se != "" && width >= 42 {
			value += t.Muted(" ± " + se)
		} else if se != "" {
			value += t.Muted("±" + se)
		}
		room := width - ansi.StringWidth(value+exact) - 1
		label := screen.Fit(indent+r.Label, min(labels, room)-1) + " "
		lines = append(lines, screen.Spread(label+value, t.Paint(frame.Exact, exact), width))
		lines = append(lines, p.note(t, "    ", r, width)...)
	}
	return lines
}
