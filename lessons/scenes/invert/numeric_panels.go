package invert

import (
	"math"

	"carlo/engine/dist"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// panels puts F first, and under it whichever picture the controls are about.
func (n *numeric) panels(p *pile, at scene.Moment, brackets []dist.Interval) []frame.Panel {
	board := frame.Panel{X: n.x, Y: chance, Height: 1.25}
	board.Add(n.cdf)
	board.Add(n.table...)
	board.Add(n.route(at)...)
	second, aside := n.tailPanel(p), n.meanPanel(n.Clock(), p, at)
	switch {
	case n.search != nil:
		board.Title = "solve F(x) = U"
		second, aside = n.searchPanel(at, brackets), second
	case n.d > 1:
		second, aside = n.sizePanel(), second
	}
	shape := n.shapePanel(p)
	for _, side := range []*frame.Panel{&shape, &aside} {
		side.Beside, side.Detail, side.Width = true, true, 0.6
	}
	return []frame.Panel{board, shape, second, aside}
}

// tableMarks shows the rows: on F if they are few, and otherwise along the axis.
func (n *numeric) tableMarks() []frame.Mark {
	const few, tick = 20, 0.04
	x, ticks := make([]float64, len(n.rows)), frame.Segments{Role: frame.Proposal}
	for i, u := range n.rows {
		x[i] = dist.QuantileAt(n.f, u)
		ticks.Add(x[i], 0, x[i], tick)
	}
	marks := append(n.ends(), frame.Legend{Role: frame.Proposal, Text: "the table's rows"})
	if n.even != nil {
		marks = append(marks, frame.Curve{Role: frame.Proposal, X: x, Y: n.rows, Thin: true})
	}
	if len(x) <= few {
		return append(marks, frame.Points{Role: frame.Proposal, X: x, Y: n.rows})
	}
	return append(marks, ticks)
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
func (n *numeric) tailPanel(p *pile) frame.Panel {
	const floor = 1e-4
	title, beyond := "share above x", func(below float64) float64 { return 1 - below }
	if math.IsInf(n.f.Support().Lo, 0) {
		title, beyond = "share beyond x", func(below float64) float64 { return min(below, 1-below) }
	}
	exact := frame.Curve{Role: frame.Target, Name: "of f", X: n.cdf.X}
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
	return frame.Panel{Title: title, X: n.x, Y: frame.Axis{Min: floor, Max: 1, Log: true},
		Marks: []frame.Mark{drawn, exact, frame.Legend{Role: frame.Accepted, Text: "of the draws"}}}
}

// searchPanel stacks the first brackets of the search in hand.
func (n *numeric) searchPanel(at scene.Moment, brackets []dist.Interval) frame.Panel {
	const shown = 6
	p := frame.Panel{Title: "the bracket, halved again and again", X: n.x, Y: frame.Axis{Min: -shown - 0.5, Max: -0.5, Bare: true}}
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
	size := frame.Curve{Role: frame.Proposal}
	for d := 1.0; d <= mostDimensions; d++ {
		size.Add(d, n.entries(d))
	}
	return frame.Panel{
		Title: "table entries in d dimensions", X: frame.Axis{Min: 0.5, Max: mostDimensions + 0.5},
		Y:     frame.Axis{Min: 1, Max: 100 * max(n.entries(mostDimensions), terabyte), Log: true},
		Marks: []frame.Mark{frame.Rule{Role: frame.Rejected, Name: "a terabyte", At: terabyte}, size, frame.Point(frame.Newest, n.d, n.entries(n.d))},
	}
}
