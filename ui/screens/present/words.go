package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/markup/tex"
	"carlo/lessons/talk"
	"carlo/ui/app/screen"
	"carlo/ui/mathtext"
	"carlo/ui/pixel"
	"carlo/ui/theme"
	"carlo/ui/view/cardtext"
)

// The longest lines of any slide, and the usual and the longest of one that is words alone.
const measure, posterWidth, widestPoster = 120, 76, 90

// What an 80×24 window has room for.
const (
	sceneWidth            = 78
	sceneRows, posterRows = 8, 19
)

// Fits is talk.Fits for an 80×24 window.
func Fits(slide talk.Slide) (warnings []tex.Fault, err error) {
	p, most, kind := passages{cardtext.Setter{Theme: theme.Text(theme.Braille), Width: posterWidth}, slide}, posterRows, "a slide"
	if slide.Plots != nil {
		p.Width, most, kind = sceneWidth, sceneRows, "a slide with a scene"
	}
	if size := ansi.StringWidth(phrase(slide.Heading())); size > posterWidth {
		return nil, fmt.Errorf("this title is %d characters long, and there is room for %d", size, posterWidth)
	}
	const tooMany = "these words take %d lines of an 80×24 window, and %s has room for %d: "
	if rows := p.with(cardtext.Flat).rows(); rows > most {
		return nil, fmt.Errorf(tooMany+"shorten them, or make two slides", rows, kind, most)
	}
	if rows := p.rows(); rows > most {
		warnings = append(warnings, tex.Fault{Reason: fmt.Sprintf(tooMany+"its formulas would be flattened to one line each", rows, kind, most)})
	}
	for _, line := range slices.Concat(markup.Parse(slide.Text, markup.Prose), markup.Parse(slide.Card.Front, slide.Card.Markup), markup.Parse(slide.Card.Back, slide.Card.Markup)) {
		alone, width := line.Alone(), p.Width-ansi.StringWidth(line.Lead)
		if alone.Code && ansi.StringWidth(alone.Text) > width {
			warnings = append(warnings, tex.Fault{Source: strings.TrimSpace(alone.Text), Reason: fmt.Sprintf("this code would wrap: 80 columns have room for %d characters", width)})
		}
		if _, fits := mathtext.Cells(alone.TeX, width, false); alone.Display && !fits && !tex.IsList(alone.TeX) {
			first, _, _ := strings.Cut(alone.TeX, "\n")
			warnings = append(warnings, tex.Fault{Source: first, Reason: "this formula is too wide for 80 columns, and would be flattened: break it with \\\\"})
		}
	}
	return warnings, nil
}

func phrase(text string) string { return textfile.OneLine(markup.Plain(text, markup.Markdown)) }

// name is a slide's heading, or else its first words.
func name(slide talk.Slide) string {
	return cmp.Or(phrase(slide.Heading()), textfile.OneLine(markup.Plain(cmp.Or(slide.Text, slide.Card.Front), markup.Prose)))
}

// passages writes a slide's text, and its question or answer.
type passages struct {
	cardtext.Setter
	slide talk.Slide
}

func (p passages) with(formulas cardtext.Formulas) passages {
	p.Formulas = formulas
	return p
}

// rows is the room that the words take, before the reveal or after.
func (p passages) rows() int {
	// Only the number of lines is wanted, so a picture's place is not kept.
	if t := *p.Theme; t.Pixels != nil {
		t.Pixels, p.Theme = &pixel.Page{Cell: t.Pixels.Cell}, &t
	}
	last := len(p.slide.Builds)
	if p.slide.Asks() {
		return max(len(p.write(last, false)), len(p.write(last, true)))
	}
	return len(p.write(last, false))
}

// within writes the words as far as a build. They take the same room at every
// step, so that nothing moves. If that is more than there is, displayed formulas
// are made flatter where that is enough, and else the latest lines are shown.
func (p passages) within(most, build int, revealed bool) []string {
	p.ImageRows = 1
	rows := p.rows()
	for _, flatter := range []passages{p.with(cardtext.Stacked), p.with(cardtext.Flat)} {
		if rows > most && flatter.rows() <= most {
			p, rows = flatter, flatter.rows()
		}
	}
	// Images share the room that the words leave. A second row for each says how many there are.
	if len(p.Images) > 0 && rows < most {
		p.ImageRows = 2
		p.ImageRows = 1 + (most-rows)/max(p.rows()-rows, 1)
		rows = p.rows()
	}
	written, lines := p.write(build, revealed), make([]string, max(0, min(rows, most)))
	copy(lines, written[max(0, len(written)-len(lines)):])
	return lines
}

func (p passages) write(build int, revealed bool) (lines []string) {
	slide, overPlot := p.slide, p.slide.Plots != nil
	if build < len(slide.Builds) {
		return p.Prose(slide.Builds[build], markup.Prose)
	}
	add := func(passage []string) {
		if !overPlot && lines != nil && passage != nil {
			lines = append(lines, "")
		}
		lines = append(lines, passage...)
	}
	// Over a plot there is room for the question or its answer, and not for both.
	replaced := revealed && overPlot && slide.Card.Back != ""
	if !replaced {
		strong := p.Setter
		strong.Strong = true
		add(p.Prose(slide.Text, markup.Prose))
		add(strong.Prose(slide.Card.Front, slide.Card.Markup))
	}
	add(p.choices(revealed))
	if revealed {
		add(p.Prose(slide.Card.Back, slide.Card.Markup))
	}
	if replaced {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	return lines
}

// choices letters the answers on offer, so that a room can call one out. Over a plot, short ones share a line.
func (p passages) choices(revealed bool) (lines []string) {
	t, overPlot := p.Theme, p.slide.Plots != nil
	for i, c := range p.slide.Choices {
		if revealed && overPlot && !c.Right {
			continue
		}
		letter := string(rune('A' + i))
		lead, paint := t.Strong(frame.Estimate, "  "+letter), func(text string) string { return text }
		switch {
		case revealed && c.Right:
			lead, paint = t.Strong(frame.Accepted, "✓ "+letter), func(text string) string { return t.Strong(frame.Accepted, text) }
		case revealed:
			lead, paint = t.Muted("  "+letter), t.Muted
		}
		for _, line := range screen.Wrap(markup.Plain(c.Text, markup.Markdown), p.Width-5) {
			lines, lead = append(lines, lead+"  "+paint(line)), "   "
		}
	}
	if row := strings.Join(lines, "   "); overPlot && len(lines) > 1 && ansi.StringWidth(row) <= p.Width {
		return []string{row}
	}
	return lines
}
