package markov

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/mcmc/finite"
	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	rule := scene.Param{Name: "rule", Kind: scene.Choice, Help: "how moves are accepted: by the whole ratio r, by the ratio of f alone, or always"}
	weights := scene.Param{Name: "weights", Kind: scene.Free, Help: "the target's weights for the states A, B, C …; they need not sum to 1"}
	scene.Register(&scene.Scene{
		ID: "markov/balance",
		Params: []scene.Param{
			rule.Offering("hastings", "no-ratio", "always").Focused(0),
			{Name: "right", Default: "0.5", Min: 0.05, Max: 0.95, Step: 0.05, Help: "the chance that q proposes the state to the right, and not the one to the left"},
			weights.Offering("1,2,4,3", "1,3,4,2", "5,1,5", "1,1,1,1", "1,4,6,4,1"),
			{Name: "pair", Kind: scene.Whole, Default: "auto", Auto: "auto", Min: 1, Max: float64(len(letters) - 1), Step: 1,
				Help: "the neighbours whose flows are counted: 1 is A and B; auto is the middle pair"},
			{Name: "alpha", Default: "rule", Auto: "rule", Min: 0.01, Max: 1, Step: 0.01,
				Help: "the chance of accepting that pair's more often proposed move, set by hand; the other is then always accepted"},
		},
		Clock: scene.Clock{Unit: "trial", Lines: balanceLines, Rest: 20_000},
		Start: startBalance,
	})
}

// The lines of a trial.
const (
	drawState = iota
	propose
	decide
	balanceLines
)

// balance makes single iterations, each from a fresh draw from f, and counts the moves each way.
type balance struct {
	*scene.Setup
	f    []float64
	Q, P finite.Matrix
	// left is the first of the pair that is counted.
	left    int
	settles []float64
	run     *stream.Run[moves]
}

// moves counts the trials that proposed to go from one state to another, and those that went.
type moves struct {
	proposed, made [len(letters)][len(letters)]float64
}

func (m *moves) Merge(next *moves) {
	for i := range m.made {
		floats.Add(m.proposed[i][:], next.proposed[i][:])
		floats.Add(m.made[i][:], next.made[i][:])
	}
}

type trials struct {
	from, proposed, to [len(sample.Column{})]int
	u                  sample.Column
	src                rng.Source
}

func startBalance(s *scene.Setup) (scene.Run, error) {
	f, err := readList(s.Text("weights"))
	if err == nil && slices.Contains(f, 0) {
		err = errors.New("a chain that moves between neighbours cannot pass a weight of 0: leave that state out")
	}
	if err != nil {
		return nil, s.Refuse("weights", err)
	}
	b := &balance{Setup: s, f: normalised(f), left: int(s.NumberOr("pair", float64(len(f)/2))) - 1}
	if b.left+1 >= len(f) {
		return nil, s.Refuse("pair", fmt.Errorf("%d states make only %s", len(f), format.Counted(len(f)-1, "pair")))
	}
	s.Slide("pair", 1, float64(max(len(f)-1, 2)), 1)
	for i := range f {
		// A move off the end is refused, which is the same as proposing to stay.
		row := make([]float64, len(f))
		row[min(i+1, len(f)-1)] += s.Number("right")
		row[max(i-1, 0)] += 1 - s.Number("right")
		b.Q = append(b.Q, row)
	}
	s.NumberOr("alpha", b.alpha(b.heavier()))
	b.P = finite.Accepting(b.Q, b.alpha)
	b.settles = b.P.Stationary(b.f)
	b.run = stream.Draws(moves{}, b.try, func(m *moves, t *trials, lo, hi int) {
		for k := lo; k < hi; k++ {
			m.proposed[t.from[k]][t.proposed[k]]++
			m.made[t.from[k]][t.to[k]]++
		}
	})
	return b, nil
}

func (b *balance) proposed(i, j int) float64 { return b.f[i] * b.Q[i][j] }

func (b *balance) flow(i, j int) float64 { return b.f[i] * b.P[i][j] }

// heavier returns the counted pair in the direction that is proposed more often.
func (b *balance) heavier() (from, to int) {
	if b.proposed(b.left, b.left+1) > b.proposed(b.left+1, b.left) {
		return b.left, b.left + 1
	}
	return b.left + 1, b.left
}

// alpha is the chance of accepting a move from i to j.
func (b *balance) alpha(i, j int) float64 {
	from, to := b.heavier()
	byHand := !b.IsAuto("alpha")
	switch {
	case byHand && i == from && j == to:
		return b.Number("alpha")
	case byHand && i == to && j == from, b.Text("rule") == "always":
		return 1
	case b.Text("rule") == "no-ratio":
		return min(1, b.f[j]/b.f[i])
	}
	return finite.Hastings(b.f, b.Q, i, j)
}

func (b *balance) try(t *trials, block int64) {
	uniforms := func(role rng.Role) {
		b.Key.Open(&t.src, role, block)
		t.src.Uniforms(t.u[:])
	}
	uniforms(rng.Data)
	for k, u := range t.u {
		t.from[k] = finite.Draw(b.f, u)
	}
	uniforms(rng.Propose)
	for k, u := range t.u {
		t.proposed[k] = finite.Draw(b.Q[t.from[k]], u)
	}
	uniforms(rng.Accept)
	for k, u := range t.u {
		i, j := t.from[k], t.proposed[k]
		t.to[k] = i
		if u*b.Q[i][j] <= b.P[i][j] { // U ≤ α
			t.to[k] = j
		}
	}
}

// imbalance is the largest difference between the flows each way.
func (b *balance) imbalance() (most float64) {
	for i := range len(b.f) - 1 {
		most = max(most, math.Abs(b.flow(i, i+1)-b.flow(i+1, i)))
	}
	return rounded(most)
}

