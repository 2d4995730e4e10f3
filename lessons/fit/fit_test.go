package fit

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

	"carlo/engine/infer"
	"carlo/engine/num/numtest"
	"carlo/lessons/diagnose"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func source(t testing.TB, model, data string) Source {
	s := Source{Model: write(t, filepath.Join(t.TempDir(), "m.txt"), model)}
	if data != "" {
		s.Data = write(t, filepath.Join(t.TempDir(), "d.csv"), data)
	}
	return s
}

func open(t testing.TB, settings ...string) *scene.Instance {
	t.Helper()
	set, _ := scene.ParseSettings(settings...)
	instance, err := Scene.Open(scene.NewSpec(SceneID, set...))
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

func frameAt(t testing.TB, instance *scene.Instance, step int64) frame.Frame {
	t.Helper()
	f, err := instance.Frame(t.Context(), step)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

const coin = "p ~ beta(2, 2)\nheads ~ bernoulli(p)\n"

// Three heads in four tosses leave Beta(5, 3), whose mean is 5/8.
func TestDataAsStudentsHaveThem(t *testing.T) {
	for _, data := range []string{
		"heads\n1\n1\n0\n1\n",
		"Tosses\n\nday;Heads;note\n01.02.2024;yes;\n02.02.2024;Yes;bent, perhaps\n03.02.2024;no;\n04.02.2024;yes;NA\n",
		"who,heads\nAl,TRUE\nBo,NA\nCy,TRUE\nDi,\nEd,FALSE\nFi,TRUE\n",
	} {
		s := source(t, coin, data)
		s.DropMissing = true
		p, err := s.Load(t.Context())
		if err != nil {
			t.Fatalf("%q: %v", data, err)
		}
		f, err := p.Fit(t.Context(), infer.Options{Method: infer.Importance})
		if err != nil {
			t.Fatal(err)
		}
		numtest.Near(t, data, f.Variables[0].Mean, 5.0/8, 4*f.Variables[0].MCSE)
		if said := strings.Contains(fmt.Sprint(p.Reading), "since heads is missing: 2 rows"); said != strings.Contains(data, "Bo") {
			t.Errorf("%q: %v", data, p.Reading)
		}
	}
}

func TestOnlyColumnsThatAStatementJoinsLoseRowsTogether(t *testing.T) {
	for text, terms := range map[string]int{"a ~ normal(m, 1); b ~ normal(m, 1)": 1 + 4 + 2, "a ~ normal(m*b, 1)": 1 + 2} {
		s := source(t, "m ~ flat; "+text, "a,b\n1,5\n2,6\n3,\n4,\n")
		s.DropMissing = true
		if p, err := s.Load(t.Context()); err != nil || p.Terms() != terms || len(p.caveats) == 0 {
			t.Errorf("%s: %+v, %v", text, p, err)
		}
	}
}

func TestBadDataAreNamedByRow(t *testing.T) {
	const counts = "rate ~ gamma(1, 1)\ny ~ poisson(rate)\n"
	for data, want := range map[string]string{
		"id,y\n1,3\n\n2,\n3,1\n": "y is missing in row 2 (line 4 of d.csv)",
		"y\n3\n2.5\n":            "row 2 (line 3 of d.csv)",
		"y\n3\n-1\n":             "row 2 (line 3 of d.csv)",
		"id,y\n1,few\n2,many\n":  `y holds words, such as "few" in row 1`,
		"id,y\n1,10%\n2,12%\n":   "as plain numbers",
		"3\n1\n4\n":              "no header",
		"count\n3\n1\n":          "count",
	} {
		if _, err := source(t, counts, data).Load(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestASavedExampleIsTheSameModelAndReplacesNothing(t *testing.T) {
	for _, e := range Examples() {
		dir := t.TempDir()
		path, err := e.Save(dir)
		saved := Source{Model: path}
		if e.Data != "" {
			saved.Data = filepath.Join(dir, e.Name+".csv")
		}
		own, ownErr := saved.Load(t.Context())
		builtIn, builtInErr := Source{Model: e.Name}.Load(t.Context())
		if err != nil || ownErr != nil || builtInErr != nil || !slices.Equal(own.Variables, builtIn.Variables) || !strings.HasPrefix(e.Credit, "Data: ") {
			t.Fatalf("%s: %v, %v, %v", e.Name, err, ownErr, builtInErr)
		}
		if _, err := e.Save(dir); err == nil {
			t.Errorf("%s was saved over itself", e.Name)
		}
	}
}

func TestEveryViewReplaysAndHasSoundAxes(t *testing.T) {
	for _, c := range [][]string{{"model=linkage"}, {"model=bioassay", "method=importance"}, {"model=challenger", "method=laplace"},
		{"model=pumps", "method=gibbs", "variable=theta[3]"}, {"model=coal"}, {"model=coal", "method=nuts"}} {
		for _, v := range views {
			instance := open(t, append(c, "n=60", "chains=2", "view="+v.name)...)
			early := fmt.Sprint(frameAt(t, instance, 7))
			for _, step := range []int64{0, 1, instance.Rest} {
				f := frameAt(t, instance, step)
				sound := func(a frame.Axis) bool { return a.Max > a.Min && !math.IsInf(a.Max-a.Min, 0) }
				if f.Caption == "" || f.Panels == nil || slices.ContainsFunc(f.Panels, func(p frame.Panel) bool { return !sound(p.X) || !sound(p.Y) }) {
					t.Errorf("%v, %s, step %d: %.300s", c, v.name, step, fmt.Sprint(f.Panels))
				}
			}
			if fmt.Sprint(frameAt(t, instance, 7)) != early {
				t.Errorf("%v, %s: step 7 changed on a second visit", c, v.name)
			}
		}
	}
}

func TestTheSceneFollowsTheFile(t *testing.T) {
	s := source(t, "y = 1\nmu ~ normal(0, 1)\ny ~ normal(mu, 1)\n", "")
	for y, want := range map[string]float64{"4": 2, "8": 4} {
		write(t, s.Model, "y = "+y+"\nmu ~ normal(0, 1)\ny ~ normal(mu, 1)\n")
		instance := open(t, "model="+s.Model)
		mean, _ := frameAt(t, instance, instance.Rest).Readout("mean")
		numtest.Near(t, "the mean for y = "+y, mean.Value, want, 4*mean.SE)
		if !slices.Equal(instance.Files, []string{s.Model}) {
			t.Errorf("it watches %v", instance.Files)
		}
	}
}

func TestTheLastGoodFitOutlastsAMistake(t *testing.T) {
	s := source(t, "y = 1\nmu ~ normal(0, 1)\ny ~ normal(mu, 1)\n", "")
	instance := open(t, "model="+s.Model)
	frameAt(t, instance, 1)
	write(t, s.Model, "mu ~ normel(0, 1)\n")
	if _, f, _ := Shown(t.Context(), instance.Spec); f == nil {
		t.Error("there is no fit to print")
	}
}

func TestASuggestedColumnCanBeTyped(t *testing.T) {
	const data = "Hours studied,Score (%),Score (#)\n1,2,3\n2,3,5\n"
	for name, want := range map[string]string{"hours_studid": "did you mean hours_studied?", "score": "`Score (%)`", "hours_studied": "", "`Score (#)`": ""} {
		_, err := source(t, "b ~ flat\n`Score (%)` ~ normal(b*"+name+", 1)", data).Load(t.Context())
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestACancelledLoadIsAnErrorAndIsForgotten(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	s := Source{Model: "bioassay", DropMissing: true}
	if _, err := s.Load(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := s.Load(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestThePriorCurveIsItsDensity(t *testing.T) {
	p, err := source(t, "y = 1\nmu ~ normal(0, 2)\ny ~ normal(mu, 1)\n", "").Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	curve := priorCurve(p.prior()[0])
	for i, x := range curve.X {
		numtest.Near(t, fmt.Sprint("the prior at ", x), curve.Y[i], math.Exp(-x*x/8)/math.Sqrt(8*math.Pi), 0.015)
	}
	if len(curve.X) < 10 {
		t.Errorf("it has only %d points", len(curve.X))
	}
}

func TestDiagnoseAgreesAboutTheDrawsThatFitWrites(t *testing.T) {
	for name, method := range map[string]infer.Method{"funnel": infer.NUTS, "linkage": infer.MH, "challenger": infer.Importance} {
		p, err := Source{Model: name}.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		f, err := p.Fit(t.Context(), infer.Options{Method: method, Seed: 1})
		var text strings.Builder
		if err != nil || f.WriteDraws(t.Context(), &text) != nil {
			t.Fatal(err)
		}
		draws, err := diagnose.Parse(t.Context(), text.String())
		if err != nil {
			t.Fatal(err)
		}
		report, _ := draws.Check(t.Context(), diagnose.Options{})
		numtest.Near(t, name, report.Variables[0].Mean, f.Variables[0].Mean, 1e-9)
		if report.Chains != 4 || report.Sound() != f.Verdict.Sound() || report.Has("divergent") != f.Verdict.Has("divergent") {
			t.Errorf("%s: fit found %v, and diagnose %v", name, f.Verdict.Faults, report.Faults)
		}
	}
}

func TestDivergencesAreMarked(t *testing.T) {
	instance := open(t, "model=funnel", "method=nuts", "view=pair")
	f := frameAt(t, instance, instance.Rest)
	marked, _ := f.Panels[0].Exemplar(frame.Rejected).(frame.Points)
	if mean, _ := f.Readout("mean"); !f.Warns("divergent") || !math.IsNaN(mean.SE) || !strings.HasPrefix(f.Warnings[0].Text, fmt.Sprint(len(marked.X), " ")) {
		t.Errorf("%d are marked, and the warnings are %v", len(marked.X), f.Warnings)
	}
}

func TestComparedMethodsCostTheSameAndFailuresAreNamed(t *testing.T) {
	p, err := Source{Model: "linkage"}.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	const budget = 40_000
	for _, method := range []infer.Method{infer.Importance, infer.MH, infer.Gibbs, infer.NUTS} {
		r, _ := p.trial(t.Context(), infer.Options{Method: method, Draws: 1000, Chains: 4}, budget)
		numtest.Near(t, string(method), float64(r.cost), budget, 0.15*budget)
		numtest.Near(t, string(method), r.variables[0].Mean, 0.62281, 4*r.variables[0].MCSE)
	}
	f := frameAt(t, open(t, "model=coal", "compare=on", "n=100"), 1)
	if laplace, _ := f.Readout("laplace"); !f.Warns("unsuited") || laplace.Instead != "fails" || !math.IsNaN(laplace.Value) {
		t.Errorf("Laplace on a change point: %+v", f)
	}
}

// The factors are by SciPy's dblquad.
func TestThePriorsDrawsAverageToTheBayesFactor(t *testing.T) {
	for sd, want := range map[string]float64{"sd=0.1": 1.07251, "sd=2": 13.4542, "sd=200": 0.303459} {
		average := scenetest.Readout(t, scenetest.Run(t, "model/evidence", 1, 100_000, sd), "average")
		numtest.Near(t, "the exact value at "+sd, average.Exact, want, 1e-4*want)
		numtest.Near(t, "the average at "+sd, average.Value, want, 4*average.SE)
	}
}

func BenchmarkFirstPicture(b *testing.B) {
	for b.Loop() {
		for _, name := range ExampleNames {
			frameAt(b, open(b, "model="+name), 0)
		}
	}
}
