package mh

import (
	"math"
	"slices"
	"strings"
	"testing"

	"carlo/engine/diag"
	"carlo/engine/dist/disttest"
	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func TestKnownAcceptance(t *testing.T) {
	for setting, step := range map[string]float64{"step=0.5": 0.5, "step=2.4": 2.4, "step=10": 10} {
		want := 2 / math.Pi * math.Atan(2/step)
		r := scenetest.Readout(t, scenetest.Run(t, "mh/step", 1, 100_000, "target=normal(0,1)", setting), "acceptance")
		numtest.Near(t, setting, r.Exact, want, 5e-4)
		if !scenetest.Agrees(r, want) {
			t.Errorf("%s: %+v", setting, r)
		}
	}
	f := scenetest.Run(t, "mh/hastings", 1, 100_000, "target=beta(2.7,6.3)", "proposal=independent", "g=uniform(0,1)")
	if r := scenetest.Readout(t, f, "acceptance"); !scenetest.Agrees(r, 0.455) {
		t.Errorf("independent proposals: %+v", r)
	}
}

func TestEachBugIsNamedAndFindsItsOwnTarget(t *testing.T) {
	for _, c := range []struct {
		code, settings string
		mean           float64
	}{
		{"", "bug=none", 3},
		{"no_ratio", "bug=no-ratio", 2},
		{"upside_down", "bug=upside-down target=gamma(6,2)", 2},
		{"", "bug=no-ratio proposal=symmetric", 3},
		{"", "proposal=independent", 3},
		{"no_ratio", "bug=no-ratio proposal=independent", 3 / 1.3},
		{"upside_down", "bug=upside-down proposal=independent", 3 / 1.6},
		{"unreachable", "target=normal(0,1)", math.Sqrt(2 / math.Pi)},
	} {
		// The standard error is at most 0.04.
		if r := scenetest.Readout(t, scenetest.Warns(t, "mh/hastings", c.code, strings.Fields(c.settings)...), "mean"); !numtest.Within(r.Value, c.mean, 0.16) {
			t.Errorf("%s: %+v, want %g", c.settings, r, c.mean)
		}
	}
	for bug, want := range map[string]float64{"none": 1, "drop-repeats": 1.13} {
		f := scenetest.Run(t, "mh/hastings", 1, 1e6, "target=normal(0,1)", "proposal=symmetric", "step=2.4", "bug="+bug)
		// The standard error is about 0.003.
		numtest.Near(t, bug, scenetest.Readout(t, f, "variance").Value, want, 0.015)
		if f.Warns("repeats_dropped") != (want != 1) {
			t.Errorf("%s: %v", bug, f.Warnings)
		}
	}
}

func TestUnhealthyChainsAreNamedAndGetNoErrorBar(t *testing.T) {
	for _, c := range []struct{ id, codes, settings string }{
		{"step", "stuck", "step=1e9"},
		{"step", "low_ess", "step=0.05"},
		{"step", "burnin", "start=2000"},
		{"step", "heavy_tails", "target=t(3,0,1)"},
		{"step", "pole", "target=beta(0.45,1) step=0.3"},
		{"burnin", "burnin", "burnin=0"},
		{"burnin", "no_draws", "burnin=5000"},
		{"burnin", "", ""},
		{"tune", "low_ess", "step=30"},
		{"modes", "missed_mode", ""},
		{"modes", "rhat", "chains=4"},
		{"modes", "", "chains=4 step=10"},
		{"hastings", "low_ess unbounded", "proposal=independent g=exponential(1)"},
	} {
		f := scenetest.Warns(t, "mh/"+c.id, c.codes, strings.Fields(c.settings)...)
		if r, sound := scenetest.Readout(t, f, "mean"), c.codes == ""; sound != scenetest.Agrees(r, r.Exact) || sound == math.IsNaN(r.SE) {
			t.Errorf("%s %s: %+v", c.id, c.settings, r)
		}
		if ess := scenetest.Readout(t, f, "ess"); c.codes == "stuck" && (!math.IsNaN(ess.Value) || ess.Instead != "stuck") {
			t.Errorf("a stuck chain has no ESS: %+v", ess)
		}
	}
}

func TestAMissedModeLooksHealthy(t *testing.T) {
	f := scenetest.Run(t, "mh/modes", 1, 0)
	if rHat, ess := scenetest.Readout(t, f, "rhat").Value, scenetest.Readout(t, f, "ess").Value; !(rHat < 1.01 && ess > 400) {
		t.Errorf("R-hat %g, ESS %g", rHat, ess)
	}
}

func TestBurnInIsCaughtWhenLeftInAndSeldomOtherwise(t *testing.T) {
	const runs = 30
	caught, alarms := 0, 0
	for seed := range uint64(runs) {
		if scenetest.Run(t, "mh/burnin", seed, 0, "burnin=0").Warns("burnin") {
			caught++
		}
		if f := scenetest.Run(t, "mh/burnin", seed, 0); f.Warns("burnin") || f.Warns("missed_mode") {
			alarms++
		}
	}
	if caught < runs-2 || alarms > 2 {
		t.Errorf("in %d runs, %d were caught and there were %d false alarms", runs, caught, alarms)
	}
}

func TestBurnInClaimsAgreementOnlyWithinTheLimit(t *testing.T) {
	within := 0
	for seed := range uint64(30) {
		f := scenetest.Run(t, "mh/burnin", seed+1, 0, "step=2")
		agree := scenetest.Readout(t, f, "rhat").Value <= diag.RHatLimit
		if strings.Contains(f.Caption, "forgotten their starts") != agree {
			t.Errorf("seed %d: %+v, but %q", seed+1, scenetest.Readout(t, f, "rhat"), f.Caption)
		} else if agree {
			within++
		}
	}
	if within == 0 || within == 30 {
		t.Errorf("%d of 30 runs are within the limit, so one caption went untested", within)
	}
	if r := scenetest.Readout(t, scenetest.Run(t, "mh/burnin", 1, 0), "rhat"); !(r.Value <= diag.RHatLimit) {
		t.Errorf("the lesson's own run fails its limit: %+v", r)
	}
}

func TestTheMiddleStepBeatsBothExtremes(t *testing.T) {
	for seed := range uint64(10) {
		f := scenetest.Run(t, "mh/tune", seed, 0)
		ess := func(name string) float64 { return scenetest.Readout(t, f, name).Value }
		if !(ess("ess") > 2*max(ess("ess_small"), ess("ess_large"))) {
			t.Errorf("seed %d: %+v", seed, f.Readouts)
		}
	}
}

func TestStepsShrinkAndBurnInGrowsWithDimension(t *testing.T) {
	few, many := scenetest.Run(t, "mh/dimension", 1, 0, "d=10"), scenetest.Run(t, "mh/dimension", 1, 50_000, "d=100")
	numtest.Near(t, "best step", scenetest.Readout(t, many, "best_step").Value, 0.238, 0.001)
	accepted := scenetest.Readout(t, many, "acceptance")
	numtest.Near(t, "exact acceptance", accepted.Exact, 0.234, 0.005)
	numtest.Near(t, "acceptance", accepted.Value, accepted.Exact, scenetest.Errors*math.Sqrt(0.234*0.766/49_000))
	if ratio := scenetest.Readout(t, many, "burnin").Value / scenetest.Readout(t, few, "burnin").Value; !(ratio > 5 && ratio < 25) {
		t.Errorf("ten times the parameters take %g times the burn-in", ratio)
	}
	if r := scenetest.Readout(t, scenetest.Warns(t, "mh/dimension", "burnin", "step=0.002"), "burnin"); !math.IsNaN(r.Value) {
		t.Errorf("a chain that never arrives has no burn-in: %+v", r)
	}
}

func TestImpossibleStartsAndJumpsAreRefused(t *testing.T) {
	for _, c := range []struct{ id, settings, reason string }{
		{"step", "start=-1", "above 0"},
		{"step", "proposal=2*normal(0,1)", "normal(0,2)"},
		{"plane", "proposal=uniform(-1,1)/10", "not its draws"},
		{"step", "proposal=x+normal(0,1)", "write normal(x,1)"},
		{"hastings", "target=uniform(-2,-1)", "only θ > 0"},
		{"hastings", "proposal=independent g=uniform(-2,-1)", "nothing in common"},
	} {
		s, spec := scenetest.Spec(t, "mh/"+c.id, 1, 0, strings.Fields(c.settings)...)
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s: got %v, want %q", c.settings, err, c.reason)
		}
	}
}

