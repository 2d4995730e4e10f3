// Package home is the screen that carlo opens on, and its search.
package home

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
)

var (
	scenesKey = screen.Key("→", "its scenes", "right")
	searchKey = screen.Key("/", "search", "/")
)

// Screen lists the lessons and the ways to revise.
type Screen struct {
	list
	store    *store.Store
	progress progress
	loaded   bool
}

// New returns the home screen. It does no work until it is shown.
func New(saved *store.Store) *Screen {
	s := &Screen{store: saved}
	s.banner, s.foot = wordmark, s.trouble
	return s
}

// Keys lists the keys for the help screen.
func (s *Screen) Keys() []key.Binding {
	return []key.Binding{moveKey, openKey, screen.Key("1-9", "open that lesson", "1"), scenesKey, screen.Key("/", "search scenes, cards and terms", "/")}
}

// Defers keeps enter until it is known whether the first entry is Resume.
func (s *Screen) Defers(msg tea.Msg) bool {
	press, ok := msg.(tea.KeyPressMsg)
	return ok && !s.loaded && !s.touched && key.Matches(press, openKey)
}

// Update handles a message.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		s.rebuild()
		return tea.Batch(s.list.Update(msg), s.load())
	case progress:
		s.progress, s.loaded = msg, true
		s.rebuild()
		return s.play()
	case tea.KeyPressMsg:
		if key.Matches(msg, searchKey) {
			return screen.Push(newSearch(""))
		}
		if l := s.current().lesson; l != nil && key.Matches(msg, scenesKey) {
			return screen.Push(newSearch(l.ID + "/"))
		}
	}
	return s.list.Update(msg)
}

// rebuild makes the menu again, and keeps the same entry selected.
func (s *Screen) rebuild() {
	was := ""
	if s.touched {
		was = s.current().name
	}
	s.entries = s.allEntries()
	s.selected = max(slices.IndexFunc(s.entries, func(e entry) bool { return e.name == was }), 0)
}

var wordmark = []string{
	"▄▀▀▀ ▄▀▀▀▄ █▀▀▀▄ █    ▄▀▀▀▄",
	"█    █▄▄▄█ █▄▄▄▀ █    █   █",
	"▀▄▄▄ █   █ █  ▀▄ █▄▄▄ ▀▄▄▄▀",
	"",
}

// View draws the menu and the preview.
func (s *Screen) View(look screen.Look) string {
	scenes := scenesKey
	scenes.SetEnabled(s.current().lesson != nil)
	return screen.Page(look, screen.Header(look, "carlo", "Monte Carlo methods, live", ""), s.body(look),
		screen.Footer(look, moveKey, openKey, scenes, searchKey, screen.Key("o", "options", "o"), screen.Quit))
}

func (s *Screen) trouble(look screen.Look) []string {
	if err := s.store.Problem(); err != nil {
		return screen.Prose(look.Theme, frame.Rejected, err.Error(), look.Width-2)
	}
	return nil
}
