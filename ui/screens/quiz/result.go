package quiz

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/question"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

// resultView ends a sitting or a paper: how it went, over a menu of what to do next.
type resultView struct {
	sheet.Menu
	headline string
	// details, if not nil, gives the lines under the headline, in the rows that the menu leaves.
	details func(t *theme.Theme, width, height int) []string
}

func (r *resultView) page(t *theme.Theme) sheet.Page {
	return sheet.Page{Hints: []key.Binding{hint("↑↓", "choose", true), hint("enter", "confirm", true)}, Body: func(width, height int) []sheet.Row {
		lines, menu := []string{"", t.Strong(frame.Plain, r.headline)}, r.Rows(t, width)
		if r.details != nil {
			lines = append(lines, r.details(t, width, height-len(lines)-len(menu))...)
		}
		return append(sheet.Rows(0, lines...), menu...)
	}}
}

// tally is a labelled gauge of part out of whole.
func tally(t *theme.Theme, role frame.Role, label string, part, whole, width int) string {
	return label + "  " + screen.Gauge(t, role, float64(part)/float64(whole), min(width*2/5, 48)) + " " + format.Count(float64(part))
}

func (p *Paper) handInPage() *resultView {
	var blank []int
	for i, q := range p.questions {
		q.check()
		if q.unanswered != nil {
			blank = append(blank, i)
		}
	}
	r := &resultView{headline: fmt.Sprintf("You have answered %d of %d.", len(p.questions)-len(blank), len(p.questions))}
	r.Items = []sheet.Item{
		{Text: "Hand in", Note: "and see the marks", Do: p.handIn},
		{Text: "Check your answers", Note: "from question 1", Do: func() tea.Cmd { return p.goTo(0) }},
		{Text: "Leave unmarked", Note: "nothing is kept", Do: screen.Pop},
	}
	if len(blank) > 0 {
		r.Items = slices.Insert(r.Items, 0, sheet.Item{Text: "Carry on", Note: fmt.Sprintf("at question %d", blank[0]+1), Do: func() tea.Cmd { return p.goTo(blank[0]) }})
	}
	r.Items[0].Heading = "What next?"
	return r
}

func (p *Paper) score() question.Score {
	paper, verdicts := make(question.Paper, len(p.questions)), make([]question.Verdict, len(p.questions))
	for i, q := range p.questions {
		paper[i], verdicts[i] = q.Question, q.verdict
	}
	return paper.Score(verdicts)
}

func (p *Paper) scorePage() *resultView {
	score := p.score()
	r := &resultView{headline: fmt.Sprintf("You scored %d out of %d (%.0f%%).", score.Right, score.Asked, 100*float64(score.Right)/float64(score.Asked))}
	r.details = func(t *theme.Theme, width, _ int) []string { return topicScores(t, score.Topics, width) }
	r.Items = []sheet.Item{{Heading: "What next?", Text: "Go through the answers", Do: func() tea.Cmd { return p.goTo(0) }}}
	switch {
	case p.setting.Exam:
		r.Items = append(r.Items, sheet.Item{Text: "Another paper", Do: func() tea.Cmd { p.setting.Seed++; return p.Init() }})
	case p.setting.Retry == nil:
		r.Items = append(r.Items, sheet.Item{Text: "Another round", Do: func() tea.Cmd { p.round++; return p.Init() }})
	}
	if len(score.Missed) > 0 {
		r.Items = append(r.Items, retryItem(p.store, score.Missed.Kinds()))
	}
	if p.setting.Retry == nil {
		r.Items = append(r.Items, problemItems(p.store, p.setting.Filter)...)
	}
	r.Items = append(r.Items, revisitItems(score.Missed)...)
	return r
}

func topicScores(t *theme.Theme, topics []question.Topic, width int) (lines []string) {
	widest := 0
	for _, topic := range topics {
		widest = max(widest, ansi.StringWidth(LessonTitle(topic.Lesson)))
	}
	for _, topic := range topics {
		role := frame.Accepted
		if topic.Right < topic.Asked {
			role = frame.Proposal
		}
		label := "  " + screen.Fit(LessonTitle(topic.Lesson), min(widest, width*2/5))
		lines = append(lines, tally(t, role, label, topic.Right, topic.Asked, width)+t.Muted(fmt.Sprintf(" of %d", topic.Asked)))
	}
	return lines
}
