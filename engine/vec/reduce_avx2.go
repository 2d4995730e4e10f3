//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
)

func sumRows(x []float64) float64 {
	var a, b, c, d floats
	last := lastRow(x)
	for p := firstRow(x); ; p = nextRow(p) {
		a, b, c, d = a.Add(load(&p[0])), b.Add(load(&p[1])), c.Add(load(&p[2])), d.Add(load(&p[3]))
		if p == last {
			break
		}
	}
	return total(a, b, c, d)
}

func dotRows(x, y []float64) float64 {
	var a, b, c, d floats
	last := lastRow(x)
	for p, q := firstRow(x), firstRow(y); ; p, q = nextRow(p), nextRow(q) {
		a = load(&p[0]).Mul(load(&q[0])).Add(a)
		b = load(&p[1]).Mul(load(&q[1])).Add(b)
		c = load(&p[2]).Mul(load(&q[2])).Add(c)
		d = load(&p[3]).Mul(load(&q[3])).Add(d)
		if p == last {
			break
		}
	}
	return total(a, b, c, d)
}

func squaresAboutRows(x []float64, centre float64) float64 {
	var a, b, c, d floats
	mid := broadcast(centre)
	last := lastRow(x)
	for p := firstRow(x); ; p = nextRow(p) {
		e, f, g, h := load(&p[0]).Sub(mid), load(&p[1]).Sub(mid), load(&p[2]).Sub(mid), load(&p[3]).Sub(mid)
		a, b, c, d = e.Mul(e).Add(a), f.Mul(f).Add(b), g.Mul(g).Add(c), h.Mul(h).Add(d)
		if p == last {
			break
		}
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
	last := lastRow(x)
	for p := firstRow(x); ; p = nextRow(p) {
		a, b, c, d = larger(load(&p[0]), a), larger(load(&p[1]), b), larger(load(&p[2]), c), larger(load(&p[3]), d)
		if p == last {
			break
		}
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
	last := lastQuad(x[:inRows(x)])
	for p, q := firstQuad(x), firstQuad(mask); ; p, q = nextQuad(p), nextQuad(q) {
		choice := load(q).NotEqual(zero).ToBits() & allSet
		load(p).AsUint32x8().Permute(archsimd.LoadUint32x8(&packings[choice])).AsFloat64x4().Store((*quad)(at(dst, int(kept))))
		kept += packedCounts[choice]
		if p == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
	return kept
}
