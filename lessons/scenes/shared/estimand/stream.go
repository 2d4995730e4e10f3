package estimand

import (
	"context"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// MostSorted is the most draws that are held in memory to find quantiles.
const MostSorted = 1_000_000

// Stream answers a Set from a sampler's independent draws. It makes them again
// for itself, so that a run that asks nothing pays nothing.
type Stream struct {
	Set
	mean  *stream.Run[tally.Moments]
	first func(n int64) (x, logW []float64)

	// The quantiles of the first `sorted` draws.
	sorted    int64
	sound     bool
	quantiles []frame.Readout
}

// Follow returns the Stream of a sampler. fill makes a block, and draws picks
// out those from lo up to hi that count, with their log weights if they have
// any. A weighted sampler estimates the mean of h itself, so e.H must be nil.
func Follow[B any](e Set, fill func(b *B, block int64), draws func(b *B, lo, hi int) (x, logW []float64)) *Stream {
	type terms struct {
		block B
		h     sample.Column
	}
	s := &Stream{Set: e, sorted: -1}
	s.mean = stream.Draws(tally.Moments{}, func(t *terms, block int64) { fill(&t.block, block) }, func(m *tally.Moments, t *terms, lo, hi int) {
		x, _ := draws(&t.block, lo, hi)
		e.H.Eval(t.h[:len(x)], x)
		m.Add(t.h[:len(x)])
	})
	s.first = func(n int64) (allX, allLogW []float64) {
		b := new(B)
		for span := range stream.Blocks(0, n) {
			fill(b, span.Block)
			x, logW := draws(b, span.Lo, span.Hi)
			allX, allLogW = append(allX, x...), append(allLogW, logW...)
		}
		return allX, allLogW
	}
	return s
}

// Answer adds to a frame what the first n draws say. sound is false if they are known not to follow the target.
func (s *Stream) Answer(ctx context.Context, f *frame.Frame, n int64, sound bool) error {
	var readouts []frame.Readout
	if s.H != nil {
		m, err := s.mean.At(ctx, n)
		if err != nil {
			return err
		}
		mean, warnings := Mean(s.Truth, "estimate", s.Label(), m, sound)
		readouts = append(readouts, mean.Noting("the mean of h"))
		f.Warn(warnings...)
	}
	if s.Any() {
		s.sort(min(n, MostSorted), sound)
		readouts = append(readouts, FromFirst(s.quantiles, n)...)
		f.Warn(TailWarnings(s.quantiles, n)...)
	}
	Show(f, readouts)
	return nil
}

func (s *Stream) sort(n int64, sound bool) {
	if n == s.sorted && sound == s.sound {
		return
	}
	x, w := s.first(n)
	if w != nil {
		w = diag.Normalise(w)
	}
	s.sorted, s.sound, s.quantiles = n, sound, s.OfDraws(x, w, sound)
}

// FromFirst notes on the quantiles of a run of n draws that they come from MostSorted of them.
func FromFirst(quantiles []frame.Readout, n int64) []frame.Readout {
	quantiles = slices.Clone(quantiles)
	for i, r := range quantiles {
		if n > MostSorted && r.Note == "" {
			quantiles[i].Note = "from the first " + format.Count(MostSorted) + " draws"
		}
	}
	return quantiles
}

// Show puts what was asked for ahead of a frame's own readouts, but after its
// estimate. Details, such as a table of frequencies, go last.
func Show(f *frame.Frame, readouts []frame.Readout) {
	after := slices.IndexFunc(f.Readouts, func(r frame.Readout) bool { return r.Name == "estimate" })
	details := slices.IndexFunc(readouts, func(r frame.Readout) bool { return r.Detail })
	if details < 0 {
		details = len(readouts)
	}
	f.Readouts = slices.Concat(f.Readouts[:after+1], readouts[:details], f.Readouts[after+1:], readouts[details:])
	Tabulate(f)
}

// FollowWeighted returns the Stream of an importance sampler's quantiles.
func FollowWeighted(q QuantileSet, fill func(p *sample.Particles, block int64)) *Stream {
	return Follow(Set{QuantileSet: q}, fill, func(p *sample.Particles, lo, hi int) (x, logW []float64) { return p.X[lo:hi], p.LogW[lo:hi] })
}
