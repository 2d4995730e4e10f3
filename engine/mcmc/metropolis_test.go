package mcmc_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/mcmc"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// stepsOnly hides a kernel's bulk path.
type stepsOnly struct{ mcmc.Kernel }

// walk returns the draws of so many blocks, by coordinate, which of them were accepted, and the last state.
func walk(k mcmc.Kernel, s mcmc.State, blocks int64) (x [][]float64, accepted []float64, end mcmc.State) {
	b, src := mcmc.NewBlock(len(s.X)), new(rng.Source)
	x, end = make([][]float64, len(s.X)), s.Clone()
	for block := range blocks {
		rng.Seed(2).Open(src, rng.Propose, block)
		b.Fill(k, src, &end)
		for i := range x {
			x[i] = append(x[i], b.X[i]...)
		}
		accepted = append(accepted, b.Accepted[:]...)
	}
	return x, accepted, end
}

func bulkEqualsSteps(t *testing.T, name string, f dist.Target, q mcmc.Proposal, start ...float64) {
	t.Helper()
	x, accepted, end := walk(mcmc.NewMetropolis(f, q), mcmc.Start(f, start), 4)
	wantX, wantAccepted, want := walk(stepsOnly{mcmc.NewMetropolis(f, q)}, mcmc.Start(f, start), 4)
	if !slices.EqualFunc(x, wantX, slices.Equal) || !slices.Equal(accepted, wantAccepted) || !slices.Equal(end.X, want.X) || end.LogF != want.LogF {
		t.Errorf("%s with %T%+v from %v: the bulk path differs from Step", name, q, q, start)
	}
}

var tilted = laplace.NewGaussian([]float64{1, -2, 0}, mat.NewSymDense(3, []float64{1, 1.9, 0, 1.9, 4, 0.1, 0, 0.1, 0.25}))

func TestTheBulkPathChangesNoIteration(t *testing.T) {
	for _, text := range []string{
		"gamma(4.85,1)", "cauchy(0,1)", "uniform(0,1)", "beta(0.5,0.5)", "normal(500,0.1)",
		"0.5*normal(0,1)+0.5*normal(0.3,0.0001)", "exp(-x^2)*sin(9*x)^2",
	} {
		d, err := dist.Parse(text, dist.Line)
		if err != nil {
			t.Fatal(err)
		}
		f := d
		for _, start := range []float64{dist.QuantileAt(d, 0.6), 1e4} {
			for _, step := range []float64{1e-6, 0.3, 2, 1e6} {
				bulkEqualsSteps(t, text, f, mcmc.RandomWalk{Step: step}, start)
				bulkEqualsSteps(t, text, f, mcmc.LogWalk{Step: step}, start)
			}
			bulkEqualsSteps(t, text, f, mcmc.RandomWalk{Step: 1, Jump: dist.Cauchy(0, 1)}, start)
			bulkEqualsSteps(t, text, f, mcmc.Independent{G: dist.Normal(1, 3)}, start)
		}
	}
	counts := dist.PMF([]float64{0, 1, 5}, []float64{1, 2, 3})
	bulkEqualsSteps(t, "counts", counts, mcmc.Neighbours{Reach: 2, Values: []float64{0, 1, 5}}, 1)
	bulkEqualsSteps(t, "gamma", struct{ dist.Target }{dist.Gamma(3, 1)}, mcmc.LogWalk{Step: 1}, 1)
	bulkEqualsSteps(t, "tilted", tilted, mcmc.RandomWalk{Step: 0.4}, 0, 0, 0)
	bulkEqualsSteps(t, "tilted", tilted, mcmc.RandomWalk{Step: 2, Shape: tilted.Chol, Jump: dist.Uniform(-1, 1)}, 0, 0, 0)
}

// errorsOff returns how many standard errors the mean of some draws is from want.
func errorsOff(draws []float64, want float64) float64 {
	s := diag.Summarise([][]float64{draws})
	return math.Abs(s.Mean-want) / s.MCSE
}

// withoutQ plants a bug: it leaves the proposal out of r.
type withoutQ struct{ mcmc.Proposal }

func (withoutQ) LogDensity(_, _ []float64) float64 { return 0 }

