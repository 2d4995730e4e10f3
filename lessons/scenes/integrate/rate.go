package integrate

import (
	"context"
	"errors"
	"math"

	"carlo/lessons/scenes/shared/picture"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	h := estimand.H.Offering("sin(pi*x)", "exp(x)", "sqrt(x)", "x>0.3", ripples)
	h.Help = "the integrand is h(x₁)·h(x₂)··· over the unit cube, with one factor for each dimension"
	scene.Register(&scene.Scene{
		ID: "integrate/rate",
		Params: []scene.Param{
			{Name: "d", Kind: scene.Whole, Default: "1", Min: 1, Max: 20, Step: 1, Focus: true, Help: "the number of dimensions"},
			{Name: "decades", Kind: scene.Whole, Default: "6", Min: 2, Max: 9, Step: 1,
				Help: "how far the run goes: 6 is a million evaluations, and 9 a billion"},
			h,
		},
		Clock: scene.Clock{Unit: "point", Seconds: 16},
		Start: startRate,
	})
}

// resolution is the least relative error that an exact value of ten digits can measure.
const resolution = 1e-8

// gridRole is the colour of Simpson's rule.
const gridRole = frame.Chain1

// rate races Monte Carlo and Simpson's rule on one integral over a cube.
type rate struct {
	problem
	d       int
	draw    drawer
	run     *stream.Run[tally.Moments]
	simpson grids
	// failure is why Simpson's rule cannot be used at all, if it cannot.
	failure []frame.Warning
	graph   frame.Curve
}

func startRate(s *scene.Setup) (scene.Run, error) {
	p, err := newProblem(s, dist.Uniform(0, 1))
	if err != nil {
		return nil, err
	}
	s.Clock.Rest = int64(math.Pow10(s.Whole("decades")))
	r := &rate{problem: p, d: s.Whole("d")}
	r.truth, err = onCube(p.truth, float64(r.d))
	if err != nil {
		return nil, s.Refuse("h", err)
	}
	h := p.sampler.H
	r.draw, r.simpson = sample.Cube{H: h, D: r.d, Key: s.Key}.Draw, grids{h: h, d: r.d}
	r.run = stream.Draws(tally.Moments{}, r.draw, sample.AddTerms)
	if !num.Finite(formula.At(h, 0) + formula.At(h, 1)) {
		r.failure = []frame.Warning{{Code: "simpson_fails", Text: "Simpson's rule needs h at 0 and at 1, and it has no finite value at one of them."}}
	}
	r.graph = graph(h, frame.Axis{Max: 1})
	return r, nil
}

// onCube returns the truth about a product of d independent terms.
func onCube(one validity.Truth, d float64) (validity.Truth, error) {
	cube, spread := one, one.SD/one.Mean
	cube.Mean = math.Pow(one.Mean, d)
	cube.SD = math.Abs(cube.Mean) * math.Sqrt(math.Expm1(d*math.Log1p(spread*spread)))
	switch size := math.Abs(cube.Mean); {
	case math.IsNaN(size):
		return cube, errors.New("carlo finds no finite integral from 0 to 1, so there is no error to measure")
	case one.Mean == 0:
		return cube, errors.New("its integral is 0, so an error cannot be given as a share of it: add a constant")
	case one.SD == 0:
		return cube, errors.New("it is constant, so neither method makes any error")
	case size < 1e-100 || size > 1e100 || one.HasErrorBar() && cube.SD > 1e150:
		return cube, errors.New("its integral over the cube must lie between 1e-100 and 1e100, with an sd below 1e150")
	}
	return cube, nil
}

// miss returns an answer's error as a share of the exact value.
func (r *rate) miss(answer float64) float64 { return math.Abs(answer/r.truth.Mean - 1) }

// law returns Monte Carlo's root-mean-square miss after n points.
func (r *rate) law(n float64) float64 { return r.truth.SD / math.Abs(r.truth.Mean) / math.Sqrt(n) }

func (r *rate) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	now, err := r.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	var tried []grid
	if r.failure == nil {
		tried, err = r.simpson.within(ctx, float64(at.Done))
		if err != nil {
			return frame.Frame{}, err
		}
	}
	finest := grid{points: math.NaN(), value: math.NaN()}
	if len(tried) > 0 {
		finest = tried[len(tried)-1]
	}
	answer, warnings := estimate(r.truth, now)
	f := frame.Frame{
		Readouts: r.readouts(answer, now, finest),
		Warnings: append(warnings, r.failure...),
		Caption: r.Say(r.caption(at, tried, finest), format.Int("d", r.d), format.Int("least", r.simpson.points(3)),
			format.Int("side", finest.side), format.Int("points", finest.points)),
	}
	if r.Pictures {
		f.Panels = []frame.Panel{r.race(at, now, tried)}
		if _, err := onCube(r.truth, farDimension); r.d == 1 && err == nil {
			f.Panels = append(f.Panels, r.raceFar(f.Panels[0].X, f.Panels[0].Y, tried))
		}
		if r.d > 2 { // in fewer, both methods soon look everywhere
			f.Panels = append(f.Panels, r.randomAxis(at), r.gridAxis(finest))
		}
	}
	return f, nil
}

