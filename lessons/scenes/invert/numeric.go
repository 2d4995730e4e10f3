package invert

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"carlo/lessons/scenes/shared/picture"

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
	*draws
	method
	d float64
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
	d, err := newDraws(s, s.Density("target"), sample.Invert{F: m.inverse, Key: s.Key}, picture.Across(s.Density("target")))
	if err != nil {
		return nil, err
	}
	n := &numeric{draws: d, method: m, d: s.Number("d")}
	d.faults, d.show = m.warnings(d.f), n.view
	if s.Pictures && m.search == nil {
		n.table = n.tableMarks()
	}
	return d, nil
}

func (n *numeric) view(now *state) frame.Frame {
	f := frame.Frame{Readouts: n.readouts(now), Caption: n.caption(now.Moment)}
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
	return f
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
	return []frame.Readout{now.mean, frame.Number("gap", "CDF error", n.gap).Noting("of the method itself, not of these draws"), price}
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

// panels puts F first, and under it whichever picture the controls are about.
func (n *numeric) panels(now *state, brackets []dist.Interval) []frame.Panel {
	board := frame.Panel{Title: "look U up in a table of " + format.Counted(len(n.rows), "row"), X: n.x, Y: chance, Height: 1.4}
	board.Marks = slices.Concat([]frame.Mark{n.cdf}, n.table, n.route(now), n.lookUp(now))
	shape, tail := n.drawsPanel("the draws, against f", now), n.tailPanel(&now.summary)
	shape.Detail = true
	switch {
	case n.search != nil:
		board.Title = "search for the x where F(x) = U"
		return []frame.Panel{board, n.searchPanel(now.Moment, brackets), shape}
	case n.d > 1:
		board.Detail, board.Height = true, 0.6
		return []frame.Panel{board, picture.Aside(shape), n.sizePanel()}
	case n.isCut():
		return []frame.Panel{board, tail, shape}
	}
	if n.even == nil { // a fitted table has no fault to show
		return []frame.Panel{board, shape}
	}
	shape.Detail, tail.Detail, tail.Height = false, true, 0.8
	return []frame.Panel{board, shape, tail}
}

// lookUp writes out, under F, the rows of the table between which the U in hand falls.
func (n *numeric) lookUp(now *state) (marks []frame.Mark) {
	if n.search != nil || !now.Shows(cross) || !n.levels.Contains(now.u) {
		return nil
	}
	spacing := 0.1
	if n.even != nil || n.isCut() || n.d > 1 {
		spacing = 0.2 // the board shares the window
	}
	write := func(line int, role frame.Role, name string, u, x float64) {
		text := fmt.Sprintf("%7s: U %s → X %s", name, format.Fixed(u, 4), format.Digits(x, 4))
		marks = append(marks, frame.Label{Role: role, Text: text, X: n.x.Max, Y: 0.12 + spacing*float64(line), Align: frame.Right})
	}
	above := max(sort.SearchFloat64s(n.rows, now.u), 1)
	for _, row := range []int{above - 1, min(above, len(n.rows)-1)} {
		write(len(marks)*2, frame.Proposal, "row "+strconv.Itoa(row+1), n.rows[row], dist.QuantileAt(n.f, n.rows[row]))
	}
	write(1, frame.Newest, "between", now.u, now.x)
	return marks
}

// tableMarks rings those rows on F that can be told apart.
func (n *numeric) tableMarks() []frame.Mark {
	lines, rings := frame.Curve{Role: frame.Proposal, Thin: true}, frame.Points{Role: frame.Proposal}
	apart := 0.0
	if len(n.rows) > 50 {
		apart = 0.08
	}
	for _, u := range n.rows {
		x, last := dist.QuantileAt(n.f, u), len(rings.X)-1
		lines.Add(x, u)
		if last < 0 || math.Hypot(n.x.Fraction(x)-n.x.Fraction(rings.X[last]), u-rings.Y[last]) >= apart {
			rings.Add(x, u)
		}
	}
	marks, legend := n.ends(), "a row"
	if n.even != nil {
		marks = append(marks, lines)
	}
	if len(rings.X) < len(n.rows) {
		legend = "some rows"
	}
	return append(marks, rings, frame.Legend{Role: frame.Proposal, Text: legend})
}

// ends marks where a cut table stops.
func (n *numeric) ends() (marks []frame.Mark) {
	name := "table ends"
	for _, u := range []float64{n.levels.Hi, n.levels.Lo} {
		if u > 0 && u < 1 {
			marks = append(marks, frame.Rule{Role: frame.Rejected, Name: name, At: dist.QuantileAt(n.f, u), Vertical: true})
			name = ""
		}
	}
	return marks
}

// tailPanel sets the share of draws beyond x against that of f, on a log axis,
// where a lost tail is a cliff. A target with no lower end shows both tails.
func (n *numeric) tailPanel(p *summary) frame.Panel {
	const floor = 1e-4
	title, beyond := "chance of passing x", func(below float64) float64 { return 1 - below }
	if math.IsInf(n.f.Support().Lo, 0) {
		title, beyond = "chance of x or further out", func(below float64) float64 { return min(below, 1-below) }
	}
	exact := frame.Curve{Role: frame.Target, Name: "f's tail", X: n.cdf.X}
	for _, below := range n.cdf.Y {
		exact.Y = append(exact.Y, max(beyond(below), floor/10))
	}
	drawn, below := frame.Bars{Role: frame.Accepted, Lo: n.x.Min, Hi: n.x.Max}, p.below
	for _, count := range p.shape.Counts {
		below += count
		if p.shape.Total > 0 {
			drawn.Heights = append(drawn.Heights, beyond(below/p.shape.Total))
		}
	}
	y := frame.Axis{Min: floor, Max: 1, Log: true, Ticks: frame.Ticks(picture.Percent, floor, 0.01, 1)}
	return frame.Panel{Title: title, X: n.x, Y: y,
		Marks: []frame.Mark{drawn, exact, frame.Legend{Role: frame.Accepted, Text: "draws"}}}
}

// searchPanel stacks the first brackets of the search in hand.
func (n *numeric) searchPanel(at scene.Moment, brackets []dist.Interval) frame.Panel {
	const shown = 6
	p := frame.Panel{Title: "where X can be, halved at each call", X: n.x, Y: frame.Axis{Min: -shown - 0.5, Max: -0.5, Bare: true}}
	if !at.Shows(cross) {
		brackets = []dist.Interval{n.search.Start}
	}
	for i, b := range brackets[:min(len(brackets), shown)] {
		y := -float64(i + 1)
		p.Add(frame.Curve{Role: frame.Proposal, X: []float64{b.Lo, b.Hi}, Y: []float64{y, y}})
		if at.Shows(cross) {
			p.Add(frame.Point(frame.Proposal, (b.Lo+b.Hi)/2, y))
		}
	}
	return p
}

// sizePanel shows how the table grows with the dimension.
func (n *numeric) sizePanel() frame.Panel {
	const terabyte = 1e12 / 8 // entries
	p := frame.Panel{
		Title: "entries in the table", X: frame.Axis{Min: 0.5, Max: mostDimensions + 0.5, Label: "d"},
		Y: frame.Axis{Min: 1, Max: 100 * max(n.entries(mostDimensions), terabyte), Log: true},
	}
	others := frame.Segments{Role: frame.Muted}
	for d := 1.0; d <= mostDimensions; d++ {
		others.Add(d, 1, d, n.entries(d))
		p.X.Ticks = append(p.X.Ticks, frame.Tick{At: d, Label: format.Count(d)})
	}
	size := n.entries(n.d)
	for e := 0; math.Pow10(e) < p.Y.Max; e += 6 {
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: math.Pow10(e), Label: format.Power(e)})
	}
	power := format.Count(float64(len(n.rows))) + format.Superscript(int(n.d))
	p.Add(others, frame.Rule{Role: frame.Rejected, At: terabyte}, frame.Legend{Role: frame.Rejected, Text: "a terabyte"},
		frame.Join(frame.Proposal, n.d, 1, n.d, size), frame.Point(frame.Proposal, n.d, size),
		frame.Label{Role: frame.Proposal, Text: power, X: n.d, Y: p.Y.At(p.Y.Fraction(size) + 0.1), Align: frame.Right})
	return p
}
