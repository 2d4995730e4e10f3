package formula

import (
	"math"

	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// compiler writes a tree as operations of a graph.
type compiler struct {
	graph    *autodiff.Graph
	variable func(i int) *autodiff.Node
	// flagsUnderflow turns a value that may have underflowed into NaN, for a caller that
	// then evaluates the tree itself.
	flagsUnderflow bool
}

// onColumns returns the compiler for columns of values, one for each variable.
func onColumns() compiler {
	g := new(autodiff.Graph)
	return compiler{g, func(i int) *autodiff.Node { return g.Input(i, autodiff.Batch) }, true}
}

func compileValue(n *node) *autodiff.Program {
	return autodiff.Compile(onColumns().value(n).Repeat(autodiff.Batch))
}

func compileLog(n *node) *autodiff.Program {
	return autodiff.Compile(onColumns().log(n).Repeat(autodiff.Batch))
}

// logAtPoint writes log n for one value of x and y, which are the inputs.
func logAtPoint(n *node) (logarithm *autodiff.Node, inputs []*autodiff.Node) {
	g := new(autodiff.Graph)
	inputs = []*autodiff.Node{g.Input(0, 0), g.Input(1, 0)}
	return compiler{graph: g, variable: func(i int) *autodiff.Node { return inputs[i] }}.log(n), inputs
}

func allFinite(x []float64) bool { return num.Finite(vec.Sum(x)) }

func (c compiler) value(n *node) *autodiff.Node {
	switch n.op {
	case opNumber:
		if v := n.value.float(); v != 0 || n.value.m == 0 || !c.flagsUnderflow {
			return c.graph.Number(v)
		}
		return c.graph.Number(math.NaN())
	case opVariable:
		return c.variable(n.variable)
	case opNamed:
		return c.log(n).Call(autodiff.Exp)
	case opCall:
		if n.calls(log) {
			return c.log(n.args[0])
		}
		v := c.value(n.args[0]).Call(n.call.Func)
		if q := n.args[0]; n.calls(floor) && q.op == opDiv && q.args[1].isWhole() && q.args[1].value.float() > 2 {
			// The graph multiplies by 1/b, and 49 · (1/49) falls short of 1.
			return v.Add(v.Add(c.graph.Number(1)).Mul(c.value(q.args[1])).LessEq(c.value(q.args[0])))
		}
		return v
	case opIf:
		return c.value(truth(n.args[0])).Choose(c.value(n.args[1]), c.value(n.args[2]))
	}
	a, b := c.value(n.args[0]), c.value(n.args[1])
	switch n.op {
	case opAdd:
		return a.Add(b)
	case opSub:
		return a.Sub(b)
	case opMul:
		return a.Mul(b)
	case opDiv:
		return a.Div(b)
	case opPow:
		return a.Pow(b)
	case opLess:
		return a.Less(b)
	}
	return a.LessEq(b)
}

// log writes log n as a sum over n's factors, so that xᵃ·exp(−bx) costs one
// logarithm and never overflows.
func (c compiler) log(n *node) *autodiff.Node {
	f := factors{compiler: c, sum: c.graph.Number(0)}
	f.gather(n, 1)
	if f.above != nil {
		f.sum = f.sum.Add(c.plainLog(f.above))
	}
	if f.below != nil {
		f.sum = f.sum.Sub(c.plainLog(f.below))
	}
	return f.sum
}

// nanNearLimits is the identity, but gives NaN too near the ends of a float64's range.
var nanNearLimits = &autodiff.Func{Slice: func(dst, x []float64) {
	copy(dst, x)
	vec.FillOutside(dst, x, tiny, 1/tiny, math.NaN())
}}

func (c compiler) plainLog(n *node) *autodiff.Node {
	v := c.value(n)
	if c.flagsUnderflow && v.Rows() != 0 && n.canUnderflow() {
		v = v.Call(nanNearLimits)
	}
	return v.Call(autodiff.Log)
}

func (n *node) canUnderflow() bool {
	return n.has(func(n *node) bool { return n.calls(exp) || n.op == opNamed || n.op == opPow && !n.args[1].is(2) })
}

// factors is a product taken apart: its logarithm is sum + log(above) − log(below).
type factors struct {
	compiler
	sum          *autodiff.Node
	above, below *node // the plain factors stay multiplied, since two may be negative together
}

// gather takes in a factor whose power is 1 or −1.
func (f *factors) gather(n *node, power float64) {
	add := func(logarithm *autodiff.Node) { f.sum = f.sum.Add(logarithm.Scale(power)) }
	switch {
	case n.op == opNumber && n.value.m > 0:
		add(f.graph.Number(n.value.log()))
	case n.op == opMul:
		f.gather(n.args[0], power)
		f.gather(n.args[1], power)
	case n.op == opDiv:
		f.gather(n.args[0], power)
		f.gather(n.args[1], -power)
	case n.op == opNamed:
		add(f.variable(0).Call(&autodiff.Func{Slice: n.named.LogDensities}))
	case n.calls(exp):
		add(f.value(n.args[0]))
	case n.calls(sqrt):
		add(f.log(n.args[0]).Scale(0.5))
	case n.calls(abs) && n.args[0].calls(gamma):
		add(f.value(n.args[0].args[0]).Call(autodiff.LogGamma))
	case n.calls(gamma):
		add(f.value(n.args[0]).Call(autodiff.LogOfGamma))
	case n.op == opPow:
		base := n.args[0]
		if p, constant := n.args[1].plain(); constant && math.Mod(p, 2) == 0 && !base.calls(exp) {
			base = apply(abs, base)
		}
		add(f.value(n.args[1]).Mul(f.log(base)))
	case power > 0:
		f.above = times(f.above, n)
	default:
		f.below = times(f.below, n)
	}
}

func times(product, factor *node) *node {
	if product == nil {
		return factor
	}
	return combine(opMul, product, factor)
}
