package question

import (
	"math"
	"slices"
	"strings"
	"testing"

	"carlo/lessons/format"
)

func TestReadNumber(t *testing.T) {
	for text, want := range map[string]Reading{
		"1/4": {0.25}, " 1 / 4 ": {0.25}, "¼": {0.25}, "1⁄4": {0.25}, "1.5/6": {0.25}, "-1/-4": {0.25},
		"0.333": {0.333}, ".5": {0.5}, ",5": {0.5}, "5.": {5}, "+2": {2}, "= 2": {2}, "≈2": {2}, "１２": {12},
		"0,333": {0.333}, "1,5": {1.5}, "1234,567": {1234.567}, "33.3%": {0.333}, "33,3 %": {0.333},
		"1e-3": {0.001}, "1E−3": {0.001}, "2,5e2": {250}, "2×10⁻³": {0.002}, "2 x 10^-3": {0.002},
		"2*10^(3)": {2000}, "10²": {100}, "10^-2": {0.01}, "−2.5": {-2.5}, "– 2.5": {-2.5},
		"1,000": {1000, 1}, "1,250": {1250, 1.25}, "1/1,000": {0.001, 1}, "1.250": {1.25},
		"1,000,000": {1e6}, "1.000.000": {1e6}, "1 000": {1000}, "1\u202f000": {1000}, "1’000": {1000},
		"1,000.5": {1000.5}, "1.000,5": {1000.5},
		"3²": {9}, "1-2": {-1}, "sqrt(16)/8": {0.5}, "pi": {math.Pi}, "(1+2)%": {0.03}, "25 per cent": {0.25},
		"0.25 ± 0.01": {0.25}, "1/4+/-1e-3": {0.25}, "25 ± 2%": {0.25}, "0.25 ± 2%": {0.25}, "±0.2": {0.2}, "3 +- 1": {3},
		"1/2×10⁻³": {500}, "3/4*10^2": {75}, "4^½": {2}, "1 000 + 1.000,5": {2000.5}, "3 e2": {300},
		"about 3": {3}, "M* = 8/3 ≈ 2.67": {2.67}, "P(X>=2) = 0.1": {0.1}, "~ 5": {5},
	} {
		got, err := ReadNumber(text)
		if err != nil || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("%q read as %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestReadNumberRefusesWhatItWouldMisread(t *testing.T) {
	for _, text := range []string{"", " ", ".", ",", "-", "%", "half", "NaN", "inf", "0x10", "1_0", "1e", "e3", "1/", "/2",
		"1/0", "1 1/2", "1½", "1 2", "1..2", "1,2,3", "1.2.3", "±", "1 ± x", "1 ± 2 ± 3", "p =", "2x3", "5%%",
		"1e999", "1/1e999", "\xff", "1\x1b[A", strings.Repeat("1", 1000)} {
		if got, err := ReadNumber(text); err == nil {
			t.Errorf("%q read as %v", text, got)
		}
	}
}

func TestTyping(t *testing.T) {
	third := Question{Answer: 1.0 / 3, Slips: []Slip{{3, "upside down"}}}
	count := Question{Answer: 1600, Whole: true}
	for _, c := range []struct {
		q     Question
		text  string
		right bool
		slip  string
	}{
		{third, "1/3", true, ""}, {third, "0.333", true, ""}, {third, "0,333", true, ""}, {third, "33.3%", true, ""},
		{third, "0.300", false, ""}, {third, "0.34", false, ""}, {third, "-0.333", false, ""}, {third, "3", false, "upside down"},
		{count, "1,600", true, ""}, {count, "1.6e3", true, ""}, {count, "1601", false, ""},
		{count, "1.600", true, ""}, {count, "1.6", false, ""}, {count, "(2/0.05)^2", true, ""}, {count, "1,000 + 600", true, ""},
		{third, "sqrt(1/9)", true, ""}, {third, "exp(−1,1)", true, ""}, {third, "√1,000/95", true, ""}, {third, "1,500*2", false, "upside down"},
		{Question{Answer: 1.6, Slips: []Slip{{1600, "slip"}}}, "1,600", true, ""},
		{third, "0.333 ± 3", true, ""}, {Question{Answer: 0.2, Margin: true}, "5 ± 0.2", true, ""}, {Question{Answer: 0.2, Margin: true}, "±.2", true, ""},
		{Question{Answer: 1.0099}, "1.00", true, ""},
	} {
		if v, err := c.q.Type(c.text); err != nil || v.Right != c.right || v.Slip != c.slip {
			t.Errorf("%q for %v: %+v, %v", c.text, c.q.Answer, v, err)
		}
	}
	for _, text := range []string{"a third", "1e", "1 1/2", "1½", "2x3", "ln(0)", "sqrt(-1)", "1/0", "exp(", "1,2,3+1", "min(1,2)"} {
		if v, err := third.Type(text); err == nil {
			t.Errorf("%q was marked: %+v", text, v)
		}
	}
	if v, _ := third.Type("2^-2"); v.Given != "2^-2 = 0.25" {
		t.Errorf("a sum is given back as %q", v.Given)
	}
}

func FuzzReadNumber(f *testing.F) {
	f.Add("1,250/2×10⁻³%")
	f.Fuzz(func(t *testing.T, text string) {
		reading, err := ReadNumber(text)
		if (err == nil) == (len(reading) == 0) {
			t.Fatalf("%q: %v, %v", text, reading, err)
		}
		for _, v := range reading {
			if again, err := ReadNumber(format.Number(v)); math.Abs(v) < 1e300 && math.Abs(v) > 1e-300 && !again.Matches(v) || math.IsNaN(v) {
				t.Fatalf("%q: %v reads back as %v, %v", text, v, again, err)
			}
		}
	})
}
