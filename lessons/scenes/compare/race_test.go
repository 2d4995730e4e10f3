package compare

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"carlo/engine/dist"
	"carlo/engine/dist/disttest"
	"carlo/engine/formula"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
	"carlo/engine/vec"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
	"carlo/lessons/scenes/shared/validity"
)

const id = "compare/race"

func TestErrorsAreThoseOfTheory(t *testing.T) {
	const budget = 4000
	f := scenetest.Run(t, id, 1, 400, "target=normal(0,1)", "proposal=normal(0,3)", "budget=4000")
	weights := 3 / math.Pow(2-1.0/9, 1.5) // ∫x²f²/g
	for name, variance := range map[string]float64{
		"inversion": budget / float64(budget-dist.SetUpCost(dist.Normal(0, 1))),
		"reject":    3, "importance": weights, "sir": weights + 1,
		"mh": 4.4 / 0.9, // the autocorrelation time of the best random walk, and the burn-in
	} {
		r := scenetest.Readout(t, f, name)
		if want := math.Sqrt(variance / budget); !scenetest.Agrees(r, want) {
			t.Errorf("%s: %g ± %g, want %g", name, r.Value, r.SE, want)
		}
	}
	if scenetest.Agrees(scenetest.Readout(t, f, "reject"), math.Sqrt(1.0/budget)) {
		t.Error("the check would pass a race that charged only for kept darts")
	}
}

func TestTheLaplaceErrorIsBias(t *testing.T) {
	for _, budget := range []string{"budget=1000", "budget=100000"} {
		numtest.Near(t, budget, scenetest.Readout(t, scenetest.Run(t, id, 1, 1, budget), "laplace").Value, 0.25, 1e-6)
	}
}

// metered counts the values of f̃ that are asked for.
type metered struct {
	dist.Density
	count *atomic.Int64
}

func (m metered) LogDensities(dst, x []float64) {
	m.count.Add(int64(len(x)))
	m.Density.LogDensities(dst, x)
}

func TestADartOrWeightCostsOneValueOfF(t *testing.T) {
	target := metered{dist.Normal(0, 1), new(atomic.Int64)}
	f := &problem{f: target, g: dist.Cauchy(0, 1), h: formula.Identity, truth: validity.MeanOf(target)}
	draws := [stages]int{1, 10, 100, 500, 1000, 2000, 8 * rng.BlockSize}
	for _, e := range []method{f.prepareRejection(), {run: f.weigh}} {
		target.count.Store(0)
		e.run(new(scratch), 1, draws)
		if target.count.Load() != int64(draws[stages-1]) {
			t.Errorf("%d draws took %d values of f", draws[stages-1], target.count.Load())
		}
	}
}

func TestAMethodThatDoesNotApplySaysWhy(t *testing.T) {
	for _, c := range []struct{ settings, method, code string }{
		{"target=exponential(1)", "laplace", "no_mode"},
		{"target=laplace(0,1)", "laplace", "no_fit"},
		{"target=exp(-x^4)", "laplace", "no_fit"},
		{"h=log(x)", "laplace", "no_fit"},
		{"proposal=normal(5,1)", "reject", "no_m"},
		{"target=beta(0.5,2)", "reject", "no_m"},
		{"budget=1000", "inversion", "over_budget"},
		{"proposal=normal(-50,1)", "mh", "no_start"},
		{"proposal=normal(-50,1)", "importance", "no_draws"},
		{"target=cauchy(0,1)", "sir", "no_mean"},
		{"target=t(2,0,1)", "inversion", "infinite_variance"},
	} {
		f := scenetest.Run(t, id, 1, 2, c.settings)
		if r := scenetest.Readout(t, f, c.method); !math.IsNaN(r.Value) || r.Instead == "" || !f.Warns(c.code) {
			t.Errorf("%s: %+v, %v", c.settings, r, f.Warnings)
		}
	}
}

