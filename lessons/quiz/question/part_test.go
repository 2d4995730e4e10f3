package question

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/stat/distuv"
)

// firstPrinciples solves, from the numbers and powers printed in a stem, the parts
// that follow from no earlier one. The other parts are checked by following them through.
var firstPrinciples = map[string]func(v, p []float64) map[int]curve{
	"coin": func(v, _ []float64) map[int]curve {
		return map[int]curve{0: func(x float64) float64 {
			return distuv.Beta{Alpha: v[0], Beta: v[1]}.Prob(x) * distuv.Binomial{N: v[2], P: x}.Prob(v[3])
		}}
	},
	"error-bar": func(v, p []float64) map[int]curve {
		h := func(x float64) float64 { return v[0] * math.Pow(x, p[3]) }
		return map[int]curve{0: func(float64) float64 {
			return area(func(x float64) float64 { return math.Pow(h(x)-area(h, 0, 1), 2) }, 0, 1)
		}}
	},
	"power-law": func(v, p []float64) map[int]curve {
		return map[int]curve{0: func(x float64) float64 {
			return area(func(y float64) float64 { return v[0] * math.Pow(y, p[1]) / v[1] }, 0, x)
		}}
	},
	"pareto": func(v, p []float64) map[int]curve {
		return map[int]curve{0: func(x float64) float64 {
			return area(func(y float64) float64 { return v[0] / math.Pow(y, p[1]) }, 1, x)
		}}
	},
	"beta-envelope": func(v, p []float64) map[int]curve {
		f, g := distuv.Beta{Alpha: p[1] + 1, Beta: 2}, distuv.Beta{Alpha: v[4], Beta: 1}
		return map[int]curve{0: g.Quantile, 1: func(x float64) float64 { return f.Prob(x) / g.Prob(x) }}
	},
	"gamma-envelope": func(v, _ []float64) map[int]curve {
		f, g := distuv.Gamma{Alpha: 2, Beta: v[2]}, distuv.Exponential{Rate: v[3]}
		ratio := func(x float64) float64 { return f.Prob(x) / g.Prob(x) }
		return map[int]curve{0: g.Quantile, 1: func(float64) float64 { return ratio(peak(ratio, 0.01, 3)) }}
	},
	"tail": func(v, _ []float64) map[int]curve {
		return map[int]curve{0: func(x float64) float64 { return math.Exp(-x) / distuv.Exponential{Rate: v[1]}.Prob(x-v[0]) }}
	},
	"three-draws": func(_, p []float64) map[int]curve {
		return map[int]curve{0: func(x float64) float64 { return math.Pow(x, p[0]) / (2 * x) }}
	},
	"gamma-fit": func(v, p []float64) map[int]curve {
		return map[int]curve{0: func(x float64) float64 {
			return fd.Derivative(distuv.Gamma{Alpha: p[1] + 1, Beta: v[0]}.LogProb, x, nil)
		}}
	},
	"independence": func(v, p []float64) map[int]curve {
		f, q := distuv.Gamma{Alpha: p[1] + 1, Beta: v[0]}, distuv.Exponential{Rate: 1}
		return map[int]curve{0: func(x float64) float64 { return f.Prob(x) * q.Prob(1) / (f.Prob(1) * q.Prob(x)) }}
	},
}

func TestEveryPartIsRightByAnotherRoute(t *testing.T) {
	for _, k := range Kinds(Filter{Sort: Linked, Further: true}) {
		id := strings.TrimPrefix(k.ID, "problem/")
		for seed := range uint64(25) {
			var work []curve
			for i, q := range k.Set(seed) {
				p, right := q.Part, mustCurve(q.Part.Formula)
				want := firstPrinciples[id](printed(p.Stem))[i]
				if want == nil {
					want = problems[id].follows[i](p.numbers, work)
				}
				if !p.agree(right, want, 2e-3) {
					t.Fatalf("%s\n%s %s: %s is %v at 0.5, want %v", p.Stem, p.Label(), q.Prompt, p.Formula, right(0.5), want(0.5))
				}
				if text := p.Stem + q.Prompt + q.Solution + p.Formula; strings.ContainsAny(text, "{}") {
					t.Fatalf("a slot is left in %s", text)
				}
				if v, err := q.Type(q.RightAnswer()); err != nil || !v.Right || v.FollowedThrough {
					t.Fatalf("%s %s: %q was marked %+v, %v", k.ID, p.Label(), q.RightAnswer(), v, err)
				}
				for _, slip := range p.slips {
					if v, err := q.Type(slip.Text); err != nil || v.Right || v.Slip != slip.Reason {
						t.Fatalf("%s %s: the slip %q was marked %+v, %v", k.ID, p.Label(), slip.Text, v, err)
					}
				}
				work = append(work, right)
			}
		}
	}
}

