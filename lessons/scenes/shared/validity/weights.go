package validity

import (
	"errors"
	"fmt"
	"math"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// Weighting returns the truth about an importance sampler. Its SD is that of
// h·w for the basic estimator, and of (h − mean)·w for the self-normalised one.
// A sampler that is heading for the wrong answer has none.
func Weighting(s sample.Importance) Truth {
	mean, err := dist.Expect(s.F, s.H)
	// A bounded h gives sound terms only with sound weights.
	if errors.Is(err, dist.ErrImprecise) && (dist.Doubt(s.F) != nil || s.H.String() == "1" || OfWeight(s).Warnings != nil) {
		err = dist.ErrUnknown
	}
	if err != nil {
		return NewTruth("h(X)", mean, err, 0, nil)
	}
	switch share, err := uncovered(s); {
	case err != nil:
		return Truth{Mean: mean, SD: math.NaN(), Warnings: Warn("unknown", "carlo cannot tell whether g covers the target, so it gives no error bar.")}
	case share > 1e-12:
		return Truth{Mean: mean, SD: math.NaN(), Uncovered: share,
			Warnings: Warn("missing_support", "Missing support: g is 0 where draws are needed. More draws cannot mend that.")}
	}
	centre := 0.0
	if s.SelfNormalised {
		centre = mean
	}
	second, err := dist.SecondMoment(s.F, s.G, s.H, centre)
	t := NewTruth("h·w", mean, nil, max(second-(mean-centre)*(mean-centre), 0), err)
	if variance, err := dist.VarianceOf(s.F, s.H); err == nil {
		t.plainSD = math.Sqrt(variance)
	}
	if errors.Is(err, dist.ErrDiverges) {
		t.Warnings = Warn("infinite_variance", "Infinite variance: g is too thin in places, and rare draws there take over.")
	}
	return t
}

// uncovered returns the share of |h|·f, or for the self-normalised estimator of f, that lies where g is 0.
func uncovered(s sample.Importance) (float64, error) {
	needed := s.H
	if s.SelfNormalised {
		needed = formula.One
	}
	missed, err := dist.Uncovered(s.F, s.G, needed)
	if missed == 0 || err != nil {
		return missed, err
	}
	size, err := formula.Parse("abs(" + needed.String() + ")")
	if err != nil {
		return math.NaN(), err
	}
	whole, err := dist.Expect(s.F, size)
	return missed / whole, err
}

// Weights whose ESS is under both of these, the second as a share of n, have collapsed.
const LowESS, LowShare = 100, 0.2

// Collapsed reports whether a few of n draws hold nearly all the weight.
func Collapsed(ess, n float64) bool { return ess < LowESS && ess < LowShare*n }

// Collapse is the warning for such weights.
func Collapse(ess, n float64) frame.Warning {
	return frame.Warning{Code: "collapsed", Text: fmt.Sprintf("The weights have collapsed: %s draws are worth only %s. Aim g at f.",
		format.Count(n), format.Digits(ess, 2))}
}

// AfterWeighted is After for a weighted run, which names collapsed weights as the cause.
func (t Truth) AfterWeighted(n int64, se, ess float64) Truth {
	after := t.After(n, se)
	if len(after.Warnings) > len(t.Warnings) && Collapsed(ess, float64(n)) {
		after.Warnings = []frame.Warning{Collapse(ess, float64(n))}
	}
	return after
}

// OverRuns returns the readout for the average of many self-normalised
// estimates, each from n draws with this ESS on average. Each is biased, so
// there is no error bar. A bias beyond their spread is a fault, and with
// collapsed weights so is a tenth of that.
func (t Truth) OverRuns(name, label string, estimates tally.Moments, ess, n float64) frame.Readout {
	r, allowance := t.Readout(name, label, estimates.Mean(), math.NaN()), 1.0/5
	explained := len(t.Warnings) > 0
	switch {
	case estimates.N < 10: // their spread is unknown
		return r
	case explained && t.Warnings[0].Code == "missing_support":
	case Collapsed(ess, n):
		r, allowance = r.Because(Collapse(ess, n)), allowance/10
	case !explained:
		r = r.Because(frame.Warning{Code: "too_few_draws", Text: "Too few of a run's draws reach the places that matter, so the runs are all off the same way."})
	}
	spread := max(estimates.SD(), math.SmallestNonzeroFloat64*1e3)
	expected := spread * (allowance + 1/math.Sqrt(estimates.N))
	if Collapsed(ess, n) && t.plainSD > 0 {
		// A few wild runs would excuse any miss, so hold it to about half of one draw from f.
		expected = min(expected, t.plainSD/11)
	}
	return r.Expecting(expected)
}

// NoWeight is the warning for draws that all have weight 0.
var NoWeight = frame.Warning{Code: "no_weight", Text: "Every weight is 0: no draw landed where f is positive. Move g towards f."}

// OfWeight returns the truth about the normalised weight f/g. Its warnings say
// why the weighted draws do not stand for all of f, whatever h is.
func OfWeight(s sample.Importance) Truth {
	s.H, s.SelfNormalised = formula.One, false
	return Weighting(s)
}
