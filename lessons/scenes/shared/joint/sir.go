package joint

import (
	"context"
	"fmt"
	"math"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
)

// mostHeld bounds the numbers that SIR holds in memory.
const mostHeld = 10_000_000

// The stages of SIR, each of which is a step.
const (
	sampling = iota + 1
	weighing
	resampling
)

type sir struct {
	*Problem
	n      int
	scheme sample.Scheme

	// What the run gave, once it is carried out.
	parents draws
	copies  []float64
	result  frame.Frame
}

// SIR starts a run of sampling importance resampling with n parents.
func SIR(s *scene.Setup, scheme sample.Scheme) (scene.Run, error) {
	p, err := Open(s)
	if err != nil {
		return nil, err
	}
	s.Suggest("n", "10000")
	r := &sir{Problem: p, n: s.Whole("n"), scheme: scheme}
	if most := mostHeld / p.Target.F.Dim(); r.n > most {
		return nil, s.Refuse("n", fmt.Errorf("with this many parameters it must be at most %s", format.Count(float64(most))))
	}
	s.Clock = scene.Clock{Unit: "step", Rest: resampling, Max: resampling, Dwell: []float64{0.6, 1.5, 1.5}}
	return r, nil
}

// run carries out the whole experiment, once. The steps then reveal it.
func (r *sir) run(ctx context.Context) error {
	if r.copies != nil {
		return nil
	}
	n, parents := int64(r.n), draws{}
	if err := r.extend(ctx, &parents, 0, n); err != nil {
		return err
	}
	var weighted, resampled sums
	r.add(&weighted, parents)
	r.parents, r.copies = parents, make([]float64, r.n)
	if weighted.means[0].ESS() > 0 {
		for _, parent := range sample.Resample(diag.Normalise(parents.logW), r.scheme.Uniforms(r.Key, r.n)) {
			r.copies[parent]++
		}
	}
	// Counting each parent by its copies gives the error of both stages.
	copied, distinct := draws{parents.x, make([]float64, r.n)}, 0.0
	for i, copies := range r.copies {
		copied.logW[i], distinct = math.Log(copies), distinct+min(copies, 1)
	}
	r.add(&resampled, copied)
	r.result = r.judge(weighted.means[0], parents, n)
	survivors := frame.Number("distinct", "survivors", distinct).As(frame.Count).In(frame.Accepted).Noting("distinct parents with a copy")
	r.result.Readouts = slices.Insert(r.result.Readouts, 0, survivors)
	r.report(&r.result, &resampled, copied.first(estimand.MostSorted), n)
	return nil
}

func (r *sir) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	if err := r.run(ctx); err != nil {
		return frame.Frame{}, err
	}
	stage := []string{"start", "sample", "weigh", "resample"}[at.Step]
	distinct, _ := r.result.Readout("distinct")
	f := frame.Frame{
		Algorithm: scene.Moment{Line: int(at.Step) - 1}.Lines(frame.Line{Text: "sample θᵢ ~ g"}, frame.Line{Text: "weigh w̃ᵢ ∝ f/g"}, frame.Line{Text: "resample by w̃"}),
		Readouts:  slices.Clone(r.result.Readouts),
		Warnings:  r.result.Warnings,
		Progress:  stage,
		Caption:   words.Say(stage, format.Int("n", r.n), format.Int("distinct", distinct.Value)),
	}
	if !at.AtRest {
		f.Warnings = r.Faults
		f.Withhold()
	}
	if r.Pictures {
		f.Panels = []frame.Panel{r.panel(at.Step)}
	}
	return f, nil
}

// panel shows the first parents: as drawn, then by weight, then by whether they survive.
func (r *sir) panel(stage int64) frame.Panel {
	shown := r.parents.first(shownDraws)
	switch stage {
	case sampling:
		drawn := frame.Legend{Role: frame.Proposal, Text: "from g"}
		return r.Scatter("parents", shown.x, drawn, drawn, func(int) bool { return false })
	case weighing:
		shares := diag.Normalise(shown.logW)
		return r.Scatter("parents", shown.x, Light, Heavy, func(i int) bool { return shares[i] > 1/float64(len(shares)) })
	case resampling:
		die, survive := frame.Legend{Role: frame.Rejected, Text: "die"}, frame.Legend{Role: frame.Accepted, Text: "survive"}
		return r.Scatter("parents", shown.x, die, survive, func(i int) bool { return r.copies[i] > 0 })
	}
	return r.Map.Panel()
}

func (r *sir) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	if err := r.run(ctx); err != nil || !at.AtRest {
		return err
	}
	for i, copies := range r.copies {
		for range int(copies) {
			emit(r.parents.point(i))
		}
	}
	return nil
}
