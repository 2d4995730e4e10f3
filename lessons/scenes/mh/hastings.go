package mh

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "mh/hastings",
		Params: lineParams(
			scene.Param{Name: "bug", Kind: scene.Choice, Default: "none", Options: []string{"none", "no-ratio", "upside-down", "drop-repeats"}, Focus: true,
				Help: "a mistake to plant: the proposal ratio left out or upside down, or stays not recorded"},
			scene.Param{Name: "proposal", Kind: scene.Free, Default: "log-normal", Options: []string{"log-normal", "symmetric", "independent"},
				Help: "log-normal multiplies θ by a random factor, independent draws from g, and symmetric adds a normal jump; or type a jump, such as t(3), or a law in x, such as gamma(x,1)"},
			targetParam.Offering("gamma(3,1)", "gamma(6,2)", "lognormal(0,0.5)", "beta(2.7,6.3)"),
			stepParam("1 for the jump in log θ, and 2.4 times the target's sd for that in θ"),
			scene.Param{Name: "g", Kind: scene.Density, Default: "exponential(0.3)", Options: []string{"exponential(0.3)", "uniform(0,1)", "cauchy(3,2)"},
				Help: "the density that an independent proposal draws from"},
		),
		Clock: clock(10_000, 20),
		Start: startHastings,
	})
}

type hastings struct {
	*line
	bug string
	q   proposal
	// twin is for the picture: the same chains with no bug or, if these have none, with no ratio. It may be nil.
	twin *markov.Chains
}

func startHastings(s *scene.Setup) (scene.Run, error) {
	l, err := newLine(s)
	if err != nil {
		return nil, err
	}
	l.x.Max = min(l.x.Max, dist.QuantileAt(l.F, 0.99)+width(l.F))
	h := &hastings{line: l, bug: s.Text("bug")}
	h.q, err = l.readProposal()
	if err != nil {
		return nil, err
	}
	if h.q.symmetric && h.bug != "drop-repeats" {
		h.bug = "none" // the ratio is 1, whichever way up
	}
	l.Chains = h.runWith(h.bug)
	if s.Pictures && h.bug != "none" {
		h.twin = h.runWith("none")
	} else if s.Pictures && !h.q.symmetric {
		h.twin = h.runWith("no-ratio")
	}
	return h, nil
}

// runWith returns chains that have a bug, or "none".
func (h *hastings) runWith(bug string) *markov.Chains {
	f, q, quantities := dist.Target(h.F), h.q.Proposal, h.Line.Quantities(h.Setup, h.x)
	switch {
	// Where q has a log of θ′ alone, a wrong ratio is a sound chain on f·q or f·q², which is much the faster.
	case bug == "no-ratio" && h.q.logQ != nil:
		f = dist.Tilted(h.F, h.q.logQ, 1)
	case bug == "upside-down" && h.q.logQ != nil:
		f = dist.Tilted(h.F, h.q.logQ, 2)
	case bug == "no-ratio":
		q = noRatio{q}
	case bug == "upside-down":
		q = upsideDown{q}
	case bug == "drop-repeats":
		for i := range quantities {
			quantities[i].Series = dropRepeats(quantities[i].Series)
		}
	}
	quantities[0].OffTarget = bug != "none" || h.q.unreachable != ""
	return metropolis(h.Setup, f, q, h.starts, quantities)
}

func (h *hastings) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	health, err := h.Check(ctx, at)
	if err == nil && h.twin != nil {
		err = h.twin.Seek(ctx, at.Done, at.Current)
	}
	if err != nil {
		return frame.Frame{}, err
	}
	f, err := h.frame(ctx, at, health, health.Mean(0, "mean", "mean"), h.variance(health), health.Acceptance(math.NaN()),
		health.RHat().Minor(), health.ESS().Minor())
	if h.bug != "none" {
		f.Warnings = slices.Insert(f.Warnings, 0, bugs[h.bug].warning)
	}
	if h.q.unreachable != "" {
		f.Warnings = slices.Insert(f.Warnings, 0, frame.Warning{Code: "unreachable", Text: h.q.unreachable + " The draws are not from f."})
	}
	m := h.move(at.Current)
	f.Algorithm, f.Caption = h.algorithm(at, m), h.Say(h.caption(at, f))
	if h.Pictures {
		f.Panels = picture.Discrete(h.F, append([]frame.Panel{h.outAndBack(at, m)}, h.outcomes()...))
	}
	return f, err
}

