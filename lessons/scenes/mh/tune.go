package mh

import (
	"context"
	"fmt"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "mh/tune",
		Params: lineParams(
			stepParam("2.4 times the target's sd, which is near the best").Focused(0),
			targetParam.Offering("normal(0,1)", "gamma(20,0.5)", "beta(2.7,6.3)", "laplace(0,1)"),
		),
		Clock: clock(1000, 16),
		Start: startTune,
	})
}

// A trace shows this many iterations, and an autocorrelation this many lags.
const traceWindow, lags = 100, 30

type tune struct {
	*line // whose step is the control's
	// rows are the chains with a tiny step, the control's, and a huge one.
	rows  [3]*markov.Chains
	steps [3]float64
	// lane holds only the body of f.
	lane frame.Axis
	rate float64 // of acceptance, in the long run
}

func startTune(s *scene.Setup) (scene.Run, error) {
	l, err := newWalk(s, 2.4, from(s, peak(s.Density("target"))))
	if err != nil {
		return nil, err
	}
	l.x = picture.Including(l.x, l.starts[0][0])
	t := &tune{line: l, steps: [3]float64{l.stepOf(0.1), s.Number("step"), l.stepOf(30)}, rate: l.acceptance()}
	t.lane = picture.Including(frame.Axis{Min: dist.QuantileAt(l.F, 0.01), Max: dist.QuantileAt(l.F, 0.99)}, l.starts[0][0])
	for i, step := range t.steps {
		t.rows[i] = l.run(step)
	}
	l.Chains = t.rows[1]
	return t, nil
}

func (t *tune) Frame(ctx context.Context, at scene.Moment) (f frame.Frame, err error) {
	var health [3]*markov.Health
	for i, chains := range t.rows {
		health[i], err = chains.Check(ctx, at)
		if err != nil {
			return f, err
		}
	}
	beside := func(h *markov.Health, name, label string) frame.Readout {
		r := h.ESS().Minor()
		r.Name, r.Label = name, label
		return r
	}
	h := health[1]
	f, err = t.frame(ctx, at, h, h.ESS(), h.Acceptance(t.rate), h.Mean(0, "mean", "mean"),
		beside(health[0], "ess_small", "ESS, tiny"), beside(health[2], "ess_large", "ESS, huge"))
	f.Caption = t.caption(at, h)
	if t.Pictures {
		f.Panels = picture.Discrete(t.F, t.panels(at, health))
	}
	return f, err
}

// panels gives each step a lane for the end of its trace, with the autocorrelations
// beside them and the histograms below.
func (t *tune) panels(at scene.Moment, health [3]*markov.Health) []frame.Panel {
	const depth = 0.8 // of a lane, that a trace may fill: the rest is for its label
	lanes := frame.Panel{X: frame.Axis{Max: traceWindow, Label: fmt.Sprintf("last %d draws", traceWindow)}, Y: frame.Axis{Max: 3, Bare: true}, Height: 2.5}
	memory := frame.Panel{Title: "autocorrelation", X: frame.Axis{Max: lags, Label: "lag"}, Y: frame.Axis{Min: -0.2, Max: 1}, Beside: true, Width: 0.5}
	var shapes []frame.Panel
	for i, name := range []string{"tiny step", "your step", "huge step"} {
		run, role, floor := t.rows[i].Group[0], []frame.Role{frame.Chain2, frame.Chain1, frame.Chain3}[i], float64(2-i)
		first := max(at.Done-traceWindow, 0)
		trace := frame.Curve{Role: role, Thin: true}
		for n := first; n <= at.Done; n++ {
			trace.Add(float64(n-first), floor+depth*min(max(t.lane.Fraction(run.Iteration(n - 1).To[0]), 0), 1))
		}
		label := name + " " + format.Short(t.steps[i])
		if ess, _, _ := health[i].ESS().Texts(); health[i].Moves.N > 0 {
			label += fmt.Sprintf(": %.0f%% move, ESS %s", 100*health[i].Moves.Mean(), ess)
		}
		lanes.Add(trace, frame.Label{Role: role, Text: label, Y: floor + (1+depth)/2})

		// Lags must be iterations, so a long run's come from its opening draws.
		rho := frame.Curve{Role: role, Y: diag.Autocorrelation([][]float64{run.Opening(0)}, lags)}
		for lag := range rho.Y {
			rho.X = append(rho.X, float64(lag))
		}
		memory.Add(rho)

		shape := t.histogram(name, role, t.rows[i])
		shape.Y.Max, shape.Beside, shape.Detail = 1.5*shape.Y.Max, i > 0, true
		shapes = append(shapes, shape)
	}
	return append([]frame.Panel{lanes, memory}, shapes...)
}

func (t *tune) caption(at scene.Moment, h *markov.Health) string {
	caption := "running"
	switch {
	case at.Current < 8:
		caption = "start"
	case !at.AtRest:
	case h.Shows("stuck") || h.Moves.Mean() < 0.2:
		caption = "large"
	case h.Moves.Mean() > 0.65:
		caption = "small"
	default:
		caption = "right"
	}
	return t.Say(caption, format.Int("n", at.Done), format.Int("ess", h.ESS().Value), format.Pct("share", h.Moves.Mean()))
}
