package sample

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/rng"
)

// JointProposal is a normalised density in several dimensions that can be drawn from.
type JointProposal interface {
	// Draw fills x, which has a slice for each coordinate.
	Draw(x [][]float64, src *rng.Source)
	LogDensity(x []float64) float64
}

// JointImportance is importance sampling in any number of dimensions.
type JointImportance struct {
	F   dist.Target
	G   JointProposal
	Key rng.Key
}

// Points is one block of weighted points.
type Points struct {
	X    [][]float64 // by coordinate
	LogW Column      // log f̃(X) − log g(X)

	f   dist.Target
	src rng.Source
}

// Draw makes one block of weighted points.
func (s JointImportance) Draw(p *Points, block int64) {
	if p.f == nil {
		p.f = dist.Clone(s.F)
		for range s.F.Dim() {
			p.X = append(p.X, make([]float64, rng.BlockSize))
		}
	}
	// 1. Draw X ~ g.
	s.Key.Open(&p.src, rng.Propose, block)
	s.G.Draw(p.X, &p.src)

	// 2. Weigh it by w = f(X) / g(X).
	point := make([]float64, len(p.X))
	for i := range p.LogW {
		for j := range point {
			point[j] = p.X[j][i]
		}
		p.LogW[i] = p.f.LogDensity(point) - s.G.LogDensity(point)
		if !(p.LogW[i] < math.Inf(1)) {
			p.LogW[i] = math.Inf(-1)
		}
	}
}

// Product draws each coordinate from a density of its own.
type Product []dist.Density

// Draw fills x.
func (g Product) Draw(x [][]float64, src *rng.Source) {
	for j, d := range g {
		d.Draw(x[j], src)
	}
}

// LogDensity is normalised.
func (g Product) LogDensity(x []float64) (sum float64) {
	for j, d := range g {
		sum += dist.LogAt(d, x[j]) - d.LogConstant()
	}
	return sum
}

// StudentT is the multivariate t with a Gaussian's centre and shape: the
// Gaussian's draw, pushed out by √(DF/χ²). Its tails are heavier.
type StudentT struct {
	shape           *laplace.Gaussian
	df              float64
	chiSquared      dist.Density
	logPeak, logTop float64 // of the Gaussian, and of the t
}

// NewStudentT returns the t with df degrees of freedom.
func NewStudentT(shape *laplace.Gaussian, df float64) StudentT {
	d, logPeak := float64(shape.Dim()), shape.LogDensity(shape.Mean)
	above, _ := math.Lgamma((df + d) / 2)
	below, _ := math.Lgamma(df / 2)
	return StudentT{shape, df, dist.Gamma(df/2, 0.5), logPeak, logPeak + above - below - d/2*math.Log(df/2)}
}

// Draw fills x.
func (g StudentT) Draw(x [][]float64, src *rng.Source) {
	g.shape.Draw(x, src)
	chiSquared := make([]float64, len(x[0]))
	g.chiSquared.Draw(chiSquared, src)
	for i, c := range chiSquared {
		push := math.Sqrt(g.df / c)
		for j, centre := range g.shape.Mean {
			x[j][i] = centre + push*(x[j][i]-centre)
		}
	}
}

func (g StudentT) Dim() int { return g.shape.Dim() }

// LogDensity is normalised.
func (g StudentT) LogDensity(x []float64) float64 { return g.Gradient(make([]float64, len(x)), x) }

// Gradient is the Gaussian's, weakened with distance.
func (g StudentT) Gradient(grad, x []float64) float64 {
	squaredDistance, power := 2*(g.logPeak-g.shape.Gradient(grad, x)), g.df+float64(len(x))
	floats.Scale(power/(g.df+squaredDistance), grad)
	return g.logTop - power/2*math.Log1p(squaredDistance/g.df)
}
