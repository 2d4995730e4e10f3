package talk

import (
	"slices"
	"strings"

	"carlo/lessons/course"
	"carlo/lessons/markup"
)

// FromLesson makes a slide of each page. A challenge becomes a question, which
// its solution answers, and the steps of a derivation come one at a time.
func FromLesson(lesson *course.Lesson, fits Fits) (Talk, error) {
	t := Talk{Title: lesson.Title, Slides: []Slide{{Title: lesson.Title, Text: lesson.Summary, Opens: true}}}
	for _, page := range lesson.Pages {
		slide, err := fromPage(page)
		if err != nil {
			return Talk{}, err
		}
		// A page that is too long for a slide comes a paragraph at a time, and scrolls.
		if _, err := fits(slide); err != nil {
			slide.Builds = append(paragraphBuilds(strings.TrimSpace(page.Text)), slide.Builds...)
		}
		t.Slides = append(t.Slides, slide)
	}
	return t, nil
}

func paragraphBuilds(text string) (builds []string) {
	for at := range len(text) {
		if strings.HasPrefix(text[at:], "\n\n") {
			builds = append(builds, text[:at])
		}
	}
	return builds
}

func fromPage(page course.Page) (s Slide, err error) {
	s = Slide{Title: page.Title, Text: strings.TrimSpace(page.Text), Pace: Normal}
	s.Card.Markup = markup.Prose
	for _, step := range page.Steps {
		s.Builds, s.Text = append(s.Builds, s.Text), s.Text+"\n\n"+strings.TrimSpace(step)
	}
	p := Plot{Spec: page.Spec(), Focus: page.Focus, Page: page, Algorithm: page.Slow || page.Step != nil}
	switch {
	case page.Predict != nil:
		s.Pace, p.Then, s.Card.Back = Quick, page.Predict.Then, page.Predict.Explain
		s.Choices, p.Hide = page.Predict.Choices, page.Predict.Hide
		if page.Predict.Readout != "" {
			p.Numbers = []string{page.Predict.Readout}
		}
	case page.Challenge != nil:
		s.Pace, p.Then, s.Card.Back = Quick, page.Challenge.Solution, page.Challenge.Explain
		for _, goal := range page.Challenge.Goals {
			p.Numbers = slices.Compact(append(p.Numbers, goal.Readout))
		}
	case page.Step != nil:
		s.Pace = Still
	case page.Slow:
		s.Pace = Slow
	case page.Quick:
		s.Pace = Quick
	}
	if page.Scene != "" {
		p.Scene, err = course.Scene(page.Scene)
		s.Plots = []Plot{p}
	}
	return s, err
}