func TestTextbookDensities(t *testing.T) {
	// Heavy tails, poles and far modes may defeat a random walk. Nothing else may.
	hard := []string{"Weibull with a pole", "inverse gamma", "log-normal", "Pareto", "Pareto with no variance", "Lévy",
		"Cauchy kernel", "t with 3 degrees", "arcsine", "strong pole", "interior pole", "two distant modes"}
	for _, e := range disttest.Exercises() {
		for _, id := range []string{"mh/step", "mh/burnin"} {
			f := scenetest.Run(t, id, 1, 25_000, scenetest.Target(e)...)
			if !scenetest.RightOrWarns(t, e, f, "mean") && !slices.Contains(hard, e.Name) {
				t.Errorf("%s %s: %v", id, e.Name, f.Warnings)
			}
		}
	}
	for _, id := range []string{"step", "burnin", "tune", "modes"} {
		scenetest.TakesAnyTarget(t, "mh/"+id)
	}
	scenetest.TakesAnyTarget(t, "mh/hastings", "proposal=symmetric")
}

func TestABugMayLeaveNoDensityAtAll(t *testing.T) {
	for _, target := range []string{"normal(-3,40)", "gamma(0.5,1)", "exp(-x^4)"} {
		if f := scenetest.Run(t, "mh/hastings", 1, 2000, "bug=upside-down", "target="+target); !f.Warns("upside_down") {
			t.Errorf("%s: %v", target, f.Warnings)
		}
	}
}

func TestNoCutIsBlamedBeforeTheFirstDraw(t *testing.T) {
	s, spec := scenetest.Spec(t, "mh/step", 1, 0)
	spec.Paused, spec.Step = true, 2
	instance, err := s.Measure(spec)
	if err != nil {
		t.Fatal(err)
	}
	if f := scenetest.At(t, instance, spec.Step); f.Warnings != nil {
		t.Error(f.Warnings)
	}
}
