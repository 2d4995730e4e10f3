package mh

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/mcmc"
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
	cut := markov.BurninParam
	cut.Default, cut.Auto = "auto", "auto"
	scene.Register(&scene.Scene{
		ID: "mh/dimension",
		Params: []scene.Param{
			{Name: "d", Kind: scene.Whole, Default: "50", Min: 1, Max: 200, Focus: true, Help: "the number of parameters; the target is a standard normal in each"},
			{Name: "step", Default: "best", Auto: "best", Min: 1e-3, Max: 100, Lo: 0.02, Hi: 10,
				Help: "the sd of a proposed jump in each parameter; best moves farthest in the long run"},
			{Name: "start", Default: "5", Min: 2, Max: 20, Step: 1, Help: "the value at which every parameter starts"},
			cut,
			markov.ChainsParam,
		},
		Clock: clock(dimensionRest, 18),
		Start: startDimension,
	})
}

const dimensionRest = 5000

// walkIn is the burn-in of one chain.
type walkIn struct {
	*ballWalk
	start float64
	// distances has that after each iteration, up to the first that is within the
	// nearest 97.5% of the target, if the chain arrives by dimensionRest.
	distances []float64
	arrives   bool
}

func newWalkIn(s *scene.Setup, walk *ballWalk, number int) *walkIn {
	c := &walkIn{ballWalk: walk, start: s.Number("start")}
	outer := math.Sqrt(distuv.ChiSquared{K: float64(c.d)}.Quantile(0.975) / float64(c.d))
	scout := chain.New(mcmc.NewMetropolis(ball{}, walk), s.Key.Split(int64(number)), mcmc.Start(ball{}, c.from()), 0, walk.series())
	_ = scout.Replay(context.Background(), dimensionRest, func(series [][]float64) { // nothing cancels it
		c.distances = append(c.distances, series[0]...)
	})
	i := slices.IndexFunc(c.distances, func(distance float64) bool { return distance <= outer })
	c.arrives = i >= 0
	if c.arrives {
		c.distances = c.distances[:i+1]
	}
	return c
}

func (c *walkIn) from() []float64 { return []float64{c.start, c.start * math.Sqrt(float64(c.d-1))} }

func (c *walkIn) burnin() int64 { return int64(len(c.distances)) }

// efficiency is the root mean square of an iteration's move in one parameter, stays included.
func efficiency(d int, step float64) float64 {
	_, squareMove := mcmc.NormalWalk(d, step)
	return math.Sqrt(squareMove)
}

// bestStep maximises efficiency. In every dimension it is a little over 2.38/√d.
func bestStep(d int) float64 {
	best, most := 0.0, 0.0
	for c := 2.36; c < 2.45; c += 0.005 {
		step := c / math.Sqrt(float64(d))
		if e := efficiency(d, step); e > most {
			best, most = step, e
		}
	}
	return best
}

type dimension struct {
	*scene.Setup
	chains *markov.Chains
	// main is that of the first chain.
	main             *walkIn
	best, acceptance float64
	// rivals are shown for comparison, and laws are the panels that never change.
	rivals []*walkIn
	laws   []frame.Panel
}

func startDimension(s *scene.Setup) (scene.Run, error) {
	d := s.Whole("d")
	r := &dimension{Setup: s, best: bestStep(d)}
	walk := newBallWalk(d, s.NumberOr("step", r.best))
	r.main = newWalkIn(s, walk, 0)
	last := r.main.burnin()
	for number := 1; number < s.Whole("chains"); number++ {
		last = max(last, newWalkIn(s, walk, number).burnin())
	}
	s.NumberOr("burnin", float64(last))
	r.acceptance, _ = mcmc.NormalWalk(d, walk.step)
	r.chains = metropolis(s, ball{}, walk, slices.Repeat([][]float64{r.main.from()}, s.Whole("chains")), []markov.Quantity{
		{Series: chain.Coordinate("θ₁", 0, tally.Histogram{}), Truth: validity.Truth{SD: 1}},
		{Series: walk.series(), Derived: true},
	})
	if !s.Pictures {
		return r, nil
	}
	for _, other := range []int{2, 10, 50, 200} {
		// One that is nearly the main chain would only hide it.
		if ratio := float64(other) / float64(d); ratio < 0.4 || ratio > 2.5 {
			r.rivals = append(r.rivals, newWalkIn(s, newBallWalk(other, bestStep(other)), 0))
		}
	}
	r.laws = scalingLaws(d, walk.step)
	return r, nil
}

