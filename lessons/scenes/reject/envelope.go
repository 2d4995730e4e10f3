package reject

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/sample"
	"carlo/engine/stream"
	"carlo/engine/tally"
	"carlo/lessons/frame"
	"carlo/lessons/judge"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
)

func init() {
	m := mParam
	m.Focus = true
	scene.Register(&scene.Scene{
		ID: "reject/envelope",
		Params: []scene.Param{
			{Name: "target", Kind: scene.Density, Default: "beta(2.7,6.3)", Help: "the density f that we want draws from",
				Options: []string{"beta(2.7,6.3)", "beta(2,2)", "beta(8,2)", "0.4*beta(6,18)+0.6*beta(16,6)"}},
			{Name: "proposal", Kind: scene.Density, Default: "uniform(0,1)", Help: "the density g that we can draw from",
				Options: []string{"uniform(0,1)", "beta(2,6)", "normal(0.3,0.2)", "cauchy(0.3,0.15)"}},
			m,
			{Name: "form", Kind: scene.Choice, Default: "ratio", Options: []string{"ratio", "height"},
				Help: "ratio draws U on [0,1]; height draws it on [0, M·g(Y)]. They keep the same darts"},
			scene.SupportParam,
		},
		Start: startEnvelope,
	})
}

// The lines of the algorithm.
const (
	drawY = iota
	drawU
	compare
	keep
)

// The newest darts are drawn boldly, and those before them as dust.
const boldDarts, dustDarts = 40, 2400

type envelope struct {
	*scene.Setup
	cover
	reject     sample.Reject
	run        *stream.Run[sample.Harvest]
	x          frame.Axis
	mean       judge.Truth
	acceptance float64
}

func startEnvelope(s *scene.Setup) (scene.Run, error) {
	f, g := s.Density("target"), s.Density("proposal")
	e := &envelope{Setup: s, cover: newCover(s, f, g), x: picture.Around(f, g), mean: judge.MeanOf(f)}
	e.reject, e.acceptance = e.sampler(s.Key), e.cover.acceptance()
	e.run = stream.Draws(sample.Harvest{Shape: s.Histogram(e.x)}, e.reject.Throw, (*sample.Harvest).Gather)
	return e, nil
}

func (e *envelope) Clock() scene.Clock {
	return scene.Clock{Unit: "dart", Lines: 4, Rest: 10_000, Max: scene.MostDraws, Seconds: 22}
}

// dart is the one in hand, with the heights of the two curves above it.
type dart struct {
	y, u, ratio float64
	roof        float64 // M·g(Y)
	kept        bool
}

func (e *envelope) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	harvest, err := e.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	block, i := stream.One(e.reject.Throw, max(at.Current, 0))
	d := dart{y: block.Y[i], u: block.U[i], ratio: block.Ratio[i], kept: block.Kept[i] == 1}
	d.roof = e.m * dist.PDF(e.g, []float64{d.y})[0]

	share, shareSE := tally.Proportion(harvest.Kept.N, float64(at.Done))
	f := frame.Frame{
		Algorithm: e.algorithm(at, d),
		Readouts: []frame.Readout{
			frame.Number("acceptance", "kept", share).PlusMinus(shareSE).Against(e.acceptance).As(frame.Percent).In(frame.Accepted),
			e.mean.Readout("mean", "mean", harvest.Kept.Mean(), harvest.Kept.SE()),
			e.mStarReadout().Minor(),
			frame.Number("kept", "draws kept", harvest.Kept.N).As(frame.Count).Minor(),
		},
		Warnings: slices.Concat(e.warnings(), e.mean.Warnings),
		Caption:  e.caption(at, d),
	}
	if e.Pictures {
		kept := picture.Histogram(frame.Accepted, &harvest.Shape, harvest.Kept.N)
		rate := picture.Running(frame.Accepted, e.run.History(at.Done), at.Done, &harvest,
			func(h *sample.Harvest, n float64) float64 { return h.Kept.N / n })
		settling := picture.Settling("share of darts kept", picture.Time(e.Clock(), at.Done), rate,
			e.acceptance, math.Sqrt(e.acceptance*(1-e.acceptance)))
		settling.Detail, settling.Height = true, 0.8
		f.Panels = []frame.Panel{
			e.board(at, d),
			picture.Fit("the kept draws", e.x, kept, picture.Density(frame.Target, "f", e.f, e.x)),
			settling,
		}
	}
	return f, nil
}

