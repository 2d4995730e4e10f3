//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
)

// apply sets dst to f(x). The last few elements go through the same code as
// the others, padded to a quad with copies.
func apply(f function, dst, x []float64) {
	whole := len(dst) &^ (quadSize - 1)
	if whole > 0 {
		applyQuads(f, quads(dst), quads(x))
	}
	if last := len(dst) - 1; whole <= last {
		second := min(whole+1, last)
		var pair archsimd.Float64x2
		var rest [1]quad
		broadcast(x[last]).SetLo(pair.SetElem(0, x[whole]).SetElem(1, x[second])).Store(&rest[0])
		applyQuads(f, rest[:], rest[:])
		dst[last], dst[second], dst[whole] = rest[0][2], rest[0][1], rest[0][0]
	}
}

func applyQuads(f function, dst, x []quad) {
	switch f {
	case exponential:
		expQuads(dst, x)
	case logarithm:
		logQuads(dst, x)
	case sine, cosine:
		sinusoidQuads(f, dst, x)
	case tangent:
		tanQuads(dst, x)
	}
	archsimd.ClearAVXUpperBits()
}

var by1, by52 = splatBits(1), splatBits(fractionBits)

var expConst = struct{ log2E, rounder, ln2Hi, ln2Lo, e0, e2, e4, o1, o3, o5, half, normal, zero, inf quad }{
	splat(math.Log2E), splat(rounder + 1), splat(-ln2Hi), splat(-ln2Lo),
	splat(expE0), splat(expE2), splat(expE4), splat(expO1), splat(expO3), splat(expO5),
	splat(0.5), splat(expNormal), splat(expZero), splat(expInf),
}

func expQuads(dst, x []quad) {
	c := &expConst
	dst = dst[:len(x)]
	for i := range x {
		v := load(&x[i])
		rounded := load(&c.log2E).MulAdd(v, load(&c.rounder)) // k + 1 in the low bits
		k := rounded.Sub(load(&c.rounder))
		r := k.MulAdd(load(&c.ln2Lo), load(&c.ln2Hi).MulAdd(k, v))
		z := r.Mul(r)
		even := z.Add(load(&c.e4)).MulAdd(z, load(&c.e2)).MulAdd(z, load(&c.e0))
		odd := load(&c.o5).MulAdd(z, load(&c.o3)).MulAdd(z, load(&c.o1)).Mul(r)
		half := odd.Div(even.Sub(odd)).Add(load(&c.half))
		if abs(v).LessEqual(load(&c.normal)).ToBits() == allSet {
			half.AsUint64x4().Add(rounded.AsUint64x4().ShiftAllLeft(fractionBits)).AsFloat64x4().Store(&dst[i])
			continue
		}
		// 2ᵏ⁺¹ may be out of range, so multiply by it in two halves.
		first := shiftRight(rounded.AsUint64x4(), &by1)
		second := rounded.AsUint64x4().Sub(first)
		nonzero := v.GreaterEqual(load(&c.zero)).Or(v.IsNaN())
		y := where(nonzero, half).Mul(powerOfTwo(first)).Mul(powerOfTwo(second))
		load(&infinities).Merge(where(nonzero, y), v.Greater(load(&c.inf))).Store(&dst[i])
	}
}

// powerOfTwo returns 2ᵏ for the k in the low 12 bits.
func powerOfTwo(k words) floats {
	return k.ShiftAllLeft(fractionBits).Add(loadBits(&ones)).AsFloat64x4()
}

// The series is negated, as there is no fused multiply and subtract.
var logConst = struct{ toOne, fraction, rootHalf, bias, minusOne, ln2, c1, c2, c3, c4, c5, c6, c7, min, max, scale, shift, nan quad }{
	splatBits(oneBits - rootHalfBits), splatBits(fractionMask), splatBits(rootHalfBits),
	splat(rounder + exponentBias), splat(-1), splat(math.Ln2),
	splat(-log1), splat(-log2), splat(-log3), splat(-log4), splat(-log5), splat(-log6), splat(-log7),
	splat(minNormal), splat(math.MaxFloat64), splat(1 << subnormalShift), splat(subnormalShift), splat(math.NaN()),
}

func logQuads(dst, x []quad) {
	c := &logConst
	dst = dst[:len(x)]
	for i := range x {
		v, bias := load(&x[i]), load(&c.bias)
		if within(v, load(&c.min), load(&c.max)).ToBits() != allSet {
			// The fraction is always finite, so the bias can carry ±Inf and NaN to the result.
			var zero floats
			small, infinite := v.Less(load(&c.min)), load(&infinities)
			bias = bias.Add(where(small, load(&c.shift)))
			bias = bias.Add(where(v.Equal(zero), infinite)).Sub(where(v.Equal(infinite), infinite))
			bias = bias.Merge(load(&c.nan), v.GreaterEqual(zero))
			v = v.Mul(load(&c.scale)).Merge(v, small)
		}
		b := v.AsUint64x4().Add(loadBits(&c.toOne))
		k := shiftRight(b, &by52).Or(loadBits(&rounders)).AsFloat64x4().Sub(bias)
		m := b.And(loadBits(&c.fraction)).Add(loadBits(&c.rootHalf)).AsFloat64x4()
		f := m.Add(load(&c.minusOne))
		s := f.Div(load(&c.minusOne).Sub(m))
		z := s.Mul(s)
		w := z.Mul(z)
		odd := load(&c.c7).MulAdd(w, load(&c.c5)).MulAdd(w, load(&c.c3)).MulAdd(w, load(&c.c1))
		even := load(&c.c6).MulAdd(w, load(&c.c4)).MulAdd(w, load(&c.c2)).MulAdd(w, f)
		odd.MulAdd(z, even).MulAdd(s, k.MulAdd(load(&c.ln2), f)).Store(&dst[i])
	}
}
