package bivariate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/laplace"
	"carlo/engine/model"
	"carlo/engine/num"
	"carlo/engine/rng"
	"carlo/lessons/fit"
	"carlo/lessons/scene"
)

const (
	// mostParameters is as many as a scene can report on.
	mostParameters = 50
	// mostTerms is the largest model of two parameters that quadrature takes on.
	mostTerms = 200
	// mostLineTerms is the same for a model of one.
	mostLineTerms = 5000
)

// namesModel reports whether text is a file, is meant for one, or names an example.
func namesModel(text string) bool {
	_, example := fit.FindExample(text)
	_, err := os.Stat(text)
	return example || err == nil || slices.Contains([]string{".txt", ".model"}, strings.ToLower(filepath.Ext(text)))
}

func loadModel(s *scene.Setup) (*fit.Problem, error) {
	source := fit.Source{Model: s.Text("target"), Data: s.Text("data")}
	if strings.EqualFold(source.Data, simulated) || strings.EqualFold(source.Data, scene.None) {
		source.Data = ""
		s.Idle("data")
	}
	p, err := source.Load(context.Background())
	if err != nil {
		return nil, err
	}
	if p.Discrete() != nil {
		return nil, fmt.Errorf("this scene needs continuous parameters, and %s takes whole numbers: use carlo fit", p.Discrete()[0])
	}
	for _, note := range p.Reading {
		s.Note(note)
	}
	return p, nil
}

func init() { scene.OpenModel = openLine }

// openLine is scene.OpenModel.
func openLine(s *scene.Setup, support dist.Interval) (*scene.Model, error) {
	if !s.Declares("data") || !namesModel(s.Text("target")) {
		return nil, nil
	}
	p, err := loadModel(s)
	switch {
	case err != nil || p.Dim() != 1:
		return new(scene.Model), err
	case p.Terms() > mostLineTerms:
		return nil, fmt.Errorf("a scene takes a model of up to %d terms, and this has %d: use carlo fit", mostLineTerms, p.Terms())
	}
	c := p.Coordinates[0]
	posterior, err := dist.FromTarget(s.Text("target"), p.Posterior(), dist.Interval{Lo: max(c.Lo, support.Lo), Hi: min(c.Hi, support.Hi)}, findMass(p.Model))
	return &scene.Model{Parameter: c.Name, Posterior: posterior}, err
}

// openModel returns a model's posterior, in the parameters as they are written.
func openModel(s *scene.Setup) (*Target, error) {
	p, err := loadModel(s)
	switch {
	case err != nil:
		return nil, err
	case p.Dim() < 2:
		return nil, errors.New("this scene takes several parameters: for one, use mh/step, laplace/limits or carlo fit")
	case p.Dim() > mostParameters:
		return nil, fmt.Errorf("this scene takes up to %d parameters, and the model has %d: use carlo fit, whose --method has laplace, importance, sir and mh", mostParameters, p.Dim())
	}
	t := &Target{F: p.Posterior(), Kind: "model"}
	for _, c := range p.Coordinates {
		t.Parameters = append(t.Parameters, Parameter{Name: c.Name, Column: c.Name, Key: "_" + c.Name})
	}
	t.Mode = findMass(p.Model)
	if t.Mode == nil {
		return nil, errors.New("the posterior is zero wherever carlo looked: check that the data can arise under the model")
	}
	if p.Dim() == 2 && p.Terms() <= 100*mostTerms {
		t.log = inPlane(t.F)
	}
	d, start := &plane.Density{Unknown: plane.ErrUnknown}, t.Mode
	if p.Dim() == 2 && p.Terms() <= mostTerms {
		x, y := p.Coordinates[0], p.Coordinates[1]
		d, err = plane.Smooth(t.log, [2][]float64{{x.Lo, x.Hi, t.Mode[0]}, {y.Lo, y.Hi, t.Mode[1]}})
	}
	var rough, exact *plane.Integral
	err = cmp.Or(err, d.Unknown)
	if err == nil {
		start = d.Peaks[0][:]
		rough, _ = d.Rough() // a pilot run can stand in for it
		exact, err = d.Integrate(s.ExactContext())
	}
	switch {
	case errors.Is(err, plane.ErrDiverges):
		return nil, errors.New("the posterior is improper: give a proper prior to " + diag.List(t.Names()))
	case err != nil && p.Improper != nil:
		s.Note("carlo has not checked that the posterior is proper, though the prior of " + diag.List(p.Improper) + " is not; carlo fit does.")
	}
	peak, _ := laplace.Approximate(context.Background(), t.F, start) // its Fault says why there is no Gaussian
	t.setFit(peak)
	t.measured(rough, exact, err)
	return t, nil
}

// findMass returns a point where a posterior is high, or nil if it finds none.
// It climbs where there are no bounds, and so keeps away from them.
func findMass(m *model.Model) []float64 {
	space, sampler, src := m.NonCentred(), m.NewSampler(), new(rng.Source)
	rng.Seed(0).Open(src, rng.Propose, 0)
	u, best, top := make([]float64, m.Dim()), []float64(nil), math.Inf(-1)
	for try := range 64 {
		if try%2 == 0 && sampler.Prior(u, src) {
			space.Unconstrain(u, slices.Clone(u))
		} else {
			sampler.Scatter(u, space, []float64{1, 0.1, 5, 100}[try/2%4], src)
		}
		if height := space.Posterior.LogDensity(u); height > top && num.Finite(height) {
			best, top = slices.Clone(u), height
		}
	}
	if best == nil {
		return nil
	}
	if peak, _ := laplace.Approximate(context.Background(), space.Posterior, best); peak.Fault != laplace.Unsettled {
		best = peak.Top.X
	}
	space.Constrain(u, best)
	if !num.Finite(m.Posterior().LogDensity(u)) {
		return nil
	}
	return u
}

// inPlane returns a target of two parameters as a function that any goroutine may call.
func inPlane(f dist.Target) plane.Func {
	copies := sync.Pool{New: func() any { return dist.Clone(f) }}
	return func(dst, x, y []float64) {
		own, point := copies.Get().(dist.Target), make([]float64, 2)
		for i := range dst {
			point[0], point[1] = x[i], y[i]
			dst[i] = own.LogDensity(point)
		}
		copies.Put(own)
	}
}
