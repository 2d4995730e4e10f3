// Package frame is what a scene shows at one step, as plain data. The screen,
// `carlo run` and every export draw from it.
package frame

import (
	"math"
	"slices"
)

// Frame is one moment of a scene.
type Frame struct {
	Panels    []Panel
	Algorithm []Line
	Readouts  []Readout
	Warnings  []Warning
	// Notes say how the settings were read, such as which columns of a file.
	Notes []string
	// Caption says what to look at now.
	Caption string
	// Progress says how far the run is: "draw 400".
	Progress string
}

// Line is one line of the algorithm.
type Line struct {
	Text string
	// Live holds the line's numbers for the draw in hand: "Y = 0.52".
	Live string
	// Role colours Live.
	Role   Role
	Active bool
}

// Warning names a way in which the method is broken, with its cause.
type Warning struct {
	Code string
	Text string
}

// Readout finds a readout by name.
func (f Frame) Readout(name string) (Readout, bool) {
	for _, r := range f.Readouts {
		if r.Name == name {
			return r, true
		}
	}
	return Readout{}, false
}

// Warns reports whether the frame carries the warning with this code.
func (f Frame) Warns(code string) bool {
	return slices.ContainsFunc(f.Warnings, func(w Warning) bool { return w.Code == code })
}

// Warn adds the warnings whose codes the frame lacks.
func (f *Frame) Warn(warnings ...Warning) {
	for _, w := range warnings {
		if !f.Warns(w.Code) {
			f.Warnings = append(slices.Clip(f.Warnings), w)
		}
	}
}

// Withhold blanks the values of all but the named readouts, until a run has got far enough to have them.
func (f *Frame) Withhold(except ...string) {
	f.Readouts = slices.Clone(f.Readouts)
	for i, r := range f.Readouts {
		if !slices.Contains(except, r.Name) {
			f.Readouts[i].Value, f.Readouts[i].SE = math.NaN(), math.NaN()
		}
	}
}
