package formula

import (
	"math"

	"carlo/engine/dist/law"
	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
	"carlo/engine/vec"

	"gonum.org/v1/gonum/mathext"
)

// Named is a density that a formula mentions by name.
type Named interface {
	LogDensities(dst, x []float64)
	// Law returns its law, and the values of that law's arguments.
	Law() (*law.Law, []float64)
}

// Families gives meaning to calls such as normal(0,1).
type Families struct {
	Names []string
	New   func(l *law.Law, args []float64) (Named, error)
}

// Kernel is a formula in x read as an unnormalised density.
type Kernel struct {
	*function
	logForm *autodiff.Program
	found   findings
}

// ParseKernel reads a formula in x that may mention the families.
func ParseKernel(text string, families Families) (*Kernel, error) {
	p := parser{scope: scope{names: []string{"x"}, families: families, density: true}}
	tree, err := p.parse(text)
	if err != nil {
		return nil, err
	}
	k := newKernel(text, withBetaFunctions(tree))
	k.found = p.findings
	if _, shifted := k.shift(); p.exp > 0 && !shifted && k.Mixture() == nil {
		return nil, errorAt(p.exp, "Exp(…) here may be a density or a number: write exponential(…) or e^(…)")
	}
	return k, nil
}

// shift reads a formula such as 3 + 2·normal(0,1) as the law of a + b·X.
func (k *Kernel) shift() (shiftedLaw, bool) {
	parts, constant := k.tree.linear()
	if len(parts) != 1 || parts[0].node.op != opNamed || constant == 0 && k.tree.op != opAdd || !(parts[0].by > 0) {
		return shiftedLaw{}, false
	}
	l, args := parts[0].node.named.Law()
	whole := parts[0].by == 1 && constant == math.Trunc(constant)
	return shiftedLaw{l, numberNodes(args), number(constant), number(parts[0].by)}, !k.found.cdf && (whole || !l.Discrete)
}

// Shifted returns the law of a + b·X if k is a number plus a multiple of a
// named law, and otherwise k. On a bounded support such a sum is a density as
// it stands, and is left so unless its law is written Exp(…).
func (k *Kernel) Shifted(bounded bool) (*Kernel, error) {
	m, shifted := k.shift()
	if !shifted || bounded && k.found.exp == 0 {
		return k, nil
	}
	tree, err := m.density(variable(0), false)
	if err != nil {
		return nil, err
	}
	return newKernel(k.text, tree), nil
}

func newKernel(text string, tree *node) *Kernel {
	return &Kernel{function: newFunction(text, tree), logForm: compileLog(tree)}
}

// withBetaFunctions reads beta(a,b) as the Beta function where it divides.
func withBetaFunctions(tree *node) *node {
	asFunction := func(n *node) *node {
		if n.op != opNamed {
			return n
		}
		l, a := n.named.Law()
		if l != law.Beta {
			return n
		}
		return apply(exp, number(mathext.Lbeta(a[0], a[1])))
	}
	return tree.rewritten(func(n *node) *node {
		switch {
		case n.op == opDiv:
			return combine(opDiv, n.args[0], n.args[1].rewritten(asFunction))
		case n.op == opPow && n.args[1].op == opNumber && n.args[1].value.m < 0:
			return combine(opPow, n.args[0].rewritten(asFunction), n.args[1])
		}
		return n
	})
}

// LogDensity sets dst to the formula's logarithm where lo ≤ x ≤ hi, and to
// −Inf elsewhere. It gives NaN where the formula is negative or undefined.
func (k *Kernel) LogDensity(dst, x []float64, lo, hi float64) {
	k.logForm.Map(dst, x)
	if !allFinite(dst) {
		for i, v := range dst {
			if !num.Finite(v) && x[i] >= lo && x[i] <= hi {
				dst[i] = k.tree.limitAt(x[i], 0).log()
			}
		}
	}
	if num.Finite(lo) || num.Finite(hi) {
		vec.FillOutside(dst, x, lo, hi, math.Inf(-1))
	}
}

// NegativeAt reports whether the formula is below zero at x.
func (k *Kernel) NegativeAt(x float64) bool { return k.tree.at(x, 0).m < 0 }

// Ranged reports whether the formula comes with a range, as "1/x, x>0" does.
func (k *Kernel) Ranged() bool { return k.tree.op == opMul && k.tree.args[0].isTest() }

// Func returns the formula as a function. Its landmarks leave out those of
// the densities that it mentions.
func (k *Kernel) Func() Func { return k.function }

// Mentions returns the named densities in the formula.
func (k *Kernel) Mentions() (all []Named) {
	k.tree.walk(func(n *node) {
		if n.op == opNamed {
			all = append(all, n.named)
		}
	})
	return all
}

// Term is one part of a mixture.
type Term struct {
	Weight  float64
	Density Named
}

// Mixture returns the terms of a formula that is a sum of named densities
// with positive weights, or nil for any other formula.
func (k *Kernel) Mixture() (terms []Term) {
	parts, constant := k.tree.linear()
	for _, part := range parts {
		if part.node.op != opNamed || !(part.by > 0) || constant != 0 {
			return nil
		}
		terms = append(terms, Term{part.by, part.node.named})
	}
	return terms
}
