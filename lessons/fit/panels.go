package fit

import (
	"math"
	"slices"
	"strconv"

	"carlo/engine/num"
	"carlo/engine/run/tally"
	"carlo/engine/vec"
	"carlo/lessons/diagnose"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// frequencies gives each whole number its share of the draws.
func frequencies(draws []float64) frame.Stems {
	stems := frame.Stems{Role: frame.Accepted}
	for i, x := range slices.Sorted(slices.Values(draws)) {
		if i == 0 || x != stems.X[len(stems.X)-1] {
			stems.Add(x, 0)
		}
		stems.Y[len(stems.Y)-1] += 1 / float64(len(draws))
	}
	return stems
}

// density makes the panel for a variable's marks, whose tallest is so high.
func (r *run) density(v int, x frame.Axis, top float64, marks ...frame.Mark) frame.Panel {
	if !(top > 0) || math.IsInf(top, 0) {
		top = 1
	}
	return frame.Panel{Title: r.Variables[v], X: x, Y: frame.Axis{Max: 1.15 * top, Bare: true}, Marks: marks}
}

func (r *run) priorPanel(v int, draws []float64) frame.Panel {
	curve := priorCurve(draws)
	if curve.X == nil {
		return words(r.Variables[v], frame.Listing{Lines: []frame.Label{{Role: frame.Proposal, Text: "always " + format.Number(draws[0])}}})
	}
	x := diagnose.Bulk([][]float64{draws}, nil, nil)
	// A pole would flatten the rest.
	heights := slices.Sorted(slices.Values(curve.Y))
	return r.density(v, x, min(heights[len(heights)-1], 4*heights[len(heights)/2]), curve.Under(), curve)
}

// marginal shows the draws so far under the prior.
func (r *run) marginal(v, done int, x frame.Axis) frame.Panel {
	const mostStems = 60
	draws := slices.Concat(r.shown.values(r.fit.Variables[v].Chains, done)...)
	prior := priorCurve(r.prior()[v])
	prior.Name = "prior"
	if x.Max-x.Min < mostStems && allWhole(draws) {
		stems := frequencies(draws)
		return r.density(v, frame.Axis{Min: x.Min - 0.5, Max: x.Max + 0.5}, vec.Max(stems.Y), prior, stems)
	}
	counts := tally.Histogram{Lo: x.Min, Hi: x.Max}
	counts.Add(draws)
	const fullPile = 100
	// A wider axis needs more bins, for as many to fall under the posterior.
	widening := (x.Max - x.Min) / (r.axes[v]().Max - r.axes[v]().Min)
	bars := picture.Histogram(frame.Accepted, &counts, r.ess(v, done)*math.Pow(min(widening, 10), 3))
	return r.density(v, x, vec.Max(bars.Heights), picture.Pile(bars, float64(len(draws)), fullPile), prior)
}

// group shows the median and 90% interval of each member of a variable's group, from that variable on.
func (r *run) group(v, done int) frame.Panel {
	const mostMembers, mostNamed, mostSorted = 60, 12, 400
	family, _ := splitName(r.Variables[v])
	intervals, medians := frame.Segments{Role: frame.Accepted}, frame.Points{Role: frame.Estimate}
	p := frame.Panel{Title: family, Y: r.axes[v]()}
	for ; v < len(r.Variables) && len(p.X.Ticks) < mostMembers; v++ {
		name, level := splitName(r.Variables[v])
		if name != family {
			break
		}
		at, all := float64(len(p.X.Ticks)+1), r.fit.Variables[v]
		p.X.Ticks, p.X.Max = append(p.X.Ticks, frame.Tick{At: at, Label: level}), at+1
		pad := (all.Q95 - all.Q05) / 4
		if num.Finite(pad) {
			p.Y.Min, p.Y.Max = min(p.Y.Min, all.Q05-pad), max(p.Y.Max, all.Q95+pad)
		}
		if done < r.options.Draws {
			draws := r.dots(v, done)
			all.Q05, all.Q50, all.Q95 = quantiles(draws[max(len(draws)-mostSorted, 0):])
		}
		intervals.Add(at, all.Q05, at, all.Q95)
		medians.Add(at, all.Q50)
	}
	if len(p.X.Ticks) == mostMembers {
		p.Title += " from " + p.X.Ticks[0].Label + ", " + strconv.Itoa(mostMembers) + " of them"
	}
	if len(p.X.Ticks) > mostNamed {
		p.X.Ticks, medians.Small = nil, true
	}
	p.Add(intervals, medians)
	return p
}

// quantiles sorts some values, and returns their 5%, 50% and 95% points.
func quantiles(values []float64) (lo, median, hi float64) {
	n := len(values)
	if n == 0 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	slices.Sort(values)
	return values[n/20], values[n/2], values[n-1-n/20]
}

// pair shows two variables together, with every draw that diverged.
func (r *run) pair(done int) frame.Panel {
	const mostMarked = 500
	x, y := r.fit.Variables[r.variable], r.fit.Variables[r.against]
	p := frame.Panel{Title: y.Name + " against " + x.Name, X: r.axes[r.variable](), Y: r.axes[r.against]()}
	p.Add(frame.Points{Role: frame.Accepted, X: r.dots(r.variable, done), Y: r.dots(r.against, done), Small: true})
	divergent := frame.Points{Role: frame.Rejected}
	for c, chain := range r.fit.Divergent {
		for i, diverged := range chain[:done] {
			if diverged == 1 && len(divergent.X) < mostMarked {
				divergent.Add(x.Chains[c][i], y.Chains[c][i])
			}
		}
	}
	if divergent.X != nil {
		p.Add(divergent, frame.Legend{Role: frame.Rejected, Text: "diverged"})
	}
	return p
}
