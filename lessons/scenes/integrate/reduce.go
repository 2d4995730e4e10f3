package integrate

import (
	"context"
	"math"
	"slices"

	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

var (
	designNames  = []string{"plain", "antithetic", "control", "stratified"}
	designLabels = []string{"Var plain", "Var antith.", "Var control", "Var strata"}
)

func init() {
	scene.Register(&scene.Scene{
		ID: "integrate/reduce",
		Params: []scene.Param{
			{Name: "show", Kind: scene.Choice, Default: "antithetic", Options: designNames, Focus: true, Help: "the method whose single run is explained"},
			estimand.H.Offering("exp(x)", "sin(pi*x)", "x>0.7", "sqrt(1-x^2)"),
			{Name: "c", Default: "best", Auto: "best", Min: -1e12, Max: 1e12, Help: "the control variate's coefficient: each term is h − c·(U − ½)"},
			{Name: "strata", Kind: scene.Whole, Default: "4", Min: 1, Max: 20, Step: 1, Help: "how many equal slices share the stratified draws"},
			{Name: "draws", Kind: scene.Whole, Default: "20", Min: 20, Max: 2000, Help: "n, the values of h that each method may use in a run"},
			scene.TargetParam.Offering(unit, "normal(0.5,0.1)", "beta(2,5)"),
			scene.SupportParam,
		},
		Clock: scene.Clock{Unit: "run", Rest: 2000, Max: 10_000_000, Seconds: 12},
		Start: startReduce,
	})
}

// reduce repeats four estimators of one integral on the same uniforms.
type reduce struct {
	*scene.Setup
	sampler sample.Reduction
	truth   validity.Truth
	draws   int
	shown   sample.Design
	exact   [sample.Designs]float64
	run     *stream.Run[estimates]
}

// estimates is what each design gave over the runs.
type estimates [sample.Designs]tally.Moments

func (e *estimates) Merge(next *estimates) {
	for d := range e {
		e[d].Merge(&next[d])
	}
}

// points is the memory that one core reuses from run to run.
type points struct {
	uniforms, u, h, scratch []float64
	src                     rng.Source
}

func startReduce(s *scene.Setup) (scene.Run, error) {
	r := &reduce{Setup: s, draws: s.Whole("draws"), shown: sample.Design(slices.Index(designNames, s.Text("show")))}
	r.sampler = sample.Reduction{F: s.Density("target"), H: s.Formula("h"), Strata: s.Whole("strata")}
	var err error
	r.truth, err = estimand.ReadH(s, r.sampler.F)
	if err != nil {
		return nil, err
	}
	best := 0.0
	if r.truth.HasErrorBar() {
		best = r.sampler.BestC()
	}
	if !(math.Abs(best) > 1e-9*(r.truth.SD+math.Abs(r.truth.Mean))) {
		best = 0 // U tells nothing of h, or quadrature could not say
	}
	r.sampler.C = s.NumberOr("c", best)
	reach := frame.RoundUp(max(2*math.Abs(best), 1))
	s.Slide("c", -reach, reach, reach/50)
	for d := range sample.Designs {
		r.exact[d] = math.NaN()
		if r.truth.HasErrorBar() {
			r.exact[d] = r.withoutRounding(r.sampler.Variance(d, r.draws, r.truth.Mean))
		}
	}
	r.run = stream.Repeats(estimates{}, func(e *estimates, p *points, i int64) {
		for d := range sample.Designs {
			e[d].AddOne(r.estimate(d, p, i))
		}
	})
	return r, nil
}

// withoutRounding returns 0 for a variance that is only the noise of arithmetic.
func (r *reduce) withoutRounding(variance float64) float64 {
	if math.Sqrt(variance) < 1e-9*r.truth.SD+1e-13*math.Abs(r.truth.Mean) {
		return 0
	}
	return variance
}

// estimate carries out one design in run i, and leaves its points in p.
func (r *reduce) estimate(d sample.Design, p *points, i int64) float64 {
	if p.uniforms == nil {
		p.uniforms, p.h, p.scratch = make([]float64, r.draws), make([]float64, r.draws), make([]float64, r.draws)
	}
	r.Key.Split(i).Open(&p.src, rng.Propose, 0)
	p.src.Uniforms(p.uniforms)
	p.u = r.sampler.Place(d, p.u, p.uniforms)
	h := p.h[:len(p.u)]
	r.sampler.Heights(h, p.u, p.scratch[:len(h)])
	return r.sampler.Estimate(d, p.u, h)
}

func (r *reduce) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	e, err := r.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := frame.Frame{Warnings: r.truth.Warnings}
	for d, name := range designNames {
		variance := frame.Number(name, designLabels[d], r.withoutRounding(e[d].Variance())).Against(r.exact[d]).In(frame.Chain(d))
		if !r.truth.HasErrorBar() {
			variance.Value, variance.Instead = math.NaN(), "may be ∞"
		}
		f.Readouts = append(f.Readouts, variance.Noting("variance over the runs"))
	}
	shown := e[r.shown]
	answer := r.truth.Readout("estimate", "mean", shown.Mean(), shown.SE()).Expecting(math.Sqrt(r.exact[r.shown] / shown.N))
	if !(r.exact[r.shown] > 0) {
		answer.SE = math.NaN()
	}
	f.Readouts = append(f.Readouts, answer.Noting("of the "+designNames[r.shown]+" estimates").In(frame.Chain(int(r.shown))).Minor())
	caption := designNames[r.shown]
	if r.shown == sample.Antithetic && r.exact[sample.Antithetic] > 1.1*r.exact[sample.Plain] {
		caption = "hurts"
	}
	f.Caption = r.Say(caption, format.Int("n", r.draws), format.Setting("c", r.sampler.C), format.Int("strata", r.sampler.Strata))
	if r.Pictures {
		f.Panels = []frame.Panel{r.scatter(at), r.method(at)}
	}
	return f, nil
}

