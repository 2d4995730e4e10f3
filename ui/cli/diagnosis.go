package cli

import (
	"fmt"
	"math"
	"slices"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/lessons/data/textfile"
	"carlo/lessons/diagnose"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/view"
)

type diagnosisJSON struct {
	Chains    int                     `json:"chains"`
	Draws     int                     `json:"draws"`
	Burnin    int                     `json:"burnin"`
	Variables map[string]variableJSON `json:"variables"`
	Weights   *weightsJSON            `json:"weights,omitempty"`
	Fit       *fitJSON                `json:"fit,omitempty"`
	Verdict   string                  `json:"verdict"`
	Warnings  []warningJSON           `json:"warnings"`
	Notes     []string                `json:"notes,omitempty"`
}

type variableJSON struct {
	Mean    number `json:"mean"`
	SD      number `json:"sd"`
	Q05     number `json:"q05"`
	Q50     number `json:"q50"`
	Q95     number `json:"q95"`
	MCSE    number `json:"mcse_mean"`
	RHat    number `json:"rhat"`
	BulkESS number `json:"ess_bulk"`
	TailESS number `json:"ess_tail"`
	MeanESS number `json:"ess_mean"`
}

type weightsJSON struct {
	ESS       number `json:"ess"`
	MaxWeight number `json:"max_weight"`
	ParetoK   number `json:"pareto_k"`
}

type fitJSON struct {
	Variable string           `json:"variable"`
	Target   string           `json:"target"`
	Outcome  diagnose.Outcome `json:"outcome"`
	Z        number           `json:"z"`
	P        number           `json:"p"`
	ESS      number           `json:"ess"`
}

func diagnosisJSONOf(r *diagnose.Report, notes []string, burnin int) diagnosisJSON {
	out := diagnosisJSON{Chains: r.Chains, Draws: r.Draws, Burnin: burnin, Variables: map[string]variableJSON{},
		Verdict: r.Conclusion(), Warnings: warningsJSON(r.Warnings()), Notes: slices.Concat(notes, r.Notes)}
	for _, v := range r.Variables {
		out.Variables[v.Name] = variableJSON{number(v.Mean), number(v.SD), number(v.Q05), number(v.Q50), number(v.Q95), number(v.MCSE), number(v.RHat),
			number(v.BulkESS), number(v.TailESS), number(v.MeanESS)}
	}
	if w := r.Weights; w != nil {
		out.Weights = &weightsJSON{number(w.ESS), number(w.MaxWeight), number(w.ParetoK)}
	}
	if f := r.Fit; f != nil {
		out.Fit = &fitJSON{f.Variable, f.Target, f.Outcome, number(f.Z), number(f.P), number(f.ESS)}
	}
	return out
}

func diagnosisLines(look screen.Look, notes []string, r *diagnose.Report, o diagnose.Options) []string {
	t := look.Theme
	title := t.Strong(frame.Plain, r.Size()) + t.Muted(" · burn-in "+format.Count(float64(o.Burnin)))
	var table, fit []string
	if len(r.Variables) > 0 {
		table = estimateTable(look, r, o, tableColumns{chains: r.Weights == nil})
	}
	if r.Fit != nil {
		fit = screen.Wrap(fmt.Sprintf("fit of %s to %s: %s", r.Fit.Variable, r.Fit.Target, r.Fit.Outcome), look.Width)
	}
	return paragraphs(append([]string{title}, noteLines(look, slices.Concat(notes, r.Notes))...),
		table, weightsLines(r.Weights), fit, verdictLines(look, r.Conclusion(), r))
}

func noteLines(look screen.Look, notes []string) (lines []string) {
	for _, note := range notes {
		lines = append(lines, screen.Prose(look.Theme, frame.Muted, textfile.OneLine(note), look.Width)...)
	}
	return lines
}

func weightsLines(w *diag.Weights) []string {
	if w == nil {
		return nil
	}
	return []string{fmt.Sprintf("weights: Kish ESS %s · largest %s · Pareto k %s", format.Count(w.ESS), format.Percent(w.MaxWeight), format.Fixed(w.ParetoK, 2))}
}

func verdictLines(look screen.Look, conclusion string, r *diagnose.Report) []string {
	lines := screen.Prose(look.Theme, frame.Plain, conclusion, look.Width)
	for _, warning := range r.Warnings() {
		lines = paragraphs(lines, view.Warnings(look, []frame.Warning{warning}, look.Width, 1))
	}
	return lines
}

// tableColumns says which follow the mean, its error and the sd. A narrow
// table does without the median and the tail ESS, to fit in 80 cells.
type tableColumns struct{ quantiles, chains, narrow bool }

func estimateTable(look screen.Look, r *diagnose.Report, o diagnose.Options, with tableColumns) []string {
	t := look.Theme
	row := func(moments, quantiles, chains []string) []string {
		if with.narrow {
			quantiles, chains = slices.Delete(quantiles, 1, 2), chains[:2]
		}
		if with.quantiles {
			moments = append(moments, quantiles...)
		}
		if with.chains {
			moments = append(moments, chains...)
		}
		return moments
	}
	heads := row([]string{"", "mean", "± error", "sd"}, []string{"5%", "50%", "95%"}, []string{"R-hat", "bulk ESS", "tail ESS"})
	if r.Weights != nil {
		heads[1] = "weighted mean"
	}
	for i := 1; i < len(heads); i++ {
		heads[i] = t.Muted(heads[i])
	}
	rows := [][]string{heads}
	for i, v := range r.Variables {
		var target dist.Density
		if i == o.Tested {
			target = o.Target
		}
		readouts := r.Moments(v, target)
		mean, se, exactMean := readouts[0].Texts()
		sd, _, exactSD := readouts[1].Texts()
		// Numbers far from 0 need more digits, to be told from their neighbours.
		quantile := format.Number
		if spread := v.Q95 - v.Q05; spread > 0 && spread < math.Abs(v.Q50)/5 {
			quantile = format.ToError(v.Q50, spread/4)
		}
		if se == "" {
			mean = quantile(v.Mean)
		}
		rows = append(rows, row([]string{textfile.OneLine(v.Name), mean, se, sd}, []string{quantile(v.Q05), quantile(v.Q50), quantile(v.Q95)},
			[]string{format.Fixed(v.RHat, 3), format.Count(v.BulkESS), format.Count(v.TailESS)}))
		if target != nil {
			rows = append(rows, []string{t.Muted("  exact"), exactMean, "", exactSD})
		}
	}
	return columns(rows)
}
