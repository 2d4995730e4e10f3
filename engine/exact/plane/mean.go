package plane

import (
	"context"
	"math"
	"slices"

	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/vec"
)

// Mean returns the mean and variance of h in the plane. One that does not exist
// or cannot be vouched for has an error, which wraps ErrDiverges or ErrUnknown.
// ErrUndefined says that h has no value where the target has mass.
// It stops when ctx ends.
func (t *Integral) Mean(ctx context.Context, h *formula.Plane) (mean, variance float64, meanErr, varianceErr error) {
	if err := ctx.Err(); err != nil {
		return math.NaN(), math.NaN(), err, err
	}
	value := func(x []float64) float64 { return Func(h.Eval).At(Point(x)) }
	size := t.rules[0].expect(func(x []float64) float64 { return min(math.Abs(value(x)), 1e100) })
	if math.IsNaN(size) {
		return size, size, ErrUndefined, ErrUndefined
	}
	if size == 0 {
		size = 1
	}
	// Quadrature of the density f·w, for w = (1 + (h/size)²)^power, finds h's jumps
	// and tails as well as f's. Under it, h/w is bounded.
	moments := func(power float64) (mean, variance float64, err error) {
		weight := func(v float64) float64 { return math.Pow(math.Hypot(1, v/size), 2*power) }
		g, err := t.weighted(h, func(v float64) float64 { return 2 * power * math.Log(math.Hypot(1, v/size)) }).Integrate(ctx)
		if err != nil {
			return math.NaN(), math.NaN(), err
		}
		under := func(of func(v float64) float64) float64 {
			return g.rules[0].expect(func(x []float64) float64 { v := value(x); return of(v) / weight(v) })
		}
		total := under(func(float64) float64 { return 1 })
		if size >= 1e-3 && !(math.Abs(math.Log(total)+g.LogConstant-t.LogConstant) < 3*tolerance) {
			return math.NaN(), math.NaN(), ErrUnknown
		}
		ratio := math.Exp(g.LogConstant - t.LogConstant)
		mean = size * zeroIfTiny(g.Expect(func(x []float64) float64 { v := value(x); return v / weight(v) }, size/ratio)*ratio/size)
		if !num.Finite(mean) {
			return math.NaN(), math.NaN(), ErrUnknown
		}
		return mean, ratio * under(func(v float64) float64 { return (v - mean) * (v - mean) }), nil
	}
	mean, variance, varianceErr = moments(1)
	if varianceErr != nil {
		mean, _, meanErr = moments(0.5)
	}
	return mean, variance, meanErr, varianceErr
}

// weighted returns the density f·exp(logWeight(h)).
func (t *Integral) weighted(h *formula.Plane, logWeight func(v float64) float64) *Density {
	return &Density{
		Peaks: t.Peaks,
		maps:  t.maps,
		Log: func(dst, x, y []float64) {
			values := make([]float64, len(dst))
			h.Eval(values, x, y)
			t.Log(dst, x, y)
			for i, v := range values {
				values[i] = 0 // where f is 0, h need not be defined
				if dst[i] > math.Inf(-1) && num.Finite(v) {
					values[i] = logWeight(v)
				}
			}
			vec.Add(dst, dst, values)
		},
		landmarks: func(axis int, other float64) []float64 {
			return slices.Concat(typed(h).landmarks(axis, other), t.landmarks(axis, other))
		},
	}
}
