package laplace

import (
	"math"
	"slices"

	"carlo/engine/dist"
)

// A Density knows its modes and its support, so a climb on one can say more
// exactly why it failed.

// From fits the peak that Newton's method reaches from start. With a Fault,
// Top.X is the edge or the peak to blame.
func From(f dist.Density, start float64) Fit { return from(f, start, dist.Modes(f)) }

func from(f dist.Density, start float64, modes []float64) Fit {
	fit := Climb(f, []float64{start})
	blame := func(x float64, fault Fault) Fit {
		fit.Top.X, fit.Fault, fit.Gaussian = []float64{x}, fault, nil
		return fit
	}
	end := fit.Top.X[0]
	reach, spread := probeAt(f, end).reach, dist.QuantileAt(f, 0.75)-dist.QuantileAt(f, 0.25)
	// Newton's method only circles a kink or a spike, so judge the peak itself.
	for _, mode := range modes {
		if math.Abs(mode-end) <= reach/8 || fit.Fault != None && math.Abs(mode-end) < 1e-6*spread {
			if fault := probeAt(f, mode).top(); fault != None {
				return blame(mode, fault)
			} else if fit.Fault != None {
				return blame(end, Unsettled)
			}
			return fit
		}
	}
	for _, edge := range []float64{f.Support().Lo, f.Support().Hi} {
		if fit.Fault != None && math.Abs(end-edge) <= spread/100 && slices.Contains(risingEdges(f, modes), edge) {
			return blame(edge, Edge)
		}
	}
	return fit
}

func probeAt(f dist.Density, x float64) probe {
	return newProbe(newClimber(f).line(Quadratic{X: []float64{x}, Height: dist.LogAt(f, x)}, []float64{1}))
}

// Highest fits the highest interior peak, from a start well down its side so
// that there is a climb to watch. With no such peak it starts at the median.
func Highest(f dist.Density) Fit {
	modes := dist.Modes(f)
	if len(modes) == 0 {
		return from(f, dist.QuantileAt(f, 0.5), modes)
	}
	mode, top := modes[0], probeAt(f, modes[0])
	for offset := 3 * top.reach; offset > top.reach/100; offset *= 0.8 {
		if top.rise(-offset) > -2 {
			if fit := from(f, mode-offset, modes); math.Abs(fit.Top.X[0]-mode) <= top.reach/8 && fit.Fault != Unsettled {
				return fit
			}
		}
	}
	return from(f, mode, modes)
}

// Peaks returns every peak of f: its interior modes, highest first, and then
// any end of the support that it rises to. A Gaussian can stand for only one.
func Peaks(f dist.Density) []float64 {
	modes := dist.Modes(f)
	return append(modes, risingEdges(f, modes)...)
}

func risingEdges(f dist.Density, modes []float64) (edges []float64) {
	for _, side := range [][3]float64{{0, 1e-5, 0.01}, {1, 1 - 1e-5, 0.99}} {
		edge, near, far := dist.QuantileAt(f, side[0]), dist.QuantileAt(f, side[1]), dist.QuantileAt(f, side[2])
		between := func(mode float64) bool { return math.Abs(mode-edge) <= math.Abs(far-edge) }
		rising := near == edge || dist.LogAt(f, near) > dist.LogAt(f, far)
		if !math.IsInf(edge, 0) && rising && !slices.ContainsFunc(modes, between) {
			edges = append(edges, edge)
		}
	}
	return edges
}
