package store

import (
	"slices"
	"time"

	"carlo/lessons/quiz/fsrs"
)

// Review is one grade in the log.
type Review struct {
	ID    int64
	Card  string
	At    time.Time
	Grade fsrs.Grade
}

// Record commits a grade, with the card's wording if it comes from a file. It
// returns the review and the card's state, which takes in the grades that any
// other carlo has given it. Study days are counted in the zone of now.
func (s *Store) Record(card Wording, grade fsrs.Grade, now time.Time) (review Review, state fsrs.State) {
	review = Review{Card: card.Card, At: now, Grade: grade}
	s.use(writing, func(tx *transaction) {
		tx.row([]any{&review.ID}, `INSERT INTO reviews (card, at, grade) VALUES (?, ?, ?) RETURNING id`, card.Card, now.UnixMilli(), grade)
		if card.File != "" {
			tx.saveWording(card)
		}
		state = tx.reschedule(card.Card, now.Location())
	})
	return review, state
}

// Undo takes a review out of the log, and returns the card's state without it.
func (s *Store) Undo(review Review) (state fsrs.State) {
	s.use(writing, func(tx *transaction) {
		tx.exec(`DELETE FROM reviews WHERE id = ? AND card = ?`, review.ID, review.Card)
		state = tx.reschedule(review.Card, review.At.Location())
	})
	return state
}

// Reviews returns the log, oldest first.
func (s *Store) Reviews() []Review {
	return list(s, `SELECT id, card, at, grade FROM reviews ORDER BY id`, reviewColumns)
}

func reviewColumns(r *Review) []any { return []any{&r.ID, &r.Card, instant{&r.At}, &r.Grade} }

// reschedule replays a card's reviews, so that its schedule cannot drift from the log.
func (tx *transaction) reschedule(card string, zone *time.Location) (s fsrs.State) {
	log := collect(tx, reviewColumns, `SELECT id, card, at, grade FROM reviews WHERE card = ? ORDER BY id`, card)
	if len(log) == 0 {
		tx.exec(`DELETE FROM schedule WHERE card = ?1; DELETE FROM wordings WHERE card = ?1`, card)
		return s
	}
	for i, at := range tx.trueTimes(log) {
		s = s.After(log[i].Grade, at.In(zone))
	}
	tx.exec(`REPLACE INTO schedule VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, card, s.Stability, s.Difficulty,
		s.Phase, s.Step, s.Pause, s.First.UnixMilli(), s.Last.UnixMilli(), s.Reviews, s.Misses, s.Lapses)
	return s
}

// trueTimes dates a card's reviews as well as the log allows, should a clock have been wrong.
func (tx *transaction) trueTimes(log []Review) []time.Time {
	times := make([]time.Time, len(log))
	for i, review := range log {
		times[i] = review.At
	}
	times = fsrs.MendClock(times)
	// Only other cards' reviews can show that a card's first day is dated too early.
	second := slices.IndexFunc(times, func(t time.Time) bool { return !fsrs.InOrder(t, times[0]) })
	if second < 0 {
		return times
	}
	var floor time.Time
	tx.row([]any{instant{&floor}}, `SELECT coalesce(max(at), 0) FROM reviews WHERE id BETWEEN ?1 - 1000 AND ?1 AND at <= ?2`, log[0].ID, times[second].UnixMilli())
	if !fsrs.InOrder(floor, times[0]) {
		copy(times, slices.Repeat([]time.Time{floor}, second))
	}
	return times
}

// Schedule returns the state of every card that has been reviewed, by key.
func (s *Store) Schedule() map[string]fsrs.State {
	type row struct {
		card string
		fsrs.State
	}
	rows := list(s, `SELECT * FROM schedule`, func(r *row) []any {
		return []any{&r.card, &r.Stability, &r.Difficulty, &r.Phase, &r.Step, &r.Pause,
			instant{&r.First}, instant{&r.Last}, &r.Reviews, &r.Misses, &r.Lapses}
	})
	states := make(map[string]fsrs.State, len(rows))
	for _, r := range rows {
		states[r.card] = r.State
	}
	return states
}

// Answer is one marked question.
type Answer struct {
	Kind, Lesson string
	At           time.Time
	Right        bool
}

// RecordAnswer commits an answer.
func (s *Store) RecordAnswer(a Answer) {
	s.exec(`INSERT INTO answers (kind, lesson, at, correct) VALUES (?, ?, ?, ?)`, a.Kind, a.Lesson, a.At.UnixMilli(), a.Right)
}

// Answers returns every answer, oldest first.
func (s *Store) Answers() []Answer {
	return list(s, `SELECT kind, lesson, at, correct FROM answers ORDER BY id`, func(a *Answer) []any {
		return []any{&a.Kind, &a.Lesson, instant{&a.At}, &a.Right}
	})
}
