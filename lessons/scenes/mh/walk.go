package mh

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sort"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/laplace"
	"carlo/engine/mcmc"
	"carlo/engine/num"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/markov"
	"carlo/lessons/scenes/shared/validity"
)

// walk is the symmetric proposal that the settings choose, at any step.
type walk struct {
	markov.Jump
	// unit is the length of a step of 1, and sd the step that moves about one of the target's sds.
	unit, sd float64
	// neighbours is nil unless the target is discrete and the jumps have no law of their own.
	neighbours *mcmc.Neighbours
}

// newWalk readies a random walk whose jumps are about so many of the target's sds,
// and whose chain i starts at start(i), unless the settings say otherwise.
func newWalk(s *scene.Setup, sds float64, start func(i int) float64) (*line, error) {
	l, err := newLine(s)
	if err != nil {
		return nil, err
	}
	return l, cmp.Or(l.readWalk(sds), l.readStarts(start))
}

func (l *line) readWalk(sds float64) error {
	discrete := dist.IsDiscrete(l.F)
	jump, err := markov.ReadJump(l.Setup, discrete)
	if err != nil {
		return err
	}
	l.walk, l.draw = walk{Jump: jump, unit: 1, sd: width(l.F) / jump.Width()}, jump.Line("step²")
	switch {
	case jump.Fitted:
		fit := laplace.Highest(l.F)
		if fit.Gaussian == nil {
			return l.Refuse("proposal", fmt.Errorf("%w; choose normal", fit.Fault))
		}
		l.walk.unit, l.walk.sd = fit.Gaussian.SD(0), 1
	case discrete && jump.Law == nil:
		l.walk.neighbours, l.walk.sd = neighbours(l.F)
	case discrete && !l.F.Support().Whole:
		return l.Refuse("proposal", errors.New("the target's values are not whole numbers: leave proposal out, to jump between neighbouring values"))
	}
	step := l.stepOf(sds)
	if jump.Sized {
		step = 1
	}
	step = l.NumberOr("step", step)
	if discrete && l.IsSet("step") && step != math.Round(step) {
		return l.Refuse("step", errors.New("the target is discrete, so it must be a whole number: step=1 proposes the value to the left or right"))
	}
	if l.walk.neighbours != nil {
		l.draw = "θ′ = θ ± 1 to " + format.Count(math.Ceil(step))
		if step <= 1 {
			l.draw = "θ′ = θ ± 1"
		}
		if !l.F.Support().Whole || l.walk.neighbours.Values != nil && !isRun(l.walk.neighbours.Values) {
			l.draw += " places"
		}
	}
	if !discrete && hasSharpPole(l.F) {
		l.distrust("pole", "f shoots to infinity so sharply that a random walk sticks there for very long spells. Its error bar would mislead.")
	}
	l.distrustHeavyTails(&l.Truth, formula.Identity)
	if l.Asked.H != nil {
		l.distrustHeavyTails(&l.Asked.Truth, l.Asked.H)
	}
	return nil
}

// isRun reports whether whole numbers that rise leave none out.
func isRun(values []float64) bool { return values[len(values)-1]-values[0] == float64(len(values)-1) }

// neighbours returns the jumps between a discrete law's values, which pass over any
// gaps, and the reach that moves about one sd.
func neighbours(f dist.Density) (q *mcmc.Neighbours, sd float64) {
	const mostListed = 1e5
	q, sd = new(mcmc.Neighbours), width(f)
	support, middle := f.Support(), dist.QuantileAt(f, 0.5)
	sparse := !canStart(f, middle-1) && !canStart(f, middle+1) && num.Finite(support.Hi-support.Lo)
	if !support.Whole || sparse || support.Hi-support.Lo <= mostListed {
		q.Values = dist.Atoms(f, support)
		place := func(level float64) float64 { return float64(sort.SearchFloat64s(q.Values, dist.QuantileAt(f, level))) }
		sd = (place(0.75) - place(0.25)) / 1.349
	}
	return q, 1.3 * sd
}

// stepOf returns the step that moves about so many of the target's sds, as someone would round it.
func (l *line) stepOf(sds float64) float64 {
	step := num.Round(sds*l.walk.sd, 2)
	if dist.IsDiscrete(l.F) {
		return max(math.Round(step), 1)
	}
	return step
}

func (w walk) proposal(step float64) mcmc.Proposal {
	switch {
	case w.neighbours != nil:
		return mcmc.Neighbours{Reach: int(math.Ceil(step)), Values: w.neighbours.Values}
	case w.Law != nil && dist.IsDiscrete(w.Law):
		step = math.Ceil(step)
	}
	return mcmc.RandomWalk{Step: step * w.unit, Jump: w.Law}
}

// q returns the random walk's q(θ′ | θ) at each θ′.
func (l *line) q(to []float64, theta float64) []float64 {
	heights := make([]float64, len(to))
	switch q := l.walk.proposal(l.Number("step")).(type) {
	case mcmc.Neighbours:
		for i, x := range to {
			if x != theta && x >= q.Shift(theta, -q.Reach) && x <= q.Shift(theta, q.Reach) {
				heights[i] = 0.5 / float64(q.Reach)
			}
		}
	case mcmc.RandomWalk:
		for i, x := range to {
			heights[i] = (x - theta) / q.Step
		}
		heights = dist.PDF(cmp.Or(q.Jump, dist.Normal(0, 1)), heights)
		if !dist.IsDiscrete(l.F) {
			vec.Affine(heights, 1/q.Step, heights, 0)
		}
	}
	return heights
}

// acceptance returns the long-run rate of the random walk, or NaN if that is unknown.
func (l *line) acceptance() float64 {
	q, ok := l.walk.proposal(l.Number("step")).(mcmc.RandomWalk)
	if !ok || q.Jump != nil || dist.Doubt(l.F) != nil {
		return math.NaN()
	}
	return mcmc.WalkAcceptance(l.F, q.Step)
}

const heavyTails = "f's tails are so heavy that a random walk makes rare, very long trips into them. Its error bar would mislead."

// distrustHeavyTails follows Jarner and Roberts (2007): where f falls as a power,
// a random walk's average of h has a central limit theorem only if E[x²h²] is finite.
func (l *line) distrustHeavyTails(t *validity.Truth, h formula.Func) {
	moment, err := formula.Parse("x^2*(" + h.String() + ")^2")
	if err == nil {
		_, err = dist.Expect(l.F, moment)
	}
	if errors.Is(err, dist.ErrDiverges) || err != nil && !l.Truth.HasErrorBar() {
		distrust(t, "heavy_tails", heavyTails)
	}
}

// hasSharpPole reports whether ∫f² diverges at an end, where the quantiles then
// close in faster than u². A chain stays at θ for a time in proportion to f(θ),
// so its stays have no finite mean square.
func hasSharpPole(f dist.Density) bool {
	closesIn := func(end, side float64) bool {
		gap := func(u float64) float64 {
			return math.Abs(dist.QuantileAt(f, end+side*u) - dist.QuantileAt(f, end+side*u/10))
		}
		return gap(1e-3) <= gap(1e-2)/80 && gap(1e-4) <= gap(1e-3)/80
	}
	return closesIn(0, 1) || closesIn(1, -1)
}
