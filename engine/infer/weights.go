package infer

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/sample"
)

// leastKept is the share of their number below which weighted draws have collapsed, however many there are.
const leastKept = 0.02

// weighted is draws from the heavy-tailed Laplace fit, with their importance weights.
type weighted struct {
	table
	raw, smoothed []float64 // log weights
	weights       []float64 // smoothed, and summing to 1
	diag.Weights
	faults []diag.Fault
}

// heavyTailed is the Laplace fit as a t with 4 degrees of freedom, whose tails fall more slowly than those of almost any posterior.
func (s *survey) heavyTailed() sample.StudentT { return sample.NewStudentT(s.modes[0].Gaussian, 4) }

// weigh makes so many draws for each chain.
func (f *fitter) weigh(s *survey, draws int) (*weighted, error) {
	n := f.Chains * draws
	w, g := &weighted{table: f.newTable(f.Chains, draws), raw: make([]float64, n)}, s.heavyTailed()
	step, sources := f.progress(n), f.sources(f.Chains)
	f.parallel(f.Chains, func(chain int) {
		posterior, record := dist.Clone(s.Posterior), f.recorder(w.table, s.Space, sources[chain])
		var block [][]float64
		for i := 0; i < draws && step(); i++ {
			if i%rng.BlockSize == 0 {
				block = f.drawPoints(min(rng.BlockSize, draws-i), g.Draw, sources[chain])
			}
			u := block[i%rng.BlockSize]
			w.raw[chain*draws+i] = posterior.LogDensity(u) - g.LogDensity(u)
			record(chain, i, u)
		}
	})
	f.evaluations += int64(n)
	if f.ctx.Err() != nil {
		return nil, f.ctx.Err()
	}
	w.Weights, w.smoothed = diag.Weigh(w.raw), diag.SmoothWeights(w.raw)
	if w.ESS > float64(n)/2 { // weights as even as this have no tail to speak of, whatever its shape
		w.ParetoK = math.NaN()
	} else if w.ESS < leastKept*float64(n) {
		w.faults = append(w.faults, diag.NewFault("low_ess", "sir/depletion", "The weights have collapsed: %d draws are worth only %.0f (%.2g%%), since the Laplace fit is far from the posterior. Try nuts, or smc.", n, w.ESS, w.kept()))
	}
	w.faults = append(w.faults, w.Judge(int64(n)).Faults...)
	if math.IsNaN(w.ESS) {
		return nil, &Failure{w.faults[0]}
	}
	w.weights = diag.Normalise(w.smoothed)
	// A draw too far out to have a value has no weight either, and must not turn sums into NaN.
	heaviest := floats.MaxIdx(w.weights)
	for i, weight := range w.weights {
		for _, chains := range w.table {
			if weight == 0 {
				chains[i/draws][i%draws] = chains[heaviest/draws][heaviest%draws]
			}
		}
	}
	return w, nil
}

func (w *weighted) summary(v int) diag.Summary {
	meanOne := floats.ScaleTo(make([]float64, len(w.weights)), float64(len(w.weights)), w.weights)
	return diag.SummariseWeighted(w.table[v], slices.Collect(slices.Chunk(meanOne, len(w.table[v][0]))))
}

// kept is the ESS as a percentage of the draws.
func (w *weighted) kept() float64 { return 100 * w.ESS / float64(len(w.raw)) }

// logEvidence is the logarithm of the mean weight.
func (w *weighted) logEvidence() float64 {
	return floats.LogSumExp(w.raw) - math.Log(float64(len(w.raw)))
}

// resampled starts a Result from equally weighted draws, with the evidence and the verdict of the weights.
func (f *fitter) resampled(s *survey, w *weighted, how string) *Result {
	u := make([]float64, f.Chains*f.Draws)
	f.source().Uniforms(u)
	r := f.examine(f.Method, f.resample(w.table, w.weights, u))
	r.How = fmt.Sprintf("%s %d draws from a t fit at the mode, whose Pareto-smoothed weights keep %.2g%%.", how, len(w.raw), min(w.kept(), 99))
	r.LogEvidence, r.EvidenceError = w.logEvidence(), math.Sqrt(max(1/w.ESS-1/float64(len(w.raw)), 0))
	r.Verdict.Add(w.faults...)
	r.Verdict.Add(f.severalModes(s, "the Laplace fit covers just one")...)
	return r
}

func (f *fitter) importance(s *survey) (*Result, error) {
	w, err := f.weigh(s, f.Draws)
	if err != nil {
		return nil, err
	}
	// Only equally weighted draws can show whether a tail is too heavy for a mean.
	r := f.resampled(s, w, "Importance sampling:")
	r.LogWeights = slices.Collect(slices.Chunk(w.smoothed, f.Draws))
	for v := range r.Variables {
		r.Variables[v].Chains, r.Variables[v].Summary = w.table[v], w.summary(v)
	}
	r.setErrors(func(v int) float64 { return r.Variables[v].MCSE })
	return r, nil
}

func (f *fitter) sir(s *survey) (*Result, error) {
	w, err := f.weigh(s, f.Draws*max(1, min(10, MostValues/(f.Chains*f.Draws*len(f.model.Variables)))))
	if err != nil {
		return nil, err
	}
	r := f.resampled(s, w, "SIR: resampled from")
	// Resampling adds its own variance to that of importance sampling.
	r.setErrors(func(v int) float64 {
		return math.Hypot(w.summary(v).MCSE, r.Variables[v].SD/math.Sqrt(float64(f.Chains*f.Draws)))
	})
	return r, nil
}
