package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/formula/lazy"
)

var (
	// madeUpName matches what R, pandas and package table call a column that has no name.
	madeUpName = lazy.Regexp(`^(column |V|X|var)?\d+$`)
	// chainInName matches chain1, R's 1.mu, X1.mu and chain:1.mu, and mu_chain1.
	chainInName = lazy.Regexp(`(?i)^(?:chain[ _.:]?\d+(?:[ _.:](.+))?|X?\d+\.(\D.*)|(.+?)[ _.]chain[ _.:]?\d+)$`)
	// numberAfterName matches mu.1, which is a chain to coda and pandas, and an element to Stan.
	numberAfterName = lazy.Regexp(`^(.+)\.\d+$`)
)

const ifColumnsAreChains = "If the columns are chains, add --chains columns."

func (d *Draws) unnamed() bool {
	return !slices.ContainsFunc(d.Variables, func(v Variable) bool { return !madeUpName().MatchString(v.Name) })
}

func (d *Draws) numberedFromZero() bool {
	for i, v := range d.Variables {
		if v.Name != strconv.Itoa(i) {
			return false
		}
	}
	return len(d.Variables) > 1
}

// reshape finds the chains in what has been read as one, as it is told to or as the draws show.
func (d *Draws) reshape(how Reading) (err error) {
	chains, length, _ := d.Lengths()
	wide := len(d.Variables) > 10*length
	named, numbered := d.groupedBy(chainInName()), d.groupedBy(numberAfterName())
	switch given := max(how.chainCount(), how.Walkers); {
	case chains > 1 && given > 0 && given != chains:
		return fmt.Errorf("it says itself that it has %d chains, not %d", chains, given)
	case chains > 1:
	case given > 0:
		err = d.divide(given, how.Walkers > 0)
	case d.LogWeights != nil:
	case named != nil:
		d.Variables = named
		d.note("The names of the columns say which chain each is.")
	case how.Chains == "columns" && numbered != nil:
		d.Variables = numbered
	case how.Chains == "columns":
		d.asChains("column")
	case how.Chains == "rows" || wide && d.unnamed() && length <= 64:
		d.transpose()
		d.asChains("row")
	case wide:
		d.note("Each column was read as a variable. If each row is a chain, add --chains rows.")
	default:
		if walkers := d.walkers(); walkers > 0 {
			d.note("Each row is like the one %d before it, so the rows were read as %[1]d walkers that take turns, as in emcee's flat chain. If they are one chain, add --chains 1.", walkers)
			err = d.divide(walkers, true)
		} else if len(d.Variables) > 1 && (d.unnamed() || numbered != nil) {
			d.note("Each column was read as a variable. %s", ifColumnsAreChains)
		}
	}
	if len(d.Variables) == 1 && d.unnamed() {
		d.Variables[0].Name = "x"
	}
	names := slices.Sorted(slices.Values(d.names()))
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			return fmt.Errorf("two columns are named %q: rename one. %s", names[i], ifColumnsAreChains)
		}
	}
	return err
}

// asChains makes the variables the chains of one. part says what they were in the file.
func (d *Draws) asChains(part string) {
	var chains [][]float64
	for _, v := range d.Variables {
		chains = append(chains, v.Chains...)
	}
	d.Variables = []Variable{{"x", chains}}
	d.note("Each %s was read as a chain of one variable.", part)
}

// transpose makes a variable, as yet unnamed, of each row.
func (d *Draws) transpose() {
	rows := make([]Variable, diag.Total(d.Variables[0].Chains))
	for row := range rows {
		rows[row].Chains = [][]float64{nil}
	}
	for _, v := range d.Variables {
		for row, x := range slices.Concat(v.Chains...)[:min(len(rows), diag.Total(v.Chains))] {
			rows[row].Chains[0] = append(rows[row].Chains[0], x)
		}
	}
	d.Variables = rows
}

