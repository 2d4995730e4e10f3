package laplace

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/diag"
	"carlo/engine/model/logistic"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/markov"
)

func init() {
	place := func(name, which string, focus bool) scene.Param {
		return scene.Param{Name: name, Default: "auto", Auto: "auto", Min: -1e12, Max: 1e12, Focus: focus,
			Help: "the new point's " + which + " predictor; auto is at the rim of the data, near the boundary"}
	}
	others := scene.Param{Name: "others", Kind: scene.Free, Default: scene.None, Optional: true,
		Help: "the new point's third and later predictors, such as 1,40; unless set, they are at their means"}
	scene.Register(&scene.Scene{
		ID:     "laplace/predict",
		Params: append([]scene.Param{place("x1", "first", true), place("x2", "second", false), others}, bivariate.DataParams...),
		Clock:  scene.Clock{Unit: "draw", Lines: predictLines, Rest: 2000},
		Start:  startPredict,
	})
}

// The lines of the algorithm.
const (
	predictDraw = iota
	predictChance
	predictAverage
	predictLines
)

// predictFarthest is how many of the data's sds away a new point may be.
const predictFarthest = 100

// predictions summarises the chances that the draws give.
type predictions struct {
	tally.Moments
	shape tally.Histogram
}

func (v *predictions) Merge(next *predictions) {
	v.Moments.Merge(&next.Moments)
	v.shape.Merge(&next.shape)
}

type predictRun struct {
	*scene.Setup
	*bivariate.Target
	logistic.Predictor
	scene.Drawer
	x   []float64 // the new point
	run *stream.Run[predictions]
	// exact and sd are those of a draw's prediction; posterior is the mean under the true posterior.
	atMode, exact, sd, posterior float64
}

func startPredict(s *scene.Setup) (scene.Run, error) {
	t, err := bivariate.OpenLogistic(s)
	if err != nil {
		return nil, err
	}
	x, err := newPoint(s, t)
	if err != nil {
		return nil, err
	}
	r := &predictRun{Setup: s, Target: t, x: x, Predictor: logistic.Predictor{Fit: t.Fit.Gaussian, Row: t.Data.Row(x), Key: s.Key}}
	r.atMode, r.posterior = t.Data.Chance(t.Mode, x), math.NaN()
	r.exact, r.sd = r.Predictor.Exact()
	if t.Exact != nil {
		r.posterior = min(t.Exact.Expect(func(theta []float64) float64 { return logistic.Sigmoid(floats.Dot(theta, r.Row)) }, 1), 1)
	}
	// The histogram reaches just past 1, so that a chance that rounds to 1 falls in a bin.
	r.run = stream.Draws(predictions{shape: s.Histogram(frame.Axis{Max: 1 + 1e-9})}, r.Predict, func(t *predictions, b *logistic.Predictions, lo, hi int) {
		t.Add(b.P[lo:hi])
		t.shape.Add(b.P[lo:hi])
	})
	var columns []string
	for _, p := range t.Parameters {
		columns = append(columns, p.Column)
	}
	row := func(_ []float64, b *logistic.Predictions, i int) []float64 { return append(b.At(i), b.P[i]) }
	r.Drawer = scene.Rows(r.Predict, row, append(columns, "p")...)
	return r, nil
}

// newPoint reads the predictors of the point to predict at.
func newPoint(s *scene.Setup, t *bivariate.Target) ([]float64, error) {
	d, x := t.Data, contested(t.Data.Model, t.Mode)
	if s.Has("others") {
		others, err := markov.Numbers(s.Text("others"))
		if err != nil || len(others) != len(x)-2 {
			return nil, s.Refuse("others", fmt.Errorf("give a number for each predictor after the second, of %s", diag.List(d.Names)))
		}
		copy(x[2:], others)
	} else if len(x) > 2 {
		s.Note("The new point has " + diag.List(d.Names[2:]) + " at the mean: set others to change that.")
	}
	if len(x) == 1 {
		s.Idle("x2")
	}
	for j := range x {
		name := []string{"x1", "x2", "others"}[min(j, 2)]
		if j < 2 {
			centre, scale := d.Centre[j], d.Scale[j]
			step := frame.RoundUp(scale / 10)
			s.Slide(name, step*math.Floor((centre-3*scale)/step), step*math.Ceil((centre+3*scale)/step), step)
			x[j] = s.NumberOr(name, x[j])
		}
		if math.Abs(d.Row(x)[j]) > predictFarthest {
			return nil, s.Refuse(name, fmt.Errorf("it must be within %d sds of the mean of %s", predictFarthest, d.Names[j]))
		}
	}
	return x, nil
}

