package exact

import (
	"math"

	"carlo/engine/vec"
)

// remainder is the integral beyond the last sample at one end of an arm,
// where the integrand is taken to fall as exp(−slope·t).
type remainder struct {
	slope float64
	bend  float64 // the slope's drift: about the relative error of taking it as fixed
	// diverges says that the integrand does not fall, or falls no faster than 1/t.
	diverges bool
}

// extrapolate looks at the four samples from index i, going by step into the arm.
func extrapolate(t, logs []float64, i, step int, flat float64) remainder {
	var slopes [3]float64
	for k := range slopes {
		slopes[k] = (logs[i+step] - logs[i]) / math.Abs(t[i+step]-t[i])
		i += step
	}
	bend := func(k int) float64 { return (slopes[k+1] - slopes[k]) / (2 * math.Ln2 * slopes[k] * slopes[k+1]) }
	level := max(slopes[0], slopes[1], slopes[2]) <= flat && !math.IsInf(min(slopes[0], slopes[1], slopes[2]), 0)
	// A power law keeps its slope. The side of a narrow peak grows steeper with distance.
	level = level && slopes[2] > 2*slopes[0]-1
	harmonic := slopes[0] > 0 && slopes[2] < 0.1 && min(bend(0), bend(1)) > 0.999
	if !(slopes[0] > flat) || math.IsInf(slopes[0], 0) || math.IsNaN(bend(0)) {
		return remainder{slope: 1, bend: 100, diverges: level}
	}
	return remainder{slopes[0], min(math.Abs(bend(0)), 100), harmonic}
}

// profile is an arm in the variable t, in which the integrand gains a factor eᵗ.
type profile struct {
	*arm
	t, logs []float64
}

func (a *arm) profile() profile {
	p := profile{a, make([]float64, len(a.x)), make([]float64, len(a.x))}
	for i := range a.x {
		p.t[i] = a.distance(i)
	}
	vec.Log(p.t, p.t)
	vec.Add(p.logs, a.logs, p.t)
	return p
}

func (p profile) inner(i int) remainder {
	// Away from zero the anchor is rounded, which blurs a pole's slope.
	if p.anchor != 0 {
		return extrapolate(p.t, p.logs, i, 1, 1e-3)
	}
	return extrapolate(p.t, p.logs, i, 1, 1e-9)
}

func (p profile) outer() remainder {
	r, rise := extrapolate(p.t, p.logs, len(p.t)-1, -1, 1e-6), envelopeRise(p.logs, window)
	switch {
	case p.cut:
	case rise < -5:
		r.diverges = false
	case r.bend > 2 && len(p.logs) >= 8*window: // it oscillates, and only a level envelope settles the matter
		r.diverges = envelopeRise(p.logs, 4*window) > -0.1
	}
	return r
}

// fault says why the arm has no integral, if it has none. top is the whole integrand's highest log.
func (p profile) fault(top float64) error {
	// Far down the side of a narrow peak, a smooth fall is as steep as a pole.
	const farBelow = 1e8
	switch {
	case p.inner(0).diverges && (p.logs[0] > top-farBelow || p.logs[0] > -farBelow) || math.IsInf(p.logs[0], 1):
		return &Fault{ErrDiverges, p.anchor}
	case p.open && (p.outer().diverges || math.IsInf(p.logs[len(p.logs)-1], 1)):
		return &Fault{ErrDiverges, math.Inf(int(p.side))}
	}
	return nil
}

// noise is the relative error that rounding x puts on a distance from the anchor.
func (a *arm) noise(distance float64) float64 { return 0x1p-52 * math.Abs(a.anchor) / distance }

// body returns the first and last samples between which the arm needs
// panels: outside them it is negligible, or a power law.
func (p profile) body(top float64) (first, last int) {
	negligible := func(i int) bool { return p.logs[i] < top-50 }
	last = len(p.t) - 1
	for last > 0 && negligible(last) && negligible(last-1) {
		last--
	}
	for ; first < last && first+4 < len(p.t); first++ {
		if negligible(first) && negligible(first+1) {
			continue
		}
		r, size := p.inner(first+1), math.Exp(p.logs[first+1]-top)
		drift := r.bend + math.Abs(r.slope-p.inner(first).slope)
		if !(drift < 1e-6 && drift*size/r.slope < max(1e-13, size*p.noise(p.distance(first+1)))) {
			break
		}
	}
	return first, last
}
