// Package laplace holds the scenes of the Laplace approximation: a Gaussian
// fitted to the peak of a posterior, in one dimension and in two.
package laplace

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/validity"
)

// phase is what a step of a fit on the line does. The first two alternate until the top.
type phase int

const (
	phaseNone phase = iota - 1
	phaseParabola
	phaseJump
	phaseCurvature
	phaseGaussian
)

// mostShown is the number of Newton steps shown of a climb that leads to no Gaussian.
const mostShown = 6

// ascent is a fit on the line, told a phase at a time.
type ascent struct {
	f     dist.Density
	truth validity.Truth
	fit   laplace.Fit
	// steps are those that can be seen: the last few only polish the digits.
	steps []laplace.Step
	// g is the Gaussian, and tv its total variation from f. With a fault they are nil and NaN.
	g  dist.Density
	tv float64
	// mode is NaN if the climb ended at no single peak.
	mode float64
}

func newAscent(f dist.Density, fit laplace.Fit) ascent {
	a := ascent{f: f, truth: validity.MeanOf(f), fit: fit, steps: fit.Steps[:min(len(fit.Steps), mostShown)], tv: math.NaN()}
	if fit.Fault == laplace.None {
		a.g, a.steps = fit.Gaussian.Marginal(0), fit.Steps
		a.tv = dist.TotalVariation(f, a.g)
		if a.tv < 1e-5 {
			a.tv = 0 // all that is left is the rounding of H
		}
		if i := slices.IndexFunc(a.steps, func(s laplace.Step) bool { return math.Abs(s.From.X[0]-fit.Top.X[0]) < a.sd()/100 }); i >= 0 {
			a.steps = a.steps[:i]
		}
	}
	a.mode = withoutRounding(fit.Top.X[0], a.sd()/10)
	if plateau := fit.Fault == laplace.Flat && !slices.Contains(dist.Modes(f), fit.Top.X[0]); plateau || fit.Fault == laplace.Edge || fit.Fault == laplace.Unsettled {
		a.mode = math.NaN()
	}
	return a
}

// variance is −1/H, or NaN if there is no Gaussian.
func (a ascent) variance() float64 {
	if a.g == nil {
		return math.NaN()
	}
	return a.g.Variance()
}

func (a ascent) sd() float64 { return math.Sqrt(a.variance()) }

// length returns the number of steps that the telling takes.
func (a ascent) length() int64 { return int64(2*len(a.steps) + 2) }

// stage is a moment of an ascent.
type stage struct {
	phase phase
	// taken are the Newton steps so far, and step the one in hand.
	taken []laplace.Step
	step  laplace.Step
	// x is where the climb stands.
	x float64
}

func (a ascent) at(step int64) stage {
	switch i := (step - 1) / 2; {
	case step == 0:
		return stage{phase: phaseNone, x: a.fit.Start[0]}
	case step >= a.length()-1:
		return stage{phase: min(phaseCurvature+phase(step-a.length()+1), phaseGaussian), taken: a.steps, x: a.fit.Top.X[0]}
	case step%2 == 1:
		return stage{phaseParabola, a.steps[:i], a.steps[i], a.steps[i].From.X[0]}
	default:
		return stage{phaseJump, a.steps[:i+1], a.steps[i], a.steps[i].To[0]}
	}
}

// dwell returns how long to show each step: the first parabola and the last can be
// read, and those between go by quickly.
func (a ascent) dwell() []float64 {
	seconds := make([]float64, a.length()+1)
	for step := range seconds {
		switch s := a.at(int64(step)); {
		case s.phase >= phaseCurvature:
			seconds[step] = 0.7
		case step < 3:
			seconds[step] = []float64{0.2, 0.8, 0.5}[step]
		default:
			seconds[step] = 0.45 / float64(len(a.steps))
		}
	}
	return seconds
}

