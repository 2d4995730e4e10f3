// Package picture holds the parts of pictures that several scenes share.
package picture

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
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

// Height returns a normalised density at one point.
func Height(d dist.Density, x float64) float64 { return dist.PDF(d, []float64{x})[0] }

// Function returns the curve of a function that is worked out a slice at a time.
func Function(role frame.Role, name string, x []float64, eval func(dst, x []float64)) frame.Curve {
	c := frame.Curve{Role: role, Name: name, X: x, Y: make([]float64, len(x))}
	eval(c.Y, c.X)
	return c
}

// FAndG returns the curves of a target and its proposal.
func FAndG(f, g dist.Density, x frame.Axis) (target, proposal frame.Curve) {
	return Density(frame.Target, "f", f, x), Density(frame.Proposal, "g", g, x)
}

// Scaled returns the curve with every height multiplied by factor.
func Scaled(c frame.Curve, factor float64) frame.Curve {
	c.Y = slices.Clone(c.Y)
	floats.Scale(factor, c.Y)
	return c
}

// Headroom is the height of an axis, as a multiple of the curves under it.
const Headroom = 1.15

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
	return frame.Axis{Max: Headroom * min(top, 1e300)}
}

func peak(heights []float64) float64 {
	heights = slices.DeleteFunc(slices.Clone(heights), func(y float64) bool { return !num.Finite(y) })
	if len(heights) == 0 {
		return 0
	}
	top, edge := slices.Max(heights), len(heights)/50
	if inner := slices.Max(heights[edge : len(heights)-edge]); inner > 0 {
		return min(top, 1.5*inner)
	}
	return top
}

// Thresholds returns the places within f's support where h jumps or leaves 0, as x>8 does.
// Those that are out of all proportion to the axis are left out.
func Thresholds(x frame.Axis, f dist.Density, h formula.Func) []float64 {
	if h == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(formula.Landmarks(h)), func(at float64) bool {
		step := 1e-9 * (x.Max - x.Min + math.Abs(at))
		left, right := formula.At(h, at-step), formula.At(h, at+step)
		jumps := (left == 0) != (right == 0) || math.Abs(left-right) > 1e-3*max(math.Abs(left), math.Abs(right), 1)
		return !(jumps && f.Support().Contains(at) && math.Abs(x.Fraction(at)) < 100)
	})
}

// ToThresholds stretches an axis for f to the Thresholds of h.
func ToThresholds(x frame.Axis, f dist.Density, h formula.Func) frame.Axis {
	body := x
	for _, at := range Thresholds(body, f, h) {
		margin := 0.15 * (max(body.Max, at) - min(body.Min, at))
		x.Min, x.Max = min(x.Min, max(at-margin, f.Support().Lo)), max(x.Max, min(at+margin, f.Support().Hi))
	}
	return x
}

// Peaked is Density with more points at these peaks and at the ends of the
// support, so that it misses none of them, however narrow.
func Peaked(role frame.Role, name string, d dist.Density, x frame.Axis, peaks ...float64) frame.Curve {
	grid, cell := Grid(x), (x.Max-x.Min)/(curvePoints-1)
	for _, at := range append([]float64{d.Support().Lo, d.Support().Hi}, peaks...) {
		for _, offset := range []float64{-0.5, -0.1, -1e-6, 1e-6, 0.1, 0.5} {
			if v := at + offset*cell; v > x.Min && v < x.Max {
				grid = append(grid, v)
			}
		}
	}
	slices.Sort(grid)
	return frame.Curve{Role: role, Name: name, X: grid, Y: dist.PDF(d, grid)}
}

// Solid fills the region under a curve whose points lie along the axis as Grid's do.
func Solid(x frame.Axis, c frame.Curve) frame.Bars {
	const bins = (curvePoints - 1) / 2
	if len(c.X) < curvePoints { // the atoms of a discrete law
		return Columns(x, c)
	}
	bars := frame.Bars{Role: c.Role, Lo: x.Min, Hi: x.Max, Heights: make([]float64, bins)}
	var points [bins]float64
	for i, y := range c.Y {
		// Every other point is on the edge of a bin, and rounding must not choose its side.
		if at := x.Fraction(c.X[i])*bins + 1e-6; at >= 0 && at < bins && !math.IsInf(y, 0) && y >= 0 {
			points[int(at)]++
			bars.Heights[int(at)] += (y - bars.Heights[int(at)]) / points[int(at)]
		}
	}
	return bars
}

// Cloud returns a height under d for each of its draws, numbered from first,
// so that together they fill the region under the curve evenly.
func Cloud(d dist.Density, draws []float64, first int64) []float64 {
	heights := dist.PDF(d, draws)
	for i := range heights {
		heights[i] *= Jitter(first + int64(i) + 1)
	}
	return heights
}

// Jitter returns the ith of a sequence that fills [0, 1) evenly, to spread out points that would overlap.
func Jitter[I int | int64](i I) float64 { return math.Mod(float64(i)*(math.Phi-1), 1) }
