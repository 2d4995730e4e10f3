package joint

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/diag"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
)

type importance struct {
	*Problem
	run *stream.Run[sums]
	// basic says that h's mean is wanted under a target of area 1, so that the weights need no normalising.
	basic bool
	// held is the run's first draws, and grows as far as they are needed.
	held draws
}

// Importance starts a run of importance sampling.
func Importance(s *scene.Setup) (scene.Run, error) {
	p, err := Open(s)
	if err != nil {
		return nil, err
	}
	s.Clock = scene.Clock{Unit: "draw", Lines: 3, Rest: 10_000}
	r := &importance{Problem: p, basic: s.Has("h") && p.Target.Kind == "typed" && math.Abs(p.LogConstant()) < 1e-6}
	r.run = stream.Draws(sums{}, p.Sampler.Draw, func(t *sums, b *sample.Points, lo, hi int) {
		part := draws{b.X, b.LogW[:]}.slice(lo, hi)
		p.add(t, part)
		if r.basic {
			t.products.Add(r.products(part))
		}
	})
	return r, nil
}

// products returns h·w for each draw.
func (r *importance) products(d draws) []float64 {
	w := make([]float64, len(d.logW))
	vec.Exp(w, d.logW)
	return floats.MulTo(w, w, r.Means[0].values(d.x, w))
}

// basicEstimate is Σh·w / n. It is judged by the tail of the terms and not of
// the weights, since a proposal that is aimed at a rare event leaves those uneven.
func (r *importance) basicEstimate(products tally.Moments, first draws) frame.Readout {
	const leastHits = 30
	var logs []float64
	for _, term := range r.products(first) {
		if term != 0 {
			logs = append(logs, math.Log(math.Abs(term)))
		}
	}
	h, se := r.Means[0], products.SE()
	if n := int64(len(logs)); n < leastHits || diag.ParetoK(logs, n) > diag.ParetoLimit(n) {
		se = math.NaN()
	}
	return h.Truth.Readout(h.Name, h.Label, products.Mean(), se).Noting("basic: Σh·w / n")
}

func (r *importance) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	needed := min(at.Done, paretoDraws)
	if r.asked.Any() {
		needed = min(at.Done, estimand.MostSorted)
	}
	var latest draws
	t, err := r.run.At(ctx, at.Done)
	err = cmp.Or(err, r.extend(ctx, &r.held, int64(len(r.held.logW)), needed), r.extend(ctx, &latest, max(at.Current+1-shownDraws, 0), at.InHand()+1))
	if err != nil {
		return frame.Frame{}, err
	}
	weights, held, last := t.means[0], r.held.first(needed), len(latest.logW)-1
	f := r.judge(weights, held, at.Done)
	r.report(&f, &t, held, at.Done)
	if r.basic {
		f.Readouts[0] = r.basicEstimate(t.products, held.first(paretoDraws))
	}
	average := weights.LogSum() - math.Log(float64(at.Done))
	f.Algorithm = at.Lines(
		frame.Line{Text: "draw θ ~ g", Live: r.Target.Write(latest.point(last)), Role: frame.Newest},
		frame.Line{Text: "weigh w ∝ f(θ)/g(θ)", Live: "w ∝ " + format.Number(math.Exp(latest.logW[last]-average)), Role: frame.Weight},
		frame.Line{Text: "Σh·w / Σw"})
	f.Caption = words.Say("importance", format.Int("n", at.Done), format.Int("ess", weights.ESS()))
	if r.Pictures {
		heavy := func(i int) bool { return latest.logW[i] > average }
		f.Panels = []frame.Panel{r.Scatter("the draws from g", latest.first(at.Current+1).x, Light, Heavy, heavy)}
	}
	return f, nil
}

func (r *importance) Columns() []string { return append(r.Problem.Columns(), "log_weight") }

func (r *importance) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	for block, i := range stream.ReplayAll(ctx, r.Sampler.Draw, at.Done) {
		emit(append(draws{x: block.X}.point(i), block.LogW[i]))
	}
	return ctx.Err()
}
