package integrate

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func TestPlainIntegrals(t *testing.T) {
	for _, c := range []struct {
		settings string
		want     float64
	}{
		{"h=sin(x) support=0,pi/3", 0.5},
		{"h=x support=-2,1", -1.5},
		{"h=exp(-x^2) support=-inf,inf", math.Sqrt(math.Pi)},
		{"h=exp(-(x-100)^2) support=-inf,inf", math.Sqrt(math.Pi)},
		{"h=x*exp(-x/1000) support=0,inf", 1e6},
		{"h=x/(1+x^2)^2 support=0,inf", 0.5},
		{"h=exp(x)*cos(x) support=-inf,0", 0.5},
		{"h=x^2*exp(-x) support=0,inf proposal=exponential(0.5)", 2},
		{"h=exp((x+y)^2) support=0,1", 4.89915885},
		{"h=x^2+y^2<1 support=-1,1", math.Pi},
		{"h=x*y^2 support=0,1;0,3", 4.5},
		{"h=x support=[0,1]x[0,3]", 1.5},
		{"h=x+2y support=0<x<1;0<y<2", 5},
		{"h=x+2y support=0<y<2;0<x<1", 5},
		{"h=x+2y support=0,2;0<=x<=1", 5},
		{"h=exp(-x-y)*(y<x) support=0,inf", 0.5},
		{"h=cos(x^3+y)*(x^2/4<y<exp(-x)) support=0,2;0,1", 0.46277559},
		{"h=exp(-x^2+x*y-y^2) support=-inf,inf", 2 * math.Pi / math.Sqrt(3)},
	} {
		r := scenetest.Readout(t, scenetest.Warns(t, "integrate/area", "", strings.Fields(c.settings)...), "estimate")
		numtest.Near(t, c.settings, r.Exact, c.want, 1e-6*math.Abs(c.want))
		if !scenetest.Agrees(r, c.want) || !(r.SE < 0.05*math.Abs(c.want)) {
			t.Errorf("%s: %+v", c.settings, r)
		}
	}
}

func TestIntegralsWithNoErrorBarSayWhy(t *testing.T) {
	for settings, code := range map[string]string{
		"h=1/x": "no_mean", "h=1/sqrt(x)": "infinite_variance", "h=exp(-x) support=0,inf proposal=uniform(0,2)": "missing_support",
	} {
		if r := scenetest.Readout(t, scenetest.Warns(t, "integrate/area", code, strings.Fields(settings)...), "estimate"); !math.IsNaN(r.SE) {
			t.Errorf("%s: %+v", settings, r)
		}
	}
	for settings, advice := range map[string]string{"h=log(x) support=-1,1": "set support", "h=x*y support=0,1;0,x": "(y<x)", "support=1": "comma",
		"h=exp(-x-y) support=y>0": "both variables", "h=x*y support=0<x<1;0<x<2": "both variables"} {
		if _, err := open(t, "integrate/area", 0, strings.Fields(settings)...); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestABoundedIntegrandKeepsItsErrorBarWhereQuadratureFails(t *testing.T) {
	f := scenetest.Warns(t, "integrate/area", "", "h=sin(1/(x*(2-x)))^2", "support=0,2")
	if r := scenetest.Readout(t, f, "estimate"); !scenetest.Agrees(r, 1.4514) {
		t.Errorf("%+v", r)
	}
}

func TestADoubleIntegralOpensBeforeItsExactValue(t *testing.T) {
	s, spec := scenetest.Spec(t, "integrate/area", 1, 0, "h=x^2+y^2<1", "support=-1,1")
	draft, err := s.Draft(spec)
	if err != nil || !draft.Pending {
		t.Fatalf("the draft is %+v, %v", draft, err)
	}
	complete, err := draft.Complete(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	before := scenetest.Readout(t, scenetest.At(t, draft, draft.Rest), "estimate")
	after := scenetest.Readout(t, scenetest.At(t, complete, complete.Rest), "estimate")
	if before.ExactInstead != "not yet" || !math.IsNaN(before.Exact) || before.Value != after.Value {
		t.Errorf("%+v, and then %+v", before, after)
	}
	numtest.Near(t, "the exact value", after.Exact, math.Pi, 1e-6)
}
