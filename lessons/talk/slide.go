package talk

import (
	"context"
	"slices"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/engine/formula/suggest"
	"carlo/lessons/course"
	"carlo/lessons/markup"
	"carlo/lessons/quiz/deck"
	"carlo/lessons/scene"
)

// draft is a slide being read.
type draft struct {
	*reader
	Slide
	// given has the line of each of the slide's own keys that may come only once.
	given map[key]int
	// plot is the one that keys now apply to: that of the scene above them, or else the first.
	plots []*plotDraft
	plot  *plotDraft
	// passage is where words now go: the text, the question, the answer or the notes.
	passage *string
	// written holds the lines that gave words, to find a fault's line by.
	written  []line
	card     string
	choiceAt int
}

// plotDraft is a scene of a slide being read.
type plotDraft struct {
	Plot
	given map[key]int
	// set and then are the settings, with their lines.
	set, then []directive
}

var (
	choice    = lazy.Regexp(`^\s*(?:[-*+]|\d+[.)])?\s*\[([ xX]?)\]\s+(.*)$`)
	spacedOut = lazy.Regexp(`^(\w+) += +(\S*[\w)*])$`)
	counted   = lazy.Regexp(`(?i)^(?:draws|samples|iterations) *[:=] *(\d[\d,e]*)$`)
	sceneID   = lazy.Regexp(`^\w+/\w+`)
	emptyCode = lazy.Regexp("(?m)^[ \t]*(?:```|~~~).*\n\\s*(?:```|~~~)[`~]*$")
)

func newPlotDraft() *plotDraft {
	return &plotDraft{Plot: Plot{Spec: scene.NewSpec("")}, given: map[key]int{}}
}

func (r *reader) slide(ctx context.Context, s section, fits Fits) Slide {
	d := &draft{reader: r, given: map[key]int{}, written: []line{s.heading}, Slide: Slide{
		Line: s.heading.number, Title: s.heading.Title, Opens: s.heading.Level == 1, Card: deck.Card{Markup: markup.Prose},
	}}
	d.passage = &d.Text
	// The scenes come first, since they say which words are their parameters.
	scenes := map[int]*plotDraft{}
	for _, l := range s.body {
		if d.takeScene(l) {
			scenes[l.number] = d.plot
		}
	}
	if d.plots == nil {
		d.plots = []*plotDraft{newPlotDraft()}
	}
	d.plot = d.plots[0]
	comments := s.heading.comment
	for _, l := range s.body {
		comments += l.comment
		if scenes[l.number] != nil {
			d.plot = scenes[l.number]
		} else {
			d.read(l)
		}
	}
	d.Notes += "\n" + strings.TrimSpace(comments)
	for _, passage := range []*string{&d.Text, &d.Card.Front, &d.Card.Back, &d.Notes} {
		*passage = strings.Trim(emptyCode().ReplaceAllString(*passage, ""), "\n")
	}
	d.takeLettered()
	d.takePauses()
	d.checkScenes(ctx)
	d.checkQuestion()
	d.checkWords(fits)
	return d.Slide
}

// takeScene reads a line that names a scene, and reports whether this is one.
func (d *draft) takeScene(l line) bool {
	found, _ := readDirective(l.text)
	id, rest := readScene(bare(l.text))
	if found.key == "" && strings.Contains(id, "/") && (l.fenced() || rest == "" || rest[0] == '-' || setting().MatchString(rest)) {
		if _, err := course.Scene(id); err == nil {
			found = directive{key: sceneKey, value: bare(l.text)}
		}
	}
	if found.key != sceneKey || l.literal {
		return false
	}
	d.plot = newPlotDraft()
	if len(d.plots) == mostPlots {
		d.fault(l.number, "a slide has room for %d scenes, side by side: a heading or --- starts a new slide", mostPlots)
		return true
	}
	d.plots, d.plot.given[sceneKey] = append(d.plots, d.plot), l.number
	id, rest = readScene(bare(found.value))
	var err error
	d.plot.Scene, err = course.Scene(id)
	if err != nil {
		d.fault(l.number, "%v", err)
		return true
	}
	d.plot.Spec.Scene = d.plot.Scene.ID
	d.obey(directive{l.number, setKey, rest})
	return true
}

