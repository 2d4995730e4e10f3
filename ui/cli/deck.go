package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
	"carlo/lessons/quiz/deck"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
)

func deckCommand(s *store.Store) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "deck add FILE | list | remove NAME",
		Short:   "Keep your own decks in the daily review",
		Example: "  carlo deck add notes.md\n  carlo deck list\n  carlo deck remove notes",
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return takes(1, 1)(cmd, args)
			}
			return usagef("there is no `carlo deck %s`: choose add, list or remove", args[0])
		},
	}
	cmd.AddCommand(
		&cobra.Command{Use: "add FILE", Short: "Add a deck. Later edits to its file are picked up", Args: takes(1, 1), RunE: withStore(s, addDeck)},
		&cobra.Command{Use: "list", Short: "List the added decks, and any lines that they lose", Args: takes(0, 0), RunE: withStore(s, listDecks)},
		&cobra.Command{Use: "remove NAME", Short: "Take a deck out of the review. Its file and its history stay", Args: takes(1, 1), RunE: withStore(s, removeDeck),
			ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
				return deckNames(s), cobra.ShellCompDirectiveNoFileComp
			}},
	)
	return cmd
}

// withStore runs a command that is about the store, and so must not mistake
// one that it cannot read for one that is empty.
func withStore(s *store.Store, run func(*cobra.Command, *store.Store, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if problem := s.Check(); problem != nil && !errors.Is(problem, store.ErrNoHome) {
			return problem
		}
		err := run(cmd, s, args)
		if err == nil {
			warn(cmd, s.Problem())
		}
		return err
	}
}

func addDeck(cmd *cobra.Command, s *store.Store, args []string) error {
	added, report, err := review.AddDeck(s, args[0])
	if err != nil {
		return err
	}
	lines := []string{reportText(args[0], report), fmt.Sprintf("The deck %s is in the daily review: run `carlo quiz`.", added.Name)}
	for _, d := range s.Decks() {
		if review.Gone(d.File) {
			lines = append(lines, fmt.Sprintf("The deck %s has lost its file. If this one replaces it: `carlo deck remove %[1]s`.", d.Name))
		}
	}
	return printLines(cmd, lines...)
}

func reportText(path string, report deck.Report) string {
	return textfile.OneLine(path) + ": " + textfile.Plain(report.String())
}

func listDecks(cmd *cobra.Command, s *store.Store, _ []string) error {
	lines := []string{"The built-in deck: " + countsText(review.Course(s))}
	for _, d := range s.Decks() {
		cards, report, err := review.File(s, d.File)
		if err != nil {
			lines = append(lines, d.Name+": left out of the review", "  "+textfile.OneLine(err.Error()))
			if review.Gone(d.File) {
				lines = append(lines, "  If the file has moved, add it again. To drop the deck: `carlo deck remove "+d.Name+"`.")
			}
			continue
		}
		lines = append(lines, d.Name+": "+countsText(cards), "  "+textfile.OneLine(d.File)+" ("+report.Format+")")
		for _, note := range report.Notes {
			lines = append(lines, "  "+textfile.OneLine(note.String()))
		}
	}
	if len(lines) == 1 {
		lines = append(lines, "You have added no deck. To add one: `carlo deck add FILE`.")
	}
	return printLines(cmd, lines...)
}

func countsText(c *review.Collection) string {
	counts := c.Counts(time.Now())
	return fmt.Sprintf("%s, %d due, %d unseen", format.Counted(len(c.Cards), "card"), counts.Due, counts.Unseen)
}

func removeDeck(cmd *cobra.Command, s *store.Store, args []string) error {
	d, ok := review.FindDeck(s, args[0])
	if !ok {
		return usagef("there is no added deck %q: you have %s", args[0], cmp.Or(strings.Join(deckNames(s), ", "), "none"))
	}
	s.RemoveDeck(d.Name)
	if s.Problem() != nil {
		return s.Problem()
	}
	return printLines(cmd, fmt.Sprintf("The deck %s is out of the daily review. Its file and its history stay.", d.Name))
}

func deckNames(s *store.Store) (names []string) {
	for _, d := range s.Decks() {
		names = append(names, d.Name)
	}
	return names
}
