package quiz_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/course"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/ui/app/apptest"
	"carlo/ui/app/screen"
	"carlo/ui/screens/quiz"
	"carlo/ui/screens/stats"
	"carlo/ui/theme"
)

func TestEveryScreenFitsEveryWindow(t *testing.T) {
	saved := apptest.NewStore(t)
	awkward := writeDeck(t, "Q: **"+strings.Repeat("漢字e\u0301", 60)+"**\nA: *a*\tb \x1b]0;title\a"+strings.Repeat("x", 300)+"\n")
	paper := func(sort question.Sort, exam bool) screen.Screen {
		return quiz.NewPaper(saved, quiz.Setting{Filter: question.Filter{Lesson: "mh", Sort: sort}, Seed: 1, Exam: exam})
	}
	themes := []*theme.Theme{theme.New(theme.Options{Profile: colorprofile.TrueColor}), theme.Text(theme.ASCII)}
	for _, c := range []struct {
		screen screen.Screen
		steps  []string
	}{
		{quizOn(t, saved, awkward, review.Due), []string{"space", "1 space 4"}},
		{lessonQuiz(saved, "bayes"), []string{"space 1 space 4"}},
		{paper(question.Calculation, false), []string{"x enter", "tab"}},
		{paper(question.Diagnosis, false), []string{"1"}},
		{paper(question.Concept, true), []string{"1 esc", "down enter"}},
		{quiz.Browse("Some cards", []string{"week10/16", "week10/17"}), []string{"space"}},
		{stats.New(saved), nil},
	} {
		s := apptest.Sit(t, saved, c.screen)
		for _, keys := range append([]string{""}, c.steps...) {
			s.Press(keys)
			for i, size := range [][2]int{{1, 1}, {2, 40}, {200, 2}, {7, 5}, {30, 8}, {30, 12}, {50, 20}, {130, 12}, {160, 48}, {80, 24}} {
				view := c.screen.View(screen.Look{Width: size[0], Height: size[1], Theme: themes[i%2]})
				lines := strings.Split(view, "\n")
				if len(lines) != size[1] || strings.ContainsAny(view, "\t\a") {
					t.Fatalf("%d lines in %v:\n%q", len(lines), size, view)
				}
				for _, line := range lines {
					if ansi.StringWidth(line) > size[0] {
						t.Fatalf("too wide for %v:\n%s", size, view)
					}
				}
			}
		}
	}
}

func TestEveryBuiltInCardFitsTheSmallestWindow(t *testing.T) {
	s := apptest.Sit(t, apptest.NewStore(t), quiz.BrowseCards("All", review.Builtin(), 0))
	for _, card := range review.Builtin() {
		s.Press("space")
		s.Sees(card.Front, card.Back, card.Remark)
		s.Press("right")
	}
}

func TestEveryQuestionFitsTheSmallestWindow(t *testing.T) {
	saved := apptest.NewStore(t)
	s := apptest.Sit(t, saved, quiz.NewPaper(saved, quiz.Setting{Seed: 2}))
	for n := range question.Kinds(question.Filter{}) {
		q := question.Round(question.Kinds(question.Filter{}), 2, n/10)[n%10]
		s.Sees(q.Prompt)
		for _, choice := range q.Choices {
			s.Sees(choice.Text)
		}
		answer(s, q, false)
		s.Sees("You said:", q.Solution)
		s.Press("space")
		if s.Shows("You scored") {
			s.Click("Another round")
		}
	}
}

func TestEveryPlotHasSixRowsAndShowsWhole(t *testing.T) {
	saved := apptest.NewStore(t)
	plot := regexp.MustCompile(`(?m)(^ │ +\S* *[│┤].*\n){6}^ │ +\S* *└`)
	check := func(s *apptest.Student) {
		t.Helper()
		if !plot.MatchString(s.Screen()) {
			t.Errorf("no plot of six rows in\n%s", s.Screen())
		}
	}
	for _, k := range question.Kinds(question.Filter{Sort: question.Diagnosis}) {
		s := apptest.Sit(t, saved, quiz.NewPaper(saved, quiz.Setting{Retry: []string{k.ID}, Seed: 1}))
		check(s)
		answer(s, k.Ask(1), false)
		check(s)
	}
	apptest.Sit(t, saved, quiz.Daily(saved)).Press("space 1")
	check(apptest.Sit(t, saved, stats.New(saved)))
}

func TestEveryQuestionHasALessonToOpen(t *testing.T) {
	for _, sort := range []question.Sort{"", question.Linked} {
		for _, k := range question.Kinds(question.Filter{Sort: sort, Further: true}) {
			if _, ok := course.FindLesson(k.Lesson); !ok {
				t.Errorf("%s is in no lesson: %q", k.ID, k.Lesson)
			}
		}
	}
}
