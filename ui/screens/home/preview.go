package home

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/screens/player"
	"carlo/ui/theme"
)

// preview plays the scene that stands for what is selected, quickly and once.
type preview struct {
	command string
	player  *player.Player
	shown   screen.Shown
}

// play changes to a scene, or to none. With no spec it opens as usual.
func (p *preview) play(s *scene.Scene, spec *scene.Spec) tea.Cmd {
	if s == nil {
		p.update(screen.Hidden{})
		p.command, p.player = "", nil
		return nil
	}
	if spec == nil {
		spec = new(scene.NewSpec(s.ID))
	}
	if spec.Command() == p.command {
		return nil
	}
	p.update(screen.Hidden{})
	p.command, p.player = spec.Command(), player.New(s, *spec, player.Options{Quick: true})
	return tea.Batch(p.player.Init(), p.player.Update(p.shown))
}

// update passes on any message that is not the user's.
func (p *preview) update(msg tea.Msg) tea.Cmd {
	if shown, ok := msg.(screen.Shown); ok {
		p.shown = shown
	}
	if p.player == nil {
		return nil
	}
	return p.player.Update(msg)
}

func (p *preview) draw(t *theme.Theme, width, height int) []string {
	var panels []frame.Panel
	if p.player != nil {
		panels = p.player.Frame().Panels
	}
	return chart.FirstPage(t, panels, width, height)
}

// drawing returns at most height lines.
type drawing func(t *theme.Theme, width, height int) []string

// captioned draws a picture over a title and a few sentences.
func captioned(t *theme.Theme, picture drawing, title, text string, width, height int) []string {
	words := screen.Led(t, theme.Accent, title+".", text, width)
	for len(words) < 4 && width < 80 {
		words = append(words, "")
	}
	above := make([]string, max(height-len(words)-1, 0))
	copy(above, picture(t, width, len(above)))
	return slices.Concat(above, []string{""}, words)
}

// beside joins a menu of the given width and what stands to its right.
func beside(menu []string, width int, right []string) []string {
	lines := make([]string, max(len(menu), len(right)))
	copy(lines, menu)
	for i := range lines {
		lines[i] = " " + screen.Fit(lines[i], width)
		if i < len(right) {
			lines[i] += "  " + right[i]
		}
	}
	return lines
}
