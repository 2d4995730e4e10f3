package diagnose

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/work"
	"carlo/lessons/format"
)

// A correct sampler fails the test of shape, and each of the two tests of
// extremes, with these chances: 1% in all.
const (
	shapeLevel   = 0.008
	extremeLevel = 0.001
)

// Chains that have not mixed understate their errors, so their shape is failed
// only on far stronger evidence.
const unmixedLevel = 1e-6

// Past these limits of effective sample size and R-hat, a pass would mean little.
const fewestToPass, mostRHatToPass = 50, 1.05

// Fit is the result of testing a variable against a target.
type Fit struct {
	Variable, Target string
	Outcome          Outcome
	// Departure is the test of shape.
	diag.Departure
}

// Outcome is what a test of fit concluded.
type Outcome string

const (
	Pass    Outcome = "pass"
	Fail    Outcome = "fail"
	Unknown Outcome = "unknown"
)

type fitTest struct {
	diag.Variable
	// weights and their summary are nil for unweighted draws.
	weights [][]float64
	summary *diag.Weights
	target  dist.Density
	// cut draws of each chain have been discarded already.
	cut int
}

func (t fitTest) run(ctx context.Context) (*Fit, []diag.Fault, error) {
	u, err := t.uniforms(ctx)
	if err != nil {
		return nil, nil, err
	}
	weights, trusted := t.weights, true
	if weights != nil {
		trusted = t.summary.Judge(int64(diag.Total(u))).Sound()
	} else if !dist.IsDiscrete(t.target) && !returnsToStart(t.Chains[0]) {
		weights = copiesAsWeights(t.Chains)
	}
	fit := &Fit{t.Name, t.target.String(), Fail, diag.Uniformity(u, weights)}
	independent := weights == nil && uncorrelated(u)

	var found []diag.Fault
	level := shapeLevel
	if t.RHat > diag.RHatLimit {
		level = unmixedLevel
	}
	if fit.P < level && trusted {
		found = append(found, t.misshapen(fit, independent, weights != nil))
	}
	if t.weights == nil {
		found = append(found, t.strays()...)
	}
	if t.weights == nil && dist.IsDiscrete(t.target) {
		found = append(found, t.betweenValues()...)
	}
	if independent && fit.ESS > 0.4*float64(diag.Total(u)) {
		found = append(found, t.unreached()...)
	}
	switch {
	case len(found) > 0:
	case trusted && fit.ESS >= fewestToPass && fit.P >= shapeLevel && !(t.RHat > mostRHatToPass):
		fit.Outcome = Pass
	default:
		fit.Outcome = Unknown
		found = append(found, diag.NewFault("fit_unknown", "", "These draws are not good enough to tell whether %s fits %s.", t.Name, fit.Target))
	}
	return fit, found, nil
}

func uncorrelated(u [][]float64) bool {
	n, rho := float64(diag.Total(u)), diag.Autocorrelation(u, 1)
	return len(rho) == 2 && math.Abs(rho[1]) < max(0.05, 3/math.Sqrt(n))
}

// uniforms returns F(x) for every draw. Where F jumps at x, or the file has rounded
// x, it takes a seeded uniform place within the jump, which makes that u uniform too.
// A chain keeps its place while it stays, or the noise would hide its autocorrelation.
func (t fitTest) uniforms(ctx context.Context) ([][]float64, error) {
	u, discrete := slices.Concat(t.Chains...), dist.IsDiscrete(t.target)
	unit := lastDigit(t.Chains)
	rounded := unit < 1 && unit >= 1e-4 && !slices.ContainsFunc(u, func(x float64) bool { return math.Abs(math.Remainder(x, unit)) > 1e-6*unit })
	afresh := (discrete || rounded) && uncorrelated(t.Chains)
	blocks := slices.Collect(slices.Chunk(u, 1<<14))
	err := work.Each(ctx, len(blocks), func(_, b int) {
		random := rand.New(rand.NewPCG(0, uint64(b)))
		last, cdf := math.NaN(), 0.0
		for i, x := range blocks[b] {
			switch {
			case x == last && !afresh:
			case discrete:
				below, above := t.jumpAt(x)
				cdf = below + random.Float64()*(above-below)
			case rounded:
				below := t.target.CDF(x - unit/2)
				cdf = below + random.Float64()*(t.target.CDF(x+unit/2)-below)
			default:
				cdf = t.target.CDF(x)
			}
			last, blocks[b][i] = x, cdf
		}
		work.Report(ctx, int64(b+1), int64(len(blocks)))
	})
	return diag.ShapedLike(t.Chains, u), err
}

