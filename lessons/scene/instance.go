package scene

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// Instance is a scene opened on a spec. It is safe for concurrent use.
type Instance struct {
	Scene *Scene
	// Spec is as given, less the settings that are defaults.
	Spec     Spec
	Clock    Clock
	Controls []Control
	// Notes say how the settings were read.
	Notes []string
	// Files were read by Start: a screen opens the scene again when one is saved.
	Files []string
	// Rest is the step at which the instance stops by itself.
	Rest int64
	// Pending is true of a Draft whose exact values are still to come.
	Pending bool

	mu  sync.Mutex
	run Run
}

// Open starts the scene for a screen or an export. Its errors are the spec's.
func (s *Scene) Open(spec Spec) (*Instance, error) { return s.open(context.Background(), spec, true) }

// Measure starts the scene for its readouts and warnings alone.
func (s *Scene) Measure(spec Spec) (*Instance, error) {
	return s.open(context.Background(), spec, false)
}

func (s *Scene) open(ctx context.Context, spec Spec, pictures bool) (*Instance, error) {
	if spec.N > 0 && slices.ContainsFunc(s.Params, func(p Param) bool { return p.Name == "n" }) {
		spec = spec.With(Setting{"n", strconv.FormatInt(spec.N, 10)})
		spec.N = 0
	}
	setup, err := s.setUp(spec, pictures)
	if err != nil {
		return nil, err
	}
	setup.ctx = ctx
	start := s.Start
	if setup.joint {
		start = s.Joint
	}
	run, err := start(setup)
	if err != nil {
		return nil, err
	}
	setup.Clock = setup.Clock.withDefaults()
	t := &Instance{Scene: s, Spec: spec, Clock: setup.Clock, Notes: setup.notes, Files: setup.files, Pending: setup.pending, run: run}
	t.Spec.Scene, t.Spec.Set = s.ID, nil
	for _, v := range setup.values {
		if setup.joint && v.isInX() {
			v.Kind, v.Optional = Free, v.Optional || v.Default == None
		}
		t.Controls = append(t.Controls, v.Control)
		// A default that was typed is kept where limits could otherwise move it.
		if v.Text != v.Default || v.given && v.Name == "target" && setup.support != dist.Line {
			t.Spec.Set = append(t.Spec.Set, Setting{v.Name, v.Text})
		}
	}
	if spec.N > t.Clock.Max && !t.Clock.Converges {
		return nil, fmt.Errorf("-n must be from 1 to %s for %s", format.Count(float64(t.Clock.Max)), s.ID)
	}
	t.Rest = t.Clock.Steps(t.Clock.Rest)
	if spec.N > 0 {
		t.Rest = t.Clock.Steps(min(spec.N, t.Clock.Max))
	}
	if spec.Paused && spec.Step > t.Last() && !t.Clock.Converges {
		return nil, fmt.Errorf("--step must be from 0 to %s for %s", format.Count(float64(t.Last())), s.ID)
	}
	setup.still = t.Still()
	return t, nil
}

// Last returns the last step there is.
func (t *Instance) Last() int64 { return t.Clock.Steps(t.Clock.Max) }

// Still returns the step that a single picture of the instance shows.
func (t *Instance) Still() int64 {
	if t.Spec.Paused {
		return min(t.Spec.Step, t.Last())
	}
	return t.Rest
}

// Size returns what -n counts, at a step.
func (t *Instance) Size(step int64) int64 {
	for _, c := range t.Controls {
		if c.Name == "n" {
			return int64(c.Number)
		}
	}
	return t.Clock.At(step).Done
}

// Frame returns the frame at a step. It fails only when ctx ends.
func (t *Instance) Frame(ctx context.Context, step int64) (frame.Frame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := t.Clock.At(step)
	f, err := t.run.Frame(ctx, at)
	checkAccuracy(&f, t.Size(step))
	if t.Pending {
		markPending(&f, at)
	}
	f.Notes = slices.Concat(t.Notes, f.Notes)
	if f.Progress == "" {
		f.Progress = t.Clock.Unit + " " + format.Count(float64(at.Current+1))
	}
	return f, err
}

// Drawer returns the run's draws, if it has any to write out.
func (t *Instance) Drawer() (Drawer, bool) {
	d, ok := t.run.(Drawer)
	return d, ok
}
