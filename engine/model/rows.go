package model

import (
	"fmt"

	"carlo/engine/formula"
)

// rowCount returns the number of rows over which the formulas vary, with one
// symbol that has so many, or 0 and nil.
func (r *reader) rowCount(formulas ...formula.Expr) (rows int, by *symbol, err error) {
	for _, s := range r.symbolsIn(formulas...) {
		n := 0
		switch {
		case s.column != nil:
			n = len(s.column.numbers)
		case s.summary != "":
			err = r.measureSummary(s)
		case s.quantity.index != nil:
			n = len(s.levels)
		default:
			n = s.quantity.rows
		}
		switch {
		case err != nil:
			return 0, nil, err
		case n > 0 && rows > 0 && n != rows:
			return 0, nil, s.at.errorf("%s has %d values, and %s has %d", s.at, n, by.at, rows)
		case n > 0 && (by == nil || by.column == nil):
			rows, by = n, s
		}
	}
	return rows, by, nil
}

// summedRows returns the rows over which a sum of the formulas runs, or nil for
// all, and their number. One that uses no column, but only a[group], counts each group once.
func (r *reader) summedRows(formulas ...formula.Expr) (rows []int32, count int, err error) {
	count, by, err := r.rowCount(formulas...)
	if by != nil && by.quantity != nil && by.quantity.index != nil && r.varyingWithin(by.quantity.index, formulas...) == nil {
		return by.quantity.index.first, by.quantity.length(), nil
	}
	return nil, count, err
}

// measureSummary finds the rows of mean(…) and its kin.
func (r *reader) measureSummary(s *symbol) (err error) {
	s.rows, s.count, err = r.summedRows(s.of)
	switch {
	case err == nil && s.count == 0:
		return s.at.errorf("%s(…) needs a column, or a parameter with an index", s.summary)
	case err == nil && (s.summary == "min" || s.summary == "max") && r.varies(s.of):
		return s.at.errorf("%s(…) of one argument takes only data", s.summary)
	}
	return err
}

// varyingWithin returns a symbol that takes more than one value within a level, or nil.
func (r *reader) varyingWithin(g *grouping, formulas ...formula.Expr) *symbol {
	for _, s := range r.symbolsIn(formulas...) {
		if s.quantity != nil && s.quantity.rows > 0 && r.varyingWithin(g, s.quantity.value) != nil {
			return s
		}
		for row, level := range g.level {
			if first := g.first[level]; s.column != nil && s.column.numbers[row] != s.column.numbers[first] || s.levels != nil && s.levels[row] != s.levels[first] {
				return s
			}
		}
	}
	return nil
}

// measure finds how many values each quantity has, and how many terms each factor.
func (r *reader) measure() error {
	for _, q := range r.quantities {
		rows, by, err := r.rowCount(q.formulas()...)
		switch {
		case err != nil:
			return err
		case q.index == nil && q.prior == nil:
			q.rows = rows
		case q.index == nil && rows > 0:
			return r.notData(q, fmt.Sprintf("its law changes with %s", by.at))
		case q.index != nil && rows > 0 && rows != len(q.index.level):
			return by.at.errorf("%s has %d values, and %s has %d", by.at, rows, q.index.name, len(q.index.level))
		case q.index != nil:
			if s := r.varyingWithin(q.index, q.formulas()...); s != nil {
				return s.at.errorf("%s has one value for each %s, but %s changes within a %[2]s: write %[1]s[row]", q.name, q.index.name, s.at)
			}
		}
	}
	for _, f := range r.factors {
		if err := r.measureFactor(f); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) measureFactor(f *factor) (err error) {
	for i, b := range f.bounds {
		f.bounds[i].cuts = r.varies(b.value)
	}
	switch {
	case f.term != nil:
		f.rows, f.count, err = r.summedRows(*f.term)
	case f.observed():
		return r.measureLikelihood(f)
	case f.parameter.index != nil:
		f.rows, f.count = f.parameter.index.first, f.parameter.length()
	}
	return err
}

func (r *reader) measureLikelihood(f *factor) error {
	if r.varies(f.x) {
		return f.left.errorf("%s depends on a parameter, so it cannot also have a law: the left of ~ is data, or a new name", f.left)
	} else if !r.varies(f.formulas()...) {
		return f.left.errorf("%s is data, and its law has no parameter: if it is meant as one, give it a name that is not a column's", f.left)
	}
	count, by, err := r.rowCount(append(f.formulas(), f.x)...)
	if rows, _, _ := r.rowCount(f.x); rows < count {
		return f.left.errorf("%s is one number, but its law changes with %s", f.left, by.at)
	}
	f.count = count
	return err
}
