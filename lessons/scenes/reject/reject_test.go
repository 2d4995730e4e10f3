package reject

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"carlo/engine/dist"
	"carlo/engine/num/numtest"
	"carlo/engine/rng"
	"carlo/engine/run/stream"
	"carlo/engine/sample"
	"carlo/lessons/frame"
	"carlo/lessons/scene/scenetest"
)

func TestKnownEnvelopes(t *testing.T) {
	for _, c := range []struct {
		target, proposal string
		mStar            float64
	}{
		{"beta(2.7,6.3)", "uniform(0,1)", 2.6697},
		{"beta(2.7,6.3)", "beta(2,6)", 1.6718},
		{"gamma(4.85,1)", "gamma(4,4/4.85)", 1.1051},
		{"normal(0,1)", "cauchy(0,1)", 1.5203},
		{"normal(0,1)", "laplace(0,1)", 1.3155},
		{"exp(-x^2/2)", "exp(-abs(x))", 1.3155},
	} {
		f := scenetest.Run(t, "reject/tune", 1, 200_000, "target="+c.target, "proposal="+c.proposal)
		numtest.Near(t, c.target+" under "+c.proposal, scenetest.Readout(t, f, "m_star").Value, c.mStar, 1e-4)
		mean := scenetest.Readout(t, f, "mean")
		if kept := scenetest.Readout(t, f, "acceptance"); !scenetest.Agrees(kept, 1/c.mStar) || !scenetest.Agrees(mean, mean.Exact) || len(f.Warnings) > 0 {
			t.Errorf("%s under %s: %+v", c.target, c.proposal, f)
		}
	}
}

func TestAMissingMIsCaught(t *testing.T) {
	mean := func(logM float64) frame.Readout {
		r := sample.Reject{F: dist.Beta(2.7, 6.3), G: dist.Uniform(0, 1), LogM: logM, Key: rng.Seed(1)}
		h, _ := stream.Draws(sample.Accepted{}, r.Throw, (*sample.Accepted).Gather).At(t.Context(), 100_000)
		return frame.Number("", "", h.Kept.Mean()).PlusMinus(h.Kept.SE())
	}
	if right := mean(math.Log(2.67)); !scenetest.Agrees(right, 0.3) {
		t.Errorf("the sampler fails the check: %+v", right)
	}
	if planted := mean(0); scenetest.Agrees(planted, 0.3) {
		t.Errorf("the check passes a sampler with no M: %+v", planted)
	}
}

func TestAClippedEnvelopeIsNamedAndMeasured(t *testing.T) {
	f := scenetest.Run(t, "reject/envelope", 1, 1e6, "M=1")
	kept := scenetest.Readout(t, f, "acceptance")
	numtest.Near(t, "exact acceptance", kept.Exact, 0.56, 0.005)
	numtest.Near(t, "mean", scenetest.Readout(t, f, "mean").Value, 0.326, 0.001)
	numtest.Near(t, "over", scenetest.Readout(t, f, "over").Value, 0.43, 0.006)
	if !f.Warns("clipped") || !scenetest.Agrees(kept, kept.Exact) {
		t.Errorf("%+v", f)
	}
}

func TestNoMIsNeverALargeM(t *testing.T) {
	for _, id := range []string{"reject/envelope", "reject/tune", "reject/kernel"} {
		for _, pair := range [][2]string{
			{"cauchy(0,1)", "normal(0,5)"}, {"normal(0,1)", "normal(0,0.99)"}, {"normal(0,1)", "uniform(-4,4)"}, {"beta(0.5,2)", "uniform(0,1)"},
		} {
			f := scenetest.Run(t, id, 1, 100, "target="+pair[0], "proposal="+pair[1])
			bound, ok := f.Readout("m_star")
			if !ok {
				bound = scenetest.Readout(t, f, "m_tilde")
			}
			if !f.Warns("no_m") || !math.IsNaN(bound.Value) {
				t.Errorf("%s, %v: M* = %g, warnings %v", id, pair, bound.Value, f.Warnings)
			}
		}
	}
}

func TestKernelsKeepTheSameDartsAndRevealTheConstant(t *testing.T) {
	plain := scenetest.Run(t, "reject/tune", 3, 100_000)
	f := scenetest.Run(t, "reject/kernel", 3, 100_000, "target=normal(0,1)", "proposal=cauchy(0,1)", "factor=1000")
	if a, b := scenetest.Readout(t, plain, "mean").Value, scenetest.Readout(t, f, "mean").Value; a != b {
		t.Errorf("the means differ: %g and %g", a, b)
	}
	constant := scenetest.Readout(t, scenetest.Run(t, "reject/kernel", 3, 100_000), "constant")
	if !scenetest.Agrees(constant, math.Sqrt(2*math.Pi)) {
		t.Errorf("%+v", constant)
	}
}

