//go:build goexperiment.simd && amd64

package vec

import "simd/archsimd"

var almostOnes, minusTwos = splat(almostOne), splat(-2)

var mixSteps = [quadSize]uint64{mixStep, 2 * mixStep % (1 << 64), 3 * mixStep % (1 << 64), 4 * mixStep % (1 << 64)}

func each(n uint64) words { return archsimd.BroadcastUint64x4(n) }

// vectorSeed is Seed with Mix done a quad at a time.
func vectorSeed(g *Generator, key uint64) {
	keys, stride := each(key).Add(archsimd.LoadUint64x4(&mixSteps)), each(mixSteps[quadSize-1])
	by27, by30, by31 := each(27), each(30), each(31)
	first, second := each(mixFirst), each(mixSecond)
	for i := range uint(len(g.s) * lanes / quadSize) {
		z := multiply(keys.Xor(keys.ShiftRight(by30)).AsUint32x8(), first.AsUint32x8())
		z = multiply(z.Xor(z.ShiftRight(by27)).AsUint32x8(), second.AsUint32x8())
		z.Xor(z.ShiftRight(by31)).StoreSlice(g.s[i/2][i%2*quadSize:])
		keys = keys.Add(stride)
	}
	archsimd.ClearAVXUpperBits()
}

// multiply builds 64-bit products from 32-bit ones, which are all that AVX2 has.
func multiply(x, y archsimd.Uint32x8) words {
	cross := x.Mul(y.PermuteScalarsGrouped(1, 0, 3, 2))
	cross = cross.Add(cross.PermuteScalarsGrouped(1, 0, 3, 2))
	return x.MulEvenWiden(y).Add(cross.AsUint64x4().ShiftAllLeft(32))
}

// vectorRounds takes the lanes a quad at a time: all eight would need more
// registers than there are.
func vectorRounds(g *Generator, dst []float64) {
	one, shift := loadBits(&ones), load(&almostOnes)
	by12, by19, by41 := each(64-fractionBits), each(64-45), each(64-23)
	for lane := 0; lane < lanes; lane += quadSize {
		s0, s1 := archsimd.LoadUint64x4Slice(g.s[0][lane:]), archsimd.LoadUint64x4Slice(g.s[1][lane:])
		s2, s3 := archsimd.LoadUint64x4Slice(g.s[2][lane:]), archsimd.LoadUint64x4Slice(g.s[3][lane:])
		last := (*quad)(at(dst, len(dst)-lanes+lane))
		for d := firstQuad(dst[lane:]); ; d = nextQuad(nextQuad(d)) {
			sum := s0.Add(s3)
			word := sum.ShiftAllLeft(23).Or(sum.ShiftRight(by41)).Add(s0)
			s2, s3 = s2.Xor(s0), s3.Xor(s1)
			s0, s1, s2, s3 = s0.Xor(s3), s1.Xor(s2), s2.Xor(s1.ShiftAllLeft(17)), s3.ShiftAllLeft(45).Or(s3.ShiftRight(by19))
			word.ShiftRight(by12).Or(one).AsFloat64x4().Sub(shift).Store(d)
			if d == last {
				break
			}
		}
		s0.StoreSlice(g.s[0][lane:])
		s1.StoreSlice(g.s[1][lane:])
		s2.StoreSlice(g.s[2][lane:])
		s3.StoreSlice(g.s[3][lane:])
	}
	archsimd.ClearAVXUpperBits()
}

// boxMullerRows makes two passes, as a CPU overlaps short steps better than long ones.
func boxMullerRows(u []float64) {
	for i := 0; i < len(u); i += rowSize {
		r := (*row)(at(u, i))
		logQuads(&r[0], &r[0], &r[1])
	}
	for i := 0; i < len(u); i += rowSize {
		r := (*row)(at(u, i))
		for half := range 2 {
			sin, cos := sincos(load(&r[2+half]).Mul(load(&turnConst.full)))
			radius := load(&r[half]).Mul(load(&minusTwos)).Sqrt()
			radius.Mul(cos).Store(&r[half])
			radius.Mul(sin).Store(&r[2+half])
		}
	}
	archsimd.ClearAVXUpperBits()
}
