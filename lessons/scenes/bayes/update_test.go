package bayes

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func TestCountsTypedOrFromAFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "calls.csv")
	if err := os.WriteFile(file, []byte("calls\n5\n7\n6\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, data := range []string{"5,7,6", "6 5 7", file} {
		f := scenetest.Run(t, "bayes/update", 1, 0, "data="+data)
		// Gamma(20, 4) is χ² with 40 degrees of freedom, over 8.
		for name, want := range map[string]float64{"mean": 5, "sd": math.Sqrt(20) / 4, "lower": 24.433 / 8, "upper": 59.342 / 8, "average": 6} {
			numtest.Near(t, name, scenetest.Readout(t, f, name).Value, want, 1e-4)
		}
	}
	numtest.Near(t, "after two", scenetest.Readout(t, scenetest.Run(t, "bayes/update", 1, 2, "data=5,7,6"), "mean").Value, 14.0/3, 1e-12)
}

func TestTheIntervalCoversTheTruth(t *testing.T) {
	const runs = 400
	covered := 0.0
	for seed := range uint64(runs) {
		f := scenetest.Run(t, "bayes/update", seed, 200)
		if scenetest.Readout(t, f, "lower").Value < 4 && scenetest.Readout(t, f, "upper").Value > 4 {
			covered++
		}
	}
	numtest.Near(t, "coverage", covered/runs, 0.95, scenetest.Errors*math.Sqrt(0.95*0.05/runs))
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	for cause, settings := range map[string][]string{
		"not a count":     {"data=3,-1"},
		"missing.csv":     {"data=missing.csv"},
		"only 3 counts":   {"data=1,2,3", "n=4"},
		"must be a gamma": {"prior=normal(3,1)"},
		"limit is":        {"data=20000000"},
		"lower n":         {"theta=90", "n=1000000"},
	} {
		s, spec := scenetest.Spec(t, "bayes/update", 1, 0, settings...)
		if _, err := s.Open(spec); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v: got %v, want %q", settings, err, cause)
		}
	}
}
