package integrate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/vec"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/validity"
)

// truth returns the integral, and the sd of one term h/g. It fails if h is undefined within the limits.
// A double integral is unknown if ctx ends first.
func (h integrand) truth(ctx context.Context, g []dist.Density, uniform bool) (validity.Truth, error) {
	integral, integralErr := h.across(ctx, func(along formula.Func) (float64, error) {
		return dist.Integral(along, h.limits[len(g)-1])
	}, nil)
	if errors.Is(integralErr, dist.ErrUndefined) {
		return validity.Truth{}, integralErr
	}
	if errors.Is(integralErr, dist.ErrDiverges) {
		return validity.Truth{Mean: math.NaN(), SD: math.Inf(1),
			Warnings: validity.Warn("no_mean", "The area under |h| is infinite, so the average has nothing to settle on.")}, nil
	}
	for axis, limits := range h.limits {
		needed := cmp.Or(h.line, formula.One)
		if missed, _ := dist.Uncovered(flat{g[axis], limits}, g[axis], needed); missed != 0 && integralErr == nil {
			return validity.Truth{Mean: integral, SD: math.NaN(),
				Warnings: validity.Warn("missing_support", "Missing support: g is 0 between the limits, so the draws leave part of the area out.")}, nil
		}
	}
	second, secondErr := math.NaN(), integralErr
	if last := len(g) - 1; integralErr == nil {
		second, secondErr = h.across(ctx, func(along formula.Func) (float64, error) {
			return dist.SecondMoment(flat{g[last], h.limits[last]}, g[last], along, 0)
		}, g[0])
	}
	if errors.Is(secondErr, dist.ErrUnknown) {
		// Only a uniform g keeps the terms of a bounded h bounded.
		secondErr = dist.ErrUnknown
		if uniform && (errors.Is(integralErr, dist.ErrImprecise) || ctx.Err() == nil && h.looksBounded()) {
			secondErr = dist.ErrImprecise
		}
		if integralErr != nil {
			integralErr = secondErr
		}
	}
	variance := second - integral*integral
	if variance < 1e-9*second {
		variance = 0 // the terms are all equal, and the rest is rounding
	}
	return validity.NewTruth("A term", integral, integralErr, variance, secondErr), nil
}

// looksBounded reports whether a function of two variables is finite on a fine
// grid over its limits, and hardly higher there than on a coarse one, as it would be near a pole.
func (h integrand) looksBounded() bool {
	if h.plane == nil {
		return false
	}
	highest := func(n int) (top float64) {
		values, y := make([]float64, n), make([]float64, n)
		x := frame.Axis{Min: h.limits[0].Lo, Max: h.limits[0].Hi}.Grid(n)
		for _, level := range (frame.Axis{Min: h.limits[1].Lo, Max: h.limits[1].Hi}).Grid(n) {
			vec.Fill(y, level)
			h.plane.Eval(values, x, y)
			top = max(top, floats.Norm(values, math.Inf(1)))
		}
		return top
	}
	fine := highest(1001)
	return num.Finite(fine) && fine <= 1.5*highest(32)
}

// across returns inner(h) in one variable. In two it integrates inner(h(x, ·))
// over x, divided by a density of x if one is given.
func (h integrand) across(ctx context.Context, inner func(along formula.Func) (float64, error), divisor dist.Density) (float64, error) {
	if h.plane == nil {
		return inner(h.line)
	}
	if ctx.Err() != nil {
		return math.NaN(), dist.ErrUnknown
	}
	marks := []float64{0}
	for _, y := range []float64{h.limits[1].Lo, h.limits[1].Hi, min(max(0, h.limits[1].Lo), h.limits[1].Hi)} {
		if num.Finite(y) {
			marks = append(marks, h.plane.LandmarksInX(y)...)
		}
	}
	anchors := exact.Anchors(h.limits[0].Lo, h.limits[0].Hi, marks)
	height := func(x float64) float64 {
		value, _ := inner(h.plane.AtX(x))
		return math.Abs(value)
	}
	if last := len(anchors) - 1; !num.Finite(anchors[last] - anchors[0]) {
		anchors = exact.Anchors(vanishes(height, anchors[1], anchors[0]), vanishes(height, anchors[last-1], anchors[last]), marks)
	}
	near := func(x, distance float64) bool {
		return slices.ContainsFunc(anchors, func(at float64) bool { return math.Abs(x-at) < distance })
	}
	const mostInner, mostRetries = 8000, 12
	var fault error
	inners, retries := 0, 0
	integral, err := exact.Integrate(func(logAbs, sign, xs []float64) {
		for i, x := range xs {
			if near(x, 1e-12*min(1, anchors[1]-anchors[0])) {
				logAbs[i] = exact.Lost // this close, the trend is as good and costs nothing
				continue
			}
			inners++
			if inners > mostInner || ctx.Err() != nil {
				fault = cmp.Or(fault, dist.ErrUnknown)
			}
			if fault != nil {
				logAbs[i] = math.NaN() // stops the quadrature
				continue
			}
			value, err := inner(h.plane.AtX(x))
			// At a region's corner the slice is too thin to measure, and one just beside it is as good.
			if errors.Is(err, dist.ErrUnknown) && retries < mostRetries && !near(x, 1e-7*math.Abs(x)) {
				retries++
				value, err = inner(h.plane.AtX(x * (1 + 1e-7)))
			}
			if err != nil && !errors.Is(err, dist.ErrUndefined) && (math.Abs(x) > 1e3 || near(x, 1e-8)) {
				logAbs[i] = exact.Lost // rounding has swamped h, and its trend decides
				continue
			}
			fault = err
			logAbs[i], sign[i] = math.Log(math.Abs(value)), math.Copysign(1, value)
			if divisor != nil && value != 0 {
				logAbs[i] -= dist.LogAt(divisor, x) - divisor.LogConstant()
			}
		}
	}, anchors)
	if err := cmp.Or(fault, err); err != nil {
		return math.NaN(), err
	}
	return num.Round(integral.Value(), 8), nil
}

// vanishes returns a place past the last landmark at which a light tail has
// died away, or else the end itself. Inner integrals further out are slow, and add nothing.
func vanishes(height func(x float64) float64, landmark, end float64) float64 {
	if num.Finite(end) || !num.Finite(landmark) {
		return end
	}
	top := 0.0
	for distance := 0.5; distance < 1e4; distance *= 2 {
		x := landmark + math.Copysign(distance, end)
		here := height(x)
		if here < 1e-25*top {
			return x
		}
		top = max(top, here)
	}
	if top == 0 { // h is 0 there, or cancels along y
		return landmark + math.Copysign(32, end)
	}
	return end
}

// flat is the improper density that is 1 between limits, under which the mean
// of h is its integral. The density that it embeds says where to look.
type flat struct {
	dist.Density
	limits dist.Interval
}

func (f flat) LogDensities(dst, x []float64) {
	clear(dst)
	vec.FillOutside(dst, x, f.limits.Lo, f.limits.Hi, math.Inf(-1))
}

func (flat) LogConstant() float64 { return 0 }

func (f flat) Support() dist.Interval { return f.limits }
