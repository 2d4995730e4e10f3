// Package infer fits a model by any of the course's methods, and says when one
// does not suit it. The algorithms are in packages laplace, sample and mcmc:
// this one starts them, tunes them and judges what they give.
package infer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"carlo/engine/diag"
	"carlo/engine/model"
	"carlo/engine/rng"
	"carlo/engine/work"
)

// Method is a way to fit a model.
type Method string

// The methods.
const (
	Auto       Method = "auto"
	Laplace    Method = "laplace"
	Importance Method = "importance"
	SIR        Method = "sir"
	MH         Method = "mh"
	Gibbs      Method = "gibbs"
	HMC        Method = "hmc"
	NUTS       Method = "nuts"
	SMC        Method = "smc"
)

// Methods lists them all.
var Methods = []Method{Auto, Laplace, Importance, SIR, MH, Gibbs, HMC, NUTS, SMC}

// The defaults, and the limits past which a fit is refused.
const (
	DefaultDraws  = 1000
	DefaultChains = 4
	MostChains    = 64
	// MostValues bounds chains × draws × variables.
	MostValues = 50_000_000
)

// Options choose a fit. The zero value is the default.
type Options struct {
	Method Method
	// Draws is the number in each chain, after warm-up. A method with no chains
	// makes Chains × Draws, and deals them out.
	Draws, Chains int
	Seed          uint64
}

// Result is a finished fit. The same model and options give the same Result on any number of cores.
type Result struct {
	// Method is the one that made the draws, and How says what it did, and for Auto why.
	Method Method
	How    string
	// Variables are the model's, in order, with their draws. Verdict.Trusts says whose MCSE to show.
	Variables []diag.Variable
	// LogWeights has one for each draw of Importance, and is otherwise nil.
	LogWeights [][]float64
	// Divergent is 1 for each draw whose trajectory diverged, and 0 for the rest. It is nil but for HMC and NUTS.
	Divergent [][]float64
	Verdict   diag.Verdict
	// LogEvidence is NaN unless the method gives one and the priors are proper.
	// EvidenceError is its standard error, which is NaN for Laplace.
	LogEvidence, EvidenceError float64
	// Evaluations counts those of the log density or its gradient, warm-up
	// included. One of a conditional counts as its share of the whole.
	Evaluations int64
}

func (r *Result) note(text string) { r.Verdict.Notes = append(r.Verdict.Notes, text) }

// Failure is the error of a method that can give no draws at all.
type Failure struct{ diag.Fault }

func (f *Failure) Error() string { return f.Text }

func fail(code, scene, format string, args ...any) error {
	return &Failure{diag.NewFault(code, scene, format, args...)}
}

// fitter is one call of Fit.
type fitter struct {
	Options
	ctx         context.Context
	model       *model.Model
	key         rng.Key
	keys        int64
	evaluations int64
}

// source returns random numbers that nothing else in the fit uses.
func (f *fitter) source() *rng.Source {
	src := new(rng.Source)
	f.key.Split(f.keys).Open(src, rng.Propose, 0)
	f.keys++
	return src
}

// sources returns one for each of so many jobs.
func (f *fitter) sources(n int) (all []*rng.Source) {
	for range n {
		all = append(all, f.source())
	}
	return all
}

// parallel runs jobs on all the cores. If ctx ends it leaves some undone, and Fit returns that error.
func (f *fitter) parallel(n int, job func(i int)) {
	_ = work.Each(f.ctx, n, func(_, i int) { job(i) })
}

// progress returns a function that counts one of so many steps, from any goroutine, and reports whether to go on.
func (f *fitter) progress(total int) func() bool {
	var steps atomic.Int64
	return func() bool {
		if done := steps.Add(1); done%64 == 0 || f.model.Dim() > 100 {
			work.Report(f.ctx, done, int64(total))
			runtime.Gosched() // so that a key need not wait for a core
		}
		return f.ctx.Err() == nil
	}
}

