// Package player is the screen on which any scene plays.
package player

import (
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/view"
)

// Options say how a scene is played.
type Options struct {
	// Slow holds it at a line at a time. Quick skips the slow start.
	Slow, Quick bool
	// AtRest opens it where it comes to rest.
	AtRest bool
	// Recorded marks draws that were made elsewhere, which have no seed, cards or command.
	Recorded bool
	// Focus selects a control: "M", or "proposal.2" for a density's second argument.
	Focus string
	// Locked and Allows, if not nil, limit what may be changed.
	Locked func(name string) bool
	Allows func(scene.Setting) error
}

// Player plays one scene. What it wants to show is spec and step; what it has
// to show is instance and frame, which follow as the work gets done.
type Player struct {
	scene   *scene.Scene
	options Options

	spec scene.Spec
	step float64
	// toRest makes step follow the instance's rest, which is not known until it opens.
	toRest bool

	instance *scene.Instance
	frame    frame.Frame
	shown    int64
	// sound is the last instance that was not a draft.
	sound *scene.Instance

	clock      clock
	worker     worker
	completion *completion
	watcher    watcher
	controls   view.Controls
	field      *field
	exporter   *exporter
	notice     *notice
	look       screen.Look // of the last Place
	places     view.Places
	begun      bool
	// panel is the one in view, and enlarged gives it the whole window.
	panel    int
	enlarged bool
}

// New returns a player for a scene.
func New(s *scene.Scene, spec scene.Spec, o Options) *Player {
	spec.Scene = s.ID
	p := &Player{scene: s, options: o, spec: spec, toRest: o.AtRest, clock: clock{level: autoSpeed, limit: firstLimit}}
	if spec.Paused {
		p.step = float64(spec.Step)
	}
	if o.Slow {
		p.clock.level = slowSpeed
	}
	p.worker.reopen = true
	p.controls = view.Controls{Selected: -1, Locked: o.Locked}
	return p
}

// Init starts work on the first frame.
func (p *Player) Init() tea.Cmd { return p.request() }

// Instance returns the run on screen, or nil before the first frame.
func (p *Player) Instance() *scene.Instance { return p.instance }

// Frame returns the frame on screen.
func (p *Player) Frame() frame.Frame { return p.frame }

// Spec returns the spec that opens the moment on screen, paused.
func (p *Player) Spec() scene.Spec {
	spec := p.spec
	if p.instance != nil {
		spec = p.instance.Spec
	}
	spec.Paused, spec.Step = true, p.shown
	return spec
}

// Playing reports whether the scene is moving by itself.
func (p *Player) Playing() bool { return p.clock.playing }

// Working reports whether a frame is being made.
func (p *Player) Working() bool { return p.worker.job != nil }

// AtRest reports whether the frame on screen has reached the scene's rest.
func (p *Player) AtRest() bool { return p.instance != nil && p.shown >= p.instance.Rest }

// Captures takes every key while a value is being typed, all but q during an
// export, and esc while a notice shows or a panel is enlarged.
func (p *Player) Captures(msg tea.KeyPressMsg) bool {
	return p.field != nil || p.exporter != nil && !key.Matches(msg, screen.Quit) || (p.notice != nil || p.enlarged) && key.Matches(msg, screen.Back)
}

// Defers keeps the keys that need the controls until the first frame brings
// them. If that takes long, they are dropped so that other keys can stop the work.
func (p *Player) Defers(msg tea.Msg) bool {
	press, ok := msg.(tea.KeyPressMsg)
	return ok && p.instance == nil && p.Working() && time.Since(p.worker.job.began) < longestDeferral &&
		(key.Matches(press, keys.up, keys.down, keys.less, keys.more, keys.typeIn, keys.share, keys.export, view.NextPanel) ||
			slices.ContainsFunc(p.scene.Params, func(param scene.Param) bool { return param.Key == press.String() }))
}

const longestDeferral = 3 * time.Second

// Typing reports whether a text field or the export dialogue has the keys.
func (p *Player) Typing() bool { return p.field != nil || p.exporter != nil }

// Update handles a message.
func (p *Player) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		return p.show(msg)
	case screen.Look:
		p.Place(msg, p.Layout(msg))
	case screen.Hidden:
		p.hide()
	case tickMsg:
		return p.tick(msg)
	case doneMsg:
		return p.finish(msg)
	case completedMsg:
		return p.completed(msg)
	case savedMsg:
		return p.reload(msg)
	case busyMsg:
		return p.stillBusy(msg)
	case exportBusyMsg:
		if msg.owner == p.exporter {
			return msg.owner.wait()
		}
	case exportedMsg:
		p.exported(msg)
	case tea.MouseClickMsg:
		return p.click(msg.Mouse())
	case tea.PasteMsg:
		if p.field != nil {
			return p.edit(msg)
		}
	case tea.KeyPressMsg:
		if p.field != nil {
			return p.edit(msg)
		}
		if p.exporter != nil {
			return p.pressExport(msg)
		}
		if p.notice == nil && key.Matches(msg, screen.Back) {
			p.enlarged = false
		}
		p.notice = nil
		return p.press(msg)
	}
	return nil
}

func (p *Player) show(msg screen.Shown) tea.Cmd {
	if !p.begun {
		p.begun, p.clock.playing = true, !msg.Still && !p.spec.Paused && !p.options.AtRest
		if msg.Still && !p.spec.Paused {
			p.toRest, p.worker.stale = true, true
		}
	}
	p.worker.hidden, p.clock.last = false, time.Now()
	return tea.Batch(p.resume(), p.nextTick(), p.watch(), p.complete())
}

func (p *Player) hide() {
	p.clock.tag++
	p.worker.hidden = true
	p.worker.abandon()
	p.stopCompletion()
	p.watcher.stop()
	p.closeExport()
}

func (p *Player) press(msg tea.KeyPressMsg) tea.Cmd {
	switch keyed := p.keyedControl(msg); {
	case keyed >= 0:
		return p.cycle(keyed)
	case p.options.Recorded && key.Matches(msg, keys.reseed, keys.cards, keys.share):
	case key.Matches(msg, keys.play):
		return p.toggle()
	case key.Matches(msg, keys.forward):
		return p.stepBy(1)
	case key.Matches(msg, keys.backward):
		return p.stepBy(-1)
	case key.Matches(msg, keys.faster):
		return p.changeSpeed(1)
	case key.Matches(msg, keys.slower):
		return p.changeSpeed(-1)
	case key.Matches(msg, keys.finish):
		return p.Finish()
	case key.Matches(msg, keys.restart):
		return p.restart()
	case key.Matches(msg, keys.reseed):
		p.spec.Seed++
		return p.reopen()
	case key.Matches(msg, keys.up):
		p.move(-1)
	case key.Matches(msg, keys.down):
		p.move(1)
	case key.Matches(msg, keys.less):
		return p.nudge(-1)
	case key.Matches(msg, keys.more):
		return p.nudge(1)
	case key.Matches(msg, view.NextPanel):
		p.panel = p.places.NextPanel
	case key.Matches(msg, view.Enlarge):
		p.enlarged = !p.enlarged
	case key.Matches(msg, keys.typeIn):
		p.openField()
	case key.Matches(msg, keys.share):
		return p.share()
	case key.Matches(msg, keys.export):
		return p.offerExport()
	case key.Matches(msg, keys.cards):
		if ids := course.CardsOf(p.scene); len(ids) > 0 {
			return screen.Send(screen.CardsMsg{Title: p.scene.Text().Title, IDs: ids})
		}
		p.notice = &notice{text: "This scene has no cards."}
	}
	return nil
}