func TestABrokenMethodRunsAndWarns(t *testing.T) {
	f := scenetest.Run(t, id, 1, 10, "target=normal(0,1)", "proposal=uniform(0,8)")
	numtest.Near(t, "bias", scenetest.Readout(t, f, "importance").Value, math.Sqrt(2/math.Pi), 0.02)
	if !f.Warns("missing_support") {
		t.Errorf("%v", f.Warnings)
	}
	if f := scenetest.Run(t, id, 1, 10, "target=normal(0,1)", "h=x>4.5"); !f.Warns("too_few_runs") {
		t.Errorf("an event that the runs seldom meet needs a warning: %v", f.Warnings)
	}
}

func TestTheLessonsClaims(t *testing.T) {
	errorOf := func(settings ...string) func(string) float64 {
		f := scenetest.Run(t, id, 1, 30, settings...)
		return func(method string) float64 { return scenetest.Readout(t, f, method).Value }
	}
	rare := errorOf("h=x>9")
	for _, other := range []string{"inversion", "reject", "sir", "laplace", "mh"} {
		if !(2*rare("importance") < rare(other)) {
			t.Errorf("importance sampling should beat %s at a rare event", other)
		}
	}
	if data := errorOf("target=gamma(40000,8000)"); !(data("laplace") < min(data("inversion"), data("importance"))) {
		t.Error("with much data, Laplace should beat the best samplers")
	}
	modes := errorOf("target=0.3*normal(-5,1)+0.7*normal(5,1)", "step=1")
	if !(min(modes("mh"), modes("laplace")) > 10*modes("importance")) {
		t.Error("the local methods should miss a mode")
	}
}

func TestTextbookDensitiesRaceOrSayWhyNot(t *testing.T) {
	for _, e := range disttest.Exercises() {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			f := scenetest.Run(t, id, 1, 4, scenetest.Target(e)...)
			for _, r := range f.Readouts {
				limit := 0.25 * math.Sqrt(e.Variance) // as from 16 independent draws
				if r.Name == "reject" {
					limit *= 2 // a needle of a target keeps few darts
				}
				switch {
				case math.IsNaN(r.Value):
					if r.Instead == "" || len(f.Warnings) == 0 {
						t.Errorf("%s is out, with no reason", r.Name)
					}
				case r.Name != "laplace" && r.Name != "mh" && !(r.Value < limit) && !f.Warns("infinite_variance"):
					t.Errorf("%s misses by %g", r.Name, r.Value)
				}
			}
		})
	}
}

func TestTheDotsAreTheRunsThatWereScored(t *testing.T) {
	const runs = 12
	s, spec := scenetest.Spec(t, id, 1, 0)
	take, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	scenetest.At(t, take, 3*runs) // stepping back must not leave later runs behind
	f := scenetest.At(t, take, runs)
	dots := f.Panels[0].Exemplar(labels[importance].role).(frame.Points).X
	if len(dots) != runs {
		t.Fatalf("%d dots for %d runs", len(dots), runs)
	}
	numtest.Near(t, "error", math.Sqrt(vec.Dot(dots, dots)/runs), scenetest.Readout(t, f, "importance").Value, 1e-12)
}

func TestEveryFaultIsInItsLane(t *testing.T) {
	s, spec := scenetest.Spec(t, id, 1, 0, "target=exponential(1)", "proposal=normal(1,1)")
	take, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	var faults []string
	for _, mark := range scenetest.At(t, take, 2).Panels[0].Marks {
		if label, ok := mark.(frame.Label); ok && label.Role == frame.Rejected {
			faults = append(faults, strings.TrimSpace(label.Text))
		}
	}
	if want := []string{"no M: g's tails are too light", "variance ∞", "variance ∞", "no mode: f peaks at its edge"}; !slices.Equal(faults, want) {
		t.Errorf("%q, want %q", faults, want)
	}
}

func TestABadProposalIsRefused(t *testing.T) {
	s, spec := scenetest.Spec(t, id, 1, 0, "proposal=nromal(0,1)")
	if _, err := s.Open(spec); err == nil || !strings.Contains(err.Error(), "did you mean normal") {
		t.Error(err)
	}
}
