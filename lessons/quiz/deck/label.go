package deck

import (
	"strings"
	"unicode"

	"carlo/lessons/data/textfile"
)

// label opens a line in the formats written by hand:
// "Q:", "**Answer 3**", "## Question 2: Why?".
type label struct {
	// word is the label in lower case, and "" if the line has none.
	word   string
	number string
	// small is set if the label was typed with a small first letter.
	small bool
	// stop is the punctuation between the label and text, or 0.
	stop byte
	text string
}

func readLabel(line string) label {
	rest := strings.TrimLeftFunc(line, func(r rune) bool {
		return unicode.IsSpace(r) || r == '#' || r == '*' || r == '_' || r == '-' || r == '>'
	})
	if after := trimListNumber(rest); after != rest {
		rest = strings.TrimLeft(after, "*_")
	}
	starred := strings.HasSuffix(line[:len(line)-len(rest)], "*") || strings.HasSuffix(line[:len(line)-len(rest)], "_")
	word, rest := cutWhile(rest, unicode.IsLetter)
	m := label{small: word != "" && unicode.IsLower(rune(word[0]))}
	for _, known := range [...]string{"q", "a", "c", "question", "answer", "scene"} {
		if strings.EqualFold(word, known) {
			m.word = known
		}
	}
	if m.word == "" {
		return label{}
	}
	m.number, rest = cutWhile(strings.TrimLeft(rest, " \u00a0#"), unicode.IsDigit)
	rest = strings.TrimLeft(rest, "*_ ")
	if rest != "" && strings.IndexByte(":.)", rest[0]) >= 0 {
		m.stop, rest = rest[0], rest[1:]
	}
	if starred {
		rest = strings.TrimLeft(rest, "*_")
	}
	m.text = strings.TrimSpace(rest)
	return m
}

// trimListNumber removes the "12. " or "12) " before an item of a list.
func trimListNumber(s string) string {
	number, rest := cutWhile(s, unicode.IsDigit)
	if number != "" && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return rest[2:]
	}
	return s
}

// cutWhile splits s after its leading run of runes that satisfy keep.
func cutWhile(s string, keep func(rune) bool) (run, rest string) {
	rest = strings.TrimLeftFunc(s, keep)
	return s[:len(s)-len(rest)], rest
}

func (m label) isSpeltOut() bool { return m.word == "question" || m.word == "answer" }

// isHeading reports whether a line is "Question 3" or "Answer 3: text", and
// not a sentence that happens to start so.
func (m label) isHeading() bool {
	return m.isSpeltOut() && m.number != "" && (m.text == "" || m.stop != 0)
}

// role is 'q', 'a' or 'c' for a line that opens a question, an answer or a
// cloze in Markdown, and 0 for any other.
func (m label) role() byte {
	if m.stop != ':' || m.word == "" || m.word == "scene" || m.word == "c" && strings.HasPrefix(m.text, `\`) && !strings.Contains(m.text, "[") {
		return 0
	}
	return m.word[0]
}

// namesScene tells "Scene: reject/envelope M=5" from a sentence about a play.
func (m label) namesScene() bool {
	id, _, more := strings.Cut(m.text, " ")
	return m.word == "scene" && m.stop == ':' && (strings.Contains(id, "/") || id != "" && !more)
}

// readSceneLink reads "reject/envelope M=5 target=beta(2, 6)". A value runs to
// the next NAME=, so it may hold spaces.
func readSceneLink(text string) SceneLink {
	words := strings.Fields(strings.Trim(textfile.Plain(text), "`"))
	if len(words) == 0 {
		return SceneLink{}
	}
	var settings [][]string
	for _, word := range words[1:] {
		name, rest := cutWhile(strings.TrimLeft(word, `'"`), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' })
		switch {
		case word == "--set":
		case len(settings) == 0 || name != "" && strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "=="):
			settings = append(settings, []string{word})
		default:
			settings[len(settings)-1] = append(settings[len(settings)-1], word)
		}
	}
	link := SceneLink{Scene: strings.ToLower(words[0])}
	unquote := strings.NewReplacer(`"`, "", "'", "", " = ", "=")
	for _, setting := range settings {
		link.Settings = append(link.Settings, unquote.Replace(strings.Join(setting, " ")))
	}
	return link
}
