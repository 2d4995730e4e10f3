package mcmc

import "carlo/engine/rng"

// Conditional updates one coordinate of x given all the others, in a way that
// leaves its full conditional unchanged. It returns the evaluations that it took.
type Conditional interface {
	Update(x []float64, r *rng.Source) (evaluations int)
}

// Gibbs is the Gibbs sampler (Geman and Geman, 1984). It has no use for the State's LogF, and leaves it as it was.
type Gibbs struct{ Conditionals []Conditional }

// Step is one sweep.
func (g *Gibbs) Step(r *rng.Source, s *State) Info {
	info := Info{Proposed: s.X, Accepted: true}

	// Draw each θᵢ in turn from f(θᵢ | all the others).
	for _, conditional := range g.Conditionals {
		info.Evaluations += conditional.Update(s.X, r)
	}
	return info
}
