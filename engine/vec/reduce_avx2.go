//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

func sumRows(x []float64) float64 {
	var a, b, c, d floats
	for i := range len(x) / rowSize {
		x := rowOf(x, i)
		a, b, c, d = a.Add(load(&x[0])), b.Add(load(&x[1])), c.Add(load(&x[2])), d.Add(load(&x[3]))
	}
	return total(a, b, c, d)
}

func dotRows(x, y []float64) float64 {
	var a, b, c, d floats
	for i := range len(x) / rowSize {
		x, y := rowOf(x, i), rowOf(y, i)
		a = load(&x[0]).Mul(load(&y[0])).Add(a)
		b = load(&x[1]).Mul(load(&y[1])).Add(b)
		c = load(&x[2]).Mul(load(&y[2])).Add(c)
		d = load(&x[3]).Mul(load(&y[3])).Add(d)
	}
	return total(a, b, c, d)
}

func squaresAboutRows(x []float64, centre float64) float64 {
	var a, b, c, d floats
	mid := broadcast(centre)
	for i := range len(x) / rowSize {
		x := rowOf(x, i)
		p, q, r, s := load(&x[0]).Sub(mid), load(&x[1]).Sub(mid), load(&x[2]).Sub(mid), load(&x[3]).Sub(mid)
		a, b, c, d = p.Mul(p).Add(a), q.Mul(q).Add(b), r.Mul(r).Add(c), s.Mul(s).Add(d)
	}
	return total(a, b, c, d)
}

func total(a, b, c, d floats) float64 {
	var q quad
	a.Add(b).Add(c.Add(d)).Store(&q)
	archsimd.ClearAVXUpperBits()
	return q[0] + q[1] + (q[2] + q[3])
}

func maxRows(x []float64) float64 {
	a := broadcast(math.Inf(-1))
	b, c, d := a, a, a
	for i := range len(x) / rowSize {
		x := rowOf(x, i)
		a, b, c, d = larger(load(&x[0]), a), larger(load(&x[1]), b), larger(load(&x[2]), c), larger(load(&x[3]), d)
	}
	var q quad
	a.Max(b).Max(c.Max(d)).Store(&q)
	archsimd.ClearAVXUpperBits()
	return max(q[0], q[1], q[2], q[3])
}

// larger skips NaN in x. Max would not: the compiler may swap its operands.
func larger(x, top floats) floats { return x.Merge(top, x.Greater(top)) }

// packings lists, for each choice of elements from a quad, their 32-bit halves.
var packings = [allSet + 1][2 * quadSize]uint32{
	{}, {0, 1}, {2, 3}, {0, 1, 2, 3},
	{4, 5}, {0, 1, 4, 5}, {2, 3, 4, 5}, {0, 1, 2, 3, 4, 5},
	{6, 7}, {0, 1, 6, 7}, {2, 3, 6, 7}, {0, 1, 2, 3, 6, 7},
	{4, 5, 6, 7}, {0, 1, 4, 5, 6, 7}, {2, 3, 4, 5, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7},
}

var packedCounts = [allSet + 1]uint64{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}

// keepRows stores whole quads, which fit because it never writes ahead of its reading.
func keepRows(dst, x, mask []float64) (kept uint64) {
	var zero floats
	from := quads(x[:inRows(x)])
	masks := quads(mask)[:len(from)]
	for i := range from {
		choice := load(&masks[i]).NotEqual(zero).ToBits() & allSet
		packed := load(&from[i]).AsUint32x8().Permute(archsimd.LoadUint32x8(&packings[choice]))
		packed.AsFloat64x4().Store((*quad)(unsafe.Pointer(&dst[kept])))
		kept += packedCounts[choice]
	}
	archsimd.ClearAVXUpperBits()
	return kept
}
