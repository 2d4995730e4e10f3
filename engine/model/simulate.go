package model

import (
	"math"
	"slices"

	"carlo/engine/dist/law"
	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
	"carlo/engine/rng"
)

// mostPredicted is the number of rows, evenly spread, for which data are simulated.
const mostPredicted = 2000

// Sampler draws from a model's laws. It is not safe for concurrent use.
type Sampler struct {
	model    *Model
	priors   []*lawSampler // each after those that it depends on
	reported *autodiff.Machine
	x        []float64 // with the predictions
}

// Outcome is the left side of a likelihood, in at most 2,000 of its rows.
type Outcome struct {
	Name     string
	Discrete bool
	Observed []float64
	// Predictor names the column that best shows how its law changes, and At
	// holds that column's values. They are empty if the law uses none.
	Predictor string
	At        []float64

	law *lawSampler
}

// lawSampler works out a factor's arguments, and draws from its law.
type lawSampler struct {
	*factor
	// The machine's outputs are the truncation's two limits, the two that were typed,
	// and then each component's weight and arguments. weights has the places of the weights.
	machine *autodiff.Machine
	weights []int
	args    []float64
}

func (b *builder) lawSampler(f *factor, rows []int32) *lawSampler {
	s, outputs := &lawSampler{factor: f}, make([]*autodiff.Node, 4)
	outputs[0], outputs[1] = b.orInfinite(b.limits(f, rows, truncation))
	outputs[2], outputs[3] = b.orInfinite(b.limits(f, rows, typedBounds))
	for _, c := range f.components {
		s.weights = append(s.weights, len(outputs))
		outputs = append(append(outputs, b.formula(c.weight, rows)), b.arguments(c, rows)...)
	}
	s.machine = autodiff.Compile(outputs...).NewMachine()
	return s
}

func (s *lawSampler) at(output, row int) float64 { return atRow(s.machine.Output(output), row) }

// component returns the weight and arguments of component i in a row, at the machine's last run.
func (s *lawSampler) component(i, row int) (weight float64, args []float64) {
	s.args = s.args[:0]
	for j := range s.components[i].args {
		s.args = append(s.args, s.at(s.weights[i]+1+j, row))
	}
	return s.at(s.weights[i], row), s.args
}

// draw fills dst with a draw for each row, given x. A draw is NaN if the law is
// improper or undefined there. It reports whether all keep the bounds that name a parameter.
func (s *lawSampler) draw(dst, x []float64, r *rng.Source) (kept bool) {
	s.machine.Run(x)
	kept = true
	for row := range dst {
		dst[row] = s.drawRow(row, r)
		kept = kept && dst[row] >= s.at(2, row) && dst[row] <= s.at(3, row)
	}
	return kept
}

func (s *lawSampler) drawRow(row int, r *rng.Source) float64 {
	lo, hi := s.at(0, row), s.at(1, row)
	if s.improper() {
		return math.NaN()
	} else if s.components == nil {
		return lo + (hi-lo)*r.Uniform()
	}
	// Each component replaces the choice so far with the chance that keeps all in proportion.
	draw, total := math.NaN(), 0.0
	for i, c := range s.components {
		weight, args := s.component(i, row)
		if c.law.Check(args) != nil {
			return math.NaN()
		}
		if num.Finite(lo) || num.Finite(hi) {
			weight *= math.Exp(c.law.LogMass(lo, hi, args))
		}
		total += weight
		if r.Uniform()*total <= weight {
			draw = drawWithin(c.law, args, lo, hi, r)
		}
	}
	return draw
}

// slowToInvert lists the laws that have a far quicker way to draw than by their quantiles.
var slowToInvert = []*law.Law{law.Gamma, law.InverseGamma, law.Beta}

