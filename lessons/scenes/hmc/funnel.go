package hmc

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/model"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{ID: "hmc/funnel", Clock: scene.Clock{Unit: "iteration", Rest: 5000}, Start: startFunnel, Params: []scene.Param{
		{Name: "form", Kind: scene.Choice, Default: "centred", Options: []string{"centred", "non-centred"}, Focus: true,
			Help: "what the sampler moves: θ itself, or z = θ/τ, from which θ = τ·z"},
		{Name: "step", Default: "0.7", Min: 0.02, Max: 1.5, Help: "the size ε of a leapfrog step"},
		markov.BurninParam,
	}})
}

// The funnel is Neal's (2003): a group's spread τ, and one member θ.
const (
	funnelText = "log_tau ~ normal(0, 1.5); theta ~ normal(0, exp(log_tau))"
	funnelSD   = 1.5
)

type funnel struct {
	*scene.Setup
	*markov.Chains
	space   *model.Space
	logTau  dist.Density
	y       frame.Axis
	centred bool
}

func startFunnel(s *scene.Setup) (scene.Run, error) {
	m, err := model.Compile(funnelText, nil)
	if err != nil {
		return nil, err
	}
	r := &funnel{Setup: s, space: m.NonCentred(), logTau: dist.Normal(0, funnelSD), y: frame.Axis{Min: -4.5, Max: 4.5, Label: "log τ"}, centred: s.Text("form") == "centred"}
	if r.centred {
		r.space = m.Unbounded()
	}
	kernel := func() mcmc.Kernel {
		k := mcmc.NewNUTS(dist.Clone(r.space.Posterior), s.Number("step"))
		k.MaxDepth = 7
		return k
	}
	r.Chains = markov.New(s, kernel, []mcmc.State{mcmc.Start(r.space.Posterior, []float64{1, 0.5})},
		markov.Quantity{Series: chain.Coordinate("log τ", 0, s.Histogram(r.y)), Column: "log_tau", Truth: validity.MeanOf(r.logTau)})
	return r, nil
}

func (r *funnel) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	h, err := r.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	draws, divergent := frame.Points{Role: frame.Accepted, Small: true}, frame.Points{Role: frame.Rejected}
	moved, x := frame.Points{Role: frame.Accepted, Small: true}, make([]float64, 2)
	for i := max(at.Done-chain.Reach+1, 0); i < at.Done; i++ {
		past := r.Group[0].Iteration(i)
		r.space.Constrain(x, past.To)
		draws.Add(x[1], x[0])
		moved.Add(past.To[1], past.To[0])
		if past.Divergent {
			r.space.Constrain(x, breakdown(past.Info))
			divergent.Add(x[1], x[0])
		}
	}
	share := frame.Number("divergent", "diverged", float64(len(divergent.X))/float64(len(draws.X))).As(frame.Percent).Noting("of the latest " + format.Counted(len(draws.X), "iteration")).Minor()
	if share.Value > 0 {
		share = share.In(frame.Rejected)
	}
	moves := "z, log τ"
	if r.centred {
		moves = "θ, log τ"
	}
	caption := "mended"
	switch {
	case at.Done < 20:
		caption = "start"
	case r.centred && h.Has("divergent"):
		caption = "neck"
	case r.centred:
		caption = "slow"
	}
	f := frame.Frame{
		Algorithm: at.Lines(frame.Line{Text: "NUTS moves " + moves}),
		Readouts:  []frame.Readout{share, h.Mean(0, "mean", "mean log τ"), frame.Number("sd", "sd log τ", h.Averages[0].SD()).Against(funnelSD).In(frame.Estimate), h.ESS()},
		Warnings:  h.Warnings(),
		Caption:   r.Say(caption, format.Setting("step", r.Number("step"))),
	}
	if r.Pictures {
		f.Panels = r.panels(draws, divergent, moved)
	}
	return f, nil
}

