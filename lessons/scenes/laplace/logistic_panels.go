package laplace

import (
	"math"

	"carlo/engine/laplace"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/picture"
)

// enclosed is the share of the mass inside f's contour, and inside the fit's ellipse.
const enclosed = 0.9

// panels sets the fit's ellipse on f's contour, and under them each parameter's marginal and its fit.
func (r *logisticRun) panels(at scene.Moment) []frame.Panel {
	path, theta, g := r.progress(at)
	p := r.chart.Panel()
	if g != nil {
		ellipse := picture.Ellipse(frame.Proposal, g, enclosed)
		ellipse.Thin, p.Title = false, "where 90% of the mass lies"
		p.Add(ellipse, frame.Legend{Role: frame.Proposal, Text: "Gaussian fit"})
	}
	if at.AtRest && g != nil {
		p.Add(r.centres(p)...)
	} else {
		p.Add(path, frame.Points{Role: frame.Plain, X: path.X, Y: path.Y}, frame.Point(frame.Newest, theta[0], theta[1]))
	}
	panels := []frame.Panel{p}
	if r.Data != nil {
		data := r.Data.Panel(r.Data.Centre)
		data.Marks = append([]frame.Mark{r.Data.Boundary(frame.Proposal, theta, r.Data.Centre)}, data.Marks...)
		data.Title, data.Beside, data.Detail, data.Width = "the data, and θ's fit", true, true, 0.7
		panels = append(panels, data)
	}
	for place, i := range r.chart.Shown() {
		side := r.chart.Marginal(i, r.chart.Marginals[i].Under())
		side.Beside, side.Detail, side.Height = place > 0, true, 0.35
		if g != nil {
			fitted := picture.Density(frame.Proposal, "", g.Marginal(i), side.X)
			side.Y.Max = max(side.Y.Max, picture.Heights(fitted).Max)
			side.Add(fitted)
		}
		panels = append(panels, side)
	}
	return panels
}

// centres marks the mode, which is the fit's centre, and f's mean if that stands apart.
func (r *logisticRun) centres(p frame.Panel) []frame.Mark {
	mode, mean := r.Mode, []float64{r.Parameters[0].Truth.Mean, r.Parameters[1].Truth.Mean}
	across, up := (mean[0]-mode[0])/(p.X.Max-p.X.Min), (mean[1]-mode[1])/(p.Y.Max-p.Y.Min)
	named := func(role frame.Role, name string, x []float64, side float64) []frame.Mark {
		return []frame.Mark{frame.Point(frame.Plain, x[0], x[1]),
			frame.Label{Role: role, Text: name, X: x[0], Y: x[1] + math.Copysign((p.Y.Max-p.Y.Min)/16, side), Align: frame.Centre}}
	}
	if !(math.Hypot(across, up) > 0.04) {
		return named(frame.Proposal, "mode", mode, 1)
	}
	return append(named(frame.Proposal, "mode", mode, -up), named(frame.Target, "f's mean", mean, up)...)
}

// progress returns the path so far, its end, and the latest Gaussian if there is one.
func (r *logisticRun) progress(at scene.Moment) (path frame.Curve, theta []float64, g *laplace.Gaussian) {
	if at.AtRest {
		return path, r.Mode, r.Fit.Gaussian
	} else if r.steps == nil {
		return path, r.Mode, nil
	}
	moves := at.Done
	if at.Line == logisticMove {
		moves++
	}
	theta = r.steps[0].From.X
	path = frame.Curve{Role: frame.Muted, Thin: true, X: []float64{theta[0]}, Y: []float64{theta[1]}}
	for _, step := range r.steps[:moves] {
		theta = step.To
		path.Add(theta[0], theta[1])
	}
	if at.Done > 0 {
		g = r.steps[at.Done-1].From.Gaussian(r.steps[at.Done-1].To)
	}
	return path, theta, g
}