func (r *rate) readouts(answer frame.Readout, now tally.Moments, finest grid) []frame.Readout {
	none := "no grid fits"
	switch {
	case r.failure != nil || finest.side > 0:
		none = "fails"
	case now.N == 0:
		none = format.Undefined
	}
	simpsonMiss := frame.Number("simpson_error", "  rel. error", r.miss(finest.value)).In(gridRole).Or(none)
	if simpsonMiss.Value < resolution {
		simpsonMiss.Value, simpsonMiss.Instead = math.NaN(), "under "+format.Short(resolution)
	}
	answer.Label = "Monte Carlo"
	typical := errorReadout(r.truth, now.N)
	typical.Name, typical.Label, typical.Value = "typical_error", "  typically", r.law(now.N)
	return []frame.Readout{
		answer,
		frame.Number("error", "  rel. error", r.miss(now.Mean())).In(frame.Estimate),
		typical.Noting("σ/√n ÷ exact"),
		frame.Number("simpson", "Simpson", finest.value).Against(r.truth.Mean).In(gridRole).Or(none),
		simpsonMiss,
		frame.Number("grid", "  grid points", finest.points).As(frame.Count).In(gridRole).Noting("the finest grid tried so far").Minor(),
	}
}

func (r *rate) caption(at scene.Moment, tried []grid, finest grid) string {
	wins := func(g grid) bool { return r.miss(g.value) < r.law(g.points) }
	switch {
	case r.failure != nil || finest.side > 0 && !num.Finite(finest.value):
		return "fails"
	case !r.truth.HasErrorBar():
		return "no_law"
	case at.Done < 3:
		return "start"
	case finest.side == 0:
		return "no_grid"
	case wins(finest) && !wins(tried[0]):
		return "crossing"
	case wins(finest) && r.d == 1:
		return "one_axis"
	case wins(finest):
		return "simpson"
	}
	return "monte_carlo"
}

// race plots both misses against the work done. On log axes a power of n is a straight line.
func (r *rate) race(at scene.Moment, now tally.Moments, tried []grid) frame.Panel {
	x := picture.Time(r.Clock, at.Done).Titled("points")
	y := frame.Axis{Min: max(0.003/math.Sqrt(x.Max), resolution), Max: 5, Log: true}
	p := frame.Panel{Title: "relative error, d = " + format.Count(float64(r.d)), X: x, Y: y, Height: 3}

	// Dots, because a line would plunge each time that the average crosses the exact value.
	run := picture.RunningEstimate(r.run, at.Done, &now, func(m *tally.Moments, _ float64) float64 { return r.miss(m.Mean()) })
	p.Add(frame.Points{Role: frame.Muted, X: run.X, Y: run.Y, Small: true}, frame.Legend{Role: frame.Muted, Text: "run"})
	p.Add(r.lines(x, y, tried)...)
	p.Add(frame.Point(frame.Newest, now.N, r.miss(now.Mean())))
	return p
}

// farDimension is where the two methods' rates tie.
const farDimension = 8

// raceFar is the same race in farDimension, from the grids that were tried in one.
func (r *rate) raceFar(x, y frame.Axis, tried []grid) frame.Panel {
	p := frame.Panel{Title: "and at d = " + format.Count(farDimension), X: x, Y: y, Beside: true}
	far := rate{problem: r.problem}
	far.truth, _ = onCube(r.truth, farDimension)
	var grids []grid
	for _, g := range tried {
		if points := math.Pow(g.points, farDimension); points <= x.Max {
			grids = append(grids, grid{g.side, points, math.Pow(g.value, farDimension)})
		}
	}
	return p.With(far.lines(x, y, grids)...)
}

// lines returns each method's miss against its points, and names the winner at the finest grid.
func (r *rate) lines(x, y frame.Axis, tried []grid) []frame.Mark {
	law, simpson := frame.Graph(frame.Estimate, "Monte Carlo", x.Grid(60), r.law), frame.Curve{Role: gridRole, Name: "grid"}
	for _, g := range tried {
		simpson.Add(g.points, max(r.miss(g.value), y.Min/1e3))
	}
	last := len(tried) - 1
	switch {
	case !r.truth.HasErrorBar():
		law = frame.Curve{}
	case last < 0:
	case simpson.Y[last] < r.law(simpson.X[last]):
		simpson.Name += " wins"
	default:
		law.Name += " wins"
	}
	marks := []frame.Mark{law, simpson}
	if len(tried) < 10 {
		marks = append(marks, frame.Points{Role: gridRole, X: simpson.X, Y: simpson.Y})
	}
	if last == 0 { // a lone point has no curve to carry its name
		marks[1] = frame.Label{Role: gridRole, Text: simpson.Name, X: simpson.X[0], Y: max(min(simpson.Y[0], y.Max)/3, y.Min), Align: frame.Centre}
	}
	return marks
}

// mostStems is enough random places to fill a panel, and twice enough even ones.
const mostStems = 400

// axisPanel shows where along one axis a method has looked at h.
func (r *rate) axisPanel(title string, seen frame.Stems) frame.Panel {
	seen.Y = make([]float64, len(seen.X))
	r.sampler.H.Eval(seen.Y, seen.X)
	return frame.Panel{Title: title, X: frame.Axis{Max: 1}, Y: spanning(r.graph), Marks: []frame.Mark{seen, r.graph}, Detail: true}
}

func (r *rate) randomAxis(at scene.Moment) frame.Panel {
	return r.axisPanel("Monte Carlo: "+format.Counted(int(at.Done), "place")+" on each axis", frame.Stems{Role: frame.Estimate, X: latestDraws(r.draw, at, mostStems).X})
}

func (r *rate) gridAxis(finest grid) frame.Panel {
	seen := frame.Stems{Role: gridRole, Capped: finest.side < 30}
	if finest.side > 0 {
		seen.X = frame.Axis{Max: 1}.Grid(min(finest.side, mostStems/2))
	}
	p := r.axisPanel("Simpson: "+format.Counted(finest.side, "place")+" on each axis", seen)
	p.Beside = true
	return p
}
