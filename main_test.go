//go:build unix

package main

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"carlo/lessons/course"
)

func TestScenesAnimateInATerminal(t *testing.T) {
	for _, id := range []string{"reject/envelope", "importance/weights", "sir/depletion", "laplace/gamma", "mh/burnin"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			s := start(t, carlo(t.TempDir(), id))
			s.see("seed 1", "space pause")
			first := s.text()
			s.until("the picture to move", func() bool { return s.text() != first })
			s.press("+++++++++++++")
			s.see("at rest")
			s.resize(160, 48)
			s.see("controls ─")
			s.press("q")
			s.leaves(0)
		})
	}
}

func TestSteppingControlsAndTyping(t *testing.T) {
	t.Parallel()
	s := start(t, carlo(t.TempDir(), "reject/envelope", "--step", "6"))
	s.see("paused · dart 2", "▶2 draw U")
	s.press("...")
	s.see("dart 3", "▶1 draw Y")
	s.press(",")
	s.see("dart 2", "▶4")
	s.press(keypadEnter, keypad1, keypadEnter)
	s.see("M = 1 is below M*", "space play")
	s.press(up, up, up, up, up, up, enter, "x^2*qq(x)")
	s.see("target = x^2*qq(x)", "             ^")
	s.press(escape, "y")
	s.see("carlo reject/envelope --set M=1 --seed 1 --step 8")
	s.press("?")
	s.see("Help", "new seed")
	s.press(escape)
	s.see("Darts under")
	s.resize(20, 5)
	s.see("larger")
	s.press(ctrlC)
	s.leaves(0)
}

func TestALessonAsksJudgesAndIsResumed(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	reject, _ := course.FindLesson("reject")
	number := func(id string) string {
		return strconv.Itoa(1 + slices.IndexFunc(reject.Pages, func(p course.Page) bool { return p.ID == id }))
	}
	s := start(t, carlo(t.TempDir(), "reject", "--page", number("share-kept")))
	s.see("Predict.", "your answer")
	if strings.Contains(s.text(), "25%") {
		t.Errorf("the answer shows before the prediction:\n%s", s.text())
	}
	s.press("1/4", enter, "f")
	s.see("✓ Right.")

	s = start(t, carlo(home, "reject", "--page", number("tighten")))
	s.see("Challenge.", "✗ kept")
	s.press("h")
	s.see("Hint 1")
	s.press(enter, "uniform(0,1)", enter)
	s.see("must stay a beta")
	s.press(escape, enter, "beta(2.5,6)", enter)
	s.see("✓ Repaired.")
	s.press("q")
	s.leaves(0)

	s = start(t, carlo(home))
	s.see("Resume", "reject, page "+number("tighten"))
	s.press("/")
	s.see("Search scenes")
	s.press("Hessian")
	s.see("term  Hessian")
}

func TestKeysTypedWithTheSlashReachTheSearch(t *testing.T) {
	t.Parallel()
	s := start(t, carlo(t.TempDir()))
	s.see("Inversion")
	s.press("/quantile")
	s.see("/ quantile", "Read the CDF backwards")
}

func TestACardOpensItsSceneAndEscapeReturns(t *testing.T) {
	t.Parallel()
	s := start(t, carlo(t.TempDir(), "quiz", "reject"))
	s.see("space")
	s.press(" ")
	s.see("again")
	card := s.text()
	s.press("v")
	s.see("seed 1", "controls")
	s.press(escape)
	s.until("the same card", func() bool { return s.text() == card })
}

func TestInterruptionsStopARunAndRestoreTheTerminal(t *testing.T) {
	const endless = "39999999999"
	t.Run("ctrl+c", func(t *testing.T) {
		t.Parallel()
		s := start(t, carlo(t.TempDir(), "reject/envelope", "--step", endless))
		s.see("working")
		s.press(ctrlC)
		s.leaves(0)
	})
	t.Run("ctrl+c with no screen", func(t *testing.T) {
		t.Parallel()
		s := start(t, carlo(t.TempDir(), "run", "reject/envelope", "--step", endless))
		s.see("running [")
		s.press(ctrlC)
		s.leaves(130)
	})
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			s := start(t, carlo(t.TempDir(), "reject/envelope"))
			s.see("seed 1")
			if err := s.cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			s.leaves(130)
		})
	}
}

func TestCtrlZHandsTheTerminalToTheShellAndBack(t *testing.T) {
	t.Parallel()
	cmd := carlo(t.TempDir())
	shell := exec.Command("sh", "-mc", `"$0" reject/envelope; echo at the shell; read line; fg`, cmd.Path)
	shell.Env = cmd.Env
	s := start(t, shell)
	s.see("seed 1")
	s.press(ctrlZ)
	s.see("at the shell")
	s.restored()
	s.press(enter)
	s.see("space pause")
	s.press("q")
	s.leaves(0)
}

func TestCtrlZWithNoShellToReturnToIsIgnored(t *testing.T) {
	t.Parallel()
	s := start(t, carlo(t.TempDir(), "reject/envelope"))
	s.see("seed 1")
	s.press(ctrlZ, "?")
	s.see("Help")
}

func TestAClosedTerminalEndsCarloAndLosesNoGrade(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := start(t, carlo(home, "quiz"))
	s.see("space")
	s.press(" 4 v")
	s.see("seed 1")
	s.hangUp()
	s.wait()
	if stats, err := carlo(home, "stats", "--json").Output(); !strings.Contains(string(stats), `"reviews": 1,`) {
		t.Errorf("%v: %s", err, stats)
	}
}

func TestAClosedPipeEndsARunQuietly(t *testing.T) {
	cmd := carlo(t.TempDir(), "run", "reject/envelope", "-n", "1e8", "--draws", "-")
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal(err)
	}
	out.Close()
	if err := cmd.Wait(); err == nil || complaints.Len() > 0 {
		t.Errorf("%v: %s", err, complaints.String())
	}
}

func TestADumbTerminalIsToldWhatToUse(t *testing.T) {
	cmd := carlo(t.TempDir())
	cmd.Env = append(cmd.Env, "TERM=dumb")
	s := start(t, cmd)
	s.see("needs a terminal")
	s.leaves(1)
}

func TestLessonsWorkWithNoHome(t *testing.T) {
	s := start(t, carlo("", "reject", "--page", "2"))
	s.see("One dart", "seed 1")
	s.press("q")
	s.leaves(0)
}
