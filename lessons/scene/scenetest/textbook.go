package scenetest

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
)

// Target returns the settings that make an exercise a scene's target.
func Target(e disttest.Exercise) []string {
	return []string{"target=" + e.Text, "support=" + e.Support}
}

// Cover returns the setting of a heavy-tailed proposal that reaches all of an exercise.
func Cover(e disttest.Exercise) string {
	if math.IsInf(e.Variance, 0) {
		return "proposal=cauchy(1,2)"
	}
	return fmt.Sprintf("proposal=cauchy(%g,%g)", e.Mean, math.Sqrt(e.Variance))
}

// RightOrWarns fails unless a readout estimates an exercise's mean within its
// error bar, or has no error bar and a warning that says why. It reports which.
func RightOrWarns(t testing.TB, e disttest.Exercise, f frame.Frame, name string) (right bool) {
	t.Helper()
	r := Readout(t, f, name)
	if math.IsNaN(e.Mean) || math.IsInf(e.Mean, 0) {
		if !f.Warns("no_mean") || !math.IsNaN(r.SE) || !math.IsNaN(r.Exact) {
			t.Errorf("%s has no mean: %+v, %v", e.Name, r, f.Warnings)
		}
		return false
	}
	numtest.Near(t, e.Name+": exact "+name, r.Exact, e.Mean, 1e-6*max(1, math.Abs(e.Mean)))
	right = len(f.Warnings) == 0
	if right && !Agrees(r, e.Mean) || !right && !math.IsNaN(r.SE) {
		t.Errorf("%s: %+v, %v", e.Name, r, f.Warnings)
	}
	return right
}

// TakesAnyTarget fails unless a scene draws every exercise, and refuses with
// its reason all text that is no density.
func TakesAnyTarget(t *testing.T, id string, settings ...string) {
	t.Helper()
	for _, e := range disttest.Exercises() {
		s, spec := Spec(t, id, 1, 0, append(Target(e), settings...)...)
		instance, err := s.Open(spec)
		if err != nil {
			t.Errorf("%s, %s: %v", id, e.Name, err)
			continue
		}
		f := At(t, instance, min(instance.Rest, 200))
		for _, p := range f.Panels {
			if area := (p.X.Max - p.X.Min) * (p.Y.Max - p.Y.Min); !(area > 0) || math.IsInf(area, 0) || Blemish(f.Caption) != "" {
				t.Errorf("%s, %s: %q has axes %v and %v, under %q", id, e.Name, p.Title, p.X, p.Y, f.Caption)
			}
		}
	}
	for _, r := range disttest.Refusals() {
		s, spec := Spec(t, id, 1, 0, "target="+r.Text, "support="+r.Support)
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), r.Reason) {
			t.Errorf("%s, %s: got %v, want %q", id, r.Name, err, r.Reason)
		}
	}
}

// Warns fails unless a run gives just these warnings, and returns its frame.
func Warns(t testing.TB, id, codes string, settings ...string) frame.Frame {
	t.Helper()
	f := Run(t, id, 1, 0, settings...)
	if got := Codes(f); got != codes {
		t.Errorf("%s %v warns of [%s], want [%s]", id, settings, got, codes)
	}
	return f
}

// Codes returns the codes of a frame's warnings, with spaces between.
func Codes(f frame.Frame) string {
	var codes []string
	for _, w := range f.Warnings {
		codes = append(codes, w.Code)
	}
	return strings.Join(codes, " ")
}
