package dist

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
	"carlo/engine/vec"
)

// Interval is [Lo, Hi]. Either end may be infinite.
type Interval struct {
	Lo, Hi float64
	// Whole says, of a support, that only its whole numbers have mass.
	Whole bool
	// open marks the finite ends that a support was typed without, as x>0 is. Only a discrete law can tell.
	open [2]bool
}

// Line is the whole real line.
var Line = Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}

var positive = Interval{Lo: 0, Hi: math.Inf(1)}

// Contains reports whether Lo ≤ x ≤ Hi.
func (v Interval) Contains(x float64) bool { return v.Lo <= x && x <= v.Hi }

// Covers reports whether all of w lies in v.
func (v Interval) Covers(w Interval) bool { return v.Lo <= w.Lo && w.Hi <= v.Hi }

// String returns text that ParseSupport reads back.
func (v Interval) String() string {
	if v.Whole {
		return numberText(v.Lo) + ".." + numberText(v.Hi)
	}
	return numberText(v.Lo) + "," + numberText(v.Hi)
}

func (v Interval) wholeNumbers() Interval {
	return Interval{Lo: math.Ceil(v.Lo), Hi: math.Floor(v.Hi), Whole: true}
}

// attained returns v without its open ends.
func (v Interval) attained() Interval {
	w := Interval{Lo: v.Lo, Hi: v.Hi, Whole: v.Whole}
	if v.open[0] {
		w.Lo = math.Nextafter(v.Lo, v.Hi)
	}
	if v.open[1] {
		w.Hi = math.Nextafter(v.Hi, v.Lo)
	}
	return w
}

func (v Interval) intersect(w Interval) Interval {
	return Interval{Lo: max(v.Lo, w.Lo), Hi: min(v.Hi, w.Hi)}
}

func (v Interval) hull(w Interval) Interval {
	return Interval{Lo: min(v.Lo, w.Lo), Hi: max(v.Hi, w.Hi)}
}

func (v Interval) empty() bool { return !(v.Lo < v.Hi) }

func (v Interval) anchors(landmarks ...[]float64) []float64 {
	return exact.Anchors(v.Lo, v.Hi, slices.Concat(landmarks...))
}

// confine sets a log density to −Inf wherever x is outside v or infinite.
func (v Interval) confine(dst, x []float64) {
	vec.FillOutside(dst, x, max(v.Lo, -math.MaxFloat64), min(v.Hi, math.MaxFloat64), math.Inf(-1))
}

// ParseSupport reads an interval such as "0,inf" or "(0, ∞)", or whole numbers
// such as "0..10". No text is the whole line.
func ParseSupport(text string) (Interval, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" || text == "r" || text == "ℝ" {
		return Line, nil
	}
	if first, last, whole := formula.WholeRange(text); whole {
		return parseWholeRange(first, last)
	}
	lo, hi, two := strings.Cut(withEnds(text), ",")
	if !two || strings.Contains(hi, ",") {
		return Interval{}, errors.New("a support is two ends with a comma between, such as 0,inf or -1,1; or whole numbers, such as 0..10")
	}
	var v Interval
	if strings.IndexAny(lo, "[]") == 0 || strings.Count(lo, "(") > strings.Count(lo, ")") {
		v.open = [2]bool{lo[0] != '[', !strings.HasSuffix(hi, "]")}
		lo, hi = lo[1:], hi[:max(strings.LastIndexAny(hi, ")[]"), 0)]
	}
	var err error
	v.Lo, err = parseEnd(lo)
	if err != nil {
		return v, err
	}
	v.Hi, err = parseEnd(hi)
	if err != nil {
		return v, err
	}
	v.open = [2]bool{v.open[0] && v.Lo > Line.Lo, v.open[1] && v.Hi < Line.Hi}
	if v.empty() {
		return v, fmt.Errorf("the support %s is empty: the lower end comes first", v)
	}
	if v.Hi-v.Lo < finest*min(math.Abs(v.Lo), math.Abs(v.Hi)) || v.Hi-v.Lo < smallest {
		return v, fmt.Errorf("the support %s is too narrow to compute with", v)
	}
	return v, nil
}

var inequality = lazy.Regexp(`^(?:([^<>≤≥,]+)(<=?|≤))?\s*\pL\s*(?:(<=?|≤)([^<>≤≥,]+)|(>=?|≥)([^<>≤≥,]+))$`)

// withEnds rewrites 0<x≤1 as (0,1] and x>0 as (0,inf].
func withEnds(text string) string {
	found := inequality().FindStringSubmatch(text)
	if found == nil || found[1] != "" && found[6] != "" {
		return text
	}
	brackets := map[string]string{"<": "()", ">": "()"}
	first, last := cmp.Or(brackets[found[2]+found[5]], "[]"), cmp.Or(brackets[found[3]], "[]")
	return first[:1] + cmp.Or(found[1], found[6], "-inf") + "," + cmp.Or(found[4], "inf") + last[1:]
}

func parseWholeRange(first, last string) (Interval, error) {
	lo, loErr := parseEnd(first)
	hi, hiErr := parseEnd(last)
	v := Interval{Lo: lo, Hi: hi, Whole: true}
	switch err := cmp.Or(loErr, hiErr); {
	case err != nil:
		return v, err
	case v != v.wholeNumbers():
		return v, fmt.Errorf("the ends of %s must be whole numbers; for a continuous range write %s", v, Interval{Lo: lo, Hi: hi, Whole: false})
	case lo > hi || math.IsInf(lo, 1) || math.IsInf(hi, -1):
		return v, fmt.Errorf("the support %s is empty: the lower end comes first", v)
	}
	return v, nil
}

func parseEnd(text string) (float64, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	switch strings.TrimLeft(text, `+- \`) {
	case "inf", "infty", "infinity", "∞", "oo":
		if text[0] == '-' {
			return math.Inf(-1), nil
		}
		return math.Inf(1), nil
	}
	end, err := formula.Number(text)
	if err != nil || math.Abs(end) > largest {
		return 0, fmt.Errorf("an end of the support is inf, -inf or a number from %s to %s, not %q", numberText(-largest), numberText(largest), text)
	}
	return end, nil
}
