package compare

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// errorPanel draws error against cost, each line named at its end.
func (r *race) errorPanel(s *scores, at scene.Moment) frame.Panel {
	const roomForNames = 6
	first, budget := float64(r.costs[0]), float64(r.budget())
	x := frame.Axis{Min: first, Max: budget, Log: true, Label: "values of f"}
	x.Ticks, x.Max = x.RoundTicks(4), roomForNames*budget
	p := frame.Panel{Title: "error (root mean square) against cost", X: x, Y: r.errorAxis(s, at)}
	order := s.ranking()
	if len(order) == 0 && at.Done > 0 {
		p.Y.Bare = true
		p.Add(frame.Label{Role: frame.Rejected, Text: "no error to measure", X: x.At(0.5), Y: p.Y.At(0.5), Align: frame.Centre})
	}
	heights := make([]float64, len(order))
	for i, m := range slices.Backward(order) { // the leader goes on top
		heights[i] = p.Y.Fraction(s.final(m))
		p.Add(r.line(s, m)...)
	}
	for i, height := range spreadOut(heights) {
		name := labels[order[i]].name
		if s.final(order[i]) < p.Y.Min {
			name += " ↓"
		}
		p.Add(frame.Label{Role: r.role(order[i]), Text: name, X: 1.2 * budget, Y: p.Y.At(height)})
	}
	return p
}

// role is a method's colour, unless another is being followed.
func (r *race) role(m int) frame.Role {
	if follow := r.Text("follow"); follow != "all" && follow != labels[m].name {
		return frame.Muted
	}
	return labels[m].role
}

func (r *race) line(s *scores, m int) []frame.Mark {
	line := frame.Curve{Role: r.role(m), Thin: r.Text("follow") != labels[m].name}
	if m == gaussian { // it has its one answer as soon as it is ready
		ready, miss := float64(r.methods[m].setUp), s.final(m)
		line.X, line.Y = []float64{ready, float64(r.budget())}, []float64{miss, miss}
		return []frame.Mark{line, frame.Point(line.Role, ready, miss)}
	}
	for stage, cost := range r.costs {
		if rms := s.rms(m, stage); rms > 0 {
			line.Add(float64(cost), rms)
		}
	}
	if len(line.X) > 0 && len(line.X) < stages { // mark a late start
		return []frame.Mark{line, frame.Point(line.Role, line.X[0], line.Y[0])}
	}
	return []frame.Mark{line}
}

// errorAxis spans the errors of independent draws, and grows by round steps
// to hold every finish but one that is all but exact.
func (r *race) errorAxis(s *scores, at scene.Moment) frame.Axis {
	sd := r.scale()
	y := frame.Axis{Min: 0.75 * sd / math.Sqrt(float64(r.budget())), Max: 2.6 * sd / math.Sqrt(float64(r.costs[0])), Log: true}
	floor := y.Min / 100
	for _, m := range s.ranking() {
		rms := s.final(m)
		if rms > y.Max {
			y.Max = frame.RoundUp(1.1 * rms)
		}
		if r.steady(at) && rms < y.Min && rms > floor {
			y.Min = 1 / frame.RoundUp(1.1/rms)
		}
	}
	return y
}

// spreadOut moves rising heights, from 0 to 1, apart until each name has a row to itself.
func spreadOut(heights []float64) []float64 {
	const row = 1.0 / 9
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

// shapesPanel shows what the methods were given, and the Laplace fit if there is one.
func (f *problem) shapesPanel(fit dist.Density) frame.Panel {
	x := picture.Across(f.f)
	target := picture.Density(frame.Target, "f", f.f, x)
	p := frame.Panel{Title: "target and proposal", X: x, Y: picture.Heights(target), Beside: true, Detail: true, Width: 0.6}
	p.Add(picture.Density(frame.Weight, "g", f.g, x), target)
	if fit != nil {
		p.Add(picture.Density(labels[gaussian].role, labels[gaussian].name, fit, x).Thinly())
	}
	return p
}

// finishPanel gives each method a lane, with a dot for the estimate of each of
// its runs: noise is their spread, and bias their distance from the middle.
func (r *race) finishPanel(s *scores, at scene.Moment) frame.Panel {
	reach := r.reach(s)
	p := frame.Panel{Title: "each run's error in the mean of h", X: frame.Axis{Min: -reach, Max: reach}, Y: frame.Axis{Min: -0.5, Max: methods - 0.5}, Height: 1.15}
	p.X.Bare = math.IsNaN(r.truth.Mean)
	if !p.X.Bare {
		p.Add(frame.Rule{Role: frame.Exact, Vertical: true})
	}
	for place, m := range r.places(s, at) {
		y := float64(methods - 1 - place)
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: y, Label: labels[m].name})
		p.Add(r.lane(s, m, y, reach)...)
	}
	return p
}

// places puts the least error first, once there are enough runs for the order to hold still.
func (r *race) places(s *scores, at scene.Moment) (order []int) {
	if r.steady(at) {
		order = s.ranking()
	}
	for m := range methods {
		if !slices.Contains(order, m) {
			order = append(order, m)
		}
	}
	return order
}

// reach is the largest miss that is drawn. It suits the middle of the ranking, so
// that one method far astray does not squeeze the rest into a line.
func (r *race) reach(s *scores) float64 {
	reach := 7 * r.scale() / math.Sqrt(float64(r.budget()))
	if order := s.ranking(); len(order) > 0 {
		if needed := 2.5 * s.final(order[(len(order)-1)/2]); needed > reach {
			return 1.1 * frame.RoundUp(needed)
		}
	}
	return reach
}

// lane draws one method's misses about the height y, or says why it has none.
func (r *race) lane(s *scores, m int, y, reach float64) []frame.Mark {
	const depth = 0.4 // of the lane, over which its dots are scattered
	dots := frame.Points{Role: r.role(m), Small: m != gaussian && len(s.misses) > 5}
	var low, high float64 // the runs that are off the scale
	for i, misses := range s.misses {
		switch miss := misses[m]; {
		case miss < -reach:
			low++
		case miss > reach:
			high++
		case dots.Small:
			dots.Add(miss, y+depth*(picture.Jitter(i+1)-0.5))
		default:
			dots.Add(miss, y)
		}
	}
	marks := []frame.Mark{dots}
	runs, off := float64(len(s.misses)), "off by "+format.Number(s.final(m))+", out of view"
	switch e := r.methods[m]; {
	case e.run == nil:
		return []frame.Mark{frame.Label{Role: frame.Rejected, Text: " " + e.reason() + " ", Y: y, Align: frame.Centre}}
	case e.cause != "" && vec.Sum(dots.X) > 0: // on the side that has more room
		return append(marks, frame.Label{Role: frame.Rejected, Text: e.cause, X: -reach, Y: y})
	case e.cause != "":
		return append(marks, frame.Label{Role: frame.Rejected, Text: e.cause, X: reach, Y: y, Align: frame.Right})
	case low > runs/2:
		return append(marks, frame.Label{Role: dots.Role, Text: "← " + off, X: -reach, Y: y})
	case low+high > runs/2:
		return append(marks, frame.Label{Role: dots.Role, Text: off + " →", X: reach, Y: y, Align: frame.Right})
	case runs > 1:
		typical := s.final(m)
		return append(marks, frame.Join(dots.Role, -typical, y-0.45, typical, y-0.45), frame.Label{Role: dots.Role, Text: "±" + format.Digits(typical, 2), X: reach, Y: y, Align: frame.Right})
	}
	return marks
}
