package dist

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"carlo/engine/exact"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// The reasons why no M has f ≤ M·g, for errors.Is.
var (
	ErrTails   = errors.New("the proposal's tails are lighter than the target's")
	ErrSupport = errors.New("the proposal misses part of the target's support")
	ErrPole    = errors.New("the target outgrows any multiple of the proposal")
)

// Sup is the supremum of a ratio of densities.
type Sup struct {
	LogM float64
	At   float64 // ±Inf where it is only approached in a tail
}

// SupRatio returns the supremum of f̃/g̃, the kernels as LogDensity gives them.
// Its error is one of the three above, or ErrUnknown.
func SupRatio(f, g Density) (Sup, error) {
	if err := sameKind(f, g); err != nil {
		return Sup{}, err
	}
	find := continuousSup
	if IsDiscrete(f) {
		find = discreteSup
	}
	peak, err := find(f, g, logRatio(f, 1, g, math.Inf(1)))
	fault, unbounded := errors.AsType[*exact.Fault](err)
	switch {
	case err == nil:
		return Sup{peak.Log + f.LogConstant() - g.LogConstant(), peak.X}, nil
	case !unbounded || errors.Is(err, ErrUnknown):
		return Sup{}, err
	case num.Finite(fault.X):
		return Sup{}, fmt.Errorf("%w %s", ErrPole, fault.Where())
	}
	return Sup{}, fmt.Errorf("%w: f/g grows without bound %s", ErrTails, fault.Where())
}

func sameKind(f, g Density) error {
	switch {
	case IsDiscrete(f) && !IsDiscrete(g):
		return fmt.Errorf("%w: the target is discrete, so the proposal must be too", ErrSupport)
	case IsDiscrete(g) && !IsDiscrete(f):
		return fmt.Errorf("%w: the target is continuous, so the proposal must be too", ErrSupport)
	}
	return nil
}

func continuousSup(f, g Density, ratio exact.Func) (exact.Peak, error) {
	support, zeros := f.Support(), zerosOf(f)
	for _, zero := range zerosOf(g) {
		if missed := zero.intersect(support); hasMass(f, zeros, missed) {
			return exact.Peak{}, fmt.Errorf("%w: it is zero from %s to %s", ErrSupport, numberText(missed.Lo), numberText(missed.Hi))
		}
	}
	near, far := tailPoints(f, g)
	grid := slices.DeleteFunc(slices.Concat(of(f).grid(), of(g).grid(), near), func(x float64) bool { return x <= support.Lo || x >= support.Hi })
	slices.Sort(grid)
	var troughs []float64
	if k := of(g).formula; k != nil {
		troughs = k.Troughs(grid)
	}
	// If g has zeros, name the one that is nearest to f's mass.
	median := QuantileAt(f, 0.5)
	slices.SortFunc(troughs, func(a, b float64) int { return cmp.Compare(math.Abs(a-median), math.Abs(b-median)) })
	if len(troughs) > 0 {
		if _, err := exact.Sup(ratio, support.anchors(troughs[:1]), nil); errors.Is(err, exact.ErrUnbounded) {
			return exact.Peak{}, err
		}
	}
	peak, err := exact.Sup(ratio, support.anchors(landmarksOf(f, g), troughs), grid)
	if err != nil || far == nil {
		return peak, err
	}
	logs := make([]float64, len(grid)+len(far))
	ratio(logs, append(grid, far...))
	highest, logs := vec.Max(logs[:len(grid)]), logs[len(grid):]
	for i, v := range logs {
		if v > highest+3 {
			return peak, &exact.Fault{Reason: exact.ErrUnbounded, X: far[i] * math.Inf(1)}
		}
	}
	if vec.Max(logs) > peak.Log+1e-3 {
		return peak, fmt.Errorf("%w: f/g may go on growing in a tail", ErrUnknown)
	}
	return peak, nil
}

