package sir

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/sample"
	"carlo/engine/vec"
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
		ID: "sir/depletion",
		Params: joint.Params(estimand.Params(
			scene.TargetParam.Offering("normal(3,1)", "gamma(3,1.5)", "0.5*normal(-1,0.5)+0.5*normal(2.5,0.5)", "exp(-(x-2.5)^2/2)/(1+x^2)"),
			scene.ProposalParam.Offering("normal(0,1)", "t(3,0,1)", "cauchy(0,1)", "uniform(-4,6)").Focused(1),
			sizeParam("1000", 50, 1_000_000),
		)),
		Start: startDepletion,
		Joint: startJoint,
	})
}

// stageEnds holds the step at which each stage has been shown in full.
var stageEnds = [...]int64{sampling: 5, weighing: 15, resampling: 45}

// largeRun shows a population too large to follow one parent at a time.
type largeRun struct{ *experiment }

func startDepletion(s *scene.Setup) (scene.Run, error) {
	s.Clock = scene.Clock{Unit: "step", Rest: stageEnds[resampling], Max: stageEnds[resampling], Seconds: 10}
	e, err := newExperiment(s)
	return largeRun{e}, err
}

// progress returns how much of a stage a step has shown, from 0 to 1.
func progress(stage int, step int64) float64 {
	start := int64(0)
	if stage > sampling {
		start = stageEnds[stage-1]
	}
	return min(max(float64(step-start)/float64(stageEnds[stage]-start), 0), 1)
}

func (c largeRun) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	if err := c.run(ctx); err != nil {
		return frame.Frame{}, err
	}
	stage := -1
	for stage < resampling && progress(stage+1, at.Step) > 0 {
		stage++
	}
	f := c.reveal(stage, at)
	if c.hasExpected() {
		expected := frame.Number("expected", "on average", math.NaN()).As(frame.Count).In(frame.Exact).Noting("survivors, for these weights").Minor()
		if stage >= weighing {
			expected.Value = c.summary.expected
		}
		f.Readouts = slices.Insert(f.Readouts, slices.IndexFunc(f.Readouts, func(r frame.Readout) bool { return r.Name == "ess" }), expected)
	}
	f.Caption = c.Say(c.caption(at, f), format.Int("n", c.sir.N), format.Int("distinct", c.summary.Distinct))
	if c.Pictures {
		f.Panels = append(picture.Discrete(c.sir.F, []frame.Panel{c.parents(ctx, at), c.copies(at)}), c.families(at))
		estimand.Tabulate(&f)
	}
	return f, ctx.Err()
}

func (c largeRun) caption(at scene.Moment, f frame.Frame) string {
	switch {
	case c.Declares("scheme"): // sir/resample, with too many parents to name
		return "many"
	case !at.AtRest:
		return f.Progress
	case f.Warns("no_weight") || f.Warns("missing_support"):
		return "gap"
	case c.resampler.Weighted.ESS() < validity.LowShare*float64(c.sir.N) || 3*c.summary.Distinct < float64(c.sir.N):
		return "uneven"
	}
	return "even"
}

func (c largeRun) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	if err := c.run(ctx); err != nil || !at.AtRest {
		return err
	}
	for b := range replay(ctx, c.resampler, c.sir.N) {
		for i, copies := range b.Copies[:b.Len] {
			for range int(copies) {
				emit(b.X[i : i+1])
			}
		}
	}
	return ctx.Err()
}

const (
	shownParents = 1024
	// usualCopies is the least that a full-height stem stands for, so that even weights give short stems.
	usualCopies = 50
)

// swept returns the x up to which a stage has been shown, from left to right.
func (c largeRun) swept(stage int, at scene.Moment) float64 {
	if done := progress(stage, at.Step); done > 0 {
		return c.x.At(done)
	}
	return math.Inf(-1)
}