// Fit fits a model, and reports its progress through package work. The error
// is ctx's, a *Failure, or else about the options.
func Fit(ctx context.Context, m *model.Model, o Options) (*Result, error) {
	o.Method, o.Draws, o.Chains = cmp.Or(o.Method, Auto), cmp.Or(o.Draws, DefaultDraws), cmp.Or(o.Chains, DefaultChains)
	f := &fitter{Options: o, ctx: ctx, model: m, key: rng.Seed(o.Seed)}
	run, known := map[Method]func(*survey) (*Result, error){
		Auto: f.auto, Laplace: f.laplace, Importance: f.importance, SIR: f.sir, MH: f.metropolis, Gibbs: f.gibbs, HMC: f.hmc, NUTS: f.nuts, SMC: f.smc,
	}[o.Method]
	switch most := MostValues / max(o.Chains, 1) / len(m.Variables); {
	case !known:
		return nil, fmt.Errorf("there is no method %q: choose from %s", o.Method, strings.Trim(fmt.Sprint(Methods), "[]"))
	case o.Chains < 1 || o.Chains > MostChains:
		return nil, fmt.Errorf("the number of chains must be from 1 to %d", MostChains)
	case o.Draws < 1 || o.Draws > most:
		return nil, fmt.Errorf("with %d variables and %d chains, the number of draws must be from 1 to %d", len(m.Variables), o.Chains, most)
	}
	s, err := f.survey(m.Unbounded())
	if err != nil {
		return nil, err
	}
	if err := f.suits(s); err != nil {
		return nil, err
	}
	r, err := run(s)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	f.conclude(r)
	return r, nil
}

// needsMode reports whether the method starts from a Laplace fit.
func (f *fitter) needsMode() bool {
	return slices.Contains([]Method{Laplace, Importance, SIR}, f.Method) || f.Method == SMC && f.model.Improper != nil
}

// suits refuses a method that needs a gradient or a mode which the posterior lacks.
func (f *fitter) suits(s *survey) error {
	switch whole := f.model.Discrete(); {
	case whole != nil && (f.needsMode() || f.Method == HMC || f.Method == NUTS):
		return fail("discrete", "laplace/limits", "%s does not suit this model: %s takes whole numbers, so there is no gradient, and no mode to fit. Try gibbs.", f.Method, whole[0])
	case f.needsMode() && s.modes == nil:
		return fail("no_mode", "laplace/limits", "%s needs a Laplace fit, and the posterior has no usable mode: %v. Try auto.", f.Method, s.noMode)
	}
	return nil
}

// conclude adds what follows from the model, whatever the method.
func (f *fitter) conclude(r *Result) {
	m := f.model
	r.Evaluations = f.evaluations
	switch {
	case m.Improper != nil && !math.IsNaN(r.LogEvidence):
		r.LogEvidence, r.EvidenceError = math.NaN(), math.NaN()
		r.note("The evidence is undefined, since the prior of " + diag.List(m.Improper) + " is improper.")
	case m.Cut() && !math.IsNaN(r.LogEvidence):
		r.note("A bound between parameters cuts the prior, and the evidence is not renormalised for that.")
	}
	if m.Improper != nil && (r.Verdict.Has("heavy_tail") || r.Verdict.Has("rhat")) {
		r.note("With a flat prior on " + diag.List(m.Improper) + ", check that the posterior is proper.")
	}
	if r.Verdict.Has("modes") && r.Verdict.Has("rhat") { // the ESS is then low too, and more draws would not raise it
		r.Verdict.Faults = slices.DeleteFunc(r.Verdict.Faults, func(fault diag.Fault) bool { return fault.Code == "low_ess" })
	}
	if m.Untouched != nil {
		fault := diag.NewFault("untouched", "bayes/update", "The data do not touch %s: no likelihood depends on it, so its posterior is just its prior. Is a name misspelt, or a term left out?", diag.List(m.Untouched))
		fault.Variables = m.Untouched
		r.Verdict.Faults = append(r.Verdict.Faults, fault)
	}
}
