// Package sheet lays out the screens that are mostly text: a framed page that
// scrolls, with rows and buttons that can be clicked.
package sheet

import (
	"image"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/ui/app/screen"
)

// Pick names something that can be clicked or kept in view. 0 is nothing.
type Pick int

// Row is one line of a page's body.
type Row struct {
	Text string
	Pick Pick
}

// Rows makes rows of lines.
func Rows(pick Pick, lines ...string) []Row {
	rows := make([]Row, len(lines))
	for i, line := range lines {
		rows[i] = Row{line, pick}
	}
	return rows
}

// Page is what a sheet shows.
type Page struct {
	Section, Title, State string
	// Label and Tag are written at the two ends of the frame's top edge.
	Label, Tag string
	// Body fills the frame. It scrolls if it has more rows than height.
	Body func(width, height int) []Row
	// Side, if not nil, stands beside the frame in a wide window.
	Side    func(width, height int) []string
	Buttons []Button
	Notices []Notice
	Hints   []key.Binding
	// Typing is set while a text field has the keys.
	Typing bool
}

// Notice is a message under the frame.
type Notice struct {
	Role frame.Role
	Text string
}

// Trouble returns a notice for each error that is not nil.
func Trouble(errs ...error) (notices []Notice) {
	for _, err := range errs {
		if err != nil {
			notices = append(notices, Notice{frame.Rejected, err.Error()})
		}
	}
	return notices
}

// The keys that scroll.
var (
	Up       = screen.Key("↑", "up", "up", "k")
	Down     = screen.Key("↓", "down", "down", "j")
	PageUp   = screen.Key("PgUp", "scroll up a page", "pgup")
	PageDown = screen.Key("PgDn", "scroll down a page", "pgdown")
)

const wheelRows = 3

// Sheet remembers how far a page is scrolled. The zero value is at the top.
type Sheet struct {
	top    int
	follow Pick
	// measured is the page as it stood before the latest key or click.
	measured layout
}

// Measure finds where things are on a page, which Scroll and Clicked go by. A screen calls it when it is sent a screen.Look.
func (s *Sheet) Measure(look screen.Look, page Page) {
	s.measured = s.layOut(look, page)
	s.top, s.follow = s.measured.top, 0
}

// Scroll obeys the wheel and the keys that scroll, and ignores all else.
func (s *Sheet) Scroll(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		s.top += wheelRows * screen.Wheel(msg)
	case tea.KeyPressMsg:
		switch {
		case key.Matches(msg, Up):
			s.top--
		case key.Matches(msg, Down):
			s.top++
		case key.Matches(msg, PageUp):
			s.top -= max(s.measured.body.Dy()-1, 1)
		case key.Matches(msg, PageDown):
			s.top += max(s.measured.body.Dy()-1, 1)
		}
	}
}

// Follow scrolls the rows with this pick into view.
func (s *Sheet) Follow(pick Pick) { s.follow = pick }

// Clicked returns what msg clicked on, if it is a click.
func (s *Sheet) Clicked(msg tea.Msg) Pick {
	click, ok := msg.(tea.MouseClickMsg)
	if !ok || click.Button != tea.MouseLeft {
		return 0
	}
	l, at := s.measured, image.Pt(click.X, click.Y)
	if i := l.top + at.Y - l.body.Min.Y; at.In(l.body) && i < len(l.rows) {
		return l.rows[i].Pick
	}
	for i, button := range l.Buttons {
		if at.In(l.button(i)) {
			return button.Pick
		}
	}
	return 0
}
