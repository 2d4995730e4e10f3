package dist

import (
	"errors"
	"fmt"
	"math"

	"carlo/engine/exact"
	"carlo/engine/vec"
)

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
	u := &computed{text: fmt.Sprintf("log of %s", d), doubt: Doubt(d), support: Interval{Lo: logOf(d.Support().Lo), Hi: logOf(d.Support().Hi)}}
	for _, x := range append(landmarksOf(d), QuantileAt(d, 0.5)) {
		if x > 0 {
			u.marks = append(u.marks, logOf(x))
		}
	}
	u.kernel = func(dst, logX []float64, support Interval) {
		inChunks(dst, logX, func(dst, logX, x []float64) {
			vec.Exp(x, logX)
			d.LogDensities(dst, x)
			vec.Add(dst, dst, logX)
		})
		support.confine(dst, logX)
	}
	if err := u.measure(exact.Integrate(exact.Positive(u.LogDensities), u.support.anchors(u.marks))); err != nil {
		return nil, errors.New("the target has a pole or a spike that is too sharp to compute with on the log scale")
	}
	return u, nil
}
