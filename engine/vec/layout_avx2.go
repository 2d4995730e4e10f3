//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

// Vector code keeps to AVX2 and FMA: many archsimd methods need AVX-512, and
// say so only in their comments. It clears the registers' upper halves before
// scalar code runs, which some CPUs would otherwise slow down badly.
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

// rowOf returns row i of x, unchecked: the exported functions check lengths.
func rowOf(x []float64, i int) *row {
	return (*row)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(x)), i*int(unsafe.Sizeof(row{}))))
}

// quads returns the whole quads of x.
func quads(x []float64) []quad {
	return unsafe.Slice((*quad)(unsafe.Pointer(unsafe.SliceData(x))), len(x)/quadSize)
}

func load(q *quad) floats        { return archsimd.LoadFloat64x4(q) }
func loadBits(q *quad) words     { return archsimd.LoadFloat64x4(q).AsUint64x4() }
func broadcast(c float64) floats { return archsimd.BroadcastFloat64x4(c) }

// shiftRight shifts by the counts in n. ShiftAllRight would fetch its count
// with an SSE instruction, which among AVX ones makes a loop 100 times slower.
func shiftRight(x words, n *quad) words { return x.ShiftRight(loadBits(n)) }

func abs(x floats) floats { return x.AsUint64x4().And(loadBits(&magnitudes)).AsFloat64x4() }

// where returns x where f holds, and 0 elsewhere.
func where(f flags, x floats) floats { return x.AsInt64x4().And(f.ToInt64x4()).AsFloat64x4() }

func within(x, lo, hi floats) flags { return x.GreaterEqual(lo).And(x.LessEqual(hi)) }
