package dist

import (
	"math"
	"sync"

	"carlo/engine/dist/law"
	"carlo/engine/exact"
	"carlo/engine/rng"
	"carlo/engine/vec"

	"gonum.org/v1/gonum/mathext"
)

// closedForms are the laws whose F⁻¹ needs no table.
var closedForms = []*law.Law{law.Cauchy, law.Exponential, law.ShiftedExponential, law.Uniform, law.Laplace}

// vectorise gives the commonest laws faster forms of the table's functions, to
// which a test holds them. A log density takes half to four fifths of the time.
func (d *density) vectorise() {
	switch a := d.args; d.law {
	case law.Normal:
		d.logF = normalLogDensity(a[0], a[1])
		d.transformNormal(func(z []float64) { vec.Affine(z, a[1], z, a[0]) })
	case law.LogNormal:
		d.transformNormal(func(z []float64) {
			vec.Affine(z, a[1], z, a[0])
			vec.Exp(z, z)
		})
	case law.Gamma:
		d.logF = gammaLogDensity(a[0], a[1])
	case law.Beta:
		d.logF = betaLogDensity(a[0], a[1])
	case law.T:
		d.logF = studentLogDensity(a[0], a[1], a[2])
	case law.Cauchy:
		d.logF = studentLogDensity(1, a[0], a[1])
		d.quantile = func(dst, u []float64) {
			vec.Affine(dst, math.Pi, u, -math.Pi/2)
			vec.Tan(dst, dst)
			vec.Affine(dst, a[1], dst, a[0])
		}
	case law.Exponential, law.ShiftedExponential:
		d.quantile = func(dst, u []float64) {
			vec.Affine(dst, -1, u, 1)
			logPower(dst, dst, -1/a[len(a)-1], d.support.Lo)
		}
	case law.Uniform:
		logHeight := -math.Log(a[1] - a[0])
		d.logF = func(dst, x []float64) {
			vec.Fill(dst, logHeight)
			d.support.confine(dst, x)
		}
		d.quantile = func(dst, u []float64) { vec.Affine(dst, a[1]-a[0], u, a[0]) }
	case law.Laplace:
		d.quantile = laplaceQuantile(a[0], a[1])
	}
}

// standardNormal returns the one table that every normal density shares.
var standardNormal = sync.OnceValue(func() *Table { return newDensity("", Line, normalLogDensity(0, 1), nil).table() })

// transformNormal makes d the law of a rising function of a standard normal.
func (d *density) transformNormal(transform func(z []float64)) {
	d.quantile = func(dst, u []float64) {
		standardNormal().Quantile(dst, u)
		transform(dst)
	}
	d.draw = func(dst []float64, src *rng.Source) {
		src.Normals(dst)
		transform(dst)
	}
}

func normalLogDensity(mean, sd float64) exact.Func {
	const logSqrt2Pi = 0.91893853320467274178
	logScale := -math.Log(sd) - logSqrt2Pi
	return func(dst, x []float64) {
		squaredDistance(dst, x, mean)
		vec.Affine(dst, -0.5/(sd*sd), dst, logScale)
	}
}

func gammaLogDensity(shape, rate float64) exact.Func {
	logGamma, _ := math.Lgamma(shape)
	logScale := shape*math.Log(rate) - logGamma
	return func(dst, x []float64) {
		vec.Abs(dst, x) // a walk often proposes an x below 0, whose log takes a slow path
		logPower(dst, dst, shape-1, logScale)
		vec.AddScaled(dst, dst, -rate, x)
		positive.confine(dst, x)
	}
}

func betaLogDensity(a, b float64) exact.Func {
	logScale := -mathext.Lbeta(a, b)
	return func(dst, x []float64) {
		logPower(dst, x, a-1, logScale)
		inChunks(dst, x, func(dst, x, rest []float64) {
			vec.Affine(rest, -1, x, 1)
			logPower(rest, rest, b-1, 0)
			vec.Add(dst, dst, rest)
		})
		Interval{Hi: 1}.confine(dst, x)
	}
}

func studentLogDensity(df, loc, scale float64) exact.Func {
	logScale := -mathext.Lbeta(0.5, df/2) - math.Log(scale*math.Sqrt(df))
	return func(dst, x []float64) {
		squaredDistance(dst, x, loc)
		vec.Affine(dst, 1/(df*scale*scale), dst, 1)
		logPower(dst, dst, -(df+1)/2, logScale)
	}
}

// laplaceQuantile is x = loc ± scale·log(1 − |2u − 1|), with + below the median.
func laplaceQuantile(loc, scale float64) func(dst, u []float64) {
	return func(dst, u []float64) {
		inChunks(dst, u, func(dst, u, side []float64) {
			vec.Fill(side, scale)
			vec.FillOutside(side, u, 0, 0.5, -scale)
			vec.Affine(dst, 2, u, -1)
			vec.Abs(dst, dst)
			vec.Affine(dst, -1, dst, 1)
			vec.Log(dst, dst)
			vec.Mul(dst, dst, side)
			vec.Affine(dst, 1, dst, loc)
		})
	}
}

// squaredDistance sets dst to (x − centre)².
func squaredDistance(dst, x []float64, centre float64) {
	if centre != 0 {
		vec.Affine(dst, 1, x, -centre)
		x = dst
	}
	vec.Mul(dst, x, x)
}

// logPower sets dst to log xᵖ + c, taking 0⁰ as 1.
func logPower(dst, x []float64, p, c float64) {
	if p == 0 {
		vec.Fill(dst, c)
		return
	}
	vec.Log(dst, x)
	vec.Affine(dst, p, dst, c)
}
