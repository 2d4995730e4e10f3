package mh

import (
	"slices"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/run/chain"
	"carlo/engine/vec"
	"carlo/lessons/frame"
)

// The mistakes that students make, each a wrapper round a part that is right.

var bugs = map[string]struct {
	// without and with head the draws that are made without the bug, and with it.
	without, with string
	warning       frame.Warning
}{
	"no-ratio":     {"with back/out", "without it", frame.Warning{Code: "no_ratio", Text: "r has no proposal ratio, so the draws lean towards whatever q favours."}},
	"upside-down":  {"with back/out", "with out/back", frame.Warning{Code: "upside_down", Text: "The proposal ratio is upside down, so it doubles q's lean."}},
	"drop-repeats": {"stays kept", "stays dropped", frame.Warning{Code: "repeats_dropped", Text: "Stays are not recorded, so places that are hard to leave get too few draws."}},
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

// tilted is f(θ)·q(θ)^power, for a q that does not depend on where it starts. Leaving out the
// ratio of such a q is the same as aiming a sound chain at this with power 1, and turning
// it over with power 2. A sound chain is much the faster.
type tilted struct {
	dist.Density
	logQ    func(dst, x []float64)
	power   float64
	scratch []float64
}

func (f *tilted) Clone() dist.Target { return &tilted{f.Density, f.logQ, f.power, nil} }

func (f *tilted) LogDensity(x []float64) float64 {
	var logF [1]float64
	f.LogDensities(logF[:], x)
	return logF[0]
}

func (f *tilted) LogDensities(dst, x []float64) {
	f.scratch = slices.Grow(f.scratch[:0], len(dst))[:len(dst)]
	f.logQ(f.scratch, x)
	f.Density.LogDensities(dst, x)
	vec.AddScaled(dst, dst, f.power, f.scratch)
}
