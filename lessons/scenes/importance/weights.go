package importance

import (
	"context"
	"math"

	"carlo/engine/dist"
	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/joint"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "importance/weights",
		Params: joint.Params(estimand.Params(
			scene.TargetParam.Offering("normal(2,1)", "gamma(2,1)", "0.4*normal(-2,0.6)+0.6*normal(2,0.8)", "exp(-(x-2.5)^2/2)/(1+x^2)"),
			scene.ProposalParam.Offering("normal(0,2)", "cauchy(2,1)", "laplace(0,2)", "uniform(-5,6)").Focused(1),
			estimand.H.Offering("x", "x^2", "x>3", "1"),
		)),
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 10_000, Seconds: 22},
		Start: startWeights,
		Joint: joint.Importance,
	})
}

// The newest draws have stems, which are capped while they are few.
const stems, cappedStems = 48, 24

type weights struct {
	longRun
	x frame.Axis
	// weight is the truth about one normalised weight, if f is not normalised.
	weight validity.Truth
}

func startWeights(s *scene.Setup) (scene.Run, error) {
	e, err := newExperiment(s, false)
	if err != nil {
		return nil, err
	}
	w := new(weights)
	if !dist.Normalised(e.sampler.F) {
		w.weight = validity.OfWeight(e.sampler)
	}
	if s.Pictures {
		w.x = picture.ToThresholds(picture.Around(e.sampler.F, e.sampler.G), e.sampler.F, e.sampler.H)
	}
	w.longRun = newLongRun(e, w.x, false)
	return w, nil
}

func (w *weights) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	sums, err := w.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := w.report(at, &sums)
	f.Readouts = append(f.Readouts, sums.essReadout(), w.paretoReadout(at.Done),
		frame.Number("max_weight", "top weight", sums.Weighted.TopShare()).As(frame.Percent).In(frame.Weight).Minor())
	if !dist.Normalised(w.sampler.F) {
		f.Readouts = append(f.Readouts, w.constantReadout(sums.Weighted, at.Done))
	}
	f.Caption = w.caption(at, f, sums.Weighted)
	if w.Pictures {
		f.Panels = w.panels(at, &sums)
	}
	return w.answer(ctx, f, at.Done)
}

// constantReadout estimates log ∫f̃ by the log of the average weight.
func (w *weights) constantReadout(weights tally.Weighted, n int64) frame.Readout {
	r := frame.Number("log_constant", "log ∫f̃", weights.LogSum()-math.Log(float64(n))+w.sampler.G.LogConstant()).
		ExactOr("unknown").Noting("the log of the average weight").Minor()
	if dist.Doubt(w.sampler.F) == nil {
		r = r.Against(w.sampler.F.LogConstant())
	}
	// The spread of the weights is relative to their average, as a log's error is.
	se := math.Sqrt(1/weights.ESS() - 1/float64(n))
	if truth := w.weight.After(n, se); truth.HasErrorBar() {
		r = r.PlusMinus(se).Expecting(truth.SD / math.Sqrt(float64(n)))
	}
	return r
}

func (w *weights) panels(at scene.Moment, sums *summary) []frame.Panel {
	trace := runningEstimate(w.sampler, w.run, at.Done, sums, 0)
	settling := picture.Settling("the estimate", picture.Time(w.Clock, at.Done), trace, w.truth.Mean, w.truth.SD)
	settling.Detail, settling.Height = true, 1.1
	return []frame.Panel{w.asDrawn(at, sums), w.stems(at), w.weighted(at, sums), settling}
}

