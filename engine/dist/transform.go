package dist

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"carlo/engine/vec"
)

// Scaled is d with its kernel f̃ multiplied by exp(logFactor). Its draws and moments are d's.
func Scaled(d Density, logFactor float64) Density {
	return of(d).scaled(timesText(logFactor, d), logFactor)
}

func (d *density) scaled(text string, logFactor float64) *density {
	s := *d
	s.text, s.logF = text, shifted(d.logF, logFactor)
	s.logConstant += logFactor
	s.logFactor += logFactor
	return &s
}

func timesText(logFactor float64, d Density) string {
	switch {
	case math.Abs(logFactor) > 600:
		return "exp(" + numberText(logFactor) + ")*(" + d.String() + ")"
	case of(d).law != nil && Normalised(d):
		return numberText(math.Exp(logFactor)) + "*" + d.String()
	}
	return numberText(math.Exp(logFactor)) + "*(" + d.String() + ")"
}

// Truncate confines a continuous d to v, where it must have mass, and renormalises it.
// For an interval that a user gave, use Parse, which refuses an empty one.
func Truncate(d Density, v Interval) Density {
	t, err := truncate(d, v)
	if err != nil {
		panic(err)
	}
	return t
}

func truncate(d Density, v Interval) (Density, error) {
	t, err := fromKernel(d.String(), v.intersect(d.Support()), d.LogDensities, landmarksOf(d))
	if err != nil {
		return nil, fmt.Errorf("%s is no density on the support %s: %w", d, v, err)
	}
	t.doubt = cmp.Or(t.doubt, Doubt(d))
	return t.scaled(t.text, -t.logConstant), nil
}

// OfLog returns the density of U = log X for X ~ d, which is f(eᵘ)·eᵘ. It fails
// if d has more than a trace of mass below zero.
func OfLog(d Density) (Density, error) {
	if IsDiscrete(d) {
		return nil, errors.New("the target is discrete, so it has no density on the log scale")
	}
	if d.CDF(0) > 1e-9 {
		return nil, errors.New("only positive values have a logarithm, and the target has mass below 0")
	}
	const farthest = 700 // eᵘ stays a float64
	logOf := func(x float64) float64 { return min(max(math.Log(max(x, 0)), -farthest), farthest) }
	var marks []float64
	for _, x := range append(landmarksOf(d), QuantileAt(d, 0.5)) {
		if x > 0 {
			marks = append(marks, logOf(x))
		}
	}
	u, err := fromKernel("log of "+d.String(), Interval{Lo: logOf(d.Support().Lo), Hi: logOf(d.Support().Hi)}, func(dst, logX []float64) {
		inChunks(dst, logX, func(dst, logX, x []float64) {
			vec.Exp(x, logX)
			d.LogDensities(dst, x)
			vec.Add(dst, dst, logX)
		})
	}, marks)
	if err != nil {
		return nil, errors.New("the target has a pole or a spike that is too sharp to compute with on the log scale")
	}
	u.doubt = cmp.Or(u.doubt, Doubt(d))
	return u, nil
}
