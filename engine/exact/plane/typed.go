package plane

import (
	"errors"
	"fmt"
	"slices"

	"carlo/engine/formula"
	"carlo/engine/num"
)

// Two shapes that are hard for a sampler, as formulas.
const (
	// Ridge is a Gaussian with variances 1 and correlation 0.98.
	Ridge = "exp(-(x^2 - 1.96*x*y + y^2) / 0.0792)"
	// Banana has x ~ N(0, 1), and y ~ N(x²/2, 0.4²) given x.
	Banana = "exp(-x^2/2 - (y - x^2/2)^2 / 0.32)"
)

// Typed measures a formula in x and y as an unnormalised density. With ErrUnknown
// there may still be a Target to sample: it has only its Log and, as its one
// peak, a place to start.
func Typed(f *formula.Plane) (*Target, error) {
	t, err := typed(f).analyse(f.Terms())
	if at, ok := errors.AsType[undefinedAt](err); ok {
		err = ErrUndefined
		if f.NegativeAt(at[0], at[1]) {
			err = ErrNegative
		}
		err = fmt.Errorf("%w at %v; a factor such as (x>0) confines it", err, Point(at))
	}
	return t, err
}

// Smooth is Typed for a density of which nothing is known but some landmarks
// along each axis: its bounds, and a place where it has mass.
func Smooth(log Func, landmarks [2][]float64) (*Target, error) {
	return density{log: log, landmarks: func(axis int, _ float64) []float64 { return slices.Clone(landmarks[axis]) }}.analyse(nil)
}

func (d density) analyse(terms []*formula.Plane) (t *Target, err error) {
	var maps [2]sinhMap
	d.peaks, err = d.findPeaks(terms)
	if err == nil {
		maps, err = d.maps()
	}
	if err == nil {
		t, err = d.integrate(maps)
	}
	if errors.Is(err, ErrUnknown) {
		if start := d.typical(); num.Finite(start.height) {
			t = &Target{Log: d.log, Peaks: []Point{start.Point}}
		}
	}
	return t, err
}

func typed(f *formula.Plane) density {
	return density{log: f.LogDensity, landmarks: func(axis int, other float64) []float64 {
		if axis == 0 {
			return f.LandmarksInX(other)
		}
		return f.LandmarksInY(other)
	}}
}
