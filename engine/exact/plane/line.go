package plane

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/exact"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// sinhMap is the change of variable x = centre + width·sinh t. It
// is even across the peak, and logarithmic in the tails.
type sinhMap struct{ centre, width float64 }

func (r sinhMap) t(x float64) float64 { return math.Asinh((x - r.centre) / r.width) }

// firstEdges are the values of |t| at which the first panels end.
var firstEdges = []float64{0, 1.25, 2.5, 5, nearTail, farTail, horizon, innerHorizon}

// An integral exists if its part from farTail to the horizon is less than that
// from nearTail to farTail. The horizon is 2·10⁸ widths out.
const nearTail, farTail, horizon = 10, 15, 20

// innerHorizon is further out, so that a row at the horizon still has its own tails.
const innerHorizon = 27

// finest is the least distance in t at which two landmarks get a panel between them.
const finest = 1e-12

// panel is the stretch of a line from t = lo to hi.
type panel struct {
	lo, hi float64
	// reach is about the logarithm of its distance from the centre, in widths.
	reach float64
	// logs is the integrand at x, and dx each node's weight.
	x, dx, logs     [exact.Nodes]float64
	logMass, logErr float64
}

// line is an integral along one axis. A plane needs hundreds of them, so it
// looks only where it is told to, where package exact would search at every scale.
type line struct {
	sinhMap
	f      exact.Func
	panels []panel
	values [exact.Nodes]float64
}

// add appends the panel from lo to hi.
func (l *line) add(lo, hi float64) *panel {
	l.panels = append(l.panels, panel{lo: lo, hi: hi, reach: max(-lo, hi)})
	p, values := &l.panels[len(l.panels)-1], l.values[:]
	nodes, weights := exact.Rule()
	// The end nodes stand just inside, so that a jump between panels belongs to neither.
	vec.Affine(values, (1-1e-11)*(hi-lo)/2, nodes, (lo+hi)/2)
	vec.Exp(values, values)
	for i, e := range values {
		p.x[i], p.dx[i] = l.centre+l.width*(e-1/e)/2, l.width*(e+1/e)*(hi-lo)/4
	}
	l.f(p.logs[:], p.x[:])
	top := vec.Max(p.logs[:])
	p.logMass, p.logErr = top, top
	if num.Finite(top) {
		vec.Affine(values, 1, p.logs[:], -top)
		vec.Exp(values, values)
		vec.Mul(values, values, p.dx[:])
		p.logMass, p.logErr = top+math.Log(vec.Dot(values, weights)), top+math.Log(exact.Roughness(values))
	}
	vec.Mul(p.dx[:], p.dx[:], weights)
	return p
}

// cover lays panels out to |t| = end, with an edge at each landmark.
func (l *line) cover(end float64, landmarks []float64) {
	l.panels = l.panels[:0]
	for _, side := range []float64{-1, 1} {
		edges := slices.Clone(firstEdges)
		for _, x := range landmarks {
			edges = append(edges, max(side*l.t(x), 0))
		}
		slices.Sort(edges)
		edges = slices.CompactFunc(edges, func(a, b float64) bool { return math.Abs(a-b) < finest })
		for i := 1; i < len(edges) && edges[i] <= end; i++ {
			l.add(min(side*edges[i-1], side*edges[i]), max(side*edges[i-1], side*edges[i]))
		}
	}
}

// slivers returns the logarithm of the integral between landmarks that are too
// close for a panel. A support that narrows for ever can have a heavy tail there.
func (l *line) slivers(landmarks []float64) float64 {
	sum := math.Inf(-1)
	slices.Sort(landmarks)
	for i := 1; i < len(landmarks); i++ {
		if lo, hi := landmarks[i-1], landmarks[i]; lo < hi && l.t(hi)-l.t(lo) < finest {
			v := l.values[:2]
			v[1] = (lo + hi) / 2
			l.f(v[:1], v[1:])
			sum = floats.LogSumExp([]float64{sum, v[0] + math.Log(hi-lo)})
		}
	}
	return sum
}

// total returns the logarithms of ∫f·|x|^power and of its error, the power being only roughly applied.
func (l *line) total(power float64) (logMass, logErr float64) {
	top := math.Inf(-1)
	for i := range l.panels {
		top = max(top, l.panels[i].logMass+power*l.panels[i].reach)
	}
	if !num.Finite(top) {
		return top, top
	}
	var mass, err float64
	for i := range l.panels {
		if p := &l.panels[i]; p.logMass+power*p.reach > top-40 {
			mass += math.Exp(p.logMass + power*p.reach - top)
			err += math.Exp(p.logErr + power*p.reach - top)
		}
	}
	return top + math.Log(mass), top + math.Log(err)
}

// refine halves the worst panel until total(power) is good to a share `aim`,
// or until more, which is told that total, says to stop.
func (l *line) refine(aim, power float64, more func(logMass float64) bool) {
	for {
		logMass, logErr := l.total(power)
		if !(logErr > logMass+math.Log(aim)) || !more(logMass) {
			return
		}
		worst := 0
		for i := range l.panels {
			if p, q := &l.panels[i], &l.panels[worst]; p.logErr+power*p.reach > q.logErr+power*q.reach {
				worst = i
			}
		}
		lo, hi, last := l.panels[worst].lo, l.panels[worst].hi, len(l.panels)-1
		if hi-lo < 1e-13 {
			return
		}
		l.panels[worst], l.panels = l.panels[last], l.panels[:last]
		l.add(lo, (lo+hi)/2)
		l.add((lo+hi)/2, hi)
	}
}

func (l *line) sort() {
	slices.SortFunc(l.panels, func(a, b panel) int { return cmp.Compare(a.lo, b.lo) })
}
