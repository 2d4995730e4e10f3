package gibbs

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	target := scene.TargetParam
	target.Options = []string{"exp(x/3+x^2-x^4/4)", "normal(-3,0.5)+normal(3,0.5)", "gamma(3,1)", "normal(0,1)", "beta(2.7,6.3)"}
	target.Default = target.Options[0]
	width := scene.Param{Name: "width", Default: "auto", Auto: "auto", Min: 1e-9, Max: 1e9, Lo: 0.05, Hi: 100, Focus: true,
		Help: "the width of the first interval, and of each step out; auto is half the distance between f's quartiles"}
	scene.Register(&scene.Scene{ID: "gibbs/slice", Params: estimand.Params(markov.Params([]scene.Param{target, width})...),
		Clock: scene.Clock{Unit: "iteration", Lines: lookBack + 1, Rest: 3000, Seconds: 26}, Start: startSlice})
}

const height, place, stepOut, shrink, lookBack = 0, 1, 2, 3, 4

// sliceKernel is a Slice that leaves its whole step in the Info's Path.
type sliceKernel struct {
	mcmc.Slice
	path []float64
}

func (k *sliceKernel) Step(r *rng.Source, s *mcmc.State) mcmc.Info {
	evaluations := k.Update(s.X, r)
	last := k.Last
	k.path = append(append(k.path[:0], last.LogHeight, last.First[0], last.First[1], last.Out[0], last.Out[1]), last.Tried...)
	return mcmc.Info{Proposed: s.X, Accepted: true, Path: k.path, Evaluations: evaluations}
}

func readStep(from float64, path []float64) mcmc.SliceStep {
	return mcmc.SliceStep{From: from, LogHeight: path[0], First: [2]float64(path[1:]), Out: [2]float64(path[3:]), Tried: path[5:]}
}

type slice struct {
	*scene.Setup
	*markov.Chains
	markov.Line
	x frame.Axis
}

func startSlice(s *scene.Setup) (scene.Run, error) {
	line, err := markov.ReadLine(s)
	if err != nil {
		return nil, err
	}
	f := line.F
	if dist.IsDiscrete(f) {
		return nil, s.Refuse("target", errors.New("a slice needs a continuous density: for a discrete law, see mh/step"))
	}
	starts, err := markov.Starts(s, 1, func(i int) []float64 { return []float64{dist.QuantileAt(f, markov.Spread((i+2)%markov.MostChains))} },
		func(x []float64) bool { return num.Finite(dist.LogAt(f, x[0])) })
	if err != nil {
		return nil, err
	}
	r := &slice{Setup: s, Line: line, x: picture.Including(picture.Across(f), starts[0][0]).Titled("θ")}
	var states []mcmc.State
	for _, x := range starts {
		states = append(states, mcmc.Start(f, x))
	}
	width := s.NumberOr("width", num.Round((dist.QuantileAt(f, 0.75)-dist.QuantileAt(f, 0.25))/2, 2))
	r.Chains = markov.New(s, func() mcmc.Kernel { return &sliceKernel{Slice: mcmc.Slice{F: f, Width: width}} }, states, line.Quantities(s, r.x)...)
	return r, nil
}

func (r *slice) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	h, err := r.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	featured := markov.Held(at, lookBack, r.Group[0], r.clarity)
	now, inHand := r.Group[0].Iteration(featured), featured == at.InHand()
	at.Line = min(at.Line, shrink)
	step := readStep(now.From[0], now.Path)
	between := func(ends [2]float64) string { return format.Number(ends[0]) + " to " + format.Number(ends[1]) }
	cost := r.cost(at)
	f := frame.Frame{
		Algorithm: at.Lines(
			frame.Line{Text: "u ~ U[0, f(θ)]", Live: format.Number(r.level(step))},
			frame.Line{Text: "place an interval", Live: between(step.First)},
			frame.Line{Text: "step out to f < u", Live: between(step.Out)},
			frame.Line{Text: "draw and shrink", Live: "θ = " + format.Number(now.To[0]), Role: frame.Accepted},
		),
		Readouts: []frame.Readout{h.Mean(0, "mean", "mean"), h.ESS(), frame.Number("cost", "f per draw", cost).Noting(fmt.Sprintf("evaluations, over the latest %d draws", latest))},
		Warnings: h.Warnings(),
		Caption:  r.Say(r.caption(at, h), format.Num("cost", cost)),
	}
	if len(r.Group) > 1 {
		f.Readouts = append(f.Readouts, h.RHat())
	}
	if r.Pictures {
		time, cut := markov.LinearTime(at.Done), r.cut(at, step)
		if !inHand {
			cut.Title = "a recent step"
		}
		alone := picture.Fit("θ alone", r.x, r.Bars(0), picture.Density(frame.Target, "", r.F, r.x))
		alone.Y.Bare, alone.Detail, alone.Height = true, true, 0.4
		f.Panels = []frame.Panel{cut, alone, {Title: "trace", X: time, Y: r.x, Marks: r.Traces(at, 0, time), Detail: true, Beside: true}}
	}
	return f, r.Answer(ctx, &f, at, h)
}

