package sir

import (
	"context"
	"math"
	"slices"

	"carlo/engine/num"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "sir/variance",
		Params: estimand.Params(
			scene.TargetParam.Offering("normal(1,1)", "gamma(3,2)", "exp(-(x-2.5)^2/2)/(1+x^2)"),
			scene.ProposalParam.Offering("normal(0.5,1.5)", "laplace(1,1.5)", "t(5,1,1.5)").Focused(1),
			estimand.H.Offering("x", "x^2", "x>2"),
			scene.Param{Name: "parents", Kind: scene.Whole, Default: "50", Min: 5, Max: 2000, Lo: 10, Hi: 1000, Help: "n, the number of parents in each run"},
		),
		Clock: scene.Clock{Unit: "run", Max: 10_000_000, Seconds: 14},
		Start: startVariance,
	})
}

// Each run estimates the mean in three ways from the same parents.
const (
	weighted = iota
	systematic
	multinomial
	ways
)

var wayNames = [ways]string{"weighted", "systematic", "multinomial"}
var wayTitles = [ways]string{"weighted mean", "after systematic", "after multinomial"}
var wayLabels = [ways]string{"var weighted", "var system.", "var multinom."}
var wayRoles = [ways]frame.Role{frame.Weight, frame.Accepted, frame.Estimate}

type variance struct {
	*scene.Setup
	sir   sample.SIR
	truth validity.Truth
	asked *estimand.Stream
	// finite is whether the estimates are known to have variances.
	finite bool
	// sd is about that of a multinomial estimate.
	sd  float64
	x   frame.Axis
	run *stream.Run[estimates]
}

// estimates is what the repeated runs gave, each way.
type estimates struct {
	moments [ways]tally.Moments
	shapes  [ways]tally.Histogram
	ess     tally.Moments
}

func (e *estimates) Merge(next *estimates) {
	e.ess.Merge(&next.ess)
	for way := range ways {
		e.moments[way].Merge(&next.moments[way])
		e.shapes[way].Merge(&next.shapes[way])
	}
}

// scratch is the memory that one core reuses from run to run.
type scratch struct {
	parents   sample.Population
	resampler sample.Resampler
	block     sample.Parents
}

func startVariance(s *scene.Setup) (scene.Run, error) {
	v := &variance{Setup: s, sir: newSIR(s, s.Formula("h"), s.Whole("parents"))}
	s.Clock.Rest = int64(frame.RoundUp(min(10_000, 500_000/float64(v.sir.N))))
	underF, err := estimand.ReadH(s, v.sir.F)
	if err != nil {
		return nil, err
	}
	quantiles, err := estimand.ReadQuantiles(s, v.sir.F)
	if err != nil {
		return nil, err
	}
	v.truth, v.asked = validity.Weighting(v.sir.Importance()), estimand.FollowWeighted(quantiles, v.sir.Importance().Draw)
	underG := validity.Expectation(v.sir.G, v.sir.H)
	if v.truth.Warnings == nil {
		v.truth.Warnings = underF.Warnings
	}
	// No estimate is further out than the furthest h of a parent, so a variance under g is enough.
	v.finite = underG.HasErrorBar() || v.truth.Warnings == nil

	centre := v.truth.Mean
	if math.IsNaN(centre) {
		centre = 0
	}
	v.sd = max(math.Abs(centre), 1) / 3
	if underF.HasErrorBar() && underF.SD > 1e-12*math.Abs(centre) {
		v.sd = underF.SD
		if v.truth.HasErrorBar() {
			v.sd = min(v.sd, math.Hypot(underF.SD, v.truth.SD)/math.Sqrt(float64(v.sir.N)))
		}
	}
	v.x = frame.Axis{Min: centre - 3*v.sd, Max: centre + 3*v.sd}
	shape := s.Histogram(v.x)
	v.run = stream.Repeats(estimates{shapes: [ways]tally.Histogram{shape, shape, shape}}, func(e *estimates, w *scratch, i int64) {
		means := v.estimate(w, i)
		if ess := w.parents.Weighted.ESS(); ess > 0 {
			e.ess.AddOne(ess)
		}
		for way, mean := range means {
			if !math.IsNaN(mean) {
				e.moments[way].AddOne(mean)
				e.shapes[way].Add(means[way : way+1])
			}
		}
	})
	return v, nil
}

// estimate carries out run i. Its means are NaN if no parent has any weight.
func (v *variance) estimate(w *scratch, i int64) [ways]float64 {
	s := v.sir
	s.Key = s.Key.Split(i)
	s.WeighAgain(&w.parents, &w.block.Particles)
	resampled := func(scheme sample.Scheme) float64 {
		w.resampler.Reset(&w.parents, scheme)
		return w.resampler.Offspring(&w.block).Mean()
	}
	return [ways]float64{w.parents.Weighted.Mean(), resampled(sample.Systematic), resampled(sample.Multinomial)}
}

