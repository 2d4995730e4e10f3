package model

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
)

// Error is a fault at one place in a model's text.
type Error struct {
	Line, Column int // from 1, in runes
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// span is a part of the model's text, which keeps its place for messages.
type span struct {
	all    []rune // with the comments blanked out
	lo, hi int
}

func (s span) runes() []rune { return s.all[s.lo:s.hi] }

func (s span) String() string { return strings.Join(strings.Fields(string(s.runes())), " ") }

func (s span) empty() bool { return s.lo >= s.hi }

// slice returns runes lo up to hi of s, without the spaces round them.
func (s span) slice(lo, hi int) span {
	s.lo, s.hi = s.lo+lo, min(s.lo+hi, s.hi)
	for !s.empty() && unicode.IsSpace(s.all[s.lo]) {
		s.lo++
	}
	for !s.empty() && unicode.IsSpace(s.all[s.hi-1]) {
		s.hi--
	}
	return s
}

func (s span) from(lo int) span { return s.slice(lo, s.hi-s.lo) }

func (s span) line() int { return 1 + strings.Count(string(s.all[:s.lo]), "\n") }

func (s span) errorf(format string, args ...any) error {
	start := s.lo
	for start > 0 && s.all[start-1] != '\n' {
		start--
	}
	return &Error{s.line(), s.lo - start + 1, fmt.Sprintf(format, args...)}
}

func (s span) startsWith(prefix string) bool {
	runes := []rune(prefix)
	return len(runes) <= s.hi-s.lo && slices.Equal(runes, s.runes()[:len(runes)])
}

// assigns reports whether a single = comes next, as after the name of an argument.
func (s span) assigns() bool { return s.from(0).startsWith("=") && !s.from(0).startsWith("==") }

// nesting is the change that r makes to the depth of brackets.
func nesting(r rune) int {
	switch r {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// cut parts s at the first of the separators that stands outside all brackets.
// It returns the one that it found, or "".
func (s span) cut(separators ...string) (before, after span, found string) {
	depth := 0
	for i, r := range s.runes() {
		for _, separator := range separators {
			if depth == 0 && strings.HasPrefix(separator, string(r)) && (span{s.all, s.lo + i, s.hi}).startsWith(separator) {
				return s.slice(0, i), s.from(i + len([]rune(separator))), separator
			}
		}
		depth += nesting(r)
	}
	return s, s.from(s.hi - s.lo), ""
}

// split parts s at each comma outside brackets.
func (s span) split() (parts []span) {
	for comma := ","; comma != ""; {
		var part span
		part, s, comma = s.cut(",")
		parts = append(parts, part)
	}
	return parts
}

// bracketed returns what is inside the bracket with which s starts, and what follows it.
func (s span) bracketed() (inside, rest span, err error) {
	depth := 0
	for i, r := range s.runes() {
		depth += nesting(r)
		if depth == 0 {
			return s.slice(1, i), span{s.all, s.lo + i + 1, s.hi}, nil
		}
	}
	return s, s, s.errorf("this %c is never closed", s.all[s.lo])
}

// word returns the name with which s starts, and what follows it. Backticks enclose any name.
func (s span) word() (name string, rest span) {
	runes := s.runes()
	if s.startsWith("`") {
		if end := slices.Index(runes[1:], '`'); end > 0 {
			return string(runes[1 : end+1]), span{s.all, s.lo + end + 2, s.hi}
		}
	}
	n := 0
	for n < len(runes) && (unicode.IsLetter(runes[n]) || n > 0 && (unicode.IsDigit(runes[n]) || strings.ContainsRune("_.₀₁₂₃₄₅₆₇₈₉", runes[n]))) {
		n++
	}
	return string(runes[:n]), span{s.all, s.lo + n, s.hi}
}

// words returns every name in s.
func (s span) words() (names []string) {
	for !s.empty() {
		name, rest := s.word()
		if name == "" {
			rest.lo++
		} else {
			names = append(names, name)
		}
		s = rest
	}
	return names
}

var defines = lazy.Regexp(`<-|←|[^<>=!]=[^=]`)

// continues reports whether a statement goes on into the next line of the text: it
// stops inside a bracket or at a comma or an operator, and that line is no statement of its own.
func continues(text []rune, depth int, last rune) bool {
	next := string(text[:max(slices.Index(text, '\n'), 0)])
	if strings.TrimSpace(next) == "" || strings.Contains(next, "~") {
		return false
	}
	return depth > 0 || strings.ContainsRune(",+-*/=~", last) && !defines().MatchString(next)
}

// statements cuts a model's text at line ends and semicolons.
func statements(text string) (all []span) {
	runes := []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n", "∼", "~", "˜", "~", "\ufeff", " ").Replace(text) + "\n")
	comment, quoted := false, false
	for i, r := range runes {
		quoted = r != '\n' && quoted != (r == '`' || r == '"')
		comment = r != '\n' && (comment || !quoted && (r == '#' || r == '/' && runes[i+1] == '/'))
		if comment {
			runes[i] = ' '
		}
	}
	start, depth, last := 0, 0, ' '
	for i, r := range runes {
		if r != '{' && r != '}' {
			depth += nesting(r)
		}
		if r == '\n' || r == ';' && depth <= 0 {
			if r == '\n' && continues(runes[i+1:], depth, last) {
				continue
			}
			s := span{runes, start, i}.from(0)
			if last == ',' { // as between the lines of an R list
				s = s.slice(0, s.hi-s.lo-1)
			}
			if !s.empty() {
				all = append(all, s)
			}
			start, depth, last = i+1, 0, ' '
		} else if !unicode.IsSpace(r) {
			last = r
		}
	}
	return all
}
