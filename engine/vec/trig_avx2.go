//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
)

// x = k·π/2 + r with |r| ≤ π/4.
var turnConst = struct{ perRadian, hi, mid, lo, limit, sign, full quad }{
	perRadian: splat(2 / math.Pi), hi: splat(-halfPiHi), mid: splat(-halfPiMid), lo: splat(-halfPiLo),
	limit: splat(trigLimit), sign: splatBits(signBit), full: splat(2 * math.Pi),
}

// Series in r², highest power first and without the final 1.
var (
	// (sin r)/r and cos r to 2⁻⁵⁸: the minimax coefficients of Sun's fdlibm.
	sinSeries = [...]quad{
		splat(1.58969099521155010221e-10), splat(-2.50507602534068634195e-08), splat(2.75573137070700676789e-06),
		splat(-1.98412698298579493134e-04), splat(8.33333333332248946124e-03), splat(-1.66666666666666324348e-01),
	}
	cosSeries = [...]quad{
		splat(-1.13596475577881948265e-11), splat(2.08757232129817482790e-09), splat(-2.75573143513906633035e-07),
		splat(2.48015872894767294178e-05), splat(-1.38888888888741095749e-03), splat(4.16666666666666019037e-02), splat(-0.5),
	}
	// (tan r)/r as a ratio: Lambert's continued fraction, cut after nine terms.
	tanAbove = [...]quad{splat(1.0 / 34459425), splat(-2.0 / 69615), splat(1.0 / 255), splat(-7.0 / 51)}
	tanBelow = [...]quad{splat(1.0 / 765765), splat(-4.0 / 9945), splat(7.0 / 255), splat(-8.0 / 17)}
)

// roundTurns returns k + rounder, which has k in its low bits.
func roundTurns(x floats) floats { return load(&turnConst.perRadian).MulAdd(x, load(&rounders)) }

// remainder returns x − k·π/2.
func remainder(x, k floats) floats {
	return k.MulAdd(load(&turnConst.lo), load(&turnConst.mid).MulAdd(k, load(&turnConst.hi).MulAdd(k, x)))
}

// cubic evaluates in z the first four coefficients of a series.
func cubic(c []quad, z floats) floats {
	return load(&c[0]).MulAdd(z, load(&c[1])).MulAdd(z, load(&c[2])).MulAdd(z, load(&c[3]))
}

// oddSign returns a sign bit that is set where k is odd.
func oddSign(k words) words { return k.ShiftAllLeft(63) }

func negative(signs words) flags { return archsimd.Int64x4{}.Greater(signs.AsInt64x4()) }

func flip(x floats, signs words) floats { return x.AsUint64x4().Xor(signs).AsFloat64x4() }

func sincos(x floats) (sin, cos floats) {
	rounded := roundTurns(x)
	r := remainder(x, rounded.Sub(load(&rounders)))
	z := r.Mul(r)
	s := cubic(sinSeries[:], z).MulAdd(z, load(&sinSeries[4])).MulAdd(z, load(&sinSeries[5]))
	c := cubic(cosSeries[:], z).MulAdd(z, load(&cosSeries[4])).MulAdd(z, load(&cosSeries[5]))
	s = s.MulAdd(z, load(&ones)).Mul(r)
	c = c.MulAdd(z, load(&cosSeries[6])).MulAdd(z, load(&ones))

	// A quarter turn takes (sin, cos) to (cos, −sin); a half turn negates both.
	odd := oddSign(rounded.AsUint64x4())
	half := rounded.AsUint64x4().ShiftAllLeft(62).And(loadBits(&turnConst.sign))
	swap := negative(odd)
	return flip(c.Merge(s, swap), half), flip(s.Merge(c, swap), half.Xor(odd))
}

func sinusoidQuads(f function, d, p, last *quad) {
	for ; ; d, p = nextQuad(d), nextQuad(p) {
		y, cos := sincos(load(p))
		if f == cosine {
			y = cos
		}
		if anyFar(load(p)) {
			storeFar(f, d, p, y)
		} else {
			y.Store(d)
		}
		if d == last {
			return
		}
	}
}

func tanQuads(d, p, last *quad) {
	for ; ; d, p = nextQuad(d), nextQuad(p) {
		v := load(p)
		rounded := roundTurns(v)
		r := remainder(v, rounded.Sub(load(&rounders)))
		z := r.Mul(r)
		above := cubic(tanAbove[:], z).MulAdd(z, load(&ones)).Mul(r)
		below := cubic(tanBelow[:], z).MulAdd(z, load(&ones))
		odd := oddSign(rounded.AsUint64x4())
		swap := negative(odd)
		y := flip(below.Merge(above, swap).Div(above.Merge(below, swap)), odd)
		if anyFar(v) {
			storeFar(tangent, d, p, y)
		} else {
			y.Store(d)
		}
		if d == last {
			return
		}
	}
}

// anyFar lets NaN pass, as the arithmetic carries it through.
func anyFar(x floats) bool { return abs(x).Greater(load(&turnConst.limit)).ToBits() != 0 }

// storeFar stores y, mended wherever x is past trigLimit. Inlined, its scalar
// work could be moved in among the caller's vector work.
//
//go:noinline
func storeFar(f function, dst, x *quad, y floats) {
	var args quad
	load(x).Store(&args)
	y.Store(dst)
	archsimd.ClearAVXUpperBits()
	for i, v := range &args {
		if math.Abs(v) > trigLimit {
			dst[i] = libraryTrig(f, v)
		}
	}
}
