package mh

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	steps := scene.Param{Name: "steps", Kind: scene.Free, Default: scene.None, Optional: true, Help: "a step for each parameter, such as 0.5,2, in place of step"}
	params := bivariate.SamplerParams(bivariate.TargetParam.Options, stepParam("suited to the area that f covers"), markov.ProposalParam, steps)
	params[0].Focus = true
	scene.Register(&scene.Scene{ID: "mh/plane", Params: params, Clock: clock(20_000, 26), Start: startPlane})
}

type planeRun struct {
	*bivariate.Sampler
	// draw words the first line of the algorithm.
	draw string
}

func startPlane(s *scene.Setup) (scene.Run, error) {
	sampler, err := bivariate.NewSampler(s)
	if err != nil {
		return nil, err
	}
	r := &planeRun{Sampler: sampler}
	r.Outline()
	walk, err := r.readWalk()
	if err != nil {
		return nil, err
	}
	r.Chains = r.Run(func(f dist.Target) mcmc.Kernel { return mcmc.NewMetropolis(f, walk) })
	heavy := func(m plane.Marginal) bool { return !num.Finite(m.Moment(4, m.Quantile(0.5))) }
	if exact := r.Target.Exact; exact != nil && slices.ContainsFunc(exact.Marginals, heavy) {
		for i := range r.Quantities {
			distrust(&r.Quantities[i].Truth, "heavy_tails", heavyTails)
		}
	}
	return r, nil
}

func (r *planeRun) readWalk() (walk mcmc.RandomWalk, err error) {
	jump, err := markov.ReadJump(r.Setup, false)
	if err != nil {
		return walk, err
	}
	t, d := r.Target, len(r.Target.Parameters)
	best := 2.4 / math.Sqrt(float64(d)) // in sds
	walk.Jump, r.draw = jump.Law, jump.Line("step²·I")
	switch {
	case jump.Fitted && t.Fit.Gaussian == nil:
		return walk, r.Refuse("proposal", fmt.Errorf("%w; choose normal", t.Fit.Fault))
	case jump.Fitted:
		r.Idle("steps")
		walk.Step, walk.Shape = r.NumberOr("step", num.Round(best, 2)), t.Fit.Gaussian.Chol
	case r.Has("steps"):
		steps, err := markov.Numbers(r.Text("steps"))
		if err != nil || len(steps) != d || !(slices.Min(steps) >= 1e-12) {
			return walk, r.Refuse("steps", fmt.Errorf("give %d numbers above 0 with commas between, one for each parameter", d))
		}
		r.Idle("step")
		walk.Step, walk.Shape, r.draw = 1, mat.NewTriDense(d, mat.Lower, nil), jump.Line("steps²")
		walk.Shape.Copy(mat.NewDiagDense(d, steps))
	case jump.Sized:
		walk.Step = r.NumberOr("step", 1)
	default:
		walk.Step = r.NumberOr("step", num.Round(best*t.Width()/jump.Width(), 2))
	}
	return walk, nil
}

func (r *planeRun) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f, h, err := r.Begin(ctx, at)
	if err != nil {
		return f, err
	}
	t, m := r.Target, move{r.Group[0].Iteration(at.Current)}
	algorithm := m.lines(r.draw)
	algorithm[propose].Live = t.Write(m.Proposed)
	f.Algorithm, f.Caption = at.Lines(algorithm...), r.caption(at, m, h)
	means := slices.IndexFunc(f.Readouts, func(r frame.Readout) bool { return strings.HasPrefix(r.Name, "mean_") })
	f.Readouts = slices.Insert(f.Readouts, means, h.Acceptance(math.NaN()))
	if t.Data != nil { // a regression is set beside its Laplace fit
		for i, p := range t.Parameters {
			f.Readouts = append(f.Readouts, frame.Number("laplace"+p.Key, "mode "+p.Name, t.Mode[i]).In(frame.Proposal).Minor())
		}
	}
	if r.Pictures {
		f.Panels = append([]frame.Panel{r.walk(at, h)}, r.eachAlone(at)...)
	}
	return f, nil
}

func (r *planeRun) caption(at scene.Moment, m move, h *markov.Health) string {
	caption := m.caption(at, h)
	switch kind := r.Target.Kind; {
	case !at.AtRest || caption == "missed":
	case r.Text("proposal") == "laplace" && h.Settled():
		caption = "shaped"
	case (kind == "ridge" || kind == "banana") && !r.IsSet("step"):
		caption = kind
	case !h.Settled():
	case r.Target.Exact == nil:
		caption = "unknown"
	case kind == "logistic":
		caption = kind
	default:
		caption = "typed"
	}
	return r.Say(caption, format.Num("r", m.r()))
}

// walk shows the draws as dust, and the latest moves as a path with the last few refusals.
func (r *planeRun) walk(at scene.Moment, h *markov.Health) frame.Panel {
	const trail, refusals = 30, 5
	p, run := r.Plane(h), r.Group[0]
	jump := func(m move, role frame.Role) {
		p.Add(frame.Join(role, m.From[0], m.From[1], m.Proposed[0], m.Proposed[1]), frame.Point(role, m.Proposed[0], m.Proposed[1]))
	}
	path := frame.Curve{Role: frame.Newest}
	for i := max(at.Done-trail, -1); i < at.Done; i++ {
		m := move{run.Iteration(i)}
		path.Add(m.To[0], m.To[1])
		if i >= max(at.Done-refusals, 0) && !m.Accepted {
			jump(m, frame.Rejected)
		}
	}
	if m := (move{run.Iteration(at.Current)}); at.Current == at.Done {
		jump(m, m.proposal(at))
	}
	p.Height = 1.3
	return p.With(path, markov.Head(path), frame.Legend{Role: path.Role, Text: "latest path"}, frame.Legend{Role: frame.Rejected, Text: "refused"})
}

// eachAlone returns a row of the parameters' marginals, and one of their traces.
func (r *planeRun) eachAlone(at scene.Moment) []frame.Panel {
	panels, time := r.Marginals(), markov.LinearTime(at.Done)
	for place, i := range r.Map.Shown() {
		axis := r.Map.Axes[i]
		if r.Target.Data != nil {
			panels[place].Add(picture.Density(frame.Proposal, "Laplace", r.Target.Fit.Gaussian.Marginal(i), axis).Thinly())
		}
		panels = append(panels, frame.Panel{Title: axis.Label + " along the chain", X: time, Y: axis, Marks: r.Traces(at, i, time), Beside: place > 0, Detail: true, Height: 0.3})
	}
	return panels
}
