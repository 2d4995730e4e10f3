package infer

import (
	"math"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/vec"
)

// auto does what a practised user would: it starts with the method that suits
// the model, reads the diagnostics, and tries the usual repair for each fault.
// It returns the last run alone, with any faults that remain.
func (f *fitter) auto(s *survey) (*Result, error) {
	if whole := f.model.Discrete(); whole != nil {
		return f.autoGibbs(s, whole[0]+" takes whole numbers, so there is no gradient."), nil
	}
	if s.Jumps {
		if r := f.autoGibbs(s, "The likelihood may jump, and a gradient would not show that."); !r.repairable() {
			return r, nil
		}
	}
	r, err := f.autoNUTS(s)
	if err != nil || !r.Verdict.Has("modes") || f.model.Improper != nil || !f.affords(2_000_000) {
		return r, err
	}
	if tempered, err := f.smc(s); err == nil && tempered.Verdict.Sound() {
		tempered.How = "The posterior has several modes, and a chain keeps to one. " + tempered.How
		tempered.note("A mean over several modes may describe none of them. If they only swap labels, order the parameters, as in mu2 > mu1.")
		return tempered, nil
	}
	r.How += " SMC was tried too, for the several modes, and had faults of its own."
	return r, nil
}

func (f *fitter) autoGibbs(s *survey, why string) *Result {
	c := f.startGibbs(s)
	c.how = why + " " + c.how
	f.sample(c)
	return f.repair(c)
}

// autoNUTS tries a hierarchy both centred and non-centred, and repairs the better.
func (f *fitter) autoNUTS(s *survey) (*Result, error) {
	forms := []*survey{s}
	if f.model.Hierarchical() {
		nonCentred, err := f.survey(f.model.NonCentred())
		if err != nil {
			return nil, err
		}
		// Where the data are weak the funnel leaves no mode, and where they are strong the model is better as it is.
		forms = append(forms, nonCentred)
		if s.modes == nil && f.model.Dim() <= mostClimbed {
			slices.Reverse(forms)
		}
	}
	var best *chains
	for _, form := range forms {
		c := f.startNUTS(form)
		c.how = "Every parameter is continuous, so the gradient can steer. " + c.how
		if form.NonCentred != nil {
			c.how += " It samples " + diag.List(form.NonCentred) + " non-centred, to straighten the funnel."
		}
		r := f.sample(c)
		if !r.repairable() {
			return r, nil
		}
		if best == nil || r.score() > best.result.score() {
			best = c
		}
		if !f.affords(f.evaluations) || r.divergences() < 10 && !r.slow() && form.NonCentred != nil {
			break
		}
	}
	return f.repair(best), nil
}

// repair runs the chains on, with shorter steps while they diverge and more
// iterations to a draw while they mix slowly.
func (f *fitter) repair(c *chains) *Result {
	// Too few draws to pass are the user's choice, and no thinning can mend that.
	enough := f.Chains*f.Draws >= 2*diag.FewestESS
	for try := 0; try < 4 && enough && c.result.repairable() && !c.result.Verdict.Has("modes"); try++ {
		r, growth, windows := c.result, 1, []int{100, 100}
		if r.Verdict.Has("tree_depth") { // this calls for a better metric, and not for more trajectories
			windows = slices.Repeat([]int{50}, 10)
		} else if r.slow() {
			growth = int(max(2, min(1500/r.leastESS(), 10)))
		}
		if !f.affords(c.cost * int64(growth)) {
			break
		}
		if r.Verdict.Has("divergent") {
			c.goal = 1 - (1-c.goal)/4
		}
		if c.method == NUTS {
			f.warmUp(c, windows)
		}
		c.thin *= growth
		f.sample(c)
	}
	return c.result
}

// budget bounds what auto spends, in terms of the log density: some seconds' work.
const budget = 2e9

// affords reports whether so many more evaluations are within the budget.
func (f *fitter) affords(evaluations int64) bool {
	return float64(f.evaluations+evaluations)*float64(f.model.Terms()+10*f.model.Dim()+100) < budget
}

func (r *Result) slow() bool { return r.Verdict.Has("rhat") || r.Verdict.Has("low_ess") }

// repairable reports whether a Result has a fault that a better sampler could mend.
func (r *Result) repairable() bool {
	return r.slow() || slices.ContainsFunc([]string{"divergent", "stuck", "burnin", "tree_depth"}, r.Verdict.Has)
}

// score ranks runs that have faults.
func (r *Result) score() float64 { return r.leastESS() / (1 + r.divergences()/10) }

// leastESS passes over those that are undefined.
func (r *Result) leastESS() float64 {
	all := []float64{math.Inf(1)}
	for _, x := range r.Variables {
		all = append(all, x.BulkESS, x.TailESS)
	}
	return slices.Min(slices.DeleteFunc(all, math.IsNaN))
}

func (r *Result) divergences() float64 { return vec.Sum(slices.Concat(r.Divergent...)) }
