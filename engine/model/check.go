package model

import (
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
	"carlo/engine/rng"
)

// where names a row of the data behind the formulas, as " in row 3".
func (r *reader) where(f *factor, term int, formulas ...formula.Expr) string {
	for _, c := range r.columnsBehind(formulas...) {
		if c.data != nil && f.count > 0 && f.row(term) < len(c.numbers) {
			return " in " + c.data.Where(f.row(term))
		}
	}
	return ""
}

// row returns that of the data for one of the factor's terms.
func (f *factor) row(term int) int {
	if f.rows == nil {
		return term
	}
	return int(f.rows[term])
}

// checkData holds constant arguments to their domains, and the data to their laws' supports.
func (r *reader) checkData() error {
	b := r.natural()
	for _, f := range r.factors {
		for _, c := range f.components {
			for i, arg := range b.arguments(c, f.rows) {
				domain := c.law.Args[i].Domain
				for row, v := range arg.Values() {
					if !domain.Contains(v) {
						return c.typed[i].errorf("%s is %.6g%s, but %s's %s must be %s", c.typed[i], v, r.where(f, row, c.args[i]), c.law.Name, c.law.Args[i].Name, domain)
					}
				}
			}
			if lo, hi := b.end(c, f.rows, false), b.end(c, f.rows, true); lo != nil && hi != nil && !c.law.Discrete && slices.Contains(hi.LessEq(lo).Values(), 1) {
				return c.at.errorf("in %s, %s must be less than %s", c.law, c.law.Lo, c.law.Hi)
			}
		}
		if f.observed() {
			if err := r.checkOutcome(b, f); err != nil {
				return err
			}
			r.implyBounds(b, f)
		}
	}
	return nil
}

// openSupport lists the laws whose density at an end of the support can be 0 or infinite, so that no datum may lie there.
var openSupport = []*law.Law{law.LogNormal, law.Gamma, law.InverseGamma, law.Weibull, law.Rayleigh, law.ChiSquared, law.Beta}

func (r *reader) checkOutcome(b *builder, f *factor) error {
	lo, hi := b.orInfinite(b.limits(f, nil, constantLimits))
	l := f.components[0].law
	open := len(f.components) == 1 && slices.Contains(openSupport, l)
	for row, v := range b.formula(f.x, nil).Values() {
		least, most, need := atRow(lo.Values(), row), atRow(hi.Values(), row), ""
		switch {
		case !num.Finite(v):
			return f.left.errorf("%s has no finite value%s", f.left, r.where(f, row, f.x))
		case f.discrete() && v != math.Trunc(v):
			need = "a whole number"
		case open && v <= 0:
			need = "above 0"
		case open && l == law.Beta && v >= 1:
			need = "below 1"
		case v < least:
			need = fmt.Sprintf("at least %.6g", least)
		case v > most:
			need = fmt.Sprintf("at most %.6g", most)
		default:
			continue
		}
		if l.Convention != "" {
			need += ": " + l.Convention
		}
		return f.left.errorf("%s is %.10g%s, but under %s it must be %s", f.left, v, r.where(f, row, f.x), f.right, need)
	}
	return nil
}

// implyBounds bounds a parameter that is an end of the data's support. A
// sampler then meets no wall, as it would at θ = max y in y ~ uniform(0, θ).
func (r *reader) implyBounds(b *builder, f *factor) {
	if len(f.components) > 1 || f.bounds != nil {
		return
	}
	c, values := f.components[0], b.formula(f.x, nil).Values()
	f.implies = true
	for side, end := range []string{c.law.Lo, c.law.Hi} {
		i := slices.Index(c.law.ArgNames(), end)
		if i < 0 || !r.varies(c.args[i]) {
			continue
		}
		q := r.parameterAt(c.args[i])
		if q == nil || q.index != nil {
			f.implies = false
			continue
		}
		extreme := []float64{slices.Min(values), slices.Max(values)}[side]
		q.prior.bounds = append(q.prior.bounds, bound{at: c.typed[i], value: formula.Constant(extreme), upper: side == 0, implied: true})
		f.implies = f.implies && !q.prior.discrete()
	}
}