// problemWith finds a problem whose stem has some text.
func problemWith(t *testing.T, id, text string) Paper {
	k, _ := Find("problem/" + id)
	for seed := range uint64(500) {
		if parts := k.Set(seed); strings.Contains(parts[0].Part.Stem, text) {
			return parts
		}
	}
	t.Fatalf("no %s has %q", id, text)
	return nil
}

func TestAFormulaIsMarkedByItsValues(t *testing.T) {
	inverse := problemWith(t, "power-law", "3x²/8")[1]
	for text, want := range map[string]bool{
		"2u^(1/3)": true, "(8u)^(1/3)": true, "F^-1(u) = 2*U**(1/3)": true, "x = 2 exp(ln(u)/3)": true, "2·u^0,333": true, "F⁻¹(u) = (8*u)^(1/3)": true,
		"u^(1/3)": false, "2u^(1/2)": false, "2u^3": false, "2": false, "-2u^(1/3)": false, "sqrt(u-2)": false,
	} {
		if v, err := inverse.Type(text); err != nil || v.Right != want {
			t.Errorf("%q: %+v, %v", text, v, err)
		}
	}
	for _, text := range []string{"2u^(1/3", "a*u", "2u^0.35", strings.Repeat("u+", 400) + "u"} {
		if v, err := inverse.Type(text); err == nil {
			t.Errorf("%q was marked: %+v", text, v)
		}
	}
	weight := problemWith(t, "three-draws", "∝ x³")[0]
	for text, want := range map[string]bool{"x^3/(2x)": true, "w ∝ 7x²": true, "-x^2": false, "0": false, "x^2+1": false} {
		if v, err := weight.Type(text); err != nil || v.Right != want {
			t.Errorf("up to a factor, %q: %+v, %v", text, v, err)
		}
	}
}

func TestAnEarlySlipIsFollowedThrough(t *testing.T) {
	power := problemWith(t, "power-law", "3x²/8")
	u := power[2].Part.numbers["u"]
	envelope := problemWith(t, "gamma-envelope", "")
	for _, c := range []struct {
		q               Question
		text            string
		earlier         []string
		right, followed bool
	}{
		{power[1], "(8u/3)^(1/3)", []string{"3x^3/8"}, true, true},
		{power[1], "2u^(1/3)", []string{"3x^3/8"}, true, false},
		{power[1], "(8u/3)^(1/3)", []string{"x^3/8"}, false, false},
		{power[1], "(8u/3)^(1/3)", []string{""}, false, false},
		{power[1], "u", []string{"sqrt(-1-x)"}, false, false},
		{power[2], strconv.FormatFloat(5*u, 'f', 3, 64), []string{"x^3/8", "5u"}, true, true},
		{envelope[2], "2%", []string{"", "50"}, true, true},
		{envelope[2], "2.00", []string{"", "0.5"}, false, false},
	} {
		if v, err := c.q.Type(c.text, c.earlier...); err != nil || v.Right != c.right || v.FollowedThrough != c.followed {
			t.Errorf("%s %q after %q: %+v, %v", c.q.Prompt, c.text, c.earlier, v, err)
		}
	}
}

func TestARightAnswerRoundedTooFarIsAskedForAgain(t *testing.T) {
	for answer, texts := range map[float64][]string{
		1.0 / 6: {"0.2", "0.17", "0.16", "0,17", "17%", "20%", "about 0.2", "2e-1"}, 1.26: {"1.3", "1"}, -347: {"-300"},
	} {
		for _, text := range texts {
			if v, err := (Question{Answer: answer}).Type(text); !errors.Is(err, errRounded) {
				t.Errorf("%q for %v: %+v, %v", text, answer, v, err)
			}
		}
	}
	for _, text := range []string{"0.1", "0.200", "0.170", "0.18", "1/5", "0", "-0.17", "17"} {
		if v, err := (Question{Answer: 1.0 / 6}).Type(text); err != nil || v.Right {
			t.Errorf("%q for 1/6: %+v, %v", text, v, err)
		}
	}
}

func FuzzTypePart(f *testing.F) {
	f.Add("2u^(1/3)", "x^3/8")
	var parts Paper
	for _, k := range Kinds(Filter{Sort: Linked}) {
		parts = append(parts, k.Set(1)...)
	}
	f.Fuzz(func(t *testing.T, text, earlier string) {
		q := parts[len(text+earlier)%len(parts)]
		if v, err := q.Type(text, earlier, earlier, earlier); err != nil && v.Right || v.FollowedThrough && !v.Right {
			t.Errorf("%s %q after %q: %+v, %v", q.Kind, text, earlier, v, err)
		}
	})
}
