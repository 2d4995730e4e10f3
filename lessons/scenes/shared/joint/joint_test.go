package joint_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
	_ "carlo/lessons/scenes/importance"
	_ "carlo/lessons/scenes/sir"
)

// X ~ Gamma(3, 1) and, given that, Y ~ N(X, 1). The area under it is 2·√(2π).
const target = "target=x^2*exp(-x-(y-x)^2/2)*(x>0)"

func TestBothMethodsFindTheMeansAndTheConstant(t *testing.T) {
	for _, id := range []string{"importance/weights", "sir/depletion"} {
		for _, proposal := range []string{"proposal=laplace-t", "proposal=gamma(2,0.5);t(3,3,2)"} {
			f := scenetest.Warns(t, id, "", target, proposal, "h=x*y", "quantiles=0.5")
			for name, want := range map[string]float64{
				"mean_x": 3, "mean_y": 3, "estimate": 12, "q50_x": 2.67406, "log_constant": math.Log(2 * math.Sqrt(2*math.Pi)),
			} {
				r := scenetest.Readout(t, f, name)
				numtest.Near(t, id+": exact "+name, r.Exact, want, 2e-3)
				if !scenetest.Agrees(r, want) {
					t.Errorf("%s, %s: %+v", id, proposal, r)
				}
			}
		}
	}
}

func TestAPoorProposalIsNamedAndGetsNoErrorBar(t *testing.T) {
	for proposal, code := range map[string]string{"normal(-2,1)": "collapsed", "uniform(0,3)": "missing_support", "0.4*laplace": "pareto_k"} {
		f := scenetest.Run(t, "importance/weights", 1, 0, target, "proposal="+proposal)
		if r := scenetest.Readout(t, f, "mean_x"); !f.Warns(code) && !f.Warns("collapsed") || !math.IsNaN(r.SE) {
			t.Errorf("%s: %+v, %v", proposal, r, f.Warnings)
		}
	}
}

func TestANormalisedTargetLetsTheProposalAimAtARareEvent(t *testing.T) {
	f := scenetest.Run(t, "importance/tail", 1, 0, "target=exp(-(x^2+y^2)/2)/(2*pi)", "proposal=normal(2.5,1)", "h=x+y>5")
	if r, want := scenetest.Readout(t, f, "estimate"), math.Erfc(2.5)/2; !scenetest.Agrees(r, want) || r.SE > want/20 {
		t.Errorf("%+v", r)
	}
}

func TestRefusalsSayWhatToTypeInstead(t *testing.T) {
	for settings, advice := range map[string]string{
		"importance/weights proposal=poisson(2)":                 "laplace-t",
		"importance/weights proposal=t(3,0,1);t(3,0,1);t(3,0,1)": "x and y",
		"sir/variance h=x": "sir/depletion",
	} {
		id, setting, _ := strings.Cut(settings, " ")
		s, spec := scenetest.Spec(t, id, 1, 0, target, setting)
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestAModelFileServesAsTheTarget(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model.txt")
	if err := os.WriteFile(path, []byte("a ~ normal(0, 1)\nb ~ normal(a, 1)\ny ~ normal(b, 1)\ny = 3, 3\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"importance/weights", "sir/resample"} {
		f := scenetest.Warns(t, id, "", "target="+path, "h=b-a")
		// b has prior variance 2, and the data's mean has variance ½.
		for name, want := range map[string]float64{"mean_b": 2.4, "estimate": 1.2} {
			if r := scenetest.Readout(t, f, name); !scenetest.Agrees(r, want) {
				t.Errorf("%s: %+v", id, r)
			}
		}
	}
}
