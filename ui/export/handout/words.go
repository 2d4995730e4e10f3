package handout

import (
	"fmt"
	"image"
	"slices"

	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/talk"
	"carlo/ui/canvas"
	"carlo/ui/mathtext"
)

// passage is a block of words in one colour, or an image.
type passage struct {
	lines []markup.Line
	role  frame.Role
	image image.Image
}

func (w writer) passages(slide talk.Slide) (passages []passage) {
	add := func(role frame.Role, lines []markup.Line) {
		for block := range markup.Blocks(lines) {
			passages = append(passages, passage{block, role, w.talk.Images[block[0].Alone().Image]})
		}
	}
	// apart gives lines a space above them.
	apart := func(lines []markup.Line) []markup.Line {
		if lines == nil || passages == nil {
			return lines
		}
		return slices.Insert(lines, 0, markup.Line{})
	}
	add(frame.Plain, markup.Parse(slide.Text, markup.Prose))
	add(frame.Plain, apart(markup.InBold(markup.Parse(slide.Card.Front, slide.Card.Markup))))
	for i, c := range slide.Choices {
		lines, role, lead := markup.Parse(c.Text, markup.Markdown), frame.Plain, fmt.Sprintf("  %c ", 'A'+i)
		if w.answers && c.Right {
			role, lead = frame.Accepted, "✓"+lead[1:]
		}
		for j := range lines {
			lines[j].Lead, lead = lead+" ", markup.Hanging(lead)
		}
		add(role, lines)
	}
	if w.answers {
		add(frame.Accepted, apart(markup.Parse(slide.Card.Back, slide.Card.Markup)))
	}
	return passages
}

// measure returns the height of the words, with a least height for each image, and whether they are narrow enough.
func (w writer) measure(passages []passage, area canvas.Rect, size float64) (height float64, fits bool) {
	const imageLines = 9
	fits = true
	for _, p := range passages {
		if p.image != nil {
			height += imageLines * size
			continue
		}
		box := mathtext.Prose(p.lines, area.Size().X/size)
		height, fits = height+box.Height()*size, fits && box.Width*size <= area.Size().X+1
	}
	return height, fits
}

// words sets passages at the largest size, up to the one given, at which they fit. It returns where they end.
func (w writer) words(passages []passage, area canvas.Rect, size float64) float64 {
	for ; size > smallestWords; size *= 0.95 {
		if height, fits := w.measure(passages, area, size); fits && height <= area.Size().Y {
			break
		}
	}
	text := slices.DeleteFunc(slices.Clone(passages), func(p passage) bool { return p.image != nil })
	textHeight, _ := w.measure(text, area, size)
	at := area.Min
	for _, p := range passages {
		if p.image == nil {
			box := mathtext.Prose(p.lines, area.Size().X/size)
			box.Draw(w, at, size, w.ink(p.role))
			at.Y += box.Height() * size
			continue
		}
		own := canvas.Pt(float64(p.image.Bounds().Dx()), float64(p.image.Bounds().Dy()))
		shown := own.Mul(min(1.5, area.Size().X/own.X, max(area.Size().Y-textHeight, 1)/float64(len(passages)-len(text))/own.Y))
		w.Image(p.image, canvas.Around(canvas.Pt(area.Middle().X, at.Y+shown.Y/2), shown))
		at.Y += shown.Y
	}
	return at.Y
}
