package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"carlo/engine/infer"
	"carlo/lessons/data/textfile"
	"carlo/lessons/fit"
	"carlo/lessons/format"
	"carlo/lessons/quiz/store"
	"carlo/lessons/scene"
	"carlo/ui/screens/player"
)

type fitFlags struct {
	store                 *store.Store
	method, missing       *flag[string]
	data, drawsFile       flag[string]
	draws, chains         flag[int64]
	seed                  uint64
	summary, asJSON, save bool
}

func fitCommand(s *store.Store) *cobra.Command {
	f := fitFlags{store: s, data: fileName(), drawsFile: fileName(), draws: count(1, infer.DefaultDraws), chains: count(1, infer.DefaultChains)}
	cmd := &cobra.Command{
		Use:   "fit MODEL",
		Short: "Fit a model of your own, or a classic example, by any method",
		Long: `Fit a model that is written as on the board:

    a ~ normal(0, 10)
    b ~ normal(0, 10)
    sigma ~ exponential(1)
    y ~ normal(a + b*x, sigma)      # x and y are columns of the data

MODEL is such a file, or an example: ` + strings.Join(fit.ExampleNames, ", ") + `.
In a terminal the fit is drawn, and made again whenever you save the file.`,
		Example: `  carlo fit pumps
  carlo fit pumps --save                 writes pumps.txt and pumps.csv, as a start
  carlo fit model.txt --data data.csv
  carlo fit model.txt --data data.xlsx --method smc --json --draws draws.csv`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 {
				return usagef("a data file goes after --data, as in `carlo fit MODEL --data %s`", args[1])
			}
			return takes(1, 1)(cmd, args)
		},
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return fit.ExampleNames, cobra.ShellCompDirectiveDefault
		},
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.Var(&f.data, "data", "the `FILE` whose columns the model names: CSV or .xlsx")
	f.method = addChoice(cmd, "method", string(infer.Auto), "the `NAME` of one of "+strings.Join(fit.MethodNames(), ", ")+" (default auto)", fit.MethodNames()...)
	flags.VarP(&f.draws, "count", "n", "how many `DRAWS` in each chain, after warm-up (default 1000)")
	flags.Var(&f.chains, "chains", "run `K` chains (default 4)")
	flags.Uint64Var(&f.seed, "seed", scene.DefaultSeed, "the seed `N` of the random numbers")
	f.missing = addChoice(cmd, "missing", "refuse", "what to do with rows that lack a value (default refuse)", "refuse", "drop")
	flags.BoolVar(&f.summary, "summary", false, "print the summary with no plots")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.Var(&f.drawsFile, "draws", "also write the draws to `FILE.csv`; - prints them alone")
	flags.BoolVar(&f.save, "save", false, "write the example's files into this folder, and fit nothing")
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case f.save:
		return saveExample(cmd, args[0])
	case f.draws.value > fit.MostDraws || f.chains.value > infer.MostChains:
		return usagef("-n may be at most %s, and --chains %d", format.Count(fit.MostDraws), infer.MostChains)
	case f.summary && f.asJSON:
		return usagef("give --summary or --json, and not both")
	}
	source := fit.Source{Model: args[0], Data: f.data.value, DropMissing: f.missing.value == "drop"}
	options := infer.Options{Method: infer.Method(f.method.value), Draws: int(f.draws.value), Chains: int(f.chains.value), Seed: f.seed}
	problem, err := withProgress(cmd, "reading", source.Load)
	if err != nil {
		return pointedAt(err)
	}
	if f.summary || f.asJSON || f.drawsFile.given || !isTerminal(cmd.OutOrStdout()) {
		return f.print(cmd, problem, options)
	}
	return showFit(cmd, f.store, problem, source.Spec(options))
}

func (f *fitFlags) print(cmd *cobra.Command, problem *fit.Problem, options infer.Options) error {
	path := f.drawsFile.value
	if path != "" && path != "-" {
		if err := textfile.CheckOutput(path); err != nil {
			return err
		}
	}
	result, err := withProgress(cmd, "fitting", func(ctx context.Context) (*fit.Fit, error) { return problem.Fit(ctx, options) })
	if failure, ok := errors.AsType[*infer.Failure](err); ok {
		return errors.New(fit.Explain(failure))
	}
	if err != nil {
		return usage(err)
	}
	if path == "-" {
		for _, w := range result.Report.Warnings() {
			warn(cmd, errors.New(w.Text))
		}
	}
	if path != "" {
		if err := writeFile(cmd, "writing", path, textfile.Replace, result.WriteDraws); err != nil || path == "-" {
			return err
		}
	}
	if f.asJSON {
		return printJSON(cmd, fitJSONOf(problem, result, options))
	}
	return printFit(cmd, problem, result, options)
}

// showFit plays the scene, and leaves on the terminal the summary of the fit that it last made.
func showFit(cmd *cobra.Command, s *store.Store, problem *fit.Problem, spec scene.Spec) error {
	p := player.New(fit.NewScene(problem.Title), spec, player.Options{Quick: true})
	if err := show(cmd, s, p); err != nil || p.Instance() == nil {
		return err
	}
	problem, result, options := fit.Shown(cmd.Context(), p.Spec())
	if result == nil {
		return nil
	}
	return printFit(cmd, problem, result, options)
}

func saveExample(cmd *cobra.Command, name string) error {
	example, ok := fit.FindExample(name)
	if !ok {
		return usagef("--save needs the name of an example: %s", strings.Join(fit.ExampleNames, ", "))
	}
	path, err := example.Save(".")
	if err != nil {
		return err
	}
	return printLines(cmd, fmt.Sprintf("Edit %s, and run: %s", path, example.Command()))
}

// pointedAt adds the line that has a model's mistake, with a mark under its place.
func pointedAt(err error) error {
	mistake, ok := errors.AsType[*fit.Mistake](err)
	if !ok || mistake.Line == "" {
		return err
	}
	const reach = 50
	line := []rune(strings.ReplaceAll(mistake.Line, "\t", " "))
	at := min(mistake.Column-1, len(line))
	from := max(0, at-reach)
	indent := ansi.StringWidth(textfile.Plain(string(line[from:at])))
	return fmt.Errorf("%w\n    %s\n    %s^", err, string(line[from:min(len(line), from+reach+25)]), strings.Repeat(" ", indent))
}
