package deck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
	"carlo/lessons/markup"
)

// cloze is a text with deletions, or a part of one.
type cloze struct {
	// text is set in a part that is plain text; the rest in a deletion.
	text    string
	numbers []int
	parts   []cloze
	hint    string
	// inProse is false within maths, code or literal text, where a tag cannot mark the answer.
	inProse bool
}

var errUnclosedCloze = errors.New("a {{c…:: deletion is never closed")

// clozeOpening matches "{{c1::" or "{{c1,3::".
var clozeOpening = lazy.Regexp(`\{\{[cC](\d{1,9}(?:,\d{1,9})*)::`)

func hasCloze(text string) bool {
	return strings.Contains(text, "{{") && clozeOpening().MatchString(text)
}

// readCloze reads Anki's {{c1::answer::hint}} in note.Front, or notes why it gives no cards.
// Braces are counted, so that the }} of a formula does not end a deletion; if they
// don't balance, the first }} does, as in Anki.
func (c *collector) readCloze(note Card) (cloze, bool) {
	counting := clozeParser{text: note.Front, openings: map[int]string{}, regions: markup.Regions(note.Front, note.Markup), countBraces: true}
	if note.Markup == markup.Literal {
		counting.regions = []markup.Region{{End: len(note.Front)}}
	}
	for _, at := range clozeOpening().FindAllStringSubmatchIndex(note.Front, maxDeletions+1) {
		counting.openings[at[0]] = note.Front[at[2]:at[3]]
	}
	asAnki := counting
	asAnki.countBraces = false
	text, err := counting.parse(0)
	if errors.Is(err, errUnclosedCloze) {
		text, err = asAnki.parse(0)
	}
	if strings.Contains(note.Front, "::image-occlusion:") {
		err = errors.New("it hides parts of a picture")
	} else if len(text.allNumbers(nil)) > maxDeletions {
		err = fmt.Errorf("more than the limit of %d deletions", maxDeletions)
	}
	if err != nil {
		c.note(note.Line, "skipped %s: %v", excerpt(note.Front), err)
	}
	return text, err == nil
}

type clozeParser struct {
	text string
	at   int
	// openings holds the list of numbers of the deletion that opens at each offset.
	openings    map[int]string
	regions     markup.RegionCursor
	countBraces bool
}

// parse reads to the end of the deletion that is open, or at depth 0 of the text.
func (p *clozeParser) parse(depth int) (cloze, error) {
	if depth > maxNesting {
		return cloze{}, fmt.Errorf("deletions nest deeper than the limit of %d", maxNesting)
	}
	var c cloze
	start, braces, hintAt := p.at, 0, -1
	for p.at < len(p.text) {
		rest := p.text[p.at:]
		switch list := p.openings[p.at]; {
		case list != "":
			c.parts = append(c.parts, cloze{text: p.text[start:p.at]})
			inProse := !p.regions.Covers(p.at)
			p.at += len("{{c::") + len(list)
			inner, err := p.parse(depth + 1)
			if err != nil {
				return cloze{}, err
			}
			inner.inProse = inProse
			for digits := range strings.SplitSeq(list, ",") {
				number, _ := strconv.Atoi(digits)
				inner.numbers = append(inner.numbers, number)
			}
			c.parts, start, hintAt = append(c.parts, inner), p.at, -1
			continue
		case depth == 0:
		case braces == 0 && strings.HasPrefix(rest, "}}"):
			end := p.at
			if hintAt >= 0 {
				end, c.hint = hintAt, p.text[hintAt+2:p.at]
			}
			c.parts = append(c.parts, cloze{text: p.text[start:end]})
			p.at += 2
			return c, nil
		case braces == 0 && hintAt < 0 && strings.HasPrefix(rest, "::"):
			hintAt = p.at
		case !p.countBraces:
		case strings.HasPrefix(rest, `\{`), strings.HasPrefix(rest, `\}`), strings.HasPrefix(rest, `\\`):
			p.at++
		case rest[0] == '{':
			braces++
		case rest[0] == '}' && braces > 0:
			braces--
		}
		p.at++
	}
	if depth > 0 {
		return cloze{}, errUnclosedCloze
	}
	c.parts = append(c.parts, cloze{text: p.text[start:]})
	return c, nil
}

