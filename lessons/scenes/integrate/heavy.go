package integrate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/dist"
	"carlo/engine/rng"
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
		ID: "integrate/heavy",
		Params: estimand.Params(
			scene.TargetParam.Offering(unit, "cauchy(0,1)", "t(2,0,1)", "normal(0,1)"),
			estimand.H.Offering("|x|^(-3/4)", "x", "|x|^(-1/4)", "1/x"),
			scene.Param{Name: "k", Default: "1", Min: 1, Max: 10, Step: 0.25, Focus: true,
				Help: "substitutes x = uᵏ, which keeps the integral and changes the variance; for uniform(0,1) only"},
		),
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 10_000},
		Start: startHeavy,
	})
}

// The error bars are tested on testRuns runs of up to testDraws draws. A few of the runs are drawn, and go on.
const testRuns, testDraws, drawnRuns = 200, 100_000, 4

type heavy struct {
	problem
	scene.Drawer
	draw drawer
	k    float64
	runs replicates
	// scores holds one for each milestone that the tested runs have passed.
	scores    []score
	tested    []tally.Moments // those runs, when last asked
	integrand frame.Panel
	y         frame.Axis
}

// score is what the tested runs show after n draws each.
type score struct {
	n, hits float64
	// spread is the width of the middle half of their averages.
	spread float64
}

func startHeavy(s *scene.Setup) (scene.Run, error) {
	p, err := newProblem(s, s.Density("target"))
	if err != nil {
		return nil, err
	}
	h, drawerFor := &heavy{problem: p, k: s.Number("k")}, p.drawerFor
	switch uniform := p.sampler.F.String() == unit; {
	case !uniform && h.k != 1:
		return nil, s.Refuse("k", errors.New("the substitution x = uᵏ needs target "+unit+": set k to 1 for any other"))
	case !uniform:
		s.Idle("k")
	case h.k != 1:
		h.truth = h.substitutedTruth()
		drawerFor = func(key rng.Key) drawer { return h.substitution(key).Draw }
	}
	h.draw, h.runs = drawerFor(s.Key), newReplicates(testRuns, s.Key, drawerFor)
	h.Drawer = rows(h.draw)
	if s.Pictures {
		h.prepare()
	}
	return h, nil
}

func (h *heavy) substitution(key rng.Key) sample.Substitution {
	return sample.Substitution{H: h.sampler.H, K: h.k, Key: key}
}

// substitutedTruth uses that Uᵏ has the density g = Beta(1/k, 1), and that a term is h/g there.
func (h *heavy) substitutedTruth() validity.Truth {
	if !h.hasMean() {
		return h.truth
	}
	square := h.truth.Mean * h.truth.Mean
	second, err := dist.SecondMoment(h.sampler.F, dist.Beta(1/h.k, 1), h.sampler.H, 0)
	if second-square < 1e-9*square {
		second = square // the terms are all equal, and the rest is rounding
	}
	return validity.NewTruth("A term", h.truth.Mean, nil, second-square, err)
}

func (h *heavy) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	tried := min(at.Done, testDraws)
	// Past testDraws, asking again would rewind the runs that have gone on.
	if h.tested == nil || h.tested[0].N != float64(tried) {
		tested, err := h.runs.at(ctx, tried)
		if err != nil {
			return frame.Frame{}, err
		}
		h.tested = tested
	}
	drawn := h.runs[:1]
	if h.Pictures {
		drawn = h.runs[:drawnRuns]
	}
	now, err := drawn.at(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	v := h.scoreOf(h.tested)
	answer, warnings := estimate(h.truth, now[0])
	coverage := h.coverageReadout(v.hits, testRuns)
	// The runs are judged by their bars or, with no mean for a bar to hit, by how far apart they stay.
	finding := coverage
	if !h.hasMean() {
		finding = frame.Number("spread", "runs' spread", v.spread).In(frame.Estimate).Noting("the width of their middle half")
	}
	if at.Done > tried {
		finding.Note = "after the first " + format.Count(testDraws) + " draws"
	}
	claimed := ownError(now[0])
	if h.truth.SD == 0 && claimed > 0 {
		claimed = 0 // it is only rounding
	}
	short := fallsShort(coverage.Value, testRuns)
	f := frame.Frame{
		Algorithm: algorithm(h.draw, at, now[0]),
		Readouts: []frame.Readout{
			answer, frame.Number("naive_error", "claimed s/√n", claimed).In(h.barRole()).Noting("what the usual formula claims"),
			errorReadout(h.truth, float64(at.Done)), finding,
		},
		Warnings: warnings,
		Caption:  h.Say(h.caption(at, short), format.Pct("coverage", coverage.Value), format.Int("runs", testRuns), format.Int("n", tried)),
	}
	if h.k != 1 {
		f.Algorithm[drawX].Text, f.Algorithm[evaluate].Text = "draw U ~ U[0,1]", "find h(Uᵏ)·k·Uᵏ⁻¹"
	}
	if h.Pictures {
		f.Panels = h.panels(at, now, append(slices.Clip(h.scoresTo(tried)), v))
	}
	return h.finish(ctx, f, at.Done)
}

