// Package scene says what a scene is: a pure function from parameters, a seed
// and a step to a frame.Frame.
package scene

import (
	"context"
	"slices"
	"strings"
	"sync"

	"carlo/lessons/frame"
)

// Scene is one experiment. Its words are in assets/scenes/ID.yaml.
type Scene struct {
	// ID is "lesson/name".
	ID     string
	Params []Param
	// Clock counts the run's time. Start may adjust it, in Setup.Clock.
	Clock Clock
	// Start does the work that depends on the parameters alone. It fails only
	// for settings that mean nothing: a method that they break runs, and warns.
	Start func(*Setup) (Run, error)
	// Joint, if set, runs in place of Start when the target has several
	// parameters. It reads the densities and formulas as text.
	Joint func(*Setup) (Run, error)
	// Words stands in for the text file of a scene that is made at run time.
	Words *Text

	load sync.Once
}

// Run is a scene with its parameters and seed fixed. It is used by one
// goroutine at a time.
type Run interface {
	// Frame gives the same frame for the same moment, whatever was asked
	// before. It fails only when ctx ends. It never changes an earlier frame.
	Frame(ctx context.Context, at Moment) (frame.Frame, error)
}

// Lesson returns the first part of the ID.
func (s *Scene) Lesson() string {
	lesson, _, _ := strings.Cut(s.ID, "/")
	return lesson
}

var registered []*Scene

// Register adds a scene to the course. Call it from the scene's init.
func Register(s *Scene) {
	if slices.ContainsFunc(s.Params, func(p Param) bool { return p.Name == "target" && p.Kind == Density }) {
		s.Params = Params(s.Params, dataParam)
	}
	registered = append(registered, s)
}

// Registered returns every scene, in no useful order.
func Registered() []*Scene { return registered }

// Value returns the text that a parameter has under these settings.
func (s *Scene) Value(set Settings, name string) (text string) {
	if i, err := s.find(name); err == nil {
		text = s.Params[i].Default
	}
	for _, setting := range set {
		if strings.EqualFold(setting.Name, name) {
			text = setting.Value
		}
	}
	return text
}

// Find returns the registered scene with this ID, which must exist.
func Find(id string) *Scene {
	return registered[slices.IndexFunc(registered, func(s *Scene) bool { return s.ID == id })]
}
