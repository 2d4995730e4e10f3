package sample

import (
	"math"
	"testing"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/rng"
)

func TestHurryingChangesNoIteration(t *testing.T) {
	for _, text := range []string{
		"gamma(4.85,1)", "cauchy(0,1)", "uniform(0,1)", "beta(0.5,0.5)", "normal(500,0.1)",
		"0.5*normal(0,1)+0.5*normal(0.3,0.0001)", "exp(-x^2)*sin(9*x)^2",
	} {
		f, err := dist.Parse(text, dist.Line)
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range []float64{1e-6, 0.3, 2, 1e6} {
			for _, start := range []float64{dist.QuantileAt(f, 0.6), 1e4} {
				fast := NewMetropolis(f, RandomWalk{step}, rng.Seed(1))
				plain := fast
				plain.sketch = nil
				a, b, s := new(Leg), new(Leg), fast.Start(start)
				for block := range int64(6) {
					end, want := fast.Walk(a, s, block), plain.Walk(b, s, block)
					if a.Track != b.Track || a.Moved != b.Moved || end.X != want.X || end.LogF != want.LogF || !sameColumn(&a.LogR, &b.LogR) {
						t.Fatalf("%s, step %g, from %g: block %d differs", text, step, start, block)
					}
					s = end
				}
			}
		}
	}
}

func sameColumn(a, b *Column) bool {
	for i := range a {
		if a[i] != b[i] && !(math.IsNaN(a[i]) && math.IsNaN(b[i])) {
			return false
		}
	}
	return true
}

// chainErrors returns how many standard errors a chain's E[θᵏ] is from want.
func chainErrors(m Metropolis, start, k, want float64) float64 {
	draws, _ := m.Draws(start, 60_000)
	for i, x := range draws {
		draws[i] = math.Pow(x, k)
	}
	s := diag.Summarise([][]float64{draws})
	return math.Abs(s.Mean-want) / s.MCSE
}

func TestMetropolisFindsItsTargetAndEachBugAnother(t *testing.T) {
	gamma, beta, normal := dist.Gamma(5, 2), dist.Beta(2.7, 6.3), dist.Normal(0, 1)
	for name, c := range map[string]struct {
		f               dist.Density
		q               Proposal
		bug             Bug
		k, right, wrong float64
	}{
		"dropped repeats":          {normal, RandomWalk{2.4}, DropRepeats, 2, 1, 1.133},
		"log walk with no ratio":   {gamma, LogWalk{1}, NoRatio, 1, 2.5, 2},
		"log walk upside down":     {gamma, LogWalk{1}, UpsideDown, 1, 2.5, 1.5},
		"independent and no ratio": {beta, Independent{dist.Beta(1, 2)}, NoRatio, 1, 0.3, 0.27},
	} {
		m := NewMetropolis(c.f, c.q, rng.Seed(2))
		if z := chainErrors(m, 0.5, c.k, c.right); !(z < 4) {
			t.Errorf("%s: the sound chain is %.1f errors off", name, z)
		}
		m.Bug = c.bug
		if z := chainErrors(m, 0.5, c.k, c.right); !(z > 6) {
			t.Errorf("%s: the bug is only %.1f errors off", name, z)
		}
		if z := chainErrors(m, 0.5, c.k, c.wrong); !(z < 4) {
			t.Errorf("%s: the bug is %.1f errors from %g", name, z, c.wrong)
		}
	}
}

func TestKnownAcceptanceRates(t *testing.T) {
	for want, m := range map[float64]Metropolis{
		0.442: NewMetropolis(dist.Normal(0, 1), RandomWalk{2.4}, rng.Seed(3)),
		0.455: NewMetropolis(dist.Beta(2.7, 6.3), Independent{dist.Uniform(0, 1)}, rng.Seed(3)),
	} {
		// The standard error is about 0.0012.
		if _, got := m.Draws(0.3, 200_000); math.Abs(got-want) > 0.005 {
			t.Errorf("accepted %.4f, want %.3f", got, want)
		}
	}
}

func BenchmarkMetropolis(b *testing.B) {
	m := NewMetropolis(dist.Gamma(4.85, 1), RandomWalk{2}, rng.Seed(1))
	l, s, block := new(Leg), m.Start(4), int64(0)
	for ; b.Loop(); block++ {
		s = m.Walk(l, s, block)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(block*rng.BlockSize), "ns/iteration")
}
