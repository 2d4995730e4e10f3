package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"carlo/engine/formula/suggest"
	"carlo/lessons/scene"
)

// flag is one whose text is checked as the command line is read. Until then it has its default value.
type flag[T any] struct {
	value T
	given bool
	// kind stands for the value in the help.
	kind  string
	parse func(text string) (T, error)
}

func (f *flag[T]) Type() string { return f.kind }

func (f *flag[T]) String() string {
	if !f.given {
		return ""
	}
	return fmt.Sprint(f.value)
}

func (f *flag[T]) Set(text string) (err error) {
	f.value, err = f.parse(text)
	f.given = true
	return err
}

// count is a whole number, from least up.
func count(least, usual int64) flag[int64] {
	return flag[int64]{value: usual, kind: "N", parse: func(text string) (int64, error) { return scene.ParseCount(text, least) }}
}

// fileName may not be empty, as it is when a shell's variable is unset.
func fileName() flag[string] {
	return flag[string]{parse: func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it needs the name of a file")
		}
		return text, nil
	}}
}

// addChoice adds a flag that takes one of a few words, in any letter case, and completes them.
func addChoice(cmd *cobra.Command, name, usual, help string, choices ...string) *flag[string] {
	f := &flag[string]{value: usual, kind: strings.Join(choices, "|"), parse: func(text string) (string, error) {
		word := strings.ToLower(text)
		if slices.Contains(choices, word) {
			return word, nil
		}
		if near, ok := suggest.Nearest(word, choices); ok {
			return "", fmt.Errorf("did you mean %s? It must be one of %s", near, strings.Join(choices, ", "))
		}
		return "", fmt.Errorf("it must be one of %s", strings.Join(choices, ", "))
	}}
	cmd.PersistentFlags().Var(f, name, help)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// anyGiven returns the first of some flags that is on the command line.
func anyGiven(cmd *cobra.Command, names []string) (string, bool) {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
		return names[i], true
	}
	return "", false
}
