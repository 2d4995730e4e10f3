package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type kind uint8

const (
	end kind = iota
	numeral
	operator
	opening
	closing
	bar
	keyword // for, if, else, on or in
	infinity
	method // the .pdf of norm(0,1).pdf(x)
	word   // until names.go finds it to be one of the following

	variableName
	constantName // pi or e
	boundName    // the text gives it a value
	functionName
	argumentName
)

type token struct {
	kind     kind
	text     string  // in carlo's own spelling
	typed    string  // as it was typed, less any module
	module   string  // the last one before a word: the stats of scipy.stats.norm
	value    float64 // of a numeral or constant
	variable int     // of a variableName
	column   int
	spaced   bool // there is a space before it
}

// spellings maps what people type to tokens, each before any that it starts with.
var spellings = []struct {
	kind        kind
	text, typed string
}{
	{operator, "^", "** .^ ^"}, {operator, "<=", "<= ≤ ⩽"}, {operator, ">=", ">= ≥ ⩾"}, {operator, "!=", "!= ≠"}, {operator, "==", "=="},
	{operator, "-", "- − – —"}, {operator, "*", "* × · ⋅ ∗ .*"}, {operator, "/", "/ ÷ ./"}, {operator, "%%", "%%"},
	{operator, "and", "&& &"}, {operator, "..", "... .. …"}, {operator, ",", ", ;"}, {keyword, "in", "∈"}, {infinity, "inf", "∞"}, {bar, "|", "|"},
	{word, "pi", "π"}, {word, "sqrt", "√"}, {word, "cbrt", "∛"}, {word, "sum", "∑"}, {word, "prod", "∏"}, {word, "chi_squared", "χ² χ^2"},
}

// reserved holds the words that are not names.
var reserved = map[string]token{
	"and": {kind: operator, text: "and"}, "or": {kind: operator, text: "or"}, "not": {kind: operator, text: "!"},
	"for": {kind: keyword, text: "for"}, "on": {kind: keyword, text: "on"}, "in": {kind: keyword, text: "in"},
	"if": {kind: keyword, text: "if"}, "when": {kind: keyword, text: "if"},
	"else": {kind: keyword, text: "else"}, "otherwise": {kind: keyword, text: "else"}, "elsewhere": {kind: keyword, text: "else"},
	"inf": {kind: infinity, text: "inf"}, "infinity": {kind: infinity, text: "inf"},
	"true": {kind: numeral, text: "1", value: 1}, "false": {kind: numeral, text: "0"}, "zero": {kind: numeral, text: "0"},
}

// modules are passed over, as in np.exp(x).
var modules = []string{"np", "numpy", "math", "scipy", "sp", "stats", "st", "ss", "special"}

// greek spells the letters that people use as variables.
var greek = map[rune]string{
	'θ': "theta", 'ϑ': "theta", 'λ': "lambda", 'μ': "mu", 'µ': "mu", 'σ': "sigma", 'τ': "tau", 'φ': "phi", 'ϕ': "phi",
	'α': "alpha", 'β': "beta", 'ρ': "rho", 'γ': "gamma", 'δ': "delta", 'κ': "kappa", 'ν': "nu", 'η': "eta", 'ω': "omega", 'ψ': "psi",
}

var vulgar = map[rune]float64{'½': 1.0 / 2, '⅓': 1.0 / 3, '⅔': 2.0 / 3, '¼': 1.0 / 4, '¾': 3.0 / 4}

const notLaTeX = "write plain text and not LaTeX, as in exp(-x^2/2)/sqrt(2pi)"

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

type scanner struct {
	typed, text []rune // text is in lower case
	resolve     Resolver
	start, at   int // of the token being read
	tokens      []token
}

// scan cuts text into tokens, from a rune on. resolve may be nil.
func scan(text string, from int, resolve Resolver) (tokens, error) {
	s := scanner{typed: []rune(text), text: []rune(strings.ToLower(text)), resolve: resolve, at: from}
	for s.span(unicode.IsSpace); s.at < len(s.text); s.span(unicode.IsSpace) {
		if err := s.next(); err != nil {
			return nil, err
		}
	}
	return s.tokens, nil
}

// upright turns the italic letters that a PDF pastes into plain ones.
func upright(r rune) rune {
	if r == 'ℎ' || r >= '𝐀' && r <= '𝟿' {
		r, _ = utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
	}
	return r
}

func isDigit(r rune) bool       { return r >= '0' && r <= '9' }
func isLatin(r rune) bool       { return r >= 'a' && r <= 'z' }
func isSubscript(r rune) bool   { return isDigit(r) || r >= '₀' && r <= '₉' }
func isSuperscript(r rune) bool { return strings.ContainsRune(superscripts, r) }

func (s *scanner) emit(t token) {
	t.typed, t.column = string(s.typed[s.start:s.at]), s.start+1
	t.spaced = s.start > 0 && unicode.IsSpace(s.text[s.start-1])
	s.tokens = append(s.tokens, t)
}

// peek returns the rune that is so many ahead, or 0.
func (s *scanner) peek(ahead int) rune {
	if s.at+ahead >= len(s.text) {
		return 0
	}
	return s.text[s.at+ahead]
}

