package sir

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/engine/sample"
	"carlo/lessons/scene"
)

// tempering is a plan for taking n particles from g to f.
type tempering struct {
	f                dist.Target
	g                sample.JointProposal
	n, stages, moves int
}

// beta rises slowly at first, where a little of f changes g the most.
func (t tempering) beta(stage int) float64 { return math.Pow(float64(stage)/float64(t.stages), 2) }

// population is one run of the plan, and what its latest stage did.
type population struct {
	*sample.SMC
	plan  tempering
	src   rng.Source
	stage int

	parents, copies [][]float64
	weights         []float64
	// accepted is the share of the moves that were kept, and leastESS the lowest of any stage so far.
	accepted, leastESS float64
	// dead says that every weight was 0.
	dead bool
	// history has the first coordinate of some of the particles, at the start and after each stage.
	history [][]float64
}

// proposalTarget is g as a dist.Target.
type proposalTarget struct {
	sample.JointProposal
	dim int
}

func (g proposalTarget) Dim() int { return g.dim }

func (t tempering) start(key rng.Key) *population {
	p, x := &population{plan: t, leastESS: float64(t.n)}, make([][]float64, t.f.Dim())
	key.Open(&p.src, rng.Propose, 0)
	for j := range x {
		x[j] = make([]float64, t.n)
	}
	t.g.Draw(x, &p.src)
	p.SMC = sample.NewSMC(proposalTarget{t.g, len(x)}, dist.Clone(t.f), transpose(x))
	p.remember()
	return p
}

func transpose(rows [][]float64) [][]float64 {
	columns := make([][]float64, len(rows[0]))
	for j := range columns {
		columns[j] = make([]float64, len(rows))
		for i, row := range rows {
			columns[j][i] = row[j]
		}
	}
	return columns
}

// advance carries out the stages up to this one. If ctx ends, the population is spoilt.
func (p *population) advance(ctx context.Context, stage int) error {
	for p.stage < stage && !p.dead && ctx.Err() == nil {
		p.stage++
		beta := p.plan.beta(p.stage)
		p.parents, p.weights = p.Particles, diag.Normalise(p.LogWeights(beta))
		p.dead = !p.Step(beta, &p.src, func(particles [][]float64) { p.move(ctx, particles) })
		p.leastESS = min(p.leastESS, p.ess())
		p.remember()
	}
	return ctx.Err()
}

func (p *population) ess() float64 { return 1 / floats.Dot(p.weights, p.weights) }

func (p *population) move(ctx context.Context, particles [][]float64) {
	p.copies = transpose(transpose(particles))
	kernel, accepted := mcmc.NewMetropolis(&p.Tempered, differences(p.copies)), 0.0
	for i := 0; i < len(particles) && ctx.Err() == nil; i++ {
		state := mcmc.State{X: particles[i], LogF: p.LogDensity(particles[i])}
		for range p.plan.moves {
			if kernel.Step(&p.src, &state).Accepted {
				accepted++
			}
		}
	}
	p.accepted = accepted / float64(p.plan.moves*len(particles))
}

func (p *population) remember() {
	var some []float64
	for _, x := range thinned(p.Particles, 100) {
		some = append(some, x[0])
	}
	p.history = append(p.history, some)
}

// thinned returns at most so many items, evenly spaced.
func thinned[T any](all []T, most int) (some []T) {
	for i := 0; i < len(all); i += (len(all)-1)/most + 1 {
		some = append(some, all[i])
	}
	return some
}

// differences proposes a random share of the gap between two particles, so its
// steps have the size and the direction of the target's own spread. It is symmetric.
type differences [][]float64

func (d differences) Draw(to, from []float64, r *rng.Source) {
	pick := func() []float64 { return d[min(int(r.Uniform()*float64(len(d))), len(d)-1)] }
	a, b, share := pick(), pick(), 2*r.Uniform()/math.Sqrt(float64(len(from)))
	for j := range to {
		to[j] = from[j] + share*(a[j]-b[j])
	}
}

func (differences) LogDensity(_, _ []float64) float64 { return 0 }

// at returns the particles as they stand after a line.
func (p *population) at(at scene.Moment) [][]float64 {
	switch {
	case p.dead || at.Line == reweighting:
		return p.parents
	case at.Line == copying:
		return p.copies
	}
	return p.Particles
}

func countDistinct(particles [][]float64) int {
	return len(slices.Compact(slices.Sorted(slices.Values(transpose(particles)[0]))))
}
