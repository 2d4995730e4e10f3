package invert

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

func TestTextbookDensitiesGiveRightDraws(t *testing.T) {
	for _, e := range disttest.Exercises() {
		for _, way := range [][]string{{"invert/cdf"}, {"invert/numeric"}, {"invert/numeric", "method=search"}} {
			f := scenetest.Run(t, way[0], 1, 2000, append(way[1:], scenetest.Target(e)...)...)
			if scenetest.RightOrWarns(t, e, f, "mean") == math.IsInf(e.Variance, 0) {
				t.Errorf("%s, %v: an error bar needs a finite variance, and no more: %v", e.Name, way, f.Warnings)
			}
			if gap, ok := f.Readout("gap"); ok && !(gap.Value < 1e-7) {
				t.Errorf("%s, %v: the gap is %g", e.Name, way, gap.Value)
			}
		}
	}
}

func TestAnyTargetIsDrawnOrRefused(t *testing.T) {
	scenetest.TakesAnyTarget(t, "invert/cdf")
	scenetest.TakesAnyTarget(t, "invert/numeric", "rows=7", "cut=0.9")
}

func TestOnlyAUniformFeedGivesF(t *testing.T) {
	for feed, want := range map[string]float64{"U": 1, "1-U": 1, "sqrt(U)": 1.5} {
		f := scenetest.Run(t, "invert/cdf", 1, 100_000, "feed="+feed)
		if mean := scenetest.Readout(t, f, "mean"); !numtest.Within(mean.Value, want, 0.015) || f.Warns("not_uniform") != (want != 1) || math.IsNaN(mean.SE) != (want != 1) {
			t.Errorf("%s: %+v, %v", feed, mean, f.Warnings)
		}
	}
}

func TestTheBandsLandOnTheQuartiles(t *testing.T) {
	s, spec := scenetest.Spec(t, "invert/cdf", 1, 0)
	take, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	bands := 0.0
	for _, mark := range scenetest.At(t, take, take.Rest).Panels[0].Marks {
		if down, ok := mark.(frame.Area); ok && down.Lo == nil {
			foot, top := bands/2, bands/2+0.25
			numtest.Near(t, "height", down.Hi[0], top, 0)
			numtest.Near(t, "left edge", down.X[0], -math.Log(1-foot), 1e-9)
			numtest.Near(t, "right edge", down.X[1], -math.Log(1-top), 1e-9)
			bands++
		}
	}
	numtest.Near(t, "tinted bands", bands, 2, 0)
}

func TestACutExponentialTableNeverPasses4605(t *testing.T) {
	for _, table := range []string{"cut=0.99", "rows=100"} {
		f := scenetest.Run(t, "invert/numeric", 1, 1e6, "target=exponential(1)", table)
		numtest.Near(t, table+": largest", scenetest.Readout(t, f, "largest").Value, 4.605, 5e-4)
		if mean := scenetest.Readout(t, f, "mean"); !f.Warns("cut_tail") || !strings.Contains(f.Warnings[0].Text, "4.605, though 1.00% of f") || scenetest.Agrees(mean, 1) {
			t.Errorf("%s: %+v, %v", table, mean, f.Warnings)
		}
	}
}

func TestACoarseTableIsNamedAndMeasured(t *testing.T) {
	// The first of two lines joins x = 0 to √½ under F = x², and misses it by ⅛ half way.
	f := scenetest.Run(t, "invert/numeric", 1, 100, "target=2x", "support=0,1", "rows=3")
	numtest.Near(t, "gap", scenetest.Readout(t, f, "gap").Value, 0.125, 1e-6)
	if !f.Warns("coarse_table") || f.Warns("cut_tail") {
		t.Errorf("%v", f.Warnings)
	}
	if f := scenetest.Run(t, "invert/numeric", 1, 100, "target=uniform(2,5)", "rows=3"); len(f.Warnings) > 0 {
		t.Errorf("straight lines are exact for a uniform: %v", f.Warnings)
	}
}

func TestLimitsOfDrawsAndDigitsAreNamed(t *testing.T) {
	for _, id := range []string{"invert/cdf", "invert/numeric"} {
		f := scenetest.Warns(t, id, "too_few_draws", "target=lognormal(0,8)")
		if mean := scenetest.Readout(t, f, "mean"); !math.IsNaN(mean.SE) {
			t.Errorf("%s: %+v", id, mean)
		}
	}
	scenetest.Warns(t, "invert/numeric", "rounding", "target=beta(0.05,0.05)")
}

func TestWhatASearchAndATableCost(t *testing.T) {
	search := scenetest.Run(t, "invert/numeric", 1, 10, "method=search")
	numtest.Near(t, "values of F", scenetest.Readout(t, search, "evaluations").Value, 34, 0.5)
	table := scenetest.Run(t, "invert/numeric", 1, 10, "rows=100", "d=6")
	numtest.Near(t, "entries", scenetest.Readout(t, table, "entries").Value, 1e12, 0)
}

func TestEachValueIsDrawnByItsWeight(t *testing.T) {
	for watch, want := range map[string]float64{"1": 0.3, "2": 0.2, "3": 0, "4": 0.4, "5": 0.1, "6": 0} {
		share := scenetest.Readout(t, scenetest.Run(t, "invert/discrete", 1, 100_000, "weights=3, 2,0,4,1", "watch="+watch), "share")
		numtest.Near(t, "exact share", share.Exact, want, 1e-15)
		if share.Value != want && !scenetest.Agrees(share, want) {
			t.Errorf("%s: %+v", watch, share)
		}
	}
}

func TestBadWeightsAreRefusedWithTheirCause(t *testing.T) {
	for text, cause := range map[string]string{
		"": "from 2 to 200", "4": "from 2 to 200", strings.Repeat("1,", 200) + "1": "from 2 to 200",
		"1,-2": "weight 2", "1,,2": "weight 2", "x,1": "weight 1", "1e308,1e308": "weight 1", "0,0": "above 0",
	} {
		s, spec := scenetest.Spec(t, "invert/discrete", 1, 0, "weights="+text)
		if _, err := s.Open(spec); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
