package review

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"carlo/lessons/quiz/fsrs"
)

// Mode chooses the cards of a sitting.
type Mode uint8

const (
	// Due is what the schedule asks for: cards whose time has come, then new ones.
	Due Mode = iota
	// Early is the cards in their learning steps, without the wait.
	Early
	// MoreNew is another NewPerDay unseen cards.
	MoreNew
	// Cram is every card, shuffled. Its grades are not kept.
	Cram
)

func (c *Collection) queue(mode Mode, now time.Time, r *rand.Rand) []*Card {
	switch mode {
	case Early:
		return c.mostUrgentFirst(now, fsrs.State.InSteps)
	case MoreNew:
		return c.unseen(NewPerDay)
	case Cram:
		cards := slices.Clone(c.Cards)
		r.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		return cards
	}
	return c.DueCards(now)
}

// DueCards returns what the schedule asks for now, in the order of asking.
func (c *Collection) DueCards(now time.Time) []*Card {
	due := c.mostUrgentFirst(now, func(s fsrs.State) bool { return s.Phase != fsrs.New && !s.Due(now).After(now) })
	return append(due, c.unseen(c.Counts(now).New)...)
}

// mostUrgentFirst puts cards in their steps first, then those most likely to be forgotten.
func (c *Collection) mostUrgentFirst(now time.Time, wanted func(fsrs.State) bool) []*Card {
	return ranked(c.Cards, func(card *Card) (recall float64, ok bool) {
		state := c.State(card)
		if !state.InSteps() {
			recall = state.RecallAt(now)
		}
		return recall, wanted(state)
	})
}

// ranked returns the cards that are wanted, lowest rank first. It asks about each once, in order.
func ranked[R cmp.Ordered](cards []*Card, rank func(*Card) (r R, wanted bool)) (kept []*Card) {
	ranks, order := make([]R, len(cards)), []int{}
	for i, card := range cards {
		if r, wanted := rank(card); wanted {
			ranks[i], order = r, append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(ranks[i], ranks[j]), i-j) })
	for _, i := range order {
		kept = append(kept, cards[i])
	}
	return kept
}

// unseen deals up to n new cards from each deck in turn, so that a deck added
// today starts today. Each deck keeps its own order.
func (c *Collection) unseen(n int) []*Card {
	dealt := map[string]int{}
	cards := ranked(c.Cards, func(card *Card) (round int, wanted bool) {
		wanted = dealt[card.File] < n && c.State(card).Phase == fsrs.New
		if wanted {
			dealt[card.File]++
		}
		return dealt[card.File], wanted
	})
	return cards[:min(n, len(cards))]
}

// partSiblings orders cards so that those of one note are far apart: the first
// of every note, then the second, and never two side by side while it can be helped.
func partSiblings(cards []*Card) []*Card {
	type note struct {
		file string
		id   int
	}
	seen := map[note]int{}
	cards = ranked(cards, func(card *Card) (round int, wanted bool) {
		n := note{card.File, card.NoteID}
		round = seen[n]
		if n.id != 0 {
			seen[n]++
		}
		return round, true
	})
	parted := make([]*Card, 0, len(cards))
	for _, card := range cards {
		at := len(parted)
		for at >= 0 && (at > 0 && card.isSibling(parted[at-1]) || at < len(parted) && card.isSibling(parted[at])) {
			at--
		}
		if at < 0 {
			at = len(parted)
		}
		parted = slices.Insert(parted, at, card)
	}
	return parted
}
