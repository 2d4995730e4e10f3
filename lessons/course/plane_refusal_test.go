package course_test

import (
	"strings"
	"testing"

	"carlo/lessons/scene/scenetest"
)

func TestASceneInThePlaneSaysThatATargetHasOneVariable(t *testing.T) {
	for _, id := range []string{"mh/plane", "gibbs/plane", "hmc/nuts", "laplace/logistic"} {
		for target, want := range map[string]string{"normal(100,15)": "one variable", "x^2*exp(-x), x>0": "one variable", "exp(-(x-y)^2)": "not integrable"} {
			s, spec := scenetest.Spec(t, id, 1, 0, "target="+target)
			if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s, %s: %v", id, target, err)
			}
		}
	}
}
