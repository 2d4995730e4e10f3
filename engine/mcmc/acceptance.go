package mcmc

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/dist"
	"carlo/engine/vec"
)

// WalkAcceptance returns the long-run share of its proposals θ′ ~ N(θ, step²)
// that a chain on f accepts. A jump of δ succeeds with chance
// ∫ min(f(θ), f(θ+δ)) dθ, and that is averaged over δ.
func WalkAcceptance(f dist.Density, step float64) float64 {
	o := newOverlap(f)
	// The overlap changes on the scale of f's peaks, and δ's density on that of
	// step, so the pieces of the integral shrink geometrically to below both.
	jumps := distuv.Normal{Sigma: step}
	finest := min(step, o.marks[marks/2+1]-o.marks[marks/2])
	total := 0.0
	for hi, pieces := 7*step, 0; hi > 0; pieces++ {
		lo := hi / 1.5
		if hi < finest || pieces > 100 {
			lo = 0
		}
		total += quad.Fixed(func(jump float64) float64 { return 2 * jumps.Prob(jump) * o.at(jump) }, lo, hi, 6, quad.Legendre{}, 0)
		hi = lo
	}
	return total
}

// marks is the number of quantiles between which f is taken to be smooth.
const marks = 64

// overlap compares f with copies of itself that are shifted.
type overlap struct {
	f                       dist.Density
	marks                   []float64
	x, shifted, here, there []float64
}

func newOverlap(f dist.Density) *overlap {
	o := &overlap{f: f, marks: make([]float64, marks)}
	for i := range o.marks {
		o.marks[i] = distuv.UnitNormal.CDF(12 * ((float64(i)+0.5)/marks - 0.5))
	}
	f.Quantile(o.marks, o.marks)
	for _, s := range []*[]float64{&o.x, &o.shifted, &o.here, &o.there} {
		*s = make([]float64, 2*marks)
	}
	return o
}

// compare sets here and there to log f at the first n of x, and a jump beyond them.
func (o *overlap) compare(n int, jump float64) {
	vec.Affine(o.shifted[:n], 1, o.x, jump)
	o.f.LogDensities(o.here[:n], o.x[:n])
	o.f.LogDensities(o.there[:n], o.shifted[:n])
}

// at adds up the lower of the two densities, from the CDF, between their crossings.
func (o *overlap) at(jump float64) float64 {
	copy(o.x, o.marks)
	vec.Affine(o.x[marks:], 1, o.marks, -jump)
	slices.Sort(o.x)
	o.compare(2*marks, jump)
	var brackets []dist.Interval
	rising := true // far to the left, f(θ) is the lower
	for i, x := range o.x {
		if now := o.here[i] < o.there[i]; now != rising {
			brackets, rising = append(brackets, dist.Interval{Lo: o.x[max(i-1, 0)], Hi: x}), now
		}
	}
	if rising {
		brackets = append(brackets, dist.Interval{Lo: o.x[2*marks-1], Hi: o.x[2*marks-1]})
	}
	// Each crossing ends a stretch of one density and starts one of the other.
	total := 1.0
	for i, bracket := range brackets {
		x := o.crossing(bracket, jump, i%2 == 0)
		total += float64(1-2*(i%2)) * (o.f.CDF(x) - o.f.CDF(x+jump))
	}
	return math.Max(total, 0)
}

// crossing narrows a bracket, sixteenfold at a time, to where f(θ) < f(θ+δ) stops being `rising`.
func (o *overlap) crossing(v dist.Interval, jump float64, rising bool) float64 {
	const parts = 16
	for range 6 {
		width := (v.Hi - v.Lo) / parts
		for i := range parts {
			o.x[i] = v.Lo + float64(i+1)*width
		}
		o.compare(parts, jump)
		i := 0
		for i < parts-1 && (o.here[i] < o.there[i]) == rising {
			i++
		}
		v = dist.Interval{Lo: o.x[i] - width, Hi: o.x[i]}
	}
	return (v.Lo + v.Hi) / 2
}

// NormalWalk returns, for steps θ′ ~ N(θ, step²·I) on N(0, I) in d dimensions,
// the long-run acceptance rate and the mean square of an iteration's move in one
// coordinate. A jump of length L succeeds with chance 2Φ(−L/2).
func NormalWalk(d int, step float64) (acceptance, squareMove float64) {
	length, centre := distuv.Chi{K: float64(d)}, math.Sqrt(float64(d))
	const nodes = 48
	var r, weights [nodes]float64
	// The jumps that succeed are shorter than the rest by about this factor.
	shrink := 1 / math.Hypot(1, step/2)
	quad.Legendre{}.FixedLocations(r[:], weights[:], shrink*max(centre-6, 0), shrink*(centre+6))
	for i, weight := range weights {
		jump := step * r[i]
		chance := weight * length.Prob(r[i]) * 2 * distuv.UnitNormal.CDF(-jump/2)
		acceptance, squareMove = acceptance+chance, squareMove+chance*jump*jump/float64(d)
	}
	return acceptance, squareMove
}
