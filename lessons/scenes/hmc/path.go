package hmc

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/run/chain"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// An iteration is shown as a flick, its trajectory in parts, the choice of the next draw, and a look back.
const (
	parts                   = 4
	choice, lookBack, lines = parts + 1, parts + 2, parts + 3
)

func clock(rest int64) scene.Clock {
	return scene.Clock{Unit: "iteration", Lines: lines, Rest: rest, Seconds: 26}
}

// algorithm marks three lines, the middle one of which lasts for all the parts.
func algorithm(at scene.Moment, three ...frame.Line) []frame.Line {
	if at.Line > 0 {
		at.Line = 1 + at.Line/choice
	}
	return at.Lines(three...)
}

// shown returns how many of n pieces of a trajectory have appeared.
func shown(at scene.Moment, n int) int { return (n*min(max(at.Line, 0), parts) + parts - 1) / parts }

// featured returns the iteration to draw: the one in hand, but for the look back. A fast run shows only
// that line, and a new path in every frame would be a blur, so it holds the widest of a few for a while.
func (r *sampler) featured(at scene.Moment, run *chain.Run) int64 {
	const few, slowStart = 12, 32
	if at.Line < lookBack || at.Current < slowStart {
		return at.InHand()
	}
	held := min(int64(1)<<(bits.Len64(uint64(at.Current))-4), chain.Reach/2) // about a tenth of the run so far
	last := at.Current - at.Current%held
	widest, most := last, 0.0
	for i := last - few; i < last; i++ {
		past := run.Iteration(i)
		if past.Depth > 0 && past.Evaluations >= 1<<past.Depth { // NUTS dropped part of it
			continue
		}
		path := r.Through(frame.Plain, past.Path)
		covariance := stat.Covariance(path.X, path.Y, nil)
		area := math.Sqrt(stat.Variance(path.X, nil)*stat.Variance(path.Y, nil) - covariance*covariance)
		if size := area * float64(len(path.X)*len(path.X)); size > most {
			widest, most = i, size
		}
	}
	return widest
}

// heading returns an arrow from a path's point, the way that it goes from another to that one, long enough to see.
func (r *sampler) heading(role frame.Role, path frame.Curve, at, from, to int) frame.Segments {
	x, y := r.Map.Axes[0], r.Map.Axes[1]
	dx, dy := path.X[to]-path.X[from], path.Y[to]-path.Y[from]
	k := 0.11 / math.Hypot(1.5*dx/(x.Max-x.Min), dy/(y.Max-y.Min)) // a plot is wider than it is tall
	return frame.Arrow(role, path.X[at], path.Y[at], path.X[at]+k*dx, path.Y[at]+k*dy)
}

// backdrop returns the target under its latest draws, which are few so that a path stands out.
func (r *sampler) backdrop(at scene.Moment) frame.Panel {
	const latest = 80
	draws := frame.Points{Role: frame.Accepted, Small: true}
	for _, run := range r.Group {
		for i := max(at.Done-latest, 0); i < at.Done; i++ {
			draws.Add(run.Iteration(i).To[0], run.Iteration(i).To[1])
		}
	}
	p := r.Map.Panel(draws).With(frame.Legend{Role: frame.Accepted, Text: "draws"})
	if r.featured(at, r.Group[0]) != at.InHand() {
		p.Title = "a recent long path"
	}
	return p
}

// named returns a point with its name beside it.
func (r *sampler) named(role frame.Role, name string, x, y float64) []frame.Mark {
	across := r.Map.Axes[0]
	label := frame.Label{Role: role, Text: name, X: across.At(across.Fraction(x) + 0.04), Y: y}
	if across.Fraction(x) > 0.75 {
		label.X, label.Align = across.At(across.Fraction(x)-0.04), frame.Right
	}
	return []frame.Mark{label, frame.Point(role, x, y)}
}
