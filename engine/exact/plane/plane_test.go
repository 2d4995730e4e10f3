package plane_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/formula"
	"carlo/engine/laplace"
	"carlo/engine/num/numtest"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !numtest.Within(got, want, tolerance) && !(math.IsNaN(got) && math.IsNaN(want)) {
		t.Errorf("%s = %.8g, want %.8g ± %.2g", what, got, want, tolerance)
	}
}

func measure(text string) (*plane.Integral, error) {
	f, err := formula.ParsePlane(text)
	if err != nil {
		return nil, err
	}
	d, err := plane.Typed(f, [2]dist.Interval{dist.Line, dist.Line})
	if err != nil {
		return nil, err
	}
	return d.Integrate(context.Background())
}

type pointwise plane.Func

func (pointwise) Dim() int                         { return 2 }
func (f pointwise) LogDensity(x []float64) float64 { return plane.Func(f).At(plane.Point(x)) }

func parse(t *testing.T, text string) *plane.Integral {
	t.Helper()
	target, err := measure(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return target
}

func TestTextbookDensities(t *testing.T) {
	const pi = math.Pi
	type pair = plane.Point
	none, inf, log, sqrt := math.NaN(), math.Inf(1), math.Log, math.Sqrt
	logGamma901, _ := math.Lgamma(901)
	for _, c := range []struct {
		text        string
		logConstant float64
		mean, sd    pair
		correlation float64
	}{
		{"exp(-(x^2+y^2)/2)", log(2 * pi), pair{}, pair{1, 1}, 0},
		{plane.Ridge, log(2 * pi * sqrt(0.0396)), pair{}, pair{1, 1}, 0.98},
		{plane.Banana, log(2 * pi * 0.4), pair{0, 0.5}, pair{1, sqrt(0.66)}, 0},
		{"exp(-(1-x)^2/2-50(y-x^2)^2)", log(0.2 * pi), pair{1, 2}, pair{1, sqrt(6.01)}, 2 / sqrt(6.01)},
		{"exp(-(x-500)^2/0.02-(y+3000)^2/2e-4)", log(2 * pi * 1e-3), pair{500, -3000}, pair{0.1, 0.01}, 0},
		{"exp(-x^2/2e-8-y^2/2e8)", log(2 * pi), pair{}, pair{1e-4, 1e4}, 0},
		{"x^900*exp(-300x-y^2/2)*(x>0)", logGamma901 - 901*log(300) + log(2*pi)/2, pair{901.0 / 300, 0}, pair{sqrt(901) / 300, 1}, 0},
		{"exp(-x-2y)*(x>0)*(y>0)", log(0.5), pair{1, 0.5}, pair{1, 0.5}, 0},
		{"exp(-y)*(x>0)*(x<y)", 0, pair{1, 2}, pair{1, sqrt(2)}, sqrt(0.5)},
		{"(x+y)*(x>0)*(x<1)*(y>0)*(y<1)", 0, pair{7.0 / 12, 7.0 / 12}, pair{sqrt(11) / 12, sqrt(11) / 12}, -1.0 / 11},
		{"x*(x>0)*(y>0)*(x+y<1)", log(1.0 / 6), pair{0.5, 0.25}, pair{sqrt(0.05), sqrt(0.0375)}, -0.025 / sqrt(0.05*0.0375)},
		{"x^2+y^2<1", log(pi), pair{}, pair{0.5, 0.5}, 0},
		{"(x-500)^2+(y-3)^2<0.01", log(pi / 100), pair{500, 3}, pair{0.05, 0.05}, 0},
		{"exp(-x^2/2)*(abs(x-y)<0.01)", log(0.02 * sqrt(2*pi)), pair{}, pair{1, sqrt(1 + 1e-4/3)}, 1 / sqrt(1+1e-4/3)},
		{"(floor(x-3)==2)*(floor((y+333)/2)==2)", log(2), pair{5.5, -328}, pair{sqrt(1.0 / 12), sqrt(1.0 / 3)}, 0},
		{"exp(-abs(x)-abs(y))", log(4), pair{}, pair{sqrt(2), sqrt(2)}, 0},
		{"exp(-(sqrt(x^2+y^2)-3)^2/0.02)", log(0.6 * pi * sqrt(2*pi)), pair{}, pair{sqrt(4.515), sqrt(4.515)}, 0},
		{"exp(-(x^2+y^2)/2)+exp(-((x-40)^2+(y-30)^2)/2)", log(4 * pi), pair{20, 15}, pair{sqrt(401), sqrt(226)}, 300 / sqrt(401*226)},
		{"exp(-(x^2+y^2)/200)+1e6*exp(-((x+y-20)^2+(x-y-6)^2)/4e-4)", log(400 * pi), pair{6.5, 3.5}, pair{sqrt(92.25), sqrt(62.25)}, 22.75 / sqrt(92.25*62.25)},
		{"exp(-y/2-x^2/(2exp(y)))*(y>0)*(y<4)", log(4 * sqrt(2*pi)), pair{0, 2}, pair{sqrt(math.Expm1(4) / 4), sqrt(4.0 / 3)}, 0},
		{"1/((1+x^2)*(1+y^2))", log(pi * pi), pair{none, none}, pair{inf, inf}, none},
		{"(x>0)*(x<1)*(y>0)*(y<1/sqrt(x))", log(2), pair{1.0 / 3, none}, pair{sqrt(4.0 / 45), inf}, none},
		{"(1+x^2+y^2)^-2", log(pi), pair{}, pair{inf, inf}, none},
		{"(1+x^2+y^2)^-3", log(pi / 2), pair{}, pair{sqrt(0.5), sqrt(0.5)}, 0},
	} {
		t.Run(c.text, func(t *testing.T) {
			target := parse(t, c.text)
			near(t, "log constant", target.LogConstant, c.logConstant, 2e-5)
			for axis, m := range target.Marginals {
				near(t, "mean", m.Mean(), c.mean[axis], 1e-4*min(c.sd[axis], 1e4))
				near(t, "sd", m.SD(), c.sd[axis], 1e-4*min(c.sd[axis], 1e4))
			}
			near(t, "correlation", target.Correlation(), c.correlation, 1e-4)
		})
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]error{
		"0":                                  plane.ErrZero,
		"(x>1)*(x<0)":                        plane.ErrZero,
		"1":                                  plane.ErrDiverges,
		"x^2+y^2":                            plane.ErrDiverges,
		"exp(-x^2)":                          plane.ErrDiverges,
		"exp(-x-y)":                          plane.ErrDiverges,
		"exp(exp(x)-y^2)":                    plane.ErrDiverges,
		"exp(-(x-2y)^2)":                     plane.ErrDiverges,
		"exp(-x^2*y^2)":                      plane.ErrDiverges,
		"1/(1+x^2+y^2)":                      plane.ErrDiverges,
		"exp(-x^2-y^2)+1e-9":                 plane.ErrDiverges,
		"x*exp(-x^2-y^2)":                    plane.ErrNegative,
		"sqrt(x)*exp(-x^2-y^2)":              plane.ErrUndefined,
		"(1+x^2+y^2)^-1.05":                  plane.ErrUnknown,
		"exp(-x^2-y^2)/(x^2+y^2)":            plane.ErrUnknown,
		"exp(-x-y^2)/x*(x>0)":                plane.ErrUnknown,
		"exp(-(x-1e10)^2-y^2)":               plane.ErrUnknown,
		"exp(-x^2-y^2)+exp(-x^2-(y-1e12)^2)": plane.ErrUnknown,
		"exp(-x^2-y^2)*sin(900x*y)^2":        plane.ErrUnknown,
	} {
		t.Run(text, func(t *testing.T) {
			if _, err := measure(text); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		})
	}
}

func TestRegionsAndQuantiles(t *testing.T) {
	normal := parse(t, "exp(-(x^2+y^2)/2)")
	for _, share := range []float64{0.5, 0.9} {
		r := normal.Densest(share)
		near(t, "mass above the level", 1-math.Exp(r.Level), share, 0.007)
		near(t, "area", r.Area, -2*math.Pi*math.Log(1-share), 0.1)
	}
	near(t, "quantile", normal.Marginals[1].Quantile(0.975), 1.959964, 1e-3)
	near(t, "mass of a flat disc's densest half", parse(t, "x^2+y^2<1").Densest(0.5).Mass, 1, 1e-4)
}

func TestDistanceFromTheLaplaceFit(t *testing.T) {
	for text, want := range map[string]float64{
		plane.Ridge: 0,
		// Gamma(20, 0.5) in x has the same distance from its fit as it has on the line.
		"x^19*exp(-x/2-(y-500)^2/0.02)*(x>0)":       0.061,
		"2exp(-(x^2+y^2)/2)+exp(-((x-20)^2+y^2)/2)": 1.0 / 3,
	} {
		target := parse(t, text)
		near(t, text, target.Distance(laplace.Climb(pointwise(target.Log), target.Peaks[0][:]).Gaussian), want, 1e-3)
	}
}

func TestMeansOfFunctions(t *testing.T) {
	const normal, triangle = "exp(-(x^2+y^2)/2)", "(x>0)*(y>0)*(x+y<1)"
	tail, none := distuv.UnitNormal.Survival, math.NaN()
	for _, c := range []struct {
		f, h           string
		mean, variance float64
	}{
		{normal, "x*y", 0, 1}, {normal, "x>y", 0.5, 0.25}, {normal, "3", 3, 0}, {normal, "x^2+y^2<1", -math.Expm1(-0.5), -math.Expm1(-0.5) * math.Exp(-0.5)},
		{normal, "x+y>7", tail(7 / math.Sqrt2), tail(7 / math.Sqrt2)}, {normal, "max(x,y)", 1 / math.Sqrt(math.Pi), 1 - 1/math.Pi},
		{normal, "exp(x^2/3)", math.Sqrt(3), none}, {normal, "exp(x^2)", none, none}, {normal, "x/y", none, none},
		{triangle, "log(x)", -1.5, 1.25}, {triangle, "floor(4x)==1", 5.0 / 16, 55.0 / 256}, {plane.Ridge, "x*y", 0.98, 1.9604},
	} {
		h, err := formula.ParsePlane(c.h)
		if err != nil {
			t.Fatal(err)
		}
		mean, variance, meanErr, varianceErr := parse(t, c.f).Mean(t.Context(), h)
		near(t, "mean of "+c.h, mean, c.mean, 1e-4*math.Abs(c.mean))
		if math.IsNaN(c.mean) != (meanErr != nil) || math.IsNaN(c.variance) != (varianceErr != nil) {
			t.Errorf("%s: the errors are %v and %v", c.h, meanErr, varianceErr)
		} else if varianceErr == nil {
			near(t, "variance of "+c.h, variance, c.variance, 1e-3*c.variance+1e-9)
		}
	}
}

func TestNoLaplaceFit(t *testing.T) {
	for text, want := range map[string]laplace.Fault{
		"exp(-x-y)*(x>0)*(y>0)":          laplace.Edge,
		"exp(-x^2-y^2)*(x>0)":            laplace.Edge,
		"exp(-x^2-y^2)*(1+9(x>0.5))":     laplace.Kinked,
		"exp(-abs(x)-y^2)":               laplace.Kinked,
		"exp(-abs(x-0.3)-abs(y+x))":      laplace.Kinked,
		"exp(-x^4-y^2)":                  laplace.Flat,
		"x^2+y^2<1":                      laplace.Flat,
		"exp(-(sqrt(x^2+y^2)-3)^2/0.02)": laplace.Flat,
	} {
		target := parse(t, text)
		if got := laplace.Climb(pointwise(target.Log), target.Peaks[0][:]).Fault; got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

// Each term of a likelihood is a sum, 1 + exp(…), and there may be any number of them.
func TestALongLikelihood(t *testing.T) {
	text := "exp(-x^2/2-y^2/2)"
	for i := range 15 {
		text += fmt.Sprintf("/(1+exp(x+%d*y/9))/(1+exp(-x-%[1]d*y/9))", i)
	}
	near(t, "mean", parse(t, text).Marginals[0].Mean(), 0, 1e-5)
}

func BenchmarkTyped(b *testing.B) {
	for name, text := range map[string]string{
		"banana":     plane.Banana,
		"Rosenbrock": "exp(-(1-x)^2-100*(y-x^2)^2)",
		"far":        "0.999*dnorm(x)*dnorm(y)+0.001*dnorm(x,1000,1)*dnorm(y,1000,1)",
		"mixture":    "exp(-(x^2+y^2))+exp(-((x-3)^2+(x-3)*(y-3)+(y-3)^2))+exp(-((x+3)^2-(x+3)*y+y^2))",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := measure(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
