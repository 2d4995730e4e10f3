package laplace

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

func wantReadouts(t *testing.T, f frame.Frame, tolerance float64, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		numtest.Near(t, name, scenetest.Readout(t, f, name).Value, value, tolerance)
	}
}

func TestKnownGammaFits(t *testing.T) {
	limits := func(settings ...string) frame.Frame { return scenetest.Run(t, "laplace/limits", 1, 0, settings...) }
	for _, f := range []frame.Frame{limits("target=gamma(20,0.5)"), limits("target=x^19*exp(-x/2)", "support=0,inf"),
		scenetest.Run(t, "laplace/gamma", 1, 0, "prior=gamma(20,0.5)", "n=0")} {
		wantReadouts(t, f, 5e-4, map[string]float64{"mode": 38, "variance": 76, "tv": 0.061})
		if len(f.Warnings) > 0 {
			t.Errorf("a good fit warns: %v", f.Warnings)
		}
	}
	wantReadouts(t, limits("target=gamma(20,0.5)", "scale=log"), 5e-4, map[string]float64{"mode": math.Log(40), "variance": 0.05, "tv": 0.030})
	wantReadouts(t, limits("target=gamma(2,100)"), 1e-9, map[string]float64{"mode": 0.01, "variance": 1e-4})
	wantReadouts(t, limits("target=gamma(2,100)"), 5e-4, map[string]float64{"outside": 0.159, "tv": 0.251})
	wantReadouts(t, limits("target=gamma(2,100)", "scale=log"), 5e-4, map[string]float64{"outside": 0, "tv": 0.102})
	// Without the Jacobian, this fit would be off by one whole sd.
	wantReadouts(t, limits("target=lognormal(2,1)", "scale=log"), 1e-6, map[string]float64{"mode": 2, "variance": 1, "tv": 0})
}

func TestNarrowPeakKeepsItsDigits(t *testing.T) {
	f := scenetest.Run(t, "laplace/limits", 1, 0, "target=normal(5001.67,0.06)")
	for _, name := range []string{"mode", "mean", "position"} {
		if got, _, _ := scenetest.Readout(t, f, name).Texts(); got != "5,001.670" {
			t.Errorf("%s reads %s, want 5,001.670", name, got)
		}
	}
}

func TestEachFailureIsNamed(t *testing.T) {
	for _, c := range []struct {
		target, code string
		fitted       bool
	}{
		{"gamma(1,1)", "no_mode", false}, {"gamma(0.5,1)", "no_mode", false}, {"uniform(0,1)", "flat_top", false},
		{"exp(-x^4)", "flat_top", false}, {"laplace(0,1)", "kinked_top", false}, {"beta(0.5,0.5)", "several_modes", false},
		{"0.5*normal(-9,1)+0.5*normal(9,1)", "several_modes", true}, {"gamma(2,100)", "outside", true},
		{"cauchy(0,1)", "heavy_tails", true}, {"exp(-x^4-0.1x^2)", "poor_fit", true},
	} {
		f := scenetest.Run(t, "laplace/limits", 1, 0, "target="+c.target)
		if variance := scenetest.Readout(t, f, "variance").Value; !f.Warns(c.code) || math.IsNaN(variance) == c.fitted {
			t.Errorf("%s: variance %g, warnings %v", c.target, variance, f.Warnings)
		}
	}
	s, spec := scenetest.Spec(t, "laplace/limits", 1, 0, "target=normal(0,1)", "scale=log")
	if _, err := s.Open(spec); err == nil || !strings.Contains(err.Error(), "below 0") {
		t.Errorf("the log of a normal: %v", err)
	}
}

func TestEveryExerciseIsFittedOrSaysWhyNot(t *testing.T) {
	for _, e := range disttest.Exercises() {
		for _, scale := range []string{"linear", "log"} {
			s, spec := scenetest.Spec(t, "laplace/limits", 1, 0, "target="+e.Text, "support="+e.Support, "scale="+scale)
			take, err := s.Open(spec)
			if err != nil {
				if scale != "log" || !strings.Contains(err.Error(), "below 0") && e.Name != "arcsine" { // its pole at 1 is lost in exp(u)
					t.Errorf("%s, %s: %v", e.Name, scale, err)
				}
				continue
			}
			var f frame.Frame
			for step := range take.Rest + 1 {
				f = scenetest.At(t, take, step)
				if x := f.Panels[0].X; !(x.Min < x.Max) || scenetest.Blemish(f.Caption) != "" {
					t.Errorf("%s, %s, step %d: axis %v, caption %s", e.Name, scale, step, x, f.Caption)
				}
			}
			if tv := scenetest.Readout(t, f, "tv").Value; !(tv <= poorGap) && len(f.Warnings) == 0 || f.Warns("unknown") || f.Warns("unsettled") {
				t.Errorf("%s, %s: the gap is %g, with the warnings %v", e.Name, scale, tv, f.Warnings)
			}
		}
	}
}

func TestLimitsTakesAnyTarget(t *testing.T) { scenetest.TakesAnyTarget(t, "laplace/limits") }

func TestTheGapClosesAsRootN(t *testing.T) {
	// To first order, a Gamma with shape a is 2/(3√(2πa)) from its fit.
	for _, n := range []int64{100, 10_000, 1_000_000} {
		f := scenetest.Run(t, "laplace/gamma", 1, n, "theta=5")
		want := 2 / (3 * math.Sqrt(2*math.Pi*5*float64(n)))
		numtest.Near(t, "tv", scenetest.Readout(t, f, "tv").Value, want, want/10)
	}
}

func TestOwnCountsAreFitted(t *testing.T) {
	wantReadouts(t, scenetest.Run(t, "laplace/gamma", 1, 0, "data=3,1,4,1,5"), 1e-6, map[string]float64{"mode": 15.0 / 6, "variance": 15.0 / 36})
	if f := scenetest.Run(t, "laplace/gamma", 1, 0, "prior=gamma(1,1)", "data=0,0,0"); !f.Warns("no_mode") {
		t.Errorf("no events, and yet a mode: %+v", f.Readouts)
	}
	wantReadouts(t, scenetest.Run(t, "laplace/gamma", 1, 0, "prior=gamma(1,1)", "data=0,0,2"), 1e-6, map[string]float64{"mode": 0.5})
}

// BenchmarkRefit is a frame in which a count arrives, with its fit and its gap.
func BenchmarkRefit(b *testing.B) {
	s, spec := scenetest.Spec(b, "laplace/gamma", 1, 0)
	take, _ := s.Open(spec)
	for b.Loop() {
		scenetest.At(b, take, take.Rest)
	}
}
