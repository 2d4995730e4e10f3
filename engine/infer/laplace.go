package infer

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/diag"
	"carlo/engine/rng"
)

// A Laplace fit is poor if it misses a mean by this many sds, or an sd by this share.
const laplaceTolerance = 0.15

func (f *fitter) laplace(s *survey) (*Result, error) {
	// The fit cannot see its own error, but importance weights can.
	w, err := f.weigh(s, max(f.Draws, 4000/f.Chains))
	if err != nil {
		return nil, err
	}
	mode := s.modes[0]
	points := f.drawPoints(f.Chains*f.Draws, func(z [][]float64, src *rng.Source) {
		latinHypercube(z, src)
		mode.Gaussian.Place(z...)
	}, f.source())
	r := f.examine(Laplace, f.tabulate(s, points, f.Chains))
	r.setErrors(func(int) float64 { return math.NaN() })
	r.How, r.LogEvidence = "Laplace: a Gaussian at the mode, with each bounded parameter on a log or logit scale. It is an approximation, so it has no error bars.", mode.LogEvidence()
	r.Verdict.Add(f.severalModes(s, "the Laplace fit covers just one")...)
	if w.faults != nil {
		r.Verdict.Add(diag.NewFault("poor_fit", "laplace/limits", "The posterior is far from the Gaussian at its mode: importance weights keep only %.2g%% of that fit's draws. Try nuts, or auto.", w.kept()))
	}
	for v, x := range r.Variables {
		truth := w.summary(v)
		noise := 3 * math.Hypot(truth.MCSE/truth.SD, 1/math.Sqrt(float64(len(points))))
		if off := max(math.Abs(x.Mean-truth.Mean), math.Abs(x.SD-truth.SD)) / truth.SD; off > max(laplaceTolerance, noise) && !x.HeavyTailed() {
			r.Verdict.Add(diag.NewFault("poor_fit", "laplace/limits", "The posterior is not Gaussian enough: the fit gives %s a mean of %.3g and an sd of %.3g, and importance weights put them near %.3g and %.3g. Try importance, or auto.", x.Name, x.Mean, x.SD, truth.Mean, truth.SD))
		}
	}
	if better := w.logEvidence(); f.model.Improper == nil && w.faults == nil && math.Abs(better-r.LogEvidence) > 0.1+3/math.Sqrt(w.ESS) {
		r.note(fmt.Sprintf("Importance weights put the log evidence near %.2f.", better))
	}
	return r, nil
}

// latinHypercube fills each column with the same normal quantiles, shuffled. The
// draws' summaries are then those of the Gaussian, with next to no noise.
func latinHypercube(columns [][]float64, src *rng.Source) {
	n := len(columns[0])
	for i := range n {
		z := distuv.UnitNormal.Quantile((float64(i) + 0.5) / float64(n))
		for _, column := range columns {
			k := int(src.Uniform() * float64(i+1))
			column[i], column[k] = column[k], z
		}
	}
}
