package integrate

import (
	"math"
	"slices"

	"carlo/engine/tally"
	"carlo/lessons/frame"
	"carlo/lessons/picture"
	"carlo/lessons/say"
	"carlo/lessons/scene"
)

// prepare fixes the axes from h itself, so that they hold still as k changes.
func (h *heavy) prepare() {
	centre, width := h.bulk()
	h.y = around(centre, width)
	h.width = (h.y.Max - h.y.Min) / 2
	x := picture.Across(h.sampler.F)
	curve, title := graph(h.sampler.H, x), "h at each draw"
	y := spanning(curve)
	if x.Label = "x"; h.k != 1 {
		h.substitution(h.Key).Integrand(curve.Y, curve.X, make([]float64, len(curve.X)))
		curve.Name, title, x.Label = "", "h(uᵏ)·k·uᵏ⁻¹", "u"
	}
	h.integrand = h.integrandPanel(title, curve, x, y)
}

func (h *heavy) panels(at scene.Moment, now []tally.Moments, latest verdict) []frame.Panel {
	time := picture.Time(h.Clock(), at.Done)
	time.Label = "n"
	running := frame.Panel{Title: say.Counted(len(now), "running average"), X: time, Y: h.y, Height: 1.6}
	running.Add(h.band(now[0]), frame.Legend{Role: h.barRole(), Text: "one run's bar"})
	h.runs.addPaths(&running, now, h.exactRule())

	hits, spread := frame.Curve{Role: h.barRole()}, frame.Curve{Role: frame.Estimate}
	for _, v := range append(slices.Clip(h.history(int64(latest.n))), latest) {
		hits.Add(v.n, v.hits/jurors)
		spread.Add(v.n, v.spread)
	}
	integrand := withDraws(h.integrand, h.draw, at)
	integrand.Detail = true
	narrowing := h.spreadPanel(time, spread)
	if !h.hasMean() {
		return []frame.Panel{integrand, running, narrowing}
	}
	narrowing.Detail, narrowing.Beside = true, true
	return []frame.Panel{integrand, narrowing, running, coveragePanel(time, hits)}
}

// coveragePanel sets the share of intervals that hit beside the share that they promise.
func coveragePanel(time frame.Axis, hits frame.Curve) frame.Panel {
	y := frame.Axis{Max: 1.1, Ticks: []frame.Tick{{At: 0, Label: "0"}, {At: 0.5, Label: "50%"}, {At: promised, Label: "95%"}}}
	return frame.Panel{Title: "bars that hit, in " + say.Counted(jurors, "run"), X: time, Y: y,
		Marks: []frame.Mark{frame.Rule{Role: frame.Exact, Name: "promised", At: promised}, hits}}
}

// band is the first run's own 95% interval at each n.
func (h *heavy) band(now tally.Moments) frame.Area {
	a := frame.Area{Role: h.barRole()}
	add := func(m tally.Moments) {
		if reach := z95 * ownError(m); finite(reach) {
			a.X, a.Lo, a.Hi = append(a.X, m.N), append(a.Lo, m.Mean()-reach), append(a.Hi, m.Mean()+reach)
		}
	}
	for _, then := range h.runs[0].History(int64(now.N)) {
		add(then.Tally)
	}
	add(now)
	return a
}

// history returns the jury's verdicts up to n, which it must have reached.
func (h *heavy) history(n int64) []verdict {
	count, jury := len(h.runs[0].History(n)), make([]tally.Moments, jurors)
	for at := len(h.verdicts); at < count; at++ {
		for i, run := range h.runs {
			jury[i] = run.History(n)[at].Tally
		}
		h.verdicts = append(h.verdicts, h.hear(jury))
	}
	return h.verdicts[:count]
}

// spreadPanel sets the spread of the runs beside the slope that a finite variance would give it.
func (h *heavy) spreadPanel(time frame.Axis, spread frame.Curve) frame.Panel {
	start := h.width / 3
	if len(spread.Y) > 0 && spread.Y[0] > 1e-9*h.width {
		start = spread.Y[0]
	}
	law := frame.Curve{Role: frame.Exact, Name: "1/√n", Dashed: true, X: time.Grid(60)}
	for _, n := range law.X {
		law.Y = append(law.Y, start/math.Sqrt(n))
	}
	y := frame.Axis{Min: h.width / (10 * math.Sqrt(time.Max)), Max: 3 * h.width, Log: true}
	return frame.Panel{Title: "spread of " + say.Counted(jurors, "run"), X: time, Y: y, Marks: []frame.Mark{law, spread}}
}
