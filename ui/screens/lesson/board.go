package lesson

import (
	"fmt"
	"math"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/engine/formula/lazy"
	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/theme"
	"carlo/ui/view"
	"carlo/ui/view/sheet"
)

var (
	nextLine     = screen.Key("n", "next line", "n", "pgdown", "space", "enter", ".")
	previousLine = screen.Key(",", "line back", ",")
	allLines     = screen.Key("f", "all lines", "f", "end")
	scrollKeys   = screen.Key("↑↓", "scroll", "up", "down")
)

const (
	// textWidth is the widest column of prose that is easy to read.
	textWidth = 76
	// A picture needs this many columns to stand beside the words, or rows to stand under them.
	pictureWidth, pictureHeight = 38, 8
)

// board is a page that is mostly words: prose alone, or a derivation that grows a line at a time.
type board struct {
	page  course.Page
	shown int // of the page's steps
	// back is how many rows the reader has scrolled up from the end, and most how far they can.
	back, most int
}

func newBoard(page course.Page) *board {
	b := &board{page: page}
	b.show(0)
	return b
}

func (b *board) done() bool { return b.shown == len(b.page.Steps) }

// show reveals so many steps, and scrolls to the last of them. With none, it scrolls to the top.
func (b *board) show(steps int) {
	b.shown, b.back = min(max(steps, 0), len(b.page.Steps)), 0
	if b.shown == 0 {
		b.back = math.MaxInt
	}
}

func (b *board) scroll(down int) { b.back = min(max(min(b.back, b.most)-down, 0), b.most) }

// update reports whether it took the message.
func (b *board) update(msg tea.Msg) bool {
	press, _ := msg.(tea.KeyPressMsg)
	wheel, isWheel := msg.(tea.MouseWheelMsg)
	switch look, isLook := msg.(screen.Look); {
	case isLook:
		b.most = overflow(look, b.lines(look))
	case isWheel:
		b.scroll(3 * screen.Wheel(wheel))
	case press.Code == tea.KeyUp:
		b.scroll(-1)
	case press.Code == tea.KeyDown:
		b.scroll(1)
	case key.Matches(press, nextLine) && min(b.back, b.most) > 0:
		b.scroll(b.most)
	case key.Matches(press, nextLine) && !b.done():
		b.show(b.shown + 1)
	case key.Matches(press, previousLine):
		b.show(b.shown - 1)
	case key.Matches(press, allLines):
		b.show(len(b.page.Steps))
	default:
		return false
	}
	return true
}

func (b *board) hints(scrolls bool) []key.Binding {
	next, all, back, scroll := nextLine, allLines, previousLine, scrollKeys
	if b.done() {
		next = screen.Key("n", "next", "n")
	}
	all.SetEnabled(!b.done())
	back.SetEnabled(b.shown > 0)
	scroll.SetEnabled(scrolls)
	return []key.Binding{next, scroll, all, back}
}

var displayed = lazy.Regexp(`\$\$[^$]+\$\$`)

func columnWidth(look screen.Look) int { return max(min(look.Width-4, textWidth), 1) }

// overflow counts the lines that the window has no room for.
func overflow(look screen.Look, lines []string) int { return max(len(lines)-max(look.Height-2, 1), 0) }

// lines returns the words so far, with a bar beside the newest step. Prose alone has its title over it.
func (b *board) lines(look screen.Look) (lines []string) {
	t := look.Theme
	if len(b.page.Steps) == 0 {
		lines = []string{"  " + t.Strong(frame.Target, b.page.Title), ""}
	}
	for i, text := range append([]string{b.page.Text}, b.page.Steps[:b.shown]...) {
		margin := "  "
		if i > 0 {
			lines = append(lines, "")
		}
		if i > 0 && i == b.shown {
			margin = t.Paint(theme.Accent, string(t.Down)) + " "
		}
		if view.Large(look) {
			text = displayed().ReplaceAllString(text, "\n\n$0\n\n") // there is room for air round a formula
		}
		for _, line := range prose(t, text, columnWidth(look)) {
			lines = append(lines, margin+line)
		}
	}
	return lines
}

// window cuts the lines to those in sight, and says how many are not.
func (b *board) window(look screen.Look, lines []string) []string {
	t, most := look.Theme, overflow(look, lines)
	below := min(b.back, most)
	above := most - below
	lines = lines[above : len(lines)-below]
	if above > 0 {
		// Until the reader scrolls, a step is shown whole or not at all.
		if gap := slices.Index(lines, ""); below == 0 && gap > 0 {
			clear(lines[:gap])
			above += gap - 1
		}
		lines[0] = screen.Spread("", sheet.More(t, t.Over, above+1), columnWidth(look)+2)
	}
	if below > 0 {
		lines[len(lines)-1] = screen.Spread("", sheet.More(t, t.Under, below+1), columnWidth(look)+2)
	}
	return lines
}

func (s *Screen) boardView(look screen.Look) string {
	b, title, state := s.board, s.counter(), ""
	lines := b.lines(look)
	body := b.window(look, lines)
	if len(b.page.Steps) == 0 {
		body = screen.Middle(look, columnWidth(look)+4, body)
	} else {
		title, state = title+"  "+b.page.Title, fmt.Sprintf("line %d of %d", b.shown, len(b.page.Steps))
		body = s.withPicture(look, body)
	}
	toScene := screen.Key("v", "the scene", "v")
	toScene.SetEnabled(s.player != nil)
	hints := append(b.hints(overflow(look, lines) > 0), toScene, termsKey, screen.Key("p", "previous", "p"), screen.Back)
	return screen.Page(look, screen.Header(look, s.lesson.Title, title, s.state(state)), body, screen.Footer(look, hints...))
}

// withPicture sets the scene beside the words in a wide window, and otherwise in whatever room they have yet to take.
func (s *Screen) withPicture(look screen.Look, lines []string) []string {
	width, height := columnWidth(look), max(look.Height-2, 1)
	if len(lines) < height {
		lines = slices.Insert(lines, 0, "")
	}
	var panels []frame.Panel
	if s.player != nil {
		panels = s.page().Arrange(s.player.Frame()).Panels
	}
	switch beside, under := look.Width-width-7, height-len(lines)-1; {
	case s.player != nil && beside >= pictureWidth && height-2 >= pictureHeight:
		lines = append(lines, make([]string, height-len(lines))...)
		for i, row := range chart.FirstPage(look.Theme, panels, beside, min(height-2, beside/2)) {
			lines[i+1] = screen.Fit(lines[i+1], width+6) + row
		}
		return lines
	case s.player != nil && under >= pictureHeight:
		lines = append(lines, "")
		for _, row := range chart.FirstPage(look.Theme, panels, width, under) {
			lines = append(lines, "  "+row)
		}
	}
	for i, line := range lines {
		lines[i] = screen.Spaces((look.Width-width-4)/2) + line
	}
	return lines
}
