package formula

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// The rules, from that which binds most loosely:
//
//	expression   choice [ (".." | ":") choice ]
//	choice       either [ "?" choice ":" choice ]
//	either       both { "or" both }
//	both         comparison { "and" comparison }
//	comparison   side { "<" side }
//	side         sum | ["-"] "inf"
//	sum          term { "+" term }
//	term         factor { ["*"] factor }
//	factor       "-" factor | operand ["!"] [ "^" factor ]

func (p *parser) expression() *node {
	n := p.choice()
	if p.peek(0).is("..", ":") && p.isOwnText() {
		return p.wholeRange(p.next(), n, p.choice())
	}
	return n
}

func (p *parser) choice() *node {
	test, at := p.either(), p.peek(0)
	if !p.take("?") {
		return test
	}
	yes := p.choice()
	if !p.take(":") {
		return p.fail(at, "this ? needs a : after it, as in x>0 ? 1 : 2")
	}
	return p.each(at, func(args []*node) (*node, error) { return combine(opIf, args...), nil }, test, yes, p.choice())
}

func (p *parser) either() *node {
	n := p.both()
	for p.peek(0).is("or") || p.barIsOr() {
		at := p.next()
		if at.kind == bar && p.touches("|") {
			p.at++
		} else if at.kind == bar && p.averaged {
			return p.fail(at, "for a condition, confine the target to it with support; for either event, write or")
		}
		at.text = "or"
		n = p.logical(at, n, p.both())
	}
	return n
}

// barIsOr tells R's | and || from the start of |x|.
func (p *parser) barIsOr() bool {
	if p.peek(0).kind != bar || p.inBars {
		return false
	}
	compared := false
	for i := -1; p.peek(i).kind != opening && p.peek(i).kind != end; i-- {
		compared = compared || p.peek(i).compares()
	}
	return p.peek(1).kind == bar || compared && p.peek(1).spaced == p.peek(0).spaced
}

func (p *parser) both() *node {
	n := p.comparison()
	for p.peek(0).is("and") {
		n = p.logical(p.next(), n, p.comparison())
	}
	return n
}

// comparison reads a < b < c as a < b and b < c.
func (p *parser) comparison() *node {
	left := p.side()
	n, chained := left, false
	for p.peek(0).compares() {
		at := p.next()
		if at.is("=") && (p.density || p.resolve != nil || !p.peek(-2).isVariable()) { // but P(X = 2) is plain
			return p.fail(at, "write <=, >= or == to compare")
		}
		right, orders := p.side(), !at.is("=", "==", "!=")
		if chained && orders {
			n = p.binary(token{text: "and", column: at.column}, n, p.binary(at, left, right))
		} else {
			n = p.binary(at, n, right)
		}
		left, chained = right, orders
	}
	return n
}

func (p *parser) side() *node {
	signed := 0
	if p.peek(0).is("-", "+") {
		signed = 1
	}
	if p.peek(signed).kind == infinity && (p.peek(-1).compares() || p.peek(signed+1).compares()) {
		sign := 1 - 2*strings.Count(p.peek(0).text, "-")
		p.at += signed + 1
		return number(math.Inf(sign))
	}
	return p.sum()
}

func (p *parser) sum() *node {
	n := p.term()
	for p.peek(0).is("+", "-") {
		n = p.binary(p.next(), n, p.term())
	}
	return n
}

// term also reads the products that paper leaves unsaid, and refuses those that could be read two ways.
func (p *parser) term() *node {
	start, last := p.at, ""
	n := p.factor()
	for {
		p.checkExponent(start)
		at := p.peek(0)
		switch {
		case at.is("%%") && (last == "*" || last == "/"):
			return p.fail(at, "R takes %%%% before * and /: put what it divides in brackets, or write mod(a,b)")
		case at.is("*", "/", "%", "%%"):
			last = p.next().text
		case !p.startsFactor():
			return n
		case at.kind == numeral && !p.peek(1).is("^", "!"): // (1-x)2 may be a square that lost its place
			return p.fail(at, "an operator such as * or ^ is missing before %s", at.text)
		case last == "/" && !at.spaced:
			return p.fail(at, "is this part of the divisor? Put the divisor in brackets, as in 1/(2x), or write *")
		default:
			at.text, last = "*", strings.ReplaceAll(last, "/", "*")
		}
		start = p.at
		n = p.binary(at, n, p.factor())
	}
}

func (p *parser) startsFactor() bool {
	t := p.peek(0)
	return t.kind == numeral || t.kind == opening || t.kind == infinity || t.kind > word || t.kind == bar && !p.inBars && !p.barIsOr()
}

func (t token) isName() bool {
	return t.kind == variableName || t.kind == constantName || t.kind == boundName
}

func (p *parser) factor() *node {
	if at := p.peek(0); at.is("-") {
		p.at++
		at.text = "*"
		return p.binary(at, number(-1), p.factor())
	} else if p.take("+") {
		return p.factor()
	}
	n := p.operand()
	if p.peek(0).is("!") && !p.peek(1).is("!") {
		n = p.call(token{text: "factorial", column: p.next().column}, given{value: n})
	}
	if p.peek(0).is("^") {
		return p.power(p.next(), n, p.factor())
	}
	return n
}

