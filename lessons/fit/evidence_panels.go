package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/laplace"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// The models keep their colours from plot to plot.
const flatRole, slopeRole = frame.Exact, frame.Estimate

// dataPanel shows the launches, under each model's chance of a failure at its mode.
func (e *evidence) dataPanel() frame.Panel {
	p := frame.Panel{Title: "did an O-ring fail?", X: frame.Axis{Min: 50, Max: 85, Label: "°F at launch"}, Height: 1.4,
		Y: frame.Axis{Min: -0.2, Max: 1.15, Ticks: []frame.Tick{{At: 0, Label: "no"}, {At: 1, Label: "yes"}}}}
	for m, role := range []frame.Role{flatRole, slopeRole} {
		mode := append(laplace.Climb(e.models[m].Posterior(), make([]float64, m+1)).Top.X, 0)
		p.Add(frame.Graph(role, "", p.X.Grid(71), func(temp float64) float64 {
			return 1 / (1 + math.Exp(-mode[0]-mode[1]*(temp-70)/10))
		}))
	}
	launches, dots, ties := e.models[1].Outcomes()[0], frame.Points{Role: frame.Exact}, map[[2]float64]float64{}
	for i, temp := range launches.At {
		// Launches at one temperature pile up away from the curves.
		failed := launches.Observed[i]
		place := [2]float64{temp, failed}
		dots.Add(temp, failed+math.Copysign(0.08*ties[place], failed-0.5))
		ties[place]++
	}
	return p.With(dots,
		frame.Label{Role: slopeRole, Text: "slope: cold matters", X: 62, Y: 0.78},
		frame.Label{Role: flatRole, Text: "flat: it doesn't", X: 50.5, Y: 0.2})
}

// barsPanel sets the two evidences side by side. The slope's is NaN before the first draw.
func (e *evidence) barsPanel(average float64) frame.Panel {
	p := frame.Panel{Title: "evidence", Beside: true, Width: 0.45,
		X: frame.Axis{Min: -0.6, Max: 1.6, Ticks: []frame.Tick{{At: 0, Label: "flat"}, {At: 1, Label: "slope"}}},
		Y: frame.Axis{Max: 1.25 * max(e.factor(), 1), Bare: true}}
	bar := func(role frame.Role, place, height float64, text string) {
		p.Add(frame.Bar(role, place-0.35, place+0.35, height),
			frame.Label{Role: role, Text: text, X: place, Y: height + p.Y.Max/14, Align: frame.Centre})
	}
	if !math.IsNaN(average) {
		p.Y.Max = max(p.Y.Max, 1.15*average)
		bar(slopeRole, 1, average, format.Digits(math.Round(average*1000)/1000, 3)+"×")
	}
	bar(flatRole, 0, 1, "1×")
	return p
}

// likelihoodPanel shows the latest draws from the prior, each at the height of its likelihood.
func (e *evidence) likelihoodPanel(at scene.Moment, latest frame.Points, average float64) frame.Panel {
	x := frame.Axis{Min: -7, Max: 6, Label: "slope b (below 0, cold is worse)"}
	likelihood := frame.Graph(frame.Weight, "L = likelihood ÷ flat's", x.Grid(241), e.likelihood)
	top := floats.Max(likelihood.Y)
	// The prior keeps one scale while it can, so that a wider one is seen to be thinner.
	scale := min(2.4*top, top/e.prior.Prob(0))
	prior := frame.Graph(frame.Proposal, "prior", likelihood.X, func(b float64) float64 { return scale * e.prior.Prob(b) })
	p := frame.Panel{Title: "the slope's evidence is L, averaged over its prior", X: x, Y: frame.Axis{Max: 1.15 * top}, Detail: true}
	p.Add(prior.Under(), prior.Thinly(), likelihood)
	if done := len(latest.X) - int(at.InHand()+1-at.Done); at.Done > 0 {
		p.Add(frame.Points{Role: frame.Proposal, X: latest.X[:done], Y: latest.Y[:done]}, frame.Rule{Role: slopeRole, Name: "average L", At: average})
	}
	if b := latest.X[len(latest.X)-1]; at.Shows(1) {
		p.Add(frame.Point(frame.Newest, b, e.likelihood(b)))
	} else if at.Shows(0) {
		p.Add(frame.Point(frame.Newest, b, 0))
	}
	return p
}
