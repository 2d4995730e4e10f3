// Package joint runs importance sampling and SIR on a target with several
// parameters. A scene that lists Params and sets Scene.Joint inherits it.
package joint

import (
	"fmt"
	"strings"

	"carlo/engine/sample"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/validity"
)

// mostParameters is past where weights stay even enough to be of use.
const mostParameters = 30

// Params returns a scene's parameters, followed by those that a model's or a regression's data need.
func Params(own []scene.Param) []scene.Param {
	for _, p := range bivariate.DataParams {
		p.Optional, p.JointOnly = true, true
		own = append(own, p)
	}
	return own
}

// Problem is a target, a proposal, and what is asked of the draws.
type Problem struct {
	*scene.Setup
	Target  *bivariate.Target
	Sampler sample.JointImportance
	// Means are that of h, if the scene has one, and then those of the parameters.
	Means []Mean
	// Faults are known before any draw.
	Faults []frame.Warning
	// Map is nil if there are no pictures.
	Map *bivariate.Map

	asked estimand.QuantileSet
}

// Mean is a function whose mean is estimated, and the name and label of its readout.
type Mean struct {
	Name, Label string
	bivariate.H
}

// Coordinate returns the Mean of parameter j.
func Coordinate(name, label string, j int, truth validity.Truth) Mean {
	return Mean{name, label, bivariate.H{Eval: func(dst []float64, x [][]float64) { copy(dst, x[j]) }, Truth: truth}}
}

// Open reads the settings.
func Open(s *scene.Setup) (*Problem, error) {
	target, err := bivariate.Open(s)
	if err != nil {
		return nil, err
	}
	if d := target.F.Dim(); d > mostParameters {
		return nil, s.Refuse("target", fmt.Errorf("it has %d parameters, and weights collapse beyond about %d: use carlo fit", d, mostParameters))
	}
	p := &Problem{Setup: s, Target: target, Sampler: sample.JointImportance{F: target.F, Key: s.Key}, Faults: target.Warnings()}
	p.Sampler.G, err = p.readProposal()
	if err != nil {
		return nil, s.Refuse("proposal", err)
	}
	s.Suggest("h", bivariate.HParam.Options...)
	h, err := target.ReadH(s)
	if err != nil {
		return nil, err
	}
	if h != nil {
		p.Means = []Mean{{"estimate", "mean of h", *h}}
	}
	for j, parameter := range target.Parameters {
		p.Means = append(p.Means, Coordinate("mean"+parameter.Key, "mean "+parameter.Name, j, parameter.Truth))
	}
	if s.Pictures {
		p.Map = target.Map(false)
	}
	p.asked, err = estimand.ReadQuantiles(s, nil)
	return p, err
}

// Quantiles estimates those of each parameter that were asked for. w is nil for equal weights.
func (p *Problem) Quantiles(x [][]float64, w []float64, sound bool) (all []frame.Readout) {
	for j, parameter := range p.Target.Parameters {
		set := p.asked
		set.Exact = p.Target.Quantile(j)
		for _, r := range set.OfDraws(x[j], w, sound) {
			r.Name, r.Label = r.Name+parameter.Key, strings.TrimSuffix(r.Label, "point")+parameter.Name
			all = append(all, r)
		}
	}
	return all
}

// Columns names the parameters.
func (p *Problem) Columns() (names []string) {
	for _, parameter := range p.Target.Parameters {
		names = append(names, parameter.Column)
	}
	return names
}

// Light and Heavy name the draws whose weights are below and above the average.
var Light, Heavy = frame.Legend{Role: frame.Muted, Text: "light"}, frame.Legend{Role: frame.Weight, Text: "heavy"}

// shownDraws is how many draws a picture shows.
const shownDraws = 1500

// Scatter shows the first of some draws on the contours. Draw i is of the kind high if isHigh(i), and else low.
func (p *Problem) Scatter(title string, x [][]float64, low, high frame.Legend, isHigh func(i int) bool) frame.Panel {
	small := len(x[0]) > 50
	lows, highs := frame.Points{Role: low.Role, Small: small}, frame.Points{Role: high.Role, Small: small}
	for i := range min(len(x[0]), shownDraws) {
		if isHigh(i) {
			highs.Add(x[0][i], x[1][i])
		} else {
			lows.Add(x[0][i], x[1][i])
		}
	}
	panel := p.Map.Panel(lows, highs, low)
	if high != low {
		panel.Add(high)
	}
	panel.Title = title
	return panel
}

// words holds the captions that all such runs share.
var words = &scene.Scene{ID: "joint"}
