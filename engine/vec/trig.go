package vec

import "math"

// x = k·π/2 + r with |r| ≤ π/4. The first two parts of π/2 are short, so that
// their products with k are exact up to trigLimit; package math does the rest.
const (
	halfPiHi  = 0x1.921fb544p0
	halfPiMid = 0x1.0b4611a6p-34
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
	trigLimit = 1 << 20
)

// The minimax coefficients of Sun's fdlibm, good to 2⁻⁵⁸ for |r| ≤ π/4.
const (
	sin3, cos4   = -1.66666666666666324348e-01, 4.16666666666666019037e-02
	sin5, cos6   = 8.33333333332248946124e-03, -1.38888888888741095749e-03
	sin7, cos8   = -1.98412698298579493134e-04, 2.48015872894767294178e-05
	sin9, cos10  = 2.75573137070700676789e-06, -2.75573143513906633035e-07
	sin11, cos12 = -2.50507602534068634195e-08, 2.08757232129817482790e-09
	sin13, cos14 = 1.58969099521155010221e-10, -1.13596475577881948265e-11
)

// Lambert's continued fraction for tan r, cut after nine terms, is
//
//	(r + tanP3·r³ + … + tanP9·r⁹) / (1 + tanQ2·r² + … + tanQ8·r⁸).
const (
	tanP3, tanQ2 = -7.0 / 51, -8.0 / 17
	tanP5, tanQ4 = 1.0 / 255, 7.0 / 255
	tanP7, tanQ6 = -2.0 / 69615, -4.0 / 9945
	tanP9, tanQ8 = 1.0 / 34459425, 1.0 / 765765
)

// Sin sets dst to sin x.
func Sin(dst, x []float64) { trig(sine, dst, x) }

// Cos sets dst to cos x.
func Cos(dst, x []float64) { trig(cosine, dst, x) }

// Tan sets dst to tan x.
func Tan(dst, x []float64) { trig(tangent, dst, x) }

func trig(f function, dst, x []float64) {
	x = x[:len(dst)]
	if vectorised {
		apply(f, dst, x)
		return
	}
	for i, v := range x {
		if near := v >= -trigLimit && v <= trigLimit; !near {
			dst[i] = farTrig(f, v)
			continue
		}
		r, k := quarterTurns(v)
		if f == tangent {
			z := r * r
			p := r * (1 + z*(tanP3+z*(tanP5+z*(tanP7+z*tanP9))))
			q := 1 + z*(tanQ2+z*(tanQ4+z*(tanQ6+z*tanQ8)))
			ratio := [...]float64{p, q, -p}
			dst[i] = ratio[k&1] / ratio[k&1+1]
			continue
		}
		dst[i] = turnedSine(nearSin(r), nearCos(r), k+bit(f == cosine))
	}
}

// quarterTurns returns r and, in its low bits, k.
func quarterTurns(x float64) (r float64, k uint64) {
	rounded := x*(2/math.Pi) + rounder
	turns := rounded - rounder
	return x - turns*halfPiHi - turns*halfPiMid - turns*halfPiLo, math.Float64bits(rounded)
}

func nearSin(r float64) float64 {
	z := r * r
	w := z * z
	return r * (1 + (z*(sin3+w*(sin7+w*sin11)) + w*(sin5+w*(sin9+w*sin13))))
}

func nearCos(r float64) float64 {
	z := r * r
	w := z * z
	return 1 + (z*(-0.5+w*(cos6+w*(cos10+w*cos14))) + w*(cos4+w*(cos8+w*cos12)))
}

// turnedSine returns sin(r + k·π/2) from sin r and cos r, without a branch.
func turnedSine(sin, cos float64, k uint64) float64 {
	return [...]float64{sin, cos, -sin, -cos}[k&3]
}

func farTrig(f function, x float64) float64 {
	switch f {
	case sine:
		return math.Sin(x)
	case cosine:
		return math.Cos(x)
	default:
		return math.Tan(x)
	}
}