// groupedBy makes chains of the columns in whose names a pattern finds the same
// variable. It returns nil unless every name matches.
func (d *Draws) groupedBy(pattern *regexp.Regexp) (grouped []Variable) {
	place := map[string]int{}
	for _, v := range d.Variables {
		parts := pattern.FindStringSubmatch(v.Name)
		if parts == nil {
			return nil
		}
		name := cmp.Or(strings.Join(parts[1:], ""), "x")
		if _, seen := place[name]; !seen {
			place[name], grouped = len(grouped), append(grouped, Variable{Name: name})
		}
		grouped[place[name]].Chains = append(grouped[place[name]].Chains, v.Chains[0])
	}
	return grouped
}

// walkers returns the first lag at which the autocorrelation has a spike, as
// when several chains take turns, or 0. That of one chain falls smoothly.
func (d *Draws) walkers() int {
	const mostWalkers, fewestSteps, mostRows, mostVariables = 1024, 20, 1 << 15, 4
	for _, v := range d.Variables[:min(len(d.Variables), mostVariables)] {
		rows := len(v.Chains[0])
		late := window(v.Chains, max(0, rows-mostRows), rows)
		rho := diag.Autocorrelation(late, min(mostWalkers, rows/fewestSteps)+1)
		least := max(0.15, 8/math.Sqrt(float64(len(late[0]))))
		for lag := 2; lag+1 < len(rho); lag++ {
			// A chain that overshoots has spikes too, but between troughs as deep.
			if rho[lag]-max(rho[lag-1], rho[lag+1], 0) > least && rho[lag-1] > -rho[lag]/2 && rows%lag == 0 {
				return lag
			}
		}
	}
	return 0
}

// divide cuts one chain into several, which follow one another or take turns.
func (d *Draws) divide(count int, takeTurns bool) error {
	_, rows, longest := d.Lengths()
	if rows%count != 0 || rows != longest {
		return fmt.Errorf("its %d rows do not make %d chains of one length", rows, count)
	}
	places := make([]int, rows)
	for row := range places {
		places[row] = row / (rows / count)
		if takeTurns {
			places[row] = row % count
		}
	}
	groups := groupRows(places, count)
	series := []*[][]float64{&d.LogWeights, &d.divergent, &d.atMaxDepth}
	for i := range d.Variables {
		series = append(series, &d.Variables[i].Chains)
	}
	for _, chains := range series {
		if *chains != nil {
			*chains = groups.gather((*chains)[0])
		}
	}
	return nil
}

// weighBy makes a variable the importance weights of the others. With no name,
// it only notes a variable that looks like them.
func (d *Draws) weighBy(name string) error {
	negative := func(chain []float64) bool { return slices.Min(chain) < 0 }
	if name == "" {
		for _, v := range d.Variables {
			if d.LogWeights == nil && slices.Contains([]string{"w", "wt", "weight", "weights"}, strings.ToLower(v.Name)) && !slices.ContainsFunc(v.Chains, negative) {
				d.note("%s was read as a variable. If it holds importance weights, add --weights %[1]s.", v.Name)
			}
		}
		return nil
	}
	at, err := d.Find(name)
	inLogs := strings.HasPrefix(strings.ToLower(name), "log")
	switch {
	case err != nil:
		return err
	case d.LogWeights != nil:
		return errors.New("the draws are weighted already, by their log weights: leave out --weights")
	case !inLogs && slices.ContainsFunc(d.Variables[at].Chains, negative):
		return fmt.Errorf("%s has a negative weight: if it holds logarithms, name it log_weight and leave out --weights", name)
	}
	weights := d.Variables[at].Chains
	d.Variables = slices.Delete(d.Variables, at, at+1)
	if slices.ContainsFunc(d.Variables, func(v Variable) bool {
		return !slices.EqualFunc(v.Chains, weights, func(a, b []float64) bool { return len(a) == len(b) })
	}) {
		return fmt.Errorf("%s has not one weight for each draw", name)
	}
	d.LogWeights = weights
	if inLogs {
		d.note("%s was read as the logarithms of the weights, because of its name.", name)
		return nil
	}
	for _, chain := range weights {
		for i, w := range chain {
			chain[i] = math.Log(w)
		}
	}
	return nil
}
