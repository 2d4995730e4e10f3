package quiz

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/question"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

// questionView is one marked question on screen: first open, then marked.
type questionView struct {
	sheet.Sheet
	question.Question
	picture *picture
	// earlier holds the parts of a problem before this one.
	earlier []*questionView

	input textinput.Model
	// cursor and chosen index the choices. chosen is −1 until one is picked.
	cursor, chosen int
	// verdict is that on the answer as it stands, unless unanswered says why there is none.
	verdict    question.Verdict
	unanswered error
	// refused is set while the field holds what enter could not read.
	refused, marked bool
}

func newQuestionView(asked question.Question) *questionView {
	q := &questionView{Question: asked, picture: pictureOf(asked.Revisit.ID, asked.Revisit.Settings), input: screen.NewInput(), chosen: -1}
	q.check()
	return q
}

func (q *questionView) typing() bool { return !q.marked && len(q.Choices) == 0 }

func (q *questionView) typed() string { return textfile.OneLine(q.input.Value()) }

// check brings the verdict up to date.
func (q *questionView) check() {
	var earlier []string
	for _, part := range q.earlier {
		earlier = append(earlier, part.typed())
	}
	switch {
	case len(q.Choices) > 0:
		q.verdict, q.unanswered = q.Choose(q.chosen)
	case q.typed() != "":
		q.verdict, q.unanswered = q.Type(q.typed(), earlier...)
	case q.WantsFormula():
		q.verdict, q.unanswered = question.Verdict{}, errors.New("type a formula in "+q.Part.Variable+", or press tab to pass")
	default:
		q.verdict, q.unanswered = question.Verdict{}, errors.New("type a number, or press tab to pass")
	}
}

// task is the prompt, after its label if it is part of a problem.
func (q *questionView) task() string {
	if q.Part == nil {
		return q.Prompt
	}
	return q.Part.Label() + " " + q.Prompt
}

// background is a problem's stem, and its earlier parts: the right answers once they are marked, and until then the learner's own.
func (q *questionView) background(t *theme.Theme, width int) []string {
	if q.Part == nil {
		return nil
	}
	lines := screen.Prose(t, frame.Plain, q.Part.Stem, width)
	for _, part := range q.earlier {
		answer := cmp.Or(part.typed(), "no answer")
		if part.marked {
			answer = part.RightAnswer()
		}
		lines = append(lines, screen.Flow(append(screen.Prose(t, frame.Muted, part.task(), width), screen.Prose(t, frame.Estimate, answer, width)...), " ", width)...)
	}
	return append(lines, "")
}

// answer handles a message while the question is open, and reports whether it answered or passed.
func (q *questionView) answer(msg tea.Msg) bool {
	press, _ := msg.(tea.KeyPressMsg)
	switch {
	case key.Matches(press, keys.skip):
		return true
	case !q.typing():
		return q.choose(msg)
	case key.Matches(press, sheet.Enter):
		q.check()
		q.refused = q.unanswered != nil
		q.Follow(pickAnswer)
		return !q.refused
	}
	before := q.input.Value()
	q.input, _ = q.input.Update(msg)
	if q.input.Value() != before {
		q.check()
		q.refused = false
		q.Follow(pickAnswer)
	} else if press.Text == "" {
		q.Scroll(msg)
	}
	return false
}

func (q *questionView) choose(msg tea.Msg) bool {
	press, _ := msg.(tea.KeyPressMsg)
	number := int(q.Clicked(msg))
	switch {
	case key.Matches(press, keys.pick):
		number, _ = strconv.Atoi(press.String())
	case key.Matches(press, sheet.Enter):
		number = q.cursor + 1
	case key.Matches(press, sheet.Up) && q.cursor > 0:
		q.cursor--
		q.Follow(sheet.Pick(q.cursor + 1))
	case key.Matches(press, sheet.Down) && q.cursor < len(q.Choices)-1:
		q.cursor++
		q.Follow(sheet.Pick(q.cursor + 1))
	default:
		q.Scroll(msg)
	}
	if number < 1 || number > len(q.Choices) {
		return false
	}
	q.cursor, q.chosen = number-1, number-1
	q.check()
	return true
}

// mark closes the question and shows its solution. One passed over is wrong.
func (q *questionView) mark() question.Verdict {
	q.marked = true
	q.Follow(pickAnswer)
	q.check()
	return q.verdict
}

// study handles a message once the question is marked.
func (q *questionView) study(msg tea.Msg, look screen.Look) tea.Cmd {
	if press, _ := msg.(tea.KeyPressMsg); key.Matches(press, keys.page) {
		return pageFor(q.Question).Do()
	}
	q.Scroll(msg)
	return q.picture.update(msg, q.Clicked(msg), len(q.Panels) == 0, look)
}

