package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/course"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

// outcome is what one command line did.
type outcome struct {
	status   int
	out, err string
}

func invoke(t *testing.T, args ...string) outcome {
	t.Helper()
	var out, err strings.Builder
	status := Execute(t.Context(), args, strings.NewReader(""), &out, &err)
	return outcome{status, out.String(), err.String()}
}

func parsed[T any](t *testing.T, args ...string) (v T) {
	t.Helper()
	o := invoke(t, args...)
	if err := json.Unmarshal([]byte(o.out), &v); err != nil || o.status != 0 {
		t.Fatalf("%v: %v: %+v", args, err, o)
	}
	return v
}

func TestABadCallExits2AndNamesTheCure(t *testing.T) {
	t.Setenv("CARLO_HOME", t.TempDir())
	for line, want := range map[string]string{
		"rejct":                               "did you mean reject?",
		"metropolis":                          "did you mean mh?",
		"run mh/step step=2":                  "--set 'step=2'",
		"export mh/step a.png":                "-o a.png",
		"quizz":                               "did you mean quiz?",
		"envelope":                            "did you mean reject/envelope?",
		"reject/envelop":                      "did you mean reject/envelope?",
		"run reject":                          "name one of its scenes, reject/envelope",
		"run":                                 "carlo run SCENE",
		"run reject/envelope extra":           "one argument too many",
		"run reject/envelope --set propsal=x": "did you mean proposal?",
		"run reject/envelope --set M":         "NAME=VALUE",
		"run reject/envelope --set M=-1":      "from 0.01 to 1,000,000",
		"run reject/envelope --set form=x":    "one of ratio, height",
		"run reject/envelope --set target=nrmal(1)": "normal",
		"run reject/envelope -n 0":                  "from 1 up",
		"run reject/envelope -n 1,5":                "whole number",
		"run reject/envelope -n 1e308":              "from 1 to 10,000,000,000",
		"run reject/envelope --step 1e15":           "--step must be from 0 to",
		"run reject/envelope --seed x":              "--seed",
		"reject --set M=2":                          "needs a scene",
		"reject --page 99":                          "one of its pages",
		"--theme blue":                              "auto, dark, light",
	} {
		if o := invoke(t, strings.Fields(line)...); o.status != badCall || !strings.Contains(o.err, want) || o.out != "" {
			t.Errorf("carlo %s: %+v, want %q", line, o, want)
		}
	}
}

func TestAScreenCommandWithNoTerminalNamesTheOthers(t *testing.T) {
	t.Setenv("CARLO_HOME", t.TempDir())
	for _, args := range [][]string{{}, {"reject"}, {"reject/envelope"}, {"quiz"}} {
		if o := invoke(t, args...); o.status != failed || !strings.Contains(o.err, "carlo run") || !strings.Contains(o.err, "carlo export") {
			t.Errorf("%v: %+v", args, o)
		}
	}
}

func TestControlBytesInAnArgumentStayText(t *testing.T) {
	for _, args := range [][]string{{"run", "\x1b[2Jx"}, {"--\x1b[2J"}, {"run", "reject/envelope", "--set", "target=x\x1b[2J"}} {
		if o := invoke(t, args...); o.status != badCall || strings.Contains(o.err, "\x1b") {
			t.Errorf("%q: %+v", args, o)
		}
	}
}

func TestRunJSONKeepsItsContract(t *testing.T) {
	type readout struct{ Value, SE, Exact *float64 }
	got := parsed[struct {
		Scene    string
		Seed, N  int
		Params   map[string]string
		Readouts map[string]readout
		Warnings []warningJSON
	}](t, "run", "Reject/Envelope", "--set", "target=cauchy(0,1)", "--set", "proposal=normal(0,1)", "--seed", "4", "-n", "2,000", "--json")
	if kept := got.Readouts["acceptance"]; got.Scene != "reject/envelope" || got.Seed != 4 || got.N != 2000 || got.Params["target"] != "cauchy(0,1)" ||
		kept.Value == nil || kept.SE == nil || !(*kept.SE < 0.012) || got.Readouts["m_star"].Value != nil || got.Readouts["mean"].SE != nil || got.Warnings[0].Code != "no_m" {
		t.Errorf("%+v", got)
	}
}

func TestEveryParameterAtItsExtremesRunsOrIsRefused(t *testing.T) {
	for _, s := range course.Scenes() {
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			for _, p := range s.Params {
				for _, v := range []string{"0", "-1", "NaN", "Inf", "-Inf", "1e308", "1e-308", ""} {
					values := []string{v}
					if p.Kind == scene.Density {
						values = append(values, "normal("+v+",1)", "gamma(2,"+v+")")
					}
					for _, value := range values {
						o := invoke(t, "run", s.ID, "--set", p.Name+"="+value, "--step", "9")
						shown := strings.ReplaceAll(o.out, p.Name+"="+value, "")
						if o.status == 0 && scenetest.Blemish(shown) != "" || o.status != 0 && len(o.err) < 20 {
							t.Errorf("%s=%s: %+v", p.Name, value, o)
						}
					}
				}
			}
		})
	}
}

func TestDrawsAreWrittenForEveryRunThatHasThem(t *testing.T) {
	for _, s := range course.Scenes() {
		path := filepath.Join(t.TempDir(), "draws.csv")
		o := invoke(t, "run", s.ID, "-n", "300", "--draws", path)
		if _, err := os.Stat(path); o.status != 0 {
			if o.status != badCall || err == nil {
				t.Errorf("%s: %+v", s.ID, o)
			}
		} else if back := invoke(t, "diagnose", path, "--json"); back.status != 0 {
			t.Errorf("%s: diagnose cannot read its draws: %+v", s.ID, back)
		}
	}
}

func TestTheCourseIsWhole(t *testing.T) {
	scenes := parsed[listJSON](t, "list", "--json").Scenes
	cards := parsed[struct {
		Cards []struct {
			ID     string
			Scenes []string
		}
	}](t, "cards", "--json").Cards
	if len(scenes) != len(course.Scenes()) || len(scenes) < 31 || len(cards) != 46 {
		t.Errorf("%d scenes and %d cards, want all 31 or more, and 46", len(scenes), len(cards))
	}
	for _, card := range cards {
		if len(card.Scenes) == 0 {
			t.Errorf("%s has no scene", card.ID)
		}
	}
}

func TestRunPutsEachNumberUnderItsOwnName(t *testing.T) {
	args := []string{"run", "integrate/mean", "--set", "h=x", "-n", "1200"}
	got := parsed[struct {
		Readouts map[string]struct{ Value, SE, Exact float64 }
	}](t, append(args, "--json")...).Readouts["estimate"]
	numtest.Near(t, "exact", got.Exact, 0.5, 1e-9)
	numtest.Near(t, "se", got.SE, 1.0/120, 5e-4)
	numtest.Near(t, "value", got.Value, 0.5, 4.0/120)
	if table := invoke(t, args...).out; !regexp.MustCompile(`estimate +0\.[45]\d+ +0\.008\d* +0\.50*\b`).MatchString(table) {
		t.Errorf("the columns are not this run, its error, and the exact value:\n%s", table)
	}
}
