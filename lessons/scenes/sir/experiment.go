// Package sir holds the scenes of the resampling lesson.
package sir

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/joint"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

// The stages of the algorithm.
const (
	sampling = iota
	weighing
	resampling
)

var stageNames = []string{"start", "sample", "weigh", "resample"}

func sizeParam(usual string, lo, hi float64) scene.Param {
	return scene.Param{Name: "n", Kind: scene.Whole, Default: usual, Min: 1, Max: 10_000_000, Lo: lo, Hi: hi,
		Help: "the number of parents, and of copies"}
}

func newSIR(s *scene.Setup, h formula.Func, n int) sample.SIR {
	return sample.SIR{F: s.Density("target"), G: s.Density("proposal"), H: h, N: n, Key: s.Key}
}

// experiment is one run of SIR. It is carried out whole, and the steps then reveal it.
type experiment struct {
	*scene.Setup
	sir   sample.SIR
	asked estimand.Set
	// truth is that of the weighted mean, and x the axis of the pictures.
	truth validity.Truth
	x     frame.Axis

	// What the run gave. resampler is nil until then.
	resampler *sample.Resampler
	summary   summary
	result    frame.Frame
}

func newExperiment(s *scene.Setup) (e *experiment, err error) {
	e = &experiment{Setup: s, sir: newSIR(s, formula.Identity, s.Whole("n"))}
	if s.Pictures {
		e.x = picture.Around(e.sir.F, e.sir.G)
	}
	e.asked, err = estimand.Read(s, e.sir.F)
	return e, err
}

// run carries out the experiment, once.
func (e *experiment) run(ctx context.Context) error {
	if e.resampler != nil {
		return nil
	}
	empty := summary{copies: e.Histogram(e.x)}
	if e.hasExpected() {
		empty.picks = float64(e.sir.N)
	}
	r, s, err := resample(ctx, e.sir, schemeOf(e.Setup), empty)
	if err != nil {
		return err
	}
	var f frame.Frame
	underF := validity.MeanOf(e.sir.F)
	e.truth = weighting(e.sir, underF)
	f.Readouts = []frame.Readout{
		frame.Number("distinct", "survivors", s.Distinct).As(frame.Count).In(frame.Accepted).Noting("distinct parents with a copy"),
		frame.Number("ess", "ESS", r.Weighted.ESS()).As(frame.Count).In(frame.Weight),
		e.mean(&f, "mean", "mean", e.truth, underF.SD, r.Weighted, s.Mean()),
		frame.Number("most_copies", "most copies", s.Most).As(frame.Count).Minor(),
	}
	if err := e.answer(ctx, &f, r); err != nil {
		return err
	}
	if n := float64(e.sir.N); validity.Collapsed(r.Weighted.ESS(), n) {
		f.Warn(frame.Warning{Code: "depleted",
			Text: fmt.Sprintf("The weights have collapsed: one parent has %s of the %s copies.", format.Count(s.Most), format.Count(n))})
	}
	e.resampler, e.summary, e.result = r, s, f
	return nil
}

// hasExpected reports whether the expected number of survivors has a formula, and is cheap.
func (e *experiment) hasExpected() bool {
	return e.sir.N <= 100_000 && schemeOf(e.Setup) == sample.Multinomial
}

// resample carries out all three stages, and adds what became of the parents to an empty summary.
func resample(ctx context.Context, s sample.SIR, scheme sample.Scheme, empty summary) (*sample.Resampler, summary, error) {
	parents, err := s.Weigh(ctx)
	if err != nil {
		return nil, empty, err
	}
	r := parents.Resampler(scheme)
	total, err := sample.Summarise(ctx, r, empty)
	return r, total, err
}

// replay makes the blocks that hold the first n parents again. It stops early if ctx ends.
func replay(ctx context.Context, r *sample.Resampler, n int) iter.Seq[*sample.Parents] {
	return func(yield func(*sample.Parents) bool) {
		b := new(sample.Parents)
		for block := 0; block < r.Blocks() && block*rng.BlockSize < n && ctx.Err() == nil; block++ {
			r.Resample(b, block)
			if !yield(b) {
				return
			}
		}
	}
}

// weighting returns the truth about the weighted mean of h, given that under f.
func weighting(s sample.SIR, underF validity.Truth) validity.Truth {
	truth := validity.Weighting(s.Importance())
	if truth.Warnings == nil && !underF.HasErrorBar() {
		return underF // weighting can tame a tail that resampling brings back
	}
	return truth
}

