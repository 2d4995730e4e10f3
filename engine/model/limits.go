package model

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"carlo/engine/formula/autodiff"
)

// end returns one end of a law's support, or nil if it has none there.
func (b *builder) end(c component, rows []int32, upper bool) *autodiff.Node {
	text := c.law.Lo
	if upper {
		text = c.law.Hi
	}
	if i := slices.Index(c.law.ArgNames(), text); i >= 0 {
		return b.formula(c.args[i], rows)
	} else if v, err := strconv.ParseFloat(text, 64); err == nil {
		return b.graph.Number(v)
	}
	return nil
}

// A limitSet chooses among the limits on the left side of a ~.
type limitSet uint8

const (
	allLimits      limitSet = iota
	constantLimits          // those that depend on no parameter
	truncation              // the constant bounds that were typed, by which the law is renormalised
	typedBounds             // these, and the bounds that name a parameter
)

// limits returns the least and greatest values of x. Either may be nil, for none.
func (b *builder) limits(f *factor, rows []int32, set limitSet) (lo, hi *autodiff.Node) {
	return b.limit(f, rows, set, false), b.limit(f, rows, set, true)
}

func (b *builder) limit(f *factor, rows []int32, set limitSet, upper bool) (limit *autodiff.Node) {
	inner := func(a, b *autodiff.Node, upper bool) *autodiff.Node {
		if a == nil {
			return b
		} else if upper {
			return a.Less(b).Choose(a, b)
		}
		return a.Less(b).Choose(b, a)
	}
	for _, c := range f.components {
		end := b.end(c, rows, upper)
		if end == nil || set >= truncation || set == constantLimits && end.Values() == nil {
			limit = nil
			break
		}
		limit = inner(limit, end, !upper)
	}
	for _, bound := range f.bounds {
		if bound.upper != upper || bound.cuts && (set == constantLimits || set == truncation) || bound.implied && set >= truncation {
			continue
		}
		value := b.formula(bound.value, rows)
		if f.discrete() {
			value = wholeLimit(value, bound)
		}
		limit = inner(limit, value, upper)
	}
	return limit
}

// wholeLimit returns the last whole number within a bound.
func wholeLimit(value *autodiff.Node, b bound) *autodiff.Node {
	floor, ceiling := value.Call(autodiff.Floor), value.Scale(-1).Call(autodiff.Floor).Scale(-1)
	switch {
	case b.upper && b.strict:
		return ceiling.Shift(-1)
	case b.upper:
		return floor
	case b.strict:
		return floor.Shift(1)
	}
	return ceiling
}

// orInfinite puts −∞ and ∞ in the place of limits that are nil.
func (b *builder) orInfinite(lo, hi *autodiff.Node) (_, _ *autodiff.Node) {
	return cmp.Or(lo, b.graph.Number(math.Inf(-1))), cmp.Or(hi, b.graph.Number(math.Inf(1)))
}

// atRow returns one row of a column. A single number stands for every row.
func atRow(values []float64, row int) float64 { return values[min(row, len(values)-1)] }

// within returns a log density that is −Inf wherever x is outside lo and hi, which may be nil.
func (b *builder) within(logDensity, x, lo, hi *autodiff.Node) *autodiff.Node {
	inside := b.graph.Number(1)
	if lo != nil {
		inside = inside.Mul(lo.LessEq(x))
	}
	if hi != nil {
		inside = inside.Mul(x.LessEq(hi))
	}
	if known := inside.Values(); known != nil && slices.Min(known) == 1 {
		return logDensity
	}
	return inside.Mul(logDensity).Add(inside.Call(autodiff.Log))
}