// contested returns a point at the rim of the data to which the mode gives
// log odds of about 2.5, or as much as it can while still near the boundary.
func contested(model *logistic.Model, mode []float64) []float64 {
	const rim = 2.7
	lean := 2.5 - mode[len(mode)-1]
	z := []float64{min(max(lean/math.Copysign(max(math.Abs(mode[0]), 1e-9), mode[0]), -rim), rim)}
	if len(model.X) > 1 {
		turn := math.Acos(min(max(lean/(rim*max(math.Hypot(mode[0], mode[1]), 1e-9)), -0.6), 0.6))
		sin, cos := math.Sincos(math.Atan2(mode[1], mode[0]) + math.Copysign(turn, mode[0]))
		z = []float64{rim * cos, rim * sin}
	}
	x := slices.Clone(model.Centre)
	for j := range z {
		notch := math.Pow10(int(math.Floor(math.Log10(model.Scale[j]))) - 1)
		x[j] = math.Round((x[j]+z[j]*model.Scale[j])/notch) / (1 / notch)
	}
	return x
}

func (r *predictRun) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	chances, err := r.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	g, i := stream.One(r.Predict, at.InHand())
	theta := g.At(i)
	estimate := frame.Number("estimate", "average", chances.Mean()).Against(r.exact).In(frame.Estimate).Noting("P(t=1), over draws from N(μ, Σ)")
	// Where the few draws that disagree have yet to come, the draws' own spread understates the error.
	if chances.SD() > r.sd/2 && r.sd > 1e-12 {
		estimate = estimate.PlusMinus(chances.SE())
	}
	f := frame.Frame{
		Algorithm: at.Lines(
			frame.Line{Text: "θ ~ N(μ, Σ)", Live: r.Write(theta), Role: frame.Newest},
			frame.Line{Text: "p = P(t=1 | x, θ)", Live: "p = " + format.Fixed(g.P[i], 3), Role: frame.Newest},
			frame.Line{Text: "average the p's", Live: format.Fixed(chances.Mean(), 3), Role: frame.Estimate},
		),
		Readouts: append([]frame.Readout{
			frame.Number("at_mode", "mode alone", r.atMode).In(frame.Proposal).Noting("P(t=1), with θ = μ"),
			estimate,
			frame.Number("posterior", "with true f", r.posterior).In(frame.Target).Or("unknown").Noting("P(t=1), over the true posterior"),
		}, r.Coefficients("the mode", r.Mode)...),
		Warnings: r.Warnings(),
		Caption:  r.caption(at, g.P[i], chances.Mean()),
	}
	if r.Pictures {
		f.Panels = []frame.Panel{r.fan(at, theta), r.histogram(at, g.P[i], &chances), r.settling(at, &chances)}
	}
	return f, nil
}

func (r *predictRun) caption(at scene.Moment, p, average float64) string {
	caption := "filling"
	switch {
	case at.Step == 0:
		caption = "start"
	case at.Current < 3 && at.Line == predictDraw:
		caption = "draw"
	case at.Current < 3:
		caption = "chance"
	case !at.AtRest:
	case r.Own() || math.IsNaN(r.posterior):
		caption = "own"
	case math.Abs(r.atMode-r.exact) < 0.02:
		caption = "agree"
	case math.Abs(r.atMode-r.posterior) < math.Abs(r.exact-r.posterior):
		caption = "overshoot"
	default:
		caption = "rest"
	}
	return r.Say(caption, format.Pct("p", p), format.Pct("mode", r.atMode), format.Pct("average", average), format.Pct("true", r.posterior))
}
