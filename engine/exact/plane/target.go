package plane

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/vec"
	"carlo/engine/work"
)

// tolerance is the share of error above which an integral is not reported.
const tolerance = 1e-4

// Target is a density, with all that quadrature finds out about it.
type Target struct {
	// Log is the unnormalised log density of the first two coordinates. It is safe for concurrent use.
	Log         Func
	LogConstant float64
	// Peaks are the local maxima that were found, highest first.
	Peaks []Point
	// Marginals has one for each coordinate.
	Marginals []Marginal

	landmarks func(axis int, other float64) []float64
	maps      [2]sinhMap
	rules     []rule // each is a check on the others
	nodes     []node // of Log, highest first
}

// rule is points, end to end, each with its normalised log density and its share of the mass.
type rule struct{ x, log, mass []float64 }

func (r rule) expect(h func(x []float64) float64) (mean float64) {
	dim := len(r.x) / max(len(r.mass), 1)
	for i, mass := range r.mass {
		mean += mass * h(r.x[i*dim:][:dim])
	}
	return mean
}

// node is a normalised log density, and the share of the mass that has it.
type node struct{ log, mass float64 }

func highestFirst(nodes []node) []node {
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Compare(b.log, a.log) })
	return nodes
}

// integrate works in both orders, which gives both marginals, and a check on each other.
func (d density) integrate(maps [2]sinhMap) (*Target, error) {
	var sweeps [2]*sweep
	if err := work.Each(context.Background(), 2, func(_, axis int) { sweeps[axis] = d.sweep(axis, maps) }); err != nil {
		return nil, err
	}
	if err := cmp.Or(sweeps[0].fault, sweeps[1].fault); err != nil {
		return nil, err
	}
	t := &Target{Log: d.log, Peaks: d.peaks, landmarks: d.landmarks, maps: maps, Marginals: []Marginal{sweeps[0].marginal(), sweeps[1].marginal()}}
	t.LogConstant, _ = sweeps[0].outer.total(0)
	again, _ := sweeps[1].outer.total(0)
	x, y := t.Marginals[0].Moment(0, 0), t.Marginals[1].Moment(0, 0)
	switch {
	case math.IsInf(x, 1) || math.IsInf(y, 1):
		return nil, ErrDiverges
	case math.IsNaN(x + y):
		return nil, fmt.Errorf("%w: it falls too slowly, or its scales are too far apart", ErrUnknown)
	case !(max(sweeps[0].relativeError(), sweeps[1].relativeError(), math.Abs(t.LogConstant-again)) < tolerance) || max(sweeps[0].panels, sweeps[1].panels) > 2*mostPanels:
		return nil, fmt.Errorf("%w: it varies too fast", ErrUnknown)
	}
	t.rules = []rule{sweeps[0].rule(), sweeps[1].rule()}
	// Beside a pole, rows that hold the mass look negligible, and keep no nodes.
	if !(math.Abs(vec.Sum(t.rules[0].mass)-1) <= tolerance) {
		return nil, spike(d.peaks[0])
	}
	for i, mass := range t.rules[0].mass {
		if mass > 1e-9 {
			t.nodes = append(t.nodes, node{t.rules[0].log[i], mass})
		}
	}
	highestFirst(t.nodes)
	return t, nil
}

// maps centres and scales each axis on the peak that seems to hold most mass.
func (d density) maps() (best [2]sinhMap, err error) {
	most := math.Inf(-1)
	for i, p := range d.peaks {
		width, err := d.log.widths(p)
		if err != nil && i == 0 {
			return best, err
		}
		if bulk := d.log.At(p) + math.Log(width[0]*width[1]); err == nil && bulk > most+1e-6 {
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

// Expect returns the mean of a smooth function of every coordinate, or NaN if
// the rules differ on it by more than a trace of scale.
func (t *Target) Expect(h func(x []float64) float64, scale float64) float64 {
	mean := t.rules[0].expect(h)
	for _, r := range t.rules[1:] {
		if !(math.Abs(r.expect(h)-mean) < 3*tolerance*scale) {
			return math.NaN()
		}
	}
	return mean
}

// Correlation is that of the first two coordinates. It is NaN unless both variances are finite.
func (t *Target) Correlation() float64 {
	x, y := t.Marginals[0], t.Marginals[1]
	mean, scale := Point{x.Mean(), y.Mean()}, x.SD()*y.SD()
	if !num.Finite(scale) {
		return math.NaN()
	}
	return zeroIfTiny(t.Expect(func(p []float64) float64 { return (p[0] - mean[0]) * (p[1] - mean[1]) }, scale) / scale)
}

// zeroIfTiny makes 0 of a share that is within the quadrature's error of it.
func zeroIfTiny(share float64) float64 {
	if math.Abs(share) < 10*aim {
		return 0
	}
	return share
}

// Region is the set on which Log is at least Level.
type Region struct{ Level, Mass, Area float64 }

// Densest returns the smallest region that holds a share of the mass. Where
// the density is flat, it holds more than was asked.
func (t *Target) Densest(share float64) (r Region) {
	const flat = 1e-9
	for _, n := range t.nodes {
		if r.Mass >= share && n.log+t.LogConstant < r.Level {
			break
		}
		r = Region{n.log + t.LogConstant - flat, r.Mass + n.mass, r.Area + n.mass*math.Exp(-n.log)}
	}
	return r
}

// Distance returns the total variation between the target and a normalised
// density g: the most by which they differ on the probability of any event.
func (t *Target) Distance(g dist.Target) (tv float64) {
	r, dim := t.rules[0], g.Dim()
	for i, mass := range r.mass {
		tv += mass * max(0, -math.Expm1(g.LogDensity(r.x[i*dim:][:dim])-r.log[i]))
	}
	return zeroIfTiny(min(tv, 1))
}
