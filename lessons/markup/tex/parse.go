package tex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type parser struct {
	rest   string
	depth  int
	faults []Fault
	mode
}

// mode holds within a group, and is restored after it.
type mode struct {
	font Font
	// inText is set within \text, where spaces and apostrophes are prose.
	inText bool
	// closer is the delimiter that ends the maths that is open within text.
	closer string
}

// enter changes the mode, and returns what restores it.
func (p *parser) enter(inner mode) (leave func()) {
	outer := p.mode
	p.mode = inner
	return func() { p.mode = outer }
}

// Parse reads a formula, without its delimiters.
func Parse(source string) (Node, []Fault) {
	p := parser{rest: source}
	parts := []Node{p.body()}
	// A body stops at a } or an \end that nothing opened, which then shows.
	for p.rest != "" {
		stray := p.nucleus()
		if stray.Text == "}" {
			p.fault("}", "a } closes nothing")
		}
		parts = append(append(parts, stray), p.row()...)
	}
	if len(parts) > 1 && parts[0].Kind == Row {
		parts = append(parts[0].Parts, parts[1:]...)
	}
	return group(parts), p.faults
}

// Command reads the command that source starts with, its arguments and its
// scripts. The length is 0 if the command is unknown or at fault.
func Command(source string) (n Node, length int) {
	p := parser{rest: source}
	n = p.nucleus()
	if name := CommandName(source); p.faults != nil || name == "n" || !isLetter(firstRune(name)) {
		return Node{}, 0
	}
	return p.scripts(n), len(source) - len(p.rest)
}

// CommandName gives the letters, or else the one character, after the backslash that s starts with.
func CommandName(s string) string {
	s = s[1:]
	length := len(s) - len(strings.TrimLeftFunc(s, isLetter))
	if length == 0 {
		_, length = utf8.DecodeRuneInString(s)
	}
	return s[:length]
}

func (p *parser) fault(source, format string, args ...any) {
	p.faults = append(p.faults, Fault{source, fmt.Sprintf(format, args...)})
}

