package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/delimited"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// layout is where a table's rows start, and what stands above them.
type layout struct {
	first  row
	header row
	// width is the number of cells that a row may have.
	width int
}

// findLayout settles the separator and the header, and makes the columns.
func (t *Table) findLayout(header Header) (l layout, err error) {
	if t.dialect.Separator == "" {
		t.dialect.Separator, err = t.findSeparator()
	}
	t.dialect.Comments = true
	top, splitErr := t.sample(t.dialect.Separator)
	if err := cmp.Or(err, splitErr); err != nil {
		return l, err
	}
	for len(top) > 1 && footnote().MatchString(top[len(top)-1].text) {
		top = top[:len(top)-1]
	}
	if len(top) == 0 {
		return l, errors.New("there are no rows in it")
	}
	s := shapeOf(top)
	s.spaced = t.dialect.Separator == delimited.Whitespace
	at, start, err := t.findHeader(s, top, header)
	if err != nil {
		return l, err
	}
	if start == len(top) {
		return l, fmt.Errorf("there are no rows of values in it: line %d is %s", top[at].line, quote(top[at].text))
	}
	titles := start
	l.first, l.width = top[start], s.width
	names := t.commentAbove(l.first, t.dialect.Separator)
	if at >= 0 {
		l.header, names, titles = top[at], s.aligned(top[at]).cells, at
	} else if len(names) != s.width || header == WithoutHeader {
		names = nil
	}
	if titles > 0 {
		t.note("Passed over as a title: %s above the table.", format.Counted(titles, "line"))
	}
	for line := range strings.Lines(t.text[:l.first.offset]) {
		if isComment(line) {
			t.Comments = append(t.Comments, strings.Trim(line, "# \t\n\""))
		}
	}
	if names != nil && at >= 0 {
		// A cell beyond the header is most often a decimal comma: better a refusal than a column.
		l.width = len(names)
	}
	t.makeColumns(names, l.width, top[start:])
	return l, nil
}

// shape is what a typical row looks like.
type shape struct {
	width int
	// numeric and fractional list the columns that mostly hold numbers, and numbers with decimals.
	numeric, fractional []int
	// rowNames is whether the first column could be R's row names: words, or rising whole numbers.
	rowNames bool
	// spaced is whether spaces separate the cells, so that a longer line is a title.
	spaced bool
}

