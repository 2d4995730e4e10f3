package talk

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/deck"
	"carlo/lessons/scene"
)

// mostNumbers is how many readouts a slide may show.
const mostNumbers = 4

func (d *draft) checkQuestion() {
	if d.Choices != nil && !slices.ContainsFunc(d.Choices, func(c course.Choice) bool { return c.Right }) {
		d.fault(d.choiceAt, "no choice is marked as right: write [x] for [ ] before one")
	}
	asked, answered, carded := d.given[questionKey], d.given[answerKey], d.given[cardKey]
	switch {
	case carded != 0 && asked+answered != 0:
		d.fault(carded, "a card has its own question and answer: take out this line, or line %d", max(asked, answered))
	case carded != 0:
		d.takeCard(carded)
	case asked+answered != 0 && !d.Asks() && !slices.ContainsFunc(d.plots, func(p *plotDraft) bool { return p.then != nil }):
		d.fault(max(asked, answered), "this question has no answer: add `answer: …`, or choices with [x] before the right one")
	case d.AsksAfter && !d.Asks():
		d.fault(d.given[askKey], "this slide has no answer to reveal: add `answer: …`, or show the finished run with `play: still`")
	}
	if d.Plots != nil && d.Pace == "" && d.Asks() {
		d.Pace = Quick
	}
	d.Pace = cmp.Or(d.Pace, Normal)
}

func (d *draft) takeCard(line int) {
	cards := deck.AllBuiltin()
	if i := slices.IndexFunc(cards, func(c deck.Card) bool { return strings.EqualFold(c.ID, d.card) }); i >= 0 {
		d.Card = cards[i]
		return
	}
	d.fault(line, "there is no card %q: `carlo cards` shows them all, with names such as week10/16", d.card)
}

func (d *draft) checkScenes(ctx context.Context) {
	if d.plots[0].given[sceneKey] == 0 {
		d.refuseSceneKeys()
	}
	for _, p := range d.plots {
		if p.Scene != nil {
			d.plot = p
			d.checkScene(ctx)
			d.Plots = append(d.Plots, p.Plot)
		}
	}
}

// checkScene opens a scene as the slide will, before and after its reveal.
func (d *draft) checkScene(ctx context.Context) {
	p := d.plot
	var instance *scene.Instance
	p.Spec.Set, instance = d.settle(p.Spec, p.set, p.given[countKey])
	if instance != nil && (p.then != nil || p.Changes()) {
		p.Then, instance = d.settle(p.Experiment(), p.then, p.given[thenKey])
	}
	if p.Focus == "" && len(p.Then) > 0 {
		p.Focus = p.Then[0].Name
	}
	p.Algorithm = p.Algorithm || d.Pace == Slow && p.given[showKey] == 0 && len(d.plots) == 1
	if len(p.Numbers) > mostNumbers/len(d.plots) {
		d.fault(p.given[showKey], "a slide shows at most %d numbers, or %d under each of two scenes", mostNumbers, mostNumbers/2)
	}
	if instance != nil {
		d.checkFocus(instance)
		d.checkFrame(ctx, instance)
	}
}

func (d *draft) refuseSceneKeys() {
	lines := append(slices.Collect(maps.Values(d.plot.given)), d.given[playKey])
	for _, s := range slices.Concat(d.plot.set, d.plot.then) {
		lines = append(lines, s.line)
	}
	for _, line := range lines {
		if line != 0 {
			d.fault(line, "this line is about a scene, and its slide has none: add `scene: NAME`")
		}
	}
}

