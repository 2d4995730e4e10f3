package lesson

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/format"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/screens/quiz"
	"carlo/ui/view/sheet"
)

const parting = "That is the whole lesson. You will keep more of it by recalling than by rereading."

// ending is a lesson's last page: how it went, and the way to its cards or back to a page.
type ending struct {
	*Screen
	menu sheet.Menu
	done map[store.Place]store.Page
}

type progressMsg struct {
	owner *ending
	pages map[store.Place]store.Page
}

func (s *Screen) end() tea.Cmd {
	e := &ending{Screen: s}
	e.list()
	s.ending = e
	return func() tea.Msg {
		s.store.Settle()
		return progressMsg{e, s.store.Pages()}
	}
}

func (e *ending) list() {
	onward := "Finish"
	if next := e.following(); next != nil {
		onward = "Next lesson: " + next.Title
	}
	cards := format.Counted(len(course.CardsOf(e.lesson.Scenes()...)), "card")
	e.menu.Items = []sheet.Item{
		{Text: "Answer its " + cards, Do: e.cards},
		{Text: onward, Do: func() tea.Cmd { return e.turn(e.index + 1) }},
	}
	heading := "open a page again"
	for i, page := range e.lesson.Pages {
		sign, how := outcome(page, e.done[store.Place{Lesson: e.lesson.ID, Page: page.ID}])
		if how != "" {
			text := fmt.Sprintf("%s %2d %s", sign, i+1, page.Title)
			e.menu.Items = append(e.menu.Items, sheet.Item{Heading: heading, Text: text, Note: how, Do: func() tea.Cmd { return e.turn(i) }})
			heading = ""
		}
	}
}

func (e *ending) cards() tea.Cmd { return screen.Push(quiz.Lesson(e.store, e.lesson)) }

func (e *ending) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case progressMsg:
		if msg.owner == e {
			e.done = msg.pages
			e.list()
		}
	case screen.Look:
		e.menu.Measure(msg, e.sheet(msg))
	case tea.KeyPressMsg:
		if msg.Code == tea.KeySpace || msg.Text == "c" {
			return e.cards()
		}
	}
	return e.menu.Update(msg)
}

func (e *ending) sheet(look screen.Look) sheet.Page {
	body := func(width, _ int) []sheet.Row {
		width = min(width, textWidth)
		return append(sheet.Rows(0, slices.Concat([]string{""}, prose(look.Theme, parting, width), []string{""})...), e.menu.Rows(look.Theme, width)...)
	}
	hints := []key.Binding{screen.Key("↑↓", "choose", "up"), screen.Key("enter", "open", "enter"), screen.Key("n", "go on", "n"), screen.Key("p", "previous", "p"), screen.Back}
	return sheet.Page{Section: e.lesson.Title, Title: e.counter() + "  Make it stick", Body: body, Hints: hints}
}

func outcome(page course.Page, done store.Page) (sign, how string) {
	switch {
	case done.Passed:
		return "✓", "challenge met"
	case page.Challenge != nil:
		return "·", "challenge not yet met"
	case done.Predicted && done.Right:
		return "✓", "predicted right"
	case done.Predicted:
		return "✗", "worth another look"
	case page.Predict != nil:
		return "·", "prediction skipped"
	}
	return "", ""
}
