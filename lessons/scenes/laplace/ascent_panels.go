package laplace

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// logPanel shows the climb on the log of the curve f, and the parabola in hand.
func (a ascent) logPanel(s stage, x frame.Axis, f frame.Curve) frame.Panel {
	const depth = 4 // below its top, to which log f is drawn
	// Heights are from the top: a constant factor in f only shifts log f.
	zero := math.Log(picture.Heights(f).Max/1.15) + a.f.LogConstant()
	if a.g != nil {
		zero = max(zero, a.fit.Top.Height)
	}
	height := func(x float64) float64 { return dist.LogAt(a.f, x) - zero }
	parabola := func(q laplace.Quadratic) frame.Curve {
		return frame.Graph(frame.Proposal, "parabola", f.X, func(x float64) float64 { return q.At(x) - zero })
	}
	floor := max(min(-depth, height(a.fit.Start[0])-0.5), -40)
	p := frame.Panel{Title: "log density", X: x, Y: frame.Axis{Min: floor, Max: -floor / 30}, Height: 1.5}
	p.Add(frame.Graph(frame.Target, "log f", f.X, height))
	visited := frame.Points{Role: frame.Estimate}
	for _, step := range s.taken {
		visited.Add(step.From.X[0], height(step.From.X[0]))
	}
	switch {
	case s.phase == phaseNone || a.failed(s):
		p.Add(visited)
	case s.phase <= phaseJump:
		p.Add(parabola(s.step.From), visited)
	case s.phase == phaseCurvature:
		// One sd from its top, the parabola has fallen by ½.
		left, right, y := s.x-a.sd(), s.x+a.sd(), a.fit.Top.Height-zero-0.5
		p.Add(parabola(a.fit.Top), frame.Join(frame.Newest, left, floor, left, y), frame.Join(frame.Newest, right, floor, right, y),
			frame.Label{Role: frame.Newest, Text: "±σ", X: s.x, Y: floor * 0.55, Align: frame.Centre})
	default:
		p.Add(parabola(a.fit.Top))
		p.Height = 0.8 // the eye moves on to the density
	}
	return p.With(frame.Point(frame.Newest, s.x, height(a.foothold(s))))
}

// foothold returns where to measure the climber's height. At an edge or a spike, f
// may have none at the very point, so it is taken from just short of it.
func (a ascent) foothold(s stage) float64 {
	if n := len(a.fit.Steps); a.failed(s) && n > 0 {
		return a.fit.Steps[n-1].To[0]
	}
	return s.x
}

// densityPanel shows the curve f and, from the last phase, the Gaussian.
func (a ascent) densityPanel(s stage, x frame.Axis, f frame.Curve) frame.Panel {
	p := overlay(x, f, a.f, a.g, "Gaussian g", s.phase == phaseGaussian)
	if s.phase < phaseGaussian {
		p.Add(frame.Point(frame.Newest, s.x, picture.Height(a.f, a.foothold(s))))
	}
	return p
}

// solid fills the region under a density between two places.
func solid(role frame.Role, d dist.Density, lo, hi float64) frame.Bars {
	const bins = 160
	half := (hi - lo) / bins / 2
	return frame.Bars{Role: role, Lo: lo, Hi: hi, Heights: dist.PDF(d, frame.Axis{Min: lo + half, Max: hi - half}.Grid(bins))}
}

// overlay draws f, whose curve this is, as a solid hill with room for g, which may be nil.
// Once g is shown, its mass outside the support is marked as wrong.
func overlay(x frame.Axis, curve frame.Curve, f, g dist.Density, name string, shown bool) frame.Panel {
	lo, hi := max(f.Support().Lo, x.Min), min(f.Support().Hi, x.Max)
	hill := solid(frame.Target, f, lo, hi)
	p := frame.Panel{X: x, Y: picture.Heights(curve), Marks: []frame.Mark{hill}}
	// A solid edge is the cleaner, but only an outline shows a spike at its full height.
	top := floats.MaxIdx(hill.Heights)
	if around := hill.Heights[max(top-3, 0):min(top+4, len(hill.Heights))]; !(slices.Min(around) > hill.Heights[top]/2) {
		p.Add(curve)
	} else {
		p.Add(frame.Label{Role: frame.Plain, Text: curve.Name, X: lo + (hi-lo)*(float64(top)+0.5)/float64(len(hill.Heights)), Y: 0.4 * hill.Heights[top]})
	}
	if g == nil {
		return p
	}
	fitted := picture.Peaked(frame.Proposal, name, g, x, dist.Modes(g)...)
	p.Y.Max = min(picture.Heights(curve, fitted).Max, 2.5*p.Y.Max)
	if !shown {
		return p
	}
	for _, outside := range [][2]float64{{x.Min, lo}, {hi, x.Max}} {
		if outside[0] < outside[1] {
			p.Add(solid(frame.Rejected, g, outside[0], outside[1]))
		}
	}
	if g.CDF(f.Support().Lo)+1-g.CDF(f.Support().Hi) > 0.005 {
		p.Add(frame.Legend{Role: frame.Rejected, Text: "g where f is 0"})
	}
	return p.With(fitted)
}
