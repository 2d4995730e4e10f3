package course

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/work"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// Trials is the number of runs behind a verdict. Their seeds are fixed, so
// that trying again cannot turn a miss into a pass.
const Trials = 21

// Challenge makes a page a broken method to repair. The page's Text sets the task.
type Challenge struct {
	// Free names the controls that may change. A density keeps its family.
	Free  []string
	Goals []Goal
	// Avoid lists the codes of warnings that fail an attempt.
	Avoid []string
	Hints []string
	// Solution is one way to pass, which the tests try.
	Solution scene.Settings
	// Explain is shown on passing.
	Explain string
}

// Goal bounds the median of a readout over the trials.
type Goal struct {
	Readout  string
	Min, Max *float64
}

// Verdict is how an attempt did.
type Verdict struct {
	Results []Result
	// Fault is a warning to avoid that most trials gave, if there was one.
	Fault *frame.Warning
}

// Result is one goal, with the median as its Readout's Value.
type Result struct {
	Goal    Goal
	Readout frame.Readout
	Met     bool
}

// Passed reports whether every goal was met with no fault.
func (v Verdict) Passed() bool {
	return v.Fault == nil && !slices.ContainsFunc(v.Results, func(r Result) bool { return !r.Met })
}

// Allows says why the page's challenge forbids a setting, if it does.
func (p Page) Allows(set scene.Setting) error {
	if !slices.Contains(p.Challenge.Free, set.Name) {
		return fmt.Errorf("%s is locked in this challenge", set.Name)
	}
	s, err := Scene(p.Scene)
	if err != nil {
		return err
	}
	start := s.Value(p.Set, set.Name)
	// The scene's own choice would be the answer, unless the page already leaves it to the scene.
	if param, err := s.Param(set.Name); err == nil && param.IsAuto(set.Value) && !param.IsAuto(start) {
		return fmt.Errorf("%s must be a number in this challenge", set.Name)
	}
	if from, named := dist.ParseCall(start); named {
		if to, named := dist.ParseCall(set.Value); !named || to.Family.Name != from.Family.Name {
			return fmt.Errorf("%s must stay a %s in this challenge", set.Name, from.Family.Name)
		}
	}
	return nil
}

// Judge runs the trials of the page's challenge with these changes to it.
func (p Page) Judge(ctx context.Context, changes scene.Settings) (Verdict, error) {
	for _, set := range changes {
		if err := p.Allows(set); err != nil {
			return Verdict{}, err
		}
	}
	frames, errs := make([]frame.Frame, Trials), make([]error, Trials)
	err := work.Each(ctx, Trials, func(_, i int) {
		spec := p.Spec().With(changes...)
		spec.Seed, spec.Paused = uint64(1000+i), false
		frames[i], errs[i] = Outcome(ctx, spec)
	})
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return Verdict{}, err
	}
	verdict := Verdict{Fault: commonFault(frames, p.Challenge.Avoid)}
	for _, goal := range p.Challenge.Goals {
		verdict.Results = append(verdict.Results, goal.judge(frames))
	}
	return verdict, nil
}

func (g Goal) judge(frames []frame.Frame) Result {
	var r frame.Readout
	values := make([]float64, len(frames))
	for i, f := range frames {
		r, _ = f.Readout(g.Readout)
		// A run with no value at all counts as the worst there is.
		values[i] = r.Value
		if math.IsNaN(r.Value) && g.Min == nil {
			values[i] = math.Inf(1)
		}
	}
	slices.Sort(values)
	r.Value, r.SE = values[len(values)/2], math.NaN()
	return Result{g, r, (g.Min == nil || r.Value >= *g.Min) && (g.Max == nil || r.Value <= *g.Max)}
}

func commonFault(frames []frame.Frame, avoid []string) *frame.Warning {
	for _, code := range avoid {
		var found []frame.Warning
		for _, f := range frames {
			if i := slices.IndexFunc(f.Warnings, func(w frame.Warning) bool { return w.Code == code }); i >= 0 {
				found = append(found, f.Warnings[i])
			}
		}
		if 2*len(found) > len(frames) {
			return &found[0]
		}
	}
	return nil
}
