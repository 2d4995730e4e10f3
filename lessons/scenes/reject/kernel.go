package reject

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "reject/kernel",
		Params: estimand.Params(
			scene.Param{Name: "target", Kind: scene.Density, Default: "exp(-x^2/2)", Help: "the kernel f̃: the target's shape, without its constant",
				Options: []string{"exp(-x^2/2)", "exp(-x^4)", "exp(-x^2/2)*(1+sin(3x)^2)"}},
			scene.Param{Name: "proposal", Kind: scene.Density, Default: "1/(1+x^2)", Help: "the kernel g̃ of a density that we can draw from",
				Options: []string{"1/(1+x^2)", "exp(-abs(x))", "exp(-x^2/8)"}},
			scene.Param{Name: "factor", Default: "1", Min: 1e-6, Max: 1e6, Lo: 0.1, Hi: 100, Focus: true, Help: "multiplies f̃"},
		),
		Clock: scene.Clock{Unit: "dart", Lines: 3, Rest: 20_000, Seconds: 14},
		Start: startKernel,
	})
}

type kernel struct {
	*experiment
	a, b, mTilde float64
	// normal is the same cover with the constants divided out, run beside it on the same numbers.
	normal cover
}

func startKernel(s *scene.Setup) (scene.Run, error) {
	f, g := dist.Scaled(s.Density("target"), math.Log(s.Number("factor"))), s.Density("proposal")
	e, err := newExperiment(s, tightCover(f, g), picture.Across(f))
	k := &kernel{experiment: e, a: math.Exp(f.LogConstant()), b: math.Exp(g.LogConstant())}
	k.mTilde, k.normal = math.Exp(k.reject.LogM), k.cover
	k.normal.f, k.normal.g = dist.Scaled(f, -f.LogConstant()), dist.Scaled(g, -g.LogConstant())
	e.show = k.view
	return e, err
}

// scaled reports whether the constants are of a size that can be written down.
func (k *kernel) scaled() bool {
	return math.Abs(k.f.LogConstant()) < 200 && math.Abs(k.g.LogConstant()) < 200 && math.Abs(k.reject.LogM) < 200
}

func (k *kernel) view(now *state) frame.Frame {
	d, kept := now.dart, now.share
	constant := frame.Number("constant", "a = ∫f̃", kept.Value*k.b*k.mTilde).PlusMinus(kept.SE * k.b * k.mTilde).Expecting(kept.Expected * k.b * k.mTilde).Against(k.a).In(frame.Estimate)
	if dist.Doubt(k.f) != nil {
		constant = constant.Against(math.NaN()).ExactOr("unknown")
	}
	bound := frame.Number("m_tilde", "M̃ = sup f̃/g̃", k.mTilde).In(frame.Proposal)
	caption := "rest"
	switch {
	case k.clips():
		caption, bound.Value, bound.Instead = "no_m", math.NaN(), "no M"
	case !k.scaled():
		caption = "extreme"
		constant, bound = frame.Number(constant.Name, constant.Label, math.NaN()).Or("off scale"), bound.Or("off scale")
	case !now.AtRest:
		caption = "same"
	}
	f := frame.Frame{
		Algorithm: now.Lines(
			frame.Line{Text: "draw Y ~ g", Live: "Y = " + format.Number(d.y), Role: frame.Newest},
			frame.Line{Text: "draw U ~ U[0,1]", Live: "U = " + format.Number(d.u), Role: frame.Newest},
			d.test("U ≤ f̃(Y) / (M̃·g̃(Y)) ?", 1),
		),
		Readouts: []frame.Readout{kept, constant.Noting("from the share kept"), bound,
			frame.Number("b", "b = ∫g̃", k.b).Minor(), now.mean.Minor()},
		Warnings: now.warnings,
		Caption:  k.Say(caption, format.Pct("share", k.share)),
	}
	if k.Pictures {
		f.Panels = []frame.Panel{k.board(now, true), k.board(now, false)}
		if k.scaled() {
			f.Panels = append(f.Panels, k.sharePanel("counting the kept darts measures a, the area under f̃", k.b*k.mTilde, now))
		}
	}
	return f
}

// board draws the run on the kernels, or the one on the normalised densities.
func (k *kernel) board(now *state, kernels bool) frame.Panel {
	title, reject, height := "density: area 1", k.normal.sampler(k.Key), 1.0
	target, envelope := k.curves("", "M·g")
	if kernels {
		title, reject, envelope.Name = "kernel", k.reject, "M̃·g̃"
	}
	if kernels && k.scaled() {
		title, height = "kernel: area "+format.Number(k.a), k.a
	}
	darts := k.replay(reject, now.Done-shownDarts, now.Done)
	for i := range darts {
		darts[i].envelope *= height
	}
	target, envelope = picture.Scaled(target, height), picture.Scaled(envelope, height)
	p := board(k.x, target, envelope, darts)
	p.Y.Max *= 1.12                          // room for the shares
	if !k.clips() && !dist.IsDiscrete(k.f) { // the gap is too narrow for its darts to show in cells
		p.Marks = slices.Insert(p.Marks, 0, frame.Mark(gap(target, envelope)))
	}
	p.Title, p.Y.Bare, p.Beside, p.Height = title, kernels && !k.scaled(), !kernels, 1.8
	if now.Done > 0 {
		p.Add(frame.Label{Role: frame.Accepted, Text: format.Percent(now.share.Value) + " kept", X: k.x.Max, Y: p.Y.Max, Align: frame.Right})
	}
	// The same ticks keep the chart from stretching one board and not the other.
	p.X.Ticks, p.Y.Ticks = p.X.RoundTicks(4), frame.Ticks(format.Number, 0, min(picture.Heights(target).Max/picture.Headroom, p.Y.Max))
	p.Add(k.outOfView(p.Y.At(0.9))...)
	if d := now.dart; now.Shows(drawU) {
		p.Add(frame.Point(frame.Newest, d.y, d.u*d.envelope*height))
	}
	return p
}
