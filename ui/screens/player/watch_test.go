package player

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/frame"
	"carlo/lessons/scene"
)

// echo is a run whose caption is its file's text, and its option.
type echo string

func (e echo) Frame(context.Context, scene.Moment) (frame.Frame, error) {
	return frame.Frame{Caption: string(e)}, nil
}

// drive returns a way to run commands beside the test, as Bubble Tea does, and one to wait for words on screen.
func drive(t *testing.T, p *Player) (run func(...tea.Cmd), see func(want string)) {
	inbox := make(chan tea.Msg, 100)
	run = func(cmds ...tea.Cmd) {
		for _, cmd := range cmds {
			if cmd != nil {
				go func() { inbox <- cmd() }()
			}
		}
	}
	see = func(want string) {
		t.Helper()
		for !strings.Contains(p.View(exportLook), want) {
			select {
			case msg := <-inbox:
				batch, _ := msg.(tea.BatchMsg)
				run(append(batch, p.Update(msg))...)
			case <-time.After(30 * time.Second):
				t.Fatalf("no %q in\n%s", want, p.View(exportLook))
			}
		}
	}
	return run, see
}

func TestASavedFileIsReadAgainAndABadOneKeepsTheLastRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model.txt")
	save := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := &scene.Scene{ID: "reject/envelope", Clock: scene.Clock{Unit: "step", Lines: 1, Rest: 5, Max: 5},
		Params: []scene.Param{{Name: "method", Kind: scene.Choice, Default: "one", Options: []string{"one", "two"}, Key: "m"}},
		Start: func(s *scene.Setup) (scene.Run, error) {
			s.Watch(path)
			text, err := os.ReadFile(path)
			if string(text) == "bad" {
				err = errors.New("line 1 is bad")
			}
			return echo(string(text) + " by " + s.Text("method")), err
		}}
	save("first")
	p := New(s, scene.NewSpec(s.ID), Options{AtRest: true})
	defer p.hide()
	run, see := drive(t, p)
	run(p.Init())
	see("first by one")
	for _, want := range []string{"first by two", "first by one"} {
		run(p.Update(tea.KeyPressMsg{Code: 'm', Text: "m"}))
		see(want)
	}
	save("bad")
	see("line 1 is bad")
	if p.Frame().Caption != "first by one" {
		t.Errorf("the last run is gone: %q", p.Frame().Caption)
	}
	save("second")
	see("second by one")
	if !p.AtRest() {
		t.Error("it has left its rest")
	}
}
