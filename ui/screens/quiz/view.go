package quiz

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/fsrs"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

// view is a question, a card or a result.
type view interface {
	Measure(screen.Look, sheet.Page)
	Draw(screen.Look, sheet.Page) string
}

// View draws the question, the card or the summary.
func (q *Quiz) View(look screen.Look) string {
	if q.sitting == nil {
		return sheet.Waiting(look, q.plan.Title, "Fetching the cards…")
	}
	on, page := q.page(look)
	return on.Draw(look, page)
}

func (q *Quiz) page(look screen.Look) (on view, page sheet.Page) {
	t := look.Theme
	switch {
	case q.question != nil:
		page, on = q.question.page(look), q.question
	case q.card != nil:
		page, on = q.cardPage(t), q.card
	default:
		page, on = q.result.page(t), q.result
	}
	page.Section = q.plan.Title
	if q.sitting.Cramming() {
		page.Section = "Cram"
	}
	if done, total := q.sitting.Progress(); total > 0 {
		page.State = progress(look, done, total)
		page.Side = func(width, height int) []string { return q.side(t, width, height) }
	}
	page.Notices = slices.Concat(sheet.Trouble(q.store.Problem()), page.Notices, q.notices)
	page.Hints = append(page.Hints, hint("u", "undo", q.canUndo()), hint("esc", "stop", true))
	return on, page
}

func progress(look screen.Look, done, total int) string {
	gauge := screen.Gauge(look.Theme, frame.Accepted, float64(done)/float64(total), min(look.Width/5, 30))
	return gauge + look.Theme.Muted(fmt.Sprintf(" %s/%s", format.Count(float64(done)), format.Count(float64(total))))
}

func (q *Quiz) cardPage(t *theme.Theme) sheet.Page {
	page, state := q.card.page(t), q.cards.State(q.card.Card)
	page.Tag = q.standing(t, state)
	page.Hints = []key.Binding{hint("1-4", "how well did you know it?", q.card.revealed), hint("v", "see its scene", q.card.picture.exists())}
	if !q.card.revealed {
		return page
	}
	for _, grade := range grades {
		button := sheet.Button{Pick: sheet.Pick(grade), Role: gradeRole(grade), Key: strconv.Itoa(int(grade)), Text: grade.String(), Chosen: grade == q.grade}
		if !q.sitting.Cramming() {
			button.Note = waitText(state.After(grade, q.now()))
		}
		page.Buttons = append(page.Buttons, button)
	}
	return page
}

// standing says why a card is being asked.
func (q *Quiz) standing(t *theme.Theme, state fsrs.State) string {
	switch days := fsrs.DaysBetween(state.Last, q.now()); {
	case q.sitting.Cramming():
		return t.Muted("the schedule is left alone")
	case state.Phase == fsrs.New:
		return t.Paint(theme.Accent, "new")
	case state.InSteps():
		return t.Paint(frame.Proposal, "learning")
	default:
		return t.Paint(frame.Accepted, "last seen "+daysText(days)+" ago")
	}
}

// side lists the grades that undo would go back through, over a guide while there is a card to grade.
func (q *Quiz) side(t *theme.Theme, width, height int) []string {
	var guide []string
	if q.question == nil && q.card != nil {
		guide = gradeGuide(t, width)
	}
	turns := q.sitting.Turns()
	lines := make([]string, max(height-len(guide), 0))
	copy(lines, sideList(t, "This sitting", turns, turns, width, len(lines)-1, func(i int) (string, string) {
		card, grade := q.sitting.Turn(i)
		return t.Paint(gradeRole(grade), screen.Fit(grade.String(), 5)), Gist(card)
	}))
	if turns == 0 && len(lines) > 1 {
		lines[1] = t.Muted("Your grades will be listed here.")
	}
	return append(lines, guide...)
}

func gradeGuide(t *theme.Theme, width int) []string {
	lines := []string{screen.Heading(t, "How to grade", width)}
	for i, meaning := range []string{
		"You forgot, or were wrong. The card comes back in this sitting.",
		"You were right, after a struggle.",
		"You were right, after a moment.",
		"You were right at once.",
	} {
		lead := t.Paint(gradeRole(grades[i]), screen.Fit(grades[i].String(), 6))
		lines = append(lines, hanging(lead, 6, screen.Prose(t, frame.Muted, meaning, width-6))...)
	}
	return lines
}
