package table

import (
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
)

var (
	// listOpening starts a list as R and Python write it: y <- c(3,1,4), [3, 1, 4] or array([3, 1, 4]).
	listOpening = lazy.Regexp(`^(?:\w+\s*(?:<-|=)\s*)?(?:c|(?:np\.)?array)?([(\[{]+)`)
	// position starts each line of a vector that R prints.
	position = lazy.Regexp(`(?m)^ *\[\d+\] `)
)

// withoutBrackets returns what is inside a list or a printed vector, and whether text is one.
func withoutBrackets(text string) (string, bool) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[1] ") {
		return position().ReplaceAllString(text, ""), true
	}
	closers := len(text) - len(strings.TrimRight(text, ")]}"))
	if closers == 0 {
		return text, false
	}
	opening := listOpening().FindStringSubmatch(text)
	if opening == nil || len(opening[1]) > closers || strings.Count(text, "[") > 1 {
		return text, false
	}
	return text[len(opening[0]) : len(text)-len(opening[1])], true
}

// items cuts a list at its commas, semicolons and spaces.
func items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}
