package invert

import (
	"testing"

	"carlo/lessons/scene/scenetest"
)

func BenchmarkExponential(b *testing.B) {
	for b.Loop() {
		scenetest.Run(b, "invert/cdf", 1, 1e7)
	}
}

func BenchmarkGammaByTable(b *testing.B) {
	for b.Loop() {
		scenetest.Run(b, "invert/numeric", 1, 1e6)
	}
}
