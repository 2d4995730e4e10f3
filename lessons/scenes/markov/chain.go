package markov

import (
	"context"
	"slices"
	"strings"

	"carlo/engine/mcmc/finite"
	"carlo/engine/rng"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	matrix := scene.Param{Name: "matrix", Kind: scene.Free, Help: "the transition matrix P: an example's name, or rows such as 0.9,0.1;0.3,0.7"}
	scene.Register(&scene.Scene{
		ID: "markov/chain",
		Params: []scene.Param{
			matrix.Offering("weather", "ring", "islands", "bridge", "cycle", "ruin").Focused(0),
			{Name: "start", Kind: scene.Free, Default: "A", Options: []string{"A", "B"}, Help: "the state at step 0, or a chance for each state"},
			{Name: "lazy", Default: "0", Max: 0.99, Hi: 0.95, Step: 0.05, Help: "the chance of staying put in place of a step by P"},
			{Name: "watch", Kind: scene.Free, Default: "A", Options: []string{"A", "B"}, Help: "the state whose walkers are counted"},
		},
		Clock: scene.Clock{Unit: "step", Lines: chainLines, Rest: 20, Max: 2000, Seconds: 9},
		Start: startChain,
	})
}

const (
	walkers = 400
	// rounding is the size below which a distance or an eigenvalue is taken as 0.
	rounding = 1e-13
)

// The lines of a step.
const (
	setOff = iota
	arrive
	chainLines
)

// chain moves many independent walkers by one matrix, beside the exact distribution of each.
type chain struct {
	*scene.Setup
	P       finite.Matrix
	pi      []float64
	classes [][]int
	period  int
	lambda  float64
	watch   int
	// p and places hold the distribution, and each walker's state, at every step reached so far.
	p      [][]float64
	places [][walkers]uint8
}

func startChain(s *scene.Setup) (scene.Run, error) {
	P, err := readMatrix(s.Text("matrix"))
	if err != nil {
		return nil, s.Refuse("matrix", err)
	}
	start, err := readStart(s.Text("start"), len(P))
	if err != nil {
		return nil, s.Refuse("start", err)
	}
	c := &chain{Setup: s, P: P.Lazy(s.Number("lazy")), p: [][]float64{start}}
	c.watch, err = readState(s.Text("watch"), len(P))
	if err != nil {
		return nil, s.Refuse("watch", err)
	}
	states := strings.Split(letters[:len(P)], "")
	s.Offer("start", states...)
	s.Offer("watch", states...)
	c.pi, c.classes, c.lambda = c.P.Stationary(start), c.P.ClosedClasses(), rounded(c.P.SecondEigenvalue())
	for _, class := range c.classes {
		c.period = max(c.period, c.P.Period(class))
	}
	c.move(func(int) []float64 { return start })
	return c, nil
}

func rounded(size float64) float64 {
	if size < rounding {
		return 0
	}
	return size
}

// move draws each walker's next state from its own distribution.
func (c *chain) move(chances func(walker int) []float64) {
	var src rng.Source
	var u [walkers]float64
	var next [walkers]uint8
	c.Key.Open(&src, rng.Propose, int64(len(c.places)))
	src.Uniforms(u[:])
	for w := range next {
		next[w] = uint8(finite.Draw(chances(w), u[w]))
	}
	c.places = append(c.places, next)
}

func (c *chain) reach(step int) {
	for n := len(c.p) - 1; n < step; n++ {
		c.p = append(c.p, c.P.Step(c.p[n]))
		c.move(func(w int) []float64 { return c.P[c.places[n][w]] })
	}
}

func (c *chain) count(step, state int) (n float64) {
	for _, place := range c.places[step] {
		if int(place) == state {
			n++
		}
	}
	return n
}

func (c *chain) distance(step int) float64 { return rounded(finite.TotalVariation(c.p[step], c.pi)) }

func (c *chain) Frame(_ context.Context, at scene.Moment) (frame.Frame, error) {
	c.reach(int(at.Current) + 1)
	n, watched := int(at.Done), name(c.watch)
	f := frame.Frame{
		Algorithm: at.Lines(
			frame.Line{Text: "move by a row of P"},
			frame.Line{Text: "pₙ = pₙ₋₁·P", Live: "n = " + format.Count(float64(n)), Role: frame.Estimate},
		),
		Readouts: []frame.Readout{
			validity.Share("share", "walkers in "+watched, c.count(n, c.watch), walkers, min(c.p[n][c.watch], 1)),
			frame.Number("stationary", "π("+watched+")", c.pi[c.watch]).As(frame.Percent).In(frame.Target),
			frame.Number("distance", "gap to π", c.distance(n)).Noting("total variation, ½Σ|pₙ − π|"),
			frame.Number("lambda", "|λ₂|", c.lambda).Noting("the size of P's second eigenvalue"),
			frame.Number("period", "period", float64(c.period)).As(frame.Count).Minor(),
		},
		Warnings: c.warnings(),
		Caption:  c.Say(c.caption(at), format.Int("walkers", walkers), format.Num("lambda", c.lambda), format.Int("period", c.period)),
	}
	for i := range c.P {
		f.Readouts = append(f.Readouts, frame.Number("p_"+strings.ToLower(name(i)), "pₙ("+name(i)+")", c.p[n][i]).Minor())
	}
	for i := range c.P {
		f.Readouts = append(f.Readouts, frame.Number("pi_"+strings.ToLower(name(i)), "π("+name(i)+")", c.pi[i]).Minor())
	}
	if c.Pictures {
		f.Panels = []frame.Panel{c.diagram(at), c.chances(n), c.table(), c.approach(n)}
	}
	return f, nil
}

func (c *chain) warnings() (all []frame.Warning) {
	if len(c.classes) > 1 {
		all = validity.Warn("reducible", "Reducible: "+name(c.classes[0][0])+" and "+name(c.classes[1][0])+" never lead to each other, so π depends on the start.")
	}
	if c.period > 1 {
		all = slices.Concat(all, validity.Warn("periodic", "Periodic: a return takes a multiple of "+format.Count(float64(c.period))+" steps, so pₙ need not settle."))
	}
	return all
}

func (c *chain) caption(at scene.Moment) string {
	switch {
	case at.Step == 0:
		return "start"
	case at.Done < 3:
		return "moving"
	case len(c.classes) > 1:
		return "reducible"
	case c.period > 1:
		return "periodic"
	case c.distance(int(at.Done)) > 0.005:
		return "settling"
	}
	return "settled"
}