// checkArguments looks, at random points that the priors allow, for a scale
// that is negative, a probability above 1, and the like.
func (r *reader) checkArguments() error {
	b, space, sampler := r.natural(), r.Unbounded(), r.NewSampler()
	laws := slices.Clone(sampler.priors) // first, so that a cause is met before its effects
	for _, f := range r.factors {
		if f.observed() {
			laws = append(laws, b.lawSampler(f, nil))
		}
	}
	var src rng.Source
	rng.Seed(1).Open(&src, rng.Propose, 0)
	u, x, values := make([]float64, r.Dim()), make([]float64, r.Dim()), make([]float64, len(r.Variables))
	for trial := range min(60, max(12, 5_000_000/r.Terms())) {
		sampler.Scatter(u, space, []float64{1, 3, 10}[trial%3], &src)
		space.Constrain(x, u)
		sampler.Report(values, x, &src)
		for _, s := range laws {
			if err := r.checkAt(s, sampler.x); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) checkAt(s *lawSampler, x []float64) error {
	s.machine.Run(x)
	weights := 0.0
	for k, c := range s.components {
		weight := s.machine.Output(s.weights[k])
		if slices.Min(weight) < -1e-9 {
			return c.at.errorf("the weight of %s can be negative: give it a prior from 0 to 1, such as beta(1, 1)", c.law.Name)
		}
		weights += weight[0]
		for i, arg := range c.law.Args {
			for term, v := range s.machine.Output(s.weights[k] + 1 + i) {
				if outside(arg.Domain, v) || math.IsNaN(v) && r.undefined(c.args[i], s.row(term), x) {
					return r.outOfDomain(s.factor, c, i, term, v)
				}
			}
		}
	}
	if s.components != nil && math.Abs(weights-1) > 1e-6 {
		return s.right.errorf("the weights here do not add up to 1: a mixture is w*normal(…) + (1 - w)*normal(…), and a scale goes inside its law")
	}
	return nil
}

// outside reports whether v is out of a domain by more than rounding or overflow would explain.
func outside(d law.Domain, v float64) bool {
	switch d {
	case law.Positive:
		return v < 0
	case law.Probability:
		return v < -1e-9 || v > 1+1e-9
	case law.Count, law.Whole:
		return math.Abs(v-math.Round(v)) > 1e-9
	}
	return false
}

// undefined tells a root or logarithm of a negative number from an overflow, by
// working a formula out again in one row, with no limit on exponents.
func (r *reader) undefined(e formula.Expr, row int, x []float64) bool {
	values := make([]float64, len(r.symbols))
	for _, v := range e.Variables() {
		b := r.natural()
		b.parameter = func(q *quantity) *autodiff.Node {
			if q.index == nil {
				return b.graph.Number(x[q.offset])
			}
			return b.graph.Column(x[q.offset:][:q.length()])
		}
		values[v] = b.formula(formula.Variable(v), []int32{int32(row)}).Values()[0]
		if q := r.symbols[v].quantity; math.IsNaN(values[v]) && q != nil && q.prior == nil && q.index == nil {
			return r.undefined(q.value, row, x)
		} else if !num.Finite(values[v]) {
			return false
		}
	}
	return math.IsNaN(e.At(values...))
}

func (r *reader) outOfDomain(f *factor, c component, i, term int, v float64) error {
	at, arg := c.typed[i], c.law.Args[i]
	name, q := at.String(), r.parameterAt(c.args[i])
	problem, mend := "can be negative", "write exp(…) round it, or bound its parameters so that it stays above 0"
	switch {
	case math.IsNaN(v):
		problem, mend = "can be undefined", "bound the parameter whose root or logarithm it takes, as in v ~ normal(0, 1), v > 0"
	case arg.Domain == law.Count || arg.Domain == law.Whole:
		problem, mend = "can be a fraction", "give it a law on whole numbers, such as poisson or discrete_uniform"
	case arg.Domain == law.Probability && q != nil:
		problem, mend = "can be below 0 or above 1", fmt.Sprintf(`add ", 0 < %s < 1" to its prior on line %d, or make that beta(…)`, name, q.at.line())
	case arg.Domain == law.Probability:
		problem, mend = "can be below 0 or above 1", "write inv_logit(…) round it, or bound its parameters"
	case q != nil:
		mend = fmt.Sprintf(`add ", %s > 0" to its prior on line %d`, name, q.at.line())
	}
	return at.errorf("%s %s%s, but %s's %s must be %s: %s", name, problem, r.where(f, term, c.args[i]), c.law.Name, arg.Name, arg.Domain, mend)
}
