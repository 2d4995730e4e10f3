package importance

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// reach colours the area that the estimator needs by whether the draws have got there.
func (s *support) reach(at scene.Moment, now *summary) frame.Panel {
	x := picture.ToThresholds(picture.Across(s.sampler.F), s.sampler.F, s.sampler.H)
	needed, proposal := picture.FAndG(s.sampler.F, s.sampler.G, x)
	if !s.sampler.SelfNormalised {
		needed = s.mass(needed)
	}
	// g is here for where it is wide or narrow. Its true height could flatten the area.
	p := frame.Panel{Title: "area under " + needed.Name, X: x, Y: picture.Heights(needed), Height: 1.1}
	proposal = picture.Scaled(proposal, p.Y.Max/picture.Heights(proposal).Max)
	p.Y.Bare, proposal.Thin = true, true

	reached := needed
	reached.Y = slices.Clone(needed.Y)
	for i, v := range needed.X {
		if v < now.lo || v > now.hi || math.IsInf(dist.LogAt(s.sampler.G, v), -1) {
			reached.Y[i] = 0
		}
	}
	seen, unseen := picture.Solid(x, reached), picture.Solid(x, needed)
	seen.Role, unseen.Role = frame.Accepted, frame.Rejected
	// A bar on the border goes whole to one side, or it would leave a notch.
	for i, whole := range unseen.Heights {
		if seen.Heights[i] > whole/2 {
			seen.Heights[i], unseen.Heights[i] = whole, 0
		} else {
			seen.Heights[i] = 0
		}
	}
	p.Add(unseen, seen, proposal,
		frame.Legend{Role: frame.Accepted, Text: "seen"}, frame.Legend{Role: frame.Rejected, Text: "unseen"})
	if newest, _, _ := s.inHand(at); at.Shows(drawX) && !at.AtRest {
		p.Add(frame.Point(frame.Newest, newest, 0))
	}
	return p
}

// estimatePanel shows the running estimate inside the error band that it claims.
func (s *support) estimatePanel(at scene.Moment, now *summary) frame.Panel {
	offBy := func(errors float64) frame.Curve { return runningEstimate(s.sampler, s.run, at.Done, now, errors) }
	estimate, size := offBy(0), math.Abs(s.truth.Mean)
	if size < 1e-9 {
		size = 1
	}
	p := frame.Panel{Title: "the estimate", X: picture.Time(s.Clock, at.Done), Y: picture.Centred(s.truth.Mean, 1.15*size), Height: 1}
	p.Add(frame.Area{Role: frame.Estimate, X: estimate.X, Lo: offBy(-2).Y, Hi: offBy(2).Y},
		frame.Legend{Role: frame.Estimate, Text: "its own ±2 errors"},
		frame.Rule{Role: frame.Exact, Name: "exact", At: s.truth.Mean}, estimate)
	return p
}
