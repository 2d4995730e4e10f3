package mh

import (
	"carlo/engine/mcmc"
	"carlo/engine/run/chain"
	"carlo/engine/vec"
	"carlo/lessons/frame"
)

// The mistakes that students make, each a wrapper round a part that is right.

var bugs = map[string]struct {
	// mended heads the draws that are made without the bug.
	mended  string
	warning frame.Warning
}{
	"no-ratio":     {"another, with back/out", frame.Warning{Code: "no_ratio", Text: "r has no proposal ratio, so the draws lean towards whatever q favours."}},
	"upside-down":  {"another, with back/out", frame.Warning{Code: "upside_down", Text: "The proposal ratio is upside down, so it doubles q's lean."}},
	"drop-repeats": {"another, with its stays", frame.Warning{Code: "repeats_dropped", Text: "Stays are not recorded, so places that are hard to leave get too few draws."}},
}

// noRatio leaves q out of r.
type noRatio struct{ mcmc.Proposal }

func (noRatio) LogDensity(_, _ []float64) float64 { return 0 }

// upsideDown puts q(θ′ | θ) on top.
type upsideDown struct{ mcmc.Proposal }

func (q upsideDown) LogDensity(to, from []float64) float64 { return q.Proposal.LogDensity(from, to) }

// dropRepeats records a draw only when the chain moves.
func dropRepeats(s chain.Series) chain.Series {
	all := s.Of
	s.Of = func(b *mcmc.Block, lo, hi int, scratch []float64) []float64 {
		return vec.Keep(scratch, all(b, lo, hi, scratch), b.Accepted[lo:hi])
	}
	return s
}
