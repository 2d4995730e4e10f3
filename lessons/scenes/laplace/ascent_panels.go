package laplace

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/lessons/frame"
	"carlo/lessons/picture"
)

// depth is how far below its top log f is drawn.
const depth = 5

// gridThrough returns points along the axis that miss no peak of f, however
// narrow, and no end of its support.
func gridThrough(x frame.Axis, f dist.Density, peaks ...float64) []float64 {
	grid, cell := picture.Grid(x), (x.Max-x.Min)/320
	for _, at := range append([]float64{f.Support().Lo, f.Support().Hi}, peaks...) {
		for _, offset := range []float64{-0.5, -0.1, -1e-9, 1e-9, 0.1, 0.5} {
			if v := at + offset*cell; v > x.Min && v < x.Max {
				grid = append(grid, v)
			}
		}
	}
	slices.Sort(grid)
	return grid
}

// logPanel shows the climb on log f, and the parabola in hand.
func (a ascent) logPanel(s stage, x frame.Axis, grid []float64) frame.Panel {
	logF := frame.Curve{Role: frame.Target, Name: "log f", X: grid, Y: dist.PDF(a.f, grid)}
	// Heights are from the top: a constant factor in f only shifts log f.
	top := picture.Heights(logF).Max / 1.15
	if a.g != nil {
		top = max(top, dist.PDF(a.f, []float64{a.fit.Top.X})[0])
	}
	for i, y := range logF.Y {
		logF.Y[i] = math.Log(y / top)
	}
	zero := math.Log(top) + a.f.LogConstant()
	height := func(x float64) float64 { return dist.LogAt(a.f, x) - zero }
	parabola := func(q laplace.Parabola) frame.Curve {
		c := frame.Curve{Role: frame.Proposal, Name: "parabola"}
		for _, x := range grid {
			c.Add(x, q.At(x)-zero)
		}
		return c
	}

	p := frame.Panel{Title: "log density", X: x, Y: frame.Axis{Min: -depth, Max: 0.7}}
	if lowest := height(a.fit.Start) - 0.5; lowest < -depth {
		p.Y = frame.Axis{Min: max(lowest, -40), Max: -max(lowest, -40) / 7}
	}
	switch {
	case s.beat == beatParabola || s.beat == beatJump:
		p.Add(parabola(s.step.From))
	case s.beat >= beatCurvature && a.g != nil:
		p.Add(parabola(a.fit.Top))
	}
	p.Add(logF)
	if s.beat == beatCurvature && a.g != nil {
		// One sd from its top, the parabola has fallen by ½.
		y := a.fit.Top.Height - zero - 0.5
		p.Add(frame.Segments{Role: frame.Newest, Lines: []frame.Segment{{X0: s.x - a.sd(), Y0: y, X1: s.x + a.sd(), Y1: y}}},
			frame.Label{Role: frame.Newest, Text: "±σ", X: s.x, Y: y - 0.7, Align: frame.Centre})
	}
	footprints := frame.Points{Role: frame.Estimate}
	for _, step := range s.taken {
		footprints.Add(step.From.X, height(step.From.X))
	}
	p.Add(footprints, frame.Point(frame.Newest, s.x, a.standing(s, height)))
	return p
}

// standing returns the height of the climber's mark. At an edge or a spike, f
// may have no height at the very point, so it is taken from just short of it.
func (a ascent) standing(s stage, height func(x float64) float64) float64 {
	if n := len(a.fit.Steps); s.beat >= beatCurvature && a.g == nil && n > 0 {
		return height(a.fit.Steps[n-1].To)
	}
	return height(s.x)
}

// densityPanel shows f and, from the last beat, the Gaussian.
func (a ascent) densityPanel(s stage, x frame.Axis, grid []float64) frame.Panel {
	p := overlay(a.f, a.g, "Gaussian g", s.beat == beatGaussian, x, grid)
	if s.beat < beatGaussian {
		p.Add(frame.Point(frame.Newest, s.x, a.standing(s, func(x float64) float64 { return dist.PDF(a.f, []float64{x})[0] })))
	}
	return p
}

// overlay draws f with room for g, which may be nil. Once g is shown, the gap
// between them is tinted, and marked as wrong where f cannot be.
func overlay(f, g dist.Density, name string, shown bool, x frame.Axis, grid []float64) frame.Panel {
	target := frame.Curve{Role: frame.Target, Name: "f", X: grid, Y: dist.PDF(f, grid)}
	p := frame.Panel{Title: "density", X: x, Y: picture.Heights(target)}
	var fitted frame.Curve
	if g != nil {
		fitted = frame.Curve{Role: frame.Proposal, Name: name, X: grid, Y: dist.PDF(g, grid)}
		p.Y.Max = min(picture.Heights(target, fitted).Max, 2.5*p.Y.Max)
	}
	if g == nil || !shown {
		p.Add(target.Under(), target)
		return p
	}
	p.Add(frame.Area{Role: frame.Weight, X: grid, Lo: target.Y, Hi: fitted.Y}, frame.Legend{Role: frame.Weight, Text: "gap"})
	spill := frame.Stems{Role: frame.Rejected}
	for i, at := range grid {
		if !f.Support().Contains(at) && fitted.Y[i] > p.Y.Max/100 {
			spill.Add(at, fitted.Y[i])
		}
	}
	if len(spill.X) > 0 {
		p.Add(spill, frame.Legend{Role: frame.Rejected, Text: "impossible"})
	}
	p.Add(fitted, target)
	return p
}
