package chain

import (
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/mcmc"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
	"carlo/engine/run/tally"
)

// single is one random walk on N(0, 1).
func single(step float64, seed uint64, start float64, burnin int64) Group {
	f := dist.Normal(0, 1)
	return Group{New(mcmc.NewMetropolis(f, mcmc.RandomWalk{Step: step}), rng.Seed(seed), mcmc.Start(f, []float64{start}), burnin,
		Coordinate("x", 0, tally.Histogram{Lo: -4, Hi: 4}))}
}

func seek(t *testing.T, g Group, n int64) {
	t.Helper()
	if err := g.Seek(t.Context(), n, n-1); err != nil {
		t.Fatal(err)
	}
}

func all(t *testing.T, g Group, n int64) [][]float64 {
	t.Helper()
	seek(t, g, n)
	draws, err := g.All(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return draws[0]
}

func TestAShortRunIsDiagnosedFromEveryDraw(t *testing.T) {
	g := single(1, 1, 9, 100)
	want, got := diag.Summarise(all(t, g, Held)), g.Average(0)
	numtest.Near(t, "draws", got.N, Held-100, 0)
	numtest.Near(t, "mean", got.Mean(), want.Mean, 1e-12)
	numtest.Near(t, "ESS", got.ESS, want.MeanESS, 1e-9*want.MeanESS)
	numtest.Near(t, "error", got.MCSE, want.MCSE, 1e-9*want.MCSE)
}

func TestAnyRouteGivesTheSameRun(t *testing.T) {
	draws, roaming := all(t, single(2, 2, 3, 0), 100_000)[0], single(2, 2, 3, 10)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, n := range []int64{100_000, 99_999, 512, 513, 70_144, 70_145, 70_144, 2049, 4096, 8193, 8192, 8193, 100_000} {
		_ = roaming.Seek(cancelled, 2*n, 2*n)
		fresh := single(2, 2, 3, 10)
		seek(t, roaming, n)
		seek(t, fresh, n)
		if !reflect.DeepEqual(roaming.Average(0), fresh.Average(0)) || *roaming.Shape(0) != *fresh.Shape(0) {
			t.Fatalf("the summary of %d depends on the route", n)
		}
		for i := n - Reach; i < n; i++ {
			if it := roaming[0].Iteration(i); it.To[0] != draws[i] || i > 0 && it.From[0] != draws[i-1] || it.Accepted != (it.To[0] == it.Proposed[0]) {
				t.Fatalf("at %d, iteration %d is wrong", n, i)
			}
		}
		if number, draw := roaming[0].Near(0, n); draw != draws[number-1] || number > n || number < n-n/1000 {
			t.Errorf("the draw near %d is number %d, %g", n, number, draw)
		}
	}
}

func TestErrorBarsOfLongRunsAreTrue(t *testing.T) {
	var mean, naive, moves tally.Moments
	for seed := range uint64(150) {
		g := single(0.7, seed, 0, 0)
		seek(t, g, 20_000)
		a, m := g.Average(0), g.Acceptance()
		mean.AddOne(a.Mean() / a.MCSE)
		naive.AddOne(a.Mean() / a.SE())
		moves.AddOne((m.Mean() - 2/math.Pi*math.Atan(2/0.7)) / m.MCSE)
	}
	// The sd of 150 standardised errors is 1 ± 0.06.
	numtest.Near(t, "sd of the mean's errors", mean.SD(), 1, 0.2)
	numtest.Near(t, "sd of the acceptance rate's errors", moves.SD(), 1, 0.2)
	if !(naive.SD() > 2) {
		t.Errorf("errors that ignore autocorrelation pass too: their sd is %.2f", naive.SD())
	}
}

func TestAStuckChainHasNoESS(t *testing.T) {
	g := single(1e12, 1, 0.1, 0)
	for _, n := range []int64{100, 10_000} {
		seek(t, g, n)
		if d, _ := g.Diagnose(t.Context(), false); !d.Has("stuck") || !math.IsNaN(d.Averages[0].ESS) || !math.IsNaN(d.Averages[0].MCSE) {
			t.Errorf("after %d: %v", n, d.Faults)
		}
	}
}

// A run too long to be remade as a matter of course still sees a short walk in.
func TestThinningHidesNoBurnIn(t *testing.T) {
	g := single(2.4, 1, 30, 0)
	whole := diag.Run{Variables: []diag.Variable{diag.Examine("x", all(t, g, alwaysWhole+1))}}.Judge()
	if d, _ := g.Diagnose(t.Context(), true); !whole.Has("burnin") || !reflect.DeepEqual(d.Verdict, whole) {
		t.Errorf("got %v, want %v", d.Verdict, whole)
	}
}

// counter is a kernel in three dimensions that diverges at every tenth step, and keeps a path.
type counter struct{}

func (counter) Step(_ *rng.Source, s *mcmc.State) (info mcmc.Info) {
	s.X[2]++
	if s.KeepPath {
		info.Path = s.X
	}
	info.Accepted, info.Divergent = true, int(s.X[2])%10 == 0
	return info
}

func TestAnyKernelIsDriven(t *testing.T) {
	g := Group{New(counter{}, 0, mcmc.State{X: make([]float64, 3)}, 100, Coordinate("count", 2, tally.Histogram{}))}
	seek(t, g, 1000)
	numtest.Near(t, "mean", g.Average(0).Mean(), 550.5, 1e-9)
	numtest.Near(t, "divergences", g[0].now.divergent, 90, 0)
	if d, _ := g.Diagnose(t.Context(), true); !d.Has("divergent") {
		t.Errorf("the faults are %v", d.Faults)
	}
	if first, last := g[0].Iteration(600), g[0].Iteration(999); !slices.Equal(first.Path, []float64{0, 0, 601}) || !last.Divergent {
		t.Errorf("got %+v and %+v", first, last)
	}
}
