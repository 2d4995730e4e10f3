package importance

import (
	"context"
	"math"

	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "importance/normalise",
		Params: estimand.Params(
			scene.Param{Name: "c", Default: "3", Min: 1e-6, Max: 1e6, Lo: 0.1, Hi: 10, Focus: true,
				Help: "a constant that multiplies the target, and that the sampler is not told"},
			scene.Param{Name: "draws", Kind: scene.Whole, Default: "50", Min: 1, Max: rng.BlockSize, Hi: 500, Lo: 1,
				Help: "n, the number of draws in each run"},
			scene.TargetParam.Offering("normal(1,1)", "gamma(3,3)", "exp(-(x-2.5)^2/2)/(1+x^2)"),
			scene.ProposalParam.Offering("normal(0,1.2)", "normal(1,1.5)", "t(5,0,1.5)"),
			estimand.H.Offering("x", "x^2", "x>1"),
		),
		Clock: scene.Clock{Unit: "run", Rest: 10_000, Max: 10_000_000, Seconds: 14},
		Start: startNormalise,
	})
}

// Each run is also read after 1, 2, 4 … draws, to show how the bias shrinks.
const sizes = 7

type normalise struct {
	experiment
	draws       int
	logConstant float64
	// basic is the truth for one who knows the constant.
	basic validity.Truth
	// underG is the truth about h under g, whose variance bounds that of a small run.
	underG validity.Truth
	// law is the limit of n × bias.
	law float64
	x   frame.Axis
	run *stream.Run[results]
}

// pair tallies both estimators over repeated runs.
type pair struct{ ratio, basic tally.Moments }

// results is what the repeated runs gave.
type results struct {
	pair
	ess                    tally.Moments
	bySize                 [sizes]pair
	ratioShape, naiveShape tally.Histogram
}

func (p *pair) merge(next *pair) {
	p.ratio.Merge(&next.ratio)
	p.basic.Merge(&next.basic)
}

func (l *results) Merge(next *results) {
	l.merge(&next.pair)
	l.ess.Merge(&next.ess)
	for i := range l.bySize {
		l.bySize[i].merge(&next.bySize[i])
	}
	l.ratioShape.Merge(&next.ratioShape)
	l.naiveShape.Merge(&next.naiveShape)
}

func startNormalise(s *scene.Setup) (scene.Run, error) {
	e, err := newExperiment(s, true)
	if err != nil {
		return nil, err
	}
	n := &normalise{experiment: e, draws: s.Whole("draws")}
	known := n.sampler
	known.SelfNormalised = false
	n.basic = validity.Weighting(known)
	n.underG = validity.Expectation(n.sampler.G, n.sampler.H)
	n.law = biasLaw(n.sampler, n.truth)
	n.sampler.F = dist.Scaled(n.sampler.F, math.Log(s.Number("c")))
	n.logConstant = logConstant(n.sampler)
	n.x = n.axis()
	n.run = stream.Repeats(results{ratioShape: s.Histogram(n.x), naiveShape: s.Histogram(n.x)}, n.repeat)
	return n, nil
}

// biasLaw returns −∫(h − mean)·f²/g, from the second moments on either side of the mean.
func biasLaw(s sample.Importance, truth validity.Truth) float64 {
	if !truth.HasErrorBar() {
		return math.NaN()
	}
	if truth.SD == 0 {
		return 0
	}
	above, errAbove := dist.SecondMoment(s.F, s.G, s.H, truth.Mean+truth.SD)
	below, errBelow := dist.SecondMoment(s.F, s.G, s.H, truth.Mean-truth.SD)
	if errAbove != nil || errBelow != nil {
		return math.NaN()
	}
	return (above - below) / (4 * truth.SD)
}

// draw makes the draws of run i.
func (n *normalise) draw(p *sample.Particles, i int64) {
	s := n.sampler
	s.Key = s.Key.Split(i)
	s.DrawFirst(p, 0, max(n.draws, 1<<(sizes-1)))
}

