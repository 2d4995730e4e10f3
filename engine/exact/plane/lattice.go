package plane

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/work"
)

const (
	// depth is how far below the top, in logs, a lattice reaches.
	depth = 20
	// A lattice's spacing starts at this many sds, which is ample for a Gaussian.
	widest = 0.9
)

// Concave measures a smooth log-concave density in two or more dimensions, with
// about budget evaluations at most. Its plane is that of the first two coordinates.
//
// The trapezoid rule converges very fast for such a density. There is one
// lattice for each coordinate's marginal, and they are refined until they agree.
func Concave(f dist.Target, fit laplace.Fit, budget int) (*Integral, error) {
	d := float64(f.Dim())
	// The volume of a ball says how many points a Gaussian would need.
	need := d * math.Pow(math.Pi*2*depth/(widest*widest), d/2) / math.Gamma(d/2+1)
	var best []*lattice
	for spacing := widest; need < float64(budget) && disagreement(best) > 10*aim; spacing /= 1.5 {
		lattices := make([]*lattice, f.Dim())
		_ = work.Each(context.Background(), len(lattices), func(_, i int) { // nothing cancels it
			lattices[i] = newLattice(dist.Clone(f), fit, i, spacing, budget)
		})
		if slices.ContainsFunc(lattices, func(l *lattice) bool { return l.budget < 0 }) {
			break
		}
		best, need = lattices, 0
		for _, l := range lattices {
			need += float64(budget-l.budget) * math.Pow(1.5, d)
		}
	}
	if !(disagreement(best) < 3*tolerance) {
		return nil, fmt.Errorf("%w: quadrature would need too many points", ErrUnknown)
	}
	pair := &Density{Log: best[0].pair(), Peaks: []Point{Point(fit.Top.X)}, landmarks: func(int, float64) []float64 { return nil }}
	t := &Integral{Density: pair, LogConstant: best[0].logConstant}
	for _, l := range best {
		t.Marginals, t.rules = append(t.Marginals, l.marginal()), append(t.rules, l.rule)
	}
	t.maps = [2]sinhMap{t.Marginals[0].sinhMap, t.Marginals[1].sinhMap}
	t.nodes = highestFirst(best[0].pairNodes(t.Log))
	return t, nil
}

// disagreement is the most by which the lattices differ on the constant or, in sds, on a mean or sd.
func disagreement(lattices []*lattice) (worst float64) {
	if lattices == nil {
		return math.Inf(1)
	}
	first := lattices[0]
	for _, l := range lattices[1:] {
		worst = max(worst, math.Abs(l.logConstant-first.logConstant))
		for i, sd := range first.sds {
			worst = max(worst, math.Abs(l.means[i]-first.means[i])/sd, math.Abs(l.sds[i]/sd-1))
		}
	}
	return worst
}

// lattice has the points mode + spacing·L·k for whole k, where L·Lᵀ is the fit's
// covariance with one coordinate put first. That coordinate depends on k₀ alone.
type lattice struct {
	f      dist.Target
	origin []float64
	order  []int
	steps  mat.TriDense // spacing·L
	floor  float64
	budget int

	rule
	cells       [][2]int // each point's k₀ and k₁
	logConstant float64
	means, sds  []float64
}

func newLattice(f dist.Target, fit laplace.Fit, first int, spacing float64, budget int) *lattice {
	d := f.Dim()
	l := &lattice{f: f, origin: slices.Clone(fit.Top.X), floor: fit.Top.Height - depth, budget: budget}
	for i := range d {
		l.order = append(l.order, (first+i)%d)
		// Lattices that shared their points would share their errors.
		l.origin[i] += float64(first) / float64(d) * spacing * fit.Gaussian.SD(i)
	}
	cov := mat.NewSymDense(d, nil)
	cov.SubsetSym(fit.Gaussian.Cov, l.order)
	l.steps.ScaleTri(spacing, laplace.NewGaussian(l.origin, cov).Chol)
	l.scan(0, make([]int, d), make([]float64, d))

	if l.budget < 0 {
		return l
	}
	sum := floats.LogSumExp(l.log)
	l.logConstant = sum
	for i := range d {
		l.logConstant += math.Log(l.steps.At(i, i))
	}
	for i, log := range l.log {
		l.mass, l.log[i] = append(l.mass, math.Exp(log-sum)), log-l.logConstant
	}
	for i := range d {
		mean := l.expect(func(x []float64) float64 { return x[i] })
		l.means, l.sds = append(l.means, mean), append(l.sds, math.Sqrt(l.expect(func(x []float64) float64 { return (x[i] - mean) * (x[i] - mean) })))
	}
	return l
}

// scan visits the points that share k[:level] and are above the floor. It works
// outwards from k, which it leaves at the highest of them, and returns that height.
func (l *lattice) scan(level int, k []int, x []float64) float64 {
	if level == len(k) {
		l.budget--
		log := l.f.LogDensity(x)
		if log > l.floor {
			l.x, l.log, l.cells = append(l.x, x...), append(l.log, log), append(l.cells, [2]int(k))
		}
		return log
	}
	visit := func(k []int) float64 {
		i := l.order[level]
		x[i] = l.origin[i]
		for j, n := range k[:level+1] {
			x[i] += l.steps.At(level, j) * float64(n)
		}
		return l.scan(level+1, k, x)
	}
	middle := visit(k)
	top, best := middle, slices.Clone(k)
	for _, way := range []int{-1, 1} {
		next, last := slices.Clone(k), middle
		for falling := false; l.budget >= 0 && (last > l.floor || !falling); {
			next[level] += way
			log := visit(next)
			falling, last = !(log > last), log
			if log > top {
				top = log
				copy(best, next)
			}
		}
	}
	copy(k, best)
	return top
}

