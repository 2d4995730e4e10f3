package player

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/scene/scenetest"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

var exportLook = screen.Look{Width: 200, Height: 30, Theme: theme.Text(theme.ASCII)}

// deliver runs a command and all that follow from it, the work before the timers.
func deliver(p *Player, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			deliver(p, cmd)
		}
	default:
		deliver(p, p.Update(msg))
	}
}

// offering returns a player, in an empty folder, that is asking for a format.
func offering(t *testing.T) *Player {
	t.Chdir(t.TempDir())
	s, spec := scenetest.Spec(t, "reject/envelope", 1, 7)
	p := New(s, spec, Options{AtRest: true})
	deliver(p, p.Init())
	p.Update(exportLook)
	deliver(p, p.Update(tea.KeyPressMsg{Code: 'e', Text: "e"}))
	if text := p.View(exportLook); !strings.Contains(text, "[png]") {
		t.Fatalf("no format is offered:\n%s", text)
	}
	return p
}

func TestExportSavesThisMomentAndNeverOverwrites(t *testing.T) {
	p := offering(t)
	if err := os.WriteFile("reject-envelope.txt", []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	p.Update(tea.KeyPressMsg{Code: tea.KeyLeft})
	deliver(p, p.Update(tea.KeyPressMsg{Code: tea.KeyEnter}))
	old, _ := os.ReadFile("reject-envelope.txt")
	saved, _ := os.ReadFile("reject-envelope-2.txt")
	if string(old) != "mine" || !strings.Contains(string(saved), p.frame.Progress) || strings.Count(string(saved), "\n") != exportLook.Height {
		t.Errorf("the old file has %q, and the new one\n%s", old, saved)
	}
	if path, _ := filepath.Abs("reject-envelope-2.txt"); !strings.Contains(p.View(exportLook), path) || p.Typing() {
		t.Errorf("the screen does not name %s:\n%s", path, p.View(exportLook))
	}
}

func TestEscStopsAnExport(t *testing.T) {
	p := offering(t)
	job := p.Update(tea.KeyPressMsg{Code: 'g', Text: "g"})
	if text := p.View(exportLook); !strings.Contains(text, "Making the GIF") {
		t.Errorf("no progress is shown:\n%s", text)
	}
	p.Update(tea.KeyPressMsg{Code: tea.KeyEscape})
	deliver(p, job)
	if left, _ := os.ReadDir("."); len(left) > 0 || p.Typing() || p.notice != nil {
		t.Errorf("it left %v, and shows\n%s", left, p.View(exportLook))
	}
}
