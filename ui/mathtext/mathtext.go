// Package mathtext turns a card's HTML, Markdown and LaTeX into Unicode text
// that a terminal can show.
package mathtext

import (
	"strings"

	"carlo/lessons/deck"
	"carlo/lessons/textfile"
)

// Span is a run of text in one style. It may hold newlines.
type Span struct {
	Text         string
	Bold, Italic bool
}

// Spans renders one side of a card. No control character but \n is in the result.
func Spans(source string, markup deck.Markup) []Span {
	return []Span{{Text: textfile.Plain(source)}}
}

// Plain is the text of Spans without its styles.
func Plain(source string, markup deck.Markup) string {
	var text strings.Builder
	for _, span := range Spans(source, markup) {
		text.WriteString(span.Text)
	}
	return text.String()
}
