package integrate

import (
	"context"
	"errors"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/vec"

	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "integrate/error",
		Params: estimand.Params(
			scene.Param{Name: "draws", Kind: scene.Whole, Default: "100", Min: 2, Max: 100_000, Lo: 2, Hi: 10_000, Focus: true,
				Help: "n, the number of draws in each run"},
			scene.TargetParam.Offering(unit, "beta(2.7,6.3)", "normal(0,1)", posterior),
			estimand.H.Offering(ripples, "x", "x^2", "x>0.9", "x>0.99"),
		),
		Clock: scene.Clock{Unit: "run", Lines: lines, Rest: 1000, Max: 10_000_000, Seconds: 20},
		Start: startRepeats,
	})
}

// repeats runs one experiment over and over.
type repeats struct {
	problem
	draws int
	run   *stream.Run[record]
	// y is the axis of the intervals, and z that of the standardised errors.
	y, z  frame.Axis
	terms frame.Panel
}

// record is what the runs so far gave.
type record struct {
	averages, errors tally.Moments
	hits             float64
	scores           tally.Histogram
	// latest holds the last runs, oldest first.
	latest [shownBars]tally.Moments
}

func (r *record) Merge(next *record) {
	r.averages.Merge(&next.averages)
	r.errors.Merge(&next.errors)
	r.hits += next.hits
	r.scores.Merge(&next.scores)
	r.push(next.last(int(next.averages.N))...)
}

func (r *record) last(n int) []tally.Moments { return r.latest[max(shownBars-n, 0):] }

func (r *record) push(runs ...tally.Moments) {
	copy(r.latest[copy(r.latest[:], r.latest[len(runs):]):], runs)
}

func startRepeats(s *scene.Setup) (scene.Run, error) {
	p, err := newProblem(s, s.Density("target"))
	if err != nil {
		return nil, err
	}
	if p.truth.SD == 0 {
		return nil, s.Refuse("h", errors.New("it is the same at every draw, so there is no error to study"))
	}
	// Of 30 bins, a whole number lie within ±1.96, so that no bar is part hit and part miss.
	r := &repeats{problem: p, draws: s.Whole("draws"), z: frame.Axis{Min: -2.5 * z95, Max: 2.5 * z95, Ticks: frame.Ticks(format.Short, -z95, 0, z95)}}
	if s.Pictures {
		r.y, r.terms = picture.Centred(p.bulk()), r.termsPanel()
		if p.truth.HasErrorBar() {
			// The scale holds for a decade of n, so that the bars are seen to shrink.
			r.y = picture.Centred(p.truth.Mean, 4.2*p.truth.SD/math.Sqrt(max(decade(float64(r.draws+1))/10, 2)))
		}
	}
	r.run = stream.Repeats(record{scores: s.Histogram(r.z)}, r.repeat)
	return r, nil
}

// experiment makes run i.
func (r *repeats) experiment(scratch *sample.Terms, i int64) tally.Moments {
	a := r.sampler
	a.Key = a.Key.Split(i)
	return a.Run(scratch, r.draws)
}

// score returns how far a run is off, in units of its own error.
func (r *repeats) score(m tally.Moments) float64 { return (m.Mean() - r.truth.Mean) / ownError(m) }

func (r *repeats) repeat(t *record, scratch *sample.Terms, i int64) {
	m := r.experiment(scratch, i)
	t.averages.AddOne(m.Mean())
	t.errors.AddOne(ownError(m))
	if covers(m, r.truth.Mean) {
		t.hits++
	}
	t.scores.Add([]float64{r.score(m)})
	t.push(m)
}

func (r *repeats) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	t, err := r.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	newest := r.experiment(new(sample.Terms), at.InHand())
	coverage := r.coverageReadout(t.hits, t.averages.N)
	short := fallsShort(coverage.Value, t.averages.N) && at.Done >= shownBars
	f := frame.Frame{
		Algorithm: r.algorithm(at, newest),
		Readouts:  append([]frame.Readout{coverage}, r.spreadReadouts(&t)...),
		Warnings:  r.truth.Warnings,
		Caption: r.Say(r.caption(at, newest, short), format.Int("n", r.draws), format.Int("runs", at.Done),
			format.Pct("coverage", coverage.Value)),
	}
	if short && f.Warnings == nil {
		f.Warnings = []frame.Warning{{Code: "too_few_draws", Text: "Too few draws for the central limit theorem: under 95% of the bars hit."}}
	}
	if r.Pictures {
		f.Panels = []frame.Panel{r.intervals(&t, at, newest), r.pile(&t, at, newest), r.terms}
	}
	return r.finish(ctx, f, at.Done*int64(r.draws))
}

func (r *repeats) algorithm(at scene.Moment, m tally.Moments) []frame.Line {
	return at.Lines(
		frame.Line{Text: "average n draws", Live: "h̄ₙ = " + format.Number(m.Mean()), Role: frame.Estimate},
		frame.Line{Text: "error = s/√n", Live: format.Number(ownError(m)), Role: frame.Newest},
		frame.Line{Text: "z = gap / error", Live: format.Number(r.score(m)), Role: r.hitRole(m)},
	)
}

