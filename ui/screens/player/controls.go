package player

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// focus selects the control that the page or the scene puts first.
func (p *Player) focus() {
	c := &p.controls
	c.List = slices.Clone(p.instance.Controls)
	name, arg, _ := strings.Cut(p.options.Focus, ".")
	c.Selected = slices.IndexFunc(c.List, func(control scene.Control) bool {
		return control.Name == name || name == "" && control.Focus
	})
	if c.Selected < 0 || c.IsLocked(c.Selected) {
		c.Selected = -1
		p.move(1)
		return
	}
	c.Part, _ = strconv.Atoi(arg)
	c.Part = min(cmp.Or(c.Part, c.List[c.Selected].FocusArg), c.List[c.Selected].Parts()-1)
}

// move selects the next part of a control, or the next control that is not locked.
func (p *Player) move(dir int) {
	c := &p.controls
	if c.Selected >= 0 && c.Part+dir >= p.firstPart(c.Selected) && c.Part+dir < c.List[c.Selected].Parts() {
		c.Part += dir
		return
	}
	for n, i := len(c.List), 1; i <= n; i++ {
		if next := (c.Selected + n + dir*i + n) % n; !c.IsLocked(next) {
			c.Selected, c.Part = next, p.firstPart(next)
			if dir < 0 {
				c.Part = c.List[next].Parts() - 1
			}
			return
		}
	}
}

// firstPart skips a density's family where that may not change.
func (p *Player) firstPart(i int) int {
	if p.options.Allows != nil && p.controls.List[i].Parts() > 1 {
		return 1
	}
	return 0
}

func (p *Player) nudge(dir int) tea.Cmd {
	if c := p.controls; c.Selected >= 0 {
		return p.change(c.List[c.Selected].Nudged(c.Part, dir))
	}
	return nil
}

// keyedControl returns the index of the control whose own key this is, or −1.
func (p *Player) keyedControl(msg tea.KeyPressMsg) int {
	return slices.IndexFunc(p.controls.List, func(c scene.Control) bool { return c.Key == msg.String() && p.cycles(c) })
}

func (p *Player) cycles(c scene.Control) bool {
	return c.Key != "" && len(c.Options) > 1 && !c.Idle && (p.options.Locked == nil || !p.options.Locked(c.Name))
}

// cycle gives a control its next option, and the first after the last.
func (p *Player) cycle(i int) tea.Cmd {
	to := p.controls.List[i]
	to.Text = to.Options[(slices.Index(to.Options, to.Text)+1)%len(to.Options)]
	return p.change(to)
}

// change shows a control's new value at once, and replays the run with it.
func (p *Player) change(to scene.Control) tea.Cmd {
	set := scene.Setting{Name: to.Name, Value: to.Text}
	if p.options.Allows != nil {
		if err := p.options.Allows(set); err != nil {
			p.complain(err)
			return nil
		}
	}
	if i := slices.IndexFunc(p.controls.List, func(c scene.Control) bool { return c.Name == to.Name }); i >= 0 {
		p.controls.List[i] = to
	}
	p.spec = p.spec.With(set)
	return p.reopen()
}

// accept makes the instance on screen the one that is wanted.
func (p *Player) accept() {
	p.spec, p.controls.List = p.instance.Spec, slices.Clone(p.instance.Controls)
	if c := &p.controls; c.Selected >= 0 && c.List[c.Selected].Idle && p.field == nil {
		c.Part = c.List[c.Selected].Parts() - 1
		p.move(1)
	} else if c.Selected >= 0 {
		c.Part = min(c.Part, c.List[c.Selected].Parts()-1)
	}
	if p.field != nil {
		p.field.err = p.field.forbidden
		p.closeFieldIfDone()
	}
}

// refuse keeps the instance on screen, and says why the one that was wanted cannot open.
func (p *Player) refuse(err error) {
	if p.instance == nil {
		p.pause()
	} else if p.field == nil {
		p.accept()
	}
	if p.watcher.reloading {
		p.watcher.fault = err
	} else {
		p.complain(err)
	}
}

func (p *Player) complain(err error) {
	if p.field != nil {
		// A late refusal of earlier text must not hide why the present text is forbidden.
		p.field.err, p.field.confirmed = cmp.Or(p.field.forbidden, err), false
	} else {
		p.notice = &notice{role: frame.Rejected, text: err.Error()}
	}
}

func (p *Player) click(mouse tea.Mouse) tea.Cmd {
	for _, place := range p.places.Controls {
		c := &p.controls
		if p.Typing() || mouse.Y != place.Y || mouse.X < place.X || place.Index >= len(c.List) || c.IsLocked(place.Index) {
			continue
		}
		again := c.Selected == place.Index
		c.Selected, c.Part, p.notice = place.Index, p.firstPart(place.Index), nil
		switch at := mouse.X - place.X - place.Slider; {
		case at >= 0 && at < place.Length:
			return p.change(c.List[c.Selected].SlidTo(float64(at) / float64(place.Length-1)))
		case again && c.List[c.Selected].Kind == scene.Choice:
			return p.nudge(1)
		case again:
			p.openField()
		}
	}
	return nil
}
