package integrate

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/vec"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// graph returns the curve of h.
func graph(h formula.Func, x frame.Axis) frame.Curve {
	return picture.Function(frame.Weight, "h", picture.Grid(x), h.Eval)
}

// solid fills the area under a curve. One that dips below 0 is tinted and outlined instead.
func solid(x frame.Axis, c frame.Curve) []frame.Mark {
	if sortedFinite(c.Y)[0] < 0 {
		return []frame.Mark{c.Under(), c}
	}
	return []frame.Mark{picture.Solid(x, c), frame.Legend{Role: c.Role, Text: c.Name}}
}

// runningMean returns a run's average so far, up to its summary now.
func runningMean(run *stream.Run[tally.Moments], now tally.Moments) frame.Curve {
	return picture.RunningEstimate(run, int64(now.N), &now, func(m *tally.Moments, _ float64) float64 { return m.Mean() })
}

// sortedFinite returns the finite values in order, or a lone 0 if there are none.
func sortedFinite(values []float64) []float64 {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !(math.Abs(v) < 1e300) })
	if len(values) == 0 {
		return []float64{0}
	}
	slices.Sort(values)
	return values
}

func quantile(sorted []float64, share float64) float64 {
	return sorted[int(math.Round(share*float64(len(sorted)-1)))]
}

// spanning returns a y axis that shows 0 and a curve, but lets a pole off the edge.
func spanning(c frame.Curve) frame.Axis {
	y := sortedFinite(c.Y)
	lo, hi := min(y[0], 0), max(y[len(y)-1], 0)
	if bodyLo, bodyHi := min(quantile(y, 0.03), 0), max(quantile(y, 0.97), 0); bodyHi > bodyLo {
		spare := (bodyHi - bodyLo) / 2
		lo, hi = max(lo, bodyLo-spare), min(hi, bodyHi+spare)
	}
	if !(hi-lo > 1e-300) {
		hi = 1
	}
	return frame.Axis{Min: lo, Max: hi + (hi-lo)/12}
}

// evenTerms returns, in order, h at n evenly spaced quantiles of f: a sample with no noise.
func (p *problem) evenTerms(n int) []float64 {
	x, h := frame.Axis{Min: 0.5 / float64(n), Max: 1 - 0.5/float64(n)}.Grid(n), make([]float64, n)
	p.sampler.F.Quantile(x, x)
	p.sampler.H.Eval(h, x)
	return sortedFinite(h)
}

// bulk returns where the averages will lie, and the width of the middle 80% of
// h(X): a scale that exists even where the variance does not.
func (p *problem) bulk() (centre, width float64) {
	h := p.evenTerms(200)
	centre = p.truth.Mean
	if !p.hasMean() {
		centre = quantile(h, 0.5)
	}
	return centre, quantile(h, 0.9) - quantile(h, 0.1)
}

// exactRule marks the exact value, if there is one.
func (p *problem) exactRule() []frame.Mark {
	if !p.hasMean() {
		return nil
	}
	return []frame.Mark{frame.Rule{Role: frame.Exact, Name: "exact", At: p.truth.Mean}}
}

// integrandPanel returns h over the shape of f, which has no scale of its own.
// Under a uniform f the area under h is filled instead.
func (p *problem) integrandPanel(title string) frame.Panel {
	x := picture.ToThresholds(picture.Across(p.sampler.F), p.sampler.F, p.sampler.H)
	h, f := graph(p.sampler.H, x), picture.Density(frame.Target, "f", p.sampler.F, x)
	panel := frame.Panel{Title: title, X: x, Y: spanning(h)}
	if !dist.IsDiscrete(p.sampler.F) && slices.Min(f.Y) == slices.Max(f.Y) {
		return panel.With(solid(x, h)...)
	}
	floor := slices.Repeat([]float64{panel.Y.Min}, len(f.X))
	vec.Affine(f.Y, (panel.Y.Max-panel.Y.Min)/picture.Heights(f).Max, f.Y, panel.Y.Min)
	var shape frame.Mark = frame.Area{Role: frame.Target, X: f.X, Lo: floor, Hi: f.Y}
	if dist.IsDiscrete(p.sampler.F) {
		stems := frame.Segments{Role: frame.Target}
		for i, value := range f.X {
			stems.Add(value, floor[i], value, f.Y[i])
		}
		shape = stems
	}
	return panel.With(shape, h, frame.Legend{Role: frame.Target, Text: "shape of f"})
}

// withDraws returns an integrand's panel with the latest draws on it. The one
// in hand appears on the axis, and then climbs to the curve.
func withDraws(p frame.Panel, draw drawer, at scene.Moment) frame.Panel {
	const bold = 12
	p = p.With(latestDraws(draw, at, bold))
	switch x, h := inHand(draw, at); {
	case at.Shows(evaluate):
		p.Add(frame.Join(frame.Newest, x, p.Y.Min, x, h), frame.Point(frame.Newest, x, h))
	case at.Shows(drawX):
		p.Add(frame.Point(frame.Newest, x, p.Y.Min))
	}
	return p
}

// decade returns the least power of ten, from 10, that is at least n.
func decade(n float64) float64 { return math.Pow10(int(math.Ceil(math.Log10(max(n, 10)) - 1e-12))) }
