package stats

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"carlo/lessons/course"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/ui/app/screen"
	"carlo/ui/screens/quiz"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

const daysShown, pagesShown = 7, 5

// overTime is a table of exams, questions, predictions and challenges, a study day to a row.
func overTime(t *theme.Theme, r review.Results, width int) []string {
	days := r.Days(daysShown, time.Local)
	if len(days) == 0 {
		return nil
	}
	const columns = "%-9s%10s%13s%12s   "
	lines := []string{"", screen.Heading(t, "Over time", width), t.Muted(fmt.Sprintf(columns+"exams", "", "questions", "predictions", "challenges"))}
	for _, day := range days {
		name, met := "earlier", format.Undefined
		if !day.Start.IsZero() {
			name = day.Start.Format("2 Jan")
		}
		if day.Challenges > 0 {
			met = fmt.Sprint(day.Challenges, " met")
		}
		lines = append(lines, fmt.Sprintf(columns, name, tallyText(day.Questions), tallyText(day.Predictions), met)+exams(t, day, width-47))
	}
	return lines
}

func tallyText(t question.Tally) string {
	if t.Asked == 0 {
		return format.Undefined
	}
	return fmt.Sprintf("%d/%d", t.Right, t.Asked)
}

// exams gives the scores of a day's last few papers, after a gauge of the very last.
func exams(t *theme.Theme, day *review.Day, width int) string {
	if len(day.Exams) == 0 {
		return format.Undefined
	}
	gauge := min(width/3, 20)
	shown := day.Exams[max(len(day.Exams)-max((width-gauge)/7, 1), 0):]
	var scores []string
	for _, exam := range shown {
		scores = append(scores, tallyText(question.Tally{Right: exam.Right, Asked: exam.Asked}))
	}
	last := shown[len(shown)-1]
	return screen.Gauge(t, frame.Accepted, float64(last.Right)/float64(last.Asked), gauge) + " " + strings.Join(scores, ", ")
}

// pageItems opens the pages of the latest wrong predictions.
func pageItems(r review.Results) (items []sheet.Item) {
	for _, attempt := range slices.Backward(r.Predictions) {
		lesson, ok := course.FindLesson(attempt.Lesson)
		if !ok || attempt.Right || len(items) == pagesShown {
			continue
		}
		if i := slices.IndexFunc(lesson.Pages, func(p course.Page) bool { return p.ID == attempt.Page }); i >= 0 {
			items = append(items, quiz.PageItem(lesson, i))
			items[0].Heading = "Predictions to revisit"
		}
	}
	return items
}
