// Package stats draws a student's progress, on a screen or for a pipe.
package stats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/screens/quiz"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

const (
	mostChartRows = 20
	wideTable     = 64
)

// Report writes the whole of the statistics in width columns.
func Report(t *theme.Theme, s review.Stats, width int) []string {
	lines := slices.Concat(screen.Wrap(totals(s), width), []string{""}, overview(t, s, width, len(s.Topics)+12))
	weakest := sheet.Menu{Items: items(s), Chosen: -1}
	for _, row := range weakest.Rows(t, width) {
		lines = append(lines, row.Text)
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(screen.Fit(line, width), " ")
	}
	return lines
}

// overview is the mastery of each topic, charts that take what is left of height, and the results over time.
func overview(t *theme.Theme, s review.Stats, width, height int) []string {
	above, below := append(Mastery(t, s.Topics, width), ""), overTime(t, s.Results, width)
	if s.Reviews == 0 {
		return slices.Concat(above, screen.Prose(t, frame.Muted, "No reviews yet. After your first quiz, a forecast and your weakest cards appear here.", width), below)
	}
	charts := []frame.Panel{s.HistoryChart(width / 2), s.ForecastChart(width / 2)}
	charts[1].Beside = true
	rows := min(max(height-len(above)-len(below), quiz.LeastChartRows), mostChartRows)
	return slices.Concat(above, chart.Draw(t, charts, width, rows), below)
}

func totals(s review.Stats) string {
	facts := []string{format.Counted(s.Cards, "card"), format.Count(float64(s.Due)) + " due", format.Count(float64(s.Unseen)) + " unseen", format.Counted(s.Reviews, "review")}
	if s.Streak > 1 {
		facts = append(facts, format.Counted(s.Streak, "day")+" running")
	}
	return strings.Join(facts, " · ")
}

// stage is one band of a mastery bar. Each has its own height, to read with no colour and apart from the next bar.
type stage struct {
	name, glyph string
	role        frame.Role
	cards       func(review.Topic) int
}

func stages(t *theme.Theme) []stage {
	glyphs := []string{"▇", "▅", "▃", "·"}
	if t.Glyphs == theme.ASCII {
		glyphs = []string{"#", "=", "-", "."}
	}
	return []stage{
		{"mastered", glyphs[0], frame.Accepted, func(t review.Topic) int { return t.Mature }},
		{"known", glyphs[1], theme.Accent, func(t review.Topic) int { return t.Young }},
		{"learning", glyphs[2], frame.Proposal, func(t review.Topic) int { return t.Learning }},
		{"unseen", glyphs[3], frame.Muted, func(t review.Topic) int { return t.Cards - t.Mature - t.Young - t.Learning }},
	}
}

// Mastery draws a bar for each topic, under a key.
func Mastery(t *theme.Theme, topics []review.Topic, width int) []string {
	// A narrow table drops its headings and the column of questions.
	wide := width >= wideTable
	figures := func(mastery, questions string) string {
		if wide {
			return fmt.Sprintf("%8s%11s", mastery, questions)
		}
		return fmt.Sprintf("%4s", mastery)
	}
	names, widest := make([]string, len(topics)), 0
	for i, topic := range topics {
		names[i] = quiz.LessonTitle(topic.Name)
		if topic.IsDeck {
			names[i] = textfile.OneLine(topic.Name)
		}
		widest = min(max(widest, ansi.StringWidth(names[i])), width*3/5)
	}
	var legend []string
	for _, s := range stages(t) {
		legend = append(legend, t.Paint(s.role, s.glyph)+" "+t.Muted(s.name))
	}
	lines := screen.Flow(legend, "  ", width)
	if wide {
		lines[0] = screen.Spread(lines[0], t.Muted(figures("mastery", "questions")), width)
	}
	for i, topic := range topics {
		share, questions := format.Undefined, tallyText(question.Tally{Right: topic.Right, Asked: topic.Questions})
		if topic.Cards > 0 {
			share = fmt.Sprintf("%.0f%%", 100*topic.Mastery)
		}
		bar := stagedBar(t, topic, max(width-widest-2-len(figures("", "")), 0))
		lines = append(lines, screen.Spread(screen.Fit(names[i], widest)+" "+bar, figures(share, questions), width))
	}
	return lines
}

func stagedBar(t *theme.Theme, topic review.Topic, width int) (bar string) {
	cards, drawn := 0, 0
	for _, s := range stages(t) {
		cards += s.cards(topic)
		cells := (cards*width+topic.Cards/2)/max(topic.Cards, 1) - drawn
		bar, drawn = bar+t.Paint(s.role, strings.Repeat(s.glyph, cells)), drawn+cells
	}
	return bar
}