// settle returns the settings that can be added to a spec, and reports each that cannot.
// The instance is nil if the scene opens with none of them.
func (d *draft) settle(spec scene.Spec, given []directive, countLine int) (scene.Settings, *scene.Instance) {
	var set scene.Settings
	lines := map[string]int{}
	for _, g := range given {
		if s, err := d.setting(g.value); err != nil {
			d.fault(g.line, "%v", err)
		} else {
			set, lines[s.Name] = set.With(s), g.line
		}
	}
	open := d.plot.Scene.Measure
	if d.plot.Crop != (frame.Crop{}) {
		open = d.plot.Scene.Open
	}
	for {
		instance, err := open(spec.With(set...))
		if err == nil {
			return set, instance
		}
		refused, ok := errors.AsType[*scene.SettingError](err)
		if !ok || lines[refused.Setting.Name] == 0 {
			d.fault(d.blame(err, countLine), "%v", err)
			return set, nil
		}
		d.fault(lines[refused.Setting.Name], "%v", err)
		delete(lines, refused.Setting.Name)
		set = slices.DeleteFunc(set, func(s scene.Setting) bool { return s.Name == refused.Setting.Name })
	}
}

// blame returns the line of an error that names no setting of the slide's.
func (d *draft) blame(err error, countLine int) int {
	if text := err.Error(); strings.HasPrefix(text, "-n ") || strings.HasPrefix(text, `"n=`) {
		return cmp.Or(countLine, d.plot.given[sceneKey])
	}
	return d.plot.given[sceneKey]
}

// setting reads NAME=VALUE. A file of data or a model is looked for beside the talk first.
func (d *draft) setting(text string) (scene.Setting, error) {
	s, err := scene.ParseSetting(text)
	if err != nil {
		return s, err
	}
	param, err := d.plot.Scene.Param(s.Name)
	s.Name = param.Name
	beside := filepath.Join(d.dir, s.Value)
	if info, err := os.Stat(beside); err == nil && !info.IsDir() && (param.Kind == scene.Free || filepath.Ext(s.Value) != "") {
		s.Value, d.Files = beside, append(d.Files, beside)
	}
	return s, err
}

func (d *draft) checkFocus(instance *scene.Instance) {
	if d.plot.Focus == "" {
		return
	}
	name, argument, dotted := strings.Cut(d.plot.Focus, ".")
	param, err := d.plot.Scene.Param(name)
	if err != nil {
		d.fault(d.plot.given[focusKey], "%v", err)
		return
	}
	control := instance.Controls[slices.IndexFunc(instance.Controls, func(c scene.Control) bool { return c.Name == param.Name })]
	if number, err := strconv.Atoi(argument); dotted && (err != nil || number < 1 || number >= control.Parts()) {
		d.fault(d.plot.given[focusKey], "%s has no argument number %q", control.Text, argument)
	}
	d.plot.Focus = param.Name + d.plot.Focus[len(name):]
}

// checkFrame looks for the slide's numbers and panel. An early frame is cheap, but some come only with the last.
func (d *draft) checkFrame(ctx context.Context, instance *scene.Instance) {
	p := d.plot
	if p.Numbers == nil && p.Crop == (frame.Crop{}) {
		return
	}
	var names, missing []string
	var uncropped error
	for _, units := range []int64{0, 20, 500, instance.Clock.Rest} {
		f, err := instance.Frame(ctx, min(instance.Rest, instance.Clock.Steps(min(units, instance.Clock.Rest))))
		names = []string{"algorithm"}
		for _, r := range f.Readouts {
			names = append(names, r.Name)
		}
		missing, uncropped = slices.DeleteFunc(slices.Clone(p.Numbers), func(name string) bool { return slices.Contains(names, name) }), p.Crop.Check(f)
		// An error is a cancellation, which Read reports.
		if err != nil || len(missing) == 0 && uncropped == nil {
			return
		}
	}
	for _, name := range missing {
		d.fault(p.given[showKey], "%s has no %q to show: it has %s", p.Scene.ID, name, strings.Join(names, ", "))
	}
	if uncropped != nil {
		text, k := strings.TrimPrefix(uncropped.Error(), "--"), panelKey
		if strings.HasPrefix(text[1:], "lim") {
			k = key(text[:len(xlimKey)])
		}
		d.fault(p.given[k], "%s", strings.ReplaceAll(text, "\n", "\n  "))
	}
}
