package integrate

import (
	"math"

	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// An interval reaches z95 errors to each side, and promises to hold the exact value this often.
const z95, promised = 1.96, 0.95

// shownBars is how many runs share a panel of intervals.
const shownBars = 40

// ownError returns s/√n. A run whose terms are all equal believes it to be 0.
func ownError(m tally.Moments) float64 { return m.SD() / math.Sqrt(m.N) }

// covers reports whether a run's 95% interval holds the exact value, which is
// itself known to ten digits.
func covers(m tally.Moments, exact float64) bool {
	return math.Abs(m.Mean()-exact) <= z95*ownError(m)+1e-10*math.Abs(exact)
}

// coverageReadout gives the share of runs whose interval holds the exact value.
func (p *problem) coverageReadout(hits, runs float64) frame.Readout {
	r := frame.Number("coverage", "bars hit", math.NaN()).As(frame.Percent).In(frame.Accepted)
	if !p.hasMean() {
		return r.Or("no exact value").In(frame.Muted)
	}
	r.Value, r.SE = tally.Proportion(hits, runs)
	if fallsShort(r.Value, runs) {
		r.Role = frame.Rejected
	}
	return r.Noting("they promise " + format.Short(100*promised) + "%")
}

// fallsShort reports whether a coverage is below its promise, by more than luck explains.
// No finite n gives 95% exactly, so a shortfall of one point is let pass.
func fallsShort(coverage, runs float64) bool {
	return coverage < promised-0.01-3.5*math.Sqrt(promised*(1-promised)/runs)
}

// hitRole is the role of a run's interval: a hit, a miss, or neither if there is nothing to hit.
func (p *problem) hitRole(m tally.Moments) frame.Role {
	switch {
	case !p.hasMean():
		return frame.Muted
	case covers(m, p.truth.Mean):
		return frame.Accepted
	}
	return frame.Rejected
}

// bar stands a run's interval at x.
func bar(role frame.Role, x float64, m tally.Moments) frame.Segments {
	return frame.Join(role, x, m.Mean()-z95*ownError(m), x, m.Mean()+z95*ownError(m))
}

// addBars stands the runs' intervals side by side from x = first, and crosses those that miss.
func (p *problem) addBars(panel *frame.Panel, first float64, runs []tally.Moments) {
	for i, m := range runs {
		x := first + float64(i)
		panel.Add(bar(p.hitRole(m), x, m))
		if p.hitRole(m) == frame.Rejected {
			panel.Add(frame.Point(frame.Rejected, x, min(max(m.Mean(), panel.Y.Min), panel.Y.Max)))
		}
	}
	if p.hasMean() {
		panel.Add(frame.Rule{Role: frame.Exact, At: p.truth.Mean}, frame.Legend{Role: frame.Exact, Text: "exact"},
			frame.Legend{Role: frame.Accepted, Text: "hit"}, frame.Legend{Role: frame.Rejected, Text: "miss"})
	}
}
