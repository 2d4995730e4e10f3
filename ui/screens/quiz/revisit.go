package quiz

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/format"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/view/sheet"
)

// Retry asks the kinds of question with these IDs again, with fresh numbers.
func Retry(s *store.Store, kinds []string) screen.Screen {
	return NewPaper(s, Setting{Retry: kinds, Seed: FreshSeed()})
}

func retryItem(s *store.Store, kinds []string) sheet.Item {
	return sheet.Item{Text: "Retry what you missed", Note: format.Counted(len(kinds), "question") + ", with fresh numbers",
		Do: func() tea.Cmd { return screen.Push(Retry(s, kinds)) }}
}

// problemItems offers problems in linked parts, if the filter's lesson has any.
func problemItems(s *store.Store, filter question.Filter) []sheet.Item {
	already := filter.Sort == question.Linked
	filter.Sort = question.Linked
	if already || len(question.Kinds(filter)) == 0 {
		return nil
	}
	return []sheet.Item{{Text: "Work problems in parts", Note: "as sheets set them", Do: func() tea.Cmd { return screen.Push(Practice(s, filter)) }}}
}

// pageFor opens the page that teaches a question: the one that it names or that works
// an example of it, or else the first that shows its scene, or else the start of its lesson.
func pageFor(q question.Question) sheet.Item {
	lesson, _ := course.FindLesson(q.Lesson)
	i := slices.IndexFunc(lesson.Pages, func(p course.Page) bool {
		return p.ID == q.Page || slices.Contains(p.Works, strings.TrimPrefix(q.Kind, "calculate/"))
	})
	if i < 0 {
		i = max(slices.IndexFunc(lesson.Pages, func(p course.Page) bool { return p.Scene == q.Revisit.ID }), 0)
	}
	return PageItem(lesson, i)
}

// PageItem opens a lesson at the page with an index.
func PageItem(lesson *course.Lesson, i int) sheet.Item {
	return sheet.Item{Text: lesson.Pages[i].Title, Note: fmt.Sprintf("%s, page %d", lesson.ID, i+1),
		Do: func() tea.Cmd { return screen.OpenLesson(lesson.ID, lesson.Pages[i].ID) }}
}

// revisitItems opens the pages, and then the scenes, behind the questions missed.
func revisitItems(missed question.Paper) []sheet.Item {
	var pages, scenes []sheet.Item
	add := func(items []sheet.Item, item sheet.Item, heading string) []sheet.Item {
		if !slices.ContainsFunc(items, func(other sheet.Item) bool { return other.Note == item.Note }) {
			items = append(items, item)
			items[0].Heading = heading
		}
		return items
	}
	for _, q := range missed {
		pages = add(pages, pageFor(q), "Pages to revisit")
		if s, err := course.Scene(q.Revisit.ID); err == nil {
			scenes = add(scenes, sheet.Item{Text: s.Text().Title, Note: s.ID, Do: pictureOf(s.ID, q.Revisit.Settings).open}, "Scenes to revisit")
		}
	}
	return append(pages, scenes...)
}
