package sample

import (
	"math"

	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// A chain is slow because each iteration waits for the one before, while log f
// is cheap only in bulk. So a random walk guesses its moves from a coarse table
// of log f, evaluates the true log f at all the guessed proposals at once, and
// keeps the iterations up to the first wrong guess. The table decides how fast
// the chain runs, and never where it goes.

const (
	sketchCells = 1 << 13
	// Guesses are made in whole numbers, whose sums and choices need no branch.
	// A cell is 2^cellBits long, and a unit of log f is 2^heightBits high.
	cellBits, heightBits = 20, 16
	// sketchDepth is how far below its top the table follows log f.
	sketchDepth = 1000
	// A run of guesses is at least this long, and grows while they are right.
	fewestGuesses = 16
)

// sketch is log f in equal cells, measured up from sketchDepth below its top.
type sketch struct {
	heights   [sketchCells]uint32
	lo, scale float64
}

func newSketch(f dist.Density) *sketch {
	view := dist.View(f)
	margin := (view.Hi - view.Lo) / 2
	lo, cell := view.Lo-margin, 4*margin/sketchCells
	k := &sketch{lo: lo, scale: (1 << cellBits) / cell}
	x, logF := make([]float64, sketchCells), make([]float64, sketchCells)
	for i := range x {
		x[i] = lo + (float64(i)+0.5)*cell
	}
	f.LogDensity(logF, x)
	top := vec.Max(logF)
	for i, v := range logF {
		if height := v - top + sketchDepth; height > 0 {
			k.heights[i] = uint32(height * (1 << heightBits))
		}
	}
	return k
}

// height reads the table, and takes f to be flat beyond its ends.
func (k *sketch) height(place int64) int64 {
	if cell := uint64(place) >> cellBits; cell < sketchCells {
		return int64(k.heights[cell])
	}
	return int64(k.heights[^(place>>63)&(sketchCells-1)])
}

// hurry carries out as many iterations from i on as it can guess, exactly as
// Walk would, and returns the first that is left.
func (m Metropolis) hurry(l *Leg, s *State, i int) int {
	if m.sketch == nil {
		return i
	}
	for ; i < rng.BlockSize; l.streak = min(l.streak, rng.BlockSize) {
		end := min(i+max(2*l.streak, fewestGuesses), rng.BlockSize)
		m.sketch.guess(l, s.X, i, end)
		m.F.LogDensity(l.logF[i:end], l.Proposed[i:end])
		right := l.confirm(s, i, end)
		if right < end {
			l.streak = (l.streak + right - i) / 4
			return right
		}
		i, l.streak = end, l.streak+end-i
	}
	return i
}

const oneBits = 0x3ff << 52

// guess walks from x by the table. The next look-up is made for both verdicts
// before this one is in, or it would have to wait.
func (k *sketch) guess(l *Leg, x float64, from, to int) {
	scale, end := k.scale, min(uint(to), rng.BlockSize)
	place, jump := int64((x-k.lo)*scale), int64(l.noise[from]*scale)
	here, there := k.height(place), k.height(place+jump)
	for i := uint(from); i < end; i++ {
		nextJump := int64(l.noise[(i+1)%rng.BlockSize] * scale)
		ifStays, ifMoves := k.height(place+nextJump), k.height(place+jump+nextJump)
		move := (here + int64(l.logU[i]*(1<<heightBits)) - there) >> 63 // all ones, or 0
		place, jump = place+jump&move, nextJump
		here, there = here+(there-here)&move, ifStays+(ifMoves-ifStays)&move

		noise := l.noise[i]
		l.Proposed[i] = x + noise
		x += math.Float64frombits(math.Float64bits(noise) & uint64(move))
		l.X[i], l.Moved[i] = x, math.Float64frombits(oneBits&uint64(move))
	}
}

// confirm applies the true rule to guessed iterations. It moves s through those
// that were right, and returns the first that was not.
func (l *Leg) confirm(s *State, from, to int) int {
	logF, i, end := math.Float64bits(s.LogF), uint(from), min(uint(to), rng.BlockSize)
	for ; i < end; i++ {
		l.LogR[i] = l.logF[i] - math.Float64frombits(logF)
		guessed, truly := math.Float64bits(l.Moved[i]), uint64(0)
		if l.accepts(int(i)) {
			truly = oneBits
		}
		if guessed != truly {
			break
		}
		if there := math.Float64bits(l.logF[i]); guessed != 0 {
			logF = there
		}
	}
	if int(i) > from {
		s.X, s.LogF = l.X[i-1], math.Float64frombits(logF)
	}
	return int(i)
}
