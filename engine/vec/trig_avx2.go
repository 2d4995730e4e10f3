//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
)

var (
	turnConst = struct{ perRadian, hi, mid, lo, limit, sign, full quad }{
		splat(2 / math.Pi), splat(-halfPiHi), splat(-halfPiMid), splat(-halfPiLo),
		splat(trigLimit), splatBits(signBit), splat(2 * math.Pi),
	}
	sinConst = [...]quad{splat(sin13), splat(sin11), splat(sin9), splat(sin7), splat(sin5), splat(sin3)}
	cosConst = [...]quad{splat(cos14), splat(cos12), splat(cos10), splat(cos8), splat(cos6), splat(cos4), splat(-0.5)}
	tanAbove = [...]quad{splat(tanP9), splat(tanP7), splat(tanP5), splat(tanP3)}
	tanBelow = [...]quad{splat(tanQ8), splat(tanQ6), splat(tanQ4), splat(tanQ2)}
)

// roundTurns returns k + rounder, which has k in its low bits.
func roundTurns(x floats) floats { return load(&turnConst.perRadian).MulAdd(x, load(&rounders)) }

// remainder returns x − k·π/2.
func remainder(x, k floats) floats {
	return k.MulAdd(load(&turnConst.lo), load(&turnConst.mid).MulAdd(k, load(&turnConst.hi).MulAdd(k, x)))
}

// cubic evaluates in z the four coefficients c, highest first.
func cubic(c *[4]quad, z floats) floats {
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
	s := cubic((*[4]quad)(sinConst[:]), z).MulAdd(z, load(&sinConst[4])).MulAdd(z, load(&sinConst[5]))
	c := cubic((*[4]quad)(cosConst[:]), z).MulAdd(z, load(&cosConst[4])).MulAdd(z, load(&cosConst[5]))
	s = s.MulAdd(z, load(&ones)).Mul(r)
	c = c.MulAdd(z, load(&cosConst[6])).MulAdd(z, load(&ones))

	// A quarter turn takes (sin, cos) to (cos, −sin); a half turn negates both.
	quarter := oddSign(rounded.AsUint64x4())
	half := rounded.AsUint64x4().ShiftAllLeft(62).And(loadBits(&turnConst.sign))
	swap := negative(quarter)
	return flip(c.Merge(s, swap), half), flip(s.Merge(c, swap), half.Xor(quarter))
}

func sinusoidQuads(f function, dst, x []quad) {
	dst = dst[:len(x)]
	for i := range x {
		y, cos := sincos(load(&x[i]))
		if f == cosine {
			y = cos
		}
		if anyFar(load(&x[i])) {
			storeFar(f, &dst[i], &x[i], y)
			continue
		}
		y.Store(&dst[i])
	}
}

func tanQuads(dst, x []quad) {
	dst = dst[:len(x)]
	for i := range x {
		v := load(&x[i])
		rounded := roundTurns(v)
		r := remainder(v, rounded.Sub(load(&rounders)))
		z := r.Mul(r)
		p := cubic(&tanAbove, z).MulAdd(z, load(&ones)).Mul(r)
		q := cubic(&tanBelow, z).MulAdd(z, load(&ones))
		quarter := oddSign(rounded.AsUint64x4())
		swap := negative(quarter)
		y := flip(q.Merge(p, swap).Div(p.Merge(q, swap)), quarter)
		if anyFar(v) {
			storeFar(tangent, &dst[i], &x[i], y)
			continue
		}
		y.Store(&dst[i])
	}
}

// anyFar lets NaN pass, as the arithmetic carries it through.
func anyFar(x floats) bool { return abs(x).Greater(load(&turnConst.limit)).ToBits() != 0 }

// storeFar stores y, mended wherever x is past trigLimit.
func storeFar(f function, dst, x *quad, y floats) {
	args := *x
	y.Store(dst)
	archsimd.ClearAVXUpperBits()
	for i, v := range args {
		if math.Abs(v) > trigLimit {
			dst[i] = farTrig(f, v)
		}
	}
}
