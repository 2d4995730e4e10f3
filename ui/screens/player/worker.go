package player

import (
	"cmp"
	"context"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"carlo/engine/work"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// slowJob is how long a job runs before its progress shows, and before a
// newer request cancels it.
const slowJob = 100 * time.Millisecond

// worker makes frames away from Update, one at a time.
type worker struct {
	job *job
	// stale is true if what is wanted changed after the job began, and reopen
	// if that was the spec.
	stale, reopen bool
	hidden        bool
	// opened, if not nil, saves opening the first spec.
	opened *scene.Instance
}

type job struct {
	cancel   context.CancelFunc
	progress work.Progress
	began    time.Time
	reopens  bool
	slow     bool
}

type doneMsg struct {
	job      *job
	instance *scene.Instance
	step     int64
	frame    frame.Frame
	err      error
}

type busyMsg struct{ job *job }

// abandon cancels the job, to be done again when next wanted.
func (w *worker) abandon() {
	if w.job != nil {
		w.job.cancel()
		w.stale, w.reopen, w.job = true, w.reopen || w.job.reopens, nil
	}
}

// reopening reports whether other settings are wanted than those on screen.
func (w *worker) reopening() bool { return w.reopen || w.job != nil && w.job.reopens }

// reopen asks for the scene to be opened again, with the spec as it now is.
func (p *Player) reopen() tea.Cmd {
	p.stopCompletion()
	p.worker.reopen, p.worker.opened = true, nil
	return p.request()
}

// request asks for the frame that is now wanted.
func (p *Player) request() tea.Cmd {
	if p.worker.job != nil && p.worker.job.slow {
		p.worker.abandon()
	}
	p.worker.stale = true
	return p.resume()
}

// resume starts a job if one is needed and none is running.
func (p *Player) resume() tea.Cmd {
	w := &p.worker
	if w.job != nil || !w.stale || w.hidden {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel: cancel, began: time.Now(), reopens: w.reopen || p.instance == nil}
	w.job, w.stale, w.reopen = j, false, false

	s, spec, instance, step, toRest := p.scene, p.spec, p.instance, p.target(), p.toRest
	if p.completion != nil {
		instance = cmp.Or(p.completion.complete, instance)
	}
	wasAtRest := instance != nil && step == instance.Rest
	opened := w.opened
	spec.Paused = false
	compute := func() tea.Msg {
		defer cancel()
		done := doneMsg{job: j, instance: instance}
		if j.reopens && opened != nil {
			done.instance = opened
		} else if j.reopens {
			done.instance, done.err = s.Draft(spec)
			if done.err != nil {
				return done
			}
		}
		done.step = min(step, done.instance.Last())
		if toRest || wasAtRest {
			done.step = done.instance.Rest
		}
		done.frame, done.err = done.instance.Frame(work.Watch(ctx, &j.progress), done.step)
		return done
	}
	return tea.Batch(compute, j.wait())
}

func (j *job) wait() tea.Cmd {
	return tea.Tick(slowJob, func(time.Time) tea.Msg { return busyMsg{j} })
}

func (p *Player) stillBusy(msg busyMsg) tea.Cmd {
	if msg.job != p.worker.job {
		return nil
	}
	msg.job.slow = true
	if p.worker.stale {
		return p.request()
	}
	return msg.job.wait()
}

func (p *Player) finish(msg doneMsg) tea.Cmd {
	if msg.job != p.worker.job {
		return nil
	}
	p.worker.job = nil
	overtaken := p.worker.reopen
	switch {
	case msg.err == nil:
		p.adopt(msg, overtaken)
	case !overtaken && !errors.Is(msg.err, context.Canceled):
		p.refuse(msg.err)
	}
	if msg.job.reopens && !overtaken {
		p.watcher.reloading = false
	}
	return tea.Batch(p.resume(), p.watch(), p.complete())
}

// adopt puts a finished frame on screen.
func (p *Player) adopt(msg doneMsg, overtaken bool) {
	if !msg.job.reopens && p.clock.playing {
		p.clock.setLimit(msg.step-p.shown, time.Since(msg.job.began))
	}
	first, followedRest := p.controls.List == nil, p.instance != nil && int64(p.step) == p.instance.Rest
	if p.toRest && msg.step == msg.instance.Rest || followedRest && msg.job.reopens {
		p.step, p.toRest = float64(msg.instance.Rest), false
	}
	p.step = min(p.step, float64(msg.instance.Last()))
	p.instance, p.frame, p.shown = msg.instance, msg.frame, msg.step
	if !p.instance.Pending {
		p.sound = p.instance
	}
	if msg.job.reopens && !overtaken {
		p.accept()
		p.watcher.fault = nil
	}
	if first {
		p.focus()
	}
}
