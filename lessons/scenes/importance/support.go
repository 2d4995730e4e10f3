package importance

import (
	"context"
	"math"

	"carlo/engine/dist"
	"carlo/engine/sample"
	"carlo/engine/stream"
	"carlo/lessons/frame"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "importance/support",
		Params: []scene.Param{
			targetParam("normal(0,1)", "laplace(0,1)", "t(5,0,1)"),
			proposalParam(0, "uniform(-1.5,1.5)", "normal(0,0.5)", "t(3,0,1)", "exponential(1)"),
			hParam("x^2", "x", "x>1", "abs(x)"),
			{Name: "divide", Kind: scene.Choice, Default: "n", Options: []string{"n", "sum"},
				Help: "divide Σh·w by n (basic) or by the sum of w (self-normalised); unnormalised densities always take the sum"},
			scene.SupportParam,
		},
		Start: startSupport,
	})
}

// thinWeight is the weight above which the picture calls g thin.
const thinWeight = 10

type support struct {
	experiment
	run *stream.Run[sample.Balance]
}

func startSupport(s *scene.Setup) (scene.Run, error) {
	e := newExperiment(s, newSampler(s, s.Text("divide") == "sum"))
	return &support{e, stream.Draws(sample.Balance{}, e.sampler.Draw, e.sampler.Gather)}, nil
}

func (s *support) Clock() scene.Clock {
	return scene.Clock{Unit: "draw", Lines: lines, Rest: 1_000_000, Max: scene.MostDraws, Seconds: 18}
}

func (s *support) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	sums, err := s.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := s.report(at, &sums)
	value, se := s.sampler.Estimate(&sums)
	f.Readouts = append(f.Readouts,
		frame.Number("claimed_error", "claims ±", se).Noting("the usual error formula, true or not"),
		frame.Number("miss", "misses by", math.Abs(value-s.truth.Mean)),
		essReadout(sums.Weighted).Minor(), s.paretoReadout(at.Done).Minor(),
	)
	f.Caption = s.Say(s.caption(at, f))
	if s.Pictures {
		f.Panels = []frame.Panel{s.reach(at), s.course(at, &sums)}
	}
	return f, nil
}

func (s *support) caption(at scene.Moment, f frame.Frame) string {
	switch {
	case f.Warns("missing_support"):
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

// reach shows the parts of f that g misses, or nearly.
func (s *support) reach(at scene.Moment) frame.Panel {
	x := picture.Around(s.sampler.F, s.sampler.G)
	target, proposal := s.curves(x)
	p := frame.Panel{X: x, Y: picture.Heights(target, proposal), Height: 1.1}
	missed := frame.Bars{Role: frame.Rejected, Lo: x.Min, Hi: x.Max, Heights: make([]float64, len(target.X))}
	key := frame.Legend{Role: frame.Muted, Text: "g reaches all of this view"}
	for i, f := range target.Y {
		switch g := proposal.Y[i]; {
		case f > 0 && math.IsInf(dist.LogAt(s.sampler.G, target.X[i]), -1):
			missed.Heights[i], key = f, frame.Legend{Role: frame.Rejected, Text: "never drawn"}
		case f > thinWeight*g:
			missed.Heights[i] = f
			if key.Role == frame.Muted {
				key = frame.Legend{Role: frame.Rejected, Text: "seldom drawn: w > " + say.Count(thinWeight)}
			}
		}
	}
	if p.Title = "the reach of g"; key.Role == frame.Rejected {
		p.Add(key, missed)
	}
	dots := cloud(frame.Proposal, s.sampler, at, 60)
	p.Add(dots, target, proposal)
	if !at.AtRest {
		p.Add(newest(dots))
	}
	return p
}

// course shows the running estimate inside the error band that it claims.
func (s *support) course(at scene.Moment, now *sample.Balance) frame.Panel {
	offBy := func(errors float64) frame.Trace {
		return picture.Running(frame.Estimate, s.run.History(at.Done), at.Done, now, func(b *sample.Balance, _ float64) float64 {
			value, se := s.sampler.Estimate(b)
			if errors == 0 {
				return value
			}
			return value + errors*se
		})
	}
	estimate, reach := offBy(0), math.Abs(s.truth.Mean)
	if reach < 1e-9 {
		reach = 1
	}
	p := frame.Panel{Title: "the estimate", X: picture.Time(s.Clock(), at.Done), Y: around(s.truth.Mean, 1.05*reach)}
	p.Add(frame.Area{Role: frame.Estimate, X: estimate.X, Lo: offBy(-2).Y, Hi: offBy(2).Y},
		frame.Legend{Role: frame.Estimate, Text: "±2 claimed errors"},
		frame.Rule{Role: frame.Exact, Name: "exact", At: s.truth.Mean}, asCurve(estimate, ""))
	return p
}