// parents scatters the first draws under g, with a stem for each heavy one. Survivors lie
// below the dead, so that the line between them is g times the chance of surviving.
func (c largeRun) parents(ctx context.Context, at scene.Moment) frame.Panel {
	p, target, proposal := densities(c.Setup, "parents", c.x)
	if c.sir.N > shownParents {
		p.Title = "some parents"
	}
	n, small, heaviest := float64(c.sir.N), c.sir.N > 60, c.summary.heaviest
	waiting, dead, alive := frame.Points{Role: frame.Proposal, Small: small}, frame.Points{Role: frame.Rejected, Small: small}, frame.Points{Role: frame.Accepted, Small: small}
	weighed, drawn := heaviest[:], int(math.Pow(progress(sampling, at.Step), 3)*min(n, shownParents))
	for b := range replay(ctx, c.resampler, drawn) {
		for i, top := range dist.PDF(c.sir.G, b.X[:min(b.Len, drawn)]) {
			x, level, chance := b.X[i], picture.Jitter(len(weighed)), survival(b.Share[i], n)
			if schemeOf(c.Setup) == sample.Systematic {
				chance = min(n*b.Share[i], 1)
			}
			group, y := &alive, top*chance*level
			if b.Copies[i] == 0 {
				group, y = &dead, top*(chance+(1-chance)*level)
			}
			if x > c.swept(resampling, at) {
				group = &waiting
			}
			group.Add(x, y)
			weighed = append(weighed, parent{x, b.Share[i]})
		}
		drawn -= b.Len
	}
	if at.Step > stageEnds[weighing] {
		p.Add(frame.Legend{Role: frame.Rejected, Text: "die"}, frame.Legend{Role: frame.Accepted, Text: "survive"})
	}
	p.Add(waiting, alive, dead, target, proposal)

	stems, full := frame.Stems{Role: frame.Weight}, max(min(usualCopies/n, 0.25), heaviest[0].size)
	for _, w := range weighed {
		if w.x <= c.swept(weighing, at) && w.size > full/40 {
			stems.Add(w.x, 0.9*p.Y.Max*w.size/full)
		}
	}
	if stems.X != nil {
		p.Add(stems, frame.Legend{Role: frame.Weight, Text: "weight"})
	}
	if top := heaviest[0]; top.x <= c.swept(weighing, at) && top.size > full/2 {
		p.Add(frame.Label{Role: frame.Weight, Text: " " + format.Percent(top.size) + " of the weight", X: top.x, Y: 0.9 * p.Y.Max * top.size / full})
	}
	p.Height = 1.2
	return p
}

// copies shows them against the density that they should follow, in bins fine
// enough for a large family to stand alone. One that takes over is pointed out.
func (c largeRun) copies(at scene.Moment) frame.Panel {
	const leastBins, takeOver = 60, 0.05
	bars := picture.Sample(frame.Accepted, c.sir.F, &c.summary.copies, max(c.resampler.Weighted.ESS(), 3*leastBins*leastBins))
	p := picture.Fit("their copies", c.x, bars, picture.Density(frame.Target, "f", c.sir.F, c.x))
	p.Y.Max, p.Y.Bare = max(1.2*p.Y.Max, min(slices.Max(bars.Heights), 2.6*p.Y.Max)), true
	clear(bars.Heights[int(progress(resampling, at.Step)*float64(len(bars.Heights))):])
	if top := c.summary.largest[0]; top.size >= takeOver*float64(c.sir.N) && top.x >= c.x.Min && top.x <= c.swept(resampling, at) {
		height := min(top.size/float64(c.sir.N)*float64(len(bars.Heights))/(c.x.Max-c.x.Min), 0.9*p.Y.Max)
		p.Add(frame.Stem(frame.Weight, top.x, height), frame.Label{Role: frame.Weight, Text: "  " + format.Count(top.size) + " of one parent", X: top.x, Y: height})
	}
	return p
}

// families ranks the largest: by the copies that they are due, and at rest by those that they have.
func (c largeRun) families(at scene.Moment) frame.Panel {
	n, count := float64(c.sir.N), min(ranked, c.sir.N)
	due, got := c.summary.heaviest.sizes(n), c.summary.largest.sizes(1)
	p := frame.Panel{Title: "the largest families", Detail: true, Height: 0.5,
		X: frame.Axis{Min: 0.5, Max: float64(count) + 0.5, Label: "rank"}, Y: frame.Axis{Max: 1.25 * max(usualCopies, due[0], got[0]), Bare: true}}
	role, heights, words := frame.Weight, due, " heaviest parents, and the copies that each is due: n·w̃"
	switch {
	case at.Step < stageEnds[weighing]:
		return p
	case at.AtRest:
		role, heights, words = frame.Accepted, got, " largest families hold "+format.Percent(vec.Sum(got)/n)+" of the copies"
	}
	p.Title = "the " + format.Count(float64(count)) + words
	for i, height := range heights[:count] {
		rank := float64(i + 1)
		p.Add(frame.Bar(role, rank-0.35, rank+0.35, height),
			frame.Label{Role: frame.Plain, Text: format.Count(height), X: rank, Y: height + p.Y.Max/5, Align: frame.Centre})
	}
	return p
}
