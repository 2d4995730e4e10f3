package review

import (
	"cmp"
	"slices"
	"time"

	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/store"
)

const (
	// MatureDays is the stability at which a card counts as mastered.
	MatureDays = 21
	// ChartDays is how far the forecast looks ahead, and the history back.
	ChartDays = 28

	weakestShown = 10
)

// Stats is the state of a student's learning.
type Stats struct {
	Counts
	Cards int
	// Reviews counts every grade in the log, whether or not its deck is still added.
	Reviews int
	// Streak counts the study days in a row with a review, up to today or yesterday.
	Streak           int
	Questions, Right int
	Topics           []Topic
	// Weakest holds cards that have been missed and are not yet mature, least stable first.
	Weakest []Weak
	// Forecast counts the cards that next fall due on each study day from today,
	// and History the reviews made on each up to today.
	Forecast, History [ChartDays]int
	Results           Results
}

// Topic is the state of one lesson or added deck.
type Topic struct {
	Name   string
	IsDeck bool
	Cards  int
	// Learning cards are in their steps. Young and Mature ones wait for days.
	Learning, Young, Mature int
	// Mastery, from 0 to 1, is the cards' mean stability as a share of
	// MatureDays, where no card counts for more than that and an unseen one for 0.
	Mastery          float64
	Questions, Right int
}

// Weak is a card that gives trouble.
type Weak struct {
	Card  *Card
	State fsrs.State
}

// Standing is Stats without Reviews, Streak, History and Results, for which the whole log must be read.
func (c *Collection) Standing(now time.Time) Stats {
	s := Stats{Counts: c.Counts(now), Cards: len(c.Cards)}
	for _, card := range c.Cards {
		state := c.State(card)
		s.topic(card.Topic(), card.File != "").add(state)
		if state.Phase == fsrs.New {
			continue
		}
		if day := fsrs.DaysBetween(now, state.Due(now).In(now.Location())); day < ChartDays {
			s.Forecast[day]++
		}
		if state.Misses > 0 && state.Stability < MatureDays {
			s.Weakest = append(s.Weakest, Weak{card, state})
		}
	}
	slices.SortStableFunc(s.Weakest, func(a, b Weak) int { return cmp.Compare(a.State.Stability, b.State.Stability) })
	s.Weakest = s.Weakest[:min(len(s.Weakest), weakestShown)]

	for _, answer := range c.store.Answers() {
		topic := s.topic(answer.Lesson, false)
		s.Questions++
		topic.Questions++
		if answer.Right {
			s.Right++
			topic.Right++
		}
	}
	return s
}

// Stats sums up the collection and the log.
func (c *Collection) Stats(now time.Time) Stats {
	s, daysAgo := c.Standing(now), map[int]int{}
	s.Results = Results{c.store.Exams(), c.store.Answers(), c.store.Attempts(store.Prediction), c.store.Attempts(store.Challenge)}
	for _, review := range c.store.Reviews() {
		s.Reviews++
		if fsrs.InOrder(review.At, now) {
			daysAgo[fsrs.DaysBetween(review.At, now)]++
		}
	}
	for day := range ChartDays {
		s.History[ChartDays-1-day] = daysAgo[day]
	}
	for day := 0; day == 0 || daysAgo[day] > 0; day++ {
		s.Streak += min(daysAgo[day], 1)
	}
	return s
}

func (s *Stats) topic(name string, isDeck bool) *Topic {
	i := slices.IndexFunc(s.Topics, func(t Topic) bool { return t.Name == name && t.IsDeck == isDeck })
	if i < 0 {
		i, s.Topics = len(s.Topics), append(s.Topics, Topic{Name: name, IsDeck: isDeck})
	}
	return &s.Topics[i]
}

func (t *Topic) add(state fsrs.State) {
	t.Cards++
	t.Mastery += (min(state.Stability/MatureDays, 1) - t.Mastery) / float64(t.Cards)
	switch {
	case state.Phase == fsrs.New:
	case state.InSteps():
		t.Learning++
	case state.Stability < MatureDays:
		t.Young++
	default:
		t.Mature++
	}
}
