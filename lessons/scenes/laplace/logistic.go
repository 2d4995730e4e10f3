package laplace

import (
	"context"
	"math"
	"slices"

	"carlo/engine/laplace"
	"carlo/engine/num"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	params := slices.Concat([]scene.Param{bivariate.TargetParam}, bivariate.DataParams, []scene.Param{bivariate.SupportParam})
	params[1].Focus = true
	scene.Register(&scene.Scene{ID: "laplace/logistic", Params: params, Start: startLogistic})
}

// The lines of a Newton step in the plane.
const (
	logisticHessian = iota
	logisticMove
	logisticEllipse
	logisticLines
)

// logisticClose is the total variation below which the fit is called close.
const logisticClose = 0.05

type logisticRun struct {
	*scene.Setup
	*bivariate.Target
	// steps are those of a climb to the mode that can be seen.
	steps []laplace.Step
	tv    float64
	chart *bivariate.Map
}

func startLogistic(s *scene.Setup) (scene.Run, error) {
	t, err := bivariate.Open(s)
	if err != nil {
		return nil, err
	}
	r := &logisticRun{Setup: s, Target: t, tv: math.NaN()}
	if g := t.Fit.Gaussian; g != nil {
		r.steps = r.climb(g)
		if t.Exact != nil {
			r.tv = t.Exact.Distance(g)
		}
	}
	n := int64(max(len(r.steps), 1))
	s.Clock = scene.Clock{Unit: "Newton step", Lines: logisticLines, Rest: n, Max: n, Converges: true, Seconds: 12}
	if s.Pictures {
		r.chart = t.Map(true)
		t.OneContour(r.chart, enclosed)
	}
	return r, nil
}

// climb returns Newton's steps from the side of the peak, but for those that only
// polish the digits. If a start leads to another peak, it tries one nearer.
func (r *logisticRun) climb(g *laplace.Gaussian) []laplace.Step {
	near := func(x []float64) bool { return g.LogDensity(x) > g.LogDensity(r.Mode)-1e-3 }
	for _, share := range []float64{1, -1, 0.5, -0.5, 0.1} {
		start := slices.Clone(r.Mode)
		for i, mode := range r.Mode {
			// A regression starts from the prior's mode, if that is in the picture.
			side := r.RoughQuantile(i, []float64{0.93, 0.3}[i%2])
			if r.Data != nil {
				side = min(max(0, r.RoughQuantile(i, 0.004)), r.RoughQuantile(i, 0.996))
			}
			start[i] += share * (side - mode)
		}
		if !num.Finite(r.F.LogDensity(start)) {
			continue
		}
		steps := laplace.Climb(r.F, start).Steps
		if last := slices.IndexFunc(steps, func(s laplace.Step) bool { return near(s.To) }); last >= 0 {
			return steps[:last+1]
		}
	}
	return nil
}

func (r *logisticRun) Frame(_ context.Context, at scene.Moment) (frame.Frame, error) {
	f := frame.Frame{Algorithm: at.Lines(r.lines(at)...), Readouts: r.results(), Warnings: r.Warnings(), Caption: r.Say(r.caption(at), format.Num("tv", r.tv))}
	if at.AtRest {
		f.Warnings = append(r.faults(), f.Warnings...)
	} else {
		for i := range f.Readouts {
			f.Readouts[i].Value, f.Readouts[i].Instead = math.NaN(), ""
		}
	}
	if r.Pictures {
		f.Panels = r.panels(at)
	}
	return f, nil
}

func (r *logisticRun) lines(at scene.Moment) []frame.Line {
	lines := []frame.Line{
		{Text: "slope ∇, Hessian H", Role: frame.Proposal},
		{Text: "θ ← θ − H⁻¹∇", Role: frame.Newest},
		{Text: "Σ = −H⁻¹", Live: "none", Role: frame.Rejected},
	}
	if at.Current < 0 || len(r.steps) == 0 {
		return lines
	}
	step := r.steps[at.Current]
	lines[logisticMove].Live = r.Write(step.To)
	g, h := step.From.Gaussian(step.To), step.From.H
	if at.AtRest {
		g, h, lines[logisticMove].Live = r.Fit.Gaussian, r.Fit.Top.H, r.Write(r.Mode)
	}
	if g != nil {
		lines[logisticEllipse].Live, lines[logisticEllipse].Role = "sd "+format.Number(g.SD(0))+", "+format.Number(g.SD(1)), frame.Proposal
	}
	lines[logisticHessian].Live = "H₁₁ " + format.Digits(h.At(0, 0), 2) + ", H₂₂ " + format.Digits(h.At(1, 1), 2)
	return lines
}

