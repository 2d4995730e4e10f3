package quiz

import (
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/ui/app/screen"
	"carlo/ui/view/sheet"
)

var keys = struct {
	reveal, grade, less, more, undo, scene   key.Binding
	pick, skip, onward, next, previous, page key.Binding
}{
	reveal:   screen.Key("space", "show the answer", "space", "enter"),
	grade:    screen.Key("1-4", "again, hard, good, easy", "1", "2", "3", "4"),
	less:     screen.Key("←", "choose a lower grade", "left", "h"),
	more:     screen.Key("→", "choose a higher grade", "right", "l"),
	undo:     screen.Key("u", "undo the last grade", "u"),
	scene:    screen.Key("v", "see the scene; esc comes back", "v"),
	page:     screen.Key("l", "open the lesson on a marked question", "l"),
	pick:     screen.Key("1-9", "pick a choice", "1", "2", "3", "4", "5", "6", "7", "8", "9"),
	skip:     screen.Key("tab", "pass over a question", "tab"),
	onward:   screen.Key("space", "go on", "space", "enter"),
	next:     screen.Key("n", "next", "n", "right", "tab"),
	previous: screen.Key("p", "previous", "p", "left", "shift+tab"),
}

// hint is a key for the footer, if it applies.
func hint(shown, does string, applies bool) key.Binding {
	k := screen.Key(shown, does, shown)
	k.SetEnabled(applies)
	return k
}

// strayEnter ignores the enter that many people press straight after a choice's
// number. It would skip the solution, or answer an exam's next question.
type strayEnter struct{ picked time.Time }

// ignores reports whether to ignore a message. on is the question on screen, if any.
func (e *strayEnter) ignores(msg tea.Msg, on *questionView, now time.Time) bool {
	press, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return false
	}
	recent := now.Sub(e.picked) < time.Second
	e.picked = time.Time{}
	if on != nil && !on.marked && !on.typing() && key.Matches(press, keys.pick) {
		e.picked = now
	}
	return recent && key.Matches(press, sheet.Enter)
}
