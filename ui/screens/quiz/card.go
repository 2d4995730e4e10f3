package quiz

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/data/textfile"
	"carlo/lessons/quiz/review"
	"carlo/ui/app/screen"
	"carlo/ui/pixel"
	"carlo/ui/theme"
	"carlo/ui/view/cardtext"
	"carlo/ui/view/sheet"
)

// Grades and choices are picked by their numbers. These lie beyond them.
const (
	pickOnward sheet.Pick = 100 + iota
	pickScene
	pickAnswer
)

// proseWidth is the longest line of prose that is easy to read.
const proseWidth = 96

// cardView is one card on screen: its question, and then its answer.
type cardView struct {
	sheet.Sheet
	*review.Card
	picture  *picture
	revealed bool
	// text is kept from the last time that the page was measured, since a card may be very long.
	text cardText
}

// cardText is a card's two sides, set in a theme and a width.
type cardText struct {
	theme       *theme.Theme
	width       int
	front, back []string
}

func newCardView(card *review.Card) *cardView {
	return &cardView{Card: card, picture: cardPicture(card)}
}

func cardPicture(card *review.Card) *picture {
	if len(card.Scenes) > 0 {
		return pictureOf(card.Scenes[0].Scene, card.Scenes[0].Settings)
	}
	if specs := course.ScenesFor(card.ID); card.File == "" && len(specs) > 0 {
		return &picture{spec: specs[0]}
	}
	return &picture{}
}

// Scene returns the ID of the scene behind a card, if any, and the command that opens it.
func Scene(card *review.Card) (id string, open tea.Cmd) {
	p := cardPicture(card)
	return textfile.OneLine(p.spec.Scene), p.open()
}

// update handles what a card does wherever it is shown.
func (c *cardView) update(msg tea.Msg, look screen.Look) tea.Cmd {
	switch press, _ := msg.(tea.KeyPressMsg); {
	case !c.revealed && goesOn(&c.Sheet, msg):
		c.revealed = true
		c.Follow(pickAnswer)
	case press.Code == tea.KeySpace:
		c.Scroll(tea.KeyPressMsg{Code: tea.KeyPgDown})
	default:
		c.Scroll(msg)
	}
	return c.picture.update(msg, c.Clicked(msg), c.revealed, look)
}

// goesOn reports whether a message presses the button under a card or a marked question.
func goesOn(on *sheet.Sheet, msg tea.Msg) bool {
	press, _ := msg.(tea.KeyPressMsg)
	return key.Matches(press, keys.onward) || on.Clicked(msg) == pickOnward
}

// Measure measures the page, and keeps the text that it sets, unless that holds a picture, which lasts one frame.
func (c *cardView) Measure(look screen.Look, page sheet.Page) {
	body := page.Body
	page.Body = func(width, height int) []sheet.Row {
		if text := c.set(look.Theme, width); !slices.ContainsFunc(slices.Concat(text.front, text.back), pixel.HasPicture) {
			c.text = text
		}
		return body(width, height)
	}
	c.Sheet.Measure(look, page)
}

func (c *cardView) set(t *theme.Theme, width int) cardText {
	if c.text.theme == t && c.text.width == width {
		return c.text
	}
	line := min(width, proseWidth)
	return cardText{t, width, cardtext.Front(t, c.Card.Card, line), cardtext.Back(t, c.Card.Card, line)}
}

// page is the card with the button that reveals it, for a screen to add to.
func (c *cardView) page(t *theme.Theme) sheet.Page {
	page := sheet.Page{
		Title: topicTitle(c.Card), Label: textfile.OneLine(c.ID), Notices: sheet.Trouble(c.picture.err),
		Body: func(width, height int) []sheet.Row { return c.rows(t, width, height) },
	}
	if !c.revealed {
		page.Buttons = onwardButton("shows the answer")
	}
	return page
}

func onwardButton(does string) []sheet.Button {
	return []sheet.Button{{Pick: pickOnward, Role: theme.Accent, Key: "space", Text: does}}
}

func (c *cardView) rows(t *theme.Theme, width, height int) []sheet.Row {
	text := c.set(t, width)
	// The layout allows for the answer, so that the question stays put when it shows.
	var gap, above []string
	if spare := height - len(text.front) - len(text.back) - 4; spare >= 0 {
		gap, above = []string{""}, make([]string, 1+spare/3)
		if c.picture.exists() && spare >= pictureRows {
			above = gap
		}
	}
	rows := sheet.Rows(0, slices.Concat(above, text.front, gap)...)
	if !c.revealed {
		below := height - len(rows)
		if below < 3 {
			return rows
		}
		blank := make([]string, below)
		blank[0], blank[below/2] = sheet.Divider(t, width), screen.Centre(t.Muted("Answer in your head, then turn the card."), width)
		return append(rows, sheet.Rows(pickOnward, blank...)...)
	}
	answer := slices.Concat([]string{sheet.Divider(t, width)}, gap, text.back)
	start := min(len(answer), 4)
	rows = slices.Concat(rows, sheet.Rows(pickAnswer, answer[:start]...), sheet.Rows(0, answer[start:]...))
	return append(rows, c.picture.rows(t, width, height-len(rows))...)
}
