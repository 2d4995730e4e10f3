package fit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/infer"
	"carlo/engine/num"
	"carlo/lessons/diagnose"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// comparison gives every method the same number of evaluations of the density. A step adds a method.
type comparison struct{ *run }

var methods = infer.Methods[1:]

type trialKey struct {
	infer.Options
	budget int64
}

// trial is what one method made of the budget. It has no variables if it failed.
type trial struct {
	variables []diag.Summary
	verdict   diag.Verdict
	cost      int64
}

// trial fits with as many draws as the budget buys. A run's cost is close to
// linear in its draws, so two short runs show how many that is.
func (p *Problem) trial(ctx context.Context, o infer.Options, budget int64) (trial, error) {
	return p.trials.get(ctx, trialKey{o, budget}, func() (trial, error) {
		const fewest, mostValues = 100, 4_000_000
		most := max(float64(mostValues/o.Chains/len(p.Variables)), fewest)
		var lastDraws int
		var lastCost int64
		for try := 1; ; try++ {
			r, err := infer.Fit(ctx, p.Model, o)
			if err != nil {
				w := failed(err)
				return trial{verdict: diag.Verdict{Faults: []diag.Fault{{Code: w.Code, Text: w.Text}}}}, nil
			}
			perDraw := float64(r.Evaluations-lastCost) / float64(o.Draws-lastDraws)
			draws := int(min(max(float64(o.Draws)+float64(budget-r.Evaluations)/perDraw, fewest), most))
			if near := math.Abs(float64(r.Evaluations)/float64(budget)-1) < 0.1; near || try == 4 || draws == o.Draws || !(perDraw > 0) || o.Method == infer.Laplace {
				result := trial{verdict: r.Verdict, cost: r.Evaluations}
				for _, v := range r.Variables {
					result.variables = append(result.variables, v.Summary)
				}
				return result, nil
			}
			lastDraws, lastCost, o.Draws = o.Draws, r.Evaluations, draws
		}
	})
}

func (c comparison) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f := frame.Frame{Caption: "Each method gets as many evaluations of the density as auto needed."}
	trials, o := make([]trial, at.Done), c.options
	budget := int64(30 * o.Chains * o.Draws)
	if at.Done > 0 {
		o.Method = infer.Auto
		if auto, err := c.Fit(ctx, o); err == nil {
			budget = auto.Evaluations
		}
		f.Caption = fmt.Sprintf("Each method had about %s evaluations of the density.", format.Count(num.Round(float64(budget), 2)))
	}
	var failures []string
	for i := range trials {
		o.Method = methods[i]
		t, err := c.trial(ctx, o, budget)
		if err != nil {
			return f, err
		}
		trials[i], f.Readouts = t, append(f.Readouts, c.readout(methods[i], t, budget))
		if faults := t.verdict.Faults; faults != nil {
			failures = append(failures, string(methods[i]))
			f.Notes = append(f.Notes, fmt.Sprintf("%s: %s", methods[i], Explain(&infer.Failure{Fault: faults[0]})))
		}
	}
	if failures != nil {
		f.Warnings = []frame.Warning{{Code: "unsuited", Text: "Failing at this cost: " + diag.List(failures) + "."}}
	}
	f.Panels = c.panels(trials)
	return f, nil
}

func (c comparison) readout(method infer.Method, r trial, budget int64) frame.Readout {
	readout := frame.Number(string(method), string(method), math.NaN()).Or("fails").In(frame.Rejected)
	if r.variables == nil {
		return readout
	}
	readout.Value = r.variables[c.variable].Mean
	if r.verdict.Sound() {
		readout = readout.PlusMinus(r.variables[c.variable].MCSE).In(frame.Estimate)
	}
	if share := float64(r.cost) / float64(budget); math.Abs(share-1) > 0.25 {
		readout = readout.Noting("at " + format.Percent(num.Round(share, 2)) + " of the cost")
	}
	return readout
}

// causes puts a fault in a word or two.
var causes = map[string]string{"discrete": "no gradient", "no_mode": "no mode", "poor_fit": "not Gaussian", "pareto_k": "wild weights", "low_ess": "low ESS",
	"rhat": "not mixed", "divergent": "diverged", "heavy_tail": "heavy tail", "tree_depth": "too deep"}

// panels has a row for each method: the variable's 90% interval, and the effective draws for the cost.
func (c comparison) panels(trials []trial) []frame.Panel {
	y := frame.Axis{Min: 0.5, Max: float64(len(methods)) + 0.5}
	for i, m := range methods {
		y.Ticks = append(y.Ticks, frame.Tick{At: float64(len(methods) - i), Label: string(m)})
	}
	name := c.Variables[c.variable]
	intervals := frame.Panel{Title: name + ": median, 90%", Y: y, Width: 1.6}
	y.Ticks, y.Bare = nil, true
	efficiency := frame.Panel{Title: "ESS per 1,000", Y: y, Beside: true}
	bars := frame.Bars{Role: frame.Accepted, Lo: y.Min, Hi: y.Max, Heights: make([]float64, len(methods)), Sideways: true}
	lo, hi := math.Inf(1), math.Inf(-1)
	var labels []frame.Mark
	for i, r := range trials {
		row, role := float64(len(methods)-i), frame.Accepted
		if !r.verdict.Sound() {
			role = frame.Rejected
			code := r.verdict.Faults[0].Code
			labels = append(labels, frame.Label{Role: role, Text: cmp.Or(causes[code], strings.ReplaceAll(code, "_", " ")), Y: row})
		}
		if r.variables == nil {
			continue
		}
		s := r.variables[c.variable]
		intervals.Add(frame.Join(role, s.Q05, row, s.Q95, row), frame.Point(role, s.Q50, row))
		lo, hi = min(lo, s.Q05), max(hi, s.Q95)
		if role == frame.Accepted && s.MeanESS > 0 {
			bars.Heights[len(methods)-1-i] = 1000 * s.MeanESS / float64(r.cost)
			labels = append(labels, frame.Label{Text: " " + format.Digits(bars.Heights[len(methods)-1-i], 2), X: bars.Heights[len(methods)-1-i], Y: row})
		} else if role == frame.Accepted {
			labels = append(labels, frame.Label{Role: frame.Muted, Text: "no error bar", Y: row})
		}
	}
	intervals.X, efficiency.X = diagnose.Padded(lo, hi), frame.Axis{Max: max(1.3*slices.Max(bars.Heights), 1e-9), Bare: true}
	efficiency.Add(bars)
	efficiency.Add(labels...)
	return []frame.Panel{intervals, efficiency}
}
