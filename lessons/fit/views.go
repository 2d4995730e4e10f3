package fit

import (
	"slices"

	"carlo/engine/model"
	"carlo/lessons/data/textfile"
	"carlo/lessons/diagnose"
	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// view is one way to look at a fit, after so many iterations.
type view struct {
	name string
	// caption is empty for the method's account of itself.
	caption string
	panels  func(r *run, done int) []frame.Panel
}

var views = []view{
	{"overview", "", (*run).overview},
	{"marginals", "Each variable's posterior, with the others averaged out. A group's members are shown by their medians and 90% intervals.", (*run).marginals},
	{"traces", "Sound chains overlap like one fuzzy band, and their autocorrelation dies quickly. Weighted draws should have no weight that towers over the rest.", (*run).traces},
	{"pair", "A slanting ridge means that the data fix only a combination of the two. Divergences gather where the sampler cannot follow the posterior.", (*run).pairView},
	{"prior", "The gap between prior and posterior is what the data have taught. Where there is none, the answer is the prior's.", (*run).priorView},
	{"predictive", "Data simulated from the prior should be possible, and from the posterior should look like the real ones. If not, change the model.", (*run).predictiveView},
	{"model", "The model as carlo read it, with each argument named. Check that an sd is not a variance, nor a rate a scale.", (*run).modelView},
}

// grid sets panels in rows of so many.
func grid(panels []frame.Panel, across int) []frame.Panel {
	for i := range panels {
		panels[i].Beside = i%across > 0
	}
	return panels
}

// leading returns the chosen variable and those after it, one for each group, at most so many.
func (r *run) leading(most int) (indices []int) {
	var families []string
	for i := range r.Variables {
		v := (r.variable + i) % len(r.Variables)
		if family, _ := splitName(r.Variables[v]); !slices.Contains(families, family) && len(indices) < most {
			families, indices = append(families, family), append(indices, v)
		}
	}
	return indices
}

func (r *run) beforeFit() (panels []frame.Panel) {
	if !r.pictures {
		return nil
	}
	// A few draws are enough for a first picture, which must not wait.
	prior := r.drawPrior(4000)
	for _, v := range r.leading(20) {
		if prior[v] != nil && len(panels) < 3 {
			p := r.priorPanel(v, prior[v])
			p.Title = "prior of " + p.Title
			panels = append(panels, p)
		}
	}
	return append(r.modelView(0), grid(panels, 3)...)
}

func (r *run) overview(done int) []frame.Panel {
	var top, bottom []frame.Panel
	for _, v := range r.leading(2) {
		p := r.marginal(v, done, r.axes[v]())
		p.Title = "posterior of " + p.Title
		top = append(top, p)
	}
	if r.fit.Chained() {
		bottom = append(bottom, r.traces(done)[0])
	}
	if len(r.Variables) > 1 {
		bottom = append(bottom, r.pair(done))
	}
	return append(grid(top, 2), grid(bottom, 2)...)
}

func (r *run) marginals(done int) (panels []frame.Panel) {
	const most = 12
	for _, v := range r.leading(most) {
		if _, level := splitName(r.Variables[v]); level != "" {
			panels = append(panels, r.group(v, done))
		} else {
			panels = append(panels, r.marginal(v, done, r.axes[v]()))
		}
	}
	if len(panels) > 4 {
		return grid(panels, 3)
	}
	return grid(panels, min(2, (len(panels)+1)/2))
}

// traces are diagnose's own panels.
func (r *run) traces(done int) []frame.Panel {
	v := r.fit.Variables[r.variable]
	draws := diagnose.Draws{Variables: []diagnose.Variable{{Name: v.Name, Chains: r.traced.values(v.Chains, r.options.Draws)}}, LogWeights: r.traced.values(r.fit.LogWeights, r.options.Draws)}
	step := r.fit.stride(mostShown)
	panels := draws.Panels(0, (done-1)/step+1, r.ess(r.variable, done))
	if !r.fit.Chained() {
		panels[0].Title, panels[0].X.Label = v.Name+": no chains", "draw"
	}
	if step > 1 {
		panels[0].X.Label = "draws shown"
		for i := range panels {
			panels[i].Title += ", 1 draw in " + format.Count(float64(step))
		}
	}
	return panels
}

func (r *run) pairView(done int) []frame.Panel { return []frame.Panel{r.pair(done)} }

// priorView sets the posterior on the prior's scale, and then the prior on the posterior's.
func (r *run) priorView(done int) []frame.Panel {
	v := r.variable
	near := r.marginal(v, done, r.axes[v]())
	if r.prior()[v] == nil {
		near.Title += ", whose prior is improper"
		return []frame.Panel{near}
	}
	x := diagnose.Bulk([][]float64{r.prior()[v]}, nil, nil)
	x.Min, x.Max = min(x.Min, near.X.Min), max(x.Max, near.X.Max)
	wide := r.marginal(v, done, x)
	wide.Add(frame.Legend{Role: frame.Proposal, Text: "prior"}, frame.Legend{Role: frame.Accepted, Text: "posterior"})
	if x.Max-x.Min < 2*(near.X.Max-near.X.Min) {
		return []frame.Panel{wide}
	}
	// The posterior is a spike here, and is let off the top so that the prior can be seen.
	wide.Y.Max = min(wide.Y.Max, 8*r.priorPanel(v, r.prior()[v]).Y.Max)
	near.Title += ", close up"
	return []frame.Panel{wide, near}
}

func (r *run) modelView(int) []frame.Panel {
	roles := map[model.Role]frame.Role{model.Prior: frame.Proposal, model.Likelihood: frame.Weight, model.Prediction: frame.Estimate}
	var listing frame.Listing
	for _, l := range r.Lines {
		listing.Lines = append(listing.Lines, frame.Label{Role: roles[l.Role], Text: textfile.OneLine(l.Text)})
	}
	return []frame.Panel{words("as read", listing, frame.Legend{Role: frame.Proposal, Text: "prior"}, frame.Legend{Role: frame.Weight, Text: "likelihood"})}
}

// words is a panel with no scale.
func words(title string, marks ...frame.Mark) frame.Panel {
	bare := frame.Axis{Max: 1, Bare: true}
	return frame.Panel{Title: title, X: bare, Y: bare, Marks: marks}
}
