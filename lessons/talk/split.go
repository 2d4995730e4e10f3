package talk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup"
)

// line is one line of a file. A command that runs on with backslashes is one line.
type line struct {
	number int
	text   string
	markup.SourceLine
	// literal is set within a formula or a program, where nothing is a key.
	literal bool
	// comment is the text of any <!-- comment --> that starts on the line.
	comment string
}

func (l line) blank() bool  { return strings.TrimSpace(l.text) == "" }
func (l line) fenced() bool { return l.Role >= markup.Fence }

// section is the lines of one slide.
type section struct {
	heading line
	body    []line
}

// split cuts a file at its headings and rules.
func (r *reader) split(source string) (sections []section) {
	var open section
	start := func(heading line) {
		if open.heading.number != 0 {
			sections = append(sections, open)
		}
		open = section{heading: heading}
	}
	for _, l := range r.frontMatter(r.lines(source)) {
		switch {
		case l.Role == markup.Heading && !l.Underlined && !l.literal:
			start(l)
		case textfile.IsRule(l.text) && !l.fenced() && !l.literal:
			above, underlined := open.underlined(l)
			if underlined {
				open.body = open.body[:len(open.body)-1]
				if open.heading.number == above.number {
					open = section{}
				}
			}
			start(above)
		case open.heading.number != 0:
			open.body = append(open.body, l)
		case !l.blank():
			open = section{line{number: l.number}, []line{l}}
		}
	}
	start(line{})
	return sections
}

// underlined returns the line above a rule if the rule makes a heading of it.
// Under a slide's last words, a short rule only ends the slide.
func (s section) underlined(rule line) (heading line, ok bool) {
	if len(s.body) == 0 {
		return line{}, false
	}
	above, mark := s.body[len(s.body)-1], strings.TrimSpace(rule.text)
	_, directs := readDirective(above.text)
	if above.Underlined && !directs && (mark[0] == '=' || s.heading.number == above.number || len(mark) > 3 && !strings.HasSuffix(above.text, ".")) {
		return above, true
	}
	return line{}, false
}

const tooLong = "a line has at most %d characters"

var (
	tightHeading = lazy.Regexp(`^(\s*#{1,6})(\pL)`)
	// settingsFence matches the fence of a block that may hold a scene's command or settings, and is no program.
	settingsFence = lazy.Regexp("^\\s*[`~]+\\s*(?i:sh|bash|zsh|shell|console|te?xt|ya?ml|carlo|scene)?$")
)

// lines drops control characters, moves comments aside, and joins a command's lines.
func (r *reader) lines(source string) []line {
	texts := strings.Split(source, "\n")
	for i, text := range texts {
		if utf8.RuneCountInString(text) > mostLine {
			r.fault(i+1, tooLong, mostLine)
			text = ""
		}
		texts[i] = strings.Map(plainSpace, textfile.Plain(text))
	}
	lines := r.withoutComments(strings.Join(texts, "\n"))
	texts = texts[:len(lines)]
	for i, l := range lines {
		texts[i] = tightHeading().ReplaceAllString(l.text, "$1 $2")
	}
	inFence, inProgram := false, false
	for i, role := range markup.Outline(texts) {
		l := &lines[i]
		l.SourceLine = role
		switch role.Role {
		case markup.Unclosed:
			r.fault(l.number, "the code block that opens here is never closed")
		case markup.Fence:
			inFence = !inFence
			inProgram = inFence && !settingsFence().MatchString(l.text)
		}
		l.literal = l.literal || inProgram
	}
	return r.joinCommands(lines)
}

// withoutComments also marks the lines within a displayed formula. A line that held only a comment is left out.
func (r *reader) withoutComments(source string) (kept []line) {
	// No line has a control character, so one can mark where a comment was.
	const mark = "\x00"
	lines, at := make([]line, strings.Count(source, "\n")+1), 0
	for region, text := range markup.Pieces(source, markup.Prose) {
		first := at
		for i, part := range strings.Split(text, "\n") {
			at = first + i
			switch {
			case region.Kind == markup.Comment:
				part = mark
			case region.Kind == markup.DisplayMaths && i > 0:
				lines[at].literal = true
			case region.Kind == markup.Outside && strings.Contains(part, "<!--"):
				r.fault(at+1, "the comment that opens here is never closed with -->")
			}
			lines[at].text += part
		}
		if region.Kind == markup.Comment {
			lines[first].comment += region.Body + "\n"
		}
	}
	for i, l := range lines {
		commented := strings.Contains(l.text, mark)
		l.number, l.text = i+1, strings.TrimRightFunc(strings.ReplaceAll(l.text, mark, ""), unicode.IsSpace)
		if l.text != "" || !commented {
			kept = append(kept, l)
		} else if len(kept) > 0 {
			kept[len(kept)-1].comment += l.comment
		}
	}
	return kept
}

func (r *reader) joinCommands(lines []line) (joined []line) {
	runsOn := false
	for _, l := range lines {
		if !runsOn || l.Role == markup.Fence {
			joined = append(joined, l)
		} else if last := &joined[len(joined)-1]; len(last.text) > utf8.UTFMax*mostLine {
			r.fault(last.number, tooLong, mostLine)
			last.text = ""
		} else {
			last.text = strings.TrimSuffix(last.text, `\`) + l.text
		}
		runsOn = strings.HasSuffix(l.text, `\`) && !l.literal
		if runsOn {
			d, _ := readDirective(joined[len(joined)-1].text)
			runsOn = d.key == sceneKey
		}
	}
	return joined
}

// plainSpace turns the spaces that word processors leave into ordinary ones.
func plainSpace(r rune) rune {
	switch {
	case r == '\u200b':
		return -1
	case r != '\t' && unicode.IsSpace(r):
		return ' '
	}
	return r
}

// frontMatter takes off the YAML that may open a file, and keeps its title. A first
// slide that merely stands between rules is left.
func (r *reader) frontMatter(lines []line) []line {
	lines = lines[max(slices.IndexFunc(lines, func(l line) bool { return !l.blank() }), 0):]
	if len(lines) == 0 || lines[0].text != "---" {
		return lines
	}
	var block strings.Builder
	for i, l := range lines[1:] {
		if d, ok := readDirective(l.text); ok && d.key != titleKey || l.Role == markup.Heading && !l.Underlined {
			break
		}
		if l.text == "---" || l.text == "..." {
			var matter struct{ Title string }
			if yaml.Unmarshal([]byte(block.String()), &matter) != nil {
				break
			}
			r.Title = textfile.OneLine(matter.Title)
			return lines[i+2:]
		}
		block.WriteString(l.text + "\n")
	}
	return lines
}
