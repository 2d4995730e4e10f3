package formula

import "slices"

// A formula's clauses are its pieces, their conditions, and the definitions of
// its constants: "a*x for 0<x<1, 2-x for 1<x<2, a=1".

type clause struct {
	lead token // the comma or keyword before it
	tokens
}

// piece is a formula and the conditions under which it holds.
type piece struct {
	formula    tokens
	conditions []tokens
}

// withoutZeroElsewhere drops "and 0 otherwise", which goes without saying.
func withoutZeroElsewhere(ts tokens) tokens {
	for i, t := range ts {
		from, to := i-2, i+1
		if !t.is("else") || !ts.at(i-1).is("0") || !ts.at(from).is(",", "and", "(") {
			continue
		}
		if ts[from].is("and") && ts.at(from-1).is("(") {
			from--
		}
		if ts[from].is("(") && ts.at(to).is(")") {
			to++
		}
		if after := ts.at(to); after.kind == end || after.is(",", "for", "}") {
			return slices.Delete(ts, from, to)
		}
	}
	return ts
}

func (ts tokens) isDefinition() bool { return ts.at(0).kind == boundName && ts.at(1).is("=") }

func (ts tokens) isCondition() bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.compares() || t.is("in") })
}

// numberLength returns that of the plain number with which ts starts, or 0.
func (ts tokens) numberLength() int {
	length := 1
	if ts.at(0).is("-") {
		length++
	}
	if ts.at(length-1).kind != numeral {
		return 0
	}
	return length
}

// startsValues recognises "1,2,…", "{0,1}" and "1..n".
func startsValues(ts tokens) bool {
	if ts.at(0).is("{") {
		ts = ts[1:]
	}
	n := ts.numberLength()
	if n == 0 || !ts.at(n).is(",") {
		return n > 0 && ts.at(n).is("..", ":")
	}
	rest, _ := ts[n+1:].split(",", "for", "}")
	return continuesValues(ts[:n], rest[0])
}

// continuesValues reports whether what follows a comma is more of a list, as the 2, the dots and the n are in 1,2,…,n.
func continuesValues(list, more tokens) bool {
	n := more.numberLength()
	return n > 0 && n == len(more) || more.at(n).is("..", "}") || list.at(len(list)-1).is("..") && !more.isCondition()
}

func splitClauses(ts tokens) (clauses []clause) {
	parts, separators := ts.split(",", "and", "for", "if", "else", "on")
	clauses = []clause{{tokens: parts[0]}}
	for i, part := range parts[1:] {
		lead, last := separators[i], &clauses[len(clauses)-1]
		// In "0.2 for x=1,2; 0.6 for x=3" the 0.6 is no third value.
		startsPiece := last.at(0).isVariable() && i+2 < len(parts) && parts[i+2].at(0).isVariable() && parts[i+2].at(1).is("=", "in")
		switch {
		case lead.is("and") && len(last.tokens) > 0 && !last.isDefinition() && !part.isDefinition(),
			lead.is(",") && last.at(1).is("=", "in") && len(part) > 0 && continuesValues(last.tokens, part) && !startsPiece:
			last.tokens = slices.Concat(last.tokens, tokens{lead}, part)
		default:
			clauses = append(clauses, clause{lead, part})
		}
	}
	return clauses
}

// formula reads the whole text.
func (p *parser) formula(ts tokens) *node {
	if ts.at(0).is(",") {
		return p.unexpected(ts[0])
	}
	var pieces []piece
	open := true // the next clause is a formula
	for _, c := range splitClauses(ts.within("{")) {
		open = open || c.lead.is("else")
		switch test := c.groupEnd(0); {
		case len(c.tokens) == 0:
			continue
		case c.isDefinition() && p.definitions[c.tokens[0].text] != nil:
			return p.fail(c.tokens[0], "%s is given twice", c.tokens[0].text)
		case c.isDefinition() && len(c.tokens) > 2:
			p.definitions[c.tokens[0].text] = c.tokens[2:]
			continue
		case open && c.lead.is("if") && test > 0: // R's if (test) formula
			pieces = append(pieces, piece{c.tokens[test:], []tokens{c.tokens[:test]}})
		case open && c.lead.is("if", "for", "on"):
			return p.fail(c.lead, "the formula comes before its range, as in x^2 for 0<x<1")
		case open || c.lead.is(",", "and") && pieces[len(pieces)-1].conditions != nil && !c.isCondition():
			pieces = append(pieces, piece{formula: c.tokens})
		default:
			last := &pieces[len(pieces)-1]
			last.conditions = append(last.conditions, c.tokens)
		}
		open = false
	}
	if pieces == nil && len(p.definitions) > 0 {
		return p.fail(ts[0], "this only gives %s a value: type the formula alone, or after a heading such as f(x) =", ts[0].typed)
	} else if pieces == nil {
		return p.fail(token{}, "the formula is empty")
	}
	if p.unknownFactor != "" && (p.inLogs || slices.ContainsFunc(pieces, p.lacksFactor)) {
		return p.fail(ts[0], "give %s a value: it is not a factor of the whole formula", p.unknownFactor)
	}
	return p.piecewise(pieces)
}

// lacksFactor reports whether a piece is not a multiple of the unknown constant.
func (p *parser) lacksFactor(of piece) bool {
	depth, ts := 0, of.formula
	for i, t := range ts {
		depth += t.nesting()
		if depth == 0 && (t.compares() || t.is("?") || t.is("+", "-") && ts.at(i-1).kind != operator) {
			return true
		}
	}
	return (!ts.at(0).is(p.unknownFactor) || ts.at(1).is("^")) && (len(ts) != 1 || !ts[0].is("0"))
}

