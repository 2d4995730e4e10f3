package pixel

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

const (
	// A frame that has waited this long for the link is painted afresh.
	staleAfter = 50 * time.Millisecond
	// Where a frame takes longer than this to arrive, it goes a few tiles at a time, so that text can pass.
	longestSend = 200 * time.Millisecond
	// firstRate is the bytes a second that a link is taken to carry until it has been timed.
	firstRate = 500_000
	// A receipt is given up for lost after a second, and the time that its frame would take at this many bytes a second.
	slowestLink = 8000
	// longestFlush bounds the wait for a receipt before leaving.
	longestFlush = 3 * time.Second
)

// serve paints and sends the newest pictures. One frame at most is on its way:
// the next waits for a receipt, the answer to a question that was sent after it.
// It runs as a command, so that a panic in a painter restores the terminal.
func (t *Terminal) serve() tea.Msg {
	var p painter
	var lost <-chan time.Time
	var sentAt time.Time
	sent, speed := 0, link{rate: firstRate}
	for {
		if len(t.wake) == 0 {
			t.release()
		}
		select {
		case <-t.stop:
			return nil
		case <-t.wake:
		}
		want, drawn := t.pending()
		fresh := p.changed(want, drawn)
		if len(fresh) == 0 {
			continue
		}
		began := time.Now()
		select {
		case <-t.stop:
			return nil
		case <-lost:
		case arrived := <-t.receipt:
			if sent > 0 && want.receipts {
				speed.observe(sent, arrived.Sub(sentAt))
			}
		}
		if time.Since(began) > staleAfter {
			want, drawn = t.pending()
			fresh = p.changed(want, drawn)
		}
		some := within(speed.budget(), fresh, drawn)
		if len(some) < len(fresh) {
			offer(t.wake, struct{}{})
		}
		sentAt = time.Now()
		sent = t.draw(want, some)
		if sent == 0 || !want.receipts {
			offer(t.receipt, time.Now())
			continue
		}
		lost = time.After(time.Second + time.Duration(sent)*time.Second/slowestLink)
		t.Send(tea.RequestCursorPosition())
	}
}

// link estimates how fast bytes reach the terminal. A receipt is also made late by distance and by
// a busy terminal, so the quickest round trip is taken off, and the best of the recent rates is kept.
type link struct {
	rate     float64
	quickest time.Duration
}

// observe notes that so many bytes took so long. The rate falls by no more than half in a second.
func (l *link) observe(bytes int, took time.Duration) {
	latency := min(l.quickest, took/2)
	l.quickest = min(cmp.Or(l.quickest, took), took)
	l.rate = max(l.rate*math.Exp2(-took.Seconds()), float64(bytes)/max((took-latency).Seconds(), 1e-3))
}

// budget returns the most bytes for one send.
func (l *link) budget() int { return int(l.rate * longestSend.Seconds()) }

// within returns as many tiles as fit in a budget of bytes, and at least one: those longest out of date.
func within(budget int, fresh, drawn []tile) []tile {
	age := func(t tile) uint32 {
		old, _ := tileAt(drawn, t.area)
		return old.id
	}
	slices.SortStableFunc(fresh, func(a, b tile) int { return cmp.Compare(age(a), age(b)) })
	for i, t := range fresh {
		budget -= len(t.code)
		if budget < 0 {
			return fresh[:max(i, 1)]
		}
	}
	return fresh
}

// pending returns what is wanted, and the tiles that have been sent.
func (t *Terminal) pending() (screenful, []tile) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.want, slices.Clone(t.drawn)
}

// draw sends tiles, with the text that is held, unless the screen has moved on, and returns the number of bytes.
func (t *Terminal) draw(want screenful, fresh []tile) int {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.mu.Lock()
	// If the stamps differ, stand-ins are yet to be written, which wakes the sender again.
	if want.stamp != t.want.stamp || want.stamp != t.stamp || len(fresh) == 0 {
		t.mu.Unlock()
		return 0
	}
	text := bytes.ReplaceAll(t.held, []byte(ansi.ResetModeSynchronizedOutput), nil)
	out := slices.Concat([]byte(ansi.SetModeSynchronizedOutput), text, []byte(ansi.SaveCursor))
	t.held = nil
	for i, each := range fresh {
		out = append(append(out, ansi.CursorPosition(each.area.Min.X+1, each.area.Min.Y+1)...), each.code...)
		fresh[i].code = nil
	}
	// An old tile goes only once a new one covers it.
	areas := want.tileAreas()
	out = t.keep(out, func(old tile) bool {
		_, replaced := tileAt(fresh, old.area)
		return !replaced && slices.Contains(areas, old.area)
	})
	t.drawn, t.protocol = append(t.drawn, fresh...), want.protocol
	t.mu.Unlock()
	n, _ := t.File.Write(append(out, ansi.RestoreCursor+ansi.ResetModeSynchronizedOutput...)) // Bubble Tea reports a lost terminal
	return n
}

// Before returns a command that runs leave once the frame on its way has
// arrived, so that its receipt is not typed at the shell.
func (t *Terminal) Before(leave tea.Cmd) tea.Cmd {
	t.mu.Lock()
	t.stamp = 0 // no more are sent until the text is drawn again
	t.mu.Unlock()
	return func() tea.Msg {
		select {
		case <-t.receipt:
		case <-time.After(longestFlush):
		}
		offer(t.receipt, time.Now())
		return leave()
	}
}
