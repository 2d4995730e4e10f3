package review

import (
	"slices"
	"testing"
	"time"

	"carlo/lessons/quiz/deck"
	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/store"
)

func TestAFurtherCardJoinsTheDailyReviewOnceItsLessonIsOpened(t *testing.T) {
	further := deck.Further()[0]
	has := func(c *Collection) bool {
		return slices.ContainsFunc(c.Cards, func(card *Card) bool { return card.ID == further.ID })
	}
	s := newStore(t)
	s.Visit(store.Place{Lesson: "compare", Page: "first"})
	if len(Daily(newStore(t)).Cards) != 46 || has(Daily(s)) || !has(Lesson(s, further.Lesson)) {
		t.Error("before its lesson is opened, a further card belongs in that lesson's quiz alone")
	}
	s.Visit(store.Place{Lesson: further.Lesson, Page: "first"})
	if !has(Daily(s)) {
		t.Error("it has not joined after a page was seen")
	}
	s = newStore(t)
	gradeAll(Lesson(s, further.Lesson).Sit(Due, 1, noon), fsrs.Easy, noon)
	if !has(Daily(s)) {
		t.Error("it has not joined after it was reviewed")
	}
}

func TestResultsAreGroupedByStudyDay(t *testing.T) {
	ago := func(days int) time.Time { return noon.AddDate(0, 0, -days) }
	days := Results{
		Exams:       []store.Exam{{At: ago(1), Right: 9, Asked: 20}},
		Answers:     []store.Answer{{At: ago(9), Right: true}, {At: ago(1)}, {At: ago(1).Add(14 * time.Hour), Right: true}},
		Predictions: []store.Attempt{{}, {At: noon, Right: true}},
		Challenges:  []store.Attempt{{}, {At: noon}},
	}.Days(2, noon.Location())
	if len(days) != 3 || !days[0].Start.IsZero() || days[0].Questions != (question.Tally{Right: 1, Asked: 1}) || days[0].Predictions != (question.Tally{Asked: 1}) || days[0].Challenges != 1 ||
		days[1].Questions != (question.Tally{Right: 1, Asked: 2}) || len(days[1].Exams) != 1 || days[2].Predictions != (question.Tally{Right: 1, Asked: 1}) || days[2].Challenges != 1 {
		t.Errorf("%+v", days)
	}
}