func (v *variance) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	e, err := v.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := frame.Frame{Warnings: v.truth.Warnings, Algorithm: []frame.Line{{Text: "weigh " + format.Count(float64(v.sir.N)) + " parents"}}}
	var variances [ways]float64
	newest := v.estimate(new(scratch), at.InHand())
	for way, text := range wayTitles {
		line := frame.Line{Text: text, Role: wayRoles[way]}
		if at.Done > 0 {
			line.Live = format.Number(newest[way])
		}
		r := frame.Number(wayNames[way], wayLabels[way], e.moments[way].Variance()).In(wayRoles[way]).Noting("variance over the runs")
		if !v.finite {
			r.Value, r.Instead = math.NaN(), "may be ∞"
		}
		f.Algorithm, f.Readouts, variances[way] = append(f.Algorithm, line), append(f.Readouts, r), r.Value
	}
	ratio := variances[multinomial] / variances[weighted]
	f.Readouts = append(f.Readouts,
		frame.Number("ratio", "ratio", ratio).Or(format.Undefined).Noting("multinomial ÷ weighted").Minor(),
		v.truth.OverRuns("mean", "mean", e.moments[multinomial], e.ess.Mean(), float64(v.sir.N)).Noting("after multinomial, over the runs").Minor())
	if v.IsSet("h") {
		estimate := f.Readouts[len(f.Readouts)-1]
		estimate.Name, estimate.Label = "estimate", "mean of h"
		f.Readouts = append(f.Readouts, estimate)
	}
	if lost := float64(at.Done) - e.moments[weighted].N; lost > 0 {
		f.Warnings = append([]frame.Warning{{Code: "no_weight",
			Text: "In " + format.Count(lost) + " of the runs every weight was 0. They are left out."}}, f.Warnings...)
	}
	f.Caption = v.Say(v.caption(at, variances), format.Num("multinomial", ratio), format.Num("systematic", variances[systematic]/variances[weighted]))
	if v.Pictures {
		f.Panels = []frame.Panel{v.piles(&e, at, newest)}
	}
	err = v.asked.Answer(ctx, &f, at.Done*int64(v.sir.N), v.truth.Warnings == nil)
	return f, err
}

func (v *variance) caption(at scene.Moment, variances [ways]float64) string {
	switch {
	case !at.AtRest:
		return "running"
	case !(variances[weighted] > 1e-12*v.sd*v.sd):
		return "none"
	}
	return "rest"
}

// piles gives each way a lane on one axis, with the histogram of its estimates over a line that spans 2 sds each side.
func (v *variance) piles(e *estimates, at scene.Moment, newest [ways]float64) frame.Panel {
	const fullPile = 40
	p := frame.Panel{Title: "where each run's estimate lands", X: v.x, Y: frame.Axis{Max: ways, Bare: true}}
	p.Add(frame.Rule{Role: frame.Exact, Name: "exact", At: v.truth.Mean, Vertical: true})
	for way, name := range [ways]string{"no resampling", "systematic", "multinomial"} {
		m, role, floor := e.moments[way], wayRoles[way], float64(ways-way)-0.85
		heights := picture.Pile(picture.Histogram(role, &e.shapes[way], m.N), m.N, fullPile).Heights
		half := (v.x.Max - v.x.Min) / float64(2*len(heights))
		top := frame.Curve{Role: role, X: frame.Axis{Min: v.x.Min + half, Max: v.x.Max - half}.Grid(len(heights))}
		for _, height := range heights {
			top.Y = append(top.Y, floor+0.75*min(height*v.sd/0.62, 1.1))
		}
		p.Add(frame.Area{Role: role, X: top.X, Lo: slices.Repeat([]float64{floor}, len(heights)), Hi: top.Y}, top,
			frame.Label{Role: role, Text: name, X: v.x.Min, Y: floor + 0.5})
		if ratio := m.Variance() / e.moments[weighted].Variance(); v.finite && num.Finite(ratio) {
			left, right := m.Mean()-2*m.SD(), m.Mean()+2*m.SD()
			p.Add(frame.Join(frame.Plain, left, floor-0.1, right, floor-0.1),
				frame.Label{Role: role, Text: "variance ×" + format.Fixed(ratio, 1), X: v.x.Max, Y: floor + 0.5, Align: frame.Right})
		}
		if at.Done > 0 && at.Done < fullPile {
			p.Add(frame.Point(frame.Newest, newest[way], floor))
		}
	}
	return p.With(frame.Legend{Role: frame.Plain, Text: "±2 sd"})
}
