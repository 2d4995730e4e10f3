package plane

import (
	"context"
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/exact"
	"carlo/engine/vec"
)

const (
	// aim is the share of an integral that its error aims for.
	aim = 1e-6
	// negligible is the logarithm of a share too small to matter.
	negligible           = -25
	mostSplits, mostRows = 150, 6000
)

// effort is the error that a sweep aims for, the most that it may have, and a
// bound on its work, so that a hopeless formula is given up.
type effort struct {
	aim, tolerance float64
	mostPanels     int
	// outerEnd and innerEnd are the |t| out to which it goes.
	outerEnd, innerEnd float64
}

// sweep is ∫∫f with one axis outermost: an integral of integrals across the other.
type sweep struct {
	*Density
	effort
	ctx          context.Context
	axis         int
	outer, inner line
	// logPeak is about the logarithm of the inner integral through the peak.
	logPeak float64
	rows    map[float64]row
	fixed   [exact.Nodes]float64 // the outer coordinate of the row in hand
	panels  int
	err     error
}

// row is one inner integral, and those of its panels that count.
type row struct {
	logErr float64
	panels []panel
}

func (d *Density) sweep(ctx context.Context, axis int, e effort) *sweep {
	s, maps := &sweep{Density: d, effort: e, ctx: ctx, axis: axis, rows: map[float64]row{}}, d.maps
	centre := Point{maps[0].centre, maps[1].centre}
	s.logPeak = d.Log.At(centre) + math.Log(maps[1-axis].width)
	s.inner = line{sinhMap: maps[1-axis], f: s.across}
	s.outer = line{sinhMap: maps[axis], f: func(dst, at []float64) {
		for i, v := range at {
			dst[i] = s.row(v)
		}
	}}
	marks := d.landmarks(axis, 0)
	for _, p := range d.Peaks {
		marks = append(append(marks, p[axis]), d.landmarks(axis, p[1-axis])...)
	}
	s.outer.cover(s.outerEnd, marks)
	more := func(float64) bool { return s.panels <= s.mostPanels && len(s.rows) <= mostRows && ctx.Err() == nil }
	s.outer.refine(10*s.aim, 0, more)
	s.outer.refine(100*s.aim, 2, more) // for the variance
	s.outer.sort()
	return s
}

// across evaluates the row in hand.
func (s *sweep) across(dst, at []float64) {
	var coordinates [2][]float64
	coordinates[s.axis], coordinates[1-s.axis] = s.fixed[:len(at)], at
	s.Log(dst, coordinates[0], coordinates[1])
	s.panels++
	for i, v := range dst {
		if v < math.Inf(1) {
			continue
		}
		s.err = s.fault(Point{coordinates[0][i], coordinates[1][i]}, v)
		dst[i], s.panels = math.Inf(-1), s.mostPanels+1
	}
}

// row returns the logarithm of the inner integral at one outer coordinate.
func (s *sweep) row(at float64) float64 {
	if s.panels > 2*s.mostPanels || s.err != nil || s.ctx.Err() != nil {
		return math.Inf(-1)
	}
	runtime.Gosched() // so that keys and frames do not wait
	vec.Fill(s.fixed[:], at)
	marks := s.landmarks(1-s.axis, at)
	for _, p := range s.Peaks {
		marks = append(marks, p[1-s.axis])
	}
	s.inner.cover(s.innerEnd, marks)

	// A row far out counts for more, through its spacing and in the variance.
	floor, splits := s.logPeak+negligible-3*math.Abs(s.outer.t(at)), 0
	s.inner.refine(s.aim, 0, func(logMass float64) bool {
		splits++
		// A row that seems negligible gets a few tries at showing a peak between its nodes.
		return splits < 10 || splits < mostSplits && logMass > floor
	})
	logMass, logErr := s.inner.total(0)
	s.inner.panels = slices.DeleteFunc(s.inner.panels, func(p panel) bool { return !(logMass > floor && p.logMass > logMass+negligible) })
	s.rows[at] = row{logErr, slices.Clone(s.inner.panels)}
	return floats.LogSumExp([]float64{logMass, s.inner.slivers(marks)})
}

// relativeError returns the error of the whole, the rows' included, as a share of it.
func (s *sweep) relativeError() float64 {
	logMass, logErr := s.outer.total(0)
	relativeError := math.Exp(logErr - logMass)
	for _, p := range s.outer.panels {
		for i, at := range p.x {
			relativeError += p.dx[i] * math.Exp(s.rows[at].logErr-logMass)
		}
	}
	return relativeError
}

// marginal returns the distribution along the outer axis.
func (s *sweep) marginal() Marginal {
	logMass, _ := s.outer.total(0)
	m := Marginal{sinhMap: s.outer.sinhMap}
	for _, p := range s.outer.panels {
		for i, log := range p.logs {
			density := math.Exp(log - logMass)
			m.At, m.Density, m.mass = append(m.At, p.x[i]), append(m.Density, density), append(m.mass, density*p.dx[i])
		}
	}
	m.accumulate(exact.Nodes)
	return m
}

// rule returns the points of the whole rule that carry any mass.
func (s *sweep) rule() rule {
	logMass, _ := s.outer.total(0)
	most := 0
	for _, r := range s.rows {
		most += len(r.panels) * exact.Nodes
	}
	all := rule{make([]float64, 0, 2*most), make([]float64, 0, most), make([]float64, 0, most)}
	var point Point
	var logs, masses [exact.Nodes]float64
	for _, outer := range s.outer.panels {
		for i, at := range outer.x {
			for _, inner := range s.rows[at].panels {
				vec.Affine(logs[:], 1, inner.logs[:], -logMass)
				vec.Exp(masses[:], logs[:])
				for j, density := range masses {
					point[s.axis], point[1-s.axis] = at, inner.x[j]
					if mass := outer.dx[i] * inner.dx[j] * density; mass > 1e-16 {
						all.x, all.log, all.mass = append(all.x, point[:]...), append(all.log, logs[j]), append(all.mass, mass)
					}
				}
			}
		}
	}
	return all
}
