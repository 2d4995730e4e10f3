package mcmc

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Nothing here changes where a chain goes: a test holds it equal to Step.
//
// Each iteration waits for the one before, while log f is cheap only in bulk.
// So a walk on the line guesses its moves from a coarse table, evaluates the
// true log f at all the guessed proposals at once, and keeps the iterations up
// to the first wrong guess.

type column = [rng.BlockSize]float64

// bulk is the scratch space of a block. On the line, each proposal has
// log r = w(θ′) − w(θ), where w is log f less the asymmetric part of log q.
type bulk struct {
	logU, jumps, factors, proposed, w, spare, draws, accepted column

	table  table
	grid   grid
	streak int // how many recent guesses were right
}

// Steps makes m a Bulk.
func (m *Metropolis) Steps(r *rng.Source, s *State, b *Block) {
	if m.bulk == nil {
		m.bulk = new(bulk)
	}
	k := m.bulk
	r.AcceptUniforms(k.logU[:])
	vec.Log(k.logU[:], k.logU[:])
	if f, ok := m.F.(dist.Density); ok && k.onLine(f, m.Q, r, s, b) {
		s.X[0] = b.X[0][rng.BlockSize-1]
		s.LogF = f.LogDensity(s.X)
		return
	}
	walk, symmetric := m.Q.(RandomWalk)
	if f, ok := m.F.(dist.Batch); ok && symmetric && k.inSpace(f, walk, r, s, b) {
		return
	}
	// Any other chain saves only the logarithms of U, and q if it is known to cancel.
	theta, proposed := s.X, m.proposed
	for i, logU := range &k.logU {
		m.Q.Draw(proposed, theta, r)
		logF := m.F.LogDensity(proposed)
		logR := logF - s.LogF
		if !symmetric {
			logR += m.Q.LogDensity(theta, proposed) - m.Q.LogDensity(proposed, theta)
		}
		b.Accepted[i] = 0
		if logU <= logR {
			theta, proposed, s.LogF, b.Accepted[i] = proposed, theta, logF, 1
		}
		for j, x := range theta {
			b.X[j][i] = x
		}
	}
	copy(s.X, theta)
}

// onLine makes the block if it knows the proposal, and reports whether it did.
func (k *bulk) onLine(f dist.Density, q Proposal, r *rng.Source, s *State, b *Block) bool {
	switch q := q.(type) {
	case RandomWalk:
		if q.Shape != nil || dist.IsDiscrete(f) {
			return false
		}
		q.noise(k.jumps[:], r)
		k.walk(f, false, s, b)
	case LogWalk:
		RandomWalk{Step: q.Step}.noise(k.jumps[:], r)
		vec.Exp(k.factors[:], k.jumps[:])
		k.walk(f, true, s, b)
	case Independent:
		k.independent(f, q.G, r, s, b)
	default:
		return false
	}
	return true
}

// independent has no need to guess, since no proposal depends on the one before.
func (k *bulk) independent(f, g dist.Density, r *rng.Source, s *State, b *Block) {
	g.Draw(k.proposed[:], r)
	f.LogDensities(k.w[:], k.proposed[:])
	g.LogDensities(k.spare[:], k.proposed[:])
	vec.Sub(k.w[:], k.w[:], k.spare[:])
	x, w := s.X[0], s.LogF-dist.LogAt(g, s.X[0])
	for i, logU := range &k.logU {
		b.Accepted[i] = 0
		if logU <= k.w[i]-w {
			x, w, b.Accepted[i] = k.proposed[i], k.w[i], 1
		}
		b.X[0][i] = x
	}
}

// walk is a random walk in θ or, if inLogs, in log θ.
func (k *bulk) walk(f dist.Density, inLogs bool, s *State, b *Block) {
	if k.table.scale == 0 {
		k.table.fill(f, inLogs)
	}
	x, w := s.X[0], s.LogF
	if inLogs {
		w += math.Log(x)
	}
	for i := 0; i < rng.BlockSize; {
		end := min(i+max(2*k.streak, fewestGuesses), rng.BlockSize)
		if inLogs {
			k.guess(math.Log(x), i, end)
			k.multiply(x, i, end)
		} else {
			k.guess(x, i, end)
		}
		weigh(f, inLogs, k.w[i:end], k.proposed[i:end], k.spare[i:end])

		var wrong int
		wrong, w = k.confirm(w, i, end)
		if wrong > i {
			x = k.draws[wrong-1]
		}
		if wrong == end {
			i, k.streak = end, min(k.streak+end-i, rng.BlockSize)
			continue
		}
		// The proposal of the first wrong guess is still right, so only its outcome changes.
		k.accepted[wrong] = 1 - k.accepted[wrong]
		if k.accepted[wrong] == 1 {
			x, w = k.proposed[wrong], k.w[wrong]
		}
		k.draws[wrong] = x
		i, k.streak = wrong+1, (k.streak+wrong-i)/4
	}
	copy(b.X[0], k.draws[:])
	b.Accepted = k.accepted
}

