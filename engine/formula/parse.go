package formula

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"carlo/engine/num"
)

// scope is the names that one formula may use.
type scope struct {
	names     []string // of the variables, until the text gives them others
	arguments []*node  // what the variables stand for, in a builtin's body
	families  Families
	resolve   Resolver
	density   bool
	// conditional, if set, takes a law whose arguments vary.
	conditional *Conditional
}

// isOwnText reports whether the formula stands alone, and so may have a heading, constants and lists.
func (s scope) isOwnText() bool { return s.resolve == nil && s.arguments == nil }

// findings are what the text says of a formula, beyond its value.
type findings struct {
	cdf    bool // it is headed as a CDF
	strict bool // that CDF is P(X < x)
	counts bool // its variable is written as a whole number
	exp    int  // the column of an Exp(2), which was read as a law
}

// parser builds a tree by recursive descent. It keeps the first fault, and then sees no more tokens.
type parser struct {
	scope
	findings
	inLogs        bool     // the heading says that the formula is a logarithm
	averaged      bool     // it stands inside E[…] or P(…), where | means "given"
	unknownFactor string   // the name of a normalising constant
	bound         []string // the names that the text gives a value
	// A bound name is the index of a sum that is being read, or else has a definition.
	values      map[string]*node
	definitions map[string]tokens

	tokens    tokens
	at, depth int
	inBars    bool  // the innermost bracket is that of |x|
	list      token // the last to make a list
	work      int   // operations so far, even those on constants
	err       error
}

func parse(text string, s scope) (*node, error) { return (&parser{scope: s}).parse(text) }

func (p *parser) parse(text string) (*node, error) {
	length := utf8.RuneCountInString(text)
	if length > MaxLength {
		return nil, errorAt(MaxLength+1, "a formula may have at most %d characters", MaxLength)
	}
	ts, err := p.tokenise(text)
	var tree *node
	if err == nil {
		p.values, p.definitions = map[string]*node{}, map[string]tokens{}
		tree = p.formula(ts)
	}
	err = cmp.Or(err, p.err)
	if fault, ok := errors.AsType[*Error](err); ok { // an indicator may have been rewritten, at greater length
		fault.Column = max(1, min(fault.Column, length+1))
	}
	return tree, err
}

func (p *parser) tokenise(text string) (tokens, error) {
	if p.arguments == nil {
		text = withPlainIndicators(strings.Map(upright, text))
	}
	start, declared, err := p.readHeading(text)
	if err != nil {
		return nil, err
	}
	ts, err := scan(text, start, p.resolve)
	if err != nil {
		return nil, err
	}
	ts, listed := p.findBindings(withoutZeroElsewhere(ts))
	if p.isOwnText() && !declared {
		p.nameVariables(ts, listed)
	}
	return p.identify(ts)
}

// fail records a fault, and returns a value with which the descent can unwind.
func (p *parser) fail(at token, format string, args ...any) *node {
	if p.err == nil {
		p.err = at.errorf(format, args...)
	}
	return number(1)
}

// peek returns the token that is so many ahead.
func (p *parser) peek(ahead int) token {
	if p.err != nil {
		return token{kind: end}
	}
	return p.tokens.at(p.at + ahead)
}

func (p *parser) next() token {
	p.at++
	return p.peek(-1)
}

// take passes over the next token if it is this one.
func (p *parser) take(text string) bool {
	if !p.peek(0).is(text) {
		return false
	}
	p.at++
	return true
}

// read applies a rule of the grammar to the whole of ts.
func (p *parser) read(ts tokens, rule func() *node) *node {
	outer, at, inBars := p.tokens, p.at, p.inBars
	p.tokens, p.at, p.inBars = ts, 0, false
	n := rule()
	if t := p.peek(0); t.kind != end {
		p.unexpected(t)
	}
	p.tokens, p.at, p.inBars = outer, at, inBars
	return n
}

// operate writes an operator in the tree's own few.
func operate(operator string, a, b *node) *node {
	if o, ok := arithmetic[operator]; ok {
		return combine(o, a, b)
	}
	switch operator {
	case "%", "%%":
		return combine(opSub, a, combine(opMul, b, apply(floor, combine(opDiv, a, b))))
	case "<":
		return compare(opLess, a, b)
	case ">":
		return compare(opLess, b, a)
	case "<=":
		return compare(opLessEq, a, b)
	case ">=":
		return compare(opLessEq, b, a)
	case "==", "=":
		return combine(opMul, compare(opLessEq, a, b), compare(opLessEq, b, a))
	case "!=":
		return truth(combine(opAdd, compare(opLess, a, b), compare(opLess, b, a)))
	case "or":
		return truth(combine(opAdd, truth(a), truth(b)))
	}
	return product(truth(a), truth(b))
}

var arithmetic = map[string]op{"+": opAdd, "-": opSub, "*": opMul, "/": opDiv, "^": opPow}

// compare settles a comparison with infinity at once.
func compare(o op, a, b *node) *node {
	if !num.Finite(a.value.m) || !num.Finite(b.value.m) {
		a, b = number(a.value.float()), number(b.value.float())
	}
	return combine(o, a, b)
}

// truth is 1 where n is not 0.
func truth(n *node) *node {
	if n.isTest() {
		return n
	}
	return combine(opLess, number(0), apply(abs, n))
}
