package estimand

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

const (
	mostLevels = 12
	// leastBeyond is how many effective draws must lie on each side of a quantile for it to have an error bar.
	leastBeyond = 5
)

// QuantileSet is the quantiles that have been asked for and, for a discrete target, a table of frequencies.
type QuantileSet struct {
	// Levels rise, and are empty if none was.
	Levels []float64
	// Exact is the true quantile function, or nil if that is unknown.
	Exact func(level float64) float64

	// A discrete target's table of frequencies has these values and exact chances.
	values, chances []float64
}

// Any reports whether there is anything to estimate.
func (q QuantileSet) Any() bool { return q.Levels != nil || q.values != nil }

// ReadQuantiles reads the quantiles and the interval. f may be nil.
func ReadQuantiles(s *scene.Setup, f dist.Density) (q QuantileSet, err error) {
	if f != nil && dist.Doubt(f) == nil {
		q.values = likeliest(f)
		q.chances = dist.PDF(f, q.values)
		q.Exact = func(level float64) float64 { return dist.QuantileAt(f, level) }
	}
	if s.Has(Quantiles.Name) {
		q.Levels, err = parseLevels(s.Text(Quantiles.Name))
		if err != nil {
			return q, s.Refuse(Quantiles.Name, err)
		}
	}
	if s.Has(Interval.Name) {
		inside, err := parseLevels(s.Text(Interval.Name))
		if err != nil || len(inside) > 1 {
			return q, s.Refuse(Interval.Name, errors.New("give one probability, such as 0.95 or 95%; for the chance of lying between two values, set h=1<x<2"))
		}
		q.Levels = append(q.Levels, num.Round((1-inside[0])/2, 10), num.Round((1+inside[0])/2, 12))
	}
	slices.Sort(q.Levels)
	q.Levels = slices.Compact(q.Levels)
	return q, nil
}

// parseLevels reads a list of probabilities, bare or as R and Python write one.
func parseLevels(text string) ([]float64, error) {
	text = strings.Trim(strings.TrimPrefix(text, "c("), "[]() ")
	fields := strings.FieldsFunc(strings.ReplaceAll(text, " %", "%"), func(r rune) bool { return r == ',' || r == ';' || r == ' ' })
	if len(fields) == 0 || len(fields) > mostLevels {
		return nil, fmt.Errorf("give from 1 to %d levels, such as 0.1,0.9", mostLevels)
	}
	levels := make([]float64, len(fields))
	for i, field := range fields {
		number, percent := strings.CutSuffix(field, "%")
		level, err := formula.Number(number)
		if percent {
			level /= 100
		}
		if strings.EqualFold(field, "median") {
			level, err = 0.5, nil
		}
		if err != nil || !(level >= 1e-9 && level <= 1-1e-9) {
			return nil, fmt.Errorf("%q is no level: write a probability between 0 and 1, such as 0.1,0.9, or a percentage, such as 10%%,90%%", field)
		}
		levels[i] = num.Round(level, 12)
	}
	return levels, nil
}

// OfDraws estimates the quantiles from independent draws, with weights unless
// w is nil. They get error bars if the sampler is sound.
func (q QuantileSet) OfDraws(x, w []float64, sound bool) []frame.Readout {
	if w == nil {
		w = equalWeights(len(x))
	}
	if q.Levels == nil {
		return q.frequencies(x, w, sound)
	}
	cdf := newEmpiricalCDF(x, w)
	return append(q.readouts(cdf, sound, func(_, level float64) float64 { return cdf.errorAt(level) }), q.frequencies(x, w, sound)...)
}

