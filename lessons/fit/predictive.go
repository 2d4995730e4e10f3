package fit

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/model"
	"carlo/engine/num"
	"carlo/engine/vec"
	"carlo/lessons/diagnose"
	"carlo/lessons/frame"
)

// prediction is an outcome, with data like it from the prior and from the posterior.
type prediction struct {
	model.Outcome
	prior, posterior [][]float64
	// draws has the iteration behind each of posterior, in rising order.
	draws []int
	// priorPanel never changes, and axis holds all of posterior.
	priorPanel frame.Panel
	axis       frame.Axis
}

// predict simulates each outcome up to so many times.
func (d *display) predict(problem *Problem, most int, seed uint64) (all []prediction) {
	const mostOutcomes, values = 3, 20_000
	outcomes, src := problem.Outcomes(), simulationSource(seed)
	for _, o := range outcomes[:min(len(outcomes), mostOutcomes)] {
		p, count := prediction{Outcome: o}, min(values/len(o.Observed), most, len(d.dotted))
		for _, x := range problem.priorPoints(min(count, 1+values/problem.Dim()), src) {
			y := o.Replicate(x, src)
			if problem.Improper == nil || slices.ContainsFunc(y, num.Finite) {
				p.prior = append(p.prior, y)
			}
		}
		x := make([]float64, problem.Dim())
		for i := range count {
			at := d.dotted[i*len(d.dotted)/count]
			for j, c := range problem.Coordinates {
				x[j] = d.fit.Variables[c.Variable].Chains[at.chain][at.iteration]
			}
			p.posterior, p.draws = append(p.posterior, o.Replicate(x, src)), append(p.draws, at.iteration)
		}
		p.priorPanel, p.axis = p.panel("from the prior", frame.Proposal, p.prior, p.holding(p.prior)), p.holding(p.posterior)
		if p.prior == nil {
			p.priorPanel.Title = "no proper prior to draw from"
		}
		all = append(all, p)
	}
	return all
}

func (r *run) predictiveView(done int) (panels []frame.Panel) {
	for i, p := range r.predictions() {
		count, _ := slices.BinarySearch(p.draws, done)
		before, after := p.priorPanel, p.panel("from the posterior", frame.Accepted, p.posterior[:count], p.axis)
		before.Detail, after.Detail = i > 0, i > 0
		panels = append(panels, before, after)
	}
	if panels == nil {
		return []frame.Panel{words("nothing to predict", frame.Listing{Lines: []frame.Label{{Role: frame.Muted, Text: "No data in this model have a law."}}})}
	}
	return panels
}

// fewRows can be told apart along an axis.
const fewRows = 40

// holding returns an axis for the data and their replicates.
func (p prediction) holding(replicates [][]float64) frame.Axis {
	all := slices.DeleteFunc(slices.Concat(append([][]float64{p.Observed}, replicates...)...), math.IsNaN)
	slices.Sort(all)
	// A vague prior may reach so far that the data would vanish.
	lo, hi := slices.Min(p.Observed), slices.Max(p.Observed)
	reach := 10 * cmp.Or(hi-lo, max(math.Abs(hi), 1))
	return diagnose.Padded(max(min(all[len(all)/200], lo), lo-reach), min(max(all[len(all)-1-len(all)/200], hi), hi+reach))
}

// panel shows the data over some replicates.
func (p prediction) panel(title string, role frame.Role, replicates [][]float64, values frame.Axis) (panel frame.Panel) {
	switch {
	case p.At != nil && p.Discrete && slices.Max(p.Observed) <= 1 && values.Max < 1.5:
		panel = p.shares(role, replicates)
	case p.At != nil || len(p.Observed) <= fewRows:
		if p.Discrete {
			values.Min, values.Max = values.Min-0.4, values.Max+0.4
		}
		panel = p.scatter(role, replicates, values)
	default:
		panel = p.histograms(role, replicates, values)
	}
	panel.Title = p.Name + " " + title
	return panel
}

