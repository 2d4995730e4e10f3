package laplace

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/run/stream"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// fan draws a few boundaries over the data, evenly spaced among the draws' chances.
// Those that put the new point on the other side stand out.
func (r *predictRun) fan(at scene.Moment, newest []float64) frame.Panel {
	const shown, among = 5, 400
	type draw struct {
		theta  []float64
		chance float64
	}
	var draws []draw
	for b, i := range stream.Replay(r.Predict, 0, min(at.Done, among)) {
		draws = append(draws, draw{b.At(i), b.P[i]})
	}
	slices.SortFunc(draws, func(a, b draw) int { return cmp.Compare(a.chance, b.chance) })
	p := r.Data.Panel(r.x)
	var lines []frame.Mark
	for i, count := 0, min(len(draws), shown); i < count; i++ {
		d, role := draws[(2*i+1)*len(draws)/(2*count)], frame.Muted
		if r.disagrees(d.chance) {
			role = frame.Weight
		}
		lines = append(lines, r.Data.Boundary(role, d.theta, r.x))
	}
	if at.Current == at.Done {
		lines = append(lines, r.Data.Boundary(frame.Newest, newest, r.x))
	}
	mode := r.Data.Boundary(frame.Proposal, r.Mode, r.x)
	mode.Thin = false
	p.Marks, p.Height = slices.Concat(lines, []frame.Mark{mode}, p.Marks), 2.5
	p.Add(frame.Legend{Role: frame.Proposal, Text: "mode"}, frame.Legend{Role: frame.Muted, Text: "draws"})
	if len(r.x) == 1 {
		return p.With(frame.Rule{Role: frame.Exact, Name: "new x", At: r.x[0], Vertical: true})
	}
	return p.With(frame.Point(frame.Exact, r.x[0], r.x[1]), frame.Label{Role: frame.Exact, Text: "← new x", X: r.x[0] + (p.X.Max-p.X.Min)/25, Y: r.x[1]})
}

// disagrees reports whether a chance favours the other label than the mode's does.
func (r *predictRun) disagrees(chance float64) bool { return (chance > 0.5) != (r.atMode > 0.5) }

// histogram piles up the draws' chances. Those that disagree are what pulls the average away from the mode's.
func (r *predictRun) histogram(at scene.Moment, chance float64, t *predictions) frame.Panel {
	const bins, fullPile = 6, 20
	heights := picture.Pile(frame.Bars{Heights: t.shape.Density(bins)}, t.N, fullPile).Heights
	p := frame.Panel{Title: "P(t=1) at new x", X: frame.Axis{Max: 2.4 * max(math.Ceil(slices.Max(heights)), 3), Bare: true}, Y: frame.Axis{Max: 1}, Beside: true, Width: 0.62}
	for half, part := range [2][]float64{heights[:bins/2], heights[bins/2:]} {
		bars := frame.Bars{Role: frame.Accepted, Lo: float64(half) / 2, Hi: float64(half+1) / 2, Heights: part, Sideways: true}
		middle, share := (bars.Lo+bars.Hi)/2, floats.Sum(part)/bins
		if r.disagrees(middle) {
			bars.Role = frame.Weight
		}
		p.Add(bars)
		if r.disagrees(middle) && t.N >= fullPile {
			p.Add(frame.Label{Role: bars.Role, Text: format.Fixed(100*share, 0) + "% disagree", X: slices.Max(part) + p.X.Max/15, Y: middle})
		}
	}
	p.Add(frame.Rule{Role: frame.Proposal, Name: "mode " + format.Fixed(r.atMode, 2), At: r.atMode})
	if at.Done > 0 {
		p.Add(frame.Rule{Role: frame.Estimate, Name: "average " + format.Fixed(t.Mean(), 2), At: t.Mean()})
	}
	if at.Line == predictChance {
		p.Add(frame.Point(frame.Newest, 0, chance))
	}
	return p
}

// settling follows the average as the draws come in.
func (r *predictRun) settling(at scene.Moment, t *predictions) frame.Panel {
	reach := max(r.sd, 1.5*math.Abs(r.atMode-r.exact), 0.01)
	y := frame.Axis{Min: max(r.exact-reach, 0), Max: min(r.exact+reach, 1)}
	trace := picture.RunningEstimate(r.run, at.Done, t, func(t *predictions, _ float64) float64 { return t.Mean() })
	return frame.Panel{Title: "the average so far", X: picture.Time(r.Clock, at.Done), Y: y, Detail: true,
		Marks: []frame.Mark{frame.Rule{Role: frame.Proposal, Name: "mode alone", At: r.atMode}, trace}}
}
