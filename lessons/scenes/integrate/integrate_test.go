package integrate

import (
	"math"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/num/numtest"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

func value(t *testing.T, f frame.Frame, name string) float64 {
	t.Helper()
	return scenetest.Readout(t, f, name).Value
}

func open(t *testing.T, id string, n int64, settings ...string) (*scene.Instance, error) {
	t.Helper()
	s, spec := scenetest.Spec(t, id, 1, n, settings...)
	return s.Open(spec)
}

func TestKnownIntegrals(t *testing.T) {
	for _, c := range []struct {
		target, h string
		want      float64
	}{
		{unit, ripples, 0.965201},
		{posterior, "x", 1.75161},
		{"normal(2.5,1)*cauchy(0,1)", "x", 1.75161},
		{"cauchy(0,1)", "2<x<6", 0.095015},
	} {
		f := scenetest.Run(t, "integrate/mean", 1, 1e6, "target="+c.target, "h="+c.h)
		got := scenetest.Readout(t, f, "estimate")
		numtest.Near(t, c.target, got.Exact, c.want, 5e-6)
		if !scenetest.Agrees(got, c.want) || len(f.Warnings) > 0 {
			t.Errorf("%s under %s: %+v, %v", c.h, c.target, got, f.Warnings)
		}
	}
	sd := scenetest.Readout(t, scenetest.Run(t, "integrate/mean", 1, 1e6), "sd")
	numtest.Near(t, "σ", sd.Exact, 1.0452, 5e-5)
	numtest.Near(t, "s", sd.Value, 1.0452, 0.004)
}

func TestTextbookDensitiesGetRightAnswersOrWarnings(t *testing.T) {
	for id, n := range map[string]int64{"integrate/mean": 20_000, "integrate/heavy": 500} {
		for _, e := range disttest.Exercises() {
			scenetest.RightOrWarns(t, e, scenetest.Run(t, id, 1, n, append(scenetest.Target(e), "h=x")...), "estimate")
		}
	}
	for _, id := range []string{"integrate/mean", "integrate/error", "integrate/heavy"} {
		scenetest.TakesAnyTarget(t, id, "h=x")
	}
}

func TestSettingsThatMeanNothingAreRefused(t *testing.T) {
	for _, c := range []struct{ id, settings, reason string }{
		{"mean", "target=normal(0,1) h=log(x)", "undefined"},
		{"error", "h=3", "no error to study"},
		{"rate", "h=1/x", "no finite integral"},
		{"rate", "h=x-0.5", "integral is 0"},
		{"rate", "h=2", "constant"},
		{"rate", "h=1e30*x d=20", "1e100"},
		{"heavy", "target=cauchy(0,1) k=2", "uniform(0,1)"},
	} {
		if _, err := open(t, "integrate/"+c.id, 0, strings.Fields(c.settings)...); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s with %s: %v", c.id, c.settings, err)
		}
	}
}

func TestARunThatHasMissedWhatMattersGetsNoErrorBar(t *testing.T) {
	for _, c := range [][2]string{{"h=x>4.5", "too_few_draws"}, {"h=exp(3x)", "too_few_draws"}, {"h=exp(x^4*50)", "overflow"}} {
		f := scenetest.Run(t, "integrate/mean", 1, 1000, "target=normal(0,1)", c[0])
		if got := scenetest.Readout(t, f, "estimate"); !f.Warns(c[1]) || !math.IsNaN(got.SE) {
			t.Errorf("%s: %+v, %v", c[0], got, f.Warnings)
		}
	}
}

func TestMostRunsAreInsideTheFunnelButManyStray(t *testing.T) {
	const seeds = 10
	inside, strayed := 0.0, 0.0
	for seed := range uint64(seeds) {
		f := scenetest.Run(t, "integrate/mean", seed, 2000, "runs=100")
		inside, strayed = inside+value(t, f, "inside")/seeds, strayed+value(t, f, "strayed")/seeds
	}
	numtest.Near(t, "inside", inside, math.Erf(math.Sqrt2), scenetest.Errors*0.0066)
	if strayed < 0.2 {
		t.Errorf("only %g strayed", strayed)
	}
	alone, first := scenetest.Run(t, "integrate/mean", 1, 0), scenetest.Run(t, "integrate/mean", 1, 0, "runs=5")
	numtest.Near(t, "the first of five runs", value(t, first, "estimate"), value(t, alone, "estimate"), 0)
}

func TestCoverageMatchesTheory(t *testing.T) {
	for _, c := range []struct {
		settings string
		want     float64
		warns    bool
	}{
		{"draws=1000", 0.95, false},
		// For two normal draws z is Cauchy.
		{"draws=2 target=normal(0,1) h=x", 2 / math.Pi * math.Atan(z95), true},
		// A bar hits when its run has seen from one to four 1s.
		{"draws=100 h=x>0.99", 0.6305, true},
	} {
		f := scenetest.Run(t, "integrate/error", 1, 4000, strings.Fields(c.settings)...)
		if got := scenetest.Readout(t, f, "coverage"); !scenetest.Agrees(got, c.want) || f.Warns("too_few_draws") != c.warns {
			t.Errorf("%s: %+v, %v", c.settings, got, f.Warnings)
		}
		spread := scenetest.Readout(t, f, "spread")
		numtest.Near(t, c.settings+": spread", spread.Value, spread.Exact, 0.06*spread.Exact)
	}
}

