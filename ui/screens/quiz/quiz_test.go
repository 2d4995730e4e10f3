package quiz_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/apptest"
	"carlo/ui/app/screen"
	"carlo/ui/screens/home"
	"carlo/ui/screens/quiz"
	"carlo/ui/screens/stats"
)

const twoCards = "Q: First question?\nA: First answer.\n\nQ: Second question?\nA: Second answer.\n"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeDeck(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "notes.md")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func quizOn(t testing.TB, saved *store.Store, path string, mode review.Mode) screen.Screen {
	cards, _, err := review.File(saved, path)
	must(t, err)
	return quiz.New(saved, quiz.Plan{Title: "Quiz", Mode: mode, Cards: func() *review.Collection { return cards }})
}

func lessonQuiz(saved *store.Store, id string) screen.Screen {
	lesson, _ := course.FindLesson(id)
	plan := quiz.LessonPlan(saved, lesson)
	plan.Seed = 1
	return quiz.New(saved, plan)
}

func checkGrades(t *testing.T, saved *store.Store, want string) {
	t.Helper()
	var grades []string
	for _, r := range saved.Reviews() {
		grades = append(grades, r.Grade.String())
	}
	if got := strings.Join(grades, " "); got != want {
		t.Fatalf("the log holds %q, want %q", got, want)
	}
}

func TestASitting(t *testing.T) {
	saved, path := apptest.NewStore(t), writeDeck(t, twoCards)
	s := apptest.Sit(t, saved, quizOn(t, saved, path, review.Due))
	s.Press("3 u")
	s.Sees("First question?", "0/2")
	s.Misses("First answer.")
	s.Press("space space")
	s.Sees("First answer.", "again 1 min", "hard 6 min", "good 10 min", "easy 8 days")
	checkGrades(t, saved, "")

	s.Press("1")
	checkGrades(t, saved, "again")
	s.Sees("Second question?")
	s.Press("space right enter")
	s.Sees("First question?", "learning", "1/2")
	s.Click("shows the answer")
	s.Click("3 good")
	checkGrades(t, saved, "again easy good")
	s.Sees("you knew 1 of 2 cards", "returns in 10 min", "Missed", "First question?")

	s.Press("u u")
	s.Sees("Second answer.", "you had said easy")
	s.Press("u")
	checkGrades(t, saved, "")
	s.Press("4 space 4")

	s = apptest.Sit(t, saved, quizOn(t, saved, path, review.Due))
	s.Sees("Nothing is due", "returns in 8 days")
	s.Click("Cram 2 cards")
	s.Press("space")
	s.Misses("min", "days")
	s.Press("1 space 3 space 3")
	s.Sees("you knew 1 of 2 cards")
	checkGrades(t, saved, "easy easy")
	s.Click("Finish")
	if !s.Quit {
		t.Error("Finish does not leave")
	}
}

func TestALongAnswerScrolls(t *testing.T) {
	saved, answer := apptest.NewStore(t), ""
	for i := range 60 {
		answer += fmt.Sprintf("point %d.\n", i)
	}
	s := apptest.Sit(t, saved, quizOn(t, saved, writeDeck(t, "Q: List them.\nA: "+answer), review.Due))
	s.Press("space")
	s.Sees("List them.", "point 0.", "more")
	s.Press("down down down")
	s.Misses("point 0.")
	s.Send(tea.MouseWheelMsg{Button: tea.MouseWheelUp})
	s.Sees("List them.")
	s.Press("pgdown space pgdown pgdown pgdown")
	s.Sees("point 59.", "3 good")
}

func TestASceneOpensAndEscReturnsToTheSamePlace(t *testing.T) {
	saved := apptest.NewStore(t)
	s := apptest.Sit(t, saved, lessonQuiz(saved, "reject"))
	s.Press("space 3 space 3 space 3 space right")
	s.Sees("week10/16", "The course says")
	before := s.Screen()
	scene, err := course.Scene(course.ScenesFor("week10/16")[0].Scene)
	must(t, err)
	s.Press("v")
	s.Sees(scene.Text().Title)
	s.Press("c")
	s.Sees("Cards", "1/")
	s.Press("space space right left esc esc")
	if s.Screen() != before {
		t.Errorf("left\n%s\nand came back to\n%s", before, s.Screen())
	}
	checkGrades(t, saved, "good good good")

	s.Misses(scene.Text().Title)
	s.Send(tea.WindowSizeMsg{Width: 160, Height: 48})
	s.Send(screen.Shown{})
	s.Sees(scene.Text().Title, "This sitting")
}

func TestAQuestionComesAmongTheCards(t *testing.T) {
	saved := apptest.NewStore(t)
	s := apptest.Sit(t, saved, lessonQuiz(saved, "reject"))
	s.Press(strings.Repeat("space 4 ", 5) + "u")
	s.Sees("you had said easy")
	s.Press("4 tab")
	s.Sees("No answer", "The answer:")
	s.Press("space")
	s.Sees("week10/18")
	if answers := saved.Answers(); len(answers) != 1 || answers[0].Right {
		t.Errorf("saved %v", answers)
	}
}

func TestTroubleIsNamedAndTheQuizGoesOn(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, store.FileName), []byte(strings.Repeat("not a database ", 99)), 0o600))
	saved := store.OpenIn(dir)
	defer saved.Close()
	s := apptest.Sit(t, saved, quiz.Daily(saved))
	s.Press("space 3")
	s.Sees("1/20", "progress is not being saved", store.FileName)

	saved = apptest.NewStore(t)
	saved.AddDeck(store.Deck{Name: "lost", File: filepath.Join(dir, "lost.md")})
	apptest.Sit(t, saved, quiz.Daily(saved)).Sees("deck lost is left out", "0/20")
}

func TestHomeLeadsToTheReviewAndToProgress(t *testing.T) {
	saved := apptest.NewStore(t)
	s := apptest.Sit(t, saved, home.New(saved))
	s.Sees("20 new")
	s.Click("Review cards")
	s.Press("space 1 space 3 esc")
	s.Sees("18 new")
	s.Click("Progress")
	weakest := quiz.Gist(review.Builtin()[0])
	s.Sees("2 reviews", "Cards falling due")
	s.Press("pgdown")
	s.Sees("Weakest cards", weakest[:20], "missed 1/1")
	s.Press("enter")
	s.Sees(weakest, "shows the answer")

	s = apptest.Sit(t, apptest.NewStore(t), stats.New(apptest.NewStore(t)))
	s.Sees("46 unseen", "No reviews yet")
}
