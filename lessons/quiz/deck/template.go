package deck

import (
	"slices"
	"strconv"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/markup"
)

// template is how Anki makes a card from a note's fields.
type template struct {
	front, back []templatePart
	isCloze     bool
}

// templatePart is literal text and the {{tag}} after it, if any.
type templatePart struct {
	text string
	// section is # or ^ for a tag that opens a condition, and / for one that closes it.
	section string
	field   string
	filters []string
}

// withheld reports whether Anki keeps a field from view on the question's side.
func (p templatePart) withheld() bool {
	return slices.Contains(p.filters, "type") || slices.Contains(p.filters, "hint")
}

func newTemplate(front, back string) template {
	t := template{front: parseTemplate(front), back: parseTemplate(back)}
	onBack := map[string]bool{}
	for _, part := range t.back {
		onBack[part.field] = onBack[part.field] || part.section == ""
	}
	for _, part := range t.front {
		t.isCloze = t.isCloze || slices.Contains(part.filters, "cloze")
		// {{FrontSide}} is left empty, since the question stays on the screen;
		// so what the front withheld goes under the answer.
		if part.withheld() && !onBack[part.field] {
			t.back = append(t.back, templatePart{text: "<br>", field: part.field, filters: part.filters})
		}
	}
	return t
}

// In x^{{{Field}}} the outer braces belong to the formula.
var templateTag = lazy.Regexp(`\{\{\s*([#^/]?)([^{}]*)\}\}`)

func parseTemplate(source string) (parts []templatePart) {
	end := 0
	for _, at := range templateTag().FindAllStringSubmatchIndex(source, -1) {
		names := strings.Split(source[at[4]:at[5]], ":")
		parts = append(parts, templatePart{source[end:at[0]], source[at[2]:at[3]], strings.TrimSpace(names[len(names)-1]), names[:len(names)-1]})
		end = at[1]
	}
	return append(parts, templatePart{text: source[end:]})
}

// templateFiller holds one note, and the number of the card being made from it.
type templateFiller struct {
	fields map[string]string
	clozes map[string]cloze
	number int
}

// fill gives one side of the card. Names that are not fields, such as Tags and
// Deck, are empty. It stops once the side is too large to be kept.
func (f templateFiller) fill(parts []templatePart, revealed bool) string {
	var side strings.Builder
	// hidden counts the open conditions from the first that failed.
	hidden := 0
	for _, part := range parts {
		if side.Len() > maxSide {
			break
		}
		if hidden == 0 {
			side.WriteString(part.text)
		}
		switch {
		case part.section == "/":
			hidden = max(0, hidden-1)
		case part.section != "":
			if hidden > 0 || f.has(part.field) != (part.section == "#") {
				hidden++
			}
		case hidden == 0:
			side.WriteString(f.value(part, revealed))
		}
	}
	return side.String()
}

// has reports whether a condition holds: a field that is not blank, or c2 on the second cloze card.
func (f templateFiller) has(field string) bool {
	return !isBlank(f.fields[field], markup.HTML) || strings.EqualFold(field, "c"+strconv.Itoa(f.number))
}

func (f templateFiller) value(part templatePart, revealed bool) string {
	spoken := slices.ContainsFunc(part.filters, func(filter string) bool { return strings.HasPrefix(filter, "tts") })
	text, isCloze := f.clozes[part.field]
	switch {
	case part.withheld() && !revealed:
		return ""
	case spoken && len(f.fields[part.field]) > 0:
		return "[sound:speech]"
	case slices.Contains(part.filters, "cloze") && (part.withheld() || !slices.Contains(text.allNumbers(nil), f.number)):
		// As in Anki, since another field's deletion may be in this one's text.
		return ""
	case isCloze:
		return text.side(f.number, revealed)
	}
	return f.fields[part.field]
}
