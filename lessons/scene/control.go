package scene

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/num"
)

// Control is a parameter with its value in force.
type Control struct {
	Param
	Text string
	// Number is the value of a number, even one that the scene worked out.
	Number float64
	// Idle marks a control that has no effect under the other settings.
	Idle bool
}

// Matters reports whether a list of the run's settings needs this one.
func (c Control) Matters() bool { return !c.Idle && (!c.Optional || c.Text != c.Default) }

// Parts returns how many things in the control an arrow key can change: a
// named density has its family, which is part 0, and each of its arguments.
func (c Control) Parts() int {
	if call, ok := c.Call(); ok {
		return 1 + len(call.Args)
	}
	return 1
}

// Call returns the family and arguments of a named density.
func (c Control) Call() (dist.Call, bool) {
	if c.Kind != Density {
		return dist.Call{}, false
	}
	return dist.ParseCall(c.Text)
}

// Slider returns where a number lies on its slider, from 0 to 1.
func (c Control) Slider() float64 {
	lo, hi := c.ends()
	at := (c.Number - lo) / (hi - lo)
	if c.Step == 0 {
		lo = c.lowestRung()
		at = math.Log(max(c.Number, lo)/lo) / math.Log(hi/lo)
	}
	if math.IsNaN(at) {
		return 0
	}
	return min(max(at, 0), 1)
}

func (c Control) ends() (lo, hi float64) {
	if c.Lo != c.Hi {
		return c.Lo, c.Hi
	}
	return c.Min, c.Max
}

// lowestRung is where the ladder of a slider that starts at 0 leaves the ground.
func (c Control) lowestRung() float64 {
	lo, hi := c.ends()
	if lo > 0 {
		return lo
	}
	if c.Kind == Whole {
		return 1
	}
	return hi / 1000
}

// Nudged returns the control after one arrow key on one of its parts, with
// dir +1 or −1.
func (c Control) Nudged(part, dir int) Control {
	switch call, named := c.Call(); {
	case c.Kind == Number || c.Kind == Whole:
		c.Number = c.nudgedNumber(dir)
		c.Text = strconv.FormatFloat(c.Number, 'f', -1, 64)
	case named && part > 0 && part <= len(call.Args):
		call.Args = slices.Clone(call.Args)
		call.Args[part-1] = nudgedArgument(call, part-1, dir)
		c.Text = call.String()
	case len(c.Options) > 0:
		c.Text = c.Options[c.nextOption(dir)]
	}
	return c
}

func (c Control) nudgedNumber(dir int) float64 {
	lo, hi := c.ends()
	if !num.Finite(c.Number) {
		return hi
	}
	next := stride(c.Number, c.Step, dir)
	if c.Step == 0 {
		next = climb(c.Number, dir)
		if next < c.lowestRung() && dir > 0 {
			next = c.lowestRung()
		} else if next < c.lowestRung() {
			next = lo
		}
	}
	if c.Kind == Whole && dir > 0 {
		next = math.Ceil(next)
	} else if c.Kind == Whole {
		next = math.Floor(next)
	}
	// A value typed beyond the slider walks back to it and does not jump.
	return min(max(next, min(lo, c.Number), c.Min), max(hi, c.Number), c.Max)
}

func (c Control) nextOption(dir int) int {
	at := slices.Index(c.Options, c.Text)
	if family, _, named := strings.Cut(c.Text, "("); at < 0 && named {
		at = slices.IndexFunc(c.Options, func(option string) bool { return strings.HasPrefix(option, family+"(") })
	}
	if at < 0 && dir < 0 {
		at = 0
	}
	return (at + dir + len(c.Options)) % len(c.Options)
}

// nudgedArgument returns a law's argument i after an arrow key, within its bounds.
func nudgedArgument(call dist.Call, i, dir int) float64 {
	arg, v := call.Family.Args[i], call.Args[i]
	var next float64
	switch {
	case arg.Whole:
		next = stride(v, 1, dir)
	case arg.Max <= 1: // a probability
		next = stride(v, 0.05, dir)
	case arg.Positive:
		next = climb(v, dir)
	default:
		next = stride(v, locationStep(call), dir)
	}
	if next < arg.Min || next > arg.Max {
		return v
	}
	return next
}

// locationStep is a round step that moves a density by a visible part of its width.
func locationStep(call dist.Call) float64 {
	last := len(call.Args) - 1
	width := call.Args[last]
	if !call.Family.Args[last].Positive {
		width = (slices.Max(call.Args) - slices.Min(call.Args)) / 4
	}
	return math.Pow10(int(math.Round(math.Log10(cmp.Or(width, 1))))) / 4
}

// stride returns the next multiple of step in the direction dir.
func stride(v, step float64, dir int) float64 {
	if dir > 0 {
		return tidy((math.Floor(v/step+1e-9) + 1) * step)
	}
	return tidy((math.Ceil(v/step-1e-9) - 1) * step)
}

var rungs = []float64{1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8}

// climb returns the next rung of a ladder that repeats in every decade.
func climb(v float64, dir int) float64 {
	if v <= 0 {
		return 0
	}
	decade, below := int(math.Floor(math.Log10(v))), 0.0
	for e := decade - 1; ; e++ {
		for _, rung := range rungs {
			switch at := tidy(rung * math.Pow10(e)); {
			case at < v:
				below = at
			case dir < 0:
				return below
			case at > v:
				return at
			}
		}
	}
}

// tidy drops the rounding error that would show as 0.30000000000000004.
func tidy(v float64) float64 {
	v = num.Round(v, 12)
	if v == 0 {
		return 0 // not −0
	}
	return v
}

// SlidTo returns the number at the notch nearest to a place on its slider.
func (c Control) SlidTo(place float64) Control {
	c.Number, _ = c.ends()
	c = c.Nudged(0, -1)
	for {
		next := c.Nudged(0, 1)
		if next.Number == c.Number || math.Abs(next.Slider()-place) > math.Abs(c.Slider()-place) {
			return c
		}
		c = next
	}
}
