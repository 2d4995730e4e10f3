package gibbs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/run/chain"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
)

// sweepsShown is how many of the latest the zigzag has.
const sweepsShown = 4

// corner is where a sweep stands between its first update and its second.
func (p *plane) corner(sweep chain.Iteration) []float64 {
	x := slices.Clone(sweep.From)
	x[0], x[1] = sweep.To[0], x[1]+p.slope*(sweep.To[0]-x[0])
	return x
}

// zigzag shows the latest sweeps over the contours, and the conditional in hand.
func (p *plane) zigzag(at scene.Moment, h *markov.Health) frame.Panel {
	panel, run := p.Plane(h), p.Group[0]
	first := max(at.Current-sweepsShown, 0)
	path := frame.Curve{Role: frame.Newest}
	visit := func(x []float64) { path.Add(x[0], x[1]) }
	visit(run.Iteration(first).From)
	for i := first; i <= at.Current; i++ {
		if i < at.Current || at.Shows(drawX) {
			visit(p.corner(run.Iteration(i)))
		}
		if i < at.Current || at.Shows(drawY) {
			visit(run.Iteration(i).To)
		}
	}
	if at.Shows(cutY) {
		panel.Add(p.conditional(p.corner(run.Iteration(at.Current)), 1)...)
	} else if at.Shows(cutX) {
		panel.Add(p.conditional(run.Iteration(at.Current).From, 0)...)
	}
	panel.Add(path, markov.Head(path))
	return panel
}

// conditional returns the cut through a point along one axis, with f's height on it standing to one side.
func (p *plane) conditional(through []float64, axis int) []frame.Mark {
	along, across, slope := p.Map.Axes[axis], p.Map.Axes[1-axis], []float64{p.slope, 0}[axis]
	line := func(v float64) float64 { return through[1-axis] + slope*(v-through[axis]) }
	x := slices.Clone(through)
	places, heights := profile(along, through[axis], func(v float64) float64 {
		x[axis], x[1-axis] = v, line(v)
		return p.Target.F.LogDensity(x)
	})
	reach := (across.Max - across.Min) * []float64{0.3, 0.2}[axis] // a plot is wider than it is tall
	if across.Fraction(through[1-axis]+reach) > 1 {
		reach = -reach
	}
	var base, top []float64
	for i, v := range places {
		base, top = append(base, line(v)), append(top, line(v)+reach*heights[i])
	}
	marks := []frame.Mark{frame.Legend{Role: frame.Proposal, Text: p.conditionalName(axis)}}
	cut := frame.Curve{Role: frame.Proposal, Name: "cut", X: []float64{along.Min, along.Max}, Y: []float64{line(along.Min), line(along.Max)}, Thin: true, Dashed: true}
	if axis == 1 {
		cut.X, cut.Y = cut.Y, cut.X
		return append(append(marks, sidewaysAreas(places, heights, through[0], reach)...), cut, frame.Curve{Role: frame.Proposal, X: top, Y: places})
	}
	area := frame.Area{Role: frame.Proposal, X: places, Lo: base, Hi: top}
	if reach < 0 {
		area.Lo, area.Hi = top, base
	}
	return append(marks, area, cut, frame.Curve{Role: frame.Proposal, X: places, Y: top})
}

// profile returns a density's heights, scaled to a top of 1, over the part of an axis where they can be seen.
// It closes in from the whole axis and one point inside the density, so a narrow one is not missed.
func profile(axis frame.Axis, inside float64, logF func(float64) float64) (places, heights []float64) {
	const points, faintest = 80, 0.01
	for range 2 {
		places = append(axis.Grid(points), inside)
		slices.Sort(places)
		heights = make([]float64, len(places))
		for i, v := range places {
			heights[i] = logF(v)
			if !(heights[i] < math.Inf(1)) {
				heights[i] = math.Inf(-1)
			}
		}
		top, first, last := floats.Max(heights), len(places)-1, 0
		for i := range heights {
			heights[i] = math.Exp(heights[i] - top)
			if heights[i] > faintest {
				first, last = min(first, i), i
			}
		}
		axis.Min, axis.Max = places[max(first-1, 0)], places[min(last+1, len(places)-1)]
	}
	return places, heights
}

// sidewaysAreas tints a profile that stands on the line x = base. An Area has one stretch at each x, so each hump gets its own.
func sidewaysAreas(places, heights []float64, base, reach float64) (marks []frame.Mark) {
	levels := frame.Axis{Min: 0.01, Max: 1}.Grid(40)
	if reach < 0 {
		slices.Reverse(levels)
	}
	start := 0
	for end := 1; end < len(places); end++ {
		if end < len(places)-1 && !(heights[end] < heights[end-1] && heights[end] <= heights[end+1]) {
			continue
		}
		area := frame.Area{Role: frame.Proposal}
		for _, level := range levels {
			lo, hi := math.Inf(1), math.Inf(-1)
			for i := start; i <= end; i++ {
				if heights[i] >= level {
					lo, hi = min(lo, places[i]), places[i]
				}
			}
			if lo <= hi {
				area.X, area.Lo, area.Hi = append(area.X, base+reach*level), append(area.Lo, lo), append(area.Hi, hi)
			}
		}
		if len(area.X) > 1 {
			marks = append(marks, area)
		}
		start = end
	}
	return marks
}
