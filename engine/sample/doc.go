// Package sample holds the course's algorithms, one to a file.
//
// Each works on a block of draws at a time and keeps what every line of the
// algorithm produced. An animation reads one draw's numbers out of the block;
// a long run tallies whole blocks. Both run the same code.
package sample

import "carlo/engine/rng"

// Column holds one quantity for each draw of a block.
type Column = [rng.BlockSize]float64
