package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"carlo/engine/formula/lazy"
	"carlo/engine/work"
	"carlo/lessons/data/delimited"
	"carlo/lessons/format"
)

const (
	// chunkBytes of text are one job for one core.
	chunkBytes = 256 << 10
	// maxCells bounds the memory of a table whose rows are mostly empty.
	maxCells = 100_000_000
)

// chunk is some whole rows of the text, and what reading them found.
type chunk struct {
	from, to int
	// Its rows go to the table from row start on.
	start, rows int
	restarts    []int
	comments    int
	marks       []marks
	err         error
}

// readRows fills the columns, using every core.
func (t *Table) readRows(ctx context.Context, l layout) error {
	chunks, room := t.divide(l.first.offset)
	if room*len(t.Columns) > maxCells {
		return fmt.Errorf("it has more than the limit of %s cells", format.Count(maxCells))
	}
	t.offsets = make([]int32, room)
	for _, c := range t.Columns {
		c.Values = make([]float64, room)
	}
	var done atomic.Int64
	if err := work.Each(ctx, len(chunks), func(_, i int) {
		c := chunks[i] // a copy, so that two cores do not write to one cache line
		c.err = t.readChunk(&c, l)
		chunks[i] = c
		work.Report(ctx, done.Add(1), int64(len(chunks)))
	}); err != nil {
		return err
	}

	rows, comments := 0, 0
	for _, c := range chunks {
		if c.err != nil {
			return c.err
		}
		for _, row := range c.restarts {
			t.Restarts = append(t.Restarts, rows+row)
		}
		copy(t.offsets[rows:], t.offsets[c.start:c.start+c.rows])
		for i, column := range t.Columns {
			copy(column.Values[rows:], column.Values[c.start:c.start+c.rows])
			column.marks |= c.marks[i]
		}
		rows, comments = rows+c.rows, comments+c.comments
	}
	if rows == 0 || len(t.Columns) == 0 {
		return errors.New("there are no rows of values in it")
	}
	t.offsets = t.offsets[:rows]
	for _, c := range t.Columns {
		c.Values = c.Values[:rows]
		t.marks |= c.marks
	}
	if comments > 0 {
		t.note("Passed over as comments: %s starting with #.", format.Counted(comments, "line"))
	}
	return nil
}

// divide cuts the text into chunks, outside quotes, and sets aside a row for each line.
func (t *Table) divide(from int) (chunks []chunk, room int) {
	for from < len(t.text) {
		to, quotes := from, 0
		for reach := chunkBytes; to < len(t.text) && (to == from || quotes%2 == 1); reach = 0 {
			rest := t.text[min(to+reach, len(t.text)):]
			_, rest, _ = strings.Cut(rest, "\n")
			quotes += strings.Count(t.text[to:len(t.text)-len(rest)], `"`)
			to = len(t.text) - len(rest)
		}
		chunks = append(chunks, chunk{from: from, to: to, start: room})
		room += strings.Count(t.text[from:to-1], "\n") + 1
		from = to
	}
	return chunks, room
}

func (t *Table) readChunk(c *chunk, l layout) error {
	c.marks = make([]marks, len(t.Columns))
	for r, err := range t.dialect.Rows(t.text[c.from:c.to]) {
		if fault, ok := errors.AsType[*delimited.Error](err); ok {
			fault.Line += t.lineAt(c.from) - 1
			return fault
		}
		switch {
		case isBlank(r):
		case isComment(r.Text):
			if !strings.HasPrefix(r.Text, "# ") {
				c.comments++
			}
		case r.Text == l.header.text && !isNumber(r.Text):
			c.restarts = append(c.restarts, c.rows)
		case len(r.Cells) > l.width && !footnote().MatchString(r.Text):
			return fmt.Errorf("line %d has %d values where %d were expected: %s", t.lineAt(c.from+r.Offset), len(r.Cells), l.width, quote(r.Text))
		default:
			row := c.start + c.rows
			for i, column := range t.Columns {
				v, m := number(r.At(column.field))
				column.Values[row] = v
				c.marks[i] |= m
			}
			t.offsets[row] = int32(c.from + r.Offset)
			c.rows++
		}
	}
	return nil
}