// jumpAt returns a discrete target's CDF on either side of a draw, which the file may have rounded.
func (t fitTest) jumpAt(x float64) (below, above float64) {
	rounding := min(5e-6*math.Abs(x)+1e-12, 0.25)
	return t.target.CDF(x - rounding), t.target.CDF(x + rounding)
}

func (t fitTest) misshapen(fit *Fit, independent, weighted bool) diag.Fault {
	symptom := "have the wrong shape"
	switch high := fit.Z > 0; {
	case fit.Degree == 1 && high:
		symptom = "lie too far right"
	case fit.Degree == 1:
		symptom = "lie too far left"
	case fit.Degree == 2 && high:
		symptom = "are too spread out"
	case fit.Degree == 2:
		symptom = "are too bunched"
	}
	scene, suspect := "mh/hastings", "Check the acceptance ratio: a lopsided proposal needs q(θ | θ′)/q(θ′ | θ) in it."
	switch {
	case !weighted && !dist.IsDiscrete(t.target) && returnsToStart(t.Chains[0]):
		scene, suspect = "mh/step", "The chain keeps returning to its start: an accepted proposal must become the current state."
	case weighted:
		scene, suspect = "importance/support", "Check that the weight is f/g, and that g covers all of f."
	case independent:
		scene, suspect = "reject/tune", "Check that no rate was given as a scale, or variance as an sd; in accept/reject, that M·g covers f."
	case t.rescaled():
		scene, suspect = "", "Their mean and sd are out by the same factor: check that no rate was given as a scale."
	case t.missesAMode():
		scene, suspect = "mh/modes", "They never reach one of its modes: try wider jumps."
	case diag.MoveRate(t.Chains) == 1:
		suspect = "No draw repeats the one before: in Metropolis-Hastings, a rejection must record the old value again."
	}
	return diag.NewFault("misfit", scene, "The draws of %s do not fit %s: they %s, by %s standard errors. %s",
		t.Name, fit.Target, symptom, format.Fixed(math.Abs(fit.Z), 1), suspect)
}

// returnsToStart reports whether a chain leaves its first value and comes back to it on one step in twenty.
func returnsToStart(chain []float64) bool {
	returns := 0
	for i := 1; i < len(chain); i++ {
		if chain[i] == chain[0] && chain[i-1] != chain[0] {
			returns++
		}
	}
	return 20*returns > len(chain)
}

// rescaled reports whether the draws look like a multiple of the target's.
func (t fitTest) rescaled() bool {
	ofMean, ofSD := math.Log(t.Mean/t.target.Mean()), math.Log(t.SD/math.Sqrt(t.target.Variance()))
	return math.Abs(ofMean) > 0.3 && math.Abs(ofMean-ofSD) < 0.15*math.Abs(ofMean)
}

func (t fitTest) missesAMode() bool {
	lo, hi := diag.Extent(t.Chains)
	modes := dist.Modes(t.target)
	return len(modes) > 1 && slices.ContainsFunc(modes, func(mode float64) bool { return mode < lo || mode > hi })
}

// copiesAsWeights recognises resampled draws, whose copies lie apart where
// autocorrelation cannot see them. It gives the first of each its number of
// copies as a weight. It returns nil for other draws, and where rounding alone
// would make copies.
func copiesAsWeights(chains [][]float64) [][]float64 {
	x := slices.Concat(chains...)
	sample := x[:min(len(x), 20_000)]
	sorted := slices.Sorted(slices.Values(sample))
	if len(x) == 0 || float64(len(x))*lastDigit(chains) > 0.05*(sorted[3*len(sorted)/4]-sorted[len(sorted)/4]) {
		return nil
	}
	runs := len(slices.Compact(slices.Clone(sample)))
	if apart := runs - len(slices.Compact(sorted)); float64(apart) < 0.05*float64(runs)*float64(len(sample))/float64(len(x)) {
		return nil
	}
	first, weights := map[float64]int{}, make([]float64, len(x))
	for i, v := range x {
		if _, seen := first[v]; !seen {
			first[v] = i
		}
		weights[first[v]]++
	}
	return diag.ShapedLike(chains, weights)
}
