package model

import (
	"slices"
	"strings"

	"carlo/engine/formula"
	"carlo/engine/formula/suggest"
)

// symbolsIn returns the variables of the formulas.
func (m *Model) symbolsIn(formulas ...formula.Expr) (all []*symbol) {
	for _, e := range formulas {
		for _, v := range e.Variables() {
			all = append(all, m.symbols[v])
		}
	}
	return all
}

// namesIn is symbolsIn, with those inside each summary too.
func (m *Model) namesIn(formulas ...formula.Expr) (all []*symbol) {
	for _, s := range m.symbolsIn(formulas...) {
		all = append(all, s)
		if s.summary != "" {
			all = append(all, m.namesIn(s.of)...)
		}
	}
	return all
}

// varies reports whether a formula depends on a parameter.
func (m *Model) varies(formulas ...formula.Expr) bool {
	return slices.ContainsFunc(m.namesIn(formulas...), func(s *symbol) bool { return s.quantity != nil && s.quantity.varies })
}

// parameterAt returns the parameter that a formula is, or nil if it is anything else.
func (m *Model) parameterAt(e formula.Expr) *quantity {
	if v, bare := e.Variable(); bare && m.symbols[v].quantity != nil && m.symbols[v].quantity.prior != nil {
		return m.symbols[v].quantity
	}
	return nil
}

func (q *quantity) formulas() []formula.Expr {
	if q.prior != nil {
		return q.prior.formulas()
	}
	return []formula.Expr{q.value}
}

// sort puts each quantity after those that it depends on.
func (r *reader) sort() error {
	for _, q := range r.declared {
		if err := r.place(q, q.at, nil); err != nil {
			return err
		}
	}
	return nil
}

// place adds q to the sorted quantities, depth first. path holds those that are waiting for it.
func (r *reader) place(q *quantity, at span, path []string) error {
	if q.placed {
		return nil
	} else if start := slices.Index(path, q.name); start >= 0 {
		return at.errorf("%s depends on itself, in a cycle (%s → %[1]s): give a new quantity a new name, and a bound between two parameters just once", q.name, strings.Join(path[start:], " → "))
	}
	mentions := 0
	for _, s := range r.namesIn(q.formulas()...) {
		if s.quantity != nil {
			if err := r.place(s.quantity, s.at, append(path, q.name)); err != nil {
				return err
			}
			mentions += s.quantity.mentions
		}
		mentions++
	}
	if mentions > mostMentions {
		return q.at.errorf("%s is too involved: written out in full, it may use at most %d names", q.name, mostMentions)
	}
	q.placed, r.quantities = true, append(r.quantities, q)
	if q.prior != nil {
		r.priors = append(r.priors, q.prior)
	} else {
		q.mentions, q.varies = mentions, r.varies(q.value)
	}
	return nil
}

// notData is the error for a parameter that was probably meant to be a column.
func (r *reader) notData(q *quantity, why string) error {
	if near, ok := suggest.Nearest(strings.TrimSuffix(q.name, "_i"), r.columnNames()); ok {
		return q.at.errorf("the data have no column %q, and %s: did you mean %s?", q.name, why, near)
	}
	return q.at.errorf("the data have no column %q, and %s: name a column (%s), or for a parameter in each row write %[1]s[row]", q.name, why, few(r.columnNames()))
}

// ancestors adds to a set the quantities on which the formulas depend, however distantly.
func (m *Model) ancestors(set map[*quantity]bool, formulas ...formula.Expr) map[*quantity]bool {
	for _, s := range m.namesIn(formulas...) {
		if q := s.quantity; q != nil && !set[q] {
			set[q] = true
			m.ancestors(set, q.formulas()...)
		}
	}
	return set
}

// columnsBehind returns those that the formulas use, directly or through derived quantities.
func (m *Model) columnsBehind(formulas ...formula.Expr) (columns []*column) {
	ancestors := m.ancestors(map[*quantity]bool{}, formulas...)
	for _, q := range m.quantities {
		if ancestors[q] && q.prior == nil {
			formulas = append(formulas, q.value)
		}
	}
	for _, s := range m.namesIn(formulas...) {
		if s.column != nil {
			columns = append(columns, s.column)
		}
	}
	return columns
}