// gain says how a design's exact variance compares with the plain one.
func (r *reduce) gain(d sample.Design) string {
	ratio := r.exact[d] / r.exact[sample.Plain]
	switch {
	case d == sample.Plain || !num.Finite(ratio):
		return ""
	case ratio == 0:
		return "no variance"
	case ratio > 0.99:
		return "variance × " + format.Digits(ratio, 2)
	}
	return "variance ÷ " + format.Digits(1/ratio, 2)
}

// method draws h against U with the latest run's points, and what the chosen design does with them.
func (r *reduce) method(at scene.Moment) frame.Panel {
	const mostPoints = 40
	h := picture.Function(frame.Plain, "h", frame.Axis{Min: 0.002, Max: 0.998}.Grid(250), func(dst, u []float64) { r.sampler.Heights(dst, u, slices.Clone(u)) })
	p := frame.Panel{Title: "one run, " + designNames[r.shown], X: frame.Axis{Max: 1, Label: "U"}, Y: spanning(h), Marks: []frame.Mark{h}, Detail: r.shown == sample.Antithetic}
	if lowest := sortedFinite(h.Y)[0]; lowest > 0 {
		p.Y.Min = max(lowest-(p.Y.Max-lowest)/5, 0)
	}
	averaged := frame.Curve{Role: frame.Chain(int(r.shown)), X: h.X, Y: slices.Clone(h.Y)}
	switch r.shown {
	case sample.Antithetic:
		for i := range h.Y {
			averaged.Y[i] = (h.Y[i] + h.Y[len(h.Y)-1-i]) / 2
		}
		averaged.Name = "a pair's mean"
		low, high := len(h.X)/8, len(h.X)-1-len(h.X)/8
		p.Add(averaged, frame.Arrow(averaged.Role, h.X[low], h.Y[low], h.X[low], averaged.Y[low]),
			frame.Arrow(averaged.Role, h.X[high], h.Y[high], h.X[high], averaged.Y[high]))
		p.X.Ticks = []frame.Tick{{At: 0, Label: "0"}, {At: h.X[low], Label: "U"}, {At: h.X[high], Label: "1 − U"}, {At: 1, Label: "1"}}
		p.X.Label = ""
	case sample.Control:
		for i, u := range h.X {
			averaged.Y[i] -= r.sampler.C * (u - 0.5)
		}
		averaged.Name = "h − c·(U − ½)"
		p.Add(averaged)
	case sample.Stratified:
		for slice := 1; slice < r.sampler.Strata; slice++ {
			p.Add(frame.Rule{Role: frame.Muted, Vertical: true, At: float64(slice) / float64(r.sampler.Strata)})
		}
	}
	if at.Done > 0 {
		var latest points
		r.estimate(r.shown, &latest, at.Done-1)
		n := min(len(latest.u), mostPoints)
		p.Add(frame.Points{Role: frame.Plain, X: latest.u[:n], Y: latest.h[:n]})
	}
	return p
}

// scatter gives each design a row, with a dot for each of its latest estimates.
func (r *reduce) scatter(at scene.Moment) frame.Panel {
	centre, sd := r.truth.Mean, r.truth.SD
	if !r.truth.HasErrorBar() || sd == 0 {
		sd = max(math.Abs(centre), 1)
	}
	rows := float64(sample.Designs)
	p := frame.Panel{Title: "one dot a run: tighter is better", X: picture.Centred(centre, 3.5*sd/math.Sqrt(float64(r.draws))), Y: frame.Axis{Max: rows + 0.2}, Height: 1.3}
	p.Add(frame.Rule{Role: frame.Exact, Name: "exact", Vertical: true, At: centre})
	shown := int64(min(200, 8000/r.draws))
	var scratch points
	for d := range sample.Designs {
		y := rows - 0.5 - float64(d)
		dots := frame.Points{Role: frame.Chain(int(d)), Small: at.Done > 5}
		for i := max(at.Done-shown, 0); i < at.Done; i++ {
			dots.Add(r.estimate(d, &scratch, i), y+0.6*(picture.Jitter(i)-0.5))
		}
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: y, Label: designNames[d]})
		p.Add(dots)
		if gain := r.gain(d); gain != "" && at.Done >= 30 {
			p.Add(frame.Label{Role: dots.Role, Text: gain, X: p.X.Max, Y: y, Align: frame.Right})
		}
	}
	return p
}