// mean returns the readout of an average over the copies, and adds its warnings to f. Its error
// has the noise of both stages: resampling adds sd/√n. The systematic scheme has no such formula.
func (e *experiment) mean(f *frame.Frame, name, label string, truth validity.Truth, sd float64, weights tally.Weighted, value float64) frame.Readout {
	n, ess := float64(e.sir.N), weights.ESS()
	after, added, se := truth.After(int64(n), weights.SE()), sd/math.Sqrt(n), math.NaN()
	if ess >= validity.LowESS && schemeOf(e.Setup) == sample.Multinomial {
		se = math.Hypot(weights.SE(), added)
	}
	r := after.Readout(name, label, value, se)
	f.Warn(truth.Warnings...)
	if math.IsNaN(ess) || validity.Collapsed(ess, n) {
		r.Cause = frame.Warning{} // the run says so in its own words
	} else {
		f.Warn(after.Warnings...)
	}
	return r.Expecting(math.Hypot(r.Expected, added))
}

// answer adds what the settings ask of the copies: the mean of h, and quantiles.
func (e *experiment) answer(ctx context.Context, f *frame.Frame, r *sample.Resampler) error {
	var answers []frame.Readout
	if e.asked.H != nil {
		s := newSIR(e.Setup, e.asked.H, e.sir.N)
		again, copies, err := resample(ctx, s, schemeOf(e.Setup), summary{})
		if err != nil {
			return err
		}
		estimate := e.mean(f, "estimate", e.asked.Label(), weighting(s, e.asked.Truth), e.asked.Truth.SD, again.Weighted, copies.Mean())
		answers = append(answers, estimate.Noting("the mean of h over the copies"))
	}
	if e.asked.Any() {
		var x, copies []float64
		for b := range replay(ctx, r, estimand.MostSorted) {
			n := min(b.Len, estimand.MostSorted-len(x))
			x, copies = append(x, b.X[:n]...), append(copies, b.Copies[:n]...)
		}
		// Counting each parent by its copies gives the error of both stages.
		faults := validity.OfWeight(e.sir.Importance()).Warnings
		quantiles := e.asked.OfDraws(x, copies, faults == nil)
		answers = append(answers, estimand.FromFirst(quantiles, int64(e.sir.N))...)
		if e.asked.Levels != nil {
			f.Warn(slices.Concat(faults, estimand.TailWarnings(quantiles, int64(e.sir.N)))...)
		}
	}
	estimand.Show(f, answers)
	return ctx.Err()
}

// reveal returns a frame with as much of the result as has been shown by this stage, which is −1 at the start.
func (e *experiment) reveal(stage int, at scene.Moment) frame.Frame {
	f, weights, died := e.result, e.resampler.Weighted, format.Count(float64(e.sir.N)-e.summary.Distinct)+" die"
	f.Readouts, f.Progress = slices.Clone(f.Readouts), stageNames[stage+1]
	if stage < weighing {
		f.Withhold()
	}
	if !at.AtRest {
		f.Withhold("ess")
		f.Warnings, died = e.truth.Warnings, ""
	}
	if stage >= weighing && math.IsNaN(weights.ESS()) {
		f.Warn(validity.NoWeight)
	}
	f.Algorithm = scene.Moment{Line: stage}.Lines(
		frame.Line{Text: "sample Xᵢ ~ g", Live: "n = " + format.Count(float64(e.sir.N)), Role: frame.Proposal},
		frame.Line{Text: "weigh w̃ᵢ ∝ f/g", Live: "top " + format.Percent(weights.TopShare()), Role: frame.Weight},
		frame.Line{Text: "resample by w̃", Live: died, Role: frame.Rejected})
	return f
}

// densities returns a panel with room for f and g, and their curves.
func densities(s *scene.Setup, title string, x frame.Axis) (p frame.Panel, f, g frame.Curve) {
	f, g = picture.FAndG(s.Density("target"), s.Density("proposal"), x)
	p = frame.Panel{Title: title, X: x, Y: picture.Heights(f, g)}
	p.Y.Bare = true
	return p, f.Thinly(), g.Thinly()
}

func (*experiment) Columns() []string { return []string{"x"} }

func schemeOf(s *scene.Setup) sample.Scheme {
	if s.Declares("scheme") && s.Text("scheme") == "systematic" {
		return sample.Systematic
	}
	return sample.Multinomial
}

func startJoint(s *scene.Setup) (scene.Run, error) { return joint.SIR(s, schemeOf(s)) }
