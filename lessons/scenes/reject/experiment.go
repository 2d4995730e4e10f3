package reject

import (
	"context"
	"fmt"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/run/stream"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

// experiment is a run of darts under a cover: what every scene here is a view of.
type experiment struct {
	*scene.Setup
	scene.Drawer
	cover
	reject sample.Reject
	run    *stream.Run[summary]
	x      frame.Axis
	mean   validity.Truth
	asked  *estimand.Stream
	spread float64 // of the darts at one value
	share  float64 // of darts kept, exactly
	// show is the scene's view of a moment. Frame adds the answers to what was asked.
	show func(*state) frame.Frame
}

func newExperiment(s *scene.Setup, c cover, x frame.Axis) (*experiment, error) {
	asked, err := estimand.Read(s, c.f)
	x = picture.ToThresholds(x, c.f, asked.H)
	e := &experiment{Setup: s, cover: c, reject: c.sampler(s.Key), x: x, mean: validity.MeanOf(c.f), share: c.acceptance()}
	if dist.IsDiscrete(c.g) {
		e.spread = 0.6 * picture.Spacing(picture.Places(c.g, x))
	}
	clips := c.clips()
	e.run = stream.Draws(summary{Accepted: sample.Accepted{Shape: s.Histogram(e.x)}}, e.reject.Throw, func(t *summary, d *sample.Darts, lo, hi int) {
		t.Gather(d, lo, hi)
		for i := lo; i < hi && clips; i++ {
			if d.Ratio[i] > 1 {
				t.over++
			}
		}
	})
	e.asked = estimand.Follow(asked, e.reject.Throw, func(d *sample.Darts, lo, hi int) (x, _ []float64) { return d.KeptBetween(lo, hi), nil })
	e.Drawer = scene.Rows(e.reject.Throw, keptRow, "x")
	return e, err
}

func keptRow(row []float64, d *sample.Darts, i int) []float64 {
	return append(row, d.KeptBetween(i, i+1)...)
}

// state is a run at one moment: what its darts come to, the dart in hand, and the readouts that any scene may show.
type state struct {
	scene.Moment
	summary
	dart               dart
	share, mean, count frame.Readout
	warnings           []frame.Warning
}

func (e *experiment) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	sums, err := e.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	kept, thrown := sums.Kept.N, float64(at.Done)
	now := &state{Moment: at, summary: sums, dart: e.replay(e.reject, at.InHand(), at.InHand()+1)[0]}
	now.share = validity.Share("acceptance", "kept", kept, thrown, e.share).ExactOr("unknown")
	now.count = frame.Number("kept", "draws kept", kept).As(frame.Count)
	now.mean, now.warnings = estimand.Mean(e.mean, "mean", "mean", sums.Kept, !e.clips())
	faults := e.warnings()
	if faults == nil && thrown >= 1000 && kept < min(100, thrown/100) {
		faults = validity.Warn("few_kept", fmt.Sprintf("Only %s of %s darts are kept, too few to go by. Shape g more like f.",
			format.Count(kept), format.Count(thrown)))
	}
	if faults != nil {
		now.warnings = slices.Concat(faults, e.mean.Warnings)
	}
	f := e.show(now)
	f.Panels = picture.Discrete(e.f, f.Panels)
	err = e.asked.Answer(ctx, &f, at.Done, !e.clips())
	return f, err
}

// summary is the kept darts, and how many darts fell where f is above the envelope.
type summary struct {
	sample.Accepted
	over float64
}

func (s *summary) Merge(next *summary) {
	s.Accepted.Merge(&next.Accepted)
	s.over += next.over
}

// dart is one proposal.
type dart struct {
	y, u, ratio float64
	x           float64 // where it is drawn
	envelope    float64 // M·g(Y)
	kept        bool
}

// replay makes the darts from `from` up to `to` again.
func (e *experiment) replay(reject sample.Reject, from, to int64) (darts []dart) {
	var y []float64
	for block, i := range stream.Replay(reject.Throw, from, to) {
		y = append(y, block.Y[i])
		darts = append(darts, dart{y: block.Y[i], u: block.U[i], ratio: block.Ratio[i], kept: block.Kept[i] == 1})
	}
	for i, density := range dist.PDF(e.g, y) {
		darts[i].envelope = e.m * density
		// Darts at one value of a discrete law are spread out, so that they can be told apart.
		darts[i].x = darts[i].y + e.spread*(picture.Jitter(max(from, 0)+int64(i))-0.5)
	}
	return darts
}

// test returns the line that compares the dart's U with f/(M·g), both times a scale.
func (d dart) test(text string, scale float64) frame.Line {
	sign, role := " > ", frame.Rejected
	if d.kept {
		sign, role = " ≤ ", frame.Accepted
	}
	return frame.Line{Text: text, Live: format.Number(scale*d.u) + sign + format.Number(scale*d.ratio), Role: role}
}

// verdict returns the line that says what became of the dart.
func (d dart) verdict(text string) frame.Line {
	if d.kept {
		return frame.Line{Text: text, Live: "kept", Role: frame.Accepted}
	}
	return frame.Line{Text: text, Live: "thrown away", Role: frame.Rejected}
}
