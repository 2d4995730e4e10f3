package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"carlo/engine/diag"
	"carlo/engine/formula/suggest"
	"carlo/engine/infer"
	"carlo/engine/model"
	"carlo/lessons/data/table"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// MostRows is the limit on a model's data.
const MostRows = 2_000_000

// Source says where a model and its data are.
type Source struct {
	// Model is a file or, if there is none of that name, an example.
	Model string
	// Data is a table. It may be empty, and an example then has its own.
	Data string
	// DropMissing leaves out the rows that lack a value which the model uses.
	DropMissing bool
}

// Problem is a model that has been checked against its data.
type Problem struct {
	*model.Model
	Title string
	// Reading says what was read: the credit, the rows and columns, and the model's notes.
	Reading []string

	// caveats are the part of Reading that a user may not expect, such as rows that were left out.
	caveats []string
	version version
	fits    memo[infer.Options, *Fit]
	trials  memo[trialKey, trial]
	prior   func() [][]float64
}

// version tells one saving of a source from another.
type version struct {
	Source
	text     string
	size     int64
	modified time.Time
}

// latest is the last problem that was read without a fault. A change of setting does not read it again.
var latest atomic.Pointer[Problem]

// example returns the one that the source names, unless a file has its name.
func (s Source) example() (Example, bool) {
	if info, err := os.Stat(s.Model); err == nil && !info.IsDir() {
		return Example{}, false
	}
	return FindExample(s.Model)
}

// Files lists those that the source reads.
func (s Source) Files() (paths []string) {
	if _, builtIn := s.example(); !builtIn {
		paths = append(paths, s.Model)
	}
	if file, _ := table.SplitSheet(s.Data); file != "" {
		paths = append(paths, file)
	}
	return paths
}

// Load reads and checks the model. A fault in it is named by file, line and column.
func (s Source) Load(ctx context.Context) (_ *Problem, err error) {
	e, builtIn := s.example()
	if !builtIn {
		e.Title = textfile.OneLine(filepath.Base(s.Model))
		e.Model, err = readModel(s.Model)
	}
	if err != nil {
		return nil, err
	}
	v := version{Source: s, text: e.Model}
	if s.Data != "" {
		file, _ := table.SplitSheet(s.Data)
		info, err := os.Stat(file)
		if err != nil {
			return nil, textfile.Named(file, err)
		}
		textfile.Protect(file, "an input of this run")
		v.size, v.modified = info.Size(), info.ModTime()
	}
	if p := latest.Load(); p != nil && p.version == v {
		return p, nil
	}
	p, err := s.load(ctx, e)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	p.version = v
	latest.Store(p)
	return p, nil
}

func (s Source) load(ctx context.Context, e Example) (*Problem, error) {
	p := &Problem{Title: e.Title}
	p.fits.size, p.trials.size = 3, 2*len(infer.Methods)
	p.prior = sync.OnceValue(func() [][]float64 { return p.drawPrior(50_000) })
	data, err := s.table(ctx, e)
	if err != nil {
		return nil, err
	}
	if data == nil {
		p.Model, err = model.Compile(e.Model, nil)
	} else {
		err = p.compile(e.Model, data, s.DropMissing)
	}
	if err != nil {
		return nil, s.located(err, e.Model)
	}
	if e.Credit != "" && s.Data == "" {
		p.Reading = append(p.Reading, e.Credit)
	}
	p.Reading, p.caveats = slices.Concat(p.Reading, p.Notes), slices.Concat(p.caveats, p.Notes)
	return p, nil
}

func readModel(path string) (string, error) {
	text, err := textfile.Read(path, textfile.MiB)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(path, `./\`) {
		if near, ok := suggest.Nearest(path, ExampleNames); ok {
			return "", fmt.Errorf("%w: did you mean the example %s?", err, near)
		}
		return "", fmt.Errorf("%w, and the examples are %s", err, strings.Join(ExampleNames, ", "))
	}
	return text, err
}

// table returns nil if there are no data.
func (s Source) table(ctx context.Context, e Example) (*columns, error) {
	if s.Data == "" && e.Data == "" {
		return nil, nil
	}
	if s.Data == "" {
		t, err := table.Parse(ctx, e.Data, table.WithHeader)
		if err != nil {
			return nil, err
		}
		return newColumns(t, e.Name+".csv"), nil
	}
	t, err := table.Load(ctx, s.Data, "")
	switch {
	case err != nil:
		return nil, err
	case !t.Named:
		return nil, textfile.Named(s.Data, errors.New("it has no header: put the names of its columns on a first line"))
	case t.Rows() > MostRows:
		return nil, textfile.Named(s.Data, fmt.Errorf("it has %s, and the limit is %s", format.Counted(t.Rows(), "row"), format.Count(MostRows)))
	}
	return newColumns(t, filepath.Base(s.Data)), nil
}

// compile learns which columns have gaps that matter from the model's asking for them.
func (p *Problem) compile(text string, data *columns, dropMissing bool) (err error) {
	rows, notes := data.Rows(), data.Notes
	p.Model, err = model.Compile(text, data)
	if err != nil && dropMissing && data.gap != nil {
		// Columns that no statement joins may differ in length, and then no row need go.
		ragged := *data
		ragged.ragged = true
		if m, refused := model.Compile(text, &ragged); refused == nil {
			p.Model, err, notes = m, nil, append(notes, ragged.short...)
		}
	}
	for err != nil && dropMissing && data.gap != nil {
		name := data.gap.Name
		notes = append(notes, data.dropGaps())
		if data.Rows() == 0 {
			return fmt.Errorf("no row of %s is left once those without %s are dropped", data.file, name)
		}
		p.Model, err = model.Compile(text, data)
	}
	if err != nil {
		return err
	}
	if len(p.Columns) == 0 {
		return fmt.Errorf("it uses no column of %s, which has %s: name one on the left of a ~", data.file, diag.List(model.AsTyped(data.Names())))
	}
	read := fmt.Sprintf("Read %s of %s, and used %s", format.Counted(rows, "row"), data.file, diag.List(p.Columns))
	if unused := slices.DeleteFunc(data.Names(), func(name string) bool { return slices.Contains(p.Columns, name) }); len(unused) > 0 {
		read += ", but not " + diag.List(unused)
	}
	p.Reading, p.caveats = append([]string{read + "."}, notes...), notes
	return nil
}

// Mistake is a fault in a model, with the line that has it.
type Mistake struct {
	error
	// Line is empty if the fault has no place. Column counts its runes from 1.
	Line   string
	Column int
}

func (m *Mistake) Unwrap() error { return m.error }

func (s Source) located(err error, text string) error {
	m := &Mistake{error: textfile.Named(s.Model, err)}
	if at, ok := errors.AsType[*model.Error](err); ok && at.Line <= 1+strings.Count(text, "\n") {
		m.Line, m.Column = strings.Split(text, "\n")[at.Line-1], at.Column
	}
	return m
}
