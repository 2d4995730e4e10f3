package bivariate_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	_ "carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

var planeScenes = []string{"mh/plane", "gibbs/plane", "hmc/leapfrog", "hmc/nuts", "importance/weights", "sir/depletion", "sir/temper", "laplace/logistic"}

func drawsOf(t *testing.T, in *scene.Instance) (all []float64) {
	t.Helper()
	if d, ok := in.Drawer(); ok {
		if err := d.Draws(t.Context(), in.Clock.At(in.Rest), func(row []float64) { all = append(all, row...) }); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func lastFrame(t *testing.T, in *scene.Instance) frame.Frame {
	t.Helper()
	f, err := in.Frame(t.Context(), in.Rest)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestADraftHasTheSameDrawsAndClaimsNothing(t *testing.T) {
	model := filepath.Join(t.TempDir(), "two.txt")
	if err := os.WriteFile(model, []byte("x ~ normal(1, 1)\ny ~ gamma(3, 2)\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for i, id := range planeScenes {
		// Each has a formula of its own, since the last one's answers are kept.
		for _, target := range []string{fmt.Sprintf("%d*x^2*exp(-x-(y-x)^2/2)*(x>0)", i+2), model} {
			t.Run(id, func(t *testing.T) {
				s, spec := scenetest.Spec(t, id, 1, 300, "target="+target)
				draft, err := s.Draft(spec)
				if err != nil || !draft.Pending {
					t.Fatalf("%s is no draft: %v", target, err)
				}
				complete, err := draft.Complete(t.Context())
				if err != nil || complete.Pending {
					t.Fatalf("%s is not complete: %v", target, err)
				}
				if !slices.Equal(drawsOf(t, draft), drawsOf(t, complete)) || draft.Rest != complete.Rest {
					t.Errorf("the draws from %s differ", target)
				}
				before, after := lastFrame(t, draft), lastFrame(t, complete)
				early, late := scenetest.Readout(t, before, "mean_x"), scenetest.Readout(t, after, "mean_x")
				if _, se, exact := early.Texts(); se != "" || exact != "not yet" || before.Warnings != nil || early.Value != late.Value {
					t.Errorf("the draft says %+v, and warns %v", early, before.Warnings)
				}
				numtest.Near(t, "exact mean", late.Exact, map[bool]float64{true: 1, false: 3}[target == model], 1e-4)
			})
		}
	}
}

func TestCancelledWorkIsNotKeptAndFinishedWorkIs(t *testing.T) {
	s, spec := scenetest.Spec(t, "mh/plane", 1, 10, "target=exp(-x^2-y^4)")
	draft, _ := s.Draft(spec)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := draft.Complete(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled search ended with %v", err)
	}
	complete, _ := draft.Complete(t.Context())
	numtest.Near(t, "exact sd", scenetest.Readout(t, lastFrame(t, complete), "sd_x").Exact, math.Sqrt(0.5), 1e-4)
	if nudged, _ := s.Draft(spec.With(scene.Setting{Name: "step", Value: "2"})); nudged.Pending {
		t.Error("a new step waits for the same exact values again")
	}
}

func TestChainsStartInEachOfTwoFarModes(t *testing.T) {
	f := scenetest.Run(t, "mh/plane", 1, 2000, "target=exp(-(x+30)^2-y^2)+exp(-(x-30)^2-y^2)", "chains=4")
	if rhat := scenetest.Readout(t, f, "rhat").Value; !(rhat > 1.3) {
		t.Errorf("R-hat is %g, so no chain started in the other mode", rhat)
	}
}

func TestSupportBoundsATypedTarget(t *testing.T) {
	for _, c := range []struct {
		id, support string
		mean        [2]float64
	}{
		{"mh/plane", "0,inf", [2]float64{2, 1}}, {"importance/weights", "0,inf", [2]float64{2, 1}},
		{"gibbs/plane", "0,inf;1,inf", [2]float64{2, 5.0 / 3}}, {"hmc/leapfrog", "0,inf", [2]float64{2, 1}},
	} {
		f := scenetest.Run(t, c.id, 1, 3000, "target=x*y*exp(-x-2y)", "support="+c.support)
		for axis, name := range []string{"mean_x", "mean_y"} {
			r := scenetest.Readout(t, f, name)
			numtest.Near(t, c.id+": exact "+name, r.Exact, c.mean[axis], 1e-4)
			numtest.Near(t, c.id+": "+name, r.Value, c.mean[axis], 0.5)
		}
	}
	s, spec := scenetest.Spec(t, "mh/plane", 1, 10, "support=0,inf")
	if _, err := s.Open(spec); err == nil || !strings.Contains(err.Error(), "leave it out") {
		t.Errorf("a regression took a support: %v", err)
	}
}