// asDrawn shows the draws counted once each, which follow g.
func (w *weights) asDrawn(at scene.Moment, sums *summary) frame.Panel {
	target, proposal := picture.FAndG(w.sampler.F, w.sampler.G, w.x)
	n := float64(at.Done)
	p := frame.Panel{Title: "the draws follow g", X: w.x, Y: picture.Heights(target, proposal), Height: 1.2}
	p.Y.Bare, target.Name, proposal.Name = n < picture.FullPile, "target f", "proposal g"
	p.Add(picture.Pile(picture.Sample(frame.Proposal, w.sampler.G, &sums.unweighted, n), n, picture.FullPile), target.Thinly(), proposal)
	if x, _ := w.inHand(at); at.Shows(drawX) && at.Done < picture.FullPile {
		// The two heights whose ratio is the weight.
		p.Add(frame.Rule{Role: frame.Newest, At: x, Vertical: true},
			frame.Point(frame.Newest, x, picture.Height(w.sampler.G, x)),
			frame.Point(frame.Newest, x, picture.Height(w.sampler.F, x)))
	}
	return p
}

// weighted shows the same draws counted w times each, which follow f.
func (w *weights) weighted(at scene.Moment, sums *summary) frame.Panel {
	target := picture.Density(frame.Target, "f", w.sampler.F, w.x)
	n := float64(at.Done)
	total := n
	if n < picture.FullPile {
		total = math.Exp(sums.Weighted.LogSum() - logConstant(w.sampler))
	}
	p := frame.Panel{Title: "weighted by f/g, they follow f", X: w.x, Y: picture.Heights(target), Height: 1.2}
	if w.truth.Warnings != nil || !w.sampler.G.Support().Covers(w.sampler.F.Support()) {
		p.Title = "weighted by f/g"
	}
	p.Y.Bare = n < picture.FullPile
	p.Add(picture.Pile(picture.Sample(frame.Accepted, w.sampler.F, &sums.Shape, n), total, picture.FullPile), target)
	return p
}

func (w *weights) stems(at scene.Moment) frame.Panel {
	grid := picture.Places(w.sampler.F, w.x)
	ratio := frame.Curve{Role: frame.Weight, X: grid, Y: w.weightsAt(grid), Thin: true}
	// The scale suits the weights that draws will have, however high f/g goes elsewhere.
	visited := dist.View(w.sampler.G)
	usual := frame.Curve{Y: w.weightsAt(picture.Places(w.sampler.G, frame.Axis{Min: visited.Lo, Max: visited.Hi}))}
	usual.Y = append(usual.Y, w.weightsAt([]float64{dist.QuantileAt(w.sampler.G, 0.5)})...)
	p := frame.Panel{Title: "their weights, w = f/g", X: w.x, Y: picture.Heights(usual)}
	p.Y.Max = max(p.Y.Max, 2)

	x := drawn(w.sampler, at.Done-stems, at.Done)
	p.Add(ratio, frame.Stems{Role: frame.Weight, X: x, Y: w.weightsAt(x), Capped: at.Done <= cappedStems})
	if x, weight := w.inHand(at); at.Shows(drawX) && !at.AtRest {
		if !at.Shows(weigh) {
			weight = 0
		}
		p.Add(frame.Stem(frame.Newest, x, weight))
	}
	return p
}

func (w *weights) caption(at scene.Moment, f frame.Frame, spread tally.Weighted) string {
	_, weight := w.inHand(at)
	caption := "filling"
	switch {
	case f.Warns("missing_support"):
		caption = "gap"
	case at.Step == 0:
		caption = "start"
	case at.Current < 3 && at.Line == drawX:
		caption = "drawing"
	case at.Current < 3 && weight > 1.001:
		caption = "heavy"
	case at.Current < 3 && weight < 0.999:
		caption = "light"
	case at.Current < 3:
		caption = "even"
	case at.AtRest && !(spread.ESS() >= 1):
		caption = "weightless"
	case at.AtRest && spread.ESS() < 0.05*float64(at.Done):
		caption = "uneven"
	case at.AtRest:
		caption = "rest"
	}
	return w.Say(caption, format.Num("w", weight), format.Int("n", at.Done), format.Int("ess", spread.ESS()))
}
