package diagnose

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/vec"
	"carlo/engine/work"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// Options say how draws are to be checked.
type Options struct {
	// Burnin draws are discarded from the start of each chain.
	Burnin int
	// Target, if there is one, is what the variable at index Tested should follow.
	Target dist.Density
	Tested int
}

// Report is what checking found.
type Report struct {
	// Chains and Draws count what was used.
	Chains, Draws int
	Variables     []diag.Variable
	// Weights is nil for unweighted draws, and Fit without a target.
	Weights *diag.Weights
	Fit     *Fit
	diag.Verdict
}

// Moments returns a variable's mean and sd, beside those of the target if there
// is one. The mean has an error bar only if the verdict trusts it.
func (r *Report) Moments(v diag.Variable, target dist.Density) []frame.Readout {
	mean, sd := frame.Number("mean", "mean", v.Mean).In(frame.Estimate), frame.Number("sd", "sd", v.SD)
	// Draws that miss the target need their error bar, to show by how far.
	ofTarget := func(f diag.Fault) bool {
		return f.Code == "misfit" || f.Code == "outside_support" || f.Code == "fit_unknown"
	}
	if (diag.Verdict{Faults: slices.DeleteFunc(slices.Clone(r.Faults), ofTarget)}).Trusts(v.Name) {
		mean = mean.PlusMinus(v.MCSE)
	}
	if target != nil {
		mean, sd = mean.Against(target.Mean()).ExactOr("none"), sd.Against(math.Sqrt(target.Variance())).ExactOr("none")
	}
	return []frame.Readout{mean, sd}
}

// Warnings returns the faults, each with the command that opens its scene.
func (r *Report) Warnings() (warnings []frame.Warning) {
	for _, f := range r.Faults {
		if f.Code == "burnin" && f.Burnin > 0 {
			f.Text += fmt.Sprintf(" Try --burnin %d.", f.Burnin)
		}
		if f.Scene != "" {
			f.Text += " See `carlo " + f.Scene + "`."
		}
		warnings = append(warnings, frame.Warning{Code: f.Code, Text: f.Text})
	}
	return warnings
}

// CheckBurnin refuses a cut that would leave a chain with nothing.
func (d *Draws) CheckBurnin(burnin int) error {
	if _, shortest, _ := d.Lengths(); burnin < 0 || burnin >= shortest {
		return fmt.Errorf("--burnin must be from 0 to %s: the shortest chain has %s", format.Count(float64(shortest-1)), format.Counted(shortest, "draw"))
	}
	return nil
}

// Check diagnoses every variable. It fails only when ctx ends.
func (d *Draws) Check(ctx context.Context, o Options) (*Report, error) {
	kept := func(chains [][]float64) [][]float64 { return window(chains, o.Burnin, math.MaxInt) }
	r := &Report{Variables: make([]diag.Variable, len(d.Variables))}
	r.Chains, _, _ = d.Lengths()
	var weights [][]float64
	if d.LogWeights != nil {
		all := slices.Concat(kept(d.LogWeights)...)
		summary := diag.Weigh(all)
		r.Weights, r.Draws, weights = &summary, len(all), diag.ShapedLike(kept(d.LogWeights), diag.MeanOne(all))
	}
	var done atomic.Int64
	if err := work.Each(ctx, len(d.Variables), func(_, i int) {
		name, chains := d.Variables[i].Name, kept(d.Variables[i].Chains)
		if weights != nil {
			r.Variables[i] = diag.Variable{Name: name, Chains: chains, Summary: diag.SummariseWeighted(chains, weights)}
		} else {
			r.Variables[i] = diag.Examine(name, chains)
		}
		work.Report(ctx, done.Add(1), int64(len(d.Variables)))
	}); err != nil {
		return nil, err
	}
	if weights != nil {
		r.Verdict = r.Weights.Judge(int64(r.Draws))
	} else {
		count := func(marks [][]float64) int { return int(vec.Sum(slices.Concat(kept(marks)...))) }
		r.Verdict = diag.Run{Variables: r.Variables, Burnin: o.Burnin, Divergent: count(d.divergent), AtMaxDepth: count(d.atMaxDepth), Adapted: d.divergent != nil}.Judge()
		r.Draws = diag.Total(r.Variables[0].Chains)
		r.Add(unequal(d.Variables[0].Chains)...)
	}
	if o.Target == nil {
		return r, nil
	}
	fit, misfits, err := fitTest{r.Variables[o.Tested], weights, r.Weights, o.Target, o.Burnin}.run(ctx)
	// What the target shows is told first, and in its own words.
	found := r.Faults
	r.Fit, r.Faults = fit, nil
	r.Add(append(misfits, found...)...)
	return r, err
}

func unequal(chains [][]float64) []diag.Fault {
	byLength := func(a, b []float64) int { return len(a) - len(b) }
	shortest, longest := len(slices.MinFunc(chains, byLength)), len(slices.MaxFunc(chains, byLength))
	if shortest == longest {
		return nil
	}
	return []diag.Fault{diag.NewFault("unequal_chains", "mh/hastings", "The chains have from %s to %s, so R-hat and ESS use only as many of each as the shortest has. If that is because rejections were not recorded, it is a bug: a stay counts as a draw.",
		format.Count(float64(shortest)), format.Counted(longest, "draw"))}
}

// Size says how many draws were used.
func (r *Report) Size() string {
	if r.Chains == 1 {
		return format.Counted(r.Draws, "draw")
	}
	return format.Counted(r.Draws, "draw") + " in " + format.Counted(r.Chains, "chain")
}

// Conclusion sums the report up in a sentence or two.
func (r *Report) Conclusion() string {
	switch {
	case r.Fit != nil && r.Fit.Outcome == Pass && len(r.Faults) == 1 && r.Has("heavy_tail") && slices.Equal(r.Faults[0].Variables, []string{r.Fit.Variable}):
		return fmt.Sprintf("%s fits %s, heavy tails and all: rely on its quantiles, but not on its mean.", r.Fit.Variable, r.Fit.Target)
	case !r.Sound():
		return "Do not rely on these draws yet."
	case r.Fit != nil:
		return fmt.Sprintf("No fault found: %s fits %s, as far as %s effective draws can tell.",
			r.Fit.Variable, r.Fit.Target, format.Count(r.Fit.ESS))
	case r.Weights != nil:
		return "No fault found: the weight is spread over many draws. That cannot show whether the proposal covers all of the target."
	case r.Chains == 1:
		return "No fault found: the two halves of the chain agree. One chain cannot show a missed mode, nor a wrong target: run several, and test them with --target."
	}
	return "No fault found: the chains agree and mix well. A sampler with a bug can mix well on the wrong density: test that with --target."
}
