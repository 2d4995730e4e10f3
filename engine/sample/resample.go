package sample

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Scheme says where the n uniforms that pick the parents come from.
type Scheme uint8

const (
	// Multinomial draws them independently.
	Multinomial Scheme = iota
	// Systematic draws one U, and spaces them evenly: U/n, (1 + U)/n …
	Systematic
)

// Resampler picks from a population. The picks are first shared out among the
// blocks, so that each block can then make its own on any core.
type Resampler struct {
	*Population
	scheme Scheme
	logSum float64
	offset float64 // the one U of the systematic scheme
	quotas []quota // one for each block, and one for the end
}

// quota is where a block begins, among the picks and on the staircase of weights.
type quota struct {
	first       int
	foot, share float64
}

// Resampler shares the picks out. There are none if no parent has any weight.
func (p *Population) Resampler(scheme Scheme) *Resampler {
	r := new(Resampler)
	r.Reset(p, scheme)
	return r
}

// Reset makes r the resampler of another population, reusing its memory.
func (r *Resampler) Reset(p *Population, scheme Scheme) {
	*r = Resampler{Population: p, scheme: scheme, logSum: p.Weighted.LogSum(),
		quotas: append(r.quotas[:0], make([]quota, len(p.blocks)+1)...)}
	if math.IsInf(r.logSum, -1) {
		return
	}
	for i := range p.blocks {
		r.quotas[i].share = math.Exp(p.blocks[i].LogSum() - r.logSum)
		r.quotas[i+1].foot = r.quotas[i].foot + r.quotas[i].share
	}
	var src rng.Source
	var u [2]float64
	p.sampler.Key.Open(&src, rng.Resample, int64(len(p.blocks)))
	src.Uniforms(u[:])
	r.offset = u[0]
	r.shareOut(rand.NewPCG(math.Float64bits(u[0]), math.Float64bits(u[1])))
}

// shareOut goes down the staircase. Of the picks that lie below a block's top,
// those below its foot are binomial, or for even spacing are simply counted.
func (r *Resampler) shareOut(src rand.Source) {
	last := len(r.quotas) - 1
	r.quotas[last].first = r.n
	for i := last - 1; i > 0; i-- {
		q, above := &r.quotas[i], r.quotas[i+1]
		switch {
		case q.foot == above.foot || above.first == 0:
			q.first = above.first
		case q.foot == 0:
			q.first = 0
		case r.scheme == Systematic:
			q.first = min(above.first, int(math.Ceil(q.foot*float64(r.n)-r.offset)))
		default:
			q.first = int(distuv.Binomial{N: float64(above.first), P: q.foot / above.foot, Src: src}.Rand())
		}
	}
}

// uniforms sets u to the picks from `first` on, as fractions of the block's own weight.
func (r *Resampler) uniforms(u []float64, src *rng.Source, block, first int) {
	if r.scheme == Multinomial {
		src.Uniforms(u)
		return
	}
	q := r.quotas[block]
	for i := range u {
		u[i] = ((float64(first+i)+r.offset)/float64(r.n) - q.foot) / q.share
	}
	vec.FillOutside(u, u, 0x1p-53, math.Inf(1), 0x1p-53)
	vec.FillOutside(u, u, 0, 1, 1)
}

// stack writes the running totals of w, padded to a power of two, and returns
// their number and the last. It writes each total's bits, which for positive
// numbers have the same order and can be compared without a branch.
func stack(stairs *[rng.BlockSize]int64, w []float64) (length int, height float64) {
	for i, step := range w {
		height += step
		stairs[i] = int64(math.Float64bits(height))
	}
	length = 1 << bits.Len(uint(len(w)-1))
	for i := len(w); i < length; i++ {
		stairs[i] = math.MaxInt64
	}
	return length, height
}

// climb sets each pick to the first stair that reaches u·height, by bisection.
// The picks take each stride together, so that none waits for its own last step.
func climb(picks []int32, stairs *[rng.BlockSize]int64, length int, height float64, u []float64) {
	var storage [rng.BlockSize]int64
	levels, picks := storage[:len(u)], picks[:len(u)]
	for i, fraction := range u {
		levels[i], picks[i] = int64(math.Float64bits(fraction*height)), 0
	}
	for stride := int32(length / 2); stride > 0; stride >>= 1 {
		for i, at := range picks {
			below := int32((stairs[(at+stride-1)&(rng.BlockSize-1)] - levels[i]) >> 63) // all ones, or 0
			picks[i] = at + stride&below
		}
	}
}
