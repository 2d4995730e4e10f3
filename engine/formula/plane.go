package formula

import (
	"math"
	"slices"
	"sync"

	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
)

// Plane is a formula in x and y read as an unnormalised density.
type Plane struct {
	source   *function
	logForm  *autodiff.Program
	gradient func() *autodiff.Program
	surveys  [2]func() *axisSurvey
	// gate is 0 where comparisons switch the whole formula off. It is nil if none can.
	gate *autodiff.Program
	// addends are the logarithms of the terms of a sum that has no negative one, and otherwise nil.
	addends []*autodiff.Program
	names   []string
	counts  bool
}

// ParsePlane reads a formula in x and y. Its error is an *Error.
func ParsePlane(text string) (*Plane, error) {
	reader := parser{scope: scope{names: []string{"x", "y"}}}
	tree, err := reader.parse(text)
	if err != nil {
		return nil, err
	}
	p := newPlane(text, tree)
	p.names, p.counts = reader.names, reader.counts || tree.has((*node).marksCount)
	return p, nil
}

// Counts reports whether a variable is written as a whole number, as in choose(10,x) or dpois(x,y).
func (p *Plane) Counts() bool { return p.counts }

// Names returns what the text that was parsed calls x and y.
func (p *Plane) Names() []string { return p.names }

// LogAt returns a function that is LogDensity at one point, and quicker. Each goroutine needs its own.
func (p *Plane) LogAt() func(point []float64) float64 {
	y, _ := logAtPoint(p.source.tree)
	m := autodiff.Compile(y).NewMachine()
	return func(point []float64) float64 {
		m.Run(point)
		if v := m.Output(0)[0]; num.Finite(v) {
			return v
		}
		return p.source.tree.limitAt(point[0], point[1]).log()
	}
}

func newPlane(text string, tree *node) *Plane {
	p := &Plane{source: newFunction(text, tree), logForm: compileLog(tree)}
	p.gradient = sync.OnceValue(func() *autodiff.Program {
		y, inputs := logAtPoint(tree)
		return autodiff.Compile(append([]*autodiff.Node{y}, autodiff.Gradient(y, inputs...)...)...)
	})
	for axis := range p.surveys {
		p.surveys[axis] = sync.OnceValue(func() *axisSurvey { return newAxisSurvey(tree, axis) })
	}
	if gate := tree.gate(); gate.op != opNumber {
		p.gate = newFunction("", gate).program()
	}
	if parts, constant := tree.linear(); len(parts) > 1 && constant == 0 && !slices.ContainsFunc(parts, func(p part) bool { return p.by < 0 || !p.node.nonNegative() }) {
		for _, term := range parts {
			p.addends = append(p.addends, compileLog(combine(opMul, number(term.by), term.node)))
		}
	}
	return p
}

// addInLogs sets dst to the logarithm of the sum of the addends, where the plain sum underflows.
func (p *Plane) addInLogs(dst, x, y []float64) {
	term := make([]float64, len(dst))
	p.addends[0].Map(dst, x, y)
	for _, addend := range p.addends[1:] {
		addend.Map(term, x, y)
		for i, v := range term {
			top, gap := max(dst[i], v), math.Abs(dst[i]-v)
			dst[i] = top
			if gap < 40 {
				dst[i] += math.Log1p(math.Exp(-gap))
			}
		}
	}
}

// gate returns a formula of n's comparisons alone that is 0 only where n is.
func (n *node) gate() *node {
	switch n.op {
	case opLess, opLessEq:
		return n
	case opDiv:
		return n.args[0].gate()
	case opMul, opAdd:
		a, b := n.args[0].gate(), n.args[1].gate()
		if n.op == opMul || a.op != opNumber && b.op != opNumber {
			return combine(n.op, a, b)
		}
	}
	return number(1)
}

// LogDensity sets dst to the formula's logarithm: NaN where it is negative or
// undefined. dst must not overlap x or y.
func (p *Plane) LogDensity(dst, x, y []float64) {
	p.logForm.Map(dst, x, y)
	if allFinite(dst) {
		return
	}
	if p.addends != nil {
		p.addInLogs(dst, x, y)
	}
	open := slices.Repeat([]float64{1}, len(dst))
	if p.gate != nil {
		p.gate.Map(open, x, y)
	}
	for i, v := range dst {
		if !num.Finite(v) && open[i] == 0 {
			dst[i] = math.Inf(-1)
		} else if !num.Finite(v) {
			dst[i] = p.source.tree.limitAt(x[i], y[i]).log()
		}
	}
}

// Eval sets dst to the formula's values, which may be negative. dst must not overlap x or y.
func (p *Plane) Eval(dst, x, y []float64) { p.source.eval(dst, x, y) }

// AtX returns the formula as a function of y alone, for one x.
func (p *Plane) AtX(x float64) Func { return newFunction("", p.source.tree.pinned(0, x)) }

// Gradient sets grad to the derivatives of the formula's logarithm at a point,
// and returns that logarithm.
func (p *Plane) Gradient(grad, point []float64) float64 { return p.gradient().Gradient(grad, point) }

// NegativeAt reports whether the formula is below zero at (x, y).
func (p *Plane) NegativeAt(x, y float64) bool { return p.source.tree.at(x, y).m < 0 }

// LandmarksInX returns the x at which the formula may jump, bend or peak, for one y.
func (p *Plane) LandmarksInX(y float64) []float64 { return p.surveys[0]().at(y) }

// LandmarksInY returns the y at which the formula may jump, bend or peak, for one x.
func (p *Plane) LandmarksInY(x float64) []float64 {
	return p.surveys[1]().at(x)
}

// pinned gives one of two variables a value, and makes the other the first.
func (n *node) pinned(which int, value float64) *node {
	return n.substitute(func(i int) *node {
		if i == which {
			return number(value)
		}
		return variable(0)
	})
}

// Terms returns the parts of the formula's sums that can each hold a peak too
// narrow to show through the others.
func (p *Plane) Terms() (terms []*Plane) {
	isSum := func(n *node) bool { return n.op == opAdd || n.op == opSub }
	p.source.tree.walk(func(n *node) {
		for _, term := range n.args {
			if isSum(n) && !isSum(term) && term.has(func(m *node) bool { return m.calls(exp) || m.op == opDiv && m.args[1].op != opNumber }) {
				terms = append(terms, newPlane("", term))
			}
		}
	})
	return terms
}
