package vec

import (
	"math"
	"math/bits"
)

const lanes = 8

// Generator is eight xoshiro256++ generators (Blackman and Vigna, 2021) that
// advance together, so that vector code gives the same bits as scalar code.
// It is not safe for concurrent use.
type Generator struct {
	s [4][lanes]uint64
}

// Mix is the SplitMix64 output function, a bijection that scatters nearby keys.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Seed fills the state from key with SplitMix64, as xoshiro's authors advise.
func (g *Generator) Seed(key uint64) {
	for word := range g.s {
		for lane := range lanes {
			key += 0x9e3779b97f4a7c15
			g.s[word][lane] = Mix(key)
		}
	}
}

// Uniforms fills dst from the open interval (0, 1). A shorter dst gets a
// prefix of what a longer one would.
func (g *Generator) Uniforms(dst []float64) {
	for ; len(dst) > 0; dst = dst[min(lanes, len(dst)):] {
		for lane := range lanes {
			s0, s1, s2, s3 := g.s[0][lane], g.s[1][lane], g.s[2][lane], g.s[3][lane]
			word := bits.RotateLeft64(s0+s3, 23) + s0
			s2 ^= s0
			s3 ^= s1
			g.s[0][lane], g.s[1][lane], g.s[2][lane], g.s[3][lane] = s0^s3, s1^s2, s2^s1<<17, bits.RotateLeft64(s3, 45)
			if lane < len(dst) {
				dst[lane] = math.Float64frombits(0x3ff<<52|word>>12) - (1 - 0x1p-53)
			}
		}
	}
}

// Normals fills dst from N(0, 1) by the Box-Muller transform. A shorter dst
// gets a prefix of what a longer one would.
func (g *Generator) Normals(dst []float64) {
	var u [2 * lanes]float64
	for len(dst) > 0 {
		g.Uniforms(u[:])
		for i := range lanes {
			radius := math.Sqrt(-2 * math.Log(u[i]))
			sin, cos := math.Sincos(2 * math.Pi * u[lanes+i])
			u[i], u[lanes+i] = radius*cos, radius*sin
		}
		dst = dst[copy(dst, u[:]):]
	}
}
