// Package talk reads a lecturer's slides from Markdown, and makes slides of a lesson.
package talk

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"carlo/assets"
	"carlo/lessons/course"
	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/quiz/deck"
	"carlo/lessons/scene"
)

// Talk is a run of slides, of which every scene is known to open.
type Talk struct {
	Title  string
	Slides []Slide
	// Images holds the slides' pictures, by their address in the Markdown.
	Images map[string]image.Image
	// Warnings name what will be shown, but not as its writer meant.
	Warnings []Problem
	// Files are those that the talk was read from, its own first. A built-in talk has none.
	Files []string
}

// Slide is a title and a few words, with or without scenes. It may ask the room something.
type Slide struct {
	// Line is where the slide starts in its file.
	Line int
	// Title and the choices are phrases of markup.Markdown. Text and Notes, which are the speaker's, are markup.Prose.
	Title, Text, Notes string
	// Opens is set for a slide that opens the talk, or a part of it.
	Opens bool
	// Builds are the text as far as each pause.
	Builds []string

	// Plots stand side by side, and play at one Pace.
	Plots []Plot
	Pace  Pace

	// Card is the slide's question, unless Text is, and its answer.
	Card    deck.Card
	Choices []course.Choice
	// AsksAfter puts the question over the finished run.
	AsksAfter bool
}

// mostPlots is how many scenes a slide may show.
const mostPlots = 2

// Plot is a scene as a slide shows it.
type Plot struct {
	Scene *scene.Scene
	Spec  scene.Spec
	Crop  frame.Crop
	// Caption tells one plot from the other.
	Caption string
	// Focus is the control that the arrow keys change: "M", or "proposal.2".
	Focus string
	// Numbers names the readouts to show. With none, the scene's first few are.
	Numbers   []string
	Algorithm bool
	// Then, and ThenN if it is not 0, change the scene for the reveal.
	Then  scene.Settings
	ThenN int64
	// Page is the lesson's page that the slide was made from, if any, and Hide that of its prediction.
	Page course.Page
	Hide course.Hide
}

// Pace is how a slide's scene plays.
type Pace string

const (
	Normal Pace = "normal" // a line at a time, then faster
	Slow   Pace = "slow"   // a line at a time throughout
	Quick  Pace = "quick"  // with no slow start
	Still  Pace = "still"  // not at all
)

// Asks reports whether the slide stops on a question before it reveals the answer.
func (s Slide) Asks() bool { return s.Card.Back != "" || len(s.Choices) > 0 || s.Changes() }

// Changes reports whether the reveal runs another experiment than the slide opens with.
func (s Slide) Changes() bool { return slices.ContainsFunc(s.Plots, Plot.Changes) }

// Changes reports whether the reveal changes this scene.
func (p Plot) Changes() bool { return len(p.Then) > 0 || p.ThenN > 0 }

// Experiment returns the spec that settles the slide's question.
func (p Plot) Experiment() scene.Spec {
	spec := p.Spec.With(p.Then...)
	spec.N, spec.Paused, spec.Step = cmp.Or(p.ThenN, spec.N), false, 0
	return spec
}

// OpensFinished reports whether a plot opens where it comes to rest. A change is predicted from the finished picture of what went before.
func (s Slide) OpensFinished(p Plot) bool {
	return !p.Spec.Paused && (s.Changes() || s.AsksAfter || s.Pace == Still && !s.Asks())
}

// Heading is the slide's title, or else that of its scene.
func (s Slide) Heading() string {
	if s.Title == "" && s.Plots != nil {
		return s.Plots[0].Scene.Text().Title
	}
	return s.Title
}

// Label is the line over one of two plots: its caption, or else how it differs from the other.
func (s Slide) Label(p Plot, shown scene.Spec) string {
	if len(s.Plots) < 2 || p.Caption != "" {
		return markup.Plain(p.Caption, markup.Markdown)
	}
	first, second := s.Plots[0], s.Plots[1]
	if first.Scene != second.Scene {
		return p.Scene.Text().Title
	}
	var parts []string
	for _, param := range p.Scene.Params {
		value := func(spec scene.Spec) string { return p.Scene.Value(spec.Set, param.Name) }
		if value(first.Spec) != value(second.Spec) || value(first.Experiment()) != value(second.Experiment()) {
			parts = append(parts, param.Name+" = "+value(shown))
		}
	}
	if first.Spec.Seed != second.Spec.Seed {
		parts = append(parts, fmt.Sprint("seed ", shown.Seed))
	}
	return textfile.OneLine(strings.Join(parts, ", "))
}

// usualNumbers is how many readouts show on a slide that names none.
const usualNumbers = 3

// Shown returns what a slide shows of a plot's frame, while its question is open or not.
func (s Slide) Shown(p Plot, f frame.Frame, asking bool) frame.Frame {
	if asking {
		f, p.Page.Plot = s.Withhold(p, f), ""
	}
	f = p.Page.Arrange(f)
	readouts := slices.DeleteFunc(slices.Clone(f.Readouts), func(r frame.Readout) bool { return r.Detail || p.Numbers != nil })
	readouts = readouts[:min(len(readouts), usualNumbers+1-len(s.Plots))]
	for _, name := range p.Numbers {
		if r, ok := f.Readout(name); ok {
			readouts = append(readouts, r)
		}
	}
	f.Readouts = readouts
	if !p.Algorithm {
		f.Algorithm = nil
	}
	return p.Crop.Apply(f)
}

// Withhold takes from a plot's frame whatever would answer the slide's question.
func (s Slide) Withhold(p Plot, f frame.Frame) frame.Frame {
	f.Panels = p.Hide.Visible(f.Panels)
	if s.Changes() {
		return f
	}
	shown := course.Unanswered(f)
	// What the slide asks for by name is shown.
	if s.AsksAfter || p.Crop.Panel > 0 {
		shown.Panels = f.Panels
	}
	if s.AsksAfter && p.Numbers != nil {
		shown.Readouts = f.Readouts
	}
	return shown
}

// Names lists the built-in talks.
func Names() []string {
	names, _ := fs.Glob(assets.Files, "talks/*.md") // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".md")
	}
	return names
}

// Builtin returns the Markdown of a built-in talk, named in any letter case.
func Builtin(name string) (source string, found bool) {
	data, err := assets.Files.ReadFile("talks/" + strings.ToLower(name) + ".md")
	return string(data), err == nil
}
