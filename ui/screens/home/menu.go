package home

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/fit"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/screens/lesson"
)

// progress is what the store knows of the student.
type progress struct {
	pages  map[store.Place]store.Page
	resume store.Place
	cards  review.Stats
	due    []*review.Card
}

func (s *Screen) load() tea.Cmd {
	return func() tea.Msg {
		s.store.Settle()
		resume, _ := s.store.Resume()
		pages, cards, now := s.store.Pages(), review.Daily(s.store), time.Now()
		return progress{pages, resume, cards.Standing(now), cards.DueCards(now)}
	}
}

func (s *Screen) allEntries() []entry {
	var entries []entry
	if e, ok := s.resumeEntry(); ok {
		entries = append(entries, e)
	}
	var taught, further []entry
	for i, l := range course.Lessons() {
		if e := s.lessonEntry(l, ""); l.Beyond {
			further = append(further, e)
		} else {
			e.number = i + 1
			taught = append(taught, e)
		}
	}
	further = append(further, entry{name: "Fit a model", open: NewGallery, scene: fit.Scene,
		about: "Classic models, each fitted as you watch. Save one, change its priors or its data, and it is your own."})
	taught[0].heading, further[0].heading = "learn", "go further"
	return slices.Concat(entries, taught, further, s.reviseEntries())
}

func (s *Screen) lessonEntry(l *course.Lesson, pageID string) entry {
	e := entry{name: l.Title, about: l.Summary, lesson: l, role: frame.Muted,
		open: func() screen.Screen { return lesson.New(l, pageID, s.store) }}
	e.scene, _ = course.Scene(l.Preview)
	seen := 0
	for _, page := range l.Pages {
		if s.progress.pages[store.Place{Lesson: l.ID, Page: page.ID}].Seen {
			seen++
		}
	}
	if seen > 0 && seen == len(l.Pages) {
		e.state, e.role = "✓", frame.Accepted
	} else if seen > 0 {
		e.state = fmt.Sprintf("%d%%", 100*seen/len(l.Pages))
	}
	return e
}

func (s *Screen) resumeEntry() (entry, bool) {
	at := s.progress.resume
	l, ok := course.FindLesson(at.Lesson)
	if !ok {
		return entry{}, false
	}
	i := slices.IndexFunc(l.Pages, func(p course.Page) bool { return p.ID == at.Page })
	if i < 0 {
		return entry{}, false
	}
	e := s.lessonEntry(l, at.Page)
	e.name, e.about = "Resume", fmt.Sprintf("%s, page %d: %s.", l.Title, i+1, l.Pages[i].Title)
	e.state, e.role = fmt.Sprintf("%s, page %d", l.ID, i+1), frame.Estimate
	return e, true
}
