package reject

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
)

var rivals = []string{"cauchy(0,1)", "laplace(0,1)", "t(5,0,1)", "normal(0,2)", "normal(0,0.8)"}

func init() {
	scene.Register(&scene.Scene{
		ID: "reject/tune",
		Params: estimand.Params(
			scene.TargetParam.Offering("normal(0,1)", "cauchy(0,1)", "t(5,0,1)", "0.5*normal(-1.5,0.6)+0.5*normal(1.5,0.6)"),
			scene.ProposalParam.Offering(rivals...).Focused(0),
			mParam,
		),
		Clock: scene.Clock{Unit: "dart", Rest: 20_000, Seconds: 9},
		Start: startTune,
	})
}

type tune struct {
	*experiment
	comparison frame.Panel
}

func startTune(s *scene.Setup) (scene.Run, error) {
	e, err := newExperiment(s, chosenCover(s), picture.Across(s.Density("target")))
	t := &tune{experiment: e}
	if s.Pictures && !dist.IsDiscrete(t.f) { // the rivals are continuous
		t.comparison = t.compare()
	}
	e.show = t.view
	return e, err
}

func (t *tune) view(now *state) frame.Frame {
	best, _, _ := t.mStarReadout().Texts()
	covered, role := "covers f", frame.Accepted
	if t.clips() {
		covered, role = "clips f", frame.Rejected
	}
	throw := now.Lines(now.dart.verdict("throw a dart"))[0]
	// The sd shows the harm of clipping a symmetric target, which its mean hides.
	sd := t.mean.SDReadout("sd", now.Kept.SD()).In(frame.Estimate)
	f := frame.Frame{
		Algorithm: []frame.Line{
			{Text: "M* = sup f/g", Live: best, Role: frame.Weight},
			{Text: "choose M ≥ M*", Live: covered, Role: role},
			throw,
		},
		Readouts: []frame.Readout{now.share, now.mean, sd, t.mStarReadout().Minor()},
		Warnings: now.warnings,
		Caption:  t.caption(),
	}
	if t.Pictures {
		f.Panels = []frame.Panel{t.ratioPanel(), t.envelopePanel(now)}
		if t.comparison.Marks != nil {
			f.Panels = append(f.Panels, t.comparison)
		}
	}
	return f
}

// ratioPanel draws f/g, whose highest point is M*.
func (t *tune) ratioPanel() frame.Panel {
	ratio := picture.Function(frame.Weight, "f/g", picture.Places(t.f, t.x), func(dst, x []float64) { t.reject.Ratio(dst, x, slices.Clone(x)) })
	ratio = picture.Scaled(ratio, t.m)

	p := frame.Panel{Title: "the ratio f/g", X: t.x, Y: frame.Axis{Max: 2 * t.m}}
	if t.noM == nil {
		p.Title = "the ratio f/g peaks at M* = " + format.Number(t.mStar)
		p.Y.Max = 1.4 * min(max(t.m, t.mStar), 10*t.m)
	}
	p.Add(above(ratio.X, ratio.Y, func(int) float64 { return t.m }), frame.Rule{Role: frame.Proposal, Name: "M", At: t.m}, ratio)
	return p.With(t.touching("")...)
}

// envelopePanel splits the region under M·g into what is kept and what is wasted. If M·g clips f,
// it stacks the kept darts on the same scale instead, to show the part that they miss.
func (t *tune) envelopePanel(now *state) frame.Panel {
	target, envelope := t.curves("f", "M·g")
	p := frame.Panel{Title: "so M·g covers f", X: t.x, Y: picture.Heights(target, envelope), Height: 1.25}
	if t.clips() || dist.IsDiscrete(t.f) {
		bars := picture.Pile(picture.Sample(frame.Accepted, t.f, &now.Shape, now.Kept.N), now.Kept.N, picture.FullPile)
		floats.Scale(t.m*now.Kept.N/float64(max(now.Done, 1)), bars.Heights)
		p.Add(t.uncovered(target), bars, envelope, target, frame.Legend{Role: frame.Accepted, Text: "kept"})
	} else {
		under := picture.Solid(t.x, target)
		under.Role = frame.Accepted
		p.Add(gap(target, envelope), under, envelope, frame.Legend{Role: frame.Accepted, Text: "f: kept"}, frame.Legend{Role: frame.Rejected, Text: "thrown away"})
	}
	if t.clips() {
		p.Title = "M·g against f"
		p.Add(frame.Legend{Role: frame.Rejected, Text: "missed"})
	}
	if now.Step > 0 {
		p.Add(frame.Point(frame.Newest, now.dart.x, now.dart.u*now.dart.envelope))
	}
	p.Add(t.outOfView(p.Y.At(0.4))...)
	if t.m > 1.02*t.mStar || t.clips() {
		return p
	}
	return p.With(t.touching("they touch")...)
}

// touching marks the place where f/g is highest, and M*·g touches f.
func (t *tune) touching(name string) []frame.Mark {
	if t.noM != nil {
		return nil
	}
	return []frame.Mark{frame.Rule{Role: frame.Muted, Name: name, At: t.touch, Vertical: true}}
}

// compare ranks this proposal and its rivals by the most that each can keep, 1/M*.
func (t *tune) compare() frame.Panel {
	type entry struct {
		name  string
		role  frame.Role
		share float64 // NaN if there is no M
	}
	yours := t.Text("proposal")
	entries := []entry{{"yours: " + yours, frame.Proposal, 1 / t.mStar}}
	for _, name := range rivals {
		if g, err := dist.Parse(name, dist.Line); err == nil && name != yours {
			entries = append(entries, entry{name, frame.Plain, 1 / tightCover(t.f, g).mStar})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.share, b.share) })
	p := frame.Panel{Title: "proposals compared: share kept", Detail: true, Height: 0.9,
		X: frame.Axis{Max: 1.15, Ticks: frame.Ticks(picture.Percent, 0, 0.25, 0.5, 0.75, 1)},
		Y: frame.Axis{Min: -0.5, Max: float64(len(entries)) - 0.5, Bare: true}}
	for row, e := range entries {
		y, words := float64(row), format.Percent(e.share)
		if math.IsNaN(e.share) {
			e.share, e.role, words = 0, frame.Rejected, "no M covers f:"
		}
		// A line keeps its length in any window, where a bar would share rows with its neighbours.
		p.Add(frame.Join(e.role, 0, y, e.share, y), frame.Label{Role: e.role, Text: words + "  " + e.name, X: e.share + 0.015, Y: y})
	}
	return p
}

func (t *tune) caption() string {
	caption := "tight"
	switch {
	case t.noM != nil:
		caption = "no_m"
	case t.clips():
		caption = "clipped"
	case t.m > 1.02*t.mStar:
		caption = "loose"
	}
	return t.Say(caption, format.Num("M", t.m), format.Num("best", t.mStar), format.Pct("share", t.share))
}