func (h *heavy) scoreOf(tested []tally.Moments) score {
	v, averages := score{n: tested[0].N, spread: math.NaN()}, make([]float64, len(tested))
	for i, m := range tested {
		averages[i] = m.Mean()
		if covers(m, h.truth.Mean) {
			v.hits++
		}
	}
	if v.n < 2 {
		v.hits = math.NaN() // one draw has no error bar
	}
	averages = sortedFinite(averages)
	if len(averages) == len(tested) {
		v.spread = quantile(averages, 0.75) - quantile(averages, 0.25)
	}
	return v
}

// barRole marks error bars that no theorem stands behind.
func (h *heavy) barRole() frame.Role {
	if h.truth.HasErrorBar() {
		return frame.Accepted
	}
	return frame.Rejected
}

func (h *heavy) caption(at scene.Moment, short bool) string {
	infinite := math.IsInf(h.truth.SD, 1)
	switch {
	case math.IsNaN(h.truth.SD):
		return "unknown"
	case !h.hasMean():
		return "no_mean"
	case h.truth.SD == 0:
		return "constant"
	case at.Done < 100 && infinite:
		return "jumps"
	case at.Done < 100:
		return "finite"
	case infinite && short && h.sampler.F.String() == unit:
		return "pole"
	case infinite && short:
		return "lying"
	case infinite:
		return "lucky"
	case short:
		return "slow"
	}
	return "honest"
}

// scoresTo returns the scores up to n draws, which the runs must have reached.
func (h *heavy) scoresTo(n int64) []score {
	count, tested := len(h.runs[0].History(n)), make([]tally.Moments, testRuns)
	for at := len(h.scores); at < count; at++ {
		for i, run := range h.runs {
			tested[i] = run.History(n)[at].Tally
		}
		h.scores = append(h.scores, h.scoreOf(tested))
	}
	return h.scores[:count]
}

// prepare fixes the axes from h itself, so that they hold still as k changes.
func (h *heavy) prepare() {
	h.y, h.integrand = picture.Centred(h.bulk()), h.integrandPanel("h at each draw")
	if math.IsInf(h.truth.SD, 1) {
		h.integrand.Title = "the cause: rare, huge h"
	}
	if h.k == 1 {
		return
	}
	x, y := h.integrand.X.Titled("u"), h.integrand.Y
	if h.y.Max > 0 { // more of the pole would flatten all the rest
		y.Max = min(y.Max, h.y.Max)
	}
	before := picture.Function(frame.Muted, "", picture.Grid(x), h.sampler.H.Eval).Thinly()
	after := picture.Function(frame.Weight, "", before.X, func(dst, u []float64) { h.substitution(h.Key).Integrand(dst, u, slices.Clone(u)) })
	h.integrand = frame.Panel{Title: "the new function, h(uᵏ)·k·uᵏ⁻¹", X: x, Y: y}.With(before, after, frame.Legend{Role: frame.Muted, Text: "h itself"})
}

