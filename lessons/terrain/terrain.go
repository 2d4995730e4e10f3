// Package terrain sets up the two-dimensional target that several scenes
// share: a logistic regression's posterior, a named shape, or a typed formula.
package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"carlo/engine/formula"
	"carlo/engine/plane"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/table"
)

const logistic, simulated = "logistic", "simulated"

// The controls of a terrain.
var (
	TargetParam = scene.Param{Name: "target", Kind: scene.Free, Default: logistic, Options: []string{logistic, "ridge", "banana"},
		Help: "the density f: logistic, ridge, banana, or a formula in x and y such as x*exp(-x-y^2)*(x>0)"}
	PointsParam = scene.Param{Name: "points", Kind: scene.Whole, Default: "20", Min: 1, Max: 2000, Lo: 2, Hi: 500,
		Help: "how many labelled points are simulated for the logistic regression"}
	PriorParam = scene.Param{Name: "prior", Default: "3", Min: 0.1, Max: 30, Help: "the sd of each logistic weight's Gaussian prior"}
	DataParam  = scene.Param{Name: "data", Kind: scene.Free, Default: simulated,
		Help: "the logistic regression's data: simulated, or a CSV file with two predictors and a label of 0 or 1"}
)

var shapes = map[string]string{"ridge": plane.Ridge, "banana": plane.Banana}

// trueWeights label the simulated points.
var trueWeights = plane.Point{2, 1}

// Terrain is a measured target.
type Terrain struct {
	*plane.Target
	// Names are those of its coordinates.
	Names [2]string
	// Shape is logistic, ridge or banana, or empty for a formula.
	Shape string
	// Data is nil unless the target is a regression's posterior.
	Data *Data
}

// Open reads all four controls.
func Open(s *scene.Setup) (*Terrain, error) {
	text := s.Text("target")
	shape := strings.ToLower(text)
	if shape == logistic {
		return OpenLogistic(s)
	}
	target, err := plane.Parse(cmp.Or(shapes[shape], text))
	if _, inText := errors.AsType[*formula.Error](err); err != nil && !inText {
		err = fmt.Errorf("the formula cannot serve as a density: %w", err)
	}
	if err != nil {
		return nil, s.Refuse("target", err)
	}
	if shapes[shape] == "" {
		shape = ""
	}
	return &Terrain{Target: target, Names: [2]string{"x", "y"}, Shape: shape}, nil
}

// OpenLogistic reads the controls of the regression, for a scene with no target.
func OpenLogistic(s *scene.Setup) (*Terrain, error) {
	t := &Terrain{Names: [2]string{"θ₁", "θ₂"}, Shape: logistic}
	var err error
	if t.Data, err = readData(s); err == nil {
		t.Target, err = t.Data.Posterior()
	}
	if err != nil {
		return nil, s.Refuse("data", err)
	}
	return t, nil
}

func readData(s *scene.Setup) (*Data, error) {
	path, prior := s.Text("data"), s.Number("prior")
	if strings.EqualFold(path, simulated) {
		return &Data{Logistic: plane.Simulate(s.Key, s.Whole("points"), trueWeights, prior), Names: [2]string{"x₁", "x₂"}}, nil
	}
	if path == "" {
		return nil, errors.New("name a CSV file, or type " + simulated)
	}
	points, err := table.Labelled(path)
	if err != nil {
		return nil, err
	}
	model, err := plane.Regress(points.X1.Values, points.X2.Values, points.Label.Values, prior)
	return &Data{Logistic: model, Names: [2]string{points.X1.Name, points.X2.Name}, Own: true}, err
}

// Warnings are those that the data call for.
func (t *Terrain) Warnings() []frame.Warning {
	if t.Data == nil || !t.Data.Own || !t.Data.Separable {
		return nil
	}
	return []frame.Warning{{Code: "separable", Text: "A line splits these labels exactly, so only the prior keeps θ finite."}}
}

// Readouts say how a file's data were modelled.
func (t *Terrain) Readouts() []frame.Readout {
	if t.Data == nil || !t.Data.Own {
		return nil
	}
	return []frame.Readout{frame.Number("intercept", "intercept b", t.Data.Intercept).Minor().Noting("held fixed; predictors are standardised")}
}

// Keys are the endings of the names of readouts that come one for each axis.
var Keys = [2]string{"_x", "_y"}
