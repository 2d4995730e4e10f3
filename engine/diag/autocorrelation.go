package diag

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/dsp/fourier"

	"carlo/engine/vec"
)

// Autocorrelation returns ρ₀ = 1, ρ₁ … up to maxLag, or as far as the shortest
// chain reaches. Each chain is taken about its own mean and the chains are
// pooled. Chains that never move give NaN.
func Autocorrelation(chains [][]float64, maxLag int) []float64 {
	draws := packed{count: len(chains), length: shortest(chains)}
	for _, chain := range chains {
		draws.values = append(draws.values, chain[:draws.length]...)
	}
	rho := make([]float64, max(0, min(maxLag+1, draws.length)))
	if draws.stuck() {
		vec.Fill(rho, math.NaN())
		return rho
	}
	covariance := autocovariance{chains: draws.centre(draws.values).packed}
	for lag := len(rho) - 1; lag >= 0; lag-- { // The last lag first, to choose the method once.
		rho[lag] = covariance.at(lag) / covariance.at(0)
	}
	return rho
}

// autocovariance gives (1/N) Σ xᵢ·xᵢ₊ₜ over centred chains, working out only
// the lags that are asked for. A chain that mixes needs a few dozen, which cost
// less one by one than the Fourier transform that gives them all.
type autocovariance struct {
	chains packed
	known  []float64
}

const (
	lagsAtOnce = 8
	// cacheBlock draws stay in the first-level cache while their lags are summed.
	cacheBlock = 2048
)

func (a *autocovariance) at(lag int) float64 {
	if lag >= len(a.known) && lag >= 8*bits.Len(uint(a.chains.length)) {
		a.transform()
	}
	for lag >= len(a.known) {
		a.extend()
	}
	return a.known[lag] / float64(a.chains.size())
}

func (a *autocovariance) extend() {
	var sums [lagsAtOnce]float64
	for i := range a.chains.count {
		x := a.chains.chain(i)
		for start := 0; start < len(x); start += cacheBlock {
			for j := range sums {
				lag := len(a.known) + j
				if end := min(start+cacheBlock, len(x)-lag); end > start {
					sums[j] += vec.Dot(x[start:end], x[start+lag:end+lag])
				}
			}
		}
	}
	a.known = append(a.known, sums[:]...)
}

// transform finds every lag as the inverse transform of the power spectrum.
// Zeros pad each chain so that its end does not wrap round to its start.
func (a *autocovariance) transform() {
	size := 1 << bits.Len(uint(2*a.chains.length-1))
	fft := fourier.NewFFT(size)
	padded := make([]float64, size)
	spectrum, power := make([]complex128, size/2+1), make([]complex128, size/2+1)
	for i := range a.chains.count {
		copy(padded, a.chains.chain(i))
		for k, c := range fft.Coefficients(spectrum, padded) {
			power[k] += complex((real(c)*real(c)+imag(c)*imag(c))/float64(size), 0)
		}
	}
	a.known = fft.Sequence(padded, power)[:a.chains.length]
}