// allNumbers appends the number of every deletion.
func (c cloze) allNumbers(numbers []int) []int {
	for _, part := range c.parts {
		numbers = part.allNumbers(numbers)
	}
	return append(numbers, c.numbers...)
}

// side gives the text of card number: its deletions are gaps, or are revealed in bold.
func (c cloze) side(number int, revealed bool) string {
	var text strings.Builder
	c.write(&text, number, revealed)
	return text.String()
}

func (c cloze) write(text *strings.Builder, number int, revealed bool) {
	asked := slices.Contains(c.numbers, number)
	// In x^{{c1::2n}} the braces serve the script too.
	if before := text.String(); c.numbers != nil && !c.inProse && (strings.HasSuffix(before, "^") || strings.HasSuffix(before, "_")) {
		text.WriteString("{")
		defer text.WriteString("}")
	}
	switch {
	case asked && !revealed:
		text.WriteString("[" + cmp.Or(c.hint, "…") + "]")
		return
	case asked && c.inProse:
		text.WriteString("<b>")
		defer text.WriteString("</b>")
	}
	text.WriteString(c.text)
	for _, part := range c.parts {
		part.write(text, number, revealed)
	}
}

// addClozes adds a card for each number deleted in note.Front. note.Back is
// extra text for every answer.
func (c *collector) addClozes(note Card) {
	text, ok := c.readCloze(note)
	if !ok {
		return
	}
	numbers := text.allNumbers(nil)
	if len(numbers) == 0 {
		c.note(note.Line, "skipped: nothing is [deleted] in %s", excerpt(note.Front))
	}
	slices.Sort(numbers)
	note.NoteID = c.nextNote()
	for _, number := range slices.Compact(numbers) {
		if c.err != nil {
			return
		}
		card := note
		card.GUID = cardGUID(note.GUID, number)
		card.Front, card.Back = text.side(number, false), paragraphs(note.Markup, text.side(number, true), note.Back)
		c.add(card)
	}
}

// numberDeletions rewrites stretches of a text as Anki's {{cN::deletion}}. Each
// has four offsets: its two ends with its marks, and without.
func numberDeletions(text string, stretches [][]int) string {
	var out strings.Builder
	copied := 0
	for i, at := range stretches {
		fmt.Fprintf(&out, "%s{{c%d::%s}}", text[copied:at[0]], i+1, text[at[2]:at[3]])
		copied = at[1]
	}
	return out.String() + text[copied:]
}

// brackets finds each [deletion] of a C: line. Brackets in maths, code and links, and those of E[X], are none.
func brackets(text string) (stretches [][]int) {
	regions := markup.RegionCursor(markup.Regions(text, markup.Markdown))
	open, depth := 0, 0
	for at := range len(text) {
		switch {
		case text[at] != '[' && text[at] != ']' || regions.Covers(at) || strings.HasSuffix(text[:at], `\`):
		case text[at] == '[':
			depth++
			if depth == 1 {
				open = at
			}
		case depth > 0:
			depth--
			if depth == 0 && isDeletion(text[:open], text[open+1:at], text[at+1:]) {
				stretches = append(stretches, []int{open, at + 1, open + 1, at})
			}
		}
	}
	return stretches
}

func isDeletion(before, inside, after string) bool {
	word := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	operator := slices.Contains([]string{"E", "𝔼", "P", "Pr", "U", "V", "Var", "Cov"}, word)
	link := strings.HasSuffix(before, "!") && strings.HasPrefix(after, "(") || strings.HasPrefix(after, "(http")
	return !operator && !link && strings.TrimSpace(inside) != ""
}
