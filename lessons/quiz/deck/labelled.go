package deck

import (
	"slices"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup"
)

// isCourse reports whether the first label in a file is a numbered heading.
func isCourse(lines []string) bool {
	for _, line := range lines {
		m := readLabel(line)
		if m.isHeading() && (m.text == "" || m.word == "answer") {
			return true
		}
		if m.word == "q" && m.stop == ':' {
			return false
		}
	}
	return false
}

func hasLabel(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		m := readLabel(line)
		return m.role() != 0 && !strings.Contains(m.text, "\t")
	})
}

// isLabelled reports whether labels make the cards. A deck of headings may have an "Answer:" or a "q: the proposal" too.
func isLabelled(lines []string) bool {
	var asked, answered bool
	for _, line := range lines {
		m := readLabel(line)
		if strings.Contains(m.text, "\t") {
			continue
		}
		asked, answered = asked || m.role() == 'q', answered || m.role() == 'a'
		if asked && answered || m.role() == 'q' && !m.small && line[0] != '#' || m.role() == 'c' && strings.ContainsAny(m.text, "[{") {
			return true
		}
	}
	return false
}

// readCourse reads the course's own format: a title, then the headings
// "Question N" and "Answer N", each above its text.
func (c *collector) readCourse(lines []string) {
	c.report.Format = "course format"
	r := labelReader{collector: c, language: markup.Course}
	for i, line := range lines {
		// A heading typed without its number must not join two cards into one.
		if m := readLabel(line); m.isHeading() || m.isSpeltOut() && m.text == "" && r.question.line != 0 {
			r.open(m, i+1)
		} else if !textfile.IsRule(line) {
			r.text(i+1, line)
		}
	}
	r.close()
}

// readLabelled reads Markdown's Q:, A: and C: lines. A card runs to the next card, heading or rule.
func (c *collector) readLabelled(lines []string) {
	c.report.Format = "Markdown"
	r := labelReader{collector: c, language: markup.Markdown}
	for i, source := range c.outline(lines) {
		switch m := readLabel(lines[i]); {
		case source.Role == markup.Fenced:
			r.text(i+1, lines[i])
		case r.opens(m, lines[i+1:]):
			r.open(m, i+1)
		case r.question.line != 0 && m.namesScene():
			r.scenes = append(r.scenes, readSceneLink(m.text))
		case textfile.IsRule(lines[i]):
			// A rule may stand between a question and its answer.
			if r.question.role() != 'q' || r.answer.line != 0 {
				r.close()
			}
		case source.Role == markup.Heading && !source.Underlined:
			if c.deck.Title == "" && r.question.line == 0 && len(c.deck.Cards) == 0 {
				c.outside(i+1, lines[i])
			}
			r.close()
		default:
			r.text(i+1, lines[i])
		}
	}
	r.close()
}

// labelReader holds the card being read. A cloze is a question labelled "c".
type labelReader struct {
	*collector
	language         markup.Language
	question, answer passage
	scenes           []SceneLink
}

// passage is the text under one label. Its line is 0 until it is opened.
type passage struct {
	label
	line  int
	lines []string
}

// opens reports whether a label starts a passage. Inside a card, "a: the shape"
// and "q: the proposal" define symbols, so a small letter must fit its place.
func (r *labelReader) opens(m label, following []string) bool {
	if m.role() == 0 || !m.small || r.question.line == 0 {
		return m.role() != 0
	}
	switch m.role() {
	case 'a':
		return r.answer.line == 0 || r.answer.small
	case 'c':
		return r.question.small || strings.Contains(m.text, "[")
	}
	for _, line := range following {
		if next := readLabel(line).role(); next != 0 {
			return next == 'a' || r.question.small
		}
	}
	return r.question.small
}

func (r *labelReader) open(m label, line int) {
	opened, answers := passage{m, line, []string{m.text}}, m.word[0] == 'a'
	if !answers || r.answer.line != 0 {
		r.close()
	}
	if answers {
		r.answer = opened
	} else {
		r.question = opened
	}
}

func (r *labelReader) text(number int, line string) {
	switch {
	case r.answer.line != 0:
		r.answer.lines = append(r.answer.lines, line)
	case r.question.line != 0:
		r.question.lines = append(r.question.lines, line)
	default:
		r.outside(number, line)
	}
}

// close adds the card that has been read. A missing half refuses the file,
// since the text around it may belong to either neighbour.
func (r *labelReader) close() {
	if r.question.role() == 'q' && r.answer.line == 0 {
		r.findInlineAnswer()
	}
	question, answer := r.question, r.answer
	body := func(p passage) string { return strings.TrimSpace(strings.Join(p.lines, "\n")) }
	card := Card{Front: body(question), Back: body(answer), Markup: r.language, Scenes: r.scenes, Line: question.line}
	r.question, r.answer, r.scenes = passage{}, passage{}, nil
	switch {
	case question.line == 0 && answer.line == 0:
	case question.line == 0:
		r.refuse(answer.line, "this answer has no question above it")
	case question.role() == 'c':
		if !hasCloze(card.Front) {
			card.Front = numberDeletions(card.Front, brackets(card.Front))
		}
		r.addClozes(card)
	case card.Front == "":
		r.refuse(question.line, "this question is empty")
	case card.Back == "":
		r.refuse(question.line, "the question %s has no answer", excerpt(card.Front))
	default:
		if question.number != answer.number && question.number != "" && answer.number != "" {
			r.note(answer.line, "answer %s follows question %s; read as one card", answer.number, question.number)
		}
		r.add(card)
	}
}

var inlineAnswer = lazy.Regexp(`\s\**(?:A|Answer)\**:`)

// findInlineAnswer splits "Q: Why? A: Because." With two such labels, or a B:
// that makes A: an option, the question stays unanswered.
func (r *labelReader) findInlineAnswer() {
	q := &r.question
	if at := inlineAnswer().FindAllStringIndex(q.text, 2); len(at) == 1 && !strings.Contains(q.text, " B:") {
		r.open(readLabel(q.text[at[0][0]:]), q.line)
		q.lines, r.answer.lines = []string{q.text[:at[0][0]]}, append(r.answer.lines, q.lines[1:]...)
	}
}
