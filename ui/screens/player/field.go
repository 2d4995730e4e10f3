package player

import (
	"errors"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"carlo/engine/formula"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

// field is a control's value being typed. The scene follows each text that it
// can read, so the plot is the preview.
type field struct {
	input  textinput.Model
	before scene.Control
	// whole is true until the first key: typing then replaces the old value.
	whole bool
	// err is why the text cannot be used, and forbidden why it was not tried.
	err, forbidden error
	confirmed      bool
}

func (p *Player) openField() {
	if p.controls.Selected < 0 {
		return
	}
	p.field = &field{input: screen.NewInput(), before: p.controls.List[p.controls.Selected], whole: true}
	p.field.input.SetValue(p.field.before.Text)
}

func (p *Player) edit(msg tea.Msg) tea.Cmd {
	f := p.field
	press, isKey := msg.(tea.KeyPressMsg)
	switch {
	case isKey && press.Code == tea.KeyEscape:
		p.field = nil
		return p.change(f.before)
	case isKey && press.Code == tea.KeyEnter:
		f.confirmed = true
		p.closeFieldIfDone()
		return nil
	case f.whole && (!isKey || press.Text != ""):
		f.input.SetValue("")
	}
	was := p.controls.List[p.controls.Selected].Text
	f.input, _ = f.input.Update(msg)
	f.whole, f.confirmed, f.forbidden = false, false, nil

	typed := f.before
	typed.Text = strings.TrimSpace(f.input.Value())
	if p.options.Allows != nil {
		f.forbidden = p.options.Allows(scene.Setting{Name: typed.Name, Value: typed.Text})
	}
	if typed.Text == was && f.err == nil {
		return nil
	}
	return p.change(typed)
}

// closeFieldIfDone closes the field once enter has been pressed and its text has proved good.
func (p *Player) closeFieldIfDone() {
	if p.field.confirmed && p.field.err == nil && !p.worker.reopening() {
		p.field = nil
	}
}

// lines draws the field, and under it a caret at the fault or a reminder of what it takes.
func (f *field) lines(t *theme.Theme, width int) []string {
	prompt := f.before.Name + " = "
	room := max(width-len(prompt)-1, 1)
	value := screen.InputView(&f.input, room)
	if f.whole {
		value = t.Selected(f.input.Value())
	}
	lines := []string{t.Strong(theme.Accent, prompt) + value}
	err := f.err
	if err == nil || f.input.Value() == "" {
		return append(lines, screen.Prose(t, frame.Muted, f.reminder(), width)...)
	}
	if setting, ok := errors.AsType[*scene.SettingError](err); ok && setting.Setting.Name == f.before.Name {
		err = setting.Err
	}
	if at, ok := errors.AsType[*formula.Error](err); ok && at.Column > 0 && len([]rune(f.input.Value())) < room {
		indent := len(f.input.Value()) - len(strings.TrimLeft(f.input.Value(), " "))
		lines = append(lines, screen.Spaces(len(prompt)+indent+at.Column-1)+t.Strong(frame.Rejected, "^"))
	}
	return slices.Concat(lines, screen.Prose(t, frame.Rejected, err.Error(), width))
}

func (f *field) reminder() string {
	text := strings.TrimSuffix(f.before.Help, ".") + "."
	switch allowed := f.before.Range(); {
	case f.before.Kind == scene.Density:
		return text + " Name one, such as gamma(3,1), or type a formula in x, such as exp(-x^4) or x^2*exp(-x)*(x>0)."
	case f.before.Kind == scene.Formula:
		return text + " A formula in x, such as x^2, sin(x) or x>2."
	case allowed != "":
		return text + " It takes " + allowed + "."
	}
	return text
}
