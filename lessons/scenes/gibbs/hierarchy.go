package gibbs

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/dist"
	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/engine/run/chain"
	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	alpha := scene.Param{Name: "alpha", Default: "6", Min: 0.2, Max: 20, Focus: true,
		Help: "the shape α of the pumps' common Gamma law: the larger it is, the more alike the pumps are thought to be"}
	scene.Register(&scene.Scene{ID: "gibbs/hierarchy", Params: []scene.Param{alpha, markov.BurninParam},
		Clock: scene.Clock{Unit: "sweep", Lines: 2, Rest: 5000}, Start: startHierarchy})
}

// The failures of ten pumps, and the thousands of hours for which each ran (Gaver and O'Muircheartaigh, 1987).
var (
	failures = []float64{5, 1, 5, 14, 3, 19, 1, 1, 4, 22}
	hours    = []float64{94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5}
)

// The model is yᵢ ~ Poisson(θᵢ·tᵢ), θᵢ ~ Gamma(α, β) and β ~ Gamma(priorShape, priorRate).
const priorShape, priorRate = 0.1, 1.0

// A state holds β and then each θᵢ. The readouts follow a pump that ran briefly, and the one that ran longest.
const brief, longest = 9, 4

// gammaConditional draws one coordinate from a Gamma law whose shape and rate depend on the others.
type gammaConditional struct {
	axis      int
	arguments func(x []float64) (shape, rate float64)
}

func (c gammaConditional) Update(x []float64, r *rng.Source) int {
	shape, rate := c.arguments(x)
	x[c.axis] = law.Gamma.Draw(r, []float64{shape, rate})
	return 0
}

func pumpsKernel(alpha float64) mcmc.Kernel {
	kernel := new(mcmc.Gibbs)
	for i := range failures {
		kernel.Conditionals = append(kernel.Conditionals, gammaConditional{1 + i, func(x []float64) (_, _ float64) { return alpha + failures[i], x[0] + hours[i] }})
	}
	kernel.Conditionals = append(kernel.Conditionals, gammaConditional{0, func(x []float64) (_, _ float64) {
		return priorShape + alpha*float64(len(failures)), priorRate + floats.Sum(x[1:])
	}})
	return kernel
}

type hierarchy struct {
	*scene.Setup
	*markov.Chains
	alpha float64
	// beta is β's exact posterior, with every θᵢ integrated out.
	beta     dist.Density
	betaAxis frame.Axis
}

func startHierarchy(s *scene.Setup) (scene.Run, error) {
	r := &hierarchy{Setup: s, alpha: s.Number("alpha")}
	text := fmt.Sprintf("x^%g*exp(-%g*x)", priorShape+r.alpha*float64(len(failures))-1, priorRate)
	for i := range failures {
		text += fmt.Sprintf("/(x+%g)^%g", hours[i], r.alpha+failures[i])
	}
	beta, err := dist.Parse(text, dist.Interval{Lo: 0, Hi: math.Inf(1)})
	if err != nil {
		return nil, err
	}
	r.beta, r.betaAxis = beta, picture.Across(beta).Titled("β")
	quantities := []markov.Quantity{{Series: chain.Coordinate("β", 0, s.Histogram(r.betaAxis)), Column: "beta", Truth: validity.MeanOf(r.beta)}}
	start := []float64{r.beta.Mean()}
	for i := range failures {
		// E[θᵢ] is the average over β of its conditional mean.
		mean, err := dist.Expect(r.beta, formula.Must(fmt.Sprintf("%g/(x+%g)", r.alpha+failures[i], hours[i])))
		name := "theta[" + strconv.Itoa(i+1) + "]"
		quantities = append(quantities, markov.Quantity{Series: chain.Coordinate(name, 1+i, tally.Histogram{}), Column: name, Truth: validity.NewTruth(name, mean, err, 1, nil)})
		start = append(start, failures[i]/hours[i])
	}
	r.Chains = markov.New(s, func() mcmc.Kernel { return pumpsKernel(r.alpha) }, []mcmc.State{{X: start}}, quantities...)
	return r, nil
}

