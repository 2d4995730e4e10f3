package dist

import (
	"errors"
	"fmt"
	"sync"

	"carlo/engine/exact"
)

// Univariate is no longer needed: a Density is a Target.
type Univariate struct{ Density }

func (*named) Dim() int                            { return 1 }
func (d *named) LogDensity(x []float64) float64    { return LogAt(d, x[0]) }
func (*mixture) Dim() int                          { return 1 }
func (d *mixture) LogDensity(x []float64) float64  { return LogAt(d, x[0]) }
func (*scaled) Dim() int                           { return 1 }
func (d *scaled) LogDensity(x []float64) float64   { return LogAt(d, x[0]) }
func (*computed) Dim() int                         { return 1 }
func (d *computed) LogDensity(x []float64) float64 { return LogAt(d, x[0]) }
func (*discrete) Dim() int                         { return 1 }
func (d *discrete) LogDensity(x []float64) float64 { return LogAt(d, x[0]) }

// FromTarget returns a Target of one continuous parameter as a Density on support.
// marks are places where it is known to have mass.
func FromTarget(name string, f Target, support Interval, marks []float64) (Density, error) {
	copies := sync.Pool{New: func() any { return Clone(f) }}
	d := &computed{text: name, support: support}
	d.kernel = func(dst, x []float64, support Interval) {
		own := copies.Get().(Target)
		for i := range dst {
			dst[i] = own.LogDensity(x[i : i+1])
		}
		copies.Put(own)
		support.confine(dst, x)
	}
	err := errZero
	if !support.empty() {
		err = d.measure(exact.Integrate(exact.Positive(d.LogDensities), support.anchors(marks)))
	}
	if errors.Is(err, ErrDiverges) {
		return nil, errors.New("the posterior is improper: give its parameter a proper prior")
	} else if err != nil {
		return nil, fmt.Errorf("the posterior is no density on %s: %w", support, err)
	}
	return d, nil
}