func (b *balance) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	m, err := b.run.At(ctx, at.Done)
	if err != nil {
		return frame.Frame{}, err
	}
	counted := func(key string, i, j int) frame.Readout {
		return validity.Share(key, name(i)+" → "+name(j), m.made[i][j], float64(at.Done), b.flow(i, j))
	}
	from, to := b.heavier()
	f := frame.Frame{
		Algorithm: b.algorithm(at),
		Readouts: []frame.Readout{
			counted("forward", b.left, b.left+1),
			counted("back", b.left+1, b.left),
			frame.Number("imbalance", "imbalance", b.imbalance()).Noting("exact: the largest gap between two flows"),
			frame.Number("distance", "long-run gap", rounded(finite.TotalVariation(b.settles, b.f))).Noting("from f to where a long chain would settle"),
		},
	}
	caption := "balanced"
	if b.imbalance() > 0 {
		caption, f.Warnings = "unbalanced", validity.Warn("unbalanced", "The flows differ, so f is not stationary: a long chain settles elsewhere.")
	} else if at.Done < 5 {
		caption = "start"
	}
	f.Caption = b.Say(caption, format.Word("from", name(from)), format.Word("to", name(to)), format.Num("alpha", b.alpha(from, to)),
		format.Pct("out", b.proposed(from, to)), format.Pct("back", b.proposed(to, from)))
	if b.Pictures {
		f.Panels = []frame.Panel{b.flows(&m, at), b.states(&m, at)}
	}
	return f, nil
}

func (b *balance) algorithm(at scene.Moment) []frame.Line {
	t, k := stream.One(b.try, at.InHand())
	i, j := t.from[k], t.proposed[k]
	candidate, outcome := "θ′ = "+name(j), frame.Line{Text: "move with chance α", Role: frame.Rejected, Live: "stay"}
	if i == j {
		candidate = "off the end"
	} else {
		outcome.Live = "α = " + format.Number(b.alpha(i, j)) + ", stay"
	}
	if t.to[k] != i {
		outcome.Role, outcome.Live = frame.Accepted, "α = "+format.Number(b.alpha(i, j))+", move"
	}
	return at.Lines(
		frame.Line{Text: "draw θ ~ f", Live: "θ = " + name(i), Role: frame.Target},
		frame.Line{Text: "θ′ ~ q", Live: candidate, Role: frame.Proposal},
		outcome,
	)
}

// fullAt is the number of trials from which bars are shares. Until then they grow from the ground.
const fullAt = 50

// line returns an axis with a tick for each state.
func (b *balance) line() frame.Axis {
	x := frame.Axis{Min: -0.45, Max: float64(len(b.f)) - 0.55}
	for i := range b.f {
		x.Ticks = append(x.Ticks, frame.Tick{At: float64(i), Label: name(i)})
	}
	return x
}

// flows stands two bars between each pair of neighbours, each beside the state that it leaves.
func (b *balance) flows(m *moves, at scene.Moment) frame.Panel {
	const mostNamed = 5 // states, for which a bar is as wide as the name of its move
	p := frame.Panel{Title: "as many go each way", X: b.line(), Height: 2}
	if b.imbalance() > 0 {
		p.Title = "the two ways differ"
	}
	p.Add(frame.Legend{Role: frame.Accepted, Text: "accepted"}, frame.Legend{Role: frame.Rejected, Text: "refused"})
	for i := range len(b.f) - 1 {
		p.Y.Max = max(p.Y.Max, 1.2*b.proposed(i, i+1), 1.2*b.proposed(i+1, i))
	}
	p.Y.Ticks = frame.Ticks(picture.Percent, frame.Axis{Max: frame.RoundUp(p.Y.Max)}.Grid(6)...)
	trials := float64(max(at.Done, fullAt))
	for i := range len(b.f) - 1 {
		for side, arrow := range []string{"→", "←"} {
			from, to := i+side, i+1-side
			lo := float64(i) + 0.13 + 0.4*float64(side)
			if len(b.f) <= mostNamed {
				arrow = name(from) + "→" + name(to)
			}
			made, proposed := m.made[from][to]/trials, m.proposed[from][to]/trials
			p.Add(frame.Area{Role: frame.Rejected, X: []float64{lo, lo + 0.34}, Lo: []float64{made, made}, Hi: []float64{proposed, proposed}},
				frame.Bar(frame.Accepted, lo, lo+0.34, made),
				frame.Label{Role: frame.Plain, Text: arrow, X: lo + 0.17, Y: b.proposed(from, to) + p.Y.Max/12, Align: frame.Centre})
		}
	}
	return p
}

// states compares f with where the trials ended, and with where a long chain would settle.
func (b *balance) states(m *moves, at scene.Moment) frame.Panel {
	p := frame.Panel{Title: "after one move", Detail: b.imbalance() == 0, X: b.line(), Y: frame.Axis{Max: 1.2 * max(slices.Max(b.f), slices.Max(b.settles))}}
	p.Add(frame.Legend{Role: frame.Target, Text: "f"})
	settles := frame.Points{Role: frame.Rejected}
	for j := range b.f {
		x, ended := float64(j), 0.0
		for i := range b.f {
			ended += m.made[i][j]
		}
		p.Add(frame.Bar(frame.Accepted, x-0.25, x+0.25, ended/float64(max(at.Done, fullAt))), frame.Point(frame.Target, x, b.f[j]))
		settles.Add(x, b.settles[j])
	}
	if b.imbalance() > 0 {
		p.Add(settles, frame.Legend{Role: frame.Rejected, Text: "after many, π"})
	}
	return p
}
