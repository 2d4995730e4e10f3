package diagnose

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/formula/lazy"
	"carlo/lessons/data/table"
	"carlo/lessons/data/textfile"
)

const stanLogDensity = "lp__"

// The names of the columns that are not variables.
var (
	chainNames     = []string{"chain", "chains", "chainid", "chainno", "walker"}
	orderNames     = []string{"draw", "iteration", "iterations", "iter"}
	weightNames    = []string{"logweight", "logweights", "logw", "lw"}
	divergentNames = []string{"divergent", "diverging", "numericalerror"}
	warmupNames    = []string{"warmup", "tune"}
	// groupNames say which variable a row belongs to, so that to pool the rows would be wrong.
	groupNames = []string{"parameter", "param", "par", "variable", "var", "name", "key", "group", "sampler", "method", "model", "run"}
	// statisticNames are what PyMC, ArviZ and Turing record beside a column of divergences.
	statisticNames = []string{"lp", "energy", "energyerror", "maxenergyerror", "treedepth", "stepsize", "stepsizebar", "nsteps", "acceptancerate",
		"reachedmaxtreedepth", "indexintrajectory", "largesteigval", "smallesteigval", "perfcounterdiff", "perfcounterstart", "processtimediff", "divergences",
		"isaccept", "logdensity", "hamiltonianenergy", "hamiltonianenergyerror", "maxhamiltonianenergyerror", "nomstepsize"}
)

// roles sorts a table's columns. Any of the single ones may be nil.
type roles struct {
	chain, order, weight, divergent *table.Column
	// counters number the rows, and labels hold words.
	values, counters, labels, internal, empty []*table.Column
}

// arvizName matches the names that ArviZ's to_dataframe gives: ('posterior', 'theta[0]', 0).
var arvizName = lazy.Regexp(`^\('(\w+)', '([^']+)'.*\)$`)

func assignRoles(t *table.Table, chain *table.Column) roles {
	r := roles{chain: chain}
	hamiltonian := slices.ContainsFunc(t.Columns, func(c *table.Column) bool { return c.IsNamed("diverging", "numericalerror") })
	for _, c := range t.Columns {
		group := "posterior"
		if parts := arvizName().FindStringSubmatch(c.Name); parts != nil {
			group, c.Name = parts[1], parts[2]
		}
		switch numeric := c.Numeric(); {
		case c == chain:
		case r.chain == nil && c.IsNamed(chainNames...) && (!numeric || c.Whole()):
			r.chain = c
		case c.IsNamed(orderNames...) && len(t.Columns) > 1 && c.Whole():
			r.order, r.counters = cmp.Or(r.order, c), append(r.counters, c)
		case r.weight == nil && c.IsNamed(weightNames...):
			r.weight = c
		case c.IsNamed(divergentNames...) && c.YesNo() != nil:
			r.divergent = c
		case strings.HasSuffix(c.Name, "__") && (c.Name != stanLogDensity || slices.Min(c.Values) == 0 && slices.Max(c.Values) == 0),
			group != "posterior", hamiltonian && c.IsNamed(statisticNames...):
			r.internal = append(r.internal, c)
		case c.RowNames && !c.Whole():
		case c.Empty():
			r.empty = append(r.empty, c)
		case !numeric:
			r.labels = append(r.labels, c)
		case c.RowNames || isCounter(c.Values):
			r.counters = append(r.counters, c)
		default:
			r.values = append(r.values, c)
		}
	}
	return r
}

// isCounter reports whether whole numbers nearly always rise by the same step.
func isCounter(x []float64) bool {
	if len(x) <= 20 {
		return false
	}
	step, others := max(x[2]-x[1], x[3]-x[2]), 0
	for i := 1; i < len(x) && 10*others < len(x); i++ {
		if x[i]-x[i-1] != step {
			others++
		}
	}
	return step > 0 && step == math.Trunc(step) && 10*others < len(x)
}

