package model

import (
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/formula/autodiff"
)

// Conditionals returns, for each coordinate, the terms of the log posterior in
// which it appears. As a function of that coordinate alone, their sum is its
// full conditional. The results have no gradient.
func (m *Model) Conditionals() (conditionals []dist.Target) {
	b := m.natural() // one graph, so that what depends on all the data is worked out once
	b.element = func(q *quantity, level int) *autodiff.Node { return b.graph.Input(q.offset+level, 0) }
	sums := slices.Repeat([]*autodiff.Node{b.graph.Number(0)}, m.Dim())
	for _, f := range m.sampledFactors() {
		formulas := f.formulas()
		if f.term == nil {
			formulas = append(formulas, f.x)
		}
		uses := make([][]int32, m.Dim())
		m.coordinatesIn(formulas, f.rows, func(coordinate int, term int32) { uses[coordinate] = append(uses[coordinate], term) })
		for i, terms := range uses {
			if terms == nil {
				continue
			}
			slices.Sort(terms)
			rows, count := f.rows, f.count
			if terms[0] != everyTerm {
				rows = slices.Compact(terms)
				count = len(rows)
				for j, term := range rows {
					rows[j] = int32(f.row(int(term)))
				}
			}
			sums[i] = sums[i].Add(b.terms(f, rows, false).Sum(count))
		}
	}
	for _, sum := range sums {
		conditionals = append(conditionals, conditional{&Density{dim: m.Dim(), value: autodiff.Compile(sum)}})
	}
	return conditionals
}

// conditional hides the gradient that its Density lacks.
type conditional struct{ density *Density }

func (c conditional) Dim() int                       { return c.density.dim }
func (c conditional) LogDensity(x []float64) float64 { return c.density.LogDensity(x) }
func (c conditional) Clone() dist.Target             { return conditional{dist.Clone(c.density)} }

const everyTerm = -1

// coordinatesIn visits each coordinate on which the formulas depend, with the
// place among the rows where they do, or everyTerm.
func (m *Model) coordinatesIn(formulas []formula.Expr, rows []int32, visit func(coordinate int, term int32)) {
	everywhere := func(coordinate int, _ int32) { visit(coordinate, everyTerm) }
	for _, s := range m.symbolsIn(formulas...) {
		switch q := s.quantity; {
		case s.summary != "":
			m.coordinatesIn([]formula.Expr{s.of}, s.rows, everywhere)
		case q == nil || !q.varies:
		case q.prior != nil && s.levels == nil:
			visit(q.offset+s.element, everyTerm)
		case q.prior != nil:
			for term, level := range pick(s.levels, rows) {
				visit(q.offset+int(level), int32(term))
			}
		case q.index == nil:
			m.coordinatesIn(q.formulas(), rows, visit)
		case s.levels == nil:
			m.coordinatesIn(q.formulas(), q.index.first[s.element:][:1], everywhere)
		default:
			m.coordinatesIn(q.formulas(), pick(q.index.first, pick(s.levels, rows)), visit)
		}
	}
}
