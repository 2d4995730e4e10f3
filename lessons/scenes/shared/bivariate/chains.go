package bivariate

import (
	"context"
	"math"
	"strings"

	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/engine/run/chain"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/markov"
)

// Starts reads start and chains. Unless start is set, the first chain starts at
// the mode, and the others at quantiles far apart.
func (t *Target) Starts(s *scene.Setup) ([][]float64, error) {
	allowed := func(x []float64) bool { return num.Finite(t.F.LogDensity(x)) }
	return markov.Starts(s, len(t.Mode), func(number int) []float64 {
		x := make([]float64, len(t.Mode))
		// Nearer and nearer to the mode, until f is not far below it.
		for share := 1.0; number > 0 && share > 1e-3; share /= 2 {
			for i, mode := range t.Mode {
				x[i] = mode + share*(t.RoughQuantile(i, markov.Spread((number+i*(number/2))%markov.MostChains))-mode)
			}
			if allowed(x) && t.F.LogDensity(x) > t.F.LogDensity(t.Mode)-5*float64(len(x)) {
				return x
			}
		}
		return t.Mode
	}, allowed)
}

// Quantities returns what a chain records: each parameter, with its histogram
// along the map's axis unless that is nil, and then h if the scene has one.
func (t *Target) Quantities(s *scene.Setup, m *Map) (all []markov.Quantity, err error) {
	for i, p := range t.Parameters {
		var axis frame.Axis
		if m != nil {
			axis = m.Axes[i]
		}
		all = append(all, markov.Quantity{Series: chain.Coordinate(p.Name, i, s.Histogram(axis)), Column: p.Column, Truth: p.Truth, Quantile: t.Quantile(i)})
	}
	h, err := t.ReadH(s)
	if h == nil {
		return all, err
	}
	of := func(b *mcmc.Block, lo, hi int, scratch []float64) []float64 {
		x := make([][]float64, len(b.X))
		for i := range x {
			x[i] = b.X[i][lo:hi]
		}
		h.Eval(scratch[:hi-lo], x)
		return scratch[:hi-lo]
	}
	return append(all, markov.Quantity{Series: chain.Series{Name: "h", Of: of}, Column: "h", Truth: h.Truth, Derived: true}), nil
}

// Report adds to a frame what chains of those Quantities say: the means, the
// ESS, R-hat if there are several, and the quantiles that were asked for.
func (t *Target) Report(ctx context.Context, f *frame.Frame, at scene.Moment, h *markov.Health, set estimand.QuantileSet) error {
	var asked []frame.Readout
	var means []float64
	if i := len(t.Parameters); i < len(h.Averages) {
		asked = append(asked, h.Mean(i, "estimate", "mean of h"))
	}
	for i, p := range t.Parameters {
		mean := h.Mean(i, "mean"+p.Key, "mean "+p.Name)
		f.Readouts, means = append(f.Readouts, mean), append(means, mean.Value)
		quantiles, err := h.Quantiles(ctx, at, i, set)
		if err != nil {
			return err
		}
		for _, q := range quantiles {
			q.Name, q.Label = q.Name+p.Key, strings.TrimSuffix(q.Label, "point")+p.Name
			asked = append(asked, q)
		}
	}
	f.Readouts = append(f.Readouts, h.ESS())
	if len(h.Averages[0].Draws) > 1 {
		f.Readouts = append(f.Readouts, h.RHat())
	}
	for i, p := range t.Parameters {
		sd := frame.Number("sd"+p.Key, "sd "+p.Name, h.Averages[i].SD()).Against(t.SD(i)).ExactOr(t.NoSD(i))
		f.Readouts = append(f.Readouts, sd.In(frame.Estimate).Minor())
	}
	f.Readouts = append(f.Readouts, t.Coefficients("the mean", means)...)
	f.Warn(estimand.TailWarnings(asked, int64(h.Moves.N))...)
	estimand.Show(f, asked)
	return nil
}

// SD returns a parameter's true sd, which is NaN if that is unknown.
func (t *Target) SD(i int) float64 {
	if t.Exact == nil {
		return math.NaN()
	}
	return t.Exact.Marginals[i].SD()
}

// NoSD is the word for a true sd that is not finite.
func (t *Target) NoSD(i int) string {
	if math.IsInf(t.SD(i), 1) {
		return "∞"
	}
	return "unknown"
}
