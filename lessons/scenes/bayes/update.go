// Package bayes holds the scene of Bayesian updating.
package bayes

import (
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/exact/conjugate"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/poisson"
)

func init() {
	prior, theta := poisson.Prior, poisson.Truth
	prior.Focus, theta.Default = true, "4"
	scene.Register(&scene.Scene{ID: "bayes/update", Params: []scene.Param{prior, theta, poisson.Data, poisson.Column, poisson.Header, poisson.Size}, Start: startUpdate})
}

// The lines of the algorithm.
const (
	observe = iota
	weigh
	multiply
)

type update struct {
	*scene.Setup
	poisson.Model
	axes
}

func startUpdate(s *scene.Setup) (scene.Run, error) {
	model, err := poisson.Read(s, 40)
	if err != nil {
		return nil, err
	}
	s.Clock = scene.Clock{Unit: "count", Lines: 3, Rest: model.Len(), Max: model.Len(), Converges: true, Seconds: 10, Dwell: []float64{2.5, 1.5, 2.5, 3, 1.5, 1, 1.5}}
	u := &update{Setup: s, Model: model}
	if s.Pictures {
		u.axes = axesOf(model)
	}
	return u, nil
}

func (u *update) Frame(_ context.Context, at scene.Moment) (frame.Frame, error) {
	belief, y := u.Posterior(at.Done), u.At(at.InHand())
	f := frame.Frame{
		Algorithm: u.algorithm(at, belief, y),
		Readouts:  u.readouts(belief, at.Done),
		Caption:   u.caption(at, belief, y),
	}
	if u.Pictures {
		f.Panels = []frame.Panel{u.beliefPanel(at), u.historyPanel(at), u.predictionPanel(at)}
	}
	return f, nil
}

// algorithm has the numbers of the count in hand or, at rest, of all the counts as one.
func (u *update) algorithm(at scene.Moment, belief conjugate.Gamma, y float64) []frame.Line {
	seen, days := "y = ", ""
	if at.AtRest && at.Done > 1 {
		seen, days, y = "total ", format.Count(float64(at.Done))+"·", u.Total(at.Done)
	}
	return at.Lines(
		frame.Line{Text: "see a count", Live: seen + format.Count(y), Role: frame.Newest},
		frame.Line{Text: "likelihood", Live: "∝ θ" + format.Superscript(int(y)) + "·exp(−" + days + "θ)", Role: frame.Weight},
		frame.Line{Text: "prior × likelihood", Live: poisson.Name(belief), Role: frame.Target},
	)
}

func (u *update) readouts(belief conjugate.Gamma, n int64) []frame.Readout {
	f := belief.Density()
	return []frame.Readout{
		frame.Number("mean", "mean of θ", f.Mean()).In(frame.Target),
		frame.Number("sd", "sd of θ", math.Sqrt(f.Variance())).In(frame.Target),
		frame.Number("lower", "2.5% point", belief.Quantile(0.025)).In(frame.Target).Minor(),
		frame.Number("upper", "97.5% point", belief.Quantile(0.975)).In(frame.Target).Minor(),
		frame.Number("average", "average count", u.Total(n)/float64(n)).In(frame.Weight),
	}
}

func (u *update) caption(at scene.Moment, belief conjugate.Gamma, y float64) string {
	caption := "narrowing"
	// The posterior mean is the prior's mean and the average count, mixed in this proportion.
	priorShare := u.Prior.Rate / belief.Rate
	switch {
	case at.Step == 0:
		caption = "start"
	case at.AtRest && priorShare > 0.25:
		caption = "prior_matters"
	case at.AtRest:
		caption = "rest"
	case at.Current == 0 && at.Line == observe:
		caption = "count"
	case at.Current == 0 && at.Line == weigh:
		caption = "likelihood"
	case at.Current == 0:
		caption = "posterior"
	case at.Current == 1:
		caption = "again"
	}
	return u.Say(caption, format.Word("prior", poisson.Name(u.Prior)), format.Word("f", poisson.Name(belief)), format.Int("y", y),
		format.Word("n", format.Counted(int(at.Done), "count")), format.Pct("share", priorShare),
		format.Num("lower", belief.Quantile(0.025)), format.Num("upper", belief.Quantile(0.975)))
}

// A picture shows at most this many counts, and this many values of the next.
const mostCounts, mostValues = 200, 60

// axes are fixed for the whole run.
type axes struct {
	theta frame.Axis
	// most is the largest of the counts that are shown.
	most float64
	// stride is the distance between those counts.
	stride int64
}

