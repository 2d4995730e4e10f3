package laplace

import (
	"slices"

	"carlo/engine/plane"
	"carlo/engine/stream"
	"carlo/engine/tally"
	"carlo/engine/vec"
	"carlo/lessons/frame"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
	"carlo/lessons/terrain"
)

const (
	// fanSize is how many of the latest boundaries are drawn.
	fanSize = 12
	// sliceDraws is how many of the first draws the average's curve rests on.
	sliceDraws = 2000
)

// predictSlice is what never changes in the picture. Its curves give P(t = 1)
// along the level line through the new point.
type predictSlice struct {
	data            frame.Panel
	weights         *terrain.Map
	mode, posterior frame.Curve
	theta           [2][]float64 // the first draws
}

func (r *predictRun) newSlice() *predictSlice {
	s := &predictSlice{data: r.Data.Panel(r.X), weights: r.Map(&r.Fit)}
	for g, i := range stream.Replay(r.Guess, 0, sliceDraws) {
		s.theta[0], s.theta[1] = append(s.theta[0], g.Theta[0][i]), append(s.theta[1], g.Theta[1][i])
	}
	s.mode = r.along(frame.Proposal, "mode", s.data.X, r.Fit.Mean[:1], r.Fit.Mean[1:], []float64{1})
	theta1, theta2, mass := r.Atoms()
	s.posterior = r.along(frame.Target, "true", s.data.X, theta1, theta2, mass)
	s.posterior.Dashed = true
	return s
}

// along returns the weighted average of several weights' predictions, as x₁ varies.
func (r *predictRun) along(role frame.Role, name string, x frame.Axis, theta1, theta2, share []float64) frame.Curve {
	c, chances := frame.Curve{Role: role, Name: name, X: x.Grid(49), Thin: true}, make([]float64, len(share))
	for _, x1 := range c.X {
		r.Model.Chances(chances, theta1, theta2, plane.Point{x1, r.X[1]})
		c.Y = append(c.Y, vec.Dot(chances, share))
	}
	return c
}

func (r *predictRun) panels(at scene.Moment, newest plane.Point, chances *tally.Moments) []frame.Panel {
	s := r.slice
	var fan []frame.Mark
	cloud := frame.Points{Role: frame.Estimate, Small: true}
	for g, i := range stream.Replay(r.Guess, at.Done-300, at.Done) {
		cloud.Add(g.Theta[0][i], g.Theta[1][i])
	}
	for i := max(len(cloud.X)-fanSize, 0); i < len(cloud.X); i++ {
		fan = append(fan, r.Data.Boundary(frame.Muted, plane.Point{cloud.X[i], cloud.Y[i]}))
	}
	weights := s.weights.Panel(cloud)
	weights.Title, weights.Beside, weights.Detail, weights.Width = "θ₂: the draws", true, true, 0.6
	weights.Add(frame.Legend{Role: frame.Target, Text: "f: " + s.weights.Holding}, frame.Point(frame.Proposal, r.Fit.Mean[0], r.Fit.Mean[1]))
	if at.Shows(predictDraw) && !at.AtRest {
		fan = append(fan, r.Data.Boundary(frame.Newest, newest))
		weights.Add(frame.Point(frame.Newest, newest[0], newest[1]))
	}
	mode := r.Data.Boundary(frame.Proposal, r.Fit.Mean)
	mode.Thin = false

	data := s.data
	data.Title, data.Height = r.Data.Names[1], 1.8
	data.Marks = slices.Concat(fan, []frame.Mark{mode}, data.Marks, []frame.Mark{frame.Point(frame.Exact, r.X[0], r.X[1]),
		frame.Legend{Role: frame.Exact, Text: "new x"}, frame.Legend{Role: frame.Proposal, Text: "mode"}})

	time := picture.Time(r.Clock(), at.Done)
	trace := picture.Running(frame.Estimate, r.run.History(at.Done), at.Done, chances, func(m *tally.Moments, _ float64) float64 { return m.Mean() })
	settling := frame.Panel{Title: "the average at the new x", X: time, Y: chanceAxis, Beside: true, Detail: true, Width: 0.6, Marks: []frame.Mark{
		frame.Rule{Role: frame.Proposal, Name: "mode", At: r.atMode}, trace}}
	return []frame.Panel{data, weights, r.curves(at), settling}
}

var chanceAxis = frame.Axis{Max: 1, Ticks: []frame.Tick{{At: 0, Label: "0"}, {At: 0.5, Label: "0.5"}, {At: 1, Label: "1"}}}

// curves sets the average beside the mode's prediction, under the data.
func (r *predictRun) curves(at scene.Moment) frame.Panel {
	s := r.slice
	p := frame.Panel{Title: "P(t=1) where " + r.Data.Names[1] + " = " + say.Short(r.X[1]), X: s.data.X, Y: chanceAxis}
	p.Add(frame.Rule{Role: frame.Exact, At: r.X[0], Vertical: true}, s.posterior, s.mode)
	if n := int(min(at.Done, sliceDraws)); n > 0 {
		name := "average"
		if at.Done > sliceDraws {
			name = "average of " + say.Count(sliceDraws)
		}
		p.Add(r.along(frame.Estimate, name, p.X, s.theta[0][:n], s.theta[1][:n], slices.Repeat([]float64{1 / float64(n)}, n)))
	}
	return p
}
