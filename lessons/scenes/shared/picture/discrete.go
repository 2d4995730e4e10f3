package picture

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
)

// fewAtoms can be told apart in a small window.
const fewAtoms = 40

// Places returns the points at which to draw d along the axis: its atoms if it
// is discrete, thinned if there are more than a curve needs.
func Places(d dist.Density, x frame.Axis) []float64 {
	if !dist.IsDiscrete(d) {
		return Grid(x)
	}
	var places []float64
	atoms := dist.Atoms(d, dist.Interval{Lo: x.Min, Hi: x.Max})
	for i := 0; i < len(atoms); i += len(atoms)/curvePoints + 1 {
		places = append(places, atoms[i])
	}
	return places
}

// Spacing returns the least gap between atoms, or 1 if there is no gap.
func Spacing(atoms []float64) float64 {
	if len(atoms) < 2 {
		return 1
	}
	gap := math.Inf(1)
	for i := 1; i < len(atoms); i++ {
		gap = min(gap, atoms[i]-atoms[i-1])
	}
	return gap
}

// Columns stands a bar at each point of a curve, with gaps between them.
func Columns(x frame.Axis, c frame.Curve) frame.Bars {
	bars := frame.Bars{Role: c.Role, Lo: x.Min, Hi: x.Max, Heights: make([]float64, tally.Bins)}
	half := 0.3 * Spacing(c.X)
	for i, v := range c.X {
		for bin := max(int(x.Fraction(v-half)*tally.Bins), 0); bin <= min(int(x.Fraction(v+half)*tally.Bins), tally.Bins-1); bin++ {
			bars.Heights[bin] = c.Y[i]
		}
	}
	return bars
}

// Discrete redraws panels for a discrete f, since a line between its values
// would suggest mass where there is none. The curve of f becomes stems, and
// that of a proposal or of the weights becomes points. Any other f's are left as they are.
func Discrete(f dist.Density, panels []frame.Panel) []frame.Panel {
	if !dist.IsDiscrete(f) {
		return panels
	}
	for i, p := range panels {
		atoms := Places(f, p.X)
		panels[i].Marks = nil
		for _, mark := range p.Marks {
			panels[i].Add(discreteMark(mark, atoms)...)
		}
	}
	return panels
}

func discreteMark(mark frame.Mark, atoms []float64) []frame.Mark {
	switch m := mark.(type) {
	case frame.Area:
		if len(atoms) > 0 && slices.Equal(m.X, atoms) {
			return nil
		}
	case frame.Bars:
		if len(m.Heights) == tally.Bins && len(atoms) <= fewAtoms {
			return separate(m)
		}
	case frame.Curve:
		if !slices.Equal(m.X, atoms) && m.Role != frame.Proposal {
			break
		}
		marks := []frame.Mark{frame.Points{Role: m.Role, X: m.X, Y: m.Y}}
		if m.Role == frame.Target {
			marks[0] = frame.Stems{Role: m.Role, X: m.X, Y: m.Y, Capped: len(atoms) <= fewAtoms}
		}
		if m.Name != "" {
			marks = append(marks, frame.Legend{Role: m.Role, Text: m.Name})
		}
		return marks
	}
	return []frame.Mark{mark}
}

// separate makes each of the Columns a mark of its own, so that none is averaged with the gap beside it.
func separate(columns frame.Bars) (marks []frame.Mark) {
	x, start := frame.Axis{Min: columns.Lo, Max: columns.Hi}, 0
	for i, height := range columns.Heights {
		if i+1 < tally.Bins && columns.Heights[i+1] == height {
			continue
		}
		if height > 0 {
			marks = append(marks, frame.Bar(columns.Role, x.At(float64(start)/tally.Bins), x.At(float64(i+1)/tally.Bins), height))
		}
		start = i + 1
	}
	return marks
}
