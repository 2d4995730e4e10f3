// Package figure draws a frame as a figure for a slide: the chart, with a
// title, the settings, the algorithm, the results and any warnings round it.
package figure

import (
	"carlo/lessons/frame"
	"carlo/ui/canvas"
	"carlo/ui/chart"
	"carlo/ui/theme"
)

// Figure is what stays the same in every frame of a run.
type Figure struct {
	Title string
	// Settings are written under the title, and Seed after the frame's progress.
	Settings []Setting
	Seed     string
	Palette  theme.Palette
	// Page is the size, in points.
	Page canvas.Point
	// FootLines is the least room kept under the chart, so that the plots of an
	// animation hold still when a warning comes or goes: see Foot.
	FootLines int
	// Bare draws the chart alone.
	Bare bool
}

const margin, chartLine, bareLine = 20, 17, 28

// Details are drawn on a page of roomyPage points or more, and there only if
// each row of panels then has roomyRow of its height: the plot is the hero.
const roomyPage, roomyRow = 860 * 480, 175

// Draw draws a frame over the whole page.
func (g Figure) Draw(c canvas.Canvas, f frame.Frame) {
	c.Fill(canvas.Rect{Max: g.Page}.Polygon(), canvas.Ink(g.Palette.Paper, 1))
	if g.Bare {
		// It will be shown smaller, among other things, so its type is larger.
		panels := g.panels(f)
		chart.Paint(c, g.Palette, panels, canvas.Rect{Max: g.Page}.Grow(-margin/2, -margin/2), max(bareLine-2*float64(len(panels)), chartLine))
		return
	}
	p, area := page{c, g.Palette}, canvas.Box(margin, margin, g.Page.X-margin, g.Page.Y-0.6*margin)

	progress := f.Progress + g.Seed
	p.write(note, progress, canvas.Pt(area.Max.X, margin+8), frame.Right)
	p.write(title, title.cut(g.Title, area.Size().X-note.Width(progress)-margin), canvas.Pt(margin, margin+6), frame.Left)
	area.Min.Y = p.settings(g.Settings, canvas.Box(margin, margin+21, area.Max.X, g.Page.Y/3)) + 6

	foot := g.Foot(f)
	area.Max.Y -= float64(max(len(foot), g.FootLines)) * body.leading()
	for i, line := range foot {
		at := canvas.Pt(margin, area.Max.Y+(float64(i)+0.5)*body.leading())
		p.write(body.in(line.role), line.sign, at, frame.Left)
		p.write(body.in(line.role), line.text, at.Add(canvas.Pt(footIndent, 0)), frame.Left)
	}

	area = area.Grow(0, -4)
	if len(f.Algorithm)+len(f.Readouts) > 0 {
		side := area
		side.Min.X = area.Max.X - min(g.Page.X*0.29, 270)
		p.side(f, side, g.roomy())
		area.Max.X = side.Min.X - margin
	}
	chart.Paint(c, g.Palette, g.panels(f), area, chartLine)
}

func (g Figure) roomy() bool { return g.Page.X*g.Page.Y >= roomyPage }

// panels returns those that the page has room for.
func (g Figure) panels(f frame.Frame) []frame.Panel {
	if !g.roomy() || g.Page.Y < roomyRow*float64(len(frame.Rows(f.Panels, true))) {
		return chart.Main(f.Panels)
	}
	return f.Panels
}

const footIndent = 18

// FootLine is a line of a warning or a note.
type FootLine struct {
	role       frame.Role
	sign, text string
}

// Foot wraps as many warnings and notes as a third of the page holds.
func (g Figure) Foot(f frame.Frame) (lines []FootLine) {
	add := func(role frame.Role, sign, text string) {
		for _, line := range body.wrap(text, g.Page.X-2*margin-footIndent, int(g.Page.Y/3/body.leading())-len(lines)) {
			lines, sign = append(lines, FootLine{role, sign, line}), ""
		}
	}
	for _, w := range f.Warnings {
		add(frame.Rejected, theme.Braille.Symbols().Alert, w.Text)
	}
	for _, text := range f.Notes {
		add(frame.Muted, "", text)
	}
	return lines
}
