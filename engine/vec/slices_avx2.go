//go:build goexperiment.simd && amd64

package vec

import "simd/archsimd"

// The compiler does not unroll loops, and these would be mostly loop otherwise.

func sqrtRows(dst, x []float64) {
	last := lastRow(dst)
	for d, p := firstRow(dst), firstRow(x); ; d, p = nextRow(d), nextRow(p) {
		load(&p[0]).Sqrt().Store(&d[0])
		load(&p[1]).Sqrt().Store(&d[1])
		load(&p[2]).Sqrt().Store(&d[2])
		load(&p[3]).Sqrt().Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func absRows(dst, x []float64) {
	last := lastRow(dst)
	for d, p := firstRow(dst), firstRow(x); ; d, p = nextRow(d), nextRow(p) {
		abs(load(&p[0])).Store(&d[0])
		abs(load(&p[1])).Store(&d[1])
		abs(load(&p[2])).Store(&d[2])
		abs(load(&p[3])).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func addRows(dst, x, y []float64) {
	last := lastRow(dst)
	for d, p, q := firstRow(dst), firstRow(x), firstRow(y); ; d, p, q = nextRow(d), nextRow(p), nextRow(q) {
		load(&p[0]).Add(load(&q[0])).Store(&d[0])
		load(&p[1]).Add(load(&q[1])).Store(&d[1])
		load(&p[2]).Add(load(&q[2])).Store(&d[2])
		load(&p[3]).Add(load(&q[3])).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func subRows(dst, x, y []float64) {
	last := lastRow(dst)
	for d, p, q := firstRow(dst), firstRow(x), firstRow(y); ; d, p, q = nextRow(d), nextRow(p), nextRow(q) {
		load(&p[0]).Sub(load(&q[0])).Store(&d[0])
		load(&p[1]).Sub(load(&q[1])).Store(&d[1])
		load(&p[2]).Sub(load(&q[2])).Store(&d[2])
		load(&p[3]).Sub(load(&q[3])).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func mulRows(dst, x, y []float64) {
	last := lastRow(dst)
	for d, p, q := firstRow(dst), firstRow(x), firstRow(y); ; d, p, q = nextRow(d), nextRow(p), nextRow(q) {
		load(&p[0]).Mul(load(&q[0])).Store(&d[0])
		load(&p[1]).Mul(load(&q[1])).Store(&d[1])
		load(&p[2]).Mul(load(&q[2])).Store(&d[2])
		load(&p[3]).Mul(load(&q[3])).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func divRows(dst, x, y []float64) {
	last := lastRow(dst)
	for d, p, q := firstRow(dst), firstRow(x), firstRow(y); ; d, p, q = nextRow(d), nextRow(p), nextRow(q) {
		load(&p[0]).Div(load(&q[0])).Store(&d[0])
		load(&p[1]).Div(load(&q[1])).Store(&d[1])
		load(&p[2]).Div(load(&q[2])).Store(&d[2])
		load(&p[3]).Div(load(&q[3])).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func affineRows(dst []float64, a float64, x []float64, b float64) {
	va, vb := broadcast(a), broadcast(b)
	last := lastRow(dst)
	for d, p := firstRow(dst), firstRow(x); ; d, p = nextRow(d), nextRow(p) {
		load(&p[0]).Mul(va).Add(vb).Store(&d[0])
		load(&p[1]).Mul(va).Add(vb).Store(&d[1])
		load(&p[2]).Mul(va).Add(vb).Store(&d[2])
		load(&p[3]).Mul(va).Add(vb).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func addScaledRows(dst, x []float64, a float64, y []float64) {
	va := broadcast(a)
	last := lastRow(dst)
	for d, p, q := firstRow(dst), firstRow(x), firstRow(y); ; d, p, q = nextRow(d), nextRow(p), nextRow(q) {
		load(&q[0]).Mul(va).Add(load(&p[0])).Store(&d[0])
		load(&q[1]).Mul(va).Add(load(&p[1])).Store(&d[1])
		load(&q[2]).Mul(va).Add(load(&p[2])).Store(&d[2])
		load(&q[3]).Mul(va).Add(load(&p[3])).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func fillRows(dst []float64, c float64) {
	vc := broadcast(c)
	last := lastRow(dst)
	for d := firstRow(dst); ; d = nextRow(d) {
		vc.Store(&d[0])
		vc.Store(&d[1])
		vc.Store(&d[2])
		vc.Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func lessEqRows(dst, x, y []float64) {
	yes := load(&ones)
	last := lastRow(dst)
	for d, p, q := firstRow(dst), firstRow(x), firstRow(y); ; d, p, q = nextRow(d), nextRow(p), nextRow(q) {
		where(load(&p[0]).LessEqual(load(&q[0])), yes).Store(&d[0])
		where(load(&p[1]).LessEqual(load(&q[1])), yes).Store(&d[1])
		where(load(&p[2]).LessEqual(load(&q[2])), yes).Store(&d[2])
		where(load(&p[3]).LessEqual(load(&q[3])), yes).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}

func fillOutsideRows(dst, x []float64, lo, hi, c float64) {
	vlo, vhi, vc := broadcast(lo), broadcast(hi), broadcast(c)
	last := lastRow(dst)
	for d, p := firstRow(dst), firstRow(x); ; d, p = nextRow(d), nextRow(p) {
		load(&d[0]).Merge(vc, within(load(&p[0]), vlo, vhi)).Store(&d[0])
		load(&d[1]).Merge(vc, within(load(&p[1]), vlo, vhi)).Store(&d[1])
		load(&d[2]).Merge(vc, within(load(&p[2]), vlo, vhi)).Store(&d[2])
		load(&d[3]).Merge(vc, within(load(&p[3]), vlo, vhi)).Store(&d[3])
		if d == last {
			break
		}
	}
	archsimd.ClearAVXUpperBits()
}
