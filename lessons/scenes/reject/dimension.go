package reject

import (
	"math"

	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "reject/dimension",
		Params: []scene.Param{
			{Name: "d", Kind: scene.Whole, Default: "10", Min: 1, Max: 200, Lo: 1, Hi: 100, Focus: true, Help: "the number of dimensions"},
			{Name: "sd", Default: "1.2", Min: 1.01, Max: 3, Lo: 1.05, Hi: 2, Step: 0.05, Help: "the proposal's sd in each dimension; the target's is 1"},
		},
		Clock: scene.Clock{Unit: "dart", Lines: 2, Rest: 100_000, Seconds: 12},
		Start: startDimension,
	})
}

// dimension samples N(0, I) from N(0, sd²·I). Both depend on a point only
// through Q = ‖Y‖², which has a gamma density under each, so the darts are
// thrown at Q: each is kept with just the chance that the whole point has.
type dimension struct {
	*experiment
	d, sd float64
}

func startDimension(s *scene.Setup) (scene.Run, error) {
	d, sd := float64(s.Whole("d")), s.Number("sd")
	m := math.Pow(sd, d) // f/g is greatest at the origin
	e, err := newExperiment(s, cover{f: dist.Gamma(d/2, 0.5), g: dist.Gamma(d/2, 0.5/(sd*sd)), m: m, mStar: m}, frame.Axis{})
	e.Drawer = scene.Rows(e.reject.Throw, keptRow, "squared_length")
	e.show = (&dimension{e, d, sd}).view
	return e, err
}

func (s *dimension) view(now *state) frame.Frame {
	d, kept := now.dart, now.share
	caption := "few"
	if s.share < 0.01 {
		caption = "many"
	}
	f := frame.Frame{
		Algorithm: now.Lines(
			frame.Line{Text: "draw Y ~ g", Live: "length " + format.Number(math.Sqrt(d.y)), Role: frame.Newest},
			d.test("U ≤ f(Y) / (M·g(Y)) ?", 1),
		),
		Readouts: []frame.Readout{kept, frame.Number("m_star", "M* = sdᵈ", s.m).In(frame.Proposal), now.count},
		Caption:  s.Say(caption, format.Setting("sd", s.sd), format.Int("d", s.d), format.Num("M", s.m)),
	}
	if s.Pictures {
		f.Panels = []frame.Panel{s.decay(kept.Value), s.shells(now)}
	}
	return f
}

// shells shows how far from the centre each density's mass lies. The darts
// land under g, and are kept under f/M.
func (s *dimension) shells(now *state) frame.Panel {
	x := frame.Axis{Min: max(math.Sqrt(s.d)-2.6, 0), Max: s.sd * (math.Sqrt(s.d) + 2.2), Label: "distance ‖Y‖"}
	byRadius := func(role frame.Role, name string, q dist.Density) frame.Curve {
		return frame.Graph(role, name, picture.Grid(x), func(r float64) float64 { return 2 * r * picture.Height(q, r*r) })
	}
	place := func(d dart) dart {
		d.y = math.Sqrt(d.y)
		d.x = d.y
		d.envelope *= 2 * d.y / s.m
		return d
	}
	darts := s.replay(s.reject, now.Done-shownDarts/2, now.Done)
	for i, d := range darts {
		darts[i] = place(d)
	}
	target := byRadius(frame.Muted, "where f lies", s.f)
	sliver := picture.Scaled(target, 1/s.m)
	sliver.Role, sliver.Name, target.Thin = frame.Target, "f/M", true
	p := board(x, sliver, byRadius(frame.Proposal, "proposal g", s.g), darts)
	p.Title, p.Y, p.Detail = "why: g's darts land too far from 0", picture.Heights(target), true
	p.Add(target)
	p.Add(dartLegend...)
	if now.Shows(1) {
		newest := place(now.dart)
		p.Add(frame.Point(frame.Newest, newest.y, newest.u*newest.envelope))
	}
	return p
}

// decay stands a bar at each dimension, as tall as the exact share kept, and marks this run's share.
func (s *dimension) decay(measured float64) frame.Panel {
	last := max(25, 25*math.Ceil((s.d+1)/25))
	p := frame.Panel{Title: "the share kept shrinks with every dimension", X: frame.Axis{Min: 0.5, Max: last + 0.5, Label: "d"},
		Y: frame.Axis{Max: 1, Ticks: frame.Ticks(picture.Percent, 0, 0.5, 1)}}
	exact := frame.Bars{Role: frame.Accepted, Lo: p.X.Min, Hi: p.X.Max}
	for d := 1.0; d <= last; d++ {
		exact.Heights = append(exact.Heights, math.Pow(s.sd, -d))
	}
	run := frame.Label{Role: frame.Newest, Text: "d = " + format.Count(s.d) + ": " + format.Percent(measured) + " kept", X: s.d, Y: s.share + 0.17}
	end := frame.Label{Role: frame.Accepted, Text: "d = " + format.Count(last) + ": " + format.Percent(math.Pow(s.sd, -last)), X: last, Y: math.Pow(s.sd, -last) + 0.1, Align: frame.Right}
	return p.With(exact, end, frame.Stem(frame.Newest, s.d, measured), run)
}
