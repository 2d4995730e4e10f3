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

// Integral is all that quadrature finds out about a density.
type Integral struct {
	// Density is that of the first two coordinates.
	*Density
	LogConstant float64
	// Marginals has one for each coordinate.
	Marginals []Marginal

	rules []rule // each is a check on the others
	nodes []node // of Log, highest first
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

// Integrate finds the exact answers. It may take seconds, and stops when ctx ends.
func (d *Density) Integrate(ctx context.Context) (*Integral, error) {
	return d.integrate(ctx, effort{aim, tolerance, 200_000, horizon, innerHorizon})
}

// Rough is Integrate to two digits or so, in a few milliseconds: good for
// choosing a step, but not for showing. It does not follow landmarks from row
// to row, which is the slow part, and so may miss a narrow feature.
func (d *Density) Rough() (*Integral, error) {
	const mostLandmarks = 8
	var fixed [2][]float64
	for axis := range fixed {
		if marks := d.landmarks(axis, d.Peaks[0][1-axis]); len(marks) <= mostLandmarks {
			fixed[axis] = marks
		}
	}
	rough := *d
	rough.landmarks = func(axis int, _ float64) []float64 { return slices.Clone(fixed[axis]) }
	// The far tails, where formulas overflow and are slow, are left out unless they hold a peak.
	end := float64(nearTail)
	if slices.ContainsFunc(d.Peaks, func(p Point) bool { return max(math.Abs(d.maps[0].t(p[0])), math.Abs(d.maps[1].t(p[1]))) > end-1 }) {
		end = horizon
	}
	return rough.integrate(context.Background(), effort{1e-3, 0.05, 10_000, end, end})
}

// integrate works in both orders, which gives both marginals, and a check on each other.
func (d *Density) integrate(ctx context.Context, e effort) (*Integral, error) {
	if d.Unknown != nil {
		return nil, d.Unknown
	}
	var sweeps [2]*sweep
	if err := work.Each(ctx, 2, func(_, axis int) { sweeps[axis] = d.sweep(ctx, axis, e) }); err != nil {
		return nil, err
	}
	if err := cmp.Or(sweeps[0].err, sweeps[1].err); err != nil {
		return nil, err
	}
	t := &Integral{Density: d, Marginals: []Marginal{sweeps[0].marginal(), sweeps[1].marginal()}}
	t.LogConstant, _ = sweeps[0].outer.total(0)
	again, _ := sweeps[1].outer.total(0)
	x, y := t.Marginals[0].Moment(0, 0), t.Marginals[1].Moment(0, 0)
	switch {
	case math.IsInf(x, 1) || math.IsInf(y, 1):
		return nil, ErrDiverges
	case math.IsNaN(x + y):
		return nil, fmt.Errorf("%w: it falls too slowly, or its scales are too far apart", ErrUnknown)
	case !(max(sweeps[0].relativeError(), sweeps[1].relativeError(), math.Abs(t.LogConstant-again)) < e.tolerance) || max(sweeps[0].panels, sweeps[1].panels) > 2*e.mostPanels:
		return nil, fmt.Errorf("%w: it varies too fast", ErrUnknown)
	}
	t.rules = []rule{sweeps[0].rule(), sweeps[1].rule()}
	// Beside a pole, rows that hold the mass look negligible, and keep no nodes.
	if !(math.Abs(vec.Sum(t.rules[0].mass)-1) <= e.tolerance) {
		return nil, spike(d.Peaks[0])
	}
	for i, mass := range t.rules[0].mass {
		if mass > 1e-9 {
			t.nodes = append(t.nodes, node{t.rules[0].log[i], mass})
		}
	}
	highestFirst(t.nodes)
	return t, nil
}

// Expect returns the mean of a smooth function of every coordinate, or NaN if
// the rules differ on it by more than a trace of scale.
func (t *Integral) Expect(h func(x []float64) float64, scale float64) float64 {
	mean := t.rules[0].expect(h)
	for _, r := range t.rules[1:] {
		if !(math.Abs(r.expect(h)-mean) < 3*tolerance*scale) {
			return math.NaN()
		}
	}
	return mean
}

// Correlation is that of the first two coordinates. It is NaN unless both variances are finite.
func (t *Integral) Correlation() float64 {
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
func (t *Integral) Densest(share float64) (r Region) {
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
func (t *Integral) Distance(g dist.Target) (tv float64) {
	r, dim := t.rules[0], g.Dim()
	for i, mass := range r.mass {
		tv += mass * max(0, -math.Expm1(g.LogDensity(r.x[i*dim:][:dim])-r.log[i]))
	}
	return zeroIfTiny(min(tv, 1))
}
