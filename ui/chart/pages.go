package chart

import (
	"cmp"
	"slices"

	"carlo/lessons/frame"
	"carlo/ui/theme"
)

// A plot is readable from leastRows above its axis and leastColumns across. A
// Detail panel joins the main ones only in a roomy chart, at ampleRows for each.
const (
	leastRows, leastColumns = 6, 16
	ampleRows               = 8
	roomyColumns, roomyRows = 70, 28
)

// Ranked returns the panels' indices from the most important: the tallest of
// the main ones first, and the Detail panels last.
func Ranked(panels []frame.Panel) []int {
	order := indices(len(panels))
	rank := func(i int) float64 {
		if panels[i].Detail {
			return 0
		}
		return -cmp.Or(panels[rowStart(panels, i)].Height, 1)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(rank(i), rank(j)) })
	return order
}

// Pages shares panels, by rank, among pages on which each is readable, and returns their indices.
func Pages(t *theme.Theme, panels []frame.Panel, width, height int) (pages [][]int) {
	left := Ranked(panels)
	fits := func(page []int, least int) bool {
		rows := frame.Rows(Pick(panels, page), true)
		if t.Pixels == nil {
			least++ // the axis takes a row of cells
		}
		_, room := margins(rows, t.Pixels == nil, height)
		return room >= least*len(rows) && !slices.ContainsFunc(rows, func(row []frame.Panel) bool { return len(row)*leastColumns > width })
	}
	for len(left) > 0 {
		page, rest := []int{left[0]}, []int(nil)
		for _, i := range left[1:] {
			more := append(slices.Clone(page), i)
			slices.Sort(more)
			extra := panels[i].Detail && !panels[left[0]].Detail
			if extra && width >= roomyColumns && height >= roomyRows && fits(more, ampleRows) || !extra && fits(more, leastRows) {
				page = more
			} else {
				rest = append(rest, i)
			}
		}
		pages, left = append(pages, page), rest
	}
	return pages
}

// FirstPage draws as many of the panels as can be read at this size.
func FirstPage(t *theme.Theme, panels []frame.Panel, width, height int) []string {
	if len(panels) > 0 {
		panels = Pick(panels, Pages(t, panels, width, height)[0])
	}
	return Draw(t, panels, width, height)
}

// Main returns the panels that are not Details, or all of them if there is no other kind.
func Main(panels []frame.Panel) []frame.Panel {
	main := slices.DeleteFunc(indices(len(panels)), func(i int) bool { return panels[i].Detail })
	if len(main) == 0 {
		return panels
	}
	return Pick(panels, main)
}

// indices returns 0, 1, … n−1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// rowStart returns the first panel of the row in which panel i stands.
func rowStart(panels []frame.Panel, i int) int {
	for i > 0 && panels[i].Beside {
		i--
	}
	return i
}

// Pick returns the panels at some rising indices, each in its own row as before, and none a Detail.
func Pick(panels []frame.Panel, chosen []int) []frame.Panel {
	picked := make([]frame.Panel, len(chosen))
	for k, i := range chosen {
		p, start := panels[i], rowStart(panels, i)
		p.Height, p.Beside, p.Detail = panels[start].Height, k > 0 && chosen[k-1] >= start, false
		picked[k] = p
	}
	return picked
}
