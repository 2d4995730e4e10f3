package mh

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/run/chain"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	cut, chains := markov.BurninParam, markov.ChainsParam
	cut.Default, cut.Hi, cut.Focus, cut.Optional, chains.Default = "100", 800, true, false, "4"
	scene.Register(&scene.Scene{
		ID: "mh/burnin",
		Params: lineParams(
			cut,
			targetParam.Offering("gamma(4.85,1)", "normal(0,1)", "beta(2.7,6.3)", "laplace(0,1)"),
			stepParam("about twice the target's sd"),
			scene.Param{Name: "far", Default: "22", Max: 1000, Lo: 1, Hi: 100, Help: "how many of the target's sds away the farthest chain starts"},
			chains,
		),
		Clock: clock(1000, 20),
		Start: startBurnin,
	})
}

type burnin struct {
	*line
	// whole holds the starts, where x has only the target and its approaches.
	whole  frame.Axis
	burnin int64
}

func startBurnin(s *scene.Setup) (scene.Run, error) {
	l, err := newWalk(s, 2, func(i int) float64 { return farStart(s.Density("target"), s.Number("far"), i) })
	if err != nil {
		return nil, err
	}
	if s.Text("start") != markov.StartParam.Default {
		s.Idle("far")
	}
	whole := picture.Including(l.x, slices.Concat(l.starts...)...)
	l.x.Max += (l.x.Max - l.x.Min) / 3
	l.Chains = l.run(s.Number("step"))
	return &burnin{l, whole, int64(s.Number("burnin"))}, nil
}

// farStart returns the start of chain i. Most are on one side, so that their pulls
// do not cancel. One that would be outside the support goes deep into that tail.
func farStart(f dist.Density, far float64, i int) float64 {
	share, middle := []float64{1, 0.68, 0.36, -0.2}[i%4]*math.Pow(0.9, float64(i/4)), dist.QuantileAt(f, 0.5)
	x := middle + share*far*width(f)
	if f.Support().Whole {
		x = math.Round(x)
	}
	if canStart(f, x) {
		return x
	}
	x = validStart(f, distuv.UnitNormal.CDF(share*min(far, 6)))
	if dist.LogAt(f, x) > dist.LogAt(f, middle) {
		return validStart(f, 0.5+0.45*share) // not into a pole
	}
	return x
}

func (b *burnin) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	h, err := b.Check(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	mean := h.Mean(0, "mean", "mean").Or("none kept")
	bias := frame.Number("bias", "off by", mean.Value-mean.Exact).In(frame.Estimate).Noting("the mean, less the exact one")
	f, err := b.frame(ctx, at, h, mean, bias, b.variance(h), h.RHat(), h.ESS().Minor(), h.Acceptance(math.NaN()).Minor())
	f.Caption = b.caption(at, h)
	if b.Pictures {
		time := markov.LogTime(b.Clock, at.Done)
		f.Panels = picture.Discrete(b.F, []frame.Panel{b.walkIn(at, time), b.meanByCut(at, time), b.kept(at, h)})
	}
	return f, err
}

// cut shades the iterations that are thrown away.
func (b *burnin) cut(time, y frame.Axis, name string) []frame.Mark {
	if b.burnin == 0 {
		return nil
	}
	cut := float64(b.burnin)
	return []frame.Mark{
		frame.Area{Role: frame.Muted, X: []float64{time.Min, cut}, Lo: []float64{y.Min, y.Min}, Hi: []float64{y.Max, y.Max}},
		frame.Rule{Role: frame.Rejected, Name: name, At: cut, Vertical: true},
	}
}

func (b *burnin) walkIn(at scene.Moment, time frame.Axis) frame.Panel {
	p := frame.Panel{Title: "θ in " + format.Counted(len(b.Group), "chain"), X: time, Y: b.whole, Height: 1.9}
	p.Add(b.cut(time, b.whole, "cut")...)
	if b.burnin > 0 {
		p.Add(frame.Legend{Role: frame.Muted, Text: "burn-in, thrown away"})
	}
	return p.With(b.traces(at, time)...)
}

