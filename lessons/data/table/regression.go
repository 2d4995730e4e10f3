package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
)

// The limits on a logistic regression's data.
const (
	MaxLabelled   = 20_000
	MaxPredictors = 20
)

// Choice names the columns of a regression. What is left empty is found, if the
// table leaves no doubt.
type Choice struct {
	Label string
	// Predictors is names with commas between.
	Predictors string
	// Trials makes Label a count of successes out of so many. Label may also be written "deaths/animals".
	Trials string
	Header Header
}

// Regression is data for a logistic regression. All its values are finite.
type Regression struct {
	Predictors []Predictor
	// Successes out of Trials, which are all 1 for a yes/no label.
	Successes, Trials []float64
	Label             string
	// Notes say what was used.
	Notes []string
}

// Predictor is a column of numbers, or the indicator of one level of a column of words.
type Predictor struct {
	Name   string
	Values []float64
}

// ReadRegression reads a file. Its errors name the file.
func ReadRegression(path string, choice Choice) (Regression, error) {
	t, err := Load(context.Background(), path, choice.Header)
	if err != nil {
		return Regression{}, err
	}
	r, err := t.regression(choice)
	return r, textfile.Named(path, err)
}

func (t *Table) regression(choice Choice) (r Regression, err error) {
	if t.Rows() > MaxLabelled {
		return r, fmt.Errorf("it has more than the limit of %d rows", MaxLabelled)
	}
	if label, trials, found := strings.Cut(choice.Label, "/"); found && !slices.Contains(t.Names(), choice.Label) {
		choice.Label, choice.Trials = label, trials
	}
	label, err := t.labelColumn(choice.Label)
	if err != nil {
		return r, err
	}
	var trials *Column
	if choice.Trials == "" {
		err = r.takeLabel(label)
	} else {
		trials, err = t.Find(choice.Trials)
		if err == nil {
			err = r.takeCounts(label, trials)
		}
	}
	if err != nil {
		return r, err
	}
	columns, err := t.predictorColumns(choice.Predictors, label, trials)
	if err != nil {
		return r, err
	}
	for _, c := range columns {
		if err := r.takePredictor(c); err != nil {
			return r, err
		}
	}
	used := fmt.Sprintf("Read %s: the label is %s, predicted from %s.", format.Counted(t.Rows(), "row"), r.Label, list(NamesOf(columns)))
	if unused := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool {
		return c.RowNames || c == label || c == trials || slices.Contains(columns, c)
	}); len(unused) > 0 {
		used += " Not used: " + list(NamesOf(unused)) + "."
	}
	r.Notes = slices.Concat([]string{used}, r.Notes, t.Notes)
	return r, nil
}

// labelColumn is the one that is named as a label, or else the only yes/no column.
func (t *Table) labelColumn(name string) (*Column, error) {
	if name != "" {
		return t.Find(name)
	}
	var named, binary []*Column
	for _, c := range t.Columns {
		yesNo := !c.RowNames && c.YesNo() != nil
		if yesNo {
			binary = append(binary, c)
		}
		if c.IsNamed("label", "class", "outcome", "response", "target") || yesNo && c.IsNamed("y") {
			named = append(named, c)
		}
	}
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(binary) == 1:
		return binary[0], nil
	case len(binary) > 1:
		return nil, fmt.Errorf("any of %s could be the label: choose with label=NAME", list(NamesOf(binary)))
	}
	return nil, fmt.Errorf("no column holds only 0 and 1, or yes and no: choose among %s with label=NAME or, for counts, label=SUCCESSES/TRIALS", list(t.Names()))
}

func (r *Regression) takeLabel(c *Column) error {
	r.Label, r.Successes, r.Trials = c.Name, c.YesNo(), slices.Repeat([]float64{1}, len(c.Values))
	if r.Successes != nil {
		return nil
	}
	levels, places, err := c.Levels()
	if err != nil {
		return err
	}
	if c.Numeric() || len(levels) != 2 {
		row := slices.IndexFunc(c.Values, func(v float64) bool { return v != 0 && v != 1 })
		if !c.Numeric() {
			row = max(0, slices.Index(places, 2))
		}
		return c.Fault(row, "a label must be 0 or 1, or one of two words, not %s; for counts write label=%s/TRIALS", quote(c.Cell(row)), c.Name)
	}
	// As in R, the later word in the alphabet is the success.
	one := slices.Max(levels)
	r.Successes, r.Label = indicator(places, slices.Index(levels, one)), c.Name+" = "+one
	return nil
}

func (r *Regression) takeCounts(successes, trials *Column) error {
	if err := cmp.Or(successes.checkCounts(), trials.checkCounts()); err != nil {
		return err
	}
	for row, y := range successes.Values {
		if y > trials.Values[row] {
			return successes.Fault(row, "%.0f is more than its %.0f trials", y, trials.Values[row])
		}
	}
	r.Label, r.Successes, r.Trials = successes.Name+" out of "+trials.Name, successes.Values, trials.Values
	return nil
}

func (t *Table) predictorColumns(chosen string, label, trials *Column) (columns []*Column, err error) {
	for name := range strings.FieldsFuncSeq(chosen, func(r rune) bool { return r == ',' || r == '+' }) {
		c, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		if c == label || slices.Contains(columns, c) {
			return nil, fmt.Errorf("%s is used twice: take it out of the predictors", c.Name)
		}
		columns = append(columns, c)
	}
	if columns == nil {
		columns = slices.DeleteFunc(t.numeric(), func(c *Column) bool {
			return c == label || c == trials || c.isIdentifier() || c.IsNamed("date")
		})
		if len(columns) > 2 && columns[0] == t.Columns[0] && columns[0].NumbersRows() {
			columns = columns[1:]
		}
	}
	if len(columns) == 0 {
		return nil, errors.New("it has no column of numbers to predict from: name one of words with predictors=NAME")
	}
	return columns, nil
}

func (r *Regression) takePredictor(c *Column) error {
	if yesNo := c.YesNo(); yesNo != nil {
		r.Predictors = append(r.Predictors, Predictor{c.Name, yesNo})
	} else if c.Numeric() {
		if err := c.Check(); err != nil {
			return err
		}
		r.Predictors = append(r.Predictors, Predictor{c.Name, c.Values})
	} else {
		levels, places, err := c.Levels()
		if err != nil {
			return err
		}
		if len(levels) == 1 {
			return fmt.Errorf("%s is the same in every row, so it predicts nothing", c.Name)
		}
		for i := 1; i < min(len(levels), MaxPredictors+2); i++ {
			r.Predictors = append(r.Predictors, Predictor{c.Name + "[" + levels[i] + "]", indicator(places, i)})
		}
		r.Notes = append(r.Notes, fmt.Sprintf("Each level of %s is compared with %s.", c.Name, levels[0]))
	}
	if len(r.Predictors) > MaxPredictors {
		return fmt.Errorf("it has more than the limit of %d predictors: choose some with predictors=A,B", MaxPredictors)
	}
	return nil
}

func indicator(places []int, level int) []float64 {
	values := make([]float64, len(places))
	for row, place := range places {
		if place == level {
			values[row] = 1
		}
	}
	return values
}
