package fit

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

func init() {
	scene.Register(&scene.Scene{ID: "model/evidence", Start: startEvidence, Clock: scene.Clock{Unit: "draw", Lines: 2, Rest: 5000}, Params: []scene.Param{
		{Name: "sd", Default: "2", Min: 0.1, Max: 1000, Focus: true, Help: "the sd of the normal prior on the slope b, the change in log odds for each 10 °F"},
		{Name: "by", Kind: scene.Choice, Default: "prior", Options: []string{"prior", "three"}, Optional: true,
			Help: "average the likelihood over the prior's draws, or compare three better ways: Laplace, importance sampling and tempering"},
		{Name: "draws", Kind: scene.Whole, Default: "1000", Min: 200, Max: 40_000, Help: "the draws, or particles, behind each of the three estimates"},
	}})
}

// The two models of the O-ring failures.
const (
	noSlope = "a ~ normal(0, 1.5)\nfailure ~ bernoulli(inv_logit(a))"
	slope   = "a ~ normal(0, 1.5)\nb ~ normal(0, %v)\nfailure ~ bernoulli(inv_logit(a + b*(temp - 70)/10))"
)

// Beyond these slopes the likelihood is under a millionth of its greatest.
const leastSlope, mostSlope = -15, 4

// evidence finds the Bayes factor of two models as an average over the prior.
type evidence struct {
	*scene.Setup
	models [2]*Problem
	prior  distuv.Normal
	// exact holds the log evidences, and logRatio log p(x | b) − log p(x | no slope), with a integrated out.
	exact    [2]float64
	logRatio interp.AkimaSpline
	data     frame.Panel
	run      *stream.Run[tally.Moments]
}

// slopes is a block of draws from the prior, with their likelihoods.
type slopes struct {
	b, likelihood sample.Column
	src           rng.Source
}

func startEvidence(s *scene.Setup) (_ scene.Run, err error) {
	e := &evidence{Setup: s, prior: distuv.Normal{Sigma: s.Number("sd")}}
	for i, text := range []string{noSlope, fmt.Sprintf(slope, e.prior.Sigma)} {
		e.models[i], err = exampleWith("challenger", text)
		if err != nil {
			return nil, err
		}
	}
	if s.Text("by") == "three" {
		s.Clock = scene.Clock{Unit: "method", Rest: 3, Max: 3, Dwell: []float64{0.5, 1.1, 1.1}}
		return threeWays{e}, e.integrate()
	}
	s.Idle("draws")
	e.data = e.dataPanel()
	e.run = stream.Draws(tally.Moments{}, e.draw, func(t *tally.Moments, d *slopes, lo, hi int) { t.Add(d.likelihood[lo:hi]) })
	return e, e.integrate()
}

// integrate finds both evidences by the trapezoid rule, which on so smooth and
// fast-falling an integrand is exact to many digits.
func (e *evidence) integrate() error {
	const stepA, stepB = 0.25, 0.1
	overA := func(p *Problem) func(b float64) float64 {
		posterior, terms := p.Posterior(), make([]float64, 49)
		return func(b float64) float64 {
			for i := range terms {
				terms[i] = posterior.LogDensity([]float64{-7 + stepA*float64(i), b}[:p.Dim()])
			}
			return floats.LogSumExp(terms) + math.Log(stepA)
		}
	}
	joint := frame.Graph(frame.Weight, "", frame.Axis{Min: leastSlope, Max: mostSlope}.Grid(1+(mostSlope-leastSlope)/stepB), overA(e.models[1]))
	e.exact = [2]float64{overA(e.models[0])(0), floats.LogSumExp(joint.Y) + math.Log(stepB)}
	for i, b := range joint.X {
		joint.Y[i] -= e.prior.LogProb(b) + e.exact[0]
	}
	return e.logRatio.Fit(joint.X, joint.Y)
}

// likelihood is taken to be 0 beyond the slopes that were summed over.
func (e *evidence) likelihood(b float64) float64 {
	if b < leastSlope || b > mostSlope {
		return 0
	}
	return math.Exp(e.logRatio.Predict(b))
}

func (e *evidence) factor() float64 { return math.Exp(e.exact[1] - e.exact[0]) }

func (e *evidence) draw(d *slopes, block int64) {
	e.Key.Open(&d.src, rng.Propose, block)
	d.src.Normals(d.b[:])
	for i := range d.b {
		d.b[i] *= e.prior.Sigma
		d.likelihood[i] = e.likelihood(d.b[i])
	}
}

func (e *evidence) readouts() []frame.Readout {
	return []frame.Readout{
		frame.Number("factor", "Bayes factor", e.factor()).In(frame.Exact).Noting("exact, by quadrature").Minor(),
		frame.Number("no_slope", "log p(x | M₀)", e.exact[0]).In(frame.Exact).Minor(),
		frame.Number("slope", "log p(x | M₁)", e.exact[1]).In(frame.Exact).Minor(),
	}
}

func (e *evidence) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	sums, err := e.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	latest := frame.Points{Role: frame.Proposal}
	for d, i := range stream.Replay(e.draw, at.InHand()-29, at.InHand()+1) {
		latest.Add(d.b[i], d.likelihood[i])
	}
	b, likelihood := latest.X[len(latest.X)-1], latest.Y[len(latest.Y)-1]
	average := frame.Number("average", "average L", sums.Mean()).Against(e.factor()).In(frame.Estimate)
	// Under a wide prior few draws land where the likelihood is, and until some have, their spread says nothing.
	if sums.N*e.factor() > 1000 {
		average = average.PlusMinus(sums.SE())
	}
	weighed := format.Number(likelihood)
	if likelihood < 1e-5 {
		weighed = "next to 0"
	}
	caption := "favoured"
	switch {
	case at.Current < 2:
		caption = []string{"start", "draw", "weigh"}[at.Line+1]
	case e.factor() < 1:
		caption = "penalised"
	}
	f := frame.Frame{
		Algorithm: at.Lines(
			frame.Line{Text: "slope b ~ prior", Live: format.Number(b), Role: frame.Proposal},
			frame.Line{Text: "L = fit ÷ flat's fit", Live: weighed, Role: frame.Weight},
		),
		Readouts: append([]frame.Readout{average}, e.readouts()...),
		Caption:  e.Say(caption),
	}
	if e.Pictures {
		f.Panels = []frame.Panel{e.data, e.barsPanel(average.Value), e.likelihoodPanel(at, latest, average.Value)}
	}
	return f, nil
}
