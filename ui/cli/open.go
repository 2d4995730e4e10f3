package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"carlo/engine/formula/suggest"
	"carlo/lessons/course"
	"carlo/lessons/quiz/store"
	"carlo/lessons/scene"
	"carlo/ui/screens/home"
	"carlo/ui/screens/lesson"
	"carlo/ui/screens/player"
)

func openCommand(s *store.Store) *cobra.Command {
	var flags specFlags
	page := count(1, 1)
	cmd := &cobra.Command{
		Use:   "carlo [LESSON | LESSON/SCENE]",
		Short: "Learn Monte Carlo methods by watching them run",
		Long: "carlo teaches Monte Carlo methods and approximate Bayesian inference with live\nanimations, guided lessons and flashcards.\n\nLessons: " +
			strings.Join(course.LessonIDs, ", "),
		Example: `  carlo                                  the home screen
  carlo reject                           a guided lesson
  carlo mh/burnin --set step=0.5         one scene
  carlo run reject/envelope -n 1e6       its results, with no screen
  carlo quiz                             the cards that are due`,
		Args: cobra.ArbitraryArgs,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
			scenes, directive := completeScenes(cmd, args, word)
			return slices.Concat(course.LessonIDs, scenes), directive
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			name := ""
			if len(args) > 0 {
				name = args[0]
			}
			l, isLesson := course.FindLesson(name)
			if name != "" && !isLesson && !strings.Contains(name, "/") {
				return unknownWord(cmd, name)
			}
			if err := takes(0, 1)(cmd, args); err != nil {
				return err
			}
			if page.given && (!isLesson || page.value > int64(len(l.Pages))) {
				return usagef("--page needs a lesson and one of its pages, such as `%s`", "carlo reject --page 3")
			}
			if name != "" && !isLesson {
				instance, err := flags.open(name, (*scene.Scene).Draft)
				if err != nil {
					return err
				}
				return show(cmd, s, home.New(s), player.TourFrom(instance))
			}
			if name, given := anyGiven(cmd, sceneFlags); given {
				return usagef("--%s needs a scene, such as reject/envelope: `carlo list` shows them all", name)
			}
			if !isLesson {
				return show(cmd, s, home.New(s))
			}
			return show(cmd, s, home.New(s), lesson.New(l, l.Pages[page.value-1].ID, s))
		},
	}
	flags.addTo(cmd)
	cmd.Flags().Var(&page, "page", "open a lesson at page `N`")
	return cmd
}

func unknownWord(root *cobra.Command, word string) error {
	names := slices.Clone(course.LessonIDs)
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	near, ok := suggest.Nearest(word, names)
	for _, l := range course.Lessons() {
		if !ok && len(word) > 3 && strings.Contains(strings.ToLower(l.Title), strings.ToLower(word)) {
			near, ok = l.ID, true
		}
	}
	if !ok {
		near, ok = course.NearestScene(word)
	}
	if ok {
		return usagef("there is no command or lesson %q: did you mean %s?", word, near)
	}
	return usagef("there is no command or lesson %q: see `carlo --help`", word)
}
