package talk

import (
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/course"
)

var (
	letteredChoice = lazy.Regexp(`^\s*(?:[-*+•] )?\(?([a-zA-Z])[).]\s+(.*)$`)
	letteredAnswer = lazy.Regexp(`(?s)^\(?([a-zA-Z])(?:[).:,]\s*(.*))?$`)
)

// takeLettered makes choices of "a) …" and "b) …", where the answer names one
// of them. The question is gone by the reveal, so a letter alone would say nothing.
func (d *draft) takeLettered() {
	answer := letteredAnswer().FindStringSubmatch(d.Card.Back)
	if answer == nil || d.Choices != nil {
		return
	}
	right := int(strings.ToLower(answer[1])[0] - 'a')
	for _, passage := range []*string{&d.Card.Front, &d.Text} {
		var words []string
		var choices []course.Choice
		for text := range strings.SplitSeq(*passage, "\n") {
			if found := letteredChoice().FindStringSubmatch(text); found != nil && strings.EqualFold(found[1], string(rune('a'+len(choices)))) {
				choices = append(choices, course.Choice{Text: found[2], Right: len(choices) == right})
			} else {
				words = append(words, text)
			}
		}
		if len(choices) > max(right, 1) {
			*passage, d.Choices, d.Card.Back = strings.TrimSpace(strings.Join(words, "\n")), choices, answer[2]
			return
		}
	}
}
