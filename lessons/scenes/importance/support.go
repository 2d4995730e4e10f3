package importance

import (
	"context"
	"math"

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
		sums.essReadout().Minor(), s.paretoReadout(at.Done),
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
