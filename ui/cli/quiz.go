package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"carlo/engine/formula/suggest"
	"carlo/lessons/course"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/screens/home"
	"carlo/ui/screens/quiz"
)

type quizFlags struct {
	cram, exam, questions, missed, all bool
	only                               *flag[string]
	seed                               uint64
}

func quizCommand(s *store.Store) *cobra.Command {
	var flags quizFlags
	cmd := &cobra.Command{
		Use:   "quiz [DECK-FILE | LESSON]",
		Short: "Review the cards that are due, or sit an exam",
		Example: `  carlo quiz                      what is due, with marked questions mixed in
  carlo quiz reject               one lesson's cards
  carlo quiz notes.md             your own deck; its history is kept too
  carlo quiz mh --cram            every card, leaving the schedule alone
  carlo quiz --only calculation   marked questions of one sort
  carlo quiz --missed             the marked questions that you last got wrong
  carlo quiz --exam --seed 7      the same paper for everyone with this seed`,
		Args: takes(0, 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return course.LessonIDs, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("seed") {
				flags.seed = quiz.FreshSeed()
			}
			first, err := flags.screen(cmd, s, strings.Join(args, ""))
			if err != nil {
				return err
			}
			err = show(cmd, s, home.New(s), first)
			warn(cmd, s.Problem())
			return err
		},
	}
	cmd.Flags().BoolVar(&flags.cram, "cram", false, "drill every card, due or not, and leave the schedule alone")
	cmd.Flags().BoolVar(&flags.exam, "exam", false, "sit a paper of marked questions, with no feedback until the end")
	cmd.Flags().BoolVar(&flags.questions, "questions", false, "answer marked questions alone, with no cards")
	cmd.Flags().BoolVar(&flags.missed, "missed", false, "retry the marked questions that you last got wrong")
	cmd.Flags().BoolVar(&flags.all, "all", false, "let marked questions go beyond the course's 46 cards")
	flags.only = addChoice(cmd, "only", "", "as --questions, but of one sort; it narrows --exam too",
		string(question.Concept), string(question.Calculation), string(question.Diagnosis), string(question.Linked))
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "the seed `N` of the questions and of a cram's order (default: a fresh one)")
	return cmd
}

// screen returns the quiz on a subject: a lesson, a file, an added deck, or "" for everything.
func (f quizFlags) screen(cmd *cobra.Command, s *store.Store, subject string) (screen.Screen, error) {
	marked := f.exam || f.questions || f.missed || f.all || f.only.given
	if f.cram && marked || f.exam && (f.questions || f.missed) {
		return nil, usagef("choose one of --cram, --exam, --questions and --missed")
	}
	plan := quiz.DailyPlan(s)
	if lesson, ok := course.FindLesson(subject); ok {
		plan = quiz.LessonPlan(s, lesson)
	} else if subject != "" {
		path, err := deckPath(cmd, s, subject)
		if err != nil {
			return nil, err
		}
		if marked {
			return nil, usagef("marked questions are on the lessons, and not on a deck: to drill this one, `carlo quiz %s --cram`", subject)
		}
		plan, err = filePlan(cmd, s, path)
		if err != nil {
			return nil, err
		}
	}
	if marked {
		filter := question.Filter{Lesson: plan.Questions.Lesson, Sort: question.Sort(f.only.value), Further: f.all}
		if f.missed {
			missed := review.Missed(s, filter)
			if len(missed) == 0 {
				return nil, errors.New("you have no missed questions to retry: `carlo quiz --questions` asks new ones")
			}
			return quiz.NewPaper(s, quiz.Setting{Retry: missed, Seed: f.seed}), nil
		}
		if len(question.Kinds(filter)) == 0 {
			return nil, usagef("the lesson %s has no %s questions", filter.Lesson, cmp.Or(filter.Sort, "marked"))
		}
		return quiz.NewPaper(s, quiz.Setting{Filter: filter, Seed: f.seed, Exam: f.exam}), nil
	}
	plan.Seed = f.seed
	if f.cram {
		plan.Mode = review.Cram
	}
	return quiz.New(s, plan), nil
}

// deckPath takes a word for a file if there is one, and else for an added deck's name.
func deckPath(cmd *cobra.Command, s *store.Store, word string) (string, error) {
	if !review.Gone(word) {
		return word, nil
	}
	if added, ok := review.FindDeck(s, word); ok {
		return added.File, nil
	}
	if scene, err := course.Scene(word); err == nil {
		return "", usagef("that is a scene: its cards are in `carlo %s`", cmd.Name()+" "+scene.Lesson())
	}
	if strings.ContainsAny(word, `./\`) {
		return word, nil
	}
	names := slices.Concat(course.LessonIDs, deckNames(s))
	if near, ok := suggest.Nearest(word, names); ok {
		return "", usagef("there is no lesson, deck or file %q: did you mean %s?", word, near)
	}
	return "", usagef("there is no lesson, deck or file %q: there are %s", word, strings.Join(names, ", "))
}

func filePlan(cmd *cobra.Command, s *store.Store, path string) (quiz.Plan, error) {
	cards, report, err := review.File(s, path)
	if err != nil {
		return quiz.Plan{}, err
	}
	said := reportText(path, report)
	cmd.PrintErrln(said)
	return quiz.Plan{Title: "Quiz", Cards: func() *review.Collection { return cards }, Greeting: said}, nil
}
