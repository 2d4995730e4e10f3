package mcmc

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/rng"
)

// HMC is Hamiltonian Monte Carlo (Duane et al., 1987; Neal, 2011).
type HMC struct {
	Hamiltonian
	// Time is how long a trajectory runs: Time/StepSize leapfrog steps, up to MostSteps.
	Time float64
	// Jitter draws each trajectory's time from 0 to 2·Time, so that none of
	// the target's periods can keep bringing it back to where it began.
	Jitter    bool
	MostSteps int

	point phasePoint
}

// NewHMC returns the kernel that takes so many leapfrog steps of one size.
func NewHMC(f dist.Differentiable, stepSize float64, steps int) *HMC {
	h := Hamiltonian{F: f, StepSize: stepSize, velocity: make([]float64, f.Dim())}
	return &HMC{Hamiltonian: h, Time: stepSize * float64(steps), MostSteps: steps, point: newPhasePoint(f.Dim())}
}

// Step is one iteration.
func (h *HMC) Step(r *rng.Source, s *State) Info {
	q, info := &h.point, Info{}
	steps := min(h.Time/h.StepSize, float64(h.MostSteps))
	if h.Jitter {
		steps *= 2 * r.Uniform()
	}

	// 1. Draw a momentum.
	h.drawMomentum(q, s, r)
	before := q.energy()

	// 2. Follow the motion with leapfrog steps.
	for info.Evaluations < max(int(math.Round(steps)), 1) && !info.Divergent {
		h.leapfrog(q, h.StepSize)
		info.LogR = -q.energyError(before, &info)
	}

	// 3. Accept its end if U ≤ r = exp(energy before − energy after).
	info.U = r.AcceptUniform()
	if info.Divergent {
		info.LogR = math.Inf(-1)
	}
	info.Accepted = math.Log(info.U) <= info.LogR
	if info.Accepted {
		s.moveTo(&q.State)
	}
	info.Proposed, info.Path, info.Energies = q.X, h.path, h.energies
	return info
}
