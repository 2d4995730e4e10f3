package deck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup"
)

// collector gathers what a reader finds, and holds every format to the same
// rules and limits. After the first fault it takes no more cards.
type collector struct {
	deck   Deck
	report Report
	size   int
	err    error
}

// refuse refuses the file for what is on one of its lines, or for the whole if line is 0.
func (c *collector) refuse(line int, format string, args ...any) {
	c.err = cmp.Or(c.err, lineError(line, format, args...))
}

// add keeps a card, or notes why it cannot be asked.
func (c *collector) add(card Card) {
	c.size += len(card.Front) + len(card.Back)
	switch {
	case len(card.Front) > maxSide || len(card.Back) > maxSide:
		c.refuse(card.Line, "a side of the card %s is larger than the limit of %d MiB", excerpt(card.Front), maxSide/textfile.MiB)
	case c.size > maxAllCards:
		c.refuse(0, "its cards pass the limit of %d MiB of text", maxAllCards/textfile.MiB)
	case len(c.deck.Cards)+len(c.report.Notes) >= maxCards:
		c.err = cmp.Or(c.err, errTooMany)
	}
	card.Front = strings.TrimSpace(textfile.Plain(card.Front))
	card.Back = strings.TrimSpace(textfile.Plain(card.Back))
	if card.Markup == markup.HTML {
		card.Back = revealed(card.Back)
	}
	switch {
	case c.err != nil:
	case isBlank(card.Front, card.Markup):
		c.note(card.Line, "skipped: no question for the answer %s", excerpt(card.Back))
	case isBlank(card.Back, card.Markup):
		c.note(card.Line, "skipped: no answer to %s", excerpt(card.Front))
	default:
		// append grows a long list by a quarter, which doubles the time to read a large deck.
		if count := len(c.deck.Cards); count == cap(c.deck.Cards) {
			c.deck.Cards = slices.Grow(c.deck.Cards, count)
		}
		c.deck.Cards = append(c.deck.Cards, card)
	}
}

// nextNote returns a NoteID that no card has yet.
func (c *collector) nextNote() int { return len(c.deck.Cards) + 1 }

// addNote adds a note's card and, if it goes both ways, the card that asks for its question.
// The extra texts follow either answer.
func (c *collector) addNote(note Card, bothWays bool, extra ...string) {
	ask := func(number int, front, back string) {
		card := note
		card.GUID, card.Front, card.Back = cardGUID(note.GUID, number), front, paragraphs(note.Markup, append([]string{back}, extra...)...)
		c.add(card)
	}
	if bothWays {
		note.NoteID = c.nextNote()
	}
	ask(1, note.Front, note.Back)
	if bothWays && !isBlank(note.Front, note.Markup) && !isBlank(note.Back, note.Markup) {
		ask(2, note.Back, note.Front)
	}
}

// cardGUID identifies one of a note's cards, counted from 1.
func cardGUID(note string, number int) string {
	if note == "" {
		return ""
	}
	return note + "/" + strconv.Itoa(number)
}

func (c *collector) note(line int, format string, args ...any) {
	c.report.Notes = append(c.report.Notes, Note{line, fmt.Sprintf(format, args...)})
}

// outside deals with a line that belongs to no card: the first one above the
// cards is the deck's title.
func (c *collector) outside(line int, text string) {
	switch {
	case strings.TrimSpace(text) == "":
	case c.deck.Title == "" && len(c.deck.Cards) == 0:
		c.deck.Title = textfile.OneLine(strings.TrimLeft(text, "# "))
	default:
		c.note(line, "skipped: %s is not part of a card", excerpt(text))
	}
}

// finish names the deck and numbers its cards.
func (c *collector) finish(name string) (Deck, Report, error) {
	switch {
	case c.err != nil:
		return Deck{}, Report{}, c.err
	case c.deck.Cards == nil && c.report.Notes != nil:
		return Deck{}, Report{}, fmt.Errorf("no cards found (%s): %s", c.report.Format, c.report.Notes[0])
	case c.deck.Cards == nil:
		return Deck{}, Report{}, errors.New("no cards found: write them as Q: and A: lines, as headings with their answers beneath, or in two columns")
	}
	seen := make(map[[2]string]bool, len(c.deck.Cards))
	for i, card := range c.deck.Cards {
		c.deck.Cards[i].ID = name + "/" + strconv.Itoa(i+1)
		sides := [2]string{card.Front, card.Back}
		if seen[sides] {
			c.note(card.Line, "%s repeats an earlier card; both are kept", excerpt(card.Front))
		}
		seen[sides] = true
	}
	slices.SortStableFunc(c.report.Notes, func(a, b Note) int { return cmp.Compare(a.Line, b.Line) })
	c.deck.Name, c.report.Cards = name, len(c.deck.Cards)
	return c.deck, c.report, nil
}

// isBlank reports whether a side shows nothing, like the tags that an editor leaves in an emptied field.
func isBlank(side string, language markup.Language) bool {
	side = strings.TrimSpace(side)
	return side == "" || (side[0] == '<' || side[0] == '&') && strings.TrimSpace(markup.Plain(side, language)) == ""
}

var hiding = lazy.Regexp(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)

// revealed shows what of an answer waits for a click or a script, neither of which a terminal has.
func revealed(back string) string {
	back = strings.ReplaceAll(back, "<details", "<details open")
	if strings.Contains(back, "<script") && isBlank(back, markup.HTML) {
		return hiding().ReplaceAllString(back, "")
	}
	return back
}

// paragraphs joins the texts that are not blank.
func paragraphs(language markup.Language, texts ...string) string {
	between := "\n\n"
	if language == markup.HTML {
		between = "<br><br>"
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return isBlank(text, language) }), between)
}

// excerpt quotes the start of a text for a message.
func excerpt(text string) string {
	const length = 40
	start := []rune(textfile.OneLine(text[:min(len(text), 8*length)]))
	if len(start) > length {
		start = append(start[:length-1], '…')
	}
	return "“" + string(start) + "”"
}
