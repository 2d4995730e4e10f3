// Package handout writes a talk as a PDF, with a page for each slide.
package handout

import (
	"context"
	"fmt"
	"image/color"
	"io"
	"slices"
	"strconv"

	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/scene"
	"carlo/lessons/talk"
	"carlo/ui/canvas"
	"carlo/ui/chart"
	"carlo/ui/mathtext"
	"carlo/ui/theme"
)

// The page, its margin and its sizes of type, in points.
const (
	pageWidth, pageHeight, margin                 = 960, 540, 36
	openingSize, titleSize, wordsSize, besideSize = 36, 27, 22, 18
	numberSize, plotLine, footSize, smallestWords = 14, 18, 10, 3
)

type writer struct {
	*canvas.PDF
	talk    talk.Talk
	answers bool
	palette theme.Palette
}

// Write writes each slide as it ends, or with no answers as it stands while its question is open. The speaker's notes are left out.
func Write(ctx context.Context, out io.Writer, t talk.Talk, answers bool) error {
	w := writer{canvas.NewPDF(markup.Plain(t.Title, markup.Markdown), canvas.Pt(pageWidth, pageHeight)), t, answers, theme.LightPalette}
	w.palette.Paper = color.RGBA{0xff, 0xff, 0xff, 0xff}
	for i, slide := range t.Slides {
		figures, err := w.figures(ctx, slide)
		if err != nil {
			return fmt.Errorf("slide %d: %w", i+1, err)
		}
		w.page(i+1, slide, figures)
	}
	return w.Encode(out)
}

// figure is a plot at the moment that its page shows.
type figure struct {
	frame.Frame
	label string
	// commands open the scene as the slide does, and then as its reveal does.
	commands []scene.Spec
}

func (w writer) figures(ctx context.Context, slide talk.Slide) (figures []figure, err error) {
	asking := slide.Asks() && !w.answers
	for _, p := range slide.Plots {
		spec, commands := p.Spec, []scene.Spec{p.Spec}
		if slide.Asks() && w.answers {
			spec = p.Experiment()
		}
		if p.Changes() && w.answers {
			commands = append(commands, spec)
		}
		instance, err := p.Scene.Open(spec)
		if err != nil {
			return nil, err
		}
		step := instance.Still()
		if asking && !slide.OpensFinished(p) && !spec.Paused {
			step = 0
		}
		f, err := instance.Frame(ctx, step)
		if err != nil {
			return nil, err
		}
		figures = append(figures, figure{slide.Shown(p, f, asking), slide.Label(p, spec), commands})
	}
	return figures, ctx.Err()
}

func (w writer) page(number int, slide talk.Slide, figures []figure) {
	w.AddPage()
	area := canvas.Box(margin, 0.7*margin, pageWidth-margin, pageHeight-0.5*margin)
	area.Max.Y = w.foot(number, figures, area) - 6
	w.Bookmark(markup.Plain(slide.Heading(), markup.Markdown))

	size, passages := float64(titleSize), w.passages(slide)
	if slide.Opens && figures == nil {
		size = openingSize
		height, _ := w.measure(passages, area, wordsSize)
		area.Min.Y += max(0, area.Size().Y-height-3*openingSize) / 3
	}
	title := mathtext.Title(slide.Heading(), 1e9)
	size = min(size, area.Size().X/title.Width)
	title.Draw(w, area.Min, size, w.ink(theme.Accent))
	area.Min.Y += title.Height()*size + 8
	if figures == nil {
		w.words(passages, area.Grow(0, -10), wordsSize)
		return
	}
	// Many words stand beside the plot, where a few stand over it.
	over := area
	over.Max.Y = area.Min.Y + 0.4*area.Size().Y
	if height, fits := w.measure(passages, over, besideSize); len(figures) > 1 || fits && height <= over.Size().Y {
		area.Min.Y = w.words(passages, over, besideSize) + 8
	} else {
		beside := area
		beside.Max.X = area.Min.X + 0.4*area.Size().X
		if height, _ := w.measure(passages, beside, numberSize); height > beside.Size().Y {
			beside.Max.X = area.Min.X + 0.6*area.Size().X
		}
		w.words(passages, beside, besideSize)
		area.Min.X = beside.Max.X + margin/2
	}
	w.plots(figures, area)
}

