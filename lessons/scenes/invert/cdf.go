package invert

import (
	"errors"
	"math"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/sample"
	"carlo/engine/vec"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/estimand"
	"carlo/lessons/scenes/shared/picture"
	"carlo/lessons/scenes/shared/validity"
)

func init() {
	scene.Register(&scene.Scene{
		ID: "invert/cdf",
		Params: estimand.Params(
			scene.TargetParam.Offering("exponential(1)", "normal(0,1)", "0.4*normal(-2,0.5)+0.6*normal(2,0.8)", "uniform(0,1)", "beta(0.5,0.5)", "cauchy(0,1)").Focused(0),
			scene.Param{Name: "feed", Kind: scene.Choice, Default: "U", Options: []string{"U", "1-U", "sqrt(U)"},
				Help: "what goes into F⁻¹. U and 1-U are uniform; sqrt(U) is not"},
		),
		Clock: clock,
		Start: startCDF,
	})
}

// feed is a way to make the height that goes into F⁻¹.
type feed struct {
	name    string
	warp    func(u []float64)
	uniform bool
}

var feeds = map[string]feed{
	"U":       {"U", nil, true},
	"1-U":     {"1−U", func(u []float64) { vec.Affine(u, -1, u, 1) }, true},
	"sqrt(U)": {"√U", func(u []float64) { vec.Sqrt(u, u) }, false},
}

type throughCDF struct {
	*draws
	feed feed
}

func startCDF(s *scene.Setup) (scene.Run, error) {
	feed := feeds[s.Text("feed")]
	f := s.Density("target")
	if dist.IsDiscrete(f) {
		if s.Text("feed") != "U" {
			return nil, s.Refuse("feed", errors.New("it must be U for a discrete target"))
		}
		s.Idle("feed")
		return newDiscrete(s, f)
	}
	x := picture.Across(f)
	if math.IsInf(f.Support().Hi, 1) && !math.IsInf(f.Support().Lo, -1) { // one long tail would squeeze the rise of F
		x.Max = min(x.Max, dist.QuantileAt(f, 0.99))
	}
	d, err := newDraws(s, f, sample.Invert{F: f, Key: s.Key, Warp: feed.warp}, x)
	if err != nil {
		return nil, err
	}
	if !feed.uniform {
		d.faults = validity.Warn("not_uniform", feed.name+" is not uniform: it favours the top of F, so the draws are not from f.")
	}
	d.show = (&throughCDF{d, feed}).view
	return d, nil
}

func (c *throughCDF) view(now *state) frame.Frame {
	f := frame.Frame{
		Algorithm: now.algorithm(frame.Line{Text: "go across to F"}, "X = F⁻¹("+c.feed.name+")", format.Number(now.x)),
		Readouts:  []frame.Readout{now.mean, c.truth.SDReadout("sd", now.moments.SD())},
	}
	f.Algorithm[drawU].Live = strings.Replace(f.Algorithm[drawU].Live, "U", c.feed.name, 1)
	caption := stage(now.Moment)
	// The picture stays bare while single draws are being followed.
	banded := now.Done > fewDraws || !c.feed.uniform
	if !c.feed.uniform {
		caption = "not_uniform"
	} else if now.Current < 2 && now.Shows(cross) && (now.x < c.x.Min || now.x > c.x.Max) {
		caption = "beyond"
	} else if caption == "filling" && !banded {
		caption = "early"
	}
	f.Caption = c.Say(caption, format.Num("u", now.u), format.Num("x", now.x), format.Word("U", c.feed.name))
	if c.Pictures {
		pile := "the draws pile up where F is steep"
		if !c.feed.uniform {
			pile = "the draws lean to the right of f"
		}
		f.Panels = []frame.Panel{c.board(now, banded), c.drawsPanel(pile, now)}
		if banded && now.Step > 0 {
			f.Panels[1].Marks = append(c.landings(f.Panels[1].Y.Max), f.Panels[1].Marks...)
		}
		if c.feed.warp != nil {
			f.Panels = append(f.Panels, levelsPanel(c.feed.name, now))
		}
	}
	return f
}

// board is F, with equal bands of U and the stretch of x on which each lands.
func (c *throughCDF) board(now *state, banded bool) frame.Panel {
	p := frame.Panel{Title: c.feed.name + " across to the CDF, down to X", X: c.x, Y: chance, Height: 1.4}
	if banded {
		p.Add(c.quarters()...)
	}
	p.Add(c.cdf)
	p.Add(c.trail(now)...)
	p.Add(c.route(now)...)
	return p
}

// tintedQuarters are the lowest heights of the quarters that are tinted.
var tintedQuarters = []float64{0, 0.5}

func (c *throughCDF) place(u float64) float64 {
	return min(max(dist.QuantileAt(c.f, u), c.x.Min), c.x.Max)
}

// quarters tints every other quarter of the heights, across to F and down.
func (c *throughCDF) quarters() (marks []frame.Mark) {
	for _, foot := range tintedQuarters {
		top := foot + 0.25
		marks = append(marks,
			frame.Area{Role: frame.Muted, X: []float64{c.x.Min, c.place(foot)}, Lo: []float64{foot, foot}, Hi: []float64{top, top}},
			frame.Area{Role: frame.Muted, X: []float64{c.place(foot), c.place(top)}, Hi: []float64{top, top}})
	}
	return append(marks, frame.Legend{Role: frame.Muted, Text: "25% of heights"})
}

// landings carries those quarters down through the histogram.
func (c *throughCDF) landings(height float64) (marks []frame.Mark) {
	for _, foot := range tintedQuarters {
		marks = append(marks, frame.Area{Role: frame.Muted, X: []float64{c.place(foot), c.place(foot + 0.25)}, Hi: []float64{height, height}})
	}
	return marks
}
