package lesson_test

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/apptest"
	"carlo/ui/screens/lesson"
)

// predict answers a page, and checks the mark that is shown and the one that is saved.
func predict(t *testing.T, l *course.Lesson, page course.Page, keys string, right bool) {
	t.Helper()
	saved := apptest.NewStore(t)
	s := apptest.Sit(t, saved, lesson.New(l, page.ID, saved))
	s.Misses("✓ Right.", "✗ Not so.")
	s.Press(keys + " f")
	s.Sees(map[bool]string{true: "✓ Right.", false: "✗ Not so."}[right])
	saved.Settle()
	if got := saved.Pages()[store.Place{Lesson: l.ID, Page: page.ID}]; !got.Predicted || got.Right != right {
		t.Errorf("%s/%s, answered %q: saved as %+v", l.ID, page.ID, keys, got)
	}
}

func TestPredictionsAreMarkedByTheAnswerGiven(t *testing.T) {
	l, _ := course.FindLesson("reject")
	choices, numbers := 0, 0
	for _, page := range l.Pages {
		if page.Predict == nil {
			continue
		}
		for i, choice := range page.Predict.Choices {
			predict(t, l, page, fmt.Sprint(i+1), choice.Right)
			choices++
		}
		if len(page.Predict.Choices) == 0 {
			answer, err := page.Answer(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			predict(t, l, page, fmt.Sprint(answer.Value, " enter"), true)
			predict(t, l, page, fmt.Sprint(answer.Value*(1+1.5*page.Predict.Within), " enter"), false)
			numbers++
		}
	}
	if choices == 0 || numbers == 0 {
		t.Errorf("the lesson has %d choices and %d numbers to try", choices, numbers)
	}
}

func sit(t *testing.T, lessonID, pageID string) (*apptest.Student, *store.Store) {
	l, _ := course.FindLesson(lessonID)
	saved := apptest.NewStore(t)
	return apptest.Sit(t, saved, lesson.New(l, pageID, saved)), saved
}

func TestADerivationGrowsALineAtATime(t *testing.T) {
	s, _ := sit(t, "reject", "proof")
	s.Sees("line 0 of 4", "We want its CDF", "the darts")
	s.Misses("g cancels")
	s.Press("n")
	s.Sees("g cancels")
	s.Misses("M cancels too")
	s.Press("space enter")
	s.Sees("M cancels too")
	s.Press(",")
	s.Misses("M cancels too")
	s.Press("f")
	s.Sees("line 4 of 4", "a draw takes M candidates")
	s.Misses("We want its CDF")
	s.Press(strings.Repeat("up ", 30))
	s.Sees("We want its CDF")
	s.Press("v")
	s.Sees("back to the words", "proposal")
	s.Press("v n n")
	s.Sees("A taller envelope")
	s.Press("p")
	s.Sees("line 4 of 4")
}

func TestTheQuestionStaysOnceAnswered(t *testing.T) {
	s, _ := sit(t, "reject", "double-m")
	s.Press("1 f")
	s.Sees("What happens to the kept draws?", "✗ Not so.", "Answer: Fewer are kept, with the same shape.")
}

func TestEnterAfterAChoicesNumberOpensNoControl(t *testing.T) {
	s, _ := sit(t, "importance", "gap")
	s.Press("3 enter")
	s.Misses("esc cancel")
	s.Press("enter")
	s.Sees("esc cancel")
}

func TestAChoiceCanBeClicked(t *testing.T) {
	s, _ := sit(t, "reject", "double-m")
	s.Click("Fewer are kept, with the same shape.")
	s.Press("f")
	s.Sees("✓ Right.")
}

func TestAPlotThatAnswersTheQuestionWaitsForTheGuess(t *testing.T) {
	s, _ := sit(t, "laplace", "centre")
	s.Sees("the picture follows your answer")
	s.Misses("log density")
	s.Press("exp(ln(2)) enter f")
	s.Sees("✓ Right.", "log density")
}

func TestALargeWindowDoesNotPlotTheExactAnswerBeforeTheGuess(t *testing.T) {
	s, _ := sit(t, "reject", "share-kept")
	s.Send(tea.WindowSizeMsg{Width: 160, Height: 48})
	s.Misses("exact")
	s.Press("1/4 enter f")
	s.Sees("✓ Right.", "exact")
}

func TestAPageDefinesItsTerms(t *testing.T) {
	s, _ := sit(t, "reject", "m-star")
	s.Press("g")
	s.Sees("the set of places at which f is positive", "The least number that a function never exceeds")
	s.Press("g")
	s.Sees("The best M")
}

func TestOnlyAChallengeThatIsMetIsSaved(t *testing.T) {
	s, saved := sit(t, "reject", "tighten")
	passed := func() bool {
		saved.Settle()
		return saved.Pages()[store.Place{Lesson: "reject", Page: "tighten"}].Passed
	}
	s.Sees("✗", "need ≥ 80%")
	if passed() {
		t.Error("the start was saved as a pass")
	}
	s.Press("enter " + strings.Repeat("backspace ", 12) + "beta(2,5) enter")
	s.Sees("✓ Repaired.")
	if !passed() {
		t.Error("the repair was not saved")
	}
}

func TestTheEndingSaysHowEachPageWentAndOpensIt(t *testing.T) {
	s, saved := sit(t, "reject", "recap")
	saved.Predict(store.Place{Lesson: "reject", Page: "double-m"}, true)
	saved.Predict(store.Place{Lesson: "reject", Page: "lower-m"}, false)
	s.Press("n")
	s.Sees("A taller envelope predicted right", "A lower envelope worth another look", "Swap f and g prediction skipped", "Waste fewer darts challenge not yet met")
	s.Click("A lower envelope")
	s.Sees("Predict. So a smaller M wastes less.")
}
