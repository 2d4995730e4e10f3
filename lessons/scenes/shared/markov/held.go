package markov

import (
	"math/bits"

	"carlo/engine/run/chain"
	"carlo/lessons/scene"
)

// Held returns the iteration to draw: the one in hand, but on the line lookBack, which must be the last.
// A fast run shows only that line, and a new iteration in every frame would be a blur. So it holds
// the best of a few recent ones for a while. One whose score is not above 0 is passed over.
func Held(at scene.Moment, lookBack int, run *chain.Run, score func(chain.Iteration) float64) int64 {
	const few, slowStart = 24, 32
	if at.Line < lookBack || at.Current < slowStart {
		return at.InHand()
	}
	period := min(int64(1)<<(bits.Len64(uint64(at.Current))-4), chain.Reach/2) // about a tenth of the run so far
	last := at.Current - at.Current%period
	best, most := last, 0.0
	for i := last - few; i < last; i++ {
		if s := score(run.Iteration(i)); s > most {
			best, most = i, s
		}
	}
	return best
}
