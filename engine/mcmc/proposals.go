package mcmc

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// RandomWalk proposes θ′ = θ + Step·L·z.
type RandomWalk struct {
	Step float64
	// Shape is L: the lower Cholesky factor of the jumps' covariance, or a
	// diagonal of steps for each axis. nil is the identity.
	Shape *mat.TriDense
	// Jump is the law of each element of z, symmetric about 0. nil is N(0, 1).
	Jump dist.Density
}

func (q RandomWalk) Draw(to, from []float64, r *rng.Source) {
	for i := range to {
		to[i] = r.Next(q.noise)
	}
	// From the last row up, so that z is still there for the rows that need it.
	for i := len(to) - 1; i >= 0; i-- {
		move := to[i]
		if q.Shape != nil {
			l := q.Shape.RawTriangular()
			move = floats.Dot(l.Data[i*l.Stride:][:i+1], to[:i+1])
		}
		to[i] = from[i] + move
	}
}

// LogDensity is 0, since q is symmetric.
func (RandomWalk) LogDensity(_, _ []float64) float64 { return 0 }

// noise fills dst with draws of Step·z.
func (q RandomWalk) noise(dst []float64, r *rng.Source) {
	if q.Jump == nil {
		r.Normals(dst)
	} else {
		q.Jump.Draw(dst, r)
	}
	vec.Affine(dst, q.Step, dst, 0)
}

// LogWalk proposes log θ′ ~ N(log θ, Step²), for one positive parameter.
type LogWalk struct{ Step float64 }

func (q LogWalk) Draw(to, from []float64, r *rng.Source) { to[0] = from[0] * r.Next(q.noise) }

// LogDensity keeps the Jacobian 1/θ′. The normal part is symmetric.
func (LogWalk) LogDensity(to, _ []float64) float64 { return -math.Log(to[0]) }

// noise fills dst with draws of θ′/θ.
func (q LogWalk) noise(dst []float64, r *rng.Source) {
	RandomWalk{Step: q.Step}.noise(dst, r)
	vec.Exp(dst, dst)
}

// Independent proposes θ′ ~ G wherever the chain is, for one parameter.
type Independent struct{ G dist.Density }

func (q Independent) Draw(to, _ []float64, r *rng.Source) { to[0] = r.Next(q.G.Draw) }

func (q Independent) LogDensity(to, _ []float64) float64 { return dist.LogAt(q.G, to[0]) }

// Dependent proposes, for one parameter, from a named law whose arguments depend on θ.
type Dependent struct{ Q *formula.Conditional }

// Draw proposes to stay if θ gives no law.
func (q Dependent) Draw(to, from []float64, r *rng.Source) {
	to[0] = from[0]
	if l, args := q.Q.Law(from[0]); l.Check(args) == nil {
		to[0] = l.Draw(r, args)
	}
}

func (q Dependent) LogDensity(to, from []float64) float64 { return q.Q.LogDensity(to[0], from[0]) }

// Neighbours proposes, for one discrete parameter, one of the Reach values to
// the left of θ or of those to its right, all alike.
type Neighbours struct {
	Reach int
	// Values are those that θ can take, rising. nil is the whole numbers.
	Values []float64
}

func (q Neighbours) Draw(to, from []float64, r *rng.Source) {
	jump := int(r.Uniform()*float64(2*q.Reach)) - q.Reach
	if jump >= 0 {
		jump++
	}
	to[0] = q.Shift(from[0], jump)
}

// LogDensity is 0, since q is symmetric: a jump off the end is proposed, and refused.
func (Neighbours) LogDensity(_, _ []float64) float64 { return 0 }

// Shift returns the value so many places from theta. Beyond the Values, places go on evenly.
func (q Neighbours) Shift(theta float64, places int) float64 {
	last := len(q.Values) - 1
	if last < 1 {
		return theta + float64(places)
	}
	i := sort.SearchFloat64s(q.Values, theta) + places
	end := min(max(i, 0), last)
	return q.Values[end] + float64(i-end)*(q.Values[last]-q.Values[0])/float64(last)
}
