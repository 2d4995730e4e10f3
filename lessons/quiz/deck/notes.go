package deck

import (
	"cmp"
	"slices"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup"
)

// outline empties a Markdown file's front matter, and says what each of its lines is.
func (c *collector) outline(lines []string) []markup.SourceLine {
	if end := slices.Index(lines[1:], lines[0]) + 1; (lines[0] == "---" || lines[0] == "+++") && end > 0 && !hasLabel(lines[:end]) {
		clear(lines[:end+1])
	}
	unlabelled := slices.Clone(lines)
	for i, line := range lines {
		// Code may open on the line of a label.
		if m := readLabel(line); m.role() != 0 && (strings.HasPrefix(m.text, "```") || strings.HasPrefix(m.text, "~~~")) {
			unlabelled[i] = m.text
		}
	}
	outline := markup.Outline(unlabelled)
	if at := slices.IndexFunc(outline, func(l markup.SourceLine) bool { return l.Role == markup.Unclosed }); at >= 0 {
		c.refuse(at+1, "the code block that opens here is never closed")
	}
	return outline
}

// notes is one reading of a Markdown file with no Q: and A: labels.
type notes struct {
	collector
	lines   []string
	outline []markup.SourceLine
}

func hasTag(line string) bool {
	return strings.Contains(line, "flashcard") && flashcardsTag().MatchString(line)
}

// marksNotes reports whether a line shows a file to be notes, whatever its name.
func marksNotes(line string) bool {
	return hasTag(line) || strings.HasPrefix(line, "#") && asks(line) && !strings.Contains(line, "\t")
}

// readNotes reads a file both as Obsidian's cards and as a deck of headings, and keeps the better reading.
func (c *collector) readNotes(lines []string) {
	text, tagged := strings.Join(lines, "\n"), slices.ContainsFunc(lines, hasTag)
	outline := c.outline(lines)
	obsidian, headings := &notes{*c, lines, outline}, &notes{*c, lines, outline}
	obsidian.readObsidian()
	headings.readHeadings()
	c.err = cmp.Or(obsidian.err, headings.err)
	switch inline, headed := len(obsidian.deck.Cards), len(headings.deck.Cards); {
	case c.err != nil:
	case inline > 0 && (tagged || inline >= headed):
		*c = obsidian.collector
	case headed > 0 && !headings.isTable():
		*c = headings.collector
	case hasLabel(lines):
		c.readLabelled(lines)
	case headings.isTable():
		c.readTable(text)
	default:
		*c = headings.collector
	}
}

// isTable reports whether the cards are the rows of a table, and not the sections that hold it.
func (n *notes) isTable() bool {
	sections := 0
	for _, card := range n.deck.Cards {
		if !strings.HasPrefix(card.Back, "|") || asks(card.Front) {
			sections++
		}
	}
	at := slices.IndexFunc(n.lines, func(line string) bool { return strings.HasPrefix(line, "|") })
	return at >= 0 && (sections < 2 || slices.ContainsFunc(strings.Split(n.lines[at], "|"), func(name string) bool { return columnRole(name) == frontColumn }) && !asks(n.deck.Cards[0].Front))
}

func asks(title string) bool { return strings.HasSuffix(strings.TrimRight(title, "*_ "), "?") }

// questionLevel finds the level of the headings that are questions: that with
// most question marks, or else with most text straight beneath.
func (n *notes) questionLevel() int {
	var marks, bodies [7]int
	open := 0
	for i, line := range n.outline {
		switch {
		case line.Role == markup.Heading:
			open = line.Level
			if asks(line.Title) {
				marks[open]++
			}
		case open > 0 && line.Role != markup.Rule && strings.TrimSpace(n.lines[i]) != "":
			bodies[open]++
			open = 0
		}
	}
	return slices.MaxFunc([]int{6, 5, 4, 3, 2, 1}, func(a, b int) int { return cmp.Or(marks[a]-marks[b], bodies[a]-bodies[b]) })
}

// readHeadings makes a card of each heading and the text beneath it. A higher
// heading names a section, and a lower one is part of the answer.
func (n *notes) readHeadings() {
	n.report.Format = "Markdown headings"
	level := n.questionLevel()
	for i := 0; i < len(n.lines); {
		heading, end := n.outline[i], i+1
		opens := func(l markup.SourceLine) bool { return l.Role == markup.Heading && (l.Level <= level || asks(l.Title)) }
		for end < len(n.lines) && !opens(n.outline[end]) {
			end++
		}
		switch {
		case opens(heading) && (heading.Level >= level || asks(heading.Title)):
			n.addSection(i, end)
		case heading.Role == markup.Heading && n.deck.Title == "" && n.deck.Cards == nil:
			n.deck.Title = textfile.OneLine(heading.Title)
			fallthrough
		default:
			if at := slices.IndexFunc(n.lines[i+1:end], func(line string) bool { return strings.Trim(line, "-=*_ \t") != "" }); at >= 0 {
				n.note(i+at+2, "skipped: %s is under no question", excerpt(n.lines[i+at+1]))
			}
		}
		i = end
	}
}