func TestStepFindsItsTargetOnlyWithQInR(t *testing.T) {
	for _, c := range []struct {
		f            dist.Density
		q            mcmc.Proposal
		right, wrong float64
	}{
		{dist.Gamma(5, 2), mcmc.LogWalk{Step: 1}, 2.5, 2},
		{dist.Beta(2.7, 6.3), mcmc.Independent{G: dist.Beta(1, 2)}, 0.3, 0.27},
	} {
		f := c.f
		sound, _, _ := walk(stepsOnly{mcmc.NewMetropolis(f, c.q)}, mcmc.Start(f, []float64{0.5}), 100)
		broken, _, _ := walk(mcmc.NewMetropolis(f, withoutQ{c.q}), mcmc.Start(f, []float64{0.5}), 100)
		if a, b, z := errorsOff(sound[0], c.right), errorsOff(broken[0], c.wrong), errorsOff(broken[0], c.right); !(a < 4 && b < 4 && z > 6) {
			t.Errorf("%T: the sound chain is %.1f errors off; the broken one is %.1f from its own target and %.1f from f", c.q, a, b, z)
		}
	}
}

func TestAShapedWalkFindsEveryMoment(t *testing.T) {
	x, accepted, _ := walk(mcmc.NewMetropolis(tilted, mcmc.RandomWalk{Step: 1.4, Shape: tilted.Chol}), mcmc.Start(tilted, tilted.Mean), 100)
	want, _ := mcmc.NormalWalk(3, 1.4)
	numtest.Near(t, "errors in the acceptance rate", errorsOff(accepted, want), 0, 4)
	for i := range x {
		numtest.Near(t, fmt.Sprint("errors in mean ", i), errorsOff(x[i], tilted.Mean[i]), 0, 4)
		vec.Mul(x[i], x[i], x[i])
		numtest.Near(t, fmt.Sprint("errors in mean square ", i), errorsOff(x[i], tilted.Mean[i]*tilted.Mean[i]+tilted.Cov.At(i, i)), 0, 4)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	f := dist.Normal(0, 1)
	m, s, src := mcmc.NewMetropolis(f, mcmc.RandomWalk{Step: 1}), mcmc.Start(f, []float64{0}), new(rng.Source)
	rng.Seed(1).Open(src, rng.Propose, 0)
	if n := testing.AllocsPerRun(100, func() { m.Step(src, &s) }); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

func TestExactAcceptance(t *testing.T) {
	for _, step := range []float64{1e-4, 0.1, 2.4, 50, 1e5} {
		want := 2 / math.Pi * math.Atan(2/step)
		inOne, _ := mcmc.NormalWalk(1, step)
		numtest.Near(t, "NormalWalk", inOne, want, 1e-6*want)
		numtest.Near(t, "WalkAcceptance", mcmc.WalkAcceptance(dist.Normal(0, 1), step), want, 1e-6*want)
	}
	// Roberts, Gelman and Gilks (1997).
	limit, _ := mcmc.NormalWalk(5000, 2.38/math.Sqrt(5000))
	numtest.Near(t, "the limit in many dimensions", limit, 0.234, 0.001)
	for _, text := range []string{"uniform(0,1)", "exponential(1)", "beta(0.8,0.7)", "0.3*normal(-2,0.5)+0.7*normal(3,1)", "exp(-x^2)*sin(3x)^2"} {
		d, err := dist.Parse(text, dist.Line)
		if err != nil {
			t.Fatal(err)
		}
		f := d
		_, accepted, _ := walk(mcmc.NewMetropolis(f, mcmc.RandomWalk{Step: 3}), mcmc.Start(f, []float64{0.5}), 400)
		rate, se := diag.MeanError([][]float64{accepted})
		numtest.Near(t, text, rate, mcmc.WalkAcceptance(d, 3), 4*se)
	}
}

func BenchmarkMetropolis(b *testing.B) {
	f := dist.Gamma(4.85, 1)
	for name, k := range map[string]mcmc.Kernel{
		"walk": mcmc.NewMetropolis(f, mcmc.RandomWalk{Step: 2}), "log walk": mcmc.NewMetropolis(f, mcmc.LogWalk{Step: 1}),
		"steps": stepsOnly{mcmc.NewMetropolis(f, mcmc.RandomWalk{Step: 2})},
	} {
		b.Run(name, func(b *testing.B) {
			block, s, src, n := mcmc.NewBlock(1), mcmc.Start(f, []float64{4}), new(rng.Source), int64(0)
			for ; b.Loop(); n++ {
				rng.Seed(1).Open(src, rng.Propose, n)
				block.Fill(k, src, &s)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(n*rng.BlockSize), "ns/iteration")
		})
	}
}