// weigh sets w to log f(x), with the Jacobian for a walk in logs.
func weigh(f dist.Density, inLogs bool, w, x, spare []float64) {
	f.LogDensities(w, x)
	if inLogs {
		vec.Log(spare, x)
		vec.Add(w, w, spare)
	}
}

const (
	tableCells = 1 << 13
	// Guesses are made in whole numbers, whose sums and choices need no branch.
	// A cell is 2^cellBits long, and a unit of log f is 2^heightBits high.
	cellBits, heightBits = 20, 16
	// tableDepth is how far below its top the table follows log f.
	tableDepth = 1000
	// A run of guesses is at least this long, and grows while they are right.
	fewestGuesses = 16
	// oneBits is the float64 1.
	oneBits = 0x3ff << 52
)

// table is w in equal cells, measured up from tableDepth below its top.
type table struct {
	heights   [tableCells]uint32
	lo, scale float64
}

func (t *table) fill(f dist.Density, inLogs bool) {
	view := dist.View(f)
	if inLogs {
		view = dist.Interval{Lo: math.Log(dist.QuantileAt(f, 0.999*f.CDF(0)+0.001)) - 1, Hi: math.Log(view.Hi) + 1}
	}
	margin := (view.Hi - view.Lo) / 2
	lo, cell := view.Lo-margin, 4*margin/tableCells
	t.lo, t.scale = lo, (1<<cellBits)/cell
	x, w := make([]float64, tableCells), make([]float64, tableCells)
	for i := range x {
		x[i] = lo + (float64(i)+0.5)*cell
	}
	if inLogs {
		vec.Exp(x, x)
	}
	weigh(f, inLogs, w, x, x)
	top := vec.Max(w)
	for i, v := range w {
		if height := v - top + tableDepth; height > 0 {
			t.heights[i] = uint32(height * (1 << heightBits))
		}
	}
}

// height reads the table, and takes w beyond either end to be as in the last cell.
func (t *table) height(place int64) int64 {
	return int64(t.heights[min(uint64(place)>>cellBits, tableCells-1)])
}

// guess walks from x by the table. The next look-up is made for both outcomes
// before this one is known, or it would have to wait.
func (k *bulk) guess(x float64, from, to int) {
	t, end := &k.table, min(uint(to), rng.BlockSize)
	scale := t.scale
	place, jump := int64((x-t.lo)*scale), int64(k.jumps[from]*scale)
	here, there := t.height(place), t.height(place+jump)
	for i := uint(from); i < end; i++ {
		nextJump := int64(k.jumps[(i+1)%rng.BlockSize] * scale)
		ifStays, ifMoves := t.height(place+nextJump), t.height(place+(jump+nextJump))
		move := (here + int64(k.logU[i]*(1<<heightBits)) - there) >> 63 // all ones, or 0
		place, jump = place+jump&move, nextJump
		here, there = here+(there-here)&move, ifStays&^move|ifMoves&move

		noise := k.jumps[i]
		k.proposed[i] = x + noise
		x += math.Float64frombits(math.Float64bits(noise) & uint64(move))
		k.draws[i], k.accepted[i] = x, math.Float64frombits(oneBits&uint64(move))
	}
}

// multiply redoes a guessed walk in logs as products from x, which is how Step rounds it.
func (k *bulk) multiply(x float64, from, to int) {
	for i := from; i < to; i++ {
		k.proposed[i] = x * k.factors[i]
		x *= math.Float64frombits(oneBits ^ (oneBits^math.Float64bits(k.factors[i]))&-uint64(k.accepted[i])) // the factor, or 1
		k.draws[i] = x
	}
}

// confirm applies the true rule to guessed iterations. It returns the first
// that was wrong, and w at the draw before that.
func (k *bulk) confirm(w float64, from, to int) (wrong int, before float64) {
	here, i, end := math.Float64bits(w), uint(from), min(uint(to), rng.BlockSize)
	for ; i < end; i++ {
		guessed, truly := math.Float64bits(k.accepted[i]), uint64(0)
		if k.logU[i] <= k.w[i]-math.Float64frombits(here) {
			truly = oneBits
		}
		if guessed != truly {
			break
		}
		if there := math.Float64bits(k.w[i]); guessed != 0 {
			here = there
		}
	}
	return int(i), math.Float64frombits(here)
}