// panels follows single draws at first. Then the runs' bars take the window, under the function
// that k has made if there is one; or the averages do, if there is nothing for a bar to hit.
func (h *heavy) panels(at scene.Moment, now []tally.Moments, scores []score) []frame.Panel {
	time := picture.Time(h.Clock, at.Done)
	running := frame.Panel{Title: "the averages of " + format.Counted(len(now), "run"), X: time, Y: h.y}
	h.runs.addPaths(&running, now, h.exactRule())
	integrand := withDraws(h.integrand, h.draw, at)
	if h.k != 1 {
		integrand = h.integrand
	}
	hits, spread := frame.Curve{Role: h.barRole()}, frame.Curve{Role: frame.Estimate}
	for _, v := range scores {
		hits.Add(v.n, v.hits/testRuns)
		spread.Add(v.n, v.spread)
	}
	if !h.hasMean() {
		integrand.Detail, running.Height = true, 1.6
		return []frame.Panel{integrand, running, h.spreadPanel(time, spread)}
	}
	bars := h.barsPanel(scores)
	bars.Detail, bars.Height, running.Detail = at.Done < 3, 1.5, true
	if h.k == 1 && !bars.Detail {
		return []frame.Panel{bars, picture.Aside(coveragePanel(time, hits)), running, picture.Aside(integrand)}
	}
	return []frame.Panel{integrand, picture.Aside(running), bars, picture.Aside(coveragePanel(time, hits))}
}

// barsPanel shows the intervals that every fifth run now claims, lowest first. Its scale is
// their spread when n last passed a power of ten, so that it holds for a decade.
func (h *heavy) barsPanel(scores []score) frame.Panel {
	n := scores[len(scores)-1].n
	scale := slices.IndexFunc(scores, func(v score) bool { return v.n >= min(decade(n+1)/10, n) })
	p := frame.Panel{Title: "95% bars, sorted",
		X: frame.Axis{Min: 0.5, Max: shownBars + 0.5, Label: "every 5th of " + format.Counted(testRuns, "run"), Bare: true}, Y: picture.Centred(h.truth.Mean, 3*scores[scale].spread)}
	var claims []tally.Moments
	if n >= 2 { // one draw has no error bar
		sorted := slices.SortedFunc(slices.Values(h.tested), func(a, b tally.Moments) int { return cmp.Compare(a.Mean(), b.Mean()) })
		for group := range slices.Chunk(sorted, testRuns/shownBars) {
			claims = append(claims, group[len(group)/2])
		}
	}
	h.addBars(&p, 1, claims)
	if coverage := scores[len(scores)-1].hits / testRuns; fallsShort(coverage, testRuns) {
		p.Add(frame.Label{Role: frame.Rejected, Text: "only " + format.Percent(coverage) + " hit", X: 2, Y: p.Y.At(0.9)})
	}
	return p
}

// coveragePanel sets the share of intervals that hit beside the share that they promise.
func coveragePanel(time frame.Axis, hits frame.Curve) frame.Panel {
	y := frame.Axis{Max: 1.1, Ticks: frame.Ticks(picture.Percent, 0, 0.5, promised)}
	return frame.Panel{Title: "share of bars that hit", X: time, Y: y,
		Marks: []frame.Mark{frame.Rule{Role: frame.Exact, Name: "promised", At: promised}, hits}}
}

// spreadPanel sets the spread of the runs beside the slope that a finite variance would give it.
func (h *heavy) spreadPanel(time frame.Axis, spread frame.Curve) frame.Panel {
	width := (h.y.Max - h.y.Min) / 2 // of the bulk of h(X)
	start := width / 3
	if len(spread.Y) > 0 && spread.Y[0] > 1e-9*width {
		start = spread.Y[0]
	}
	law := frame.Graph(frame.Exact, "if 1/√n held", time.Grid(60), func(n float64) float64 { return start / math.Sqrt(n) }).Thinly()
	y := frame.Axis{Min: width / (10 * math.Sqrt(time.Max)), Max: 3 * width, Log: true}
	return frame.Panel{Title: "how far apart " + format.Counted(testRuns, "run") + " are", X: time, Y: y, Marks: []frame.Mark{law, spread}}
}
