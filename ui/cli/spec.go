package cli

import (
	"github.com/spf13/cobra"

	"carlo/lessons/course"
	"carlo/lessons/scene"
)

// specFlags are the flags that name a moment of a scene.
type specFlags struct {
	set     []string
	seed    uint64
	n, step flag[int64]
}

func (f *specFlags) addTo(cmd *cobra.Command) {
	f.n, f.step = count(1, 0), count(0, 0)
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "set a parameter, as `NAME=VALUE`; repeat for more")
	cmd.Flags().Uint64Var(&f.seed, "seed", scene.DefaultSeed, "the seed `N` of the random numbers")
	cmd.Flags().VarP(&f.n, "count", "n", "how many `DRAWS`, or the scene's own unit, such as 1e6 (default: where it comes to rest)")
	cmd.Flags().Var(&f.step, "step", "stop after `K` lines of the algorithm")
	_ = cmd.RegisterFlagCompletionFunc("set", completeSettings)
}

// sceneFlags are their names.
var sceneFlags = []string{"set", "seed", "count", "step"}

// open opens the scene with this ID by how, which is Open, Draft or Measure.
func (f *specFlags) open(id string, how func(*scene.Scene, scene.Spec) (*scene.Instance, error)) (*scene.Instance, error) {
	s, err := course.Scene(id)
	if err != nil {
		return nil, usage(err)
	}
	set, err := scene.ParseSettings(f.set...)
	if err != nil {
		return nil, usage(err)
	}
	instance, err := how(s, scene.Spec{Scene: s.ID, Set: set, Seed: f.seed, N: f.n.value, Paused: f.step.given, Step: f.step.value})
	return instance, usage(err)
}

func completeScenes(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		for _, s := range course.Scenes() {
			names = append(names, cobra.CompletionWithDesc(s.ID, s.Text().Title))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeSettings(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		if s, err := course.Scene(args[0]); err == nil {
			for _, p := range s.Params {
				names = append(names, cobra.CompletionWithDesc(p.Name+"=", p.Help))
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
