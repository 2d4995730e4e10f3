package importance

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/diag"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// paretoDraws is how many of a run's first weights Pareto k is fitted to.
const paretoDraws = 10_000

// summary is what a run's draws come to. The histograms and the range are kept only for pictures.
type summary struct {
	sample.WeightedShape
	unweighted tally.Histogram
	lo, hi     float64
	// hits counts the draws with h ≠ 0, in the runs that ask for it.
	hits float64
}

func (s *summary) Merge(next *summary) {
	s.WeightedShape.Merge(&next.WeightedShape)
	s.unweighted.Merge(&next.unweighted)
	s.lo, s.hi, s.hits = min(s.lo, next.lo), max(s.hi, next.hi), s.hits+next.hits
}

// longRun is an experiment that is one run.
type longRun struct {
	experiment
	scene.Drawer
	run *stream.Run[summary]
	// settledK is Pareto k once it has all its draws.
	settledK func() float64
}

// newLongRun makes its histograms along x.
func newLongRun(e experiment, x frame.Axis, countHits bool) longRun {
	r := longRun{experiment: e, run: e.summarise(e.sampler, x, countHits)}
	r.Drawer = scene.Rows(e.sampler.Draw, func(row []float64, p *sample.Particles, i int) []float64 { return append(row, p.X[i], p.LogW[i]) }, "x", "log_weight")
	r.settledK = sync.OnceValue(func() float64 { return e.paretoK(paretoDraws) })
	return r
}

func (e *experiment) summarise(s sample.Importance, x frame.Axis, countHits bool) *stream.Run[summary] {
	empty := summary{unweighted: e.Histogram(x), lo: math.Inf(1), hi: math.Inf(-1)}
	empty.Shape = empty.unweighted
	return stream.Draws(empty, s.Draw, func(t *summary, p *sample.Particles, lo, hi int) {
		s.GatherShape(&t.WeightedShape, p, lo, hi)
		if e.Pictures {
			t.unweighted.Add(p.X[lo:hi])
			t.lo, t.hi = min(t.lo, floats.Min(p.X[lo:hi])), max(t.hi, vec.Max(p.X[lo:hi]))
		}
		if countHits {
			t.hits += float64(floats.Count(func(h float64) bool { return h != 0 }, p.H[lo:hi]))
		}
	})
}

// runningEstimate follows a run's estimate, moved by so many of its own errors.
func runningEstimate(s sample.Importance, run *stream.Run[summary], n int64, now *summary, errors float64) frame.Curve {
	return picture.RunningEstimate(run, n, now, func(t *summary, _ float64) float64 {
		value, se := s.Estimate(&t.WeightedSums)
		if errors == 0 { // se may be NaN
			return value
		}
		return value + errors*se
	})
}

// inHand returns the current draw and its weight.
func (r *longRun) inHand(at scene.Moment) (x, w float64) {
	block, i := stream.One(r.sampler.Draw, at.InHand())
	return block.X[i], r.weightsAt(block.X[i : i+1])[0]
}

// report returns a frame with the algorithm, the estimate and the warnings.
func (r *longRun) report(at scene.Moment, now *summary) frame.Frame {
	value, se := r.sampler.Estimate(&now.WeightedSums)
	truth := r.truth.AfterWeighted(at.Done, se, now.Weighted.ESS())
	x, w := r.inHand(at)
	name, formula, is := "basic", "Σh·w / n", " = "
	if r.sampler.SelfNormalised {
		name, formula, is = "self-normalised", "Σh·w / Σw", " ∝ "
	}
	return frame.Frame{
		Algorithm: at.Lines(
			frame.Line{Text: "draw X ~ g", Live: "X = " + format.Number(x), Role: frame.Newest},
			frame.Line{Text: "weigh w" + is + "f/g", Live: format.Number(w), Role: frame.Weight},
			frame.Line{Text: formula, Live: format.Number(value), Role: frame.Estimate},
		),
		Readouts: []frame.Readout{truth.Readout("estimate", "mean of h", value, se).Noting(name + ": " + formula)},
		Warnings: truth.Warnings,
	}
}

func (s *summary) essReadout() frame.Readout {
	return frame.Number("ess", "ESS", s.Weighted.ESS()).As(frame.Count).In(frame.Weight)
}

func (r *longRun) paretoReadout(n int64) frame.Readout {
	k := frame.Number("pareto_k", "Pareto k̂", math.NaN()).In(frame.Weight).Minor()
	if n > paretoDraws {
		k.Value, k.Note = r.settledK(), "from the first "+format.Count(paretoDraws)+" weights"
	} else {
		k.Value, k.Note = r.paretoK(n), "above 0.7 would mean that a few weights rule"
	}
	return k
}

func (e *experiment) paretoK(n int64) float64 {
	logW := make([]float64, 0, n)
	for block, i := range stream.Replay(e.sampler.Draw, 0, n) {
		logW = append(logW, block.LogW[i])
	}
	return diag.ParetoK(logW, n)
}
