package bivariate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/exact/plane"
	"carlo/engine/laplace"
	"carlo/engine/model/logistic"
	"carlo/lessons/data/table"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/poisson"
)

const simulated, auto = "simulated", "auto"

// DataParams are the settings of the logistic regression.
var DataParams = []scene.Param{
	{Name: "points", Kind: scene.Whole, Default: "20", Min: 1, Max: 2000, Lo: 2, Hi: 500,
		Help: "how many labelled points are simulated for the logistic regression"},
	{Name: "prior", Default: "3", Min: 0.1, Max: 30, Help: "the sd of the Gaussian prior on each logistic weight, and on the intercept"},
	{Name: "data", Kind: scene.Free, Default: simulated,
		Help: "simulated, or a CSV file: of predictors and a label for the logistic regression, or of a model's data"},
	{Name: "label", Kind: scene.Free, Default: auto, Optional: true,
		Help: "the file's column of labels; deaths/animals gives counts of successes out of trials"},
	{Name: "predictors", Kind: scene.Free, Default: auto, Optional: true, Help: "the file's columns to predict from, such as age,dose"},
	poisson.Header,
}

// trueWeights label the simulated points.
var trueWeights = []float64{2, 1}

// quadratureCost bounds the rows that quadrature may visit: about a third of a second.
const quadratureCost = 2e8

// Data is a regression, with what its picture needs.
type Data struct {
	*logistic.Model
	// Names are those of the predictors.
	Names []string
	// Split says that a boundary separates the labels.
	Split bool
	// own says that the data came from a file.
	own bool
}

// OpenLogistic reads DataParams, for a scene with no target.
func OpenLogistic(s *scene.Setup) (*Target, error) {
	d, err := readData(s)
	if err != nil {
		return nil, s.Refuse("data", err)
	}
	d.Split = d.Separable()
	t := &Target{F: d.Model, Kind: "logistic", Data: d}
	for j := range d.X {
		key := "_" + strconv.Itoa(j+1)
		if j < 2 {
			key = []string{"_x", "_y"}[j]
		}
		t.Parameters = append(t.Parameters, Parameter{Name: "θ" + subscript(j+1), Column: "theta" + strconv.Itoa(j+1), Key: key})
	}
	t.Parameters = append(t.Parameters, Parameter{Name: "b", Column: "intercept", Key: "_intercept"})
	if d.own {
		s.Note(d.describe(t.Parameters))
	}
	t.Fit, err = laplace.Approximate(context.Background(), d.Model, make([]float64, d.Dim()))
	if err != nil {
		return nil, s.Refuse("prior", err)
	}
	t.Mode = t.Fit.Top.X
	exact, err := plane.Concave(d.Model, t.Fit, quadratureCost/(len(d.Trials)+60))
	t.measured(exact, exact, err)
	return t, nil
}

func subscript(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(n))
}

func readData(s *scene.Setup) (*Data, error) {
	path, prior := s.Text("data"), s.Number("prior")
	if strings.EqualFold(path, simulated) {
		if s.Text("label") != auto || s.Text("predictors") != auto {
			return nil, errors.New("label and predictors choose the columns of a file: set data to its name")
		}
		return &Data{Model: logistic.Simulate(s.Key, s.Whole("points"), trueWeights, prior), Names: []string{"x₁", "x₂"}}, nil
	}
	if path == "" {
		return nil, errors.New("name a CSV file, or type " + simulated)
	}
	s.Idle("points")
	chosen := func(name string) string {
		if s.Text(name) == auto {
			return ""
		}
		return s.Text(name)
	}
	r, err := table.ReadRegression(path, table.Choice{Label: chosen("label"), Predictors: chosen("predictors"), Header: table.Header(s.Text("header"))})
	if err != nil {
		return nil, err
	}
	d := &Data{own: true}
	var columns [][]float64
	for _, p := range r.Predictors {
		d.Names, columns = append(d.Names, p.Name), append(columns, p.Values)
	}
	for _, note := range r.Notes {
		s.Note(note)
	}
	d.Model, err = logistic.New(d.Names, columns, r.Successes, r.Trials, prior)
	return d, err
}

func (d *Data) describe(parameters []Parameter) string {
	var terms []string
	for j, name := range d.Names {
		terms = append(terms, parameters[j].Name+"·"+name)
	}
	return fmt.Sprintf("The log odds are %s plus the intercept b, with each predictor at mean 0 and sd 1.", strings.Join(terms, " + "))
}

