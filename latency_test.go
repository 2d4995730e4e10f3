//go:build unix

package main

import (
	"strings"
	"testing"
	"time"

	"carlo/lessons/course"
)

// These time what a user waits for: from outside the process, to the emulator's screen.

func BenchmarkFirstFrame(b *testing.B) {
	for _, sc := range course.Scenes() {
		b.Run(sc.ID, func(b *testing.B) {
			for b.Loop() {
				s := start(b, carlo(b.TempDir(), sc.ID))
				s.see("seed 1")
				b.StopTimer()
				s.press(ctrlC)
				s.wait()
				b.StartTimer()
			}
		})
	}
}

// BenchmarkKeyAtFullSpeed presses the key that steps back, which pauses too.
func BenchmarkKeyAtFullSpeed(b *testing.B) {
	for _, sc := range course.Scenes() {
		b.Run(sc.ID, func(b *testing.B) {
			s := start(b, carlo(b.TempDir(), sc.ID, "--step", "1"))
			s.see("paused")
			s.press(strings.Repeat("+", 14), "f")
			s.see("at rest")
			for b.Loop() {
				b.StopTimer()
				s.press(". ")
				time.Sleep(400 * time.Millisecond)
				b.StartTimer()
				s.press(",")
				s.until("an answer", func() bool { return strings.Contains(s.text(), "paused") || strings.Contains(s.text(), "working") })
			}
		})
	}
}
