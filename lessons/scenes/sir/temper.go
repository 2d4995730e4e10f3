package sir

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/sample"
	"carlo/engine/work"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/bivariate"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/joint"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "sir/temper",
		Params: joint.Params(estimand.Params(
			scene.TargetParam.Offering("exp(x/9-(x^2-16)^2/32)", "normal(5,0.5)", "x^8*exp(-2x)*(x>0)"),
			scene.ProposalParam.Offering("normal(0,1)", "t(3,0,1)", "uniform(-8,12)"),
			scene.Param{Name: "stages", Kind: scene.Whole, Default: "12", Min: 1, Max: 200, Lo: 1, Hi: 30, Step: 1, Focus: true,
				Help: "how many times β is raised on its way from 0 to 1; one stage with no moves is plain SIR"},
			scene.Param{Name: "moves", Kind: scene.Whole, Default: "5", Max: 50, Hi: 10, Step: 1, Help: "how many random steps each particle tries at each stage"},
			scene.Param{Name: "n", Kind: scene.Whole, Default: "500", Min: 20, Max: 100_000, Lo: 50, Hi: 10_000, Optional: true, Help: "the number of particles"},
		)),
		Start: startTemper,
		Joint: startJointTemper,
	})
}

// A stage is shown as three lines.
const reweighting, copying, moving = 0, 1, 2

// repeats is how many more runs are made to measure the errors. One run's particles are not independent.
const repeats = 16

type temper struct {
	*scene.Setup
	tempering
	means []joint.Mean
	// quantiles estimates those that were asked for, from draws that are listed by coordinate.
	quantiles   func(x [][]float64, w []float64, sound bool) []frame.Readout
	logConstant float64
	columns     []string
	faults      []frame.Warning
	// x is the axis of the first parameter. joint is nil if that is the only one.
	x     frame.Axis
	joint *joint.Problem

	shown *population
	// spreads has each answer's sd over the repeats, and typicalESS their median of the least ESS.
	spreads    []float64
	typicalESS float64
}

func newTemper(s *scene.Setup, f dist.Target, g sample.JointProposal) *temper {
	stages := s.Whole("stages")
	s.Clock = scene.Clock{Unit: "stage", Lines: 3, Rest: int64(stages), Max: int64(stages), Seconds: 14}
	return &temper{Setup: s, tempering: tempering{f: f, g: g, n: s.Whole("n"), stages: stages, moves: s.Whole("moves")}}
}

func startTemper(s *scene.Setup) (scene.Run, error) {
	f, g := s.Density("target"), s.Density("proposal")
	if dist.IsDiscrete(f) {
		return nil, s.Refuse("target", errors.New("the moves need a continuous density: for a discrete law, see sir/depletion"))
	}
	asked, err := estimand.Read(s, f)
	r, mean := newTemper(s, f, sample.Product{g}), validity.MeanOf(f)
	r.logConstant, r.columns, r.faults = f.LogConstant(), []string{"x"}, slices.Concat(mean.Warnings, asked.Truth.Warnings)
	if dist.Doubt(f) != nil {
		r.logConstant, asked.Exact = math.NaN(), nil
	}
	if cover := validity.Weighting(sample.Importance{F: f, G: g, H: formula.Must("1")}); cover.Uncovered > 0 {
		r.faults = cover.Warnings
	}
	if asked.H != nil {
		h := bivariate.H{Eval: func(dst []float64, x [][]float64) { asked.H.Eval(dst, x[0]) }, Truth: asked.Truth}
		r.means = []joint.Mean{{Name: "estimate", Label: asked.Label(), H: h}}
	}
	r.means = append(r.means, joint.Coordinate("mean", "mean", 0, mean))
	r.quantiles = func(x [][]float64, w []float64, sound bool) []frame.Readout { return asked.OfDraws(x[0], w, sound) }
	if s.Pictures {
		r.x = picture.Around(f, g)
	}
	return r, err
}

func startJointTemper(s *scene.Setup) (scene.Run, error) {
	p, err := joint.Open(s)
	if err != nil {
		return nil, err
	}
	r := newTemper(s, p.Target.F, p.Sampler.G)
	r.joint, r.means, r.quantiles = p, p.Means, p.Quantiles
	r.logConstant, r.columns, r.faults = p.LogConstant(), p.Columns(), p.Faults
	for _, m := range p.Means {
		r.faults = slices.Concat(r.faults, m.Truth.Warnings)
	}
	if s.Pictures {
		r.x = p.Map.Axes[0]
	}
	return r, nil
}

// reach brings the population on show to a stage, from the start if need be.
func (r *temper) reach(ctx context.Context, stage int) (*population, error) {
	if r.shown == nil || r.shown.stage > stage {
		r.shown = r.start(r.Key)
	}
	err := r.shown.advance(ctx, stage)
	if err != nil {
		r.shown = nil
	}
	return r.shown, err
}