// tailPoints returns uneven points across the tails, if f or g has steps. The
// points that exact.Sup tries there are round numbers, and so all in one phase.
func tailPoints(f, g Density) (near, far []float64) {
	if stepsOf(f) == nil && stepsOf(g) == nil {
		return nil, nil
	}
	const farthest, rate = 1e9, 1.0101
	start := max(math.Abs(QuantileAt(f, 0.01)), math.Abs(QuantileAt(f, 0.99)))
	for x := start; x < farthest; x *= rate {
		if x < math.Sqrt(start*farthest) {
			near = append(near, -x, x)
		} else {
			far = append(far, -x, x)
		}
	}
	return near, far
}

// hasMass reports whether d, which has these zeros, is above zero on more than a sliver of v.
func hasMass(d Density, zeros []Interval, v Interval) bool {
	const sliver = 1e-12 // the precision of a jump, as a share of its place
	v.Lo, v.Hi = max(v.Lo*(1-sliver), v.Lo*(1+sliver)), min(v.Hi*(1-sliver), v.Hi*(1+sliver))
	if v.empty() || slices.ContainsFunc(zeros, func(zero Interval) bool { return zero.Covers(v) }) {
		return false
	}
	// Far out, the zeros of a formula with steps are not listed.
	if num.Finite(v.Hi-v.Lo) && d.CDF(v.Hi)-d.CDF(v.Lo) < 1e-12 && stepsOf(d) != nil {
		return LogAt(d, (v.Lo+v.Hi)/2) > math.Inf(-1)
	}
	return true
}

func discreteSup(f, g Density, ratio exact.Func) (exact.Peak, error) {
	points, stretches := Atoms(f, Line), [][2]float64(nil)
	if of(f).discrete.formula != nil {
		points, stretches = exact.Windows(f.Support().Lo, f.Support().Hi, landmarksOf(f, g), 2048)
	}
	best := exact.Peak{Log: math.Inf(-1)}
	var tailErr error
	for _, s := range stretches {
		peak, err := exact.Sup(ratio, exact.Anchors(s[0], s[1], nil), nil)
		switch {
		case err != nil:
			tailErr = err
		case num.Finite(peak.X):
			points = append(points, math.Floor(peak.X), math.Ceil(peak.X))
		case peak.Log > best.Log:
			best = peak
		}
	}
	logs := make([]float64, len(points))
	ratio(logs, points)
	for i, v := range logs {
		// A law's formula may go on between its values, so ask the law itself.
		if LogAt(f, points[i]) > math.Inf(-1) && math.IsInf(LogAt(g, points[i]), -1) {
			return best, fmt.Errorf("%w: it never gives %s", ErrSupport, numberText(points[i]))
		}
		if v > best.Log+1e-12 {
			best = exact.Peak{X: points[i], Log: v}
		}
	}
	return best, tailErr
}

// logRatio returns log(f^power / g) for the normalised densities, or else
// whereGIsZero. Far out, where it is a small difference of vast logs, it is Lost.
func logRatio(f Density, power float64, g Density, whereGIsZero float64) exact.Func {
	return combined(normalised(f), normalised(g), func(logF, logG float64) float64 {
		switch r := power*logF - logG; {
		case math.IsNaN(r) || math.Abs(logG) > 1e8*max(1, math.Abs(r)):
			return exact.Lost
		case math.IsInf(logG, -1):
			return whereGIsZero
		default:
			return r
		}
	})
}

// zerosOf returns the stretches of the line on which d is zero, in order.
func zerosOf(d Density) (zeros []Interval) {
	extent, reached := extentOf(of(d)), math.Inf(-1)
	slices.SortFunc(extent, func(a, b Interval) int { return cmp.Compare(a.Lo, b.Lo) })
	for _, v := range append(extent, Interval{Lo: math.Inf(1), Hi: math.Inf(1)}) {
		if v.Lo > reached {
			zeros = append(zeros, Interval{Lo: reached, Hi: v.Lo})
		}
		reached = max(reached, v.Hi)
	}
	return zeros
}

// extentOf returns the stretches on which d is positive. They may overlap.
func extentOf(d *density) (extent []Interval) {
	for _, part := range d.parts {
		extent = append(extent, extentOf(of(part))...)
	}
	if extent != nil {
		return extent
	}
	rest := d.support
	for _, gap := range d.gaps {
		extent, rest.Lo = append(extent, Interval{Lo: rest.Lo, Hi: gap.Lo}), gap.Hi
	}
	return append(extent, rest)
}
