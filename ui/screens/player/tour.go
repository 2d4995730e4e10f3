package player

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
)

var (
	nextScene     = screen.Key("n", "next scene", "n", "pgdown")
	previousScene = screen.Key("p", "previous scene", "p", "pgup")
)

// Tour is a player outside a lesson, where the page keys go from scene to scene.
type Tour struct {
	*Player
	shown screen.Shown
}

// NewTour starts at a scene.
func NewTour(s *scene.Scene, spec scene.Spec) *Tour { return &Tour{Player: New(s, spec, Options{})} }

// TourFrom starts at a scene that is open already, perhaps as a draft.
func TourFrom(opened *scene.Instance) *Tour {
	t := NewTour(opened.Scene, opened.Spec)
	if !opened.Spec.Paused { // a player's own instance is never paused
		t.worker.opened = opened
	}
	return t
}

// Update handles a message.
func (t *Tour) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		t.shown = msg
	case tea.KeyPressMsg:
		if key.Matches(msg, nextScene) && !t.Typing() {
			return t.turn(1)
		} else if key.Matches(msg, previousScene) && !t.Typing() {
			return t.turn(-1)
		}
	}
	return t.Player.Update(msg)
}

func (t *Tour) turn(dir int) tea.Cmd {
	all := course.Scenes()
	to := all[(slices.Index(all, t.scene)+dir+len(all))%len(all)]
	t.hide()
	t.Player = New(to, scene.NewSpec(to.ID), Options{})
	return tea.Batch(t.Init(), t.show(t.shown))
}

// Keys lists the keys for the help screen.
func (t *Tour) Keys() []key.Binding { return append(t.Player.Keys(), nextScene, previousScene) }
