package laplace

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"carlo/engine/dist"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// Gaussian is N(Mean, Cov), a normalised dist.Target. Do not change its fields.
type Gaussian struct {
	Mean []float64
	Cov  *mat.SymDense
	// Chol is the lower triangular L with L·Lᵀ = Cov.
	Chol *mat.TriDense

	logPeak float64
}

// NewGaussian returns N(mean, cov), or nil unless cov is positive definite.
func NewGaussian(mean []float64, cov *mat.SymDense) *Gaussian {
	var chol mat.Cholesky
	if !chol.Factorize(cov) {
		return nil
	}
	g := &Gaussian{Mean: mean, Cov: cov, Chol: new(mat.TriDense), logPeak: -(chol.LogDet() + float64(len(mean))*math.Log(2*math.Pi)) / 2}
	chol.LTo(g.Chol)
	return g
}

func (g *Gaussian) Dim() int { return len(g.Mean) }

// SD returns the standard deviation of one coordinate.
func (g *Gaussian) SD(i int) float64 { return math.Sqrt(g.Cov.At(i, i)) }

// Correlation returns that of two coordinates.
func (g *Gaussian) Correlation(i, j int) float64 { return g.Cov.At(i, j) / (g.SD(i) * g.SD(j)) }

// Marginal returns the density of one coordinate.
func (g *Gaussian) Marginal(i int) dist.Density { return dist.Normal(g.Mean[i], g.SD(i)) }

func (g *Gaussian) LogDensity(x []float64) float64 {
	z := floats.SubTo(make([]float64, len(x)), x, g.Mean)
	blas64.Trsv(blas.NoTrans, g.Chol.RawTriangular(), blas64.Vector{N: len(z), Data: z, Inc: 1})
	return g.logPeak - floats.Dot(z, z)/2
}

// Gradient sets grad to −Cov⁻¹·(x − Mean), and returns the log density.
func (g *Gaussian) Gradient(grad, x []float64) float64 {
	z := blas64.Vector{N: len(x), Data: floats.SubTo(grad, g.Mean, x), Inc: 1}
	blas64.Trsv(blas.NoTrans, g.Chol.RawTriangular(), z)
	logDensity := g.logPeak - floats.Dot(grad, grad)/2
	blas64.Trsv(blas.Trans, g.Chol.RawTriangular(), z)
	return logDensity
}

// Place sets each point z = (z[0][k], z[1][k], …) to Mean + L·z. That turns
// standard normals into draws, and a circle into an ellipse of equal density.
func (g *Gaussian) Place(z ...[]float64) {
	for i := len(z) - 1; i >= 0; i-- {
		vec.Affine(z[i], g.Chol.At(i, i), z[i], g.Mean[i])
		for j := range i {
			vec.AddScaled(z[i], z[i], g.Chol.At(i, j), z[j])
		}
	}
}

// Draw fills x, which has a slice for each coordinate, with draws.
func (g *Gaussian) Draw(x [][]float64, src *rng.Source) {
	for _, column := range x {
		src.Normals(column)
	}
	g.Place(x...)
}
