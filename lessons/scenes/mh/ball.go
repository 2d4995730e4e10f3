package mh

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/engine/run/chain"
	"carlo/engine/vec"
)

// N(0, I) and a round jump look the same from every side. So a walk in d
// dimensions is followed exactly by two numbers, θ₁ and the length ρ of the
// rest, and an iteration costs the same at any d.

// ball is N(0, I), at any θ that has these two numbers.
type ball struct{}

func (ball) Dim() int { return 2 }

func (ball) LogDensity(x []float64) float64 { return -(x[0]*x[0] + x[1]*x[1]) / 2 }

// ballWalk is θ′ ~ N(θ, step²·I). Of the jump's d parts, one is along θ₁, one is
// along the rest, and the squares of the others add up to step²·χ²(d − 2).
type ballWalk struct {
	d      int
	step   float64
	across func(dst []float64, src *rng.Source)
}

func newBallWalk(d int, step float64) *ballWalk {
	return &ballWalk{d, step, dist.Gamma(float64(max(d-2, 1))/2, 0.5).Draw}
}

func (q *ballWalk) Draw(to, from []float64, r *rng.Source) {
	var along, across float64
	if q.d > 1 {
		along = from[1] + q.step*r.Normal()
	}
	if q.d > 2 {
		across = q.step * q.step * r.Next(q.across)
	}
	to[0], to[1] = from[0]+q.step*r.Normal(), math.Sqrt(along*along+across)
}

// LogDensity is 0, since the jump in d dimensions is symmetric.
func (*ballWalk) LogDensity(_, _ []float64) float64 { return 0 }

// distance is θ's root mean square distance from the mode.
func (q *ballWalk) distance(first, rest float64) float64 {
	return math.Sqrt((first*first + rest*rest) / float64(q.d))
}

// series records that distance.
func (q *ballWalk) series() chain.Series {
	return chain.Series{Name: "the distance", Of: func(b *mcmc.Block, lo, hi int, scratch []float64) []float64 {
		squares := scratch[:hi-lo]
		for i, first := range b.X[0][lo:hi] {
			rest := b.X[1][lo+i]
			squares[i] = first*first + rest*rest
		}
		vec.Affine(squares, 1/float64(q.d), squares, 0)
		vec.Sqrt(squares, squares)
		return squares
	}}
}