// takeTable finds the draws in a table with a row for each, or for each value.
func (d *Draws) takeTable(t *table.Table, how Reading) (err error) {
	var chain *table.Column
	if how.Chains != "" && how.chainCount() == 0 && how.Chains != "columns" && how.Chains != "rows" {
		chain, err = t.Find(how.Chains)
		if err != nil {
			return fmt.Errorf("--chains takes a number, columns, rows or the name of a column, and %w", err)
		}
	}
	d.dropWarmupRows(t)
	r := assignRoles(t, chain)
	chains, err := d.findChains(t, &r, how)
	if err != nil {
		return err
	}
	stan := stanSettings(t.Comments)
	if err := d.dropStanRows(stan, chains); err != nil {
		return err
	}
	if err := d.checkValues(&r, how.Variable); err != nil {
		return err
	}
	if len(r.values) == 0 && r.weight == nil {
		c := cmp.Or(append(r.labels, t.Columns[0])...)
		return c.Fault(0, "there is no column of draws, only chain and row numbers or words, such as %.40q", c.Cell(0))
	}
	keys, err := r.findKeys(chains)
	if err != nil {
		return err
	}
	if len(keys) > 0 {
		chains, err = d.takeLongForm(r, chains, keys)
	} else {
		err = d.takeColumns(r, chains)
	}
	if err != nil {
		return err
	}
	if r.divergent != nil {
		d.divergent = chains.gather(r.divergent.YesNo())
	}
	if deepest := stan.atMaxDepth(r.internal); deepest != nil {
		d.atMaxDepth = chains.gather(deepest)
	}
	if t.Wide() && !t.Named && len(r.labels) == 1 && how.Chains == "" && len(d.Variables) > 0 && diag.Total(d.Variables[0].Chains) == t.Rows() {
		d.transpose()
		for row := range d.Variables {
			d.Variables[row].Name = textfile.OneLine(r.labels[0].Cell(row))
		}
		d.note("Each row was read as a column with that name. If each is a chain, add --chains rows.")
		return nil
	}
	d.leftOut("row numbers", slices.DeleteFunc(r.counters, func(c *table.Column) bool { return c.RowNames || c.IsNamed(orderNames...) }))
	d.leftOut("words", r.labels)
	d.leftOut("empty", r.empty)
	d.leftOut("the sampler's own records", r.internal)
	if r.order != nil && r.order.IsNamed("draw") && r.chain == nil && d.numberedFromZero() && len(chains) == 1 {
		d.asChains("column") // xarray's to_pandas
	} else if r.chain != nil && len(chains) == t.Rows() && d.numberedFromZero() {
		d.transpose()
		d.asChains("row")
	}
	return nil
}

func (d *Draws) leftOut(as string, columns []*table.Column) {
	if len(columns) > 0 {
		d.note("Left out as %s: %s.", as, diag.List(table.NamesOf(columns)))
	}
}

// dropWarmupRows honours a column that marks them.
func (d *Draws) dropWarmupRows(t *table.Table) {
	for i, c := range t.Columns {
		if !c.IsNamed(warmupNames...) {
			continue
		}
		if warmup := c.YesNo(); slices.Contains(warmup, 0) {
			t.Delete(func(row int) bool { return warmup[row] == 1 })
			t.Columns = slices.Delete(t.Columns, i, i+1)
			d.note("Left out as warm-up, as the column %s declares: %d rows.", c.Name, len(warmup)-t.Rows())
			return
		}
	}
}

// checkValues refuses a bad cell, unless it is in a column other than the one wanted.
func (d *Draws) checkValues(r *roles, wanted string) error {
	var sound, bad []*table.Column
	for _, c := range r.values {
		switch err := c.Check(); {
		case err == nil:
			sound = append(sound, c)
		case wanted != "" && !sameName(wanted, c.Name) && len(r.values) > 1:
			bad = append(bad, c)
		case wanted == "" && len(r.values) > 1:
			return fmt.Errorf("%w. To check the other columns, name one with --variable", err)
		default:
			return err
		}
	}
	r.values = sound
	d.leftOut("not all numbers", bad)
	if r.weight == nil {
		return nil
	}
	if row := slices.Index(r.weight.Values, math.Inf(1)); row >= 0 {
		return r.weight.Fault(row, "the weight is infinite")
	}
	return r.weight.CheckNumbers()
}

func (d *Draws) takeColumns(r roles, chains rowGroups) error {
	if err := chains.sortBy(r.order); err != nil {
		return err
	}
	for _, c := range r.values {
		d.Variables = append(d.Variables, Variable{c.Name, chains.gather(c.Values)})
	}
	if r.weight != nil {
		d.LogWeights = chains.gather(r.weight.Values)
	}
	return nil
}
