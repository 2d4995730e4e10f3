package bivariate_test

import (
	"strings"
	"testing"

	"carlo/lessons/scene/scenetest"
)

func TestWhatWouldBeAnotherDensityIsRefused(t *testing.T) {
	for _, c := range []struct{ target, support, want string }{
		{"exp(-x-y^2)", "x>0", "after the formula"},
		{"x+2y", "0<y<2;0<x<1", "x's ends and then y's"},
		{"choose(10,x)y^(x+1)(1-y)^(13-x), 0<y<1", "-inf,inf", "whole numbers"},
		{"dpois(x,y)*dexp(y)", "-inf,inf", "whole numbers"},
		{"exp(-x^2-y^2), x and y>0", "-inf,inf", "whole comparison"},
	} {
		s, spec := scenetest.Spec(t, "gibbs/plane", 1, 0, "target="+c.target, "support="+c.support)
		if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %s: %v", c.target, c.support, err)
		}
	}
}
