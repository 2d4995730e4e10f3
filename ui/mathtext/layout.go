package mathtext

import (
	"slices"
	"strings"

	"carlo/lessons/markup/tex"
)

// medium is what differs between a grid of cells and a canvas: how large things are, and what they are drawn with.
type medium interface {
	// symbol sets a Symbol node.
	symbol(n tex.Node, s style) Box
	// small sets a node that the medium has a way to keep within a line, such as xᵢ² in cells.
	small(n tex.Node, s style) (Box, bool)
	// fence sets a delimiter that reaches as far as a box does.
	fence(delimiter string, around Box, s style) Box
	// over sets a bar, a brace or an accent of a width. Its name is "bar", "overbrace", "hat" and so on.
	over(name string, width float64, s style) Box
	root(radicand Box, s style) Box
	frame(content Box, s style) Box
	// scriptShifts says how far below and above the baseline scripts go.
	scriptShifts(base, below, above Box, s style) (down, up float64)
	// space converts eighteenths of an em across, and gap the same downwards.
	space(eighteenths int, s style) float64
	gap(eighteenths int, s style) float64
	// axis is the height of a fraction's bar.
	axis(s style) float64
	// snap moves a distance to one that can be drawn.
	snap(distance float64) float64
}

// style is TeX's: a display, running text, or a script.
type style struct {
	size            float64
	display, script bool
}

func (s style) ofScript() style { return style{size: max(0.72*s.size, 0.55), script: true} }

// ofFraction is the style of a numerator or a denominator.
func (s style) ofFraction() style {
	if s.display {
		return style{size: s.size}
	}
	return style{size: max(0.8*s.size, 0.55), script: s.script}
}

// The spaces of TeX, in eighteenths of an em.
const thin, medial, thick, quad = 3, 4, 5, 18

type layout struct{ medium }

func (l layout) set(n tex.Node, s style) Box {
	if b, ok := l.small(n, s); ok {
		return b
	}
	switch n.Kind {
	case tex.Row:
		return beside(l.parts(n.Parts, s)...)
	case tex.Fenced:
		last := len(n.Parts) - 1
		return l.between(n.Parts[0].Text, beside(l.parts(n.Parts[1:last], s)...), n.Parts[last].Text, s)
	case tex.Scripts:
		return l.scripts(n.Parts[0], n.Parts[1], n.Parts[2], s)
	case tex.Fraction:
		return l.fraction(n, true, s)
	case tex.Binomial:
		return l.between("(", l.fraction(n, false, s), ")", s)
	case tex.Root:
		return l.radical(n.Parts[0], n.Parts[1], s)
	case tex.Accent, tex.Frame:
		return l.decorated(n.Text, l.set(n.Parts[0], s), s)
	case tex.Table:
		return l.table(n, s)
	}
	if n.Class == tex.Space {
		return Box{Width: l.space(n.Width, s)}
	}
	return l.symbol(n, s)
}

// parts sets each node of a row, with the space before it.
func (l layout) parts(nodes []tex.Node, s style) []Box {
	boxes := make([]Box, len(nodes))
	var whole Box
	for i, n := range nodes {
		boxes[i] = l.set(n, s)
		whole.Ascent, whole.Descent = max(whole.Ascent, boxes[i].Ascent), max(whole.Descent, boxes[i].Descent)
	}
	previous, typed := tex.Node{Class: tex.Open}, 0.0
	for i, n := range nodes {
		if n.Class == tex.Space {
			typed += boxes[i].Width
			continue
		}
		if n.Tall {
			boxes[i] = l.fence(n.Text, whole, s)
		}
		// With nothing on its left, − is a sign and not a subtraction.
		if n.Class == tex.Binary && previous.Class != tex.Ordinary && previous.Class != tex.Close {
			n.Class = tex.Ordinary
		}
		boxes[i] = beside(Box{Width: max(0, l.space(spaceBetween(previous, n, s), s)-typed)}, boxes[i])
		previous, typed = n, 0
	}
	return boxes
}

