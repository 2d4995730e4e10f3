package mh

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

// lineParams adds to a scene's own parameters those of any chain on one parameter.
func lineParams(own ...scene.Param) []scene.Param {
	return estimand.Params(markov.Params(own, markov.ProposalParam)...)
}

var targetParam = scene.Param{Name: "target", Kind: scene.Density, Help: "the density f that we want draws from; its constant is never used"}

// stepParam is the size of a proposed jump. auto says what it is when left to the scene.
func stepParam(auto string) scene.Param {
	return scene.Param{Name: "step", Default: "auto", Auto: "auto", Min: 1e-12, Max: 1e12, Lo: 0.01, Hi: 500, Help: "the sd of a proposed jump; auto is " + auto}
}

// line is chains on a target with one parameter, and what is asked of them.
type line struct {
	*scene.Setup
	*markov.Chains
	markov.Line
	// sd is f's own, where that of Truth is NaN if the chain allows no error bar.
	sd   float64
	walk walk
	// draw words the first line of the algorithm.
	draw   string
	starts [][]float64
	// x is the axis of θ, along which the draws are counted.
	x frame.Axis
}

func newLine(s *scene.Setup) (*line, error) {
	target, err := markov.ReadLine(s)
	return &line{Setup: s, Line: target, sd: target.Truth.SD, x: picture.Across(target.F).Titled("θ")}, err
}

// distrust withholds every error bar.
func (l *line) distrust(code, text string) {
	distrust(&l.Truth, code, text)
	distrust(&l.Asked.Truth, code, text)
}

func distrust(t *validity.Truth, code, text string) {
	if t.HasErrorBar() {
		t.SD, t.Warnings = math.NaN(), append(t.Warnings, frame.Warning{Code: code, Text: text})
	}
}

// readStarts reads the setting start. Unless that is set, chain i starts at auto(i).
func (l *line) readStarts(auto func(i int) float64) (err error) {
	l.starts, err = markov.Starts(l.Setup, 1, func(i int) []float64 { return []float64{auto(i)} }, func(x []float64) bool { return canStart(l.F, x[0]) })
	return err
}

// from starts a lone chain at x, and several far apart.
func from(s *scene.Setup, x float64) func(i int) float64 {
	return func(i int) float64 {
		if s.Whole("chains") == 1 {
			return x
		}
		return validStart(s.Density("target"), markov.Spread(i))
	}
}

// run returns chains of the random walk with this step.
func (l *line) run(step float64) *markov.Chains {
	return metropolis(l.Setup, l.F, l.walk.proposal(step), l.starts, l.Line.Quantities(l.Setup, l.x))
}

func metropolis(s *scene.Setup, f dist.Target, q mcmc.Proposal, starts [][]float64, quantities []markov.Quantity) *markov.Chains {
	var states []mcmc.State
	for _, x := range starts {
		states = append(states, mcmc.Start(f, x))
	}
	return markov.New(s, func() mcmc.Kernel { return mcmc.NewMetropolis(dist.Clone(f), q) }, states, quantities...)
}

// move returns a recent iteration of the first chain.
func (l *line) move(iteration int64) move { return move{l.Group[0].Iteration(iteration)} }

// frame begins a frame with the scene's own readouts, and the answers to what was asked.
func (l *line) frame(ctx context.Context, at scene.Moment, h *markov.Health, readouts ...frame.Readout) (frame.Frame, error) {
	f := frame.Frame{Algorithm: at.Lines(l.move(at.Current).lines(l.draw)...), Readouts: readouts, Warnings: h.Warnings()}
	err := l.Answer(ctx, &f, at, h)
	return f, err
}

func (l *line) variance(h *markov.Health) frame.Readout {
	r := frame.Number("variance", "variance", h.Averages[0].Variance()).ExactOr("unknown").In(frame.Estimate)
	if math.IsInf(l.sd, 1) {
		r = r.ExactOr("none")
	}
	return r.Against(l.sd * l.sd)
}

// traces returns every chain's path, and the first one's proposal while that is in hand.
func (l *line) traces(at scene.Moment, time frame.Axis) []frame.Mark {
	marks := l.Traces(at, 0, time)
	if m := l.move(at.Current); at.Shows(propose) && !at.Shows(record) {
		marks = append(marks, frame.Point(m.proposal(at), float64(at.Current+1), m.Proposed[0]))
	}
	return marks
}

// bars returns the histogram of some chains' draws.
func (l *line) bars(role frame.Role, c *markov.Chains) frame.Bars {
	shape := c.Shape(0)
	return picture.Pile(picture.Sample(role, l.F, shape, shape.Total), shape.Total, markov.FullPile)
}

// histogram sets some chains' draws under f.
func (l *line) histogram(title string, role frame.Role, c *markov.Chains) frame.Panel {
	p := picture.Fit(title, l.x, l.bars(role, c), picture.Density(frame.Target, "f", l.F, l.x))
	p.Y.Bare = true
	return p
}

// width is f's sd if it is normal, and a like measure of any other.
func width(f dist.Density) float64 {
	// One value can hold most of a discrete law.
	for _, tail := range []float64{0.25, 0.025, 1e-3, 1e-6} {
		if w := dist.QuantileAt(f, 1-tail) - dist.QuantileAt(f, tail); w > 0 {
			return w / num.Round(-2*distuv.UnitNormal.Quantile(tail), 4)
		}
	}
	return 1
}

// peak returns f's highest interior mode or, if it has none, its median.
func peak(f dist.Density) float64 {
	if modes := dist.Modes(f); len(modes) > 0 && canStart(f, modes[0]) {
		return modes[0]
	}
	return validStart(f, 0.5)
}

// canStart reports whether f is neither 0 nor infinite at x.
func canStart(f dist.Density, x float64) bool { return num.Finite(dist.LogAt(f, x)) }

// validStart returns f's u-quantile, or one a little way off if a chain cannot start there.
func validStart(f dist.Density, u float64) float64 {
	if x := dist.QuantileAt(f, u); canStart(f, x) {
		return x
	}
	return dist.QuantileAt(f, 0.9*u+0.043)
}
