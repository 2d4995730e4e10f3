// Package importance holds the scenes of the importance sampling lesson.
package importance

import (
	"context"
	"math"

	"carlo/engine/dist"
	"carlo/engine/run/stream"
	"carlo/engine/sample"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

// The lines of the algorithm.
const (
	drawX = iota
	weigh
	average
	lines
)

// experiment is an importance sampler, and what is known of it before any draw.
type experiment struct {
	*scene.Setup
	sampler sample.Importance
	truth   validity.Truth
	asked   *estimand.Stream
	// quantileFaults say why the weighted draws do not stand for all of f, as quantiles need.
	quantileFaults []frame.Warning
}

// newSampler takes the basic estimator if both densities are normalised and it
// is not told otherwise. A proposal aimed at a tail alone needs that estimator
// too, and is normalised for it.
func newSampler(s *scene.Setup, selfNormalise bool) sample.Importance {
	f, g := s.Density("target"), s.Density("proposal")
	if !selfNormalise && dist.Normalised(f) && !dist.Normalised(g) && !g.Support().Covers(f.Support()) {
		g = dist.Scaled(g, -g.LogConstant())
	}
	return sample.Importance{F: f, G: g, H: s.Formula("h"), Key: s.Key,
		SelfNormalised: selfNormalise || !dist.Normalised(f) || !dist.Normalised(g)}
}

func newExperiment(s *scene.Setup, selfNormalise bool) (experiment, error) {
	e := experiment{Setup: s, sampler: newSampler(s, selfNormalise)}
	if _, err := estimand.ReadH(s, e.sampler.F); err != nil {
		return e, err
	}
	quantiles, err := estimand.ReadQuantiles(s, e.sampler.F)
	e.truth, e.asked = validity.Weighting(e.sampler), estimand.FollowWeighted(quantiles, e.sampler.Draw)
	if quantiles.Any() {
		e.quantileFaults = validity.OfWeight(e.sampler).Warnings
	}
	return e, err
}

// answer adds to a frame the quantiles of the first n weighted draws.
func (e *experiment) answer(ctx context.Context, f frame.Frame, n int64) (frame.Frame, error) {
	f.Panels = picture.Discrete(e.sampler.F, f.Panels)
	if e.asked.Levels != nil {
		f.Warn(e.quantileFaults...)
	}
	err := e.asked.Answer(ctx, &f, n, e.quantileFaults == nil)
	return f, err
}

// logConstant is the log of the factor by which f̃/g̃ exceeds f/g.
func logConstant(s sample.Importance) float64 { return s.F.LogConstant() - s.G.LogConstant() }

// weightsAt returns f/g, with both normalised so that it fits on a screen.
func (e *experiment) weightsAt(x []float64) []float64 {
	w := make([]float64, len(x))
	e.sampler.LogWeights(w, x, make([]float64, len(x)))
	for i, constant := 0, logConstant(e.sampler); i < len(w); i++ {
		w[i] = math.Exp(w[i] - constant)
	}
	return w
}

// drawn returns the draws from `from` (or 0) up to `to`.
func drawn(s sample.Importance, from, to int64) (x []float64) {
	for block, i := range stream.Replay(s.Draw, from, to) {
		x = append(x, block.X[i])
	}
	return x
}

// mass turns the curve of f into that of |h|·f: where the answer lies.
func (e *experiment) mass(f frame.Curve) frame.Curve {
	c := picture.Function(frame.Weight, "|h|·f", f.X, e.sampler.H.Eval)
	for i, h := range c.Y {
		c.Y[i] = math.Abs(h) * f.Y[i]
		if !(c.Y[i] > 0) {
			c.Y[i] = 0
		}
	}
	return c
}

// cloud returns a sampler's newest draws, scattered under its proposal.
func cloud(role frame.Role, s sample.Importance, at scene.Moment, most int64) frame.Points {
	x := drawn(s, at.Current+1-most, at.Current+1)
	return frame.Points{Role: role, X: x, Y: picture.Cloud(s.G, x, at.Current+1-int64(len(x))), Small: at.Current >= 30}
}
