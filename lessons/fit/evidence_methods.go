package fit

import (
	"context"

	"carlo/engine/infer"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

var estimators = []struct {
	method     infer.Method
	name, line string
}{{infer.Laplace, "laplace", "Laplace's Gaussian"}, {infer.Importance, "importance", "mean of the weights"}, {infer.SMC, "tempering", "tempering's stages"}}

// threeWays estimates both models' evidence by each method in turn.
type threeWays struct{ *evidence }

func (e threeWays) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f := frame.Frame{Readouts: e.readouts(), Caption: e.Say([]string{"three", "laplace", "importance", "tempering"}[at.Done])}
	p := frame.Panel{Title: "error in log p(x)", X: frame.Axis{Min: -0.3, Max: 0.3}, Y: frame.Axis{Min: 0.5, Max: float64(len(estimators)) + 0.5}}
	p.Add(frame.Rule{Role: frame.Exact, Name: "exact", Vertical: true}, frame.Legend{Role: frame.Chain(0), Text: "M₀, no slope"}, frame.Legend{Role: frame.Chain(1), Text: "M₁, slope"})
	for i, estimator := range estimators {
		row := float64(len(estimators) - i)
		f.Algorithm = append(f.Algorithm, frame.Line{Text: estimator.line, Active: int64(i) == at.Current})
		p.Y.Ticks = append(p.Y.Ticks, frame.Tick{At: row, Label: estimator.name})
		for m := 0; m < len(e.models) && int64(i) < at.Done; m++ {
			fit, err := e.models[m].Fit(ctx, infer.Options{Method: estimator.method, Draws: e.Whole("draws") / infer.DefaultChains, Seed: e.Seed})
			if err != nil {
				return f, err
			}
			miss, se, y := fit.LogEvidence-e.exact[m], fit.EvidenceError, row+0.2-0.4*float64(m)
			p.Add(frame.Join(frame.Chain(m), miss-2*se, y, miss+2*se, y), frame.Point(frame.Chain(m), miss, y))
			if m == 1 {
				r := frame.Number(estimator.name, estimator.name, fit.LogEvidence).PlusMinus(se).Against(e.exact[m]).In(frame.Estimate)
				f.Readouts = append(f.Readouts, r.Noting("log p(x | M₁)"))
			}
		}
	}
	f.Panels = []frame.Panel{p}
	return f, nil
}
