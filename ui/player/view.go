package player

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/say"
	"carlo/lessons/scene"
	"carlo/ui/screen"
	"carlo/ui/view"
)

// notice stands in the caption's place until the next key.
type notice struct {
	role frame.Role
	text string
	// command is shown under the text, broken only as a shell allows.
	command string
}

// Notify shows a message in the caption's place until the next key.
func (p *Player) Notify(text string) { p.notice = &notice{text: text} }

func (p *Player) share() tea.Cmd {
	if _, err := course.Scene(p.scene.ID); err != nil {
		return nil
	}
	p.pause()
	p.step = float64(p.shown)
	p.notice = &notice{role: frame.Muted, command: p.Cue().Command(),
		text: "This command opens this very moment. It is on the clipboard, if your terminal allows."}
	return tea.Batch(p.request(), tea.SetClipboard(p.notice.command))
}

// View draws the scene on its own.
func (p *Player) View(look screen.Look) string { return p.Draw(look, p.Layout(look)) }

// Draw draws a Layout, which a lesson may first add to.
func (p *Player) Draw(look screen.Look, layout view.Scene) (text string) {
	text, p.places = view.Draw(look, layout)
	return text
}

// Places says where things were last drawn.
func (p *Player) Places() view.Places { return p.places }

// Layout returns what the player has to show.
func (p *Player) Layout(look screen.Look) view.Scene {
	p.look = look
	layout := view.Of(p.scene, p.frame)
	layout.State, layout.Controls, layout.Footer = p.state(look), p.controls, screen.Footer(look, p.Hints()...)
	switch t := look.Theme; {
	case p.field != nil:
		layout.Dialogue = func(width int) []string { return p.field.lines(t, width) }
	case p.exporter != nil:
		layout.Dialogue = func(width int) []string { return p.exporter.lines(t, width) }
	case p.notice != nil:
		layout.Dialogue = func(width int) []string {
			lines := screen.Prose(t, p.notice.role, p.notice.text, width)
			for _, line := range shellLines(p.notice.command, width) {
				lines = append(lines, t.Strong(frame.Plain, line))
			}
			return lines
		}
	}
	return layout
}

// shellLines breaks a command before its flags, with a backslash, so that it
// still runs when copied from the screen.
func shellLines(command string, width int) (lines []string) {
	line := ""
	for i, part := range strings.Split(command, " --") {
		if i > 0 && len(line)+len(part)+5 > width {
			lines, line = append(lines, screen.Wrap(line+` \`, width)...), ""
		}
		if i > 0 {
			line += " --"
		}
		line += part
	}
	if line == "" {
		return lines
	}
	return append(lines, screen.Wrap(line, width)...)
}

func (p *Player) state(look screen.Look) string {
	var motion string
	switch job := p.worker.job; {
	case job != nil && job.slow && !p.clock.playing:
		return fmt.Sprintf("working %s %3.0f%%", screen.Gauge(look.Theme, frame.Estimate, job.progress.Fraction(), 12), 100*job.progress.Fraction())
	case p.take == nil:
		return ""
	case p.clock.playing && p.clock.gear != autoGear:
		motion = look.Theme.Playhead + " " + p.speedText()
	case p.clock.playing:
		motion = look.Theme.Playhead
	case p.shown == p.take.Rest:
		motion = "at rest ·"
	case p.clock.gear != autoGear && !p.options.Slow:
		motion = "paused, " + p.speedText()
	default:
		motion = "paused ·"
	}
	if p.options.Recorded {
		return motion + " " + p.frame.Progress
	}
	return fmt.Sprintf("%s %s · seed %d", motion, p.frame.Progress, p.take.Cue.Seed)
}

func (p *Player) speedText() string {
	units := p.speed() / float64(p.take.Clock.Lines)
	switch {
	case p.speed() <= scene.BlurPace:
		return say.Short(p.speed()) + " lines/s ·"
	case units >= 1e6:
		return say.Count(units/1e6) + "M/s ·"
	}
	return say.Count(units) + "/s ·"
}
