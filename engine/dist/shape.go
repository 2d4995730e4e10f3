package dist

import (
	"math"
	"slices"

	"carlo/engine/quad"
)

const maxModes = 32

// Modes returns the interior local maxima of d, highest first. A flat top is not one.
func Modes(d Density) []float64 {
	support := d.Support()
	if n, ok := unscaled(d).(*named); ok {
		if n.mode > support.Lo {
			return []float64{n.mode}
		}
		return nil
	}
	anchors := support.anchors(landmarksOf(d))
	inner := anchors[1 : len(anchors)-1]
	probe := (QuantileAt(d, 0.75) - QuantileAt(d, 0.25)) / 20
	var modes []float64
	for _, peak := range quad.Peaks(d.LogDensity, gridOf(d), maxModes) {
		// A search places a smooth top to only half its digits, where a landmark may be exact.
		for _, x := range inner {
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

// View returns a range of x that is good for plotting d: nearly all of light
// tails, the body of heavy ones, every mode that matters, and an end of the
// support if it is near.
func View(d Density) Interval {
	const tail, reach = 2e-4, 5
	q := []float64{tail, 0.25, 0.75, 1 - tail}
	d.Quantile(q, q)
	spread := q[2] - q[1]
	view := Interval{max(q[0], q[1]-reach*spread), min(q[3], q[2]+reach*spread)}
	switch d := unscaled(d).(type) {
	case *mixture:
		view = View(d.parts[0])
		for _, part := range d.parts[1:] {
			view = view.hull(View(part))
		}
	case *computed:
		for _, mode := range Modes(d) {
			below := d.CDF(mode)
			if !view.Contains(mode) && min(below, 1-below) > tail {
				if below > 0.5 {
					view.Hi = min(QuantileAt(d, 1-(1-below)/50), mode+(mode-view.Lo)/2)
				} else {
					view.Lo = max(QuantileAt(d, below/50), mode-(view.Hi-mode)/2)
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
