package formula

import (
	"math"
	"slices"

	"carlo/engine/num"
)

// axisSurvey finds a Plane's landmarks along one axis. Quadrature asks at
// hundreds of values of the other variable, so the parts of the formula that
// lack that variable are surveyed only once.
type axisSurvey struct {
	other int
	fixed []float64
	mixed []*node
	// quadratics are the mixed exponents that are quadratic along the axis, and so need no search.
	quadratics []*node
	// across is the factor that has only the other variable. Where it is 0, there is nothing to find.
	across *node
}

func newAxisSurvey(tree *node, axis int) *axisSurvey {
	a, s := &axisSurvey{other: 1 - axis}, surveyor{seen: map[visit]bool{}}
	across, _ := tree.factorsIn(a.other)
	a.across = across.pinned(axis, 0)
	terms := []*node{tree}
	if parts, _ := tree.linear(); !slices.ContainsFunc(parts, func(p part) bool { return p.by < 0 }) && len(parts) > 1 {
		terms = nil
		for _, p := range parts {
			terms = append(terms, p.node)
		}
	}
	for _, term := range terms {
		alone, mixed := term.factorsIn(axis)
		if len(mixed) == 1 && mixed[0].calls(exp) && mixed[0].args[0].degree(axis) <= 2 && (len(terms) == 1 || !alone.uses(axis)) {
			a.quadratics, mixed = append(a.quadratics, mixed[0].args[0]), nil
		}
		if len(terms) > 1 { // as a term of a sum, a product is searched for its own peak
			alone = &node{op: opAdd, args: []*node{number(1), alone}}
			if mixed != nil {
				mixed = []*node{{op: opAdd, args: []*node{number(1), term}}}
			}
		}
		s.surveyWithSteps(alone.pinned(a.other, 0))
		a.mixed = append(a.mixed, mixed...)
	}
	a.fixed = s.found
	return a
}

func (a *axisSurvey) at(other float64) []float64 {
	s := surveyor{found: slices.Clone(a.fixed), seen: map[visit]bool{}}
	if other != 0 && a.across.at(other).m == 0 { // at 0, callers look for the corners of a region such as (y>0)*(x+y<1)
		return s.found
	}
	for _, n := range a.mixed {
		s.surveyWithSteps(n.pinned(a.other, other))
	}
	for _, n := range a.quadratics {
		s.note(n.pinned(a.other, other).vertex())
	}
	return s.found
}

// degree returns that of n as a polynomial in a variable, or +Inf if it is none.
func (n *node) degree(variable int) float64 {
	switch {
	case !n.uses(variable):
		return 0
	case n.op == opVariable:
		return 1
	case n.op == opAdd || n.op == opSub:
		return max(n.args[0].degree(variable), n.args[1].degree(variable))
	case n.op == opMul || n.op == opDiv && !n.args[1].uses(variable):
		return n.args[0].degree(variable) + n.args[1].degree(variable)
	case n.op == opPow && n.args[1].is(2):
		return 2 * n.args[0].degree(variable)
	}
	return math.Inf(1)
}

// vertex returns where a quadratic turns. Later tries, from the first, mend its rounding.
func (n *node) vertex() (x float64) {
	for _, share := range []float64{1, 1, 1e-3} {
		h := share * (1 + math.Abs(x))
		left, middle, right := n.at(x-h).float(), n.at(x).float(), n.at(x+h).float()
		if move := h * (left - right) / (2 * (left - 2*middle + right)); num.Finite(move) {
			x += move
		}
	}
	return x
}

func (n *node) uses(variable int) bool {
	return n.has(func(m *node) bool { return m.op == opVariable && m.variable == variable })
}

// factorsIn returns the product of n's factors that have only one axis's
// variable, and those that have both. exp(a + b) is two factors.
func (n *node) factorsIn(axis int) (alone *node, mixed []*node) {
	switch {
	case !n.uses(axis):
		return number(1), nil
	case !n.uses(1 - axis):
		return n, nil
	case n.op == opMul, n.op == opDiv && !n.args[1].uses(axis):
		a, inA := n.args[0].factorsIn(axis)
		b, inB := n.args[1].factorsIn(axis)
		return combine(opMul, a, b), append(inA, inB...)
	case n.calls(exp):
		parts, _ := n.args[0].linear()
		sum := number(0)
		for _, p := range parts {
			if p.node.uses(axis) {
				sum = combine(opAdd, sum, combine(opMul, number(p.by), p.node))
			}
		}
		if !sum.uses(1 - axis) {
			return apply(exp, sum), nil
		}
	}
	return number(1), []*node{n}
}

// surveyWithSteps also finds both edges of a band such as floor(x) == 2, whose
// sides are equal over a whole stretch, and the jumps of a floor near any new landmark.
func (s *surveyor) surveyWithSteps(tree *node) {
	before := len(s.found)
	s.survey(tree, false)
	tree.walk(func(n *node) {
		if (n.op == opLess || n.op == opLessEq) && n.has(func(n *node) bool { return n.calls(floor) }) {
			s.noteZeros(newFunction("", combine(opSub, n, number(0.5))), true)
		}
	})
	fresh := slices.Clone(s.found[before:])
	tree.walk(func(n *node) {
		if !n.calls(floor) {
			return
		}
		slope, intercept, ok := n.args[0].line()
		for _, x := range fresh {
			for step := -2.0; ok && step <= 2 && len(s.found) < maxLandmarks/4; step++ {
				s.note((math.Round(slope*x+intercept) + step - intercept) / slope)
			}
		}
	})
}
