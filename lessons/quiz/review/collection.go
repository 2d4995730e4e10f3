// Package review joins cards to their history: what is due, the order of a
// sitting, and how well the course is known.
package review

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"carlo/lessons/quiz/deck"
	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/store"
)

// NewPerDay is the number of unseen cards that the daily review brings in.
const NewPerDay = 20

// Card is a card that knows where its history is kept.
type Card struct {
	deck.Card
	// Key names the history: a built-in card's ID, or a digest of a card's first wording.
	Key string
	// Deck and File are empty for a built-in card.
	Deck, File string
}

// Topic is the card's lesson, or else its deck.
func (c *Card) Topic() string {
	if c.File == "" {
		return c.Lesson
	}
	return c.Deck
}

// isSibling reports whether two cards were made from one note, so that either gives the other away.
func (c *Card) isSibling(other *Card) bool {
	return other != nil && other != c && c.NoteID != 0 && c.NoteID == other.NoteID && c.File == other.File
}

func (c *Card) wording() store.Wording {
	return store.Wording{Card: c.Key, File: c.File, GUID: c.GUID, Front: c.Front, Back: c.Back}
}

// Collection is a set of cards with their schedule.
type Collection struct {
	Cards []*Card
	// Faults name the added decks that could not be read, or only in part.
	Faults []error

	store  *store.Store
	states map[string]fsrs.State
	// rationed holds unseen cards to NewPerDay.
	rationed bool
}

// Course returns the course's cards, and the further ones of each lesson that has been opened.
// To review a further card counts as opening its lesson.
func Course(s *store.Store) *Collection {
	states, opened := s.Schedule(), map[string]bool{}
	for place := range s.Pages() {
		opened[place.Lesson] = true
	}
	for _, card := range deck.Further() {
		opened[card.Lesson] = opened[card.Lesson] || states[card.ID].Reviews > 0
	}
	cards := slices.DeleteFunc(Builtin(), func(card *Card) bool { return deck.IsFurther(card.ID) && !opened[card.Lesson] })
	return &Collection{Cards: cards, store: s, states: states}
}

// Daily returns the built-in cards and those of every added deck, as its file
// now reads. A card that two decks share comes once.
func Daily(s *store.Store) *Collection {
	c, have, known := Course(s), map[string]bool{}, sync.OnceValue(s.Wordings)
	c.rationed = true
	for _, d := range s.Decks() {
		cards, report, err := load(s, d, known())
		if err != nil {
			c.Faults = append(c.Faults, fmt.Errorf("deck %s is left out: %w: see carlo deck list", d.Name, err))
		} else if len(report.Notes) > 0 {
			c.Faults = append(c.Faults, fmt.Errorf("deck %s has lines to check (%s): see carlo deck list", d.Name, report.Notes[0]))
		}
		for _, card := range cards {
			if !have[card.Key] {
				c.Cards, have[card.Key] = append(c.Cards, card), true
			}
		}
	}
	return c
}

// File returns the cards of one file, which need not have been added.
func File(s *store.Store, path string) (*Collection, deck.Report, error) {
	file, err := filepath.Abs(path)
	if err != nil {
		return nil, deck.Report{}, err
	}
	cards, report, err := load(s, store.Deck{File: file}, s.Wordings())
	return &Collection{Cards: cards, store: s, states: s.Schedule()}, report, err
}

// load reads a deck, finds each card's history among the known wordings, and saves those that have changed.
func load(s *store.Store, from store.Deck, known []store.Wording) ([]*Card, deck.Report, error) {
	d, report, err := Read(from.File)
	if err != nil {
		return nil, report, err
	}
	from.Name = cmp.Or(from.Name, d.Name)
	cards, reworded, leftBehind := identify(from, d.Cards, known)
	s.Reword(reworded, leftBehind)
	return cards, report, nil
}

// Builtin returns the cards of both built-in decks, with no history.
func Builtin() []*Card {
	var cards []*Card
	for _, card := range deck.AllBuiltin() {
		cards = append(cards, &Card{Card: card, Key: card.ID})
	}
	return cards
}

// Lesson returns the built-in cards that a lesson teaches, and those with the IDs
// that it borrows from other lessons.
func Lesson(s *store.Store, id string, borrowed ...string) *Collection {
	cards := slices.DeleteFunc(Builtin(), func(card *Card) bool { return !card.TaughtIn(id, borrowed) })
	return &Collection{Cards: cards, store: s, states: s.Schedule()}
}

// State returns a card's schedule.
func (c *Collection) State(card *Card) fsrs.State { return c.states[card.Key] }

// Counts says what a collection holds for the student at one moment.
type Counts struct {
	// Due cards have been seen before, and their time has come.
	Due int
	// New is how many of the Unseen cards a sitting would bring in.
	New, Unseen int
	// Soon counts the cards in their learning steps that are not yet due.
	Soon int
	// Next is when the first card that is not due returns, or zero if none will.
	Next time.Time
}

// Counts sorts the cards by what they need.
func (c *Collection) Counts(now time.Time) (n Counts) {
	today, begunToday := fsrs.DayStart(now, 0), 0
	for _, card := range c.Cards {
		state := c.State(card)
		if state.Phase == fsrs.New {
			n.Unseen++
			continue
		}
		if !state.First.Before(today) && fsrs.InOrder(state.First, now) {
			begunToday++
		}
		due := state.Due(now)
		if !due.After(now) {
			n.Due++
			continue
		}
		if state.InSteps() {
			n.Soon++
		}
		if n.Next.IsZero() || due.Before(n.Next) {
			n.Next = due
		}
	}
	n.New = n.Unseen
	if c.rationed {
		n.New = min(n.Unseen, max(0, NewPerDay-begunToday))
	}
	return n
}
