package compare

import (
	"errors"
	"math"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/rng"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/validity"
)

// The methods, in the order of the course.
const (
	inversion = iota
	rejection
	importance
	resampling
	gaussian
	metropolis
	methods
)

// labels are how each method is known, in JSON and on the screen.
var labels = [methods]struct {
	key, name string
	role      frame.Role
}{
	{"inversion", "inversion", frame.Target},
	{"reject", "reject", frame.Accepted},
	{"importance", "importance", frame.Weight},
	{"sir", "SIR", frame.Estimate},
	{"laplace", "Laplace", frame.Proposal},
	{"mh", "MH", frame.Plain},
}

// method is one method, made ready for a problem.
type method struct {
	// setUp is the number of values of f̃ that it spends before its first draw.
	setUp int
	// run returns its estimate after each number of draws, or NaN where it has none.
	run func(w *scratch, key rng.Key, draws [stages]int) estimates
	// out says in two words why it has no run.
	out string
	// cause says in a few more why it is out, or what is wrong with its run.
	cause string
	// warnings say why it is out, or broken.
	warnings []frame.Warning
}

func withdrawn(out, code, why string) method {
	return method{out: out, warnings: validity.Warn(code, why)}
}

func (e method) because(cause string) method { e.cause = cause; return e }

// reason is what stands in the lane of a method that has no run.
func (e method) reason() string {
	if e.cause == "" {
		return e.out
	}
	return e.out + ": " + e.cause
}

// prepare readies every method. fit is the Laplace approximation, if there is one.
func (f *problem) prepare() (all [methods]method, fit dist.Density) {
	if math.IsNaN(f.truth.Mean) {
		for m := range all {
			all[m].out = "no answer"
		}
		return all, nil
	}
	all[inversion] = method{setUp: dist.SetUpCost(f.f), run: f.invert}
	all[rejection] = f.prepareRejection()
	if math.IsNaN(f.start) {
		all[gaussian].out = "no start"
		all[metropolis] = withdrawn("no start", "no_start", "No MH or Laplace: they start in the body of g, and f is 0 there.")
	} else {
		all[gaussian], fit = f.prepareLaplace()
		all[metropolis] = method{setUp: f.tries, run: f.walk}
	}
	weighting := validity.Weighting(f.importance(0))
	cause, warnings := weightsFault(weighting)
	all[importance], all[resampling] = method{run: f.weigh, cause: cause, warnings: warnings}, method{run: f.resample, cause: cause}
	for m, e := range all {
		switch {
		case !f.truth.HasErrorBar() && m != gaussian && (m != importance || !weighting.HasErrorBar()):
			all[m] = method{out: "may be ∞", cause: "h has heavy tails"} // the truth's own warning says why
		case e.setUp >= f.budget():
			all[m] = withdrawn("over budget", "over_budget", "No "+labels[m].name+": it needs "+format.Count(float64(e.setUp))+" values of f to get ready.")
		}
	}
	return all, fit
}

func (f *problem) prepareRejection() method {
	sup, err := dist.SupRatio(f.f, f.g)
	out := func(why string) method {
		return withdrawn("no M", "no_m", "No accept/reject: "+why+", so no M exists.").because(why)
	}
	switch {
	case errors.Is(err, dist.ErrTails):
		return out("g's tails are too light")
	case errors.Is(err, dist.ErrSupport):
		return out("g is 0 where f is not")
	case errors.Is(err, dist.ErrPole):
		return out("f/g shoots to infinity")
	case err != nil:
		return withdrawn("unknown M", "unknown", "No accept/reject: carlo cannot tell whether any M covers f.")
	}
	return method{run: func(w *scratch, key rng.Key, draws [stages]int) estimates {
		return f.reject(w, sample.Reject{F: f.f, G: f.g, LogM: sup.LogM, Key: key}, draws)
	}}
}

// weightsFault says what is wrong with the weights, if anything: briefly, and in full.
func weightsFault(weighting validity.Truth) (cause string, warnings []frame.Warning) {
	if len(weighting.Warnings) == 0 {
		return "", nil
	}
	code := weighting.Warnings[0].Code
	switch code {
	case "missing_support":
		return "biased", validity.Warn(code, "Importance and SIR are biased: g is 0 where f is not.")
	case "infinite_variance":
		return "variance ∞", validity.Warn(code, "Importance and SIR have infinite variance: g is too thin for f.")
	}
	return "unchecked", validity.Warn(code, "Importance and SIR: carlo cannot tell whether the weights are sound.")
}

func (f *problem) prepareLaplace() (method, dist.Density) {
	fit := laplace.From(f.f, f.start)
	switch fit.Fault {
	case laplace.Edge:
		return withdrawn("no mode", "no_mode", "No Laplace: f rises to the edge of its support, with no interior mode.").because("f peaks at its edge"), nil
	case laplace.Flat:
		return withdrawn("flat top", "no_fit", "No Laplace: log f has no curvature where the climb ends."), nil
	case laplace.Kinked:
		return withdrawn("sharp top", "no_fit", "No Laplace: the peak of f is a corner or spike, with no curvature to match."), nil
	case laplace.Unsettled:
		return withdrawn("no mode", "no_fit", "No Laplace: Newton's method did not come to rest."), nil
	}
	normal := fit.Gaussian.Marginal(0)
	answer, err := dist.Expect(normal, f.h)
	if err != nil {
		return withdrawn("no answer", "no_fit", "No Laplace: carlo finds no mean of h under the fitted Gaussian."), normal
	}
	return method{setUp: f.tries + fit.Evaluations, run: func(_ *scratch, _ rng.Key, draws [stages]int) estimates {
		return eachStage(draws, func(int, int) float64 { return answer })
	}}, normal
}
