package sample

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Proposal is q(θ′ | θ), the way in which a chain suggests its next place.
type Proposal interface {
	// Noise fills dst with the random parts of moves, which do not depend on θ.
	Noise(dst []float64, src *rng.Source)
	// Move returns θ′.
	Move(theta, noise float64) float64
	// LogLean sets dst to log b(x), where b says how much q favours a place:
	// q(θ | θ′) / q(θ′ | θ) = b(θ) / b(θ′).
	LogLean(dst, x []float64)
}

// RandomWalk proposes θ′ ~ N(θ, Step²). It is symmetric, so b is 1.
type RandomWalk struct{ Step float64 }

func (q RandomWalk) Noise(dst []float64, src *rng.Source) {
	src.Normals(dst)
	vec.Affine(dst, q.Step, dst, 0)
}

func (RandomWalk) Move(theta, noise float64) float64 { return theta + noise }

func (RandomWalk) LogLean(dst, _ []float64) { clear(dst) }

// LogWalk proposes log θ′ ~ N(log θ, Step²), for a positive θ. Its b is 1/θ.
type LogWalk struct{ Step float64 }

func (q LogWalk) Noise(dst []float64, src *rng.Source) {
	RandomWalk(q).Noise(dst, src)
	vec.Exp(dst, dst)
}

func (LogWalk) Move(theta, noise float64) float64 { return theta * noise }

func (LogWalk) LogLean(dst, x []float64) {
	for i := range dst {
		dst[i] = -math.Log(x[i])
	}
}

// Independent proposes θ′ ~ G wherever the chain is. Its b is g.
type Independent struct{ G dist.Density }

func (q Independent) Noise(dst []float64, src *rng.Source) { q.G.Draw(dst, src) }

func (Independent) Move(_, noise float64) float64 { return noise }

func (q Independent) LogLean(dst, x []float64) { q.G.LogDensity(dst, x) }
