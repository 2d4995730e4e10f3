//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

// Rules for vector code, each of which the compiler leaves to us:
//   - Keep to AVX2 and FMA. Many archsimd methods need AVX-512, and say so only
//     in their comments.
//   - Let no SSE instruction run before ClearAVXUpperBits: it can cost 100 ns.
//     Scalar float arithmetic and copies of arrays are SSE, and so is part of
//     ShiftAllRight; use ShiftRight.
//   - Load constants before a loop, as far as the 15 registers go.
var vectorised = archsimd.X86.AVX2() && archsimd.X86.FMA()

type (
	quad   = [quadSize]float64
	row    = [rowSize / quadSize]quad
	floats = archsimd.Float64x4
	words  = archsimd.Uint64x4
	flags  = archsimd.Mask64x4
)

// allSet is ToBits of four flags that all hold.
const allSet = 1<<quadSize - 1

// Constants are kept as quads, since a load is cheaper than a broadcast.
var (
	ones       = splat(1)
	infinities = splat(math.Inf(1))
	rounders   = splat(rounder)
	magnitudes = splatBits(signBit - 1)
)

func splat(c float64) quad    { return quad{c, c, c, c} }
func splatBits(b uint64) quad { return splat(math.Float64frombits(b)) }

// Loops walk a pointer from first to last, which costs half as much as an
// index. Nothing is checked here: the exported functions check lengths, and
// call vector code only when there is a whole quad or row for it.

const floatBytes = 8

func at(x []float64, i int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(x)), i*floatBytes)
}

func firstQuad(x []float64) *quad { return (*quad)(unsafe.Pointer(unsafe.SliceData(x))) }
func lastQuad(x []float64) *quad  { return (*quad)(at(x, len(x)&^(quadSize-1)-quadSize)) }
func nextQuad(q *quad) *quad      { return (*quad)(unsafe.Add(unsafe.Pointer(q), unsafe.Sizeof(*q))) }

func firstRow(x []float64) *row { return (*row)(unsafe.Pointer(unsafe.SliceData(x))) }
func lastRow(x []float64) *row  { return (*row)(at(x, len(x)&^(rowSize-1)-rowSize)) }
func nextRow(r *row) *row       { return (*row)(unsafe.Add(unsafe.Pointer(r), unsafe.Sizeof(*r))) }

func load(q *quad) floats        { return archsimd.LoadFloat64x4(q) }
func loadBits(q *quad) words     { return archsimd.LoadFloat64x4(q).AsUint64x4() }
func broadcast(c float64) floats { return archsimd.BroadcastFloat64x4(c) }

func abs(x floats) floats { return x.AsUint64x4().And(loadBits(&magnitudes)).AsFloat64x4() }

// where returns x where f holds, and 0 elsewhere.
func where(f flags, x floats) floats { return x.AsInt64x4().And(f.ToInt64x4()).AsFloat64x4() }

func within(x, lo, hi floats) flags { return x.GreaterEqual(lo).And(x.LessEqual(hi)) }

// apply sets dst to f(x). The last few elements go through the same code as
// the others, padded to a quad with copies.
func apply(f function, dst, x []float64) {
	var rest quad
	d, p, last := &rest, &rest, &rest
	n := len(dst)
	switch {
	case n == 0:
		return
	case n < quadSize:
		var pair archsimd.Float64x2
		broadcast(x[n-1]).SetLo(pair.SetElem(0, x[0]).SetElem(1, x[n/2])).Store(&rest)
	default:
		d, p, last = firstQuad(dst), firstQuad(x), lastQuad(dst)
	}
	switch f {
	case exponential:
		expQuads(d, p, last)
	case logarithm:
		logQuads(d, p, last)
	case sine, cosine:
		sinusoidQuads(f, d, p, last)
	case tangent:
		tanQuads(d, p, last)
	}
	archsimd.ClearAVXUpperBits()
	if n < quadSize {
		dst[n-1], dst[n/2], dst[0] = rest[2], rest[1], rest[0]
	} else if whole := n &^ (quadSize - 1); whole < n {
		apply(f, dst[whole:], x[whole:])
	}
}
