package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"carlo/lessons/course"
	"carlo/lessons/scene"
)

// cueFlags are the flags that name a moment of a scene.
type cueFlags struct {
	set     []string
	seed    uint64
	n, step countFlag
}

func (f *cueFlags) addTo(cmd *cobra.Command) {
	f.n.least = 1
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "set a parameter, as `NAME=VALUE`; repeat for more")
	cmd.Flags().Uint64Var(&f.seed, "seed", scene.DefaultSeed, "the seed `N` of the random numbers")
	cmd.Flags().VarP(&f.n, "count", "n", "how many `DRAWS`, or the scene's own unit, such as 1e6 (default: where it comes to rest)")
	cmd.Flags().Var(&f.step, "step", "stop after `K` lines of the algorithm")
	_ = cmd.RegisterFlagCompletionFunc("set", completeSettings)
}

// cue returns the scene with this ID and the cue that the flags give it.
func (f *cueFlags) cue(id string) (*scene.Scene, scene.Cue, error) {
	s, err := course.Scene(id)
	if err != nil {
		return nil, scene.Cue{}, usage(err)
	}
	set, err := scene.ParseSettings(f.set...)
	return s, scene.Cue{Scene: s.ID, Set: set, Seed: f.seed, N: f.n.value, Paused: f.step.given, Step: f.step.value}, usage(err)
}

// open opens the scene with this ID by how, which is Open or Measure.
func (f *cueFlags) open(id string, how func(*scene.Scene, scene.Cue) (*scene.Take, error)) (*scene.Take, error) {
	s, cue, err := f.cue(id)
	if err != nil {
		return nil, err
	}
	take, err := how(s, cue)
	return take, usage(err)
}

// countFlag is a whole number, from least up.
type countFlag struct {
	value, least int64
	given        bool
}

func (c *countFlag) Type() string { return "N" }

func (c *countFlag) String() string {
	if !c.given {
		return ""
	}
	return strconv.FormatInt(c.value, 10)
}

func (c *countFlag) Set(text string) (err error) {
	c.value, err = scene.ParseCount(text, c.least)
	c.given = err == nil
	return err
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
