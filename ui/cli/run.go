package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/view"
)

func runCommand() *cobra.Command {
	var flags specFlags
	var asJSON bool
	draws := fileName()
	cmd := &cobra.Command{
		Use:   "run SCENE",
		Short: "Run a scene with no screen and print its results",
		Example: `  carlo run reject/envelope -n 1e6
  carlo run reject/envelope --set M=1 --json
  carlo run mh/step --set 'target=x^5*exp(-x^2)' --set support=0,inf --draws chain.csv`,
		Args:              takes(1, 1),
		ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			instance, err := flags.open(args[0], (*scene.Scene).Measure)
			if err != nil {
				return err
			}
			if draws.given {
				if err := saveDraws(cmd, instance, draws.value); err != nil || draws.value == "-" {
					return err
				}
			}
			f, err := stillFrame(cmd, instance)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, runJSONOf(instance, f))
			}
			return printLines(cmd, runTable(printLook(cmd), instance, f)...)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().Var(&draws, "draws", "also write the draws to `FILE.csv`; - prints them alone")
	return cmd
}

// stillFrame runs an instance to where it stops, with a progress bar.
func stillFrame(cmd *cobra.Command, instance *scene.Instance) (frame.Frame, error) {
	return withProgress(cmd, "running", func(ctx context.Context) (frame.Frame, error) { return instance.Frame(ctx, instance.Still()) })
}

type runJSON struct {
	Scene    string                 `json:"scene"`
	Seed     uint64                 `json:"seed"`
	N        int64                  `json:"n"`
	Params   map[string]string      `json:"params"`
	Readouts map[string]readoutJSON `json:"readouts"`
	Warnings []warningJSON          `json:"warnings"`
	Notes    []string               `json:"notes,omitempty"`
}

type readoutJSON struct {
	Value number `json:"value"`
	SE    number `json:"se"`
	Exact number `json:"exact"`
	Note  string `json:"note,omitempty"`
}

func runJSONOf(instance *scene.Instance, f frame.Frame) runJSON {
	out := runJSON{Scene: instance.Scene.ID, Seed: instance.Spec.Seed, N: instance.Size(instance.Still()),
		Params: map[string]string{}, Readouts: map[string]readoutJSON{}, Warnings: warningsJSON(f.Warnings), Notes: f.Notes}
	for _, c := range instance.Controls {
		out.Params[c.Name] = c.Text
	}
	for _, r := range f.Readouts {
		out.Readouts[r.Name] = readoutJSON{number(r.Value), number(r.SE), number(r.Exact), r.Note}
	}
	return out
}

func runTable(look screen.Look, instance *scene.Instance, f frame.Frame) []string {
	t := look.Theme
	var params []string
	for _, c := range instance.Controls {
		if c.Matters() {
			params = append(params, t.Muted(c.Name+"=")+c.Text)
		}
	}
	title := t.Strong(frame.Plain, instance.Scene.ID) + t.Muted(fmt.Sprintf(" · %s · seed %d", f.Progress, instance.Spec.Seed))
	rows := [][]string{{"", t.Muted("this run"), t.Muted("± error"), t.Muted("exact")}}
	for _, r := range f.Readouts {
		value, se, exact := r.Texts()
		rows = append(rows, []string{r.Name, t.Strong(frame.Plain, value), se, exact, t.Muted(r.Note)})
	}
	return paragraphs(append([]string{title}, screen.Flow(params, "  ", look.Width)...), columns(rows),
		view.Warnings(look, f.Warnings, look.Width, len(f.Warnings)), noteLines(look, f.Notes))
}

// columns lines up the cells of a table, which may be styled.
func columns(rows [][]string) (lines []string) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += screen.Fit(cell, widths[i]+3)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}
