// Package table reads tables as R, Python, Stan and spreadsheets write them.
// It says how it read each, and what it cannot read for certain it refuses by
// line and column. A column is checked only when it is used.
package table

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"carlo/engine/formula/suggest"
	"carlo/lessons/data/delimited"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// MaxBytes is the limit on a table's size, after any decompression.
const MaxBytes = 512 * textfile.MiB

// Header says whether a table's first row holds names.
type Header string

// With any other value, the rows decide.
const (
	WithHeader    Header = "yes"
	WithoutHeader Header = "no"
)

// Table is columns of equal length, with at least one row.
type Table struct {
	Columns []*Column
	// Named is false when there was no header, and the names are made up.
	Named bool
	// Notes tell of whatever was not read as a row, and of any guess.
	Notes []string
	// Comments are the lines above the rows that start with #, without it.
	Comments []string
	// Restarts lists the rows before which the header stood again.
	Restarts []int

	// Cells that are not numbers are found again in the text, by each row's offset.
	text    string
	dialect delimited.Dialect
	offsets []int32
	marks   marks
}

// Load reads a file. "book.xlsx#Results" is one sheet of a workbook. Errors name the file.
func Load(ctx context.Context, path string, header Header) (*Table, error) {
	file, sheet := SplitSheet(path)
	raw, err := textfile.ReadRaw(file, MaxBytes)
	if err != nil {
		return nil, err
	}
	t, err := ParseSheet(ctx, raw, sheet, header)
	return t, textfile.Named(path, err)
}

// Parse reads the bytes of a file: text, a workbook, or either in gzip. It
// reports its progress to ctx.
func Parse(ctx context.Context, raw string, header Header) (*Table, error) {
	return ParseSheet(ctx, raw, "", header)
}

// ParseSheet is Parse for a named sheet of a workbook.
func ParseSheet(ctx context.Context, raw, sheet string, header Header) (*Table, error) {
	t := new(Table)
	if err := t.unpack(ctx, raw, sheet); err != nil {
		return nil, err
	}
	if list, found := withoutBrackets(t.text); found {
		t.text, header = strings.Join(items(list), "\n"), WithoutHeader
		t.note("Read as one list of values.")
	}
	l, err := t.findLayout(header)
	if err != nil {
		return nil, err
	}
	if err := t.readRows(ctx, l); err != nil {
		return nil, err
	}
	t.dropSummaries()
	return t, nil
}

func (t *Table) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Rows returns the number of rows.
func (t *Table) Rows() int { return len(t.offsets) }

// Wide reports whether the table seems to lie on its side: it has few rows, and ten times as many columns.
func (t *Table) Wide() bool { return t.Rows() <= 64 && len(t.Columns) > 10*t.Rows() }

// Line returns the line of the file on which a row starts.
func (t *Table) Line(row int) int { return t.lineAt(int(t.offsets[row])) }

func (t *Table) lineAt(offset int) int { return 1 + strings.Count(t.text[:offset], "\n") }

// Delete removes the rows for which unwanted is true.
func (t *Table) Delete(unwanted func(row int) bool) {
	var kept []int
	for row := range t.Rows() {
		if !unwanted(row) {
			kept = append(kept, row)
		}
	}
	for i, row := range t.Restarts {
		t.Restarts[i], _ = slices.BinarySearch(kept, row)
	}
	t.offsets = compact(t.offsets, kept)
	for _, c := range t.Columns {
		c.Values = compact(c.Values, kept)
	}
}

func compact[T any](values []T, kept []int) []T {
	for i, row := range kept {
		values[i] = values[row]
	}
	return values[:len(kept)]
}

// Names lists the columns, but for the row names.
func (t *Table) Names() []string {
	return NamesOf(slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.RowNames }))
}

// NamesOf lists the names of some columns.
func NamesOf(columns []*Column) (all []string) {
	for _, c := range columns {
		all = append(all, c.Name)
	}
	return all
}

// Find returns the column with this name or, failing that, with its letters
// and digits in any case: log_dose finds "Log dose".
func (t *Table) Find(name string) (*Column, error) {
	name = strings.TrimSpace(name)
	for _, matches := range []func(*Column) bool{
		func(c *Column) bool { return c.Name == name },
		func(c *Column) bool { return c.IsNamed(key(name)) },
		func(c *Column) bool { return c.IsNamed("column" + name) },
	} {
		at := slices.IndexFunc(t.Columns, matches)
		if at >= 0 && slices.ContainsFunc(t.Columns[at+1:], matches) {
			return nil, fmt.Errorf("two columns are named %s: rename one", quote(name))
		}
		if at >= 0 {
			return t.Columns[at], nil
		}
	}
	if near, ok := suggest.Nearest(name, t.Names()); ok {
		return nil, fmt.Errorf("it has no column %s: did you mean %s?", quote(name), near)
	}
	return nil, fmt.Errorf("it has no column %s, only %s", quote(name), list(t.Names()))
}

func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// list writes enough names to choose from.
func list(names []string) string {
	const most = 20
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + format.Counted(len(names)-most, "other")
	}
	return strings.Join(names, ", ")
}

// quote makes a piece of the file fit for a message.
func quote(text string) string {
	const most = 40
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}
