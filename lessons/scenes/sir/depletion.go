package sir

import (
	"context"
	"math"
	"slices"

	"carlo/engine/sample"
	"carlo/engine/tally"
	"carlo/lessons/frame"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "sir/depletion",
		Params: []scene.Param{
			targetParam("normal(2,1)", "gamma(3,1.5)", "0.5*normal(-1,0.5)+0.5*normal(2.5,0.5)", "exp(-(x-2.5)^2/2)/(1+x^2)"),
			proposalParam("normal(0,1)", "t(3,0,1)", "cauchy(0,1)", "uniform(-4,6)"),
			sizeParam("1000", 50, 1_000_000),
			scene.SupportParam,
		},
		Start: func(s *scene.Setup) (scene.Run, error) { return newCrowd(newExperiment(s, sample.Multinomial)), nil },
	})
}

// stageEnds holds the step at which each stage has been shown in full.
var stageEnds = [...]int64{sampling: 5, weighing: 15, resampling: 45}

const (
	// shownBlocks of parents are drawn one by one.
	shownBlocks = 2
	// Beyond foreseenParticles, the expected number of survivors is left out.
	foreseenParticles = 100_000
)

// crowd shows a population too large to follow one parent at a time.
type crowd struct {
	experiment
	x frame.Axis
	// onlyCaption, if set, is said at every step.
	onlyCaption string

	ready   bool
	weights tally.Weighted
	census  census
	shown   struct{ x, y, copies []float64 }
}

func newCrowd(e experiment) *crowd {
	c := &crowd{experiment: e}
	if e.Pictures {
		c.x = picture.Around(e.sir.F, e.sir.G)
	}
	return c
}

func (c *crowd) Clock() scene.Clock {
	return scene.Clock{Unit: "step", Lines: 1, Rest: stageEnds[resampling], Max: stageEnds[resampling], Seconds: 10}
}

// run carries out the whole experiment, once. The steps then reveal it.
func (c *crowd) run(ctx context.Context) error {
	if c.ready {
		return nil
	}
	r, err := c.resampler(ctx)
	if err != nil {
		return err
	}
	empty := census{copies: c.Histogram(c.x)}
	if c.foreseen() {
		empty.picks = float64(c.sir.N)
	}
	if c.census, err = sample.Survey(ctx, r, empty); err != nil {
		return err
	}
	c.weights, c.ready = r.Weighted, true
	if c.Pictures {
		b := new(sample.Brood)
		for block := range min(r.Blocks(), shownBlocks) {
			r.Resample(b, block)
			c.shown.x, c.shown.copies = append(c.shown.x, b.X[:b.Len]...), append(c.shown.copies, b.Copies[:b.Len]...)
		}
		c.shown.y = picture.Cloud(c.sir.G, c.shown.x, 0)
	}
	return nil
}

func (c *crowd) foreseen() bool {
	return c.sir.N <= foreseenParticles && c.scheme == sample.Multinomial
}

// progress returns how much of a stage a step has shown, from 0 to 1.
func progress(stage int, step int64) float64 {
	start := int64(0)
	if stage > sampling {
		start = stageEnds[stage-1]
	}
	return min(max(float64(step-start)/float64(stageEnds[stage]-start), 0), 1)
}

func (c *crowd) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	if err := c.run(ctx); err != nil {
		return frame.Frame{}, err
	}
	stage := -1
	for stage < resampling && progress(stage+1, at.Step) > 0 {
		stage++
	}
	o := outcome{offspring: c.census.Offspring, weighed: stage >= weighing, resampled: at.AtRest}
	if o.weighed {
		o.weights = c.weights
	}
	f := c.report(o)
	n, dead := float64(c.sir.N), float64(c.sir.N)-c.census.Distinct
	if c.foreseen() {
		expected := frame.Number("expected", "expected", math.NaN()).As(frame.Count).In(frame.Exact)
		if o.weighed {
			expected.Value = c.census.expected
		}
		f.Readouts = slices.Insert(f.Readouts, 1, expected.Noting("distinct, on average, for these weights").Minor())
	}
	died := ""
	if at.AtRest {
		died = say.Count(dead) + " die"
	}
	f.Algorithm = stages(stage,
		frame.Line{Live: "n = " + say.Count(n), Role: frame.Proposal},
		frame.Line{Live: "top " + say.Percent(c.weights.TopShare()), Role: frame.Weight},
		frame.Line{Live: died, Role: frame.Rejected})
	f.Progress = []string{"start", "sample", "weigh", "resample"}[stage+1]
	f.Caption = c.Say(c.caption(stage, at, f), say.Int("n", n), say.Int("distinct", c.census.Distinct))
	if c.Pictures {
		f.Panels = []frame.Panel{c.parents(at), c.families(at), c.result(at)}
	}
	return f, nil
}