func (n *notes) addSection(start, end int) {
	card := Card{Front: n.outline[start].Title, Markup: markup.Markdown, Line: start + 1}
	if m := readLabel(card.Front); m.role() == 'q' {
		card.Front = m.text
	}
	var body []string
	for i := start + 1; i < end; i++ {
		switch m := readLabel(n.lines[i]); {
		case n.outline[i].Role == markup.Fenced:
			body = append(body, n.lines[i])
		case n.lines[i] == "%":
			// What is above this line is more of the question.
			card.Front, body = paragraphs(card.Markup, card.Front, strings.Join(body, "\n")), nil
		case m.role() == 'a' && !m.small && strings.Join(body, "") == "":
			body = append(body, m.text)
		case m.namesScene():
			card.Scenes = append(card.Scenes, readSceneLink(m.text))
		case n.outline[i].Role != markup.Rule:
			body = append(body, n.lines[i])
		}
	}
	card.Back = strings.Join(body, "\n")
	if hasCloze(card.Front + card.Back) {
		card.Front, card.Back = paragraphs(card.Markup, card.Front, card.Back), ""
		n.addClozes(card)
	} else {
		n.add(card)
	}
}

var (
	flashcardsTag = lazy.Regexp(`(?:^|\s)#flashcards?\b\S*|^(?:tags:.*|\s*- )\bflashcards\b.*`)
	// bookkeeping is what Obsidian and its plugins write into a card: schedules and block names.
	bookkeeping = lazy.Regexp(`(?m)\s*<!--(?:SR|ID):.*?-->|\s+\^[\w-]{6,}$|\s#card\b`)
	colons      = lazy.Regexp(`::`)
	highlight   = lazy.Regexp(`==([^\s=](?:[^=\n]*[^\s=])?)==`)
	wikiLink    = lazy.Regexp(`(^|[^!\w\]])\[\[(?:[^\[\]|]*\|)?(\pL[^\[\]|]*)\]\]`)
)

// readObsidian reads the cards in each paragraph. Obsidian keeps them among notes, so other text is no mistake.
func (n *notes) readObsidian() {
	n.report.Format = "Obsidian"
	start := 0
	for i, line := range n.outline {
		blank := line.Role == markup.Words && strings.TrimSpace(n.lines[i]) == ""
		if blank || line.Role == markup.Rule || line.Role == markup.Heading && !line.Underlined {
			n.addParagraph(start, i)
			start = i + 1
		}
	}
	n.addParagraph(start, len(n.lines))
}

func (n *notes) addParagraph(start, end int) {
	side := func(lines ...string) string {
		text := bookkeeping().ReplaceAllString(flashcardsTag().ReplaceAllString(strings.Join(lines, "\n"), ""), "")
		return strings.TrimSpace(wikiLink().ReplaceAllString(text, "$1$2"))
	}
	card := func(at int, front, back string) Card {
		return Card{Front: front, Back: back, Markup: markup.Markdown, Line: at + 1}
	}
	for i := start; i < end; i++ {
		if mark := strings.TrimSpace(n.lines[i]); n.outline[i].Role == markup.Words && (mark == "?" || mark == "??") {
			n.addNote(card(start, side(n.lines[start:i]...), side(n.lines[i+1:end]...)), mark == "??")
			return
		}
	}
	var rest []string
	for i := start; i < end; i++ {
		line := n.lines[i]
		at := inProse(line, colons().FindAllStringIndex(line, -1))
		if n.outline[i].Role >= markup.Fence || len(at) == 0 || hasCloze(line) {
			rest = append(rest, line)
			continue
		}
		back, bothWays := strings.CutPrefix(line[at[0][1]:], ":")
		n.addNote(card(i, strings.TrimPrefix(side(line[:at[0][0]]), "- "), side(back)), bothWays)
	}
	text := side(rest...)
	text = numberDeletions(text, inProse(text, highlight().FindAllStringSubmatchIndex(text, maxDeletions+1)))
	if hasCloze(text) {
		n.addClozes(card(start, text, ""))
	}
}

// inProse keeps the matches that start outside maths and code.
func inProse(text string, matches [][]int) [][]int {
	if matches == nil {
		return nil
	}
	regions := markup.RegionCursor(markup.Regions(text, markup.Markdown))
	return slices.DeleteFunc(matches, func(at []int) bool { return regions.Covers(at[0]) })
}
