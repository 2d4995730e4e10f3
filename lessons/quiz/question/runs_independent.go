package question

import (
	"math"
	"math/rand/v2"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/sample"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

func darts(r *rand.Rand, finding string) run {
	const thrown, blocks, shown = 8 * rng.BlockSize, 8, 120
	a, b := between(r, 3, 6), between(r, 3, 6)
	f, x := dist.Beta(a, b), frame.Axis{Max: 1}
	target := picture.Density(frame.Target, "f", f, x)
	peak := slices.Max(target.Y)
	reach, height := 1.0, 1.06*peak
	switch finding {
	case "clipped":
		height = peak * (0.45 + 0.15*r.Float64())
	case "loose":
		height = peak * (5 + r.Float64())
	case "support":
		reach = hundredths(dist.QuantileAt(f, 0.7+0.1*r.Float64()))
	}
	m := hundredths(height * reach)
	g := dist.Uniform(0, reach)
	sampler := sample.Reject{F: f, G: g, LogM: math.Log(m), Key: rng.Seed(r.Uint64())}
	marks := [2]frame.Points{{Role: frame.Rejected, Small: true}, {Role: frame.Accepted, Small: true}}
	var d sample.Darts
	var kept []float64
	for block := range int64(blocks) {
		sampler.Throw(&d, block)
		for i, y := range d.Y {
			if d.Kept[i] == 1 {
				kept = append(kept, y)
			}
			if block == 0 && i < shown {
				marks[int(d.Kept[i])].Add(y, d.U[i]*m/reach)
			}
		}
	}
	envelope := picture.Scaled(picture.Density(frame.Proposal, "M·g", g, x), m)
	board := frame.Panel{Title: "the first darts", X: x, Y: picture.Heights(target, envelope)}
	board.Add(marks[0], marks[1], envelope, target)
	clearance, missed := m/reach/peak, 1-f.CDF(slices.Max(kept))
	return run{
		panels: []frame.Panel{board, beside(fitPanel("kept draws", f, x, kept, nil, 20))},
		values: values{"a": a, "b": b, "reach": reach, "M": m, "best": math.Ceil(100*peak) / 100,
			"rate": percent(float64(len(kept)) / thrown), "missed": percent(1 - f.CDF(reach))},
		faults: map[string]evidence{
			"clipped": judge(clearance, 1, 0.65),
			"loose":   judge(clearance, 1.2, 4),
			"support": judge(missed, 0.01, 0.15),
		},
		fits: cdfGap(f, kept, nil) < 0.025,
	}
}

func weights(r *rand.Rand, finding string) run {
	const n = 200
	mean, sd := between(r, 2, 9), oneOf(r, 0.5, 1, 2)
	f, g := dist.Normal(mean, sd), dist.Normal(mean, 1.4*sd)
	switch finding {
	case "giant":
		g = dist.Normal(mean+sd*oneOf(r, -1, 1), 0.55*sd)
	case "wide":
		g = dist.Normal(mean, between(r, 10, 14)*sd)
	case "support":
		side := oneOf(r, -1, 1)
		cut, end := mean+side*sd*between(r, 3, 7)/10, math.Inf(-int(side))
		g = dist.Truncate(g, dist.Interval{Lo: min(cut, end), Hi: max(cut, end)})
	}
	var p sample.Particles
	sample.Importance{F: f, G: g, H: formula.Identity, Key: rng.Seed(r.Uint64())}.DrawFirst(&p, 0, n)
	xs, logW := p.X[:n], p.LogW[:n]
	w, summary := diag.Normalise(logW), diag.Weigh(logW)
	runnerUp := slices.Sorted(slices.Values(w))[n-2]
	near := frame.Axis{Min: mean - 4*sd, Max: mean + 4*sd}
	missed := 1 - f.CDF(g.Support().Hi) + f.CDF(g.Support().Lo)
	return run{
		panels: []frame.Panel{
			stemPanel("share of the weight", frame.Weight, near, xs, w, 0.02),
			beside(fitPanel("weighted draws", f, near, xs, w, 16)),
		},
		values: values{"n": n, "largest": math.Round(1000*summary.MaxWeight) / 10, "ess": math.Round(summary.ESS), "missed": percent(missed)},
		faults: map[string]evidence{
			"giant":   min(judge(summary.MaxWeight/runnerUp, 1.2, 4), judge(summary.MaxWeight, 0.05, 0.25)),
			"wide":    judge(share(xs, func(x float64) bool { return math.Abs(x-mean) > 3*sd }), 0.1, 0.7),
			"support": judge(missed, 0, 0.2),
		},
		fits: summary.ESS > 0.75*n && cdfGap(f, xs, w) < 0.05,
	}
}

func resampling(r *rand.Rand, finding string) run {
	const n = 300
	mean, sd := between(r, 2, 9), oneOf(r, 0.5, 1, 2)
	f, g := dist.Normal(mean, sd), dist.Normal(mean, 2.2*sd)
	if finding == "depleted" {
		g = dist.Normal(mean+3.5*sd*oneOf(r, -1, 1), sd)
	}
	aim := f
	if finding == "unweighted" {
		aim = g
	}
	sir := sample.SIR{F: aim, G: g, H: formula.Identity, N: n, Key: rng.Seed(r.Uint64())}.Run(sample.Multinomial)
	xs, copies := sir.X, sir.Copies
	if finding == "unreplaced" {
		copies = slices.Repeat([]float64{1}, n)
	}
	distinct, most := n*share(copies, func(c float64) bool { return c > 0 }), slices.Max(copies)
	// Copies far outside f are the sign that the weights played no part.
	var outside float64
	for i, x := range xs {
		if math.Abs(x-mean) > 3*sd {
			outside += copies[i] / n
		}
	}
	x := frame.Axis{Min: mean - 7*sd, Max: mean + 7*sd}
	fit := fitPanel("resampled points", f, x, xs, copies, 24)
	fit.Add(picture.Density(frame.Proposal, "g", g, x))
	return run{
		panels: []frame.Panel{stemPanel("copies of each point", frame.Accepted, x, xs, copies, 4), beside(fit)},
		values: values{"n": n, "distinct": math.Round(distinct), "most": most},
		faults: map[string]evidence{
			"depleted":   judge(most, 8, n/4),
			"unreplaced": judge(most, 3, 1),
			"unweighted": min(judge(outside, 0.02, 0.15), judge(most, 1, 3)),
		},
		fits: cdfGap(f, xs, copies) < 0.05,
	}
}
