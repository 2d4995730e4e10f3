package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"carlo/lessons/scene"
	"carlo/ui/view"
)

func exportCommand() *cobra.Command {
	var flags cueFlags
	var output, size string
	cmd := &cobra.Command{
		Use:               "export SCENE -o FILE",
		Short:             "Save a picture of a scene",
		Example:           "  carlo export reject/envelope -o -",
		Args:              takes(1, 1),
		ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			take, err := flags.open(args[0], (*scene.Scene).Open)
			if err != nil {
				return err
			}
			if output != "-" {
				return usagef("-o must be %s", "-")
			}
			look := printLook(cmd)
			if _, err := fmt.Sscanf(size, "%dx%d", &look.Width, &look.Height); err != nil {
				return usagef("--size %q is not COLUMNSxROWS", size)
			}
			f, err := stillFrame(cmd, take)
			if err != nil {
				return err
			}
			return printLines(cmd, view.Still(look, take, f))
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "- prints the text frame")
	cmd.Flags().StringVar(&size, "size", "80x24", "`COLUMNSxROWS`")
	return cmd
}