func (h *hastings) algorithm(at scene.Moment, m move) []frame.Line {
	algorithm := m.lines(h.draw)
	if h.bug == "drop-repeats" {
		algorithm[record].Text = "record only if moved"
	}
	if h.bug == "no-ratio" || h.q.symmetric {
		return at.Lines(algorithm...)
	}
	algorithm[ratio].Text = "r = f(θ′)/f(θ) × back/out"
	if h.bug == "upside-down" {
		algorithm[ratio].Text = "r = f(θ′)/f(θ) × out/back"
	}
	if rise := math.Exp(dist.LogAt(h.F, m.Proposed[0]) - dist.LogAt(h.F, m.From[0])); rise > 0 && num.Finite(rise) {
		algorithm[ratio].Live = format.Number(rise) + " × " + format.Number(m.r()/rise) + " = " + format.Number(m.r())
	}
	return at.Lines(algorithm...)
}

func (h *hastings) caption(at scene.Moment, f frame.Frame) string {
	switch {
	case h.bug != "none" || h.q.unreachable != "":
		return f.Warnings[0].Code
	case h.q.symmetric:
		return "symmetric"
	case at.AtRest && len(f.Warnings) == 0:
		return "rest"
	}
	return "lopsided"
}

// outAndBack shows where q lands from θ and from θ′, each with its height at the other. Once
// the moves are too quick to follow, one across the body of f stands for them all.
func (h *hastings) outAndBack(at scene.Moment, m move) frame.Panel {
	const followed = 20
	theta, proposed := m.From[0], m.Proposed[0]
	example := ""
	if at.Done >= followed {
		example = "one example: "
		theta, proposed, at.Line = validStart(h.F, h.q.level(0.35)), validStart(h.F, h.q.level(0.85)), record
	}
	p := frame.Panel{Title: "where q lands from θ", X: h.x.Titled(""), Detail: h.q.symmetric}
	var hills []frame.Curve
	land := func(role frame.Role, origin string, from float64) {
		to := picture.Places(h.F, h.x)
		hills = append(hills, frame.Curve{Role: role, Name: "q from " + origin, X: to, Y: h.q.density(to, from), Thin: true})
		p.Add(hills[len(hills)-1])
		p.X.Ticks = append(p.X.Ticks, frame.Tick{At: from, Label: origin})
	}
	jump := func(role frame.Role, name string, from, to float64) (height float64) {
		height = h.q.density([]float64{to}, from)[0]
		p.Add(frame.Stems{Role: role, X: []float64{to}, Y: []float64{height}}, frame.Arrow(role, from, height, to, height),
			frame.Label{Role: role, Text: name + " " + format.Digits(height, 2), X: (from + to) / 2, Y: height, Align: frame.Centre})
		return height
	}
	land(frame.Proposal, "θ", theta)
	if at.Shows(propose) {
		out := jump(frame.Proposal, "out", theta, proposed)
		if at.Shows(ratio) && canStart(h.F, proposed) {
			land(frame.Weight, "θ′", proposed)
			p.Title = example + "back is " + format.Digits(jump(frame.Weight, "back", proposed, theta)/out, 2) + " times as likely as out"
		}
	}
	p.Y = frame.Axis{Max: picture.Heights(hills...).Max, Bare: true}
	return p
}

// outcomes sets the draws of the sound chains beside those of the ones with a bug.
func (h *hastings) outcomes() []frame.Panel {
	if h.twin == nil {
		return []frame.Panel{h.histogram("the draws", frame.Accepted, h.Chains)}
	}
	chains, titles := [2]*markov.Chains{h.twin, h.Chains}, [2]string{bugs[h.bug].mended, "yours, with the bug"}
	if h.bug == "none" {
		chains, titles = [2]*markov.Chains{h.Chains, h.twin}, [2]string{"yours, with back/out", "another, without it"}
	}
	panels := make([]frame.Panel, 2)
	for i, role := range []frame.Role{frame.Accepted, frame.Rejected} {
		p := h.histogram(titles[i], role, chains[i])
		p.Y.Max, p.Beside = 1.25*p.Y.Max, i > 0 // there is room for a bug's taller peak
		if mean := chains[i].Average(0).Mean(); !math.IsNaN(mean) {
			p.Add(frame.Label{Role: role, Text: "mean " + format.Number(mean), X: p.X.Max, Y: 0.7 * p.Y.Max, Align: frame.Right})
		}
		panels[i] = p
	}
	return panels
}
