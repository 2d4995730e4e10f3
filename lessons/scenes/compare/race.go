package compare

import (
	"cmp"
	"context"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

func init() {
	follow := []string{"all"}
	for _, c := range labels {
		follow = append(follow, c.name)
	}
	scene.Register(&scene.Scene{
		ID: "compare/race",
		Params: []scene.Param{
			{Name: "target", Kind: scene.Density, Default: "gamma(20,4)", Focus: true, Help: "the density f; every method estimates the mean of h under it",
				Options: []string{"gamma(20,4)", "exponential(1)", "beta(2.7,6.3)", "0.3*normal(-4,1)+0.7*normal(4,1)", "exp(-(x-2.5)^2/2)/(1+x^2)"}},
			{Name: "h", Kind: scene.Formula, Default: "x", Options: []string{"x", "x^2", "x>3"}, Help: "the function whose mean is estimated"},
			{Name: "proposal", Kind: scene.Free, Default: "auto", Options: []string{"auto", "t(5,5,1.2)", "normal(5,1)"},
				Help: "g, whose middle is also where Laplace and MH start; auto is a wide Cauchy about the median of f"},
			{Name: "step", Default: "auto", Auto: "auto", Min: 1e-9, Max: 1e9, Lo: 0.1, Hi: 100, Help: "the sd of MH's steps; auto suits the width of f"},
			{Name: "budget", Kind: scene.Whole, Default: "10000", Min: 1000, Max: 1e6, Hi: 1e5, Lo: 1000,
				Help: "the values of f that each method may use; a look-up of F⁻¹ counts as one, and g and M* are free"},
			{Name: "view", Kind: scene.Choice, Default: "finish", Options: []string{"finish", "cost"},
				Help: "finish shows each run's estimate with the whole budget; cost shows how the error falls on the way"},
			{Name: "follow", Kind: scene.Choice, Default: "all", Options: follow, Help: "one method to pick out from the rest"},
			scene.SupportParam,
		},
		Start: startRace,
	})
}

type race struct {
	*scene.Setup
	*problem
	methods [methods]method
	run     *stream.Run[scores]
	shapes  frame.Panel
}

func startRace(s *scene.Setup) (scene.Run, error) {
	f, err := newProblem(s)
	if err != nil {
		return nil, err
	}
	s.Clock = scene.Clock{Unit: "run", Rest: int64(frame.RoundUp(min(max(1e6/float64(f.budget()), 20), 200))), Max: 1000, Seconds: 12}
	r := &race{Setup: s, problem: f}
	var fit dist.Density
	r.methods, fit = f.prepare()
	r.run = stream.Repeats(scores{}, r.score)
	if s.Pictures {
		r.shapes = f.shapesPanel(fit)
	}
	return r, nil
}

// score carries out run i of every method.
func (r *race) score(s *scores, w *scratch, i int64) {
	var misses [methods]float64
	for m, e := range r.methods {
		if e.run == nil {
			continue
		}
		draws := r.costs
		for stage := range draws {
			draws[stage] -= e.setUp
		}
		for stage, estimate := range e.run(w, r.Key.Split(i), draws) {
			misses[m] = estimate - r.truth.Mean
			s.squares[m][stage].AddOne(misses[m] * misses[m])
		}
	}
	s.misses = append(slices.Clip(s.misses), misses)
}

// steady reports whether there are enough runs for the errors to mean something.
func (r *race) steady(at scene.Moment) bool { return at.Done >= min(20, r.Clock.Rest) }

func (r *race) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	s, err := r.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	f := frame.Frame{Warnings: r.warnings(&s, at), Caption: r.caption(&s, at)}
	for m := range methods {
		f.Readouts = append(f.Readouts, r.readout(&s, m, at))
	}
	if r.Pictures {
		first, second := r.finishPanel(&s, at), r.errorPanel(&s, at)
		if r.Text("view") == "cost" {
			first, second = second, first
		}
		second.Detail = true
		f.Panels = []frame.Panel{first, second, r.shapes}
	}
	return f, nil
}

// readout is a method's error with the whole budget.
func (r *race) readout(s *scores, m int, at scene.Moment) frame.Readout {
	e, rms := r.methods[m], s.final(m)
	out := frame.Number(labels[m].key, labels[m].name, rms).In(labels[m].role).Or(e.out)
	if e.run != nil && at.Done > 0 {
		out = out.Or("no draws")
	}
	if e.setUp > r.tries {
		out = out.Noting("after " + format.Count(float64(e.setUp)) + " values of f to get ready")
	}
	const enough = 10 // runs, to judge their spread
	if at.Done >= enough && e.cause == "" && !math.IsNaN(r.kurtosis) && !r.tooFewRuns(at) {
		out = out.PlusMinus(s.squares[m][stages-1].SE() / (2 * rms))
	}
	return out
}

// tooFewRuns reports whether the first stages of all the runs together are
// unlikely to have met the rare values that decide the error.
func (r *race) tooFewRuns(at scene.Moment) bool {
	return r.kurtosis > float64(max(at.Done, r.Clock.Rest))*float64(r.costs[0])
}

func (r *race) warnings(s *scores, at scene.Moment) []frame.Warning {
	all := slices.Clone(r.truth.Warnings)
	for m, e := range r.methods {
		all = append(all, e.warnings...)
		if e.run != nil && at.Done > 0 && math.IsNaN(s.final(m)) {
			all = append(all, frame.Warning{Code: "no_draws", Text: "No error for " + labels[m].name + ": some runs ended with no draw that counts."})
		}
	}
	if r.tooFewRuns(at) {
		all = append(all, frame.Warning{Code: "too_few_runs", Text: "Too few runs: they seldom meet the rare h that matter, so errors may read low."})
	}
	return all
}

func (r *race) caption(s *scores, at scene.Moment) string {
	order := s.ranking()
	switch {
	case math.IsNaN(r.truth.Mean) || at.Done > 0 && len(order) < 2:
		return r.Say("no_race")
	case at.Done == 0:
		return r.Say("start", format.Int("budget", r.budget()))
	case !at.AtRest:
		return r.Say("running")
	}
	return r.Say(r.Text("view"), format.Word("first", labels[order[0]].name), format.Word("last", labels[order[len(order)-1]].name))
}

// scores are the errors of the repeated runs.
type scores struct {
	squares [methods][stages]tally.Moments
	// misses holds each run's errors with the whole budget. Copies of a tally
	// share it, so it is replaced and never added to in place.
	misses [][methods]float64
}

func (s *scores) Merge(next *scores) {
	for m := range methods {
		for stage := range stages {
			s.squares[m][stage].Merge(&next.squares[m][stage])
		}
	}
	s.misses = slices.Concat(s.misses, next.misses)
}

// rms returns the root mean square error. It is NaN if any run had no estimate.
func (s *scores) rms(m, stage int) float64 { return math.Sqrt(s.squares[m][stage].Mean()) }

// final returns that with the whole budget.
func (s *scores) final(m int) float64 { return s.rms(m, stages-1) }

// ranking returns the methods that have an error, the least first.
func (s *scores) ranking() (order []int) {
	for m := range methods {
		if num.Finite(s.final(m)) {
			order = append(order, m)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.final(a), s.final(b)) })
	return order
}
