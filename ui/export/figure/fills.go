package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"carlo/lessons/frame"
)

func (p *plot) area(m frame.Area) {
	var upper, lower []vg.Point
	flush := func() {
		slices.Reverse(lower)
		p.FillPolygon(p.ink(m.Role, areaOpacity), p.box.ClipPolygonXY(append(upper, lower...)))
		upper, lower = nil, nil
	}
	for i, x := range m.X {
		hi, lo := p.place(x, m.Hi[i]), p.place(x, 0)
		if m.Lo != nil {
			lo = p.place(x, m.Lo[i])
		}
		if isGap(hi) || isGap(lo) {
			flush()
		} else {
			upper, lower = append(upper, hi), append(lower, lo)
		}
	}
	flush()
}

// Bins narrower than leastBar make one smooth shape, and those narrower than
// leastBin are averaged first. Both are in points.
const leastBar, leastBin = 4, 1

func (p *plot) bars(m frame.Bars) {
	// corner returns the point at a height, so many bins along.
	corner := func(bins, height float64) vg.Point {
		along := m.Lo + (m.Hi-m.Lo)*bins/float64(len(m.Heights))
		if m.Sideways {
			return p.inside(p.place(height, along))
		}
		return p.inside(p.place(along, height))
	}
	axis, room := p.x, p.box.Size().X
	if m.Sideways {
		axis, room = p.y, p.box.Size().Y
	}
	width := float64(room) * (axis.Fraction(m.Hi) - axis.Fraction(m.Lo)) / float64(len(m.Heights))
	switch {
	case len(m.Heights) == 0 || !(width > 0) || isGap(corner(0, 0)):
	case width < leastBar:
		p.FillPolygon(p.ink(m.Role, barOpacity), skyline(m.Heights, int(min(leastBin/width+1, float64(len(m.Heights)))), corner))
	default:
		// A sliver of paper parts the bars.
		gap := min(0.06, 0.6/width)
		var path vg.Path
		for i, height := range m.Heights {
			bar := vg.Rectangle{Min: corner(float64(i)+gap, 0), Max: corner(float64(i+1)-gap, height)}
			if size := bar.Size(); size.X > 0 && size.Y > 0 {
				path = append(path, bar.Path()...)
			}
		}
		p.fill(p.ink(m.Role, barOpacity), path)
	}
}

// skyline returns the outline through the tops of bins that are averaged in groups.
func skyline(heights []float64, group int, corner func(bins, height float64) vg.Point) []vg.Point {
	outline, first := []vg.Point{corner(0, 0)}, 0.0
	for bins := range slices.Chunk(heights, group) {
		n, sum := float64(len(bins)), 0.0
		for _, height := range bins {
			if height > 0 {
				sum += height
			}
		}
		outline, first = append(outline, corner(first+n/2, sum/n)), first+n
	}
	return append(outline, corner(first, 0))
}