// sums adds up the mass over all but k₀ or, for a pair, k₀ and k₁.
func (l *lattice) sums(pair bool) (g grid) {
	var hi [2]int
	for _, k := range l.cells {
		g.lo, hi = [2]int{min(g.lo[0], k[0]), min(g.lo[1], k[1])}, [2]int{max(hi[0], k[0]), max(hi[1], k[1])}
	}
	cell := l.steps.At(0, 0) * l.steps.At(1, 1)
	if !pair {
		g.lo[1], hi[1], cell = 0, 0, l.steps.At(0, 0)
	}
	g.logs = mat.NewDense(hi[0]-g.lo[0]+1, hi[1]-g.lo[1]+1, nil)
	for i, k := range l.cells {
		row, column := k[0]-g.lo[0], min(max(k[1], g.lo[1]), hi[1])-g.lo[1]
		g.logs.Set(row, column, g.logs.At(row, column)+l.mass[i]/cell)
	}
	g.logs.Apply(func(_, _ int, density float64) float64 { return math.Log(density) }, g.logs)
	return g
}

// grid is a log density at whole k, from lo on.
type grid struct {
	logs *mat.Dense
	lo   [2]int
}

func (g grid) at(i, j int) float64 {
	raw := g.logs.RawMatrix()
	i, j = i-g.lo[0], j-g.lo[1]
	if i < 0 || j < 0 || i >= raw.Rows || j >= raw.Cols {
		return math.Inf(-1)
	}
	return raw.Data[i*raw.Stride+j]
}

// interpolate is Lagrange's polynomial through the six values about u, or
// through as many as are finite.
func interpolate(value func(k int) float64, u float64) float64 {
	if !(math.Abs(u) < 1e6) {
		return math.Inf(-1)
	}
	k := int(math.Floor(u))
	values, lo, hi := [6]float64{2: value(k), 3: value(k + 1)}, 2, 3
	if math.IsInf(values[2]+values[3], -1) {
		return math.Inf(-1)
	}
	for ; lo > 0; lo, hi = lo-1, hi+1 {
		values[lo-1], values[hi+1] = value(k+lo-3), value(k+hi-1)
		if math.IsInf(values[lo-1]+values[hi+1], -1) {
			break
		}
	}
	return lagrange([]float64{-2, -1, 0, 1, 2, 3}[lo:hi+1], values[lo:hi+1], u-float64(k))
}

// marginal returns the distribution of the lattice's first coordinate.
func (l *lattice) marginal() Marginal {
	const parts = 8
	g, i, step := l.sums(false), l.order[0], l.steps.At(0, 0)
	m := Marginal{sinhMap: sinhMap{l.means[i], l.sds[i]}}
	for n := range parts * (g.logs.RawMatrix().Rows - 1) {
		u := float64(g.lo[0]) + float64(n)/parts
		density := math.Exp(interpolate(func(k int) float64 { return g.at(k, 0) }, u))
		m.At, m.Density, m.mass = append(m.At, l.origin[i]+step*u), append(m.Density, density), append(m.mass, 0)
		if n%parts == 0 { // the places between serve the curve, but would only blur the moments
			m.mass[n] = density * step
		}
	}
	m.accumulate(len(m.At))
	return m
}

// pair returns the marginal log density of the first two coordinates, on the scale of f.
func (l *lattice) pair() Func {
	g, origin, logConstant := l.sums(true), l.origin, l.logConstant
	across, shear, up := l.steps.At(0, 0), l.steps.At(1, 0), l.steps.At(1, 1)
	return func(dst, x, y []float64) {
		for n := range dst {
			u := (x[n] - origin[0]) / across
			v := (y[n] - origin[1] - shear*u) / up
			dst[n] = logConstant + interpolate(func(i int) float64 { return interpolate(func(j int) float64 { return g.at(i, j) }, v) }, u)
		}
	}
}

// pairNodes returns an even rule for the pair's density, fine enough to place contours.
func (l *lattice) pairNodes(log Func) (nodes []node) {
	const points = 70
	g := l.sums(true)
	rows, columns := g.logs.Dims()
	du, dv := float64(rows)/points, float64(columns)/points
	for n := range points * points {
		u, v := float64(g.lo[0])+du*float64(n/points), float64(g.lo[1])+dv*float64(n%points)
		p := Point{l.origin[0] + l.steps.At(0, 0)*u, l.origin[1] + l.steps.At(1, 0)*u + l.steps.At(1, 1)*v}
		if height := log.At(p) - l.logConstant; height > math.Inf(-1) {
			nodes = append(nodes, node{height, math.Exp(height) * du * dv * l.steps.At(0, 0) * l.steps.At(1, 1)})
		}
	}
	return nodes
}
