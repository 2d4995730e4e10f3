// Package gibbs holds the scenes of the Gibbs sampling lesson.
package gibbs

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/markov"
)

func init() {
	rho := bivariate.Rho
	rho.Default, rho.Lo, rho.Focus = "0.8", 0, true
	slope := scene.Param{Name: "slope", Default: "0", Min: -1e3, Max: 1e3, Lo: -1.5, Hi: 1.5, Step: 0.05,
		Help: "the slope b of the line on which x moves: the sampler then works with x and y − b·x"}
	scene.Register(&scene.Scene{ID: "gibbs/plane", Params: bivariate.SamplerParams([]string{"normal", "banana", "ring", "logistic"}, rho, slope),
		Clock: scene.Clock{Unit: "sweep", Lines: 4, Rest: 10_000, Seconds: 26}, Start: startPlane})
}

// A sweep is shown as four lines: a cut and a draw, along each axis.
const cutX, drawX, cutY, drawY = 0, 1, 2, 3

// latest is how many iterations the scenes look back over. A chain holds at least one block of them.
const latest = 500

type plane struct {
	*bivariate.Sampler
	slope float64
	// named says that every conditional is a named law.
	named bool
}

func startPlane(s *scene.Setup) (scene.Run, error) {
	sampler, err := bivariate.NewSampler(s)
	if err != nil {
		return nil, err
	}
	sampler.Outline()
	p := &plane{Sampler: sampler, slope: s.Number("slope")}
	if p.normal() && strings.EqualFold(s.Text("start"), "auto") {
		// From far out, the first sweeps make a staircase.
		p.States[0] = mcmc.Start(p.Target.F, []float64{-2, 2.2})
	}
	_, p.named = newKernel(p.Target, p.Target.F, p.slope)
	p.Chains = p.Run(func(f dist.Target) mcmc.Kernel {
		kernel, _ := newKernel(p.Target, f, p.slope)
		return kernel
	})
	return p, nil
}

func (p *plane) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f, h, err := p.Begin(ctx, at)
	if err != nil {
		return f, err
	}
	now, x, y := p.Group[0].Iteration(at.Current), p.Target.Parameters[0].Name, p.Target.Parameters[1].Name
	held := p.held(0)
	f.Algorithm = at.Lines(
		frame.Line{Text: "hold " + held, Live: format.Number(now.From[1] - p.slope*now.From[0])},
		frame.Line{Text: x + " ~ " + p.conditionalName(0), Live: format.Number(now.To[0]), Role: frame.Newest},
		frame.Line{Text: "hold " + p.held(1), Live: format.Number(now.To[0])},
		frame.Line{Text: y + " ~ " + p.conditionalName(1) + p.others(), Live: format.Number(now.To[1]), Role: frame.Newest},
	)
	for i, r := range f.Readouts {
		// A model's other parameters would push the controls out of a small window.
		if slices.ContainsFunc(p.Target.Parameters[2:], func(q bivariate.Parameter) bool { return r.Name == "mean"+q.Key }) {
			f.Readouts[i] = r.Minor()
		}
	}
	f.Readouts = slices.Insert(f.Readouts, 0, p.lagOne(at, h))
	f.Caption = p.Say(p.caption(at, h), format.Word("x", x), format.Word("y", y), format.Word("held", held),
		format.Word("first", p.conditionalName(0)), format.Num("lag", p.exactLagOne()))
	if p.Pictures {
		time := markov.LinearTime(at.Done).Titled("sweep")
		f.Panels = append([]frame.Panel{p.zigzag(at, h)}, p.Marginals()...)
		f.Panels = append(f.Panels, frame.Panel{Title: "trace of " + x, X: time, Y: p.Map.Axes[0], Marks: p.Traces(at, 0, time),
			Detail: true, Beside: p.others() == "", Height: 0.3})
	}
	return f, nil
}

func (p *plane) normal() bool { return strings.EqualFold(p.Text("target"), "normal") }

// others stands for the parameters after the first two, if there are any.
func (p *plane) others() string {
	if len(p.Target.Parameters) > 2 {
		return ", …"
	}
	return ""
}

// held names what stays fixed while one of the first two parameters is drawn.
func (p *plane) held(axis int) string {
	name := p.Target.Parameters[1-axis].Name
	if axis == 0 && p.slope != 0 {
		name += "−b·" + p.Target.Parameters[0].Name
	}
	return name + p.others()
}

func (p *plane) conditionalName(axis int) string {
	return "f(" + p.Target.Parameters[axis].Name + " | " + p.held(axis) + ")"
}

// exactLagOne is the squared correlation of x and y − b·x, or NaN unless the target is the normal.
func (p *plane) exactLagOne() float64 {
	if !p.normal() {
		return math.NaN()
	}
	rho, b := p.Number("rho"), p.slope
	return (rho - b) * (rho - b) / (1 - 2*rho*b + b*b)
}

// lagOne is the lag-one autocorrelation of the first parameter, over the latest sweeps.
func (p *plane) lagOne(at scene.Moment, h *markov.Health) frame.Readout {
	var draws []float64
	for i := max(at.Done-latest, 0); i < at.Done; i++ {
		draws = append(draws, p.Group[0].Iteration(i).To[0])
	}
	r := frame.Number("lag_one", "lag-1 corr.", math.NaN()).Against(p.exactLagOne()).In(frame.Estimate).Noting(fmt.Sprintf("over the latest %d sweeps", latest))
	if len(draws) >= diag.FewestDraws {
		r.Value = stat.Correlation(draws[1:], draws[:len(draws)-1], nil)
	}
	if p.normal() && len(draws) == latest && h.Settled() {
		r = r.PlusMinus(math.Sqrt((1 - r.Value*r.Value) / latest)) // Bartlett's formula, since x is autoregressive
	}
	return r
}

func (p *plane) caption(at scene.Moment, h *markov.Health) string {
	switch {
	case at.Step == 0:
		return "start"
	case at.Line == drawY && at.Current < 3 && p.others() != "":
		return "others"
	case at.Current < 3:
		return [...]string{"cut", "draw", "turn", "again"}[at.Line]
	case h.Shows("missed_mode"):
		return "missed"
	case !at.AtRest:
		return "zigzag"
	case p.normal() && p.exactLagOne() < 0.25:
		return "free"
	case p.normal() && p.slope != 0:
		return "askew"
	case p.normal():
		return "crawl"
	case !h.Settled():
		return "unsettled"
	case p.named:
		return "named"
	}
	return "sliced"
}
