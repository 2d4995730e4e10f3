package integrate

import (
	"context"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	h := scene.Param{Name: "h", Kind: scene.Free, Help: "the function to integrate, of x or of x and y; a factor such as (y<x) cuts out a region"}
	limits := scene.Param{Name: "support", Kind: scene.Free, Help: "the limits, such as 0,pi or 0,inf; different ones for x and y are written 0,1;0,2"}
	proposal := scene.Param{Name: "proposal", Kind: scene.Free, Default: scene.None, Optional: true, Options: []string{scene.None, "exponential(1)"},
		Help: "the density g to draw each variable from; with none, a uniform or, for endless limits, a Cauchy"}
	scene.Register(&scene.Scene{
		ID: "integrate/area",
		Params: []scene.Param{
			h.Offering("exp(-x)*(1+sin(9x))", "exp(-x^2)", "x^2*exp(-x)", "exp(-x^2-y^2)", "x^2+y^2<1").Focused(0),
			limits.Offering("0,1", "0,pi", "0,inf"),
			proposal,
		},
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 10_000},
		Start: startArea,
	})
}

type area struct {
	*scene.Setup
	scene.Drawer
	integrand
	sampler sample.Integral
	truth   validity.Truth
	run     *stream.Run[tally.Moments]
	// width is the length or area between the limits if g is uniform on them, and otherwise 0.
	width float64
	// fixed holds the panels' parts that do not move.
	fixed []frame.Panel
}

func startArea(s *scene.Setup) (scene.Run, error) {
	h, err := readIntegrand(s)
	if err != nil {
		return nil, err
	}
	a := &area{Setup: s, integrand: h, sampler: sample.Integral{H: h.eval, Key: s.Key}, width: 1}
	for _, limits := range h.limits {
		g, err := h.proposal(s, limits)
		if err != nil {
			return nil, s.Refuse("proposal", err)
		}
		a.sampler.G, a.width = append(a.sampler.G, g), a.width*(limits.Hi-limits.Lo)
	}
	if math.IsInf(a.width, 0) || s.Has("proposal") {
		a.width = 0
	}
	ctx := context.Background()
	if h.plane != nil { // nested quadrature can take seconds
		ctx = s.ExactContext()
	}
	a.truth, err = h.truth(ctx, a.sampler.G, a.width > 0)
	if err != nil {
		return nil, s.Refuse("h", fmt.Errorf("%w: set support to limits within which it is defined", err))
	}
	a.run = stream.Draws(tally.Moments{}, a.sampler.Draw, sample.AddTerms)
	columns := []string{"x", "term", "y"}[:1+len(h.limits)]
	a.Drawer = scene.Rows(a.sampler.Draw, func(row []float64, t *sample.Terms, i int) []float64 {
		return append(row, t.X[i], t.H[i], t.Y[i])[:len(columns)]
	}, columns...)
	if s.Pictures {
		a.fixed = a.fixedPanels()
	}
	return a, nil
}

func (a *area) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	now, err := a.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	answer, warnings := estimate(a.truth, now)
	answer.Label = "integral"
	f := frame.Frame{
		Algorithm: a.algorithm(at, now),
		Readouts:  []frame.Readout{answer.Noting("the average of " + a.term()), a.truth.SDReadout("sd of a term", now.SD()).In(frame.Weight).Minor()},
		Warnings:  warnings,
		Caption:   a.Say(a.caption(), format.Setting("width", a.width)),
	}
	if a.Pictures {
		f.Panels = a.panels(at, now)
	}
	return f, nil
}

// term writes what is averaged.
func (a *area) term() string {
	h := "h(X)"
	if a.plane != nil {
		h = "h(X,Y)"
	}
	switch a.width {
	case 0:
		return h + "/g" + h[1:]
	case 1:
		return h
	}
	return format.Short(a.width) + "·" + h
}

func (a *area) algorithm(at scene.Moment, now tally.Moments) []frame.Line {
	block, i := stream.One(a.sampler.Draw, at.InHand())
	point, place, from := "X", format.Number(block.X[i]), " ~ g"
	if a.plane != nil {
		point, place = "X,Y", place+", "+format.Number(block.Y[i])
	}
	if a.width > 0 {
		from = " evenly"
	}
	return at.Lines(
		frame.Line{Text: "draw " + point + from, Live: place, Role: frame.Newest},
		frame.Line{Text: "find " + a.term(), Live: format.Number(block.H[i]), Role: frame.Weight},
		frame.Line{Text: "average so far", Live: format.Number(now.Mean()), Role: frame.Estimate},
	)
}

