package laplace

import (
	"math"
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
// on the way out from the data's centre, through the new point.
type predictSlice struct {
	data            frame.Panel
	weights         *terrain.Map
	mode, posterior frame.Curve
	chance          frame.Axis
	theta           [2][]float64 // the first draws
}

func (r *predictRun) newSlice() *predictSlice {
	s := &predictSlice{data: r.Data.Panel(r.X), weights: r.Map(&r.Fit)}
	for g, i := range stream.Replay(r.Guess, 0, sliceDraws) {
		s.theta[0], s.theta[1] = append(s.theta[0], g.Theta[0][i]), append(s.theta[1], g.Theta[1][i])
	}
	s.mode = r.along(frame.Proposal, "mode", r.Fit.Mean[:1], r.Fit.Mean[1:], []float64{1})
	theta1, theta2, mass := r.Atoms()
	s.posterior = r.along(frame.Target, "true", theta1, theta2, mass)
	// Half of the axis will do for curves that stay on one side of even odds.
	s.chance = frame.Axis{Max: 1.02}
	if heights := slices.Concat(s.mode.Y, s.posterior.Y); slices.Min(heights) > 0.499 {
		s.chance.Min = 0.48
	} else if slices.Max(heights) < 0.501 {
		s.chance.Max = 0.52
	}
	return s
}

// along returns the weighted average of several weights' predictions, on the way out.
func (r *predictRun) along(role frame.Role, name string, theta1, theta2, share []float64) frame.Curve {
	c, chances := frame.Curve{Role: role, Name: name, X: outwards.Grid(25), Thin: true}, make([]float64, len(share))
	centre := r.Model.Centre
	for _, k := range c.X {
		r.Model.Chances(chances, theta1, theta2, plane.Point{centre[0] + k*(r.X[0]-centre[0]), centre[1] + k*(r.X[1]-centre[1])})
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
	weights.Title, weights.Detail = "θ₂: the latest draws", true
	weights.Add(frame.Legend{Role: frame.Target, Text: "f: " + s.weights.Holding}, frame.Point(frame.Proposal, r.Fit.Mean[0], r.Fit.Mean[1]))
	if at.Shows(predictDraw) && !at.AtRest {
		fan = append(fan, r.Data.Boundary(frame.Newest, newest))
		weights.Add(frame.Point(frame.Newest, newest[0], newest[1]))
	}
	mode := r.Data.Boundary(frame.Proposal, r.Fit.Mean)
	mode.Thin = false

	data := s.data
	data.Title, data.Height = r.Data.Names[1], 1.6
	data.Marks = slices.Concat(fan, []frame.Mark{mode, r.nameAway(mode)}, data.Marks, []frame.Mark{frame.Point(frame.Exact, r.X[0], r.X[1]),
		frame.Label{Role: frame.Exact, Text: "new x", X: r.X[0] + (data.X.Max-data.X.Min)/20, Y: r.X[1]}})

	time := picture.Time(r.Clock(), at.Done)
	trace := picture.Running(frame.Estimate, r.run.History(at.Done), at.Done, chances, func(m *tally.Moments, _ float64) float64 { return m.Mean() })
	settling := frame.Panel{Title: "the average at the new x", X: time, Y: s.chance, Beside: true, Detail: true, Width: 0.7, Marks: []frame.Mark{
		frame.Rule{Role: frame.Proposal, Name: "mode", At: r.atMode}, trace}}
	return []frame.Panel{data, r.curves(at), weights, settling}
}

// nameAway names the mode's boundary on the side of the data away from the new point.
func (r *predictRun) nameAway(boundary frame.Curve) frame.Curve {
	if len(boundary.X) == 0 {
		return boundary
	}
	from, to, z := plane.Point{boundary.X[0], boundary.Y[0]}, plane.Point{boundary.X[1], boundary.Y[1]}, r.Model.Standard(r.X)
	end := r.Model.Standard(to)
	part := frame.Curve{Role: boundary.Role, Name: "mode"}
	for _, sds := range []float64{1.5, 2, 2.5} {
		share := 0.5 - math.Copysign(sds, end[0]*z[0]+end[1]*z[1])/(2*terrain.BoundaryReach)
		part.Add(from[0]+share*(to[0]-from[0]), from[1]+share*(to[1]-from[1]))
	}
	return part
}

// outwards measures the way from the data's centre in multiples of the way to the new point.
var outwards = frame.Axis{Max: 3, Ticks: []frame.Tick{{At: 0, Label: "0"}, {At: 1, Label: "x"}, {At: 2, Label: "2x"}, {At: 3, Label: "3x"}}}

// curves sets the average beside the mode's prediction, which grows ever surer far from the data.
func (r *predictRun) curves(at scene.Moment) frame.Panel {
	s := r.slice
	p := frame.Panel{Title: "P(t=1) outwards", X: outwards, Y: s.chance, Beside: true, Width: 0.7}
	p.Add(frame.Rule{Role: frame.Muted, At: 1, Vertical: true})
	// Each is named at its far end, where they have parted.
	add := func(c frame.Curve) {
		end := c
		c.Name, end.X, end.Y = "", c.X[len(c.X)*2/3:], c.Y[len(c.Y)*2/3:]
		p.Add(c, end)
	}
	add(s.mode)
	add(s.posterior)
	if n := int(min(at.Done, sliceDraws)); n > 0 {
		add(r.along(frame.Estimate, "average", s.theta[0][:n], s.theta[1][:n], slices.Repeat([]float64{1 / float64(n)}, n)))
	}
	if at.Done > sliceDraws {
		p.Add(frame.Label{Role: frame.Muted, Text: "first " + say.Count(sliceDraws), X: outwards.Max, Y: (s.chance.Min + s.chance.Max) / 2, Align: frame.Right})
	}
	return p
}
