package course_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/scene/scenetest"
)

func saved(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The posterior is gamma(10,4).
func TestAModelWithOneParameterIsADensity(t *testing.T) {
	model := "target=" + saved(t, "model.txt", "rate ~ gamma(2,1)\ncalls ~ poisson(rate)\n")
	data := "data=" + saved(t, "calls.csv", "calls\n3\n1\n4\n")
	for _, id := range []string{"integrate/mean", "invert/cdf", "reject/envelope", "importance/weights", "sir/depletion", "mh/step"} {
		settings := []string{model, data, "h=rate^2"}
		if !strings.HasPrefix(id, "in") && id != "mh/step" {
			settings = append(settings, "proposal=gamma(4,1.5)")
		}
		agree(t, scenetest.Run(t, id, 1, 5000, settings...), map[string]float64{"estimate": 110.0 / 16})
	}
	fit := scenetest.Run(t, "laplace/limits", 1, 0, model, data)
	numtest.Near(t, "mode", scenetest.Readout(t, fit, "mode").Value, 9.0/4, 1e-6)
	numtest.Near(t, "variance", scenetest.Readout(t, fit, "variance").Value, 9.0/16, 1e-4)
}

func TestAModelThatIsNoDensityIsRefused(t *testing.T) {
	for text, advice := range map[string]string{
		"y = c(0,0)\na ~ flat\ny ~ poisson(exp(a))":        "proper prior",
		"y = c(1,2)\nn ~ poisson(5)\ny ~ binomial(n,0.5)":  "carlo fit",
		"y = c(1,2)\na ~ N(0,1)\nb ~ N(0,1)\ny ~ N(a+b,1)": "mh/plane",
	} {
		s, spec := scenetest.Spec(t, "mh/step", 1, 0, "target="+saved(t, "model.txt", text))
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
