package picture

import (
	"math"
	"slices"
	"strings"

	"carlo/engine/exact/plane"
	"carlo/engine/laplace"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// enclosed are the parts of the mass that contours enclose.
var enclosed = []float64{0.5, 0.9}

// Span returns an axis that shows a marginal's mass, but not the whole of a heavy tail.
func Span(quantile func(level float64) float64, label string) frame.Axis {
	lo, hi := quantile(0.1), quantile(0.9)
	lo, hi = max(quantile(0.005), 2.5*lo-1.5*hi), min(quantile(0.995), 2.5*hi-1.5*lo)
	return frame.Axis{Min: lo - 0.06*(hi-lo), Max: hi + 0.06*(hi-lo), Label: label}
}

// Marginal returns the curve of a marginal density.
func Marginal(role frame.Role, m plane.Marginal, x frame.Axis) frame.Curve {
	from, _ := slices.BinarySearch(m.At, x.Min)
	to, _ := slices.BinarySearch(m.At, x.Max)
	from, to = max(from-1, 0), min(to+1, len(m.At))
	return frame.Curve{Role: role, X: m.At[from:to], Y: m.Density[from:to]}
}

// contourGrid is the number of samples along each axis.
const contourGrid = 81

// Contours returns the edges of the densest regions that hold 50% and 90% of the
// mass, with the largest tinted, and words for what they hold: "50%, 90%". densest
// gives the height of log that encloses a share, and the share that it truly holds.
func Contours(role frame.Role, log plane.Func, densest func(share float64) (level, mass float64), x, y frame.Axis) (marks []frame.Mark, holding string) {
	xs, ys := x.Grid(contourGrid), y.Grid(contourGrid)
	logs, level := make([][]float64, contourGrid), make([]float64, contourGrid)
	for j := range logs {
		logs[j] = make([]float64, contourGrid)
		vec.Fill(level, ys[j])
		log(logs[j], xs, level)
	}
	lines, held := frame.Segments{Role: role}, 0.0
	var region plane.Region
	var shares []string
	for _, share := range enclosed {
		if share < held { // a flat density has one region for both
			continue
		}
		region.Level, region.Mass = densest(share)
		held = share
		if region.Mass > share+0.03 {
			held = region.Mass
		}
		shares = append(shares, format.Fixed(100*held, 0)+"%")
		march(&lines, xs, ys, logs, region.Level)
	}
	return append(tint(role, xs, ys, logs, region.Level), lines), strings.Join(shares, ", ")
}

// tint covers the region where logs reaches level. The kth area has the kth stretch of each column.
func tint(role frame.Role, xs, ys []float64, logs [][]float64, level float64) (marks []frame.Mark) {
	var areas []frame.Area
	var edges []float64 // two to a column, so that none is joined to the next
	across, up := (xs[1]-xs[0])/2, (ys[1]-ys[0])/2
	for _, x := range xs {
		edges = append(edges, x-across, x+0.999*across)
	}
	for i := range xs {
		k := -1
		for j, y := range ys {
			if !(logs[j][i] >= level) {
				continue
			}
			if j == 0 || !(logs[j-1][i] >= level) {
				k++
				if k == len(areas) {
					gaps := slices.Repeat([]float64{math.NaN()}, len(edges))
					areas = append(areas, frame.Area{Role: role, X: edges, Lo: gaps, Hi: slices.Clone(gaps)})
					marks = append(marks, areas[k])
				}
				vec.Fill(areas[k].Lo[2*i:2*i+2], y-up)
			}
			vec.Fill(areas[k].Hi[2*i:2*i+2], y+up)
		}
	}
	return marks
}

// march adds the line on which logs equals level, a square of the grid at a time.
func march(lines *frame.Segments, xs, ys []float64, logs [][]float64, level float64) {
	corners := [5][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for j := range len(ys) - 1 {
		for i := range len(xs) - 1 {
			var from *plane.Point
			for k, a := range corners[:4] {
				b := corners[k+1]
				here, there := logs[j+a[1]][i+a[0]]-level, logs[j+b[1]][i+b[0]]-level
				if (here >= 0) == (there >= 0) {
					continue
				}
				share := 0.5 // at the edge of the support
				if !math.IsNaN(here-there) && !math.IsInf(here-there, 0) {
					share = here / (here - there)
				}
				to := plane.Point{xs[i+a[0]] + share*(xs[i+b[0]]-xs[i+a[0]]), ys[j+a[1]] + share*(ys[j+b[1]]-ys[j+a[1]])}
				if from == nil {
					from = &to
					continue
				}
				lines.Add(from[0], from[1], to[0], to[1])
				from = nil
			}
		}
	}
}

// Ellipse returns the curve inside which the first two coordinates of a Gaussian have a share of their mass.
func Ellipse(role frame.Role, g *laplace.Gaussian, share float64) frame.Curve {
	c, radius := frame.Curve{Role: role, Thin: true}, math.Sqrt(-2*math.Log1p(-share))
	for _, angle := range (frame.Axis{Max: 2 * math.Pi}).Grid(97) {
		c.Add(radius*math.Cos(angle), radius*math.Sin(angle))
	}
	g.Place(c.X, c.Y)
	return c
}

// Including widens an axis to hold these values, with a little room.
func Including(x frame.Axis, values ...float64) frame.Axis {
	room := 0.0
	for _, v := range values {
		room = max(room, 0.04*(max(x.Max, v)-min(x.Min, v)))
	}
	for _, v := range values {
		if v < x.Min || v > x.Max {
			x.Min, x.Max = min(x.Min, v-room), max(x.Max, v+room)
		}
	}
	return x
}
