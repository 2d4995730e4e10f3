package markup

import (
	"bytes"
	"html"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	render "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html/atom"

	"carlo/engine/formula/lazy"
	"carlo/lessons/markup/tex"
)

// blankAbove is the attribute of a block that has an empty line above it.
const blankAbove = "data-blank-above"

// runsOnFrom is the length from which a line of Prose is taken to have been broken only to fit an editor.
const runsOnFrom = 60

// Cards are full of maths typed as plain text, in which CommonMark would read
// 2*x*y as emphasis and a<b and b>0 as a tag. So those two parsers are stricter
// here. There are no underlined headings, since --- also parts cards and slides.
func newMarkdown(blocks ...parser.BlockParser) goldmark.Markdown {
	var prioritized []util.PrioritizedValue
	for i, block := range append(blocks, paragraphParser{parser.NewParagraphParser()}) {
		prioritized = append(prioritized, util.Prioritized(block, i))
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(parser.WithBlockParsers(prioritized...), parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2), util.Prioritized(tagParser{}, 3),
			util.Prioritized(parser.NewAutoLinkParser(), 4), util.Prioritized(emphasisParser{parser.NewEmphasisParser()}, 5),
		))),
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(render.WithUnsafe()),
	)
}

var (
	phraseMarkdown = sync.OnceValue(func() goldmark.Markdown { return newMarkdown() })
	blockMarkdown  = sync.OnceValue(func() goldmark.Markdown {
		return newMarkdown(parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
			parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser())
	})
	// deepBlocks matches the nesting on which goldmark's time grows with the square.
	deepBlocks = lazy.Regexp(`(?m)^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){33}`)
)

func (d *document) markdownToHTML(source string) string {
	protected := []byte(keepMargins(d.protect(source)))
	// goldmark's time grows with the square of the links that are never closed.
	const mostLinks = 1000
	if bytes.Count(protected, []byte("](")) > mostLinks {
		protected = bytes.ReplaceAll(protected, []byte("]("), []byte(`]\(`))
	}
	markdown := blockMarkdown()
	if d.language != Prose && !bytes.Contains(protected, []byte("\n")) || deepBlocks().Match(protected) {
		markdown = phraseMarkdown()
	}
	root := markdown.Parser().Parse(text.NewReader(protected))
	var out strings.Builder
	// Neither can fail: the visitor returns no error, and the writer is in memory.
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			d.keepLayout(n, protected)
		}
		return ast.WalkContinue, nil
	})
	_ = markdown.Renderer().Render(&out, protected, root)
	return strings.ReplaceAll(out.String(), "<br>\n", "<br>")
}

// keepLayout keeps the empty lines and the line breaks of the source.
func (d *document) keepLayout(n ast.Node, source []byte) {
	if n.Type() == ast.TypeBlock && n.PreviousSibling() != nil && n.Pos() > 0 {
		above := bytes.TrimRight(source[:bytes.LastIndexByte(source[:n.Pos()], '\n')+1], " \t>\n")
		if bytes.Count(source[len(above):n.Pos()], []byte("\n")) > 1 {
			n.Parent().InsertBefore(n.Parent(), n, blankLine())
		}
	}
	if words, ok := n.(*ast.Text); ok && words.SoftLineBreak() {
		end := words.Segment.Stop
		line, next := source[bytes.LastIndexByte(source[:end], '\n')+1:end], source[end:min(len(source), end+8)]
		words.SetHardLineBreak(d.language != Prose || d.typedLength(string(line)) < runsOnFrom || ownLine().Match(next))
	}
}

// ownLine matches the start of a line that never continues the one above.
var ownLine = lazy.Regexp(`^\n(?:[\s\x{a0}]|•|\d+[.)] |\(?[a-zA-Z][.)] )`)

func blankLine() ast.Node {
	rule := ast.NewThematicBreak()
	rule.SetAttributeString(blankAbove, "")
	return rule
}

// typedLength counts the characters of a line, with each formula as it was typed.
func (d *document) typedLength(line string) (length int) {
	for _, r := range line {
		length++
		if span, _ := d.heldSpan(r); span.TeX != "" {
			length += utf8.RuneCountInString(span.TeX) + 1
		}
	}
	return length
}

// protect takes out the formulas, whose _, * and | are not Markdown's, and the comments.
func (d *document) protect(source string) string {
	var out strings.Builder
	for region, piece := range Pieces(source, d.language) {
		switch {
		case region.Kind == Outside:
			out.WriteString(d.protectProse(piece))
		case region.Kind == Maths, region.Kind == DisplayMaths:
			body := region.Body
			if strings.Contains(body, "\n>") && source[strings.LastIndexByte(source[:region.Start], '\n')+1] == '>' {
				body = strings.ReplaceAll(body, "\n>", "\n")
			}
			out.WriteString(d.holdFormula(entity().ReplaceAllStringFunc(body, html.UnescapeString), region.Kind == DisplayMaths))
		case region.Kind == Code && (d.language == Course || strings.Contains(region.Body, "</su")):
			// The course sets its formulas as code.
			out.WriteString(d.protectProse(region.Body))
		case region.Kind != Comment:
			out.WriteString(piece)
		}
	}
	return out.String()
}