func spaceBetween(a, b tex.Node, s style) int {
	isOperator := func(n tex.Node) bool { return n.Class == tex.Function || n.Class == tex.Large }
	switch {
	case a.Class == tex.Open || b.Class == tex.Close || b.Class == tex.Punctuation || a.Class == tex.Relation && b.Class == tex.Relation:
		return 0
	case s.script:
		if isOperator(a) && b.Class == tex.Ordinary {
			return thin
		}
		return 0
	case a.Class == tex.Relation || b.Class == tex.Relation:
		return thick
	case a.Class == tex.Binary || b.Class == tex.Binary:
		return medial
	case a.Class == tex.Function && a.Kind != tex.Scripts && (b.Class == tex.Open || b.Kind == tex.Fenced):
		return 0
	case a.Class == tex.Punctuation || isOperator(a) || isOperator(b) || a.Kind == tex.Fraction || a.Kind == tex.Root || b.Kind == tex.Fraction:
		return thin
	}
	return 0
}

func (l layout) between(left string, content Box, right string, s style) Box {
	return beside(l.fence(left, content, s), content, l.fence(right, content, s))
}

// stack centres boxes over and under one that keeps its baseline. Either may be empty.
func (l layout) stack(above, middle, below Box, gap float64) Box {
	b := Box{Width: max(above.Width, middle.Width, below.Width)}
	centred := func(part Box, y float64) {
		if part.Width > 0 {
			b.put(part, l.snap((b.Width-part.Width)/2), y)
		}
	}
	centred(above, -middle.Ascent-gap-above.Descent)
	centred(middle, 0)
	centred(below, middle.Descent+gap+below.Ascent)
	return b
}

// strut has a line's height and no width. It keeps the baselines of neighbours level.
func (l layout) strut(s style) Box {
	bracket := l.symbol(tex.Node{Text: "("}, s)
	return Box{Ascent: bracket.Ascent, Descent: bracket.Descent}
}

func (l layout) fraction(n tex.Node, barred bool, s style) Box {
	inner := s.ofFraction()
	above, below := beside(l.strut(inner), l.set(n.Parts[0], inner)), beside(l.strut(inner), l.set(n.Parts[1], inner))
	bar := l.over("bar", max(above.Width, below.Width)+2*l.space(2, s), s)
	if !barred {
		bar.marks = nil
	}
	return lowered(l.stack(above, bar, below, l.gap(2, s)), -l.axis(s))
}

func (l layout) scripts(base, below, above tex.Node, s style) Box {
	b, under, over := l.set(base, s), l.set(below, s.ofScript()), l.set(above, s.ofScript())
	if base.Limits && (s.display || base.Class == tex.Relation || base.Kind == tex.Frame) {
		return l.stack(over, b, under, l.gap(thin, s))
	}
	if isIntegral(base) {
		b = l.fence(base.Text, b, s)
	}
	down, up := l.scriptShifts(b, under, over, s)
	x, slant := b.Width, 0.0
	if isIntegral(base) && s.display {
		slant = l.snap(0.4 * s.size)
	}
	if !below.Empty() {
		b.put(under, x-slant, down)
	}
	if !above.Empty() {
		b.put(over, x, -up)
	}
	return b
}

func isIntegral(n tex.Node) bool {
	return n.Kind == tex.Symbol && strings.ContainsAny(n.Text, "∫∬∭∮")
}

func (l layout) radical(radicand, degree tex.Node, s style) Box {
	root := l.root(l.set(radicand, s), s)
	if degree.Empty() {
		return root
	}
	index := l.set(degree, s.ofScript().ofScript())
	return beside(lowered(index, l.snap(index.Ascent-root.Ascent)), root)
}

func (l layout) decorated(name string, content Box, s style) Box {
	switch name {
	case "boxed":
		return l.frame(content, s)
	case "underline", "underbrace":
		return l.stack(Box{}, content, l.over(name, content.Width, s), l.gap(2, s))
	}
	return l.stack(l.over(name, content.Width, s), content, Box{}, l.gap(2, s))
}

