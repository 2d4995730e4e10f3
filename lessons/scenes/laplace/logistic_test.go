package laplace_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"carlo/engine/formula"
	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
	_ "carlo/lessons/scenes/laplace"
)

const logisticScene, predict = "laplace/logistic", "laplace/predict"

func TestLogisticGapClosesWithData(t *testing.T) {
	last := 1.0
	for _, points := range []string{"20", "100", "500"} {
		gap := scenetest.Readout(t, scenetest.Run(t, logisticScene, 1, 0, "points="+points), "tv").Value
		if !(gap < last) {
			t.Errorf("with %s points the gap is %g, up from %g", points, gap, last)
		}
		last = gap
	}
	f := scenetest.Run(t, logisticScene, 1, 0, "points=500")
	for key, weight := range map[string]float64{"_x": 2, "_y": 1} {
		numtest.Near(t, "mode"+key, scenetest.Readout(t, f, "mode"+key).Value, weight, scenetest.Errors*scenetest.Readout(t, f, "sd"+key).Value)
	}
}

func TestTheFitOfAGaussianIsExact(t *testing.T) {
	f := scenetest.Run(t, logisticScene, 1, 0, "target=Ridge")
	for name, want := range map[string]float64{"mode_x": 0, "sd_y": 1, "correlation": 0.98} {
		r := scenetest.Readout(t, f, name)
		numtest.Near(t, name, r.Value, want, 1e-5)
		numtest.Near(t, "exact "+name, r.Exact, want, 1e-5)
	}
}

func TestTypedPlanesWarnOrAreRefused(t *testing.T) {
	for target, code := range map[string]string{
		"banana":                             "",
		"exp(-x-y)*(x>0)*(y>0)":              "no_mode",
		"exp(-abs(x)-y^2)":                   "no_curvature",
		"exp(-x^2-y^2)+0.8exp(-(x-9)^2-y^2)": "several_modes",
	} {
		f := scenetest.Run(t, logisticScene, 1, 0, "target="+target)
		if code == "" && len(f.Warnings) > 0 || code != "" && !f.Warns(code) {
			t.Errorf("%s warns %v, want %q", target, f.Warnings, code)
		}
		if gap := scenetest.Readout(t, f, "tv").Value; math.IsNaN(gap) != strings.HasPrefix(code, "no_") {
			t.Errorf("%s has a gap of %g", target, gap)
		}
	}
	s, spec := scenetest.Spec(t, logisticScene, 1, 0, "target=exp(-x^2-w)")
	_, err := s.Open(spec)
	if at, ok := errors.AsType[*formula.Error](err); !ok || at.Column != 10 {
		t.Errorf("got %v, want a fault at column 10", err)
	}
}

