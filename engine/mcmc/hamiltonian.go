package mcmc

import (
	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/rng"
)

// Divergence is the rise in energy past which a trajectory is given up, as in Stan.
const Divergence = 1000

// Hamiltonian is frictionless motion on the surface −log f. Its energy is
// H = −log f(θ) + |p|²/2, where the momentum p is measured in the Metric's units.
type Hamiltonian struct {
	F dist.Differentiable
	// StepSize is the leapfrog's ε.
	StepSize float64
	Metric   Metric

	velocity       []float64
	keepPath       bool
	path, energies []float64
}

// phasePoint is a position θ and a momentum p.
type phasePoint struct {
	State
	p     []float64
	force []float64 // the gradient in the Metric's units
}

func newPhasePoint(dim int) phasePoint {
	return phasePoint{State{X: make([]float64, dim), Grad: make([]float64, dim)}, make([]float64, dim), make([]float64, dim)}
}

func (q *phasePoint) energy() float64 { return floats.Dot(q.p, q.p)/2 - q.LogF }

func (s *State) moveTo(to *State) {
	copy(s.X, to.X)
	copy(s.Grad, to.Grad)
	s.LogF = to.LogF
}

// Tune sets the step size and the metric.
func (h *Hamiltonian) Tune(stepSize float64, metric Metric) { h.StepSize, h.Metric = stepSize, metric }

// drawMomentum puts q at s, with a momentum p ~ N(0, I).
func (h *Hamiltonian) drawMomentum(q *phasePoint, s *State, r *rng.Source) {
	q.moveTo(s)
	for i := range q.p {
		q.p[i] = r.Normal()
	}
	h.Metric.pull(q.force, q.Grad)
	h.keepPath, h.path, h.energies = s.KeepPath, h.path[:0], h.energies[:0]
	h.record(q)
}

// leapfrog moves q on by a time ε, which may be negative.
func (h *Hamiltonian) leapfrog(q *phasePoint, epsilon float64) {
	// Half a step of the momentum, a whole step of the position, and the other half.
	floats.AddScaled(q.p, epsilon/2, q.force)

	h.Metric.Push(h.velocity, q.p)
	floats.AddScaled(q.X, epsilon, h.velocity)
	q.LogF = h.F.Gradient(q.Grad, q.X)
	h.Metric.pull(q.force, q.Grad)

	floats.AddScaled(q.p, epsilon/2, q.force)
	h.record(q)
}

func (h *Hamiltonian) record(q *phasePoint) {
	if h.keepPath {
		h.path, h.energies = append(h.path, q.X...), append(h.energies, q.energy())
	}
}

// energyError returns the rise in H at q, and counts its evaluation. It sets info.Divergent if that is too large, or undefined.
func (q *phasePoint) energyError(initial float64, info *Info) float64 {
	rise := q.energy() - initial
	info.Evaluations++
	info.OffSupport = !num.Finite(q.LogF)
	info.Divergent = info.OffSupport || !(rise < Divergence)
	return rise
}
