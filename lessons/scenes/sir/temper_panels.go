package sir

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"

	"carlo/engine/num"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/joint"
)

// particles shows where they stand, against the density that they should now follow.
func (r *temper) particles(at scene.Moment, p *population) frame.Panel {
	particles, weighed := p.at(at), at.Line == reweighting && !p.dead
	if r.joint != nil {
		heavy := func(i int) bool { return weighed && p.weights[i]*float64(r.n) > 1 }
		return r.joint.Scatter("", transpose(particles), frame.Legend{Role: frame.Accepted, Text: "particles"}, joint.Heavy, heavy)
	}
	panel, target, proposal := densities(r.Setup, "β = "+format.Short(num.Round(p.Beta, 2))+", from 0 at g to 1 at f", r.x)
	panel.Y.Max *= 1.2
	counts := r.Histogram(r.x)
	counts.Add(transpose(particles)[0])
	panel.Add(frame.Bars{Role: frame.Accepted, Lo: r.x.Min, Hi: r.x.Max, Heights: counts.Density(64)}, frame.Legend{Role: frame.Accepted, Text: "particles"})
	if weighed {
		// The heaviest particle has a stem too, so that a collapse shows.
		stems, heaviest := frame.Stems{Role: frame.Weight}, floats.MaxIdx(p.weights)
		scale := 0.8 * panel.Y.Max / max(p.weights[heaviest], 5/float64(r.n))
		stems.Add(particles[heaviest][0], scale*p.weights[heaviest])
		weights := thinned(p.weights, 20)
		for i, x := range thinned(particles, 20) {
			stems.Add(x[0], scale*weights[i])
		}
		panel.Add(stems, frame.Legend{Role: frame.Weight, Text: "some weights"})
	}
	panel.Add(proposal, target)
	if p.Beta < 1 {
		panel.Add(r.bridge(p))
	}
	return panel
}

// bridge is the tempered density, scaled to have area 1 within the picture.
func (r *temper) bridge(p *population) frame.Curve {
	c := frame.Curve{Role: frame.Newest, Name: "g·(f/g)^β", X: r.x.Grid(400)}
	for _, x := range c.X {
		height := p.G.LogDensity([]float64{x})
		if p.stage > 0 {
			height = p.LogDensity([]float64{x})
		}
		if !(height < math.Inf(1)) {
			height = math.Inf(-1)
		}
		c.Y = append(c.Y, height)
	}
	top := slices.Max(c.Y)
	for i, y := range c.Y {
		c.Y[i] = math.Exp(y - top)
	}
	floats.Scale(1/integrate.Trapezoidal(c.X, c.Y), c.Y)
	return c
}

// journey has a row for some of the particles after each stage, from the top down.
func (r *temper) journey(at scene.Moment, p *population) frame.Panel {
	last := float64(r.stages)
	panel := frame.Panel{Title: "stage by stage", X: r.x, Y: frame.Axis{Min: -last - 0.5, Max: 0.5, Bare: true}, Detail: r.joint != nil}
	for stage, some := range p.history[:min(len(p.history), int(at.Done)+1)] {
		row := frame.Points{Role: frame.Accepted, X: some, Y: slices.Repeat([]float64{-float64(stage)}, len(some)), Small: true}
		switch stage {
		case 0:
			row.Role = frame.Proposal
		case r.stages:
			row.Role = frame.Target
		}
		panel.Add(row)
	}
	return panel.With(frame.Label{Role: frame.Proposal, Text: "start: g", X: r.x.Min}, frame.Label{Role: frame.Target, Text: "end: f", X: r.x.At(0.5), Y: -last, Align: frame.Centre})
}
