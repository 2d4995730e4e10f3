package sir

import (
	"math"
	"slices"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/num/numtest"
	"carlo/engine/run/tally"
	"carlo/lessons/scene/scenetest"
)

func TestKnownSurvivors(t *testing.T) {
	for target, want := range map[string]float64{"normal(0,1)": 632.3, "normal(1,1)": 487.9, "normal(2,1)": 269.7, "normal(3,1)": 130.7} {
		var distinct, surprise tally.Moments
		for seed := range uint64(60) {
			f := scenetest.Run(t, "sir/depletion", seed, 0, "target="+target)
			count := scenetest.Readout(t, f, "distinct").Value
			distinct.AddOne(count)
			surprise.AddOne(count - scenetest.Readout(t, f, "expected").Value)
		}
		numtest.Near(t, target+": distinct", distinct.Mean(), want, scenetest.Errors*distinct.SE())
		numtest.Near(t, target+": distinct less expected", surprise.Mean(), 0, scenetest.Errors*surprise.SE())
	}
}

func TestBrokenRunsAreNamedAndGetNoErrorBar(t *testing.T) {
	for _, c := range []struct{ codes, settings string }{
		{"depleted", "proposal=normal(0,1)"},
		{"", "proposal=normal(0,2)"},
		{"", "proposal=normal(0,1) n=1000000"},
		{"infinite_variance", "proposal=normal(2,0.6)"},
		{"missing_support", "proposal=uniform(0,4)"},
		{"missing_support no_weight", "target=uniform(5,6) proposal=uniform(0,1)"},
		{"no_mean", "target=cauchy(0,1) proposal=cauchy(0,2)"},
		{"infinite_variance", "target=t(2,0,1) proposal=cauchy(0,1)"},
	} {
		mean := scenetest.Readout(t, scenetest.Warns(t, "sir/depletion", c.codes, strings.Fields("target=normal(2,1) "+c.settings)...), "mean")
		if sound := c.codes == ""; sound != scenetest.Agrees(mean, 2) || sound == math.IsNaN(mean.SE) {
			t.Errorf("%s: %+v", c.settings, mean)
		}
	}
	scenetest.Warns(t, "sir/resample", "missing_support no_weight", "target=uniform(5,6)", "proposal=uniform(0,1)")
	scenetest.Warns(t, "sir/variance", "no_weight collapsed", "target=uniform(3,4)")
	scenetest.Warns(t, "sir/resample", "collapsed", "target=normal(8,1)")
	scenetest.Warns(t, "sir/variance", "collapsed", "target=normal(8,1)")
}

func TestErrorBarsAllowForResampling(t *testing.T) {
	const runs = 200
	var scores tally.Moments
	for seed := range uint64(runs) {
		mean := scenetest.Readout(t, scenetest.Run(t, "sir/depletion", seed, 0, "target=normal(2,1)", "proposal=normal(2,1.5)"), "mean")
		scores.AddOne((mean.Value - 2) / mean.SE)
	}
	numtest.Near(t, "variance of the errors, in bars", scores.Variance(), 1, scenetest.Errors*math.Sqrt(2.0/runs))
}

func TestResamplingAddsVariance(t *testing.T) {
	variances := func(settings ...string) (v [ways]float64) {
		f := scenetest.Warns(t, "sir/variance", "", settings...)
		for way, name := range wayNames {
			v[way] = scenetest.Readout(t, f, name).Value
		}
		return v
	}
	if v := variances(); !(1.1*v[weighted] < v[systematic] && 1.1*v[systematic] < v[multinomial]) {
		t.Errorf("out of order: %v", v)
	}
	// With equal weights, systematic keeps each parent once, and multinomial is the bootstrap.
	v, tolerance := variances("proposal=normal(1,1)"), scenetest.Errors*math.Sqrt(2.0/10_000)
	numtest.Near(t, "weighted", 50*v[weighted], 1, tolerance)
	numtest.Near(t, "systematic", v[systematic], v[weighted], 1e-9)
	numtest.Near(t, "multinomial", 50*v[multinomial]/(2-1.0/50), 1, tolerance)
}

func TestWrittenDrawsAreTheCopiesThatWereCounted(t *testing.T) {
	for id, n := range map[string]int{"sir/resample": 8, "sir/depletion": 1000} {
		s, spec := scenetest.Spec(t, id, 1, 0)
		take, err := s.Measure(spec)
		if err != nil {
			t.Fatal(err)
		}
		var x []float64
		drawer, _ := take.Drawer()
		if err := drawer.Draws(t.Context(), take.Clock.At(take.Rest), func(row []float64) { x = append(x, row[0]) }); err != nil || len(x) != n {
			t.Fatalf("%s: %d draws, %v", id, len(x), err)
		}
		slices.Sort(x)
		numtest.Near(t, id, float64(len(slices.Compact(x))), scenetest.Readout(t, scenetest.At(t, take, take.Rest), "distinct").Value, 0)
	}
}

func TestARankingKeepsTheGreatest(t *testing.T) {
	var r ranking
	for i, size := range []float64{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7} {
		r.add(parent{float64(i), size})
	}
	if want := []float64{9, 9, 8, 7, 6, 5, 5, 5, 4, 3}; !slices.Equal(r.sizes(1), want) || r[0].x != 5 {
		t.Errorf("%v, want %v", r, want)
	}
}

func TestTextbookDensities(t *testing.T) {
	noVariance := []string{"Lévy", "Cauchy kernel", "arcsine", "strong pole", "Weibull with a pole", "Pareto with no variance"}
	for _, e := range disttest.Exercises() {
		f := scenetest.Run(t, "sir/depletion", 1, 20_000, append(scenetest.Target(e), scenetest.Cover(e))...)
		if scenetest.RightOrWarns(t, e, f, "mean") == slices.Contains(noVariance, e.Name) {
			t.Errorf("%s: %v", e.Name, f.Warnings)
		}
	}
	for _, id := range []string{"resample", "depletion", "variance"} {
		scenetest.TakesAnyTarget(t, "sir/"+id)
	}
}
