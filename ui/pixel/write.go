package pixel

import (
	"bytes"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// longestHold is the most that text waits for its picture. For afterKey, it does not wait.
const longestHold, afterKey = 500 * time.Millisecond, 250 * time.Millisecond

// Write passes on what Bubble Tea writes. The text of a moving scene waits for
// its picture, so that the two agree and the terminal draws once and not twice.
func (t *Terminal) Write(text []byte) (int, error) {
	t.writing.Lock()
	defer t.writing.Unlock()
	first := t.held == nil
	t.held = append(t.held, t.prepare(text)...)
	if !t.mayHold(text) {
		_, err := t.File.Write(t.held)
		t.held = nil
		return len(text), err
	}
	if first {
		t.holding.Reset(longestHold)
	}
	return len(text), nil
}

func (t *Terminal) mayHold(text []byte) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.busy && t.entered && time.Since(t.touched) > afterKey && !bytes.Contains(text, askCursor)
}

// release sends the text that is held.
func (t *Terminal) release() {
	t.writing.Lock()
	defer t.writing.Unlock()
	if t.held != nil {
		_, _ = t.File.Write(t.held) // Bubble Tea reports a lost terminal
		t.held = nil
	}
}

// releaseIfIdle is called by the sender between frames.
func (t *Terminal) releaseIfIdle() {
	busy := len(t.wake) > 0
	t.mu.Lock()
	t.busy = busy
	t.mu.Unlock()
	if !busy {
		t.release()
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
func (t *Terminal) prepare(text []byte) (out []byte) {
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
		return append(out, text...)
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
	}, text)...)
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
