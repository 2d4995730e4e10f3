package laplace

import (
	"math"
	"slices"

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
	p := overlay(x, f, a.f.Support(), a.g, "Gaussian g", s.phase == phaseGaussian)
	if s.phase < phaseGaussian {
		p.Add(frame.Point(frame.Newest, s.x, picture.Height(a.f, a.foothold(s))))
	}
	return p
}

// overlay draws f as a solid hill, with room for g, which may be nil. Once g
// is shown, its mass outside the support is marked as wrong.
func overlay(x frame.Axis, f frame.Curve, support dist.Interval, g dist.Density, name string, shown bool) frame.Panel {
	p := frame.Panel{X: x, Y: picture.Heights(f)}
	hill := picture.Solid(x, f)
	p.Add(hill)
	// A solid edge is the cleaner, but only an outline shows a spike at its full height.
	top := slices.Index(hill.Heights, slices.Max(hill.Heights))
	if around := hill.Heights[max(top-3, 0):min(top+4, len(hill.Heights))]; slices.Min(around) < hill.Heights[top]/2 {
		p.Add(f)
	} else {
		p.Add(frame.Label{Role: frame.Plain, Text: f.Name, X: x.At((float64(top) + 0.5) / float64(len(hill.Heights))), Y: 0.4 * hill.Heights[top]})
	}
	if g == nil {
		return p
	}
	fitted := picture.Peaked(frame.Proposal, name, g, x, dist.Modes(g)...)
	p.Y.Max = min(picture.Heights(f, fitted).Max, 2.5*p.Y.Max)
	if !shown {
		return p
	}
	spill := frame.Curve{Role: frame.Rejected, X: fitted.X, Y: slices.Clone(fitted.Y)}
	for i, at := range spill.X {
		if support.Contains(at) {
			spill.Y[i] = 0
		}
		if fitted.Y[i] < p.Y.Max/100 {
			fitted.Y[i] = math.NaN() // a line along the axis would hide the tail of f
		}
	}
	p.Add(picture.Solid(x, spill), fitted)
	if slices.Max(spill.Y) > p.Y.Max/20 {
		p.Add(frame.Legend{Role: spill.Role, Text: "g where f is 0"})
	}
	return p
}
