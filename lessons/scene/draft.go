package scene

import (
	"cmp"
	"context"
	"math"

	"carlo/lessons/frame"
)

// Draft is Open without the exact values that are slow to find. If it left any
// out, the instance is Pending. Its draws are those that Open would give.
func (s *Scene) Draft(spec Spec) (*Instance, error) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return s.open(ctx, spec, true)
}

// Complete returns a draft with its exact values. Finding them may show that
// the settings mean nothing, and then it fails as Open would have.
func (t *Instance) Complete(ctx context.Context) (*Instance, error) {
	if !t.Pending {
		return t, nil
	}
	complete, err := t.Scene.open(ctx, t.Spec, true)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return complete, nil
}

// ExactContext is for work in Start that finds exact values and may be slow.
// When it ends, as in a Draft it already has, Start should go on with those
// values unknown. The draws must not depend on them.
func (s *Setup) ExactContext() context.Context {
	s.pending = s.ctx.Err() != nil
	return s.ctx
}

// markPending says of a draft's unknown values that they are to come. Its
// error bars, warnings and conclusion wait for them too.
func markPending(f *frame.Frame, at Moment) {
	const unknown, notYet = "unknown", "not yet"
	readouts := make([]frame.Readout, len(f.Readouts))
	for i, r := range f.Readouts {
		r.SE = math.NaN()
		if r.Instead == unknown {
			r.Instead = notYet
		}
		if r.ExactInstead == unknown {
			r.ExactInstead = notYet
		}
		readouts[i] = r
	}
	f.Readouts, f.Warnings = readouts, nil
	if at.AtRest {
		f.Caption = "Working out the exact values. Error bars and warnings come with them."
	}
}
