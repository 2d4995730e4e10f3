package laplace

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/lessons/frame"
	"carlo/lessons/say"
)

// beat is what a step of a fit on the line does. The first two alternate until the top.
type beat int

const (
	beatNone beat = iota - 1
	beatParabola
	beatJump
	beatCurvature
	beatGaussian
)

// mostShown is the number of Newton steps shown of a climb that leads to no Gaussian.
const mostShown = 6

// ascent is a fit on the line, told a beat at a time.
type ascent struct {
	f   dist.Density
	fit laplace.Fit
	// steps are those that can be seen: the last few only polish the digits.
	steps []laplace.Step
	// g is the Gaussian, and tv its total variation from f. With a fault they are nil and NaN.
	g  dist.Density
	tv float64
}

func newAscent(f dist.Density, fit laplace.Fit) ascent {
	a := ascent{f: f, fit: fit, steps: fit.Steps[:min(len(fit.Steps), mostShown)], tv: math.NaN()}
	if fit.Fault == laplace.None {
		a.g, a.steps = fit.Gaussian(), fit.Steps
		a.tv = dist.TotalVariation(f, a.g)
		if i := slices.IndexFunc(a.steps, func(s laplace.Step) bool { return math.Abs(s.From.X-fit.Top.X) < a.sd()/100 }); i >= 0 {
			a.steps = a.steps[:i]
		}
	}
	return a
}

func (a ascent) sd() float64 { return math.Sqrt(a.fit.Variance()) }

// beats returns the number of steps that the telling takes.
func (a ascent) beats() int64 { return int64(2*len(a.steps) + 2) }

// stage is a moment of an ascent.
type stage struct {
	beat beat
	// taken are the Newton steps so far, and step the one in hand.
	taken []laplace.Step
	step  laplace.Step
	// x is where the climb stands.
	x float64
}

func (a ascent) at(step int64) stage {
	switch i := (step - 1) / 2; {
	case step == 0:
		return stage{beat: beatNone, x: a.fit.Start}
	case step >= a.beats()-1:
		return stage{beat: min(beatCurvature+beat(step-a.beats()+1), beatGaussian), taken: a.steps, x: a.fit.Top.X}
	case step%2 == 1:
		return stage{beatParabola, a.steps[:i], a.steps[i], a.steps[i].From.X}
	default:
		return stage{beatJump, a.steps[:i+1], a.steps[i], a.steps[i].To}
	}
}

// dwell returns how long to show each step, with time to read a new caption.
func (a ascent) dwell() []float64 {
	seconds := make([]float64, a.beats()+1)
	for step := range seconds {
		switch s := a.at(int64(step)); {
		case s.beat >= beatCurvature:
			seconds[step] = 3
		case step < 3:
			seconds[step] = 1.8
		default:
			seconds[step] = min(0.7, 4/float64(len(a.steps)))
		}
	}
	return seconds
}

// place writes a position with enough digits to tell it from the rest of the peak.
func (a ascent) place(x float64) string {
	digits := 3
	if ratio := math.Abs(x) / a.sd(); ratio > 10 {
		digits = min(int(math.Log10(ratio))+3, 9)
	}
	return say.Digits(x, digits)
}

// mode returns the mode that the climb found, without the rounding error that would hide a 0.
func (a ascent) mode() float64 {
	switch {
	case a.fit.Fault == laplace.Edge || a.fit.Fault == laplace.Unsettled:
		return math.NaN()
	case a.fit.Fault == laplace.Flat && !slices.Contains(dist.Modes(a.f), a.fit.Top.X):
		return math.NaN() // a plateau
	case math.Abs(a.fit.Top.X) < 1e-6*a.sd():
		return 0
	}
	return a.fit.Top.X
}