func TestARecordKeepsItsLatestRunsInOrder(t *testing.T) {
	var total record
	for _, size := range []int{1, 3, shownBars + 5, 16} {
		var part record
		for range size {
			part.averages.AddOne(0)
			part.push(tally.Moments{N: total.averages.N + part.averages.N})
		}
		total.Merge(&part)
	}
	for i, m := range total.latest {
		numtest.Near(t, "run", m.N, total.averages.N-shownBars+float64(i+1), 0)
	}
}

func TestSimpsonEqualsTheSumOverTheWholeGrid(t *testing.T) {
	h, weights := formula.Must("sin(pi*x)+x"), []float64{1, 4, 2, 4, 1}
	term := func(i int) float64 { return weights[i] / 12 * formula.At(h, float64(i)/4) }
	sum := 0.0
	for point := range 125 {
		sum += term(point%5) * term(point/5%5) * term(point/25)
	}
	tried, _ := (&grids{h: h, d: 3}).within(t.Context(), 342)
	if len(tried) != 2 || tried[1].points != 125 {
		t.Fatalf("%+v", tried)
	}
	numtest.Near(t, "the rule", tried[1].value, sum, 1e-14)
}

func TestTheLinesCrossInSixDimensions(t *testing.T) {
	for _, c := range []struct {
		d       string
		n       int64
		simpson bool
	}{{"d=1", 101, true}, {"d=6", 15_625, false}, {"d=6", 117_649, true}, {"d=10", 59_049, false}} {
		f := scenetest.Run(t, "integrate/rate", 1, c.n, c.d)
		answer := scenetest.Readout(t, f, "estimate")
		miss := math.Abs(value(t, f, "simpson")/answer.Exact - 1)
		if (miss < value(t, f, "typical_error")) != c.simpson || !scenetest.Agrees(answer, answer.Exact) {
			t.Errorf("%s, n = %d: %+v", c.d, c.n, f.Readouts)
		}
		if crossed := strings.Contains(f.Caption, "lines cross:"); crossed != (c.n == 117_649) {
			t.Errorf("%s, n = %d: %s", c.d, c.n, f.Caption)
		}
		numtest.Near(t, "s/√n against σ/√n", answer.SE/answer.Exact/value(t, f, "typical_error"), 1, 0.15)
	}
}

func TestSimpsonSaysWhenItHasNoAnswer(t *testing.T) {
	for settings, instead := range map[string]string{"d=13": "no grid fits", "h=x^(-1/4)": "fails", "h=|x-0.5|^(-1/4)": "fails"} {
		got := scenetest.Readout(t, scenetest.Run(t, "integrate/rate", 1, 1000, settings), "simpson_error")
		if num.Finite(got.Value) || got.Instead != instead {
			t.Errorf("%s: %+v", settings, got)
		}
	}
}

func TestInfiniteVarianceHasNoErrorBarAndNaiveBarsLie(t *testing.T) {
	for _, n := range []int64{1000, 30_000} {
		f := scenetest.Run(t, "integrate/heavy", 1, n, "h=x^(-3/4)")
		got := scenetest.Readout(t, f, "estimate")
		numtest.Near(t, "exact", got.Exact, 4, 1e-9)
		numtest.Near(t, "coverage", value(t, f, "coverage"), 0.6, 0.12)
		if !f.Warns("infinite_variance") || !math.IsNaN(got.SE) || !math.IsInf(value(t, f, "true_error"), 1) {
			t.Errorf("%+v", f)
		}
	}
}

func TestTheBarsDrawnAreColouredByWhetherTheyHit(t *testing.T) {
	instance, _ := open(t, "integrate/heavy", 0)
	bars, misses := 0, 0
	for _, mark := range frame.Rows(scenetest.At(t, instance, instance.Rest).Panels, false)[0][0].Marks {
		if s, ok := mark.(frame.Segments); ok {
			missed := s.Lines[0].Y0 > 4 || s.Lines[0].Y1 < 4
			bars++
			if missed {
				misses++
			}
			if missed != (s.Role == frame.Rejected) {
				t.Errorf("%+v", s)
			}
		}
	}
	if bars != shownBars || misses < shownBars/5 {
		t.Errorf("%d of %d bars miss", misses, bars)
	}
}

// The lesson says that Monte Carlo's line rises with d. That is σ as a share of the integral: σ itself falls.
func TestOnlyTheRelativeErrorGrowsWithDimension(t *testing.T) {
	for setting, d := range map[string]float64{"d=1": 1, "d=10": 10} {
		want := math.Sqrt((math.Pow(math.Pi*math.Pi/8, d) - 1) / 100)
		numtest.Near(t, setting, value(t, scenetest.Run(t, "integrate/rate", 1, 100, setting), "typical_error"), want, 1e-8)
	}
}

