package formula

import (
	"math"
	"slices"
	"sync"
)

type op uint8

const (
	opNumber op = iota
	opVariable
	opNamed
	opAdd
	opSub
	opMul
	opDiv
	opPow
	opLessEq
	opLess
	opIf
	opCall
	opList // only while the text is being read
)

type node struct {
	op       op
	args     []*node
	value    wide       // of opNumber
	variable int        // of opVariable
	named    Named      // of opNamed
	call     *primitive // of opCall
	size     int        // nodes below and including this one, counting repeats
	spread   spread
}

// spread is what a value's form would say of it as the second argument of a normal.
type spread uint8

const (
	variance  spread = iota + 1 // it was typed as a square
	deviation                   // or as a root
)

func number(v float64) *node { return &node{value: widen(v), size: 1} }

func variable(i int) *node { return &node{op: opVariable, variable: i, size: 1} }

func (n *node) is(v float64) bool { return n.op == opNumber && n.value == wide{m: v} }

func (n *node) calls(p *primitive) bool { return n.call == p }

// plain returns the value of a number that a float64 holds with room to spare.
func (n *node) plain() (float64, bool) { return n.value.m, n.op == opNumber && n.value.e == 0 }

// combine builds a node, rewriting the differences that lose every digit near zero.
func combine(o op, args ...*node) *node {
	a, b := args[0], args[1]
	switch {
	case o == opPow && a.is(math.E):
		return apply(exp, b)
	case o == opSub && a.calls(exp) && b.is(1):
		return apply(expm1, a.args[0])
	case o == opSub && a.is(1) && b.calls(exp):
		return combine(opMul, number(-1), apply(expm1, b.args[0]))
	case o == opSub && a.is(1) && b.calls(cos):
		half := apply(sin, combine(opMul, number(0.5), b.args[0]))
		return combine(opMul, number(2), combine(opPow, half, number(2)))
	}
	return fold(&node{op: o, args: args})
}

func apply(p *primitive, arg *node) *node {
	switch {
	case p == log && arg.op == opAdd && arg.args[0].is(1):
		p, arg = log1p, arg.args[1]
	case p == log && arg.op == opAdd && arg.args[1].is(1):
		p, arg = log1p, arg.args[0]
	}
	return fold(&node{op: opCall, call: p, args: []*node{arg}})
}

// fold replaces a node that has no variable by its value.
func fold(n *node) *node {
	constant := true
	n.size = 1
	for _, arg := range n.args {
		n.size += arg.size
		constant = constant && arg.op == opNumber
	}
	if n.op == opIf {
		n.size += n.args[0].size // its test is compiled twice
	}
	if constant {
		return &node{value: n.at(), size: 1}
	}
	return n
}

// rewritten returns the tree with each node replaced, children first.
func (n *node) rewritten(replace func(*node) *node) *node {
	if len(n.args) == 0 {
		return replace(n)
	}
	copied := *n
	copied.args = make([]*node, len(n.args))
	for i, arg := range n.args {
		copied.args[i] = arg.rewritten(replace)
	}
	return replace(fold(&copied))
}

// substitute returns the tree with other trees in place of its variables.
func (n *node) substitute(with func(variable int) *node) *node {
	return n.rewritten(func(n *node) *node {
		if n.op == opVariable {
			return with(n.variable)
		}
		return n
	})
}

// walk visits children before their parent.
func (n *node) walk(visit func(*node)) {
	for _, arg := range n.args {
		arg.walk(visit)
	}
	visit(n)
}

// has reports whether n or any node below it passes the test.
func (n *node) has(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.has(test) })
}

// isTest reports whether n is a comparison or a product of them.
func (n *node) isTest() bool {
	return n.op == opLess || n.op == opLessEq || n.op == opMul && n.args[0].isTest() && n.args[1].isTest()
}

// switchedOff reports whether n is a product with a false comparison in it,
// which is zero whatever the other factors are: (x>0)·log x is 0 at −1.
func (n *node) switchedOff(x []float64) bool {
	switch n.op {
	case opLess, opLessEq, opNamed:
		return n.at(x...).m == 0
	case opMul:
		return n.args[0].switchedOff(x) || n.args[1].switchedOff(x)
	case opDiv:
		return n.args[0].switchedOff(x)
	}
	return false
}

// limitAt is at, but steps aside from a lone 0/0 such as that of sin(x)/x.
func (n *node) limitAt(x, y float64) wide {
	aside := max(1e-200, math.Abs(x)*0x1p-44)
	for _, near := range [...]float64{x, x + aside, x - aside} {
		if v := n.at(near, y); !math.IsNaN(v.m) {
			return v
		}
	}
	return wide{m: math.NaN()}
}

// at evaluates the tree slowly, and without overflow.
func (n *node) at(x ...float64) wide {
	switch n.op {
	case opNumber:
		return n.value
	case opVariable:
		return widen(x[n.variable])
	case opNamed:
		return wideExp(logOfNamed(n.named, x[0]))
	}
	a := n.args[0].at(x...)
	switch {
	case n.op == opCall:
		return n.call.at(a)
	case n.op == opIf && math.IsNaN(a.m):
		return a
	case n.op == opIf && a.m != 0:
		return n.args[1].at(x...)
	case n.op == opIf:
		return n.args[2].at(x...)
	}
	v := n.op.of(a, n.args[1].at(x...))
	if math.IsNaN(v.m) && n.switchedOff(x) {
		return wide{}
	}
	return v
}

var pairs = sync.Pool{New: func() any { return new([2]float64) }}

func logOfNamed(d Named, x float64) float64 {
	v := pairs.Get().(*[2]float64)
	defer pairs.Put(v)
	v[1] = x
	d.LogDensities(v[:1], v[1:])
	return v[0]
}

func (o op) of(a, b wide) wide {
	switch o {
	case opAdd:
		return a.add(b).unlessNoise(a)
	case opSub:
		return a.sub(b).unlessNoise(a)
	case opMul:
		return a.mul(b)
	case opDiv:
		return a.div(b)
	case opPow:
		return a.pow(b)
	}
	if gap := b.sub(a).m; gap > 0 || gap == 0 && o == opLessEq {
		return wide{m: 1}
	}
	return wide{}
}

// part is a node with a coefficient or an exponent.
type part struct {
	node *node
	by   float64
}

// linear writes n as Σ by·node + constant.
func (n *node) linear() (parts []part, constant float64) {
	var gather func(n *node, by float64)
	gather = func(n *node, by float64) {
		if v, ok := n.plain(); ok {
			constant += by * v
		} else if n.op == opAdd {
			gather(n.args[0], by)
			gather(n.args[1], by)
		} else if n.op == opSub {
			gather(n.args[0], by)
			gather(n.args[1], -by)
		} else if inner, factor := n.unscaled(); inner != nil && widen(by*factor).e == 0 {
			gather(inner, by*factor)
		} else {
			parts = append(parts, part{n, by})
		}
	}
	gather(n, 1)
	return parts, constant
}

// unscaled writes n as factor·inner, or returns nil.
func (n *node) unscaled() (inner *node, factor float64) {
	if n.op != opMul && n.op != opDiv {
		return nil, 0
	}
	if v, ok := n.args[1].plain(); ok && n.op == opDiv {
		return n.args[0], 1 / v
	} else if ok {
		return n.args[0], v
	}
	if v, ok := n.args[0].plain(); ok && n.op == opMul {
		return n.args[1], v
	}
	return nil, 0
}
