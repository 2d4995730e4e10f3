package model

import (
	"slices"

	"carlo/engine/dist/law"
	"carlo/engine/formula/autodiff"
)

// Space is a model in coordinates u that have no bounds, but for whole numbers,
// which stay as they are. Its densities include the Jacobian |dx/du|.
type Space struct {
	Posterior, Prior *Density
	// NonCentred names the parameters that are written as location + scale·u.
	NonCentred []string
	// Jumps says that the posterior may have jumps, which its gradient does not show.
	Jumps bool

	constrain, unconstrain *autodiff.Program
}

// Constrain sets x to the parameters at u.
func (s *Space) Constrain(x, u []float64) { s.constrain.Run(x, u) }

// Unconstrain is the inverse of Constrain. It gives NaN for an x outside its bounds.
func (s *Space) Unconstrain(u, x []float64) { s.unconstrain.Run(u, x) }

// Unbounded returns the model's Space.
func (m *Model) Unbounded() *Space { return m.space(false) }

// NonCentred returns the Space in which a parameter whose prior has an unknown
// scale is measured in units of it. That straightens a hierarchy's funnel.
func (m *Model) NonCentred() *Space { return m.space(true) }

// fromLine maps u, on the whole line, to x between lo and hi, which may be nil.
// It also returns log |dx/du|.
func fromLine(u, lo, hi *autodiff.Node) (x, logJacobian *autodiff.Node) {
	switch {
	case lo == nil && hi == nil:
		return u, u.Graph().Number(0)
	case hi == nil:
		return lo.Add(u.Call(autodiff.Exp)), u
	case lo == nil:
		return hi.Sub(u.Call(autodiff.Exp)), u
	}
	p, q, width := u.Call(autodiff.Logistic), u.Scale(-1).Call(autodiff.Logistic), hi.Sub(lo)
	return lo.Add(width.Mul(p)), width.Call(autodiff.Log).Add(p.Call(autodiff.Log)).Add(q.Call(autodiff.Log))
}

// toLine is the inverse of fromLine.
func toLine(x, lo, hi *autodiff.Node) *autodiff.Node {
	switch {
	case lo == nil && hi == nil:
		return x
	case hi == nil:
		return x.Sub(lo).Call(autodiff.Log)
	case lo == nil:
		return hi.Sub(x).Call(autodiff.Log)
	}
	return x.Sub(lo).Call(autodiff.Log).Sub(hi.Sub(x).Call(autodiff.Log))
}

// hasUnknownScale reports whether q has an unbounded law whose last two
// arguments are a location and a scale that depends on other parameters.
func (m *Model) hasUnknownScale(q *quantity) bool {
	f := q.prior
	if len(f.components) != 1 || f.bounds != nil {
		return false
	}
	c := f.components[0]
	return slices.Contains([]*law.Law{law.Normal, law.T, law.Cauchy, law.Laplace, law.Logistic}, c.law) && m.varies(c.args[len(c.args)-1])
}

func (m *Model) space(nonCentred bool) *Space {
	s, b, inverse := new(Space), m.natural(), m.natural()
	x, u := map[*quantity]*autodiff.Node{}, map[*quantity]*autodiff.Node{}
	b.parameter = func(q *quantity) *autodiff.Node { return x[q] }
	prior, likelihood := b.graph.Number(0), b.graph.Number(0)
	var continuous []*autodiff.Node
	for _, f := range m.priors {
		if f.parameter.prediction {
			continue
		}
		q, input := f.parameter, b.input(f.parameter)
		var terms *autodiff.Node
		switch {
		case f.discrete():
			x[q], u[q] = input, inverse.input(q)
			terms = b.terms(f, f.rows, false)
		case nonCentred && m.hasUnknownScale(q):
			c, n := f.components[0], len(f.components[0].args)
			args, given := b.arguments(c, f.rows), inverse.arguments(c, f.rows)
			x[q], u[q] = args[n-2].Add(args[n-1].Mul(input)), inverse.input(q).Sub(given[n-2]).Div(given[n-1])
			terms = b.law(c, input, append(args[:n-2:n-2], b.graph.Number(0), b.graph.Number(1)))
			s.NonCentred = append(s.NonCentred, q.name)
		default:
			lo, hi := b.limits(f, f.rows, allLimits)
			x[q], terms = fromLine(input, lo, hi)
			terms = terms.Add(b.terms(f, f.rows, true))
			lo, hi = inverse.limits(f, f.rows, allLimits)
			u[q] = toLine(inverse.input(q), lo, hi)
		}
		if !f.discrete() {
			continuous = append(continuous, input)
		}
		prior = prior.Add(terms.Sum(f.count))
	}
	for _, f := range m.factors {
		if f.parameter == nil {
			likelihood = likelihood.Add(b.terms(f, f.rows, f.implies).Sum(f.count))
		}
	}
	var xs, us []*autodiff.Node
	for _, q := range m.sampledParameters() {
		xs, us = append(xs, x[q]), append(us, u[q])
	}
	s.constrain, s.unconstrain = autodiff.Compile(xs...), autodiff.Compile(us...)
	s.Prior, s.Posterior = b.density(prior), b.density(prior.Add(likelihood))
	s.Jumps = autodiff.Jumps(likelihood, continuous...)
	return s
}

// sampledParameters returns them in the order of x.
func (m *Model) sampledParameters() (all []*quantity) {
	for _, q := range m.reported {
		if q.prior != nil && !q.prediction {
			all = append(all, q)
		}
	}
	return all
}

// Hierarchical reports whether the model has a NonCentred form that differs from its Unbounded one.
func (m *Model) Hierarchical() bool {
	return slices.ContainsFunc(m.sampledParameters(), m.hasUnknownScale)
}
