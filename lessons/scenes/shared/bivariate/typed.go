package bivariate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/formula"
	"carlo/engine/laplace"
	"carlo/lessons/scene"
)

// SupportParam bounds a typed target.
var SupportParam = scene.Param{Name: "support", Kind: scene.Free, Default: "-inf,inf", Optional: true,
	Help: "where a typed target lives: 0,inf bounds both x and y, and 0,1;0,inf each in turn"}

var wholePlane = [2]dist.Interval{dist.Line, dist.Line}

func readLimits(s *scene.Setup) (limits [2]dist.Interval, err error) {
	if !s.Declares(SupportParam.Name) {
		return wholePlane, nil
	}
	x, y, each := strings.Cut(s.Text(SupportParam.Name), ";")
	if strings.ContainsAny(x+y, "<>≤≥") && (!each || !strings.Contains(x, "x") || !strings.Contains(y, "y")) {
		return limits, errors.New("put a condition on one variable after the formula, as in exp(-x-y^2), x>0; or give x's ends and then y's, as in 0,inf;-inf,inf")
	}
	if !each {
		y = x
	}
	for axis, text := range []string{x, y} {
		limits[axis], err = dist.ParseSupport(text)
		if err != nil || limits[axis].Whole {
			return limits, errors.New("give the two ends, such as 0,inf, or those of x and then of y, such as 0,1;0,inf")
		}
	}
	return limits, nil
}

// typed is a formula within its limits, as a dist.Differentiable.
type typed struct {
	formula *formula.Plane
	limits  [2]dist.Interval
	logAt   func(x []float64) float64
}

func (*typed) Dim() int             { return 2 }
func (f *typed) Clone() dist.Target { return &typed{f.formula, f.limits, f.formula.LogAt()} }

func (f *typed) LogDensity(x []float64) float64 {
	if f.outside(x) {
		return math.Inf(-1)
	}
	return f.logAt(x)
}

func (f *typed) Gradient(grad, x []float64) float64 {
	if f.outside(x) {
		clear(grad)
		return math.Inf(-1)
	}
	return f.formula.Gradient(grad, x)
}

func (f *typed) outside(x []float64) bool {
	return x[0] <= f.limits[0].Lo || x[0] >= f.limits[0].Hi || x[1] <= f.limits[1].Lo || x[1] >= f.limits[1].Hi
}

// latest is the formula that was opened last, so that a change of any other
// control, such as the step, need not wait for its quadrature again.
var latest atomic.Pointer[opened]

// formulaKey is all that quadrature's answers depend on.
type formulaKey struct {
	text   string
	limits [2]dist.Interval
	// quick is true of a shape whose quadrature is known to take a few milliseconds.
	quick bool
}

// opened is what has been found of a formula.
type opened struct {
	formulaKey
	density *plane.Density
	// exact and err are both nil until quadrature has run to its end.
	rough, exact *plane.Integral
	err          error
}

// openFormula returns the Target of a formula.
func openFormula(s *scene.Setup, f *formula.Plane, key formulaKey) (*Target, error) {
	s.Idle("data")
	var o opened
	if last := latest.Load(); last != nil && last.formulaKey == key {
		o = *last
	} else {
		o = search(f, key)
	}
	err := o.err
	if o.exact == nil && err == nil {
		o.exact, err = o.density.Integrate(s.ExactContext())
	}
	if !errors.Is(err, context.Canceled) {
		o.err = err
	}
	latest.Store(&o)
	if o.density == nil || o.err != nil && !errors.Is(o.err, plane.ErrUnknown) {
		return nil, fmt.Errorf("the formula cannot serve as a density: %w", err)
	}

	t := &Target{F: &typed{f, key.limits, f.LogAt()}, Mode: slices.Clone(o.density.Peaks[0][:]), Kind: "typed", log: o.density.Log}
	for i, axis := range []string{"x", "y"} {
		t.Parameters = append(t.Parameters, Parameter{Name: f.Names()[i], Column: axis, Key: "_" + axis})
	}
	// A formula's gradient does not show its jumps, so the fit is made from values.
	t.setFit(laplace.Climb(struct{ dist.Target }{t.F}, t.Mode))
	t.measured(o.rough, o.exact, err)
	return t, nil
}

// search does as much of the work as a first frame can wait for.
func search(f *formula.Plane, key formulaKey) opened {
	d, err := plane.Typed(f, key.limits)
	if err != nil {
		return opened{formulaKey: key, err: err}
	}
	o := opened{formulaKey: key, density: d, err: d.Unknown}
	if key.quick {
		o.exact, o.err = d.Integrate(context.Background())
		o.rough = o.exact
	} else {
		o.rough, _ = d.Rough() // a pilot run can stand in for it
	}
	return o
}
