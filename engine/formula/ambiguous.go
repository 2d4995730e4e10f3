package formula

import (
	"slices"
	"strings"
)

// Paper shows with its layout what a line of text cannot. These checks refuse
// what the grammar could read, but perhaps not as it was meant.

// touches reports whether the next token is one of these, with no space before it.
func (p *parser) touches(texts ...string) bool { return p.peek(0).is(texts...) && !p.peek(0).spaced }

// checkExponent looks at what touches a factor, which began at start, if that is a power
// with no brackets round its exponent: the x of e^2x, and the /2 of e^-x/2 and x^1/2.
func (p *parser) checkExponent(start int) {
	first := start
	for p.tokens.at(start).is("-", "+") {
		start++
	}
	if p.tokens.at(start).kind == opening {
		start = p.tokens.groupEnd(start) - 1
	}
	base, exponent, t := p.tokens.at(start), p.tokens.at(start+2), p.peek(0)
	if !p.tokens.at(start+1).is("^") || exponent.kind == opening || t.spaced || t.kind == end {
		return
	}
	varies := slices.ContainsFunc(p.tokens[first:p.at], token.isVariable)
	factor := (base.kind == numeral || base.is("e")) && t.isName() && !t.is("e") || base.is("e") && t.is("(") && !varies
	fraction := t.is("/") && p.peek(1).kind == numeral && exponent.is("-", "1") && varies
	if factor || fraction {
		p.fail(t, "is this part of the exponent? Show it with brackets, as in e^(2x) or (e^2)*x")
	}
}

// bareArgument reads an argument that has no brackets: the 2πx of sin 2πx e^-x, and the 2 of √2 x.
func (p *parser) bareArgument(f token) *node {
	start, arg, root := p.at, p.factor(), f.is("sqrt", "cbrt")
	exponential := func() bool { return p.peek(0).is("e") && p.peek(1).is("^") }
	for p.peek(0).isName() && !exponential() && !root && (!p.peek(0).spaced || arg.op == opNumber) {
		p.checkExponent(start)
		start = p.at
		arg = p.binary(token{text: "*", column: f.column}, arg, p.factor())
	}
	t := p.peek(0)
	// What follows may belong to the argument in √2π and sin x y, in √1-x², in sin pi*x and in sin x/2.
	name := t.isName() && !exponential() && (!root || !t.spaced)
	summed := arg.op == opNumber && p.touches("+", "-") && p.peek(1).isVariable()
	scaled := arg.op == opNumber && (p.touches("*", "/", "(") || t.is("*", "/") && !f.is("log", "ln"))
	halved := p.touches("/") && p.peek(1).kind == numeral
	if name || summed || !root && (scaled || halved) {
		p.fail(t, "is this part of the argument of %[1]s? Put the argument in brackets: %[1]s(…)", f.text)
	}
	return arg
}

// checkName looks at what follows a name that has just been read.
func (p *parser) checkName(t token) {
	variableNext := p.peek(1).isVariable() || (p.peek(1).kind == numeral || p.peek(1).kind == boundName) && p.peek(2).isVariable()
	switch {
	case p.touches("[") && p.peek(2).is("]"):
		p.fail(t, "a name takes no index: two variables are x and y, and a list is used whole, as in sum(y^2)")
	case t.kind == constantName && t.typed == "E" && (p.peek(0).isName() || p.peek(0).kind == bar):
		p.fail(t, "for E[…] write only what is inside; otherwise write exp(…) or e*(…)")
	case t.kind == constantName && t.is("e") && p.touches("-") && variableNext,
		t.kind == numeral && strings.Contains(t.text, "e−") && p.peek(0).isName(): // as a PDF pastes it
		p.fail(t, "has this e lost its ^? Write e^(-x), or put spaces round the minus")
	}
}

// logical joins two tests. It refuses "x==1 or 2" and "x and y>0", which speech shortens.
func (p *parser) logical(at token, a, b *node) *node {
	bare := func(n *node) bool { return n.op == opVariable || n.op == opNumber && !n.is(0) && !n.is(1) }
	if p.isOwnText() && (bare(a) || bare(b)) {
		return p.fail(at, "each side of %s must be a whole comparison, as in x>0 %[1]s x<1; a list has only commas", at.text)
	}
	return p.binary(at, a, b)
}

// checkDensity looks at a piece of a density, which ts spells and n is.
func (p *parser) checkDensity(ts tokens, n *node) {
	twice := slices.ContainsFunc(ts[slices.IndexFunc(ts, token.isVariable)+1:], token.isVariable)
	_, comparisons := ts.split("<", "<=", ">", ">=")
	switch {
	case comparisons != nil && twice && !ts.has("?", "and", "or", "|"): // 3/x^4 x>1
		p.fail(comparisons[0], "put a comma between the formula and its range, as in exp(-x), x>0")
	case n.op == opNumber && ts.at(0).is("exp", "gamma") && ts.groupEnd(1) == len(ts) && !p.inLogs:
		p.fail(ts[0], "this is a number and not a law: write exponential(rate) or gamma(shape,rate)")
	}
}
