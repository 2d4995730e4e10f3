package gibbs

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

// agree checks each readout's exact value, and that its estimate is within 4 standard errors.
func agree(t *testing.T, f frame.Frame, wanted map[string]float64) {
	t.Helper()
	for name, want := range wanted {
		r := scenetest.Readout(t, f, name)
		numtest.Near(t, "exact "+name, r.Exact, want, 1e-4*max(1, want))
		if !scenetest.Agrees(r, want) || f.Warnings != nil {
			t.Errorf("%+v, %v", r, f.Warnings)
		}
	}
}

func TestLagOneAutocorrelationIsTheSquaredCorrelation(t *testing.T) {
	for settings, want := range map[string]float64{"rho=0.9": 0.81, "rho=-0.6": 0.36, "rho=0": 0, "rho=0.95 slope=0.95": 0, "rho=0 slope=1": 0.5} {
		agree(t, scenetest.Run(t, "gibbs/plane", 1, 0, strings.Fields(settings)...), map[string]float64{"lag_one": want, "mean_x": 0})
	}
}

// A sweep that conditioned on old values would keep both marginals, and lose E[xy].
func TestTheDrawsFollowTheJointDensity(t *testing.T) {
	for settings, want := range map[string]float64{
		"rho=0.7":                               0.7,
		"rho=0.7 slope=-0.5":                    0.7,
		"target=(x>0)*(y>0)*(x+y<1)":            1.0 / 12,
		"target=(x>0)*(y>0)*(x+y<1) slope=-0.7": 1.0 / 12,
		"target=exp(-y)*(x>0)*(y>x)":            3,
	} {
		agree(t, scenetest.Run(t, "gibbs/plane", 1, 0, append(strings.Fields(settings), "h=x*y")...), map[string]float64{"estimate": want})
	}
}

func TestPeaksOnADiagonalAreMissedAndPeaksInLineAreNot(t *testing.T) {
	scenetest.Warns(t, "gibbs/plane", "missed_mode", "target=exp(-4*((x-2)^2+(y-2)^2))+exp(-4*((x+2)^2+(y+2)^2))")
	scenetest.Warns(t, "gibbs/plane", "", "target=exp(-4*((x-2)^2+y^2))+exp(-4*((x+2)^2+y^2))")
}

func TestTheConditionalIsDrawnWhereItIs(t *testing.T) {
	// A normal of sd 0.001 falls between the points of the first grid.
	narrow := distuv.Normal{Mu: 0.5, Sigma: 0.001}
	places, heights := profile(frame.Axis{Min: -3, Max: 3}, 0.5005, narrow.LogProb)
	for i, x := range places {
		numtest.Near(t, "height", heights[i], narrow.Prob(x)/narrow.Prob(0.5), 0.15)
	}
	places, heights = profile(frame.Axis{Min: -5, Max: 5}, 2, func(x float64) float64 { return 8*x*x - x*x*x*x })
	if humps := sidewaysAreas(places, heights, 0, -1); len(humps) != 2 {
		t.Errorf("%d humps, want 2", len(humps))
	}
}

// The exact means are from a sum over 400,001 values of log β, in NumPy.
func TestThePumpsHaveTheirExactMeans(t *testing.T) {
	for alpha, want := range map[string][3]float64{
		"1.8": {2.488333, 1.293837, 0.122972}, "0.2": {0.265424, 1.786340, 0.112462}, "20": {31.329876, 0.726390, 0.216221},
	} {
		agree(t, scenetest.Run(t, "gibbs/hierarchy", 1, 20_000, "alpha="+alpha), map[string]float64{"mean_beta": want[0], "mean_theta9": want[1], "mean_theta4": want[2]})
	}
}

func TestSlicesFollowTheTargetAtAnyWidth(t *testing.T) {
	for _, width := range []string{"0.2", "auto", "1000"} {
		agree(t, scenetest.Run(t, "gibbs/slice", 1, 0, "target=gamma(3,1)", "h=x^2", "width="+width), map[string]float64{"mean": 3, "estimate": 12})
	}
}

func TestSliceTakesAnyTarget(t *testing.T) { scenetest.TakesAnyTarget(t, "gibbs/slice") }
