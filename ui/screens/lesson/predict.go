package lesson

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/screens/player"
	"carlo/ui/theme"
	"carlo/ui/view"
)

// prediction asks first, then runs the experiment, and at its end explains.
type prediction struct {
	*Screen
	course.Prediction

	choice  int
	picked  bool // the last key was a choice's number
	input   textinput.Model
	misread error
	stage   stage
	guess   question.Reading
	answer  frame.Readout
	right   bool
}

// stage is how far a prediction has got.
type stage uint8

const (
	asking    stage = iota
	committed       // the experiment runs, and a number's answer is being found
	marked
	explained
)

type answerMsg struct {
	owner  *prediction
	answer frame.Readout
}

func (s *Screen) ask() tea.Cmd {
	page := s.page()
	s.task = &prediction{Screen: s, Prediction: *page.Predict, input: screen.NewInput()}
	if len(page.Predict.Then) == 0 {
		page.Step = new(int64)
	}
	return s.play(page.Spec(), player.Options{AtRest: page.Step == nil})
}

func (p *prediction) typing() bool { return p.stage == asking && len(p.Choices) == 0 }

func (p *prediction) update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case answerMsg:
		if msg.owner == p {
			return p.markGuess(msg.answer), true
		}
	case tea.KeyPressMsg:
		// Once an answer is begun, its letters turn no page, since sums such as exp(-1) have them.
		begun := p.input.Value() != "" && msg.Text != ""
		// Many press enter after a number. It would open a control, which then takes every key.
		stray := p.picked && msg.Code == tea.KeyEnter
		p.picked = false
		switch {
		case stray:
			return nil, true
		case p.stage == asking && (begun || !key.Matches(msg, nextKey, previous, termsKey)):
			return p.press(msg), true
		case p.stage == marked && key.Matches(msg, nextKey) && !p.player.Typing():
			p.stage = explained
			return p.player.Finish(), true
		}
	case tea.PasteMsg:
		if p.typing() {
			p.input, _ = p.input.Update(msg)
		}
		return nil, p.stage == asking
	case tea.MouseClickMsg:
		if p.stage == asking {
			return p.click(msg), true
		}
	}
	return nil, false
}

// click takes the choice under the pointer.
func (p *prediction) click(msg tea.MouseClickMsg) tea.Cmd {
	t, width := theme.Text(theme.Braille), p.places.TextWidth
	row := msg.Y - p.places.TextY - len(p.question(t, width))
	for i := range p.Choices {
		rows := len(p.choiceLines(t, i, width))
		if row >= 0 && row < rows && msg.X >= p.places.TextX {
			p.choice = i
			return p.commit()
		}
		row -= rows
	}
	return nil
}

func (p *prediction) press(msg tea.KeyPressMsg) tea.Cmd {
	number, err := strconv.Atoi(msg.Text)
	switch n := len(p.Choices); {
	case msg.Code == tea.KeyEnter:
		return p.commit()
	case n == 0:
		p.input, _ = p.input.Update(msg)
		p.misread = nil
	case msg.Code == tea.KeyUp:
		p.choice = (p.choice + n - 1) % n
	case msg.Code == tea.KeyDown:
		p.choice = (p.choice + 1) % n
	case err == nil && number >= 1 && number <= n:
		p.choice, p.picked = number-1, true
		return p.commit()
	}
	return nil
}

func (p *prediction) commit() tea.Cmd {
	page := p.page()
	var mark tea.Cmd
	if len(p.Choices) > 0 {
		mark = p.mark(p.Choices[p.choice].Right)
	} else {
		p.guess, p.misread = question.ReadNumber(p.input.Value())
		if p.misread != nil {
			return nil
		}
		mark = func() tea.Msg {
			answer, _ := page.Answer(context.Background()) // it fails only if cancelled
			return answerMsg{p, answer}
		}
	}
	p.stage = max(p.stage, committed)
	return tea.Batch(mark, p.play(page.Experiment(), player.Options{Quick: true}), p.tell(p.shown))
}

