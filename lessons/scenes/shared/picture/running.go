package picture

import (
	"math"

	"carlo/engine/run/stream"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// Time returns a log axis for the units of a run. It reaches the run's rest,
// and beyond that grows a decade at a time.
func Time(clock scene.Clock, n int64) frame.Axis {
	last := float64(max(clock.Rest, 10))
	if float64(n) > last {
		last = math.Pow10(int(math.Ceil(math.Log10(float64(n)))))
	}
	return frame.Axis{Min: 1, Max: last, Log: true, Label: clock.Unit + "s"}
}

// RunningEstimate follows an estimate through a run's first n units, whose summary is now.
func RunningEstimate[T any](run *stream.Run[T], n int64, now *T, estimate func(t *T, n float64) float64) frame.Curve {
	c, history := frame.Curve{Role: frame.Estimate}, run.History(n)
	for i := range history {
		c.Add(float64(history[i].N), estimate(&history[i].Tally, float64(history[i].N)))
	}
	if n > 0 {
		c.Add(float64(n), estimate(now, float64(n)))
	}
	return c
}

// Settling returns a panel in which a running estimate closes in on the exact
// value, inside the funnel of ±2·sd/√n. An sd that is not finite has no funnel.
func Settling(title string, time frame.Axis, estimate frame.Curve, exact, sd float64) frame.Panel {
	p := frame.Panel{Title: title, X: time, Y: Centred(exact, 0.4*sd)}
	if sd > 0 && !math.IsInf(sd, 0) {
		p.Add(Funnel(time, exact, sd), frame.Legend{Role: frame.Muted, Text: "±2 errors"})
	}
	return p.With(frame.Rule{Role: frame.Exact, Name: "exact", At: exact}, estimate)
}

// Funnel returns the band exact ± 2·sd/√n along an axis of n.
func Funnel(time frame.Axis, exact, sd float64) frame.Area {
	band := frame.Area{Role: frame.Muted, X: time.Grid(120)}
	for _, n := range band.X {
		band.Lo, band.Hi = append(band.Lo, exact-2*sd/math.Sqrt(n)), append(band.Hi, exact+2*sd/math.Sqrt(n))
	}
	return band
}

// Centred returns an axis that reaches equally to each side of a centre, or of
// 0 if there is none. A reach that cannot be drawn is replaced.
func Centred(centre, reach float64) frame.Axis {
	if math.IsNaN(centre) {
		centre = 0
	}
	if !(reach > 1e-11*math.Abs(centre) && reach > 1e-300 && reach < 1e300) {
		reach = math.Abs(centre)
	}
	if reach < 1e-300 {
		reach = 1
	}
	return frame.Axis{Min: centre - reach, Max: centre + reach}
}

// Aside makes a panel one that a large window adds on the right.
func Aside(p frame.Panel) frame.Panel {
	p.Beside, p.Detail, p.Width = true, true, 0.6
	return p
}

// Percent labels a tick with a share: 95%.
func Percent(share float64) string { return format.Short(100*share) + "%" }
