package question

import (
	"math"
	"math/rand/v2"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/rng"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// goodStep is the best random-walk step on a normal target, in standard deviations.
const goodStep = 2.4

// traceLength leaves about two draws to a cell, so that single moves can be seen.
const traceLength = 150

func oneTrace(r *rand.Rand, finding string) run {
	mean, sd := between(r, 2, 9), oneOf(r, 0.5, 1, 2)
	f := dist.Normal(mean, sd)
	start, step := mean+sd*(r.Float64()-0.5), goodStep*sd
	switch finding {
	case "small":
		step = sd * oneOf(r, 0.06, 0.08, 0.1)
	case "large":
		step = sd * oneOf(r, 20, 25, 30)
	case "burn-in":
		start = mean + sd*between(r, 14, 18)*oneOf(r, -1, 1)
	}
	draws, _ := randomWalk(r, f, start, step, traceLength)
	rate, arrived := moved(draws), arrival(draws, mean, sd)
	panel := tracePanel(mean-3.5*sd, mean+3.5*sd, draws)
	panel.Marks = slices.Insert(panel.Marks, 0, frame.Mark(frame.Rule{Role: frame.Target, At: mean - 1.96*sd}),
		frame.Mark(frame.Rule{Role: frame.Target, At: mean + 1.96*sd}))
	return run{
		panels: []frame.Panel{panel},
		values: values{"rate": percent(rate), "arrival": arrived},
		faults: map[string]evidence{
			"small":   min(judge(rate, 0.6, 0.9), judge(slices.Max(draws)-slices.Min(draws), 4*sd, 2*sd)),
			"large":   tooFewMoves(rate),
			"burn-in": judge(arrived, 0, 15),
		},
		fits: diag.ESS([][]float64{draws}) > traceLength/5 && cdfGap(f, draws, nil) < 0.1,
	}
}

func fourTraces(r *rand.Rand, finding string) run {
	mean, sd := between(r, 2, 9), oneOf(r, 0.5, 1, 2)
	f, step := dist.Normal(mean, sd), goodStep*sd
	// Each chain starts this many standard deviations out, and has a mode that many out.
	starts, modes := []float64{-1.5, 1.5, -0.5, 0.5}, make([]float64, 4)
	switch finding {
	case "modes":
		f = twoPeaks(mean, sd, 7, 0.5)
		starts = []float64{-7, 7, -7, oneOf(r, -7, 7)}
		modes = starts
	case "large":
		step = sd * oneOf(r, 25, 30, 40)
	case "burn-in":
		starts = []float64{-18, 18, -10, 10}
	}
	chains, ends := make([][]float64, 4), make([][]float64, 4)
	var rate, arrived float64
	for i := range chains {
		chains[i], _ = randomWalk(r, f, mean+sd*starts[i], step, traceLength)
		ends[i] = chains[i][traceLength/2:]
		rate += moved(chains[i]) / 4
		arrived = max(arrived, arrival(chains[i], mean+sd*modes[i], sd))
	}
	rhat := diag.Summarise(chains).RHat
	return run{
		panels: []frame.Panel{tracePanel(mean-3.5*sd, mean+3.5*sd, chains...)},
		values: values{"rate": percent(rate), "arrival": arrived, "rhat": hundredths(rhat)},
		faults: map[string]evidence{
			"modes":   judge(widestGap(ends), 0, 6*sd),
			"large":   tooFewMoves(rate),
			"burn-in": judge(arrived, 0, 18),
		},
		fits: rhat < 1.015,
	}
}

func chainHistogram(r *rand.Rand, finding string) run {
	const n, apart = 1000, 5
	mean, sd, left := between(r, 2, 9), oneOf(r, 0.5, 1, 2), between(r, 4, 6)/10
	f := twoPeaks(mean, sd, apart, left)
	side := oneOf(r, -1, 1)
	start, step := mean+side*apart*sd, 9*sd
	switch finding {
	case "mode":
		step = 1.5 * sd
	case "large":
		step = 400 * sd
	}
	draws, proposals := randomWalk(r, f, start, step, n)
	if finding == "proposals" {
		draws = proposals
	}
	strays := share(draws, func(v float64) bool { return math.Abs(math.Abs(v-mean)-apart*sd) > 3*sd })
	x := frame.Axis{Min: mean - 10*sd, Max: mean + 10*sd}
	rate, below := moved(draws), share(draws, func(v float64) bool { return v < mean })
	return run{
		panels: []frame.Panel{fitPanel("draws of θ", f, x, draws, nil, 60)},
		values: values{"n": n, "rate": percent(rate), "strays": percent(strays)},
		faults: map[string]evidence{
			"mode":      judge(min(below, 1-below), 0.25, 0),
			"large":     judge(rate, 0.15, 0.015),
			"proposals": judge(strays, 0.005, 0.4),
		},
		fits: cdfGap(f, draws, nil) < 0.05,
	}
}

// twoPeaks has modes that lie apart standard deviations to each side of the centre.
func twoPeaks(centre, sd, apart, leftShare float64) dist.Density {
	return dist.Mixture([]float64{leftShare, 1 - leftShare},
		[]dist.Density{dist.Normal(centre-apart*sd, sd), dist.Normal(centre+apart*sd, sd)})
}

func tooFewMoves(rate float64) evidence { return judge(rate, 0.35, 0.07) }

// moved returns the share of steps at which a chain moved.
func moved(draws []float64) float64 {
	return float64(len(slices.Compact(slices.Clone(draws)))-1) / float64(len(draws)-1)
}

// arrival counts the draws before a chain first comes near the mode.
func arrival(draws []float64, mode, sd float64) float64 {
	at := slices.IndexFunc(draws, func(v float64) bool { return math.Abs(v-mode) < 2*sd })
	if at < 0 {
		return float64(len(draws))
	}
	return float64(at)
}

// widestGap is the most by which one chain stays above another. It is negative
// if every two overlap.
func widestGap(chains [][]float64) float64 {
	floor, ceiling := math.Inf(-1), math.Inf(1)
	for _, c := range chains {
		floor, ceiling = max(floor, slices.Min(c)), min(ceiling, slices.Max(c))
	}
	return floor - ceiling
}

// tracePanel plots chains on an axis that covers them, and lo to hi.
func tracePanel(lo, hi float64, chains ...[]float64) frame.Panel {
	all := slices.Concat(chains...)
	y := frame.Axis{Min: min(lo, slices.Min(all)), Max: max(hi, slices.Max(all))}
	return picture.Traces("θ, draw by draw", frame.Axis{Max: traceLength}, y, chains, 0)
}

// randomWalk returns the first n draws of a random-walk chain, and its proposals.
func randomWalk(r *rand.Rand, f dist.Density, start, step float64, n int) (draws, proposals []float64) {
	m, key, src := mcmc.NewMetropolis(f, mcmc.RandomWalk{Step: step}), rng.Seed(r.Uint64()), new(rng.Source)
	state := mcmc.Start(m.F, []float64{start})
	for i := range int64(n) {
		if i%rng.BlockSize == 0 {
			key.Open(src, rng.Propose, i/rng.BlockSize)
		}
		proposals = append(proposals, m.Step(src, &state).Proposed[0])
		draws = append(draws, state.X[0])
	}
	return draws, proposals
}
