package sample_test

import (
	"math"
	"testing"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/run/tally"
	"carlo/engine/sample"
)

func TestAveragesFindTheirIntegralsAndPlantedBugsDoNot(t *testing.T) {
	key, square, scratch := rng.Seed(1), formula.Must("x^2"), new(sample.Terms)
	plain := sample.Average{F: dist.Uniform(0, 1), H: square, Key: key}
	for _, c := range []struct {
		name   string
		draw   func(*sample.Terms, int64)
		want   float64
		agrees bool
	}{
		{"plain", plain.Draw, 1.0 / 3, true},
		{"substituted", sample.Substitution{H: square, K: 2.5, Key: key}.Draw, 1.0 / 3, true},
		{"cube", sample.Cube{H: square, D: 3, Key: key}.Draw, 1.0 / 27, true},
		{"one block repeated", func(t *sample.Terms, _ int64) { plain.Draw(t, 0) }, 1.0 / 3, false},
		{"no k·uᵏ⁻¹", sample.Average{F: plain.F, H: formula.Must("(x^2.5)^2"), Key: key}.Draw, 1.0 / 3, false},
	} {
		m, err := stream.Draws(tally.Moments{}, c.draw, sample.AddTerms).At(t.Context(), 1e6)
		if err != nil || (math.Abs(m.Mean()-c.want) <= 4*m.SE()) != c.agrees {
			t.Errorf("%s: %g ± %g, against %g", c.name, m.Mean(), m.SE(), c.want)
		}
		if numtest.Allocates(func() { c.draw(scratch, 3) }) {
			t.Errorf("%s allocates", c.name)
		}
	}
}

func TestARepeatedRunIsTheStartOfALongOne(t *testing.T) {
	a := sample.Average{F: dist.Normal(0, 1), H: formula.Identity, Key: rng.Seed(2)}
	long, _ := stream.Draws(tally.Moments{}, a.Draw, sample.AddTerms).At(t.Context(), 1300)
	if short := a.Run(new(sample.Terms), 1300); short.N != 1300 || !numtest.Within(short.Mean(), long.Mean(), 1e-14) {
		t.Errorf("%+v and %+v", short, long)
	}
}
