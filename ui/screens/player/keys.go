package player

import (
	"slices"

	"charm.land/bubbles/v2/key"

	"carlo/ui/app/screen"
	"carlo/ui/view"
)

var keys = struct {
	play, forward, backward, faster, slower, finish, restart, reseed key.Binding
	up, down, less, more, typeIn, cards, share, export               key.Binding
}{
	play:     screen.Key("space", "play or pause", "space"),
	forward:  screen.Key(".", "one line of the algorithm forward", ".", ">"),
	backward: screen.Key(",", "one line back", ",", "<"),
	faster:   screen.Key("+", "faster", "+", "="),
	slower:   screen.Key("-", "slower", "-", "_"),
	finish:   screen.Key("f", "skip to where the scene rests", "f", "end"),
	restart:  screen.Key("r", "restart", "r", "home"),
	reseed:   screen.Key("s", "new seed", "s"),
	up:       screen.Key("↑", "previous control", "up"),
	down:     screen.Key("↓", "next control", "down"),
	less:     screen.Key("←", "turn it down", "left"),
	more:     screen.Key("→", "turn it up", "right"),
	typeIn:   screen.Key("enter", "type its value", "enter"),
	cards:    screen.Key("c", "this scene's cards", "c"),
	share:    screen.Key("y", "copy the command for this moment", "y"),
	export:   screen.Key("e", "export this moment", "e"),
}

// Keys lists the player's keys for the help screen.
func (p *Player) Keys() []key.Binding {
	k := keys
	return p.offered([]key.Binding{k.play, k.forward, k.backward, k.faster, k.slower, k.finish, k.restart, k.reseed,
		k.up, k.down, k.less, k.more, k.typeIn, view.NextPanel, view.Enlarge, k.cards, k.share, k.export})
}

// offered adds the controls' own keys after the first, and drops those that mean nothing for recorded draws.
func (p *Player) offered(all []key.Binding) []key.Binding {
	for _, c := range slices.Backward(p.controls.List) {
		if p.cycles(c) {
			all = slices.Insert(all, 1, screen.Key(c.Key, c.Name, c.Key))
		}
	}
	return slices.DeleteFunc(all, func(b key.Binding) bool {
		return p.options.Recorded && slices.Contains([]string{"s", "c", "y"}, b.Help().Key)
	})
}

// Hints returns the player's keys for a footer, the most needed first.
func (p *Player) Hints() []key.Binding {
	if p.field != nil {
		return []key.Binding{screen.Key("enter", "keep", "enter"), screen.Key("esc", "cancel", "esc")}
	}
	if p.exporter != nil {
		return p.exporter.hints()
	}
	play := "play"
	switch {
	case p.clock.playing:
		play = "pause"
	case p.instance != nil && p.shown == p.instance.Last():
		play = "replay"
	case p.AtRest():
		play = "go on"
	}
	panel, size := screen.Key("tab", "next plot", "tab"), screen.Key("z", "enlarge", "z")
	if p.enlarged {
		size.SetHelp("z", "shrink")
	}
	return p.offered([]key.Binding{
		screen.Key("space", play, "space"), screen.Key(", .", "step", "."), screen.Key("↑↓←→", "controls", "up"), panel, size,
		screen.Key("+ -", "speed", "+"), screen.Key("c", "cards", "c"), screen.Key("enter", "type a value", "enter"),
		screen.Key("r", "restart", "r"), screen.Key("s", "new seed", "s"), screen.Key("f", "skip ahead", "f"), screen.Key("y", "share", "y"),
		screen.Key("e", "export", "e"),
	})
}
