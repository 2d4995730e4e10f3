package infer

import (
	"math"
	"slices"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/mcmc"
)

// mostEnumerated is the most values of a whole number that are all tried at each update.
const mostEnumerated = 400

const gibbsWarmUp = 400

// startGibbs returns warmed-up chains of the parameters as they are written.
func (f *fitter) startGibbs(s *survey) *chains {
	starts, _ := f.starts(s)
	for i, u := range starts {
		starts[i] = make([]float64, len(u))
		s.Constrain(starts[i], u)
	}
	conditionals := f.model.Conditionals()
	c := &chains{method: Gibbs, survey: s, thin: 1}
	samplers := make([][]*mcmc.Slice, f.Chains)
	for i, x := range starts {
		kernel := new(mcmc.Gibbs)
		for axis, conditional := range conditionals {
			slice := &mcmc.Slice{F: dist.Clone(conditional), Axis: axis, Width: max(1, math.Abs(x[axis])/10)}
			samplers[i], kernel.Conditionals = append(samplers[i], slice), append(kernel.Conditionals, f.conditional(slice, starts))
		}
		c.all = append(c.all, &chain{kernel: kernel, state: mcmc.State{X: slices.Clone(x)}, src: f.source()})
	}
	step := f.progress(f.Chains * gibbsWarmUp)
	f.each(c, func(i int, one *chain) {
		before := slices.Clone(one.state.X)
		for sweep := 0; sweep < gibbsWarmUp && step(); sweep++ {
			one.step()
			// A width follows the recent jumps. A slice is about three times as wide as a jump within it.
			for axis, slice := range samplers[i] {
				slice.Width += (4*math.Abs(one.state.X[axis]-before[axis]) - slice.Width) / min(2+float64(sweep)/5, 30)
			}
			copy(before, one.state.X)
		}
	})
	c.how = f.describeGibbs(c.all[0].kernel.(*mcmc.Gibbs))
	return c
}

// conditional returns the exact update for a slice's coordinate if there is one, and otherwise a slice step.
func (f *fitter) conditional(slice *mcmc.Slice, states [][]float64) mcmc.Conditional {
	switch c := f.model.Coordinates[slice.Axis]; {
	case c.Discrete && c.Hi-c.Lo < mostEnumerated:
		return mcmc.NewEnumeration(slice.F, slice.Axis, c.Lo, c.Hi)
	case c.Discrete:
		return mcmc.NewWholeSlice(slice.F, slice.Axis)
	default:
		if conjugate := mcmc.FindConjugate(slice, c.Lo, c.Hi, states[:min(len(states), 2)]); conjugate != nil {
			return conjugate
		}
	}
	return slice
}

func (f *fitter) describeGibbs(g *mcmc.Gibbs) string {
	var ways []string
	names := map[string][]string{}
	for i, conditional := range g.Conditionals {
		way := "slice steps for "
		switch c := conditional.(type) {
		case *mcmc.Enumeration:
			way = "exact discrete conditionals for "
		case *mcmc.Conjugate:
			way = "exact " + c.Law().Name + " conditionals for "
		}
		if names[way] == nil {
			ways = append(ways, way)
		}
		if name, _, _ := strings.Cut(f.model.Coordinates[i].Name, "["); !slices.Contains(names[way], name) {
			names[way] = append(names[way], name)
		}
	}
	for i, way := range ways {
		ways[i] += diag.List(names[way])
	}
	return "Gibbs, with " + strings.Join(ways, "; ") + "."
}

func (f *fitter) gibbs(s *survey) (*Result, error) { return f.sample(f.startGibbs(s)), nil }
