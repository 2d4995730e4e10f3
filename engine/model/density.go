package model

import (
	"math"
	"slices"

	"carlo/engine/dist"
	"carlo/engine/formula/autodiff"
)

// Density is a log density over a model's coordinates. It is a dist.Cloner:
// each goroutine needs a copy of its own.
type Density struct {
	dim             int
	value, gradient *autodiff.Program

	// The machines are made when first used, since with much data they are large.
	valueMachine, gradientMachine *autodiff.Machine
}

// Posterior returns the posterior density of the parameters as they are written.
func (m *Model) Posterior() *Density {
	b := m.natural()
	sum := b.graph.Number(0)
	for _, f := range m.sampledFactors() {
		sum = sum.Add(b.terms(f, f.rows, false).Sum(f.count))
	}
	return b.density(sum)
}

// sampledFactors are those of the posterior: all but the laws of predictions.
func (m *Model) sampledFactors() []*factor {
	return slices.DeleteFunc(slices.Clone(m.factors), func(f *factor) bool { return f.parameter != nil && f.parameter.prediction })
}

func (b *builder) density(logDensity *autodiff.Node) *Density {
	var inputs []*autodiff.Node
	for _, q := range b.sampledParameters() {
		inputs = append(inputs, b.input(q))
	}
	outputs := append([]*autodiff.Node{logDensity}, autodiff.Gradient(logDensity, inputs...)...)
	return &Density{dim: b.Dim(), value: autodiff.Compile(logDensity), gradient: autodiff.Compile(outputs...)}
}

// Dim returns the number of coordinates.
func (d *Density) Dim() int { return d.dim }

// Clone returns a copy for another goroutine.
func (d *Density) Clone() dist.Target {
	return &Density{dim: d.dim, value: d.value, gradient: d.gradient}
}

// LogDensity is −Inf wherever the model is undefined or overflows.
func (d *Density) LogDensity(x []float64) float64 {
	if d.valueMachine == nil {
		d.valueMachine = d.value.NewMachine()
	}
	d.valueMachine.Run(x)
	return defined(d.valueMachine.Output(0)[0])
}

// Gradient sets grad to that of the log density, which it returns.
func (d *Density) Gradient(grad, x []float64) float64 {
	if d.gradientMachine == nil {
		d.gradientMachine = d.gradient.NewMachine()
	}
	return defined(d.gradientMachine.Gradient(grad, x))
}

func defined(logDensity float64) float64 {
	if logDensity < math.Inf(1) {
		return logDensity
	}
	return math.Inf(-1)
}
