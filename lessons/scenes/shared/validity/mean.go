// Package validity decides, from the densities and not from the draws, what a run
// may claim, and words the warning when it may not.
package validity

import (
	"errors"
	"math"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
)

// Truth is what is known of an average of independent values before any is drawn.
type Truth struct {
	// Mean is NaN if there is none, or if carlo cannot tell.
	Mean float64
	// SD is that of one value: +Inf if it is infinite, NaN if carlo cannot tell.
	SD       float64
	Warnings []frame.Warning
	// Uncovered is the share of the area that an importance sampler needs, and g never visits.
	Uncovered float64

	unsure, bounded bool
	// expected is the true error of the run that After was told of.
	expected float64
	cause    frame.Warning
	// plainSD is, for an importance sampler, the sd of h under f.
	plainSD float64
}

// MeanOf returns the truth about the mean of draws from f.
func MeanOf(f dist.Density) Truth { return truthOf("The target", f, formula.Identity) }

// Expectation returns the truth about the mean of h under f.
func Expectation(f dist.Density, h formula.Func) Truth { return truthOf("h(X)", f, h) }

func truthOf(subject string, f dist.Density, h formula.Func) Truth {
	mean, meanErr := dist.Expect(f, h)
	if meanErr != nil {
		return NewTruth(subject, mean, meanErr, math.NaN(), nil)
	}
	variance, varianceErr := dist.VarianceOf(f, h)
	return NewTruth(subject, mean, nil, variance, varianceErr)
}

// NewTruth judges a mean and a variance, each with the error of its
// quadrature. subject names what is averaged, and starts a sentence.
func NewTruth(subject string, mean float64, meanErr error, variance float64, varianceErr error) Truth {
	t := Truth{Mean: mean, SD: math.Sqrt(variance)}
	switch {
	case errors.Is(meanErr, dist.ErrDiverges):
		t.Mean, t.SD = math.NaN(), math.Inf(1)
		t.Warnings = Warn("no_mean", subject+" has no finite mean, so the average has nothing to settle on.")
	case errors.Is(meanErr, dist.ErrImprecise): // the values are bounded, so their error bar is sound
		t.Mean, t.SD, t.unsure, t.bounded = math.NaN(), math.NaN(), true, true
	case meanErr != nil:
		t.Mean, t.SD, t.unsure = math.NaN(), math.NaN(), true
		t.Warnings = Warn("unknown", "carlo cannot tell whether this mean exists, so it gives no exact value and no error bar.")
	case errors.Is(varianceErr, dist.ErrDiverges):
		t.SD = math.Inf(1)
		t.Warnings = Warn("infinite_variance", subject+" has infinite variance: the average settles, but sd/√n misleads.")
	case errors.Is(varianceErr, dist.ErrImprecise):
		t.SD, t.bounded = math.NaN(), true
	case varianceErr != nil || math.IsNaN(variance):
		t.SD = math.NaN()
		t.Warnings = Warn("unknown", "carlo cannot tell whether the variance is finite, so it gives no error bar.")
	}
	return t
}

// HasErrorBar reports whether the central limit theorem is known to apply.
func (t Truth) HasErrorBar() bool { return !math.IsNaN(t.SD) && !math.IsInf(t.SD, 0) }

// Readout sets an estimate beside the truth, with its error only if that means something.
func (t Truth) Readout(name, label string, estimate, se float64) frame.Readout {
	r := frame.Number(name, label, estimate).Against(t.Mean).ExactOr("none").In(frame.Estimate).Expecting(t.expected).Because(t.cause)
	if t.unsure {
		r = r.ExactOr("unknown")
	}
	if t.HasErrorBar() || t.bounded {
		r = r.PlusMinus(se)
	}
	return r
}

// SDReadout sets the sd of a run's values beside the true one.
func (t Truth) SDReadout(label string, sd float64) frame.Readout {
	r := frame.Number("sd", label, sd).Against(t.SD).ExactOr("unknown")
	if math.IsInf(t.SD, 1) {
		return r.ExactOr("infinite")
	}
	return r
}

// Share returns the share of n independent trials that were hits, beside its exact value.
func Share(name, label string, hits, n, exact float64) frame.Readout {
	share, se := tally.Proportion(hits, n)
	r := frame.Number(name, label, share).PlusMinus(se).Against(exact).As(frame.Percent).In(frame.Accepted)
	// One hit more or less is never a surprise, however rare hits are.
	return r.Expecting(max(math.Sqrt(exact*(1-exact)/n), 1/n))
}

// RoughDraws is the warning for draws made by inverting a CDF that carlo cannot vouch for.
var RoughDraws = Warn("unknown", "This CDF is known only roughly, and so are the draws: use accept/reject.")

// After returns the truth as it applies to a run of n draws whose own error is
// se. If that is under half of the true error, the run has yet to meet the
// terms that matter, and it loses its error bar.
func (t Truth) After(n int64, se float64) Truth {
	const enough = 100 // before this, a poor error is no news
	if t.HasErrorBar() {
		t.expected = t.SD / math.Sqrt(float64(n))
	}
	// Hopeless weights would excuse any miss, so a short run is held to about one draw from f.
	if t.plainSD > 0 && t.expected > 10*t.plainSD && n >= 5 && n < enough {
		t.expected, t.cause = t.plainSD/2, frame.Warning{Code: "collapsed", Text: "The weights have collapsed: g seldom goes where f is. Aim g at f."}
	}
	switch {
	case !t.HasErrorBar():
	case t.SD <= 1e-5*math.Abs(t.Mean) && !(se*math.Sqrt(float64(n)) > 1e-10*math.Abs(t.Mean)):
		t.SD = math.NaN() // every term is the same, and se is rounding
	case !(se >= t.SD/math.Sqrt(float64(n))/2):
		t.SD = math.NaN()
		if n >= enough {
			t.Warnings = Warn("too_few_draws", "Too few draws have met the rare values that decide this, so no error bar.")
		}
	}
	return t
}

// Warn returns one warning.
func Warn(code, text string) []frame.Warning { return []frame.Warning{{Code: code, Text: text}} }
