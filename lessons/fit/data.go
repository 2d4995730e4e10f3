package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"carlo/engine/num"
	"carlo/lessons/data/table"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// columns offers a table to a model, and notes the first column that has a gap.
type columns struct {
	*table.Table
	file string
	// rows numbers each row as it was before any was dropped, from 0.
	rows []int
	gap  *table.Column
	// ragged lets a column of numbers end early, as the smaller of two samples does. short tells of those that did.
	ragged bool
	short  []string
}

func newColumns(t *table.Table, file string) *columns {
	c := &columns{Table: t, file: textfile.OneLine(file), rows: make([]int, t.Rows())}
	for i := range c.rows {
		c.rows[i] = i
	}
	return c
}

func (c *columns) Where(row int) string {
	return fmt.Sprintf("row %d (line %d of %s)", c.rows[row]+1, c.Line(row), c.file)
}

// complete finds a column, and refuses it if a value is missing.
func (c *columns) complete(name string) (*table.Column, error) {
	column, err := c.Find(name)
	if err != nil {
		return nil, textfile.Named(c.file, err)
	}
	for row := range column.Values {
		if column.Missing(row) {
			c.gap = column
			return nil, fmt.Errorf("%s is missing in %s: fill it in, or leave out such rows with --missing drop", column.Name, c.Where(row))
		}
	}
	return column, nil
}

// shorter returns a column's numbers if all its gaps are at its end, and otherwise nil.
func (c *columns) shorter(name string) []float64 {
	column, err := c.Find(name)
	if err != nil {
		return nil
	}
	n := slices.IndexFunc(column.Values, func(v float64) bool { return !num.Finite(v) })
	for row := max(n, 0); row < c.Rows(); row++ {
		if n < 1 || !column.Missing(row) {
			return nil
		}
	}
	c.short = append(c.short, fmt.Sprintf("%s ends after %s, and is used as far as that.", column.Name, format.Counted(n, "row")))
	return column.Values[:n]
}

func (c *columns) Numbers(name string) ([]float64, error) {
	if c.ragged {
		if values := c.shorter(name); values != nil {
			return values, nil
		}
	}
	column, err := c.complete(name)
	if err != nil {
		return nil, err
	}
	if yesNo := column.YesNo(); yesNo != nil {
		return yesNo, nil
	}
	err = column.Check()
	if row := firstWord(column); err != nil && row >= 0 && !column.Numeric() {
		if cell := column.Cell(row); strings.ContainsAny(cell, "%$€£¥") && !strings.ContainsFunc(cell, unicode.IsLetter) {
			return nil, fmt.Errorf("%s is %.40q in %s: format the column as plain numbers, and save it again", column.Name, cell, c.Where(row))
		}
		return nil, fmt.Errorf("%s holds words, such as %.40q in %s, and only yes and no can stand for numbers",
			column.Name, column.Cell(row), c.Where(row))
	}
	return column.Values, textfile.Named(c.file, err)
}

// firstWord returns the first row that is neither a number nor yes or no, or −1.
func firstWord(c *table.Column) int {
	for row, v := range c.Values {
		if math.IsNaN(v) && math.IsNaN(table.Answer(c.Cell(row))) {
			return row
		}
	}
	return -1
}

func (c *columns) Words(name string) ([]string, error) {
	column, err := c.complete(name)
	if err != nil {
		return nil, err
	}
	levels, places, err := column.Levels()
	words := make([]string, len(places))
	for row, place := range places {
		words[row] = levels[place]
	}
	return words, textfile.Named(c.file, err)
}

// dropGaps removes the rows in which the last column refused has no value, and says so.
func (c *columns) dropGaps() (note string) {
	gap, before := c.gap, c.Rows()
	var kept []int
	c.Delete(func(row int) bool {
		missing := gap.Missing(row)
		if !missing {
			kept = append(kept, c.rows[row])
		}
		return missing
	})
	c.rows, c.gap = kept, nil
	return fmt.Sprintf("Left out, since %s is missing: %s, with the values of every column.", gap.Name, format.Counted(before-c.Rows(), "row"))
}
