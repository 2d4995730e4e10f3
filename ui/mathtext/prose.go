package mathtext

import (
	"strings"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansoblique"

	"carlo/lessons/markup"
	"carlo/lessons/markup/tex"
	"carlo/ui/canvas"
)

var (
	oblique   = canvas.NewFace(dejavusansoblique.TTF, dejavusans.TTF)
	monospace = canvas.NewFace(dejavusansmono.TTF, dejavusans.TTF)
)

// The height and the depth of a line of prose, and the space that parts paragraphs, in ems.
const lineAscent, lineDescent, paragraphGap = 1.0, 0.38, 0.6

// Prose lays out parsed text for a canvas, in a width in ems. The box hangs from its
// baseline, and is wider than was asked only if a word or a formula is.
func Prose(lines []markup.Line, width float64) (b Box) {
	for rows := range markup.Blocks(lines) {
		line := rows[0]
		// Every character of a lead is as wide, so that items and what they hold line up.
		indent := 0.6 * float64(len([]rune(line.Lead)))
		var block Box
		switch alone := line.Alone(); {
		case line.Cells != nil:
			block = proseTable(rows, width-indent)
		case tex.IsList(alone.TeX):
			block = Prose(markup.Parse(alone.Text, markup.Verbatim), width-indent)
		case alone.Display:
			formula := Display(alone.TeX, width-indent)
			block.put(formula, max(0, (width-indent-formula.Width)/2), 0)
			block.Ascent, block.Descent = block.Ascent+paragraphGap/2, block.Descent+paragraphGap/2
		case line.Spans == nil:
			block.Descent = paragraphGap
		default:
			block = paragraph(line.Spans, width-indent, 0)
		}
		b.put(lead(line.Lead, block), 0, b.Descent)
		b.put(block, indent, b.Descent+block.Ascent)
	}
	return b
}

// lead draws the bullet or the number of a block, and a quotation's bar down its height. It takes no room.
func lead(text string, block Box) (b Box) {
	for i, r := range []rune(text) {
		x := 0.6 * float64(i)
		if r == '│' {
			b.marks = append(b.marks, mark{size: 0.1, stroke: []canvas.Point{{X: x + 0.2}, {X: x + 0.2, Y: block.Height()}}})
		} else if r != ' ' {
			b.marks = append(b.marks, mark{text: string(r), face: canvas.Regular, size: 1, at: canvas.Pt(x, max(lineAscent, block.Ascent))})
		}
	}
	return b
}

func word(text string, span markup.Span) Box {
	font := canvas.Font{Face: canvas.Regular, Size: 1}
	switch {
	case span.Code:
		font = canvas.Font{Face: monospace, Size: 0.92}
	case span.Bold:
		font.Face = canvas.Bold
	case span.Italic:
		font.Face = oblique
	}
	return Box{font.Width(text), lineAscent, lineDescent, []mark{{text: text, face: font.Face, size: font.Size}}}
}

// paragraph wraps spans at their spaces, and has the baseline of its first line.
// align is the share of each line's spare width that goes on its left.
func paragraph(spans []markup.Span, width, align float64) (b Box) {
	var line, unbroken Box
	var space float64
	endLine := func() {
		line = beside(Box{Ascent: lineAscent, Descent: lineDescent}, line)
		y := 0.0
		if b.Height() > 0 {
			y = b.Descent + line.Ascent
		}
		b.put(line, align*max(0, width-line.Width), y)
		line = Box{}
	}
	endWord := func() {
		if line.Width > 0 && line.Width+space+unbroken.Width > width {
			endLine()
			space = 0
		}
		line.put(unbroken, line.Width+space, 0)
		unbroken, space = Box{}, 0
	}
	for _, span := range spans {
		if span.TeX != "" {
			formula := layout{glyphs{}}.set(parse(span.TeX), style{size: 1})
			unbroken.put(Box{formula.Width, formula.Ascent + 0.1, formula.Descent + 0.1, formula.marks}, unbroken.Width, 0)
			continue
		}
		for i, text := range strings.Split(span.Text, " ") {
			if i > 0 && unbroken.Width > 0 {
				endWord()
			}
			if i > 0 {
				space += word(" ", span).Width
			}
			if text != "" {
				unbroken.append(word(text, span))
			}
		}
	}
	if unbroken.Width > 0 {
		endWord()
	}
	endLine()
	return b
}

func proseTable(rows []markup.Line, width float64) (b Box) {
	const gap, padding = 1.5, 0.15
	widths := markup.ColumnWidths(rows, width, gap, func(spans []markup.Span) float64 { return paragraph(spans, 1e9, 0).Width + 0.01 })
	whole := -gap
	for _, column := range widths {
		whole += column + gap
	}
	for i, row := range rows {
		var cells Box
		left := 0.0
		for j, cell := range row.Cells {
			cells.put(paragraph(cell.Spans, widths[j], cell.Align), left, 0)
			left += widths[j] + gap
		}
		b.put(cells, 0, b.Descent+padding+cells.Ascent)
		b.Descent += padding
		if i == 0 && row.IsHeader() {
			b.marks = append(b.marks, stroke(style{size: 1}, canvas.Pt(0, b.Descent), canvas.Pt(whole, b.Descent)))
		}
	}
	return b
}

// Title lays out a phrase of Markdown in bold, as Prose does.
func Title(phrase string, width float64) Box {
	return Prose(markup.InBold(markup.Parse(phrase, markup.Markdown)), width)
}
