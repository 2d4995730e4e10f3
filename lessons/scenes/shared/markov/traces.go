package markov

import (
	"math"
	"slices"

	"carlo/engine/run/chain"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// TracePoints is about as many as a chain can show without becoming a solid band.
const TracePoints = 150

// LogTime gives the walk in as much room as all that follows. The start stands at its left end.
func LogTime(c scene.Clock, done int64) frame.Axis {
	time := picture.Time(c, done)
	time.Min, time.Label = 0.6, "iteration (log scale)"
	return time
}

// LinearTime grows by round numbers.
func LinearTime(done int64) frame.Axis {
	return frame.Axis{Max: frame.RoundUp(max(float64(done), 20)), Label: "iteration"}
}

// Path returns a chain from its start to its latest draw. It is read at places
// that the axis fixes, so what is drawn stays put as the chain grows.
func Path(role frame.Role, run *chain.Run, series int, start, latest float64, time frame.Axis) frame.Curve {
	curve := frame.Curve{Role: role, Thin: true, X: []float64{time.Min}, Y: []float64{start}}
	count, last := run.Recorded(series), int64(0)
	for _, t := range time.Grid(TracePoints) {
		if n := int64(math.Round(t)); n >= 1 && n < count {
			if number, draw := run.Near(series, n); number > last {
				curve.Add(float64(number), draw)
				last = number
			}
		}
	}
	if count > 0 {
		curve.Add(float64(count), latest)
	}
	return curve
}

// interleave lets paths of one length take turns on top, or the last would hide the rest wherever they overlap.
func interleave(paths []frame.Curve) (marks []frame.Mark) {
	const stretch = 4
	for turn := 0; turn*stretch < len(paths[0].X)-1; turn++ {
		for i := range paths {
			part := paths[(i+turn)%len(paths)]
			from, to := turn*stretch, min((turn+1)*stretch+1, len(part.X))
			part.X, part.Y = part.X[from:to], part.Y[from:to]
			marks = append(marks, part)
		}
	}
	return marks
}

// Head marks the end of a path.
func Head(c frame.Curve) frame.Points { return frame.Point(c.Role, c.X[len(c.X)-1], c.Y[len(c.Y)-1]) }

// Traces returns every chain's path in one coordinate, which is also that
// quantity. The iteration in hand counts once all its lines are done.
func (c *Chains) Traces(at scene.Moment, coordinate int, time frame.Axis) []frame.Mark {
	paths := make([]frame.Curve, len(c.Group))
	for i, run := range c.Group {
		paths[i] = Path(frame.Chain(i), run, coordinate, run.Start()[coordinate], run.Iteration(at.Done - 1).To[coordinate], time)
	}
	marks := interleave(paths)
	for _, curve := range slices.Backward(paths) {
		marks = append(marks, Head(curve))
	}
	return marks
}

// FullPile is the number of draws at which a histogram reaches the density scale.
const FullPile = 100

// Bars returns a quantity's histogram. Its bins depend on the count alone, so
// that they do not flicker with the ESS.
func (c *Chains) Bars(quantity int) frame.Bars {
	shape := c.Shape(quantity)
	return picture.Pile(picture.Histogram(frame.Accepted, shape, shape.Total), shape.Total, FullPile)
}
