package diag

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/vec"
)

// packed is count chains of one length, end to end. Values after the last
// chain belong to none.
type packed struct {
	values        []float64
	count, length int
}

// split copies each chain as two halves, so that a chain that drifts disagrees
// with itself. The middle draws of chains of odd length come last.
func split(chains [][]float64) packed {
	n := shortest(chains)
	half := n / 2
	values := make([]float64, 0, n*len(chains))
	for _, chain := range chains {
		values = append(append(values, chain[:half]...), chain[n-half:n]...)
	}
	for _, chain := range chains {
		values = append(values, chain[half:n-half]...)
	}
	return packed{values, 2 * len(chains), half}
}

func shortest(chains [][]float64) int {
	if len(chains) == 0 {
		return 0
	}
	n := len(chains[0])
	for _, chain := range chains {
		n = min(n, len(chain))
	}
	return n
}

func (p packed) size() int { return p.count * p.length }

func (p packed) chain(i int) []float64 { return p.values[i*p.length : (i+1)*p.length] }

// with returns other values in the same arrangement.
func (p packed) with(values []float64) packed { return packed{values, p.count, p.length} }

// stuck reports whether no chain ever moves.
func (p packed) stuck() bool {
	for i := range p.count {
		if chain := p.chain(i); len(chain) > 0 && !allEqual(chain, chain[0]) {
			return false
		}
	}
	return true
}

// indicator fills dst with 1 where a draw is at most limit, and 0 elsewhere.
func (p packed) indicator(dst []float64, limit float64) packed {
	vec.Fill(dst, limit)
	vec.LessEq(dst, p.values, dst)
	return p.with(dst)
}

// centred is chains less their own means, with the variances that R-hat and
// ESS compare.
type centred struct {
	packed
	// within is the mean of the chains' variances, W. pooled adds the variance
	// between their means, and overestimates the target's until the chains mix.
	within, pooled float64
}

// centre writes the centred chains to dst, which may be p.values.
func (p packed) centre(dst []float64) centred {
	c := centred{packed: p.with(dst)}
	means := make([]float64, p.count)
	n, squares := float64(p.length), 0.0
	for i := range means {
		means[i] = vec.Sum(p.chain(i)) / n
		vec.Affine(c.chain(i), 1, p.chain(i), -means[i])
		squares += vec.Dot(c.chain(i), c.chain(i))
	}
	c.pooled = squares / float64(p.size())
	c.within = c.pooled * n / (n - 1)
	if p.count > 1 {
		c.pooled += stat.Variance(means, nil)
	}
	return c
}

func (c centred) rHat() float64 {
	if !(c.within > 0) {
		return math.NaN()
	}
	return math.Sqrt(c.pooled / c.within)
}

// ess is N / τ, where τ = 1 + 2 Σ ρₜ. The sum is Geyer's (1992): it takes the
// autocorrelations in pairs, while the pairs are positive, and lets none rise.
func (c centred) ess() float64 {
	if c.length < 3 || !(c.pooled > 0) || math.IsInf(c.pooled, 1) {
		return math.NaN()
	}
	covariance := autocovariance{chains: c.packed}
	rho := func(lag int) float64 { return 1 - (c.within-covariance.at(lag))/c.pooled }

	tau, bound := -1.0, math.Inf(1)
	lag, even, odd := 0, 1.0, rho(1)
	for lag < c.length-5 && even+odd > 0 {
		bound = min(bound, even+odd)
		tau += 2 * bound
		lag += 2
		even, odd = rho(lag), rho(lag+1)
	}
	if lag == 0 {
		tau = 2 // With no pair to sum, posterior answers N/2.
	} else if even > 0 || even+odd >= 0 {
		tau += even
	}
	n := float64(c.size())
	return n / max(tau, 1/math.Log10(n))
}
