package player

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// completion finds a draft's exact values, beside the worker that makes its frames.
type completion struct {
	cancel context.CancelFunc
	// complete is nil until the work is done. The worker then makes the next frame from it.
	complete *scene.Instance
}

type completedMsg struct {
	owner    *completion
	complete *scene.Instance
	err      error
}

// complete starts on the exact values of the draft on screen, unless other settings are on their way.
func (p *Player) complete() tea.Cmd {
	if p.instance == nil || !p.instance.Pending || p.completion != nil || p.worker.reopening() || p.worker.hidden {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	c, draft := &completion{cancel: cancel}, p.instance
	p.completion = c
	return func() tea.Msg {
		complete, err := draft.Complete(ctx)
		return completedMsg{c, complete, err}
	}
}

func (p *Player) stopCompletion() {
	if p.completion != nil {
		p.completion.cancel()
		p.completion = nil
	}
}

func (p *Player) completed(msg completedMsg) tea.Cmd {
	if msg.owner != p.completion {
		return nil
	}
	if msg.err == nil {
		msg.owner.complete = msg.complete
		return p.request()
	}
	// Quadrature has shown the draft's settings to mean nothing, so it goes back to the last that did.
	p.stopCompletion()
	p.worker.abandon()
	p.instance, p.frame = p.sound, frame.Frame{}
	p.refuse(msg.err)
	if p.instance == nil {
		p.worker.stale = false
		return nil
	}
	return p.request()
}
