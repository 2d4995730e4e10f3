package chart

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"carlo/lessons/frame"
	"carlo/ui/canvas"
)

// axis is a panel's axis as it is drawn, with its ticks chosen.
type axis struct {
	frame.Axis
	ticks []frame.Tick
}

// spacing says how ticks should stand, in cells.
type spacing struct {
	length, ideal float64
	// least and perLetter, for the longest label, add up to the closest that ticks may be.
	least, perLetter float64
	// stretch is how much longer the axis may grow to bring its ticks onto cells.
	stretch float64
}

func xAxis(s surface, x frame.Axis, columns float64) axis {
	return chooseTicks(x, s.onGrid(), spacing{length: columns, ideal: min(max(columns/5, 7), 20), least: 2, perLetter: 1, stretch: 1.15})
}

// yAxis gives an axis with no numbers the scale of its numbered twin, if it has one.
func yAxis(s surface, y frame.Axis, panels []frame.Panel, rows int) axis {
	numbered, length := y, float64(rows)-0.5
	if i := slices.IndexFunc(panels, func(p frame.Panel) bool { return !p.Y.Bare && p.Y.SameScale(y) }); i >= 0 && y.Bare {
		numbered = panels[i].Y
	}
	a := chooseTicks(numbered, s.onGrid(), spacing{length: length, ideal: min(max(length/4.5, 2), 5), least: 1, stretch: 1.7})
	if y.Bare {
		a.Bare, a.ticks = true, nil
	}
	return a
}

// chooseTicks picks the roundest ticks that are well spaced. On a grid it also
// lengthens the axis a little, so that they are a whole number of cells apart
// and each is in the middle of its cell.
func chooseTicks(a frame.Axis, onGrid bool, want spacing) axis {
	best, leastCost := axis{Axis: a}, math.Inf(1)
	consider := func(ticks []frame.Tick, oddness float64) {
		ticks = slices.SortedFunc(slices.Values(ticks), func(a, b frame.Tick) int { return cmp.Compare(a.At, b.At) })
		try, cost := axis{a, ticks}, oddness+2
		if len(ticks) >= 2 {
			apart := (a.Fraction(ticks[1].At) - a.Fraction(ticks[0].At)) * want.length
			cost = 2*oddness + 0.12*math.Abs(math.Log(apart/want.ideal)) + 0.013*want.length*float64(max(3-len(ticks), 0))
			if onGrid {
				var waste float64
				try.Axis, apart, waste = align(a, ticks, apart, want)
				cost += waste
			}
			letters := max(utf8.RuneCountInString(ticks[0].Label), utf8.RuneCountInString(ticks[len(ticks)-1].Label))
			if least := want.least + want.perLetter*float64(letters); apart < least {
				cost++
			} else if apart < least+0.3 {
				cost += 0.15
			}
		}
		if len(ticks) > 0 && !(cost >= leastCost) {
			best, leastCost = try, cost
		}
	}
	for ticks, oddness := range a.TickChoices() {
		consider(ticks, oddness)
	}
	// A short axis may have to reach out to a round value at each end.
	if wider := a; onGrid && want.length < 12 && a.Ticks == nil {
		wider.Max = a.At(1.25)
		if a.Min != 0 {
			wider.Min = a.At(-0.25)
		}
		for ticks, oddness := range wider.TickChoices() {
			consider(ticks, oddness+0.05)
		}
	}
	if onGrid && a.Ticks == nil {
		best.ticks = best.ticksToTheEnd()
	}
	return best
}

// ticksToTheEnd carries the ticks on over the part by which the axis was lengthened.
func (a axis) ticksToTheEnd() []frame.Tick {
	for ticks := range a.TickChoices() {
		first := slices.IndexFunc(ticks, func(t frame.Tick) bool { return len(a.ticks) >= 2 && t == a.ticks[0] })
		if first >= 0 && len(ticks[first:]) > len(a.ticks) && ticks[first+1] == a.ticks[1] {
			return ticks[first:]
		}
	}
	return a.ticks
}