// answers reads them from the particles. An error of 1 stands in wherever the truth allows one.
func (r *temper) answers(p *population) (all []frame.Readout) {
	x, values := transpose(p.Particles), make([]float64, r.n)
	for _, m := range r.means {
		m.Eval(values, x)
		all = append(all, m.Truth.Readout(m.Name, m.Label, stat.Mean(values, nil), 1).Expecting(m.Truth.SD/math.Sqrt(float64(r.n))))
	}
	constant := frame.Number("log_constant", "log ∫f̃", p.LogEvidence).PlusMinus(1).Against(r.logConstant).ExactOr("unknown").In(frame.Estimate)
	return append(append(all, r.quantiles(x, nil, true)...), constant)
}

// repeat measures the spreads, once.
func (r *temper) repeat(ctx context.Context) error {
	if r.spreads != nil {
		return nil
	}
	values, least := make([][]float64, repeats), make([]float64, repeats)
	err := work.Each(ctx, repeats, func(_, i int) {
		p := r.start(r.Key.Split(int64(i)))
		if p.advance(ctx, r.stages) == nil {
			least[i] = p.leastESS
			for _, answer := range r.answers(p) {
				values[i] = append(values[i], answer.Value)
			}
		}
	})
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	for _, column := range transpose(values) {
		r.spreads = append(r.spreads, stat.StdDev(column, nil))
	}
	slices.Sort(least)
	r.typicalESS = least[repeats/2]
	return nil
}

func (r *temper) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	p, err := r.reach(ctx, int(at.Current+1))
	if err == nil && at.AtRest {
		err = r.repeat(ctx)
	}
	if err != nil {
		return frame.Frame{}, err
	}
	var f frame.Frame
	f.Warn(r.faults...)
	ess, distinct := math.NaN(), float64(countDistinct(p.at(at)))
	if at.Step > 0 {
		ess = p.ess()
	}
	// Weights that collapse in most runs make the spread of a few runs unreliable too.
	collapsed := at.AtRest && !(min(p.leastESS, r.typicalESS) >= min(max(10, float64(r.n)/20), validity.LowESS))
	switch {
	case p.dead:
		f.Warn(validity.NoWeight)
	case collapsed:
		f.Warn(frame.Warning{Code: "depleted", Text: "The weights collapse at some stage. Raise stages, or move g towards f."})
	case at.AtRest && 4*distinct < float64(r.n):
		f.Warn(frame.Warning{Code: "depleted", Text: "Only " + format.Count(distinct) + " of the " + format.Count(float64(r.n)) + " particles differ. Raise moves."})
	}
	f.Readouts = r.answers(p)
	for i := range f.Readouts {
		answer := &f.Readouts[i]
		switch {
		case !at.AtRest || p.dead: // the particles do not follow f
			answer.Value, answer.SE = math.NaN(), math.NaN()
		case f.Warns("depleted") || f.Warns("missing_support") || !(r.spreads[i] > 0):
			answer.SE = math.NaN()
		case !math.IsNaN(answer.SE):
			answer.SE = r.spreads[i]
		}
	}
	if constant := &f.Readouts[len(f.Readouts)-1]; constant.SE > 0 {
		constant.Note = fmt.Sprintf("each ± is the sd of %d more runs", repeats)
	}
	if at.AtRest && !p.dead {
		f.Warn(estimand.TailWarnings(f.Readouts, int64(r.n))...)
	}
	f.Readouts = append(f.Readouts,
		frame.Number("distinct", "distinct", distinct).As(frame.Count).In(frame.Accepted),
		frame.Number("least_ess", "least ESS", p.leastESS).As(frame.Count).In(frame.Weight).Noting("of the weights, at any stage"))
	moved := "none"
	if r.moves > 0 {
		moved = format.Percent(p.accepted) + " of steps taken"
	}
	f.Algorithm = at.Lines(
		frame.Line{Text: "raise β, weigh", Live: "β = " + format.Number(p.Beta), Role: frame.Target},
		frame.Line{Text: "resample", Live: "ESS " + format.Count(ess), Role: frame.Weight},
		frame.Line{Text: "move", Live: moved, Role: frame.Accepted})
	f.Caption = r.Say(r.caption(at, f), format.Int("n", r.n))
	if r.Pictures {
		f.Panels = []frame.Panel{r.particles(at, p), r.journey(at, p)}
	}
	return f, nil
}

func (r *temper) caption(at scene.Moment, f frame.Frame) string {
	switch {
	case at.Step == 0:
		return "start"
	case f.Warns("no_weight") || at.AtRest && f.Warns("missing_support"):
		return "gap"
	case at.AtRest && f.Warns("depleted"):
		return "depleted"
	case at.AtRest:
		return "rest"
	case at.Current > 0:
		return "running"
	case at.Line == moving && r.moves == 0:
		return "still"
	}
	return [...]string{"weigh", "resample", "move"}[at.Line]
}

func (r *temper) Columns() []string { return r.columns }

// Draws gives none until the particles follow f.
func (r *temper) Draws(ctx context.Context, at scene.Moment, emit func(row []float64)) error {
	p, err := r.reach(ctx, int(at.Current+1))
	if err != nil || !at.AtRest || p.dead {
		return err
	}
	for _, x := range p.Particles {
		emit(x)
	}
	return nil
}