func (d *draft) read(l line) {
	found, directs := readDirective(l.text)
	word, value, isLabel := readLabel(l.text)
	label := key(strings.ToLower(word))
	ticked, hasScene := choice().FindStringSubmatch(l.text), d.plot.Scene != nil
	if isLabel && strings.Contains(value, " ") && !strings.Contains(value, "=") {
		d.sentences = append(d.sentences, l.number)
	}
	switch text := bare(l.text); {
	case l.literal || l.Role == markup.Fence:
		d.write(l)
	case label == "reveal" && d.isArguments(value, false):
		d.obey(directive{l.number, thenKey, value})
	case directs:
		found.line = l.number
		d.obey(found)
	case isLabel && d.isParameter(word):
		d.plot.set = append(d.plot.set, directive{l.number, setKey, word + "=" + strings.Trim(value, "`\"'")})
	case isLabel && hasScene && d.isPictureKey(label, value):
		d.obey(directive{l.number, label, value})
	case hasScene && label == "step" && !strings.Contains(value, " "):
		d.obey(directive{l.number, stepKey, value})
	case d.isArguments(spacedOut().ReplaceAllString(text, "$1=$2"), l.fenced()):
		d.obey(directive{l.number, setKey, text})
	case hasScene && counted().MatchString(text):
		d.obey(directive{l.number, countKey, counted().FindStringSubmatch(text)[1]})
	case ticked != nil && !l.fenced():
		d.Choices, d.choiceAt = append(d.Choices, course.Choice{Text: ticked[2], Right: strings.EqualFold(ticked[1], "x")}), l.number
		d.written = append(d.written, l)
	case isLabel && d.misspelt(l.number, word, value):
	default:
		d.write(l)
	}
}

// isPictureKey tells the keys that are also ordinary words from a sentence, such as "Ask: is it biased?".
func (d *draft) isPictureKey(k key, value string) bool {
	switch k {
	case panelKey, askKey:
		return !strings.ContainsAny(strings.TrimSpace(value), " ?")
	case captionKey:
		return len(d.plots) > 1
	}
	return k == xlimKey || k == ylimKey
}

func (d *draft) isParameter(name string) bool {
	if d.plot.Scene == nil {
		return false
	}
	_, err := d.plot.Scene.Param(name)
	return err == nil
}

// isArguments tells "--seed 2" and "M=3", on a line of their own, from "M = 3 is too small".
func (d *draft) isArguments(text string, fenced bool) bool {
	first, _, spaced := strings.Cut(text, " ")
	name, _, assigns := strings.Cut(first, "=")
	_, isFlag := flags[name]
	known := d.isParameter(name) || d.plot.Scene != nil && slices.Contains(assignable, key(strings.ToLower(name))) && name != "N"
	return isFlag || d.plot.Scene != nil && longFlag().MatchString(name) || assigns && known && (fenced || !spaced)
}

// misspelt reports a key that would otherwise be shown to the room as words.
// A sentence, such as "Seen: three modes", is left alone.
func (d *draft) misspelt(line int, word, value string) bool {
	near, ok := suggest.Nearest(word, []string{"scene", "seed", "play", "show", "focus", "card", "then", "answer", "reveal", "question", "predict"})
	sentence := strings.Contains(value, " ") && !sceneID().MatchString(value) && len(near) < len("answer")
	if !ok || sentence || value == "" || len(word) < 3 {
		return false
	}
	d.fault(line, "there is no key %q: did you mean %s?", word, near)
	return true
}

// write adds a line of words. A backslash before it stops it being read as a key.
func (d *draft) write(l line) {
	text := l.text
	if rest, escaped := strings.CutPrefix(text, `\`); escaped && !l.literal && labelled().MatchString(rest) {
		text = rest
	}
	*d.passage += "\n" + text
	d.written = append(d.written, l)
}
