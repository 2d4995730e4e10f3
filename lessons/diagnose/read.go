package diagnose

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"carlo/lessons/data/table"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// Reading settles what a file leaves in doubt. Its zero value leaves all to the file.
type Reading struct {
	Header table.Header
	// Chains is a number of chains that follow one another, "columns", "rows", or
	// the name of the column that says which chain a row belongs to.
	Chains string
	// Walkers is a number of chains that take turns, row by row.
	Walkers int
	// Weights names a column of importance weights.
	Weights string
	// Variable, if there is one, is wanted even if other columns cannot be read.
	Variable string
}

// chainCount returns Chains if it is a number, and otherwise 0.
func (r Reading) chainCount() int {
	n, _ := strconv.Atoi(r.Chains)
	return n
}

// StandardInput is the path that stands for it.
const StandardInput = "-"

// NameOf returns what to call a path in a message.
func NameOf(path string) string {
	if path == StandardInput {
		return "standard input"
	}
	return path
}

// Read joins the chains in some files. Its errors name the file.
func Read(ctx context.Context, paths []string, stdin io.Reader, how Reading) (all *Draws, err error) {
	index, paths, err := findCodaIndex(paths)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		d, err := how.readFile(ctx, path, stdin, index)
		if err != nil {
			return nil, err
		}
		if all == nil {
			all = d
		} else if err := all.Append(d); err != nil {
			return nil, textfile.Named(NameOf(path), err)
		}
	}
	chains, shortest, longest := all.Lengths()
	length := format.Counted(longest, "draw")
	if shortest < longest {
		length = format.Count(float64(shortest)) + " to " + length
	}
	all.Notes = slices.Insert(all.Notes, 0, fmt.Sprintf("Read %s and %s as %s, in %s of %s.", format.Counted(all.rows, "row"),
		format.Counted(all.columns, "column"), format.Counted(len(all.Variables), "variable"), format.Counted(chains, "chain"), length))
	return all, nil
}

func (r Reading) readFile(ctx context.Context, path string, stdin io.Reader, index codaIndex) (d *Draws, err error) {
	var raw string
	file, sheet := table.SplitSheet(path)
	if path == StandardInput {
		raw, err = textfile.Raw(stdin, table.MaxBytes)
		err = textfile.Named(NameOf(path), err)
	} else {
		raw, err = textfile.ReadRaw(file, table.MaxBytes)
	}
	if err != nil {
		return nil, err
	}
	d, err = r.parse(ctx, raw, sheet, index)
	return d, textfile.Named(NameOf(path), err)
}

// Parse finds the chains, variables and weights in the bytes of one file.
func Parse(ctx context.Context, raw string) (*Draws, error) {
	return Reading{}.parse(ctx, raw, "", nil)
}

func (r Reading) parse(ctx context.Context, raw, sheet string, index codaIndex) (*Draws, error) {
	raw, err := table.Gunzip(raw)
	if err != nil {
		return nil, err
	}
	var d *Draws
	if strings.HasPrefix(raw, npyMagic) {
		d, err = r.fromArray(raw)
	} else {
		d, err = r.fromText(ctx, raw, sheet, index)
	}
	if err != nil {
		return nil, err
	}
	if err := d.weighBy(r.Weights); err != nil {
		return nil, err
	}
	return d, d.reshape(r)
}

func (r Reading) fromText(ctx context.Context, raw, sheet string, index codaIndex) (*Draws, error) {
	t, err := table.ParseSheet(ctx, raw, sheet, r.Header)
	if err != nil {
		return nil, err
	}
	d := &Draws{rows: t.Rows(), columns: len(t.Columns)}
	for _, note := range t.Notes {
		d.note("%s", asFlags.Replace(note))
	}
	if index != nil {
		return d, d.takeCoda(t, index)
	}
	return d, d.takeTable(t, r)
}
