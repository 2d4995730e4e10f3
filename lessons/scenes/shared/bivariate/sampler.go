package bivariate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

// Rho is the correlation of the target named normal.
var Rho = scene.Param{Name: "rho", Default: "0.9", Min: -0.999, Max: 0.999, Lo: -0.99, Hi: 0.99, Step: 0.03, Help: "the correlation ρ of x and y in the normal target"}

// curves are named targets that bend, for samplers that can follow them.
var curves = map[string]string{
	"wave": "exp(-x^2/8 - (y - sin(x))^2/0.08)",
	"ring": "exp(-(sqrt(x^2 + y^2) - 2)^2/0.03)",
}

// SamplerParams returns a scene's own parameters among those of any chain on a
// Target. The target is one of these, the first by default, or any that Open reads.
func SamplerParams(targets []string, own ...scene.Param) []scene.Param {
	target := TargetParam
	target.Default, target.Options = targets[0], targets
	target.Help = strings.Replace(target.Help, "logistic", "normal, wave, ring, logistic", 1)
	if !slices.ContainsFunc(own, func(p scene.Param) bool { return p.Name == Rho.Name }) {
		own = append(own, Rho)
	}
	return markov.Params(slices.Concat([]scene.Param{target}, own, DataParams), SupportParam, HParam, estimand.Quantiles, estimand.Interval)
}

// Sampler is chains of any kernel on a Target.
type Sampler struct {
	*scene.Setup
	*markov.Chains
	Target *Target
	// Map is nil if there are no pictures.
	Map *Map
	// States are where the chains start. A scene may move them before Run.
	States []mcmc.State

	quantities []markov.Quantity
	quantiles  estimand.QuantileSet
}

// NewSampler reads SamplerParams. Its Chains are nil until Run.
func NewSampler(s *scene.Setup) (r *Sampler, err error) {
	name := strings.ToLower(s.Text("target"))
	text := cmp.Or(curves[name], shapes[name], s.Text("target"))
	if rho := s.Number("rho"); name == "normal" {
		text = fmt.Sprintf("exp(-(x^2-2*(%g)*x*y+y^2)/%g)", rho, 2*(1-rho*rho))
	} else {
		s.Idle("rho")
	}
	r = &Sampler{Setup: s}
	r.Target, err = open(s, text)
	if err != nil {
		return nil, err
	}
	starts, err := r.Target.Starts(s)
	if err != nil {
		return nil, err
	}
	for _, x := range starts {
		r.States = append(r.States, mcmc.Start(r.Target.F, x))
	}
	r.quantiles, err = estimand.ReadQuantiles(s, nil)
	if err != nil {
		return nil, err
	}
	if s.Pictures {
		r.Map = r.Target.Map(false, starts...)
	}
	r.quantities, err = r.Target.Quantities(s, r.Map)
	return r, err
}

// Run returns chains of a kernel. Each gets a target of its own.
func (r *Sampler) Run(kernel func(f dist.Target) mcmc.Kernel) *markov.Chains {
	var states []mcmc.State
	for _, s := range r.States {
		states = append(states, s.Clone())
	}
	return markov.New(r.Setup, func() mcmc.Kernel { return kernel(dist.Clone(r.Target.F)) }, states, r.quantities...)
}

// Begin brings the chains to a moment, and starts a frame with what they say.
func (r *Sampler) Begin(ctx context.Context, at scene.Moment) (f frame.Frame, h *markov.Health, err error) {
	h, err = r.Check(ctx, at)
	if err != nil {
		return f, nil, err
	}
	f.Warnings = append(h.Warnings(), r.Target.Warnings()...)
	return f, h, r.Target.Report(ctx, &f, at, h, r.quantiles)
}

// Plane returns the contours over a few hundred of the draws.
func (r *Sampler) Plane(h *markov.Health) frame.Panel {
	const most = 400
	x, y := slices.Concat(h.Averages[0].Draws...), slices.Concat(h.Averages[1].Draws...)
	draws := frame.Points{Role: frame.Accepted, Small: true}
	for i := 0; i < len(x); i += len(x)/most + 1 {
		draws.Add(x[i], y[i])
	}
	p := r.Map.Panel(draws)
	p.Add(frame.Legend{Role: frame.Accepted, Text: "draws"})
	return p
}

// Outline leaves the Map with one faint contour round its tint, so that paths and draws show inside a narrow target.
func (r *Sampler) Outline() {
	t, m := r.Target, r.Map
	if m == nil || t.log == nil {
		return
	}
	m.contours, m.Holding = picture.Contours(frame.Target, t.log, func(float64) (level, mass float64) { return t.densest(0.95) }, m.Axes[0], m.Axes[1])
	for i, mark := range m.contours {
		if line, ok := mark.(frame.Segments); ok {
			line.Role = frame.Muted
			m.contours[i] = line
		}
	}
}

// Marginals returns a row of each parameter's draws beside its true marginal, for a large window.
func (r *Sampler) Marginals() (panels []frame.Panel) {
	for place, i := range r.Map.Shown() {
		p := r.Map.Marginal(i, r.Bars(i))
		p.Beside, p.Detail, p.Height = place > 0, true, 0.3
		panels = append(panels, p)
	}
	return panels
}

// Through returns the curve through the first two coordinates of points that lie end to end.
func (r *Sampler) Through(role frame.Role, points []float64) frame.Curve {
	c := frame.Curve{Role: role}
	for point := range slices.Chunk(points, len(r.Target.Parameters)) {
		c.Add(point[0], point[1])
	}
	return c
}
