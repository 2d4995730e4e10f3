// Package figure draws a frame as a figure for a slide, on a gonum/plot canvas.
//
// It uses gonum/plot's vg packages and not its root, which would parse twelve
// fonts and link a PDF writer at every start of carlo.
package figure

import (
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"carlo/lessons/frame"
	"carlo/ui/theme"
)

// Figure is what stays the same in every frame of a run.
type Figure struct {
	Title string
	// Settings are written under the title, and Seed after the frame's progress.
	Settings, Seed string
	Palette        theme.Palette
	// Page is the size, in points.
	Page vg.Point

	warningLines int
}

const margin = 20

// Details are drawn on a page of roomyPage points or more, and there only if
// each row of panels then has roomyRow of its height: the plot is the hero.
const roomyPage, roomyRow = 860 * 480, 175

func (g *Figure) roomy() bool { return g.Page.X*g.Page.Y >= roomyPage }

// MakeRoom keeps space for a frame's warnings in every frame, so that the
// plots of an animation hold still when a warning comes or goes.
func (g *Figure) MakeRoom(f frame.Frame) { g.warningLines = max(g.warningLines, len(g.warnings(f))) }

// Draw draws a frame over the whole page, and returns the words that it wrote.
func (g *Figure) Draw(c vg.Canvas, f frame.Frame) []Words {
	s := &sheet{Canvas: draw.NewCanvas(c, g.Page.X, g.Page.Y), palette: g.Palette}
	left, right, top, bottom := vg.Length(margin), g.Page.X-margin, g.Page.Y-margin, vg.Length(margin*0.6)

	progress := f.Progress + g.Seed
	s.write(note, progress, vg.Point{X: right, Y: top - 8}, frame.Right)
	s.write(title, title.fit(g.Title, right-left-note.width(progress)-margin), vg.Point{X: left, Y: top - 6}, frame.Left)
	top -= 30
	for _, line := range note.wrap(g.Settings, right-left, 2) {
		s.write(note, line, vg.Point{X: left, Y: top}, frame.Left)
		top -= note.leading()
	}

	warnings := g.warnings(f)
	bottom += vg.Length(max(len(warnings), g.warningLines)) * body.leading()
	for i, line := range warnings {
		at := vg.Point{X: left, Y: bottom - (vg.Length(i)+0.5)*body.leading()}
		if line.first {
			s.write(body.in(frame.Rejected), symbols.Alert, at, frame.Left)
		}
		s.write(body.in(frame.Rejected), line.text, at.Add(vg.Point{X: warningIndent}), frame.Left)
	}

	if len(f.Algorithm)+len(f.Readouts) > 0 {
		column := rectangle(right-min(g.Page.X*0.29, 270), bottom+6, right, top-4)
		s.side(f, column, g.roomy())
		right = column.Min.X - 24
	}
	rows := frame.Rows(f.Panels, true)
	if !g.roomy() || g.Page.Y < roomyRow*vg.Length(len(rows)) {
		rows = frame.Rows(f.Panels, false)
	}
	s.panels(rows, rectangle(left, bottom+4, right, top))
	return s.words
}

const warningIndent = 18

type warningLine struct {
	text  string
	first bool
}

// warnings wraps as many warnings as a third of the page holds.
func (g *Figure) warnings(f frame.Frame) (lines []warningLine) {
	most := int(g.Page.Y / 3 / body.leading())
	for _, w := range f.Warnings {
		for i, text := range body.wrap(strings.TrimSpace(w.Text), g.Page.X-2*margin-warningIndent, most-len(lines)) {
			lines = append(lines, warningLine{text, i == 0})
		}
	}
	return lines
}

func rectangle(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}