// align returns the shortest axis that holds a and has evenly spaced ticks on
// cells, how many cells they are then apart, and the cost of its unused part.
func align(a frame.Axis, ticks []frame.Tick, apart float64, want spacing) (_ frame.Axis, cells, waste float64) {
	first, step := a.Fraction(ticks[0].At), apart/want.length
	last := a.Fraction(ticks[len(ticks)-1].At)
	even := math.Abs(last-first-step*float64(len(ticks)-1)) < 1e-6
	for cells = math.Floor(min(apart, want.length) + 1e-6); even && cells >= 1 && apart/cells <= want.stretch; cells-- {
		cell := step / cells
		lo := first - cell*max(math.Ceil(first/cell-1e-6), 0)
		if hi := lo + cell*want.length; hi >= max(last, 1) {
			if a.Min < 0 || a.Min > 0 && a.Ticks != nil { // the unused part is shared between the ends
				shift := cell * math.Floor(max(hi-max(last, 1)+lo, 0)/cell/2)
				lo, hi = lo-shift, hi-shift
			}
			a.Min, a.Max = a.At(lo), a.At(hi)
			return a, cells, 2 * (1 - 1/(hi-lo))
		}
	}
	return a, apart, 2 * (want.stretch - 1)
}

var numberFont = font{ink: in(frame.Muted).ink, shrink: 0.07}

// gutter returns the columns left of the y axis. It has a floor, so that the plot seldom shifts when its numbers change.
func (p *plot) gutter() int {
	if p.y.Bare {
		return 0
	}
	widest := 4 * column
	for _, tick := range p.y.ticks {
		widest = max(widest, p.width(tick.Label, numberFont)+p.padding())
	}
	return int(math.Ceil(widest / column))
}

// padding is the space between words and what they name. A cell has its own.
func (p *plot) padding() float64 {
	if p.onGrid() {
		return 0
	}
	return 0.2
}

// drawAxes draws the two axes, and the numbers that do not collide.
func (p *plot) drawAxes() {
	var xs, ys []float64
	var taken []rect
	number := func(text string, middle point) bool {
		box := p.snap(keepInside(canvas.Around(middle, point{X: p.width(text, numberFont), Y: 0.8}), p.span.Grow(0, 2)))
		if slices.ContainsFunc(taken, box.Grow(0.9*column, 0).Overlaps) {
			return false
		}
		taken = append(taken, box)
		p.write(text, numberFont, box)
		return true
	}
	for _, tick := range p.y.ticks {
		right := p.box.Min.X - column/2 - p.padding()
		at, text := p.place(p.x.Min, tick.At), p.cut(tick.Label, numberFont, right-p.span.Min.X+1e-9)
		if at.Y >= p.box.Min.Y && at.Y <= p.box.Max.Y && number(text, point{X: right - p.width(text, numberFont)/2, Y: at.Y}) {
			ys = append(ys, at.Y)
		}
	}
	below := p.span.Max.Y + 0.5 - p.padding()
	taken = append(taken, p.drawAxisLabel(below))
	for _, tick := range p.x.ticks {
		at := p.place(tick.At, p.y.Min)
		if at.X < p.box.Min.X || at.X > p.box.Max.X {
			continue
		}
		// Cells are too coarse for a tick with no number to be worth its place.
		if p.numbers > 0 && number(tick.Label, point{X: at.X, Y: below}) || p.numbers == 0 && !p.onGrid() {
			xs = append(xs, at.X)
		}
	}
	p.axes(p.box, xs, ys)
}

// drawAxisLabel names the x axis on a row of its own, and returns where. With none it goes at the
// end of the axis, or in place of the last numbers if it is long and would hide the feet of bars.
func (p *plot) drawAxisLabel(below float64) (box rect) {
	label := p.cut(p.X.Label, numberFont, p.box.Size().X-column)
	width, right := p.width(label, numberFont), p.span.Max.X
	switch {
	case p.label > 0:
		box = p.snap(canvas.Around(point{X: p.box.Middle().X, Y: below + float64(p.numbers)}, point{X: width, Y: 0.8}))
	case label == "" || p.numbers == 0 || width+3 > p.box.Size().X:
		return rect{}
	case has[frame.Bars](p) && width > 3*column && width < p.box.Size().X/3:
		box = canvas.Box(right-width-column, below-0.5, right, below+0.5)
		label = " " + label
	default:
		box = canvas.Box(right-width-column, p.box.Max.Y-0.5, right, p.box.Max.Y+0.5)
		label = " " + label
	}
	p.write(label, numberFont, box)
	return box
}
