// Package scenetest helps to test scenes.
package scenetest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// Spec returns a spec for a registered scene. An n of 0 is the scene's rest.
func Spec(t testing.TB, id string, seed uint64, n int64, settings ...string) (*scene.Scene, scene.Spec) {
	t.Helper()
	set, err := scene.ParseSettings(settings...)
	i := slices.IndexFunc(scene.Registered(), func(s *scene.Scene) bool { return s.ID == id })
	if err != nil || i < 0 {
		t.Fatalf("no scene %s with %v: %v", id, settings, err)
	}
	return scene.Registered()[i], scene.Spec{Scene: id, Set: set, Seed: seed, N: n}
}

// Run returns the frame, with no pictures, that `carlo run` would report.
func Run(t testing.TB, id string, seed uint64, n int64, settings ...string) frame.Frame {
	t.Helper()
	s, spec := Spec(t, id, seed, n, settings...)
	instance, err := s.Measure(spec)
	if err != nil {
		t.Fatal(err)
	}
	return At(t, instance, instance.Still())
}

// At returns an instance's frame at a step.
func At(t testing.TB, instance *scene.Instance, step int64) frame.Frame {
	t.Helper()
	f, err := instance.Frame(t.Context(), step)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Readout returns a readout that the frame must have.
func Readout(t testing.TB, f frame.Frame, name string) frame.Readout {
	t.Helper()
	r, ok := f.Readout(name)
	if !ok {
		t.Fatalf("no readout %q", name)
	}
	return r
}

// Errors is how many standard errors an estimate may miss by.
const Errors = 4

// Agrees reports whether an estimate is within Errors standard errors of want.
func Agrees(r frame.Readout, want float64) bool { return math.Abs(r.Value-want) <= Errors*r.SE }

// Dump writes out everything in a frame, so that two can be compared, NaN and all.
func Dump[T any](v T) string { return fmt.Sprintf("%+v", v) }

// An ASCII plot may put its markers o and x after a backslash.
var blemish = regexp.MustCompile(`NaN|Inf\b|%!|\{[A-Za-z_0-9]+\}|\\[ox]*[a-np-wyz]|</?[a-z]+>|\x{FFFD}`)

// Blemish returns the first thing in text that no screen should show: a raw
// NaN or Inf, an unfilled slot, or markup.
func Blemish(text string) string { return blemish.FindString(text) }

var (
	densities = []string{
		"normal(0,1)", "normal(500,0.1)", "normal(-3,40)", "gamma(0.5,1)", "gamma(1,2)", "gamma(900,300)", "beta(0.5,0.5)",
		"beta(2,6)", "exponential(3)", "uniform(-1,2)", "cauchy(0,1)", "t(2,1,3)", "laplace(0,1)", "lognormal(0,1.5)",
		"0.3*normal(-20,0.5)+0.7*normal(30,1)", "exp(-x^4)", "x^900*exp(-300x)*(x>0)", "normal(0,1e-6)",
		"binomial(10,0.3)", "poisson(1e5)", "geometric(0.01)", "pmf(2: 1)", "pmf(-1000: 1, 0.5: 2, 0.501: 3)",
	}
	formulas = []string{"x", "x^2", "x>4.5", "1", "0", "1/x", "exp(x^2)", "log(x)", "sin(50x)", "abs(x)^(-3/4)"}
)

// RandomSpec returns a spec with some parameters set at random within their
// ranges, their ends included. The scene may still refuse the combination.
func RandomSpec(s *scene.Scene, random *rand.Rand) scene.Spec {
	spec := scene.Spec{Scene: s.ID, Seed: random.Uint64()}
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for _, p := range s.Params {
		set := scene.Setting{Name: p.Name}
		switch {
		case random.IntN(2) == 0 || p.Kind == scene.Support && random.IntN(3) > 0:
			continue
		case p.Kind == scene.Number || p.Kind == scene.Whole:
			set.Value = strconv.FormatFloat(randomNumber(p, random), 'g', -1, 64)
		case p.Kind == scene.Density:
			set.Value = pick(slices.Concat(densities, p.Options))
		case p.Kind == scene.Formula:
			set.Value = pick(slices.Concat(formulas, p.Options))
		default:
			set.Value = pick(append([]string{p.Default}, p.Options...))
		}
		spec.Set = append(spec.Set, set)
	}
	return spec
}

func randomNumber(p scene.Param, random *rand.Rand) float64 {
	top := p.Max
	if p.Kind == scene.Whole {
		top = max(min(top, 5000), p.Min) // a size: keep the test quick
	}
	switch random.IntN(5) {
	case 0:
		return p.Min
	case 1:
		return top
	}
	return min(scene.Control{Param: p}.SlidTo(random.Float64()).Number, top)
}
