package compare

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/lessons/frame"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
)

// errorPanel is the race itself: error against cost, each line named at its end.
func (r *race) errorPanel(s *scores, at scene.Moment) frame.Panel {
	const roomForNames = 6
	first, budget := float64(r.costs[0]), float64(r.budget())
	x := frame.Axis{Min: first, Max: budget, Log: true, Label: "values of f"}
	x.Ticks, x.Max = x.RoundTicks(4), roomForNames*budget
	p := frame.Panel{Title: "error (root mean square) against cost", X: x, Y: r.errorAxis(s, at), Height: 2}
	order := s.ranking()
	if len(order) == 0 && at.Done > 0 {
		p.Y.Bare = true
		p.Add(frame.Label{Role: frame.Rejected, Text: "no error to measure", X: x.At(0.5), Y: p.Y.At(0.5), Align: frame.Centre})
	}
	heights := make([]float64, len(order))
	for i, m := range slices.Backward(order) { // the leader goes on top
		heights[i] = p.Y.Fraction(s.rms(m, laps-1))
		p.Add(r.line(s, m)...)
	}
	for i, height := range spreadOut(heights) {
		name := badges[order[i]].name
		if s.rms(order[i], laps-1) < p.Y.Min {
			name += " ↓"
		}
		p.Add(frame.Label{Role: r.role(order[i]), Text: name, X: 1.2 * budget, Y: p.Y.At(height)})
	}
	return p
}

// role is a method's colour, unless another is being followed.
func (r *race) role(m int) frame.Role {
	if follow := r.Text("follow"); follow != "all" && follow != badges[m].name {
		return frame.Muted
	}
	return badges[m].role
}

func (r *race) line(s *scores, m int) []frame.Mark {
	line := frame.Curve{Role: r.role(m), Thin: r.Text("follow") != badges[m].name}
	if m == gaussian { // it has its one answer as soon as it is ready
		ready, miss := float64(r.entrants[m].setUp), s.rms(m, laps-1)
		line.X, line.Y = []float64{ready, float64(r.budget())}, []float64{miss, miss}
		return []frame.Mark{line, frame.Point(line.Role, ready, miss)}
	}
	for lap, cost := range r.costs {
		if rms := s.rms(m, lap); rms > 0 {
			line.Add(float64(cost), rms)
		}
	}
	if len(line.X) > 0 && len(line.X) < laps { // mark a late start
		return []frame.Mark{line, frame.Point(line.Role, line.X[0], line.Y[0])}
	}
	return []frame.Mark{line}
}

// errorAxis spans the errors of independent draws, and grows by round steps
// to hold every finish but that of a Laplace fit which is all but exact.
func (r *race) errorAxis(s *scores, at scene.Moment) frame.Axis {
	sd := r.truth.SD
	if !r.truth.HasErrorBar() || sd < 1e-100 {
		sd = max(math.Abs(r.truth.Mean), 1e-100)
	}
	if math.IsNaN(sd) {
		sd = 1
	}
	y := frame.Axis{Min: 0.75 * sd / math.Sqrt(float64(r.budget())), Max: 2.6 * sd / math.Sqrt(float64(r.costs[0])), Log: true}
	floor, steady := y.Min/1000, at.Done >= min(20, r.Clock().Rest)
	for _, m := range s.ranking() {
		rms := s.rms(m, laps-1)
		if rms > y.Max {
			y.Max = frame.RoundUp(1.1 * rms)
		}
		if steady && m != gaussian && rms < y.Min && rms > floor {
			y.Min = 1 / frame.RoundUp(1.1/rms)
		}
	}
	return y
}

// spreadOut moves rising heights, from 0 to 1, apart until each name has a row to itself.
func spreadOut(heights []float64) []float64 {
	const row = 1.0 / 16
	heights = slices.Clone(heights)
	below := -row / 2
	for i := range heights {
		heights[i] = max(heights[i], below+row)
		below = heights[i]
	}
	above := 1 + row/2
	for i := range slices.Backward(heights) {
		heights[i] = min(heights[i], above-row)
		above = heights[i]
	}
	return heights
}

// finishPanel turns each error into the number of independent draws from f that
// would match it, for each value of f spent.
func (r *race) finishPanel(s *scores) frame.Panel {
	p := frame.Panel{Title: "exact draws that a value of f is worth", X: frame.Axis{Max: 1.25}, Y: frame.Axis{Max: methods}, Detail: true}
	for m := range methods {
		row, worth := float64(methods-1-m), math.Pow(r.truth.SD/s.rms(m, laps-1), 2)/float64(r.budget())
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: row + 0.5, Label: badges[m].name})
		if out := r.entrants[m].out; out != "" || !r.truth.HasErrorBar() {
			p.Add(frame.Label{Role: frame.Muted, Text: out, Y: row + 0.5})
		} else if worth > 1e6 {
			p.Add(frame.Label{Role: r.role(m), Text: "all but exact", Y: row + 0.5})
		} else if worth > 0 {
			p.Add(frame.Curve{Role: r.role(m), X: []float64{0, min(worth, p.X.Max)}, Y: []float64{row + 0.5, row + 0.5}},
				frame.Label{Role: r.role(m), Text: " " + say.Digits(worth, 2), X: min(worth, p.X.Max), Y: row + 0.5})
		}
	}
	return p
}

// shapesPanel shows what the methods were given, and the Laplace fit if there is one.
func (f *field) shapesPanel(fit dist.Density) frame.Panel {
	x := picture.Across(f.f)
	target := picture.Density(frame.Target, "f", f.f, x)
	p := frame.Panel{Title: "target and proposal", X: x, Y: picture.Heights(target), Beside: true, Detail: true}
	p.Add(picture.Density(frame.Weight, "g", f.g, x), target)
	if fit != nil {
		curve := picture.Density(badges[gaussian].role, badges[gaussian].name, fit, x)
		curve.Dashed = true
		p.Add(curve)
	}
	return p
}
