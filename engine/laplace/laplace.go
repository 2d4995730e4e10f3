// Package laplace fits a Gaussian to the peak of a density f on the line:
//
//  1. climb log f to its mode θ̂ by Newton's method, θ ← θ − slope/H;
//  2. take the second derivative H of log f there;
//  3. the fit is N(θ̂, −1/H).
//
// Only differences of log f are used, so f need not be normalised.
package laplace

import (
	"math"
	"slices"

	"carlo/engine/dist"
)

// Fault is the reason why a climb gives no Gaussian.
type Fault uint8

const (
	None      Fault = iota
	Edge            // f rises all the way to an end of its support
	Flat            // H is 0 at the top, so −1/H is infinite
	Kinked          // the top is a corner, jump or spike, where there is no H
	Unsettled       // Newton's method did not come to rest
)

// Fit is a climb, and what it found.
type Fit struct {
	Start float64
	Steps []Step
	// Top is where the climb ended: the mode, or at an Edge the edge. Its slope
	// and H mean something only if there is no Fault.
	Top   Parabola
	Fault Fault
}

// Variance returns −1/H, or NaN if there is a fault.
func (fit Fit) Variance() float64 {
	if fit.Fault != None {
		return math.NaN()
	}
	return -1 / fit.Top.H
}

// Gaussian returns the approximation. There must be no fault.
func (fit Fit) Gaussian() dist.Density { return dist.Normal(fit.Top.X, math.Sqrt(fit.Variance())) }

// From fits the peak that Newton's method reaches from start.
func From(f dist.Density, start float64) Fit { return from(f, start, dist.Modes(f)) }

func from(f dist.Density, start float64, modes []float64) Fit {
	steps, end, settled := climb(f, start)
	fit := Fit{Start: start, Steps: steps, Top: end.parabola(), Fault: end.top()}
	// Newton's method only circles a kink or a spike, so judge the peak itself.
	for _, mode := range modes {
		if math.Abs(mode-end.x) <= end.reach/8 || fit.Fault != None && math.Abs(mode-end.x) < 1e-6*spread(f) {
			if fault := newProbe(f, mode).top(); fault != None {
				fit.Top.X, fit.Fault = mode, fault
			} else if !settled || fit.Fault != None {
				fit.Fault = Unsettled
			}
			return fit
		}
	}
	if fit.Fault == None && settled {
		return fit
	}
	for _, edge := range []float64{f.Support().Lo, f.Support().Hi} {
		if math.Abs(end.x-edge) <= spread(f)/100 && slices.Contains(risingEdges(f, modes), edge) {
			fit.Top.X, fit.Fault = edge, Edge
			return fit
		}
	}
	if !settled {
		fit.Fault = Unsettled
	}
	return fit
}

// Highest fits the highest interior peak, from a start well down its side so
// that there is a climb to watch. With no such peak it starts at the median.
func Highest(f dist.Density) Fit {
	modes := dist.Modes(f)
	if len(modes) == 0 {
		return from(f, dist.QuantileAt(f, 0.5), modes)
	}
	top := newProbe(f, modes[0])
	for offset := 3 * top.reach; offset > top.reach/100; offset *= 0.8 {
		if top.rise(-offset) > -2 {
			if fit := from(f, top.x-offset, modes); math.Abs(fit.Top.X-top.x) <= top.reach/8 && fit.Fault != Unsettled {
				return fit
			}
		}
	}
	return from(f, top.x, modes)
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

func spread(f dist.Density) float64 { return dist.QuantileAt(f, 0.75) - dist.QuantileAt(f, 0.25) }
