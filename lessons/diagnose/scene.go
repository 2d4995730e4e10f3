package diagnose

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// NoTarget is the value of the target control that tests no fit.
const NoTarget = "none"

// View is what the controls of a Scene start at.
type View struct {
	Title            string
	Burnin, Variable int
	Target, Support  string
}

// Scene shows the draws, which must have a variable, as a run that can be
// replayed an iteration at a time.
func (d *Draws) Scene(v View) *scene.Scene {
	_, shortest, _ := d.Lengths()
	params := []scene.Param{{
		Name: "burnin", Kind: scene.Whole, Default: strconv.Itoa(v.Burnin), Focus: true,
		Max: float64(shortest - 1), Hi: float64(shortest * 9 / 10), Step: max(1, frame.RoundUp(float64(shortest)/50)),
		Help: "draws to discard from the start of each chain",
	}}
	if len(d.Variables) > 1 {
		params = append(params, scene.Param{Name: "variable", Kind: scene.Free, Default: d.Variables[v.Variable].Name,
			Options: d.names(), Help: "the column to show"})
	}
	support := scene.SupportParam
	support.Default = v.Support
	params = append(params, scene.Param{Name: "target", Kind: scene.Free, Default: v.Target,
		Options: slices.Compact([]string{NoTarget, v.Target}), Help: "the density that the draws should follow, such as normal(0,1), or none"}, support)
	return &scene.Scene{ID: "diagnose/draws", Params: params, Words: &scene.Text{Title: v.Title}, Start: d.start}
}

// ParseTarget reads the flags that give a density and its support. It returns nil for NoTarget.
func ParseTarget(target, support string) (dist.Density, error) {
	f, err := parseTarget(target, support)
	if err != nil {
		return nil, errors.New(asFlags.Replace(err.Error()))
	}
	return f, nil
}

// asFlags turns advice about a scene's settings into advice for the command.
var asFlags = strings.NewReplacer("support=", "--support ", "set header to ", "add --header ")

func parseTarget(target, support string) (dist.Density, error) {
	bounds, err := dist.ParseSupport(support)
	if err != nil || strings.EqualFold(target, NoTarget) {
		return nil, err
	}
	return dist.Parse(target, bounds)
}

// replay is one variable, with the controls fixed.
type replay struct {
	Draws
	Options
	axes axes
}

func (d *Draws) start(s *scene.Setup) (scene.Run, error) {
	at := 0
	var err error
	if len(d.Variables) > 1 {
		at, err = d.Find(s.Text("variable"))
		if err != nil {
			return nil, s.Refuse("variable", err)
		}
	}
	target, err := parseTarget(s.Text("target"), s.Text("support"))
	if err != nil {
		return nil, s.Refuse("target", err)
	}
	_, _, longest := d.Lengths()
	s.Clock = scene.Clock{Unit: "iteration", Rest: int64(longest), Max: int64(longest), Seconds: 10}
	if len(d.Notes) > 0 {
		s.Note(d.Notes[0])
	}
	return d.replay(at, Options{Burnin: s.Whole("burnin"), Target: target}), nil
}

func (d *Draws) replay(variable int, o Options) *replay {
	r := &replay{Draws: *d, Options: o}
	r.Variables = d.Variables[variable : variable+1]
	r.axes = r.findAxes()
	return r
}

// upTo returns the first so many draws of each chain.
func (r *replay) upTo(n int) *Draws {
	v := r.Variables[0]
	return &Draws{Variables: []Variable{{v.Name, window(v.Chains, 0, n)}}, LogWeights: window(r.LogWeights, 0, n),
		divergent: window(r.divergent, 0, n), atMaxDepth: window(r.atMaxDepth, 0, n)}
}

func (r *replay) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	soFar := r.upTo(int(at.Done))
	if int(at.Done) <= r.Burnin {
		return frame.Frame{Panels: r.panels(soFar, 0), Caption: "No draw has passed the cut yet."}, nil
	}
	report, err := soFar.Check(ctx, r.Options)
	if err != nil {
		return frame.Frame{}, err
	}
	e := report.Variables[0]
	worth := e.BulkESS
	if report.Weights != nil {
		worth = report.Weights.ESS
	}
	f := frame.Frame{Panels: r.panels(soFar, worth), Readouts: r.readouts(report), Warnings: report.Warnings(), Caption: report.Conclusion()}
	if len(report.Faults) > 0 && report.Faults[0].Code == "burnin" {
		f.Caption = "Press → to move the cut past the climb, and watch the mean and R-hat answer."
	}
	return f, nil
}

func (r *replay) readouts(report *Report) []frame.Readout {
	e := report.Variables[0]
	readouts := report.Moments(e, r.Target)
	if w := report.Weights; w != nil {
		readouts = append(readouts,
			frame.Number("ess", "Kish ESS", w.ESS).As(frame.Count),
			frame.Number("max_weight", "top weight", w.MaxWeight).As(frame.Percent),
			frame.Number("pareto_k", "Pareto k", w.ParetoK))
	} else {
		readouts = append(readouts,
			RHat(e.RHat),
			frame.Number("ess_bulk", "bulk ESS", e.BulkESS).As(frame.Count),
			frame.Number("ess_tail", "tail ESS", e.TailESS).As(frame.Count))
	}
	readouts = append(readouts, frame.Number("draws", "draws kept", float64(report.Draws)).As(frame.Count))
	if report.Fit != nil {
		readouts = append(readouts, inWords("fit", "test of fit", string(report.Fit.Outcome)))
	}
	return readouts
}

// RHat is a readout with the three decimals that its limit needs.
func RHat(v float64) frame.Readout { return inWords("rhat", "R-hat", format.Fixed(v, 3)) }

func inWords(name, label, words string) frame.Readout {
	return frame.Number(name, label, math.NaN()).Or(words)
}
