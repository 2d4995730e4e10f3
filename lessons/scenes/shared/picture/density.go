// Package picture holds the parts of pictures that several scenes share.
package picture

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
)

// curvePoints is enough for a smooth curve in the widest window.
const curvePoints = 321

// Across returns an x axis that shows all these densities.
func Across(densities ...dist.Density) frame.Axis {
	x := frame.Axis{Min: math.Inf(1), Max: math.Inf(-1)}
	for _, d := range densities {
		view := dist.View(d)
		if dist.IsDiscrete(d) { // room for the bars at the ends
			atoms := dist.Atoms(d, view)
			margin := max(0.75*Spacing(atoms), (view.Hi-view.Lo)/50)
			view = dist.Interval{Lo: atoms[0] - margin, Hi: atoms[len(atoms)-1] + margin}
		}
		x.Min, x.Max = min(x.Min, view.Lo), max(x.Max, view.Hi)
	}
	return x
}

// Around returns an x axis for f that also shows as much of g as it can
// without squeezing f below half of it.
func Around(f, g dist.Density) frame.Axis {
	x, both := Across(f), Across(f, g)
	left, right := x.Min-both.Min, both.Max-x.Max
	share := min(1, 0.7*(x.Max-x.Min)/(left+right))
	return frame.Axis{Min: x.Min - share*left, Max: x.Max + share*right}
}

// Grid returns the points at which to draw a curve along the axis.
func Grid(x frame.Axis) []float64 {
	grid := x.Grid(curvePoints)
	// Just inside the ends, where a density may have a pole or no value.
	grid[0], grid[curvePoints-1] = x.At(1e-6), x.At(1-1e-6)
	return grid
}

// Density returns the curve of a normalised density.
func Density(role frame.Role, name string, d dist.Density, x frame.Axis) frame.Curve {
	grid := Places(d, x)
	return frame.Curve{Role: role, Name: name, X: grid, Y: dist.PDF(d, grid)}
}

// FAndG returns the curves of a target and its proposal.
func FAndG(f, g dist.Density, x frame.Axis) (target, proposal frame.Curve) {
	return Density(frame.Target, "f", f, x), Density(frame.Proposal, "g", g, x)
}

// Scaled returns the curve with every height multiplied by factor.
func Scaled(c frame.Curve, factor float64) frame.Curve {
	c.Y = slices.Clone(c.Y)
	for i := range c.Y {
		c.Y[i] *= factor
	}
	return c
}

// Heights returns a y axis from 0 with room above the curves. A pole at the
// end of a curve is let off the top.
func Heights(curves ...frame.Curve) frame.Axis {
	top := 0.0
	for _, c := range curves {
		top = max(top, peak(c.Y))
	}
	if !(top > 1e-300) {
		top = 1
	}
	return frame.Axis{Max: 1.15 * min(top, 1e300)}
}

func peak(heights []float64) float64 {
	heights = slices.DeleteFunc(slices.Clone(heights), func(y float64) bool { return math.IsNaN(y) || math.IsInf(y, 0) })
	if len(heights) == 0 {
		return 0
	}
	top, edge := slices.Max(heights), len(heights)/50
	if inner := slices.Max(heights[edge : len(heights)-edge]); inner > 0 {
		return min(top, 1.5*inner)
	}
	return top
}

// Histogram returns bars on the density scale, finer as the n draws behind
// them (or their effective number) grow.
func Histogram(role frame.Role, h *tally.Histogram, n float64) frame.Bars {
	bins := 20
	for _, finer := range []int{30, 40, 60, 120} {
		if n >= float64(3*finer*finer) {
			bins = finer
		}
	}
	return frame.Bars{Role: role, Lo: h.Lo, Hi: h.Hi, Heights: h.Density(bins)}
}

// Fit returns a panel of bars under the curve that they should match.
func Fit(title string, x frame.Axis, bars frame.Bars, exact frame.Curve) frame.Panel {
	y := Heights(exact)
	y.Max *= 1.1
	return frame.Panel{Title: title, X: x, Y: y, Marks: []frame.Mark{bars, exact}}
}

// ToThresholds stretches an axis for f to the places within its support where h jumps or leaves 0, as x>8 does.
func ToThresholds(x frame.Axis, f dist.Density, h formula.Func) frame.Axis {
	if h == nil {
		return x
	}
	body := x
	for _, at := range formula.Landmarks(h) {
		step := 1e-9 * (body.Max - body.Min + math.Abs(at))
		left, right := formula.At(h, at-step), formula.At(h, at+step)
		isThreshold := (left == 0) != (right == 0) || math.Abs(left-right) > 1e-3*max(math.Abs(left), math.Abs(right), 1)
		if isThreshold && f.Support().Contains(at) && math.Abs(body.Fraction(at)) < 100 {
			margin := 0.15 * (max(body.Max, at) - min(body.Min, at))
			x.Min, x.Max = min(x.Min, max(at-margin, f.Support().Lo)), max(x.Max, min(at+margin, f.Support().Hi))
		}
	}
	return x
}
