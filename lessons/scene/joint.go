package scene

import (
	"errors"
	"slices"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
)

// Model is a model that was given as a target. Its fields are set only if it has one parameter.
type Model struct {
	Parameter string
	Posterior dist.Density
}

// OpenModel returns nil if the target names no model. The package that loads
// models sets it, since that one imports this.
var OpenModel = func(*Setup, dist.Interval) (*Model, error) { return nil, nil }

// dataParam is added to every scene with a target, and is idle unless that is a model.
var dataParam = Param{Name: "data", Kind: Free, Default: None, Optional: true, JointOnly: true,
	Help: "the table of data, if the target is a model file"}

// readJoint reads a target that err says is no density in one variable: it may be a model, or have several.
func (s *Setup) readJoint(err error) error {
	switch model, modelErr := OpenModel(s, s.support); {
	case modelErr != nil:
		return s.Refuse("target", modelErr)
	case model != nil && model.Posterior != nil:
		s.value("target").density, s.parameter = model.Posterior, model.Parameter
		return nil
	case model == nil && !isJoint(s.Text("target"), err):
		return err
	}
	if s.scene.Joint == nil {
		return s.Refuse("target", errors.New("this scene takes one variable: for more, use importance/weights, sir/depletion, mh/plane or laplace/logistic"))
	}
	s.joint = true
	return nil
}

// isJoint reports whether text, which err says is no density in one variable, has several.
// A faulty formula has, if a name that is unknown in one variable is known in two.
func isJoint(text string, err error) bool {
	if slices.Contains([]string{"ridge", "banana", "logistic"}, strings.ToLower(text)) {
		return true
	}
	inOne, inText := errors.AsType[*formula.Error](err)
	if _, lineErr := formula.Parse(text); !inText || lineErr == nil {
		return false
	}
	_, planeErr := formula.ParsePlane(text)
	inTwo, faulty := errors.AsType[*formula.Error](planeErr)
	return planeErr == nil || faulty && strings.HasPrefix(inOne.Message, "unknown name") && !strings.HasPrefix(inTwo.Message, "unknown")
}
