package fit

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/infer"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

func init() {
	scene.Register(&scene.Scene{ID: "model/evidence", Clock: scene.Clock{Unit: "method", Rest: 3, Max: 3, Dwell: []float64{1.4, 1.1, 1.1}}, Start: startEvidence, Params: []scene.Param{
		{Name: "sd", Kind: scene.Number, Default: "2", Min: 0.1, Max: 1000, Focus: true, Help: "the sd of the normal prior on the slope b, which is for 10 °F"},
		{Name: "draws", Kind: scene.Whole, Default: "1000", Min: 200, Max: 40_000, Help: "the draws, or particles, behind each estimate"},
	}})
}

// The two models of the O-ring failures.
const (
	noSlope = "a ~ normal(0, 1.5)\nfailure ~ bernoulli(inv_logit(a))"
	slope   = "a ~ normal(0, 1.5)\nb ~ normal(0, %v)\nfailure ~ bernoulli(inv_logit(a + b*(temp - 70)/10))"
)

var estimators = []struct {
	method     infer.Method
	name, line string
}{{infer.Laplace, "laplace", "height × width"}, {infer.Importance, "importance", "average f̃/g"}, {infer.SMC, "tempering", "multiply the stages"}}

// evidence weighs two models by each method in turn.
type evidence struct {
	*scene.Setup
	models [2]*Problem
	exact  [2]float64
	// likelihood is p(x | b), with a integrated out, over the evidence for no slope.
	likelihood frame.Curve
	prior      distuv.Normal
}

func startEvidence(s *scene.Setup) (_ scene.Run, err error) {
	e := &evidence{Setup: s, prior: distuv.Normal{Sigma: s.Number("sd")}, likelihood: frame.Curve{Role: frame.Weight, Name: "likelihood"}}
	for i, text := range []string{noSlope, fmt.Sprintf(slope, e.prior.Sigma)} {
		e.models[i], err = exampleWith("challenger", text)
		if err != nil {
			return nil, err
		}
	}
	e.integrate()
	return e, nil
}

// integrate finds both evidences by the trapezoid rule, which on so smooth and
// fast-falling an integrand is exact to many digits.
func (e *evidence) integrate() {
	const stepA, stepB = 0.25, 0.1
	overA := func(p *Problem) func(b float64) float64 {
		posterior, terms := p.Unbounded().Posterior, make([]float64, 49)
		return func(b float64) float64 {
			for i := range terms {
				terms[i] = posterior.LogDensity([]float64{-7 + stepA*float64(i), b}[:p.Dim()])
			}
			return floats.LogSumExp(terms) + math.Log(stepA)
		}
	}
	e.exact[0] = overA(e.models[0])(0)
	joint, terms := overA(e.models[1]), make([]float64, 191)
	for i := range terms {
		b := -15 + stepB*float64(i)
		terms[i] = joint(b)
		e.likelihood.Add(b, math.Exp(terms[i]-e.prior.LogProb(b)-e.exact[0]))
	}
	e.exact[1] = floats.LogSumExp(terms) + math.Log(stepB)
}

func (e *evidence) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	factor := math.Exp(e.exact[1] - e.exact[0])
	f := frame.Frame{Readouts: []frame.Readout{
		frame.Number("factor", "Bayes factor", factor).In(frame.Exact).Noting("for the slope, by quadrature"),
		frame.Number("no_slope", "log p(x | M₀)", e.exact[0]).In(frame.Exact).Minor(),
		frame.Number("slope", "log p(x | M₁)", e.exact[1]).In(frame.Exact).Minor(),
	}}
	errors := e.errorPanel()
	for i, estimator := range estimators {
		f.Algorithm = append(f.Algorithm, frame.Line{Text: estimator.line, Active: int64(i) == at.Current})
		for m := 0; m < len(e.models) && int64(i) < at.Done; m++ {
			fit, err := e.models[m].Fit(ctx, infer.Options{Method: estimator.method, Draws: e.Whole("draws") / infer.DefaultChains, Seed: e.Seed})
			if err != nil {
				return f, err
			}
			miss, se, row := fit.LogEvidence-e.exact[m], fit.EvidenceError, float64(len(estimators)-i)+0.2-0.4*float64(m)
			errors.Add(frame.Segments{Role: frame.Chain(m), Lines: []frame.Segment{{X0: miss - 2*se, Y0: row, X1: miss + 2*se, Y1: row}}}, frame.Point(frame.Chain(m), miss, row))
			if m == 1 {
				r := frame.Number(estimator.name, estimator.name, fit.LogEvidence).PlusMinus(se).Against(e.exact[m]).In(frame.Estimate)
				f.Readouts = append(f.Readouts, r.Noting("log p(x | M₁)"))
			}
		}
	}
	caption := []string{"start", "laplace", "importance", "favoured"}[at.Done]
	if at.AtRest && factor < 1 {
		caption = "penalised"
	}
	f.Caption = e.Say(caption, format.Num("factor", factor), format.Num("against", 1/factor))
	f.Panels = []frame.Panel{e.averagePanel(factor), errors}
	return f, nil
}

// averagePanel shows the evidence as the likelihood's average under the prior.
func (e *evidence) averagePanel(factor float64) frame.Panel {
	x, top := frame.Axis{Min: -8, Max: 4, Label: "b"}, floats.Max(e.likelihood.Y)
	prior := frame.Curve{Role: frame.Proposal, Name: "prior"}
	// The prior keeps one scale while it can, so that a wider one is seen to be thinner.
	scale := min(3*top, top/e.prior.Prob(0))
	for _, b := range x.Grid(241) {
		prior.Add(b, scale*e.prior.Prob(b))
	}
	return frame.Panel{Title: "likelihood of the slope b, where no slope has 1", X: x, Y: frame.Axis{Max: 1.2 * top}, Height: 1.5,
		Marks: []frame.Mark{prior.Under(), prior, e.likelihood, frame.Rule{Role: frame.Exact, Name: "average " + format.Number(factor), At: factor}}}
}

func (e *evidence) errorPanel() frame.Panel {
	p := frame.Panel{Title: "error in log p(x)", Detail: true, X: frame.Axis{Min: -0.3, Max: 0.3}, Y: frame.Axis{Min: 0.5, Max: float64(len(estimators)) + 0.5}}
	for i, estimator := range estimators {
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: float64(len(estimators) - i), Label: estimator.name})
	}
	p.Add(frame.Rule{Role: frame.Exact, Vertical: true}, frame.Legend{Role: frame.Chain(0), Text: "M₀, no slope"}, frame.Legend{Role: frame.Chain(1), Text: "M₁, slope"})
	return p
}
