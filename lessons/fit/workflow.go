package fit

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/infer"
	"carlo/engine/run/tally"
	"carlo/lessons/diagnose"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{ID: "model/fit", Clock: scene.Clock{Unit: "simulation", Rest: simulations, Max: simulations, Seconds: 8}, Start: startWorkflow, Params: []scene.Param{
		{Name: "rate", Kind: scene.Choice, Default: "constant", Options: []string{"constant", "trend"}, Focus: true, Help: "whether the log of the rate is one number, or a line in the year"},
		{Name: "sd", Kind: scene.Number, Default: "1", Min: 0.01, Max: 100, Lo: 0.05, Hi: 20, Help: "the sd of each coefficient's normal prior"},
		{Name: "stage", Kind: scene.Choice, Default: stages[checking], Options: stages, Optional: true, Help: "how far to go: simulate from the prior, from the posterior too, or check"},
	}})
}

// The stages, each of which adds a line to the algorithm.
const (
	beforeData = iota
	afterData
	checking
)

var stages = []string{"prior", "posterior", "check"}

const (
	// simulations are the data sets drawn from the prior, and again from the posterior.
	simulations = 100
	// absurdCount is more disasters than any year could have had.
	absurdCount = 100
	// The data are for each year from firstYear, and are drawn in spans of so many.
	firstYear, spanYears = 1851, 8
)

// workflow takes a model of the coal-mining disasters from its prior to a check of its fit.
type workflow struct {
	*scene.Setup
	*run
	prediction
	stage int
}

// exampleWith puts another model to an example's data.
func exampleWith(name, model string) (*Problem, error) {
	e, _ := FindExample(name)
	e.Model = model
	return Source{Model: name}.load(context.Background(), e)
}

func startWorkflow(s *scene.Setup) (scene.Run, error) {
	text := "a ~ normal(0, %[1]v)\nlog(rate) = a\ndisasters ~ poisson(rate)"
	if s.Text("rate") == "trend" {
		text = "a ~ normal(0, %[1]v)\nb ~ normal(0, %[1]v)\nlog(rate) = a + b*(year - 1900)/50\ndisasters ~ poisson(rate)"
	}
	p, err := exampleWith("coal", fmt.Sprintf(text, s.Number("sd")))
	if err != nil {
		return nil, err
	}
	w := &workflow{Setup: s, stage: slices.Index(stages, s.Text("stage")), run: &run{Problem: p}}
	s.Clock.Lines = w.stage + 1
	return w, nil
}

// dispersion is the variance of some counts over their mean, which is near 1 for Poisson counts with one rate.
func dispersion(counts []float64) float64 {
	mean, variance := stat.MeanVariance(counts, nil)
	return variance / mean
}

func (w *workflow) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	if w.display == nil {
		fit, err := w.Fit(ctx, infer.Options{Seed: w.Seed})
		if err != nil {
			return frame.Frame{}, err
		}
		w.display = newDisplay(w.Problem, fit, w.Seed)
		w.prediction = w.predict(w.Problem, simulations, w.Seed)[0]
	}
	fromPrior, fromPosterior := int(at.Current+1), int(at.Done)
	if at.Line == afterData && w.stage == checking {
		fromPosterior++
	}
	var absurd, beyond float64
	var statistics []float64
	observed := dispersion(w.Observed)
	for i := range int(at.Done) {
		if !(slices.Max(w.prior[i]) <= absurdCount) {
			absurd++
		}
		statistics = append(statistics, dispersion(w.posterior[i]))
		if statistics[i] >= observed {
			beyond++
		}
	}
	absurd, beyond = absurd/float64(at.Done), beyond/float64(at.Done)
	f := frame.Frame{Algorithm: w.algorithm(at), Readouts: []frame.Readout{
		frame.Number("absurd", "absurd sets", absurd).As(frame.Percent).In(frame.Proposal).Noting(fmt.Sprintf("from the prior, with a year above %d", absurdCount)),
		frame.Number("observed", "real T", observed).In(frame.Exact).Noting("variance ÷ mean"),
		frame.Number("p", "T ≥ real T", beyond).As(frame.Percent).In(frame.Accepted).Noting("of the simulated data sets"),
	}}
	misfit := beyond < 0.025 || beyond > 0.975
	if misfit {
		f.Readouts[2].Role = frame.Rejected
	}
	f.Readouts[0].Detail = w.stage == checking && absurd == 0
	if w.stage < checking {
		f.Readouts = f.Readouts[:1]
	}
	for _, v := range w.fit.Variables[:w.Dim()*min(w.stage, afterData)] {
		mean := w.fit.Report.Moments(v, nil)[0].Minor()
		mean.Name, mean.Label = v.Name, "mean of "+v.Name
		f.Readouts = append(f.Readouts, mean)
	}
	caption := "simulating"
	switch {
	case at.Current < 1:
		caption = []string{"start", "prior", "posterior", "statistic"}[at.Line+1]
	case w.stage < checking:
		caption = stages[w.stage]
	case !at.AtRest:
	case misfit:
		caption = "misfit"
	case absurd > 0.1:
		caption = "vague"
	default:
		caption = "passes"
	}
	f.Caption, f.Warnings = w.Say(caption, format.Pct("p", beyond), format.Pct("absurd", absurd)), w.fit.Report.Warnings()
	if w.Pictures {
		f.Panels = w.panels(fromPrior, fromPosterior, statistics, observed)
	}
	return f, nil
}

