// Package mh holds the scenes of the Metropolis-Hastings lesson.
package mh

import (
	"math"

	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
)

// The lines of the algorithm.
const (
	propose = iota
	ratio
	compare
	record
	lines
)

func clock(rest int64, seconds float64) scene.Clock {
	return scene.Clock{Unit: "iteration", Lines: lines, Rest: rest, Seconds: seconds}
}

// move is one iteration of Metropolis-Hastings.
type move struct{ chain.Iteration }

// r is 0 where it is undefined, since the move is then refused.
func (m move) r() float64 {
	if math.IsNaN(m.LogR) {
		return 0
	}
	return math.Exp(m.LogR)
}

func (m move) role() frame.Role {
	if m.Accepted {
		return frame.Accepted
	}
	return frame.Rejected
}

// proposal marks θ′ as undecided, and then with its outcome.
func (m move) proposal(at scene.Moment) frame.Role {
	if at.Shows(compare) {
		return m.role()
	}
	return frame.Proposal
}

// outcome words what the chain did.
func (m move) outcome() string {
	if m.Accepted {
		return "move"
	}
	return "stay"
}

// lines returns the algorithm for a symmetric proposal, which draw words.
func (m move) lines(draw string) []frame.Line {
	sign, digits := " > ", 2
	if m.Accepted {
		sign = " ≤ "
	}
	for digits < 6 && math.Abs(m.U-m.r()) < math.Pow10(-digits) {
		digits++ // or they could look equal
	}
	return []frame.Line{
		{Text: draw, Live: "θ′ = " + format.Number(m.Proposed[0]), Role: frame.Newest},
		{Text: "r = f(θ′) / f(θ)", Live: "r = " + format.Number(m.r()), Role: frame.Newest},
		{Text: "draw U; U ≤ r ?", Live: format.Fixed(m.U, digits) + sign + format.Digits(m.r(), digits), Role: m.role()},
		{Text: "move or stay; record", Live: m.outcome(), Role: m.role()},
	}
}

// caption names the caption of a random walk: each line of its first few
// iterations, and then the run as a whole.
func (m move) caption(at scene.Moment, h *markov.Health) string {
	switch slow := at.Current < 4; {
	case at.Step == 0:
		return "start"
	case slow && at.Line == propose:
		return "propose"
	case slow && m.r() >= 1:
		return "uphill"
	case slow && at.Line == record && !m.Accepted:
		return "stay"
	case slow && m.r() == 0:
		return "outside"
	case slow:
		return "downhill"
	case h.Shows("missed_mode"):
		return "missed"
	case at.AtRest && h.Settled():
		return "rest"
	case at.AtRest:
		return "unsettled"
	}
	return "filling"
}
