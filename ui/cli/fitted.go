package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"carlo/engine/infer"
	"carlo/lessons/data/textfile"
	"carlo/lessons/diagnose"
	"carlo/lessons/fit"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

type fittedJSON struct {
	Method infer.Method `json:"method"`
	Seed   uint64       `json:"seed"`
	// Model is as it was read, with each argument named.
	Model []string `json:"model"`
	diagnosisJSON
	LogEvidence evidenceJSON `json:"log_evidence"`
}

type evidenceJSON struct {
	Value number `json:"value"`
	SE    number `json:"se"`
}

func modelLines(p *fit.Problem) (lines []string) {
	for _, l := range p.Lines {
		lines = append(lines, textfile.OneLine(l.Text))
	}
	return lines
}

func fitNotes(p *fit.Problem, f *fit.Fit) []string { return slices.Concat(p.Reading, []string{f.How}) }

func fitJSONOf(p *fit.Problem, f *fit.Fit, o infer.Options) fittedJSON {
	out := fittedJSON{f.Method, o.Seed, modelLines(p), diagnosisJSONOf(f.Report, fitNotes(p, f), 0), evidenceJSON{number(f.LogEvidence), number(f.EvidenceError)}}
	out.Verdict = f.Conclusion()
	for _, v := range f.Variables {
		if numbers := out.Variables[v.Name]; v.HeavyTailed() {
			numbers.MCSE = number(math.NaN())
			out.Variables[v.Name] = numbers
		}
	}
	return out
}

func printFit(cmd *cobra.Command, p *fit.Problem, f *fit.Fit, o infer.Options) error {
	look := printLook(cmd)
	t, narrow := look.Theme, f.Chained() && isTerminal(cmd.OutOrStdout()) && look.Width < 100
	size := f.Report.Size()
	if !f.Chained() {
		size = format.Counted(f.Report.Draws, "draw")
	}
	title := t.Strong(frame.Plain, p.Title) + t.Muted(fmt.Sprintf(" · %s · %s · seed %d", f.Method, size, o.Seed))
	var model, evidence []string
	for _, line := range modelLines(p) {
		model = append(model, "  "+line)
	}
	if precise, se, _ := f.Evidence().Texts(); se != "" {
		evidence = []string{"log evidence: " + precise + " ± " + se}
	} else if !math.IsNaN(f.LogEvidence) {
		evidence = []string{"log evidence: " + format.Fixed(f.LogEvidence, 2)}
	}
	table := estimateTable(look, f.Report, diagnose.Options{}, tableColumns{quantiles: true, chains: f.Chained(), narrow: narrow})
	return printLines(cmd, paragraphs([]string{title}, model, noteLines(look, slices.Concat(fitNotes(p, f), f.Verdict.Notes)),
		table, weightsLines(f.Report.Weights), evidence, verdictLines(look, f.Conclusion(), f.Report))...)
}
