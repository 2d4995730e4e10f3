package question

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"carlo/assets"
	"carlo/lessons/format"
	"carlo/lessons/quiz/deck"
)

// course lists the lessons in order.
var course = []string{"bayes", "integrate", "invert", "reject", "importance", "sir", "laplace", "mh", "compare"}

// furtherLessons go beyond the course's cards.
var furtherLessons = []string{"markov", "gibbs", "hmc", "model"}

var allLessons = slices.Concat(course, furtherLessons)

// lessonText is a lesson's file in assets/questions.
type lessonText struct {
	Concepts     []conceptText
	Calculations []calculationText
	Diagnoses    []diagnosisText
	Problems     []problemText
}

// entry is what every sort of question has in its file.
type entry struct {
	Card     string
	Page     string
	Scene    `yaml:",inline"`
	Solution string
}

// fill writes the question's words and its scene, with the slots filled.
func (e entry) fill(q *Question, prompt string, slots []format.Slot) {
	q.Prompt, q.Solution = format.Fill(prompt, slots...), format.Fill(e.Solution, slots...)
	q.Page, q.Revisit = e.Page, Scene{ID: e.ID}
	for _, setting := range e.Settings {
		q.Revisit.Settings = append(q.Revisit.Settings, strings.ReplaceAll(format.Fill(setting, slots...), "−", "-"))
	}
}

type conceptText struct {
	entry  `yaml:",inline"`
	Prompt string
	Right  string
	Wrong  []Choice
}

func (t conceptText) write(q Question, _ *rand.Rand) Paper {
	t.fill(&q, t.Prompt, nil)
	q.Choices = append([]Choice{{Text: t.Right, Right: true}}, t.Wrong...)
	return Paper{q}
}

var bank = sync.OnceValue(func() []Kind {
	var kinds []Kind
	for _, lesson := range allLessons {
		add := func(id string, sort Sort, e entry, length int, write writer) {
			further := slices.Contains(furtherLessons, lesson) || deck.IsFurther(e.Card)
			kinds = append(kinds, Kind{ID: id, Sort: sort, Lesson: lesson, Card: e.Card, Length: length, Further: further, write: write})
		}
		text := readLesson(lesson)
		for _, t := range text.Concepts {
			add(t.Card, Concept, t.entry, 1, t.write)
		}
		for _, t := range text.Calculations {
			add("calculate/"+t.ID, Calculation, t.entry, 1, t.write)
		}
		for _, t := range text.Diagnoses {
			for _, f := range t.Findings {
				add("diagnose/"+t.ID+"-"+f.ID, Diagnosis, f.entry, 1, t.writer(f))
			}
		}
		for _, t := range text.Problems {
			add("problem/"+t.ID, Linked, t.entry, len(t.Parts), t.write)
		}
	}
	return kinds
})

// readLesson panics on a bad file: it is compiled in, and any test finds it.
func readLesson(lesson string) lessonText {
	var text lessonText
	data, err := assets.Files.ReadFile("questions/" + lesson + ".yaml")
	if err == nil {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		err = decoder.Decode(&text)
	}
	if err != nil {
		panic(fmt.Errorf("questions for %s: %w", lesson, err))
	}
	return text
}
