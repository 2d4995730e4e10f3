package table

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// The limits on the counts that a scene takes.
const (
	MaxCounts = 1_000_000
	MaxCount  = 1_000_000_000
)

// Counts reads whole numbers from 0 up. source is the numbers themselves, as in
// "3,1,4" or "c(3, 1, 4)", or the name of a file. column chooses among a file's
// columns, unless it is empty. The notes, nil for typed counts, say what was used.
func Counts(source, column string, header Header) (counts []float64, notes []string, err error) {
	typed, _ := withoutBrackets(source)
	words := items(strings.Trim(typed, "[](){}"))
	if len(words) == 0 {
		return nil, nil, errors.New("type counts, such as 3,1,4, or the name of a file of them")
	}
	if isFile := strings.ContainsAny(source, `/\`) || hasExtension(typed) || !isNumber(words[0]); !isFile {
		counts, err = typedCounts(words)
		return counts, nil, err
	}
	t, err := Load(context.Background(), source, header)
	if err != nil {
		return nil, nil, err
	}
	columns, err := t.countColumns(column)
	if err != nil {
		return nil, nil, textfile.Named(source, err)
	}
	for _, c := range columns {
		if err := c.checkCounts(); err != nil {
			return nil, nil, textfile.Named(source, err)
		}
		counts = append(counts, c.Values...)
	}
	if len(counts) > MaxCounts {
		return nil, nil, textfile.Named(source, fmt.Errorf("it has more than the limit of %d counts", MaxCounts))
	}
	from := "its one row"
	if len(columns) == 1 {
		from = "column " + strings.TrimPrefix(columns[0].Name, "column ")
	}
	return counts, append([]string{fmt.Sprintf("Read %s from %s.", format.Counted(len(counts), "count"), from)}, t.Notes...), nil
}

func hasExtension(source string) bool {
	dot := strings.LastIndexByte(source, '.')
	return dot >= 0 && dot+1 < len(source) && unicode.IsLetter(rune(source[dot+1]))
}

const notACount = "is not a count: counts are whole numbers from 0 to 1,000,000,000"

func isCount(v float64) bool { return v >= 0 && v <= MaxCount && v == math.Trunc(v) }

func typedCounts(words []string) ([]float64, error) {
	counts := make([]float64, len(words))
	for i, word := range words {
		v, _ := number(word)
		if !isCount(v) {
			return nil, fmt.Errorf("%s %s", quote(word), notACount)
		}
		if len(word) > 1 && word[0] == '0' && isDigits(word) {
			return nil, fmt.Errorf("%s starts with 0: write counts with no thousands separator", quote(word))
		}
		counts[i] = v
	}
	return counts, nil
}

func (c *Column) checkCounts() error {
	if err := c.Check(); err != nil {
		return err
	}
	if row := slices.IndexFunc(c.Values, func(v float64) bool { return !isCount(v) }); row >= 0 {
		return c.Fault(row, "%s %s", c.Cell(row), notACount)
	}
	return nil
}

// numeric returns the columns of numbers, but for the row names.
func (t *Table) numeric() []*Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.RowNames || !c.Numeric() })
}

// endsInID matches PassengerId and patient_id, but not lipid or COVID.
var endsInID = lazy.Regexp(`(\p{Ll}I[dD]|[ _.](?i:id))$`)

// isIdentifier reports whether a column only says which row this is.
func (c *Column) isIdentifier() bool {
	return c.IsNamed("i", "id", "index", "row", "no", "obs", "observation") || endsInID().MatchString(c.Name)
}

// isOccasion reports whether a column says when a count was made. Only a name,
// or the look of years, tells that from the values of a table of frequencies.
func (c *Column) isOccasion() bool {
	years := c.Values[0] >= 1500 && slices.Max(c.Values) <= 2200
	return c.isIdentifier() || c.IsNamed("date", "year") ||
		slices.IsSorted(c.Values) && (years || c.IsNamed("t", "time", "minute", "hour", "day", "week", "month"))
}

func (t *Table) countColumns(name string) ([]*Column, error) {
	if name != "" {
		c, err := t.Find(name)
		return []*Column{c}, err
	}
	if t.Rows() == 1 && !t.Named {
		return t.Columns, nil
	}
	columns := t.numeric()
	if len(columns) == 0 {
		return t.Columns[len(t.Columns)-1:], nil
	}
	if rest := slices.DeleteFunc(slices.Clone(columns), (*Column).isOccasion); len(rest) == 1 && !rest[0].IsNamed("frequency", "freq") {
		columns = rest
	}
	if len(columns) > 1 {
		return nil, fmt.Errorf("it has %d columns of numbers, %s: choose one with column=NAME. A table of frequencies must be written out in full", len(columns), list(NamesOf(columns)))
	}
	return columns, nil
}
