package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"carlo/engine/suggest"
)

type kind uint8

const (
	numeral kind = iota
	name         // a variable or constant
	callee
	operator
	opening
	closing
	bar
	end
)

type token struct {
	kind   kind
	text   string
	value  float64
	column int
	spaced bool // there is a space before it
}

// scope is the names that one formula may use.
type scope struct {
	variables []string
	arguments []*node // what the variables stand for, in a builtin's body
	families  Families
}

func (s scope) kindOf(word string) (kind, bool) {
	switch {
	case slices.Contains(s.variables, word) || word == "pi" || word == "e":
		return name, true
	case word == "and" || word == "or":
		return operator, true
	}
	return callee, findBuiltin(word) != nil || slices.Contains(s.families.Names, word)
}

// spellings maps what people type to tokens, longest first.
var spellings = []struct {
	typed string
	kind  kind
	text  string
}{
	{"**", operator, "^"}, {"<=", operator, "<="}, {">=", operator, ">="}, {"==", operator, "=="}, {"!=", operator, "!="},
	{"&&", operator, "and"}, {"&", operator, "and"}, {"≤", operator, "<="}, {"≥", operator, ">="}, {"≠", operator, "!="},
	{"−", operator, "-"}, {"–", operator, "-"}, {"×", operator, "*"}, {"·", operator, "*"}, {"⋅", operator, "*"},
	{"∗", operator, "*"}, {"÷", operator, "/"}, {"π", name, "pi"}, {"√", callee, "sqrt"}, {"|", bar, "|"},
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

type scanner struct {
	scope
	text   []rune
	at     int
	tokens []token
}

func scan(text string, s scope) ([]token, error) {
	sc := scanner{scope: s, text: []rune(strings.ToLower(text))}
	if len(sc.text) > MaxLength {
		return nil, errorAt(MaxLength+1, "a formula may have at most %d characters", MaxLength)
	}
	sc.skipHeading()
	for sc.span(unicode.IsSpace); sc.at < len(sc.text); sc.span(unicode.IsSpace) {
		if err := sc.next(); err != nil {
			return nil, err
		}
	}
	sc.emit(end, "", sc.at)
	return sc.tokens, nil
}

// skipHeading passes over an opening such as "f(x) =".
func (sc *scanner) skipHeading() {
	at := slices.IndexFunc(sc.text, func(r rune) bool { return r == '=' || r == '∝' })
	heading := strings.ReplaceAll(string(sc.text[:max(at, 0)]), " ", "")
	if slices.Contains([]string{"f(x)", "g(x)", "h(x)", "p(x)", "f(x,y)", "p(x,y)"}, heading) {
		sc.at = at + 1
	}
}

func (sc *scanner) emit(k kind, text string, start int) *token {
	spaced := start > 0 && unicode.IsSpace(sc.text[start-1])
	sc.tokens = append(sc.tokens, token{kind: k, text: text, column: start + 1, spaced: spaced})
	return &sc.tokens[len(sc.tokens)-1]
}

func (sc *scanner) span(in func(rune) bool) string {
	start := sc.at
	for sc.at < len(sc.text) && in(sc.text[sc.at]) {
		sc.at++
	}
	return string(sc.text[start:sc.at])
}

func (sc *scanner) take(prefix string) bool {
	runes := []rune(prefix)
	if !slices.Equal(runes, sc.text[sc.at:min(sc.at+len(runes), len(sc.text))]) {
		return false
	}
	sc.at += len(runes)
	return true
}

func isDigit(r rune) bool       { return r >= '0' && r <= '9' }
func isLetter(r rune) bool      { return r >= 'a' && r <= 'z' || r == '_' }
func isSuperscript(r rune) bool { return strings.ContainsRune(superscripts, r) }

func (sc *scanner) next() error {
	start, r := sc.at, sc.text[sc.at]
	switch {
	case isDigit(r) || r == '.':
		return sc.numeral()
	case isLetter(r):
		return sc.word()
	case isSuperscript(r):
		digits := strings.Map(func(r rune) rune {
			return rune("0123456789-"[slices.Index([]rune(superscripts), r)])
		}, sc.span(isSuperscript))
		sc.emit(operator, "^", start)
		return sc.emitNumeral(digits, start)
	}
	for _, s := range spellings {
		if sc.take(s.typed) {
			sc.emit(s.kind, s.text, start)
			return nil
		}
	}
	sc.at++
	switch {
	case strings.ContainsRune("+-*/^<>?:,", r):
		sc.emit(operator, string(r), start)
	case strings.ContainsRune("([{", r):
		sc.emit(opening, string(r), start)
	case strings.ContainsRune(")]}", r):
		sc.emit(closing, string(r), start)
	case r == '=':
		return errorAt(start+1, "write <=, >= or == to compare")
	case r == '!':
		return errorAt(start+1, "write factorial(n) for n!")
	case unicode.IsLetter(r):
		return sc.unknown(string(r), start)
	default:
		return errorAt(start+1, "%q has no meaning in a formula", r)
	}
	return nil
}

func (sc *scanner) numeral() error {
	start := sc.at
	sc.span(func(r rune) bool { return isDigit(r) || r == '.' })
	if mantissa := sc.at; sc.take("e") {
		_ = sc.take("-") || sc.take("−") || sc.take("+")
		if sc.span(isDigit) == "" {
			sc.at = mantissa // the e of 2e^x
		}
	}
	return sc.emitNumeral(strings.ReplaceAll(string(sc.text[start:sc.at]), "−", "-"), start)
}

func (sc *scanner) emitNumeral(text string, start int) error {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return errorAt(start+1, "%s is not a number between -1e308 and 1e308", text)
	}
	sc.emit(numeral, text, start).value = v
	return nil
}

func (sc *scanner) word() error {
	_ = sc.take("np.") || sc.take("numpy.") || sc.take("math.")
	start := sc.at
	whole := sc.span(func(r rune) bool { return isLetter(r) || isDigit(r) })
	if k, known := sc.kindOf(whole); known {
		sc.emit(k, whole, start)
		return nil
	}
	// Names may run together, as in xy and xexp(-x).
	for _, first := range []string{"x", "y", "pi"} {
		rest, cut := strings.CutPrefix(whole, first)
		_, knowsFirst := sc.kindOf(first)
		if k, knowsRest := sc.kindOf(rest); cut && knowsFirst && knowsRest {
			sc.emit(name, first, start)
			sc.emit(k, rest, start+len(first))
			return nil
		}
	}
	return sc.unknown(whole, start)
}

func (sc *scanner) unknown(word string, start int) error {
	sc.span(unicode.IsSpace)
	if sc.take("=") {
		return errorAt(start+1, "give arguments in order, without %s=", word)
	}
	names := slices.Clone(sc.families.Names)
	for _, b := range builtins {
		names = append(names, b.name)
	}
	if near, ok := suggest.Nearest(word, names); ok && len(word) > 2 {
		return errorAt(start+1, "unknown name %q: did you mean %s?", word, near)
	}
	switch {
	case len(sc.variables) == 0:
		return errorAt(start+1, "expected a finite number, not %q", word)
	case sc.take("("):
		return errorAt(start+1, "unknown function %q", word)
	}
	return errorAt(start+1, "unknown name %q: write the formula in %s, with numbers for everything else",
		word, strings.Join(sc.variables, " and "))
}
