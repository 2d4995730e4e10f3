package invert

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/engine/sample"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

// mostWeights is the longest list that may be typed.
const mostWeights = 200

func init() {
	scene.Register(&scene.Scene{
		ID: "invert/discrete",
		Params: estimand.Params(
			scene.Param{Name: "weights", Kind: scene.Free, Default: "1,2,4,1,2", Focus: true,
				Options: []string{"1,2,4,1,2", "1,1,1,1,1,1", "3,2,0,4,1", "1,1,16,1,1", "1,6,15,20,15,6,1"},
				Help:    "the weights of the values, with commas between; they need not sum to 1"},
			scene.Param{Name: "watch", Kind: scene.Whole, Default: "auto", Auto: "auto", Min: -1e15, Max: 1e15, Lo: 1, Hi: 7, Step: 1,
				Help: "the value whose share of the draws is counted; auto is the likeliest"},
			scene.Param{Name: "values", Kind: scene.Free, Default: scene.None, Optional: true,
				Help: "the values that have those weights, such as -1,0,2.5; with none they are 1, 2, 3 …"},
			scene.Param{Name: "target", Kind: scene.Density, Default: scene.None, Optional: true, Options: []string{scene.None, "binomial(10,0.3)", "poisson(3)"},
				Help: "a discrete law, in place of weights and values"},
		),
		Clock: clock,
		Start: startDiscrete,
	})
}

// parseList reads numbers with commas between, bare or as R and Python write them.
func parseList(text, noun string) ([]float64, error) {
	if inner, ok := strings.CutPrefix(text, "c("); ok {
		text = strings.TrimSuffix(inner, ")")
	}
	fields := strings.Split(strings.Trim(text, "[]{}"), ",")
	if len(fields) < 2 || len(fields) > mostWeights {
		return nil, fmt.Errorf("give from 2 to %d %ss with commas between, such as 1,2,4", mostWeights, noun)
	}
	list := make([]float64, len(fields))
	for i, field := range fields {
		var err error
		list[i], err = formula.Number(strings.TrimSpace(field))
		if size := math.Abs(list[i]); err != nil || size != 0 && (size < 1e-100 || size > 1e100) {
			return nil, fmt.Errorf("%s %d must be 0, or a number of size 1e-100 to 1e100; a table with its own values is target=pmf(0: 0.1, 1: 0.9)", noun, i+1)
		}
	}
	return list, nil
}

// typedTable returns the law that the weights and values give.
func typedTable(s *scene.Setup) (dist.Density, error) {
	weights, err := parseList(s.Text("weights"), "weight")
	if i := slices.IndexFunc(weights, func(w float64) bool { return w < 0 }); i >= 0 {
		err = fmt.Errorf("weight %d is negative", i+1)
	} else if err == nil && vec.Sum(weights) == 0 {
		err = errors.New("at least one weight must be above 0")
	}
	if err != nil {
		return nil, s.Refuse("weights", err)
	}
	values := floats.Span(make([]float64, len(weights)), 1, float64(len(weights)))
	if s.Has("values") {
		values, err = parseList(s.Text("values"), "value")
		if err == nil && len(values) != len(weights) {
			err = fmt.Errorf("there are %d values and %d weights: give one weight for each value", len(values), len(weights))
		} else if err == nil && len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
			err = errors.New("a value comes twice: list it once, with the sum of its weights")
		}
		if err != nil {
			return nil, s.Refuse("values", err)
		}
	}
	return dist.PMF(values, weights), nil
}

// discrete is inversion of a CDF that rises in steps.
type discrete struct{ *draws }

func startDiscrete(s *scene.Setup) (scene.Run, error) {
	f := s.Density("target")
	if f == nil {
		if s.IsSet("support") && s.Text("support") != scene.SupportParam.Default {
			return nil, s.Refuse("support", errors.New("it bounds a typed target; to give the weights their own values, set values=0,1,2"))
		}
		s.Idle("support")
		table, err := typedTable(s)
		if err != nil {
			return nil, err
		}
		return newDiscrete(s, table)
	}
	if !dist.IsDiscrete(f) {
		return nil, s.Refuse("target", errors.New("it is continuous: use invert/cdf or, for a formula on whole numbers, set support=0..10"))
	}
	s.Idle("weights", "values")
	return newDiscrete(s, f)
}