func (p *parser) power(at token, base, exponent *node) *node {
	n := p.binary(at, base, exponent)
	if exponent.is(2) && p.isOwnText() {
		n.spread = variance
	}
	return n
}

func (p *parser) operand() *node {
	previous, t := p.peek(-1), p.next()
	if t.isName() || t.kind == numeral {
		p.checkName(t)
	}
	switch t.kind {
	case numeral, constantName:
		return number(t.value)
	case variableName:
		if p.arguments != nil {
			return p.arguments[t.variable]
		}
		return variable(t.variable)
	case boundName:
		return p.valueOf(t)
	case functionName:
		return p.application(t)
	case bar:
		return p.call(token{text: "abs", column: t.column}, p.group(t, false)...)
	case opening:
		items := p.group(t, !t.is("(") && p.isOwnText())
		if len(items) == 1 {
			return items[0].value
		}
		return p.listOf(t, items)
	case end, closing:
		if previous.kind != end {
			return p.fail(token{column: cmp.Or(t.column, previous.column+1)}, "a value is missing after %s", previous.text)
		}
	case operator:
		if !t.is("!", "=") {
			return p.fail(t, "a value is missing before %s", t.text)
		}
	}
	return p.unexpected(t)
}

// group reads what follows an opening bracket or bar, up to its end.
func (p *parser) group(opener token, several bool) (items []given) {
	inBars := p.inBars
	p.inBars, p.depth = opener.kind == bar, p.depth+1
	if p.depth > MaxDepth {
		p.fail(opener, "brackets may be nested at most %d deep", MaxDepth)
	}
	for more := !several || p.peek(0).kind != closing; more; more = several && p.take(",") {
		var item given
		if p.peek(0).kind == argumentName {
			item.label = p.next()
		}
		item.value = p.expression()
		items = append(items, item)
	}
	p.inBars, p.depth = inBars, p.depth-1
	switch t := p.next(); {
	case t.kind == end:
		p.fail(opener, "this %s is never closed", opener.text)
	case t.kind != closing && t.kind != bar:
		p.unexpected(t)
	case strings.Index("([{|", opener.text) != strings.Index(")]}|", t.text):
		p.fail(t, "this %s does not match the %s at column %d", t.text, opener.text, opener.column)
	}
	return items
}

func (p *parser) unexpected(t token) *node {
	switch {
	case t.kind == end:
		return p.fail(t, "the formula is empty")
	case t.kind == closing:
		return p.fail(t, "this %s closes nothing", t.text)
	case t.kind == keyword:
		return p.fail(t, "a range goes outside all brackets, as in x^2 for 0<x<1; inside them, use ifelse(test,a,b)")
	case t.kind == infinity:
		return p.fail(t, "expected a finite number: inf can only end a range, as in exp(-x) for 0<x<inf")
	case t.kind == method:
		return p.fail(t, "%s belongs after one of SciPy's laws, as in stats.norm(0,1).pdf(x)", t.text)
	case t.kind == argumentName || t.is("="):
		return p.fail(t, "write <=, >= or == to compare")
	case t.is("!"):
		return p.fail(t, "one ! after a value is its factorial; for \"not\", turn the comparison round")
	case t.is(","):
		return p.fail(t, "a comma belongs between a function's arguments, or in a list inside sum(…) or prod(…); write decimals with a point")
	}
	return p.fail(t, "the formula cannot be read from here")
}

// application reads what follows the name of a function.
func (p *parser) application(f token) *node {
	switch t := p.peek(0); {
	case reductions[f.text] != "":
		return p.reduction(f)
	case t.is("^") && !f.is("exp") && p.peek(1).kind == numeral && p.peek(1).value >= 2: // sin^-1 is no power, and exp^2(…) may be a slip
		at, exponent := p.next(), number(p.next().value)
		return p.binary(at, p.application(f), exponent)
	case t.kind == opening:
		args := p.group(p.next(), true)
		if !t.is("(") && p.touches("{") { // a shell takes the \ off \frac{1}{2}
			return p.fail(f, notLaTeX)
		}
		if name := strings.TrimPrefix(f.text, "stats.") + p.peek(0).text; p.peek(1).kind == opening && p.peek(0).kind == method && findBuiltin(name) != nil {
			p.at++
			f.text, args = name, slices.Concat(p.group(p.next(), true), args) // norm(0,1).pdf(x) is norm.pdf(x,0,1)
		}
		return p.call(f, args...)
	case t.kind != operator && t.kind != closing && t.kind != end: // sin 20x
		return p.call(f, given{value: p.bareArgument(f)})
	case len(f.text) <= 2 && !f.is("ln") || f.is("beta", "gamma"):
		return p.fail(f, "%[1]s has no value: put a number in its place, or add \", %[1]s=2\" at the end", f.text)
	}
	return p.fail(f, "%[1]s needs its arguments in brackets: %[1]s(…)", f.text)
}

func (p *parser) binary(at token, a, b *node) *node {
	return p.each(at, func(args []*node) (*node, error) { return operate(at.text, args[0], args[1]), nil }, a, b)
}
