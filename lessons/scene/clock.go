package scene

import "math"

// MostDraws is the usual limit of a run whose draws stream.
const MostDraws = 10_000_000_000

// Clock says how a run's time is counted. A step is one line of the
// algorithm, and a unit is one pass through all of them.
type Clock struct {
	// Unit is what -n counts: "draw", "iteration", "run".
	Unit string
	// Lines is the number of steps in a unit.
	Lines int
	// Rest is the unit at which the point is made, and Max the last there is.
	Rest, Max int64
	// Converges marks a run that ends by itself, so that asking for more than
	// Max is no error.
	Converges bool
	// Seconds is roughly how long the way to Rest should take. 0 means 18.
	Seconds float64
	// Dwell, if set, is the slow start of a scene that tells a story: the
	// seconds for which each of its first steps is shown. Seconds covers the rest.
	Dwell []float64
}

// Moment is a step, read on a Clock.
type Moment struct {
	Step int64
	// Done counts the units that are complete: summaries cover just these.
	Done int64
	// Current is the index of the unit in hand, and Line that of its line just
	// carried out. Both are −1 at step 0.
	Current int64
	Line    int
	// AtRest is true from Clock.Rest on.
	AtRest bool
}

// Shows reports whether the unit in hand has got as far as this line.
func (m Moment) Shows(line int) bool { return m.Line >= line }

// Steps returns the step at which n units are complete.
func (c Clock) Steps(n int64) int64 { return n * int64(c.Lines) }

// At reads a step, which is first brought within the run.
func (c Clock) At(step int64) Moment {
	step, lines := min(max(step, 0), c.Steps(c.Max)), int64(c.Lines)
	m := Moment{Step: step, Done: step / lines, Current: -1, Line: -1, AtRest: step >= c.Steps(c.Rest)}
	if step > 0 {
		m.Current, m.Line = (step-1)/lines, int((step-1)%lines)
	}
	return m
}

// SlowPace is the speed, in steps a second, at which a line can be read.
const SlowPace = 1.6

// BlurPace is the speed above which no line can be read, so that only whole units are shown.
const BlurPace = 15

// Pace returns the speed in steps a second at which a scene plays by itself:
// a line at a time at first, then ever faster, to reach the step `rest` on time.
func (c Clock) Pace(step float64, rest int64) float64 {
	slow := float64(max(2*c.Lines, 4))
	if c.Lines > 4 {
		slow = float64(c.Lines)
	}
	seconds := c.Seconds
	if seconds == 0 {
		seconds = 18
	}
	switch {
	case int(step) < len(c.Dwell):
		return 1 / c.Dwell[int(step)]
	case c.Dwell != nil:
		slow = float64(len(c.Dwell))
	default:
		seconds = max(seconds-slow/SlowPace, 2)
	}
	ahead := float64(max(rest, c.Steps(c.Rest))) - slow
	if step <= slow || ahead <= SlowPace*seconds {
		return SlowPace
	}
	// With speed SlowPace + rate·distance, the trip takes log(1 + rate·ahead/SlowPace)/rate.
	rate := 1.0
	for range 8 {
		rate = math.Log1p(rate*ahead/SlowPace) / seconds
	}
	return SlowPace + rate*(step-slow)
}