// newDiscrete also serves the other scenes, when they are given a discrete target.
func newDiscrete(s *scene.Setup, f dist.Density) (scene.Run, error) {
	s.Clock = clock
	view := dist.View(f)
	watch := slices.MaxFunc(dist.Atoms(f, view), func(a, b float64) int { return cmp.Compare(dist.LogAt(f, a), dist.LogAt(f, b)) })
	if s.Declares("watch") {
		if s.IsAuto("watch") && !f.Support().Whole {
			s.Idle("watch") // it takes whole numbers only
		}
		watch = s.NumberOr("watch", watch)
		s.Slide("watch", math.Ceil(view.Lo), max(math.Floor(view.Hi), math.Ceil(view.Lo)+1), 1)
	}
	d, err := newDraws(s, f, sample.Invert{F: f, Key: s.Key}, picture.Across(f))
	if err != nil {
		return nil, err
	}
	d.watch, d.show = watch, (&discrete{d}).view
	return d, nil
}

// step returns the heights between which F rises at k.
func (d *discrete) step(k float64) (foot, top float64) {
	return d.f.CDF(math.Nextafter(k, math.Inf(-1))), d.f.CDF(k)
}

func (d *discrete) view(now *state) frame.Frame {
	foot, top := d.step(now.x)
	k := format.Short(now.x)
	search := frame.Line{Text: "first F(k) ≥ U", Live: "F(" + k + ") = " + format.Number(top), Role: frame.Newest}
	f := frame.Frame{
		Algorithm: now.algorithm(search, "return that k", k),
		Readouts: []frame.Readout{
			validity.Share("share", "share of "+format.Short(d.watch), now.watched, now.moments.N, picture.Height(d.f, d.watch)),
			now.mean,
			d.truth.SDReadout("sd", now.moments.SD()).Minor(),
		},
		Caption: scene.Find("invert/discrete").Say(stage(now.Moment),
			format.Num("u", now.u), format.Word("k", k), format.Num("foot", foot), format.Num("top", top), format.Pct("p", top-foot)),
	}
	if d.Pictures {
		f.Panels = []frame.Panel{d.stairs(now), d.drawsPanel("share of draws = height of step", now)}
	}
	return f
}

// stairs is F, with the band of U that leads to the watched value, or to the draw in hand.
func (d *discrete) stairs(now *state) frame.Panel {
	p := frame.Panel{Title: "U meets a step of the CDF", X: d.x, Y: chance, Height: 1.4}
	k := d.watch
	if now.Shows(cross) && now.Done < 2*recentDraws {
		k = now.x
	}
	if foot, top := d.step(k); top > foot && (now.Shows(cross) || now.Done >= 2*recentDraws) {
		p.Add(frame.Area{Role: frame.Target, X: []float64{d.x.Min, k}, Lo: []float64{foot, foot}, Hi: []float64{top, top}},
			frame.Legend{Role: frame.Target, Text: picture.Percent(num.Round(top-foot, 3)) + " of U give " + format.Short(k)})
	}
	stairs := frame.Curve{Role: frame.Target, Name: "F", X: []float64{d.x.Min}, Y: []float64{d.f.CDF(d.x.Min)}}
	for _, value := range d.cdf.X {
		foot, top := d.step(value)
		stairs.Add(value, foot)
		stairs.Add(value, top)
	}
	stairs.Add(d.x.Max, d.f.CDF(d.x.Max))
	p.Add(stairs)
	p.Add(d.trail(now)...)
	if now.AtRest && now.Done > fewDraws { // the band makes the point, and the last draw may only graze it
		return p
	}
	return p.With(d.route(now)...)
}