func (p *parser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// at reports whether the next thing is one of these commands.
func (p *parser) at(names string) bool {
	return strings.HasPrefix(p.rest, `\`) && hasWord(names, CommandName(p.rest))
}

// takeCommand passes the next command if it is one of these, and returns its name.
func (p *parser) takeCommand(names string) (name string) {
	if p.at(names) {
		name = CommandName(p.rest)
		p.rest = p.rest[1+len(name):]
	}
	return name
}

func (p *parser) skipSpace() bool {
	before := len(p.rest)
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	return len(p.rest) < before
}

// option reads the source between two marks that are near, such as the [3] of a root.
func (p *parser) option(open, end string) string {
	const near = 64
	inside, _, found := strings.Cut(p.rest[:min(near, len(p.rest))], end)
	if !found || !strings.HasPrefix(inside, open) {
		return ""
	}
	p.rest = p.rest[len(inside)+len(end):]
	return inside[len(open):]
}

func group(parts []Node) Node {
	if len(parts) == 1 {
		return parts[0]
	}
	return Node{Kind: Row, Parts: parts}
}

// plainGroup is the environment of rows that stand in braces, or in nothing.
const plainGroup = "gathered"

// body reads a group's content, which is a table if it has an & or a \\.
func (p *parser) body() Node {
	table := p.table(plainGroup)
	switch {
	case len(table.Parts) == 0:
		return Node{}
	case len(table.Parts) == 1 && len(table.Parts[0].Parts) == 1:
		return table.Parts[0].Parts[0]
	case len(table.Parts[0].Parts) > 1:
		table.Columns = environments["aligned"].columns
	}
	return table
}

// table reads rows of cells, and leaves out the rows that are empty.
func (p *parser) table(name string) Node {
	table := Node{Kind: Table, Text: name, Columns: environments[name].columns}
	var cells, label []Node
	for items := 0; ; {
		cells = append(cells, group(append(label, p.cell(name)...)))
		label = nil
		if p.take("&") {
			continue
		}
		if len(cells) > 1 || !cells[0].Empty() {
			table.Parts = append(table.Parts, Node{Kind: Row, Parts: cells})
		}
		cells = nil
		switch p.takeCommand(`\ newline cr item`) {
		case "":
			return table
		case "item":
			items++
			label = []Node{p.itemLabel(name, items), symbols()[" "]}
		default:
			p.skipLength()
		}
	}
}

func (p *parser) itemLabel(list string, number int) Node {
	label := p.option("[", "]")
	switch {
	case label != "":
	case list == "enumerate":
		label = strconv.Itoa(number) + "."
	default:
		label = "•"
	}
	return Node{Text: label, Font: Upright}
}

// skipLength passes the [2pt] after a \\, and not an interval that starts the next row.
func (p *parser) skipLength() {
	before := p.rest
	length := p.option("[", "]")
	if unit := strings.TrimLeft(length, "-0123456789. "); unit == length || !hasWord("pt em ex mm cm in", unit) {
		p.rest = before
	}
}

// cell is a row without the white space of text at its ends, unless it is a plain group's, as in \text{ if }.
func (p *parser) cell(environment string) []Node {
	if environment == plainGroup {
		return p.row()
	}
	p.skipSpace()
	parts := p.row()
	if last := len(parts) - 1; p.inText && last >= 0 && parts[last].Class == Space {
		return parts[:last]
	}
	return parts
}

// row reads nodes side by side, or the fraction that an \over makes of them.
func (p *parser) row() []Node {
	parts := p.list()
	for count := 0; count < MaxNesting && p.at("over choose atop"); count++ {
		kind := Binomial
		if p.takeCommand("over choose atop") == "over" {
			kind = Fraction
		}
		parts = []Node{{Kind: kind, Parts: []Node{group(parts), group(p.list())}}}
	}
	return parts
}

// list reads up to whatever ends a group, a cell or a row.
func (p *parser) list() (parts []Node) {
	for {
		spaced := p.skipSpace()
		if spaced && p.inText {
			parts = append(parts, symbols()[" "])
		}
		if p.rest == "" || p.rest[0] == '}' || p.rest[0] == '&' || p.at(`\ newline cr item end right over choose atop`) ||
			p.closer != "" && strings.HasPrefix(p.rest, p.closer) {
			return parts
		}
		var n Node
		if p.rest[0] != '^' && p.rest[0] != '_' {
			n = p.nucleus()
		}
		n = p.scripts(n)
		n.spaced = spaced
		if !n.Empty() {
			parts = append(parts, n)
		}
	}
}

// scripts gives a node the subscript and superscript that follow it.
func (p *parser) scripts(base Node) Node {
	var below, above []Node
	for {
		before := p.rest
		p.skipSpace()
		switch {
		case p.at("limits nolimits"):
			base.Limits = p.takeCommand("limits nolimits") == "limits"
		case p.take("_"):
			below = append(below, p.script(&base))
		case p.take("^"):
			above = append(above, p.script(&base))
		case below == nil && above == nil:
			p.rest = before
			return base
		default:
			p.rest = before
			return withScripts(base, group(below), group(above))
		}
	}
}

// script reads what follows _ or ^. MathJax allows \sum_\limits{i}, so decks have it.
func (p *parser) script(base *Node) Node {
	if p.takeCommand("limits") != "" {
		base.Limits = true
	}
	return p.argument()
}

func withScripts(base, below, above Node) Node {
	return Node{Kind: Scripts, Class: base.Class, Parts: []Node{base, below, above}}
}

// argument reads a group, or else one character or command, as TeX does.
func (p *parser) argument() Node {
	p.skipSpace()
	if p.rest == "" || p.rest[0] == '}' {
		p.fault("", "a command or a script lacks its argument")
		return Node{}
	}
	return p.nucleus()
}

// nucleus reads one character, command or group.
func (p *parser) nucleus() Node {
	if p.depth >= MaxNesting {
		p.fault("", "groups nest deeper than the limit of %d", MaxNesting)
		rest := p.rest
		p.rest = ""
		return Node{Text: rest, Font: Upright}
	}
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.inText && p.take("$"):
		return p.mathsInText("$")
	case p.inText && p.take(`\(`):
		return p.mathsInText(`\)`)
	case p.inText && p.take(`\[`):
		return p.mathsInText(`\]`)
	case p.rest[0] == '\\':
		return p.command()
	case p.take("{"):
		defer p.enter(mode{font: p.font, inText: p.inText})()
		n := p.body()
		n.named = false
		// The comma of 22{,}500 has no space after it.
		if n.Class == Punctuation {
			n.Class = Ordinary
		}
		if !p.take("}") {
			p.fault("", "a { is never closed")
		}
		return n
	case p.take("~"):
		return symbols()[" "]
	}
	return p.character()
}

func (p *parser) mathsInText(closer string) Node {
	if closer == "$" && p.take("$") {
		closer = "$$"
	}
	defer p.enter(mode{closer: closer})()
	n := Node{Kind: Row, Parts: p.row()}
	p.take(closer)
	return n
}

func (p *parser) character() Node {
	r, size := utf8.DecodeRuneInString(p.rest)
	size = len(p.rest) - len(strings.TrimLeftFunc(p.rest[size:], func(r rune) bool { return unicode.Is(unicode.Mn, r) }))
	n := Node{Text: p.rest[:size], Font: p.font}
	p.rest = p.rest[size:]
	switch {
	case p.inText:
	case r == '\'':
		n.Text = "′"
	case r == '(' || r == '[':
		n.Class = Open
	case r == ')' || r == ']':
		n.Class = Close
	case strings.ContainsRune("+-−*×·±", r):
		n.Class = Binary
	case strings.ContainsRune("=<>:≤≥≠≈∝→∈", r):
		n.Class = Relation
	case r == ',' || r == ';':
		n.Class = Punctuation
	}
	return n
}
