package joint

import (
	"context"
	"math"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/num"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

// paretoDraws is how many of a run's first weights Pareto k is fitted to.
const paretoDraws = 10_000

// draws is weighted points that are held in memory.
type draws struct {
	x    [][]float64 // by coordinate
	logW []float64
}

// extend makes the draws from `from` up to `to` again, and adds them to d.
func (p *Problem) extend(ctx context.Context, d *draws, from, to int64) error {
	if d.x == nil {
		d.x = make([][]float64, p.Target.F.Dim())
	}
	block := new(sample.Points)
	for span := range stream.Blocks(from, to) {
		if ctx.Err() != nil {
			break
		}
		p.Sampler.Draw(block, span.Block)
		for j := range d.x {
			d.x[j] = append(d.x[j], block.X[j][span.Lo:span.Hi]...)
		}
		d.logW = append(d.logW, block.LogW[span.Lo:span.Hi]...)
	}
	return ctx.Err()
}

func (d draws) slice(lo, hi int) draws {
	part := draws{logW: d.logW[lo:hi]}
	for _, x := range d.x {
		part.x = append(part.x, x[lo:hi])
	}
	return part
}

// first returns the first n draws, or all if there are fewer.
func (d draws) first(n int64) draws { return d.slice(0, min(int(n), len(d.logW))) }

// point returns draw i.
func (d draws) point(i int) (point []float64) {
	for _, x := range d.x {
		point = append(point, x[i])
	}
	return point
}

// values returns the function at each draw, or 0 where the weight w is, since it need not be defined there.
func (m Mean) values(x [][]float64, w []float64) []float64 {
	h := make([]float64, len(w))
	m.Eval(h, x)
	for i := range h {
		if w[i] == 0 {
			h[i] = 0
		}
	}
	return h
}

// sums holds the self-normalised estimate of each Mean, and the terms h·w of the basic estimate of the first.
type sums struct {
	means    [mostParameters + 1]tally.Weighted
	products tally.Moments
}

func (t *sums) Merge(next *sums) {
	for i := range t.means {
		t.means[i].Merge(&next.means[i])
	}
	t.products.Merge(&next.products)
}

func (p *Problem) add(t *sums, d draws) {
	top := vec.Max(d.logW)
	if math.IsInf(top, -1) {
		return
	}
	w, scratch := make([]float64, len(d.logW)), make([]float64, len(d.logW))
	vec.Affine(w, 1, d.logW, -top)
	vec.Exp(w, w)
	for j, m := range p.Means {
		part := tally.Weigh(m.values(d.x, w), w, top, scratch)
		t.means[j].Merge(&part)
	}
}

// judge starts a frame with what n weights say of the sampler and of ∫f̃. held has the first of them.
func (p *Problem) judge(weights tally.Weighted, held draws, n int64) frame.Frame {
	const enough = 100 // before this, poor weights are no news
	f, ess, logW := frame.Frame{Warnings: p.Faults}, weights.ESS(), held.first(paretoDraws).logW
	k := diag.ParetoK(logW, int64(len(logW)))
	switch {
	case n < enough:
	case math.IsNaN(ess):
		f.Warn(validity.NoWeight)
	case validity.Collapsed(ess, float64(n)):
		f.Warn(validity.Collapse(ess, float64(n)))
	case k > diag.ParetoLimit(int64(len(logW))):
		f.Warn(frame.Warning{Code: "pareto_k", Text: "A few weights rule (Pareto k is " + format.Fixed(k, 2) + "): g needs heavier tails."})
	}
	constant := frame.Number("log_constant", "log ∫f̃", weights.LogSum()-math.Log(float64(n))).Against(p.LogConstant())
	if f.Warnings == nil && n >= enough {
		constant.SE = math.Sqrt(1/ess - 1/float64(n))
	}
	f.Readouts = []frame.Readout{
		frame.Number("ess", "ESS", ess).As(frame.Count).In(frame.Weight),
		frame.Number("pareto_k", "Pareto k̂", k).In(frame.Weight).Minor(),
		constant.ExactOr("unknown").Minor().Noting("the log of the average weight"),
	}
	return f
}

// LogConstant is the true log ∫f̃, which for a model is the log evidence. It is NaN if that is unknown.
func (p *Problem) LogConstant() float64 {
	if p.Target.Exact == nil {
		return math.NaN()
	}
	return p.Target.Exact.LogConstant
}

// report puts the means and quantiles ahead of a frame's readouts. held has the draws
// for the quantiles. Estimates get error bars unless the frame warns of the weights.
func (p *Problem) report(f *frame.Frame, t *sums, held draws, n int64) {
	const leastESS = 30
	ess := t.means[0].ESS()
	sound := len(f.Warnings) == len(p.Target.Warnings()) && ess >= leastESS
	var means, quantiles []frame.Readout
	for j, m := range p.Means {
		truth, se := m.Truth, math.NaN()
		if sound {
			se = t.means[j].SE()
		}
		if sound && math.IsNaN(se) && num.Finite(truth.Mean) {
			truth = truth.After(n, se)
		}
		f.Warn(truth.Warnings...)
		means = append(means, truth.Readout(m.Name, m.Label, t.means[j].Mean(), se).Expecting(truth.SD/math.Sqrt(ess)))
	}
	if p.asked.Any() {
		quantiles = estimand.FromFirst(p.Quantiles(held.x, diag.Normalise(held.logW), sound), n)
		f.Warn(estimand.TailWarnings(quantiles, n)...)
	}
	f.Readouts = slices.Concat(means, quantiles, f.Readouts)
}
