package integrate

import (
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// fixedPanels returns the area under h and, if g is not uniform, the same area under h/g.
func (a *area) fixedPanels() []frame.Panel {
	g := a.sampler.G[0]
	x := picture.Across(g).Titled("x")
	if a.plane != nil {
		return []frame.Panel{{Title: "the draws, by their term", X: x, Y: picture.Across(a.sampler.G[1]).Titled("y"), Height: 1.6}}
	}
	shaded := func(title string, x frame.Axis, c frame.Curve) frame.Panel {
		return frame.Panel{Title: title, X: x, Y: spanning(c), Height: 1.5, Marks: []frame.Mark{c.Under(), c}}
	}
	panels := []frame.Panel{shaded("the area under h", x, graph(a.line, x))}
	if a.width > 0 {
		return panels
	}
	u := frame.Axis{Max: 1, Label: "u = G(x)"}
	ratio := frame.Graph(frame.Weight, "h/g", picture.Grid(u), func(u float64) float64 {
		x := dist.QuantileAt(g, u)
		return formula.At(a.line, x) / picture.Height(g, x)
	})
	panels[0].Height = 1.1
	return append(panels, shaded("the same area, squeezed to width 1", u, ratio))
}

func (a *area) panels(at scene.Moment, now tally.Moments) []frame.Panel {
	panels := slices.Clone(a.fixed)
	last := &panels[len(panels)-1]
	if a.plane != nil {
		*last = last.With(a.scatter(at, now.Mean())...)
	} else {
		*last = last.With(a.rectangle(at, last.X, now.Mean())...)
	}
	trace := runningMean(a.run, now)
	running := picture.Settling("the estimate", picture.Time(a.Clock, at.Done), trace, a.truth.Mean, a.truth.SD)
	if !num.Finite(a.truth.Mean) {
		running.Y = spanning(trace)
	}
	running.Detail = len(panels) > 1
	return append(panels, running)
}

// rectangle marks the latest draws on the curve, and the rectangle whose height is the average so far.
func (a *area) rectangle(at scene.Moment, x frame.Axis, estimate float64) []frame.Mark {
	const shown = 20
	width, draws := x.Max-x.Min, frame.Points{Role: frame.Accepted}
	for block, i := range stream.Replay(a.sampler.Draw, at.Current+1-shown, at.Current+1) {
		place := block.X[i]
		if a.width == 0 {
			place = a.sampler.G[0].CDF(place)
		}
		draws.Add(place, block.H[i]/width)
	}
	height := estimate / width
	marks := []frame.Mark{draws, frame.Legend{Role: frame.Estimate, Text: "average height"},
		frame.Curve{Role: frame.Estimate, X: []float64{x.Min, x.Min, x.Max, x.Max}, Y: []float64{0, height, height, 0}}}
	if n := len(draws.X); n > 0 && !at.AtRest {
		marks = append(marks, frame.Stem(frame.Newest, draws.X[n-1], draws.Y[n-1]))
	}
	return marks
}

// scatter sorts the latest draws of a double integral by whether they pull the average up or down.
func (a *area) scatter(at scene.Moment, estimate float64) []frame.Mark {
	const shown = 2000
	small := at.Done > 50
	above, below := frame.Points{Role: frame.Weight, Small: small}, frame.Points{Role: frame.Muted, Small: small}
	for block, i := range stream.Replay(a.sampler.Draw, at.Current+1-shown, at.Current+1) {
		if block.H[i] > estimate {
			above.Add(block.X[i], block.Y[i])
		} else {
			below.Add(block.X[i], block.Y[i])
		}
	}
	return []frame.Mark{below, above, frame.Legend{Role: frame.Weight, Text: "above average"}, frame.Legend{Role: frame.Muted, Text: "below"}}
}
