package sample

import "carlo/engine/rng"

// Staircase is the F⁻¹ of a distribution on 1, 2, 3 …: the first value whose F
// reaches u. Resampling climbs the same stairs.
type Staircase struct {
	stairs [rng.BlockSize]int64
	length int
	height float64
}

// NewStaircase stacks at most rng.BlockSize weights. None may be negative, and
// their sum must be positive and finite.
func NewStaircase(weights []float64) *Staircase {
	s := new(Staircase)
	s.length, s.height = stack(&s.stairs, weights)
	return s
}

// Quantile sets dst to F⁻¹(u), for at most a block of u.
func (s *Staircase) Quantile(dst, u []float64) {
	var picks [rng.BlockSize]int32
	climb(picks[:], &s.stairs, s.length, s.height, u)
	for i := range dst {
		dst[i] = float64(picks[i] + 1)
	}
}