// estimates divides Σh·w of the first draws by Σw, and by their number and the constant.
func (n *normalise) estimates(p *sample.Particles, draws int) (ratio, basic, ess float64) {
	var b sample.WeightedSums
	n.sampler.Gather(&b, p, 0, draws)
	ratio = b.Weighted.Mean()
	if math.IsNaN(ratio) {
		return ratio, 0, 0
	}
	return ratio, ratio * math.Exp(b.Weighted.LogSum()-n.logConstant) / float64(draws), b.Weighted.ESS()
}

func (p *pair) add(ratio, basic float64) {
	p.basic.AddOne(basic)
	if !math.IsNaN(ratio) {
		p.ratio.AddOne(ratio)
	}
}

func (n *normalise) repeat(l *results, p *sample.Particles, i int64) {
	n.draw(p, i)
	ratio, basic, ess := n.estimates(p, n.draws)
	l.add(ratio, basic)
	l.ess.AddOne(ess)
	if n.Pictures {
		l.ratioShape.Add([]float64{ratio})
		l.naiveShape.Add([]float64{n.naive(basic)})
		for size := range l.bySize {
			ratio, basic, _ := n.estimates(p, 1<<size)
			l.bySize[size].add(ratio, basic)
		}
	}
}

// naive puts the constant back into a basic estimate: it is Σh·w / n.
func (n *normalise) naive(basic float64) float64 { return basic * math.Exp(n.logConstant) }

func (n *normalise) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	l, err := n.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	p := new(sample.Particles)
	n.draw(p, at.InHand())
	ratio, basic, _ := n.estimates(p, n.draws)
	bias := frame.Number("bias", "its bias", l.ratio.Mean()-n.truth.Mean).In(frame.Estimate)
	if n.underG.HasErrorBar() {
		bias = bias.PlusMinus(l.ratio.SE())
	}
	if lost := l.basic.N - l.ratio.N; lost > 0 {
		bias = bias.Noting("without " + format.Count(lost) + " runs that had no weight")
	}
	none := math.NaN()
	f := frame.Frame{
		Algorithm: []frame.Line{
			{Text: "make " + format.Counted(n.draws, "draw") + " from g"},
			{Text: "weigh w = c·f/g"},
			{Text: "Σh·w / n", Role: frame.Rejected},
			{Text: "Σh·w / Σw", Role: frame.Estimate, Active: at.Done > 0},
		},
		Readouts: []frame.Readout{
			n.truth.Readout("naive", "mean, ÷ n", n.naive(l.basic.Mean()), none).In(frame.Rejected).
				Noting("averaged over the runs"),
			n.truth.OverRuns("estimate", "mean, ÷ Σw", l.ratio, l.ess.Mean(), float64(n.draws)).Noting("self-normalised, averaged over the runs"),
			bias,
			frame.Number("bias_law", "1/n law", n.law/float64(n.draws)).In(frame.Exact).Noting("the bias when n is large").Minor(),
			n.basic.After(at.Done*int64(n.draws), l.basic.SE()).Readout("basic", "basic", l.basic.Mean(), l.basic.SE()).
				In(frame.Accepted).Noting("÷ n, if the constant were known").Minor(),
		},
		Warnings: n.truth.Warnings,
		Caption:  n.Say(n.caption(at), format.Word("draws", format.Counted(n.draws, "draw")), format.Setting("constant", math.Exp(n.logConstant))),
	}
	if at.Done > 0 && l.ratio.N == 0 {
		f.Warn(validity.NoWeight)
	}
	if at.Done > 0 {
		f.Algorithm[2].Live, f.Algorithm[3].Live = format.Number(n.naive(basic)), format.Number(ratio)
	}
	if n.Pictures {
		f.Panels = []frame.Panel{n.piles(&l, at, ratio), n.shrinking(&l)}
	}
	return n.answer(ctx, f, at.Done*int64(n.draws))
}

func (n *normalise) caption(at scene.Moment) string {
	switch {
	case n.truth.Warnings != nil:
		return "broken"
	case at.Done < 4:
		return "start"
	case math.Abs(n.logConstant) < 1e-9:
		return "known"
	case math.Abs(n.logConstant) > 100:
		return "vast"
	}
	return "unknown"
}

