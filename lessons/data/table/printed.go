package table

import (
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
)

var (
	// listed matches one list as R and Python write it: y <- c(3,1,4), [3, 1, 4] or array([3, 1, 4]).
	listed = lazy.Regexp(`^(?:\w+\s*(?:<-|=)\s*)?(?:c|(?:np\.)?array)?[(\[{]+([^][(){}]*)[)\]}]+$`)
	// position starts each line of a vector that R prints.
	position = lazy.Regexp(`(?m)^ *\[\d+\] `)
)

// withoutBrackets returns what is inside a list or a printed vector, and whether text is one.
func withoutBrackets(text string) (string, bool) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[1] ") {
		return position().ReplaceAllString(text, ""), true
	}
	if strings.TrimRight(text, ")]}") != text {
		if parts := listed().FindStringSubmatch(text); parts != nil {
			return parts[1], true
		}
	}
	return text, false
}

// items cuts a list at its commas, semicolons and spaces.
func items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}