// single reads an expression that is not a list.
func (p *parser) single(ts tokens) *node {
	n := p.read(ts, p.expression)
	if n.op == opList {
		return p.fail(p.list, "a list or range belongs inside sum(…) or prod(…), as in prod(dnorm(c(1.2,0.4),x))")
	}
	return n
}

// piecewise joins the pieces. The first whose conditions hold counts, and where none does the formula is zero.
func (p *parser) piecewise(pieces []piece) *node {
	n := p.single(pieces[0].formula)
	if p.density {
		p.checkDensity(pieces[0].formula, n)
	}
	if p.inLogs {
		n = apply(exp, n)
	}
	test, rest := p.allOf(pieces[0].conditions), number(0)
	if len(pieces) > 1 && test.is(1) {
		return p.fail(pieces[1].formula.at(0), "the piece before this one needs a range, as in x for 0<x<1, 2-x for 1<x<2")
	} else if len(pieces) > 1 {
		rest = p.piecewise(pieces[1:])
	}
	switch {
	case !rest.is(0):
		n = combine(opIf, test, n, rest)
	case !test.is(1):
		n = combine(opMul, test, n)
	}
	p.spend(pieces[0].formula.at(0), 0, n.size)
	return n
}

// allOf returns the test that every condition holds.
func (p *parser) allOf(conditions []tokens) *node {
	for i := 1; i < len(conditions); i++ {
		if before, after := conditions[i-1], conditions[i]; sharesBounds(before, after) {
			conditions[i-1], conditions[i] = slices.Concat(before, after[1:]), slices.Concat(before[:len(before)-1], after)
		}
	}
	all := number(1)
	for _, ts := range conditions {
		switch first, test := ts[0], p.condition(ts); {
		case test == nil && first.kind == numeral && !first.spaced:
			return p.fail(token{column: first.column - 1}, "write decimals with a point")
		case test == nil:
			return p.fail(first, "expected a range, as in x for 0<x<1, 2-x for 1<x<2")
		case test.is(0):
			return p.fail(first, "this condition never holds")
		default:
			all = product(all, test)
		}
	}
	return all
}

// sharesBounds recognises 0<x,y<1 and x,y>0, which on paper bound both variables.
func sharesBounds(before, after tokens) bool {
	last := len(before) - 1
	return before[last].isVariable() && after[0].isVariable() && before[last].variable != after[0].variable &&
		!slices.ContainsFunc(slices.Concat(before[:last], after[1:]), token.isVariable)
}

// condition reads a comparison, an interval as in "x in [0,1)" or "on (0,inf)",
// or a list of values as in "k=1,2,…". It returns nil for anything else.
func (p *parser) condition(ts tokens) *node {
	subject, set := token{kind: variableName, text: "x", column: ts[0].column}, ts
	if len(ts) > 2 && ts[0].isName() && ts[1].is("in", "=") {
		subject, set = ts[0], ts[2:]
	} else if len(p.names) != 1 || ts[0].kind != opening {
		set = nil
	}
	if len(p.names) == 1 && subject.isVariable() && (startsValues(set) || len(set) > 0 && set.numberLength() == len(set)) {
		return p.amongValues(subject, set.within("{"))
	}
	if set.at(0).is("(", "[") && set.groupEnd(0) == len(set) && !ts[1].is("=") {
		if ends, comma := set[1 : len(set)-1].split(","); len(ends) == 2 {
			ts = slices.Concat(ends[0], tokens{below(comma[0], set[0].is("(")), subject, below(comma[0], set[len(set)-1].is(")"))}, ends[1])
		}
	}
	if !slices.ContainsFunc(ts, token.compares) {
		return nil
	}
	if test := p.single(ts); test.is(0) || test.is(1) || test.isTest() {
		return test
	}
	return nil
}

// below returns < or ≤, in the column of at.
func below(at token, strictly bool) token {
	at.kind, at.text = operator, "<="
	if strictly {
		at.text = "<"
	}
	return at
}

// amongValues returns the test that the variable has one of the values listed.
func (p *parser) amongValues(subject token, list tokens) *node {
	ends, dots := list.split("..", ":")
	items, _ := ends[0].split(",")
	items = slices.DeleteFunc(items, func(item tokens) bool { return len(item) == 0 })
	x, first, consecutive := variable(0), p.single(items[0]), true
	test := operate("==", x, first)
	for i, item := range items[1:] {
		value := p.single(item)
		test = operate("or", test, operate("==", x, value))
		consecutive = consecutive && value.is(first.value.float()+float64(i+1))
	}
	last, inRow := items[len(items)-1], consecutive && first.isWhole()
	switch {
	case dots == nil && !inRow:
		return test
	case len(dots) > 1 || !inRow:
		return p.fail(dots[0], "dots stand for whole numbers in a row, as in k=1,2,...")
	case dots != nil:
		last = slices.DeleteFunc(slices.Clone(ends[1]), func(t token) bool { return t.is(",") })
	}
	if len(last) == 0 {
		last = tokens{{kind: infinity}}
	}
	if last[0].kind != infinity && !p.single(last).isWhole() {
		return p.fail(last[0], "dots stand for whole numbers: write an interval as in 0<x<pi")
	}
	between := slices.Concat(items[0], tokens{below(subject, false), subject, below(subject, false)}, last)
	return product(p.single(between), combine(opLessEq, x, apply(floor, x)))
}
