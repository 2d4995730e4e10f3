package picture

import (
	"math"

	"carlo/engine/dist"
)

// Cloud returns a height under d for each of its draws, numbered from first,
// so that together they fill the region under the curve evenly.
func Cloud(d dist.Density, draws []float64, first int64) []float64 {
	heights := dist.PDF(d, draws)
	for i := range heights {
		heights[i] *= Jitter(first + int64(i) + 1)
	}
	return heights
}

// Jitter returns the ith of a sequence that fills [0, 1) evenly, to spread out points that would overlap.
func Jitter[I int | int64](i I) float64 { return math.Mod(float64(i)*(math.Phi-1), 1) }
