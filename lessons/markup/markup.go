// Package markup reads the HTML, Markdown and LaTeX of cards, slides and
// lessons as lines of styled text.
//
// Markdown goes through goldmark to HTML, and all HTML through x/net/html. LaTeX
// is looked for in the text that a browser would then show, as MathJax does.
package markup

import (
	"slices"
	"strings"
	"unicode"

	"carlo/lessons/data/textfile"
)

// Language says how a text is written.
type Language uint8

const (
	// Verbatim text is shown as it is.
	Verbatim Language = iota
	// Markdown is that of a card: it may hold LaTeX and HTML tags, and its line
	// breaks are kept. A single line has no blocks, so "- log p" is no list.
	Markdown
	// Course is Markdown in which the two characters \n break the line.
	Course
	// HTML is what Anki stores. It may hold LaTeX.
	HTML
	// Prose is the Markdown of a slide or a lesson. A line of 60 characters or more runs on into the next.
	Prose
	// Literal is Anki's plain text: verbatim, but for the formulas between Anki's own delimiters.
	Literal
)

// Line is a paragraph, an item of a list, a line of code, a row of a table, a
// displayed formula, or empty.
type Line struct {
	// Lead stands before the line: its indentation, a quotation's bar, an item's bullet or number.
	Lead  string
	Spans []Span
	// Cells are those of a table's row, which has no Spans.
	Cells []Cell
}

// Cell is one of a table's.
type Cell struct {
	Spans []Span
	// Align is the share of any spare width that goes on the left: 0, 0.5 or 1.
	Align float64
}

// IsHeader reports whether a line is the row that names a table's columns.
func (l Line) IsHeader() bool {
	return l.Cells != nil && !slices.ContainsFunc(l.Cells, func(c Cell) bool { return c.Spans != nil && !c.Spans[0].Bold })
}

// Alone returns the span that is all that a line holds, or else the zero Span.
func (l Line) Alone() Span {
	if len(l.Spans) == 1 {
		return l.Spans[0]
	}
	return Span{}
}

// Span is a run of text in one style. It holds no control character, but for
// the newlines of a formula that has several rows.
type Span struct {
	Text               string
	Bold, Italic, Code bool
	// TeX is the source of Text, if that is a formula. One that is displayed has its line to itself.
	TeX     string
	Display bool
	// Image is the address of the picture that Text stands for.
	Image string
}

// Parse reads a text. No two empty lines are neighbours, unless it is Verbatim or code.
func Parse(source string, language Language) (lines []Line) {
	source = textfile.Plain(source)
	if language == Verbatim {
		for text := range strings.SplitSeq(strings.ReplaceAll(source, "\t", tab), "\n") {
			lines = append(lines, Line{Spans: []Span{{Text: text}}})
		}
		return lines
	}
	if language == Course {
		source = mendPasted(source)
	}
	d := &document{language: language}
	source = strings.Map(plainLetter, source)
	if language != Literal && strings.Contains(source, "&#") {
		source = privateEntity().ReplaceAllString(source, "\uFFFD")
	}
	switch {
	case source == "":
		return nil
	case isBare(source):
		return []Line{{Spans: []Span{{Text: source}}}}
	case language == Literal:
		return d.lines(strings.NewReplacer("[latex]", "", "[/latex]", "").Replace(d.holdMaths(source)))
	case language == HTML:
		return d.lines(d.typed(d.holdMaths(d.flatten(source))))
	}
	return d.lines(d.typed(d.flatten(d.markdownToHTML(source))))
}

// isBare reports whether a text is one line of words that no language would change, as most sides of cards are.
func isBare(text string) bool {
	return unicode.IsLetter(firstRune(text)) && !strings.ContainsAny(text, "\n\t\u00a0<&\\$[*_^`") && !strings.Contains(text, "  ") && lastRune(text) != ' '
}

// Plain is a text without its styles.
func Plain(source string, language Language) string {
	var lines []string
	for _, line := range Parse(source, language) {
		lines = append(lines, line.Lead+Text(line.Flat()))
	}
	return strings.Join(lines, "\n")
}

// Flat returns the spans of a line, or those of a row's cells with a bar between cells.
func (l Line) Flat() []Span {
	spans := l.Spans
	for i, cell := range l.Cells {
		if i > 0 {
			spans = append(spans, Span{Text: " │ "})
		}
		spans = append(spans, cell.Spans...)
	}
	return spans
}

// InBold makes lines bold, and returns them.
func InBold(lines []Line) []Line {
	for _, line := range lines {
		for i := range line.Spans {
			line.Spans[i].Bold = true
		}
	}
	return lines
}

// Text joins the texts of spans.
func Text(spans []Span) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
	}
	return text.String()
}