// spread is about the standard deviation of one run's estimate.
func (n *normalise) spread() float64 {
	if !n.truth.HasErrorBar() || n.truth.SD == 0 {
		x := picture.Centred(n.truth.Mean, math.NaN())
		return (x.Max - x.Min) / 8
	}
	return min(n.truth.SD/math.Sqrt(float64(n.draws)), 2*max(math.Abs(n.truth.Mean), n.truth.SD/3))
}

// axis has room for estimates that a constant of up to 5 has multiplied. It
// does not depend on the constant, so that the eye sees what that moves.
func (n *normalise) axis() frame.Axis {
	x := picture.Centred(n.truth.Mean, 3*n.spread())
	if far := 6 * n.truth.Mean; !math.IsNaN(far) {
		x.Min, x.Max = min(x.Min, 0, far), max(x.Max, 0, far)
	}
	return x
}

// piles shows where the runs' estimates land, by each way of dividing.
func (n *normalise) piles(l *results, at scene.Moment, newest float64) frame.Panel {
	ratio := picture.Pile(picture.Histogram(frame.Estimate, &l.ratioShape, 4*l.basic.N), l.basic.N, picture.FullPile)
	naive := picture.Pile(picture.Histogram(frame.Rejected, &l.naiveShape, 4*l.basic.N), l.basic.N, picture.FullPile)
	p := frame.Panel{Title: "each run's estimate", X: n.x, Y: frame.Axis{Max: 0.55 / n.spread(), Bare: true}}
	p.Add(naive, ratio, frame.Rule{Role: frame.Exact, Name: "exact", At: n.truth.Mean, Vertical: true})
	if far := n.naive(n.truth.Mean); n.caption(at) == "unknown" && n.draws >= 20 && far > n.truth.Mean+4*n.spread() {
		p.Add(frame.Label{Role: frame.Estimate, Text: "divided by Σw: on target", X: n.truth.Mean + 1.5*n.spread(), Y: p.Y.At(0.65)},
			frame.Label{Role: frame.Rejected, Text: "divided by n: " + format.Short(far/n.truth.Mean) + " × exact", X: far, Y: p.Y.At(0.32), Align: frame.Centre})
		p.X.Ticks = frame.Ticks(format.Short, 0, n.truth.Mean, min(far, p.X.Max))
	} else {
		p.Add(frame.Legend{Role: frame.Estimate, Text: "by Σw"}, frame.Legend{Role: frame.Rejected, Text: "by n"})
	}
	if at.Done > 0 && !at.AtRest {
		p.Add(frame.Point(frame.Newest, newest, p.Y.At(0.05)))
	}
	return p
}

// shrinking shows each estimator's bias against the number of draws in a run.
func (n *normalise) shrinking(l *results) frame.Panel {
	x := frame.Axis{Min: 0.85, Max: 1.2 * (1 << (sizes - 1)), Log: true, Label: "draws in a run"}
	ratio, basic := frame.Points{Role: frame.Estimate}, frame.Points{Role: frame.Accepted}
	for size, p := range l.bySize {
		draws := float64(int(1) << size)
		x.Ticks = append(x.Ticks, frame.Tick{At: draws, Label: format.Count(draws)})
		ratio.Add(draws, p.ratio.Mean()-n.truth.Mean)
		basic.Add(draws, p.basic.Mean()-n.truth.Mean)
	}
	law := frame.Graph(frame.Estimate, "∝ 1/n", frame.Axis{Min: 1, Max: x.Max, Log: true}.Grid(60), func(draws float64) float64 { return n.law / draws }).Thinly()
	p := frame.Panel{Title: "the price: a bias that fades", X: x, Y: n.biasAxis(), Height: 0.8, Detail: true}
	p.Add(frame.Legend{Role: frame.Estimate, Text: "by Σw"}, frame.Legend{Role: frame.Accepted, Text: "c known"},
		frame.Rule{Role: frame.Muted}, law, basic, ratio)
	return p
}

// biasAxis reaches from 0 to the bias of a run of one draw, which ignores its
// weight and so estimates the mean under g.
func (n *normalise) biasAxis() frame.Axis {
	first := n.underG.Mean - n.truth.Mean
	if !(math.Abs(first) > 0.1*n.spread()) {
		return picture.Centred(0, 2*n.spread())
	}
	return frame.Axis{Min: min(1.15*first, -0.25*first), Max: max(1.15*first, -0.25*first)}
}