// scatter plots each row against the predictor, or against its number. Many
// rows get a band that holds 90% of the replicates, and the dots of just one.
func (p prediction) scatter(role frame.Role, replicates [][]float64, y frame.Axis) frame.Panel {
	const mostRows = 300
	at := p.At
	if at == nil {
		for i := range p.Observed {
			at = append(at, float64(i+1))
		}
	}
	panel := frame.Panel{X: diagnose.Padded(slices.Min(at), slices.Max(at)).Titled(cmp.Or(p.Predictor, "row")), Y: y}
	many := len(at) > fewRows
	if many && len(replicates) > 0 {
		panel.Add(band(role, at, replicates))
		replicates = replicates[len(replicates)-1:]
	}
	dots, data := frame.Points{Role: role, Small: true}, frame.Points{Role: frame.Exact, Small: many}
	rows := scattered(len(at))[:min(len(at), mostRows)]
	for j, replicate := range replicates[:min(len(replicates), 3*mostRows/len(at)+1)] {
		// Replicates of a row are spread a little, or they would hide one another.
		across, up := (math.Mod(float64(j)*math.Phi, 1)-0.5)*(panel.X.Max-panel.X.Min)/30, 0.0
		if p.Discrete && !many {
			up = 0.7 * (math.Mod(float64(j)*math.Sqrt2, 1) - 0.5)
		}
		for _, i := range rows {
			dots.Add(at[i]+across, replicate[i]+up)
		}
	}
	for _, i := range rows {
		data.Add(at[i], p.Observed[i])
	}
	panel.Add(dots, data, frame.Legend{Role: frame.Exact, Text: "data"})
	return panel
}

// scattered orders the rows so that any stretch of them is an even sample. A small plot draws only the last.
func scattered(rows int) []int {
	places := make([]float64, rows)
	for i := range places {
		places[i] = math.Mod(float64(i)*math.Phi, 1)
	}
	return groupsAlong(places, 1)[0]
}

// groupsAlong sorts the rows by a predictor, and cuts them into so many equal groups.
func groupsAlong(at []float64, count int) (groups [][]int) {
	order := make([]int, len(at))
	floats.ArgsortStable(slices.Clone(at), order)
	for g := range count {
		groups = append(groups, order[g*len(order)/count:(g+1)*len(order)/count])
	}
	return groups
}

func means(values []float64, groups [][]int) []float64 {
	m := make([]float64, len(groups))
	for g, rows := range groups {
		for _, row := range rows {
			m[g] += values[row] / float64(len(rows))
		}
	}
	return m
}

func band(role frame.Role, at []float64, replicates [][]float64) frame.Area {
	groups := groupsAlong(at, min(25, len(at)))
	area := frame.Area{Role: role, X: means(at, groups)}
	area.X[0], area.X[len(groups)-1] = slices.Min(at), slices.Max(at)
	for _, rows := range groups {
		var values []float64
		for _, replicate := range replicates {
			for _, row := range rows {
				values = append(values, replicate[row])
			}
		}
		lo, _, hi := quantiles(values)
		area.Lo, area.Hi = append(area.Lo, lo), append(area.Hi, hi)
	}
	return area
}

const mostCurves = 12

// shares plots the share of ones in equal groups of rows, along the predictor.
func (p prediction) shares(role frame.Role, replicates [][]float64) frame.Panel {
	groups := groupsAlong(p.At, min(max(len(p.At)/5, 2), 10, len(p.At)))
	at := means(p.At, groups)
	panel := frame.Panel{X: diagnose.Padded(at[0], at[len(at)-1]).Titled(p.Predictor), Y: frame.Axis{Min: -0.05, Max: 1.05}}
	for _, replicate := range replicates[:min(len(replicates), mostCurves)] {
		panel.Add(frame.Curve{Role: role, X: at, Y: means(replicate, groups), Thin: true})
	}
	panel.Add(frame.Points{Role: frame.Exact, X: at, Y: means(p.Observed, groups)}, frame.Legend{Role: frame.Exact, Text: "data, in groups"})
	return panel
}

// histograms outlines each replicate's distribution, and the data's.
func (p prediction) histograms(role frame.Role, replicates [][]float64, x frame.Axis) frame.Panel {
	bins := min(max(len(p.Observed)/10, 8), 40)
	width := (x.Max - x.Min) / float64(bins)
	if p.Discrete {
		width, x.Min = math.Ceil(width), math.Ceil(x.Min)-0.5
		bins = int((x.Max-x.Min)/width) + 1
	}
	outline := func(role frame.Role, values []float64) frame.Curve {
		c := frame.Curve{Role: role, Thin: role != frame.Exact}
		for b := range bins {
			c.Add(x.Min+(float64(b)+0.5)*width, 0)
		}
		for _, v := range values {
			if b := math.Floor((v - x.Min) / width); b >= 0 && b < float64(bins) {
				c.Y[int(b)]++
			}
		}
		return c
	}
	data := outline(frame.Exact, p.Observed)
	panel := frame.Panel{X: x, Y: frame.Axis{Max: 1.5 * vec.Max(data.Y)}}
	for _, replicate := range replicates[:min(len(replicates), mostCurves)] {
		panel.Add(outline(role, replicate))
	}
	panel.Add(data, frame.Legend{Role: frame.Exact, Text: "data"})
	return panel
}
