package scene_test

import (
	"context"
	"math"
	"testing"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

// fixed is a run that always shows one readout.
type fixed struct {
	readout  frame.Readout
	warnings []frame.Warning
}

func (r fixed) Frame(context.Context, scene.Moment) (frame.Frame, error) {
	return frame.Frame{Readouts: []frame.Readout{r.readout}, Warnings: r.warnings}, nil
}

func TestAnEstimateFarFromItsExactValueLosesItsErrorBar(t *testing.T) {
	off := frame.Number("mean", "mean", 0).Against(1)
	missed, clipped := frame.Warning{Code: "missed_mode"}, []frame.Warning{{Code: "clipped"}}
	for name, c := range map[string]struct {
		run   fixed
		n     int64
		bar   bool
		codes string
	}{
		"four errors off":       {fixed{off.PlusMinus(0.25).Because(missed), nil}, 1000, true, ""},
		"six errors off":        {fixed{off.PlusMinus(1.0 / 6), nil}, 1000, false, "far_from_exact"},
		"with a cause":          {fixed{off.PlusMinus(0.02).Because(missed), clipped}, 1000, false, "clipped missed_mode"},
		"already explained":     {fixed{off.PlusMinus(0.02), clipped}, 1000, false, "clipped"},
		"too early to be news":  {fixed{off.PlusMinus(0.02), nil}, 3, false, ""},
		"within its true error": {fixed{off.PlusMinus(0.02).Expecting(0.5), nil}, 1000, true, ""},
		"with no bar":           {fixed{off.Expecting(0.1), nil}, 1000, false, "far_from_exact"},
		"an approximation":      {fixed{off, nil}, 1000, false, ""},
		"exact unknown":         {fixed{off.PlusMinus(0.02).Against(math.NaN()), nil}, 1000, true, ""},
		"off by rounding":       {fixed{frame.Number("mean", "mean", 1+1e-11).PlusMinus(1e-14).Against(1), nil}, 1000, true, ""},
	} {
		s := &scene.Scene{Clock: scene.Clock{Unit: "draw", Rest: 1000}, ID: "test/fixed", Start: func(*scene.Setup) (scene.Run, error) { return c.run, nil }}
		instance, err := s.Open(scene.Spec{})
		if err != nil {
			t.Fatal(err)
		}
		f := scenetest.At(t, instance, c.n)
		if r := f.Readouts[0]; math.IsNaN(r.SE) == c.bar || scenetest.Codes(f) != c.codes {
			t.Errorf("%s: %+v, %v", name, r, f.Warnings)
		}
	}
}
