package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/quiz/deck"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/export/anki"
	"carlo/ui/theme"
)

type cardsJSON struct {
	Cards []cardJSON `json:"cards"`
}

type cardJSON struct {
	ID     string   `json:"id"`
	Front  string   `json:"front"`
	Back   string   `json:"back"`
	Remark string   `json:"remark,omitempty"`
	Lesson string   `json:"lesson,omitempty"`
	Scenes []string `json:"scenes"`
}

func cardsCommand(s *store.Store) *cobra.Command {
	var asJSON, forAnki, all bool
	cmd := &cobra.Command{
		Use:     "cards [DECK-FILE | LESSON]",
		Short:   "Print a deck's cards as the quiz shows them; the built-in deck by default",
		Example: "  carlo cards\n  carlo cards reject\n  carlo cards notes.md --json\n  carlo cards --anki > carlo.txt",
		Args:    takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if asJSON && forAnki {
				return usagef("choose --json or --anki, not both")
			}
			d, err := chosenDeck(cmd, s, args, all)
			switch {
			case err != nil:
				return err
			case forAnki:
				return anki.Write(cmd.OutOrStdout(), d)
			case asJSON:
				return printJSON(cmd, cardsJSON{shownCards(d)})
			}
			return printLines(cmd, cardsText(printLook(cmd), shownCards(d))...)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&all, "all", false, "include the built-in cards that go beyond the course's 46")
	cmd.Flags().BoolVar(&forAnki, "anki", false, "print a text deck for Anki's File > Import")
	return cmd
}

// chosenDeck returns the cards of the lesson, file or added deck that args
// names, and says on stderr what it read from a file.
func chosenDeck(cmd *cobra.Command, s *store.Store, args []string, all bool) (deck.Deck, error) {
	d := deck.Builtin()
	if all {
		d.Cards = deck.AllBuiltin()
	}
	if len(args) == 0 {
		return d, nil
	}
	if lesson, ok := course.FindLesson(args[0]); ok {
		if lesson.Beyond {
			d.Cards = deck.AllBuiltin()
		}
		borrowed := course.CardsOf(lesson.Scenes()...)
		d.Cards = slices.DeleteFunc(d.Cards, func(card deck.Card) bool { return !card.TaughtIn(lesson.ID, borrowed) })
		return d, nil
	}
	path, err := deckPath(cmd, s, args[0])
	if err != nil {
		return d, err
	}
	d, report, err := review.Read(path)
	if err != nil {
		return d, err
	}
	cmd.PrintErrln(reportText(path, report))
	return d, nil
}

func shownCards(d deck.Deck) []cardJSON {
	shown := make([]cardJSON, len(d.Cards))
	for i, card := range d.Cards {
		scenes := []string{}
		// A student's file can share a name, and so its IDs, with the course.
		if card.Lesson != "" {
			for _, spec := range course.ScenesFor(card.ID) {
				scenes = append(scenes, spec.Scene)
			}
		}
		for _, link := range card.Scenes {
			scenes = append(scenes, link.Scene)
		}
		shown[i] = cardJSON{
			card.ID, markup.Plain(card.Front, card.Markup), markup.Plain(card.Back, card.Markup),
			card.Remark, card.Lesson, slices.Compact(scenes),
		}
	}
	return shown
}

func cardsText(look screen.Look, cards []cardJSON) (lines []string) {
	const widest = 100
	t := look.Theme
	side := func(label, text string, paint func(string) string) {
		for _, line := range screen.Wrap(text, min(look.Width, widest)-len("Q  ")) {
			lines = append(lines, strings.TrimRight(t.Muted(cmp.Or(label, " "))+"  "+paint(line), " "))
			label = ""
		}
	}
	for _, card := range cards {
		heading := t.Strong(theme.Accent, card.ID)
		if len(card.Scenes) > 0 {
			heading += "  " + t.Muted(strings.Join(card.Scenes, " "))
		}
		lines = append(lines, "", heading)
		side("Q", card.Front, func(line string) string { return t.Strong(frame.Plain, line) })
		side("A", card.Back, func(line string) string { return t.Paint(frame.Plain, line) })
		if card.Remark != "" {
			side("!", card.Remark, t.Muted)
		}
	}
	return lines[min(len(lines), 1):]
}
