package question

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/dist"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// fitPanel plots draws against the density that they should follow. Nil
// weights are equal ones.
func fitPanel(title string, f dist.Density, x frame.Axis, draws, weights []float64, bins int) frame.Panel {
	h := tally.Histogram{Lo: x.Min, Hi: x.Max}
	if weights == nil {
		h.Add(draws)
	} else {
		h.AddWeighted(draws, weights)
	}
	bars := frame.Bars{Role: frame.Accepted, Lo: h.Lo, Hi: h.Hi, Heights: h.Density(bins)}
	p := picture.Fit(title, x, bars, picture.Density(frame.Target, "f", f, x))
	p.Y.Max, p.Y.Bare = max(p.Y.Max, slices.Max(bars.Heights)), true
	return p
}

// stemPanel plots a height for each draw, on axes that cover them all and
// reach at least across x and up to top.
func stemPanel(title string, role frame.Role, x frame.Axis, draws, heights []float64, top float64) frame.Panel {
	x.Min, x.Max = min(x.Min, slices.Min(draws)), max(x.Max, slices.Max(draws))
	return frame.Panel{Title: title, X: x, Y: frame.Axis{Max: max(top, 1.05*slices.Max(heights))},
		Marks: []frame.Mark{frame.Stems{Role: role, X: draws, Y: heights}}}
}

func beside(p frame.Panel) frame.Panel {
	p.Beside = true
	return p
}

// cdfGap is the widest gap between the CDF of f and that of the draws.
func cdfGap(f dist.Density, draws, weights []float64) float64 {
	draws, weights = slices.Clone(draws), slices.Clone(weights)
	stat.SortWeighted(draws, weights)
	var widest float64
	for p := 0.05; p < 1; p += 0.05 {
		widest = max(widest, math.Abs(f.CDF(stat.Quantile(p, stat.Empirical, draws, weights))-p))
	}
	return widest
}
