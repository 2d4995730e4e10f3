// Package plane gives exact answers beyond one dimension, by quadrature: for a
// formula in x and y, and for a log-concave density in a few dimensions.
package plane

import (
	"errors"
	"fmt"
)

// Point is (x, y). An index into it is an axis.
type Point [2]float64

func (p Point) String() string { return fmt.Sprintf("(%.4g, %.4g)", p[0]+0, p[1]+0) }

// plus returns p + k·v.
func (p Point) plus(k float64, v Point) Point { return Point{p[0] + k*v[0], p[1] + k*v[1]} }

// Func sets dst to the logarithm of a function at each (x, y). dst must not overlap them.
type Func func(dst, x, y []float64)

// At returns the logarithm at one point.
func (f Func) At(p Point) float64 {
	v := []float64{0, p[0], p[1]}
	f(v[:1], v[1:2], v[2:])
	return v[0]
}

// The reasons why a function is no density that can be worked with.
var (
	ErrZero      = errors.New("it is zero wherever carlo looked")
	ErrDiverges  = errors.New("it is not integrable: the volume under it keeps growing as far out as carlo can follow it")
	ErrUnknown   = errors.New("carlo cannot tell the volume under it")
	ErrNegative  = errors.New("it is negative")
	ErrUndefined = errors.New("it is undefined")
)
