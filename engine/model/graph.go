package model

import (
	"math"
	"slices"

	"carlo/engine/formula"
	"carlo/engine/formula/autodiff"
)

// builder writes a model's formulas in a graph. Each is written for some rows
// of the data: those listed or, for nil, all.
type builder struct {
	*Model
	graph *autodiff.Graph
	// parameter returns the node that holds all of a parameter's values.
	parameter func(*quantity) *autodiff.Node
	// element returns one of them.
	element func(q *quantity, level int) *autodiff.Node
	nodes   map[nodeKey]*autodiff.Node
}

// nodeKey identifies a column or a quantity at some rows, so that its node is made once.
type nodeKey struct {
	column         *column
	quantity       *quantity
	levels, rows   *int32
	count, element int
}

// address stands for a slice of rows in a key.
func address(rows []int32) *int32 {
	if rows == nil {
		return nil
	}
	return &rows[0]
}

// natural returns a builder whose inputs are the parameters themselves.
func (m *Model) natural() *builder {
	b := &builder{Model: m, graph: new(autodiff.Graph), nodes: map[nodeKey]*autodiff.Node{}}
	b.parameter = b.input
	b.element = func(q *quantity, level int) *autodiff.Node { return b.parameter(q).At(level) }
	return b
}

func (b *builder) input(q *quantity) *autodiff.Node { return b.graph.Input(q.offset, q.length()) }

func (b *builder) formula(e formula.Expr, rows []int32) *autodiff.Node {
	return e.Node(b.graph, func(v int) *autodiff.Node {
		s := b.symbols[v]
		if s.summary != "" {
			return b.summary(s)
		}
		key := nodeKey{s.column, s.quantity, address(s.levels), address(rows), len(rows), s.element}
		if b.nodes[key] == nil {
			b.nodes[key] = b.symbol(s, rows)
		}
		return b.nodes[key]
	})
}

func (b *builder) symbol(s *symbol, rows []int32) *autodiff.Node {
	q := s.quantity
	switch {
	case s.column != nil && len(rows) == 1:
		return b.graph.Number(s.column.numbers[rows[0]])
	case s.column != nil:
		return b.graph.Column(pick(s.column.numbers, rows))
	case q.index == nil && q.prior != nil:
		return b.parameter(q)
	case q.index == nil && q.rows == 0:
		return b.formula(q.value, nil)
	case q.index == nil:
		return b.formula(q.value, rows)
	}
	levels := []int32{int32(s.element)}
	if s.levels != nil {
		levels = pick(s.levels, rows)
	}
	one := slices.Min(levels) == slices.Max(levels)
	switch {
	case q.prior != nil && one:
		return b.element(q, int(levels[0]))
	case q.prior != nil:
		return b.parameter(q).Gather(levels)
	case one:
		return b.formula(q.value, q.index.first[levels[0]:][:1])
	case len(levels) < q.length():
		return b.formula(q.value, pick(q.index.first, levels))
	}
	return b.formula(q.value, q.index.first).Gather(levels)
}

// values returns all that a quantity holds.
func (b *builder) values(q *quantity) *autodiff.Node {
	switch {
	case q.prior != nil:
		return b.parameter(q)
	case q.index == nil:
		return b.formula(q.value, nil)
	}
	return b.formula(q.value, q.index.first).Repeat(q.length())
}

func (b *builder) summary(s *symbol) *autodiff.Node {
	x, n := b.formula(s.of, s.rows), float64(s.count)
	mean := x.Sum(s.count).Scale(1 / n)
	switch s.summary {
	case "sum":
		return x.Sum(s.count)
	case "mean":
		return mean
	case "min":
		return b.graph.Number(slices.Min(x.Values()))
	case "max":
		return b.graph.Number(slices.Max(x.Values()))
	}
	variance := x.Sub(mean).Mul(x.Sub(mean)).Sum(s.count).Scale(1 / (n - 1))
	if s.summary == "sd" {
		return variance.Call(autodiff.Sqrt)
	}
	return variance
}

func (b *builder) arguments(c component, rows []int32) (args []*autodiff.Node) {
	for _, arg := range c.args {
		args = append(args, b.formula(arg, rows))
	}
	return args
}

func (b *builder) law(c component, x *autodiff.Node, args []*autodiff.Node) *autodiff.Node {
	all := append([]*autodiff.Node{x}, args...)
	return c.logDensity.Node(b.graph, func(v int) *autodiff.Node { return all[v] })
}

// mix returns log Σ weight·exp(term) over a factor's components.
func (b *builder) mix(f *factor, rows []int32, term func(component) *autodiff.Node) *autodiff.Node {
	sum := b.graph.Number(0) // flat
	for i, c := range f.components {
		weighted := term(c).Add(b.formula(c.weight, rows).Call(autodiff.Log))
		if i > 0 {
			weighted = sum.LogAdd(weighted)
		}
		sum = weighted
	}
	return sum
}

// terms returns a factor's log density in each of the rows. If confined, x is
// known to be within its limits.
func (b *builder) terms(f *factor, rows []int32, confined bool) *autodiff.Node {
	if f.term != nil {
		return b.formula(*f.term, rows)
	}
	x := b.formula(f.x, rows)
	sum := b.mix(f, rows, func(c component) *autodiff.Node {
		term := b.law(c, x, b.arguments(c, rows))
		if confined && len(f.components) == 1 {
			return term
		}
		return b.within(term, x, b.end(c, rows, false), b.end(c, rows, true))
	}).Sub(b.logMass(f, rows))
	if confined {
		return sum
	}
	lo, hi := b.limits(f, rows, typedBounds)
	return b.within(sum, x, lo, hi)
}

// logMass returns the logarithm of what a factor's constant bounds leave of its law.
func (b *builder) logMass(f *factor, rows []int32) *autodiff.Node {
	lo, hi := b.limits(f, rows, truncation)
	switch {
	case lo == nil && hi == nil || f.improper():
		return b.graph.Number(0)
	case f.components == nil:
		return hi.Sub(lo).Call(autodiff.Log)
	}
	lo, hi = b.orInfinite(lo, hi)
	return b.mix(f, rows, func(c component) *autodiff.Node {
		return autodiff.Opaque(func(v []float64) float64 {
			if c.law.Check(v[2:]) != nil {
				return math.NaN()
			}
			return c.law.LogMass(v[0], v[1], v[2:])
		}, append([]*autodiff.Node{lo, hi}, b.arguments(c, rows)...)...)
	})
}
