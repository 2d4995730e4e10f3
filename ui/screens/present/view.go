package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/talk"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view"
	"carlo/ui/view/cardtext"
)

// From roomyHeight a slide has space round its words, and in pixels a large title.
const roomyHeight = 28

// View draws the slide.
func (s *Screen) View(look screen.Look) string {
	switch {
	case s.blank:
		return ""
	case s.overview != nil:
		return s.overviewView(look)
	case s.players == nil:
		return s.page(look, s.poster(look), s.aside(look), s.footer(look, ""))
	}
	layout := s.layout(look)
	if s.desk && !s.notes {
		text, _ := view.Draw(look, layout)
		return text
	}
	below := s.aside(look)
	if layout.Dialogue != nil {
		below = append(below, layout.Dialogue(look.Width-2)...)
	}
	return s.page(look, s.stage(look, layout.State, look.Height-1-len(below)), below, layout.Footer)
}

// page fills the window, with some lines that stand over the footer.
func (s *Screen) page(look screen.Look, body, below []string, footer string) string {
	lines := make([]string, max(look.Height, 1))
	for i, line := range body[:min(len(body), len(lines))] {
		lines[i] = " " + line
	}
	below = below[:min(len(below), len(lines)-1)]
	for i, line := range below {
		// A command that runs on from a backslash has no margin, which copying it would put inside a word.
		if i == 0 || !strings.HasSuffix(ansi.Strip(below[i-1]), `\`) {
			line = " " + line
		}
		lines[len(lines)-1-len(below)+i] = line
	}
	lines[len(lines)-1] = footer
	return strings.Join(lines, "\n")
}

// aside is what is not for the room: the speaker's notes, or a fault in the file.
func (s *Screen) aside(look screen.Look) (lines []string) {
	t, width := look.Theme, look.Width-2
	for _, text := range s.notice {
		lines = append(lines, screen.Prose(t, frame.Rejected, t.Alert+" "+text, width)...)
	}
	if !s.notes {
		return lines
	}
	heading := "notes"
	if s.index+1 < len(s.talk.Slides) {
		heading += " · next: " + name(s.talk.Slides[s.index+1])
	}
	notes := cardtext.Setter{Theme: t, Width: width, Formulas: cardtext.Flat}.Prose(s.slide().Notes, markup.Prose)
	if notes == nil {
		notes = []string{t.Muted("This slide has none.")}
	}
	return slices.Concat(lines, []string{screen.Heading(t, ansi.Truncate(heading, width-4, "…"), width)}, notes)
}

func (s *Screen) asking() bool { return s.phase == waiting && s.slide().Asks() }

func (s *Screen) words(t *theme.Theme, width, rows int) []string {
	return passages{cardtext.Setter{Theme: t, Width: width, Images: s.talk.Images}, s.slide()}.within(rows, s.build, s.phase == done)
}

// layout is the scene in hand as a student sees it, with the slide's words.
func (s *Screen) layout(look screen.Look) view.Scene {
	held, slide := s.players[s.hand], s.slide()
	layout := held.Layout(look)
	layout.Section, layout.Title = "", phrase(slide.Heading())
	layout.Text = func(width int) []string { return s.words(look.Theme, min(width, measure), look.Height/3) }
	if !held.Typing() {
		layout.Footer = s.footer(look, layout.Controls.InHand(look.Theme, min(look.Width-42, 46)))
	}
	if s.asking() {
		layout.Frame = slide.Withhold(slide.Plots[s.hand], layout.Frame)
	}
	return layout
}

// stage is a slide with scenes: its title, its words, and in all the room that is left its plots.
func (s *Screen) stage(look screen.Look, state string, height int) []string {
	t, width, slide := look.Theme, look.Width-2, s.slide()
	// The title's room does not depend on the state, so that its size holds as the scene plays.
	const stateWidth = 38
	lines := title(look, slide, max(width-stateWidth, min(ansi.StringWidth(phrase(slide.Heading())), width)))
	if ansi.StringWidth(lines[0]+state)+2 <= width {
		lines[0] = screen.Spread(lines[0], t.Muted(state), width)
	}
	words := s.words(t, width, max(sceneRows, (look.Height-len(lines))/2))
	lines = append(lines, words...)
	if len(words) > 0 && height-len(lines) >= 18 {
		lines = append(lines, "")
	}
	columns := make([]view.Column, len(s.players))
	for i, p := range s.players {
		plot := slide.Plots[i]
		if panel := s.zoom % (len(p.Frame().Panels) + 1); panel > 0 {
			plot.Crop = frame.Crop{Panel: panel}
		}
		columns[i] = view.Column{Frame: slide.Shown(plot, p.Frame(), s.asking()), Label: slide.Label(plot, p.Spec()), InHand: i == s.hand}
	}
	return append(lines, view.Stage(look, columns, max(height-len(lines), 0))...)
}

// poster is a slide of words alone: a column in the middle of the window.
func (s *Screen) poster(look screen.Look) []string {
	t, slide := look.Theme, s.slide()
	width := min(look.Width-4, max(posterWidth, look.Width*3/4), measure)
	if !strings.Contains(slide.Text, "![") {
		width = min(width, widestPoster)
	}
	var lines []string
	if slide.Title != "" {
		lines = title(look, slide, width)
		if len(lines) == 1 {
			lines = append(lines, underline(t, slide, width))
		}
		lines = append(lines, "")
	}
	height := look.Height - 1 - len(s.aside(look))
	lines = append(lines, s.words(t, width, height-len(lines)-look.Height/roomyHeight*2)...)
	body := make([]string, max((height-len(lines))*2/5, 0))
	for _, line := range lines {
		body = append(body, screen.Spaces((look.Width-width)/2-1)+line)
	}
	return body
}

// title is one line in a small window. In a roomy one it is underlined, or in pixels larger.
func title(look screen.Look, slide talk.Slide, width int) []string {
	t := look.Theme
	text := t.Strong(theme.Accent, ansi.Truncate(phrase(slide.Heading()), width, "…"))
	switch {
	case t.Pixels != nil && slide.Opens && slide.Plots == nil && look.Height >= roomyHeight:
		return cardtext.Title(t, slide.Heading(), width, 3)
	case t.Pixels != nil && (look.Height >= roomyHeight || slide.Plots == nil):
		return cardtext.Title(t, slide.Heading(), width, 2)
	case look.Height >= roomyHeight:
		return []string{text, underline(t, slide, width)}
	}
	return []string{text}
}

func underline(t *theme.Theme, slide talk.Slide, width int) string {
	return screen.Gauge(t, theme.Accent, 1, min(ansi.StringWidth(phrase(slide.Heading())), width))
}

// footer has the control in hand on the left, and on the right the clock and what the next click does.
func (s *Screen) footer(look screen.Look, control string) string {
	t := look.Theme
	right := screen.Hint(t, screen.Quit)
	if !s.ended() {
		// A dot stands for each pause to come.
		next := string(s.next()) + strings.Repeat(".", min(len(s.slide().Builds)-s.build, 9))
		right = screen.Hint(t, screen.Key("PgDn", next)) + t.Muted(fmt.Sprintf("  %d/%d", s.index+1, len(s.talk.Slides)))
	}
	if control == "" {
		control = screen.Hint(t, screen.Help) + "  " + screen.Hint(t, screen.Key("g", "slides"))
	}
	if clock := s.clock(); clock != "" && ansi.StringWidth(control+clock+right)+6 <= look.Width {
		right = t.Muted(clock) + "  " + right
	}
	return " " + screen.Spread(control, right, look.Width-2)
}