// labelledFile writes ages and incomes, and returns the setting that reads them.
func labelledFile(t *testing.T, label func(row int) bool) string {
	t.Helper()
	text := "age,income,bought\n"
	for row := range 40 {
		text += fmt.Sprintf("%d,%d,%d\n", 20+row, 30_000+row*17%40*1000, map[bool]int{true: 1}[label(row)])
	}
	path := filepath.Join(t.TempDir(), "shop.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "data=" + path
}

func TestOwnLabelledData(t *testing.T) {
	mixed := labelledFile(t, func(row int) bool { return row+row%5*4 > 35 })
	for _, id := range []string{logisticScene, predict} {
		if f := scenetest.Run(t, id, 1, 0, mixed); len(f.Warnings) > 0 || scenetest.Readout(t, f, "rows").Value != 40 {
			t.Errorf("%s warns %v and says %q", id, f.Warnings, f.Caption)
		}
		if !scenetest.Run(t, id, 1, 0, labelledFile(t, func(row int) bool { return row > 30 })).Warns("separable") {
			t.Errorf("%s does not see that age splits the labels", id)
		}
	}
	chance := func(age string) float64 {
		return scenetest.Readout(t, scenetest.Run(t, predict, 1, 0, mixed, "x1="+age, "x2=50000"), "estimate").Value
	}
	if young, old := chance("25"), chance("59"); young > 0.05 || old < 0.8 {
		t.Errorf("the chance of buying is %g at 25 and %g at 59", young, old)
	}
	s, spec := scenetest.Spec(t, predict, 1, 0, mixed, "x2=50000")
	if take, err := s.Open(spec); err != nil || take.Controls[1].Nudged(0, 1).Number < 50_500 {
		t.Errorf("an arrow key does not move the income by a useful step: %v", err)
	}
	s, spec = scenetest.Spec(t, logisticScene, 1, 0, labelledFile(t, func(int) bool { return true }))
	if _, err := s.Open(spec); err == nil || !strings.Contains(err.Error(), "every label is 1") {
		t.Errorf("one label alone gives %v", err)
	}
}

func TestTheAverageIsLessSureThanTheMode(t *testing.T) {
	for seed := range uint64(8) {
		f := scenetest.Run(t, predict, seed+1, 200_000)
		average, mode := scenetest.Readout(t, f, "estimate"), scenetest.Readout(t, f, "at_mode").Value
		if !scenetest.Agrees(average, average.Exact) || scenetest.Agrees(average, mode) || average.Value > mode {
			t.Errorf("seed %d: the average is %g ± %g, exactly %g, and the mode says %g", seed+1, average.Value, average.SE, average.Exact, mode)
		}
	}
	f := scenetest.Run(t, predict, 1, 0, "points=500")
	numtest.Near(t, "with much data, the true answer", scenetest.Readout(t, f, "posterior").Value, scenetest.Readout(t, f, "estimate").Exact, 0.003)
}

// The exact values are sums over plain grids, made with NumPy.
func TestTheInterceptIsFree(t *testing.T) {
	counts := filepath.Join(t.TempDir(), "doses.csv")
	if err := os.WriteFile(counts, []byte("dose,animals,deaths\n-0.86,5,0\n-0.3,5,1\n-0.05,5,3\n0.73,5,5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		settings []string
		exact    map[string]float64
	}{
		{[]string{"data=testdata/rare-outcome.csv"}, map[string]float64{"sd_x": 0.27613, "sd_y": 0.22849, "sd_intercept": 0.37489, "mean_intercept": -3.90413}},
		{[]string{"data=testdata/one-predictor.csv"}, map[string]float64{"mean_x": 4.54793, "sd_x": 1.72653, "mean_intercept": -1.83326}},
		{[]string{"data=" + counts, "label=deaths/animals"}, map[string]float64{"mean_x": 3.79067, "sd_intercept": 0.68293}},
	} {
		f := scenetest.Run(t, logisticScene, 1, 0, c.settings...)
		for name, want := range c.exact {
			numtest.Near(t, fmt.Sprint(c.settings, name), scenetest.Readout(t, f, name).Exact, want, 1e-4)
		}
		if mode := scenetest.Readout(t, f, "mode_x"); mode.Exact != mode.Value || !(mode.Exact < scenetest.Readout(t, f, "mean_x").Exact) {
			t.Errorf("%v: the exact mode is %g", c.settings, mode.Exact)
		}
	}
}

func TestColumnsAreChosenByName(t *testing.T) {
	const data = "data=testdata/label-first.csv"
	s, spec := scenetest.Spec(t, logisticScene, 1, 0, data)
	if _, err := s.Measure(spec); err == nil || !strings.Contains(err.Error(), "label=") {
		t.Errorf("two columns could be the label: %v", err)
	}
	s, spec = scenetest.Spec(t, logisticScene, 1, 0, data, "label=passed", "predictors=hours")
	instance, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	f := scenetest.At(t, instance, instance.Rest)
	if notes := strings.Join(instance.Notes, " "); !strings.Contains(notes, "passed") || !strings.Contains(notes, "θ₁·hours") || strings.Contains(notes, "·evening") {
		t.Errorf("the notes are %q", notes)
	}
	if !slices.ContainsFunc(f.Panels, func(p frame.Panel) bool { return p.Title == "b alone" }) || !(scenetest.Readout(t, f, "slope_hours").Value > 0) {
		t.Errorf("no marginal of the intercept, or no slope in hours: %+v", f.Readouts)
	}
}
