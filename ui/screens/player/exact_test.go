package player

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
)

// known is a run that shows an exact value, and its method as its caption.
type known struct {
	exact  float64
	method string
}

func (k known) Frame(context.Context, scene.Moment) (frame.Frame, error) {
	return frame.Frame{Progress: "by " + k.method, Readouts: []frame.Readout{frame.Number("mean", "mean", 1).Against(k.exact).ExactOr("unknown")}}, nil
}

// search is one attempt at a slow exact value. It lasts until it is sent its result, or is cancelled.
type search struct {
	ctx    context.Context
	result chan error
}

func slowPlayer(t *testing.T) (*Player, chan search) {
	searches := make(chan search, 10)
	s := &scene.Scene{ID: "reject/envelope", Clock: scene.Clock{Unit: "step", Lines: 1, Rest: 5, Max: 5},
		Params: []scene.Param{{Name: "method", Kind: scene.Choice, Default: "one", Options: []string{"one", "two"}, Key: "m"}},
		Start: func(s *scene.Setup) (scene.Run, error) {
			one := search{s.ExactContext(), make(chan error)}
			if one.ctx.Err() == nil {
				searches <- one
			}
			select {
			case err := <-one.result:
				return known{7.25, s.Text("method")}, err
			case <-one.ctx.Done():
				return known{math.NaN(), s.Text("method")}, nil
			}
		}}
	p := New(s, scene.NewSpec(s.ID), Options{AtRest: true})
	t.Cleanup(p.hide)
	return p, searches
}

var nextMethod = tea.KeyPressMsg{Code: 'm', Text: "m"}

func TestExactValuesFollowTheFirstFrame(t *testing.T) {
	p, searches := slowPlayer(t)
	run, see := drive(t, p)
	run(p.Init())
	see("not yet")
	first := <-searches
	run(p.Update(nextMethod))
	if first.ctx.Err() == nil {
		t.Error("a changed control did not cancel the search")
	}
	see("by two")
	second := <-searches
	p.Update(screen.Hidden{})
	if second.ctx.Err() == nil {
		t.Error("a hidden player goes on searching")
	}
	run(p.Update(screen.Shown{}))
	(<-searches).result <- nil
	see("7.25")
	if text := p.View(exportLook); strings.Contains(text, "not yet") || !strings.Contains(text, "by two") || p.complete() != nil || p.worker.job != nil {
		t.Errorf("it is not finished:\n%s", text)
	}
}

func TestALateRefusalTakesTheDraftAway(t *testing.T) {
	p, searches := slowPlayer(t)
	run, see := drive(t, p)
	run(p.Init())
	see("not yet")
	(<-searches).result <- errors.New("one is no density")
	see("one is no density")
	if p.Frame().Readouts != nil {
		t.Error("the draft is still on screen")
	}

	run(p.Update(nextMethod))
	see("by two")
	(<-searches).result <- nil
	see("7.25")
	run(p.Update(nextMethod))
	see("by one")
	(<-searches).result <- errors.New("one is still no density")
	see("one is still no density")
	see("by two")
	if command := p.Spec().Command(); !strings.Contains(command, "method=two") {
		t.Errorf("it went back to %s", command)
	}
}

func TestAnExportWaitsForTheExactValues(t *testing.T) {
	t.Chdir(t.TempDir())
	p, searches := slowPlayer(t)
	run, see := drive(t, p)
	run(p.Init())
	see("not yet")
	<-searches
	run(p.Update(exportLook), p.Update(tea.KeyPressMsg{Code: 'e', Text: "e"}), p.Update(tea.KeyPressMsg{Code: 't', Text: "t"}))
	go func() { (<-searches).result <- nil }()
	see("Saved")
	if saved, _ := os.ReadFile("reject-envelope.txt"); !strings.Contains(string(saved), "7.25") {
		t.Errorf("the file has\n%s", saved)
	}
}
