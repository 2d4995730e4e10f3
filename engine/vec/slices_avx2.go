//go:build goexperiment.simd && amd64

package vec

import "simd/archsimd"

// The compiler does not unroll loops, and these would be mostly loop otherwise.

func sqrtRows(dst, x []float64) {
	for i := range len(dst) / rowSize {
		d, x := rowOf(dst, i), rowOf(x, i)
		load(&x[0]).Sqrt().Store(&d[0])
		load(&x[1]).Sqrt().Store(&d[1])
		load(&x[2]).Sqrt().Store(&d[2])
		load(&x[3]).Sqrt().Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func absRows(dst, x []float64) {
	for i := range len(dst) / rowSize {
		d, x := rowOf(dst, i), rowOf(x, i)
		abs(load(&x[0])).Store(&d[0])
		abs(load(&x[1])).Store(&d[1])
		abs(load(&x[2])).Store(&d[2])
		abs(load(&x[3])).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func addRows(dst, x, y []float64) {
	for i := range len(dst) / rowSize {
		d, x, y := rowOf(dst, i), rowOf(x, i), rowOf(y, i)
		load(&x[0]).Add(load(&y[0])).Store(&d[0])
		load(&x[1]).Add(load(&y[1])).Store(&d[1])
		load(&x[2]).Add(load(&y[2])).Store(&d[2])
		load(&x[3]).Add(load(&y[3])).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func subRows(dst, x, y []float64) {
	for i := range len(dst) / rowSize {
		d, x, y := rowOf(dst, i), rowOf(x, i), rowOf(y, i)
		load(&x[0]).Sub(load(&y[0])).Store(&d[0])
		load(&x[1]).Sub(load(&y[1])).Store(&d[1])
		load(&x[2]).Sub(load(&y[2])).Store(&d[2])
		load(&x[3]).Sub(load(&y[3])).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func mulRows(dst, x, y []float64) {
	for i := range len(dst) / rowSize {
		d, x, y := rowOf(dst, i), rowOf(x, i), rowOf(y, i)
		load(&x[0]).Mul(load(&y[0])).Store(&d[0])
		load(&x[1]).Mul(load(&y[1])).Store(&d[1])
		load(&x[2]).Mul(load(&y[2])).Store(&d[2])
		load(&x[3]).Mul(load(&y[3])).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func divRows(dst, x, y []float64) {
	for i := range len(dst) / rowSize {
		d, x, y := rowOf(dst, i), rowOf(x, i), rowOf(y, i)
		load(&x[0]).Div(load(&y[0])).Store(&d[0])
		load(&x[1]).Div(load(&y[1])).Store(&d[1])
		load(&x[2]).Div(load(&y[2])).Store(&d[2])
		load(&x[3]).Div(load(&y[3])).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func affineRows(dst []float64, a float64, x []float64, b float64) {
	va, vb := broadcast(a), broadcast(b)
	for i := range len(dst) / rowSize {
		d, x := rowOf(dst, i), rowOf(x, i)
		load(&x[0]).Mul(va).Add(vb).Store(&d[0])
		load(&x[1]).Mul(va).Add(vb).Store(&d[1])
		load(&x[2]).Mul(va).Add(vb).Store(&d[2])
		load(&x[3]).Mul(va).Add(vb).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func addScaledRows(dst, x []float64, a float64, y []float64) {
	va := broadcast(a)
	for i := range len(dst) / rowSize {
		d, x, y := rowOf(dst, i), rowOf(x, i), rowOf(y, i)
		load(&y[0]).Mul(va).Add(load(&x[0])).Store(&d[0])
		load(&y[1]).Mul(va).Add(load(&x[1])).Store(&d[1])
		load(&y[2]).Mul(va).Add(load(&x[2])).Store(&d[2])
		load(&y[3]).Mul(va).Add(load(&x[3])).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func fillRows(dst []float64, c float64) {
	vc := broadcast(c)
	for i := range len(dst) / rowSize {
		d := rowOf(dst, i)
		vc.Store(&d[0])
		vc.Store(&d[1])
		vc.Store(&d[2])
		vc.Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func lessEqRows(dst, x, y []float64) {
	yes := load(&ones)
	for i := range len(dst) / rowSize {
		d, x, y := rowOf(dst, i), rowOf(x, i), rowOf(y, i)
		where(load(&x[0]).LessEqual(load(&y[0])), yes).Store(&d[0])
		where(load(&x[1]).LessEqual(load(&y[1])), yes).Store(&d[1])
		where(load(&x[2]).LessEqual(load(&y[2])), yes).Store(&d[2])
		where(load(&x[3]).LessEqual(load(&y[3])), yes).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}

func fillOutsideRows(dst, x []float64, lo, hi, c float64) {
	vlo, vhi, vc := broadcast(lo), broadcast(hi), broadcast(c)
	for i := range len(dst) / rowSize {
		d, x := rowOf(dst, i), rowOf(x, i)
		load(&d[0]).Merge(vc, within(load(&x[0]), vlo, vhi)).Store(&d[0])
		load(&d[1]).Merge(vc, within(load(&x[1]), vlo, vhi)).Store(&d[1])
		load(&d[2]).Merge(vc, within(load(&x[2]), vlo, vhi)).Store(&d[2])
		load(&d[3]).Merge(vc, within(load(&x[3]), vlo, vhi)).Store(&d[3])
	}
	archsimd.ClearAVXUpperBits()
}