// board shows the darts between the axis and the envelope.
func (e *envelope) board(at scene.Moment, d dart) frame.Panel {
	target := picture.Density(frame.Target, "f", e.f, e.x)
	roof := picture.Scaled(picture.Density(frame.Proposal, "M·g", e.g, e.x), e.m)
	p := frame.Panel{X: e.x, Y: picture.Heights(target, roof), Height: 1.9}
	p.Add(target.Under(), frame.Legend{Role: frame.Accepted, Text: "kept"}, frame.Legend{Role: frame.Rejected, Text: "thrown away"})
	p.Add(e.darts(at.Done-dustDarts, at.Done-boldDarts, true)...)
	p.Add(e.darts(at.Done-boldDarts, at.Done, false)...)
	p.Add(roof, target)
	if at.Shows(drawY) && !at.AtRest || at.Shows(drawY) && !at.Shows(keep) {
		p.Add(frame.Stems{Role: frame.Newest, X: []float64{d.y}, Y: []float64{d.roof}})
	}
	if at.Shows(drawU) {
		p.Add(frame.Point(frame.Newest, d.y, d.u*d.roof))
	}
	return p
}

func (e *envelope) darts(from, to int64, small bool) []frame.Mark {
	var y, u, kept []float64
	for block, i := range stream.Replay(e.reject.Throw, from, to) {
		y, u, kept = append(y, block.Y[i]), append(u, block.U[i]), append(kept, block.Kept[i])
	}
	in, out := frame.Points{Role: frame.Accepted, Small: small}, frame.Points{Role: frame.Rejected, Small: small}
	for i, g := range dist.PDF(e.g, y) {
		if kept[i] == 1 {
			in.Add(y[i], u[i]*e.m*g)
		} else {
			out.Add(y[i], u[i]*e.m*g)
		}
	}
	return []frame.Mark{out, in}
}

func (e *envelope) algorithm(at scene.Moment, d dart) []frame.Line {
	second, third, u, limit := "draw U ~ U[0,1]", "U ≤ f(Y) / (M·g(Y)) ?", d.u, d.ratio
	if e.Text("form") == "height" {
		second, third, u, limit = "draw U ~ U[0, M·g(Y)]", "U ≤ f(Y) ?", d.u*d.roof, d.ratio*d.roof
	}
	sign, verdict, role := " > ", "thrown away", frame.Rejected
	if d.kept {
		sign, verdict, role = " ≤ ", "kept", frame.Accepted
	}
	return at.Lines(
		frame.Line{Text: "draw Y ~ g", Live: "Y = " + say.Number(d.y), Role: frame.Newest},
		frame.Line{Text: second, Live: "U = " + say.Number(u), Role: frame.Newest},
		frame.Line{Text: third, Live: say.Number(u) + sign + say.Number(limit), Role: role},
		frame.Line{Text: "if so, keep Y", Live: verdict, Role: role},
	)
}

func (e *envelope) caption(at scene.Moment, d dart) string {
	caption := "filling"
	switch {
	case e.noM != nil:
		caption = "no_m"
	case e.clips():
		caption = "clipped"
	case at.Step == 0:
		caption = "start"
	case at.Current < 2 && at.Line < compare:
		caption = "throwing"
	case at.Current < 2 && d.kept:
		caption = "under"
	case at.Current < 2:
		caption = "over"
	case at.AtRest && e.m > 1.05*e.mStar:
		caption = "wasteful"
	case at.AtRest:
		caption = "rest"
	}
	return e.Say(caption, say.Num("M", e.m), say.Num("best", e.mStar), say.Pct("share", e.acceptance))
}

func (e *envelope) Columns() []string { return []string{"x"} }

func (e *envelope) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	for block, i := range stream.Replay(e.reject.Throw, 0, at.Done) {
		if i == 0 && ctx.Err() != nil {
			break
		}
		if block.Kept[i] == 1 {
			emit(block.Y[i : i+1])
		}
	}
	return ctx.Err()
}
