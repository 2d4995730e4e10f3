package course

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// Lesson is a guided walk through some scenes, from assets/lessons/ID.yaml.
type Lesson struct {
	ID      string `yaml:"-"`
	Title   string
	Summary string
	// Preview is the scene that stands for the lesson on the home screen.
	Preview string
	// Beyond marks a lesson that goes past the course's cards. Such lessons come last.
	Beyond bool
	Pages  []Page
}

// Page is a scene with a few sentences, or longer prose with no scene. It may
// ask for a prediction, set a challenge, or go through a derivation or a worked
// example. Its words are Markdown with LaTeX: see markup.Prose.
type Page struct {
	// ID names the page in a student's progress, so it must not change.
	ID    string
	Title string
	Text  string
	// Steps are the lines of a derivation or a solution, shown one at a time after Text.
	Steps []string
	// Works makes the page a worked example of these calculations of the quiz, such as "ess".
	Works []string
	Scene string
	Set   scene.Settings
	Seed  uint64
	N     int64
	// Step opens the scene paused there, to be stepped by hand.
	Step *int64
	// Slow holds the scene at a line at a time. Quick skips that slow start.
	Slow, Quick bool
	// Focus is the control that the text asks the student to move: "M", or
	// "proposal.2" for the second argument of a named density.
	Focus string
	// Plot has words from the heading of the plot that the text is about, which a
	// small window then shows first. In a prediction it applies to the experiment.
	Plot string
	// Mute lists the codes of warnings that are beside the page's point.
	Mute      []string
	Predict   *Prediction
	Challenge *Challenge
	// Checks recompute the numbers in the page's words: see checks_test.go.
	Checks string
}

// Prose returns all of the page's words but its title, in the order in which they are read.
func (p Page) Prose() []string {
	prose := append([]string{p.Text}, p.Steps...)
	if p.Predict != nil {
		for _, c := range p.Predict.Choices {
			prose = append(prose, c.Text)
		}
		for _, c := range p.Predict.Choices {
			prose = append(prose, c.Why)
		}
		prose = append(prose, p.Predict.Explain)
	}
	if p.Challenge != nil {
		prose = append(append(prose, p.Challenge.Hints...), p.Challenge.Explain)
	}
	return slices.DeleteFunc(prose, func(text string) bool { return text == "" })
}

// Spec returns the page's scene as it first appears.
func (p Page) Spec() scene.Spec {
	spec := scene.Spec{Scene: p.Scene, Set: p.Set, Seed: cmp.Or(p.Seed, scene.DefaultSeed), N: p.N}
	if p.Step != nil {
		spec.Paused, spec.Step = true, *p.Step
	}
	return spec
}

// mutes reports whether a warning is beside the page's point. A page that stops
// within 100 draws shows how they are made, and means them to be few.
func (p Page) mutes(w frame.Warning) bool {
	return slices.Contains(p.Mute, w.Code) || p.N > 0 && p.N < 100 && (w.Code == "too_few" || w.Code == "low_ess")
}

// Arrange returns a frame with the page's plot to the fore, and without the warnings that it mutes.
func (p Page) Arrange(f frame.Frame) frame.Frame {
	f.Warnings = slices.DeleteFunc(slices.Clone(f.Warnings), p.mutes)
	i := slices.IndexFunc(f.Panels, func(panel frame.Panel) bool { return strings.Contains(panel.Heading(), p.Plot) })
	if p.Plot == "" || i < 0 {
		return f
	}
	// The tallest plot is the first to be shown.
	f.Panels = slices.Clone(f.Panels)
	tallest := 1.0
	for _, panel := range f.Panels {
		tallest = max(tallest, panel.Height)
	}
	f.Panels[i].Detail = false
	for i > 0 && f.Panels[i].Beside {
		i-- // a row takes its height from its first plot
	}
	f.Panels[i].Height = tallest * 1.01
	return f
}

// Lessons returns the lessons in order.
var Lessons = sync.OnceValue(func() []*Lesson {
	lessons := make([]*Lesson, len(LessonIDs))
	for i, id := range LessonIDs {
		lessons[i] = &Lesson{ID: id}
		scene.MustLoad("lessons/"+id+".yaml", lessons[i])
	}
	return lessons
})

// FindLesson finds a lesson by its ID, in any letter case.
func FindLesson(id string) (*Lesson, bool) {
	i := slices.Index(LessonIDs, strings.ToLower(id))
	if i < 0 {
		return nil, false
	}
	return Lessons()[i], true
}

// Scenes returns the lesson's own scenes in the order of its pages, and then
// any that no page uses.
func (l *Lesson) Scenes() []*scene.Scene {
	own := slices.DeleteFunc(slices.Clone(scene.Registered()), func(s *scene.Scene) bool { return s.Lesson() != l.ID })
	firstPage := func(s *scene.Scene) int {
		if i := slices.IndexFunc(l.Pages, func(p Page) bool { return p.Scene == s.ID }); i >= 0 {
			return i
		}
		return len(l.Pages)
	}
	slices.SortStableFunc(own, func(a, b *scene.Scene) int { return firstPage(a) - firstPage(b) })
	return own
}
