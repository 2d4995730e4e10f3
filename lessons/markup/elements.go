package markup

import (
	"cmp"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup/tex"
)

// element writes an element as a browser's own style sheet would have it.
func (f *flattener) element(n *html.Node) {
	if f.replaced(n) {
		return
	}
	switch n.DataAtom {
	case atom.B, atom.Strong:
		f.styled(n, boldOn, boldOff)
	case atom.I, atom.Em:
		f.styled(n, italicOn, italicOff)
	case atom.S, atom.Del, atom.Strike:
		f.write("~~" + f.inner(n) + "~~")
	case atom.Sub:
		f.write(tex.Scripted(f.release(f.typed(f.inner(n))), '_'))
	case atom.Sup:
		f.write(tex.Scripted(f.release(f.typed(f.inner(n))), '^'))
	case atom.A:
		f.link(n)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		f.with(&f.inCode, n)
	case atom.Br:
		// Markdown's line breaks between the tags of a list are not the list's.
		if f.language == HTML || n.Parent.DataAtom != atom.Ul && n.Parent.DataAtom != atom.Ol {
			f.newline()
		}
	case atom.Td, atom.Th:
		f.cell(n)
	case atom.Div, atom.P, atom.Hr, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd, atom.Table, atom.Caption, atom.Tr, atom.Pre,
		atom.Blockquote, atom.Center, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Details, atom.Summary, atom.Figure,
		atom.Figcaption, atom.Section, atom.Article, atom.Header, atom.Footer, atom.Main, atom.Aside, atom.Nav, atom.Fieldset:
		f.endLine()
		if has(n, blankAbove) {
			f.newline()
		}
		f.block(n)
		f.endLine()
	default:
		f.children(n)
	}
}

// replaced writes an element that gives way, with all that it holds, to a formula, a note or nothing.
func (f *flattener) replaced(n *html.Node) bool {
	kind, description, muted := attribute(n, "type"), attribute(n, "alt"), attribute(n, "aria-hidden") == "true"
	switch {
	case n.DataAtom == atom.Math:
		source := mathML(n)
		f.write(f.holdFormula(source, attribute(n, "display") == "block"))
		f.justSet = source
	case f.justSet != "" && (description != "" && tex.Line(description) == tex.Line(f.justSet) || n.DataAtom == atom.Script || muted):
	case muted && n.NextSibling != nil && onlyMathML(n.NextSibling) != nil:
	case n.Data == "anki-mathjax", n.DataAtom == atom.Script && strings.HasPrefix(kind, "math/tex"):
		f.write(f.holdFormula(textOf(n), has(n, "block") || strings.Contains(kind, "display")))
	case n.DataAtom == atom.Img && isTeX().MatchString(description):
		f.write(f.holdFormula(description, false))
	case n.DataAtom == atom.Img:
		f.write(f.holdImage(description, attribute(n, "src")))
	case n.DataAtom == atom.Svg:
		f.write("[image]")
	case n.DataAtom == atom.Audio, n.DataAtom == atom.Video:
		f.write("[" + n.Data + "]")
	case n.DataAtom == atom.Script, n.DataAtom == atom.Style, n.DataAtom == atom.Template, n.DataAtom == atom.Noscript,
		n.DataAtom == atom.Title, n.DataAtom == atom.Iframe, n.DataAtom == atom.Rp:
	default:
		return false
	}
	return true
}

// isTeX matches the description of a picture of a formula.
var isTeX = lazy.Regexp(`^[^:$]*\\[a-zA-Z]{2}`)

func (d *document) holdImage(description, address string) string {
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = textfile.Plain(unescaped)
	}
	if description == "" && address != "" && !strings.HasPrefix(address, "data:") {
		description = path.Base(address)
	}
	note := "[image]"
	description = textfile.OneLine(d.release(description))
	if description != "" {
		note = "[image: " + description + "]"
	}
	return d.hold(Span{Text: note, Image: address})
}

func (f *flattener) block(n *html.Node) {
	switch n.DataAtom {
	case atom.Li:
		f.indented(n, bullet(n))
	case atom.Blockquote:
		f.indented(n, "│ ")
	case atom.Pre:
		f.with(&f.inPre, n)
	case atom.Details:
		f.details(n)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		f.styled(n, boldOn, boldOff)
	default:
		f.children(n)
	}
}

func (f *flattener) indented(n *html.Node, lead string) {
	const deepest = 40
	outer := f.lead
	if len(outer+lead) <= deepest {
		f.lead += lead
	}
	f.children(n)
	f.lead = Hanging(outer)
}

// details shows only the summary of an element that waits for a click.
func (f *flattener) details(n *html.Node) {
	if has(n, "open") || f.language != HTML {
		f.children(n)
	} else if first := elements(n, 1); first != nil && first[0].DataAtom == atom.Summary {
		f.children(first[0])
	}
}

// bullet gives the mark of a list's item. It notes an item's number for the next to count on from.
func bullet(item *html.Node) string {
	list := item.Parent
	if list.DataAtom != atom.Ol {
		return "• "
	}
	number, err := strconv.Atoi(cmp.Or(attribute(item, "value"), attribute(list, "start")))
	if err != nil {
		number = 1
	}
	list.Attr = []html.Attribute{{Key: "start", Val: strconv.Itoa(number + 1)}}
	return strconv.Itoa(number) + ". "
}

// cell writes a cell of a table. A table of one column, or one within a cell, only lays out its content.
func (f *flattener) cell(n *html.Node) {
	if f.inRowCell || len(elements(n.Parent, 2)) < 2 {
		f.spaced = true
		f.children(n)
		return
	}
	f.spaced = false
	f.write(string(cmp.Or(map[string]rune{"center": centreCell, "right": rightCell}[attribute(n, "align")], leftCell)))
	f.inRowCell, f.started = true, false
	if n.DataAtom == atom.Th {
		f.styled(n, boldOn, boldOff)
	} else {
		f.children(n)
	}
	f.inRowCell, f.started = false, true
}

// link writes a web address after its label. In Markdown, f[0](x) is no link.
func (f *flattener) link(n *html.Node) {
	address, _ := url.PathUnescape(attribute(n, "href"))
	address = textfile.OneLine(address)
	switch {
	case f.language == HTML || address == textOf(n):
		f.children(n)
	case strings.Contains(address, "://"):
		f.children(n)
		f.write(" (" + f.hold(Span{Text: address}) + ")")
	case isFile().MatchString(address):
		f.children(n)
	default:
		f.write("[" + f.inner(n) + "](" + address + ")")
	}
}

var isFile = lazy.Regexp(`^#|^mailto:|\w\.[a-z]{2,5}(#.*)?$|^$`)