// withoutRounding makes 0 of a value that is lost in the error of the fit.
func withoutRounding(v, scale float64) float64 {
	if math.Abs(v) < 1e-5*scale {
		return 0
	}
	return v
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
	case s.phase == phaseNone:
		return lines
	case s.phase <= phaseJump:
		lines[phaseParabola].Live = "H = " + format.Number(s.step.From.H.At(0, 0))
		if s.phase == phaseJump {
			lines[phaseJump].Live = name + " = " + format.Amid(s.x, a.sd()) + [...]string{"", ", cut short", ", uphill"}[s.step.Kind]
		}
	case a.g == nil:
		lines[phaseCurvature].Live, lines[phaseCurvature].Role = faults[a.fit.Fault].brief, frame.Rejected
		if s.phase == phaseGaussian {
			lines[phaseGaussian].Live, lines[phaseGaussian].Role = "no fit", frame.Rejected
		}
	default:
		lines[phaseParabola].Live = "H = " + format.Number(a.fit.Top.H.At(0, 0))
		lines[phaseJump].Live = name + " = " + format.Amid(a.mode, a.sd())
		lines[phaseCurvature].Live = "σ² = " + format.Number(a.variance())
		if s.phase == phaseGaussian {
			lines[phaseGaussian].Live = "sd " + format.Number(a.sd())
		}
	}
	lines[s.phase].Active = true
	return lines
}

// faults words each reason for there being no Gaussian: for the algorithm, as a caption's name, and as a warning.
var faults = [...]struct{ brief, caption, code, text string }{
	laplace.Edge:      {"no peak", "edge", "no_mode", "No interior mode on this climb: f rises to its edge at {top}."},
	laplace.Flat:      {"H = 0", "flat", "flat_top", "A flat top at {top}: log f has no measurable bend, so there is no −1/H."},
	laplace.Kinked:    {"no H", "kinked", "kinked_top", "The top at {top} is a kink, or too sharp for H to be measured."},
	laplace.Unsettled: {"not found", "unsettled", "unsettled", "Newton's method did not settle on a peak from this start, so there is no fit."},
}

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

// readouts sets the Gaussian beside f, each number from the phase that finds it.
func (a ascent) readouts(s stage, outside string) []frame.Readout {
	from := func(first phase, name, label string, value float64) frame.Readout {
		if s.phase < first {
			return frame.Number(name, label, math.NaN())
		}
		return frame.Number(name, label, value).Or("none")
	}
	exactMean, variance, noVariance := a.truth.Readout("", "", 0, 0), a.truth.SD*a.truth.SD, "unknown"
	if math.IsInf(variance, 1) {
		noVariance = "∞"
	}
	mean := a.mode
	if a.g == nil {
		mean = math.NaN()
	}
	gap := from(phaseGaussian, "tv", "gap", a.tv)
	if a.g != nil && s.phase == phaseGaussian {
		gap = gap.Or("unknown")
	}
	return []frame.Readout{
		from(phaseCurvature, "mode", "mode", a.mode).Amid(a.sd()).In(frame.Proposal),
		from(phaseGaussian, "mean", "mean", mean).Amid(a.sd()).Against(exactMean.Exact).ExactOr(exactMean.ExactInstead).In(frame.Proposal).Minor(),
		from(phaseCurvature, "variance", "variance", a.variance()).Against(variance).ExactOr(noVariance).In(frame.Proposal),
		gap.In(frame.Weight).Noting("total variation, ½∫|f − g|"),
		from(phaseGaussian, "outside", outside, a.outside()).As(frame.Percent).In(frame.Rejected),
	}
}

// frame returns what both scenes say at a stage. outside labels the mass of g where f has none.
func (a ascent) frame(s stage, name, outside string) frame.Frame {
	f := frame.Frame{Algorithm: a.lines(s, name), Readouts: a.readouts(s, outside)}
	if fault := faults[a.fit.Fault]; a.failed(s) {
		f.Warn(frame.Warning{Code: fault.code, Text: format.Fill(fault.text, format.Word("top", name+" = "+format.Short(a.fit.Top.X[0])))})
	}
	return f
}

// failed reports whether the climb is over, and has led to no Gaussian.
func (a ascent) failed(s stage) bool { return a.g == nil && s.phase >= phaseCurvature }

// caption names the caption of the climb, which both scenes have.
func (s stage) caption() string {
	switch {
	case s.phase == phaseNone:
		return "start"
	case s.phase == phaseCurvature:
		return "curvature"
	case s.step.Kind == laplace.Uphill:
		return "uphill"
	case s.step.Kind == laplace.Shortened:
		return "shortened"
	}
	return "climb"
}
