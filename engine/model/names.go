package model

import (
	"errors"
	"slices"
	"strings"

	"carlo/engine/formula"
	"carlo/engine/formula/suggest"
)

// symbol is what one variable of a formula stands for. Just one of its kinds is set.
type symbol struct {
	at span

	column *column

	quantity *quantity
	levels   []int32 // the element that each row takes, if it has an index,
	element  int     // unless all take this one

	summary string // such as mean, of a formula over all its rows
	of      formula.Expr
	rows    []int32 // those rows, or nil for all
	count   int

	call *call
}

var summaries = []string{"mean", "sd", "var", "sum", "min", "max"}

// read turns every statement's text into formulas.
func (r *reader) read() (err error) {
	for _, q := range r.declared {
		if !q.text.empty() {
			q.value, err = r.formula(q.text, false)
		}
		if err != nil {
			return err
		}
		if q.link != "" {
			q.value = formula.MustExpr(q.link, "a").Substitute(q.value)
		}
	}
	for _, f := range r.factors {
		if err := r.readFactor(f); err != nil {
			return err
		}
	}
	return nil
}

// formula reads a span. With laws, it may mention them, as the right of a ~ does.
func (r *reader) formula(s span, laws bool) (formula.Expr, error) {
	e, err := formula.ParseExpr(string(s.runes()), func(_ []rune, column int) (int, int, error) {
		at := span{s.all, s.lo + column - 1, s.hi}
		found, rest, err := r.symbol(at, laws)
		if found == nil || err != nil {
			return 0, 0, err
		}
		found.at = span{s.all, at.lo, rest.lo}
		r.symbols = append(r.symbols, found)
		return len(r.symbols) - 1, rest.lo - at.lo, nil
	})
	if fault, ok := errors.AsType[*formula.Error](err); ok {
		err = span{s.all, s.lo + fault.Column - 1, s.hi}.errorf("%s", fault.Message)
	}
	return e, err
}

// symbol returns q at its own index.
func (q *quantity) symbol() *symbol {
	if q.index == nil {
		return &symbol{quantity: q}
	}
	return &symbol{quantity: q, levels: q.index.level}
}

// mention returns the formula that is just q.
func (r *reader) mention(q *quantity, at span) formula.Expr {
	s := q.symbol()
	s.at, r.symbols = at, append(r.symbols, s)
	return formula.Variable(len(r.symbols) - 1)
}

// reserved are the words that formulas know, other than functions.
var reserved = []string{"pi", "π", "e", "and", "or", "true", "false", "inf", "for", "if", "in"}

// symbol reads the name with which s starts. It returns nil for a word that is formula's own.
func (r *reader) symbol(s span, laws bool) (*symbol, span, error) {
	word, rest := s.word()
	next, lower := rest.from(0), strings.ToLower(word)
	q, known := r.named[word], r.named[word] != nil || r.column(word) != nil
	if next.startsWith("(") {
		inside, after, err := next.bracketed()
		switch {
		case err != nil:
			return nil, s, err
		case laws && findLaw(lower) != nil:
			c, err := r.readCall(s.slice(0, after.lo-s.lo), word, inside)
			return &symbol{call: c}, after, err
		case slices.Contains(summaries, lower) && len(inside.split()) == 1:
			of, err := r.formula(inside, false)
			return &symbol{summary: lower, of: of}, after, err
		case formula.IsFunction(lower) || strings.Contains(word, ".") && !known:
			return nil, s, nil
		case findLaw(lower) != nil:
			return nil, s, s.errorf("%s(…) is a law, which goes after ~, and not after = or inside a formula", word)
		case !known && !laws && (lower == "p" || lower == "pr"):
			return nil, s, s.errorf("write just the test, (%s): it is 1 or 0 in each draw, so its mean is the probability", inside)
		case !known && laws:
			return nil, s, unknownLaw(s, word)
		case !known:
			return nil, s, nil
		}
	}
	if inside, after, err := rest.bracketed(); rest.startsWith("[") && err == nil {
		if element := r.named[word+"["+inside.String()+"]"]; element != nil {
			return &symbol{quantity: element}, after, nil
		}
	}
	switch {
	case rest.assigns():
		return nil, s, nil
	case q != nil:
		return r.element(q, rest)
	case known:
		return r.cells(r.column(word), s, rest)
	case slices.Contains(reserved, lower):
		return nil, s, nil
	case r.countsRows(word) && word == "row":
		g, err := r.rowsOf(word, s)
		if err != nil {
			return nil, s, err
		}
		return g.column(r.data, func(row int) float64 { return float64(row + 1) }), rest, nil
	case laws && findLaw(lower) != nil:
		return nil, s, s.errorf("%s needs its arguments: write %s", word, findLaw(lower).signature(word))
	}
	return nil, s, r.unknown(s, word)
}

func (r *reader) unknown(at span, word string) error {
	names := r.columnNames()
	for _, q := range r.declared {
		names = append(names, q.name)
	}
	prior := "give it a prior, such as " + word + " ~ normal(0, 10)"
	near, isNear := suggest.Nearest(word, names)
	switch bare := strings.TrimSuffix(word, "_i"); {
	case slices.Contains(names, bare):
		return at.errorf("write %s and not %s: a column stands for its value in each row, and a parameter for each row is theta[row]", bare, word)
	case isNear && (len(word) > 2 || strings.EqualFold(near, word)):
		return at.errorf("unknown name %q: did you mean %s? If it is a new parameter, %s", word, near, prior)
	case r.data == nil:
		return at.errorf("%s has no prior, and there are no data: %s, or give a data file with that column", word, prior)
	}
	return at.errorf("%s has no prior, and is not a column (the data have %s): %s", word, strings.Join(names[:min(len(r.data.Names()), 12)], ", "), prior)
}

// element reads the index, if any, that follows a quantity's name.
func (r *reader) element(q *quantity, rest span) (*symbol, span, error) {
	s := q.symbol()
	if !rest.startsWith("[") {
		return s, rest, nil
	}
	index, rest, err := rest.bracketed()
	word, _ := index.word()
	switch {
	case err != nil:
		return nil, rest, err
	case r.countsRows(index.String()) && q.index == nil && q.prior == nil:
		return s, rest, nil
	case q.index == nil:
		return nil, rest, index.errorf("%s has no index on line %d: write %[1]s[%[3]s] there too", q.name, q.at.line(), index)
	case r.countsRows(index.String()) && len(q.index.levels) == len(q.index.level):
		return s, rest, nil
	case r.column(word) == nil && q.index.find(index.String()) >= 0:
		return &symbol{quantity: q, element: q.index.find(index.String())}, rest, nil
	case r.column(word) == nil && (word == "" || q.index.name != "row" && !r.countsRows(word) && r.named[word] == nil && !strings.EqualFold(word[:1], q.index.name[:1])):
		return nil, rest, index.errorf("%s has no element %s, and the data have no such column: it has %s", q.name, index, few(q.elements()))
	}
	g, err := r.grouping(index, q.name)
	if err != nil || g == q.index {
		return s, rest, err
	}
	// Another column names the same levels, as home and away name teams.
	same := make([]int32, len(g.levels))
	for i, level := range g.levels {
		same[i] = int32(q.index.find(level))
		if same[i] < 0 {
			return nil, rest, index.errorf("%s has no element %s, since line %d makes one for each %s", q.name, level, q.at.line(), q.index.name)
		}
	}
	s.levels = pick(same, g.level)
	return s, rest, nil
}

func few(names []string) string {
	if len(names) > 4 {
		return strings.Join(names[:3], ", ") + " … " + names[len(names)-1]
	}
	return strings.Join(names, ", ")
}
