package dist

import (
	"sync"

	"carlo/engine/exact"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

type scratch [rng.BlockSize]float64

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// inChunks calls do on matching parts of dst and x, with a spare slice as long.
func inChunks(dst, x []float64, do func(dst, x, spare []float64)) {
	spare := scratches.Get().(*scratch)
	for len(dst) > 0 {
		n := min(len(dst), len(spare))
		do(dst[:n], x[:n], spare[:n])
		dst, x = dst[n:], x[n:]
	}
	scratches.Put(spare)
}

func logAt(f exact.Func, x float64) float64 {
	v := scratches.Get().(*scratch)
	defer scratches.Put(v)
	v[1] = x
	f(v[:1], v[1:2])
	return v[0]
}

// shifted returns f + c.
func shifted(f exact.Func, c float64) exact.Func {
	return func(dst, x []float64) {
		f(dst, x)
		vec.Affine(dst, 1, dst, c)
	}
}

// combined joins two functions, point by point.
func combined(f, g exact.Func, join func(f, g float64) float64) exact.Func {
	return func(dst, x []float64) {
		f(dst, x)
		inChunks(dst, x, func(dst, x, other []float64) {
			g(other, x)
			for i, v := range other {
				dst[i] = join(dst[i], v)
			}
		})
	}
}
