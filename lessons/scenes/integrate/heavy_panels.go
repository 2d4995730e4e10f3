package integrate

import (
	"cmp"
	"math"
	"slices"

	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// prepare fixes the axes from h itself, so that they hold still as k changes.
func (h *heavy) prepare() {
	h.y, h.integrand = picture.Centred(h.bulk()), h.integrandPanel("h at each draw")
	if h.k == 1 {
		return
	}
	x, y := h.integrand.X.Titled("u"), h.integrand.Y
	if h.y.Max > 0 { // more of the pole would flatten all the rest
		y.Max = min(y.Max, h.y.Max)
	}
	before := picture.Function(frame.Muted, "", picture.Grid(x), h.sampler.H.Eval).Thinly()
	after := picture.Function(frame.Weight, "", before.X, func(dst, u []float64) { h.substitution(h.Key).Integrand(dst, u, slices.Clone(u)) })
	h.integrand = frame.Panel{Title: "h(uᵏ)·k·uᵏ⁻¹", X: x, Y: y}.With(before, after, frame.Legend{Role: frame.Muted, Text: "h itself"})
}

// panels follows single draws at first. Then the runs' bars take the window, under the function
// that k has made if there is one; or the averages do, if there is nothing for a bar to hit.
func (h *heavy) panels(at scene.Moment, now []tally.Moments, scores []score) []frame.Panel {
	time := picture.Time(h.Clock, at.Done).Titled("n")
	running := frame.Panel{Title: "the averages h̄ₙ of " + format.Counted(len(now), "run"), X: time, Y: h.y}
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

// barsPanel shows the intervals that some of the runs now claim, lowest first. Its scale is
// their spread when n last passed a power of ten, so that it holds for a decade.
func (h *heavy) barsPanel(scores []score) frame.Panel {
	n := scores[len(scores)-1].n
	scale := slices.IndexFunc(scores, func(v score) bool { return v.n >= min(decade(n+1)/10, n) })
	p := frame.Panel{Title: "95% bars of " + format.Counted(shownBars, "run"),
		X: frame.Axis{Min: 0.5, Max: shownBars + 0.5, Label: "lowest run to highest", Bare: true}, Y: picture.Centred(h.truth.Mean, 3*scores[scale].spread)}
	var claims []tally.Moments
	if n >= 2 { // one draw has no error bar
		claims = slices.SortedFunc(slices.Values(h.tested[:shownBars]), func(a, b tally.Moments) int { return cmp.Compare(a.Mean(), b.Mean()) })
	}
	h.addBars(&p, 1, claims)
	return p
}

// coveragePanel sets the share of intervals that hit beside the share that they promise.
func coveragePanel(time frame.Axis, hits frame.Curve) frame.Panel {
	y := frame.Axis{Max: 1.1, Ticks: frame.Ticks(picture.Percent, 0, 0.5, promised)}
	return frame.Panel{Title: "bars that hit, of " + format.Count(testRuns), X: time, Y: y,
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
