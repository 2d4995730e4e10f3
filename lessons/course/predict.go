package course

import (
	"context"
	"math"
	"slices"
	"strings"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// Prediction makes a page ask before it shows. The page's Text is the question.
type Prediction struct {
	// Then changes the scene for the experiment. While the question is open the
	// scene stands at rest without it or, if there is no Then, at its start
	// with its numbers hidden.
	Then scene.Settings
	Hide Hide
	// Choices are the answers on offer. With none, the answer is a number.
	Choices []Choice
	// Readout holds the number to predict: its exact value if it has one, or
	// else its value at rest. A guess within the fraction Within of it is right.
	Readout string
	Within  float64
	// Explain follows the experiment, and says why the tempting answer is wrong.
	Explain string
}

// Choice is one answer to a prediction.
type Choice struct {
	Text  string
	Right bool
	// Why answers whoever chose this wrongly, ahead of the explanation.
	Why string
}

// Hide names the plots that would answer an open question: those with any of these words in their heading, or "all".
type Hide []string

// Visible returns the plots that may be seen before answering.
func (h Hide) Visible(panels []frame.Panel) []frame.Panel {
	visible := slices.DeleteFunc(slices.Clone(panels), func(panel frame.Panel) bool {
		return slices.ContainsFunc(h, func(words string) bool { return words == "all" || strings.Contains(panel.Heading(), words) })
	})
	if len(visible) == 0 && len(panels) > 0 {
		blank := frame.Axis{Max: 1, Bare: true}
		note := frame.Label{Role: frame.Muted, X: 0.5, Y: 0.5, Text: "the picture follows your answer", Align: frame.Centre}
		return []frame.Panel{{X: blank, Y: blank, Marks: []frame.Mark{note}}}
	}
	return visible
}

// Unanswered returns what may be seen of a run that has yet to answer a question. It has
// no numbers, and none of the plots of detail, which set the run against exact values.
func Unanswered(f frame.Frame) frame.Frame {
	f.Readouts, f.Warnings, f.Caption = nil, nil, ""
	f.Panels = slices.DeleteFunc(slices.Clone(f.Panels), func(panel frame.Panel) bool { return panel.Detail })
	return f
}

// Experiment returns the spec that settles a page's prediction.
func (p Page) Experiment() scene.Spec {
	spec := p.Spec().With(p.Predict.Then...)
	spec.Paused, spec.Step = false, 0
	return spec
}

// Answer runs a page's experiment and returns the number that was to be
// predicted, as a readout's Value.
func (p Page) Answer(ctx context.Context) (frame.Readout, error) {
	f, err := Outcome(ctx, p.Experiment())
	r, _ := f.Readout(p.Predict.Readout)
	if !math.IsNaN(r.Exact) {
		r.Value = r.Exact
	}
	r.SE = math.NaN()
	return r, err
}

// Close reports whether a guess is near enough to the answer.
func (p Prediction) Close(guess, answer float64) bool {
	return math.Abs(guess-answer) <= p.Within*math.Abs(answer)
}

// Outcome runs a spec with no picture, and returns the frame where it stops.
func Outcome(ctx context.Context, spec scene.Spec) (frame.Frame, error) {
	s, err := Scene(spec.Scene)
	if err != nil {
		return frame.Frame{}, err
	}
	instance, err := s.Measure(spec)
	if err != nil {
		return frame.Frame{}, err
	}
	return instance.Frame(ctx, instance.Still())
}
