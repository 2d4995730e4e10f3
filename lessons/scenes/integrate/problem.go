// Package integrate holds the scenes of the Monte Carlo integration lesson.
package integrate

import (
	"context"
	"math"
	"regexp"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

const (
	ripples = "(cos(50x)+sin(20x))^2"
	unit    = "uniform(0,1)"
	// posterior follows one observation, 2.5, with a normal likelihood and a standard Cauchy prior.
	posterior = "exp(-(x-2.5)^2/2)/(1+x^2)"
)

// The lines of the algorithm.
const (
	drawX = iota
	evaluate
	average
	lines
)

// problem is an integral ∫h·f, and what is known of it before any draw.
type problem struct {
	*scene.Setup
	sampler sample.Average
	truth   validity.Truth
	asked   *estimand.Stream
}

func newProblem(s *scene.Setup, f dist.Density) (problem, error) {
	p := problem{Setup: s, sampler: sample.Average{F: f, H: s.Formula("h"), Key: s.Key}}
	quantiles, err := estimand.ReadQuantiles(s, f)
	if err != nil {
		return p, err
	}
	p.asked = estimand.Follow(estimand.Set{QuantileSet: quantiles}, p.sampler.Draw,
		func(t *sample.Terms, lo, hi int) (x, _ []float64) { return t.X[lo:hi], nil })
	p.truth, err = estimand.ReadH(s, f)
	if dist.Doubt(f) != nil {
		p.truth.Warnings = validity.RoughDraws
	}
	return p, err
}

// drawer makes one block of a run's terms.
type drawer = func(t *sample.Terms, block int64)

func (p *problem) drawerFor(key rng.Key) drawer {
	a := p.sampler
	a.Key = key
	return a.Draw
}

func (p *problem) hasMean() bool { return !math.IsNaN(p.truth.Mean) }

// estimate sets a run's average beside the truth, with an error bar only if
// the run has earned one.
func estimate(truth validity.Truth, m tally.Moments) (frame.Readout, []frame.Warning) {
	r, warnings := estimand.Mean(truth, "estimate", "average", m, true)
	if m.N > 0 && !num.Finite(m.Mean()) {
		return r.Or("overflows"), append(warnings, frame.Warning{Code: "overflow",
			Text: "A draw made h too large for the computer's arithmetic, so this run has no average."})
	}
	return r, warnings
}

// errorReadout gives σ/√n, the standard deviation of the average of n terms.
func errorReadout(truth validity.Truth, n float64) frame.Readout {
	r := frame.Number("true_error", "exact s.e.", truth.SD/math.Sqrt(n)).In(frame.Exact).Noting("σ/√n, where σ is the exact sd of one term")
	switch {
	case math.IsInf(truth.SD, 1):
		return r.Or("infinite")
	case math.IsNaN(truth.SD):
		return r.Or("unknown")
	}
	return r.Or(format.Undefined)
}

var drawnVariable = regexp.MustCompile(`\bX\b`)

// finish adds the quantiles of n draws to a frame, and calls the variable θ if h does.
func (p *problem) finish(ctx context.Context, f frame.Frame, n int64) (frame.Frame, error) {
	err := p.asked.Answer(ctx, &f, n, true)
	if h := p.Text("h"); !strings.Contains(h, "θ") && !strings.Contains(h, "theta") {
		return f, err
	}
	texts := []*string{&f.Caption}
	for i := range f.Algorithm {
		texts = append(texts, &f.Algorithm[i].Text, &f.Algorithm[i].Live)
	}
	for i := range f.Panels {
		texts = append(texts, &f.Panels[i].Title)
	}
	for _, text := range texts {
		*text = drawnVariable.ReplaceAllString(*text, "θ")
	}
	return f, err
}
