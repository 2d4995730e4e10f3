package laplace

import (
	"math"

	"carlo/engine/dist"
)

// Parabola has the height, slope and second derivative H of log f̃ at X.
type Parabola struct{ X, Height, Slope, H float64 }

// At returns the parabola's height at x.
func (p Parabola) At(x float64) float64 {
	d := x - p.X
	return p.Height + p.Slope*d + p.H*d*d/2
}

// probe measures log f̃ about a point by finite differences. No fixed spacing
// suits every density, so it first finds the scale and the rounding error there.
type probe struct {
	f         dist.Density
	x, height float64
	reach     float64 // how far off log f̃ has changed by ½: about an sd, at a mode
	noise     float64 // the rounding error of log f̃
	h         float64 // the spacing: a power of two, so that x ± h is exact
}

func newProbe(f dist.Density, x float64) probe {
	p := probe{f: f, x: x, height: dist.LogAt(f, x), reach: max(ulp(x), 0x1p-200)}
	for math.Abs(p.rise(p.reach)) < 0.5 && math.Abs(p.rise(-p.reach)) < 0.5 {
		p.reach *= 2
	}
	p.noise = p.measureNoise()
	// A second difference is about (h/reach)², and should be a million times the noise.
	p.h = p.reach / 1024
	for p.h < p.reach/8 && p.h < p.reach*math.Sqrt(1e6*p.noise) {
		p.h *= 2
	}
	return p
}

func ulp(x float64) float64 { return math.Nextafter(math.Abs(x), math.Inf(1)) - math.Abs(x) }

// rise returns log f̃(x + d) − log f̃(x).
func (p probe) rise(d float64) float64 { return dist.LogAt(p.f, p.x+d) - p.height }

// measureNoise takes third differences at points so close that only rounding
// is left in them. A small log f̃ may be the difference of two vast terms.
func (p probe) measureNoise() float64 {
	var x, y [16]float64
	spacing := max(1237*p.reach/(1<<32), ulp(p.x))
	for i := range x {
		x[i] = p.x + p.reach/16 + float64(i)*spacing // to one side of any kink at x
	}
	p.f.LogDensity(y[:], x[:])
	noise := ulp(1 + math.Abs(p.height))
	for i := range y[3:] {
		if third := math.Abs(y[i+3]-3*y[i+2]+3*y[i+1]-y[i]) / 8; third > noise && third < 1e-4 {
			noise = third
		}
	}
	return noise
}

func (p probe) first(h float64) float64  { return (p.rise(h) - p.rise(-h)) / (2 * h) }
func (p probe) second(h float64) float64 { return (p.rise(h) + p.rise(-h)) / (h * h) }

// extrapolate cancels the h² term in the error of a central difference (Richardson).
func extrapolate(difference func(h float64) float64, h float64) float64 {
	return (4*difference(h/2) - difference(h)) / 3
}

// parabola takes a derivative that is lost in rounding to be 0.
func (p probe) parabola() Parabola {
	q := Parabola{p.x, p.height, extrapolate(p.first, p.h), extrapolate(p.second, p.h)}
	if !(math.Abs(q.H)*p.h*p.h > 200*p.noise) || math.IsInf(q.H, 0) {
		q.H = 0
	}
	if math.IsNaN(q.Slope) || math.IsInf(q.Slope, 0) {
		q.Slope = 0
	}
	return q
}

// top says what is wrong, if anything, with a peak at x. At a smooth one the
// second difference is the same at every spacing, and on both sides.
func (p probe) top() Fault {
	near, far := extrapolate(p.second, p.h), extrapolate(p.second, 2*p.h)
	switch {
	case p.h < 2*ulp(p.x) || p.reach < 0x1p-190 || math.IsNaN(near+far) || math.IsInf(near+far, 0):
		return Kinked
	case min(math.Abs(p.rise(2*p.h)), math.Abs(p.rise(-2*p.h))) < 100*p.noise: // level, on one side at least
		return Flat
	case p.parabola().H == 0 || math.Abs(near)*p.reach*p.reach < 2e-5:
		return Flat
	case math.Abs(near-far) > 2e-3*math.Abs(near):
		if math.Abs(p.second(p.h)) < math.Abs(p.second(2*p.h)) {
			return Flat
		}
		return Kinked
	case near > 0:
		return Flat
	case p.lopsided(p.h/2) > max(0.01*-near, 0.75*p.lopsided(p.h)):
		return Kinked
	}
	return None
}

// lopsided returns how much the second differences to the left and right
// differ. That halves with h, unless the second derivative jumps at x.
func (p probe) lopsided(h float64) float64 {
	side := func(h float64) float64 { return (p.rise(2*h) - 2*p.rise(h)) / (h * h) }
	return math.Abs(side(h) - side(-h))
}
