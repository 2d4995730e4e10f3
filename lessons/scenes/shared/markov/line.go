package markov

import (
	"context"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/run/chain"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

// Line is a target with one parameter, and what is asked of the chains on it.
type Line struct {
	F     dist.Density
	Truth validity.Truth
	Asked estimand.Set
}

// ReadLine reads the setting target, and those of estimand.Params.
func ReadLine(s *scene.Setup) (l Line, err error) {
	l.F = s.Density("target")
	l.Truth = validity.MeanOf(l.F)
	l.Asked, err = estimand.Read(s, l.F)
	if dist.Doubt(l.F) != nil {
		l.Asked.Exact = nil
	}
	return l, err
}

// Quantities are θ, with its histogram along x, and h(θ) if that is asked for.
func (l Line) Quantities(s *scene.Setup, x frame.Axis) []Quantity {
	all := []Quantity{{Series: chain.Coordinate("θ", 0, s.Histogram(x)), Column: "x", Truth: l.Truth, Quantile: l.Asked.Exact}}
	if h := l.Asked.H; h != nil {
		of := func(b *mcmc.Block, lo, hi int, scratch []float64) []float64 {
			h.Eval(scratch[:hi-lo], b.X[0][lo:hi])
			return scratch[:hi-lo]
		}
		all = append(all, Quantity{Series: chain.Series{Name: "h", Of: of}, Column: "h", Truth: l.Asked.Truth, Derived: true})
	}
	return all
}

// Answer adds to a frame the answers to what was asked.
func (l Line) Answer(ctx context.Context, f *frame.Frame, at scene.Moment, h *Health) error {
	asked, err := h.Quantiles(ctx, at, 0, l.Asked.QuantileSet)
	f.Warn(estimand.TailWarnings(asked, int64(h.Moves.N))...)
	if l.Asked.H != nil {
		asked = append([]frame.Readout{h.Mean(1, "estimate", l.Asked.Label())}, asked...)
	}
	estimand.Show(f, asked)
	return err
}
