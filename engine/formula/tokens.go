package formula

import (
	"slices"
	"strings"
)

// tokens is a stretch of a formula.
type tokens []token

// nesting is the change that t makes to the depth of brackets.
func (t token) nesting() int {
	switch t.kind {
	case opening:
		return 1
	case closing:
		return -1
	}
	return 0
}

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func (t token) isVariable() bool { return t.kind == variableName }

func (t token) compares() bool { return t.kind == operator && strings.ContainsAny(t.text, "<>=") }

// at returns a token, or an end if there is none at i.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: end}
	}
	return ts[i]
}

// groupEnd returns the index just past the bracket that closes the one at i, or −1.
func (ts tokens) groupEnd(i int) int {
	for depth := 0; i < len(ts) && (depth > 0 || ts[i].kind == opening); i++ {
		depth += ts[i].nesting()
		if depth == 0 {
			return i + 1
		}
	}
	return -1
}

// within returns ts without the brackets of one kind that enclose it, if any do.
func (ts tokens) within(opener string) tokens {
	if ts.at(0).is(opener) && ts.groupEnd(0) == len(ts) {
		return ts[1 : len(ts)-1]
	}
	return ts
}

// split cuts ts at the separators that are outside brackets. There is one more part than separators.
func (ts tokens) split(at ...string) (parts []tokens, separators tokens) {
	start, depth := 0, 0
	for i, t := range ts {
		depth += t.nesting()
		if depth == 0 && t.is(at...) {
			parts, separators, start = append(parts, ts[start:i:i]), append(separators, t), i+1
		}
	}
	return append(parts, ts[start:]), separators
}

// has reports whether any of the texts stands outside brackets.
func (ts tokens) has(texts ...string) bool {
	_, found := ts.split(texts...)
	return found != nil
}
