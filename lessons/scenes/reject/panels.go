package reject

import (
	"math"

	"carlo/engine/dist"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// Of the darts that are shown, the newest are drawn boldly while they are few.
const boldDarts, shownDarts = 24, 2000

var dartLegend = []frame.Mark{frame.Legend{Role: frame.Accepted, Text: "kept"}, frame.Legend{Role: frame.Rejected, Text: "thrown away"}}

// board shows darts between the axis and the envelope.
func board(x frame.Axis, target, envelope frame.Curve, darts []dart) frame.Panel {
	p := frame.Panel{X: x, Y: picture.Heights(target, envelope)}
	p.Add(target.Under())
	p.Add(scatter(darts)...)
	p.Add(envelope, target)
	return p
}

// scatter marks where darts landed.
func scatter(darts []dart) (marks []frame.Mark) {
	older := max(len(darts)-boldDarts, 0)
	if len(darts) > 10*boldDarts {
		older = len(darts)
	}
	for i, group := range [][]dart{darts[:older], darts[older:]} {
		in, out := frame.Points{Role: frame.Accepted, Small: i == 0}, frame.Points{Role: frame.Rejected, Small: i == 0}
		for _, d := range group {
			if d.kept {
				in.Add(d.x, d.u*d.envelope)
			} else {
				out.Add(d.x, d.u*d.envelope)
			}
		}
		marks = append(marks, out, in)
	}
	return marks
}

// curves returns f and the envelope M·g.
func (e *experiment) curves(fName, envelopeName string) (target, envelope frame.Curve) {
	return picture.Density(frame.Target, fName, e.f, e.x), picture.Scaled(picture.Density(frame.Proposal, envelopeName, e.g, e.x), e.m)
}

// uncovered returns the region in which f is above the envelope.
func (e *experiment) uncovered(target frame.Curve) frame.Area {
	g := dist.PDF(e.g, target.X)
	return above(target.X, target.Y, func(i int) float64 { return e.m * g[i] })
}

// above returns the region in which a curve is higher than it should be.
func above(x, y []float64, limit func(i int) float64) frame.Area {
	area := frame.Area{Role: frame.Rejected, X: x}
	for i, height := range y {
		if height <= limit(i)*(1+1e-6) {
			height = math.NaN()
		}
		area.Lo, area.Hi = append(area.Lo, limit(i)), append(area.Hi, height)
	}
	return area
}

// sharePanel follows the share of darts kept, times a factor.
func (e *experiment) sharePanel(title string, factor float64, now *state) frame.Panel {
	share := picture.RunningEstimate(e.run, now.Done, &now.summary, func(s *summary, n float64) float64 { return factor * s.Kept.N / n })
	p := picture.Settling(title, picture.Time(e.Clock, now.Done), share, factor*e.share, factor*math.Sqrt(e.share*(1-e.share)))
	p.Detail = true
	return p
}

// gap returns the region between f and an envelope that covers it, where darts are thrown away.
func gap(target, envelope frame.Curve) frame.Area {
	return frame.Area{Role: frame.Rejected, X: target.X, Lo: target.Y, Hi: envelope.Y}
}

// outOfView says so if many darts land beyond the axis, where the picture cannot show their waste.
func (e *experiment) outOfView(height float64) []frame.Mark {
	if e.g.CDF(e.x.Max)-e.g.CDF(e.x.Min) > 0.98 {
		return nil
	}
	return []frame.Mark{frame.Label{Role: frame.Muted, Text: "tails go on →", X: e.x.Max, Y: height, Align: frame.Right}}
}