var (
	summary = lazy.Regexp(`(?i)^((grand |sub-?|.* )?totals?|sum|mean|average|avg|median|sd|st\.? ?dev|overall|summe|gesamt|mittelwert|somme|moyenne|totale?|totaal|suma|σ):?$`)
	// lesserSummary may also be a person or a group, so it counts only below a summary.
	lesserSummary = lazy.Regexp(`(?i)^(min(imum)?|max(imum)?|var(iance)?|std|count|n|mode|range):?$`)
	footnote      = lazy.Regexp(`(?i)^"?((source|notes?)\s*:|\*+ ?\pL|\[\d+ rows x |(name: .*)?dtype: )`)
)

// dropSummaries removes what a spreadsheet keeps among its rows: totals and
// footnotes at the end, and subtotals that add up the rows above them.
func (t *Table) dropSummaries() {
	if t.Wide() && !t.Named { // its rows are variables, and one may be named sd
		return
	}
	var unwanted []int
	for row := t.firstClosingRow(); row < t.Rows(); row++ {
		unwanted = append(unwanted, row)
	}
	if len(t.Columns) > 1 && slices.ContainsFunc(t.Columns, func(c *Column) bool { return slices.ContainsFunc(c.Values, math.IsNaN) }) {
		for _, c := range t.Columns {
			unwanted = append(unwanted, t.subtotals(c)...)
		}
	}
	if unwanted == nil {
		return
	}
	slices.Sort(unwanted)
	unwanted = slices.Compact(unwanted)
	t.note("Left out as totals or footnotes: %s, from line %d (%s).", format.Counted(len(unwanted), "row"), t.Line(unwanted[0]), quote(cmp.Or(t.label(unwanted[0]), t.Columns[len(t.Columns)-1]).Cell(unwanted[0])))
	t.Delete(func(row int) bool {
		_, found := slices.BinarySearch(unwanted, row)
		return found
	})
}

// label returns the first column in which a row has a word, or nil.
func (t *Table) label(row int) *Column {
	at := slices.IndexFunc(t.Columns, func(c *Column) bool { return math.IsNaN(c.Values[row]) })
	for ; at >= 0 && at < min(len(t.Columns), 8); at++ {
		if isWord(t.Columns[at].Cell(row)) {
			return t.Columns[at]
		}
	}
	return nil
}

// firstClosingRow returns where the totals and footnotes start, or the number of rows.
func (t *Table) firstClosingRow() int {
	first := t.Rows()
	for row := first - 1; row > max(0, t.Rows()-11); row-- {
		if t.isClosingRow(row) {
			first = row
		} else if c := t.label(row); c == nil || !lesserSummary().MatchString(c.Cell(row)) {
			break
		}
	}
	return first
}

// addsUpAt reports whether a row is the sum of those above it, and too large to be so by chance.
func (c *Column) addsUpAt(row int) bool {
	v, sum := c.Values[row], 0.0
	for _, above := range c.Values[:row] {
		if !(v >= 20 && 3*math.Abs(above) < v) {
			return false
		}
		sum += above
	}
	return math.Abs(v-sum) < 1e-9*v
}

// isClosingRow tells "Total" from the last row of a group with that name.
func (t *Table) isClosingRow(row int) bool {
	c := t.label(row)
	if c == nil {
		return slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.addsUpAt(row) })
	}
	cell := c.Cell(row)
	for above := max(0, row-sampleRows); above < row; above++ {
		if c.Cell(above) == cell {
			return false
		}
	}
	return summary().MatchString(cell) || footnote().MatchString(cell) || footnote().MatchString(t.text[t.offsets[row]:])
}

func (t *Table) subtotals(c *Column) (rows []int) {
	sum, terms := 0.0, 0
	for row, v := range c.Values {
		if terms > 0 && sum != 0 && math.Abs(v-sum) <= 1e-9*math.Abs(sum) {
			if label := t.label(row); label != nil && isSubtotal(label.Cell(row), terms) {
				rows, sum, terms = append(rows, row), 0, 0
				continue
			}
		}
		if !math.IsNaN(v) {
			sum, terms = sum+v, terms+1
		}
	}
	return rows
}

// isSubtotal judges the label of a row that equals the sum of so many above it.
// With one term that may be chance, in a long table with a group named total.
func isSubtotal(label string, terms int) bool {
	label = strings.ToLower(label)
	return strings.Contains(label, "total") && (terms > 1 || label != "total")
}
