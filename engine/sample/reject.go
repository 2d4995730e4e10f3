package sample

import (
	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/run/tally"
	"carlo/engine/vec"
)

// Reject is the accept/reject method. If f̃ ≤ M·g̃ everywhere, the kept Y are
// draws from f. If not, they are draws from min(f̃, M·g̃).
type Reject struct {
	F, G dist.Density
	LogM float64
	Key  rng.Key
}

// Darts is one block of proposals and what became of them.
type Darts struct {
	Y, U    Column
	Ratio   Column // f̃(Y) / (M·g̃(Y))
	Kept    Column // 1 or 0
	scratch Column
	src     rng.Source
}

// Throw makes one block of darts.
func (r Reject) Throw(d *Darts, block int64) {
	y, u, ratio := d.Y[:], d.U[:], d.Ratio[:]

	// 1. Draw Y ~ g.
	r.Key.Open(&d.src, rng.Propose, block)
	r.G.Draw(y, &d.src)

	// 2. Draw U ~ U[0,1].
	r.Key.Open(&d.src, rng.Accept, block)
	d.src.Uniforms(u)

	// 3. Work out f(Y) / (M·g(Y)).
	r.Ratio(ratio, y, d.scratch[:])

	// 4. Keep Y if U is at most that.
	vec.LessEq(d.Kept[:], u, ratio)
}

// Ratio sets dst to f̃(y) / (M·g̃(y)), working in logs.
func (r Reject) Ratio(dst, y, scratch []float64) {
	r.F.LogDensities(dst, y)
	r.G.LogDensities(scratch, y)
	vec.Sub(dst, dst, scratch)
	vec.Affine(dst, 1, dst, -r.LogM)
	vec.Exp(dst, dst)
}

// KeptBetween returns the kept Y from lo up to hi, in memory that the next call reuses.
func (d *Darts) KeptBetween(lo, hi int) []float64 {
	return vec.Keep(d.scratch[:], d.Y[lo:hi], d.Kept[lo:hi])
}

// Accepted summarises the darts that were kept.
type Accepted struct {
	Kept  tally.Moments
	Shape tally.Histogram
}

// Gather tallies the darts from lo up to hi.
func (h *Accepted) Gather(d *Darts, lo, hi int) {
	kept := d.KeptBetween(lo, hi)
	h.Kept.Add(kept)
	h.Shape.Add(kept)
}

// Merge adds the darts that follow.
func (h *Accepted) Merge(next *Accepted) {
	h.Kept.Merge(&next.Kept)
	h.Shape.Merge(&next.Shape)
}
