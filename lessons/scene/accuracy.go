package scene

import (
	"math"

	"carlo/lessons/frame"
)

const (
	// farErrors is how many standard errors a sound estimate all but never misses by.
	farErrors = 5
	// fewUnits is too short a run for a miss to be news, unless the scene knows its cause.
	fewUnits = 10
	// exactDigits is the relative error of an exact value.
	exactDigits = 1e-9
)

// checkAccuracy compares every estimate in a frame of n units with its exact
// value. One that is implausibly far off loses its error bar, and the frame
// says why.
func checkAccuracy(f *frame.Frame, n int64) {
	for i, r := range f.Readouts {
		if !isFarOff(r, n) {
			continue
		}
		r.SE = math.NaN()
		if n >= fewUnits || r.Cause.Code != "" {
			r.Role, r.Note, r.Detail = frame.Rejected, "too far from the exact value to be chance", false
			explain(f, r)
		}
		f.Readouts[i] = r
	}
}

// isFarOff measures a miss by the larger of the run's own error and the one
// expected of it: skewed terms often make one of the two too small, but seldom both.
func isFarOff(r frame.Readout, n int64) bool {
	se := r.SE
	if !(se > r.Expected) && r.Expected > 0 {
		se = r.Expected
	}
	// A short run's errors have heavier tails than the normal's.
	limit := farErrors + 20/float64(max(n, 1))
	return se > 0 && !math.IsInf(r.Exact, 0) && math.Abs(r.Value-r.Exact) > limit*se+exactDigits*math.Abs(r.Exact)
}

// explain makes sure that the frame has a reason for r's miss: the one that the
// scene gave, or one that the frame has already, or else a general one.
func explain(f *frame.Frame, r frame.Readout) {
	if r.Cause.Code != "" {
		f.Warn(r.Cause)
	} else if len(f.Warnings) == 0 {
		f.Warn(frame.Warning{Code: "far_from_exact",
			Text: "The " + r.Name + " is too far from the exact value to be chance: the draws have missed part of the target."})
	}
}