func (q *questionView) page(look screen.Look) sheet.Page {
	page := sheet.Page{
		Title: LessonTitle(q.Lesson), Label: sortNames[q.Sort], Typing: q.typing(),
		Body: func(width, height int) []sheet.Row { return q.rows(look.Theme, width, height) },
	}
	switch {
	case q.marked:
		// In a small window a plot needs the button's rows.
		roomy := len(q.Panels) == 0 || look.Height >= pictureWindow
		if roomy {
			page.Buttons = onwardButton("goes on")
		}
		page.Hints = []key.Binding{hint("space", "go on", !roomy), hint("v", "see it happen", q.picture.exists()), hint("l", "its lesson", true)}
	case q.typing():
		page.Hints = []key.Binding{hint("enter", "answer", true), hint("tab", "pass", true)}
	default:
		page.Hints = []key.Binding{hint("1-"+strconv.Itoa(len(q.Choices)), "answer", true), hint("↑↓ enter", "choose", true), hint("tab", "pass", true)}
	}
	return page
}

var sortNames = map[question.Sort]string{
	question.Concept: "choose one", question.Calculation: "work it out", question.Diagnosis: "read the run", question.Linked: "a problem in parts",
}

func (q *questionView) rows(t *theme.Theme, width, height int) []sheet.Row {
	var answer []sheet.Row
	prose := min(width, proseWidth)
	prompt := sheet.Rows(0, q.background(t, prose)...)
	for _, line := range screen.Wrap(q.task(), prose) {
		prompt = append(prompt, sheet.Row{Text: t.Strong(frame.Plain, line)})
	}
	switch {
	case q.marked:
		answer = sheet.Rows(pickAnswer, q.feedback(t, prose)...)
	case q.typing():
		answer = sheet.Rows(pickAnswer, q.field(t, prose)...)
	default:
		answer = q.choices(t, prose, len(q.Panels) == 0 && height >= 3*len(q.Choices)+len(prompt)+2)
	}
	gap := sheet.Rows(0, "")
	if len(q.Panels) > 0 {
		room := max(height-len(prompt)-len(answer)-1, LeastChartRows)
		return slices.Concat(prompt, sheet.Rows(0, chart.Draw(t, q.Panels, width, room)...), gap, answer)
	}
	rows := slices.Concat(prompt, gap, answer)
	if len(rows) < height {
		rows = slices.Concat(gap, rows)
	}
	return append(rows, q.picture.rows(t, width, height-len(rows))...)
}

func (q *questionView) field(t *theme.Theme, width int) []string {
	lines := []string{t.Strong(theme.Accent, t.Cursor+" ") + screen.InputView(&q.input, width-3), ""}
	if q.refused {
		return append(lines, screen.Prose(t, frame.Rejected, textfile.OneLine(q.unanswered.Error()), width)...)
	}
	forms := "Three figures will do. 0.333, 1/3, 33.3% and sqrt(1/9) are all read."
	if q.Whole {
		forms = "A whole number. 1200 and 3*20^2 are both read."
	} else if q.WantsFormula() {
		forms = strings.ReplaceAll("A formula in @, in any form, such as (1+@)^2/7 or sqrt(@)*exp(@).", "@", strings.Replace(q.Part.Variable, "θ", "theta", 1))
	}
	return append(lines, screen.Prose(t, frame.Muted, forms, width)...)
}

func (q *questionView) choices(t *theme.Theme, width int, spaced bool) (rows []sheet.Row) {
	for i, choice := range q.Choices {
		mark, role := " ", frame.Plain
		if i == q.cursor {
			mark, role = t.Cursor, theme.Accent
		}
		if i == q.chosen {
			mark = t.Knob
		}
		lead := t.Strong(theme.Accent, mark+" "+strconv.Itoa(i+1)) + "  "
		rows = append(rows, sheet.Rows(sheet.Pick(i+1), hanging(lead, 5, screen.Prose(t, role, choice.Text, width-5))...)...)
		if spaced {
			rows = append(rows, sheet.Row{})
		}
	}
	return rows
}

func (q *questionView) feedback(t *theme.Theme, width int) []string {
	say := func(lead string, role frame.Role, text string) []string {
		return hanging(lead+" ", 2, screen.Prose(t, role, text, width-2))
	}
	said, solution := "You said: "+q.verdict.Given, say(" ", frame.Plain, q.Solution)
	switch {
	case q.verdict.FollowedThrough:
		return slices.Concat(say(tick(t, true), frame.Accepted, said+". It follows from your earlier answer, so it earns the mark."),
			[]string{""}, say(" ", frame.Plain, "Without that slip: "+q.RightAnswer()), solution)
	case q.verdict.Right:
		return slices.Concat(say(tick(t, true), frame.Accepted, "Right: "+q.RightAnswer()), solution)
	case q.unanswered != nil:
		said = strings.TrimSpace("No answer. " + q.typed())
	}
	lines := slices.Concat(say(tick(t, false), frame.Rejected, said), say(" ", frame.Plain, q.verdict.Slip))
	if len(q.Panels) == 0 {
		lines = append(lines, "")
	}
	return slices.Concat(lines, say(tick(t, true), frame.Accepted, "The answer: "+q.RightAnswer()), solution)
}

// hanging puts lead, which is width cells wide, before the first line and indents the rest.
func hanging(lead string, width int, lines []string) []string {
	for i := range lines {
		lines[i], lead = lead+lines[i], screen.Spaces(width)
	}
	return lines
}
