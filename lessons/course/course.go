// Package course puts the scenes, the lessons and the cards together.
package course

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"carlo/engine/formula/suggest"
	"carlo/lessons/fit"
	"carlo/lessons/scene"
)

// LessonIDs lists the lessons in the order in which they are taught.
var LessonIDs = []string{"bayes", "integrate", "invert", "reject", "importance", "sir", "laplace", "mh", "compare", "markov", "gibbs", "hmc", "model"}

// Scenes returns every scene, in the order in which the lessons meet them.
var Scenes = sync.OnceValue(func() []*scene.Scene {
	var all []*scene.Scene
	for _, lesson := range Lessons() {
		all = append(all, lesson.Scenes()...)
	}
	return all
})

// Scene finds a scene by its ID, in any letter case: a lesson's, or the one that fits a model.
func Scene(id string) (*scene.Scene, error) {
	for _, s := range slices.Concat(scene.Registered(), []*scene.Scene{fit.Scene}) {
		if strings.EqualFold(s.ID, id) {
			return s, nil
		}
	}
	if lesson, ok := FindLesson(id); ok {
		return nil, fmt.Errorf("%s is a lesson: name one of its scenes, %s", lesson.ID, strings.Join(ids(lesson.Scenes()), ", "))
	}
	if near, ok := NearestScene(id); ok {
		return nil, fmt.Errorf("there is no scene %q: did you mean %s?", id, near)
	}
	return nil, fmt.Errorf("there is no scene %q: `carlo list` shows them all", id)
}

// NearestScene returns the scene that a misspelling, or half an ID, most likely means.
func NearestScene(word string) (string, bool) {
	all := ids(Scenes())
	if near, ok := suggest.Nearest(word, all); ok {
		return near, true
	}
	names := make([]string, len(all))
	for i, id := range all {
		_, names[i], _ = strings.Cut(id, "/")
	}
	if near, ok := suggest.Nearest(word[strings.LastIndex(word, "/")+1:], names); ok {
		return all[slices.Index(names, near)], true
	}
	return "", false
}

func ids(scenes []*scene.Scene) []string {
	ids := make([]string, len(scenes))
	for i, s := range scenes {
		ids[i] = s.ID
	}
	return ids
}

// ScenesFor returns the specs that make a built-in card's point, the best first.
func ScenesFor(cardID string) []scene.Spec {
	var specs []scene.Spec
	for _, s := range Scenes() {
		for _, link := range s.Text().Cards {
			spec := scene.NewSpec(s.ID, link.Set...)
			spec.N = link.N
			if link.ID == cardID && link.First {
				specs = slices.Insert(specs, 0, spec)
			} else if link.ID == cardID {
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// CardsOf returns the IDs of the cards that these scenes explain, each once.
func CardsOf(scenes ...*scene.Scene) []string {
	cards := []string{}
	for _, s := range scenes {
		for _, link := range s.Text().Cards {
			if !slices.Contains(cards, link.ID) {
				cards = append(cards, link.ID)
			}
		}
	}
	return cards
}
