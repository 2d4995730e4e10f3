package sample

import "carlo/engine/rng"

// Inverse is a way to work out F⁻¹. Every dist.Density is one.
type Inverse interface {
	// Quantile sets dst to F⁻¹(u), for u in (0, 1). dst may be u.
	Quantile(dst, u []float64)
}

// Invert is the inversion method. X ≤ x just when U ≤ F(x), which has
// probability F(x): so X has the CDF F.
type Invert struct {
	F   Inverse
	Key rng.Key
	// Warp, if there is one, changes each U before it is used.
	Warp func(u []float64)
}

// Inverted is one block of uniforms and the draws that they became.
type Inverted struct {
	U, X Column
	src  rng.Source
}

// Draw makes one block of draws.
func (s Invert) Draw(b *Inverted, block int64) {
	// 1. Draw U ~ U[0,1].
	s.Uniforms(b, block)

	// 2. Return X = F⁻¹(U).
	s.F.Quantile(b.X[:], b.U[:])
}

// Uniforms makes only the U of a block.
func (s Invert) Uniforms(b *Inverted, block int64) {
	s.Key.Open(&b.src, rng.Propose, block)
	b.src.Uniforms(b.U[:])
	if s.Warp != nil {
		s.Warp(b.U[:])
	}
}