// Own reports whether the target rests on a file's data.
func (t *Target) Own() bool { return t.Data != nil && t.Data.own }

// Coefficients gives an estimate of θ in the units of a file's data. what says which estimate it is.
func (t *Target) Coefficients(what string, theta []float64) (all []frame.Readout) {
	if !t.Own() {
		return nil
	}
	values := t.Data.Coefficients(theta)
	for j, name := range t.Data.Names {
		all = append(all, frame.Number("slope_"+name, "slope "+subscript(j+1), values[j]).Minor().Noting(what+", per unit of "+name))
	}
	return append(all, frame.Number("constant", "constant", values[len(values)-1]).Minor().Noting(what+" of the log odds with every predictor at 0"),
		frame.Number("rows", "rows read", float64(len(t.Data.Trials))).As(frame.Count).Minor())
}

// mostShown is about as many points as a plot can tell apart.
const mostShown = 300

// Axis returns that of a predictor, in its own units. It also shows the value also.
func (d *Data) Axis(j int, also float64) frame.Axis {
	lo, hi := d.Centre[j]-3*d.Scale[j], d.Centre[j]+3*d.Scale[j]
	if d.own {
		lo, hi = slices.Min(d.X[j]), slices.Max(d.X[j])
	}
	lo, hi = min(lo, also), max(hi, also)
	return frame.Axis{Min: lo - 0.05*(hi-lo), Max: hi + 0.05*(hi-lo), Label: d.Names[j]}
}

// Panel returns the rows against the first two predictors or, if there is only
// one, their shares of successes against that. Its axes also show the point x.
func (d *Data) Panel(x []float64) frame.Panel {
	p := frame.Panel{X: d.Axis(0, x[0]), Y: frame.Axis{Min: -0.05, Max: 1.05, Label: "P(t=1)"}}
	if len(d.X) > 1 {
		p.Y = d.Axis(1, x[1])
	}
	classes, stride := [2]frame.Points{{Role: frame.Rejected}, {Role: frame.Accepted}}, (len(d.Trials)-1)/mostShown+1
	for i := 0; i < len(d.Trials); i += stride {
		share := d.Successes[i] / max(d.Trials[i], 1)
		y := share
		if len(d.X) > 1 {
			y = d.X[1][i]
		}
		classes[int(math.Round(share))].Add(d.X[0][i], y)
	}
	p.Add(classes[0], classes[1])
	if len(d.X) > 1 {
		p.Add(frame.Legend{Role: classes[1].Role, Text: "t=1"}, frame.Legend{Role: classes[0].Role, Text: "t=0"})
	}
	if stride > 1 {
		p.Add(frame.Label{Role: frame.Muted, Text: "1 point in " + strconv.Itoa(stride), X: p.X.Min, Y: p.Y.Min})
	}
	return p
}

// Chances returns P(t = 1) under θ as the first predictor runs along an axis, with the others at x.
func (d *Data) Chances(role frame.Role, theta, x []float64, along frame.Axis) frame.Curve {
	c, x := frame.Curve{Role: role, Thin: true}, slices.Clone(x)
	for _, v := range along.Grid(81) {
		x[0] = v
		c.Add(v, d.Chance(theta, x))
	}
	return c
}

// Boundary returns θ as it looks in Panel(x): the line on which it gives even
// odds, with any further predictors at x, or else its curve of chances.
func (d *Data) Boundary(role frame.Role, theta, x []float64) frame.Curve {
	if len(d.X) == 1 {
		return d.Chances(role, theta, x, d.Axis(0, x[0]))
	}
	const reach = 200 // in the data's sds
	c, size, offset := frame.Curve{Role: role, Thin: true}, math.Hypot(theta[0], theta[1]), 0.0
	if size == 0 {
		return c
	}
	for j, z := range d.Row(x)[2:] {
		offset -= theta[2+j] * z / size
	}
	a, b := theta[0]/size, theta[1]/size
	for _, along := range []float64{-reach, reach} {
		c.Add(d.Centre[0]+d.Scale[0]*(offset*a-along*b), d.Centre[1]+d.Scale[1]*(offset*b+along*a))
	}
	return c
}
