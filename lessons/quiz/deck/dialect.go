package deck

import (
	"slices"
	"strings"

	"carlo/lessons/data/delimited"
)

// separators are those of spreadsheets, then those that people choose in
// Quizlet's export box. An earlier one wins a tie.
var separators = [...]string{"\t", ";", ",", " :: ", "::", " | ", " - ", " – ", " — ", "|", " = ", ": "}

// findSeparator picks the separator that best cuts the start of a file into columns, or "".
func findSeparator(text string) (separator string) {
	const sampleSize = 16 << 10
	if len(text) > sampleSize {
		rest, _, _ := strings.Cut(text[sampleSize:], "\n")
		text = text[:sampleSize+len(rest)]
	}
	best, clozes := 0.0, hasCloze(text)
	for _, candidate := range separators {
		// A row of a Markdown table starts with its bar.
		if !strings.Contains(text, candidate) || candidate == " | " && strings.Contains("\n"+text, "\n| ") || clozes && len(candidate) > 1 {
			continue
		}
		rows, err := split(text, delimited.Dialect{Separator: candidate})
		if err != nil && len(rows) < 2 {
			rows, _ = split(text, delimited.Dialect{Separator: candidate, Literal: true})
		}
		_, header := findHeader(rows)
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.isComment(candidate) })
		score, cut := fit(rows, candidate)
		// A header settles it. Prose holds no tabs, so they need cut only some of the lines.
		if header >= 0 || candidate == "\t" && 4*cut > len(rows) {
			return candidate
		}
		if 2*cut >= len(rows) && score > best {
			separator, best = candidate, score
		}
	}
	// Clozes need no second column.
	if best == 0 && clozes {
		return "\t"
	}
	return separator
}

// fit counts the rows that a separator cuts, and scores it from 0 to 1. It
// loses for what marks punctuation: a space after it, a bracket around it, or
// rows of uneven width.
func fit(rows []row, separator string) (score float64, cut int) {
	widths := map[int]int{}
	commonest := 0
	for _, r := range rows {
		if r.filled() < 2 {
			continue
		}
		cut++
		joined := r.withPunctuation(separator)
		first := joined.Cells[0].Text
		if len(joined.Cells) > 1 && (joined.Cells[0].Quoted || strings.Count(first, "(") <= strings.Count(first, ")")) {
			score++
		}
		widths[r.Width]++
		commonest = max(commonest, widths[r.Width])
	}
	return (2*score + float64(commonest)) / float64(3*max(1, len(rows))), cut
}

// withPunctuation undoes the cuts at a comma or semicolon with a space after it.
func (r row) withPunctuation(separator string) row {
	if separator != "," && separator != ";" {
		return r
	}
	var cells []delimited.Cell
	for i, c := range r.Cells {
		if i > 0 && !c.Quoted && !r.Cells[i-1].Quoted && strings.HasPrefix(c.Text, " ") {
			cells[len(cells)-1].Text += separator + c.Text
			r.Width--
		} else {
			cells = append(cells, c)
		}
	}
	r.Cells = cells
	return r
}

// splitTable cuts a table into rows, and reports whether its quote marks
// enclose cells, as a spreadsheet's do, or are text, as Quizlet's are.
func splitTable(text, separator string) (rows []row, quoting bool, err error) {
	if len(separator) == 1 {
		rows, err = split(text, delimited.Dialect{Separator: separator})
		_, header := findHeader(rows)
		if separator != "\t" || !strings.Contains(text, `"`) || needsQuoting(rows, header >= 0) {
			return rows, true, err
		}
	}
	rows, err = split(text, delimited.Dialect{Separator: separator, Literal: true})
	return rows, false, err
}

// needsQuoting reports whether tab-separated rows look written by a spreadsheet,
// which quotes every cell that holds a quote mark, and few others without cause.
func needsQuoting(rows []row, hasHeader bool) bool {
	needed := hasHeader
	for _, r := range rows {
		for _, c := range r.Cells {
			swallowedRow := c.Quoted && strings.Contains(c.Text, "\t") && strings.Contains(c.Text, "\n")
			if !hasHeader && (swallowedRow || !c.Quoted && strings.Contains(c.Text, `"`)) {
				return false
			}
			needed = needed || c.Quoted && strings.ContainsAny(c.Text, "\",;\n\t")
		}
		needed = needed || len(r.Cells) > 1 && !slices.ContainsFunc(r.Cells, func(c delimited.Cell) bool { return !c.Quoted && c.Text != "" })
	}
	return needed
}

// breakRows puts each card of a one-line Quizlet export on a line of its own.
func breakRows(text string) string {
	line := strings.TrimSpace(text)
	if strings.Contains(line, "\n") {
		return text
	}
	for _, between := range []string{";;", "||", "##", `\n\n`, ";"} {
		for _, separator := range separators {
			pieces, cards := strings.Split(strings.TrimSuffix(line, between), between), 1
			for i, piece := range pieces[1:] {
				// A piece that is no card is the rest of a definition.
				pieces[i+1] = between + piece
				if strings.Contains(piece, separator) && (separator == "\t" || !strings.HasPrefix(piece, " ")) {
					pieces[i+1], cards = "\n"+piece, cards+1
				}
			}
			if cards > 1 && strings.Contains(pieces[0], separator) {
				return strings.Join(pieces, "")
			}
		}
	}
	return text
}

// joinParagraphs reads an export that has a blank line between its cards, in
// which the lines after a card's first are more of its definition.
func joinParagraphs(rows []row) []row {
	follows := func(i int) bool { return i > 0 && i < len(rows) && rows[i].Line == rows[i-1].Line+1 }
	cards := 0
	for i, r := range rows {
		if r.Width > 1 && follows(i) {
			return rows
		} else if r.Width > 1 {
			cards++
		}
	}
	if cards < 2 {
		return rows
	}
	var joined []row
	for i := 0; i < len(rows); i++ {
		r := rows[i]
		last := &r.Cells[len(r.Cells)-1]
		lines := []string{last.Text}
		for ; len(r.Cells) > 1 && follows(i+1); i++ {
			lines = append(lines, rows[i+1].Cells[0].Text)
		}
		last.Text = strings.Join(lines, "\n")
		joined = append(joined, r)
	}
	return joined
}
