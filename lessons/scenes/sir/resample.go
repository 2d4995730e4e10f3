package sir

import (
	"context"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/joint"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "sir/resample",
		Params: joint.Params(estimand.Params(
			scene.TargetParam.Offering("normal(1,1)", "gamma(3,2)", "0.5*normal(-1.5,0.6)+0.5*normal(1.5,0.6)"),
			scene.ProposalParam.Offering("normal(0,1.5)", "uniform(-4,5)", "laplace(0,1.5)").Focused(1),
			sizeParam("8", 2, 25),
			scene.Param{Name: "scheme", Kind: scene.Choice, Default: "multinomial", Options: []string{"multinomial", "systematic"},
				Help: "multinomial draws each U afresh; systematic draws the first and spaces the rest 1/n apart"},
		)),
		Start: startResample,
		Joint: startJoint,
	})
}

// names are the parents' names. A larger population is shown as in sir/depletion.
const names = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// smallRun follows each parent of a small population, and each pick.
type smallRun struct {
	*experiment
	sample.Resampled
}

func startResample(s *scene.Setup) (scene.Run, error) {
	if s.Whole("n") > len(names) {
		return startDepletion(s)
	}
	e, err := newExperiment(s)
	if err != nil {
		return nil, err
	}
	r := smallRun{e, e.sir.Run(schemeOf(s))}
	if !dist.IsDiscrete(e.sir.F) { // close in, so that the parents stand apart
		near := picture.Including(frame.Axis{Min: dist.QuantileAt(e.sir.F, 0.03), Max: dist.QuantileAt(e.sir.F, 0.97)}, r.X...)
		r.x.Min, r.x.Max = max(r.x.Min, near.Min), min(r.x.Max, near.Max)
	}
	// The steps are one to sample, one to weigh, one for each pick, and one to count the dead.
	last := int64(resampling + len(r.Picks) + 1)
	s.Clock = scene.Clock{Unit: "step", Rest: last, Max: last, Dwell: []float64{1, 2.5, 4, 3, 1.5, 1}}
	return r, nil
}

// picks returns the parents that have been picked so far.
func (r smallRun) picks(at scene.Moment) []int {
	return r.Picks[:min(max(int(at.Step)-resampling, 0), len(r.Picks))]
}

func (r smallRun) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	if err := r.run(ctx); err != nil {
		return frame.Frame{}, err
	}
	stage, picks, name := min(int(at.Step)-1, resampling), r.picks(at), ""
	f := r.reveal(stage, at)
	if last := len(picks) - 1; last >= 0 && !at.AtRest {
		name, f.Progress = string(names[picks[last]]), fmt.Sprintf("pick %d of %d", len(picks), r.sir.N)
		f.Algorithm[resampling].Live, f.Algorithm[resampling].Role = "U = "+format.Fixed(r.U[last], 2)+" → "+name, frame.Newest
	}
	f.Caption = r.Say(r.caption(stage, at), format.Int("n", r.sir.N), format.Word("parent", name), format.Int("distinct", r.summary.Distinct))
	if r.Pictures {
		copies := make([]float64, r.sir.N)
		for _, i := range picks {
			copies[i]++
		}
		f.Panels = append(picture.Discrete(r.sir.F, []frame.Panel{r.parents(stage, at, copies)}), r.strip(stage, at, copies))
		estimand.Tabulate(&f)
	}
	return f, nil
}

func (r smallRun) caption(stage int, at scene.Moment) string {
	picks := r.picks(at)
	switch {
	case stage < resampling:
		return stageNames[stage+1]
	case len(picks) == 0:
		return "weightless"
	case at.AtRest:
		return "rest"
	case schemeOf(r.Setup) == sample.Systematic:
		return "comb"
	case slices.Contains(picks[:len(picks)-1], picks[len(picks)-1]):
		return "again"
	}
	return "first"
}

// fate is the role of a parent with so many copies.
func fate(at scene.Moment, copies float64) frame.Role {
	if at.AtRest && copies == 0 {
		return frame.Rejected
	}
	return frame.Weight
}

// parents shows each draw at its place, with a stem in proportion to its weight.
func (r smallRun) parents(stage int, at scene.Moment, copies []float64) frame.Panel {
	p, target, proposal := densities(r.Setup, "parents from g", r.x)
	p.Add(target, proposal)
	if stage >= weighing {
		p.Title = "parents from g, each as tall as its weight f/g"
	}
	for i, x := range r.X {
		role, height := frame.Proposal, 0.0
		if stage >= weighing && r.Picks != nil {
			role, height = fate(at, copies[i]), 0.9*p.Y.Max*r.Share[i]/slices.Max(r.Share)
		}
		if stage >= sampling && r.x.Min <= x && x <= r.x.Max {
			p.Add(frame.Stems{Role: role, X: []float64{x}, Y: []float64{height}}, frame.Label{Role: role, Text: names[i : i+1], X: x, Y: height})
		}
	}
	// The copies pile up where their parents stand.
	picks, piles := r.picks(at), frame.Points{Role: frame.Accepted}
	for k, i := range picks {
		level := 1.0
		for _, below := range picks[:k] {
			if math.Abs(r.x.Fraction(r.X[below])-r.x.Fraction(r.X[i])) < 0.01 {
				level++
			}
		}
		piles.Add(r.X[i], level*p.Y.Max/max(7, slices.Max(r.Copies)+1))
	}
	return p.With(piles)
}

// strip lays the weights end to end along [0, 1]. Each U is a pin in it, and a copy of the parent that it hits.
func (r smallRun) strip(stage int, at scene.Moment, copies []float64) frame.Panel {
	const gap, roomy, fewParents = 0.009, 0.025, 12
	const thickness, pin, count = 1, 2, 2.6
	p := frame.Panel{Title: "weights end to end; U picks", X: frame.Axis{Max: 1, Label: "U"}, Y: frame.Axis{Max: 3, Bare: true}, Height: 0.8}
	if stage < weighing {
		return p
	}
	write := func(role frame.Role, text string, x, y float64) {
		p.Add(frame.Label{Role: role, Text: text, X: x, Y: y, Align: frame.Centre})
	}
	start, picks, dead := 0.0, r.picks(at), ""
	for i, share := range r.Share {
		lo, hi, middle, role := start+min(gap, share/4), start+share-min(gap, share/4), start+share/2, fate(at, copies[i])
		start += share
		p.Add(frame.Bar(role, lo, hi, thickness))
		if share > roomy {
			write(frame.Plain, names[i:i+1], middle, thickness/2.0)
		}
		if copies[i] == 0 && r.sir.N <= fewParents {
			dead += names[i:i+1] + " "
		}
		if copies[i] > 0 {
			write(frame.Accepted, names[i:i+1]+" ×"+format.Count(copies[i]), middle, count)
		}
		for k, picked := range picks {
			u, role := min(max(r.U[k], lo), hi), frame.Accepted // not in the gap between two bars
			if k == len(picks)-1 && !at.AtRest {
				role = frame.Newest
			}
			if picked == i {
				p.Add(frame.Join(role, u, 1.2*thickness, u, pin), frame.Point(role, u, pin))
			}
		}
	}
	p.Add(frame.Legend{Role: frame.Accepted, Text: "copy"})
	if at.AtRest {
		p.Add(frame.Legend{Role: frame.Rejected, Text: dead + "die"})
	}
	return p
}

func (r smallRun) Draws(_ context.Context, at scene.Moment, emit func(row []float64)) error {
	for _, i := range r.picks(at) {
		emit(r.X[i : i+1])
	}
	return nil
}
