package markov

import (
	"context"
	"math"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
)

// Health is the one verdict on some chains, with the faults that only a known
// target can reveal. Its methods name a quantity by its index.
type Health struct {
	chain.Diagnosis
	Moves chain.Average
	// Missed is the peak of the mode that a missed_mode fault is about.
	Missed float64

	chains *Chains
	ended  bool
	// cause is the reason to give if a mean turns out far off.
	cause frame.Warning
}

// Check brings the chains to a moment, and judges them.
func (c *Chains) Check(ctx context.Context, at scene.Moment) (*Health, error) {
	if err := c.Seek(ctx, at.Done, at.Current); err != nil {
		return nil, err
	}
	d, err := c.Diagnose(ctx, c.setup.IsFinal(at))
	if err != nil {
		return nil, err
	}
	h := &Health{Diagnosis: d, Moves: c.Acceptance(), chains: c, ended: at.AtRest || c.setup.IsFinal(at) && at.Done > 0}
	if h.Moves.N == 0 {
		h.Faults = []diag.Fault{{Code: "no_draws", Text: "The cut throws away every draw so far. Lower burnin, or run for longer."}}
	}
	for i, s := range c.landmarks {
		if s != nil && h.Moves.N > 0 && !h.Has("stuck") {
			h.compare(i, s)
		}
	}
	return h, nil
}

// Shows reports whether the frame warns of this fault.
func (h *Health) Shows(code string) bool {
	return slices.ContainsFunc(h.Warnings(), func(w frame.Warning) bool { return w.Code == code })
}

// Warnings name a missed mode, the gravest other fault, and any reason why
// the target itself allows no error bar.
func (h *Health) Warnings() []frame.Warning {
	var f frame.Frame
	lone := len(h.chains.Group) == 1
	for _, fault := range h.Faults {
		if fault.Code == "rhat" && lone && h.Has("low_ess") {
			continue // a lone chain's halves disagree because it is slow, and that fault says how to mend it
		}
		if h.ended || h.isGross(fault.Code) {
			f.Warn(frame.Warning{Code: fault.Code, Text: fault.Text})
		}
		if fault.Code != "missed_mode" {
			break
		}
	}
	for _, q := range h.chains.Quantities {
		f.Warn(q.Truth.Warnings...)
	}
	return f.Warnings
}

// isGross reports whether a fault is plain enough to announce before the end. Every young chain looks unwell.
func (h *Health) isGross(code string) bool {
	const longEnough, grossRHat = 200, 1.5
	chains := float64(len(h.chains.Group))
	switch length := h.Moves.N / chains; code {
	case "stuck":
		return length >= longEnough/4
	case "missed_mode", "burnin", "divergent":
		return length >= longEnough
	case "rhat":
		return length >= longEnough && chains > 1 && h.worstRHat() > grossRHat
	}
	return false
}

// Settled reports whether every parameter can be relied on.
func (h *Health) Settled() bool {
	return !slices.ContainsFunc(h.chains.Quantities, func(q Quantity) bool { return !q.Derived && !h.Trusts(q.Name) })
}

// Mean sets a quantity's average beside its true mean.
func (h *Health) Mean(i int, name, label string) frame.Readout {
	a, q, se := h.Averages[i], h.chains.Quantities[i], math.NaN()
	if h.Settled() && h.Trusts(q.Name) {
		se = a.MCSE
	}
	return q.Truth.Readout(name, label, a.Mean(), se).Because(h.cause)
}

// Quantiles estimates those of a quantity. The last frame of a run uses every
// draw, if they are not too many; any other uses those that are held.
func (h *Health) Quantiles(ctx context.Context, at scene.Moment, i int, set estimand.QuantileSet) ([]frame.Readout, error) {
	if !set.Any() {
		return nil, nil
	}
	a := h.Averages[i]
	if h.chains.setup.IsFinal(at) && a.Stride > 1 && a.N*float64(len(h.Averages)) <= estimand.MostSorted {
		all, err := h.chains.All(ctx)
		if err != nil {
			return nil, err
		}
		a.Draws, a.Stride = all[i], 1
	}
	set.Exact = h.chains.Quantities[i].Quantile
	quantiles := set.OfChains(a.Draws, h.Settled())
	for j, r := range quantiles {
		if !h.Settled() {
			quantiles[j].Expected = 0 // the warning is there already
		}
		if a.Stride > 1 && r.Note == "" {
			quantiles[j].Note = "from " + thinning(a)
		}
	}
	return quantiles, nil
}

// Acceptance has an error bar only if the chains have settled, since exact is the long-run rate.
func (h *Health) Acceptance(exact float64) frame.Readout {
	r := frame.Number("acceptance", "accepted", h.Moves.Mean()).Against(exact).As(frame.Percent).In(frame.Accepted)
	if h.Settled() {
		r = r.PlusMinus(h.Moves.MCSE)
	}
	return r
}

// ESS is the least effective sample size among the parameters.
func (h *Health) ESS() frame.Readout {
	r := frame.Number("ess", "ESS", math.NaN()).As(frame.Count).In(frame.Estimate)
	if h.Shows("stuck") {
		return r.Or("stuck")
	}
	for i, q := range h.chains.Quantities {
		ess, note := h.ess(i)
		if !q.Derived && !(ess >= r.Value) {
			r.Value, r.Note = ess, note
		}
	}
	return r
}

func (h *Health) ess(i int) (ess float64, note string) {
	a := h.Averages[i]
	// With no variance there is no ESS of the mean, but ranks still have one.
	switch ranked := math.IsInf(h.chains.Quantities[i].Truth.SD, 0); {
	case h.Has("stuck"):
		return math.NaN(), ""
	case ranked && a.Stride > 1:
		ess, note = h.Variables[i].BulkESS, "of the ranks of "+thinning(a)
	case ranked:
		ess, note = h.Variables[i].BulkESS, "of the draws' ranks"
	case a.Stride > 1:
		ess, note = a.ESS, "from the means of batches of "+format.Count(float64(a.Stride))
	default:
		ess = a.ESS
	}
	if h.Settled() {
		return ess, note
	}
	// A chain that moves once, at its very end, has no autocorrelation to speak of.
	return min(ess, math.Round(h.Moves.Mean()*h.Moves.N)+float64(len(h.chains.Group))), note
}

// RHat is the greatest R-hat among the parameters.
func (h *Health) RHat() frame.Readout {
	r := frame.Number("rhat", "R-hat", h.worstRHat()).In(frame.Estimate)
	if r.Value > diag.RHatLimit {
		r = r.In(frame.Rejected)
	}
	if math.Abs(r.Value-diag.RHatLimit) < 0.005 {
		r = r.Amid(0.01) // more digits, or it would read as the limit itself
	}
	if h.Shows("stuck") {
		r = r.Or("stuck")
	}
	if a := h.Averages[0]; float64(diag.Total(h.Variables[0].Chains)) < a.N {
		r = r.Noting("from " + thinning(a))
	}
	return r
}

func (h *Health) worstRHat() (worst float64) {
	for i, q := range h.chains.Quantities {
		if !q.Derived {
			worst = max(worst, h.Variables[i].RHat)
		}
	}
	return worst
}

func thinning(a chain.Average) string { return "1 draw in " + format.Count(float64(a.Stride)) }
