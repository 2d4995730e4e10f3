package markov

import (
	"math"
	"math/cmplx"
	"strings"

	"carlo/engine/diag"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// The diagram is laid out in the complex plane, with the states round the unit circle.
func (c *chain) centre(state int) complex128 {
	turn := 2 * math.Pi / float64(len(c.P))
	return cmplx.Rect(1, math.Pi/2+turn/2-turn*float64(state))
}

func (c *chain) radius() float64 { return min(0.36, 0.5*math.Sin(math.Pi/float64(len(c.P)))) }

// along returns a point of the arrow from i to j, which bows to its left so as to clear the arrow back.
func (c *chain) along(i, j int, t float64) complex128 {
	way := c.centre(j) - c.centre(i)
	unit := way / complex(cmplx.Abs(way), 0)
	rim := unit * complex(c.radius(), 0)
	return c.centre(i) + rim + (way-2*rim)*complex(t, 0) + unit*complex(0, 0.1+0.4*t*(1-t))
}

// diagram shows the states, the chances between them, and the walkers: at home, or on their way.
func (c *chain) diagram(at scene.Moment) frame.Panel {
	box := frame.Axis{Min: -1.5, Max: 1.5, Bare: true}
	if len(c.P) == 4 {
		box.Min, box.Max = -1.35, 1.35
	}
	p := frame.Panel{Title: format.Count(walkers) + " walkers", X: box, Y: box, Height: 2, Width: 1.2}
	if len(c.P) == 3 {
		p.X, p.Y = frame.Axis{Min: -1.35, Max: 1.35, Bare: true}, frame.Axis{Min: -1.65, Max: 1.15, Bare: true}
	}
	var labels []frame.Mark
	write := func(role frame.Role, text string, z complex128) {
		labels = append(labels, frame.Label{Role: role, Text: text, X: real(z), Y: imag(z), Align: frame.Centre})
	}
	for i, row := range c.P {
		write(frame.Chain(i), name(i), c.centre(i)+complex(0, math.Copysign(c.radius()+0.17, imag(c.centre(i))+0.01)))
		rim := frame.Curve{Role: frame.Muted, Thin: true}
		for k := range 41 {
			z := c.centre(i) + cmplx.Rect(c.radius(), math.Pi*float64(k)/20)
			rim.Add(real(z), imag(z))
		}
		p.Add(rim)
		for j, chance := range row {
			if j == i || chance == 0 {
				continue
			}
			p.Add(c.arrow(i, j))
			if len(c.P) <= 4 {
				write(frame.Chain(i), c.heading(i, j)+format.Short(math.Round(1000*chance)/1000), c.along(i, j, 0.5))
			}
		}
	}
	p.Add(c.dots(at)...)
	p.Add(labels...)
	return p
}

// heading returns the glyph that points from i to j, since an arrow's head is a smudge in a small window.
func (c *chain) heading(i, j int) string {
	eighth := int(math.Round(cmplx.Phase(c.centre(j)-c.centre(i)) / (math.Pi / 4)))
	return string([]rune("→↗↑↖←↙↓↘")[(eighth+8)%8])
}

func (c *chain) arrow(i, j int) frame.Curve {
	arrow := frame.Curve{Role: frame.Muted, Thin: true}
	tip := c.along(i, j, 1)
	back := cmplx.Rect(0.13, cmplx.Phase(c.along(i, j, 0.9)-tip))
	var points []complex128
	for k := range 12 {
		points = append(points, c.along(i, j, float64(k)/12))
	}
	for _, z := range append(points, tip, tip+back*cmplx.Rect(1, 0.5), tip, tip+back*cmplx.Rect(1, -0.5)) {
		arrow.Add(real(z), imag(z))
	}
	return arrow
}

// dots packs each state's walkers from its centre outwards, so that their area is their number.
func (c *chain) dots(at scene.Moment) (marks []frame.Mark) {
	const goldenAngle = 2.399963229728653
	groups, settled := make([]frame.Points, len(c.P)), make([]float64, len(c.P))
	for w, place := range c.places[at.Done] {
		from, to := int(place), int(place)
		if at.Line == setOff {
			to = int(c.places[at.Done+1][w])
		}
		var z complex128
		if from == to {
			settled[from]++
			z = c.centre(from) + cmplx.Rect(0.95*c.radius()*math.Sqrt(settled[from]/walkers), goldenAngle*settled[from])
		} else {
			z = c.along(from, to, (float64(w)+0.5)/walkers) + cmplx.Rect(0.03, goldenAngle*float64(w))
		}
		groups[from].Add(real(z), imag(z))
	}
	for i, group := range groups {
		group.Role, group.Small = frame.Chain(i), true
		marks = append(marks, group)
	}
	return marks
}

// steps returns an axis that ends at a round number, and the steps to draw along it: of a long run, its latest.
func steps(n int) (axis frame.Axis, shown []float64) {
	const window = 100
	last := 10 * max(1, (n+9)/10)
	for step := max(last-window, 0); step <= n; step++ {
		shown = append(shown, float64(step))
	}
	return frame.Axis{Min: shown[0], Max: float64(last), Label: "step n"}, shown
}

// chances draws each state's exact chance against the step, beside the level that it should settle at.
func (c *chain) chances(n int) frame.Panel {
	x, shown := steps(n)
	p := frame.Panel{Title: "the chances pₙ, and π", X: x, Y: frame.Axis{Max: 1.02}, Beside: true}
	for i := range c.P {
		p.Add(frame.Rule{Role: frame.Muted, At: c.pi[i]})
	}
	for i := range c.P {
		if c.period > 1 && i != c.watch {
			continue // the zigzags would hide each other
		}
		curve := frame.Graph(frame.Chain(i), name(i), shown, func(step float64) float64 { return c.p[int(step)][i] })
		p.Add(curve, frame.Point(frame.Chain(i), float64(n), c.p[n][i]))
	}
	return p
}

func (c *chain) table() frame.Panel {
	var list frame.Listing
	for i, row := range c.P {
		line := "from " + name(i) + ":"
		for _, chance := range row {
			line += " " + format.Fixed(chance, 3)
		}
		list.Lines = append(list.Lines, frame.Label{Role: frame.Chain(i), Text: line})
	}
	return frame.Panel{Title: "the matrix P: to " + diag.List(strings.Split(letters[:len(c.P)], "")), X: frame.Axis{Max: 1}, Y: frame.Axis{Max: 1}, Marks: []frame.Mark{list}, Width: 1.2, Detail: true}
}

// approach draws the gap on a log scale, where shrinking by a constant factor is a straight line.
func (c *chain) approach(n int) frame.Panel {
	x, shown := steps(n)
	gap := frame.Graph(frame.Estimate, "gap", shown, func(step float64) float64 { return c.distance(int(step)) })
	rate := frame.Graph(frame.Exact, "|λ₂|ⁿ", shown, func(step float64) float64 { return math.Pow(c.lambda, step) }).Thinly()
	return frame.Panel{Title: "the gap to π", X: x, Y: frame.Axis{Min: 1e-6, Max: 2, Log: true}, Marks: []frame.Mark{rate, gap}, Beside: true, Detail: true}
}