func (s *scanner) span(in func(rune) bool) string {
	start := s.at
	for in(s.peek(0)) {
		s.at++
	}
	return string(s.text[start:s.at])
}

// take passes over the first of the choices that comes next, if any does.
func (s *scanner) take(choices ...string) bool {
	for _, choice := range choices {
		if runes := []rune(choice); slices.Equal(runes, s.text[s.at:min(s.at+len(runes), len(s.text))]) {
			s.at += len(runes)
			return true
		}
	}
	return false
}

func (s *scanner) next() error {
	r := s.peek(0)
	s.start = s.at
	if s.resolve != nil && (unicode.IsLetter(r) || r == '`') {
		variable, length, err := s.resolve(s.typed[s.at:], s.at+1)
		if err != nil || length > 0 {
			s.at += length
			s.emit(token{kind: variableName, text: "a variable", variable: variable})
			return err
		}
	}
	switch {
	case isLatin(r) || greek[r] != "":
		s.word()
	case isDigit(r) || r == '.' && isDigit(s.peek(1)):
		return s.emitNumeral(s.digits())
	case vulgar[r] != 0:
		s.at++
		s.emit(token{kind: numeral, text: string(r), value: vulgar[r]})
	case isSuperscript(r):
		s.emit(token{kind: operator, text: "^"})
		return s.emitNumeral(norm.NFKC.String(s.span(isSuperscript)))
	case r == '.' && isLatin(s.peek(1)) && isLatin(s.peek(2)):
		s.at++
		s.emit(token{kind: method, text: "." + s.span(isLatin)})
	case r == '<' && s.peek(1) == '-' && (s.peek(2) == ' ' || s.peek(2) == 'c' && s.peek(3) == '('): // R's assignment, or x < −1
		s.at++
		s.emit(token{kind: operator, text: "<"})
		s.tokens[len(s.tokens)-1].typed = "<-"
	default:
		return s.symbol(r)
	}
	return nil
}

func (s *scanner) symbol(r rune) error {
	for _, spelling := range spellings {
		if s.take(strings.Fields(spelling.typed)...) {
			s.emit(token{kind: spelling.kind, text: spelling.text})
			return nil
		}
	}
	s.at++
	switch {
	case strings.ContainsRune("+<>=?:!%", r):
		s.emit(token{kind: operator, text: string(r)})
	case strings.ContainsRune("([{", r):
		s.emit(token{kind: opening, text: string(r)})
	case strings.ContainsRune(")]}", r):
		s.emit(token{kind: closing, text: string(r)})
	case unicode.IsLetter(r):
		s.emit(token{kind: word, text: string(r)})
	case r == '.':
		return errorAt(s.at, "this point belongs to no number")
	case r == '_':
		return errorAt(s.at, "write an indicator as a comparison, such as (0<x<1)")
	case r == '\\':
		return errorAt(s.at, notLaTeX)
	default:
		return errorAt(s.at, "%q has no meaning in a formula", r)
	}
	return nil
}

func (s *scanner) digits() string {
	s.span(func(r rune) bool { return isDigit(r) || r == '.' && s.peek(1) != '.' })
	mantissa := s.at
	if s.take("e-", "e−", "e+", "e") && s.span(isDigit) == "" {
		s.at = mantissa // the e of 2e^x
	}
	return string(s.text[s.start:s.at])
}

func (s *scanner) emitNumeral(text string) error {
	v, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
	if err != nil {
		return errorAt(s.start+1, "%s is not a number between -1e308 and 1e308", text)
	}
	s.emit(token{kind: numeral, text: text, value: v})
	return nil
}

func (s *scanner) word() {
	name, module := s.name(), ""
	for s.peek(0) == '.' && isLatin(s.peek(1)) {
		s.at++
		if slices.Contains(modules, name) {
			s.start = s.at
			module, name = name, s.name()
		} else {
			name += "." + s.name() // as in norm.pdf
		}
	}
	t, isReserved := reserved[name]
	switch {
	case (name == "where" || name == "with") && s.peek(0) != '(' && s.resolve == nil:
		t = reserved["for"]
	case !isReserved:
		t = token{kind: word, text: name, module: module}
	}
	s.emit(t)
}

// name reads a Greek letter with any subscript, or Latin letters, digits and underscores.
func (s *scanner) name() string {
	start := s.at
	if greek[s.peek(0)] == "" {
		s.span(func(r rune) bool { return isLatin(r) || isSubscript(r) || r == '_' })
	} else if s.peek(1) == '_' && isSubscript(s.peek(2)) {
		s.at += 3
	} else if isSubscript(s.peek(1)) {
		s.at += 2
	} else {
		s.at++
	}
	return plainWord(string(s.text[start:s.at]))
}

// plainWord gives θ₁, θ_1 and theta1 one spelling.
func plainWord(name string) string {
	stem, digit := name, ""
	if last, size := utf8.DecodeLastRuneInString(name); isSubscript(last) {
		stem, digit = strings.TrimSuffix(name[:len(name)-size], "_"), norm.NFKC.String(string(last))
	}
	if letter, size := utf8.DecodeRuneInString(stem); size == len(stem) && greek[letter] != "" {
		stem = greek[letter]
	}
	return stem + digit
}
