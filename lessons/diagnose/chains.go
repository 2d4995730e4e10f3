package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"carlo/engine/diag"
	"carlo/lessons/data/table"
)

// rowGroups lists a table's rows, chain by chain.
type rowGroups [][]int32

// groupRows gathers rows by their place among so many levels.
func groupRows(places []int, levels int) rowGroups {
	sizes := make([]int, levels)
	for _, place := range places {
		sizes[place]++
	}
	groups := make(rowGroups, levels)
	for i, size := range sizes {
		groups[i] = make([]int32, 0, size)
	}
	for row, place := range places {
		groups[place] = append(groups[place], int32(row))
	}
	return groups
}

// cutRows starts a new chain at each of these rows.
func cutRows(rows int, starts []int) (groups rowGroups) {
	all, from := make([]int32, rows), 0
	for i := range all {
		all[i] = int32(i)
	}
	for _, to := range append(slices.Clip(starts), rows) {
		if to > from {
			groups, from = append(groups, all[from:to]), to
		}
	}
	return groups
}

func (g rowGroups) gather(values []float64) (chains [][]float64) {
	for _, rows := range g {
		first, last := int(rows[0]), int(rows[len(rows)-1])
		if last-first == len(rows)-1 && slices.IsSorted(rows) {
			chains = append(chains, values[first:last+1:last+1])
			continue
		}
		chain := make([]float64, len(rows))
		for i, row := range rows {
			chain[i] = values[row]
		}
		chains = append(chains, chain)
	}
	return chains
}

// sortBy puts each chain in the order of a column, if there is one, and refuses a number that comes twice.
func (g rowGroups) sortBy(order *table.Column) error {
	if row := g.sortToRepeat(order); row >= 0 {
		return order.Fault(row, "%s occurs twice in one chain: say which column tells the chains apart with --chains NAME", order.Cell(row))
	}
	return nil
}

// sortToRepeat sorts as sortBy does, and returns a row whose number is not the first of its kind, or −1.
func (g rowGroups) sortToRepeat(order *table.Column) int {
	repeat := -1
	if order == nil {
		return repeat
	}
	compare := func(i, j int32) int { return cmp.Compare(order.Values[i], order.Values[j]) }
	for _, rows := range g {
		if !slices.IsSortedFunc(rows, compare) {
			slices.SortStableFunc(rows, compare)
		}
		for i := 1; i < len(rows) && repeat < 0; i++ {
			if order.Values[rows[i]] == order.Values[rows[i-1]] {
				repeat = int(rows[i])
			}
		}
	}
	return repeat
}

// findChains goes by a chain column or, failing that, by where the table starts again.
func (d *Draws) findChains(t *table.Table, r *roles, how Reading) (rowGroups, error) {
	if r.chain != nil {
		levels, places, err := r.chain.Levels()
		return groupRows(places, len(levels)), err
	}
	switch {
	case how.Chains != "" || how.Walkers > 0:
		r.order = nil
		return cutRows(t.Rows(), nil), nil
	case t.Restarts != nil:
		d.note("The header comes again, and each time starts a chain.")
		return cutRows(t.Rows(), t.Restarts), nil
	case slices.ContainsFunc(r.labels, isGroup):
		return cutRows(t.Rows(), nil), nil
	}
	for _, c := range r.counters {
		starts := restarts(c.Values)
		if starts == nil {
			continue
		}
		// A column that changes just where the count restarts labels the chains.
		others := slices.Concat(r.values, r.labels)
		switch at := slices.IndexFunc(others, func(c *table.Column) bool { return labelsBlocks(c, starts) }); {
		case at >= 0:
			isLabel := func(c *table.Column) bool { return c == others[at] }
			r.values, r.labels = slices.DeleteFunc(r.values, isLabel), slices.DeleteFunc(r.labels, isLabel)
			d.note("%s was read as the chain of each row.", others[at].Name)
		case t.Named:
			d.note("The row numbers start again, and each time start a chain. If this is one chain, add --chains 1.")
		default:
			return nil, fmt.Errorf("its %s counts up and starts again. If that marks chains, add --chains %d; if this is CODA output, give its index file too", c.Name, len(starts)+1)
		}
		return cutRows(t.Rows(), starts), nil
	}
	return cutRows(t.Rows(), nil), nil
}

