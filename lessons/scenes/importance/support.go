package importance

import (
	"context"
	"math"
	"slices"

	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "importance/support",
		Params: estimand.Params(
			scene.TargetParam.Offering("normal(0,1)", "laplace(0,1)", "t(5,0,1)"),
			scene.ProposalParam.Offering("uniform(-1.5,1.5)", "normal(0,0.5)", "t(3,0,1)", "exponential(1)").Focused(0),
			estimand.H.Offering("x^2", "x", "x>1", "abs(x)"),
			scene.Param{Name: "divide", Kind: scene.Choice, Default: "n", Options: []string{"n", "sum"},
				Help: "divide Σh·w by n (basic) or by the sum of w (self-normalised); unnormalised densities always take the sum"},
		),
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 1_000_000},
		Start: startSupport,
	})
}

type support struct{ longRun }

func startSupport(s *scene.Setup) (scene.Run, error) {
	e, err := newExperiment(s, s.Text("divide") == "sum")
	if err != nil {
		return nil, err
	}
	if !dist.Normalised(e.sampler.F) || !dist.Normalised(e.sampler.G) {
		s.Idle("divide")
	}
	return &support{newLongRun(e, frame.Axis{}, false)}, nil
}

func (s *support) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	sums, err := s.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := s.report(at, &sums)
	value, se := s.sampler.Estimate(&sums.WeightedSums)
	f.Readouts = append(f.Readouts,
		frame.Number("claimed_error", "claims ±", se).Noting("the usual error formula, true or not"),
		frame.Number("miss", "misses by", math.Abs(value-s.truth.Mean)),
		sums.essReadout().Noting("it cannot see where g never goes").Minor(), s.paretoReadout(at.Done),
	)
	f.Caption = s.Say(s.caption(at, f), format.Pct("lost", s.truth.Uncovered))
	if s.Pictures {
		f.Panels = []frame.Panel{s.reach(at, &sums), s.estimatePanel(at, &sums)}
	}
	return s.answer(ctx, f, at.Done)
}

func (s *support) caption(at scene.Moment, f frame.Frame) string {
	switch {
	case f.Warns("missing_support") && s.truth.Uncovered > 0:
		return "missing"
	case f.Warns("infinite_variance"):
		return "thin"
	case f.Warnings != nil:
		return "doubtful"
	case at.Step == 0:
		return "start"
	}
	return "sound"
}

// reach colours the area that the estimator needs by whether the draws have got there.
func (s *support) reach(at scene.Moment, now *summary) frame.Panel {
	x := picture.ToThresholds(picture.Across(s.sampler.F), s.sampler.F, s.sampler.H)
	needed, proposal := picture.FAndG(s.sampler.F, s.sampler.G, x)
	if !s.sampler.SelfNormalised {
		needed = s.mass(needed)
	}
	// g is here for where it is wide or narrow. Its true height could flatten the area.
	p := frame.Panel{Title: "the area to find, " + needed.Name, X: x, Y: picture.Heights(needed), Height: 1.1}
	proposal = picture.Scaled(proposal, p.Y.Max/picture.Heights(proposal).Max)
	p.Y.Bare, proposal.Thin, proposal.Name = true, true, "g"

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
		frame.Legend{Role: frame.Accepted, Text: "reached"}, frame.Legend{Role: frame.Rejected, Text: "missed"})
	if newest, _ := s.inHand(at); at.Shows(drawX) && !at.AtRest {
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
	p := frame.Panel{Title: "the estimate", X: picture.Time(s.Clock, at.Done), Y: picture.Centred(s.truth.Mean, 0.8*size), Height: 1}
	p.Add(frame.Area{Role: frame.Muted, X: estimate.X, Lo: offBy(-2).Y, Hi: offBy(2).Y},
		frame.Legend{Role: frame.Muted, Text: "claimed error"},
		frame.Rule{Role: frame.Exact, Name: "exact", At: s.truth.Mean}, estimate)
	if last := len(estimate.X) - 1; s.truth.Uncovered > 0.05 && at.Done >= 100 {
		p.Title = "the estimate lacks the red part"
		p.Add(frame.Arrow(frame.Rejected, estimate.X[last], estimate.Y[last], estimate.X[last], s.truth.Mean))
	}
	return p
}
