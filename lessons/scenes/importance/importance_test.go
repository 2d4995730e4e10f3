package importance

import (
	"math"
	"slices"
	"strings"
	"testing"

	"carlo/engine/dist/disttest"
	"carlo/engine/num/numtest"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

func TestKnownTailProbabilities(t *testing.T) {
	for want, settings := range map[float64][]string{
		3.39767e-6: nil,
		0.095015:   {"target=cauchy(0,1)", "proposal=uniform(2,6)", "h=(x>2)*(x<6)"},
	} {
		r := scenetest.Readout(t, scenetest.Warns(t, "importance/tail", "", settings...), "estimate")
		numtest.Near(t, "exact", r.Exact, want, 1e-5*want)
		if !scenetest.Agrees(r, want) {
			t.Errorf("%v: %+v", settings, r)
		}
	}
}

func TestARareEventSamplerIsJudgedByItsTermsAndNotItsWeights(t *testing.T) {
	f := scenetest.Warns(t, "importance/tail", "")
	// Under N(a,1), the mean square of h·w is exp(a²)·P(Z > 2a).
	p := math.Erfc(4.5/math.Sqrt2) / 2
	variance := math.Exp(4.5*4.5)*math.Erfc(9/math.Sqrt2)/2 - p*p
	numtest.Near(t, "gain", scenetest.Readout(t, f, "gain").Value, p*(1-p)/variance, 1)
	numtest.Near(t, "relative error", scenetest.Readout(t, f, "relative_error").Value, math.Sqrt(variance/10_000)/p, 1e-6)
	if ess, plain := scenetest.Readout(t, f, "ess"), scenetest.Readout(t, f, "plain"); ess.Value > 50 || plain.Value != 0 || !math.IsNaN(plain.SE) {
		t.Errorf("want a tiny ESS, and a plain 0 with no error bar: %+v, %+v", ess, plain)
	}
}

func TestInfiniteVarianceHasNoGain(t *testing.T) {
	f := scenetest.Warns(t, "importance/tail", "infinite_variance", "proposal=normal(4.75,0.6)")
	if gain := scenetest.Readout(t, f, "gain"); !math.IsNaN(gain.Value) {
		t.Errorf("%+v", gain)
	}
}

func TestBrokenSamplersAreNamedAndGetNoErrorBar(t *testing.T) {
	for _, c := range []struct{ code, settings string }{
		{"", "target=normal(0,1) proposal=normal(0,0.8) h=1"},
		{"infinite_variance", "target=normal(0,1) proposal=normal(0,0.707) h=1"},
		{"infinite_variance", "target=normal(0,1) proposal=normal(0,0.5) h=1"},
		{"infinite_variance", "target=cauchy(0,1) proposal=normal(0,5) h=x>2"},
		{"missing_support", "target=normal(0,1) proposal=uniform(-3,3) h=x^2"},
		{"", "target=normal(0,1) proposal=exponential(1) h=x>1"},
		{"missing_support", "target=exp(-x^2/2) proposal=exponential(1) h=x>1"},
		{"", "target=normal(0,1) proposal=exp(-4(x-4))*(x>4) h=x>4"},
		{"no_mean", "target=cauchy(0,1) proposal=cauchy(0,2) h=x"},
		{"too_few_draws", "target=normal(0,1) proposal=normal(0,1) h=x>6"},
	} {
		for _, id := range []string{"importance/weights", "importance/tail", "importance/support"} {
			r := scenetest.Readout(t, scenetest.Warns(t, id, c.code, strings.Fields(c.settings)...), "estimate")
			if sound := c.code == ""; sound != scenetest.Agrees(r, r.Exact) || sound == math.IsNaN(r.SE) {
				t.Errorf("%s %s: %+v", id, c.settings, r)
			}
		}
	}
}

func TestAGapGivesAConfidentWrongAnswer(t *testing.T) {
	f := scenetest.Warns(t, "importance/support", "missing_support")
	inside := math.Erf(1.5/math.Sqrt2) - 3*math.Exp(-1.5*1.5/2)/math.Sqrt(2*math.Pi) // ∫x²f from −1.5 to 1.5
	claimed := scenetest.Readout(t, f, "claimed_error").Value
	numtest.Near(t, "estimate", scenetest.Readout(t, f, "estimate").Value, inside, scenetest.Errors*claimed)
	numtest.Near(t, "claimed error", claimed, 0.0003, 0.00005)
	// The caption measures the gap by what the estimator needs: h·f, or all of f.
	whole := scenetest.Warns(t, "importance/support", "missing_support", "divide=sum")
	for caption, lost := range map[string]float64{f.Caption: 1 - inside, whole.Caption: math.Erfc(1.5 / math.Sqrt2)} {
		if !strings.Contains(caption, format.Percent(lost)) {
			t.Errorf("want %s in %q", format.Percent(lost), caption)
		}
	}
}

func TestParetoKPassesItsLimitInOnlyAThirdOfRuns(t *testing.T) {
	const runs = 150
	passed := 0.0
	for seed := range uint64(runs) {
		f := scenetest.Run(t, "importance/weights", seed, 1000, "target=normal(0,1)", "proposal=normal(0,0.5)")
		if scenetest.Readout(t, f, "pareto_k").Value > 0.7 {
			passed++
		}
	}
	numtest.Near(t, "share", passed/runs, 1.0/3, scenetest.Errors*math.Sqrt(2.0/9/runs))
}

func TestTheEstimateSaysWhichKindItIs(t *testing.T) {
	for target, want := range map[string]string{"normal(2,1)": "basic", "exp(-(x-2)^2/2)": "self-normalised"} {
		r := scenetest.Readout(t, scenetest.Warns(t, "importance/weights", "", "target="+target), "estimate")
		if !strings.HasPrefix(r.Note, want) || !scenetest.Agrees(r, 2) {
			t.Errorf("%s: %+v", target, r)
		}
	}
}

func TestTheConstantCancelsAtThePriceOfABias(t *testing.T) {
	known, scaled := scenetest.Run(t, "importance/normalise", 1, 0, "c=1"), scenetest.Run(t, "importance/normalise", 1, 0, "c=1000")
	numtest.Near(t, "÷ Σw", scenetest.Readout(t, scaled, "estimate").Value, scenetest.Readout(t, known, "estimate").Value, 1e-9)
	numtest.Near(t, "÷ n", scenetest.Readout(t, scaled, "naive").Value, 1000*scenetest.Readout(t, known, "naive").Value, 1e-6)

	bias, law := scenetest.Readout(t, known, "bias"), scenetest.Readout(t, known, "bias_law").Value
	if !scenetest.Agrees(bias, law) || scenetest.Agrees(bias, 0) {
		t.Errorf("%+v does not follow the law, %g", bias, law)
	}
	// One draw's weight cancels, which leaves the mean of g.
	one := scenetest.Run(t, "importance/normalise", 1, 0, "draws=1")
	if bias, basic := scenetest.Readout(t, one, "bias"), scenetest.Readout(t, one, "basic"); !scenetest.Agrees(bias, -1) || !scenetest.Agrees(basic, 1) {
		t.Errorf("%+v, %+v", bias, basic)
	}
}

func TestTextbookDensities(t *testing.T) {
	noVariance := []string{"Lévy", "Cauchy kernel", "arcsine", "strong pole"}
	for _, e := range disttest.Exercises() {
		f := scenetest.Run(t, "importance/weights", 1, 20_000, append(scenetest.Target(e), scenetest.Cover(e))...)
		if scenetest.RightOrWarns(t, e, f, "estimate") == slices.Contains(noVariance, e.Name) {
			t.Errorf("%s: %v", e.Name, f.Warnings)
		}
	}
	for _, id := range []string{"weights", "tail", "support", "normalise"} {
		scenetest.TakesAnyTarget(t, "importance/"+id)
	}
}

func TestCollapsedWeightsAreCalledThat(t *testing.T) {
	for _, id := range []string{"importance/normalise", "importance/weights"} {
		f := scenetest.Warns(t, id, "collapsed", "target=normal(6,1)", "proposal=normal(0,1.2)")
		if r := scenetest.Readout(t, f, "estimate"); r.Exact != 6 || !math.IsNaN(r.SE) || !strings.Contains(f.Warnings[0].Text, "weights have collapsed") {
			t.Errorf("%s: %+v, %v", id, r, f.Warnings)
		}
	}
	// The bias of a short run is the lesson, and no fault.
	for _, draws := range []string{"draws=1", "draws=4", "draws=10"} {
		scenetest.Warns(t, "importance/normalise", "", draws)
	}
}

func TestTheAverageWeightMeasuresTheConstant(t *testing.T) {
	f := scenetest.Warns(t, "importance/weights", "", "target=exp(-x^2/2)", "proposal=1/(1+x^2)")
	if r := scenetest.Readout(t, f, "log_constant"); !scenetest.Agrees(r, math.Log(2*math.Pi)/2) {
		t.Errorf("%+v", r)
	}
}

func panels(t *testing.T, id string, settings ...string) []frame.Panel {
	t.Helper()
	s, spec := scenetest.Spec(t, id, 1, 0, settings...)
	instance, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return scenetest.At(t, instance, instance.Rest).Panels
}

func TestTheRareEventsThresholdIsMarkedAndItsHitsAreCounted(t *testing.T) {
	p := panels(t, "importance/tail", "h=x>6")[0]
	if !slices.ContainsFunc(p.Marks, func(m frame.Mark) bool {
		rule, ok := m.(frame.Rule)
		return ok && rule.Vertical && rule.At == 6
	}) || p.X.Max <= 6 {
		t.Errorf("no rule at 6 on %+v", p.X)
	}
	hits := scenetest.Readout(t, scenetest.Run(t, "importance/tail", 1, 0, "h=x>6"), "hits").Value
	var names []string
	for _, mark := range p.Marks {
		if c, ok := mark.(frame.Curve); ok {
			names = append(names, c.Name)
		}
	}
	if p.Title != "a hit has x>6" || !slices.Equal(names, []string{"f: 0 hits", "g: " + format.Count(hits) + " hits"}) {
		t.Errorf("%q has curves named %q", p.Title, names)
	}
}

func TestTheWeightedDrawsAreSaidToFollowFOnlyIfTheyDo(t *testing.T) {
	for settings, follow := range map[string]bool{"h=x": true, "proposal=uniform(0,3)": false, "h=x>3 proposal=exponential(0.5)": false} {
		title := panels(t, "importance/weights", strings.Fields(settings)...)[2].Title
		if strings.HasSuffix(title, "follow f") != follow {
			t.Errorf("%s: %q", settings, title)
		}
	}
}

func TestTheGapStaysWhenTheTargetChanges(t *testing.T) {
	scenetest.Warns(t, "importance/support", "missing_support", "target=laplace(0,1)")
}

func TestAFaultInTwoVariablesIsNotBlamedOnTheSecond(t *testing.T) {
	for _, target := range []string{"x+y+", "exp(-x^2-y^2", "5-Exp(1)"} {
		s, spec := scenetest.Spec(t, "importance/weights", 1, 0, "target="+target)
		if _, err := s.Measure(spec); err == nil || strings.Contains(err.Error(), "unknown name") || strings.Contains(err.Error(), "volume") {
			t.Errorf("%s: %v", target, err)
		}
	}
}

func TestAFewWildRunsDoNotExcuseCollapsedWeights(t *testing.T) {
	f := scenetest.Run(t, "importance/normalise", 23, 400, "target=10*dnorm((x-0.4)/0.001)")
	if got := scenetest.Codes(f); got != "collapsed" {
		t.Errorf("the estimate is 4 of f's sds off, and the warnings are %q", got)
	}
}