func (w *workflow) algorithm(at scene.Moment) []frame.Line {
	i := at.InHand()
	return at.Lines(
		frame.Line{Text: "simulate from prior"},
		frame.Line{Text: "and from posterior"},
		frame.Line{Text: "compare T with real", Live: "T = " + format.Number(dispersion(w.posterior[i])), Role: frame.Accepted},
	)[:w.stage+1]
}

func (w *workflow) panels(fromPrior, fromPosterior int, statistics []float64, observed float64) []frame.Panel {
	before := w.averages("prior", frame.Proposal, w.prior, fromPrior)
	after := w.averages("posterior", frame.Accepted, w.posterior, fromPosterior)

	x := diagnose.Padded(0.4, 2.6).Titled("T")
	counts := tally.Histogram{Lo: x.Min, Hi: x.Max}
	counts.Add(statistics)
	bars := picture.Pile(picture.Histogram(frame.Accepted, &counts, simulations), counts.Total, simulations)
	check := frame.Panel{Title: "check: T = variance ÷ mean", X: x, Y: frame.Axis{Max: max(3, 1.1*slices.Max(bars.Heights)), Bare: true},
		Marks: []frame.Mark{bars, frame.Rule{Role: frame.Exact, Name: "real", At: observed, Vertical: true}, frame.Legend{Role: frame.Accepted, Text: "simulated"}}}

	text := w.modelView(0)[0]
	text.Title, text.Height, text.Marks = "the model", 0.5, text.Marks[:1]
	if fromPrior == 0 || w.stage == beforeData {
		return []frame.Panel{text, before}
	}
	text.Height, text.Detail, before.Detail, after.Beside = 0.2, true, true, true
	if before.Y.Max < 2*after.Y.Max {
		after.Y.Max = max(before.Y.Max, after.Y.Max)
		before.Y = after.Y
	}
	if w.stage == afterData {
		return []frame.Panel{text, before, after}
	}
	check.Height = 0.8
	return []frame.Panel{text, before, after, check}
}

// averages sets the data beside the latest of so many replicates, in a band that
// holds 90% of them. Counts are averaged over spans of years, or noise would hide their trend.
func (w *workflow) averages(source string, role frame.Role, replicates [][]float64, count int) frame.Panel {
	all := frame.Axis{Min: firstYear, Max: float64(firstYear + len(w.Observed) - 1)}.Grid(len(w.Observed))
	spans := groupsAlong(all, len(all)/spanYears)
	years, averaged := means(all, spans), make([][]float64, len(replicates))
	for i, replicate := range replicates {
		averaged[i] = means(replicate, spans)
	}
	data := frame.Curve{Role: frame.Exact, Name: "real", X: years, Y: means(w.Observed, spans)}
	// A vague prior may reach so far that the data would vanish.
	top := min(slices.Max(band(role, years, averaged).Hi), 10*slices.Max(data.Y))
	p := frame.Panel{Title: "disasters a year, from the " + source, X: frame.Axis{Min: years[0], Max: years[len(years)-1], Label: "8-year means"},
		Y: frame.Axis{Max: 1.15 * max(top, slices.Max(data.Y))}}
	if count > 0 && count < simulations {
		p.Add(frame.Curve{Role: role, X: years, Y: averaged[count-1], Thin: true})
	}
	if count >= 10 {
		all := band(role, years, averaged[:count])
		p.Add(all, frame.Curve{Role: role, X: all.X, Y: all.Lo, Thin: true}, frame.Curve{Role: role, Name: "90% of simulations", X: all.X, Y: all.Hi, Thin: true})
	}
	p.Add(data)
	return p
}