func TestAcceptanceFallsWithDimension(t *testing.T) {
	for setting, want := range map[string]float64{"d=10": 0.1615, "d=50": 0.00011} {
		kept := scenetest.Readout(t, scenetest.Run(t, "reject/dimension", 1, 2e6, setting), "acceptance")
		numtest.Near(t, setting, kept.Exact, want, want/100)
		if !scenetest.Agrees(kept, want) {
			t.Errorf("%s: %+v", setting, kept)
		}
	}
}

func TestEachDartIsDescribedByItsOwnNumbers(t *testing.T) {
	s, spec := scenetest.Spec(t, "reject/envelope", 1, 0, "M=4")
	instance, err := s.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	number := func(text string) float64 {
		v, _ := strconv.ParseFloat(text[strings.LastIndex(text, " ")+1:], 64)
		return v
	}
	kept := 0.0
	for n := range int64(40) {
		f := scenetest.At(t, instance, instance.Clock.Steps(n+1))
		y, u, test, outcome := number(f.Algorithm[0].Live), number(f.Algorithm[1].Live), f.Algorithm[2].Live, f.Algorithm[3].Live
		numtest.Near(t, test, number(test), dist.PDF(dist.Beta(2.7, 6.3), []float64{y})[0]/4, 0.005)
		under := u <= number(test)
		if under {
			kept++
		}
		if strings.Contains(test, "≤") != under || (outcome == "kept") != under || scenetest.Readout(t, f, "kept").Value != kept {
			t.Errorf("dart %d: %+v, %+v", n+1, f.Algorithm, f.Readouts)
		}
	}
	if f := scenetest.At(t, instance, instance.Rest); !strings.Contains(f.Caption, "25.0% are kept") || !strings.Contains(f.Caption, "M* = 2.67") || f.Progress != "dart 10,000" {
		t.Errorf("%s: %s", f.Progress, f.Caption)
	}
}

func TestTheDefaultProposalReachesTypedLimits(t *testing.T) {
	for want, settings := range map[float64][]string{math.Pi / 2: {"target=sin(x)", "support=0,pi"}, 3: {"target=x^2*exp(-x)", "support=0,inf"}} {
		if mean := scenetest.Readout(t, scenetest.Warns(t, "reject/envelope", "", settings...), "mean"); !scenetest.Agrees(mean, want) {
			t.Errorf("%v: %+v", settings, mean)
		}
	}
}

func TestARunThatKeepsNothingSaysSo(t *testing.T) {
	scenetest.Warns(t, "reject/tune", "few_kept", "target=normal(500,0.01)")
}

func TestDrawsThatAreNotFromFGetNoErrorBar(t *testing.T) {
	for code, setting := range map[string]string{"no_m": "proposal=beta(4,8)", "clipped": "M=2.5"} {
		if r := scenetest.Readout(t, scenetest.Warns(t, "reject/envelope", code, setting), "mean"); !math.IsNaN(r.SE) {
			t.Errorf("%s: %+v", setting, r)
		}
	}
}

func TestTheDefaultProposalReachesAllOfATypedTarget(t *testing.T) {
	for _, target := range []string{"x(2-x) on [0,2]", "x^2*exp(-x), x>0", "gamma(3,1)", "normal(50,2)"} {
		if mean := scenetest.Readout(t, scenetest.Warns(t, "reject/envelope", "", "target="+target), "mean"); !scenetest.Agrees(mean, mean.Exact) {
			t.Errorf("%s: %+v", target, mean)
		}
	}
	// One that was typed is kept, in the shared command too, although it is the scene's default.
	s, spec := scenetest.Spec(t, "reject/envelope", 1, 0, "target=gamma(3,1)", "proposal=uniform(0,1)")
	instance, err := s.Measure(spec)
	if err != nil {
		t.Fatal(err)
	}
	if f := scenetest.At(t, instance, instance.Rest); !f.Warns("no_m") || !strings.Contains(instance.Spec.Command(), "proposal=uniform(0,1)") {
		t.Errorf("%s warns of %v", instance.Spec.Command(), f.Warnings)
	}
}