func (l layout) table(n tex.Node, s style) Box {
	left, right := n.Delimiters()
	// In a derivation, the columns pair up about a relation.
	derivation := strings.HasPrefix(n.Columns, "r") && n.Text != "array"
	cells := make([][]Box, len(n.Parts))
	var widths []float64
	for i, row := range n.Parts {
		for j, cell := range row.Parts {
			if derivation && j%len(n.Columns) > 0 {
				cell = tex.Node{Kind: tex.Row, Parts: append([]tex.Node{{Kind: tex.Row}}, rowOf(cell)...)}
			}
			cells[i] = append(cells[i], l.set(cell, s))
			widths = append(widths, make([]float64, max(0, j+1-len(widths)))...)
			widths[j] = max(widths[j], cells[i][j].Width)
		}
	}
	rows := make([]Box, len(cells))
	for i, row := range cells {
		x := 0.0
		for j, cell := range row {
			if j > 0 && (!derivation || j%len(n.Columns) == 0) {
				x += l.space(quad, s)
			}
			share := map[byte]float64{'c': 0.5, 'r': 1}[n.Columns[j%len(n.Columns)]]
			rows[i].put(cell, x+l.snap(share*(widths[j]-cell.Width)), 0)
			x += widths[j]
		}
		rows[i].Width = x
	}
	b := l.pile(rows, left+right != "" && len(rows) == 2, s)
	if left+right == "" {
		return b
	}
	margin := Box{Width: l.space(thin, s)}
	return l.between(left, beside(margin, b, margin), right, s)
}

// pile puts rows one under another, and centres them on the axis. Tall rows, and all if it is loose, stand further apart.
func (l layout) pile(rows []Box, loose bool, s style) (b Box) {
	line := l.strut(s)
	tall := func(row Box) bool { return row.Height() > 2*line.Height() }
	for i, row := range rows {
		row = beside(line, row)
		y := b.Descent + row.Ascent + l.gap(thick, s)
		if i == 0 {
			y = 0
		} else if loose || tall(row) && tall(rows[i-1]) {
			y = b.Descent + row.Ascent + l.gap(quad/2, s)
		}
		b.put(row, 0, y)
	}
	return lowered(b, l.snap((b.Ascent-b.Descent)/2+1e-9)-l.axis(s))
}

func rowOf(n tex.Node) []tex.Node {
	if n.Kind == tex.Row && n.Class == tex.Ordinary {
		return n.Parts
	}
	return []tex.Node{n}
}

// display sets a formula, on several lines if it is too wide and can be broken.
func (l layout) display(n tex.Node, width float64) Box {
	s := style{size: 1, display: true}
	whole := l.set(n, s)
	if whole.Width <= width {
		return whole
	}
	if left, right := n.Delimiters(); n.Kind != tex.Table || left+right != "" || strings.HasSuffix(n.Text, "matrix") || n.Text == "array" {
		return l.pile(l.broken(rowOf(n), width, s), false, s)
	}
	var lines []Box
	for _, row := range n.Parts {
		var nodes []tex.Node
		for j, cell := range row.Parts {
			if j > 0 && j%len(n.Columns) == 0 || j == 0 && cell.Empty() {
				nodes = append(nodes, tex.Node{Class: tex.Space, Width: quad})
			}
			nodes = append(nodes, rowOf(cell)...)
		}
		lines = append(lines, l.broken(nodes, width, s)...)
	}
	return l.pile(lines, false, s)
}

// broken cuts a row before the last relation or wide space that fits, or else before the last + or −.
func (l layout) broken(nodes []tex.Node, width float64, s style) (lines []Box) {
	boxes, start, used, depth := l.parts(nodes, s), 0, 0.0, 0
	var indent Box
	// breaks holds the latest place of each kind, the worst kind first.
	var breaks [3]int
	for i := 0; i < len(nodes); i++ {
		switch n := nodes[i]; {
		case n.Class == tex.Open:
			depth++
		case n.Class == tex.Close:
			depth--
		case depth <= 0 && (n.Class == tex.Relation || n.Class == tex.Space && n.Width >= quad):
			breaks[2] = i
		case depth <= 0 && n.Class == tex.Binary:
			breaks[1] = i
		case depth <= 0 && (n.Class == tex.Space || n.Kind == tex.Fraction || n.Class == tex.Large):
			breaks[0] = i
		}
		used += boxes[i].Width
		for _, at := range slices.Backward(breaks[:]) {
			if used > width && at > start {
				lines = append(lines, beside(indent, beside(boxes[start:at]...)))
				indent = Box{Width: l.space(quad, s)}
				start, i, used, depth, breaks = at, at-1, indent.Width, 0, [3]int{}
			}
		}
	}
	return append(lines, beside(indent, beside(boxes[start:]...)))
}
