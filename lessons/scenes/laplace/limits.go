package laplace

import (
	"context"
	"errors"
	"math"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// A fit is called poor beyond this total variation, or with this much mass outside the support.
const poorGap, poorSpill = 0.15, 0.01

func init() {
	scene.Register(&scene.Scene{
		ID: "laplace/limits",
		Params: []scene.Param{
			{Name: "target", Kind: scene.Density, Default: "gamma(2,100)", Help: "the density f to fit; in a formula, write x for θ", Focus: true,
				Options: []string{"gamma(2,100)", "exponential(1)", "0.6*gamma(20,10)+0.4*gamma(80,16)", "lognormal(0,0.7)",
					"beta(6,1.5)", "laplace(25,1)", "exp(-(x-4)^4)"}},
			{Name: "scale", Kind: scene.Choice, Default: "linear", Options: []string{"linear", "log"},
				Help: "log fits the Gaussian to the density of u = log θ, and maps it back to θ"},
			{Name: "from", Kind: scene.Number, Default: "auto", Auto: "auto", Min: 0.001, Max: 0.999, Lo: 0.05, Hi: 0.95, Step: 0.05,
				Help: "where the climb starts, as a quantile of f: 0.5 is the median; auto is on the side of the highest peak"},
			scene.SupportParam,
		},
		Start: startLimits,
	})
}

// limitsRun fits any target, on its own scale or the log scale.
type limitsRun struct {
	*scene.Setup
	ascent
	// target is the density of θ. On the log scale the ascent's f is that of u = log θ.
	target   dist.Density
	logScale bool
	name     string // of the variable that is fitted
	peaks    []float64
	// The curves of the ascent's f and of the target, along their axes.
	x, targetX         frame.Axis
	curve, targetCurve frame.Curve
}

func startLimits(s *scene.Setup) (scene.Run, error) {
	r := &limitsRun{Setup: s, target: s.Density("target"), logScale: s.Text("scale") == "log", name: "θ"}
	f := r.target
	if dist.IsDiscrete(f) {
		return nil, s.Refuse("target", errors.New("it is discrete, and so has no curvature to fit: sample it with mh/step or invert/discrete"))
	}
	if r.logScale {
		var err error
		f, err = dist.OfLog(f)
		if err != nil {
			return nil, s.Refuse("scale", err)
		}
		r.name = "u"
	}
	if s.IsAuto("from") {
		r.ascent = newAscent(f, laplace.Highest(f))
	} else {
		r.ascent = newAscent(f, laplace.From(f, dist.QuantileAt(f, s.Number("from"))))
	}
	s.NumberOr("from", f.CDF(r.fit.Start[0]))
	r.peaks = laplace.Peaks(f)
	// The units are the Newton steps, and then one more in which the Gaussian is made.
	s.Clock = scene.Clock{Unit: "Newton step", Lines: 2, Rest: r.length() / 2, Max: r.length() / 2, Converges: true, Dwell: r.dwell()}
	if s.Pictures {
		r.layOut()
	}
	return r, nil
}

func (r *limitsRun) Frame(_ context.Context, at scene.Moment) (frame.Frame, error) {
	s := r.at(at.Step)
	f, position := r.frame(s, r.name, "g outside"), s.x
	if s.phase >= phaseCurvature && r.g != nil {
		position = r.mode
	}
	if s.phase == phaseGaussian {
		f.Warn(r.doubts()...)
	}
	f.Progress = format.Counted(len(s.taken), "step")
	f.Caption = r.Say(r.caption(s), format.Num("H", r.fit.Top.H.At(0, 0)), format.Num("variance", r.variance()), format.Pct("tv", r.tv))
	if r.logScale {
		for i := range f.Readouts[:momentReadouts] {
			f.Readouts[i].Label += " of u"
		}
	}
	f.Readouts = append(f.Readouts, frame.Number("position", "climb is at", position).Amid(r.sd()).In(frame.Newest).Minor())
	if r.Pictures {
		f.Panels = r.panels(s)
	}
	return f, nil
}

// doubts warns of a Gaussian that exists but misleads.
func (r *limitsRun) doubts() (warnings []frame.Warning) {
	warn := func(code, text string) { warnings = append(warnings, frame.Warning{Code: code, Text: text}) }
	if len(r.peaks) > 1 {
		warn("several_modes", "f has more than one peak, and a Gaussian can stand for only one of them.")
	}
	if r.outside() > poorSpill {
		warn("outside", "The Gaussian puts "+format.Percent(r.outside())+" of its mass where f has none.")
	}
	if r.g != nil && math.IsInf(r.f.Variance(), 1) {
		warn("heavy_tails", "The tails of f are so heavy that its variance is infinite. The fit's is not.")
	}
	if r.g != nil && math.IsNaN(r.tv) {
		warn("unknown", "The gap cannot be computed reliably, so carlo cannot say how good the fit is.")
	}
	if r.tv > poorGap && warnings == nil {
		warn("poor_fit", "A poor fit: "+format.Percent(r.tv)+" of the mass is misplaced.")
	}
	return warnings
}

func (r *limitsRun) caption(s stage) string {
	canLog := !r.logScale && r.f.Support().Lo == 0
	switch {
	case s.phase == phaseNone && r.logScale:
		return "start_log"
	case r.failed(s) && r.fit.Fault == laplace.Edge && canLog && r.fit.Top.X[0] == 0:
		return "edge_at_zero"
	case r.failed(s):
		return faults[r.fit.Fault].caption
	case s.phase < phaseGaussian:
		return s.caption()
	case len(r.peaks) > 1:
		return "modes"
	case r.logScale:
		return "log"
	case canLog && r.g.CDF(0) > poorSpill && math.IsInf(r.f.Support().Hi, 1):
		return "spill"
	case r.tv < 0.05:
		return "good"
	}
	return "gap"
}

func (r *limitsRun) layOut() {
	r.x = picture.Across(r.f)
	if r.g != nil {
		r.x = picture.Around(r.f, r.g)
	}
	r.x.Min, r.x.Max, r.x.Label = min(r.x.Min, r.fit.Start[0]), max(r.x.Max, r.fit.Start[0]), r.name
	r.curve = picture.Peaked(frame.Target, "f", r.f, r.x, r.peaks...)
	if r.logScale {
		r.x.Label, r.targetX = "u = log θ", picture.Across(r.target).Titled("θ")
		r.targetCurve = picture.Peaked(frame.Target, "f", r.target, r.targetX, dist.Modes(r.target)...)
	}
}

func (r *limitsRun) panels(s stage) []frame.Panel {
	logs, density := r.logPanel(s, r.x, r.curve), r.densityPanel(s, r.x, r.curve)
	density.Title = "density"
	if !r.logScale {
		return []frame.Panel{logs, density, r.intervalPanel(s)}
	}
	var back dist.Density
	if r.g != nil {
		back = dist.LogNormal(r.fit.Top.X[0], r.sd())
	}
	mapped := overlay(r.targetX, r.targetCurve, r.target, back, "g", s.phase == phaseGaussian)
	density.Title, mapped.Title = "density of u", "mapped back to θ"
	// A small window has room for two panels: first the climb, then its result.
	logs.Detail, mapped.Detail = s.phase == phaseGaussian, s.phase < phaseGaussian
	return []frame.Panel{logs, density, mapped}
}

// intervalPanel compares what each density would report for θ.
func (r *limitsRun) intervalPanel(s stage) frame.Panel {
	p := frame.Panel{Title: "median and central 95% interval", X: r.x, Height: 0.2, Detail: true,
		Y: frame.Axis{Max: 2, Ticks: []frame.Tick{{At: 0.5, Label: "g"}, {At: 1.5, Label: "f"}}}}
	interval := func(role frame.Role, d dist.Density, y float64) {
		p.Add(frame.Join(role, dist.QuantileAt(d, 0.025), y, dist.QuantileAt(d, 0.975), y), frame.Point(role, dist.QuantileAt(d, 0.5), y))
	}
	interval(frame.Target, r.f, 1.5)
	if r.g != nil && s.phase == phaseGaussian {
		interval(frame.Proposal, r.g, 0.5)
	}
	return p
}
