//go:build goexperiment.simd && amd64

package vec

import "simd/archsimd"

var (
	almostOnes, minusTwos = splat(almostOne), splat(-2)
	by12, by19, by41      = splatBits(64 - fractionBits), splatBits(64 - 45), splatBits(64 - 23)
)

// vectorRounds takes the lanes a quad at a time: all eight would need more
// registers than there are.
func vectorRounds(g *Generator, dst []float64) {
	out := quads(dst)
	one, shift := loadBits(&ones), load(&almostOnes)
	for half := range uint(lanes / quadSize) {
		state := func(word int) *[quadSize]uint64 { return (*[quadSize]uint64)(g.s[word][half*quadSize:]) }
		s0, s1 := archsimd.LoadUint64x4(state(0)), archsimd.LoadUint64x4(state(1))
		s2, s3 := archsimd.LoadUint64x4(state(2)), archsimd.LoadUint64x4(state(3))
		for i := half; i < uint(len(out)); i += lanes / quadSize {
			sum := s0.Add(s3)
			word := sum.ShiftAllLeft(23).Or(shiftRight(sum, &by41)).Add(s0)
			s2, s3 = s2.Xor(s0), s3.Xor(s1)
			s0, s1, s2, s3 = s0.Xor(s3), s1.Xor(s2), s2.Xor(s1.ShiftAllLeft(17)), s3.ShiftAllLeft(45).Or(shiftRight(s3, &by19))
			shiftRight(word, &by12).Or(one).AsFloat64x4().Sub(shift).Store(&out[i])
		}
		s0.Store(state(0))
		s1.Store(state(1))
		s2.Store(state(2))
		s3.Store(state(3))
	}
	archsimd.ClearAVXUpperBits()
}

func boxMullerRows(u []float64) {
	for i := range len(u) / rowSize {
		radii := rowOf(u, i)[:2]
		logQuads(radii, radii)
	}
	for i := range len(u) / rowSize {
		u := rowOf(u, i)
		for half := range 2 {
			sin, cos := sincos(load(&u[2+half]).Mul(load(&turnConst.full)))
			radius := load(&u[half]).Mul(load(&minusTwos)).Sqrt()
			radius.Mul(cos).Store(&u[half])
			radius.Mul(sin).Store(&u[2+half])
		}
	}
	archsimd.ClearAVXUpperBits()
}
