// Package quiz has the screens on which a student answers: the review of
// cards, marked questions and exams, and a browser for a scene's cards.
package quiz

import (
	"fmt"
	"math/rand/v2"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/view/sheet"
)

// Plan says what a quiz is on.
type Plan struct {
	Title string
	// Cards is called once, away from the keyboard's goroutine.
	Cards func() *review.Collection
	Mode  review.Mode
	Seed  uint64
	// Questions are those offered at the end, or nil if none suit the cards.
	Questions *question.Filter
	// Greeting is shown under the first card.
	Greeting string
}

// DailyPlan is the review of all that is due.
func DailyPlan(s *store.Store) Plan {
	return Plan{Title: "Quiz", Cards: func() *review.Collection { return review.Daily(s) }, Seed: FreshSeed(), Questions: &question.Filter{}}
}

// LessonPlan is the review of one lesson's cards.
func LessonPlan(s *store.Store, l *course.Lesson) Plan {
	cards := func() *review.Collection { return review.Lesson(s, l.ID, course.CardsOf(l.Scenes()...)...) }
	return Plan{Title: "Quiz", Cards: cards, Seed: FreshSeed(), Questions: &question.Filter{Lesson: l.ID}}
}

// Daily is the screen for DailyPlan.
func Daily(s *store.Store) screen.Screen { return New(s, DailyPlan(s)) }

// Lesson is the screen for LessonPlan.
func Lesson(s *store.Store, l *course.Lesson) screen.Screen { return New(s, LessonPlan(s, l)) }

// FreshSeed is a seed short enough to pass on to a friend.
func FreshSeed() uint64 { return 1 + rand.Uint64N(999_999) }

// Quiz runs sittings. Once its cards are loaded it shows its question, or else its card, or else its result.
type Quiz struct {
	store *store.Store
	plan  Plan
	now   func() time.Time

	cards      *review.Collection
	sitting    *review.Sitting
	question   *questionView
	card       *cardView
	result     *resultView
	strayEnter strayEnter

	// grade is the one that enter would give.
	grade fsrs.Grade
	// notices last until the next card.
	notices []sheet.Notice
	look    screen.Look
}

type loadedMsg struct {
	quiz  *Quiz
	cards *review.Collection
}

// checkedMsg brings a new frame, in case the check has found damage.
type checkedMsg struct{}

// New returns the quiz for a plan.
func New(s *store.Store, plan Plan) *Quiz { return &Quiz{store: s, plan: plan, now: time.Now} }

// Init loads the cards.
func (q *Quiz) Init() tea.Cmd {
	return func() tea.Msg { return loadedMsg{q, q.plan.Cards()} }
}

// Defers keeps what is typed while the cards load.
func (q *Quiz) Defers(tea.Msg) bool { return q.sitting == nil }

// Captures takes every key but esc while a number is being typed.
func (q *Quiz) Captures(press tea.KeyPressMsg) bool {
	return q.question != nil && q.question.typing() && !key.Matches(press, screen.Back)
}

// Update handles a message. A grade is committed here and not in a command, so
// that the next card cannot show, nor the next key be lost, while it is saved.
func (q *Quiz) Update(msg tea.Msg) tea.Cmd {
	if look, ok := msg.(screen.Look); ok {
		q.look = look
		if q.sitting != nil {
			on, page := q.page(look)
			on.Measure(look, page)
		}
	}
	press, _ := msg.(tea.KeyPressMsg)
	if loaded, ok := msg.(loadedMsg); ok && loaded.quiz == q {
		return q.begin(loaded.cards)
	}
	switch {
	case q.sitting == nil || q.strayEnter.ignores(msg, q.question, q.now()):
		return nil
	case key.Matches(press, keys.undo) && q.canUndo():
		return q.undo()
	case q.question != nil:
		return q.updateQuestion(msg)
	case q.card != nil:
		return q.updateCard(msg)
	}
	return q.result.Update(msg)
}

func (q *Quiz) begin(cards *review.Collection) tea.Cmd {
	q.cards = cards
	q.sit(q.plan.Mode)
	q.notices = sheet.Trouble(cards.Faults...)
	if q.plan.Greeting != "" {
		q.notices = append(q.notices, sheet.Notice{Role: frame.Muted, Text: q.plan.Greeting})
	}
	return func() tea.Msg {
		_ = q.store.Check() // View asks for the store's Problem.
		return checkedMsg{}
	}
}

func (q *Quiz) sit(mode review.Mode) {
	q.sitting = q.cards.Sit(mode, q.plan.Seed, q.now())
	q.plan.Seed++
	q.show()
}

// show puts up the sitting's card, or its summary if it has none.
func (q *Quiz) show() {
	if q.card != nil {
		q.card.picture.stop()
	}
	q.question, q.card, q.result, q.notices, q.grade = nil, nil, nil, nil, fsrs.Good
	if card := q.sitting.Card(); card != nil {
		q.card = newCardView(card)
	} else {
		q.result = q.summary()
	}
}

// canUndo holds in an empty field too, as a question may follow a slip of the finger.
func (q *Quiz) canUndo() bool {
	return q.sitting.Turns() > 0 && (q.question == nil || !q.question.typing() || q.question.input.Value() == "")
}

func (q *Quiz) undo() tea.Cmd {
	grade := q.sitting.Undo()
	q.show()
	q.card.revealed, q.grade = true, grade
	q.notices = []sheet.Notice{{Role: frame.Muted, Text: fmt.Sprintf("Undone: you had said %s.", grade)}}
	return q.card.update(nil, q.look)
}

func (q *Quiz) updateCard(msg tea.Msg) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	switch clicked := q.card.Clicked(msg); {
	case !q.card.revealed:
		return q.card.update(msg, q.look)
	case key.Matches(press, keys.grade):
		q.give(fsrs.Grade(press.String()[0] - '0'))
	case clicked >= sheet.Pick(fsrs.Again) && clicked <= sheet.Pick(fsrs.Easy):
		q.give(fsrs.Grade(clicked))
	case key.Matches(press, sheet.Enter):
		q.give(q.grade)
	case key.Matches(press, keys.less):
		q.grade = max(q.grade-1, fsrs.Again)
	case key.Matches(press, keys.more):
		q.grade = min(q.grade+1, fsrs.Easy)
	default:
		return q.card.update(msg, q.look)
	}
	return nil
}

func (q *Quiz) give(grade fsrs.Grade) {
	q.sitting.Grade(grade, q.now())
	q.show()
	if next, ok := q.sitting.Question(); ok {
		q.question = newQuestionView(next)
	}
}

func (q *Quiz) updateQuestion(msg tea.Msg) tea.Cmd {
	switch asked := q.question; {
	case asked.marked && goesOn(&asked.Sheet, msg):
		asked.picture.stop()
		q.show()
	case asked.marked:
		return asked.study(msg, q.look)
	case asked.answer(msg):
		q.sitting.Mark(asked.Question, asked.mark(), q.now())
		return asked.study(nil, q.look)
	}
	return nil
}

// Keys lists the keys for the help screen.
func (q *Quiz) Keys() []key.Binding {
	return []key.Binding{keys.reveal, keys.grade, keys.less, keys.more, sheet.Enter, keys.undo, keys.scene,
		keys.pick, keys.skip, keys.page, sheet.Up, sheet.Down, sheet.PageUp, sheet.PageDown}
}
