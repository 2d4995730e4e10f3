package laplace

import (
	"context"
	"math"
	"slices"

	"carlo/engine/exact/conjugate"
	"carlo/engine/laplace"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/poisson"
)

func init() {
	theta, n := poisson.Truth, poisson.Size
	theta.Default, theta.Focus = "1", true
	n.Min, n.Lo = 0, 0 // with no counts, the prior itself is fitted
	scene.Register(&scene.Scene{ID: "laplace/gamma", Params: []scene.Param{theta, poisson.Prior, poisson.Data, poisson.Column, poisson.Header, n}, Start: startGamma})
}

// gammaRun fits the posterior of the first count slowly, and then refits
// after each of the others.
type gammaRun struct {
	*scene.Setup
	model poisson.Model
	// The opening fit is to the first `first` of the n counts.
	first, n int64
	opening  ascent
	// gaps is the total variation against the number of counts.
	gaps frame.Curve
}

func startGamma(s *scene.Setup) (scene.Run, error) {
	model, err := poisson.Read(s, 200)
	if err != nil {
		return nil, err
	}
	n := model.Len()
	r := &gammaRun{Setup: s, model: model, first: min(n, 1), n: n}
	r.opening = fitGamma(model.Posterior(r.first))
	last := r.opening.length() + n - r.first
	s.Clock = scene.Clock{Unit: "step", Rest: last, Max: last, Converges: true, Seconds: 12, Dwell: r.opening.dwell()}
	if s.Pictures && n > 1 {
		for _, counts := range (frame.Axis{Min: 1, Max: float64(n), Log: true}).Grid(16) {
			r.gaps.Add(math.Round(counts), fitGamma(model.Posterior(int64(math.Round(counts)))).tv)
		}
	}
	return r, nil
}

// fitGamma climbs from the short side of the peak, where no step overshoots.
func fitGamma(posterior conjugate.Gamma) ascent {
	f, start := posterior.Density(), posterior.Shape/posterior.Rate
	if k := posterior.Shape - 1; k > 0 {
		start = k / posterior.Rate * max(0.2, math.Exp(-2.2/math.Sqrt(k)))
	}
	return newAscent(f, laplace.From(f, start))
}

func (r *gammaRun) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	a, s := r.opening, r.opening.at(at.Step)
	n := r.first + max(at.Step-a.length(), 0)
	if n > r.first {
		a = fitGamma(r.model.Posterior(n))
		s = stage{phase: phaseGaussian, x: a.fit.Top.X[0]}
	}
	f, refit := a.frame(s, "θ", "g below 0"), frame.Line{Text: "add a count, refit", Role: frame.Newest}
	if n > r.first {
		f.Algorithm[phaseGaussian].Active, refit.Active, refit.Live = false, true, "newest: "+format.Count(r.model.At(n-1))
	}
	f.Algorithm, f.Caption, f.Progress = append(f.Algorithm, refit), r.caption(a, s, n), format.Counted(int(n), "count")
	if r.Pictures {
		f.Panels = r.panels(a, s, n)
	}
	return f, ctx.Err()
}

// panels shows the climb and its Gaussian. Once more counts arrive, the first
// fit stays above the latest, so that the gap is seen to close.
func (r *gammaRun) panels(a ascent, s stage, n int64) []frame.Panel {
	logs, density := a.closeUp(s)
	if n == r.first {
		density.Title = "posterior f = " + poisson.Name(r.model.Posterior(n))
		return []frame.Panel{logs, density}
	}
	_, before := r.opening.closeUp(r.opening.at(r.opening.length()))
	before.Title, density.Title = r.heading(r.opening, r.first), r.heading(a, n)
	before.Height, logs.Height, logs.Detail = 0.9, 0.7, true
	return []frame.Panel{before, r.gapPanel(a, n), logs, density}
}

func (r *gammaRun) heading(a ascent, n int64) string {
	gap := "no fit"
	if a.g != nil {
		gap = "gap " + format.Number(a.tv)
	}
	return format.Counted(int(n), "count") + ": " + poisson.Name(r.model.Posterior(n)) + ", " + gap
}

// closeUp keeps the Gaussian still and the axis moving, so that what is seen
// to change is the shape of f.
func (a ascent) closeUp(s stage) (logs, density frame.Panel) {
	x := frame.Axis{Max: 4 * a.f.Mean(), Label: "θ"}
	if a.g != nil {
		x.Min, x.Max = a.fit.Top.X[0]-3.2*a.sd(), a.fit.Top.X[0]+4.4*a.sd()
	}
	f := picture.Peaked(frame.Target, "f", a.f, x)
	density = a.densityPanel(s, x, f)
	density.Y.Bare = true
	return a.logPanel(s, x, f), density
}

// gapPanel follows the total variation as the counts arrive.
func (r *gammaRun) gapPanel(a ascent, n int64) frame.Panel {
	p := frame.Panel{Title: "the gap, on log axes", Detail: true, Beside: true,
		X: frame.Axis{Min: 1, Max: float64(max(r.n, 10)), Log: true, Label: "counts"}, Y: frame.Axis{Min: 0.009, Max: 1, Log: true}}
	if final := r.gaps.Y[len(r.gaps.Y)-1]; final > 0 {
		p.Y.Min = min(final/2, p.Y.Min)
	}
	past, _ := slices.BinarySearch(r.gaps.X, float64(n))
	history := frame.Curve{Role: frame.Weight, X: slices.Clip(r.gaps.X[:past]), Y: slices.Clip(r.gaps.Y[:past])}
	history.Add(float64(n), a.tv)
	return p.With(history, frame.Point(frame.Newest, float64(n), a.tv))
}

func (r *gammaRun) caption(a ascent, s stage, n int64) string {
	caption := s.caption()
	switch {
	case a.failed(s) && a.fit.Fault == laplace.Edge:
		caption = "no_mode"
	case a.failed(s):
		caption = "no_fit"
	case s.phase < phaseGaussian:
	case n == r.first:
		caption = "gaussian"
	case r.model.Total(n) == r.model.Total(r.first):
		caption = "zeros"
	case n < r.n:
		caption = "arriving"
	case r.model.Given():
		caption = "own"
	default:
		caption = "rest"
	}
	return r.Say(caption, format.Word("f", poisson.Name(r.model.Posterior(n))), format.Word("n", format.Counted(int(n), "count")),
		format.Num("H", a.fit.Top.H.At(0, 0)), format.Num("variance", a.variance()), format.Pct("tv", a.tv),
		format.Int("total", r.model.Total(n)))
}
