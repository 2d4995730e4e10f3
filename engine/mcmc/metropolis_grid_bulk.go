package mcmc

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/num"
	"carlo/engine/rng"
)

// A long random walk in two or three dimensions guesses and confirms its moves
// as one on the line does. Its guesses come from a grid of tangent planes to
// log f, laid over the places that the chain has been.

const (
	// The grid is made after so many blocks, when the run has cost about as much as the grid will.
	gridAfter = 128
	// It is given up if it is wrong more often than this in a block, on average.
	mostWrong = 24
	// guessRun is how many guesses are confirmed at once.
	guessRun = 128
)

// grid has three axes. A walk in the plane stays at 0 on the third.
type grid struct {
	blocks, wrong int
	lo, hi, scale [3]float64
	side          int
	// planes holds, for each cell, the slope along each axis and the height at the grid's corner, in cells.
	planes [][4]float32

	noise           [3 * rng.BlockSize]float64
	jumps, proposed [3]column
}

// inSpace makes the block if the walk has a grid that serves, and reports whether it did.
func (k *bulk) inSpace(f dist.Batch, q RandomWalk, r *rng.Source, s *State, b *Block) bool {
	g, d := &k.grid, len(s.X)
	g.blocks++
	if d > 3 || !g.survey(f, s) || g.wrong > mostWrong*(g.blocks-gridAfter+1) {
		return false
	}
	g.drawJumps(q, r, d)
	var x [3]float64
	copy(x[:], s.X)
	proposed, logF := make([][]float64, d), s.LogF
	for i, end := 0, 0; i < rng.BlockSize; i = end {
		end = min(i+guessRun, rng.BlockSize)
		k.guessInSpace(x, i, end)
		for j := range proposed {
			proposed[j] = g.proposed[j][i:end]
		}
		f.LogDensityAtEach(k.w[i:end], proposed)

		var wrong int
		wrong, logF = k.confirm(logF, i, end)
		if wrong < end { // its proposal is still right, so only the outcome changes
			k.accepted[wrong], end = 1-k.accepted[wrong], wrong+1
			g.wrong++
			if k.accepted[wrong] == 1 {
				logF = k.w[wrong]
			}
		}
		for j := range proposed {
			x[j] = follow(b.X[j][i:end], x[j], proposed[j], k.accepted[i:end])
		}
	}
	copy(s.X, x[:])
	s.LogF, b.Accepted = f.LogDensity(s.X), k.accepted
	return true
}

// follow sets draws to the latest accepted proposal, starting from x, and returns the last.
func follow(draws []float64, x float64, proposed, accepted []float64) float64 {
	here := math.Float64bits(x)
	for i := range draws {
		if there := math.Float64bits(proposed[i]); math.Float64bits(accepted[i]) != 0 {
			here = there
		}
		draws[i] = math.Float64frombits(here)
	}
	return math.Float64frombits(here)
}

// survey notes where the chain is until the grid is due, and then makes it. It reports whether there is one.
func (g *grid) survey(f dist.Batch, s *State) bool {
	if g.blocks > gridAfter {
		return true
	}
	for j, x := range s.X {
		if g.blocks < gridAfter/4 { // it may still be walking in
			g.lo[j], g.hi[j] = x, x
		}
		g.lo[j], g.hi[j] = min(g.lo[j], x), max(g.hi[j], x)
	}
	if g.blocks == gridAfter {
		g.fill(f, s.LogF)
	}
	return false
}

// fill finds the planes by differences. Their heights are measured from base, to keep their digits.
func (g *grid) fill(f dist.Batch, base float64) {
	d := f.Dim()
	g.side = []int{1: 1024, 2: 128, 3: 32}[d]
	g.planes = make([][4]float32, int(math.Pow(float64(g.side), float64(d))))
	x, heights, beside := NewBlock(d).X, new(column), new(column)
	for j := range d {
		margin := (g.hi[j] - g.lo[j]) / 4
		g.lo[j], g.scale[j] = g.lo[j]-margin, float64(g.side)/(6*margin)
	}
	const nudge = 0.01 // of a cell
	for first := 0; first < len(g.planes); first += rng.BlockSize {
		planes := g.planes[first:]
		for i := range heights {
			for j, cell := 0, first+i; j < d; j, cell = j+1, cell/g.side {
				x[j][i] = g.lo[j] + (float64(cell%g.side)+0.5)/g.scale[j]
			}
		}
		f.LogDensityAtEach(heights[:], x)
		for i, height := range heights {
			planes[i][3] = float32(max(height-base, -1e30))
		}
		for j, centres := range x {
			x[j] = slices.Clone(centres)
			floats.AddConst(nudge/g.scale[j], x[j])
			f.LogDensityAtEach(beside[:], x)
			x[j] = centres
			for i, height := range heights {
				if slope := (beside[i] - height) / nudge; num.Finite(slope) {
					planes[i][j] = float32(slope)
					planes[i][3] -= float32(slope * (centres[i] - g.lo[j]) * g.scale[j])
				}
			}
		}
	}
}

// height reads log f from the nearest plane.
func (g *grid) height(x, y, z float64) float64 {
	x, y, z = (x-g.lo[0])*g.scale[0], (y-g.lo[1])*g.scale[1], (z-g.lo[2])*g.scale[2]
	last := g.side - 1
	p := &g.planes[min(max(int(x), 0), last)+g.side*(min(max(int(y), 0), last)+g.side*min(max(int(z), 0), last))]
	return (float64(p[0])*x + float64(p[1])*y) + (float64(p[2])*z + float64(p[3]))
}

// drawJumps makes those of a block, from the same numbers and with the same rounding as q.Draw.
func (g *grid) drawJumps(q RandomWalk, r *rng.Source, d int) {
	for batch := range slices.Chunk(g.noise[:d*rng.BlockSize], rng.BlockSize) {
		q.noise(batch, r)
	}
	for j := range d {
		jumps := &g.jumps[j]
		if q.Shape == nil {
			for i := range jumps {
				jumps[i] = g.noise[i*d+j]
			}
			continue
		}
		l := q.Shape.RawTriangular()
		for i := range jumps {
			jumps[i] = floats.Dot(l.Data[j*l.Stride:][:j+1], g.noise[i*d:][:j+1])
		}
	}
}

// guessInSpace walks from a point by the grid.
func (k *bulk) guessInSpace(from [3]float64, first, end int) {
	g, x, y, z := &k.grid, from[0], from[1], from[2]
	here := g.height(x, y, z)
	for i := uint(first); i < min(uint(end), rng.BlockSize); i++ {
		toX, toY, toZ := x+g.jumps[0][i], y+g.jumps[1][i], z+g.jumps[2][i]
		g.proposed[0][i], g.proposed[1][i], g.proposed[2][i], k.accepted[i] = toX, toY, toZ, 0
		if there := g.height(toX, toY, toZ); k.logU[i]+here <= there {
			x, y, z, here, k.accepted[i] = toX, toY, toZ, there, 1
		}
	}
}