// restarts returns the rows at which a rising count returns to its first value, or nil if it is no such count.
func restarts(x []float64) (rows []int) {
	for i := 1; i < len(x); i++ {
		if x[i] == x[0] && x[i] < x[i-1] {
			rows = append(rows, i)
		} else if x[i] <= x[i-1] {
			return nil
		}
	}
	return rows
}

// labelsBlocks reports whether words or whole numbers change at these rows and nowhere else.
func labelsBlocks(c *table.Column, starts []int) bool {
	if c.Numeric() && !c.Whole() {
		return false
	}
	levels, places, err := c.Levels()
	return err == nil && len(levels) == len(starts)+1 && slices.IsSorted(places) &&
		!slices.ContainsFunc(starts, func(row int) bool { return places[row] == places[row-1] })
}

func isGroup(c *table.Column) bool { return c.IsNamed(groupNames...) }

// findKeys takes from the roles the columns that say which variable a row
// belongs to. Words are keys if they are named so; any words, and whole numbers
// before the first decimals, are if a draw has several rows.
func (r *roles) findKeys(chains rowGroups) (keys []*table.Column, err error) {
	repeated := chains.sortToRepeat(r.order) >= 0
	isKey := func(c *table.Column) bool { return repeated || isGroup(c) }
	keys = slices.DeleteFunc(slices.Clone(r.labels), func(c *table.Column) bool { return !isKey(c) })
	r.labels = slices.DeleteFunc(r.labels, isKey)
	for repeated && len(r.values) > 1 && r.values[0].Whole() {
		keys, r.values = append(keys, r.values[0]), r.values[1:]
	}
	if len(keys) > 0 && r.weight != nil {
		return nil, errors.New("weighted draws need a row for each draw, and a column for each variable")
	}
	return keys, nil
}

// takeLongForm makes a variable of each column of values at each level of the
// keys: tidy data, and xarray's to_dataframe. It returns the rows of one level.
func (d *Draws) takeLongForm(r roles, chains rowGroups, keys []*table.Column) (rowGroups, error) {
	labels, places, err := jointLevels(keys)
	if err != nil {
		return nil, err
	}
	if len(labels)*len(chains) > len(places)/2 {
		return nil, fmt.Errorf("its %s differs in nearly every row: it needs a row for each draw, and is perhaps a summary", keys[0].Name)
	}
	byLevel := make([]rowGroups, len(labels))
	for _, rows := range chains {
		started := map[int]bool{}
		for _, row := range rows {
			level := places[row]
			if !started[level] {
				started[level], byLevel[level] = true, append(byLevel[level], nil)
			}
			last := &byLevel[level][len(byLevel[level])-1]
			*last = append(*last, row)
		}
	}
	byLevel = slices.DeleteFunc(byLevel, func(g rowGroups) bool { return g == nil })
	for _, groups := range byLevel {
		if err := groups.sortBy(r.order); err != nil {
			return nil, err
		}
	}
	for _, c := range r.values {
		var parts []Variable
		for _, groups := range byLevel {
			name := labels[places[groups[0][0]]]
			if len(r.values) > 1 || !c.IsNamed("value", "values", "val", "sample", "draw", "estimate", "freq") || keys[0].Numeric() {
				name = c.Name + "[" + name + "]"
			}
			parts = append(parts, Variable{name, groups.gather(c.Values)})
		}
		// xarray repeats a variable along the dimensions that it lacks.
		if !slices.ContainsFunc(parts, func(v Variable) bool { return !slices.EqualFunc(v.Chains, parts[0].Chains, slices.Equal) }) && len(parts) > 1 {
			parts = []Variable{{c.Name, parts[0].Chains}}
		}
		d.Variables = append(d.Variables, parts...)
	}
	d.note("Read in long form: %s says which variable a row belongs to.", diag.List(table.NamesOf(keys)))
	return byLevel[0], nil
}

// jointLevels is Column.Levels for several columns at once.
func jointLevels(keys []*table.Column) (labels []string, places []int, err error) {
	labels, places, err = keys[0].Levels()
	if err != nil || len(keys) == 1 {
		return labels, places, err
	}
	inner, innerPlaces, err := jointLevels(keys[1:])
	if err != nil {
		return nil, nil, err
	}
	var joint []string
	seen := map[[2]int]int{}
	for row, outer := range places {
		pair := [2]int{outer, innerPlaces[row]}
		if _, known := seen[pair]; !known {
			seen[pair], joint = len(joint), append(joint, labels[outer]+","+inner[pair[1]])
		}
		places[row] = seen[pair]
	}
	return joint, places, nil
}
