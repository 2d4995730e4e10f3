package lesson

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

var termsKey = screen.Key("g", "glossary", "g")

// terms is the screen that defines a page's terms, for a reader who has skipped the lessons before it.
type terms struct {
	sheet.Sheet
	section string
	list    []*course.Term
}

// newTerms keeps to the page's own text while a prediction is open, so as to give nothing away.
func (s *Screen) newTerms() *terms {
	page := s.page()
	text := strings.Join(page.Prose(), " | ")
	if asked, ok := s.task.(*prediction); ok && asked.stage < explained {
		text = page.Text
	}
	return &terms{section: s.lesson.Title, list: course.TermsIn(text)}
}

func (g *terms) Init() tea.Cmd { return nil }

func (g *terms) Keys() []key.Binding { return []key.Binding{scrollKeys, screen.Back} }

func (g *terms) Update(msg tea.Msg) tea.Cmd {
	if press, ok := msg.(tea.KeyPressMsg); ok && key.Matches(press, termsKey) {
		return screen.Pop()
	}
	if look, ok := msg.(screen.Look); ok {
		g.Measure(look, g.page(look.Theme))
	}
	g.Scroll(msg)
	return nil
}

func (g *terms) View(look screen.Look) string { return g.Draw(look, g.page(look.Theme)) }

func (g *terms) page(t *theme.Theme) sheet.Page {
	body := func(width, _ int) (rows []sheet.Row) {
		for _, term := range g.list {
			rows = append(rows, sheet.Rows(0, append(prose(t, "**"+term.Name+"**: "+term.Means, min(width, 100)), "")...)...)
		}
		return append(rows, sheet.Rows(0, t.Muted("On the home screen, / finds any term."))...)
	}
	return sheet.Page{Section: g.section, Title: "The terms on this page", Body: body, Hints: g.Keys()}
}
