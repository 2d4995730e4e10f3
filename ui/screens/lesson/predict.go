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
	choices []int // the row of each choice in the page's words
	input   textinput.Model
	misread error

	committed bool
	guess     question.Reading
	marked    bool
	right     bool
	answer    frame.Readout
	revealed  bool
}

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
	return s.play(page, player.Options{AtRest: page.Step == nil})
}

// takes leaves n and p to turn the page until an answer is begun, since sums such as exp(-1) have those letters.
func (p *prediction) takes(press tea.KeyPressMsg) bool {
	return p.typing() && press.Text != "" && p.input.Value() != ""
}

func (p *prediction) typing() bool { return !p.committed && len(p.Choices) == 0 }

func (p *prediction) update(msg tea.Msg) (tea.Cmd, bool) {
	if msg, ok := msg.(answerMsg); ok && msg.owner == p {
		p.answer = msg.answer
		if p.answer.Format == frame.Percent && p.guess[0] > 1 {
			p.guess = append(p.guess, p.guess[0]/100) // 25 for 25%
		}
		saved := p.mark(p.Close(p.guess.Nearest(msg.answer.Value), msg.answer.Value))
		p.follow()
		return saved, true
	}
	if p.committed {
		return nil, false
	}
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		at := p.player.Places()
		if i := slices.Index(p.choices, msg.Y-at.TextY); i >= 0 && msg.X >= at.TextX {
			p.choice = i
			return p.commit(), true
		}
		return nil, true
	case tea.PasteMsg:
		p.input, _ = p.input.Update(msg)
		return nil, true
	case tea.KeyPressMsg:
		return p.press(msg), true
	}
	return nil, false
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
		p.choice = number - 1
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
	p.committed = true
	experiment := page
	experiment.Set, experiment.Step, experiment.Slow = page.Experiment().Set, nil, false
	return tea.Batch(mark, p.wake(p.play(experiment, player.Options{Quick: true})))
}

func (p *prediction) mark(right bool) tea.Cmd {
	p.marked, p.right = true, right
	place := p.place()
	return p.save(func() { p.store.Predict(place, right) })
}

// pending reports whether an answer has been given, and its explanation not yet shown.
func (p *prediction) pending() bool { return p.marked && !p.revealed }

// follow brings on the explanation once the experiment has run its course.
func (p *prediction) follow() { p.revealed = p.revealed || p.marked && p.player.AtRest() }

// reveal ends the experiment early.
func (p *prediction) reveal() tea.Cmd {
	p.revealed = true
	return p.player.Finish()
}

func (p *prediction) hints() []key.Binding {
	switch {
	case p.typing():
		return []key.Binding{screen.Key("enter", "commit and run it", "enter")}
	case !p.committed:
		return []key.Binding{screen.Key("↑↓", "choose", "up"), screen.Key("enter", "commit and run it", "enter")}
	case !p.revealed:
		return []key.Binding{screen.Key("f", "skip to the answer", "f")}
	}
	return nil
}

func (p *prediction) dress(look screen.Look, layout *view.Scene) {
	t := look.Theme
	if p.committed {
		layout.Text = func(width int) []string { return append(p.asked(t, width), p.outcome(t, width)...) }
		return
	}
	// Nothing on screen may give the answer away.
	layout.Frame.Caption, layout.Controls.Selected = "", -1
	layout.Frame.Panels = p.Hide.Visible(layout.Frame.Panels)
	if len(p.Then) == 0 {
		layout.Frame.Readouts, layout.Frame.Warnings = nil, nil
	}
	layout.State, layout.Footer = "predict first", screen.Footer(look, append(p.hints(), screen.Key("n", "skip", "n"))...)
	layout.Text = func(width int) []string { return p.question(t, width) }
}

func (p *prediction) question(t *theme.Theme, width int) []string {
	lines := led(t, frame.Estimate, "Predict.", p.page().Text, width)
	if len(p.Choices) == 0 {
		const prompt = "your answer: "
		lines = append(lines, t.Strong(theme.Accent, prompt)+screen.InputView(&p.input, width-len(prompt)-1))
		if p.misread != nil {
			lines = append(lines, screen.Prose(t, frame.Rejected, p.misread.Error(), width)...)
		}
	}
	p.choices = p.choices[:0]
	for i, c := range p.Choices {
		p.choices = append(p.choices, len(lines))
		mark := "  " + strconv.Itoa(i+1) + " "
		for _, line := range screen.Wrap(c.Text, width-4) {
			if i == p.choice {
				lines = append(lines, t.Strong(theme.Accent, strings.Replace(mark, "  "+strconv.Itoa(i+1), t.Cursor+" "+strconv.Itoa(i+1), 1)+line))
			} else {
				lines = append(lines, t.Muted(mark)+line)
			}
			mark = "    "
		}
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
	case !p.revealed:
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
