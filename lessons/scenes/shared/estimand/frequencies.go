package estimand

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// mostFrequencies is the length of a table of frequencies.
const mostFrequencies = 12

// likeliest returns, in order, the values of a discrete f that its table lists.
func likeliest(f dist.Density) []float64 {
	if !dist.IsDiscrete(f) {
		return nil
	}
	values := slices.Clone(dist.Atoms(f, dist.View(f)))
	slices.SortStableFunc(values, func(a, b float64) int { return cmp.Compare(dist.LogAt(f, b), dist.LogAt(f, a)) })
	values = values[:min(len(values), mostFrequencies)]
	slices.Sort(values)
	return values
}

// frequency starts the table's row for value i.
func (q QuantileSet) frequency(i int, share float64) frame.Readout {
	value := strconv.FormatFloat(q.values[i], 'f', -1, 64)
	return frame.Number("p("+value+")", "share of "+value, share).Against(q.chances[i]).In(frame.Accepted).Minor()
}

// frequencies returns each listed value's share of independent weighted draws.
func (q QuantileSet) frequencies(x, w []float64, sound bool) (table []frame.Readout) {
	if q.values == nil {
		return nil
	}
	sums, squares := make([]float64, len(q.values)), make([]float64, len(q.values))
	var sum, square float64
	for i, v := range x {
		sum, square = sum+w[i], square+w[i]*w[i]
		if row, listed := slices.BinarySearch(q.values, v); listed {
			sums[row], squares[row] = sums[row]+w[i], squares[row]+w[i]*w[i]
		}
	}
	for i, exact := range q.chances {
		p, ess := sums[i]/sum, sum*sum/square
		r := q.frequency(i, p)
		if sums[i] > 0 && p < 1 {
			r.Expected = max(math.Sqrt(exact*(1-exact)/ess), 1/ess)
		}
		if sound && sums[i]*sums[i] >= leastBeyond*squares[i] && r.Expected > 0 {
			r.SE = math.Sqrt(squares[i]*(1-p)*(1-p)+(square-squares[i])*p*p) / sum
		} else if sound && p < 1 {
			r.Note = "too few draws for an error bar"
		}
		table = append(table, r)
	}
	return table
}

// chainFrequencies is frequencies for Markov chains.
func (q QuantileSet) chainFrequencies(chains [][]float64, sound bool) (table []frame.Readout) {
	for i, value := range q.values {
		p, se := shareOf(chains, func(x float64) bool { return x == value })
		r := q.frequency(i, p)
		if sound && len(chains) > 0 && p*p >= leastBeyond*se*se && se > 0 {
			// The variance of an indicator is in proportion to p(1 − p).
			r = r.PlusMinus(se).Expecting(se * math.Sqrt(r.Exact*(1-r.Exact)/(p*(1-p))))
		}
		table = append(table, r)
	}
	return table
}

// shareOf returns the share of the chains' draws that pass a test, and its Monte Carlo error.
func shareOf(chains [][]float64, passes func(x float64) bool) (share, se float64) {
	if len(chains) == 0 || len(chains[0]) < 4 {
		return math.NaN(), math.NaN()
	}
	indicators := make([][]float64, len(chains))
	for i, chain := range chains {
		indicators[i] = make([]float64, len(chain))
		for j, x := range chain {
			if passes(x) {
				indicators[i][j] = 1
			}
		}
	}
	return diag.MeanError(indicators)
}

// Tabulate adds the likeliest of a frame's frequencies to its panels, as a
// table for the windows whose list of readouts has no room for them.
func Tabulate(f *frame.Frame) {
	const mostColumns = 7
	rows := slices.DeleteFunc(slices.Clone(f.Readouts), func(r frame.Readout) bool { return !strings.HasPrefix(r.Name, "p(") })
	if len(rows) == 0 || f.Panels == nil {
		return
	}
	for len(rows) > mostColumns {
		rarest := slices.MinFunc(rows, func(a, b frame.Readout) int { return cmp.Compare(a.Exact, b.Exact) })
		rows = slices.DeleteFunc(rows, func(r frame.Readout) bool { return r.Name == rarest.Name })
	}
	p := frame.Panel{Title: "table of frequencies", Detail: true, Height: 0.5,
		X: frame.Axis{Max: float64(len(rows) + 1), Bare: true}, Y: frame.Axis{Max: 4, Bare: true}}
	column := func(i int, texts ...string) {
		for row, role := range []frame.Role{frame.Plain, frame.Accepted, frame.Target} {
			p.Add(frame.Label{Role: role, Text: texts[row], X: float64(i) + 0.5, Y: float64(3 - row), Align: frame.Centre})
		}
	}
	column(0, "value", "share", "exact")
	for i, r := range rows {
		column(i+1, strings.Trim(r.Name, "p()"), format.Fixed(r.Value, 3), format.Fixed(r.Exact, 3))
	}
	f.Panels = append(f.Panels, p)
}