// foot writes the page's number and the commands, and returns their top.
func (w writer) foot(number int, figures []figure, area canvas.Rect) float64 {
	const commandWidth = 150
	var commands []markup.Line
	for _, f := range figures {
		for _, spec := range f.commands {
			for _, line := range spec.CommandLines(commandWidth) {
				commands = append(commands, markup.Line{Spans: []markup.Span{{Text: line, Code: true}}})
			}
		}
	}
	font, box := canvas.Font{Face: canvas.Regular, Size: footSize}, mathtext.Prose(commands, 1e9)
	w.Text(strconv.Itoa(number), font, canvas.Pt(area.Max.X-font.Width(strconv.Itoa(number)), area.Max.Y-0.4*footSize), w.ink(frame.Muted))
	size := min(footSize, area.Size().Y/4/box.Height())
	top := area.Max.Y - max(box.Height()*size, footSize)
	box.Draw(w, canvas.Pt(area.Min.X, top), size, w.ink(frame.Muted))
	return top
}

func (w writer) ink(role frame.Role) color.NRGBA { return canvas.Ink(w.palette.Ink[role], 1) }

// plots draws figures side by side, each over its numbers and warnings.
func (w writer) plots(figures []figure, area canvas.Rect) {
	width := (area.Size().X - margin*float64(len(figures)-1)) / float64(len(figures))
	numbers, warnings, below := make([]mathtext.Box, len(figures)), make([]mathtext.Box, len(figures)), 0.0
	for i, f := range figures {
		numbers[i] = mathtext.Prose(numberLines(f.Readouts, width/numberSize), width/numberSize)
		if len(f.Warnings) > 0 {
			warnings[i] = mathtext.Prose([]markup.Line{{Lead: "▲ ", Spans: []markup.Span{{Text: f.Warnings[0].Text}}}}, width/numberSize)
		}
		below = max(below, (numbers[i].Height()+warnings[i].Height())*numberSize)
	}
	for i, f := range figures {
		left := area.Min.X + float64(i)*(width+margin)
		plot := canvas.Box(left, area.Min.Y, left+width, area.Max.Y-below)
		numbers[i].Draw(w, canvas.Pt(left, plot.Max.Y), numberSize, w.ink(frame.Plain))
		warnings[i].Draw(w, canvas.Pt(left, plot.Max.Y+numbers[i].Height()*numberSize), numberSize, w.ink(frame.Rejected))
		if len(figures) > 1 {
			font := canvas.Font{Face: canvas.Bold, Size: numberSize + 1}
			w.Text(canvas.Cut(f.label, width, font.Width), font, plot.Min.Add(canvas.Pt(0, font.Size)), w.ink(frame.Plain))
			plot.Min.Y += 1.5 * font.Size
		}
		if f.Algorithm != nil {
			plot.Max.X -= 0.28 * width
			w.words([]passage{{lines: algorithmLines(f.Algorithm)}}, canvas.Box(plot.Max.X+12, plot.Min.Y+plotLine, left+width, plot.Max.Y), numberSize)
		}
		rows := max(1, len(frame.Rows(f.Panels, false)))
		chart.Paint(w, w.palette, chart.Main(f.Panels), plot, min(plotLine, max(9, plot.Size().Y/6/float64(rows))))
	}
}

// numberLines writes readouts in a row, as many to a line as a width in ems has room for.
func numberLines(readouts []frame.Readout, width float64) (lines []markup.Line) {
	for _, r := range readouts {
		value, se, exact := r.Texts()
		spans := []markup.Span{{Text: r.Label + " "}, {Text: value, Bold: true}}
		if se != "" {
			spans = append(spans, markup.Span{Text: " ± " + se})
		}
		if exact != "" {
			spans = append(spans, markup.Span{Text: " (exact " + exact + ")"})
		}
		if last := len(lines) - 1; last >= 0 {
			joined := slices.Concat(lines[last].Spans, []markup.Span{{Text: "        "}}, spans)
			if mathtext.Prose([]markup.Line{{Spans: joined}}, 1e9).Width <= width {
				lines[last].Spans = joined
				continue
			}
		}
		lines = append(lines, markup.Line{Spans: spans})
	}
	return lines
}

func algorithmLines(algorithm []frame.Line) (lines []markup.Line) {
	for i, l := range algorithm {
		lines = append(lines, markup.Line{Lead: strconv.Itoa(i+1) + ". ", Spans: []markup.Span{{Text: l.Text}}}, markup.Line{})
	}
	return lines
}
