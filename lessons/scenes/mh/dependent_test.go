package mh

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

// All but the last are lopsided, so a missing proposal ratio would move the mean.
func TestAProposalMayDependOnTheState(t *testing.T) {
	for settings, want := range map[string]float64{
		"target=rayleigh(4) proposal=chisq(X_t)":   4 * math.Sqrt(math.Pi/2),
		"target=rayleigh(0.5) proposal=Gamma(x,1)": 0.5 * math.Sqrt(math.Pi/2),
		"target=poisson(4) proposal=poisson(x+1)":  4,
		"target=normal(1,1) proposal=U(θ-2,θ+2)":   1,
	} {
		if r := scenetest.Readout(t, scenetest.Warns(t, "mh/hastings", "", strings.Fields(settings)...), "mean"); !scenetest.Agrees(r, want) {
			t.Errorf("%s: %+v", settings, r)
		}
	}
	broken := scenetest.Run(t, "mh/hastings", 1, 0, "target=poisson(4)", "proposal=poisson(x+1)", "bug=no-ratio")
	if r := scenetest.Readout(t, broken, "mean"); !(math.Abs(r.Value-4) > 0.2) {
		t.Errorf("with no ratio: %+v", r)
	}
}

func TestAProposalThatMissesPartOfTheTargetSaysSo(t *testing.T) {
	f := scenetest.Run(t, "mh/hastings", 1, 0, "target=normal(1,1)", "proposal=chisq(x)")
	if len(f.Warnings) == 0 || f.Warnings[0].Code != "unreachable" || !math.IsNaN(scenetest.Readout(t, f, "mean").SE) {
		t.Error(f.Warnings, f.Readouts)
	}
}

func TestAWalkMayBeWrittenAboutTheState(t *testing.T) {
	acceptance := func(proposal string) float64 {
		return scenetest.Readout(t, scenetest.Run(t, "mh/step", 1, 1000, proposal), "acceptance").Value
	}
	numtest.Near(t, "acceptance", acceptance("proposal=U(x-2,x+2)"), acceptance("proposal=U(-2,2)"), 0)
	for _, proposal := range []string{"proposal=gamma(x,1)", "proposal=normal(0.9x,1)", "proposal=normal(x,1+abs(x))"} {
		s, spec := scenetest.Spec(t, "mh/step", 1, 0, proposal)
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), "mh/hastings") {
			t.Errorf("%s: %v", proposal, err)
		}
	}
}