func shapeOf(top []row) (s shape) {
	rows := body(top)
	var widths []int
	for _, r := range rows {
		widths = append(widths, len(r.cells))
	}
	slices.Sort(widths)
	s.width = max(widths[len(widths)/2], 1)
	for column := range s.width {
		var cells []string
		for _, r := range rows {
			cells = append(cells, r.at(column))
		}
		numbers := count(cells, isNumber)
		if numbers > 0 && numbers >= count(cells, isWord) {
			s.numeric = append(s.numeric, column)
		}
		if 2*count(cells, isFraction) > len(cells) {
			s.fractional = append(s.fractional, column)
		}
		if column == 0 {
			rising := slices.IsSortedFunc(cells, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
			s.rowNames = count(cells, isWord) == len(cells) || count(cells, isDigits) == len(cells) && (rising || rows[0].text[0] == '"')
		}
	}
	return s
}

// aligned puts a corner above R's row names, where it leaves none.
func (s shape) aligned(header row) row {
	if s.rowNames && len(header.cells) == s.width-1 && header.at(0) != "" {
		header.cells = append([]string{""}, header.cells...)
	}
	return header
}

// overNumbers returns a row's cells in the columns of numbers.
func (s shape) overNumbers(r row) (cells []string) {
	for _, column := range s.numeric {
		cells = append(cells, r.at(column))
	}
	return cells
}

// headerScore is 0 for a row that cannot be a header. Of those that can, it
// prefers more words above numbers, then more cells filled, then none to spare.
func (s shape) headerScore(r row) int {
	r = s.aligned(r)
	over, words := s.overNumbers(r), count(r.cells, isWord)
	filled, names := len(r.cells)-count(r.cells, func(cell string) bool { return cell == "" }), count(over, isWord)
	switch {
	case words == 0, names == 0 && strings.Join(over, "") != "", count(over, isFraction) > 0:
		return 0
	case len(r.cells) < s.width, len(r.cells) > s.width && s.spaced:
		return 0
	}
	return 1 + 2*names*s.width + 2*min(filled, s.width) - min(1, len(r.cells)-s.width)
}

// findHeader returns the header's place, or −1, and that of the first row of values.
// Whatever stands between the header and the first sound row is a row too, so
// that its faults are reported.
func (t *Table) findHeader(s shape, top []row, header Header) (at, start int, err error) {
	sound := slices.IndexFunc(top, func(r row) bool {
		over := s.overNumbers(r)
		return 2*count(over, isNumber) > len(over) && count(over, isWord) == 0
	})
	if s.numeric == nil {
		sound = 1 + slices.IndexFunc(top, func(r row) bool { return len(r.cells) >= s.width })
	}
	if sound < 0 {
		sound = len(top) / 2
	}
	at, best := -1, 1
	for i, r := range top[:sound] {
		if score := s.headerScore(r); score >= best {
			at, best = i, score
		}
	}
	if at > 0 && header != WithoutHeader && s.headerScore(top[at-1]) == best && rivals(top[at-1], top[at]) {
		return 0, 0, fmt.Errorf("line %d has %s, which is not a number; if line %d is a title and not the header, start it with #",
			top[at].line, quote(top[at].at(s.width-1)), top[at-1].line)
	}
	numbered := sound+1 < len(top) && s.width > 1 && s.numberedHeader(top[sound], top[sound+1])
	if at >= 0 && header != WithoutHeader && !numbered {
		return at, at + 1, nil
	}
	start = sound
	for start > 0 && (s.numeric == nil || count(top[start-1].cells, isWord) == 0 || count(s.overNumbers(top[start-1]), isFraction) > 0) {
		start--
	}
	first := top[start]
	switch {
	case header == WithHeader:
		return start, start + 1, nil
	case header == WithoutHeader || start+1 == len(top) || len(t.commentAbove(first, t.dialect.Separator)) == s.width && first.at(0) != "":
	case s.numberedHeader(first, top[start+1]):
		t.note("Line %d was read as the numbers that pandas or R give unnamed columns. If it holds values, set header to no.", first.line)
		return start, start + 1, nil
	case countsUp(first.cells, 0) && len(top) > 1:
		t.note("Line %d, %s, was read as values. If it is pandas' header, set header to yes.", first.line, quote(first.text))
	}
	return -1, start, nil
}

// numberedHeader recognises the names 0,1,2 or 1,2,3 by what no row of values
// has: an empty corner, quotes, or whole numbers above decimals.
func (s shape) numberedHeader(r, next row) bool {
	cells := r.cells
	corner := len(cells) > 1 && cells[0] == "" && next.at(0) != ""
	if corner {
		cells = cells[1:]
	}
	switch {
	case !countsUp(cells, 0) && !countsUp(cells, 1):
		return false
	case corner, strings.HasSuffix(r.text, `"`) && !strings.HasSuffix(next.text, `"`):
		return true
	case len(cells) == 1:
		return cells[0] == "0" && len(s.fractional) == 1
	}
	return len(s.fractional) == s.width || len(cells) > 2 && s.fractional != nil
}

func countsUp(cells []string, from int) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(from+i) {
			return false
		}
	}
	return len(cells) > 0
}

// rivals reports whether the line just above a header, and as like one, could be
// the header itself, with a row of units or of bad values below it.
func rivals(above, header row) bool {
	if above.line+1 != header.line {
		return false
	}
	return len(header.cells) > 1 || !strings.Contains(above.at(0), " ") || strings.Contains(header.at(0), " ")
}

// commentAbove returns the cells of a comment just above a row, which is where NumPy puts the names.
func (t *Table) commentAbove(first row, separator string) (names []string) {
	above := strings.TrimRight(t.text[:first.offset], "\n")
	comment, found := strings.CutPrefix(above[strings.LastIndexByte(above, '\n')+1:], "#")
	if !found || separator == "" && len(strings.Fields(comment)) > 1 {
		return nil
	}
	for r, err := range (delimited.Dialect{Separator: separator}).Rows(comment) {
		for i := 0; err == nil && i < len(r.Cells); i++ {
			names = append(names, r.At(i))
		}
	}
	return names
}

// unnamedIndex is what pandas and R call row names that were saved, read and saved again.
var unnamedIndex = lazy.Regexp(`^(|Unnamed: [\d.]+|\.\.\.1)$`)

func (t *Table) makeColumns(names []string, width int, rows []row) {
	const longestName = 200
	t.Named = names != nil
	leading := true
	for field := range width {
		c := &Column{Name: textfile.OneLine(row{cells: names}.at(field)), table: t, field: field}
		if len(c.Name) > longestName {
			c.Name = strings.ToValidUTF8(c.Name[:longestName], "") + "…"
		}
		if c.Name == "" && !slices.ContainsFunc(rows, func(r row) bool { return r.at(field) != "" }) {
			continue // A spreadsheet's empty column, left for looks.
		}
		for _, r := range rows {
			if isWord(r.at(field)) {
				c.words++
			} else if !isMissing(r.at(field)) {
				c.numbers++
			}
		}
		c.RowNames = t.Named && leading && unnamedIndex().MatchString(c.Name) && !isFraction(rows[0].at(field))
		leading = c.RowNames
		c.Name = cmp.Or(c.Name, "column "+strconv.Itoa(field+1))
		t.Columns = append(t.Columns, c)
	}
}
