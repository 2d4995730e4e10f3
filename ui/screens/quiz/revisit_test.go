package quiz

import (
	"slices"
	"testing"

	"carlo/lessons/course"
	"carlo/lessons/quiz/question"
)

func TestAQuestionOpensThePageThatTeachesIt(t *testing.T) {
	for id, title := range map[string]string{
		"week10/4":                 "The strong law of large numbers",
		"lecture9/10":              "Where the proposal ratio comes from",
		"calculate/hastings-ratio": "Where the proposal ratio comes from",
		"diagnose/darts-clipped":   "A lower envelope",
		"week10/14":                "One dart at a time",
	} {
		kind, _ := question.Find(id)
		if got := pageFor(kind.Ask(1)).Text; got != title {
			t.Errorf("%s opens %q, and not %q", id, got, title)
		}
	}
}

func TestEveryPageThatAQuestionNamesIsInItsLesson(t *testing.T) {
	for _, lesson := range course.Lessons() {
		for _, kind := range question.Kinds(question.Filter{Lesson: lesson.ID}) {
			q := kind.Ask(1)
			if q.Page != "" && !slices.ContainsFunc(lesson.Pages, func(p course.Page) bool { return p.ID == q.Page }) {
				t.Errorf("%s names the page %q, which %s lacks", kind.ID, q.Page, lesson.ID)
			}
		}
	}
}
