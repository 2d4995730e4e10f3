package screen

import "charm.land/bubbles/v2/textinput"

// NewInput returns a focused one-line text field that needs no timer and no colour.
func NewInput() textinput.Model {
	input := textinput.New()
	input.Prompt, input.CharLimit = "", 0 // a limit would cut a paste without a word
	input.SetStyles(textinput.Styles{})
	input.KeyMap.Paste.SetEnabled(false) // the terminal's own paste does this
	input.Focus()
	return input
}

// InputView draws a field in width cells, scrolled to its cursor. It leaves the field as it is.
func InputView(input *textinput.Model, width int) string {
	shown := *input
	shown.Reset()
	shown.SetWidth(max(width, 1))
	shown.SetValue(input.Value())
	shown.SetCursor(input.Position())
	return shown.View()
}
