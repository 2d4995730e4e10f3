package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"carlo/engine/formula/suggest"
	"carlo/lessons/course"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
	"carlo/lessons/quiz/store"
	"carlo/lessons/talk"
	"carlo/ui/app"
	"carlo/ui/export"
	"carlo/ui/screens/present"
)

func presentCommand(s *store.Store) *cobra.Command {
	var output string
	var check bool
	first := count(1, 1)
	names := talkNames()
	cmd := &cobra.Command{
		Use:   "present TALK-FILE | LESSON",
		Short: "Give a talk on a projector, with PgDn alone",
		Long: "Give a talk on a projector. PgDn goes on, PgUp goes back, g lists the slides, v shows your notes,\nb blanks the screen and q quits. Saving the file reloads the talk.\n\nBuilt-in talks: " +
			strings.Join(talk.Names(), ", ") + "\n\nA talk is a Markdown file, with a heading for each slide:\n\n" + talkExample,
		Example: `  carlo present week10               a built-in talk
  carlo present reject               a lesson, as slides
  carlo present week10 -o mine.md    write a talk out, to make it your own
  carlo present mine.md --check      list its faults, by line
  carlo present mine.md --slide 7    start part of the way through
  carlo export mine.md -o mine.pdf   a handout`,
		Args:              takes(0, 1),
		ValidArgsFunction: cobra.FixedCompletions(names, cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("name a talk's file, or one of %s", strings.Join(names, ", "))
			}
			if cmd.Flags().Changed("output") {
				return writeTalk(cmd, args[0], output)
			}
			t, err := findTalk(cmd.Context(), args[0])
			switch {
			case err != nil:
				return err
			case first.value > int64(len(t.Slides)):
				return usagef("--slide is past the end: this talk has %s", format.Counted(len(t.Slides), "slide"))
			case check:
				return checkTalk(cmd, args[0], t)
			}
			slides := present.New(t, int(first.value-1))
			slides.Now = time.Now
			slides.Reload = func() (talk.Talk, error) { return talk.Load(cmd.Context(), args[0], present.Fits) }
			return showWith(cmd, app.Config{Store: s, Heavy: true}, slides)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write a built-in talk to a new `FILE`, or with - print it; a .pdf gets any talk's handout")
	cmd.Flags().BoolVar(&check, "check", false, "check the talk and list its slides, with no screen")
	cmd.Flags().Var(&first, "slide", "start at slide `N`")
	return cmd
}

const talkExample = `  # Darts under an envelope
  Keep a dart if it lands under $f$.
  scene: reject/envelope M=3 seed=2 n=500

  # M doubles. What happens?
  scene: reject/envelope M=3
  then: M=6
  - [ ] The kept draws spread out.
  - [x] Half as many are kept.

  # To the room
  card: week10/16`

func talkNames() []string { return slices.Concat(talk.Names(), course.LessonIDs) }

// checkTalk lists the slides, and fails if any would not be shown as it is meant.
func checkTalk(cmd *cobra.Command, name string, t talk.Talk) error {
	if err := printLines(cmd, present.Outline(t)...); err != nil || t.Warnings == nil {
		return err
	}
	text := textfile.OneLine(name) + " will play, but not as it is meant:"
	for _, warning := range t.Warnings {
		text += "\n  " + warning.String()
	}
	return errors.New(text)
}

// findTalk takes a word for a built-in talk or a lesson, and otherwise for a file.
func findTalk(ctx context.Context, word string) (talk.Talk, error) {
	if source, ok := talk.Builtin(word); ok {
		return talk.Read(ctx, word, source, present.Fits)
	}
	if lesson, ok := course.FindLesson(word); ok {
		return talk.FromLesson(lesson, present.Fits)
	}
	if _, err := os.Stat(word); errors.Is(err, fs.ErrNotExist) {
		if s, err := course.Scene(word); err == nil {
			return talk.Talk{}, usagef("that is a scene: put it on a slide, or try `carlo present %s`", s.Lesson())
		}
		if near, ok := suggest.Nearest(word, talkNames()); ok && !strings.Contains(word, ".") {
			return talk.Talk{}, usagef("there is no talk, lesson or file %q: did you mean %s?", word, near)
		}
	}
	return talk.Load(ctx, word, present.Fits)
}

func writeTalk(cmd *cobra.Command, name, path string) error {
	if hasExtension(path, ".pdf") {
		return saveHandout(cmd, name, path, false, textfile.Create)
	}
	if _, err := export.FormatOf(path); err == nil && !hasExtension(path, ".txt") {
		return usagef("-o writes a talk's Markdown, or as a .pdf its handout, and %q is named as a picture", path)
	}
	source, ok := talk.Builtin(name)
	if !ok || path == "" {
		return usagef("-o needs a file's name, and a built-in talk to write there: %s", strings.Join(talk.Names(), ", "))
	}
	return writeFile(cmd, "writing", path, textfile.Create, func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, source)
		return err
	})
}
