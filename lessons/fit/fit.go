package fit

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/infer"
	"carlo/engine/work"
	"carlo/lessons/diagnose"
)

// Fit is a problem's posterior, by one method.
type Fit struct {
	*infer.Result
	// Report holds the same numbers and verdict, as diagnose would give them.
	Report *diagnose.Report
}

// Fit runs a method, or returns its last run with these options. The error is
// ctx's, an *infer.Failure, or else about the options.
func (p *Problem) Fit(ctx context.Context, o infer.Options) (*Fit, error) {
	return p.fits.get(ctx, o, func() (*Fit, error) {
		r, err := infer.Fit(ctx, p.Model, o)
		if err != nil {
			return nil, err
		}
		chains := r.Variables[0].Chains
		report := &diagnose.Report{Chains: len(chains), Draws: diag.Total(chains), Variables: r.Variables, Verdict: r.Verdict}
		if r.LogWeights != nil {
			weights := diag.Weigh(slices.Concat(r.LogWeights...))
			report.Weights = &weights
		}
		return &Fit{r, report}, nil
	})
}

// Chained reports whether the draws are Markov chains.
func (f *Fit) Chained() bool {
	return slices.Contains([]infer.Method{infer.MH, infer.Gibbs, infer.HMC, infer.NUTS}, f.Method)
}

// Conclusion sums the verdict up in a sentence or two.
func (f *Fit) Conclusion() string {
	const butCheck = " That checks the method, and not the model: set its predictions against the data."
	switch {
	case !f.Verdict.Sound():
		return fmt.Sprintf("Do not rely on this fit by %s yet.", f.Method)
	case f.Method == infer.Laplace:
		return "No fault found: importance weights show the posterior to be close to this Gaussian." + butCheck
	case f.Chained():
		return "No fault found: the chains agree and mix well." + butCheck
	}
	return "No fault found: the weight is spread over many draws." + butCheck
}

// Explain says why a method gave no draws, and which scene shows the cause.
func Explain(failure *infer.Failure) string {
	report := diagnose.Report{Verdict: diag.Verdict{Faults: []diag.Fault{failure.Fault}}}
	return report.Warnings()[0].Text
}

// WriteDraws writes CSV with the names that R's posterior package reserves for
// the chain, the iteration and the weight, and Stan's name for divergences.
func (f *Fit) WriteDraws(ctx context.Context, w io.Writer) error {
	out, row := csv.NewWriter(w), []string{".chain", ".iteration"}
	columns := slices.Clone(f.Variables)
	if f.LogWeights != nil {
		columns = append(columns, diag.Variable{Name: ".log_weight", Chains: f.LogWeights})
	}
	if f.Divergent != nil {
		columns = append(columns, diag.Variable{Name: "divergent__", Chains: f.Divergent})
	}
	for _, column := range columns {
		row = append(row, column.Name)
	}
	err := out.Write(row)
	for c, chain := range columns[0].Chains {
		for i := 0; i < len(chain) && err == nil && ctx.Err() == nil; i++ {
			row = append(row[:0], strconv.Itoa(c+1), strconv.Itoa(i+1))
			for _, column := range columns {
				row = append(row, strings.TrimPrefix(strconv.FormatFloat(column.Chains[c][i], 'g', -1, 64), "+")) // R reads Inf
			}
			err = out.Write(row)
			work.Report(ctx, int64(c*len(chain)+i), int64(f.Report.Draws))
		}
	}
	out.Flush()
	return errors.Join(ctx.Err(), out.Error())
}