func TestCauchyAveragesNeverNarrow(t *testing.T) {
	for _, n := range []int64{1, 10_000} {
		f := scenetest.Run(t, "integrate/heavy", 1, n, "target=cauchy(0,1)", "h=x")
		// The quartiles are ±1, and the sd of their distance in 200 runs is π/√200.
		numtest.Near(t, "spread", value(t, f, "spread"), 2, scenetest.Errors*0.222)
		if _, hasCoverage := f.Readout("coverage"); !f.Warns("no_mean") || hasCoverage {
			t.Errorf("%+v", f)
		}
	}
}

// With x = uᵏ, x^(−3/4) becomes k·u^(k/4 − 1), whose mean square is k²/(k/2 − 1).
func TestSubstitutionKeepsTheIntegralAndChangesTheVariance(t *testing.T) {
	for setting, variance := range map[string]float64{"k=3": 2, "k=4": 0, "k=6": 2, "k=10": 9} {
		f := scenetest.Run(t, "integrate/heavy", 1, 2500, setting)
		sd := math.Sqrt(variance / 2500)
		numtest.Near(t, setting+": error", value(t, f, "true_error"), sd, 1e-7)
		numtest.Near(t, setting+": estimate", value(t, f, "estimate"), 4, scenetest.Errors*sd+1e-12)
		if len(f.Warnings) > 0 || fallsShort(value(t, f, "coverage"), testRuns) {
			t.Errorf("%s: %+v", setting, f)
		}
	}
	if f := scenetest.Run(t, "integrate/heavy", 1, 10, "k=2"); !f.Warns("infinite_variance") {
		t.Errorf("k=2: %v", f.Warnings)
	}
}

func TestWrittenDrawsAreThoseAveraged(t *testing.T) {
	for _, id := range []string{"integrate/mean", "integrate/heavy"} {
		instance, _ := open(t, id, 700)
		var m tally.Moments
		drawer, _ := instance.Drawer()
		if err := drawer.Draws(t.Context(), instance.Clock.At(instance.Rest), func(row []float64) { m.AddOne(row[1]) }); err != nil {
			t.Fatal(err)
		}
		numtest.Near(t, id, m.Mean(), value(t, scenetest.At(t, instance, instance.Rest), "estimate"), 1e-12)
	}
}

func TestADefaultTargetNeverCutsTypedLimits(t *testing.T) {
	for _, id := range []string{"integrate/mean", "integrate/error", "integrate/heavy"} {
		f := scenetest.Run(t, id, 1, 100, "h=sin(x)", "support=0,pi/3")
		numtest.Near(t, id, scenetest.Readout(t, f, "estimate").Exact, 1.5/math.Pi, 1e-9)
	}
	if _, err := open(t, "integrate/mean", 0, "h=exp(-x)", "support=0,inf"); err == nil || !strings.Contains(err.Error(), "integrate/area") {
		t.Errorf("endless limits: %v", err)
	}
	// The command that the screen offers must open the same run.
	for want, settings := range map[float64][]string{1: {"h=x", "support=0,2"}, 0.5: {"h=x", "support=0,2", "target=" + unit}} {
		first, _ := open(t, "integrate/mean", 0, settings...)
		again, _ := first.Scene.Open(first.Spec)
		numtest.Near(t, first.Spec.Command(), scenetest.Readout(t, scenetest.At(t, again, 0), "estimate").Exact, want, 1e-9)
	}
}

func TestAnAxisReachesTheThresholdOfH(t *testing.T) {
	for _, h := range []string{"h=x>8", "h=max(x-8,0)"} {
		instance, _ := open(t, "integrate/mean", 0, "target=normal(0,1)", h)
		if x := scenetest.At(t, instance, 30).Panels[0].X; x.Max <= 8 || x.Max > 12 || x.Min > -3 {
			t.Errorf("%s: %+v", h, x)
		}
	}
}

func TestTheSecondRaceIsTheSceneInEightDimensions(t *testing.T) {
	curves := func(panel int, settings ...string) (found []frame.Curve) {
		s, spec := scenetest.Spec(t, "integrate/rate", 1, 0, settings...)
		instance, err := s.Open(spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, mark := range scenetest.At(t, instance, instance.Rest).Panels[panel].Marks {
			if c, ok := mark.(frame.Curve); ok {
				found = append(found, c)
			}
		}
		return found
	}
	near, far := curves(0), curves(1)
	if near[0].Name != "Monte Carlo" || near[1].Name != "grid wins" || far[0].Name != "Monte Carlo wins" || far[1].Name != "grid" {
		t.Errorf("d = 1 has %q and %q, and d = 8 has %q and %q", near[0].Name, near[1].Name, far[0].Name, far[1].Name)
	}
	for i, want := range curves(0, "d=8") {
		for j, y := range want.Y {
			numtest.Near(t, want.Name, far[i].Y[j], y, 1e-9*y)
		}
	}
}
