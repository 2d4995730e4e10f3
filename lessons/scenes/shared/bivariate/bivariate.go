// Package bivariate sets up the target of several parameters that scenes share: a
// logistic regression's posterior, a named shape, a typed formula or a model file.
// Pictures show its first two parameters.
package bivariate

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/formula"
	"carlo/engine/laplace"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

// TargetParam is read by Open, together with DataParams.
var TargetParam = scene.Param{Name: "target", Kind: scene.Free, Default: "logistic", Options: []string{"logistic", "ridge", "banana"},
	Help: "the density f: logistic, ridge, banana, a formula in x and y such as x*exp(-x-y^2)*(x>0), or a model file"}

// shapes are the built-in formulas of every scene.
var shapes = map[string]string{"ridge": plane.Ridge, "banana": plane.Banana}

// Target is a density, with what is known of it.
type Target struct {
	// F may be a dist.Cloner.
	F          dist.Target
	Parameters []Parameter
	// Mode is the highest point that was found, and a place where a chain can start.
	Mode []float64
	// Fit is the Laplace fit there. Its Gaussian is nil if there is none.
	Fit laplace.Fit
	// Exact is nil where quadrature cannot vouch for any answer, and in a draft.
	// The draws must not depend on it.
	Exact *plane.Integral
	// Kind is logistic, ridge, banana, typed or model.
	Kind string
	// Data is nil unless the target is a regression's posterior.
	Data *Data

	log plane.Func // of the first two parameters, or nil if that is unknown
	// Steps and starts come from a rough quadrature or, if that is nil, from a pilot run.
	rough *plane.Integral
	pilot *pilot
}

// Parameter is one coordinate of a target.
type Parameter struct {
	// Name is that on the screen, and Column that in a file of draws.
	Name, Column string
	// Key ends the names of its readouts: "_x".
	Key   string
	Truth validity.Truth
}

// Open reads TargetParam, DataParams and, if the scene has it, SupportParam.
func Open(s *scene.Setup) (*Target, error) {
	return open(s, cmp.Or(shapes[strings.ToLower(s.Text("target"))], s.Text("target")))
}

// open is told the text for which the target's name stands.
func open(s *scene.Setup, text string) (t *Target, err error) {
	name := strings.ToLower(s.Text("target"))
	f, parseErr := formula.ParsePlane(text)
	limits, err := readLimits(s)
	if limits != wholePlane && err == nil && (name == "logistic" || parseErr != nil && namesModel(text)) {
		err = errors.New("it bounds a formula in x and y, and a posterior has the support of its prior: leave it out")
	}
	if err != nil {
		return nil, s.Refuse(SupportParam.Name, err)
	}
	if name == "logistic" {
		return OpenLogistic(s)
	}
	s.Idle("points", "prior", "label", "predictors", "header")
	switch {
	case parseErr == nil && f.Counts():
		err = errors.New("it counts in whole numbers, and a formula in x and y must be continuous: write a model file for `carlo fit`, or gamma(x+1) for a smooth factorial")
	case parseErr == nil:
		quick := (shapes[name] != "" || name == "normal") && limits == wholePlane
		t, err = openFormula(s, f, formulaKey{text, limits, quick})
	case namesModel(text):
		t, err = openModel(s)
	default:
		err = parseErr
	}
	if err != nil {
		if _, lineErr := dist.Parse(text, dist.Line); lineErr == nil {
			err = errors.New("it has one variable, and this scene needs a density in x and y: for one, use mh/step, gibbs/slice or laplace/limits")
		}
		return nil, s.Refuse("target", err)
	}
	if shapes[name] != "" && limits == wholePlane {
		t.Kind = name
	}
	return t, nil
}

// setFit moves the Mode to the top of a Laplace fit, if there is one.
func (t *Target) setFit(fit laplace.Fit) {
	t.Fit = fit
	if fit.Gaussian != nil {
		t.Mode = fit.Top.X
	}
}

// measured takes in a rough quadrature, which may be nil, and the exact one or the reason why there is none.
func (t *Target) measured(rough, exact *plane.Integral, err error) {
	t.rough = rough
	if rough == nil {
		t.pilot = newPilot(t)
	}
	if err != nil {
		for i := range t.Parameters {
			t.Parameters[i].Truth = t.unknown(err)
		}
		return
	}
	t.Exact, t.log = exact, exact.Log
	for i, m := range exact.Marginals {
		fault := func(power float64) error {
			switch moment := m.Moment(power, t.Mode[i]); {
			case math.IsInf(moment, 1):
				return dist.ErrDiverges
			case math.IsNaN(moment):
				return dist.ErrUnknown
			}
			return nil
		}
		t.Parameters[i].Truth = validity.NewTruth("The target", m.Mean(), fault(1), m.SD()*m.SD(), fault(2))
	}
}

// unknown is the truth about a mean that quadrature does not give. A posterior
// gets the error bars that its draws support, as it does from carlo fit. A
// formula that defeats quadrature may be no density at all, and gets none.
func (t *Target) unknown(why error) validity.Truth {
	truth := validity.NewTruth("", 0, dist.ErrUnknown, 0, nil)
	if t.Kind == "typed" {
		truth.Warnings = validity.Warn("unknown", "No exact values or error bars: "+why.Error()+".")
	} else {
		truth.SD, truth.Warnings = 1, nil // any finite value allows a bar
	}
	return truth
}

// Quantile returns a parameter's true quantile function, or nil if that is unknown.
func (t *Target) Quantile(i int) func(level float64) float64 {
	if t.Exact == nil {
		return nil
	}
	return t.Exact.Marginals[i].Quantile
}

// RoughQuantile is always known, and the same in a draft, so it serves for a start or a step.
func (t *Target) RoughQuantile(i int, level float64) float64 {
	if t.pilot != nil {
		return t.pilot.quantile(i, level)
	}
	return t.rough.Marginals[i].Quantile(level)
}

// Width is the sd of the round Gaussian whose densest half is as large as the
// target's, or else the one that a pilot's step would suit.
func (t *Target) Width() float64 {
	if t.pilot != nil {
		return t.pilot.width
	}
	// Half of N(0, sd²·I) lies in an area of 2π·log 2·sd².
	return math.Sqrt(t.rough.Densest(0.5).Area / (2 * math.Pi * math.Ln2))
}

// Warnings are those that the data call for.
func (t *Target) Warnings() []frame.Warning {
	if !t.Own() || !t.Data.Split {
		return nil
	}
	return validity.Warn("separable", "A line splits these labels exactly, so only the prior keeps θ finite.")
}

// Write gives the first two coordinates of a point to a few digits, and to more
// where the target is narrow and far from 0.
func (t *Target) Write(p []float64) string {
	var texts [2]string
	for i := range texts {
		decimals := max(2-int(math.Floor(math.Log10(t.RoughQuantile(i, 0.9)-t.RoughQuantile(i, 0.1)))), 0)
		texts[i] = format.Digits(p[i], 3)
		if decimals < 6 && math.Abs(p[i]) < 1e5 {
			texts[i] = format.Fixed(p[i], decimals)
		}
		texts[i] = strings.ReplaceAll(texts[i], ",", "")
	}
	if len(p) > 2 {
		return "(" + texts[0] + ", " + texts[1] + ", …)"
	}
	return "(" + texts[0] + ", " + texts[1] + ")"
}
