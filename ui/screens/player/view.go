package player

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/data/textfile"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
	"carlo/ui/view"
)

// notice stands in the caption's place until the next key.
type notice struct {
	role frame.Role
	text string
	// spec, if not nil, has its command shown under the text.
	spec *scene.Spec
}

func (p *Player) share() tea.Cmd {
	if _, err := course.Scene(p.scene.ID); err != nil {
		return nil
	}
	p.pause()
	p.step = float64(p.shown)
	spec := p.Spec()
	p.notice = &notice{role: frame.Muted, spec: &spec, text: "This opens this very moment. It is on the clipboard, if your terminal allows."}
	return tea.Batch(p.request(), tea.SetClipboard(spec.Command()))
}

func (n *notice) lines(t *theme.Theme, width int) []string {
	lines := screen.Prose(t, n.role, n.text, width)
	if n.spec != nil {
		for _, line := range n.spec.CommandLines(width) {
			lines = append(lines, t.Strong(frame.Plain, line))
		}
	}
	return lines
}

// View draws the scene on its own.
func (p *Player) View(look screen.Look) string {
	text, _ := view.Draw(look, p.Layout(look))
	return text
}

// Place tells the player where its controls and plots are, before a key or a click.
// A screen that adds to the Layout calls it in place of passing on the screen.Look.
func (p *Player) Place(look screen.Look, layout view.Scene) view.Places {
	p.look = look
	_, p.places = view.Draw(look, layout)
	return p.places
}

// Layout returns what the player has to show.
func (p *Player) Layout(look screen.Look) view.Scene {
	layout := view.Of(p.scene, p.frame)
	layout.State, layout.Controls, layout.Hints = p.state(look), p.controls, p.Hints()
	layout.Panel, layout.Enlarged = p.panel, p.enlarged
	switch t := look.Theme; {
	case p.field != nil:
		layout.Footer = screen.FieldFooter(look, p.Hints()...)
		layout.Dialogue = func(width int) []string { return p.field.lines(t, width) }
	case p.exporter != nil:
		layout.Footer = screen.Footer(look, layout.Hints...)
		layout.Dialogue = func(width int) []string { return p.exporter.lines(t, width) }
	case p.notice != nil:
		layout.Dialogue = func(width int) []string { return p.notice.lines(t, width) }
	case p.watcher.fault != nil:
		layout.Dialogue = func(width int) []string {
			return screen.Prose(t, frame.Rejected, t.Alert+" "+textfile.Plain(p.watcher.fault.Error()), width)
		}
	}
	return layout
}

func (p *Player) state(look screen.Look) string {
	var motion string
	switch job := p.worker.job; {
	case job != nil && job.slow && (!p.clock.playing || time.Since(job.began) > 3*slowJob):
		return fmt.Sprintf("working %s %3.0f%%", screen.Gauge(look.Theme, frame.Estimate, job.progress.Fraction(), 12), 100*job.progress.Fraction())
	case p.instance == nil:
		return ""
	case p.clock.playing && p.clock.level != autoSpeed:
		motion = look.Theme.Playhead + " " + p.speedText()
	case p.clock.playing:
		motion = look.Theme.Playhead
	case p.shown == p.instance.Rest:
		motion = "at rest ·"
	case p.target() == p.instance.Rest: // the clock has stopped, but its last frame is still to come
		motion = look.Theme.Playhead
	case p.clock.level != autoSpeed && !p.options.Slow:
		motion = "paused, " + p.speedText()
	default:
		motion = "paused ·"
	}
	if p.options.Recorded {
		return motion + " " + p.frame.Progress
	}
	return fmt.Sprintf("%s %s · seed %d", motion, p.frame.Progress, p.instance.Spec.Seed)
}

func (p *Player) speedText() string {
	units := p.speed() / float64(p.instance.Clock.Lines)
	switch {
	case p.speed() <= scene.BlurPace:
		return format.Short(p.speed()) + " lines/s ·"
	case units >= 1e6:
		return format.Count(units/1e6) + "M/s ·"
	}
	return format.Count(units) + "/s ·"
}
