package talk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"carlo/lessons/data/textfile"
	"carlo/lessons/markup/tex"
)

// The limits of a talk's file.
const (
	MostBytes  = 256 << 10
	MostSlides = 200
	mostLine   = 5000 // characters
	mostLines  = 200  // of one slide
	mostFaults = 100
)

// Fits says what of a slide cannot be shown as it is meant, and why it cannot be shown at all, if it cannot.
type Fits func(Slide) (warnings []tex.Fault, err error)

// Load reads and checks a talk's file. Faults in it come as *Problems.
func Load(ctx context.Context, path string, fits Fits) (Talk, error) {
	source, err := textfile.Read(path, MostBytes)
	if err != nil {
		return Talk{}, err
	}
	t, err := Read(ctx, path, source, fits)
	t.Files = slices.Insert(t.Files, 0, path)
	return t, err
}

// Read is Load for text that is already in hand. Even with an error, the talk has its Files.
func Read(ctx context.Context, path, source string, fits Fits) (Talk, error) {
	r := &reader{dir: filepath.Dir(path), Talk: Talk{Images: map[string]image.Image{}}}
	sections := r.split(source)
	if len(sections) > MostSlides {
		r.fault(sections[MostSlides].heading.number, "a talk has at most %d slides", MostSlides)
		sections = nil
	}
	for _, section := range sections {
		if len(section.body) > mostLines {
			r.fault(section.heading.number, "this slide has too many lines: the limit is %d", mostLines)
			continue
		}
		slide := r.slide(ctx, section, fits)
		if err := ctx.Err(); err != nil {
			return Talk{}, err
		}
		r.Title, r.Slides = cmp.Or(r.Title, slide.Title), append(r.Slides, slide)
	}
	r.Warnings = inOrder(r.Warnings)
	switch {
	case r.faults != nil:
		return Talk{Files: r.Files}, &Problems{textfile.OneLine(path), inOrder(append(r.faults, r.Warnings...))}
	case r.Slides == nil:
		return Talk{}, textfile.Named(path, errors.New("there are no slides: start one with a heading, such as `# Title`"))
	}
	return r.Talk, nil
}

// reader gathers a file's faults, so that all are told at once.
type reader struct {
	Talk
	dir    string
	faults []Problem
	// sentences are the lines, such as "n: the sample size", that may not be meant as keys.
	sentences []int
	// megapixels counts those of the images so far.
	megapixels float64
}

func (r *reader) fault(line int, format string, args ...any) {
	if slices.Contains(r.sentences, line) {
		format += " (to show this line as words, start it with a backslash)"
	}
	r.faults = append(r.faults, Problem{line, fmt.Sprintf(format, args...)})
}

func (r *reader) warn(line int, text string) { r.Warnings = append(r.Warnings, Problem{line, text}) }

// inOrder sorts problems by line, and keeps the first of them, each once.
func inOrder(all []Problem) (problems []Problem) {
	slices.SortStableFunc(all, func(a, b Problem) int { return a.Line - b.Line })
	for _, p := range all {
		p.Text = strings.TrimSpace(textfile.Plain(p.Text))
		switch {
		case slices.Contains(problems, p):
		case len(problems) == mostFaults:
			return append(problems, Problem{p.Line, fmt.Sprintf("there are more than %d faults: is this a talk?", mostFaults)})
		default:
			problems = append(problems, p)
		}
	}
	return problems
}

// Problem is a fault at one line of a talk's file.
type Problem struct {
	Line int
	Text string
}

func (p Problem) String() string { return fmt.Sprintf("line %d: %s", p.Line, p.Text) }

// Problems are all the faults of a file, in order.
type Problems struct {
	File string
	List []Problem
}

func (p *Problems) Error() string {
	lines := []string{p.File + " cannot be presented:"}
	for _, problem := range p.List {
		lines = append(lines, "  "+problem.String())
	}
	return strings.Join(lines, "\n")
}
