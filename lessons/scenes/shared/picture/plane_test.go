package picture_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/formula"
	"carlo/engine/laplace"
	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// A share p of a Gaussian lies where its log density is within −log(1 − p) of its top.
func TestContoursAndEllipsesHoldTheirShares(t *testing.T) {
	d, err := plane.Typed(formula.MustExpr("exp(-(x^2 - x*y + y^2) / 1.5)", "x", "y").Plane(), [2]dist.Interval{dist.Line, dist.Line})
	if err != nil {
		t.Fatal(err)
	}
	target, err := d.Integrate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	share := func(x, y float64) float64 { return -math.Expm1(target.Log.At(plane.Point{x, y})) }
	marks, holding := picture.Contours(frame.Target, target.Log, func(share float64) (level, mass float64) { return target.Densest(share).Level, share }, picture.Span(target.Marginals[0].Quantile, "x"), picture.Span(target.Marginals[1].Quantile, "y"))
	lines := marks[len(marks)-1].(frame.Segments).Lines
	if holding != "50%, 90%" || len(lines) < 100 {
		t.Fatalf("%d segments hold %s", len(lines), holding)
	}
	for _, l := range lines {
		if p := share(l.X0, l.Y0); min(math.Abs(p-0.5), math.Abs(p-0.9)) > 0.01 {
			t.Fatalf("a contour holds %g", p)
		}
	}
	ellipse := picture.Ellipse(frame.Proposal, laplace.NewGaussian([]float64{0, 0}, mat.NewSymDense(2, []float64{1, 0.5, 0.5, 1})), 0.9)
	for i, x := range ellipse.X {
		if p := share(x, ellipse.Y[i]); math.Abs(p-0.9) > 1e-9 {
			t.Fatalf("the ellipse holds %g", p)
		}
	}
}

func TestASolidSlopeRisesEvenly(t *testing.T) {
	x := frame.Axis{Min: -0.7, Max: 3.3}
	heights := picture.Solid(x, frame.Graph(frame.Target, "", picture.Grid(x), func(v float64) float64 { return v + 1 })).Heights
	for i := 2; i < len(heights)-1; i++ {
		numtest.Near(t, "a bar's rise", heights[i]-heights[i-1], 4/float64(len(heights)), 1e-9)
	}
}
