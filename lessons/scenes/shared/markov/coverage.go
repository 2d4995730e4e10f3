package markov

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// landmarks are the places where a true distribution says that a chain should be.
type landmarks struct {
	modes []mode
	// far, body and median are the central 99.8%, the central 80% and the middle.
	far, body dist.Interval
	median    float64
}

// mode is a part of a distribution that deep valleys cut off from the rest.
type mode struct {
	dist.Interval
	mass, peak float64
}

func landmarksOf(q Quantity) *landmarks {
	if q.Quantile == nil || q.OffTarget {
		return nil
	}
	central := func(tail float64) dist.Interval { return dist.Interval{Lo: q.Quantile(tail), Hi: q.Quantile(1 - tail)} }
	return &landmarks{findModes(q.Quantile), central(1e-3), central(0.1), q.Quantile(0.5)}
}

// findModes cuts a distribution at its quantiles, more finely in the tails. A
// valley is a slice that is far less dense than some slice on each side.
func findModes(quantile func(float64) float64) (modes []mode) {
	const deep = 5
	var edges, levels []float64
	for logit := -15.95; logit < 16; logit += 0.1 {
		level := 1 / (1 + math.Exp(-logit))
		if x := quantile(level); edges == nil || x > edges[len(edges)-1] {
			edges, levels = append(edges, x), append(levels, level)
		}
		levels[len(levels)-1] = level // an atom takes every level that falls on it
	}
	density := func(i int) float64 { return (levels[i] - levels[i-1]) / (edges[i] - edges[i-1]) }
	// The middle of a slice, with no more digits than its width supports. An atom is at its end.
	middle := func(i int) float64 {
		if levels[i]-levels[i-1] > 0.026 || edges[i] == math.Round(edges[i]) {
			return edges[i]
		}
		unit := math.Pow10(int(math.Ceil(math.Log10(edges[i] - edges[i-1]))))
		return unit * math.Round((edges[i]+edges[i-1])/2/unit)
	}
	lo, below, top, valley := math.Inf(-1), 0.0, 1, 1
	for i := 2; i < len(edges); i++ {
		if min(density(top), density(i)) > deep*density(valley) {
			modes = append(modes, mode{dist.Interval{Lo: lo, Hi: edges[valley-1]}, levels[valley-1] - below, middle(top)})
			lo, below, top, valley = edges[valley], levels[valley-1], i, i
		}
		if density(i) > density(top) {
			top, valley = i, i
		} else if density(i) < density(valley) {
			valley = i
		}
	}
	if modes == nil {
		return nil
	}
	return append(modes, mode{dist.Interval{Lo: lo, Hi: math.Inf(1)}, 1 - below, middle(top)})
}

// compare adds the faults that show only beside a quantity's true distribution.
func (h *Health) compare(i int, s *landmarks) {
	a, q := h.Averages[i], h.chains.Quantities[i]
	if arrival := s.lateArrival(h.chains.Group, i, a); arrival > 0 {
		h.Faults = slices.DeleteFunc(h.Faults, func(f diag.Fault) bool { return f.Code == "burnin" })
		h.Faults = slices.Insert(h.Faults, 0, diag.NewFault("burnin", "mh/burnin",
			"Burn-in is left in: a walk in of at least %s biases the results.", format.Counted(int(arrival), "iteration")))
		return
	}
	missed := slices.DeleteFunc(slices.Clone(s.modes), func(m mode) bool {
		return slices.ContainsFunc(a.Draws, func(draws []float64) bool { return slices.ContainsFunc(draws, m.Contains) })
	})
	if len(missed) == 0 {
		return
	}
	pull := func(m mode) float64 { return m.mass * math.Abs(m.peak-a.Mean()) }
	m := slices.MaxFunc(missed, func(a, b mode) int { return cmp.Compare(pull(a), pull(b)) })
	text := fmt.Sprintf("A missed mode: no draw is near %s = %s, where about %s%% of f lies. R-hat cannot see that.",
		q.Name, format.Digits(m.peak, 3), format.Short(num.Round(100*m.mass, 1)))
	// Thinning can hide a few visits, but not from the variance of all the draws.
	absent := a.Stride == 1 || !(q.Truth.SD*q.Truth.SD-a.Variance() < 0.5*pull(m)*math.Abs(m.peak-a.Mean()))
	if m.mass*min(h.Variables[i].BulkESS, h.Moves.Mean()*h.Moves.N) > 15 || absent && pull(m) > a.MCSE {
		h.Missed = m.peak
		h.Add(diag.Fault{Code: "missed_mode", Scene: "mh/modes", Text: text})
	} else if absent {
		h.cause = frame.Warning{Code: "missed_mode", Text: text}
	}
}

// lateArrival returns when the last chain reaches the body of f, if the draws
// from before then that survive the cut move the mean noticeably. Otherwise 0.
func (s *landmarks) lateArrival(g chain.Group, series int, a chain.Average) (latest int64) {
	walkIn := func(draws []float64) []float64 {
		below := len(draws) > 0 && draws[0] < s.body.Lo
		if i := slices.IndexFunc(draws, func(x float64) bool { return below && x >= s.body.Lo || !below && x <= s.body.Hi }); i >= 0 {
			return draws[:i]
		}
		return draws
	}
	pull := 0.0
	for i, run := range g {
		early, stride := walkIn(run.Opening(series)), int64(1)
		if len(early) == chain.Held {
			early, stride = walkIn(a.Draws[i]), a.Stride
		} else {
			early = early[min(int(run.Burnin()), len(early)):]
		}
		if len(early) > 0 && !s.far.Contains(early[0]) {
			latest = max(latest, run.Burnin()+int64(len(early))*stride)
			for _, x := range early {
				pull += float64(stride) * math.Abs(x-s.median)
			}
		}
	}
	if pull/a.N < 0.4*a.MCSE {
		return 0
	}
	return latest
}
