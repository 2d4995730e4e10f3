package fit

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/laplace"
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
			frame.Line{Text: "L = its likelihood", Live: weighed, Role: frame.Weight},
		),
		Readouts: append([]frame.Readout{average}, e.readouts()...),
		Caption:  e.Say(caption, format.Num("factor", e.factor()), format.Num("against", 1/e.factor())),
	}
	if e.Pictures {
		f.Panels = e.panels(at, latest, average)
	}
	return f, nil
}

// panels shows the likelihood at the latest draws, and beside it each model's evidence.
func (e *evidence) panels(at scene.Moment, latest frame.Points, average frame.Readout) []frame.Panel {
	x := frame.Axis{Min: -7, Max: 6, Label: "b"}
	likelihood := frame.Graph(frame.Weight, "likelihood L", x.Grid(241), e.likelihood)
	top := floats.Max(likelihood.Y)
	// The prior keeps one scale while it can, so that a wider one is seen to be thinner.
	scale := min(2.4*top, top/e.prior.Prob(0))
	prior := frame.Graph(frame.Proposal, "prior", likelihood.X, func(b float64) float64 { return scale * e.prior.Prob(b) })
	p := frame.Panel{Title: "evidence = average stem height", X: x, Y: frame.Axis{Max: 1.15 * top}, Marks: []frame.Mark{prior.Under(), prior.Thinly()}}
	models := frame.Panel{X: frame.Axis{Min: -0.5, Max: 1.5, Ticks: []frame.Tick{{At: 0, Label: "M₁"}, {At: 1, Label: "M₀"}}}, Y: p.Y, Beside: true, Width: 0.55}
	models.Y.Bare = true
	bar := func(role frame.Role, place, height float64, upwards ...string) {
		models.Add(frame.Bar(role, place-0.5, place+0.4, height))
		for i, text := range upwards {
			models.Add(frame.Label{Role: role, Text: text, X: place, Y: height + float64(i+1)*top/13, Align: frame.Centre})
		}
	}
	bar(frame.Exact, 1, 1, "1", "not", "it does")
	feet := frame.Points{Role: frame.Proposal}
	if at.Done > 0 {
		done := len(latest.X) - int(at.InHand()+1-at.Done)
		for i, b := range latest.X[:done] {
			p.Add(frame.Curve{Role: frame.Proposal, X: []float64{b, b}, Y: []float64{0, latest.Y[i]}, Thin: true})
		}
		feet.X, feet.Y = latest.X[:done], make([]float64, done)
		p.Add(frame.Rule{Role: frame.Estimate, Name: "average L", At: average.Value})
		value, _, _ := average.Texts()
		bar(frame.Estimate, 0, average.Value, value, "matters", "cold")
	}
	p.Add(likelihood, feet)
	if b := latest.X[len(latest.X)-1]; at.Shows(1) {
		p.Add(frame.Point(frame.Newest, b, e.likelihood(b)))
	} else if at.Shows(0) {
		p.Add(frame.Point(frame.Newest, b, 0))
	}
	return []frame.Panel{p, models, e.data}
}

// dataPanel shows the launches, under each model's chance of a failure at its mode.
func (e *evidence) dataPanel() frame.Panel {
	p := frame.Panel{Title: "the data: did an O-ring fail?", X: frame.Axis{Min: 50, Max: 85, Label: "°F"}, Height: 0.4, Detail: true,
		Y: frame.Axis{Min: -0.1, Max: 1.1, Ticks: []frame.Tick{{At: 0, Label: "no"}, {At: 1, Label: "yes"}}}}
	for m, problem := range e.models {
		mode := append(laplace.Climb(problem.Posterior(), make([]float64, problem.Dim())).Top.X, 0)
		p.Add(frame.Graph([]frame.Role{frame.Muted, frame.Estimate}[m], []string{"M₀: flat", "M₁: slope"}[m], p.X.Grid(71), func(temp float64) float64 {
			return 1 / (1 + math.Exp(-mode[0]-mode[1]*(temp-70)/10))
		}))
	}
	launches, dots, ties := e.models[1].Outcomes()[0], frame.Points{Role: frame.Exact}, map[[2]float64]float64{}
	for i, temp := range launches.At {
		place := [2]float64{temp, launches.Observed[i]}
		dots.Add(temp, math.Abs(place[1]-0.13*ties[place]))
		ties[place]++
	}
	return p.With(dots)
}
