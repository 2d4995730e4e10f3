package formula

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"carlo/engine/exact"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// A formula says where its own features are. However narrow the peak of
// exp(−(x−500)²/0.02), the part x−500 is plainly zero there; a jump is where
// the sides of a comparison cross; a pole is where a divisor is zero.
type surveyor struct {
	grid  []float64 // sorted, and including the landmarks so far
	found []float64
	seen  map[visit]bool
}

type visit struct {
	node     *node
	singular bool
}

const (
	maxLandmarks = 4000
	maxSingular  = 48 // of one part: those nearest zero are kept
	maxSmooth    = 8  // a part with more is oscillating, which quadrature can see for itself
)

func findLandmarks(tree *node) []float64 {
	s := surveyor{seen: map[visit]bool{}}
	s.survey(tree, false)
	return s.found
}

// survey looks at n after its parts. singular says that the formula may jump,
// bend or blow up where n is zero.
func (s *surveyor) survey(n *node, singular bool) {
	if s.seen[visit{n, singular}] || len(s.found) >= maxLandmarks {
		return
	}
	s.seen[visit{n, singular}] = true
	switch n.op {
	case opVariable:
		s.note(0)
	case opAdd, opSub:
		s.surveySum(n, singular)
	case opLess, opLessEq:
		s.survey(combine(opSub, n.args[0], n.args[1]), true)
	case opMul, opIf:
		for _, arg := range n.args {
			s.survey(arg, singular)
		}
	case opDiv:
		s.survey(n.args[0], singular)
		s.survey(n.args[1], true)
	case opPow:
		p, constant := n.args[1].plain()
		s.survey(n.args[0], singular || !constant || p < 0 || p != math.Trunc(p))
		s.survey(n.args[1], false)
	case opCall:
		s.surveyCall(n, singular)
	}
}

func (s *surveyor) surveyCall(n *node, singular bool) {
	arg := n.args[0]
	s.survey(arg, n.calls(abs) || n.calls(sqrt) || n.calls(log))
	switch {
	case n.calls(tan):
		s.survey(apply(cos, arg), true)
	case n.calls(log1p):
		s.survey(combine(opAdd, number(1), arg), true)
	}
	if n.calls(log) || singular && !n.calls(exp) && !n.calls(abs) && !n.calls(sqrt) {
		s.noteZeros(newFunction("", n), singular)
	}
}

func (s *surveyor) surveySum(n *node, singular bool) {
	parts, constant := n.linear()
	if len(parts) == 1 && parts[0].node.op == opVariable {
		s.note(-constant / parts[0].by)
		return
	}
	positive := constant >= 0
	for _, p := range parts {
		s.survey(p.node, false)
		positive = positive && p.by > 0 && p.node.nonNegative()
		if p.node.op == opMul && p.node.canUnderflow() {
			term := newKernel("", p.node)
			s.notePeaks(func(dst, x []float64) { term.LogDensity(dst, x, math.Inf(-1), math.Inf(1)) })
		}
	}
	if positive {
		return
	}
	sum := newFunction("", n)
	s.notePeaks(sum.Eval)
	s.notePeaks(sum.negated)
	s.noteZeros(sum, singular)
}

// nonNegative reports whether n is plainly never below zero.
func (n *node) nonNegative() bool {
	switch n.op {
	case opNumber:
		return n.value.m >= 0
	case opMul, opDiv:
		return n.args[0].nonNegative() && n.args[1].nonNegative()
	case opPow:
		return n.args[1].is(2) && n.args[0].op == opVariable
	}
	return n.op == opNamed || n.calls(exp) || n.isTest()
}

func (s *surveyor) note(xs ...float64) {
	for _, x := range xs {
		if num.Finite(x) && !slices.Contains(s.found, x) {
			s.found = append(s.found, x+0)
			s.grid = nil
		}
	}
}

// baseGrid is even near zero and geometric far from it.
var baseGrid = sync.OnceValue(func() (grid []float64) {
	for x := 0x1p-40; x < 0x1p60; x += gridStep(x) {
		grid = append(grid, -x, x)
	}
	slices.Sort(grid)
	return grid
})

