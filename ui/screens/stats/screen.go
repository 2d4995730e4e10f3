package stats

import (
	"fmt"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/screens/quiz"
	"carlo/ui/view/sheet"
)

var (
	seeCard  = screen.Key("enter", "open", "enter")
	seeScene = screen.Key("v", "see its scene", "v")
)

type progress struct {
	store  *store.Store
	loaded *loadedMsg
	menu   sheet.Menu
}

type loadedMsg struct {
	of     *progress
	stats  review.Stats
	faults []error
}

// New returns the screen of statistics, from which the weakest cards can be opened.
func New(s *store.Store) screen.Screen { return &progress{store: s} }

func (p *progress) Init() tea.Cmd {
	return func() tea.Msg {
		cards := review.Daily(p.store)
		return loadedMsg{p, cards.Stats(time.Now()), cards.Faults}
	}
}

func (p *progress) Defers(tea.Msg) bool { return p.loaded == nil }

func (p *progress) Update(msg tea.Msg) tea.Cmd {
	if loaded, ok := msg.(loadedMsg); ok && loaded.of == p {
		p.loaded, p.menu.Items = &loaded, items(loaded.stats)
	}
	if look, ok := msg.(screen.Look); ok && p.loaded != nil {
		p.menu.Measure(look, p.page(look))
	}
	if press, _ := msg.(tea.KeyPressMsg); key.Matches(press, seeScene) && p.loaded != nil && p.menu.Chosen < len(p.loaded.stats.Weakest) {
		_, open := quiz.Scene(p.loaded.stats.Weakest[p.menu.Chosen].Card)
		return open
	}
	return p.menu.Update(msg)
}

// items opens the weakest cards, and then the pages of wrong predictions.
func items(s review.Stats) []sheet.Item {
	var cards []*review.Card
	for _, weak := range s.Weakest {
		cards = append(cards, weak.Card)
	}
	items := quiz.CardItems("Weakest", "Weakest cards", cards)
	for i, weak := range s.Weakest {
		items[i].Note = fmt.Sprintf("missed %d/%d  %s", weak.State.Misses, weak.State.Reviews, items[i].Note)
	}
	return append(items, pageItems(s.Results)...)
}

func (p *progress) View(look screen.Look) string {
	if p.loaded == nil {
		return sheet.Waiting(look, "Progress", "Adding it up…")
	}
	return p.menu.Draw(look, p.page(look))
}

func (p *progress) page(look screen.Look) sheet.Page {
	return sheet.Page{
		Section: "Progress",
		State:   totals(p.loaded.stats),
		Notices: slices.Concat(sheet.Trouble(p.store.Problem()), sheet.Trouble(p.loaded.faults...)),
		Hints:   append(p.Keys(), screen.Back),
		Body: func(width, height int) []sheet.Row {
			weakest := p.menu.Rows(look.Theme, width)
			return append(sheet.Rows(0, overview(look.Theme, p.loaded.stats, width, height-len(weakest))...), weakest...)
		},
	}
}

func (p *progress) Keys() []key.Binding {
	if len(p.menu.Items) == 0 {
		return nil
	}
	return []key.Binding{screen.Key("↑↓", "choose", "up", "down"), seeCard, seeScene}
}
