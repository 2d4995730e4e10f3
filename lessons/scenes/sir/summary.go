package sir

import (
	"math"
	"slices"

	"carlo/engine/run/tally"
	"carlo/engine/sample"
)

// summary is what became of a population, at a size that does not depend on n.
type summary struct {
	sample.Offspring
	// picks is n, or 0 to leave out the number of survivors that the weights lead one to expect.
	picks, expected float64

	copies tally.Histogram
	// The parents with the greatest shares of the weight, and those with the most copies.
	heaviest, largest ranking
}

// survival is the chance that n independent picks take a parent at least once.
func survival(share, n float64) float64 { return -math.Expm1(n * math.Log1p(-min(share, 1))) }

func (c *summary) Gather(b *sample.Parents) {
	c.Offspring.Gather(b)
	if c.picks > 0 {
		for _, share := range b.Share[:b.Len] {
			c.expected += survival(share, c.picks)
		}
	}
	if c.copies.Lo == c.copies.Hi { // there is no picture
		return
	}
	c.copies.AddWeighted(b.X[:b.Len], b.Copies[:])
	for i, x := range b.X[:b.Len] {
		c.heaviest.add(parent{x, b.Share[i]})
		c.largest.add(parent{x, b.Copies[i]})
	}
}

func (c *summary) Merge(next *summary) {
	c.Offspring.Merge(&next.Offspring)
	c.expected += next.expected
	c.copies.Merge(&next.copies)
	for i := range ranked {
		c.heaviest.add(next.heaviest[i])
		c.largest.add(next.largest[i])
	}
}

const ranked = 10

type parent struct{ x, size float64 }

// ranking holds the greatest parents that it has been given, in falling order.
type ranking [ranked]parent

func (r *ranking) add(p parent) {
	if p.size > r[ranked-1].size {
		i := slices.IndexFunc(r[:], func(held parent) bool { return p.size > held.size })
		copy(r[i+1:], r[i:])
		r[i] = p
	}
}

func (r *ranking) sizes(factor float64) (sizes []float64) {
	for _, p := range r {
		sizes = append(sizes, factor*p.size)
	}
	return sizes
}