// clarity favours an iteration that jumps far, well above the axis, after a miss that can be seen.
func (r *slice) clarity(past chain.Iteration) float64 {
	step := readStep(past.From[0], past.Path)
	if len(step.Tried) < 2 || step.Tried[0] < r.x.Min || step.Tried[0] > r.x.Max {
		return 0
	}
	return math.Abs(past.To[0]-step.From) * math.Pow(r.level(step), 2)
}

// cost is the evaluations of f in one of the latest iterations, on average.
func (r *slice) cost(at scene.Moment) float64 {
	sum, first := 0, max(at.Done-latest, 0)
	for i := first; i < at.Done; i++ {
		sum += r.Group[0].Iteration(i).Evaluations
	}
	return float64(sum) / float64(at.Done-first)
}

func (r *slice) caption(at scene.Moment, h *markov.Health) string {
	switch {
	case at.Step == 0:
		return "start"
	case at.Current < 3:
		return [...]string{"height", "place", "out", "shrink"}[at.Line]
	case !at.AtRest:
		return "filling"
	case h.Shows("missed_mode"):
		return "missed"
	case !h.Settled():
		return "unsettled"
	}
	return "rest"
}

// level is a step's height u, on the scale of the normalised density.
func (r *slice) level(step mcmc.SliceStep) float64 {
	return math.Exp(step.LogHeight - r.F.LogConstant())
}

// cut shows the slice at the height in hand, and the interval on it, over the latest points (θ, u).
func (r *slice) cut(at scene.Moment, step mcmc.SliceStep) frame.Panel {
	const mostDots = 250
	curve, level := picture.Density(frame.Target, "f", r.F, r.x), r.level(step)
	p := frame.Panel{X: r.x, Y: picture.Heights(curve)}
	p.Y.Bare, p.Y.Label = true, "u"
	points := frame.Points{Role: frame.Accepted, Small: true}
	for i := max(at.Done-mostDots, 0); i < at.Done; i++ {
		past := r.Group[0].Iteration(i)
		points.Add(past.To[0], r.level(readStep(past.From[0], past.Path)))
	}
	p.Add(points, curve, frame.Stem(frame.Weight, step.From, dist.PDF(r.F, []float64{step.From})[0]), frame.Legend{Role: frame.Weight, Text: "θ"})
	if !at.Shows(height) {
		return p
	}
	// The interval runs just above the slice, so that each can be seen, and a miss is still outside f.
	gap := p.Y.Max / 14
	beside := level + gap
	if at.Shows(place) {
		ends := step.First
		if at.Shows(stepOut) {
			ends = step.Out
		}
		p.Add(interval(ends, step.First[1]-step.First[0], beside, gap/4), frame.Legend{Role: frame.Proposal, Text: "interval"})
	}
	p.Add(sliceAt(curve, level, p.Y.Max/100)...)
	if at.Shows(shrink) {
		last, misses := len(step.Tried)-1, frame.Points{Role: frame.Rejected}
		for _, v := range step.Tried[:last] {
			misses.Add(v, beside)
		}
		p.Add(misses, frame.Point(frame.Newest, step.Tried[last], level), frame.Legend{Role: frame.Rejected, Text: "miss"}, frame.Legend{Role: frame.Newest, Text: "new θ"})
	}
	p.Add(frame.Point(frame.Weight, step.From, level))
	return p
}

// sliceAt marks everywhere that a curve is above a level, with a band that reaches so far each way.
func sliceAt(curve frame.Curve, level, reach float64) []frame.Mark {
	band, line := frame.Area{Role: frame.Estimate, X: curve.X}, frame.Segments{Role: frame.Estimate}
	for i, y := range curve.Y {
		u := math.NaN()
		if y > level {
			u = level
			if i == 0 || !(curve.Y[i-1] > level) {
				line.Add(curve.X[i], u, curve.X[i], u)
			}
			line.Lines[len(line.Lines)-1].X1 = curve.X[i]
		}
		band.Lo, band.Hi = append(band.Lo, u-reach), append(band.Hi, u+reach)
	}
	name := frame.Label{Role: frame.Estimate, Text: "slice", X: curve.X[floats.MaxIdx(curve.Y)], Y: max(level-8*reach, 3*reach), Align: frame.Centre}
	return []frame.Mark{band, line, name}
}

// interval has a tick at each width that it was stepped out by, unless they are too many to tell apart.
func interval(ends [2]float64, width, level, tick float64) frame.Segments {
	lines, widths := frame.Segments{Role: frame.Proposal}, math.Round((ends[1]-ends[0])/width)
	if !(widths >= 1 && widths <= 12) {
		widths = 1
	}
	lines.Add(ends[0], level, ends[1], level)
	for _, x := range (frame.Axis{Min: ends[0], Max: ends[1]}).Grid(int(widths) + 1) {
		lines.Add(x, level-tick, x, level+tick)
	}
	return lines
}
