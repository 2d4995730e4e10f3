package scene

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/lessons/frame"
)

// MostDraws is the usual limit of a run whose draws stream.
const MostDraws = 10_000_000_000

// Clock says how a run's time is counted. A step is one line of the
// algorithm, and a unit is one pass through all of them.
type Clock struct {
	// Unit is what -n counts: "draw", "iteration", "run".
	Unit string
	// Lines is the number of steps in a unit. 0 means 1.
	Lines int
	// Rest is the unit at which the point is made, and Max the last there is.
	// A run that has a Rest and no Max goes on to MostDraws.
	Rest, Max int64
	// Converges marks a run that ends by itself, so that asking for more than
	// Max is no error.
	Converges bool
	// Seconds is roughly how long the way to Rest should take. 0 means 18.
	Seconds float64
	// Dwell, if set, is the slow start of a scene that tells a story: the
	// seconds for which each of its first steps is shown. Pace shortens them
	// all alike if they come to over longestStory.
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

// InHand returns the index of the unit in hand or, at step 0, of the first.
func (m Moment) InHand() int64 { return max(m.Current, 0) }

// Lines marks the active one of an algorithm's lines, and blanks the numbers
// of those that the unit in hand has not reached.
func (m Moment) Lines(lines ...frame.Line) []frame.Line {
	for i := range lines {
		lines[i].Active = i == m.Line
		if !m.Shows(i) {
			lines[i].Live = ""
		}
	}
	return lines
}

func (c Clock) withDefaults() Clock {
	c.Lines = max(c.Lines, 1)
	if c.Max == 0 && c.Rest > 0 {
		c.Max = MostDraws
	}
	return c
}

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

// A scene that plays by itself has shown each line once within firstPass
// seconds, or told the start of its story within longestStory. It has made
// its point by pointBy.
const firstPass, longestStory, pointBy = 2.8, 3.8, 4.5

// briskPace is the speed at which a scene leaves its slow start.
const briskPace = 5

// Pace returns the speed in steps a second at which a scene plays by itself. It
// shows one pass a line at a time, speeds up until there is enough to see, and
// then goes gently on to reach the step rest on time.
func (c Clock) Pace(step float64, rest int64) float64 {
	dwell, seconds := c.slowStart()
	if int(step) < len(dwell) {
		return 1 / dwell[int(step)]
	}
	slow, end := float64(len(dwell)), float64(max(rest, c.Steps(c.Rest)))
	enough := c.enough(end)
	if step < enough {
		return accelerating(step-slow, enough-slow, pointBy-seconds)
	}
	return max(step*math.Log(end/enough)/max(cmp.Or(c.Seconds, 18)-pointBy, 1), SlowPace)
}

// slowStart returns the seconds for which each of the first steps is shown, and their sum.
func (c Clock) slowStart() (dwell []float64, seconds float64) {
	dwell, longest := slices.Clone(c.Dwell), longestStory
	if dwell == nil {
		// Step 0 has nothing to read.
		dwell, longest = append([]float64{0.3}, slices.Repeat([]float64{1 / SlowPace}, max(c.Lines, 2))...), firstPass
	}
	seconds = floats.Sum(dwell)
	floats.Scale(min(longest/seconds, 1), dwell)
	return dwell, min(seconds, longest)
}

// enough returns the step by which the point can be seen. A run that could go on for
// ever needs only a share of its draws: 1,585 of 10,000, or 251 of 1,000.
func (c Clock) enough(end float64) float64 {
	if c.Rest == c.Max && c.Dwell == nil {
		return end
	}
	lines := float64(c.Lines)
	return lines * math.Pow(end/lines, 0.8)
}

// accelerating returns the speed, when a part is done, of a trip that covers the whole in so many seconds.
func accelerating(part, whole, seconds float64) float64 {
	if whole <= briskPace*seconds {
		return max(whole/seconds, SlowPace)
	}
	// With speed briskPace + rate·part, the trip takes log(1 + rate·whole/briskPace)/rate.
	rate := 1.0
	for range 8 {
		rate = math.Log1p(rate*whole/briskPace) / seconds
	}
	return briskPace + rate*part
}
