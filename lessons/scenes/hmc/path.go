package hmc

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/run/chain"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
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

// featured returns the iteration to draw. A fast run holds a long and wide path.
func (r *sampler) featured(at scene.Moment, run *chain.Run) int64 {
	offPlot := float64(len(r.Target.Mode)) + 1.5 - r.Target.F.LogDensity(r.Target.Mode) // a path with more energy may leave the plot
	return markov.Held(at, lookBack, run, func(past chain.Iteration) float64 {
		if past.Depth > 0 && (past.Evaluations >= 1<<past.Depth || past.Energies[0] > offPlot) { // NUTS dropped part of it, or went far out
			return 0
		}
		path := r.Through(frame.Plain, past.Path)
		xx, yy, xy := stat.Variance(path.X, nil), stat.Variance(path.Y, nil), stat.Covariance(path.X, path.Y, nil)
		narrowest := (xx+yy)/2 - math.Hypot((xx-yy)/2, xy) // the lesser eigenvalue, which is large for a deep U
		return narrowest * float64(len(path.X))
	})
}

// heading returns an arrow from a path's point, the way that it goes from another to that one, long enough to see.
func (r *sampler) heading(role frame.Role, path frame.Curve, at, from, to int) frame.Segments {
	x, y := r.Map.Axes[0], r.Map.Axes[1]
	dx, dy := path.X[to]-path.X[from], path.Y[to]-path.Y[from]
	k := 0.13 / math.Hypot(1.5*dx/(x.Max-x.Min), dy/(y.Max-y.Min)) // a plot is wider than it is tall
	return frame.Arrow(role, path.X[at], path.Y[at], path.X[at]+k*dx, path.Y[at]+k*dy)
}

// backdrop returns the target over some marks, and says if the path to be drawn on it is not the one in hand.
func (r *sampler) backdrop(at scene.Moment, under ...frame.Mark) frame.Panel {
	p := r.Map.Panel(under...)
	if r.featured(at, r.Group[0]) != at.InHand() {
		p.Title = "a recent long path"
	}
	return p
}

// beside returns a label that stands off a point, towards the middle of a path's bend or, for side = −1, away from it.
func (r *sampler) beside(path frame.Curve, side float64, label frame.Label) frame.Label {
	x, y := r.Map.Axes[0], r.Map.Axes[1]
	u, v := x.Fraction(label.X), y.Fraction(label.Y)
	du, dv := x.Fraction(stat.Mean(path.X, nil))-u, y.Fraction(stat.Mean(path.Y, nil))-v
	k := side / cmp.Or(math.Hypot(du, dv), 1)
	// A longer word must stand further to the side.
	label.X, label.Y, label.Align = x.At(u+k*du*(0.025+0.01*float64(len(label.Text)))), y.At(v+k*dv*0.07), frame.Centre
	return label
}
