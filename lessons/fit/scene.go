package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
	"carlo/engine/infer"
	"carlo/engine/model"
	"carlo/lessons/data/textfile"
	"carlo/lessons/diagnose"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// Scene shows any model: an example, or a user's file, which it watches.
var Scene = NewScene("Fit a model")

// NewScene returns Scene under another title.
func NewScene(title string) *scene.Scene {
	var viewNames []string
	for _, v := range views {
		viewNames = append(viewNames, v.name)
	}
	return &scene.Scene{ID: SceneID, Start: start, Words: &scene.Text{Title: title}, Params: []scene.Param{
		{Name: "method", Kind: scene.Choice, Default: string(infer.Auto), Options: MethodNames(), Key: "m", Help: "how the model is fitted; auto picks a method that suits it"},
		{Name: "view", Kind: scene.Choice, Default: viewNames[0], Options: viewNames, Key: "v", Focus: true, Help: "what is drawn: " + strings.Join(viewNames, ", ")},
		{Name: "variable", Kind: scene.Free, Default: "first", Help: "the variable whose numbers are shown"},
		{Name: "against", Kind: scene.Free, Default: "next", Help: "the other variable of the pair plot"},
		{Name: "compare", Kind: scene.Choice, Default: "off", Options: []string{"off", "on"}, Key: "a", Optional: true, Help: "set all the methods side by side, at equal cost"},
		{Name: "model", Kind: scene.Free, Default: "bioassay", Options: ExampleNames, Optional: true, Help: "a model's file, or the name of an example"},
		{Name: "data", Kind: scene.Free, Default: scene.None, Optional: true, Help: "a table whose columns the model names"},
		{Name: "missing", Kind: scene.Choice, Default: "refuse", Options: []string{"refuse", "drop"}, Optional: true, Help: "what to do with rows that lack a value"},
		{Name: "n", Kind: scene.Whole, Default: strconv.Itoa(infer.DefaultDraws), Min: 1, Max: MostDraws, Lo: 100, Hi: 10_000, Optional: true, Help: "draws in each chain, after warm-up"},
		{Name: "chains", Kind: scene.Whole, Default: strconv.Itoa(infer.DefaultChains), Min: 1, Max: infer.MostChains, Step: 1, Optional: true, Help: "the number of chains"},
	}}
}

// MostDraws is the limit on each chain's.
const MostDraws = 10_000_000

// MethodNames lists what may be asked for, auto first.
func MethodNames() (names []string) {
	for _, m := range infer.Methods {
		names = append(names, string(m))
	}
	return names
}

// Spec opens the scene on a source.
func (s Source) Spec(o infer.Options) scene.Spec {
	spec := scene.NewSpec(SceneID, scene.Setting{Name: "model", Value: s.Model}, scene.Setting{Name: "method", Value: string(o.Method)},
		scene.Setting{Name: "n", Value: strconv.Itoa(o.Draws)}, scene.Setting{Name: "chains", Value: strconv.Itoa(o.Chains)})
	spec.Seed = o.Seed
	if s.Data != "" {
		spec = spec.With(scene.Setting{Name: "data", Value: s.Data})
	}
	if s.DropMissing {
		spec = spec.With(scene.Setting{Name: "missing", Value: "drop"})
	}
	return spec
}

// Shown returns the fit that the scene has made for a spec, or nil if it has none.
// If the files now have a mistake, that is the last good one.
func Shown(ctx context.Context, spec scene.Spec) (*Problem, *Fit, infer.Options) {
	source, options := settings(spec.Seed, func(name string) string { return Scene.Value(spec.Set, name) })
	p, err := source.Load(ctx)
	if err != nil {
		p = latest.Load()
	}
	if p == nil || p.version.Source != source {
		return nil, nil, options
	}
	made, _ := p.fits.find(options)
	return p, made.value, options
}

func settings(seed uint64, text func(name string) string) (Source, infer.Options) {
	whole := func(name string) int {
		n, _ := formula.Number(text(name))
		return int(n)
	}
	s := Source{Model: text("model"), Data: text("data"), DropMissing: text("missing") == "drop"}
	if s.Data == scene.None {
		s.Data = ""
	}
	return s, infer.Options{Method: infer.Method(strings.ToLower(text("method"))), Draws: whole("n"), Chains: whole("chains"), Seed: seed}
}

// run replays a fit, an iteration at a time. Step 0 shows the prior, and so needs no fit.
type run struct {
	*Problem
	options           infer.Options
	view              view
	variable, against int
	pictures          bool
	// display is nil until there is a fit.
	*display
}

func start(s *scene.Setup) (scene.Run, error) {
	source, options := settings(s.Seed, s.Text)
	for _, path := range source.Files() {
		s.Watch(path)
	}
	p, err := source.Load(context.Background())
	if err != nil {
		return nil, err
	}
	r := &run{Problem: p, options: options, pictures: s.Pictures}
	r.view = views[slices.IndexFunc(views, func(v view) bool { return v.name == s.Text("view") })]
	r.variable = r.choose(s, "variable", 0)
	r.against = r.choose(s, "against", (r.variable+1)%len(p.Variables))
	if len(p.Variables) == 1 {
		s.Idle("variable", "against")
	}
	if s.Text("compare") == "on" {
		s.Idle("method", "view", "against")
		n := int64(len(methods))
		s.Clock = scene.Clock{Unit: "method", Rest: n, Max: n, Dwell: slices.Repeat([]float64{0.25}, len(methods))}
		return comparison{r}, nil
	}
	if r.view.name != "pair" {
		s.Idle("against")
	}
	s.Clock = scene.Clock{Unit: "iteration", Rest: int64(options.Draws), Max: int64(options.Draws), Seconds: 5}
	return r, nil
}