// drawWithin draws from a law that is truncated to lo and hi. It is NaN if they leave too little to measure.
func drawWithin(l *law.Law, args []float64, lo, hi float64, r *rng.Source) float64 {
	if whole := !num.Finite(lo) && !num.Finite(hi); whole && slices.Contains(slowToInvert, l) {
		return l.Draw(r, args)
	} else if whole {
		return l.Quantile(r.Uniform(), args)
	}
	u, below, above := r.Uniform(), l.CDF(math.Nextafter(lo, math.Inf(-1)), args), l.CDF(hi, args)
	if below < 1-1e-8 && above > 0 {
		return l.Quantile(below+(above-below)*u, args)
	}
	// Far up a tail the CDF rounds to 1, so bisect on the mass from lo.
	goal := math.Log(u) + l.LogMass(lo, hi, args)
	if !num.Finite(goal + lo) {
		return math.NaN()
	}
	short, far := lo, min(lo+max(1, math.Abs(lo)), hi)
	for l.LogMass(lo, far, args) < goal {
		far = min(2*far-lo, hi)
	}
	for range 60 {
		if middle := (short + far) / 2; l.LogMass(lo, middle, args) < goal {
			short = middle
		} else {
			far = middle
		}
	}
	if l.Discrete {
		return math.Floor(far)
	}
	return far
}

// NewSampler returns a Sampler of the model.
func (m *Model) NewSampler() *Sampler {
	s, b := &Sampler{model: m, x: make([]float64, m.size)}, m.natural()
	for _, f := range m.priors {
		s.priors = append(s.priors, b.lawSampler(f, f.rows))
	}
	var reported []*autodiff.Node
	for _, q := range m.reported {
		reported = append(reported, b.values(q))
	}
	s.reported = autodiff.Compile(reported...).NewMachine()
	return s
}

// Outcomes returns one for each likelihood that has a law. They are not safe for concurrent use.
func (m *Model) Outcomes() (all []Outcome) {
	for _, f := range m.factors {
		if f.observed() {
			all = append(all, m.natural().outcome(f))
		}
	}
	return all
}

func (b *builder) outcome(f *factor) Outcome {
	var rows []int32
	for i := range min(f.count, mostPredicted) {
		rows = append(rows, int32(i*f.count/min(f.count, mostPredicted)))
	}
	o := Outcome{Name: f.left.String(), Discrete: f.discrete(), Observed: b.formula(f.x, rows).Values(), law: b.lawSampler(f, rows)}
	distinct := 1
	for _, c := range b.columnsBehind(f.formulas()...) {
		if len(c.numbers) != f.count {
			continue
		}
		at := pick(c.numbers, rows)
		if n := len(slices.Compact(slices.Sorted(slices.Values(at)))); n > distinct || n == distinct && c.name < o.Predictor {
			distinct, o.Predictor, o.At = n, c.name, at
		}
	}
	return o
}

func (s *lawSampler) drawInto(x []float64, r *rng.Source) (kept bool) {
	return s.draw(x[s.parameter.offset:][:max(s.count, 1)], x, r)
}

// Prior sets x to a draw from the priors, with NaN for an improper one and all
// that depends on it. It reports false for such a draw, and for one that breaks
// a bound between parameters: the draws that remain have the joint prior.
func (s *Sampler) Prior(x []float64, r *rng.Source) (ok bool) {
	ok = true
	for _, p := range s.priors {
		if !p.parameter.prediction {
			ok = p.drawInto(x, r) && ok
		}
	}
	return ok
}

// Report sets values to the model's Variables at x. It draws the predictions among them.
func (s *Sampler) Report(values, x []float64, r *rng.Source) {
	copy(s.x, x)
	for _, p := range s.priors {
		if p.parameter.prediction {
			p.drawInto(s.x, r)
		}
	}
	s.reported.Run(s.x)
	s.reported.Outputs(values, 0)
}

// Replicate returns data like o.Observed, as the model would make them at x.
func (o Outcome) Replicate(x []float64, r *rng.Source) []float64 {
	y := make([]float64, len(o.Observed))
	o.law.draw(y, x, r)
	return y
}

// Scatter sets u to a random point of a Space: normal with sd `spread` in each
// continuous coordinate, and from the prior in each whole number.
func (s *Sampler) Scatter(u []float64, space *Space, spread float64, r *rng.Source) {
	for i := range u {
		u[i] = spread * r.Normal()
	}
	for _, p := range s.priors {
		if q := p.parameter; p.discrete() && !q.prediction {
			space.Constrain(s.x, u)
			p.drawInto(s.x, r)
			for i := q.offset; i < q.offset+max(p.count, 1); i++ {
				c := s.model.Coordinates[i]
				u[i] = max(c.Lo, min(s.x[i], c.Hi))
			}
		}
	}
}
