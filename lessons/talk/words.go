package talk

import (
	"slices"
	"strings"

	"carlo/lessons/markup"
)

// checkWords warns of what would be shown raw or would not fit, and loads the images.
func (d *draft) checkWords(fits Fits) {
	d.checkText(d.Title, markup.Markdown)
	for _, c := range d.Choices {
		d.checkText(c.Text, markup.Markdown)
	}
	for _, p := range d.Plots {
		d.checkText(p.Caption, markup.Markdown)
	}
	d.checkText(d.Text, markup.Prose)
	if d.card == "" {
		d.checkText(d.Card.Front, markup.Prose)
		d.checkText(d.Card.Back, markup.Prose)
	}
	warnings, err := fits(d.Slide)
	for _, w := range warnings {
		d.warn(d.lineOf(w.Source), w.Reason)
	}
	if err != nil {
		d.fault(d.Line, "%v", err)
	}
}

func (d *draft) checkText(text string, language markup.Language) {
	for _, fault := range markup.Faults(text, language) {
		if fault.Source == `\pause` {
			fault.Reason = `\pause works among a slide's words, and not in its title, question, choices or answer`
		}
		d.warn(d.lineOf(fault.Source), fault.Reason)
	}
	for _, l := range markup.Parse(text, language) {
		for _, span := range l.Flat() {
			switch {
			case span.Image == "":
			case l.Alone().Image == "" || language != markup.Prose:
				d.fault(d.lineOf(span.Image), "the image %s needs a line of its own, with an empty line above it", span.Image)
			default:
				d.loadImage(d.lineOf(span.Image), span.Image)
			}
		}
	}
}

// lineOf finds the first line of the slide's words that holds some text, outside code if it can.
func (d *draft) lineOf(text string) int {
	holds := func(l line) bool { return strings.Contains(strings.ReplaceAll(l.text, "%20", " "), text) }
	at := slices.IndexFunc(d.written, func(l line) bool { return holds(l) && !l.fenced() && !strings.Contains(l.text, "`"+text) })
	if at < 0 {
		at = slices.IndexFunc(d.written, holds)
	}
	return d.written[max(at, 0)].number
}
