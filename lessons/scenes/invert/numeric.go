package invert

import (
	"context"
	"math"
	"sort"

	"carlo/engine/dist"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
)

const mostDimensions = 12

// billion is where a count grows too long to write out.
const billion = 1e9

func init() {
	scene.Register(&scene.Scene{
		ID: "invert/numeric",
		Params: estimand.Params(
			scene.TargetParam.Offering("gamma(4.85,1)", "exponential(1)", "normal(0,1)", "beta(2.7,6.3)", "exp(-x^4+3x^2)", "t(3,0,1)"),
			scene.Param{Name: "method", Kind: scene.Choice, Default: "table", Options: []string{"table", "search"}, Focus: true,
				Help: "look each U up in a table made once, or search for each X afresh"},
			scene.Param{Name: "rows", Kind: scene.Whole, Default: "auto", Auto: "auto", Min: 3, Max: 10_000, Lo: 3, Hi: 1000,
				Help: "auto fits a table's rows to F; a number spaces them evenly in u, with straight lines between"},
			scene.Param{Name: "cut", Default: "1", Min: 0.6, Max: 1, Lo: 0.95, Hi: 1, Step: 0.001,
				Help: "the u at which a table stops, and 1 − cut in an endless lower tail. At 1, even rows stop 1/rows short of an endless tail"},
			scene.Param{Name: "d", Kind: scene.Whole, Default: "1", Min: 1, Max: mostDimensions, Step: 1,
				Help: "the dimension for which the table's size is worked out; the draws stay in one"},
		),
		Clock: scene.Clock{Unit: "draw", Lines: lines, Rest: 100_000},
		Start: startNumeric,
	})
}

type numeric struct {
	draws
	method
	faults []frame.Warning
	d      float64
	// table marks the rows on F.
	table []frame.Mark
}

func startNumeric(s *scene.Setup) (scene.Run, error) {
	if f := s.Density("target"); dist.IsDiscrete(f) { // its table is exact
		s.Idle("method", "rows", "cut", "d")
		return newDiscrete(s, f)
	}
	m := chosenMethod(s)
	if m.search != nil {
		s.Clock.Rest = 2000
	}
	d, err := newDraws(s, s.Density("target"), sample.Invert{F: m.inverse, Key: s.Key}, math.NaN())
	if err != nil {
		return nil, err
	}
	n := &numeric{draws: d, method: m, d: s.Number("d")}
	n.faults = m.warnings(n.f)
	if s.Pictures && m.search == nil {
		n.table = n.tableMarks()
	}
	return n, nil
}

func (n *numeric) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	now, err := n.at(ctx, at)
	if err != nil {
		return frame.Frame{}, err
	}
	f := frame.Frame{Readouts: n.readouts(now), Warnings: n.faults, Caption: n.caption(at)}
	if f.Warnings == nil {
		f.Warnings = now.warnings
	}
	var brackets []dist.Interval
	if n.search != nil {
		_, cost := n.search.Find(now.u, func(b dist.Interval) { brackets = append(brackets, b) })
		f.Algorithm = now.algorithm(frame.Line{Text: "search: F(x) = U", Live: format.Counted(cost, "call"), Role: frame.Newest}, "return that x", format.Number(now.x))
	} else {
		f.Algorithm = now.algorithm(frame.Line{Text: "look U up", Live: n.rowOf(now.u), Role: frame.Newest}, "read off X", format.Number(now.x))
	}
	if n.Pictures {
		f.Panels = n.panels(now, brackets)
	}
	err = n.asked.Answer(ctx, &f, at.Done, n.faults == nil)
	return f, err
}

func (n *numeric) rowOf(u float64) string {
	if !n.levels.Contains(u) {
		return "off the end"
	}
	return "row " + format.Count(float64(max(sort.SearchFloat64s(n.rows, u), 1)))
}

func (n *numeric) isCut() bool { return n.search == nil && n.Number("cut") < 1 }

// entries is the size of a grid with as many rows along each of d axes.
func (n *numeric) entries(d float64) float64 { return math.Pow(float64(len(n.rows)), d) }

// readouts sets the mean and the error beside the price of the method in use.
func (n *numeric) readouts(now *state) []frame.Readout {
	price := frame.Number("largest", "largest draw", now.largest).Or(format.Undefined)
	switch {
	case n.search != nil:
		price = frame.Number("evaluations", "calls to F", n.cost).As(frame.Count).Noting("for one draw, on average")
	case n.d > 1:
		price = frame.Number("entries", "table entries", n.entries(n.d)).In(frame.Proposal)
		if price.Value < billion {
			price = price.As(frame.Count)
		}
	}
	return []frame.Readout{now.mean, frame.Number("gap", "CDF error", n.gap).Noting("the most that the draws' CDF is off F"), price}
}

func (n *numeric) caption(at scene.Moment) string {
	caption := "fitted"
	switch {
	case n.search != nil && at.AtRest:
		caption = "searched"
	case n.search != nil:
		caption = "searching"
	case n.d > 1:
		caption = "dimensions"
	case n.isCut():
		caption = "cut"
	case n.even != nil:
		caption = "even"
	case at.AtRest:
		caption = "rest"
	}
	return n.Say(caption, format.Int("cost", n.cost), format.Int("rows", len(n.rows)), format.Int("d", n.d))
}