// points returns the base grid with the landmarks so far.
func (s *surveyor) points() []float64 {
	if s.grid != nil {
		return s.grid
	}
	s.grid = append(make([]float64, 0, len(baseGrid())+len(s.found)), baseGrid()...)
	for _, x := range s.found {
		if i, there := slices.BinarySearch(s.grid, x); !there {
			s.grid = slices.Insert(s.grid, i, x)
		}
	}
	return s.grid
}

func gridStep(x float64) float64 {
	if x < 0.125 || x > 4096 {
		return x
	}
	return max(0.125, x/16)
}

func (s *surveyor) notePeaks(f exact.Func) {
	for _, p := range exact.FewPeaks(f, s.points(), maxSmooth) {
		s.note(p.X)
	}
}

func (s *surveyor) noteZeros(f *function, singular bool) {
	brackets := f.crossings(s.points())
	if !singular && len(brackets) > maxSmooth {
		return
	}
	slices.SortFunc(brackets, func(a, b [2]float64) int { return cmp.Compare(math.Abs(a[0]), math.Abs(b[0])) })
	s.note(f.zerosBetween(brackets[:min(len(brackets), maxSingular)])...)
}

// Troughs returns the points at which an oscillating factor of the formula
// comes nearest to zero: those that show on a sorted grid or on the formula's own.
func (k *Kernel) Troughs(grid []float64) (at []float64) {
	const most = 64
	var visit func(n *node)
	visit = func(n *node) {
		switch {
		case !n.has(func(n *node) bool { return n.calls(sin) || n.calls(cos) || n.calls(tan) }) || n.isTest() || n.calls(exp):
		case n.op == opMul:
			visit(n.args[0])
			visit(n.args[1])
		case n.op == opDiv || n.op == opPow || n.calls(abs) || n.calls(sqrt):
			visit(n.args[0])
		default:
			size := newFunction("", apply(abs, n))
			for _, points := range [][]float64{grid, new(surveyor).points()} {
				for _, p := range exact.Peaks(size.negated, points, most) {
					at = append(at, p.X)
				}
			}
		}
	}
	visit(k.tree)
	return slices.DeleteFunc(at, func(x float64) bool { return math.Abs(x) > 1e6 }) // beyond, a phase has too few digits
}

func (f *function) negated(dst, x []float64) {
	f.Eval(dst, x)
	vec.Affine(dst, -1, dst, 0)
}

// crossings returns the neighbours on a grid between which f is zero.
func (f *function) crossings(grid []float64) (brackets [][2]float64) {
	values := make([]float64, len(grid))
	f.Eval(values, grid)
	for i := range len(grid) - 1 {
		if a, b := values[i], values[i+1]; a < 0 && b > 0 || a > 0 && b < 0 || i > 0 && a == 0 && b != 0 && values[i-1] != 0 {
			brackets = append(brackets, [2]float64{grid[i], grid[i+1]})
		}
	}
	return brackets
}

// zerosBetween bisects all the brackets together, down to neighbouring floats.
func (f *function) zerosBetween(brackets [][2]float64) []float64 {
	n := len(brackets)
	lo, hi, mid, atLo, atMid := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for i, b := range brackets {
		lo[i], hi[i] = b[0], b[1]
	}
	f.Eval(atLo, lo)
	for range 100 {
		narrowing := false
		for i := range mid {
			if atLo[i] == 0 {
				hi[i] = lo[i]
			}
			mid[i] = (lo[i] + hi[i]) / 2
			narrowing = narrowing || lo[i] < mid[i] && mid[i] < hi[i]
		}
		if !narrowing {
			break
		}
		f.Eval(atMid, mid)
		for i, v := range atMid {
			if cmp.Compare(v, 0) == cmp.Compare(atLo[i], 0) {
				lo[i] = mid[i]
			} else {
				hi[i] = mid[i]
			}
		}
	}
	return hi
}
