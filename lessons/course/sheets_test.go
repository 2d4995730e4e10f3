package course_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

var independentSamplers = []string{
	"integrate/mean", "integrate/heavy", "invert/cdf", "invert/numeric", "reject/envelope", "reject/tune", "reject/kernel",
	"importance/weights", "importance/tail", "importance/support", "sir/resample", "sir/depletion",
}

func agree(t *testing.T, f frame.Frame, wanted map[string]float64) {
	t.Helper()
	for name, want := range wanted {
		r := scenetest.Readout(t, f, name)
		numtest.Near(t, "exact "+name, r.Exact, want, 1e-7)
		if r.Value != want && !scenetest.Agrees(r, want) || f.Warnings != nil {
			t.Errorf("%+v, %v", r, f.Warnings)
		}
	}
}

func TestEverySamplerEstimatesHAndQuantiles(t *testing.T) {
	for _, id := range independentSamplers {
		t.Run(id, func(t *testing.T) {
			settings := []string{"target=exponential(2)", "h=x^2", "quantiles=0.1", "interval=90%"}
			if !strings.HasPrefix(id, "in") {
				settings = append(settings, "proposal=exponential(1)")
			}
			agree(t, scenetest.Run(t, id, 1, 4000, settings...),
				map[string]float64{"estimate": 0.5, "q10": -math.Log(0.9) / 2, "q05": -math.Log(0.95) / 2, "q95": -math.Log(0.05) / 2})
		})
	}
}

func TestEverySamplerTakesADiscreteTarget(t *testing.T) {
	for _, id := range independentSamplers {
		t.Run(id, func(t *testing.T) {
			for target, wanted := range map[string]map[string]float64{
				"target=binomial(4,0.25)":          {"estimate": 1.75, "p(0)": 81.0 / 256, "q50": 1},
				"target=poisson(2)":                {"estimate": 6, "p(1)": 2 * math.Exp(-2)},
				"target=pmf(-1:0.2,0:0.5,2.5:0.3)": {"estimate": 2.075, "p(-1)": 0.2, "p(2.5)": 0.3},
				"target=x+1 support=0..3":          {"estimate": 5, "p(3)": 0.4},
			} {
				s, spec := scenetest.Spec(t, id, 1, 3000, append(strings.Fields(target), "h=x^2", "quantiles=0.5")...)
				instance, err := s.Open(spec)
				if err != nil {
					t.Fatal(err)
				}
				f := scenetest.At(t, instance, instance.Still())
				agree(t, f, wanted)
				hasStems := slices.ContainsFunc(f.Panels, func(p frame.Panel) bool {
					return slices.ContainsFunc(p.Marks, func(m frame.Mark) bool { s, ok := m.(frame.Stems); return ok && s.Role == frame.Target })
				})
				if !hasStems && !strings.HasPrefix(id, "integrate") && id != "importance/support" {
					t.Errorf("%s is not drawn as stems", target)
				}
			}
		})
	}
}

func TestAProposalOfTheWrongKindIsRefusedWithOneThatWorks(t *testing.T) {
	s, spec := scenetest.Spec(t, "reject/envelope", 1, 0, "target=binomial(10,0.3)", "proposal=uniform(0,10)")
	if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), "discrete_uniform(0,10)") {
		t.Error(err)
	}
}

func TestATableHasItsOwnValues(t *testing.T) {
	for _, settings := range []string{"weights=2,5,3 values=-1,0,4", "target=pmf(-1:0.2,0:0.5,4:0.3)"} {
		agree(t, scenetest.Run(t, "invert/discrete", 1, 0, strings.Fields(settings)...), map[string]float64{"mean": 1, "share": 0.5, "p(4)": 0.3})
	}
}

func TestASamplerRunsWhereTheExactAnswerIsUnknown(t *testing.T) {
	f := scenetest.Run(t, "integrate/mean", 1, 0, "h=sin(1/x)>0")
	if r := scenetest.Readout(t, f, "estimate"); !scenetest.Agrees(r, 1-math.Ln2/math.Pi) || !math.IsNaN(r.Exact) && math.Abs(r.Exact-(1-math.Ln2/math.Pi)) > 1e-5 {
		t.Errorf("%+v", r)
	}
}
