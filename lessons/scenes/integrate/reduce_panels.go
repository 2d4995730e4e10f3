package integrate

import (
	"math"
	"slices"

	"carlo/engine/sample"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// method draws h against U with the latest run's points, and what the chosen design does with them.
func (r *reduce) method(at scene.Moment) frame.Panel {
	const mostPoints = 40
	h := picture.Function(frame.Weight, "h", frame.Axis{Min: 0.002, Max: 0.998}.Grid(250), func(dst, u []float64) { r.sampler.Heights(dst, u, slices.Clone(u)) })
	p := frame.Panel{Title: "one run: " + designNames[r.shown], X: frame.Axis{Max: 1, Label: "U"}, Y: spanning(h), Marks: []frame.Mark{h}}
	if lowest := sortedFinite(h.Y)[0]; lowest > 0 {
		p.Y.Min = max(lowest-(p.Y.Max-lowest)/5, 0)
	}
	averaged := frame.Curve{Role: frame.Estimate, X: h.X, Y: slices.Clone(h.Y)}
	switch r.shown {
	case sample.Antithetic:
		for i := range h.Y {
			averaged.Y[i] = (h.Y[i] + h.Y[len(h.Y)-1-i]) / 2
		}
		averaged.Name = "a pair's mean"
		p.Add(averaged)
	case sample.Control:
		for i, u := range h.X {
			averaged.Y[i] -= r.sampler.C * (u - 0.5)
		}
		averaged.Name = "h − c·(U − ½)"
		p.Add(averaged)
	case sample.Stratified:
		for slice := 1; slice < r.sampler.Strata; slice++ {
			p.Add(frame.Rule{Role: frame.Muted, Vertical: true, At: float64(slice) / float64(r.sampler.Strata)})
		}
	}
	if at.Done > 0 {
		var latest points
		r.estimate(r.shown, &latest, at.Done-1)
		n := min(len(latest.u), mostPoints)
		p.Add(frame.Points{Role: frame.Accepted, X: latest.u[:n], Y: latest.h[:n]})
	}
	return p
}

// scatter gives each design a row, with a dot for each of its latest estimates.
func (r *reduce) scatter(at scene.Moment) frame.Panel {
	centre, sd := r.truth.Mean, r.truth.SD
	if !r.truth.HasErrorBar() || sd == 0 {
		sd = max(math.Abs(centre), 1)
	}
	rows := float64(sample.Designs)
	p := frame.Panel{Title: "each run's estimate", X: picture.Centred(centre, 3.5*sd/math.Sqrt(float64(r.draws))), Y: frame.Axis{Max: rows}, Height: 1.2}
	p.Add(frame.Rule{Role: frame.Exact, Vertical: true, At: centre})
	shown := int64(min(200, 8000/r.draws))
	var scratch points
	for d := range sample.Designs {
		y := rows - 0.5 - float64(d)
		dots := frame.Points{Role: frame.Chain(int(d)), Small: at.Done > 5}
		for i := max(at.Done-shown, 0); i < at.Done; i++ {
			dots.Add(r.estimate(d, &scratch, i), y+0.6*(picture.Jitter(i)-0.5))
		}
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: y, Label: designNames[d]})
		p.Add(dots)
		if gain := r.gain(d); gain != "" && at.Done >= 30 {
			p.Add(frame.Label{Role: dots.Role, Text: gain, X: p.X.Max, Y: y, Align: frame.Right})
		}
	}
	return p
}
