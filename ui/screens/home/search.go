package home

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view/cardtext"
)

// search finds terms, scenes and cards as the user types.
type search struct {
	input    textinput.Model
	hits     []course.Hit
	selected int
	preview  preview
	look     screen.Look
}

// listTop is the screen row of the first hit.
const listTop = 4

// longestQuery keeps a stray paste from holding up the keys.
const longestQuery = 300

func newSearch(query string) *search {
	s := &search{input: screen.NewInput(), hits: find(query)}
	s.input.SetValue(query)
	return s
}

func find(query string) []course.Hit {
	return append(course.SearchTerms(query), course.Search(query)...)
}

func (s *search) Init() tea.Cmd { return nil }

func (s *search) Keys() []key.Binding {
	return []key.Binding{moveKey, openKey}
}

func (s *search) Captures(msg tea.KeyPressMsg) bool { return !key.Matches(msg, screen.Back) }

func (s *search) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		return tea.Batch(s.preview.update(msg), s.choose(s.selected))
	case screen.Look:
		s.look = msg
	case tea.MouseWheelMsg:
		return s.choose(s.selected + screen.Wheel(msg))
	case tea.MouseClickMsg:
		first, rows, width := s.list(s.look)
		if i := first + msg.Y - listTop; i >= first && i < min(len(s.hits), first+rows) && msg.X <= width {
			s.selected = i
			return s.open()
		}
	case tea.MouseMsg:
	case tea.PasteMsg:
		return s.edit(msg)
	case tea.KeyPressMsg:
		switch msg.Code {
		case tea.KeyUp:
			return s.choose(s.selected - 1)
		case tea.KeyDown:
			return s.choose(s.selected + 1)
		case tea.KeyPgUp:
			return s.choose(s.selected - 10)
		case tea.KeyPgDown:
			return s.choose(s.selected + 10)
		case tea.KeyEnter:
			return s.open()
		}
		return s.edit(msg)
	default:
		return s.preview.update(msg)
	}
	return nil
}

func (s *search) edit(msg tea.Msg) tea.Cmd {
	s.input, _ = s.input.Update(msg)
	s.hits = nil
	if !s.tooLong() {
		s.hits = find(s.input.Value())
	}
	return s.choose(0)
}

func (s *search) tooLong() bool { return utf8.RuneCountInString(s.input.Value()) > longestQuery }

func (s *search) choose(i int) tea.Cmd {
	s.selected = max(min(i, len(s.hits)-1), 0)
	if len(s.hits) == 0 {
		return s.preview.play(nil, nil)
	}
	return s.preview.play(s.hits[s.selected].Scene, nil)
}

func (s *search) open() tea.Cmd {
	if len(s.hits) == 0 {
		return nil
	}
	hit := s.hits[s.selected]
	if hit.Term != nil {
		return screen.OpenLesson(hit.Term.Lesson.ID, hit.Term.Page)
	}
	if hit.Card != nil {
		return screen.Send(screen.CardsMsg{Title: "Search", IDs: []string{hit.Card.ID}})
	}
	return screen.OpenScene(scene.NewSpec(hit.Scene.ID))
}

func describe(hit course.Hit) (kind, title string) {
	switch {
	case hit.Term != nil:
		return "term ", hit.Term.Name
	case hit.Scene != nil:
		return "scene", hit.Scene.Text().Title
	}
	return "card ", textfile.OneLine(hit.Card.Front)
}

// list returns the first hit on the page that holds the selected one, and the list's size.
func (s *search) list(look screen.Look) (first, rows, width int) {
	rows = max(look.Height-listTop-2, 1)
	return s.selected - s.selected%rows, rows, min(look.Width*9/20, 64)
}

func (s *search) View(look screen.Look) string {
	t := look.Theme
	first, rows, left := s.list(look)
	list := []string{"", t.Strong(theme.Accent, "/ ") + screen.InputView(&s.input, left-3), ""}
	for i := first; i < min(len(s.hits), first+rows); i++ {
		kind, title := describe(s.hits[i])
		list = append(list, row(t, i == s.selected, t.Muted(kind)+" ", title, "", left))
	}
	width := look.Width - left - 4
	var right []string
	switch {
	case s.tooLong():
		list = append(list, screen.Prose(t, frame.Rejected, fmt.Sprintf("  A search takes up to %d characters: ctrl+u clears it.", longestQuery), left)...)
	case len(s.hits) == 0:
		list = append(list, t.Muted("  Nothing has all those words."))
	case s.hits[s.selected].Term != nil:
		term := s.hits[s.selected].Term
		right = slices.Concat([]string{t.Strong(theme.Accent, term.Name), ""}, cardtext.Prose(t, term.Means, markup.Prose, width),
			[]string{""}, screen.Prose(t, frame.Muted, "Enter opens the page of "+term.Lesson.Title+" that defines it.", width))
	case s.hits[s.selected].Scene != nil:
		sc := s.hits[s.selected].Scene
		right = captioned(t, s.preview.draw, sc.ID, sc.Text().Summary, width, look.Height-4)
	default:
		card := s.hits[s.selected].Card
		right = slices.Concat([]string{t.Muted(card.ID), ""}, screen.Prose(t, theme.Accent, card.Front, width), []string{""},
			screen.Prose(t, frame.Plain, card.Back, width))
	}
	return screen.Page(look, screen.Header(look, "carlo", "Search scenes, cards and terms", fmt.Sprintf("%d found", len(s.hits))),
		beside(list, left, append([]string{""}, right...)), screen.FieldFooter(look, append(s.Keys(), screen.Back)...))
}
