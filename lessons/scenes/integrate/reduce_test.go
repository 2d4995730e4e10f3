package integrate

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func TestReducedVariancesOfTheExponential(t *testing.T) {
	f := scenetest.Run(t, "integrate/reduce", 1, 1, "draws=100", "strata=1")
	for name, want := range map[string]float64{"plain": 0.2420 / 100, "antithetic": 0.003912 / 50, "control": 0.003940 / 100, "stratified": 0.2420 / 100} {
		numtest.Near(t, name, scenetest.Readout(t, f, name).Exact, want, 2e-4*want)
	}
}

// A variance from 4,000 nearly normal estimates has a standard error of 2.2%.
func TestEveryDesignIsUnbiasedAndHasItsExactVariance(t *testing.T) {
	for _, settings := range []string{"h=exp(x)", "h=sin(pi*x) c=1", "h=x>0.7 draws=23 strata=7", "h=x^2 target=normal(1,2)", "h=x target=gamma(2,1)", "h=x target=poisson(3)", "h=1e8+x^2"} {
		for _, design := range designNames {
			f := scenetest.Run(t, "integrate/reduce", 1, 4000, append(strings.Fields(settings), "show="+design)...)
			variance, mean := scenetest.Readout(t, f, design), scenetest.Readout(t, f, "estimate")
			numtest.Near(t, settings+" "+design, variance.Value, variance.Exact, 0.12*variance.Exact)
			numtest.Near(t, settings+" mean", mean.Value, mean.Exact, scenetest.Errors*mean.SE+1e-10*mean.Exact)
			if len(f.Warnings) > 0 {
				t.Errorf("%s %s: %+v, %v", settings, design, mean, f.Warnings)
			}
		}
	}
}

func TestReduceClaimsNoVarianceWhereThereIsNone(t *testing.T) {
	if r := scenetest.Readout(t, scenetest.Warns(t, "integrate/reduce", "infinite_variance", "h=x^(-3/4)"), "plain"); !math.IsNaN(r.Value) {
		t.Errorf("%+v", r)
	}
	if r := scenetest.Readout(t, scenetest.Warns(t, "integrate/reduce", "", "h=3x"), "antithetic"); r.Value != 0 || r.Exact != 0 {
		t.Errorf("%+v", r)
	}
}
