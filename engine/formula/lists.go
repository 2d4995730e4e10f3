package formula

import (
	"errors"
	"math"
	"slices"

	"carlo/engine/num"
)

// A list is a node only while the text is being read. An operation on it gives
// a list, as in R and NumPy, and sum or prod then writes that out term by term.

// maxNodes bounds a tree once builtins and sums are written out: each max(…)
// doubles its arguments, so a short text can stand for a vast tree.
const maxNodes = 8000

// reductions maps a function of a list to the operator that joins its terms.
var reductions = map[string]string{"sum": "+", "prod": "*", "product": "*", "mean": "+", "length": "count", "len": "count"}

// listMakers are the functions whose value is a list.
var listMakers = []string{"c", "array", "range", "arange", "seq"}

// elements returns those of a list, or else n alone.
func (n *node) elements() []*node {
	if n.op == opList {
		return n.args
	}
	return []*node{n}
}

// spend counts operations, and reports whether the formula is still within its limit.
func (p *parser) spend(at token, operations, size int) bool {
	p.work += operations
	if p.work > maxNodes || size > maxNodes {
		p.fail(at, "the formula is too involved: it may take at most %d operations", maxNodes)
	}
	return p.err == nil
}

// each does an operation, once for each element if any argument is a list.
func (p *parser) each(at token, operation func(args []*node) (*node, error), args ...*node) *node {
	first := slices.IndexFunc(args, func(n *node) bool { return n.op == opList })
	if first < 0 {
		return p.once(at, operation, args)
	}
	list := &node{op: opList}
	for i := range args[first].args {
		row := slices.Clone(args)
		for j, arg := range args {
			if arg.op == opList && len(arg.args) != len(args[first].args) {
				return p.fail(at, "a list here has %d values, and the one before it has %d", len(arg.args), len(args[first].args))
			} else if arg.op == opList {
				row[j] = arg.args[i]
			}
		}
		list.args = append(list.args, p.once(at, operation, row))
	}
	return list
}

func (p *parser) once(at token, operation func(args []*node) (*node, error), args []*node) *node {
	if p.err != nil {
		return number(1)
	}
	n, err := operation(args)
	if fault, placed := errors.AsType[*Error](err); placed {
		return p.fail(token{column: fault.Column}, "%s", fault.Message)
	}
	switch {
	case err != nil:
		return p.fail(at, "%v", err)
	case n.op == opNumber && !num.Finite(n.value.m) && p.arguments == nil: // a builtin may divide by an infinite part
		return p.fail(at, "this has no finite value")
	}
	p.spend(at, 1, n.size)
	return n
}

// listOf joins numbers and lists into one list.
func (p *parser) listOf(at token, items []given) *node {
	list := &node{op: opList}
	for _, item := range items {
		list.args = append(list.args, item.value.elements()...)
	}
	if list.args == nil || !p.spend(at, len(list.args)-len(items), 0) {
		return p.fail(at, "this list is empty")
	}
	p.list = at
	return list
}

// makeList applies one of the listMakers.
func (p *parser) makeList(f token, args []given) *node {
	switch {
	case f.is("c", "array"):
		return p.listOf(f, args)
	case len(args) == 0 || len(args) > 2 || args[len(args)-1].label.is("by", "step", "length", "length.out"):
		return p.wholeRange(f, variable(0), variable(0))
	}
	first, last := number(1), args[len(args)-1].value
	if !f.is("seq") { // Python starts at 0, and stops short
		first, last = number(0), p.binary(token{text: "-"}, last, number(1))
	}
	if len(args) == 2 {
		first = args[0].value
	}
	return p.wholeRange(f, first, last)
}

func (n *node) isWhole() bool {
	return n.op == opNumber && n.value.float() == math.Trunc(n.value.float())
}

// wholeRange lists the whole numbers from first to last.
func (p *parser) wholeRange(at token, first, last *node) *node {
	lo, hi := first.value.float(), last.value.float()
	switch {
	case !first.isWhole() || !last.isWhole():
		return p.fail(at, "a range here runs from one whole number to another, as in 1..20")
	case !(lo <= hi) || !p.spend(at, int(min(hi-lo, maxNodes))+1, 0):
		return p.fail(at, "this range is empty: the lower end comes first")
	}
	list := &node{op: opList}
	for k := range int(hi-lo) + 1 {
		list.args = append(list.args, number(lo+float64(k)))
	}
	p.list = at
	return list
}

// reduction reads what follows sum or the like: a formula with an index, as in
// "x^k for k in 1..3" or "k=1..3, x^k"; one with lists in it; or the terms themselves.
func (p *parser) reduction(f token) *node {
	var terms []*node
	if body, index := p.indexed(); index != nil {
		name := index[0].text
		outer := p.values[name]
		for _, value := range p.read(index[2:], p.expression).elements() {
			if p.spend(f, 1, 0) {
				p.values[name] = value
				terms = append(terms, p.read(body, p.expression).elements()...)
			}
		}
		p.values[name] = outer
	} else if items := p.group(p.next(), true); len(items) == 1 && items[0].value.op != opList {
		p.fail(f, "%s needs a list, as in sum(x^k for k in 1..5) or prod(dnorm(c(1.2,0.4),x)); for E[…], write only what is inside", f.text)
	} else {
		terms = p.listOf(f, items).args
	}
	count := number(float64(len(terms)))
	if p.err != nil || reductions[f.text] == "count" {
		return count
	}
	n := terms[0]
	for _, term := range terms[1:] {
		n = p.binary(token{text: reductions[f.text], column: f.column}, n, term)
	}
	if f.is("mean") {
		return p.binary(token{text: "/", column: f.column}, n, count)
	}
	return n
}

// indexed passes over the brackets that come next, if they hold a formula and an index with its values.
func (p *parser) indexed() (body, index tokens) {
	after := p.tokens.groupEnd(p.at)
	if after < 0 || p.err != nil {
		return nil, nil
	}
	parts, _ := p.tokens[p.at+1:after-1].within("[").split(",", "for")
	for i, part := range parts {
		if len(parts) == 2 && part.at(0).kind == boundName && part.at(1).is("=", "in") {
			p.at = after
			return parts[1-i], part
		}
	}
	return nil, nil
}

// valueOf returns what a bound name stands for. A definition is read when it is first used.
func (p *parser) valueOf(name token) *node {
	if n := p.values[name.text]; n != nil {
		return n
	}
	definition := p.definitions[name.text]
	if definition == nil {
		return p.fail(name, "%s has no value here", name.text)
	}
	delete(p.definitions, name.text) // so that it cannot use itself
	n := p.read(definition, func() *node {
		items := []given{{value: p.expression()}}
		for p.take(",") {
			items = append(items, given{value: p.expression()})
		}
		if len(items) > 1 {
			return p.listOf(name, items)
		}
		return items[0].value
	})
	p.definitions[name.text] = definition
	return n
}
