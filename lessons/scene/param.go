package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/lessons/format"
)

// Kind is the sort of value that a parameter takes.
type Kind uint8

const (
	Number  Kind = iota
	Whole        // a whole number
	Choice       // one of Options
	Density      // named or typed
	Formula      // in x
	Support      // see SupportParam
	Free         // text that Start reads itself
)

// Param is a control of a scene. A Whole one named "n" is the size of the
// experiment: -n then sets it, and the run goes on to its rest.
type Param struct {
	// Name has at most 10 letters, to fit a small window.
	Name, Default, Help string
	Kind                Kind
	// Min and Max bound a number.
	Min, Max float64
	// Lo and Hi are the ends of its slider, if that is narrower.
	Lo, Hi float64
	// Step is what an arrow key adds. With 0 it climbs 1, 1.2, 1.5, 2, 2.5 …
	Step float64
	// Auto is a word that a number may be instead, such as "M*", for a value
	// that the scene works out: see Setup.NumberOr.
	Auto string
	// Options are the choices or, for other text, what the arrow keys offer.
	Options []string
	// Key, if set, steps through Options from anywhere on the screen.
	Key string
	// Optional keeps the control off the screen until it is set. If its
	// default is None, it then has no value: see Setup.Has.
	Optional bool
	// JointOnly makes the control idle unless Scene.Joint runs.
	JointOnly bool
	// Focus selects this control when the scene opens. For a named density,
	// FocusArg then selects an argument, counted from 1.
	Focus    bool
	FocusArg int
}

// None is the default of a parameter that asks for something extra.
const None = "none"

// The two densities of a sampler, to which a scene adds its options.
var (
	TargetParam   = Param{Name: "target", Kind: Density, Help: "the density f that we want draws from"}
	ProposalParam = Param{Name: "proposal", Kind: Density, Help: "the density g that we can draw from"}
)

// SupportParam bounds the target, and a proposal that is typed as a formula.
// Every scene with a density has it.
var SupportParam = Param{
	Name: "support", Kind: Support, Default: "-inf,inf", Options: []string{"-inf,inf", "0,inf", "0,1"}, Optional: true,
	Help: "where the target lives, such as 0,inf; it also bounds a typed proposal",
}

// Params returns a scene's own parameters, followed by the shared ones whose names it has not taken.
func Params(own []Param, shared ...Param) []Param {
	own = slices.Clip(own)
	for _, p := range shared {
		if !slices.ContainsFunc(own, func(q Param) bool { return q.Name == p.Name }) {
			own = append(own, p)
		}
	}
	return own
}

// value is a control, and what its text was read as. Start may change its default, options and slider.
type value struct {
	Control
	// given marks a value that the spec set, and auto one that is left to the scene.
	given, auto bool
	density     dist.Density
	formula     formula.Func
	support     dist.Interval
}

// IsAuto reports whether text leaves a number to the scene.
func (p Param) IsAuto(text string) bool {
	return p.Auto != "" && (strings.EqualFold(text, p.Auto) || strings.EqualFold(text, "auto"))
}

// parse checks the text against the parameter. A density is bounded by support.
func (v *value) parse(support dist.Interval) (err error) {
	if strings.ContainsFunc(v.Text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return errors.New("it holds a character that cannot be shown")
	}
	if v.Default == None && v.Optional && (v.Text == "" || strings.EqualFold(v.Text, None)) {
		v.Text = None
		return nil
	}
	switch v.Kind {
	case Number, Whole:
		if v.IsAuto(v.Text) {
			v.Text, v.auto, v.Number = v.Auto, true, math.NaN()
			return nil
		}
		v.Number, err = formula.Number(v.Text)
		if err != nil || !(v.Number >= v.Min && v.Number <= v.Max) || v.Kind == Whole && v.Number != math.Trunc(v.Number) {
			err = errors.New("it must be " + v.Range())
		}
	case Choice:
		i := slices.IndexFunc(v.Options, func(option string) bool { return strings.EqualFold(option, v.Text) })
		if i < 0 {
			return errors.New("it must be " + v.Range())
		}
		v.Text = v.Options[i]
	case Density:
		if _, named := dist.ParseCall(v.Text); named && v.Name != "target" {
			support = dist.Line
		}
		v.density, err = dist.Parse(v.Text, support)
	case Formula:
		v.formula, err = formula.Parse(v.Text)
		if _, planeErr := formula.ParsePlane(v.Text); err != nil && planeErr == nil {
			err = errors.New("it has two variables: for a double integral use integrate/area, and for a target in x and y, importance/weights")
		}
	case Support:
		v.support, err = dist.ParseSupport(v.Text)
	}
	return err
}

// Range says which values are allowed, or is empty if any text may be.
func (p Param) Range() string {
	var allowed string
	switch p.Kind {
	case Number:
		allowed = fmt.Sprintf("a number from %s to %s", format.Short(p.Min), format.Short(p.Max))
	case Whole:
		allowed = fmt.Sprintf("a whole number from %s to %s", format.Count(p.Min), format.Count(p.Max))
	case Choice:
		return "one of " + strings.Join(p.Options, ", ")
	}
	if p.Auto != "" {
		allowed += ", or " + p.Auto
	}
	return allowed
}

// SettingError is a value that a parameter cannot take.
type SettingError struct {
	Setting Setting
	Err     error
}

func (e *SettingError) Error() string {
	text := []rune(e.Setting.String())
	if len(text) > 80 {
		text = append(text[:79], '…')
	}
	return fmt.Sprintf("%q: %v", string(text), e.Err)
}

func (e *SettingError) Unwrap() error { return e.Err }

// Offering returns the parameter with these options, of which the first is its default.
func (p Param) Offering(options ...string) Param {
	p.Default, p.Options, p.Optional = options[0], options, false
	return p
}

// Focused returns the parameter selected as the scene opens, at an argument or with 0 as a whole.
func (p Param) Focused(arg int) Param {
	p.Focus, p.FocusArg = true, arg
	return p
}

// isInX reports whether the parameter is a function of the one variable, x.
func (p Param) isInX() bool { return p.Kind == Density || p.Kind == Formula }
