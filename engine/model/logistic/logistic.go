// Package logistic is Bayesian logistic regression, written out by hand. Package
// model gives the same density, but at the scenes' 20 rows takes twice as long.
package logistic

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Model is P(t = 1 | x) = σ(θ₁z₁ + θ₂z₂ + … + b), where z = (x − Centre) / Scale.
// As a dist.Target it is the posterior of (θ₁, θ₂, …, b), each with the prior N(0, Prior²).
type Model struct {
	// X holds each predictor's values. A row has so many Successes in so many Trials.
	X                 [][]float64
	Successes, Trials []float64

	Prior         float64
	Centre, Scale []float64

	z           [][]float64 // standardised, and then a column of ones
	sums        []float64   // Σ (successes − trials/2)·z, for each column
	hits        []float64   // Σ successes·z
	binary      bool        // every row is one trial
	a, e, batch []float64   // scratch
}

// Sigmoid is σ(a) = 1 / (1 + e⁻ᵃ).
func Sigmoid(a float64) float64 { return 1 / (1 + math.Exp(-a)) }

// Simulate returns a regression on n points from N(0, I), labelled with these
// weights and an intercept of 0. A larger n adds to the same points.
func Simulate(key rng.Key, n int, weights []float64, prior float64) *Model {
	p := len(weights)
	m := &Model{Successes: make([]float64, n), Trials: ones(n), Prior: prior, Centre: make([]float64, p), Scale: ones(p)}
	src, odds := new(rng.Source), make([]float64, n)
	for j, weight := range weights {
		m.X = append(m.X, make([]float64, n))
		key.Open(src, rng.Data, int64(j))
		src.Normals(m.X[j])
		vec.AddScaled(odds, odds, weight, m.X[j])
	}
	key.Open(src, rng.Data, int64(p))
	src.Uniforms(m.Successes)
	for i, u := range m.Successes {
		m.Successes[i] = 0
		if u < Sigmoid(odds[i]) {
			m.Successes[i] = 1
		}
	}
	return m.prepared()
}

// New returns a regression on data in any units. Each predictor is brought to
// mean 0 and sd 1 over the trials, so that one prior suits all.
func New(names []string, x [][]float64, successes, trials []float64, prior float64) (*Model, error) {
	if floats.Sum(successes) == 0 {
		return nil, errors.New("every label is 0: both 0 and 1 are needed")
	} else if floats.Equal(successes, trials) {
		return nil, errors.New("every label is 1: both 0 and 1 are needed")
	}
	m := &Model{X: x, Successes: successes, Trials: trials, Prior: prior}
	for j, column := range x {
		centre, scale := stat.MeanStdDev(column, trials)
		if slices.Min(column) == slices.Max(column) {
			return nil, fmt.Errorf("%s is the same in every row: leave it out of predictors", names[j])
		}
		if !(scale > max(1e-100, 1e-12*math.Abs(centre)) && scale < 1e100) {
			return nil, fmt.Errorf("the spread of %s is too small or too large to compute with: rescale it", names[j])
		}
		m.Centre, m.Scale = append(m.Centre, centre), append(m.Scale, scale)
	}
	return m.prepared(), nil
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func (m *Model) prepared() *Model {
	n := len(m.Trials)
	for j, x := range m.X {
		z := make([]float64, n)
		for i := range z {
			z[i] = (x[i] - m.Centre[j]) / m.Scale[j]
		}
		m.z = append(m.z, z)
	}
	m.z, m.binary = append(m.z, ones(n)), floats.Equal(m.Trials, ones(n))
	for _, z := range m.z {
		m.sums = append(m.sums, vec.Dot(z, m.Successes)-vec.Dot(z, m.Trials)/2)
		m.hits = append(m.hits, vec.Dot(z, m.Successes))
	}
	return dist.Clone(m)
}

func (m *Model) Dim() int { return len(m.z) }

// Clone makes m a dist.Cloner.
func (m *Model) Clone() dist.Target {
	c := *m
	c.a, c.e, c.batch = make([]float64, len(m.Trials)), make([]float64, len(m.Trials)), nil
	return &c
}

// logOdds sets m.a to each row's θ·z + b.
func (m *Model) logOdds(theta []float64) {
	vec.Affine(m.a, theta[0], m.z[0], theta[len(m.X)])
	for j := 1; j < len(m.X); j++ {
		vec.AddScaled(m.a, m.a, theta[j], m.z[j])
	}
}

// LogDensity is log(likelihood × prior), less a constant. A row with log odds a
// gives successes·a − trials·log(1 + eᵃ), and log(1 + eᵃ) = a/2 + |a|/2 + log(1 + e^−|a|).
func (m *Model) LogDensity(theta []float64) (logF float64) {
	for j, v := range theta {
		logF += v * (m.sums[j] - v/(2*m.Prior*m.Prior))
	}
	m.logOdds(theta)
	for i, a := range m.a {
		m.e[i] = -math.Abs(a)
	}
	logF += vec.Dot(m.e, m.Trials) / 2
	vec.Exp(m.e, m.e)
	if !m.binary {
		vec.Affine(m.e, 1, m.e, 1)
		vec.Log(m.e, m.e)
		return logF - vec.Dot(m.e, m.Trials)
	}
	// Many logarithms are taken as one, of a product.
	for batch := range slices.Chunk(m.e, 512) {
		product := 1.0
		for _, e := range batch {
			product *= 1 + e
		}
		logF -= math.Log(product)
	}
	return logF
}

// Gradient is Σ (successes − trials·σ(a))·z − θ/Prior².
func (m *Model) Gradient(grad, theta []float64) float64 {
	logF := m.LogDensity(theta)
	for i, a := range m.a {
		m.e[i] = m.Successes[i] - m.Trials[i]*Sigmoid(a)
	}
	for j, z := range m.z {
		grad[j] = vec.Dot(m.e, z) - theta[j]/(m.Prior*m.Prior)
	}
	return logF
}

// Separable reports whether a boundary can split the labels without error. The
// likelihood then has no maximum, and only the prior keeps θ finite.
func (m *Model) Separable() bool {
	// With next to no prior, the climb finds such a boundary if there is one, whether or not it settles.
	free := dist.Clone(m)
	free.Prior = 1e5
	fit, _ := laplace.Approximate(context.Background(), free, make([]float64, m.Dim()))
	free.logOdds(fit.Top.X)
	for i, a := range free.a {
		if a <= 0 && m.Successes[i] > 0 || a >= 0 && m.Successes[i] < m.Trials[i] {
			return false
		}
	}
	return true
}

// Row returns (z₁, z₂, …, 1) for the predictors x. Its product with θ is the log odds there.
func (m *Model) Row(x []float64) []float64 {
	z := ones(m.Dim())
	for j := range m.X {
		z[j] = (x[j] - m.Centre[j]) / m.Scale[j]
	}
	return z
}

// Chance returns P(t = 1 | x, θ).
func (m *Model) Chance(theta, x []float64) float64 { return Sigmoid(floats.Dot(theta, m.Row(x))) }

// Coefficients returns θ in the data's own units: the slope of each predictor, and then the intercept.
func (m *Model) Coefficients(theta []float64) []float64 {
	slopes := floats.DivTo(make([]float64, len(m.X)), theta[:len(m.X)], m.Scale)
	return append(slopes, theta[len(m.X)]-floats.Dot(slopes, m.Centre))
}
