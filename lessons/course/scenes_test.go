package course_test

import (
	"context"
	"math"
	"runtime"
	"testing"

	"carlo/engine/num/numtest"
	"carlo/lessons/course"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

func eachScene(t *testing.T, test func(*testing.T, *scene.Scene)) {
	for _, s := range course.Scenes() {
		t.Run(s.ID, func(t *testing.T) { test(t, s) })
	}
}

func open(t *testing.T, spec scene.Spec) *scene.Instance {
	t.Helper()
	s, err := course.Scene(spec.Scene)
	if err != nil {
		t.Fatal(err)
	}
	instance, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

func TestSteppingRewindingAndBulkGiveTheSameRun(t *testing.T) {
	eachScene(t, func(t *testing.T, s *scene.Scene) {
		stepped := open(t, scene.NewSpec(s.ID))
		rest := stepped.Rest
		early := min(14, rest)
		for step := range early {
			scenetest.At(t, stepped, step)
		}
		for _, step := range []int64{early, rest / 3, min(2*rest+1, stepped.Last()), rest, rest - 1, rest / 2, 1, 0} {
			direct := scenetest.At(t, open(t, scene.NewSpec(s.ID)), step)
			if scenetest.Dump(scenetest.At(t, stepped, step)) != scenetest.Dump(direct) {
				t.Fatalf("step %d depends on the way there", step)
			}
		}
	})
}

func TestOneCoreOrManyGiveTheSameRun(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachScene(t, func(t *testing.T, s *scene.Scene) {
		on := func(cores int) string {
			runtime.GOMAXPROCS(cores)
			instance := open(t, scene.NewSpec(s.ID))
			return scenetest.Dump(scenetest.At(t, instance, min(3*instance.Rest, instance.Last())))
		}
		if on(1) != on(5) {
			t.Error("the frame depends on the number of cores")
		}
	})
}

func TestRunReportsWhatTheScreenShows(t *testing.T) {
	eachScene(t, func(t *testing.T, s *scene.Scene) {
		instance := open(t, scene.NewSpec(s.ID))
		shown, run := scenetest.At(t, instance, instance.Rest), scenetest.Run(t, s.ID, scene.DefaultSeed, 0)
		if a, b := scenetest.Dump(shown.Readouts), scenetest.Dump(run.Readouts); a != b {
			t.Errorf("readouts differ:\n%s\n%s", a, b)
		}
		if a, b := scenetest.Dump(shown.Warnings), scenetest.Dump(run.Warnings); a != b {
			t.Errorf("warnings differ:\n%s\n%s", a, b)
		}
	})
}

func TestACancelledFrameSpoilsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	eachScene(t, func(t *testing.T, s *scene.Scene) {
		instance := open(t, scene.NewSpec(s.ID))
		_, _ = instance.Frame(ctx, instance.Last()) // would take minutes if it ignored ctx
		if scenetest.Dump(scenetest.At(t, instance, instance.Rest)) != scenetest.Dump(scenetest.At(t, open(t, instance.Spec), instance.Rest)) {
			t.Error("the run changed")
		}
	})
}

// Over many seeds, the errors of an estimate, each in units of its own error
// bar, must average 0 within 4 standard errors, and have a spread near 1.
func TestEstimatesAgreeWithExactValues(t *testing.T) {
	const seeds = 20
	eachScene(t, func(t *testing.T, s *scene.Scene) {
		t.Parallel()
		scores := map[string][]float64{}
		for seed := range uint64(seeds) {
			f := scenetest.Run(t, s.ID, seed+1, 0)
			for _, r := range f.Readouts {
				if farOff(r) && scenetest.Codes(f) == "far_from_exact" {
					t.Errorf("seed %d: %+v", seed+1, r)
				}
				if z := (r.Value - r.Exact) / r.SE; len(f.Warnings) == 0 && !math.IsNaN(z) {
					scores[r.Name] = append(scores[r.Name], z)
				}
			}
		}
		for name, z := range scores {
			sum, squares := 0.0, 0.0
			for _, v := range z {
				sum, squares = sum+v, squares+v*v
			}
			n := float64(len(z))
			if bias, spread := sum/math.Sqrt(n), math.Sqrt(squares/n); !numtest.Within(bias, 0, scenetest.Errors) || n >= 10 && (spread > 1.8 || spread < 0.3) {
				t.Errorf("%s: bias is %.1f standard errors, and the errors are %.2f of their bars", name, bias, spread)
			}
		}
	})
}

func TestEveryOfferedValueOpens(t *testing.T) {
	eachScene(t, func(t *testing.T, s *scene.Scene) {
		if text := s.Text(); text.Title == "" || text.Summary == "" || len(text.Cards) == 0 {
			t.Error("a scene needs a title, a summary and cards")
		}
		for _, p := range s.Params {
			if p.Help == "" || len(p.Name) > 10 {
				t.Errorf("%s needs help, and a name of at most 10 letters", p.Name)
			}
			for _, option := range p.Options {
				if p.Kind != scene.Support {
					open(t, scene.NewSpec(s.ID, scene.Setting{Name: p.Name, Value: option}))
				}
			}
		}
		for _, link := range s.Text().Cards {
			open(t, scene.Spec{Scene: s.ID, Set: link.Set, N: link.N})
		}
	})
}