// meanByCut shows the estimate that each cut would give, as far as the opening draws reach.
func (b *burnin) meanByCut(at scene.Moment, time frame.Axis) frame.Panel {
	sums := make([]float64, min(at.Done, chain.Held)+1) // sums[k] is of all draws after the kth
	for _, run := range b.Group {
		for k, x := range run.Opening(0) {
			sums[k] += x
		}
	}
	for k := len(sums) - 2; k >= 0; k-- {
		sums[k] += sums[k+1]
	}
	means, n := frame.Curve{Role: frame.Estimate}, len(sums)-1
	for _, t := range time.Grid(markov.TracePoints) {
		if cut := int(t); cut < n*9/10 {
			means.Add(t, sums[cut]/float64(len(b.Group)*(n-cut)))
		}
	}
	middle, reach := dist.QuantileAt(b.F, 0.5), width(b.F)/4
	if num.Finite(b.Truth.Mean) {
		middle = b.Truth.Mean
	}
	p := frame.Panel{Title: "the mean, for each place that the cut could go", X: time, Detail: true, Height: 0.9,
		Y: frame.Axis{Min: middle - reach/2, Max: middle + reach}}
	if len(means.Y) > 0 {
		// The axis grows by round steps, to hold the whole curve and the exact mean.
		p.Y.Max = middle + reach*frame.RoundUp(max(1, 1.1*(slices.Max(means.Y)-middle)/reach))
		p.Y.Min = middle - reach*frame.RoundUp(max(0.5, 1.1*(middle-slices.Min(means.Y))/reach))
		p.Y.Min = min(p.Y.Min, middle-(p.Y.Max-middle)/4)
	}
	if at.Done > chain.Held {
		p.Title = "the mean of the first " + format.Count(chain.Held) + " iterations, for each cut"
	}
	p.Add(b.cut(time, p.Y, "")...)
	p.Add(frame.Rule{Role: frame.Exact, Name: "exact", At: b.Truth.Mean}, means)
	return p
}

// kept is the histogram, with a cross for each draw of the walk in that it counts.
func (b *burnin) kept(at scene.Moment, h *markov.Health) frame.Panel {
	p := b.histogram("the draws after the cut", frame.Accepted, b.Chains)
	// With no cut, this is where the harm shows.
	p.Detail = b.burnin > 0
	if at.Done <= b.burnin {
		p.Add(frame.Label{Role: frame.Muted, Text: "none yet", X: b.x.Max, Y: p.Y.Max / 2, Align: frame.Right})
	}
	if !h.Has("burnin") {
		return p
	}
	body := dist.Interval{Lo: dist.QuantileAt(b.F, 1e-3), Hi: dist.QuantileAt(b.F, 1-1e-3)}
	strays, beyond := frame.Points{Role: frame.Rejected}, 0
	for _, run := range b.Group {
		for k, x := range run.Opening(0) {
			if body.Contains(x) {
				break
			} else if int64(k) < b.burnin {
				continue
			}
			strays.Add(x, 0)
			if x > b.x.Max {
				beyond++
			}
		}
	}
	p.Add(strays, frame.Legend{Role: frame.Rejected, Text: "burn-in"})
	if beyond > 0 {
		p.Add(frame.Label{Role: frame.Rejected, Text: "and " + format.Count(float64(beyond)) + " more →", X: b.x.Max, Y: 0.4 * p.Y.Max, Align: frame.Right})
	}
	return p
}

func (b *burnin) caption(at scene.Moment, h *markov.Health) string {
	caption := "filling"
	switch {
	case at.Current < 2:
		caption = "start"
	case at.Done <= b.burnin:
		caption = "walking"
	case h.Has("burnin"):
		caption = "biased"
	case !at.AtRest:
	case h.Has("missed_mode"):
		caption = "missed"
	case h.Has("rhat") && h.RHat().Value < 1.05:
		caption = "nearly"
	case h.Has("low_ess") && !h.Has("rhat"):
		caption = "few"
	case !h.Settled():
		caption = "unsettled"
	case b.burnin == 0:
		caption = "uncut"
	default:
		caption = "rest"
	}
	return b.Say(caption, format.Int("cut", b.burnin), format.Word("rhat", format.Fixed(h.RHat().Value, 3)), format.Setting("limit", diag.RHatLimit))
}
