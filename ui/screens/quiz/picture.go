package quiz

import (
	"context"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/theme"
	"carlo/ui/view/sheet"
)

const (
	// pictureWindow is the least height of window in which a picture is worked out.
	pictureWindow = 32
	// pictureRows is the least room in which it is drawn.
	pictureRows = 12
	// LeastChartRows leaves a plot six rows, besides its title, its axis and the axis's numbers.
	LeastChartRows = 9
)

// picture is the scene behind an answer. It can be opened, and where there is
// room it is shown at rest under the answer.
type picture struct {
	spec scene.Spec
	// err is why the card's own link cannot be followed.
	err    error
	title  string
	panels []frame.Panel
	cancel context.CancelFunc
}

type pictureMsg struct {
	of     *picture
	panels []frame.Panel
}

// pictureOf follows a link that a card or a question gives.
func pictureOf(id string, settings []string) *picture {
	set, err := scene.ParseSettings(settings...)
	return &picture{spec: scene.NewSpec(id, set...), err: err}
}

func (p *picture) exists() bool { return p.spec.Scene != "" }

func (p *picture) open() tea.Cmd {
	if !p.exists() || p.err != nil {
		return nil
	}
	return screen.OpenScene(p.spec)
}

// update opens the scene, or takes in its plots. Once they are wanted it runs the
// scene to its rest, unless the window could not show it.
func (p *picture) update(msg tea.Msg, clicked sheet.Pick, wanted bool, look screen.Look) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	if key.Matches(press, keys.scene) || clicked == pickScene {
		return p.open()
	}
	switch msg := msg.(type) {
	case pictureMsg:
		if msg.of == p && msg.panels != nil {
			p.panels = msg.panels
		}
	case screen.Hidden:
		p.stop()
		return nil
	}
	s, err := course.Scene(p.spec.Scene)
	if !wanted || err != nil || p.err != nil || p.cancel != nil || p.panels != nil || look.Height < pictureWindow {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	p.title, p.cancel = s.Text().Title, cancel
	return func() tea.Msg {
		// A scene that fails shows nothing here, and says why when it is opened.
		instance, err := s.Open(p.spec)
		if err != nil {
			return nil
		}
		f, _ := instance.Frame(ctx, instance.Still())
		return pictureMsg{p, f.Panels}
	}
}

func (p *picture) stop() {
	if p.cancel != nil {
		p.cancel()
		p.cancel = nil
	}
}

func (p *picture) rows(t *theme.Theme, width, room int) []sheet.Row {
	if p.panels == nil || room < pictureRows {
		return nil
	}
	rows := sheet.Rows(0, "", screen.Heading(t, p.title+" · v plays it", width))
	return append(rows, sheet.Rows(pickScene, chart.FirstPage(t, p.panels, width, room-len(rows))...)...)
}
