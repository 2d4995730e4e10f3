package plane

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/num"
	"carlo/engine/vec"
)

// Marginal is the distribution of one coordinate.
type Marginal struct {
	// Density is given at the places At, which rise. Do not change them.
	At, Density []float64

	mass []float64
	// below is the share of the mass that lies below each of the places fine.
	fine, below []float64
	sinhMap
}

// Moment returns E|x − about|^power. It is +Inf if there is none, and NaN if
// the tails fall too slowly to tell.
func (m Marginal) Moment(power, about float64) float64 {
	var sum, near, far float64
	for i, x := range m.At {
		term := m.mass[i] * math.Pow(math.Abs(x-about), power)
		if t := math.Abs(m.t(x)); t > farTail {
			far += term
		} else if t > nearTail {
			near += term
		}
		sum += term
	}
	switch {
	case far < tolerance*sum && near < 0.05*sum:
		return sum
	case far > 0.97*near && m.reachesHorizon():
		return math.Inf(1)
	}
	return math.NaN()
}

// reachesHorizon tells a tail that goes on from a lump of mass far away.
func (m Marginal) reachesHorizon() bool { return m.Density[0] > 0 || m.Density[len(m.At)-1] > 0 }

// Mean is NaN if there is none, or if carlo cannot tell.
func (m Marginal) Mean() float64 {
	spread := m.Moment(1, m.centre)
	if !num.Finite(spread) {
		return math.NaN()
	}
	if mean := vec.Dot(m.At, m.mass) / vec.Sum(m.mass); math.Abs(mean) > 10*aim*spread {
		return mean
	}
	return 0
}

// SD is +Inf if the variance is infinite, and NaN if carlo cannot tell.
func (m Marginal) SD() float64 {
	if about := m.Moment(2, m.centre); !num.Finite(about) {
		return about
	}
	return math.Sqrt(m.Moment(2, m.Mean()))
}

// accumulate works out the CDF. The density is smooth within each run of so many places.
func (m *Marginal) accumulate(run int) {
	const parts = 8
	m.fine, m.below = []float64{m.At[0]}, []float64{0}
	for i := 1; i < len(m.At); i++ {
		lo, hi := m.At[i-1], m.At[i]
		// A cubic through the nearest four places of the run gives the density between two.
		first := min(max(i-2, i/run*run), i/run*run+run-4)
		for part := 0.0; part < parts && i%run > 0 && lo < hi; part++ {
			density := lagrange(m.At[first:first+4], m.Density[first:first+4], lo+(hi-lo)*(part+0.5)/parts)
			if !(density > 0 && density < 2*max(m.Density[i-1], m.Density[i])) {
				density = min(m.Density[i-1], m.Density[i])
			}
			m.fine, m.below = append(m.fine, lo+(hi-lo)*(part+1)/parts), append(m.below, m.below[len(m.below)-1]+density*(hi-lo)/parts)
		}
	}
	floats.Scale(1/m.below[len(m.below)-1], m.below)
}

// lagrange returns the polynomial through the points (x, y), at t.
func lagrange(x, y []float64, t float64) (sum float64) {
	for i := range x {
		above, below := y[i], 1.0
		for j := range x {
			if j != i {
				above, below = above*(t-x[j]), below*(x[i]-x[j])
			}
		}
		sum += above / below
	}
	return sum
}

// Quantile returns the place below which a share u of the mass lies, to about a thousandth of the sd.
func (m Marginal) Quantile(u float64) float64 {
	i := min(max(sort.SearchFloat64s(m.below, u), 1), len(m.below)-1)
	share := (u - m.below[i-1]) / max(m.below[i]-m.below[i-1], 1e-300)
	return m.fine[i-1] + (m.fine[i]-m.fine[i-1])*min(share, 1)
}
