package markov

import (
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func TestAMatrixReadsHoweverItIsTyped(t *testing.T) {
	for _, matrix := range []string{
		"0.9,0.1;0.3,0.7", "[[0.9, 0.1], [0.3, 0.7]]", "[0.9 0.1; 0.3 0.7]", "9/10, 1/10; 3/10, 7/10;", "(.9,.1),(.3,.7)", "[[0.9 0.1] [0.3 0.7]]",
	} {
		f := scenetest.Run(t, "markov/chain", 1, 3, "matrix="+matrix, "start=b")
		numtest.Near(t, matrix, scenetest.Readout(t, f, "pi_a").Value, 0.75, 1e-12)
		numtest.Near(t, matrix, scenetest.Readout(t, f, "p_a").Value, 0.75*(1-0.6*0.6*0.6), 1e-12)
		if share := scenetest.Readout(t, f, "share"); !scenetest.Agrees(share, 0.588) || len(f.Warnings) > 0 {
			t.Errorf("%s: %+v, %v", matrix, share, f.Warnings)
		}
	}
}

func TestBadSettingsSayWhatToType(t *testing.T) {
	for settings, advice := range map[string]string{
		"chain matrix=0.9,0.3;0.1,0.7":   "transpose",
		"chain matrix=0.33,0.66;0.5,0.5": "row 1 adds up to 0.99",
		"chain matrix=1,0;0,1,0":         "square",
		"chain matrix=1.5,-0.5;0,1":      "entry 2",
		"chain matrix=wether":            "weather",
		"chain start=D":                  "from A to C",
		"chain start=0.5,0.5,0.5":        "add up to 1",
		"chain watch=0":                  "from A to C",
		"balance weights=1,0,1":          "weight of 0",
		"balance pair=4":                 "only 3 pairs",
	} {
		id, setting, _ := strings.Cut(settings, " ")
		s, spec := scenetest.Spec(t, "markov/"+id, 1, 0, setting)
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestChainsThatNeedNotSettleSaySo(t *testing.T) {
	for matrix, codes := range map[string]string{"weather": "", "bridge": "", "cycle": "", "ring": "periodic", "islands": "reducible", "ruin": "reducible"} {
		scenetest.Warns(t, "markov/chain", codes, "matrix="+matrix)
	}
	scenetest.Warns(t, "markov/chain", "", "matrix=ring", "lazy=0.05")
}

func TestOnlyTheWholeRatioBalancesALeaningProposal(t *testing.T) {
	// With weights 1, 2, 4, 3 and q going right 80% of the time, B → C is proposed in 16% of trials, and C → B in 8%.
	for rule, want := range map[string][2]float64{"hastings": {0.08, 0.08}, "no-ratio": {0.16, 0.04}, "always": {0.16, 0.08}} {
		f := scenetest.Run(t, "markov/balance", 1, 0, "right=0.8", "rule="+rule)
		for i, name := range []string{"forward", "back"} {
			r := scenetest.Readout(t, f, name)
			numtest.Near(t, rule+" "+name, r.Exact, want[i], 1e-12)
			if !scenetest.Agrees(r, want[i]) {
				t.Errorf("%s: %+v", rule, r)
			}
		}
		balanced := rule == "hastings"
		if f.Warns("unbalanced") == balanced || (scenetest.Readout(t, f, "distance").Value == 0) != balanced {
			t.Errorf("%s: %v, %+v", rule, f.Warnings, f.Readouts)
		}
	}
}
