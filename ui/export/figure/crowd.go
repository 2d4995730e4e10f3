package figure

import (
	"math"

	"gonum.org/v1/plot/vg"

	"carlo/lessons/frame"
)

// grain is the side of a crowd's cells, in points.
const grain = 4

// crowd records what has been drawn where in a plot, so that names can keep clear.
type crowd struct {
	box        vg.Rectangle
	cols, rows int
	cells      []tenants
	words      []vg.Rectangle
}

// tenants are what lies in a cell.
type tenants struct {
	// lines has a bit for each role. Points in a cloud are apart from them:
	// they come and go, and a name must not move for them.
	lines uint32
	cloud bool
}

func newCrowd(box vg.Rectangle) *crowd {
	cols, rows := int(box.Size().X/grain)+1, int(box.Size().Y/grain)+1
	return &crowd{box: box, cols: cols, rows: rows, cells: make([]tenants, cols*rows)}
}

// index returns the column and row of the cell nearest to a point.
func (c *crowd) index(at vg.Point) (col, row int) {
	at = at.Sub(c.box.Min)
	return min(max(int(at.X/grain), 0), c.cols-1), min(max(int(at.Y/grain), 0), c.rows-1)
}

func (c *crowd) cell(at vg.Point) *tenants {
	col, row := c.index(at)
	return &c.cells[row*c.cols+col]
}

// along visits a line at points no more than a step apart.
func along(line []vg.Point, step vg.Length, visit func(vg.Point)) {
	for i := 1; i < len(line); i++ {
		run := line[i].Sub(line[i-1])
		parts := vg.Length(math.Ceil(float64(length(run) / step)))
		for part := vg.Length(1); part <= parts; part++ {
			visit(line[i-1].Add(run.Scale(part / parts)))
		}
	}
}

// addLine records a line. One that is a mere guide, or soon gone, counts as cloud.
func (c *crowd) addLine(role frame.Role, line []vg.Point, guide bool) {
	along(line, grain/2, func(at vg.Point) {
		if cell := c.cell(at); guide {
			cell.cloud = true
		} else {
			cell.lines |= 1 << role
		}
	})
}

// addPoint records a point. One that stands alone is kept as clear as a line.
func (c *crowd) addPoint(at vg.Point, alone bool) {
	if cell := c.cell(at); alone {
		cell.lines |= 1 << frame.Plain
	} else {
		cell.cloud = true
	}
}

// count returns how many cells of a box hold what is asked for.
func (c *crowd) count(box vg.Rectangle, holds func(tenants) bool) (n float64) {
	left, bottom := c.index(box.Min)
	right, top := c.index(box.Max)
	for row := bottom; row <= top; row++ {
		for _, cell := range c.cells[row*c.cols+left : row*c.cols+right+1] {
			if holds(cell) {
				n++
			}
		}
	}
	return n
}

func touch(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X+grain && b.Min.X < a.Max.X+grain && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// free reports whether a box lies inside the plot, and clear of all words.
func (c *crowd) free(box vg.Rectangle) bool {
	for _, w := range c.words {
		if touch(box, w) {
			return false
		}
	}
	return box.Min.X >= c.box.Min.X && box.Max.X <= c.box.Max.X && box.Min.Y >= c.box.Min.Y && box.Max.Y <= c.box.Max.Y
}

// cost scores the lines that a name would hide, and the others that it might be taken to name.
func (c *crowd) cost(box vg.Rectangle, role frame.Role) float64 {
	reach := vg.Point{X: 3 * grain, Y: 3 * grain}
	hidden := c.count(box, func(t tenants) bool { return t.lines != 0 })
	near := c.count(vg.Rectangle{Min: box.Min.Sub(reach), Max: box.Max.Add(reach)}, func(t tenants) bool { return t.lines&^(1<<role) != 0 })
	return 3*hidden + min(0.25*near, 2)
}
