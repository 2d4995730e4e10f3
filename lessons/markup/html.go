package markup

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"carlo/lessons/data/textfile"
)

// flattener writes what a browser would show of a tree, as marked text.
type flattener struct {
	*document
	styles styleSheet
	text   []byte
	// lead stands before the next line that has text.
	lead string
	// started is set once the present line has text, and spaced if a space is owed before more.
	started, spaced          bool
	inPre, inCode, inRowCell bool
	// justSet is the TeX of a <math> element, until text follows it: web pages put a copy of the formula there.
	justSet string
}

// flatten reads HTML. Past the parser's limit on nesting, the source is shown as it is.
func (d *document) flatten(source string) string {
	// A < that nothing closes would take the rest of the text with it.
	end := strings.LastIndex(source, ">") + 1
	source = source[:end] + strings.ReplaceAll(source[end:], "<", "&lt;")
	root, err := html.Parse(strings.NewReader("<!doctype html><body>" + source))
	if err != nil {
		return source
	}
	f := flattener{document: d, styles: readStyles(root)}
	f.children(root)
	return string(f.text)
}

func (f *flattener) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			f.words(child)
		case child.Type != html.ElementNode:
		case !f.styles.hides(child):
			f.element(child)
		case onlyMathML(child) != nil:
			f.element(onlyMathML(child))
		}
	}
}

func (f *flattener) words(n *html.Node) {
	// An entity may stand for a control character.
	text := textfile.Plain(n.Data)
	switch {
	case f.inPre:
		for i, line := range strings.Split(text, "\n") {
			if i > 0 {
				f.newline()
			}
			// An empty line of code is kept, but for the one that closes the block.
			if line != "" || f.inCode && i > 0 && i < strings.Count(text, "\n") {
				f.writeWords(line)
			}
		}
	case f.language != HTML && strings.TrimSpace(text) != "":
		// Spaces typed in Markdown line things up.
		f.writeWords(strings.ReplaceAll(strings.Trim(text, "\n"), "\n", " "))
		f.spaced = strings.HasSuffix(text, "\n")
	default:
		const spaces = " \t\n"
		f.spaced = f.spaced || strings.TrimLeft(text, spaces) != text
		if words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(spaces, r) }); len(words) > 0 {
			f.writeWords(strings.Join(words, " "))
			f.spaced = strings.TrimRight(text, spaces) != text
		}
	}
}

func (f *flattener) writeWords(text string) {
	if f.inCode {
		text = f.hold(Span{Text: strings.NewReplacer("\t", tab, "\u00a0", " ").Replace(f.release(text)), Code: true})
	}
	f.write(text)
}

func (f *flattener) write(text string) {
	switch {
	case f.started && f.spaced:
		f.text = append(f.text, ' ')
	case !f.started && f.lead != "" && !f.inRowCell:
		// A style that was switched on or off at the start of the line goes after the lead.
		start := bytes.LastIndexByte(f.text, '\n') + 1
		f.text = append(f.text[:start], f.lead+string(leadEnd)+string(f.text[start:])...)
		f.lead = Hanging(f.lead)
	}
	f.text = append(f.text, text...)
	f.started, f.spaced, f.justSet = true, false, ""
}

// newline breaks the line, except in a table's cell.
func (f *flattener) newline() {
	if f.inRowCell {
		f.spaced = true
		return
	}
	f.text, f.started = append(f.text, '\n'), false
}

func (f *flattener) endLine() {
	if f.started {
		f.newline()
	}
}

func (f *flattener) styled(n *html.Node, on, off byte) {
	if f.started && f.spaced {
		f.write("")
	}
	f.text = append(f.text, on)
	f.children(n)
	f.text = append(f.text, off)
}

// with writes an element's content while a flag is set.
func (f *flattener) with(flag *bool, n *html.Node) {
	outer := *flag
	*flag = true
	f.children(n)
	*flag = outer
}

// inner returns an element's content, on one line.
func (f *flattener) inner(n *html.Node) string {
	within := flattener{document: f.document, styles: f.styles, inCode: f.inCode, inRowCell: true}
	within.children(n)
	return string(within.text)
}

// attribute returns the value of an element's attribute, which is empty if there is none.
func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return textfile.Plain(a.Val)
		}
	}
	return ""
}

func has(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// elements returns up to most of a node's children that are elements.
func elements(n *html.Node, most int) (found []*html.Node) {
	for child := n.FirstChild; child != nil && len(found) < most; child = child.NextSibling {
		if child.Type == html.ElementNode {
			found = append(found, child)
		}
	}
	return found
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return textfile.Plain(text.String())
}
