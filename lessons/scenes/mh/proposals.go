package mh

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/mcmc"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/markov"
)

// proposal is one of mh/hastings's, with what is known of it.
type proposal struct {
	mcmc.Proposal
	symmetric bool
	// density returns q(θ′ | θ) at each θ′.
	density func(to []float64, theta float64) []float64
	// logQ is nil unless the part of log q(θ′ | θ) that counts in r depends on θ′ alone.
	logQ func(dst, to []float64)
	// unreachable says what part of f the chain cannot get to, if any. below is the share of f to the left of all that it can.
	unreachable string
	below       float64
}

// level returns that of f at which a share of the part within reach lies below.
func (q proposal) level(share float64) float64 { return q.below + (1-q.below)*share }

// readProposal reads the proposal, and then the starts, which depend on it.
func (l *line) readProposal() (proposal, error) {
	text := l.Text("proposal")
	if strings.EqualFold(text, "independent") {
		return l.independent()
	}
	l.Idle("g")
	inLogs := strings.EqualFold(text, "log-normal") || strings.EqualFold(text, "lognormal")
	switch q, err := dist.ParseConditional(text); {
	case inLogs && !dist.IsDiscrete(l.F):
		return l.logWalk()
	case inLogs && l.IsSet("proposal"):
		return proposal{}, l.Refuse("proposal", errors.New("the target is discrete, so choose symmetric, or independent with a discrete g"))
	case inLogs:
		l.Idle("proposal")
	case q != nil && err == nil:
		return l.dependent(q)
	}
	err := cmp.Or(l.readWalk(2.4), l.readStarts(from(l.Setup, peak(l.F))))
	return proposal{Proposal: l.walk.proposal(l.Number("step")), symmetric: true, density: l.q}, err
}

func (l *line) logWalk() (proposal, error) {
	l.draw = "θ′ = θ·exp(step·Z)"
	step := l.NumberOr("step", 1)
	q := proposal{Proposal: mcmc.LogWalk{Step: step}, below: l.F.CDF(0), density: func(to []float64, theta float64) []float64 {
		return dist.PDF(dist.LogNormal(math.Log(theta), step), to)
	}}
	q.logQ = func(dst, to []float64) {
		vec.Log(dst, to)
		vec.Affine(dst, -1, dst, 0)
	}
	if q.below > 1e-9 {
		q.unreachable = "A log-normal proposal never goes below 0, where " + format.Percent(q.below) + " of f lies."
	}
	err := l.readStarts(func(i int) float64 {
		if l.Whole("chains") == 1 {
			return validStart(l.F, (1+q.below)/2)
		}
		return validStart(l.F, q.level(markov.Spread(i)))
	})
	if slices.ContainsFunc(l.starts, func(x []float64) bool { return !(x[0] > 0) || !canStart(l.F, x[0]) }) {
		err = l.Refuse("proposal", errors.New("it reaches only θ > 0, and the chain cannot start there: choose symmetric"))
	}
	return q, err
}

func (l *line) independent() (proposal, error) {
	g := l.Density("g")
	q := proposal{Proposal: mcmc.Independent{G: g}, logQ: g.LogDensities, density: func(to []float64, _ float64) []float64 { return dist.PDF(g, to) }}
	if dist.IsDiscrete(g) != dist.IsDiscrete(l.F) {
		return q, l.Refuse("g", errors.New("g and the target must be both discrete, such as poisson(4) or discrete_uniform(0,10), or both continuous"))
	} else if err := dist.Doubt(g); err != nil {
		return q, l.Refuse("g", err)
	}
	l.draw = "θ′ ~ g"
	l.Idle("step")
	// Mengersen and Tweedie (1996): the chain forgets its start geometrically only if f/g is bounded.
	switch _, err := dist.SupRatio(l.F, g); {
	case errors.Is(err, dist.ErrSupport):
		q.unreachable = "g is 0 in places where f is not, so the chain never goes there."
	case errors.Is(err, dist.ErrTails) || errors.Is(err, dist.ErrPole):
		l.distrust("unbounded", "f/g has no bound, so the chain sticks for very long spells. No error bar can be trusted.")
	case err != nil:
		l.distrust("unknown", "carlo cannot tell whether f/g is bounded, so it gives no error bar.")
	}
	for _, start := range []float64{validStart(l.F, 0.5), validStart(g, 0.5), validStart(l.F, 0.01), validStart(l.F, 0.99)} {
		if canStart(l.F, start) && canStart(g, start) {
			return q, l.readStarts(from(l.Setup, start))
		}
	}
	return q, l.Refuse("proposal", errors.New("g and the target have next to nothing in common: choose a g that covers it"))
}

// dependent proposes from a law whose arguments hold θ, such as gamma(x,1).
func (l *line) dependent(c *formula.Conditional) (proposal, error) {
	q := proposal{Proposal: mcmc.Dependent{Q: c}, density: func(to []float64, theta float64) []float64 {
		return frame.Graph(frame.Proposal, "", to, func(x float64) float64 { return math.Exp(c.LogDensity(x, theta)) }).Y
	}}
	if law, _ := c.Law(0); law.Discrete != dist.IsDiscrete(l.F) {
		return q, l.Refuse("proposal", errors.New("it and the target must be both discrete, such as poisson(x+1), or both continuous, such as gamma(x,1)"))
	}
	l.draw = "θ′ ~ " + l.Text("proposal")
	l.Idle("step")
	reaches := func(x float64) bool {
		law, args := c.Law(x)
		return law.Check(args) == nil && c.LogDensity(x, x) > math.Inf(-1)
	}
	if slices.ContainsFunc([]float64{1e-6, 0.01, 0.25, 0.75, 0.99, 1 - 1e-6}, func(u float64) bool { return !reaches(dist.QuantileAt(l.F, u)) }) {
		q.unreachable = "The proposal cannot go to and from some places where f lies."
	}
	err := l.readStarts(from(l.Setup, validStart(l.F, 0.5)))
	if slices.ContainsFunc(l.starts, func(x []float64) bool { return !reaches(x[0]) }) {
		err = l.Refuse("proposal", errors.New("it cannot move about where the chain starts: set start, or choose symmetric"))
	}
	return q, err
}