// results sets the fit beside the target's own mode and moments.
func (r *logisticRun) results() []frame.Readout {
	g, correlation, exactCorrelation := r.Fit.Gaussian, math.NaN(), math.NaN()
	if g != nil {
		correlation = withoutRounding(g.Correlation(0, 1), 1)
	}
	if r.Exact != nil {
		exactCorrelation = r.Exact.Correlation()
	}
	var modes, sds, means []frame.Readout
	for i, p := range r.Parameters {
		mode, sd := math.NaN(), math.NaN()
		if g != nil {
			mode, sd = withoutRounding(r.Mode[i], g.SD(i)), g.SD(i)
		}
		modes = append(modes, frame.Number("mode"+p.Key, "mode "+p.Name, mode).Against(mode))
		sds = append(sds, frame.Number("sd"+p.Key, "sd "+p.Name, sd).Against(r.SD(i)).ExactOr(r.NoSD(i)))
		means = append(means, p.Truth.Readout("mean"+p.Key, "mean "+p.Name, mode, math.NaN()))
		modes[i].Detail, means[i].Detail, sds[i].Detail = true, i > 1, i > 1
	}
	all := slices.Concat(means, sds, modes, []frame.Readout{frame.Number("correlation", "correlation", correlation).Against(exactCorrelation).Minor()})
	for i := range all {
		all[i] = all[i].In(frame.Proposal).Or("no fit")
	}
	gap := frame.Number("tv", "gap", r.tv).In(frame.Weight).Or("no fit").Noting("total variation, ½∫|f − g|")
	if g != nil {
		gap = gap.Or("unknown")
	}
	return slices.Concat([]frame.Readout{gap}, all, r.Coefficients("the mode", r.Mode))
}

func (r *logisticRun) faults() []frame.Warning {
	where := r.Write(r.Fit.Top.X)
	switch {
	case r.Fit.Fault == laplace.Edge:
		return validity.Warn("no_mode", "No interior mode: f is highest at an edge, "+where+". No Gaussian fits.")
	case r.Fit.Fault == laplace.Unsettled:
		return validity.Warn("unsettled", "Newton's method found no mode: f may rise without limit. No Gaussian fits.")
	case r.Fit.Fault != laplace.None:
		return validity.Warn("no_curvature", "The top of f, at "+where+", is flat or pointed: −H⁻¹ is no covariance.")
	case r.Exact != nil && len(r.Exact.Peaks) > 1 && r.missesMass():
		return validity.Warn("several_modes", "f has another peak, at "+r.Write(r.Exact.Peaks[1][:])+". The fit sees only the highest.")
	case r.Exact == nil:
		return r.Parameters[0].Truth.Warnings
	}
	return nil
}

// missesMass reports whether the fit misplaces much of f, or enough to spoil an sd.
func (r *logisticRun) missesMass() bool {
	return r.tv > logisticClose || r.SD(0) > 1.1*r.Fit.Gaussian.SD(0) || r.SD(1) > 1.1*r.Fit.Gaussian.SD(1)
}

func (r *logisticRun) caption(at scene.Moment) string {
	switch unmoved := at.Current <= 0 && at.Line < logisticMove; {
	case unmoved && r.Data != nil:
		return "posterior"
	case unmoved || len(r.steps) == 0 && !at.AtRest:
		return "start"
	case at.Current == 0 && at.Line == logisticMove:
		return "move"
	case !at.AtRest:
		return "climbing"
	case r.Fit.Gaussian == nil:
		return "none"
	case r.Exact == nil:
		return "unknown"
	case r.Own():
		return "own"
	case r.tv < logisticClose && len(r.faults()) == 0:
		return "close"
	case r.Data == nil:
		return "apart"
	case r.Data.Split:
		return "separable"
	}
	return "skewed"
}
