package importance

import (
	"math"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// spread is about the standard deviation of one run's estimate.
func (n *normalise) spread() float64 {
	if !n.truth.HasErrorBar() || n.truth.SD == 0 {
		x := picture.Centred(n.truth.Mean, math.NaN())
		return (x.Max - x.Min) / 8
	}
	return min(n.truth.SD/math.Sqrt(float64(n.draws)), 2*max(math.Abs(n.truth.Mean), n.truth.SD/3))
}

// axis has room for estimates that a constant of up to 5 has multiplied. It
// does not depend on the constant, so that the eye sees what that moves.
func (n *normalise) axis() frame.Axis {
	x := picture.Centred(n.truth.Mean, 3*n.spread())
	if far := 6 * n.truth.Mean; !math.IsNaN(far) {
		x.Min, x.Max = min(x.Min, 0, far), max(x.Max, 0, far)
	}
	return x
}

// piles shows where the runs' estimates land, by each way of dividing.
func (n *normalise) piles(l *results, at scene.Moment, newest float64) frame.Panel {
	ratio := picture.Pile(picture.Histogram(frame.Estimate, &l.ratioShape, 4*l.basic.N), l.basic.N, picture.FullPile)
	naive := picture.Pile(picture.Histogram(frame.Rejected, &l.naiveShape, 4*l.basic.N), l.basic.N, picture.FullPile)
	p := frame.Panel{Title: "each run's estimate", X: n.x, Y: frame.Axis{Max: 0.55 / n.spread(), Bare: true}}
	p.Add(frame.Legend{Role: frame.Estimate, Text: "÷ Σw"}, frame.Legend{Role: frame.Rejected, Text: "÷ n"},
		naive, ratio, frame.Rule{Role: frame.Exact, Name: "exact", At: n.truth.Mean, Vertical: true})
	if at.Done > 0 && !at.AtRest {
		p.Add(frame.Point(frame.Newest, newest, p.Y.At(0.05)))
	}
	return p
}

// shrinking shows each estimator's bias against the number of draws in a run.
func (n *normalise) shrinking(l *results) frame.Panel {
	x := frame.Axis{Min: 0.85, Max: 1.2 * (1 << (sizes - 1)), Log: true, Label: "draws"}
	ratio, basic := frame.Points{Role: frame.Estimate}, frame.Points{Role: frame.Accepted}
	for size, p := range l.bySize {
		draws := float64(int(1) << size)
		x.Ticks = append(x.Ticks, frame.Tick{At: draws, Label: format.Count(draws)})
		ratio.Add(draws, p.ratio.Mean()-n.truth.Mean)
		basic.Add(draws, p.basic.Mean()-n.truth.Mean)
	}
	law := frame.Graph(frame.Estimate, "∝ 1/n", x.Grid(60), func(draws float64) float64 { return n.law / draws }).Thinly()
	p := frame.Panel{Title: "bias", X: x, Y: n.biasAxis(), Height: 1.1}
	p.Add(frame.Legend{Role: frame.Estimate, Text: "÷ Σw"}, frame.Legend{Role: frame.Accepted, Text: "basic, c known"},
		frame.Rule{Role: frame.Muted}, law, basic, ratio)
	return p
}

// biasAxis reaches from 0 to the bias of a run of one draw, which ignores its
// weight and so estimates the mean under g.
func (n *normalise) biasAxis() frame.Axis {
	first := n.underG.Mean - n.truth.Mean
	if !(math.Abs(first) > 0.1*n.spread()) {
		return picture.Centred(0, 2*n.spread())
	}
	return frame.Axis{Min: min(1.15*first, -0.25*first), Max: max(1.15*first, -0.25*first)}
}