// classify finds the parameters on which no data depend. They are predictions,
// drawn after the fit, or if they owe nothing to the data either, untouched.
func (r *reader) classify() error {
	if r.priors == nil {
		return r.lines[0].errorf("the model has no parameter: give one a prior, such as mu ~ normal(0, 10)")
	}
	informed := map[*quantity]bool{}
	for _, f := range r.factors {
		if f.parameter == nil {
			r.ancestors(informed, f.formulas()...)
		}
	}
	hasData := len(informed) > 0
	if !hasData && (r.data != nil || r.lists != nil) {
		return r.notData(r.likelyOutcome(), "no line gives the data a law")
	} else if !hasData {
		r.note("No line is a likelihood, so this is the prior. If one of its names is observed, give the data.")
	}
	for _, f := range r.priors {
		if !hasData || f.cut() { // a bound between parameters ties each to the other
			r.ancestors(informed, f.x)
		}
	}
	for _, f := range r.priors {
		q, touched := f.parameter, false
		for ancestor := range r.ancestors(map[*quantity]bool{}, f.x) {
			touched = touched || informed[ancestor] && ancestor.varies
		}
		q.prediction = !informed[q]
		switch {
		case f.improper() && (q.prediction || !hasData):
			return q.at.errorf("the data do not touch %s, and its prior is flat, so the posterior is improper: use it in a likelihood, or delete it", q.name)
		case f.improper():
			r.Improper = append(r.Improper, q.name)
		case hasData && !touched:
			r.Untouched = append(r.Untouched, q.name)
		}
	}
	return nil
}

// likelyOutcome returns the parameter whose law depends on the most.
func (r *reader) likelyOutcome() *quantity {
	depth := func(f *factor) int { return len(r.ancestors(map[*quantity]bool{}, f.x)) }
	return slices.MaxFunc(r.priors, func(a, b *factor) int { return depth(a) - depth(b) }).parameter
}

// improper reports whether the factor is flat, without a constant bound on each side.
func (f *factor) improper() bool {
	limited := func(upper bool) bool {
		return slices.ContainsFunc(f.bounds, func(b bound) bool { return b.upper == upper && !b.cuts && !b.implied })
	}
	return f.components == nil && f.term == nil && (!limited(false) || !limited(true))
}

// layOut lists what is reported, and gives each parameter its place in x.
func (r *reader) layOut() error {
	b, first := r.natural(), map[*quantity]int{}
	rank := func(q *quantity) int {
		if q.prior != nil {
			return 0
		}
		return 1 + min(q.length(), 1)
	}
	for _, q := range slices.SortedStableFunc(slices.Values(r.declared), func(a, b *quantity) int { return rank(a) - rank(b) }) {
		if q.prior == nil && q.varies && q.length() > mostReported {
			r.note("%s has more than %d values, and is not reported.", q.name, mostReported)
		} else if q.varies && q.rows == 0 {
			first[q] = len(r.Variables)
			r.reported, r.Variables = append(r.reported, q), append(r.Variables, q.elements()...)
		}
	}
	for _, prediction := range []bool{false, true} {
		for _, q := range r.declared {
			if q.prior == nil || q.prediction != prediction {
				continue
			}
			q.offset, r.size = r.size, r.size+max(q.length(), 1)
			if r.size > MostParameters {
				return q.at.errorf("with %s the model has %d parameters, and carlo takes at most %d", q.name, r.size, MostParameters)
			}
			lo, hi := b.orInfinite(b.limits(q.prior, q.prior.rows, constantLimits))
			for i, name := range q.elements() {
				c := Coordinate{name, first[q] + i, q.prior.discrete(), q.prior.improper(), atRow(lo.Values(), i), atRow(hi.Values(), i)}
				if c.Lo > c.Hi || c.Lo == c.Hi && !c.Discrete {
					return q.at.errorf("no value is left for %s: its law, its bounds and the data put it above %.6g and below %.6g", name, c.Lo, c.Hi)
				} else if !prediction {
					r.Coordinates = append(r.Coordinates, c)
				}
			}
		}
	}
	return nil
}