// breakdown returns the last point of a divergent trajectory before its energy ran away.
func breakdown(info mcmc.Info) []float64 {
	i := len(info.Energies) - 1
	for !(info.Energies[i]-info.Energies[0] < 3) {
		i--
	}
	return info.Path[2*i : 2*i+2]
}

func (r *funnel) panels(draws, divergent, moved frame.Points) []frame.Panel {
	// Two sds of θ on each side, given τ.
	walls := func(halfWidth func(logTau float64) float64) (marks []frame.Mark) {
		for _, side := range []float64{-2, 2} {
			wall := frame.Curve{Role: frame.Target}
			for _, v := range r.y.Grid(80) {
				wall.Add(side*halfWidth(v), v)
			}
			marks = append(marks, wall)
		}
		return marks
	}
	x := frame.Axis{Min: -8, Max: 8, Label: "θ"}
	floor := frame.Graph(frame.Target, "", x.Grid(401), func(theta float64) float64 { return max(math.Log(math.Abs(theta)/2), r.y.Min) })
	inside := frame.Area{Role: frame.Target, X: floor.X, Lo: floor.Y, Hi: slices.Repeat([]float64{r.y.Max}, len(floor.X))}
	plane := frame.Panel{X: x, Y: r.y, Marks: append([]frame.Mark{inside, draws}, walls(math.Exp)...)}
	neck := math.Log(r.Number("step") / 2)
	if r.centred && draws.X != nil {
		// Given τ, θ is Gaussian with sd τ, so the leapfrog is stable only for ε < 2τ.
		plane.Add(frame.Rule{Role: frame.Rejected, At: neck}, frame.Label{Role: frame.Rejected, Text: "← too narrow", X: 0.8, Y: neck - 0.9})
	}
	plane.Add(divergent, frame.Legend{Role: frame.Accepted, Text: "draws"}, frame.Legend{Role: frame.Rejected, Text: "path blew up"})

	bars, truth := r.Bars(0), picture.Density(frame.Target, "", r.logTau, r.y)
	margin := frame.Panel{X: picture.Heights(truth), Y: r.y, Beside: true, Width: 0.4}
	margin.X.Max, margin.X.Bare, margin.Y.Bare, bars.Sideways = 1.7*margin.X.Max, true, true, true
	margin.X.Label, margin.Y.Label = "log τ alone", ""
	truth.X, truth.Y = truth.Y, truth.X
	if r.centred && len(draws.X) > 200 && bars.Heights != nil {
		margin.Add(r.missed(bars, neck)...)
	}
	margin.Add(bars, truth)
	if r.centred {
		return []frame.Panel{plane, margin}
	}
	seen := frame.Panel{Title: "what NUTS sees", X: frame.Axis{Min: -4, Max: 4, Label: "z = θ/τ"}, Y: r.y, Beside: true, Detail: true, Width: 0.6}
	seen.Y.Bare, seen.Y.Label = true, ""
	seen.Add(append([]frame.Mark{moved}, walls(func(float64) float64 { return 1 })...)...)
	return []frame.Panel{plane, margin, seen}
}

// missed hatches what the draws lack of the true density below the neck, if that is much.
func (r *funnel) missed(draws frame.Bars, neck float64) []frame.Mark {
	lack, short := frame.Segments{Role: frame.Rejected}, 0.0
	const step = 0.06
	for v := draws.Lo + step/2; v < neck; v += step {
		height, truth := draws.Heights[int((v-draws.Lo)/(draws.Hi-draws.Lo)*float64(len(draws.Heights)))], math.Exp(dist.LogAt(r.logTau, v)-r.logTau.LogConstant())
		short += (truth - height) * step
		if truth > height {
			lack.Add(height, v, truth, v)
		}
	}
	if !(short > r.logTau.CDF(neck)/5) {
		return nil
	}
	return []frame.Mark{lack, frame.Label{Role: frame.Rejected, Text: "missed", X: 0.12, Y: min(neck, -2) - 1}}
}
