package sir

import (
	"math"

	"carlo/engine/sample"
	"carlo/engine/tally"
)

// census is what became of a population, at a size that does not depend on n.
type census struct {
	sample.Offspring
	// picks is n, or 0 to leave out the number of survivors that the weights lead one to expect.
	picks, expected float64

	copies tally.Histogram
	// The greatest share of the weight, and the most copies, of any parent in each bin.
	topShare, topCopies [tally.Bins]float64
}

func (c *census) Gather(b *sample.Brood) {
	c.Offspring.Gather(b)
	if c.picks > 0 {
		for _, share := range b.Share[:b.Len] {
			c.expected -= math.Expm1(c.picks * math.Log1p(-min(share, 1)))
		}
	}
	lo, hi := c.copies.Lo, c.copies.Hi
	if lo == hi {
		return
	}
	c.copies.AddWeighted(b.X[:b.Len], b.Copies[:])
	for i, x := range b.X[:b.Len] {
		if at := (x - lo) / (hi - lo) * tally.Bins; at >= 0 && at < tally.Bins {
			c.raise(int(at), b.Share[i], b.Copies[i])
		}
	}
}

func (c *census) raise(bin int, share, copies float64) {
	if share > c.topShare[bin] {
		c.topShare[bin] = share
	}
	if copies > c.topCopies[bin] {
		c.topCopies[bin] = copies
	}
}

func (c *census) Merge(next *census) {
	c.Offspring.Merge(&next.Offspring)
	c.expected += next.expected
	c.copies.Merge(&next.copies)
	for bin := range c.topShare {
		c.raise(bin, next.topShare[bin], next.topCopies[bin])
	}
}
