package pixel

import (
	"image"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

// Terminal is Bubble Tea's output, with pictures added between its writes.
// Bubble Tea's own images will not do: they are encoded while keys wait, blank
// a sixel before redrawing it, and need a feature that many kitty terminals lack.
type Terminal struct {
	term.File
	// Send delivers a message to the program. Set it before the program runs.
	Send func(tea.Msg)

	// These belong to the goroutine that calls Update and View.
	support support
	page    *Page
	started bool
	layouts int
	// text is what Show last returned with a picture.
	text string

	// wake has a value when the sender should look again.
	wake, stop chan struct{}
	// receipt holds when the last frame arrived, and is empty while one is on its way.
	receipt chan time.Time

	// writing is held for a whole write, which may be slow, and mu never is.
	writing, mu sync.Mutex
	want        screenful
	// held is text that waits to go with its picture, until holding fires. It belongs to writing.
	held    []byte
	holding *time.Timer
	// busy is true while the sender may have a picture to come, and touched is when the user last did anything.
	busy    bool
	touched time.Time
	// dropped is true if Show has passed over a frame.
	dropped bool
	// stamp is that of the layout whose text the terminal has, or 0.
	stamp rune
	// drawn is what the terminal has been sent, and by which protocol.
	drawn    []tile
	protocol protocol
	// entered is true on the alternate screen, and askOnEntry until Start's questions are sent.
	entered, askOnEntry bool
}

// NewTerminal returns the output for a program that runs on the alternate screen.
func NewTerminal(file term.File) *Terminal {
	t := &Terminal{File: file, wake: make(chan struct{}, 1), receipt: make(chan time.Time, 1), stop: make(chan struct{})}
	t.holding = time.AfterFunc(longestHold, t.release)
	t.support.measure(cellOf(file.Fd()))
	offer(t.receipt, time.Now())
	return t
}

// Start asks whether the terminal shows pictures, without waiting for the answer,
// and returns the command that sends them until Stop. Later calls do nothing.
func (t *Terminal) Start() tea.Cmd {
	if t.started {
		return nil
	}
	t.started = true
	t.mu.Lock()
	defer t.mu.Unlock()
	// A few terminals print a question that they do not know, so the screen is cleared after it.
	if t.entered {
		return tea.Batch(t.serve, tea.Sequence(tea.Raw(questions()+ansi.RequestPrimaryDeviceAttributes), tea.ClearScreen))
	}
	t.askOnEntry = true
	return t.serve
}

// Stop ends the command that Start returned.
func (t *Terminal) Stop() { close(t.stop) }

// Update listens for the terminal's answers.
func (t *Terminal) Update(msg tea.Msg) tea.Cmd {
	question := t.support.hear(msg)
	switch msg.(type) {
	case tea.KeyPressMsg, tea.MouseMsg, tea.PasteMsg, tea.ResumeMsg:
		t.mu.Lock()
		t.touched = time.Now()
		t.mu.Unlock()
	case tea.WindowSizeMsg:
		t.support.measure(cellOf(t.Fd()))
		if t.support.kitty || t.support.sixel {
			question = askCell // the font may have changed
		}
	}
	if p, cell := t.support.protocol(); p == nil {
		t.page = nil
	} else if t.page == nil || t.page.Cell != cell {
		t.page = &Page{Cell: cell}
	}
	if question == "" {
		return nil
	}
	return tea.Raw(question)
}

// Filter keeps receipts from the program, which would draw its screen again for each.
func (t *Terminal) Filter(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, isReceipt := msg.(tea.CursorPositionMsg); !isReceipt {
		return msg
	}
	t.support.answers = true
	offer(t.receipt, time.Now())
	return nil
}

// Page returns where screens place their pictures, or nil if the terminal has
// not said that it shows them. It is a new one whenever the cell's size changes.
func (t *Terminal) Page() *Page { return t.page }

// Show takes a screen's finished text, and returns the text for Bubble Tea. The pictures follow it.
func (t *Terminal) Show(text string, window image.Point) string {
	want := screenful{window: window, receipts: t.support.answers}
	want.protocol, want.cell = t.support.protocol()
	lines := strings.Split(text, "\n")
	if t.page != nil {
		want.pictures = t.page.locate(lines)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !want.sameLayout(t.want) {
		t.layouts++
	} else if t.waiting() {
		t.dropped = true
		return t.text
	}
	want.stamp = firstStamp + rune(t.layouts%stamps)
	t.want, t.busy = want, len(want.pictures) > 0
	if !t.busy {
		return text
	}
	t.holding.Reset(longestHold)
	offer(t.wake, struct{}{})
	mark(lines, window.X, want.stamp)
	t.text = strings.Join(lines, "\n")
	return t.text
}

// offer sends a value unless the channel is full.
func offer[T any](c chan T, value T) {
	select {
	case c <- value:
	default:
	}
}