func (p *prediction) markGuess(answer frame.Readout) tea.Cmd {
	p.answer = answer
	if answer.Format == frame.Percent && p.guess[0] > 1 {
		p.guess = append(p.guess, p.guess[0]/100) // 25 for 25%
	}
	return tea.Batch(p.mark(p.Close(p.guess.Nearest(answer.Value), answer.Value)), p.follow())
}

func (p *prediction) mark(right bool) tea.Cmd {
	p.stage, p.right = marked, right
	place := p.place()
	return p.save(func(to *store.Store) { to.Predict(place, right) })
}

// follow brings on the explanation once the experiment has run its course.
func (p *prediction) follow() tea.Cmd {
	if p.stage == marked && p.player.AtRest() {
		p.stage = explained
	}
	return nil
}

func (p *prediction) hints() []key.Binding {
	switch {
	case p.typing():
		return []key.Binding{screen.Key("enter", "commit and run it", "enter")}
	case p.stage == asking:
		return []key.Binding{screen.Key("↑↓", "choose", "up"), screen.Key("enter", "commit and run it", "enter")}
	case p.stage < explained:
		return []key.Binding{screen.Key("f", "skip to the answer", "f")}
	}
	return nil
}

func (p *prediction) dress(look screen.Look, layout *view.Scene) {
	t := look.Theme
	if p.stage > asking {
		layout.Text = func(width int) []string { return append(p.asked(t, width), p.outcome(t, width)...) }
		return
	}
	// Nothing on screen may give the answer away.
	layout.Frame.Caption, layout.Controls.Selected = "", -1
	layout.Frame.Panels = p.Hide.Visible(p.player.Frame().Panels)
	if len(p.Then) == 0 {
		layout.Frame = course.Unanswered(layout.Frame)
	}
	layout.State, layout.Hints = "predict first", append(p.hints(), screen.Key("n", "skip", "n"))
	layout.Text = func(width int) []string {
		lines := p.question(t, width)
		for i := range p.Choices {
			lines = append(lines, p.choiceLines(t, i, width)...)
		}
		return lines
	}
}

func (p *prediction) question(t *theme.Theme, width int) []string {
	const prompt = "your answer: "
	lines, input := led(t, frame.Estimate, "Predict.", p.page().Text, width), p.input
	if p.typing() {
		lines = append(lines, t.Strong(theme.Accent, prompt)+screen.InputView(&input, width-len(prompt)-1))
	}
	if p.misread != nil {
		lines = append(lines, screen.Prose(t, frame.Rejected, p.misread.Error(), width)...)
	}
	return lines
}

func (p *prediction) choiceLines(t *theme.Theme, i, width int) (lines []string) {
	cursor, number := t.Cursor, " "+strconv.Itoa(i+1)+" "
	for _, line := range screen.Wrap(markup.Plain(p.Choices[i].Text, markup.Markdown), width-4) {
		if i == p.choice {
			lines = append(lines, t.Strong(theme.Accent, cursor+number+line))
		} else {
			lines = append(lines, t.Muted(" "+number)+line)
		}
		cursor, number = " ", "   "
	}
	return lines
}

// asked keeps the question in sight once it is answered.
func (p *prediction) asked(t *theme.Theme, width int) []string {
	return screen.Prose(t, frame.Muted, markup.Plain(p.page().Text, markup.Prose), width)
}

func (p *prediction) outcome(t *theme.Theme, width int) []string {
	said, why := strings.TrimSpace(p.input.Value()), ""
	if len(p.Choices) > 0 {
		said, why = p.Choices[p.choice].Text, p.Choices[p.choice].Why
	} else {
		value, _, _ := p.answer.Texts()
		why = "You said " + said + "; it is " + value + "."
	}
	switch {
	case p.stage < explained:
		return append(led(t, frame.Estimate, "You said:", said, width), t.Muted("Now watch."))
	case p.right:
		return led(t, frame.Accepted, "✓ Right.", strings.TrimSpace(why+" "+p.Explain), width)
	}
	lines := led(t, frame.Rejected, "✗ Not so.", strings.TrimSpace(why+" "+p.Explain), width)
	if i := slices.IndexFunc(p.Choices, func(c course.Choice) bool { return c.Right }); i >= 0 {
		lines = append(lines, led(t, frame.Accepted, "Answer:", p.Choices[i].Text, width)...)
	}
	return lines
}