func equalWeights(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// OfChains estimates the quantiles from Markov chains of equal length.
func (q QuantileSet) OfChains(chains [][]float64, sound bool) []frame.Readout {
	if q.Levels == nil {
		return q.chainFrequencies(chains, sound)
	}
	x := slices.Concat(chains...)
	quantiles := q.readouts(newEmpiricalCDF(x, equalWeights(len(x))), sound, func(quantile, _ float64) float64 {
		_, se := shareOf(chains, func(x float64) bool { return x <= quantile })
		return se
	})
	return append(quantiles, q.chainFrequencies(chains, sound)...)
}

// readouts carries the error of the share of draws below each quantile through
// the quantile function, which needs no estimate of the density.
func (q QuantileSet) readouts(cdf empiricalCDF, sound bool, shareError func(quantile, level float64) float64) (all []frame.Readout) {
	for _, level := range q.Levels {
		percent := strconv.FormatFloat(num.Round(100*level, 10), 'f', -1, 64)
		r := frame.Number(fmt.Sprintf("q%02s", percent), percent+"% point", cdf.quantile(level)).In(frame.Estimate).ExactOr("unknown")
		se := math.NaN()
		if cdf.effectiveBeyond(level) >= leastBeyond {
			se = shareError(r.Value, level)
		} else if len(cdf) > 0 {
			r.Note = tooFewBeyond
		}
		if width := cdf.quantile(level+2*se) - cdf.quantile(level-2*se); sound && width > 0 {
			r.SE = width / 4
		}
		if q.Exact != nil {
			r.Exact = q.Exact(level)
		}
		if q.Exact != nil && se > 0 {
			// Where F is flat or jumps, a small miss in the share is a large one in the quantile.
			r.Expected = max(q.Exact(min(level+5*se, 1-1e-12))-r.Exact, r.Exact-q.Exact(max(level-5*se, 1e-12)), 1e-300) / 5
		}
		all = append(all, r)
	}
	return all
}

const tooFewBeyond = "too few draws lie beyond it for an error bar"

// TailWarnings warns if, after n draws, any of these quantiles rests on too few of them.
func TailWarnings(quantiles []frame.Readout, n int64) []frame.Warning {
	const enough = 100 // before this it is no news
	i := slices.IndexFunc(quantiles, func(r frame.Readout) bool { return r.Note == tooFewBeyond })
	if i < 0 || n < enough {
		return nil
	}
	return []frame.Warning{{Code: "thin_tail", Text: "Too few draws lie beyond the " + quantiles[i].Label + " to place it. Make more, or aim them there."}}
}

// empiricalCDF is draws in rising order, each with the sums of w and w² up to it.
type empiricalCDF []cdfStep

type cdfStep struct{ x, sum, squares float64 }

func newEmpiricalCDF(x, w []float64) empiricalCDF {
	cdf := make(empiricalCDF, 0, len(x))
	for i, v := range x {
		if w[i] > 0 {
			cdf = append(cdf, cdfStep{v, w[i], w[i] * w[i]})
		}
	}
	slices.SortFunc(cdf, func(a, b cdfStep) int { return cmp.Compare(a.x, b.x) })
	for i := 1; i < len(cdf); i++ {
		cdf[i].sum += cdf[i-1].sum
		cdf[i].squares += cdf[i-1].squares
	}
	return cdf
}

// at returns the first step that reaches the level, and the last of all.
func (c empiricalCDF) at(level float64) (step, total cdfStep) {
	if len(c) == 0 || math.IsNaN(level) {
		return cdfStep{math.NaN(), math.NaN(), math.NaN()}, cdfStep{}
	}
	total = c[len(c)-1]
	return c[sort.Search(len(c)-1, func(i int) bool { return c[i].sum >= level*total.sum })], total
}

func (c empiricalCDF) quantile(level float64) float64 {
	step, _ := c.at(level)
	return step.x
}

// errorAt is the delta method's error of the weighted share below a quantile.
func (c empiricalCDF) errorAt(level float64) float64 {
	below, total := c.at(level)
	return math.Sqrt(below.squares*(1-level)*(1-level)+(total.squares-below.squares)*level*level) / total.sum
}

// effectiveBeyond is Kish's effective sample size on the poorer side of a quantile.
func (c empiricalCDF) effectiveBeyond(level float64) float64 {
	below, total := c.at(level)
	above := total.sum - below.sum
	return min(below.sum*below.sum/below.squares, above*above/(total.squares-below.squares))
}