func (r *hierarchy) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	h, err := r.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	now, caption := r.Group[0].Iteration(at.Current), "rest"
	switch {
	case at.Step == 0:
		caption = "start"
	case at.Current < 3:
		caption = [...]string{"rates", "group"}[at.Line]
	case !at.AtRest:
		caption = "running"
	}
	f := frame.Frame{
		Algorithm: at.Lines(
			frame.Line{Text: "θᵢ ~ Ga(α+yᵢ, β+tᵢ)", Live: "θ₉ = " + format.Number(now.To[brief]), Role: frame.Newest},
			frame.Line{Text: "β ~ Ga(10α+0.1, 1+Σθ)", Live: "β = " + format.Number(now.To[0]), Role: frame.Proposal},
		),
		Readouts: []frame.Readout{h.Mean(brief, "mean_theta9", "mean θ₉").Noting("4 in 2,100 h"), h.Mean(longest, "mean_theta4", "mean θ₄").Noting("14 in 126,000 h"), h.Mean(0, "mean_beta", "mean β"), h.ESS().Minor()},
		Warnings: h.Warnings(),
		Caption:  r.Say(caption),
	}
	if r.Pictures {
		beta := picture.Fit("β, which sets the group's mean α/β", r.betaAxis, r.Bars(0), picture.Density(frame.Target, "exact", r.beta, r.betaAxis))
		beta.Detail, beta.Height, beta.Y.Bare = true, 0.25, true
		f.Panels = []frame.Panel{r.shrinkage(at, h, now), beta}
	}
	return f, nil
}

// shrinkage gives each pump a row, with the least watched at the top. It shows the move from the pump's
// own rate to its posterior mean, and beside that the group's share β/(β + t) in the mean.
func (r *hierarchy) shrinkage(at scene.Moment, h *markov.Health, now chain.Iteration) frame.Panel {
	const enough = 20 // sweeps for a mean to be worth showing
	n := len(hours)
	y := frame.Axis{Min: -0.5, Max: float64(n) + 0.5}
	rates := frame.Panel{X: frame.Axis{Min: -0.1, Max: 2.7, Label: "per 1,000 h"}, Y: y}
	averaged, beta := h.Moves.N >= enough, now.From[0]
	if averaged {
		beta = h.Averages[0].Mean()
	} else if at.Shows(1) {
		beta = now.To[0]
	}
	rates.Add(frame.Rule{Role: frame.Proposal, At: r.alpha / beta, Vertical: true}, frame.Label{Role: frame.Proposal, Text: "group's mean", X: r.alpha / beta, Y: float64(n), Align: frame.Centre})
	own := frame.Points{Role: frame.Weight}
	pumps := make([]int, n)
	floats.ArgsortStable(slices.Clone(hours), pumps)
	slices.Reverse(pumps)
	for place, i := range pumps {
		row, rate := float64(place), failures[i]/hours[i]
		rates.Y.Ticks = append(rates.Y.Ticks, frame.Tick{At: row, Label: fmt.Sprintf("%g in %s h", failures[i], format.Count(math.Round(1000*hours[i])))})
		own.Add(rate, row)
		rates.Add(frame.Label{Role: frame.Estimate, Text: format.Fixed(100*beta/(beta+hours[i]), 0) + "%", X: rates.X.Max, Y: row, Align: frame.Right})
		if averaged {
			mean := h.Averages[1+i].Mean()
			rates.Add(frame.Join(frame.Muted, mean, row, r.alpha/beta, row), frame.Arrow(frame.Estimate, rate, row, mean, row))
		} else if at.Step > 0 {
			conditional := distuv.Gamma{Alpha: r.alpha + failures[i], Beta: now.From[0] + hours[i]}
			rates.Add(frame.Join(frame.Target, conditional.Quantile(0.05), row, conditional.Quantile(0.95), row), frame.Point(frame.Newest, now.To[1+i], row))
		}
	}
	rates.Add(own, frame.Legend{Role: frame.Weight, Text: "own rate"})
	if averaged {
		rates.Add(frame.Legend{Role: frame.Estimate, Text: "→ pooled rate"})
	} else if at.Step > 0 {
		rates.Add(frame.Legend{Role: frame.Newest, Text: "θᵢ drawn"})
	}
	rates.Y.Ticks = append(rates.Y.Ticks, frame.Tick{At: float64(n), Label: "failures"})
	return rates.With(frame.Label{Role: frame.Estimate, Text: "of the way", X: rates.X.Max, Y: float64(n), Align: frame.Right})
}
