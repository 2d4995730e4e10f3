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
		b.Run(sc.ID, func(b *testing.B) { timeFirstFrame(b, sc.ID) })
	}
}

// BenchmarkFirstFrameOfAFormula opens typed densities whose exact values take from milliseconds to seconds.
func BenchmarkFirstFrameOfAFormula(b *testing.B) {
	for name, formula := range map[string]string{
		"ripples":    "exp(-(x^2+y^2)/2)*(1+0.9*cos(4x)*cos(4y))",
		"stairs":     "exp(-x^2-y^2)*(floor(2x)+floor(2y)>0)",
		"rings":      "(cos(x^2+y^2)>0)*exp(-(x^2+y^2)/10)",
		"likelihood": "dgamma(1.3,x,y)*dgamma(2.2,x,y)*dgamma(0.6,x,y)*dexp(x,1)*dexp(y,1)",
	} {
		b.Run(name, func(b *testing.B) { timeFirstFrame(b, "mh/plane", "--set", "target="+formula) })
	}
}

func timeFirstFrame(b *testing.B, args ...string) {
	for b.Loop() {
		s := start(b, carlo(b.TempDir(), args...))
		s.see("seed 1")
		b.StopTimer()
		s.press(ctrlC)
		s.wait()
		b.StartTimer()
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
