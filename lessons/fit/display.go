package fit

import (
	"slices"
	"sort"
	"sync"

	"carlo/engine/diag"
	"carlo/lessons/diagnose"
	"carlo/lessons/frame"
)

// A frame looks at about so many draws, so that its cost does not grow with the fit, and makes dots of fewer.
const mostShown, mostDots = 8000, 1500

// display is a finished fit, made ready to draw.
type display struct {
	fit *Fit
	// shown and dotted follow any weights, and traced does not.
	shown, dotted, traced subsample
	// axes has each variable's. It is fixed by all the draws, so that it holds still in a replay.
	axes        []func() frame.Axis
	predictions func() []prediction
}

func newDisplay(p *Problem, f *Fit, seed uint64) *display {
	d := &display{fit: f, shown: f.subsample(mostShown, f.LogWeights), dotted: f.subsample(mostDots, f.LogWeights), traced: f.subsample(mostShown, nil)}
	d.predictions = sync.OnceValue(func() []prediction { return d.predict(p, 200, seed) })
	for v, variable := range f.Variables {
		d.axes = append(d.axes, sync.OnceValue(func() frame.Axis {
			x := diagnose.Bulk(variable.Chains, f.LogWeights, nil)
			for _, c := range p.Coordinates {
				if c.Variable == v && !c.Discrete { // a bar must not straddle a bound
					x.Min, x.Max = max(x.Min, c.Lo), min(x.Max, c.Hi)
				}
			}
			return x
		}))
	}
	return d
}

// dots returns some of a variable's draws, from the first so many iterations.
func (d *display) dots(v, done int) []float64 {
	var values []float64
	for _, p := range d.dotted.upTo(done) {
		values = append(values, d.fit.Variables[v].Chains[p.chain][p.iteration])
	}
	return values
}

// ess is about how many independent draws the first so many iterations are worth.
func (d *display) ess(v, done int) float64 {
	ess, report := d.fit.Variables[v].BulkESS, d.fit.Report
	if !(ess > 0) {
		ess = float64(report.Draws)
	}
	return ess * float64(done*report.Chains) / float64(report.Draws)
}

// subsample is the places of some draws, by rising iteration.
type subsample []place

type place struct{ chain, iteration int }

// stride is the number of draws to each one in a subsample of at most so many.
func (f *Fit) stride(most int) int { return (f.Report.Draws-1)/most + 1 }

// subsample takes draws evenly or, by systematic resampling, in proportion to their weights.
func (f *Fit) subsample(most int, logWeights [][]float64) (s subsample) {
	share, length := 1/float64(f.stride(most)), f.Report.Draws/f.Report.Chains
	weights := slices.Repeat([]float64{1}, f.Report.Draws)
	if logWeights != nil {
		weights = diag.MeanOne(slices.Concat(logWeights...))
	}
	owed := slices.Repeat([]float64{1 - share/2}, f.Report.Chains)
	for i := range length {
		for c := range owed {
			for owed[c] += share * weights[c*length+i]; owed[c] >= 1; owed[c]-- {
				s = append(s, place{c, i})
			}
		}
	}
	return s
}

func (s subsample) upTo(done int) subsample {
	return s[:sort.Search(len(s), func(i int) bool { return s[i].iteration >= done })]
}

// values returns the subsample's draws among the first so many iterations, chain by chain. No chain is empty.
func (s subsample) values(chains [][]float64, done int) [][]float64 {
	if chains == nil {
		return nil
	}
	kept := make([][]float64, len(chains))
	for _, p := range s.upTo(done) {
		kept[p.chain] = append(kept[p.chain], chains[p.chain][p.iteration])
	}
	return slices.DeleteFunc(kept, func(chain []float64) bool { return chain == nil })
}
