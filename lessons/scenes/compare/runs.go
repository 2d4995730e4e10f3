package compare

import (
	"math"

	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/engine/vec"
)

// Each draw, dart, parent or iteration costs one value of f̃, or of F⁻¹. The
// engine may work some out twice to save memory or time, which is not charged.

// estimates are a run's answers at the end of each stage.
type estimates [stages]float64

// scratch is the memory that one core reuses from run to run.
type scratch struct {
	inverted  sample.Inverted
	darts     sample.Darts
	parents   sample.Population
	resampler sample.Resampler
	drawn     sample.Parents
	kernel    *mcmc.Metropolis
	block     *mcmc.Block
	src       rng.Source
	kept, h   sample.Column
	chain     []float64
}

// eachStage asks for the estimate after each stage in which there are draws, given
// the numbers of draws at its start and end.
func eachStage(draws [stages]int, estimate func(from, to int) float64) (e estimates) {
	from := 0
	for stage, to := range draws {
		e[stage] = math.NaN()
		if to > 0 {
			e[stage], from = estimate(from, to), to
		}
	}
	return e
}

// average follows the mean of h over the draws that a block sampler makes and keeps.
func (f *problem) average(w *scratch, draws [stages]int, fill func(block int64), kept func(lo, hi int) []float64) estimates {
	var mean tally.Moments
	return eachStage(draws, func(from, to int) float64 {
		for span := range stream.Blocks(int64(from), int64(to)) {
			if span.Lo == 0 {
				fill(span.Block)
			}
			x := kept(span.Lo, span.Hi)
			f.h.Eval(w.h[:len(x)], x)
			mean.Add(w.h[:len(x)])
		}
		return mean.Mean()
	})
}

func (f *problem) invert(w *scratch, key rng.Key, draws [stages]int) estimates {
	s := sample.Invert{F: f.f, Key: key}
	return f.average(w, draws, func(block int64) { s.Draw(&w.inverted, block) },
		func(lo, hi int) []float64 { return w.inverted.X[lo:hi] })
}

func (f *problem) reject(w *scratch, s sample.Reject, draws [stages]int) estimates {
	return f.average(w, draws, func(block int64) { s.Throw(&w.darts, block) },
		func(lo, hi int) []float64 { return vec.Keep(w.kept[:], w.darts.Y[lo:hi], w.darts.Kept[lo:hi]) })
}

// importance is self-normalised, since no other method is told f's constant.
func (f *problem) importance(key rng.Key) sample.Importance {
	return sample.Importance{F: f.f, G: f.g, H: f.h, SelfNormalised: true, Key: key}
}

func (f *problem) weigh(w *scratch, key rng.Key, draws [stages]int) estimates {
	s := f.importance(key)
	var sums sample.WeightedSums
	return eachStage(draws, func(from, to int) float64 {
		for span := range stream.Blocks(int64(from), int64(to)) {
			if span.Lo == 0 {
				s.Draw(&w.drawn.Particles, span.Block)
			}
			s.Gather(&sums, &w.drawn.Particles, span.Lo, span.Hi)
		}
		return sums.Weighted.Mean()
	})
}

// resample starts again for each stage, as SIR needs all of its parents before it picks.
func (f *problem) resample(w *scratch, key rng.Key, draws [stages]int) estimates {
	return eachStage(draws, func(_, n int) float64 {
		sample.SIR{F: f.f, G: f.g, H: f.h, N: n, Key: key}.WeighAgain(&w.parents, &w.drawn.Particles)
		w.resampler.Reset(&w.parents, sample.Multinomial)
		return w.resampler.Offspring(&w.drawn).Mean()
	})
}

// walk pays for the first tenth of the chain, and drops it as burn-in.
func (f *problem) walk(w *scratch, key rng.Key, draws [stages]int) estimates {
	if w.kernel == nil {
		w.kernel, w.block = mcmc.NewMetropolis(f.f, mcmc.RandomWalk{Step: f.step}), mcmc.NewBlock(1)
	}
	state := mcmc.Start(w.kernel.F, []float64{f.start})
	w.chain = w.chain[:0]
	return eachStage(draws, func(_, n int) float64 {
		for len(w.chain) < n {
			key.Open(&w.src, rng.Propose, int64(len(w.chain)/rng.BlockSize))
			w.block.Fill(w.kernel, &w.src, &state)
			f.h.Eval(w.h[:], w.block.X[0])
			w.chain = append(w.chain, w.h[:]...)
		}
		kept := w.chain[n/10 : n]
		return vec.Sum(kept) / float64(len(kept))
	})
}