// choose finds the variable that a control names. One that is gone is no
// mistake, since the model may just have been edited.
func (r *run) choose(s *scene.Setup, control string, usual int) int {
	s.Suggest(control, slices.Concat(r.Variables[usual:], r.Variables[:usual])...)
	at := slices.Index(r.Variables, s.Text(control))
	if at >= 0 {
		return at
	}
	s.Note(fmt.Sprintf("The model has no variable %s, so %s is shown.", s.Text(control), r.Variables[usual]))
	return usual
}

func (r *run) Frame(ctx context.Context, at scene.Moment) (frame.Frame, error) {
	f, done := frame.Frame{}, int(at.Done)
	if done == 0 {
		f.Panels, f.Progress = r.beforeFit(), "the prior"
		f.Caption, f.Notes = "The model as carlo read it, and what its priors allow before the data.", r.Reading
		return f, nil
	}
	fit, err := r.Fit(ctx, r.options)
	if ctx.Err() != nil {
		return f, ctx.Err()
	}
	if err != nil {
		f.Panels, f.Progress, f.Warnings = r.beforeFit(), string(r.options.Method)+" failed", []frame.Warning{failed(err)}
		f.Caption = "There is no posterior to show, only the prior. Press m for another method."
		return f, nil
	}
	if r.view.name != "model" {
		f.Algorithm = r.statements()
	}
	if r.display == nil {
		r.display = newDisplay(r.Problem, fit, r.options.Seed)
	}
	f.Readouts, f.Caption = r.readouts(done, at.AtRest), r.view.caption
	f.Progress = fmt.Sprintf("%s · %s", fit.Method, format.Count(float64(done)))
	if at.AtRest {
		f.Warnings = fit.Report.Warnings()
	}
	// The other views need their rows for plots.
	if r.view.name == "model" || !r.pictures {
		f.Notes = slices.Concat(r.Reading, fit.Verdict.Notes)
	} else if r.view.name == "overview" {
		f.Notes = r.caveats
	}
	if f.Caption == "" {
		f.Caption = fit.How
	}
	if r.pictures {
		f.Panels = r.view.panels(r, done)
	}
	return f, nil
}

func failed(err error) frame.Warning {
	if failure, ok := errors.AsType[*infer.Failure](err); ok {
		return frame.Warning{Code: failure.Code, Text: Explain(failure)}
	}
	return frame.Warning{Code: "limit", Text: "This fit is too large: " + err.Error() + "."}
}

// argumentName matches "(sd = ", whose spaces a narrow column cannot spare.
var argumentName = lazy.Regexp(`([(,] ?\pL+) = `)

// statements is the model as it was read, with that of the chosen variable marked.
func (r *run) statements() (lines []frame.Line) {
	family, _ := splitName(r.Variables[r.variable])
	for _, l := range r.Lines {
		left := strings.FieldsFunc(l.Text, func(c rune) bool { return strings.ContainsRune(" [~=", c) })
		lines = append(lines, frame.Line{Text: argumentName().ReplaceAllString(textfile.OneLine(l.Text), "$1="), Active: len(left) > 0 && left[0] == family && l.Role != model.Likelihood})
	}
	return lines
}

// splitName parts theta[A] into theta and A.
func splitName(name string) (family, level string) {
	family, level, _ = strings.Cut(name, "[")
	return family, strings.TrimSuffix(level, "]")
}

// readouts have an error bar only at the end, when there is a verdict.
func (r *run) readouts(done int, atRest bool) []frame.Readout {
	v := r.fit.Variables[r.variable]
	if !atRest {
		v.Summary = diag.Summarise(r.shown.values(v.Chains, done))
		v.MCSE = math.NaN()
	}
	readouts := r.fit.Report.Moments(v, nil)
	readouts[0].Label = v.Name
	readouts = append(readouts, frame.Number("q05", "5%", v.Q05).Minor(), frame.Number("q50", "median", v.Q50).Minor(), frame.Number("q95", "95%", v.Q95).Minor())
	if r.fit.Chained() {
		readouts = append(readouts, diagnose.RHat(v.RHat), frame.Number("ess_bulk", "bulk ESS", v.BulkESS).As(frame.Count))
	}
	if step := r.fit.stride(mostShown); step > 1 && !atRest {
		for i := range readouts {
			readouts[i].Note = "from 1 draw in " + format.Count(float64(step))
		}
	}
	if !math.IsNaN(r.fit.LogEvidence) && atRest {
		readouts = append(readouts, r.fit.Evidence())
	}
	return readouts
}

// Evidence is the log of the marginal likelihood, which has an error bar if the fit is sound.
func (f *Fit) Evidence() frame.Readout {
	r := frame.Number("log_evidence", "log evidence", f.LogEvidence)
	if f.Verdict.Sound() {
		r = r.PlusMinus(f.EvidenceError)
	}
	return r
}
