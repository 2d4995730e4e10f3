package course_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

func eachPage(t *testing.T, test func(*testing.T, course.Page)) {
	for _, l := range course.Lessons() {
		for _, p := range l.Pages {
			t.Run(l.ID+"/"+p.ID, func(t *testing.T) {
				t.Parallel()
				test(t, p)
			})
		}
	}
}

func TestLessonsAreWhole(t *testing.T) {
	for _, l := range course.Lessons() {
		t.Run(l.ID, func(t *testing.T) {
			var ids, scenes []string
			predictions, challenges := 0, 0
			for _, p := range l.Pages {
				if p.ID == "" || p.Title == "" || p.Text == "" || slices.Contains(ids, p.ID) {
					t.Errorf("page %q needs an ID of its own, a title and text", p.ID)
				}
				ids, scenes = append(ids, p.ID), append(scenes, p.Scene)
				if p.Predict != nil {
					predictions++
				}
				if p.Challenge != nil {
					challenges++
				}
			}
			if isMethod := l.ID != "bayes" && l.ID != "compare"; isMethod && (predictions < 2 || challenges < 1) {
				t.Errorf("%d predictions and %d challenges: want at least 2 and 1", predictions, challenges)
			}
			for _, s := range l.Scenes() {
				if !slices.Contains(scenes, s.ID) {
					t.Errorf("no page uses %s", s.ID)
				}
			}
			if _, err := course.Scene(l.Preview); err != nil || l.Summary == "" {
				t.Errorf("a lesson needs a summary and a preview: %v", err)
			}
		})
	}
}

func TestPagesOpen(t *testing.T) {
	eachPage(t, func(t *testing.T, p course.Page) {
		if p.Scene == "" {
			return
		}
		name, _, _ := strings.Cut(p.Focus, ".")
		if instance := open(t, p.Spec()); name != "" && !slices.ContainsFunc(instance.Controls, func(c scene.Control) bool { return c.Name == name }) {
			t.Errorf("there is no control %q to focus", name)
		}
	})
}

func TestPredictionsHaveOneAnswer(t *testing.T) {
	eachPage(t, func(t *testing.T, p course.Page) {
		if p.Predict == nil {
			return
		}
		open(t, p.Experiment())
		right := 0
		for _, c := range p.Predict.Choices {
			if c.Right {
				right++
			} else if c.Why == "" {
				t.Errorf("%q needs a reason", c.Text)
			}
		}
		if len(p.Predict.Choices) == 0 {
			f, _ := course.Outcome(t.Context(), p.Experiment())
			scenetest.Readout(t, f, p.Predict.Readout)
			if answer, _ := p.Answer(t.Context()); !math.IsNaN(answer.Value) && p.Predict.Within > 0 {
				right++
			}
		}
		if right != 1 || p.Predict.Explain == "" {
			t.Errorf("%d right answers: want 1, and an explanation", right)
		}
	})
}

// A plot that is hidden must exist, or a change of heading would show it again.
func TestPredictionsHideThePlotsThatTheyName(t *testing.T) {
	eachPage(t, func(t *testing.T, p course.Page) {
		if p.Predict == nil || p.Predict.Hide == nil {
			return
		}
		instance := open(t, p.Spec())
		at := instance.Rest
		if p.Predict.Then == nil {
			at = 0
		}
		panels := scenetest.At(t, instance, at).Panels
		for _, words := range p.Predict.Hide {
			if scenetest.Dump(course.Hide{words}.Visible(panels)) == scenetest.Dump(panels) {
				t.Errorf("no plot has %q in its heading", words)
			}
		}
	})
}

func TestPagesHaveThePlotsThatTheyAreAbout(t *testing.T) {
	eachPage(t, func(t *testing.T, p course.Page) {
		if p.Plot == "" {
			return
		}
		spec := p.Spec()
		if p.Predict != nil {
			spec = p.Experiment()
		}
		instance := open(t, spec)
		panels := scenetest.At(t, instance, min(instance.Rest, 100*int64(instance.Clock.Lines))).Panels
		if !slices.ContainsFunc(panels, func(panel frame.Panel) bool { return strings.Contains(panel.Heading(), p.Plot) }) {
			t.Errorf("no plot has %q in its heading", p.Plot)
		}
	})
}

func TestLessonsBeyondTheCourseComeLast(t *testing.T) {
	for i, l := range course.Lessons() {
		if l.Beyond != (i >= 9) {
			t.Errorf("%s is lesson %d, and has beyond: %v", l.ID, i+1, l.Beyond)
		}
	}
}

func TestChallengesStartBrokenAndCanBeRepaired(t *testing.T) {
	eachPage(t, func(t *testing.T, p course.Page) {
		if p.Challenge == nil {
			return
		}
		if v, err := p.Judge(t.Context(), nil); err != nil || v.Passed() {
			t.Errorf("the start should fail: %+v, %v", v, err)
		}
		if v, err := p.Judge(t.Context(), p.Challenge.Solution); err != nil || !v.Passed() {
			t.Errorf("the solution should pass: %+v, %v", v, err)
		}
		for _, trick := range []scene.Setting{{Name: "target", Value: "normal(0,1)"}, {Name: "n", Value: "9999"}, {Name: "proposal", Value: "exp(-x^2)"}} {
			if _, err := p.Judge(t.Context(), scene.Settings{trick}); err == nil {
				t.Errorf("%s should be locked", trick)
			}
		}
		for _, name := range p.Challenge.Free {
			if v, err := p.Judge(t.Context(), scene.Settings{{Name: name, Value: "Auto"}}); err == nil && v.Passed() {
				t.Errorf("leaving %s to the scene wins", name)
			}
		}
		if len(p.Challenge.Hints) == 0 || p.Challenge.Explain == "" {
			t.Error("a challenge needs hints and an explanation")
		}
	})
}
