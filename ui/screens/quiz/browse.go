package quiz

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/quiz/review"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

// browser leafs through cards. Nothing is graded or saved.
type browser struct {
	title string
	cards []*review.Card
	at    int
	card  *cardView
	look  screen.Look
}

// Browse shows the built-in cards with these IDs, of which there must be one.
func Browse(title string, ids []string) screen.Screen {
	cards := slices.DeleteFunc(review.Builtin(), func(c *review.Card) bool { return !slices.Contains(ids, c.ID) })
	return BrowseCards(title, cards, 0)
}

// BrowseCards shows any cards, starting with the one at an index.
func BrowseCards(title string, cards []*review.Card, at int) screen.Screen {
	return &browser{title: title, cards: cards, at: at, card: newCardView(cards[at])}
}

// CardItems lists cards under a heading. Each opens a browser of them all, which has the title.
func CardItems(title, heading string, cards []*review.Card) (items []sheet.Item) {
	for i, card := range cards {
		scene, _ := Scene(card)
		items = append(items, sheet.Item{Text: Gist(card), Note: scene, Do: func() tea.Cmd { return screen.Push(BrowseCards(title, cards, i)) }})
		items[0].Heading = heading
	}
	return items
}

func (b *browser) Init() tea.Cmd { return nil }

func (b *browser) Update(msg tea.Msg) tea.Cmd {
	if look, ok := msg.(screen.Look); ok {
		b.look = look
		b.card.Measure(look, b.page(look.Theme))
	}
	press, _ := msg.(tea.KeyPressMsg)
	onward := b.card.revealed && goesOn(&b.card.Sheet, msg)
	switch {
	case onward && b.at == len(b.cards)-1:
		return screen.Pop()
	case onward || key.Matches(press, keys.next):
		b.turn(1)
	case key.Matches(press, keys.previous):
		b.turn(-1)
	default:
		return b.card.update(msg, b.look)
	}
	return nil
}

func (b *browser) turn(by int) {
	if at := b.at + by; at >= 0 && at < len(b.cards) {
		b.card.picture.stop()
		b.at, b.card = at, newCardView(b.cards[at])
	}
}

func (b *browser) View(look screen.Look) string { return b.card.Draw(look, b.page(look.Theme)) }

func (b *browser) page(t *theme.Theme) sheet.Page {
	page := b.card.page(t)
	page.Section, page.Title, page.State = "Cards", b.title, fmt.Sprintf("%d/%d", b.at+1, len(b.cards))
	if b.card.revealed {
		page.Buttons = onwardButton("for the next card")
		if b.at == len(b.cards)-1 {
			page.Buttons[0].Text = "goes back"
		}
	}
	page.Side = func(width, height int) []string {
		return sideList(t, "Cards", len(b.cards), b.at, width, height, func(i int) (string, string) { return " ", Gist(b.cards[i]) })
	}
	page.Hints = []key.Binding{hint("← →", "other cards", len(b.cards) > 1), hint("v", "see its scene", b.card.picture.exists()), screen.Back}
	return page
}

func (b *browser) Keys() []key.Binding {
	return []key.Binding{keys.reveal, keys.next, keys.previous, keys.scene, sheet.Up, sheet.Down, sheet.PageUp, sheet.PageDown}
}

// sideList lists n things beside the frame, or as many as fit up to the current one.
func sideList(t *theme.Theme, title string, n, current, width, height int, entry func(i int) (mark, text string)) []string {
	lines := []string{screen.Heading(t, title, width)}
	for i := max(min(current, n-1)+2-height, 0); i < n && len(lines) < height; i++ {
		mark, text := entry(i)
		role := frame.Muted
		if i == current {
			role = theme.Accent
		}
		if i == current && mark == " " {
			mark = t.Paint(role, t.Cursor)
		}
		lines = append(lines, mark+" "+t.Paint(role, text))
	}
	return lines
}