// lines writes the algorithm for a variable with this name.
func (a ascent) lines(s stage, name string) []frame.Line {
	lines := []frame.Line{
		{Text: "fit a parabola", Role: frame.Proposal},
		{Text: "go to its top", Role: frame.Newest},
		{Text: "σ² = −1/H", Role: frame.Proposal},
		{Text: "g = N(mode, σ²)", Role: frame.Proposal},
	}
	switch {
	case s.beat == beatNone:
		return lines
	case s.beat <= beatJump:
		lines[beatParabola].Live = "H = " + say.Number(s.step.From.H)
		if s.beat == beatJump {
			lines[beatJump].Live = name + " = " + a.place(s.x) + [...]string{"", ", cut short", ", uphill"}[s.step.Kind]
		}
	case a.g == nil:
		lines[beatCurvature].Live, lines[beatCurvature].Role = faultWords[a.fit.Fault], frame.Rejected
		if s.beat == beatGaussian {
			lines[beatGaussian].Live, lines[beatGaussian].Role = "no fit", frame.Rejected
		}
	default:
		lines[beatParabola].Live = "H = " + say.Number(a.fit.Top.H)
		lines[beatJump].Live = name + " = " + a.place(a.mode())
		lines[beatCurvature].Live = "σ² = " + say.Number(a.fit.Variance())
		if s.beat == beatGaussian {
			lines[beatGaussian].Live = "σ = " + say.Number(a.sd())
		}
	}
	lines[s.beat].Active = true
	return lines
}

var faultWords = [...]string{laplace.Edge: "no peak", laplace.Flat: "H = 0", laplace.Kinked: "no H", laplace.Unsettled: "not found"}

// outside returns the Gaussian's mass where f has none to the left or right.
func (a ascent) outside() float64 {
	if a.g == nil {
		return math.NaN()
	}
	mass := a.g.CDF(a.f.Support().Lo) + (1 - a.g.CDF(a.f.Support().Hi))
	if mass < 5e-5 {
		return 0
	}
	return mass
}

// momentReadouts is how many of the readouts, from the first, depend on the variable's scale.
const momentReadouts = 3

// readouts sets the Gaussian beside f, each number from the beat that finds it.
func (a ascent) readouts(s stage, outside string) []frame.Readout {
	from := func(b beat, name, label string, value float64) frame.Readout {
		if s.beat < b {
			return frame.Number(name, label, math.NaN())
		}
		return frame.Number(name, label, value).Or("none")
	}
	mean := a.mode()
	if a.g == nil {
		mean = math.NaN()
	}
	return []frame.Readout{
		from(beatCurvature, "mode", "mode", a.mode()).In(frame.Proposal),
		from(beatGaussian, "mean", "mean", mean).Against(a.f.Mean()).ExactOr("none").In(frame.Proposal).Minor(),
		from(beatCurvature, "variance", "variance", a.fit.Variance()).Against(a.f.Variance()).ExactOr(say.Number(a.f.Variance())).In(frame.Proposal),
		from(beatGaussian, "tv", "gap", a.tv).In(frame.Weight).Noting("total variation, ½∫|f − g|"),
		from(beatGaussian, "outside", outside, a.outside()).As(frame.Percent).In(frame.Rejected),
	}
}

// faults names the reason why there is no Gaussian, once the climb is over.
func (a ascent) faults(s stage, name string) []frame.Warning {
	if a.g != nil || s.beat < beatCurvature {
		return nil
	}
	where := name + " = " + say.Short(a.fit.Top.X)
	return []frame.Warning{[...]frame.Warning{
		laplace.Edge:      {Code: "no_mode", Text: "No interior mode on this climb: f rises to its edge at " + where + "."},
		laplace.Flat:      {Code: "flat_top", Text: "A flat top at " + where + ": H is 0, or too small to measure, so −1/H is no variance."},
		laplace.Kinked:    {Code: "kinked_top", Text: "A kink, jump or spike at " + where + ": log f has no second derivative H there."},
		laplace.Unsettled: {Code: "unsettled", Text: "Newton's method did not settle on a peak from this start, so there is no fit."},
	}[a.fit.Fault]}
}

// caption names the caption of the climb, which both scenes have.
func (s stage) caption() string {
	switch {
	case s.beat == beatNone:
		return "start"
	case s.beat == beatCurvature:
		return "curvature"
	case s.step.Kind == laplace.Uphill:
		return "uphill"
	case s.step.Kind == laplace.Shortened:
		return "shortened"
	}
	return "climb"
}
