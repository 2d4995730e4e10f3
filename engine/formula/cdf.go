package formula

import (
	"errors"
	"math"
	"slices"
)

// IsCDF reports whether the formula is headed as a CDF, by "F(x) =" or "cdf:".
func (k *Kernel) IsCDF() bool { return k.found.cdf }

// Slope returns the formula's derivative, which leaves out its jumps.
func (k *Kernel) Slope() (*Kernel, error) {
	if !k.tree.differentiable() {
		return nil, errors.New("carlo cannot differentiate this CDF: write it with functions such as exp or pnorm, or give the density")
	}
	return newKernel(k.text, derivative(k.tree)), nil
}

// IsStrict reports whether the CDF is headed P(X < x), which on whole numbers is not F(x).
func (k *Kernel) IsStrict() bool { return k.found.strict }

// Rises returns F(x) − F(x − 1), taking F as 0 below first.
func (k *Kernel) Rises(first float64) *Kernel {
	x, rise := variable(0), number(0)
	parts, _ := k.tree.linear() // with no constant, 1 − tail loses no digits
	for _, p := range parts {
		before := p.node.substitute(func(int) *node { return combine(opSub, x, number(1)) })
		rise = plus(rise, product(number(p.by), combine(opSub, p.node, before)))
	}
	if !math.IsInf(first, 0) {
		rise = combine(opIf, combine(opLessEq, x, number(first)), k.tree, rise)
	}
	return newKernel(k.text, rise)
}

// Crossings returns, in order, the formula's landmarks and the points where it passes any of the levels.
func (k *Kernel) Crossings(levels ...float64) (at []float64) {
	for _, level := range levels {
		at = append(at, findLandmarks(combine(opLess, k.tree, number(level)))...)
	}
	slices.Sort(at)
	return slices.Compact(at)
}

func (n *node) differentiable() bool {
	return !n.has(func(n *node) bool {
		return n.op == opNamed || n.op == opCall && n.call.slope == "" && n.call.density == nil
	})
}

func derivative(n *node) *node {
	switch n.op {
	case opNumber, opLess, opLessEq:
		return number(0)
	case opVariable:
		return number(1)
	case opIf:
		return combine(opIf, n.args[0], derivative(n.args[1]), derivative(n.args[2]))
	case opCall:
		return product(n.call.slopeAt(n.args[0]), derivative(n.args[0]))
	}
	u, v := n.args[0], n.args[1]
	switch n.op {
	case opAdd:
		return plus(derivative(u), derivative(v))
	case opSub:
		return plus(derivative(u), product(number(-1), derivative(v)))
	case opMul:
		return plus(product(derivative(u), v), product(u, derivative(v)))
	case opDiv:
		return product(crossTerms(u, v), combine(opPow, v, number(-2)))
	}
	if v.op == opNumber {
		return product(product(v, combine(opPow, u, combine(opSub, v, number(1)))), derivative(u))
	}
	return product(n, derivative(combine(opMul, v, apply(log, u))))
}

func (p *primitive) slopeAt(a *node) *node {
	slope := p.density
	if slope == nil {
		slope = MustExpr(p.slope, "a").tree
	}
	return slope.substitute(func(int) *node { return a })
}

// crossTerms returns u′v − uv′ without the terms that cancel, which in the tail
// of x/(1+x) would take every digit with them.
func crossTerms(u, v *node) *node {
	termsOf := func(n *node) []part {
		parts, constant := n.linear()
		return append(parts, part{number(1), constant})
	}
	sum := number(0)
	for _, a := range termsOf(u) {
		for _, b := range termsOf(v) {
			if !a.node.equals(b.node) {
				cross := plus(product(derivative(a.node), b.node), product(number(-1), product(a.node, derivative(b.node))))
				sum = plus(sum, product(number(a.by*b.by), cross))
			}
		}
	}
	return sum
}

func (n *node) equals(m *node) bool {
	return n.op == m.op && n.value == m.value && n.call == m.call && slices.EqualFunc(n.args, m.args, (*node).equals)
}

func plus(a, b *node) *node {
	switch {
	case a.is(0):
		return b
	case b.is(0):
		return a
	}
	return combine(opAdd, a, b)
}

func product(a, b *node) *node {
	switch {
	case a.is(0) || b.is(1):
		return a
	case b.is(0) || a.is(1):
		return b
	}
	return combine(opMul, a, b)
}
