package dist

import (
	"sync"

	"carlo/engine/rng"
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
