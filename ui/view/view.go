// Package view lays a frame out as a screenful of text. The player, the
// lessons and the text export all draw through it.
package view

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/app/screen"
)

// Scene is everything on a scene's screen.
type Scene struct {
	Section, Title, State string
	Frame                 frame.Frame
	Controls              Controls
	// About is shown beside the plot in a large window, if there is no Text.
	About string
	// Text writes a lesson's words at a width. It takes the caption's place in
	// a small window, and stands beside the plot in a large one.
	Text func(width int) []string
	// Dialogue, such as a text field, takes the caption's place in any window.
	Dialogue func(width int) []string
	// Footer is the bottom line. If it is empty, it is made of the Hints that apply.
	Footer string
	Hints  []key.Binding
	// Panel chooses among plots that do not all fit: see Places.NextPanel.
	// Enlarged gives that one the whole window.
	Panel    int
	Enlarged bool
}

// Places says where things were drawn, for the mouse.
type Places struct {
	Controls []ControlPlace
	// Text is the top left corner of the lesson's words, and TextWidth the width that they were given.
	TextX, TextY, TextWidth int
	// Pages counts the sets of plots, and NextPanel is the Scene.Panel that shows the next.
	Pages, NextPanel int
}

// Below these sizes the plot stands alone, and above the last the side column has room for prose.
const (
	sideWidth, sideHeight   = 72, 20
	largeWidth, largeHeight = 120, 36
)

// Large reports whether a window shows a lesson's words and the caption together.
func Large(look screen.Look) bool { return look.Width >= largeWidth && look.Height >= largeHeight }

// sideColumn returns the width of the column beside the plot, which leaves the plot two thirds of the window.
func sideColumn(look screen.Look) int { return min(look.Width/3-2, 54) }

// proseWidth is that of the words under the plot.
func proseWidth(look screen.Look) int { return min(look.Width-2, 150) }

// Draw returns the screen, and where things are on it.
func Draw(look screen.Look, s Scene) (string, Places) {
	below, textRow := s.below(look)
	below = below[:min(len(below), max(look.Height-7, 0))]

	// A blank line under the header and over the footer, where they can be spared.
	air := 0
	if look.Height >= 30 && !s.Enlarged {
		air = 1
	}
	width, height := look.Width-2, look.Height-2-len(below)-3*air
	beside := look.Width >= sideWidth && look.Height >= sideHeight && !s.Enlarged
	// A narrow column runs to the edge of the window, and a rule parts it from the plot.
	column, gap := sideColumn(look), " "+look.Theme.Faint(string(look.Theme.Down))
	if beside {
		width -= column + 1
	}
	if column-2 >= tableWidth {
		column, gap = column-2, "  "
	}
	shown := s.plots(look.Theme, width, height)
	body, places := shown.lines, Places{TextX: 1, TextWidth: proseWidth(look), TextY: 1 + 2*air + height + textRow, Pages: shown.pages, NextPanel: shown.next}
	if beside {
		side, controls := s.side(look, column, height)
		side = append(side, make([]string, max(height-len(side), 0))...)
		for i := range body {
			body[i] += gap + side[i]
		}
		for _, c := range controls {
			c.X, c.Y = width+3, c.Y+1+air
			places.Controls = append(places.Controls, c)
		}
		if Large(look) {
			places.TextX, places.TextY, places.TextWidth = width+3, 1+air, column
		}
	}
	below = append(make([]string, air), below...)
	if len(below) > 0 && below[0] == "" {
		below[0] = shown.hint(look.Theme, s.Frame.Panels, width)
	}
	lines := indent(append(make([]string, air), body...), below)
	return screen.Page(look, screen.Header(look, s.Section, s.Title, s.State), lines, s.footer(look, shown.pages)), places
}

func (s Scene) footer(look screen.Look, pages int) string {
	if s.Footer != "" || s.Hints == nil {
		return s.Footer
	}
	idle := func(k key.Binding) bool { return pages < 2 && k.Help() == NextPanel.Help() }
	return screen.Footer(look, slices.DeleteFunc(slices.Clone(s.Hints), idle)...)
}

// indent gives the picture and the words below it their margin. A command that
// runs on from a backslash has none, which copying it would put inside a word.
func indent(picture, below []string) []string {
	lines := slices.Concat(picture, below)
	for i, line := range lines {
		if i <= len(picture) || !strings.HasSuffix(ansi.Strip(lines[i-1]), `\`) {
			lines[i] = " " + line
		}
	}
	return lines
}

// below returns the words under the plot, and the row at which the lesson's
// begin. It pads them to a usual height, so that the plot keeps its size.
func (s Scene) below(look screen.Look) (lines []string, textRow int) {
	width, usual := proseWidth(look), 4
	if width > 110 || s.Text == nil && look.Height < 30 {
		usual = 3
	}
	switch {
	case s.Dialogue != nil:
		lines = s.Dialogue(look.Width - 2)
	case s.Enlarged || look.Height < 14 && s.Text == nil:
		return Warnings(look, s.Frame.Warnings, width, 1), look.Height
	case s.Text != nil && !Large(look):
		lines = Warnings(look, s.Frame.Warnings, width, 1)
		textRow = len(lines)
		lines = append(lines, s.Text(width)...)
	default:
		lines = Warnings(look, s.Frame.Warnings, width, look.Height/12)
		caption := screen.Prose(look.Theme, frame.Plain, s.Frame.Caption, width)
		if len(lines) == 0 || len(lines)+len(caption) <= look.Height/4 {
			lines = append(lines, caption...)
		}
		notes := screen.Prose(look.Theme, frame.Muted, strings.Join(s.Frame.Notes, " "), width)
		if len(lines)+len(notes) <= max(look.Height/5+1, usual) {
			lines = append(lines, notes...)
		}
	}
	if len(lines) < usual && look.Height < 30 {
		lines, textRow = slices.Insert(lines, 0, ""), textRow+1
	}
	for len(lines) < usual {
		lines = append(lines, "")
	}
	return lines, textRow
}

// Warnings writes the first few warnings, each under a sign that needs no colour.
func Warnings(look screen.Look, warnings []frame.Warning, width, most int) (lines []string) {
	t := look.Theme
	for _, w := range warnings[:min(len(warnings), most)] {
		sign := t.Alert + " "
		for _, line := range screen.Wrap(w.Text, width-2) {
			lines, sign = append(lines, t.Paint(frame.Rejected, sign+line)), "  "
		}
	}
	return lines
}

// Trim removes the spaces at the ends of lines, for a file.
func Trim(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
