package sample

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/run/tally"
	"carlo/engine/vec"
)

// Importance estimates ∫h·f from draws of g, each counted by its weight f/g.
type Importance struct {
	F, G dist.Density
	H    formula.Func
	// SelfNormalised divides Σh·w by Σw in place of n, so that f and g need
	// not be normalised.
	SelfNormalised bool
	Key            rng.Key
}

// Particles is one block of weighted draws.
type Particles struct {
	X    Column
	LogW Column // log f̃(X) − log g̃(X)
	H    Column // h(X), or 0 where that is undefined and has no weight

	w, scratch Column
	src        rng.Source
}

// Draw makes one block of weighted draws.
func (s Importance) Draw(p *Particles, block int64) { s.DrawFirst(p, block, rng.BlockSize) }

// DrawFirst makes only the first n draws of a block.
func (s Importance) DrawFirst(p *Particles, block int64, n int) {
	x, logW, h := p.X[:n], p.LogW[:n], p.H[:n]

	// 1. Draw X ~ g.
	s.Key.Open(&p.src, rng.Propose, block)
	s.G.Draw(x, &p.src)

	// 2. Weigh it by w = f(X) / g(X).
	s.LogWeights(logW, x, p.scratch[:n])

	// 3. Work out h(X), which matters only where f is positive.
	s.H.Eval(h, x)
	if total := vec.Sum(h); math.IsNaN(total) || math.IsInf(total, 0) {
		for i := range h {
			if math.Exp(logW[i]) == 0 && (math.IsNaN(h[i]) || math.IsInf(h[i], 0)) {
				h[i] = 0
			}
		}
	}
}

// LogWeights sets dst to log f̃(x) − log g̃(x). A point that rounding has put
// on a pole, or just outside g, gets no weight.
func (s Importance) LogWeights(dst, x, scratch []float64) {
	s.F.LogDensities(dst, x)
	s.G.LogDensities(scratch, x)
	vec.Sub(dst, dst, scratch)
	if !(vec.Sum(dst) < math.Inf(1)) {
		for i, logW := range dst {
			if !(logW < math.Inf(1)) {
				dst[i] = math.Inf(-1)
			}
		}
	}
}

// weights returns those from lo up to hi in units of their largest, and the
// log of that unit.
func (p *Particles) weights(lo, hi int) (w []float64, logTop float64) {
	w, logTop = p.w[lo:hi], vec.Max(p.LogW[lo:hi])
	if math.IsInf(logTop, -1) {
		clear(w)
		return w, logTop
	}
	vec.Affine(w, 1, p.LogW[lo:hi], -logTop)
	vec.Exp(w, w)
	return w, logTop
}

// WeightedSums summarises weighted draws.
type WeightedSums struct {
	// Weighted is the self-normalised estimate, Σh·w / Σw.
	Weighted tally.Weighted
	// Products is the basic estimate, Σh·w / n. It is empty in a
	// self-normalised run.
	Products tally.Moments
}

// Gather tallies the draws from lo up to hi.
func (s Importance) Gather(b *WeightedSums, p *Particles, lo, hi int) {
	part := s.sums(p, lo, hi)
	b.Merge(&part)
}

func (s Importance) sums(p *Particles, lo, hi int) (b WeightedSums) {
	// 4. Average h, counting each draw by its weight.
	w, logTop := p.weights(lo, hi)
	b.Weighted = tally.Weigh(p.H[lo:hi], w, logTop, p.scratch[:])
	if !s.SelfNormalised {
		products := p.scratch[lo:hi]
		vec.Affine(products, math.Exp(logTop), w, 0)
		vec.Mul(products, products, p.H[lo:hi])
		b.Products.Add(products)
	}
	return b
}

// Merge adds the draws that follow.
func (b *WeightedSums) Merge(next *WeightedSums) {
	b.Weighted.Merge(&next.Weighted)
	b.Products.Merge(&next.Products)
}

// Estimate returns the estimate of ∫h·f and its standard error.
func (s Importance) Estimate(b *WeightedSums) (value, se float64) {
	if s.SelfNormalised {
		return b.Weighted.Mean(), b.Weighted.SE()
	}
	return b.Products.Mean(), b.Products.SE()
}

// WeightedShape is a WeightedSums with the histogram of the weighted draws.
type WeightedShape struct {
	WeightedSums
	Shape tally.Histogram
}

// GatherShape is Gather for a WeightedShape.
func (s Importance) GatherShape(t *WeightedShape, p *Particles, lo, hi int) {
	part := s.sums(p, lo, hi)
	if t.Shape.Lo < t.Shape.Hi {
		own, other := t.Weighted.Units(&part.Weighted)
		if own != 1 {
			t.Shape.MergeScaled(own, &t.Shape, 0)
		}
		w := p.w[lo:hi]
		vec.Affine(w, other, w, 0)
		t.Shape.AddWeighted(p.X[lo:hi], w)
	}
	t.WeightedSums.Merge(&part)
}

// Merge adds the draws that follow.
func (t *WeightedShape) Merge(next *WeightedShape) {
	own, other := t.Weighted.Units(&next.Weighted)
	t.Shape.MergeScaled(own, &next.Shape, other)
	t.WeightedSums.Merge(&next.WeightedSums)
}
