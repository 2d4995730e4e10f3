package integrate

import (
	"math"

	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// race plots both misses against the work done. On log axes a power of n is a straight line.
func (r *rate) race(at scene.Moment, now tally.Moments, tried []grid) frame.Panel {
	x := picture.Time(r.Clock, at.Done).Titled("points n")
	y := frame.Axis{Min: max(0.003/math.Sqrt(x.Max), resolution), Max: 3, Log: true}
	p := frame.Panel{Title: "relative error", X: x, Y: y, Height: 3}

	// Dots, because a line would plunge each time that the average crosses the exact value.
	run := picture.RunningEstimate(r.run, at.Done, &now, func(m *tally.Moments, _ float64) float64 { return r.miss(m.Mean()) })
	p.Add(frame.Points{Role: run.Role, X: run.X, Y: run.Y, Small: true}, frame.Legend{Role: run.Role, Text: "Monte Carlo"})
	if r.truth.HasErrorBar() {
		p.Add(frame.Graph(frame.Exact, "σ/√n", x.Grid(60), r.law).Thinly())
	}
	simpson := frame.Curve{Role: frame.Proposal}
	for _, g := range tried {
		simpson.Add(g.points, max(r.miss(g.value), y.Min/1e3))
	}
	if len(tried) > 1 {
		simpson.Name = "Simpson"
	} else if len(tried) == 1 { // a lone point has no curve to carry its name
		p.Add(frame.Label{Role: simpson.Role, Text: "Simpson", X: simpson.X[0], Y: max(min(simpson.Y[0], y.Max)/3, y.Min), Align: frame.Centre})
	}
	p.Add(simpson)
	if r.d > 2 || len(tried) == 1 {
		p.Add(frame.Points{Role: simpson.Role, X: simpson.X, Y: simpson.Y})
	}
	p.Add(frame.Point(frame.Newest, now.N, r.miss(now.Mean())))
	return p
}

// mostStems is enough random places to fill a panel, and twice enough even ones.
const mostStems = 400

// axisPanel shows where along one axis a method has looked at h.
func (r *rate) axisPanel(title string, seen frame.Stems) frame.Panel {
	seen.Y = make([]float64, len(seen.X))
	r.sampler.H.Eval(seen.Y, seen.X)
	return frame.Panel{Title: title, X: frame.Axis{Max: 1}, Y: spanning(r.graph), Marks: []frame.Mark{seen, r.graph}, Detail: true}
}

func (r *rate) randomAxis(at scene.Moment) frame.Panel {
	return r.axisPanel("Monte Carlo: "+format.Counted(int(at.Done), "place")+" on each axis", frame.Stems{Role: frame.Estimate, X: latestDraws(r.draw, at, mostStems).X})
}

func (r *rate) gridAxis(finest grid) frame.Panel {
	seen := frame.Stems{Role: frame.Proposal, Capped: finest.side < 30}
	if finest.side > 0 {
		seen.X = frame.Axis{Max: 1}.Grid(min(finest.side, mostStems/2))
	}
	p := r.axisPanel("Simpson: "+format.Counted(finest.side, "place")+" on each axis", seen)
	p.Beside = true
	return p
}
