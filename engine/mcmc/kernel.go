// Package mcmc has the Markov chain methods, one to a file. Each is a Kernel:
// it takes one step, and says what it did. Package chain runs them.
package mcmc

import (
	"slices"

	"carlo/engine/dist"
	"carlo/engine/rng"
)

// Kernel is a Markov transition that leaves its target unchanged.
//
// Where a step goes depends only on r and s, so that a run can be replayed from
// any State. A kernel may hold scratch space: each chain needs its own.
type Kernel interface {
	// Step moves s, in place, by one iteration.
	Step(r *rng.Source, s *State) Info
}

// State is where a chain stands, with what is known of that place.
type State struct {
	X []float64
	// LogF is log f(X).
	LogF float64
	// Grad is ∇ log f(X). Only kernels that use it keep it up to date.
	Grad []float64
	// KeepPath asks for Info's Path and Energies, which only an animation needs.
	KeepPath bool
}

// Start returns the state at a copy of x, with the gradient if f has one.
func Start(f dist.Target, x []float64) State {
	s := State{X: slices.Clone(x)}
	if d, ok := f.(dist.Differentiable); ok {
		s.Grad = make([]float64, len(x))
		s.LogF = d.Gradient(s.Grad, s.X)
	} else {
		s.LogF = f.LogDensity(s.X)
	}
	return s
}

// Clone returns a state that shares no memory with s.
func (s State) Clone() State {
	s.X, s.Grad = slices.Clone(s.X), slices.Clone(s.Grad)
	return s
}

// Info is what one step did. Its slices belong to the kernel, and hold only
// until the next step. A kernel leaves at zero what does not apply to it.
type Info struct {
	// Proposed is θ′, whether or not the chain went there.
	Proposed []float64
	// The proposal is Accepted if U ≤ r. A kernel that never refuses sets Accepted alone.
	LogR, U  float64
	Accepted bool

	// Path holds the points passed on the way, end to end, with len(X) numbers
	// for each, and Energies the Hamiltonian at each. See State.KeepPath.
	Path, Energies []float64
	// Divergent says that the energy error blew up, and OffSupport that this was because log f was not finite.
	Divergent, OffSupport bool
	// Depth is that of NUTS's tree.
	Depth int

	// Evaluations counts the calls of the log density or its gradient.
	Evaluations int
}
