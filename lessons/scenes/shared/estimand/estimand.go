// Package estimand holds what a problem sheet asks of any sampler: the mean of
// a function h, quantiles and an interval. A scene lists the parameters, and
// reports each answer with its error and exact value.
package estimand

import (
	"errors"
	"math"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/run/tally"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

// The parameters, which stay off the screen until they are set.
var (
	H = scene.Param{Name: "h", Kind: scene.Formula, Default: scene.None, Optional: true, Options: []string{scene.None, "x^2", "x>1"},
		Help: "the function whose mean we want; a comparison such as 1<x<2 gives a probability"}
	Quantiles = scene.Param{Name: "quantiles", Kind: scene.Free, Default: scene.None, Optional: true, Options: []string{scene.None, "0.5", "0.1,0.9"},
		Help: "the levels of quantiles to estimate, such as 0.1,0.9"}
	Interval = scene.Param{Name: "interval", Kind: scene.Free, Default: scene.None, Optional: true, Options: []string{scene.None, "0.9", "0.95"},
		Help: "the probability of a central interval whose ends are estimated, such as 0.95"}
)

// Params returns a scene's own parameters followed by the support and those of
// the estimands that it does not have already.
func Params(own ...scene.Param) []scene.Param {
	return scene.Params(own, scene.SupportParam, H, Quantiles, Interval)
}

// Set is what has been asked about one target.
type Set struct {
	// H is nil unless its mean is wanted, and Truth is then what is known of that mean.
	H     formula.Func
	Truth validity.Truth
	QuantileSet
}

// Read returns what the settings ask about f.
func Read(s *scene.Setup, f dist.Density) (e Set, err error) {
	e.QuantileSet, err = ReadQuantiles(s, f)
	if err == nil && s.Has(H.Name) {
		e.H = s.Formula(H.Name)
		e.Truth, err = ReadH(s, f)
	}
	return e, err
}

// ReadH returns the truth about the mean of the scene's h under f. It refuses
// an h that is undefined where f has mass.
func ReadH(s *scene.Setup, f dist.Density) (validity.Truth, error) {
	h := s.Formula(H.Name)
	mean, meanErr := dist.Expect(f, h)
	if errors.Is(meanErr, dist.ErrUndefined) {
		return validity.Truth{}, s.Refuse(H.Name, errors.New(meanErr.Error()+", where the target has mass: set support to where h is defined"))
	}
	variance, varianceErr := dist.VarianceOf(f, h)
	return validity.NewTruth("h(X)", mean, meanErr, variance, varianceErr), nil
}

// Mean sets the average of independent values beside the truth. It has an error
// bar only if the sampler is sound, and has met the values that matter.
func Mean(truth validity.Truth, name, label string, m tally.Moments, sound bool) (frame.Readout, []frame.Warning) {
	se := math.NaN()
	if sound {
		truth, se = truth.After(int64(m.N), m.SE()), m.SE()
	}
	return truth.Readout(name, label, m.Mean(), se), truth.Warnings
}

// Label is the words on screen for the estimate of the mean of h.
func (Set) Label() string { return "mean of h" }