// spreadReadouts sets how much the runs really differ beside what they claim.
func (r *repeats) spreadReadouts(t *record) []frame.Readout {
	exact := errorReadout(r.truth, float64(r.draws))
	claimed := frame.Number("error", "claimed s/√n", t.errors.Mean()).Noting("what one run reports, on average")
	if !r.truth.HasErrorBar() {
		claimed.Role = frame.Rejected
	}
	all := r.truth.After(int64(t.averages.N)*int64(r.draws), t.averages.SE()).Readout("estimate", "mean of h̄ₙ", t.averages.Mean(), t.averages.SE())
	return []frame.Readout{
		frame.Number("spread", "sd of h̄ₙ", t.averages.SD()).Against(exact.Value).ExactOr(exact.Instead).In(frame.Estimate).
			Noting("over the runs; exactly σ/√n"),
		claimed, all.Minor(),
	}
}

func (r *repeats) caption(at scene.Moment, newest tally.Moments, short bool) string {
	switch {
	case !r.hasMean():
		return "no_mean"
	case !r.truth.HasErrorBar():
		return "no_theorem"
	case at.Step == 0:
		return "start"
	case at.Current < 3 && at.Line < average:
		return "bar"
	case at.Current < 3 && covers(newest, r.truth.Mean):
		return "hit"
	case at.Current < 3:
		return "miss"
	case short:
		return "short"
	case !at.AtRest:
		return "piling"
	}
	return "rest"
}

// intervals shows the latest runs' bars.
func (r *repeats) intervals(t *record, at scene.Moment, newest tally.Moments) frame.Panel {
	first := max(at.Current+1-shownBars, 0)
	p := frame.Panel{Title: "95% bars, run by run", Y: r.y,
		X: frame.Axis{Min: float64(first) + 0.5, Max: float64(first+shownBars) + 0.5}}
	if !r.truth.HasErrorBar() {
		p.Title = "naive bars, run by run"
	}
	r.addBars(&p, float64(first+1), t.last(int(at.Done-first)))
	if run := float64(at.Current + 1); at.Current == at.Done {
		if at.Shows(evaluate) {
			p.Add(bar(frame.Newest, run, newest))
		}
		p.Add(frame.Point(frame.Newest, run, newest.Mean()))
	}
	return p
}

// pile sets the runs' standardised errors under the normal curve.
func (r *repeats) pile(t *record, at scene.Moment, newest tally.Moments) frame.Panel {
	const bins, tail = 30, 9 // the bins beyond each end of ±1.96
	const fullPile = 60
	normal := picture.Density(frame.Target, "N(0,1)", dist.Normal(0, 1), r.z)
	p := frame.Panel{Title: "z: each run's distance, in errors", X: r.z, Y: frame.Axis{Max: 0.55, Bare: true}}
	if !r.hasMean() {
		p.Add(frame.Label{Role: frame.Muted, Text: "no exact value, so no z", Y: 0.25, Align: frame.Centre})
		return p
	}
	heights := picture.Pile(frame.Bars{Heights: t.scores.Density(bins)}, t.scores.Total, fullPile).Heights
	p.Add(
		frame.Bars{Role: frame.Rejected, Lo: r.z.Min, Hi: -z95, Heights: heights[:tail]},
		frame.Bars{Role: frame.Accepted, Lo: -z95, Hi: z95, Heights: heights[tail : bins-tail]},
		frame.Bars{Role: frame.Rejected, Lo: z95, Hi: r.z.Max, Heights: heights[bins-tail:]},
		frame.Rule{Role: frame.Muted, At: -z95, Vertical: true}, frame.Rule{Role: frame.Muted, At: z95, Vertical: true}, normal,
	)
	if runs := t.averages.N; runs >= shownBars {
		p.Add(frame.Legend{Role: frame.Rejected, Text: format.Fixed(100*(1-t.hits/runs), 1) + "% miss"})
	}
	if beyond := t.scores.Total - vec.Sum(t.scores.Counts[:]); beyond > 0 {
		p.Add(frame.Label{Role: frame.Muted, Text: format.Count(beyond) + " off the plot", X: r.z.Min, Y: p.Y.Max})
	}
	if at.Shows(average) && !at.AtRest {
		p.Add(frame.Point(frame.Newest, r.score(newest), 0))
	}
	return p
}

// termsPanel shows the distribution of one h(X), which need be nothing like the pile beside it.
func (r *repeats) termsPanel() frame.Panel {
	h := r.evenTerms(4000)
	lo, hi := quantile(h, 0.005), quantile(h, 0.995)
	x := picture.Centred((lo+hi)/2, 0.52*(hi-lo))
	shape := r.Histogram(x)
	shape.Add(h)
	bars := frame.Bars{Role: frame.Weight, Lo: x.Min, Hi: x.Max, Heights: shape.Density(20)}
	y := frame.Axis{Max: 1.1 * slices.Max(bars.Heights), Bare: true}
	return frame.Panel{Title: "the shape of one h(X)", X: x, Y: y, Marks: []frame.Mark{bars}, Beside: true, Detail: true, Width: 0.6}
}
