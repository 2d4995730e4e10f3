// Package numtest has the comparisons that tests make between numbers. Each
// fails on NaN, which `if math.Abs(got-want) > tolerance` lets through.
package numtest

import (
	"math"
	"testing"
)

// Within reports whether got is within tolerance of want. Equal infinities
// are; NaN is within no tolerance of anything.
func Within(got, want, tolerance float64) bool {
	return got == want || math.Abs(got-want) <= tolerance
}

// Near fails the test unless got is finite, and within tolerance of want.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if math.IsInf(got, 0) || !Within(got, want, tolerance) {
		t.Errorf("%s = %.12g, want %.12g ± %.3g", what, got, want, tolerance)
	}
}

// Allocates reports whether f does so on every call. Under the race detector a sync.Pool loses its items at random.
func Allocates(f func()) bool {
	for range 100 {
		if testing.AllocsPerRun(1, f) == 0 {
			return false
		}
	}
	return true
}
