package importance

import (
	"context"
	"math"
	"regexp"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/run/stream"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/joint"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "importance/tail",
		Params: joint.Params(estimand.Params(
			scene.TargetParam.Offering("normal(0,1)", "laplace(0,0.4)", "t(5,0,0.5)"),
			scene.ProposalParam.Offering("normal(4.5,1)", "laplace(4.5,0.5)", "cauchy(4.5,0.5)").Focused(1),
			estimand.H.Offering("x>4.5", "x>3", "x>6", "x*(x>4.5)"),
		)),
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 10_000, Seconds: 16},
		Start: startTail,
		Joint: joint.Importance,
	})
}

// tail races a sampler against plain draws from f.
type tail struct {
	longRun
	plain      sample.Importance
	plainTruth validity.Truth
	plainRun   *stream.Run[summary]
}

func startTail(s *scene.Setup) (scene.Run, error) {
	e, err := newExperiment(s, false)
	if err != nil {
		return nil, err
	}
	t := &tail{longRun: newLongRun(e, frame.Axis{}, true)}
	t.plain = sample.Importance{F: t.sampler.F, G: t.sampler.F, H: t.sampler.H, Key: s.Key}
	t.plainTruth = validity.Expectation(t.plain.F, t.plain.H)
	t.plainRun = e.summarise(t.plain, frame.Axis{}, true)
	return t, nil
}

func (t *tail) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	aimed, err := t.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	plain, err := t.plainRun.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := t.report(at, &aimed)
	f.Readouts[0].Label = "weighted"
	value, se := t.plain.Estimate(&plain.WeightedSums)
	if plain.hits < fewHits {
		se = math.NaN()
	}
	gain := t.plainTruth.SD / t.truth.SD
	gain *= gain
	if !t.truth.HasErrorBar() {
		gain = math.NaN()
	}
	relative := t.truth.SD / math.Sqrt(float64(at.Done)) / math.Abs(t.truth.Mean)
	f.Readouts = append(f.Readouts,
		frame.Number("relative_error", "exact s.e.", relative).As(frame.Percent).Or(format.Undefined).
			Noting("as a share of the answer"),
		t.plainTruth.Readout("plain", "plain", value, se).In(frame.Target),
		frame.Number("hits", "hits from g", aimed.hits).As(frame.Count).In(frame.Accepted).Minor(),
		frame.Number("plain_hits", "hits from f", plain.hits).As(frame.Count).In(frame.Target).Minor(),
		frame.Number("gain", "gain on plain", gain).Noting("plain draws that match one from g").Minor(),
		aimed.essReadout().Noting("it ignores h, so is no guide here").Minor(),
	)
	f.Caption = t.Say(t.caption(at, f, gain), format.Num("gain", gain))
	if t.Pictures {
		f.Panels = []frame.Panel{t.drawsPanel(at, aimed.hits, plain.hits), t.race(at, &aimed, &plain)}
	}
	return t.answer(ctx, f, at.Done)
}

// fewHits is too few for a normal error bar.
const fewHits = 10

func (t *tail) caption(at scene.Moment, f frame.Frame, gain float64) string {
	switch {
	case at.Step == 0:
		return "start"
	case !at.AtRest:
		return "running"
	case f.Warnings != nil || math.IsNaN(gain) || math.IsInf(gain, 0):
		return "broken"
	case gain > 1.01:
		return "better"
	}
	return "no_better"
}

// axis shows f and the tail beyond each threshold of h. It stretches for g
// only if it must, so that moving g moves nothing else.
func (t *tail) axis() frame.Axis {
	f := t.sampler.F
	body := picture.Across(f)
	x := picture.ToThresholds(body, f, t.sampler.H)
	room := (body.Max - body.Min) / 4 // for g
	if x.Max > body.Max {
		x.Max += room
	}
	if x.Min < body.Min {
		x.Min -= room
	}
	if middle := dist.QuantileAt(t.sampler.G, 0.5); middle < x.Min || middle > x.Max {
		return picture.ToThresholds(picture.Around(f, t.sampler.G), f, t.sampler.H)
	}
	return x
}

// drawsPanel shows where each sampler's draws fall, and where the answer lies.
func (t *tail) drawsPanel(at scene.Moment, aimedHits, plainHits float64) frame.Panel {
	x := t.axis()
	target, proposal := picture.FAndG(t.sampler.F, t.sampler.G, x)
	ideal := t.mass(target)
	p := frame.Panel{X: x, Y: picture.Heights(target, proposal), Height: 1.4}
	p.Title, p.Y.Bare = "a hit has h ≠ 0", true
	if h := t.Text("h"); simpleEvent.MatchString(h) {
		p.Title, ideal.Name = "a hit has "+h, "f's tail"
	}
	ideal = picture.Scaled(ideal, 0.6*p.Y.Max/picture.Heights(ideal).Max)
	target.Name, proposal.Name = "f: "+format.Counted(int(plainHits), "hit"), "g: "+format.Counted(int(aimedHits), "hit")
	if thresholds := picture.Thresholds(x, t.sampler.F, t.sampler.H); len(thresholds) > 0 {
		p.Add(frame.Graph(frame.Muted, "", picture.Grid(x), func(x float64) float64 {
			if formula.At(t.sampler.H, x) == 0 {
				return math.NaN()
			}
			return p.Y.Max
		}).Under())
		for _, threshold := range thresholds {
			p.Add(frame.Rule{Role: frame.Plain, At: threshold, Vertical: true})
		}
	}

	const dots = 120
	aimed := cloud(frame.Proposal, t.sampler, at, dots)
	hits, misses := frame.Points{Role: frame.Accepted, Small: aimed.Small}, frame.Points{Role: aimed.Role, Small: aimed.Small}
	for i, x := range aimed.X {
		if formula.At(t.sampler.H, x) != 0 {
			hits.Add(x, aimed.Y[i])
		} else {
			misses.Add(x, aimed.Y[i])
		}
	}
	p.Add(picture.Solid(x, ideal), frame.Legend{Role: frame.Weight, Text: ideal.Name + ", magnified"},
		cloud(frame.Target, t.plain, at, dots), misses, hits, target, proposal)
	if last := len(aimed.X) - 1; last >= 0 && !at.AtRest {
		p.Add(frame.Point(frame.Newest, aimed.X[last], aimed.Y[last]))
	}
	return p
}

var simpleEvent = regexp.MustCompile(`^x *[<>]=? *[-0-9.]+$`)

// race shows both estimates against the exact answer.
func (t *tail) race(at scene.Moment, aimed, plain *summary) frame.Panel {
	fromG, fromF := runningEstimate(t.sampler, t.run, at.Done, aimed, 0), runningEstimate(t.plain, t.plainRun, at.Done, plain, 0)
	fromG.Name, fromF.Name, fromF.Role = "weighted, from g", "plain, from f", frame.Target
	answer := "the mean of h"
	if simpleEvent.MatchString(t.Text("h")) {
		answer = "P(" + t.Text("h") + ")"
	}
	p := frame.Panel{Title: "the estimates of " + answer, X: picture.Time(t.Clock, at.Done), Y: picture.Centred(t.truth.Mean, 1.05*math.Abs(t.truth.Mean))}
	return p.With(frame.Rule{Role: frame.Exact, Name: "exact", At: t.truth.Mean}, fromF, fromG)
}
