package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"carlo/lessons/data/table"
	"carlo/lessons/data/textfile"
	"carlo/lessons/diagnose"
	"carlo/lessons/quiz/store"
	"carlo/lessons/scene"
	"carlo/ui/screens/player"
)

type diagnoseFlags struct {
	store           *store.Store
	reading         diagnose.Reading
	target, support string
	header          *flag[string]
	burnin          flag[int64]
	asJSON, summary bool
}

func diagnoseCommand(s *store.Store) *cobra.Command {
	flags := diagnoseFlags{store: s, burnin: count(0, 0)}
	cmd := &cobra.Command{
		Use:   "diagnose FILE...",
		Short: "Check draws made in R, Python, Stan or a spreadsheet",
		Long: `Check draws made in R, Python, Stan or a spreadsheet.

It reads CSV and its relatives, .gz, .xlsx, .npy and CODA files, and says how it
read them. Several files are several chains, and - is standard input. In a terminal
the draws are plotted, and the summary is printed when you leave.`,
		Example: `  carlo diagnose draws.csv
  carlo diagnose chain-*.csv --burnin 500 --json
  carlo diagnose draws.csv --target 'gamma(3,1)'
  carlo diagnose draws.csv --target 'x^5*exp(-x^2)' --support 0,inf`,
		Args: takes(1, 10_000),
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.target, "target", diagnose.NoTarget, "test the draws against a `DENSITY`, named or typed")
	cmd.Flags().StringVar(&flags.support, "support", scene.SupportParam.Default, "where the target lives, as `LO,HI`")
	cmd.Flags().StringVar(&flags.reading.Variable, "variable", "", "the `NAME` of the column to test and to show first")
	cmd.Flags().StringVar(&flags.reading.Weights, "weights", "", "the `NAME` of a column of importance weights")
	cmd.Flags().StringVar(&flags.reading.Chains, "chains", "", "the chains are the `columns`, the rows, so many blocks of rows, or named by this column")
	cmd.Flags().IntVar(&flags.reading.Walkers, "walkers", 0, "the rows are `N` chains that take turns, as in emcee's flat chain")
	flags.header = addChoice(cmd, "header", "auto", "whether the first row holds names (default auto)", string(table.WithHeader), string(table.WithoutHeader), "auto")
	cmd.Flags().Var(&flags.burnin, "burnin", "discard the first `N` draws of each chain")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&flags.summary, "summary", false, "print the summary with no plots")
	return cmd
}

func (f *diagnoseFlags) run(cmd *cobra.Command, paths []string) error {
	target, err := diagnose.ParseTarget(f.target, f.support)
	if err != nil {
		return usagef("--target %q with --support %q: %w", f.target, f.support, err)
	}
	draws, err := f.read(cmd, paths)
	if err != nil {
		return err
	}
	o := diagnose.Options{Burnin: int(f.burnin.value), Target: target}
	if err := draws.CheckBurnin(o.Burnin); err != nil {
		return usage(err)
	}
	chosen := target != nil || f.reading.Variable != ""
	o.Tested, err = draws.Find(f.reading.Variable)
	if err != nil && chosen {
		return usage(err)
	}
	report, err := withProgress(cmd, "checking", func(ctx context.Context) (*diagnose.Report, error) { return draws.Check(ctx, o) })
	if err != nil {
		return err
	}
	if f.asJSON {
		return printJSON(cmd, diagnosisJSONOf(report, draws.Notes, o.Burnin))
	}
	if !f.summary && len(draws.Variables) > 0 && isTerminal(cmd.OutOrStdout()) {
		view := diagnose.View{Title: titleOf(paths), Burnin: o.Burnin, Variable: o.Tested, Target: f.target, Support: f.support}
		if !chosen {
			view.Variable = draws.Foremost(report)
		}
		recorded := draws.Scene(view)
		p := player.New(recorded, scene.NewSpec(recorded.ID), player.Options{AtRest: true, Quick: true, Recorded: true})
		if err := show(cmd, f.store, p); err != nil {
			return err
		}
	}
	return printLines(cmd, diagnosisLines(printLook(cmd), draws.Notes, report, o)...)
}

func titleOf(paths []string) string {
	if len(paths) > 1 {
		return fmt.Sprintf("%d files", len(paths))
	}
	return textfile.OneLine(filepath.Base(diagnose.NameOf(paths[0])))
}

func (f *diagnoseFlags) read(cmd *cobra.Command, paths []string) (*diagnose.Draws, error) {
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, usagef("%s is given twice, and would agree with itself", diagnose.NameOf(path))
		}
	}
	if f.reading.Walkers < 0 || f.reading.Walkers > 0 && f.reading.Chains != "" {
		return nil, usagef("give --walkers a number from 1 up, and no --chains beside it")
	}
	f.reading.Header = table.Header(f.header.value)
	return withProgress(cmd, "reading", func(ctx context.Context) (*diagnose.Draws, error) {
		return diagnose.Read(ctx, paths, cmd.InOrStdin(), f.reading)
	})
}
