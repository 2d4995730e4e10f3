package bivariate

import (
	"cmp"
	"slices"

	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// Map is the part of a target's picture that never changes.
type Map struct {
	// Axes has one for each parameter, and so have the true Marginals and the Laplace
	// fit's, Fitted. Those that are unknown or not wanted are empty.
	Axes              []frame.Axis
	Marginals, Fitted []frame.Curve
	// Holding says how much of the mass the contours enclose. It is empty if there are none.
	Holding  string
	contours []frame.Mark
}

// Map frames the target and these points, and the Laplace fit if that is wanted and exists.
func (t *Target) Map(withFit bool, points ...[]float64) *Map {
	d := len(t.Parameters)
	m := &Map{Marginals: make([]frame.Curve, d), Fitted: make([]frame.Curve, d)}
	for i, p := range t.Parameters {
		quantile := t.Quantile(i)
		if quantile == nil {
			quantile = func(level float64) float64 { return t.RoughQuantile(i, level) }
		}
		x := picture.Span(quantile, p.Name)
		if fit := t.Fit.Gaussian; withFit && fit != nil {
			mean, sd, room := fit.Mean[i], fit.SD(i), (x.Max-x.Min)/2
			x.Min, x.Max = max(min(x.Min, mean-2.4*sd), x.Min-room), min(max(x.Max, mean+2.4*sd), x.Max+room)
			m.Fitted[i] = picture.Density(frame.Proposal, "", fit.Marginal(i), x)
			m.Fitted[i].Dashed = true
		}
		if t.Exact != nil {
			m.Marginals[i] = picture.Marginal(frame.Target, t.Exact.Marginals[i], x)
		}
		m.Axes = append(m.Axes, x)
	}
	if t.log != nil {
		m.contours, m.Holding = picture.Contours(frame.Target, t.log, t.densest, m.Axes[0], m.Axes[1])
	}
	for _, p := range points {
		for i, v := range p {
			m.Axes[i] = picture.Including(m.Axes[i], v)
		}
	}
	return m
}

// densest returns the height of the log density above which a share of the mass
// lies. Where the density is flat, that is more than was asked.
func (t *Target) densest(share float64) (level, mass float64) {
	best := cmp.Or(t.Exact, t.rough)
	if best == nil {
		return t.pilot.logs[int((1-share)*float64(len(t.pilot.logs)))] - 1e-9, share
	}
	r := best.Densest(share)
	return r.Level, r.Mass
}

// Panel returns the contours, over any marks that lie under them.
func (m *Map) Panel(under ...frame.Mark) frame.Panel {
	p := frame.Panel{X: m.Axes[0], Y: m.Axes[1], Marks: slices.Concat(under, m.contours)}
	if m.Holding != "" {
		p.Add(frame.Legend{Role: frame.Target, Text: "f"})
	}
	return p
}

// Marginal returns a panel of one parameter's true marginal, over any marks that lie under it.
func (m *Map) Marginal(i int, under ...frame.Mark) frame.Panel {
	y := picture.Heights(m.Marginals[i], m.Fitted[i])
	for _, mark := range under {
		if bars, ok := mark.(frame.Bars); ok && m.Marginals[i].X == nil {
			y = picture.Heights(frame.Curve{Y: bars.Heights}, m.Fitted[i])
		}
	}
	y.Max, y.Bare = 1.1*y.Max, true
	x := m.Axes[i]
	x.Label = ""
	return frame.Panel{Title: m.Axes[i].Label + " alone", X: x, Y: y, Marks: append(slices.Clip(under), m.Marginals[i])}
}

// Shown returns the parameters whose marginals are drawn: all, or else the first few and the last.
func (m *Map) Shown() (parameters []int) {
	const most = 4
	for i := range m.Axes {
		if i < most-1 || i == len(m.Axes)-1 {
			parameters = append(parameters, i)
		}
	}
	return parameters
}