var (
	entity  = lazy.Regexp(`&(?:lt|gt|amp|nbsp);`)
	special = lazy.Regexp(`\\(?:[\\_^{}]|n[a-zA-Z]*\.?)|!\[\[[^\[\]\n]*\]\]`)
)

// protectProse reads what Markdown would lose or does not have: the escapes of
// TeX, a line break typed as \n, and Obsidian's pictures.
func (d *document) protectProse(prose string) string {
	var out strings.Builder
	copied := 0
	for _, at := range special().FindAllStringIndex(prose, -1) {
		out.WriteString(prose[copied:at[0]])
		found := prose[at[0]:at[1]]
		copied = at[1]
		switch {
		case found[0] == '!':
			out.WriteString(d.holdImage("", strings.Trim(found, "![]")))
		case found[1] != 'n':
			out.WriteString(`\` + found[:1] + `\` + found[1:])
		case d.breaksLine(prose[at[0]:]):
			out.WriteString("\n" + found[2:])
		default:
			out.WriteString(found)
		}
	}
	return out.String() + prose[copied:]
}

var listItem = lazy.Regexp(`^\s*(?:[-*+]|\d+[.)])\s`)

// keepMargins keeps an indentation of four spaces or more, unless it is that of a list or of code.
func keepMargins(source string) string {
	if !strings.Contains(source, tab) && !strings.Contains(source, "\t") {
		return source
	}
	lines, inList := strings.Split(source, "\n"), false
	for i, line := range Outline(lines) {
		words := strings.TrimLeft(lines[i], " \t")
		margin := strings.ReplaceAll(strings.TrimSuffix(lines[i], words), "\t", tab)
		inList = listItem().MatchString(lines[i]) || inList && (margin != "" || words == "")
		if !inList && line.Role < Fence && len(margin) >= len(tab) && words != "" && words[0] != '|' {
			lines[i] = strings.Repeat("\u00a0", len(margin)) + words
		}
	}
	return strings.Join(lines, "\n")
}

// breaksLine says whether the \n that a text starts with is a line break. Outside
// the course's format it is one only if a new line plainly starts, unlike in C:\new.
func (d *document) breaksLine(text string) bool {
	// "\ne.g." and "\ni.e." start a line; they are not ≠ and ∋.
	abbreviation := strings.HasPrefix(text, `\ne.`) || strings.HasPrefix(text, `\ni.`)
	if _, length := tex.Command(`\` + tex.CommandName(text)); length > 0 && !abbreviation {
		return false
	}
	next := firstRune(text[2:])
	return d.language == Course || unicode.IsUpper(next) || unicode.IsDigit(next) || next == '-' || next == '\\'
}

// paragraphParser takes an indented line as prose, where CommonMark takes it as code.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) CanAcceptIndentedLine() bool { return true }

// emphasisParser opens emphasis only at the start of a word, so the stars of 2*x*y and M* stay.
type emphasisParser struct{ parser.InlineParser }

func (p emphasisParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	n := p.InlineParser.Parse(parent, block, context)
	if mark, ok := n.(*parser.Delimiter); ok {
		rest, _ := block.PeekLine()
		after := firstRune(string(rest[:min(len(rest), utf8.UTFMax)]))
		mark.CanOpen = mark.CanOpen && mark.Length <= 3 && (unicode.IsSpace(before) || before >= firstHeld || strings.ContainsRune("([\"“‘—–>*_/|", before))
		mark.CanClose = !unicode.IsSpace(before) && (mark.Length > 1 && mark.Char == '*' || mark.CanClose && !isAlphanumeric(after) && after != '(')
	}
	return n
}

// tagParser takes as HTML only an element that exists and is closed, and whose attributes have values.
type tagParser struct{}

var (
	tagPattern = lazy.Regexp(`^</?([a-zA-Z][\w:-]*)(\s(?:"[^"]*"|[^<>])*)?/?>`)
	endTagsKey = parser.NewContextKey()
	endTag     = lazy.Regexp(`</([\w:-]+)>`)
)

func (tagParser) Trigger() []byte { return []byte{'<'} }

func (tagParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	found := tagPattern().FindSubmatch(line)
	if found == nil {
		return nil
	}
	closed := context.ComputeIfAbsent(endTagsKey, func() any {
		names := map[string]bool{"br": true, "hr": true, "img": true, "li": true, "td": true, "tr": true, "wbr": true, "source": true, "sub": true, "sup": true}
		for _, end := range endTag().FindAllSubmatch(bytes.ToLower(block.Source()), -1) {
			names[string(end[1])] = true
		}
		return names
	}).(map[string]bool)
	name, attributes := bytes.ToLower(found[1]), bytes.Trim(found[2], " /")
	exists := atom.Lookup(name) != 0 || bytes.ContainsAny(name, ":-") || closed["math"]
	if !exists || !closed[string(name)] || len(name) == 1 && len(attributes) > 0 && !bytes.Contains(attributes, []byte("=")) {
		return nil
	}
	n := ast.NewRawHTML()
	n.Segments.Append(segment.WithStop(segment.Start + len(found[0])))
	block.Advance(len(found[0]))
	return n
}