func (a *area) caption() string {
	switch {
	case a.plane != nil && a.width > 0:
		return "volume"
	case a.plane != nil:
		return "volume_weighted"
	case a.width > 0:
		return "rectangle"
	}
	return "weighted"
}

// fixedPanels returns the area under h and, if g is not uniform, the same area under h/g.
func (a *area) fixedPanels() []frame.Panel {
	g := a.sampler.G[0]
	x := picture.Across(g)
	if a.plane != nil {
		return []frame.Panel{{Title: "the points, by their term", X: x.Titled("x"), Y: picture.Across(a.sampler.G[1]).Titled("y"), Height: 1.6}}
	}
	shaded := func(title string, x frame.Axis, c frame.Curve) frame.Panel {
		return frame.Panel{Title: title, X: x, Y: spanning(c), Height: 1.5, Marks: solid(x, c)}
	}
	panels := []frame.Panel{shaded("area = width × average height", x, graph(a.line, x))}
	if a.width > 0 {
		return panels
	}
	u := frame.Axis{Max: 1, Label: "u = G(x)"}
	ratio := frame.Graph(frame.Weight, "h/g", picture.Grid(u), func(u float64) float64 {
		x := dist.QuantileAt(g, u)
		return formula.At(a.line, x) / picture.Height(g, x)
	})
	panels[0].Title, panels[0].Height = "the area under h", 1.1
	return append(panels, shaded("the same area, squeezed to width 1", u, ratio))
}

func (a *area) panels(at scene.Moment, now tally.Moments) []frame.Panel {
	panels := slices.Clone(a.fixed)
	last := &panels[len(panels)-1]
	if a.plane != nil {
		*last = last.With(a.scatter(at, now.Mean())...)
	} else {
		*last = last.With(a.rectangle(at, last.X, now.Mean())...)
	}
	trace := runningMean(a.run, now)
	running := picture.Settling("the estimate of the integral", picture.Time(a.Clock, at.Done), trace, a.truth.Mean, a.truth.SD)
	if !num.Finite(a.truth.Mean) {
		running.Y = spanning(trace)
	}
	running.Detail = len(panels) > 1
	return append(panels, running)
}

// rectangle marks the latest draws on the curve, and the rectangle whose area is the estimate.
func (a *area) rectangle(at scene.Moment, x frame.Axis, estimate float64) []frame.Mark {
	const shown = 12
	width, draws := x.Max-x.Min, frame.Points{Role: frame.Accepted}
	for block, i := range stream.Replay(a.sampler.Draw, at.Current+1-shown, at.Current+1) {
		place := block.X[i]
		if a.width == 0 {
			place = a.sampler.G[0].CDF(place)
		}
		draws.Add(place, block.H[i]/width)
	}
	top := estimate / width
	marks := []frame.Mark{draws, frame.Area{Role: frame.Estimate, X: []float64{x.Min, x.Max}, Hi: []float64{top, top}},
		frame.Rule{Role: frame.Estimate, Name: "average height", At: top},
		frame.Join(frame.Estimate, x.At(0.005), 0, x.At(0.005), top), frame.Join(frame.Estimate, x.At(0.995), 0, x.At(0.995), top),
		frame.Legend{Role: draws.Role, Text: "draws"}}
	if n := len(draws.X); n > 0 {
		marks = append(marks, frame.Stem(frame.Newest, draws.X[n-1], draws.Y[n-1]))
	}
	return marks
}

// scatter sorts the latest draws of a double integral by whether they pull the average up or down.
func (a *area) scatter(at scene.Moment, estimate float64) []frame.Mark {
	const shown = 2000
	small := at.Done > 50
	above, below := frame.Points{Role: frame.Weight, Small: small}, frame.Points{Role: frame.Muted, Small: small}
	for block, i := range stream.Replay(a.sampler.Draw, at.Current+1-shown, at.Current+1) {
		if block.H[i] > estimate {
			above.Add(block.X[i], block.Y[i])
		} else {
			below.Add(block.X[i], block.Y[i])
		}
	}
	return []frame.Mark{below, above, frame.Legend{Role: frame.Weight, Text: "above average"}, frame.Legend{Role: frame.Muted, Text: "below"}}
}
