package scene

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/formula/suggest"
	"carlo/engine/rng"
	"carlo/engine/run/tally"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// Setup is what a scene starts from: checked parameters and a key. Asking it
// for a parameter that the scene did not declare is a bug, and panics.
type Setup struct {
	Seed uint64
	Key  rng.Key
	// Pictures is false when only the readouts and warnings will be used. They
	// must not depend on it; the panels may be left out.
	Pictures bool
	// Clock starts as the scene's, and Start may adjust it.
	Clock Clock

	scene   *Scene
	values  []*value
	support dist.Interval
	notes   []string
	files   []string
	joint   bool
	// parameter is the name of a model's one parameter, if the target is such a model.
	parameter string
	still     int64
	// ctx ends the search for exact values, and pending says that it has.
	ctx     context.Context
	pending bool
}

func (s *Scene) setUp(spec Spec, pictures bool) (*Setup, error) {
	setup := &Setup{Seed: spec.Seed, Key: rng.Seed(spec.Seed), Pictures: pictures, Clock: s.Clock, scene: s, support: dist.Line}
	for _, p := range s.Params {
		setup.values = append(setup.values, &value{Control: Control{Param: p, Text: p.Default}})
	}
	for _, set := range spec.Set {
		i, err := s.find(set.Name)
		if err != nil {
			return nil, err
		}
		setup.values[i].Text, setup.values[i].given = set.Value, true
	}
	if err := setup.readTarget(); err != nil {
		return nil, err
	}
	for _, v := range setup.values {
		v.Idle = v.JointOnly && !setup.joint && (setup.parameter == "" || v.Name != dataParam.Name)
		if v.density != nil || setup.joint && v.isInX() {
			continue
		}
		if err := setup.read(v); err != nil {
			return nil, err
		}
	}
	return setup, setup.fitProposal()
}

// readTarget reads the support and the target, on which the other settings depend.
func (s *Setup) readTarget() error {
	if i := slices.IndexFunc(s.values, func(v *value) bool { return v.Kind == Support }); i >= 0 {
		if err := s.read(s.values[i]); err != nil {
			return err
		}
		s.support = s.values[i].support
	}
	if err := s.fitDefaultTarget(); err != nil || !s.Declares("target") || s.value("target").Kind != Density {
		return err
	}
	if err := s.read(s.value("target")); err != nil {
		return s.readJoint(err)
	}
	return nil
}

func (s *Setup) read(v *value) error {
	err := v.parse(s.support)
	if err != nil && v.Kind == Formula && s.parameter != "" {
		if named, namedErr := formula.Parse("h(" + s.parameter + ") = " + v.Text); namedErr == nil {
			v.formula, err = named, nil
		}
	}
	if err != nil {
		v.density = nil
		return s.Refuse(v.Name, err)
	}
	if v.density != nil {
		s.Note(dist.Convention(v.density))
	}
	return nil
}

// Declares reports whether the scene has a parameter.
func (s *Setup) Declares(name string) bool {
	return slices.ContainsFunc(s.scene.Params, func(p Param) bool { return p.Name == name })
}

// IsSet reports whether the spec sets a parameter, which the scene need not have.
func (s *Setup) IsSet(name string) bool { return s.Declares(name) && s.value(name).given }

// Has reports whether the scene has a parameter whose value is not None.
func (s *Setup) Has(name string) bool { return s.Declares(name) && s.Text(name) != None }

// Param finds a parameter by its name, in any letter case.
func (s *Scene) Param(name string) (Param, error) {
	i, err := s.find(name)
	if err != nil {
		return Param{}, err
	}
	return s.Params[i], nil
}

// find returns the index of a parameter, named in any letter case.
func (s *Scene) find(name string) (int, error) {
	names := make([]string, len(s.Params))
	for i, p := range s.Params {
		names[i] = p.Name
		if strings.EqualFold(p.Name, name) {
			return i, nil
		}
	}
	if near, ok := suggest.Nearest(name, names); ok {
		return 0, fmt.Errorf("%s has no parameter %q: did you mean %s?", s.ID, name, near)
	}
	return 0, fmt.Errorf("%s has no parameter %q: it has %s", s.ID, name, strings.Join(names, ", "))
}

func (s *Setup) value(name string) *value {
	i, err := s.scene.find(name)
	if err != nil {
		panic(err)
	}
	return s.values[i]
}

// Number returns a Number parameter.
func (s *Setup) Number(name string) float64 { return s.value(name).Number }

// Whole returns a Whole parameter.
func (s *Setup) Whole(name string) int { return int(s.value(name).Number) }

// IsAuto reports whether a number was left to the scene.
func (s *Setup) IsAuto(name string) bool { return s.value(name).auto }

// NumberOr returns a number or, if it was left to the scene, auto, which its
// control then shows.
func (s *Setup) NumberOr(name string, auto float64) float64 {
	v := s.value(name)
	if v.auto {
		v.Number = auto
	}
	return v.Number
}

// Slide gives a number's slider new ends and a new step, for one whose scale the data set.
func (s *Setup) Slide(name string, lo, hi, step float64) {
	v := s.value(name)
	v.Lo, v.Hi, v.Step = lo, hi, step
}

// Offer gives a control the options that only Start can know.
func (s *Setup) Offer(name string, options ...string) { s.value(name).Options = options }

// Suggest gives a parameter other options, of which the first is then its default.
func (s *Setup) Suggest(name string, options ...string) {
	v := s.value(name)
	v.Default, v.Options = options[0], options
	if !v.given {
		v.Text = v.Default
		v.Number, _ = formula.Number(v.Text)
	}
}

// Watch names a file that Start has read.
func (s *Setup) Watch(path string) { s.files = append(s.files, path) }

// Idle takes off the screen controls that have no effect under the other settings.
func (s *Setup) Idle(names ...string) {
	for _, name := range names {
		s.value(name).Idle = true
	}
}

// Text returns a Choice or Free parameter, or any other as it was typed.
func (s *Setup) Text(name string) string { return s.value(name).Text }

// Density returns a Density parameter.
func (s *Setup) Density(name string) dist.Density { return s.value(name).density }

// Formula returns a Formula parameter.
func (s *Setup) Formula(name string) formula.Func { return s.value(name).formula }

// Refuse returns the error with which Start turns down a parameter's value.
func (s *Setup) Refuse(name string, why error) error {
	return &SettingError{Setting{name, s.Text(name)}, why}
}

// Histogram returns an empty histogram along the axis, or one that does no
// work if there will be no picture.
func (s *Setup) Histogram(x frame.Axis) tally.Histogram {
	if !s.Pictures {
		return tally.Histogram{}
	}
	return tally.Histogram{Lo: x.Min, Hi: x.Max}
}

// Say returns one of the scene's captions with its slots filled.
func (s *Setup) Say(caption string, slots ...format.Slot) string {
	return s.scene.Say(caption, slots...)
}

// Note tells the user, once, how the settings were read: which columns, which convention. It is no warning.
func (s *Setup) Note(text string) {
	if text != "" && !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// IsFinal reports whether a moment is the one that `carlo run` reports, wherever -n or --step has put it.
func (s *Setup) IsFinal(at Moment) bool { return at.Step == s.still }
