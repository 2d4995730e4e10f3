package integrate

import (
	"context"
	"math"
	"slices"

	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "integrate/mean",
		Params: estimand.Params(
			scene.TargetParam.Offering(unit, "beta(2.7,6.3)", "normal(0,1)", posterior),
			estimand.H.Offering(ripples, "x", "x^2", "x>0.9").Focused(0),
			scene.Param{Name: "runs", Kind: scene.Whole, Default: "1", Min: 1, Max: 100, Help: "how many independent runs to show together"},
		),
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 10_000, Seconds: 20},
		Start: startMean,
	})
}

type mean struct {
	problem
	scene.Drawer
	runs          replicates
	integrand     frame.Panel
	centre, width float64
}

func startMean(s *scene.Setup) (scene.Run, error) {
	p, err := newProblem(s, s.Density("target"))
	if err != nil {
		return nil, err
	}
	m := &mean{problem: p, Drawer: rows(p.sampler.Draw), runs: newReplicates(s.Whole("runs"), s.Key, p.drawerFor)}
	if s.Pictures {
		m.integrand = p.integrandPanel("h at random X")
		m.centre, m.width = p.bulk()
	}
	return m, nil
}

func (m *mean) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	now, err := m.runs.at(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	answer, warnings := estimate(m.truth, now[0])
	f := frame.Frame{
		Algorithm: algorithm(m.sampler.Draw, at, now[0]),
		Readouts: []frame.Readout{answer.Noting("h̄ₙ, ± its error s/√n"),
			m.truth.SDReadout("sd of h", now[0].SD()).In(frame.Weight).Noting("the run's s, beside the exact σ")},
		Warnings: warnings,
	}
	inside, strayed := m.funnelShares(now)
	if len(now) > 1 && m.hasFunnel() {
		f.Readouts = append(f.Readouts,
			frame.Number("inside", "inside now", inside).As(frame.Percent).In(frame.Accepted).Noting("of the runs; about 95% is usual"),
			frame.Number("strayed", "have strayed", strayed).As(frame.Percent).In(frame.Rejected).Noting("seen outside since a tenth of this n"))
	}
	f.Caption = m.Say(m.caption(at, now, warnings), format.Int("n", at.Done), format.Int("tenth", (at.Done+9)/10),
		format.Int("runs", len(now)), format.Pct("inside", inside), format.Pct("strayed", strayed))
	if m.Pictures {
		integrand := withDraws(m.integrand, m.sampler.Draw, at)
		integrand.Add(frame.Rule{Role: frame.Estimate, At: now[0].Mean()}, frame.Legend{Role: frame.Accepted, Text: "draws"}, frame.Legend{Role: frame.Estimate, Text: "average"})
		integrand.Detail = len(now) > 1
		if at.Done <= 10 && len(now) == 1 { // while single draws are followed, they get the room
			integrand.Height = 2
		}
		f.Panels = []frame.Panel{integrand, m.settling(at, now)}
	}
	return m.finish(ctx, f, at.Done)
}

func (m *mean) hasFunnel() bool { return m.truth.HasErrorBar() && m.truth.SD > 0 }

func (m *mean) outside(n, average float64) bool {
	return m.hasFunnel() && math.Abs(average-m.truth.Mean) > 2*m.truth.SD/math.Sqrt(n)
}

// funnelShares returns the share of runs that are inside the funnel now, and the
// share that have been seen outside it since a tenth as many draws.
func (m *mean) funnelShares(now []tally.Moments) (inside, strayed float64) {
	if now[0].N == 0 {
		return math.NaN(), math.NaN()
	}
	for i, run := range now {
		if !m.outside(run.N, run.Mean()) {
			inside++
		}
		if m.hasStrayed(i, run) {
			strayed++
		}
	}
	return inside / float64(len(now)), strayed / float64(len(now))
}

func (m *mean) hasStrayed(i int, now tally.Moments) bool {
	return m.outside(now.N, now.Mean()) || slices.ContainsFunc(m.runs[i].History(int64(now.N)), func(then stream.Milestone[tally.Moments]) bool {
		return then.Tally.N >= now.N/10 && m.outside(then.Tally.N, then.Tally.Mean())
	})
}

func (m *mean) caption(at scene.Moment, now []tally.Moments, warnings []frame.Warning) string {
	switch {
	case !m.truth.HasErrorBar():
		return "no_funnel"
	case !m.hasFunnel():
		return "constant"
	case at.Step == 0:
		return "start"
	case at.Current < 2 && at.Line < average:
		return "drawing"
	case at.Current < 2:
		return "averaging"
	case len(warnings) > 0:
		return "rare"
	case len(now) > 1:
		return "many"
	case at.Done < 100:
		return "early"
	case !at.AtRest:
		return "settling"
	case m.outside(now[0].N, now[0].Mean()):
		return "outside"
	}
	return "rest"
}

// settling shows the running averages in their funnel. Both axes zoom as n
// passes 1, 2 or 5 times a power of ten, so that the funnel keeps a width that can be seen.
func (m *mean) settling(at scene.Moment, now []tally.Moments) frame.Panel {
	end := frame.RoundUp(max(float64(at.Done), 10))
	p := frame.Panel{Title: "the average as n grows", X: frame.Axis{Max: end, Label: "draws n"}, Y: picture.Centred(m.centre, m.width), Height: 1.1}
	var edges []frame.Mark
	if m.hasFunnel() {
		funnel := picture.Funnel(frame.Axis{Min: end / 1000, Max: end, Log: true}, m.centre, m.truth.SD)
		p.Title = "the average closes in on the integral"
		p.Y = picture.Centred(m.centre, min(2.5, 7/math.Sqrt(end))*m.truth.SD)
		p.Add(funnel, frame.Legend{Role: funnel.Role, Text: "±2σ/√n"})
		if len(now) > 1 { // the other runs would hide the tint
			edge := frame.Curve{Role: frame.Accepted, X: funnel.X, Y: funnel.Lo, Thin: true}
			edges = append(edges, edge)
			edge.Y = funnel.Hi
			edges = append(edges, edge)
		}
	}
	m.runs.addPaths(&p, now, append(edges, m.exactRule()...))
	if len(now) > 1 {
		p.Height = 2.5
		for _, run := range now {
			if m.outside(run.N, run.Mean()) {
				p.Add(frame.Point(frame.Rejected, run.N, run.Mean()))
			}
		}
	}
	return p
}
