package mcmc_test

import (
	"math"
	"slices"
	"testing"

	"carlo/engine/dist"
	"carlo/engine/mcmc"
)

// batched makes a dist.Batch of any target, and counts the points that it is asked for in batches.
type batched struct {
	dist.Target
	points int
}

func (f *batched) LogDensityAtEach(dst []float64, x [][]float64) {
	f.points += len(dst)
	point := make([]float64, len(x))
	for i := range dst {
		for j := range x {
			point[j] = x[j][i]
		}
		dst[i] = f.LogDensity(point)
	}
}

type inPlane func(x, y float64) float64

func (inPlane) Dim() int                         { return 2 }
func (f inPlane) LogDensity(x []float64) float64 { return f(x[0], x[1]) }

func TestTheGridChangesNoIteration(t *testing.T) {
	const blocks = 170
	banana := inPlane(func(x, y float64) float64 { return -x*x/2 - (y-x*x/2)*(y-x*x/2)/0.32 })
	for name, c := range map[string]struct {
		f dist.Target
		q mcmc.RandomWalk
	}{
		"banana":     {banana, mcmc.RandomWalk{Step: 1}},
		"stuck":      {banana, mcmc.RandomWalk{Step: 1e9}},
		"long jumps": {banana, mcmc.RandomWalk{Step: 1, Jump: dist.Cauchy(0, 1)}},
		"undefined":  {inPlane(func(x, y float64) float64 { return math.Log(x*y) - x*x - y*y }), mcmc.RandomWalk{Step: 1}},
		"rough":      {inPlane(func(x, y float64) float64 { return math.Sin(900*x) - x*x - y*y }), mcmc.RandomWalk{Step: 1}},
		"three":      {tilted, mcmc.RandomWalk{Step: 0.4}},
		"shaped":     {tilted, mcmc.RandomWalk{Step: 1.4, Shape: tilted.Chol}},
	} {
		f, start := &batched{Target: c.f}, mcmc.Start(c.f, slices.Repeat([]float64{0.5}, c.f.Dim()))
		x, accepted, end := walk(mcmc.NewMetropolis(f, c.q), start, blocks)
		wantX, wantAccepted, want := walk(stepsOnly{mcmc.NewMetropolis(c.f, c.q)}, start, blocks)
		if !slices.EqualFunc(x, wantX, slices.Equal) || !slices.Equal(accepted, wantAccepted) || !slices.Equal(end.X, want.X) || end.LogF != want.LogF {
			t.Errorf("%s: the bulk path differs from Step", name)
		}
		if f.points == 0 {
			t.Errorf("%s: the grid was never made", name)
		}
	}
}
