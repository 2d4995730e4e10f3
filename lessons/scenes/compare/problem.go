// Package compare holds the scene that sets the course's methods against each other.
package compare

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

// stages is the number of costs at which every estimate is read.
const stages = 7

// problem is what all the methods are given. None is charged for g, or for tuning.
type problem struct {
	f, g  dist.Density
	h     formula.Func
	truth validity.Truth
	step  float64
	// start is where a climb or a chain begins, and tries what it cost to find.
	// It is NaN if f is 0 wherever it was looked for.
	start float64
	tries int
	// costs are the values of f̃ spent by the end of each stage. The last is the budget.
	costs [stages]int
	// kurtosis is that of h(X): how much its variance owes to rare values. It is
	// NaN if it is infinite or unknown.
	kurtosis float64
}

func newProblem(s *scene.Setup) (*problem, error) {
	f := &problem{f: s.Density("target"), h: s.Formula("h")}
	if dist.IsDiscrete(f.f) {
		return nil, s.Refuse("target", errors.New("the race is for a continuous target: try a discrete one in invert/discrete, reject/envelope or mh/step"))
	}
	spread := dist.QuantileAt(f.f, 0.75) - dist.QuantileAt(f.f, 0.25)
	proposal, auto := s.Text("proposal"), strings.EqualFold(s.Text("proposal"), "auto")
	if auto {
		proposal = fmt.Sprintf("cauchy(%g,%g)", dist.QuantileAt(f.f, 0.5), 2*spread)
	}
	support := f.f.Support()
	if _, named := dist.ParseCall(proposal); named {
		support = dist.Line
	}
	var err error
	f.g, err = dist.Parse(proposal, support)
	if err == nil && (dist.IsDiscrete(f.g) || dist.Doubt(f.g) != nil) {
		err = errors.New("it must be a continuous density that carlo can draw from, such as t(5,0,1)")
	}
	if err != nil {
		if auto {
			err = errors.New("no Cauchy suits a target this narrow, wide or far off: type a proposal")
		}
		return nil, s.Refuse("proposal", err)
	}
	const bestStep, normalSpread = 2.4, 1.349 // in sd
	f.step, f.truth = s.NumberOr("step", bestStep*spread/normalSpread), validity.Expectation(f.f, f.h)
	for stage := range stages {
		f.costs[stage] = int(math.Round(s.Number("budget") * math.Pow(100, float64(stage)/(stages-1)-1)))
	}
	f.start, f.tries = findStart(f.f, f.g)
	f.kurtosis = kurtosis(f.f, f.h, f.truth)
	return f, nil
}

func (f *problem) budget() int { return f.costs[stages-1] }

// scale is the sd of h(X), or failing that some size that an axis can be given.
func (f *problem) scale() float64 {
	switch {
	case f.truth.HasErrorBar() && f.truth.SD >= 1e-100:
		return f.truth.SD
	case math.IsNaN(f.truth.Mean):
		return 1
	}
	return max(math.Abs(f.truth.Mean), 1e-100)
}

// findStart looks outwards from the middle of g for a place where f is positive.
func findStart(f, g dist.Density) (x float64, tries int) {
	for i, u := range []float64{0.5, 0.55, 0.45, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.9, 0.1} {
		x, tries = dist.QuantileAt(g, u), i+1
		if num.Finite(dist.LogAt(f, x)) {
			return x, tries
		}
	}
	return math.NaN(), tries
}

func kurtosis(f dist.Density, h formula.Func, truth validity.Truth) float64 {
	fourth, err := formula.Parse(fmt.Sprintf("(((%s)-(%g))/%g)^4", h, truth.Mean, truth.SD))
	if err != nil {
		return math.NaN()
	}
	k, err := dist.Expect(f, fourth)
	if err != nil {
		return math.NaN()
	}
	return k
}
