package review

import (
	"math/rand/v2"
	"slices"
	"time"

	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/store"
)

// cramPause is how long a missed card waits when there is no schedule to ask.
const cramPause = time.Minute

// Sitting is one run through a queue of cards. A missed card returns until it
// is recalled. One that is recalled but still being learnt returns only if its
// step ends while the sitting lasts.
type Sitting struct {
	collection *Collection
	cram       bool
	queue      []*Card
	position
	turns []turn
	mixer mixer
}

// position is all that a grade changes in the order of the cards.
type position struct {
	card *Card
	// dealt counts the cards taken from the queue.
	dealt int
	// waiting is in order of time. It is replaced and never changed, since turns share it.
	waiting []wait
}

type wait struct {
	card   *Card
	until  time.Time
	missed bool
}

type turn struct {
	position
	review store.Review
}

// Sit starts a sitting. The seed shuffles a cram and sets the marked questions.
func (c *Collection) Sit(mode Mode, seed uint64, now time.Time) *Sitting {
	r := rand.New(rand.NewPCG(seed, 0))
	s := &Sitting{collection: c, cram: mode == Cram, queue: partSiblings(c.queue(mode, now, r)), mixer: mixer{random: r}}
	s.deal(now)
	return s
}

// Cramming reports whether grades leave the schedule alone.
func (s *Sitting) Cramming() bool { return s.cram }

// Card is the card being asked, or nil when there are no more.
func (s *Sitting) Card() *Card { return s.card }

// Grade commits a grade for the card being asked, and only then moves on.
func (s *Sitting) Grade(grade fsrs.Grade, now time.Time) {
	card, until, returns := s.card, now.Add(cramPause), grade == fsrs.Again
	review := store.Review{Card: card.Key, At: now, Grade: grade}
	if !s.cram {
		var state fsrs.State
		review, state = s.collection.store.Record(card.wording(), grade, now)
		s.collection.states[card.Key] = state
		until, returns = state.Due(now), state.InSteps()
	}
	s.turns = append(s.turns, turn{s.position, review})
	if returns {
		s.waiting = append(slices.Clone(s.waiting), wait{card, until, grade == fsrs.Again})
		slices.SortStableFunc(s.waiting, func(a, b wait) int { return a.until.Compare(b.until) })
	}
	s.deal(now)
}

func (s *Sitting) deal(now time.Time) {
	var queued *Card
	if s.dealt < len(s.queue) {
		queued = s.queue[s.dealt]
	}
	next := slices.IndexFunc(s.waiting, func(w wait) bool {
		return !w.until.After(now) && !w.card.isSibling(s.card) && !w.card.isSibling(queued)
	})
	if next < 0 && queued != nil {
		s.card = queued
		s.dealt++
		return
	}
	if next < 0 {
		next = slices.IndexFunc(s.waiting, func(w wait) bool { return w.missed && !w.card.isSibling(s.card) })
	}
	if next < 0 {
		next = slices.IndexFunc(s.waiting, func(w wait) bool { return w.missed })
	}
	s.card = nil
	if next >= 0 {
		s.card = s.waiting[next].card
		s.waiting = slices.Delete(slices.Clone(s.waiting), next, next+1)
	}
}

// Turns counts the grades given and not undone.
func (s *Sitting) Turns() int { return len(s.turns) }

// Turn returns one of them, counted from 0.
func (s *Sitting) Turn(i int) (*Card, fsrs.Grade) { return s.turns[i].card, s.turns[i].review.Grade }

// Undo takes back the latest grade, returns it, and asks its card again.
func (s *Sitting) Undo() fsrs.Grade {
	last := s.turns[len(s.turns)-1]
	s.turns, s.position = s.turns[:len(s.turns)-1], last.position
	if !s.cram {
		s.collection.states[s.card.Key] = s.collection.store.Undo(last.review)
	}
	return last.review.Grade
}

// Progress counts the cards that are done with, out of all in the sitting.
func (s *Sitting) Progress() (done, total int) {
	done = s.dealt
	if s.card != nil {
		done--
	}
	for _, w := range s.waiting {
		if w.missed {
			done--
		}
	}
	return done, len(s.queue)
}

// Summary says how a sitting went.
type Summary struct {
	// Cards counts those graded, and FirstGrades how each fared when first asked.
	Cards       int
	FirstGrades map[fsrs.Grade]int
	// Missed holds each card that was ever graded Again, once.
	Missed           []*Card
	Questions, Right int
	MissedQuestions  question.Paper
}

// Summary sums up the sitting so far.
func (s *Sitting) Summary() Summary {
	summary := Summary{FirstGrades: map[fsrs.Grade]int{}, Questions: len(s.mixer.asked), Right: len(s.mixer.asked) - len(s.mixer.missed), MissedQuestions: s.mixer.missed}
	seen, missed := map[*Card]bool{}, map[*Card]bool{}
	for _, t := range s.turns {
		if !seen[t.card] {
			seen[t.card] = true
			summary.Cards++
			summary.FirstGrades[t.review.Grade]++
		}
		if t.review.Grade == fsrs.Again && !missed[t.card] {
			summary.Missed, missed[t.card] = append(summary.Missed, t.card), true
		}
	}
	return summary
}
