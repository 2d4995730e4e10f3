package integrate

import (
	"slices"

	"carlo/engine/dist"
	"carlo/engine/run/tally"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// intervals shows the latest runs' bars, a panelful at a time so that none moves.
func (r *repeats) intervals(t *record, at scene.Moment, newest tally.Moments) frame.Panel {
	first := at.InHand() / shownBars * shownBars
	p := frame.Panel{Title: "h̄ₙ ± 1.96·s/√n", Y: r.y,
		X: frame.Axis{Min: float64(first) + 0.5, Max: float64(first+shownBars) + 0.5, Label: "run"}}
	if !r.truth.HasErrorBar() {
		p.Title = "naive " + p.Title
	}
	r.addBars(&p, float64(first+1), t.last(int(at.Done-first)))
	if run := float64(at.Current + 1); at.Current == at.Done {
		if at.Shows(evaluate) {
			p.Add(bar(frame.Newest, run, newest))
		}
		p.Add(frame.Point(frame.Newest, run, newest.Mean()))
	}
	return p
}

// pile sets the runs' standardised errors under the normal curve.
func (r *repeats) pile(t *record, at scene.Moment, newest tally.Moments) frame.Panel {
	const bins, tail = 30, 9 // the bins beyond each end of ±1.96
	const fullPile = 60
	normal := picture.Density(frame.Target, "N(0,1)", dist.Normal(0, 1), r.z)
	p := frame.Panel{Title: "z = (h̄ₙ − exact) / (s/√n)", X: r.z, Y: frame.Axis{Max: 0.5}}
	if !r.hasMean() {
		p.Add(frame.Label{Role: frame.Muted, Text: "no exact value, so no z", Y: 0.25, Align: frame.Centre})
		return p
	}
	heights := picture.Pile(frame.Bars{Heights: t.scores.Density(bins)}, t.scores.Total, fullPile).Heights
	p.Add(
		frame.Bars{Role: frame.Rejected, Lo: r.z.Min, Hi: -z95, Heights: heights[:tail]},
		frame.Bars{Role: frame.Accepted, Lo: -z95, Hi: z95, Heights: heights[tail : bins-tail]},
		frame.Bars{Role: frame.Rejected, Lo: z95, Hi: r.z.Max, Heights: heights[bins-tail:]},
		frame.Rule{Role: frame.Muted, At: -z95, Vertical: true}, frame.Rule{Role: frame.Muted, At: z95, Vertical: true}, normal,
	)
	if beyond := t.scores.Total - vec.Sum(t.scores.Counts[:]); beyond > 0 {
		p.Add(frame.Label{Role: frame.Rejected, Text: format.Count(beyond) + " off scale", X: r.z.Min, Y: p.Y.Max})
	}
	if at.Shows(average) && !at.AtRest {
		p.Add(frame.Point(frame.Newest, r.score(newest), 0))
	}
	return p
}

// termsPanel shows the distribution of one h(X), which need be nothing like the pile beside it.
func (r *repeats) termsPanel() frame.Panel {
	h := r.evenTerms(4000)
	lo, hi := quantile(h, 0.005), quantile(h, 0.995)
	x := picture.Centred((lo+hi)/2, 0.52*(hi-lo))
	shape := r.Histogram(x)
	shape.Add(h)
	bars := frame.Bars{Role: frame.Weight, Lo: x.Min, Hi: x.Max, Heights: shape.Density(20)}
	y := frame.Axis{Max: 1.1 * slices.Max(bars.Heights), Bare: true}
	return frame.Panel{Title: "the shape of one h(X)", X: x, Y: y, Marks: []frame.Mark{bars}, Beside: true, Detail: true, Width: 0.6}
}
