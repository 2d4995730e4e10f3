package tex

import (
	"cmp"
	"strings"
)

var fonts = map[string]Font{
	"mathrm": Upright, "mathsf": Upright, "mathtt": Upright, "mathit": Italic, "mathnormal": Italic,
	"mathbf": Bold, "boldsymbol": Bold, "bm": Bold, "pmb": Bold, "mathbb": Blackboard, "mathbbm": Blackboard, "mathds": Blackboard, "Bbb": Blackboard,
	"mathcal": Calligraphic, "mathscr": Calligraphic, "mathfrak": Calligraphic,
}

var classes = map[string]Class{"mathop": Function, "mathbin": Binary, "mathrel": Relation, "mathord": Ordinary, "ensuremath": Ordinary, "smash": Ordinary, "mathclap": Ordinary}

// command reads a command and its arguments.
func (p *parser) command() Node {
	name := CommandName(p.rest)
	p.rest = p.rest[1+len(name):]
	if n, ok := symbols()[name]; ok {
		n.Font = cmp.Or(n.Font, p.font)
		return n
	}
	if font, ok := fonts[name]; ok {
		return p.argumentIn(font, false)
	}
	if class, ok := classes[name]; ok {
		return Node{Kind: Row, Class: class, Limits: class == Function, Parts: []Node{p.argument()}}
	}
	if accent := strings.TrimPrefix(name, "wide"); accents[accent] != "" {
		n := Node{Kind: Accent, Text: accent, Parts: []Node{p.argument()}}
		if name == "not" {
			n.Class = Relation
		}
		return n
	}
	return p.construction(name)
}

func (p *parser) construction(name string) Node {
	switch name {
	case "frac", "dfrac", "tfrac", "cfrac", "nicefrac":
		return Node{Kind: Fraction, Parts: []Node{p.argument(), p.argument()}}
	case "binom", "dbinom", "tbinom":
		return Node{Kind: Binomial, Parts: []Node{p.argument(), p.argument()}}
	case "sqrt":
		degree, _ := Parse(p.option("[", "]"))
		return Node{Kind: Root, Parts: []Node{p.argument(), degree}}
	case "left":
		return p.fenced()
	case "middle":
		return Node{Text: p.delimiter(Relation).Text, Class: Relation, Tall: true}
	case "Big", "Bigl", "Bigr", "Bigm", "bigg", "biggl", "biggr", "Bigg", "Biggl", "Biggr":
		n := p.argument()
		n.Tall = n.Kind == Symbol
		return n
	case "right":
		p.fault(`\right`, `a \right has no \left in its row`)
		return p.delimiter(Close)
	case "begin":
		return p.environment()
	case "pmod":
		return Node{Kind: Row, Parts: []Node{symbols()[" "], {Text: "(mod ", Font: Upright}, p.argument(), {Text: ")", Class: Close}}}
	case "tag":
		return Node{Kind: Row, Parts: []Node{symbols()["qquad"], {Text: "(", Class: Open}, p.argumentIn(Upright, true), {Text: ")", Class: Close}}}
	case "overset", "underset", "stackrel", "xrightarrow", "xleftarrow":
		return p.stacked(name)
	case "substack":
		return p.argument()
	case "underline", "underbrace", "overbrace", "boxed":
		return Node{Kind: Frame, Text: name, Limits: strings.HasSuffix(name, "brace"), Parts: []Node{p.argument()}}
	case "operatorname":
		return Node{Kind: Row, Class: Function, Limits: p.take("*"), Parts: []Node{p.argumentIn(Upright, false)}}
	case "text", "textrm", "textit", "texttt", "textsf", "textsc", "textnormal", "emph", "mbox", "hbox":
		return p.argumentIn(Upright, true)
	case "textbf":
		return p.argumentIn(Bold, true)
	case "textcolor":
		p.argument()
		return p.argument()
	case "color", "label", "vspace", "vphantom":
		p.argument()
		return Node{}
	case "hspace", "phantom", "hphantom":
		p.argument()
		return symbols()["quad"]
	case "n":
		return Node{Text: "\n", Class: Space}
	}
	p.fault(`\`+name, `carlo does not know the TeX command \%s`, name)
	unknown := Node{Kind: Row, Parts: []Node{{Text: `\` + name, Font: Upright}}, unknown: true}
	for strings.HasPrefix(p.rest, "{") {
		unknown.Parts = append(unknown.Parts, Node{Text: "{", Class: Open}, p.nucleus(), Node{Text: "}", Class: Close})
	}
	return unknown
}

func (p *parser) argumentIn(font Font, inText bool) Node {
	defer p.enter(mode{font, inText, p.closer})()
	return p.argument()
}

// delimiter reads what follows \left, \middle or \right, where a dot stands for none.
func (p *parser) delimiter(class Class) Node {
	p.skipSpace()
	if p.take(".") {
		return Node{Class: class}
	}
	return Node{Text: strings.NewReplacer("<", "⟨", ">", "⟩").Replace(p.argument().Text), Class: class}
}

func (p *parser) fenced() Node {
	parts := append([]Node{p.delimiter(Open)}, p.row()...)
	if p.takeCommand("right") == "" {
		p.fault(`\left`, `a \left has no \right in its row`)
		return Node{Kind: Fenced, Parts: append(parts, Node{Class: Close})}
	}
	return Node{Kind: Fenced, Parts: append(parts, p.delimiter(Close))}
}

// stacked reads a note that stands over or under a symbol, as the symbol's limit.
func (p *parser) stacked(name string) Node {
	below, _ := Parse(p.option("[", "]"))
	above := p.argument()
	base, isArrow := symbols()[name[1:]]
	if !isArrow {
		base = p.argument()
	}
	if name == "underset" {
		below, above = above, Node{}
		base = Node{Kind: Row, Class: cmp.Or(base.Class, Function), Parts: []Node{base}}
	}
	base.Limits, base.named = true, true
	return withScripts(base, below, above)
}

func (p *parser) environment() Node {
	p.skipSpace()
	written := p.option("{", "}")
	name := strings.TrimSuffix(written, "*")
	if _, known := environments[name]; !known {
		p.fault(`\begin{`+written, "carlo does not know the TeX environment %q", written)
	}
	columns := ""
	if hasWord("array tabular alignat alignedat", name) {
		columns = strings.Map(func(r rune) rune {
			if strings.ContainsRune("lcr", r) {
				return r
			}
			return -1
		}, p.option("{", "}"))
	}
	defer p.enter(mode{})()
	if hasWord(proseEnvironments, name) {
		p.font, p.inText = Upright, true
	}
	table := p.table(name)
	table.Columns = cmp.Or(columns, table.Columns, "c")
	if p.takeCommand("end") == "" || p.option("{", "}") != written {
		p.fault(`\begin{`+written, `\begin{%s} has no \end{%[1]s}`, written)
	}
	return table
}
