package pixel

import (
	"bytes"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// A moving scene's text and picture go together, so that they agree and the terminal
// draws once and not twice. While a picture is being made, the text of its frame is
// held and later frames are dropped: for longestHold at most, and not within afterKey of a key.
const longestHold, afterKey = 500 * time.Millisecond, 250 * time.Millisecond

// waiting reports whether text should wait for a picture. The caller holds mu.
func (t *Terminal) waiting() bool { return t.busy && t.entered && time.Since(t.touched) > afterKey }

// Write passes on what Bubble Tea writes.
func (t *Terminal) Write(text []byte) (int, error) {
	t.writing.Lock()
	defer t.writing.Unlock()
	out, wait := t.prepare(text)
	switch {
	case wait && bytes.Equal(text, askCursor): // the last frame's receipt need not wait for the next
	case wait:
		t.held = append(t.held, out...)
		return len(text), nil
	default:
		out, t.held = append(t.held, out...), nil
	}
	_, err := t.File.Write(out)
	return len(text), err
}

// redrawMsg has the program draw its screen again.
type redrawMsg struct{}

// release ends the wait: it sends the text that is held, and asks for the newest frame if any was dropped.
func (t *Terminal) release() {
	t.writing.Lock()
	t.mu.Lock()
	held, dropped := t.held, t.dropped
	t.held, t.busy, t.dropped = nil, false, false
	t.mu.Unlock()
	if held != nil {
		_, _ = t.File.Write(held) // Bubble Tea reports a lost terminal
	}
	t.writing.Unlock()
	if dropped {
		t.Send(redrawMsg{})
	}
}

var enterScreen, leaveScreen = []byte(ansi.SetModeAltScreenSaveCursor), []byte(ansi.ResetModeAltScreenSaveCursor)

// A report of the cursor in the top row reads as a function key, so it is asked for in the second.
var (
	askCursor       = []byte(ansi.RequestCursorPositionReport)
	askCursorInRow2 = []byte(ansi.SaveCursor + ansi.CursorPosition(1, 2) + ansi.RequestCursorPositionReport + ansi.RestoreCursor)
)

// prepare blanks the stand-ins in text, and takes away the pictures that it has
// no place for. Bubble Tea leaves the screen on a quit, a suspend or a panic.
// It also reports whether the text should wait.
func (t *Terminal) prepare(text []byte) (out []byte, wait bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	text = bytes.ReplaceAll(text, askCursor, askCursorInRow2)
	if bytes.Contains(text, leaveScreen) {
		t.entered, t.stamp = false, 0
	}
	if bytes.Contains(text, enterScreen) {
		t.entered = true
		if t.askOnEntry {
			t.askOnEntry = false
			text = bytes.Replace(text, enterScreen, slices.Concat(enterScreen, []byte(questions())), 1)
			// Bubble Tea must see this one, to read its answer before it exits.
			go t.Send(tea.RawMsg{Msg: ansi.RequestPrimaryDeviceAttributes})
		}
	}
	out = t.keep(nil, func(d tile) bool {
		return t.entered && slices.ContainsFunc(t.want.pictures, func(s shown) bool { return s.area.Overlaps(d.area) })
	})
	if t.want.protocol == nil || bytes.IndexByte(text, standInByte) < 0 {
		return append(out, text...), t.waiting()
	}
	for i := range t.drawn {
		t.drawn[i].hash = 0
	}
	offer(t.wake, struct{}{})
	return append(out, bytes.Map(func(r rune) rune {
		if r >= firstStamp && t.entered {
			t.stamp = r
		}
		if r >= firstStandIn {
			return ' '
		}
		return r
	}, text)...), t.waiting()
}

// keep appends what removes every drawn tile that is not wanted.
func (t *Terminal) keep(out []byte, wanted func(tile) bool) []byte {
	var kept []tile
	for _, d := range t.drawn {
		if wanted(d) {
			kept = append(kept, d)
		} else {
			out = append(out, t.protocol.remove(d.id)...)
		}
	}
	t.drawn = kept
	return out
}
