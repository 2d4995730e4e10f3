package frame

// Mark is something drawn in a panel, in data coordinates. A NaN coordinate
// leaves a gap; an infinite one lies beyond the edge.
type Mark interface{ mark() }

// Curve joins points in order: a function, a path, an ellipse. Name, if any,
// is written beside it where there is room.
type Curve struct {
	Role   Role
	Name   string
	X, Y   []float64
	Dashed bool
	// Thin suits a tangled path, or one curve among many.
	Thin bool
}

// Trace is a series over time, such as a running estimate or a chain. X rises.
type Trace struct {
	Role Role
	Name string
	X, Y []float64
}

// Area tints the region between Lo and Hi. X rises; a nil Lo is 0.
type Area struct {
	Role      Role
	X, Lo, Hi []float64
}

// Points are drawn with their role's glyph, or as fine dots if Small.
type Points struct {
	Role  Role
	X, Y  []float64
	Small bool
}

// Bars are equal bins that run from Lo to Hi along the x axis, or along the y
// axis if Sideways. Bins narrower than the picture can show are averaged.
type Bars struct {
	Role     Role
	Lo, Hi   float64
	Heights  []float64
	Sideways bool
}

// Stems rise from 0 to each point. Capped ones end in their role's glyph.
type Stems struct {
	Role   Role
	X, Y   []float64
	Capped bool
}

// Rule is a dashed line across the panel at y = At, or at x = At if Vertical.
type Rule struct {
	Role     Role
	Name     string
	At       float64
	Vertical bool
}

// Segments are separate straight lines: contours, intervals, arrows.
type Segments struct {
	Role  Role
	Lines []Segment
	// Arrows puts a head on each, at (X1, Y1).
	Arrows bool
}

// Segment runs from (X0, Y0) to (X1, Y1).
type Segment struct{ X0, Y0, X1, Y1 float64 }

// Label is text at a point, moved inside the panel if need be.
type Label struct {
	Role  Role
	Text  string
	X, Y  float64
	Align Align
}

// Align says which part of a label sits at its point.
type Align uint8

const (
	Left Align = iota
	Centre
	Right
)

// Share returns how much of a text lies left of its point.
func (a Align) Share() float64 { return float64(a) / 2 }

// Legend is a key to marks that cannot be named in place. It is written on
// the panel's title line, each entry with its role's glyph.
type Legend struct {
	Role Role
	Text string
}

// Listing makes its panel a page of text, with no axes and no other marks. Each
// line starts a row, and only its Role and Text are read.
type Listing struct{ Lines []Label }

func (Listing) mark()  {}
func (Curve) mark()    {}
func (Trace) mark()    {}
func (Area) mark()     {}
func (Points) mark()   {}
func (Bars) mark()     {}
func (Stems) mark()    {}
func (Rule) mark()     {}
func (Segments) mark() {}
func (Label) mark()    {}
func (Legend) mark()   {}

// Point is a single point.
func Point(role Role, x, y float64) Points {
	return Points{Role: role, X: []float64{x}, Y: []float64{y}}
}

// Stem is a single capped stem.
func Stem(role Role, x, y float64) Stems {
	return Stems{Role: role, X: []float64{x}, Y: []float64{y}, Capped: true}
}

// Bar is a single bar.
func Bar(role Role, lo, hi, height float64) Bars {
	return Bars{Role: role, Lo: lo, Hi: hi, Heights: []float64{height}}
}

// Arrow is a single arrow.
func Arrow(role Role, x0, y0, x1, y1 float64) Segments {
	return Segments{Role: role, Lines: []Segment{{x0, y0, x1, y1}}, Arrows: true}
}

// Join is a single segment.
func Join(role Role, x0, y0, x1, y1 float64) Segments {
	return Segments{Role: role, Lines: []Segment{{x0, y0, x1, y1}}}
}

// Graph returns the curve of a function at these points.
func Graph(role Role, name string, x []float64, y func(x float64) float64) Curve {
	c := Curve{Role: role, Name: name, X: x, Y: make([]float64, len(x))}
	for i := range x {
		c.Y[i] = y(x[i])
	}
	return c
}

// Add appends a point.
func (p *Points) Add(x, y float64) { p.X, p.Y = append(p.X, x), append(p.Y, y) }

// Add appends a stem.
func (s *Stems) Add(x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }

// Add appends a point.
func (c *Curve) Add(x, y float64) { c.X, c.Y = append(c.X, x), append(c.Y, y) }

// Add appends a point.
func (t *Trace) Add(x, y float64) { t.X, t.Y = append(t.X, x), append(t.Y, y) }

// Add appends a segment.
func (s *Segments) Add(x0, y0, x1, y1 float64) { s.Lines = append(s.Lines, Segment{x0, y0, x1, y1}) }

// Under returns the area between the curve and 0.
func (c Curve) Under() Area { return Area{Role: c.Role, X: c.X, Hi: c.Y} }

// Thinly returns the curve in a thin line.
func (c Curve) Thinly() Curve { c.Thin = true; return c }
