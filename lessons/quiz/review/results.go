package review

import (
	"maps"
	"slices"
	"time"

	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/store"
)

// Results is everything that carlo has marked, oldest first.
type Results struct {
	Exams                   []store.Exam
	Answers                 []store.Answer
	Predictions, Challenges []store.Attempt
}

// Day is the results of one study day.
type Day struct {
	// Start is zero for the row that holds all that is older, or has no date.
	Start                  time.Time
	Exams                  []store.Exam
	Questions, Predictions question.Tally
	Challenges             int
}

// Days returns the last n study days that have results, oldest first, after one row for any others.
func (r Results) Days(n int, zone *time.Location) []*Day {
	days := r.daysSince(time.Unix(0, 0), zone)
	if len(days) > n {
		return r.daysSince(days[len(days)-n].Start, zone)
	}
	return days
}

func (r Results) daysSince(first time.Time, zone *time.Location) []*Day {
	days := map[time.Time]*Day{}
	on := func(at time.Time) *Day {
		var start time.Time
		if !at.Before(first) {
			start = fsrs.DayStart(at.In(zone), 0)
		}
		if days[start] == nil {
			days[start] = &Day{Start: start}
		}
		return days[start]
	}
	for _, exam := range r.Exams {
		on(exam.At).Exams = append(on(exam.At).Exams, exam)
	}
	for _, answer := range r.Answers {
		on(answer.At).Questions.Add(answer.Right)
	}
	for _, prediction := range r.Predictions {
		on(prediction.At).Predictions.Add(prediction.Right)
	}
	for _, challenge := range r.Challenges {
		on(challenge.At).Challenges++
	}
	return slices.SortedFunc(maps.Values(days), func(a, b *Day) int { return a.Start.Compare(b.Start) })
}

// Missed returns the IDs of the kinds of question whose latest answer was wrong.
func Missed(s *store.Store, filter question.Filter) (ids []string) {
	answers := map[string][]store.Answer{}
	for _, a := range s.Answers() {
		answers[a.Kind] = append(answers[a.Kind], a)
	}
	filter.Further = true
	kinds := question.Kinds(filter)
	if filter.Sort == "" {
		filter.Sort = question.Linked
		kinds = append(kinds, question.Kinds(filter)...)
	}
	for _, k := range kinds {
		// A problem has an answer for each part.
		all := answers[k.ID]
		if slices.ContainsFunc(all[max(len(all)-k.Length, 0):], func(a store.Answer) bool { return !a.Right }) {
			ids = append(ids, k.ID)
		}
	}
	return ids
}
