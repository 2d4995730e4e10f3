package dist

import (
	"math"

	"carlo/engine/rng"
	"carlo/engine/vec"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// named is a member of one of the textbook families. Each constructor below
// gives the family's formulas, and assumes that its arguments are valid.
type named struct {
	call           Call
	support        Interval
	mean, variance float64
	mode           float64 // NaN, or an end of the support, where there is no interior mode
	logDensity     func(dst, x []float64)
	cdf            func(x float64) float64
	quantile       func(dst, u []float64) // nil where there is no closed form
	draw           func(dst []float64, src *rng.Source)
	numeric
}

func (d *named) LogDensity(dst, x []float64) { d.logDensity(dst, x) }
func (d *named) LogConstant() float64        { return 0 }
func (d *named) Support() Interval           { return d.support }
func (d *named) Mean() float64               { return d.mean }
func (d *named) Variance() float64           { return d.variance }
func (d *named) String() string              { return d.call.String() }

func (d *named) CDF(x float64) float64 {
	switch {
	case x <= d.support.Lo:
		return 0
	case x >= d.support.Hi:
		return 1
	case math.IsNaN(x):
		return x
	}
	return d.cdf(x)
}

func (d *named) Quantile(dst, u []float64) {
	if d.quantile == nil {
		d.tableOf(d).invert(dst, u)
		return
	}
	d.quantile(dst, u)
}

func (d *named) Draw(dst []float64, src *rng.Source) {
	if d.draw == nil {
		drawByInversion(d, dst, src)
		return
	}
	d.draw(dst, src)
}

func drawByInversion(d Density, dst []float64, src *rng.Source) {
	src.Uniforms(dst)
	d.Quantile(dst, dst)
}

const logSqrt2Pi = 0.91893853320467274178

// Normal has density ∝ exp(−(x − mean)² / 2sd²).
func Normal(mean, sd float64) Density {
	logScale := -math.Log(sd) - logSqrt2Pi
	return &named{
		call: Call{normalFamily, []float64{mean, sd}}, support: Line, mean: mean, variance: sd * sd, mode: mean,
		logDensity: func(dst, x []float64) {
			squaredDistance(dst, x, mean)
			vec.Affine(dst, -0.5/(sd*sd), dst, logScale)
		},
		cdf: distuv.Normal{Mu: mean, Sigma: sd}.CDF,
		quantile: func(dst, u []float64) {
			standardNormal().invert(dst, u)
			vec.Affine(dst, sd, dst, mean)
		},
		draw: func(dst []float64, src *rng.Source) {
			src.Normals(dst)
			vec.Affine(dst, sd, dst, mean)
		},
	}
}

// LogNormal is the density of exp(Z), for Z ~ Normal(mu, sd).
func LogNormal(mu, sd float64) Density {
	z := Normal(mu, sd)
	// The Jacobian 1/x = exp(−log x) completes the square about the mode.
	logMode, logScale := mu-sd*sd, sd*sd/2-mu-math.Log(sd)-logSqrt2Pi
	return &named{
		call: Call{logNormalFamily, []float64{mu, sd}}, support: positive, mode: math.Exp(logMode),
		mean: math.Exp(mu + sd*sd/2), variance: math.Expm1(sd*sd) * math.Exp(2*mu+sd*sd),
		logDensity: func(dst, x []float64) {
			vec.Log(dst, x)
			squaredDistance(dst, dst, logMode)
			vec.Affine(dst, -0.5/(sd*sd), dst, logScale)
			positive.confine(dst, x)
		},
		cdf: func(x float64) float64 { return z.CDF(math.Log(x)) },
		quantile: func(dst, u []float64) {
			z.Quantile(dst, u)
			vec.Exp(dst, dst)
		},
		draw: func(dst []float64, src *rng.Source) {
			z.Draw(dst, src)
			vec.Exp(dst, dst)
		},
	}
}

// Gamma has density ∝ x^(shape−1)·exp(−rate·x) for x > 0.
func Gamma(shape, rate float64) Density {
	logScale := shape*math.Log(rate) - logGamma(shape)
	d := &named{
		call: Call{gammaFamily, []float64{shape, rate}}, support: positive,
		mean: shape / rate, variance: shape / (rate * rate), mode: (shape - 1) / rate,
		logDensity: func(dst, x []float64) {
			vec.Abs(dst, x) // a walk often proposes an x below 0, whose log takes a slow path
			logPower(dst, dst, shape-1, logScale)
			vec.AddScaled(dst, dst, -rate, x)
			positive.confine(dst, x)
		},
		cdf: distuv.Gamma{Alpha: shape, Beta: rate}.CDF,
	}
	if shape > 1e4 { // gonum's series stops short in the lower tail
		d.cdf = func(x float64) float64 { return piecesOf(d).CDF(x) }
	}
	return d
}

// Beta has density ∝ x^(a−1)·(1−x)^(b−1) for 0 < x < 1.
func Beta(a, b float64) Density {
	logScale, unit := -mathext.Lbeta(a, b), Interval{0, 1}
	d := &named{
		call: Call{betaFamily, []float64{a, b}}, support: unit,
		mean: a / (a + b), variance: a * b / ((a + b) * (a + b) * (a + b + 1)), mode: math.NaN(),
		logDensity: func(dst, x []float64) {
			logPower(dst, x, a-1, logScale)
			inChunks(dst, x, func(dst, x, rest []float64) {
				vec.Affine(rest, -1, x, 1)
				logPower(rest, rest, b-1, 0)
				vec.Add(dst, dst, rest)
			})
			unit.confine(dst, x)
		},
		cdf: distuv.Beta{Alpha: a, Beta: b}.CDF,
	}
	if a > 1 && b > 1 {
		d.mode = (a - 1) / (a + b - 2)
	}
	return d
}

// Exponential has density rate·exp(−rate·x) for x > 0.
func Exponential(rate float64) Density {
	logRate := math.Log(rate)
	return &named{
		call: Call{exponentialFamily, []float64{rate}}, support: positive, mean: 1 / rate, variance: 1 / (rate * rate),
		logDensity: func(dst, x []float64) {
			vec.Affine(dst, -rate, x, logRate)
			positive.confine(dst, x)
		},
		cdf: distuv.Exponential{Rate: rate}.CDF,
		quantile: func(dst, u []float64) {
			vec.Affine(dst, -1, u, 1)
			logPower(dst, dst, -1/rate, 0)
		},
	}
}

// Uniform is flat between a and b.
func Uniform(a, b float64) Density {
	logHeight := -math.Log(b - a)
	return &named{
		call: Call{uniformFamily, []float64{a, b}}, support: Interval{a, b},
		mean: (a + b) / 2, variance: (b - a) * (b - a) / 12, mode: math.NaN(),
		logDensity: func(dst, x []float64) {
			vec.Fill(dst, logHeight)
			Interval{a, b}.confine(dst, x)
		},
		cdf:      distuv.Uniform{Min: a, Max: b}.CDF,
		quantile: func(dst, u []float64) { vec.Affine(dst, b-a, u, a) },
	}
}

// T is Student's t: ∝ (1 + z²/df)^(−(df+1)/2), with z = (x − loc)/scale.
func T(df, loc, scale float64) Density { return studentT(df, loc, scale) }

func studentT(df, loc, scale float64) *named {
	logScale := -mathext.Lbeta(0.5, df/2) - math.Log(scale*math.Sqrt(df))
	d := &named{
		call: Call{tFamily, []float64{df, loc, scale}}, support: Line, mean: math.NaN(), variance: math.Inf(1), mode: loc,
		logDensity: func(dst, x []float64) {
			squaredDistance(dst, x, loc)
			vec.Affine(dst, 1/(df*scale*scale), dst, 1)
			logPower(dst, dst, -(df+1)/2, logScale)
		},
		cdf: distuv.StudentsT{Mu: loc, Sigma: scale, Nu: df}.CDF,
	}
	if df > 1 {
		d.mean = loc
	}
	if df > 2 {
		d.variance = scale * scale * df / (df - 2)
	}
	return d
}

// Cauchy is Student's t with one degree of freedom. It has no mean.
func Cauchy(loc, scale float64) Density {
	d := studentT(1, loc, scale)
	d.call = Call{cauchyFamily, []float64{loc, scale}}
	d.cdf = func(x float64) float64 { return math.Atan2(scale, loc-x) / math.Pi }
	d.quantile = func(dst, u []float64) {
		vec.Affine(dst, math.Pi, u, -math.Pi/2)
		vec.Tan(dst, dst)
		vec.Affine(dst, scale, dst, loc)
	}
	return d
}

// Laplace has density ∝ exp(−|x − loc| / scale).
func Laplace(loc, scale float64) Density {
	logScale := -math.Log(2 * scale)
	return &named{
		call: Call{laplaceFamily, []float64{loc, scale}}, support: Line, mean: loc, variance: 2 * scale * scale, mode: loc,
		logDensity: func(dst, x []float64) {
			vec.Affine(dst, 1, x, -loc)
			vec.Abs(dst, dst)
			vec.Affine(dst, -1/scale, dst, logScale)
		},
		cdf: distuv.Laplace{Mu: loc, Scale: scale}.CDF,
		// x = loc ± scale·log(1 − |2u − 1|), with + below the median.
		quantile: func(dst, u []float64) {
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
		},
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

func logGamma(x float64) float64 {
	v, _ := math.Lgamma(x)
	return v
}
