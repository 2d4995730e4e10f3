package cli

import (
	"time"

	"github.com/spf13/cobra"

	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/screens/quiz"
	"carlo/ui/screens/stats"
)

type statsJSON struct {
	Reviews     int           `json:"reviews"`
	Cards       int           `json:"cards"`
	Due         int           `json:"due"`
	New         int           `json:"new"`
	Unseen      int           `json:"unseen"`
	NextDue     *time.Time    `json:"next_due"`
	Streak      int           `json:"streak"`
	Questions   int           `json:"questions"`
	Right       int           `json:"right"`
	Lessons     []topicJSON   `json:"lessons"`
	Decks       []topicJSON   `json:"decks"`
	Weakest     []weakJSON    `json:"weakest"`
	Forecast    []int         `json:"forecast"`
	History     []int         `json:"history"`
	Exams       []examJSON    `json:"exams"`
	Predictions []attemptJSON `json:"predictions"`
	Challenges  []attemptJSON `json:"challenges"`
}

type examJSON struct {
	At     time.Time `json:"at"`
	Lesson string    `json:"lesson,omitempty"`
	Seed   uint64    `json:"seed"`
	Right  int       `json:"right"`
	Asked  int       `json:"asked"`
}

type attemptJSON struct {
	Lesson string     `json:"lesson"`
	Page   string     `json:"page"`
	At     *time.Time `json:"at"`
	Right  bool       `json:"right"`
}

func attemptsJSON(attempts []store.Attempt) []attemptJSON {
	out := make([]attemptJSON, len(attempts))
	for i, a := range attempts {
		out[i] = attemptJSON{Lesson: a.Lesson, Page: a.Page, Right: a.Right}
		if !a.At.IsZero() {
			out[i].At = &a.At
		}
	}
	return out
}

type topicJSON struct {
	Name      string  `json:"name"`
	Cards     int     `json:"cards"`
	Learning  int     `json:"learning"`
	Known     int     `json:"known"`
	Mastered  int     `json:"mastered"`
	Mastery   *number `json:"mastery"`
	Questions int     `json:"questions"`
	Right     int     `json:"right"`
}

type weakJSON struct {
	ID        string `json:"id"`
	Front     string `json:"front"`
	Scene     string `json:"scene,omitempty"`
	Reviews   int    `json:"reviews"`
	Misses    int    `json:"misses"`
	Stability number `json:"stability"`
}

func statsCommand(s *store.Store) *cobra.Command {
	const widest = 120
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   "Show mastery by lesson, the weakest cards and the reviews to come",
		Example: "  carlo stats\n  carlo stats --json",
		Args:    takes(0, 0),
		RunE: withStore(s, func(cmd *cobra.Command, s *store.Store, _ []string) error {
			cards := review.Daily(s)
			warn(cmd, cards.Faults...)
			summed := cards.Stats(time.Now())
			if asJSON {
				return printJSON(cmd, statsOf(summed))
			}
			look := printLook(cmd)
			return printLines(cmd, stats.Report(look.Theme, summed, min(look.Width, widest))...)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func statsOf(s review.Stats) statsJSON {
	out := statsJSON{
		Reviews: s.Reviews, Cards: s.Cards, Due: s.Due, New: s.New, Unseen: s.Unseen, Streak: s.Streak, Questions: s.Questions, Right: s.Right,
		Decks: []topicJSON{}, Weakest: []weakJSON{}, Forecast: s.Forecast[:], History: s.History[:],
		Exams: []examJSON{}, Predictions: attemptsJSON(s.Results.Predictions), Challenges: attemptsJSON(s.Results.Challenges),
	}
	for _, exam := range s.Results.Exams {
		out.Exams = append(out.Exams, examJSON(exam))
	}
	if !s.Next.IsZero() {
		out.NextDue = &s.Next
	}
	for _, t := range s.Topics {
		topic := topicJSON{t.Name, t.Cards, t.Learning, t.Young, t.Mature, nil, t.Questions, t.Right}
		if t.Cards > 0 {
			topic.Mastery = new(number(t.Mastery))
		}
		if t.IsDeck {
			out.Decks = append(out.Decks, topic)
		} else {
			out.Lessons = append(out.Lessons, topic)
		}
	}
	for _, w := range s.Weakest {
		scene, _ := quiz.Scene(w.Card)
		out.Weakest = append(out.Weakest, weakJSON{w.Card.ID, quiz.Gist(w.Card), scene, w.State.Reviews, w.State.Misses, number(w.State.Stability)})
	}
	return out
}
