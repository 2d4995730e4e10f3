package hmc

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

func value(t *testing.T, f frame.Frame, name string) float64 {
	t.Helper()
	return scenetest.Readout(t, f, name).Value
}

// The narrowest sd of a normal target with correlation ρ is √(1 − ρ).
func TestTheLeapfrogIsStableOnlyForStepsUnderTwoSDs(t *testing.T) {
	for settings, stable := range map[string]bool{
		"rho=0 step=1.95": true, "rho=0 step=2.01": false, "rho=0.75 step=0.975": true, "rho=0.75 step=1.005": false,
	} {
		f := scenetest.Run(t, "hmc/leapfrog", 1, 250, strings.Fields("target=normal steps=100 "+settings)...)
		accepted, blames := value(t, f, "acceptance"), strings.Contains(f.Caption, "blows the energy up")
		if stable && !(accepted > 0.05) || !stable && accepted != 0 || blames == stable {
			t.Errorf("%s: accepted %v: %s", settings, accepted, f.Caption)
		}
	}
}

// On N(0, I), one step of size ε raises H by ε²/8 times the rise in |θ|².
func TestThePicturesShowTheEnergyOfThePath(t *testing.T) {
	s, spec := scenetest.Spec(t, "hmc/leapfrog", 1, 0, "target=normal", "rho=0", "step=0.8", "steps=12")
	instance, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	var curves []frame.Curve
	for _, p := range scenetest.At(t, instance, 3*lines).Panels {
		for _, mark := range p.Marks {
			if c, ok := mark.(frame.Curve); ok && c.Role == frame.Proposal && len(c.X) == 13 {
				curves = append(curves, c)
			}
		}
	}
	if len(curves) != 2 {
		t.Fatalf("%d curves, want the path and its energy", len(curves))
	}
	square := func(i int) float64 { return curves[0].X[i]*curves[0].X[i] + curves[0].Y[i]*curves[0].Y[i] }
	for i, rise := range curves[1].Y {
		numtest.Near(t, "the rise in H", rise, 0.8*0.8/8*(square(i)-square(0)), 1e-9)
	}
}

// Without the acceptance test, steps of 1.5 would give an sd of 1/√(1 − 1.5²/4) = 1.51.
func TestCoarseStepsStillGiveTheTarget(t *testing.T) {
	for id, settings := range map[string]string{"hmc/leapfrog": "steps=3", "hmc/nuts": ""} {
		f := scenetest.Run(t, id, 1, 20_000, strings.Fields("target=normal rho=0 step=1.5 "+settings)...)
		numtest.Near(t, id, value(t, f, "sd_x"), 1, 0.04)
	}
}

func TestTypedTargetsAreSampledRightly(t *testing.T) {
	for target, means := range map[string][2]float64{
		"exp(-x-y^2)*(x>0)":                   {1, 0},
		"exp(-abs(x-1)-abs(y+2))":             {1, -2},
		"exp(-(x-1000)^2/200-(y+5)^2/0.0002)": {1000, -5},
		"(x>0)*(y>0)*(x+y<1)":                 {1.0 / 3, 1.0 / 3},
		"banana":                              {0, 0.5},
	} {
		for _, id := range []string{"hmc/leapfrog", "hmc/nuts"} {
			f := scenetest.Run(t, id, 1, 10_000, "target="+target)
			for i, name := range []string{"mean_x", "mean_y"} {
				if r := scenetest.Readout(t, f, name); !scenetest.Agrees(r, means[i]) || len(f.Warnings) > 0 {
					t.Errorf("%s on %s: %+v, %v", id, target, r, f.Warnings)
				}
			}
		}
	}
}

// The slope in y throws every long trajectory over the edge.
func TestAutoStepsKeepClearOfAnEdge(t *testing.T) {
	if f := scenetest.Run(t, "hmc/leapfrog", 1, 1000, "target=x*exp(-x-2*y)*(x>0)*(y>1)"); !(value(t, f, "acceptance") > 0.1) {
		t.Errorf("accepted %v", value(t, f, "acceptance"))
	}
}

func TestTheDefaultsMakeTheirPointWithNoAlarm(t *testing.T) {
	for seed := range uint64(4) {
		f := scenetest.Run(t, "hmc/leapfrog", seed, 0)
		if !(value(t, f, "ess") > 1.3*value(t, f, "ess_walk")) || !strings.Contains(f.Caption, "times the ESS") || len(f.Warnings) > 0 {
			t.Errorf("seed %d: %s %v", seed, f.Caption, f.Warnings)
		}
		if f := scenetest.Run(t, "hmc/nuts", seed, 0); len(f.Warnings) > 0 {
			t.Errorf("seed %d: %v", seed, f.Warnings)
		}
	}
}

// On N(0, I) the ends turn back after a time of at most π, and a doubling can overshoot that twofold.
func TestNUTSTakesAsManyStepsAsTheTurnNeeds(t *testing.T) {
	for step, size := range map[string]float64{"step=0.2": 0.2, "step=0.05": 0.05} {
		f := scenetest.Run(t, "hmc/nuts", 1, 200, "target=normal", "rho=0", step)
		if time := size * value(t, f, "steps"); !(time > math.Pi/2 && time < 2*math.Pi) {
			t.Errorf("%s: a path lasts %v", step, time)
		}
	}
	if f := scenetest.Run(t, "hmc/nuts", 1, 50, "step=0.0001"); !strings.Contains(f.Caption, "cut off") {
		t.Errorf("a tiny step: %s", f.Caption)
	}
}

func TestTheCentredFunnelDivergesAndTheOtherIsRight(t *testing.T) {
	for seed := range uint64(4) {
		if f := scenetest.Run(t, "hmc/funnel", seed, 0); !strings.Contains(scenetest.Codes(f), "divergent") || !(value(t, f, "divergent") > 0) {
			t.Errorf("centred, seed %d: %v", seed, f.Warnings)
		}
		f := scenetest.Run(t, "hmc/funnel", seed, 0, "form=non-centred")
		if mean := scenetest.Readout(t, f, "mean"); !scenetest.Agrees(mean, 0) || value(t, f, "divergent") != 0 || len(f.Warnings) > 0 {
			t.Errorf("non-centred, seed %d: %+v, %v", seed, mean, f.Warnings)
		}
		numtest.Near(t, "the sd of log τ", value(t, f, "sd"), 1.5, 0.1)
	}
}
