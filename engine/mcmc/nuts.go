package mcmc

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/rng"
)

// MostDepth is the greatest number of times that NUTS doubles a trajectory.
const MostDepth = 10

// NUTS is the no-U-turn sampler (Hoffman and Gelman, 2014), with the
// multinomial choice of a point (Betancourt, 2017).
//
// Its Info has the points of the Path in the order in which they were made:
// the start, then 1, 2, 4, … more, each batch after the end from which it grew.
// LogR is the logarithm of their average min(1, r).
type NUTS struct {
	Hamiltonian
	// MaxDepth is at most MostDepth.
	MaxDepth int

	ends    [2]phasePoint // backwards and forwards in time
	trees   [MostDepth + 2]tree
	info    Info
	initial float64 // energy
	accepts float64 // Σ min(1, r) over the points
}

// tree is a stretch of trajectory.
type tree struct {
	first, last []float64 // the momenta at its ends
	sum         []float64 // of all its momenta
	// choice is one of its points, picked in proportion to exp(−energy), and weight is the sum of those.
	choice State
	weight float64
}

// NewNUTS returns the kernel for f.
func NewNUTS(f dist.Differentiable, stepSize float64) *NUTS {
	d := f.Dim()
	n := &NUTS{Hamiltonian: Hamiltonian{F: f, StepSize: stepSize, velocity: make([]float64, d)}, MaxDepth: MostDepth, ends: [2]phasePoint{newPhasePoint(d), newPhasePoint(d)}}
	for i := range n.trees {
		n.trees[i] = tree{make([]float64, d), make([]float64, d), make([]float64, d), newPhasePoint(d).State, 0}
	}
	return n
}

// Step is one iteration.
func (n *NUTS) Step(r *rng.Source, s *State) Info {
	whole, more := &n.trees[MostDepth], &n.trees[MostDepth+1]

	// 1. Draw a momentum. The trajectory is one point.
	n.drawMomentum(&n.ends[0], s, r)
	n.ends[1].moveTo(s)
	copy(n.ends[1].p, n.ends[0].p)
	copy(n.ends[1].force, n.ends[0].force)
	n.info, n.initial, n.accepts = Info{}, n.ends[0].energy(), 0
	whole.start(&n.ends[0], 1)

	for facing, turned := 1, false; !turned && n.info.Depth < n.MaxDepth; n.info.Depth++ {
		// 2. Double it, forwards or backwards in time.
		end := int(2 * r.Uniform())
		n.record(&n.ends[end])
		if !n.grow(more, n.info.Depth, end, r) {
			break
		}
		if end != facing {
			whole.first, whole.last, facing = whole.last, whole.first, end
		}

		// 3. Favour a point of the new half, which is further away.
		if r.Uniform()*whole.weight < more.weight {
			whole.choice, more.choice, n.info.Accepted = more.choice, whole.choice, true
		}

		// 4. Stop when its ends begin to come back together.
		turned = whole.join(more)
	}
	s.moveTo(&whole.choice)
	n.info.LogR = math.Log(n.accepts / float64(n.info.Evaluations))
	n.info.Proposed, n.info.Path, n.info.Energies = whole.choice.X, n.path, n.energies
	return n.info
}

// grow makes t the next 2^depth points at one end. It reports false if they
// diverge or turn back on themselves, and so may not be used.
func (n *NUTS) grow(t *tree, depth, end int, r *rng.Source) bool {
	if depth == 0 {
		q := &n.ends[end]
		n.leapfrog(q, float64(2*end-1)*n.StepSize)
		rise := q.energyError(n.initial, &n.info)
		if n.info.Divergent {
			return false
		}
		t.start(q, math.Exp(min(-rise, 600)))
		n.accepts += min(t.weight, 1)
		return true
	}
	second := &n.trees[depth-1]
	if !n.grow(t, depth-1, end, r) || !n.grow(second, depth-1, end, r) {
		return false
	}
	if r.Uniform()*(t.weight+second.weight) < second.weight {
		t.choice, second.choice = second.choice, t.choice
	}
	return !t.join(second)
}

func (t *tree) start(q *phasePoint, weight float64) {
	copy(t.first, q.p)
	copy(t.last, q.p)
	copy(t.sum, q.p)
	t.choice.moveTo(&q.State)
	t.weight = weight
}

// join adds the stretch that follows t, and reports whether the two make a U-turn.
func (t *tree) join(next *tree) (turned bool) {
	// Each half is also tried with one point of the other, lest a full circle pass unseen.
	turned = uTurn(t.first, next.last, t.sum, next.sum) ||
		uTurn(t.first, next.first, t.sum, next.first) || uTurn(t.last, next.last, next.sum, t.last)
	floats.Add(t.sum, next.sum)
	t.last, next.last, t.weight = next.last, t.last, t.weight+next.weight
	return turned
}

// uTurn reports whether either end of a stretch moves against the sum of its momenta, which is a + b.
func uTurn(first, last, a, b []float64) bool {
	var alongFirst, alongLast float64
	for i := range a {
		alongFirst += first[i] * (a[i] + b[i])
		alongLast += last[i] * (a[i] + b[i])
	}
	return alongFirst <= 0 || alongLast <= 0
}
