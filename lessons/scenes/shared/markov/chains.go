// Package markov holds what the scenes of Markov chains share: their settings,
// their chains with the verdict on them, and their traces.
package markov

import (
	"context"

	"carlo/engine/mcmc"
	"carlo/engine/run/chain"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

// Quantity is a series of a chain, with what the target says about it. Its
// Name is that on the screen.
type Quantity struct {
	chain.Series
	// Column is its name in a file of draws.
	Column string
	Truth  validity.Truth
	// Quantile is the true quantile function, or nil if that is unknown.
	Quantile func(level float64) float64
	// Derived marks a function of θ, whose faults do not count against θ itself.
	Derived bool
	// OffTarget says that the chain is known to follow some other density.
	OffTarget bool
}

// Chains are those of one sampler. They make a scene a scene.Drawer.
type Chains struct {
	chain.Group
	Quantities []Quantity

	setup     *scene.Setup
	landmarks []*landmarks // by quantity; nil where the quantiles are unknown
}

// New starts a chain from each state, with a kernel and random numbers of its
// own. It reads the setting burnin, if the scene has it.
func New(s *scene.Setup, kernel func() mcmc.Kernel, starts []mcmc.State, quantities ...Quantity) *Chains {
	c := &Chains{Quantities: quantities, setup: s}
	var series []chain.Series
	for _, q := range quantities {
		series, c.landmarks = append(series, q.Series), append(c.landmarks, landmarksOf(q))
	}
	burnin := 0
	if s.Declares("burnin") {
		burnin = s.Whole("burnin")
	}
	for i, start := range starts {
		c.Group = append(c.Group, chain.New(kernel(), s.Key.Split(int64(i)), start, int64(burnin), series...))
	}
	return c
}

func (c *Chains) Columns() (names []string) {
	if len(c.Group) > 1 {
		names = []string{"chain"}
	}
	for _, q := range c.Quantities {
		names = append(names, q.Column)
	}
	return names
}

// Draws leaves out the burn-in, as the readouts do.
func (c *Chains) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	row := make([]float64, len(c.Columns()))
	values := row[len(row)-len(c.Quantities):]
	for number, run := range c.Group {
		row[0] = float64(number + 1)
		err := run.Replay(ctx, at.Done, func(series [][]float64) {
			for i := range series[0] {
				for j := range values {
					values[j] = series[j][i]
				}
				emit(row)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