func (r *dimension) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	c := r.main
	h, err := r.chains.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	// That the draws are worth few is the scene's point, and its caption's.
	warnings := slices.DeleteFunc(h.Warnings(), func(w frame.Warning) bool { return w.Code == "low_ess" || w.Code == "rhat" })
	burnin, instead := math.NaN(), "not yet"
	if !c.arrives && at.AtRest {
		instead = "over " + format.Count(dimensionRest)
		warnings = validity.Warn("burnin", fmt.Sprintf("After %s iterations the chain was still walking in.", format.Count(dimensionRest)))
	} else if c.arrives && at.Done >= c.burnin() {
		burnin = float64(c.burnin())
	}
	m := move{r.chains.Group[0].Iteration(at.Current)}
	algorithm := m.lines("θ′ ~ N(θ, step²·I)")
	algorithm[propose].Live = format.Number(c.distance(m.Proposed[0], m.Proposed[1])) + " away"
	f := frame.Frame{
		Algorithm: at.Lines(algorithm...),
		Readouts: []frame.Readout{
			frame.Number("burnin", "burn-in", burnin).As(frame.Count).Or(instead).In(frame.Chain1).Noting("iterations to reach where f lies"),
			frame.Number("best_step", "best step", r.best).In(frame.Exact),
			h.Acceptance(r.acceptance), h.ESS(),
		},
		Warnings: warnings,
		Caption:  r.caption(at),
	}
	if len(r.chains.Group) > 1 {
		f.Readouts = append(f.Readouts, h.RHat())
	}
	if r.Pictures {
		f.Panels = append([]frame.Panel{r.race(at)}, r.laws...)
	}
	return f, nil
}

func (r *dimension) caption(at scene.Moment) string {
	caption := "walking"
	switch step := r.main.step; {
	case !at.AtRest:
	case step > 1.5*r.best:
		caption = "large"
	case step < r.best/1.5:
		caption = "small"
	default:
		caption = "rest"
	}
	return r.Say(caption, format.Int("d", r.main.d), format.Num("best", r.best), format.Pct("share", r.acceptance))
}

// race shows the chains on their way in to f. Under the place where each arrives are its d and its burn-in. The rivals stop there.
func (r *dimension) race(at scene.Moment) frame.Panel {
	time, start := markov.LogTime(r.Clock, at.Done), r.main.start
	p := frame.Panel{Title: "iterations to reach f, with d parameters", X: time, Y: frame.Axis{Min: -0.1 * start, Max: 1.15 * start, Label: "distance from the mode ÷ √d"}, Height: 2}
	p.Add(frame.Rule{Role: frame.Target, At: 1}, frame.Label{Role: frame.Target, Text: "typical of f", X: time.Min, Y: 1})
	for i, c := range slices.Backward(append([]*walkIn{r.main}, r.rivals...)) {
		role, name := frame.Chain(i), fmt.Sprint("d=", c.d)
		curve := frame.Curve{Role: role, Thin: true, X: []float64{time.Min}, Y: []float64{start}}
		for _, t := range time.Grid(markov.TracePoints) {
			if n := min(int64(t), at.Done, c.burnin()); n > 0 {
				curve.Add(float64(n), c.distances[n-1])
			}
		}
		if c == r.main {
			latest := r.chains.Group[0].Iteration(at.Done - 1).To
			curve = markov.Path(role, r.chains.Group[0], 1, start, c.distance(latest[0], latest[1]), time)
		}
		if end := float64(c.burnin()); c.arrives && at.Done >= c.burnin() {
			last := c.distances[c.burnin()-1]
			p.Add(curve, frame.Point(role, end, last), frame.Label{Role: role, Text: name, X: end, Y: 0.1, Align: frame.Centre},
				frame.Label{Role: role, Text: format.Count(end), X: end, Y: p.Y.Min, Align: frame.Centre})
		} else {
			curve.Name = name
			p.Add(curve, markov.Head(curve))
		}
	}
	return p
}

// scalingLaws shows how the best step falls with d, and what this step is worth beside others.
func scalingLaws(d int, step float64) []frame.Panel {
	dimensions, steps := frame.Axis{Min: 0.9, Max: 230, Log: true, Label: "d"}, frame.Axis{Min: 0.02, Max: 10, Log: true, Label: "step"}
	law := frame.Graph(frame.Exact, "2.4/√d", dimensions.Grid(40), func(d float64) float64 { return 2.4 / math.Sqrt(d) })
	moves := frame.Graph(frame.Exact, "", steps.Grid(80), func(step float64) float64 { return efficiency(d, step) })
	return []frame.Panel{
		{Title: "the best step", X: dimensions, Y: frame.Axis{Max: max(2.6, 1.1*step)}, Detail: true,
			Marks: []frame.Mark{law.Thinly(), frame.Point(frame.Chain1, float64(d), step), frame.Legend{Role: frame.Chain1, Text: "yours"}}},
		{Title: fmt.Sprint("typical move per iteration, at d = ", d), X: steps, Y: picture.Heights(moves), Beside: true, Detail: true,
			Marks: []frame.Mark{moves.Thinly(), frame.Point(frame.Chain1, step, efficiency(d, step))}},
	}
}
