package plane

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// Two shapes that are hard for a sampler, as formulas.
const (
	// Ridge is a Gaussian with variances 1 and correlation 0.98.
	Ridge = "exp(-(x^2 - 1.96*x*y + y^2) / 0.0792)"
	// Banana has x ~ N(0, 1), and y ~ N(x²/2, 0.4²) given x.
	Banana = "exp(-x^2/2 - (y - x^2/2)^2 / 0.32)"
)

// Density is an unnormalised density in the plane, with what a quick search
// has found of its shape. Integrate does the slow part.
type Density struct {
	// Log is safe for concurrent use.
	Log Func
	// Peaks are the local maxima that were found, highest first.
	Peaks []Point
	// Unknown is nil, or says why quadrature is sure to fail. The one peak is then only a place to start.
	Unknown error

	// landmarks returns where along an axis it may jump or peak, given the other coordinate.
	landmarks func(axis int, other float64) []float64
	maps      [2]sinhMap
	// negativeAt tells a negative value from an undefined one, if it is not nil.
	negativeAt func(x, y float64) bool
}

// Typed reads a formula in x and y, within limits on each, as a density.
func Typed(f *formula.Plane, limits [2]dist.Interval) (*Density, error) {
	d := typed(f)
	if limits != [2]dist.Interval{dist.Line, dist.Line} {
		d.Log = func(dst, x, y []float64) {
			f.LogDensity(dst, x, y)
			for axis, at := range [][]float64{x, y} {
				// The limits themselves are left out, as they are by (x>0): a pole is often there.
				v := limits[axis]
				vec.FillOutside(dst, at, math.Nextafter(v.Lo, v.Hi), math.Nextafter(v.Hi, v.Lo), math.Inf(-1))
			}
		}
		own := d.landmarks
		d.landmarks = func(axis int, other float64) []float64 {
			return finite(append(own(axis, other), limits[axis].Lo, limits[axis].Hi))
		}
	}
	return d.search(f.Terms())
}

// Smooth is Typed for a density of which nothing is known but some landmarks
// along each axis: its bounds, and a place where it has mass.
func Smooth(log Func, landmarks [2][]float64) (*Density, error) {
	d := &Density{Log: log, landmarks: func(axis int, _ float64) []float64 { return finite(slices.Clone(landmarks[axis])) }}
	return d.search(nil)
}

func finite(x []float64) []float64 {
	return slices.DeleteFunc(x, func(v float64) bool { return !num.Finite(v) })
}

func typed(f *formula.Plane) *Density {
	return &Density{Log: f.LogDensity, negativeAt: f.NegativeAt, landmarks: func(axis int, other float64) []float64 {
		if axis == 0 {
			return f.LandmarksInX(other)
		}
		return f.LandmarksInY(other)
	}}
}

// search finds the peaks and their scales.
func (d *Density) search(terms []*formula.Plane) (_ *Density, err error) {
	d.Peaks, err = d.findPeaks(terms)
	if err == nil {
		d.maps, err = d.fitMaps()
	}
	if errors.Is(err, ErrUnknown) {
		if start := d.typical(); num.Finite(start.height) {
			d.Peaks, d.Unknown, err = []Point{start.Point}, err, nil
		}
	}
	return d, err
}

// fault says what is wrong at a point whose log density is NaN or +Inf.
func (d *Density) fault(p Point, log float64) error {
	reason := ErrUndefined
	switch {
	case log > 0:
		return spike(p)
	case d.negativeAt == nil:
		return fmt.Errorf("%w at %v", reason, p)
	case d.negativeAt(p[0], p[1]):
		reason = ErrNegative
	}
	return fmt.Errorf("%w at %v; a factor such as (x>0) confines it", reason, p)
}

func spike(p Point) error {
	return fmt.Errorf("%w: it shoots to infinity, or is too narrow to measure, near %v", ErrUnknown, p)
}

// fitMaps centres and scales each axis on the peak that seems to hold most mass.
func (d *Density) fitMaps() (best [2]sinhMap, err error) {
	most := math.Inf(-1)
	for i, p := range d.Peaks {
		width, err := d.Log.widths(p)
		if err != nil && i == 0 {
			return best, err
		}
		if bulk := d.Log.At(p) + math.Log(width[0]*width[1]); err == nil && bulk > most+1e-6 {
			most, best = bulk, [2]sinhMap{{p[0], width[0]}, {p[1], width[1]}}
		}
	}
	if math.Abs(most) > 1e9 {
		return best, fmt.Errorf("%w: its values are too far from 1 to compute with, even in logs", ErrUnknown)
	}
	return best, nil
}

// widths returns how far a peak reaches along each axis before its logarithm
// falls by ½: for a round Gaussian, about the sd.
func (f Func) widths(peak Point) (width Point, err error) {
	top, least := f.At(peak), 1e-9*(1+math.Hypot(peak[0], peak[1]))
	var steep [2]bool
	for _, way := range []Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		reach := 0.0
		for r := least; f.At(peak.plus(r, way)) > top-0.5; r *= math.Sqrt2 {
			reach = r
			if r > 1e15 {
				return width, ErrDiverges
			}
		}
		for axis, along := range way {
			width[axis] = max(width[axis], reach*math.Abs(along))
			steep[axis] = steep[axis] || along != 0 && reach == 0 && num.Finite(f.At(peak.plus(least, way)))
		}
	}
	for axis := range width {
		if steep[axis] && width[axis] == 0 {
			return width, spike(peak)
		}
		// A peak in a sharp corner of the support has no width to go by.
		if width[axis] < 1e3*least && !num.Finite(f.At(peak.plus(1e4*least, Point{1, 1}))+f.At(peak.plus(-1e4*least, Point{1, 1}))) {
			width[axis] = max(width[0], width[1], 1e-3)
		}
	}
	return width, nil
}
