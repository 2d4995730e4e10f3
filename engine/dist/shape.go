package dist

import (
	"cmp"
	"math"
	"slices"

	"carlo/engine/exact"
)

const maxModes = 32

// Modes returns the interior local maxima of d, highest first. A flat top is not
// one, and nor is a ripple that holds under a millionth of the mass.
func Modes(d Density) []float64 {
	switch {
	case of(d).law != nil:
		return slices.DeleteFunc(slices.Clone(of(d).marks), math.IsNaN)
	case IsDiscrete(d):
		return discreteModes(of(d))
	}
	anchors := d.Support().anchors(landmarksOf(d))
	inner := anchors[1 : len(anchors)-1]
	grid := slices.Clone(of(d).grid())
	for _, x := range inner { // the far side of a jump may have no mass, and so no grid
		grid = append(grid, x-1e-11*math.Abs(x), x+1e-11*math.Abs(x))
	}
	slices.Sort(grid)
	median, spread := QuantileAt(d, 0.5), QuantileAt(d, 0.75)-QuantileAt(d, 0.25)
	var modes []float64
	for _, peak := range exact.Peaks(d.LogDensities, grid, maxModes) {
		if peak.Log-d.LogConstant()+math.Log(spread+math.Abs(peak.X-median)) < math.Log(1e-6) {
			continue // a ripple with no mass to speak of, and perhaps only rounding
		}
		probe := max(spread/20, 1e-6*math.Abs(peak.X))
		// A search places a smooth top to only half its digits, where a landmark may be exact.
		for _, x := range append([]float64{0}, inner...) {
			if math.Abs(x-peak.X) < probe/1000 && LogAt(d, x) >= peak.Log-1e-15*(1+math.Abs(peak.Log)) {
				peak.X = x
				break
			}
		}
		if LogAt(d, peak.X-probe) != peak.Log && LogAt(d, peak.X+probe) != peak.Log && !slices.Contains(modes, peak.X) {
			modes = append(modes, peak.X)
		}
	}
	return modes
}

// discreteModes returns the values that are likelier than their neighbours, likeliest first.
func discreteModes(d *density) (modes []float64) {
	steps := d.discrete.steps
	for i, s := range steps {
		before, after := steps[max(i-1, 0)], steps[min(i+1, len(steps)-1)]
		rises, falls := i == 0 || before.logMass < s.logMass-1e-12, after.logMass < s.logMass+1e-12
		if rises && falls && s.upTo-s.below > 1e-6 && cmp.Or(before.run, s.run, after.run) == nil {
			modes = append(modes, s.x)
		}
	}
	slices.SortStableFunc(modes, func(a, b float64) int { return cmp.Compare(LogAt(d, b), LogAt(d, a)) })
	return modes[:min(len(modes), maxModes)]
}

const (
	viewTail = 2e-4 // the mass that a view may leave out at each end of a light tail
	reach    = 5    // how far it goes into a heavy one, in interquartile ranges
)

func bulkOf(d Density, leastSpread float64) Interval {
	q := []float64{viewTail, 0.25, 0.75, 1 - viewTail}
	d.Quantile(q, q)
	spread := max(q[2]-q[1], leastSpread)
	return Interval{Lo: max(q[0], q[1]-reach*spread), Hi: min(q[3], q[2]+reach*spread)}
}

// View returns a range of x that is good for plotting d: nearly all of light
// tails, the body of heavy ones, every mode that matters, and an end of the
// support if it is near.
func View(d Density) Interval {
	view := bulkOf(d, 0)
	switch d := of(d); {
	case d.discrete != nil:
		return discreteView(d)
	case d.parts != nil:
		view = View(d.parts[0])
		for _, part := range d.parts[1:] {
			view = view.hull(View(part))
		}
	case d.law == nil:
		for _, mode := range Modes(d) {
			// The mass past halfway to the mode says whether it matters, and how wide it is.
			if mode > view.Hi {
				if mass := 1 - d.CDF((view.Hi+mode)/2); mass > viewTail {
					view.Hi = max(mode, min(QuantileAt(d, 1-mass/100), mode+(mode-view.Lo)/2))
				}
			} else if mode < view.Lo {
				if mass := d.CDF((view.Lo + mode) / 2); mass > viewTail {
					view.Lo = min(mode, max(QuantileAt(d, mass/100), mode-(view.Hi-mode)/2))
				}
			}
		}
	}
	near, support := 0.4*(view.Hi-view.Lo), d.Support()
	if view.Lo-support.Lo <= near {
		view.Lo = support.Lo
	}
	if support.Hi-view.Hi <= near {
		view.Hi = support.Hi
	}
	return view
}

// discreteView holds all of a short list of values, and otherwise the bulk, with room at each end for a stem.
func discreteView(d *density) Interval {
	const few = 24
	view, gap := d.support, 1.0
	if d.discrete.formula != nil && !(view.Hi-view.Lo < few) {
		view = bulkOf(d, few/reach)
		for _, mode := range discreteModes(d) {
			if !view.Contains(mode) && PDF(d, []float64{mode})[0] > viewTail {
				view = view.hull(Interval{Lo: mode - 2, Hi: mode + 2}).intersect(d.support)
			}
		}
	}
	if n := len(d.discrete.steps); !d.support.Whole && n > 1 {
		gap = (view.Hi - view.Lo) / float64(n-1)
	}
	return Interval{Lo: view.Lo - gap/2, Hi: view.Hi + gap/2}
}
