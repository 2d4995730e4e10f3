package dist

import (
	"math"
	"testing"

	"carlo/engine/num"
)

func mustParse(t testing.TB, text, support string) Density {
	t.Helper()
	v, err := ParseSupport(support)
	if err != nil {
		t.Fatal(err)
	}
	d, err := Parse(text, v)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

// near fails unless got is within a share of want, or of 1 if want is zero.
func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if want != 0 {
		share *= math.Abs(want)
	}
	if same := got == want || math.IsNaN(got) && math.IsNaN(want); !same && (!num.Finite(want) || !(math.Abs(got-want) <= share)) {
		t.Errorf("%s = %.12g, want %.12g", what, got, want)
	}
}
