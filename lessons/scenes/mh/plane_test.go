package mh_test

import (
	"math"
	"testing"

	"carlo/lessons/scene/scenetest"
	_ "carlo/lessons/scenes/mh"
)

func TestPlaneChainsFindTheExactMeans(t *testing.T) {
	for _, target := range []string{"logistic", "ridge", "banana", "x*(x>0)*(y>0)*(x+y<1)", "exp(-(x-500)^2/0.02-(y+3)^2/0.08)"} {
		f := scenetest.Run(t, "mh/plane", 1, 60_000, "target="+target)
		for _, name := range []string{"mean_x", "mean_y"} {
			if r := scenetest.Readout(t, f, name); !scenetest.Agrees(r, r.Exact) || len(f.Warnings) > 0 {
				t.Errorf("%s: %s is %g ± %g, want %g; warnings: %v", target, name, r.Value, r.SE, r.Exact, f.Warnings)
			}
		}
		// The same test must be sharp enough to fail the Laplace fit.
		if fit, ok := f.Readout("laplace_x"); ok && scenetest.Agrees(scenetest.Readout(t, f, "mean_x"), fit.Value) {
			t.Errorf("the chain's mean cannot be told from the mode, %g", fit.Value)
		}
	}
}

func TestPlaneFaultsGetNoErrorBar(t *testing.T) {
	for code, setting := range map[string]string{
		"stuck":             "step=1e6",
		"low_ess":           "step=0.001",
		"missed_mode":       "target=exp(-x^2-y^2)+exp(-x^2-(y-40)^2)",
		"no_mean":           "target=1/((1+x^2)*(1+y^2))",
		"infinite_variance": "target=(1+x^2+y^2)^-2",
		"heavy_tails":       "target=(1+x^2+y^2)^-2.7",
	} {
		f := scenetest.Run(t, "mh/plane", 1, 0, setting)
		if se := scenetest.Readout(t, f, "mean_x").SE; !f.Warns(code) || !math.IsNaN(se) {
			t.Errorf("%s: the error bar is %g and the warnings %v, want none and %s", setting, se, f.Warnings, code)
		}
	}
}