func axesOf(m poisson.Model) axes {
	a := axes{stride: (m.Len() + mostCounts - 1) / mostCounts, most: 1}
	a.theta = frame.Axis{Label: "θ"}
	for n := int64(0); n < m.Len(); n += a.stride {
		a.most, a.theta.Max = max(a.most, m.At(n)), max(a.theta.Max, m.Posterior(n+1).Quantile(0.999))
	}
	// A vague prior or one wild count must not squeeze the posterior out of sight.
	wanted := max(m.Prior.Quantile(0.99), conjugate.Gamma{Shape: 1}.Update(1, m.Total(m.Len())/float64(m.Len())).Quantile(0.9))
	a.theta.Max = max(a.theta.Max, min(wanted, 2*a.theta.Max))
	return a
}

func (u *update) curve(role frame.Role, name string, d dist.Density) frame.Curve {
	return picture.Peaked(role, name, d, u.theta, d.Mean())
}

// singly is how many counts are shown as updates of their own. Later ones barely move the belief.
const singly = 3

// beliefPanel shows the update in hand and, after the first few, all so far as one.
func (u *update) beliefPanel(at scene.Moment) frame.Panel {
	from, to, title := at.InHand(), at.InHand()+1, "one count's update"
	together := at.AtRest && at.Done > 1 || at.Current >= singly
	if together {
		from, to, title = 0, at.Done, "after "+format.Counted(int(at.Done), "count")
	}
	prior, posterior := u.curve(frame.Proposal, "prior", u.Posterior(from).Density()), u.curve(frame.Target, "posterior", u.Posterior(to).Density())
	p := frame.Panel{Title: title, X: u.theta, Y: picture.Heights(prior, posterior), Height: 1.7}
	p.Y.Bare = true
	if together || at.Shows(multiply) {
		p.Add(posterior.Under())
	}
	if !u.Given() {
		p.Add(frame.Rule{Role: frame.Exact, Name: "true θ", At: u.Truth, Vertical: true})
	}
	if together || at.Shows(weigh) {
		// Only a likelihood's shape matters, so it is drawn at a height that can be seen.
		name := "likelihood"
		if together && !at.AtRest {
			name += " of all"
		}
		likelihood := u.curve(frame.Weight, name, conjugate.Likelihood(float64(to-from), u.Total(to)-u.Total(from)))
		if top := slices.Max(likelihood.Y); top > 1e-300 {
			p.Add(picture.Scaled(likelihood, 0.55*p.Y.Max/top))
		}
	}
	p.Add(prior)
	if together || at.Shows(multiply) {
		p.Add(posterior)
	}
	if at.Shows(observe) && !at.AtRest {
		p.Add(frame.Point(frame.Newest, u.At(at.Current), 0), frame.Legend{Role: frame.Newest, Text: "newest count"})
	}
	return p
}

// historyPanel sets the counts beside the interval for θ, which is their mean.
func (u *update) historyPanel(at scene.Moment) frame.Panel {
	p := frame.Panel{Title: "the counts", X: frame.Axis{Max: float64(max(u.Len(), 5)) * 1.02, Label: "n"},
		Y: frame.Axis{Max: 1.1 * max(u.most, u.Posterior(u.Len()).Quantile(0.975))}, Width: 1.6, Detail: true}
	lower, upper := frame.Curve{Role: frame.Target}, frame.Curve{Role: frame.Target}
	seen := frame.Points{Role: frame.Weight, Small: u.Len() > 60}
	for n := int64(0); ; n = min(n+u.stride, at.Done) {
		lower.Add(float64(n), u.Posterior(n).Quantile(0.025))
		upper.Add(float64(n), u.Posterior(n).Quantile(0.975))
		if n == at.Done {
			break
		}
		seen.Add(float64(n+1), u.At(n))
	}
	p.Add(frame.Area{Role: frame.Target, X: lower.X, Lo: lower.Y, Hi: upper.Y}, lower, upper, seen,
		frame.Legend{Role: frame.Target, Text: "95% interval for θ"})
	if at.Shows(observe) && !at.AtRest {
		p.Add(frame.Point(frame.Newest, float64(at.Current+1), u.At(at.Current)))
	}
	return p
}

// predictionPanel shows what the belief expects the next count to be.
func (u *update) predictionPanel(at scene.Moment) frame.Panel {
	top := math.Ceil(u.most + 2)
	p := frame.Panel{Title: "chances for the next count", Beside: true, Detail: true, X: frame.Axis{Min: -0.5, Max: top + 0.5, Label: "y"}}
	chances, final := frame.Stems{Role: frame.Estimate, Capped: true}, frame.Curve{}
	for y := 0.0; y <= top; y += math.Ceil(top / mostValues) {
		chances.Add(y, u.Posterior(at.Done).Predict(y))
		final.Add(y, max(u.Posterior(u.Len()).Predict(y), u.Prior.Predict(y)))
	}
	p.Y = picture.Heights(final)
	p.Y.Max = max(p.Y.Max, slices.Max(chances.Y))
	p.Add(chances)
	return p
}
