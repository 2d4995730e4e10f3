package player

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/data/textfile"
)

// watchPeriod is short enough for a save to seem to take effect at once.
const watchPeriod = 50 * time.Millisecond

// watcher opens the scene again when a file that it read is saved.
type watcher struct {
	files []string
	stamp string
	// cancel is nil while nothing is being watched.
	cancel context.CancelFunc
	// reloading is true from a save until the scene opens again, and fault is why it has not.
	reloading bool
	fault     error
}

type savedMsg struct {
	owner *watcher
	stamp string
}

func (w *watcher) stop() {
	if w.cancel != nil {
		w.cancel()
		w.cancel = nil
	}
}

// watch follows the files of the run on screen. It sends nothing until one changes.
func (p *Player) watch() tea.Cmd {
	w := &p.watcher
	if p.instance != nil && !slices.Equal(w.files, p.instance.Files) {
		w.stop()
		w.files, w.stamp = p.instance.Files, textfile.Stamp(p.instance.Files)
	}
	if len(w.files) == 0 || w.cancel != nil || p.worker.hidden {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	w.cancel = cancel
	files, known := w.files, w.stamp
	return func() tea.Msg {
		for ; ctx.Err() == nil; time.Sleep(watchPeriod) {
			if stamp := textfile.Stamp(files); stamp != known {
				return savedMsg{w, stamp}
			}
		}
		return nil
	}
}

func (p *Player) reload(msg savedMsg) tea.Cmd {
	w := &p.watcher
	if msg.owner != w {
		return nil
	}
	w.stop()
	w.stamp, w.reloading = msg.stamp, true
	p.worker.abandon()
	return tea.Batch(p.reopen(), p.watch())
}
