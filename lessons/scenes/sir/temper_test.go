package sir

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func TestTemperingFindsBothPeaksAndTheConstant(t *testing.T) {
	for settings, wanted := range map[string]map[string]float64{
		// Peaks of area √(π/2) and twice that, each 4 sds of g away.
		"target=exp(-2(x+4)^2)+2exp(-2(x-4)^2) h=x>0 quantiles=0.6667": {
			"log_constant": math.Log(3 * math.Sqrt(math.Pi/2)), "mean": 4.0 / 3, "estimate": 2.0 / 3, "q66.67": 4},
		"target=x^8*exp(-2x) support=0,inf proposal=exp(-x)*7*(x>0)":  {"log_constant": math.Log(40320.0 / 512), "mean": 4.5},
		"target=exp(-(x-3)^2/2-(y-x)^2/2) proposal=normal(0,2) h=x*y": {"log_constant": math.Log(2 * math.Pi), "mean_y": 3, "estimate": 10},
	} {
		f := scenetest.Run(t, "sir/temper", 1, 0, strings.Fields(settings)...)
		for name, want := range wanted {
			r := scenetest.Readout(t, f, name)
			numtest.Near(t, settings+": exact "+name, r.Exact, want, 1e-3)
			if !scenetest.Agrees(r, want) || f.Warnings != nil {
				t.Errorf("%s: %+v, %v", settings, r, f.Warnings)
			}
		}
	}
}

func TestTemperingThatFailsSaysSoAndGivesNoErrorBar(t *testing.T) {
	for setting, code := range map[string]string{
		"stages=1": "depleted", "moves=0": "depleted", "proposal=uniform(0,3)": "missing_support", "target=uniform(50,51)": "no_weight",
		"target=normal(0,1)+normal(60,0.1)": "far_from_exact",
	} {
		if r := scenetest.Readout(t, scenetest.Warns(t, "sir/temper", code, setting), "mean"); !math.IsNaN(r.SE) {
			t.Errorf("%s: %+v", setting, r)
		}
	}
}

func TestTemperTakesAnyTarget(t *testing.T) {
	scenetest.TakesAnyTarget(t, "sir/temper", "n=50", "stages=3")
}
