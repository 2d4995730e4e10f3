package quiz

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/fsrs"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

// tallestForecast bounds the spare rows that the forecast takes.
const tallestForecast = 22

// summary ends a sitting, or stands in for one when nothing is due.
func (q *Quiz) summary() *resultView {
	now := q.now()
	sitting, standing := q.sitting.Summary(), q.cards.Standing(now)
	r := &resultView{headline: "Nothing is due."}
	if sitting.Cards > 0 {
		r.headline = fmt.Sprintf("Done: you knew %s of %s at first sight.", format.Count(float64(sitting.Cards-sitting.FirstGrades[fsrs.Again])), format.Counted(sitting.Cards, "card"))
	}
	r.details = func(t *theme.Theme, width, height int) []string {
		lines := tallies(t, sitting, width)
		if standing.Due == 0 && !standing.Next.IsZero() {
			lines = append(lines, "", "The next card returns "+whenText(standing.Next, now)+".")
		}
		if room := min(height-len(lines)-2, tallestForecast); room >= LeastChartRows {
			lines = slices.Concat(lines, []string{""}, chart.Draw(t, []frame.Panel{standing.ForecastChart(width)}, width, room))
		}
		return lines
	}
	r.Items = slices.Concat(q.offers(standing.Counts), CardItems("Missed", "Missed, and worth another look", sitting.Missed), revisitItems(sitting.MissedQuestions))
	r.Items[0].Heading = "What next?"
	return r
}

func tallies(t *theme.Theme, s review.Summary, width int) (lines []string) {
	if s.Cards > 0 {
		lines = append(lines, "")
		for _, grade := range grades {
			lines = append(lines, tally(t, gradeRole(grade), screen.Fit(grade.String(), 9), s.FirstGrades[grade], s.Cards, width))
		}
	}
	if s.Questions > 0 {
		lines = append(lines, tally(t, frame.Weight, "questions", s.Right, s.Questions, width)+t.Muted(fmt.Sprintf(" of %d right", s.Questions)))
	}
	return lines
}

// offers lists what the student could usefully do now.
func (q *Quiz) offers(counts review.Counts) (items []sheet.Item) {
	sit := func(when bool, mode review.Mode, text, note string) {
		if when {
			items = append(items, sheet.Item{Text: text, Note: note, Do: func() tea.Cmd { q.sit(mode); return nil }})
		}
	}
	due := counts.Due+counts.New > 0
	sit(due, review.Due, "Review what is due", fmt.Sprintf("%d due, %d new", counts.Due, counts.New))
	sit(!due && counts.Soon > 0, review.Early, "Go over "+format.Counted(counts.Soon, "card")+" once more", "still being learnt")
	sit(!due && counts.Unseen > 0, review.MoreNew, "Learn "+format.Counted(min(counts.Unseen, review.NewPerDay), "new card"), format.Count(float64(counts.Unseen))+" not yet seen")
	if filter := q.plan.Questions; filter != nil && len(question.Kinds(*filter)) > 0 {
		items = append(items,
			sheet.Item{Text: "Answer marked questions", Note: "with worked solutions", Do: func() tea.Cmd { return screen.Push(Practice(q.store, *filter)) }},
			sheet.Item{Text: "Sit an exam", Note: "marked at the end", Do: func() tea.Cmd { return screen.Push(Exam(q.store, *filter)) }})
		items = append(items, problemItems(q.store, *filter)...)
		if missed := review.Missed(q.store, *filter); len(missed) > 0 {
			items = append(items, retryItem(q.store, missed))
		}
	}
	sit(len(q.cards.Cards) > 0, review.Cram, "Cram "+format.Counted(len(q.cards.Cards), "card"), "leaves the schedule alone")
	return append(items, sheet.Item{Text: "Finish", Do: screen.Pop})
}