func (c *crowd) caption(stage int, at scene.Moment, f frame.Frame) string {
	switch {
	case c.onlyCaption != "":
		return c.onlyCaption
	case !at.AtRest:
		return []string{"start", "sampling", "weighing", "resampling"}[stage+1]
	case f.Warns("no_weight") || f.Warns("missing_support"):
		return "gap"
	case c.weights.ESS() < lowShare*float64(c.sir.N):
		return "uneven"
	}
	return "even"
}

// swept returns the x up to which a stage has been shown, from left to right.
func (c *crowd) swept(stage int, at scene.Moment) float64 {
	if done := progress(stage, at.Step); done > 0 {
		return c.x.At(done)
	}
	return math.Inf(-1)
}

// parents shows the draws under g, and which of them survive.
func (c *crowd) parents(at scene.Moment) frame.Panel {
	target, proposal := picture.Density(frame.Target, "f", c.sir.F, c.x), picture.Density(frame.Proposal, "g", c.sir.G, c.x)
	p := frame.Panel{Title: "parents", X: c.x, Y: picture.Heights(target, proposal), Height: 1.25}
	if len(c.shown.x) < c.sir.N {
		p.Title = "some parents"
	}
	small := c.sir.N > 60
	waiting, dead, alive := frame.Points{Role: frame.Proposal, Small: small}, frame.Points{Role: frame.Rejected, Small: small},
		frame.Points{Role: frame.Accepted, Small: small}
	drawn, judged := int(math.Pow(progress(sampling, at.Step), 3)*float64(len(c.shown.x))), c.swept(resampling, at)
	for i, x := range c.shown.x[:drawn] {
		switch {
		case x > judged:
			waiting.Add(x, c.shown.y[i])
		case c.shown.copies[i] == 0:
			dead.Add(x, c.shown.y[i])
		default:
			alive.Add(x, c.shown.y[i])
		}
	}
	if at.Step > stageEnds[weighing] {
		p.Add(frame.Legend{Role: frame.Rejected, Text: "die"}, frame.Legend{Role: frame.Accepted, Text: "survive"})
	}
	p.Add(waiting, dead, alive, target, proposal)
	return p
}

// families shows the copies that each parent is owed, n·w̃, and then those that it gets.
func (c *crowd) families(at scene.Moment) frame.Panel {
	n, most := float64(c.sir.N), slices.Max(c.census.topCopies[:])
	p := frame.Panel{Title: "weights, as copies due: n·w̃", X: c.x,
		Y: frame.Axis{Max: frame.RoundUp(max(10, most, n*slices.Max(c.census.topShare[:])))}}
	due, got := frame.Stems{Role: frame.Weight}, frame.Stems{Role: frame.Accepted}
	weighed, judged := c.swept(weighing, at), c.swept(resampling, at)
	for bin, copies := range c.census.topCopies {
		switch x := c.x.At((float64(bin) + 0.5) / tally.Bins); {
		case x <= judged && copies > 0:
			got.Add(x, copies)
		case x > judged && x <= weighed && c.census.topShare[bin] > 0:
			due.Add(x, n*c.census.topShare[bin])
		}
	}
	if p.Add(due, got); at.Step > stageEnds[weighing] {
		p.Title = "copies of each parent"
	}
	if at.AtRest && most > 0 {
		p.Add(c.tallest(got.X[slices.Index(got.Y, most)], most))
	}
	return p
}

// tallest names the largest family, on the side where there is more room.
func (c *crowd) tallest(x, copies float64) frame.Label {
	text, gap := "most: "+say.Count(copies), (c.x.Max-c.x.Min)/25
	if c.x.Fraction(x) > 0.5 {
		return frame.Label{Role: frame.Plain, Text: text, X: x - gap, Y: copies, Align: frame.Right}
	}
	return frame.Label{Role: frame.Plain, Text: text, X: x + gap, Y: copies}
}

// result shows the copies against the density that they should follow.
func (c *crowd) result(at scene.Moment) frame.Panel {
	bars := picture.Histogram(frame.Accepted, &c.census.copies, float64(c.sir.N))
	clear(bars.Heights[int(progress(resampling, at.Step)*float64(len(bars.Heights))):])
	p := picture.Fit("all the copies", c.x, bars, picture.Density(frame.Target, "f", c.sir.F, c.x))
	p.Y.Max *= 1.2
	return p
}

func (c *crowd) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	if !at.AtRest {
		return nil
	}
	return c.copies(ctx, emit)
}
