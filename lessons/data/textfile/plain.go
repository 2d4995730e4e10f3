package textfile

import (
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
)

// escape matches a control sequence such as ESC[31m, a control string such as a
// window title, or a choice of character set. Unlike a terminal, it takes no
// more of one that is never ended, so that the words after it survive.
var escape = lazy.Regexp(`(\x1b\[|\x{9b})([0-?]*[@-~])?|(\x1b[\]PX^_]|\x{9d})\P{Cc}*(\a|\x1b\\|\x{9c})|\x1b([()][0-~]|\\)`)

// Plain removes what a terminal would obey and not show: escape sequences,
// control characters and the overrides that reorder text. Newlines and tabs
// stay. Bytes that are not UTF-8 become U+FFFD.
func Plain(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if strings.ContainsAny(s, "\x1b\u009b\u009d") {
		s = escape().ReplaceAllString(s, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~' || r == '\n' || r == '\t':
		case strings.ContainsRune("\v\f\u0085\u2028\u2029", r):
			return '\n'
		case unicode.IsControl(r) || r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, s)
}

// OneLine is Plain with each run of white space made one space.
func OneLine(s string) string {
	return strings.Join(strings.Fields(Plain(s)), " ")
}
