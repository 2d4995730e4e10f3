package question

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
)

// tolerance is the relative error allowed. Cutting a number off after three
// figures, the worst honest rounding, loses just under 1%.
const tolerance = 0.01 + 1e-9

// longestAnswer bounds typed text, in bytes.
const longestAnswer = 300

var (
	errNotNumber = errors.New("type a number, such as 0.25, 1/4 or 25%, or a sum, such as sqrt(2)/4")
	errTooLong   = errors.New("that is too long for an answer: ctrl+u clears it")
)

// Reading holds the values that typed text may mean, the likeliest first.
// There is more than one only where a comma is ambiguous: 1,250.
type Reading []float64

// Nearest returns the value that is closest to want.
func (r Reading) Nearest(want float64) float64 {
	nearest := math.NaN()
	for i, v := range r {
		if i == 0 || math.Abs(v-want) < math.Abs(nearest-want) {
			nearest = v
		}
	}
	return nearest
}

// Matches reports whether any value is want, to about three figures.
func (r Reading) Matches(want float64) bool {
	return !math.IsInf(want, 0) && math.Abs(r.Nearest(want)-want) <= tolerance*math.Abs(want)
}

var (
	// Working may come first, as in "M = 8/3 ≈ 2.67".
	preamble  = lazy.Regexp(`(?i)^(?:.*(?:[^<>=!]=|[≈~∝])|\s*=)?\s*(?:(?:about|around|roughly|approx(?:imately|\.)?)\s+)?`)
	perCent   = lazy.Regexp(`(?i)\s*per ?cent$`)
	plusMinus = lazy.Regexp(`±|\+ ?/ ?[-−]| \+- `)
)

// ReadNumber reads a number as people type it: 1/3, 0.333, 0,333, 33.3%, 1e-3,
// 2×10⁻³, 1,000, a sum such as sqrt(2)/4, or "p ≈ 0.25 ± 0.01", which is 0.25.
// It returns at least one finite value, or an error.
func ReadNumber(text string) (Reading, error) {
	if len(text) > longestAnswer {
		return nil, errTooLong
	}
	value, margin := splitAnswer(text)
	if margin != "" {
		if _, err := readValue(margin); err != nil {
			return nil, err
		}
	}
	return readValue(cmp.Or(value, margin))
}

// splitAnswer drops the words round an answer, and cuts it at its ±. Either side may be empty.
func splitAnswer(text string) (value, margin string) {
	text = preamble().ReplaceAllString(text, "")
	text = perCent().ReplaceAllString(strings.TrimSpace(text), "%")
	sides := plusMinus().Split(text, 2)
	if len(sides) == 1 {
		return text, ""
	}
	value, margin = strings.TrimSpace(sides[0]), strings.TrimSpace(sides[1])
	if value != "" && strings.HasSuffix(margin, "%") && !strings.HasSuffix(value, "%") {
		if v, err := readValue(value); err == nil && math.Abs(v[0]) > 1 {
			value += "%" // 25 ± 2%
		}
	}
	return value, margin
}

var (
	superscripts = lazy.Regexp(`[⁺⁻⁰¹²³⁴-⁹]+`)
	stacked      = lazy.Regexp(`[¼-¾⅐-⅞]`)
	// mixed is 1½, which a formula would take for a product.
	mixed    = lazy.Regexp(`\d\s*[¼-¾⅐-⅞]`)
	exponent = lazy.Regexp(`([\d.]) +(e[+-]?\d)`)
	timesTen = lazy.Regexp(`x( *10\^)`)
	// In 1/2×10³ the power of ten is part of the divisor. In 1/2*10^3 it is not, as on a calculator.
	divisor = lazy.Regexp(`^([-−+\d.,' ]+)/( *[\d.,' ]+[x×·] *10\^\(?[-−+]?\d+\)?)( *%?)$`)
	numeral = lazy.Regexp(`[\d.,]+(?:[\s']+[\d.,]+)*`)
	// decimal is a number that is no sum. Its first group holds the digits before any power of ten.
	decimal  = lazy.Regexp(`^[+-]? *(?:([\d.,' ]+?)(?:e[+-]?\d+| *\* *10\^\(?[+-]?\d+\)?)?|10\^\(?[+-]?\d+\)?) *%?$`)
	overZero = lazy.Regexp(`/ *0[0.,]*$`)
	// Without an operator, a half-typed 1e would be read as 1 times e.
	operator = lazy.Regexp(`[-+*/^√(]|sqrt|exp|ln|log|^(?:pi|π|e)$|\d ?(?:pi|π)`)
)

// plain respells typographic signs in ASCII. A raised or stacked figure is set
// apart from the one before it, or 10² would become 102.
func plain(text string) string {
	text = stacked().ReplaceAllString(superscripts().ReplaceAllString(text, "^($0)"), "($0)")
	text = divisor().ReplaceAllString(norm.NFKC.String(text), "$1/($2)$3")
	text = strings.NewReplacer("−", "-", "–", "-", "⁄", "/", "÷", "/", "×", "*", "·", "*", "’", "'").Replace(strings.ToLower(text))
	return strings.TrimSpace(timesTen().ReplaceAllString(exponent().ReplaceAllString(text, "$1$2"), "*$1"))
}

// readValue works out a number or a sum as a formula: first with the likelier
// spelling of each numeral in it, and then with the other.
func readValue(text string) (Reading, error) {
	sum, percent := strings.CutSuffix(plain(text), "%")
	if mixed().MatchString(text) || !decimal().MatchString(sum) && !operator().MatchString(sum) {
		return nil, errNotNumber
	}
	var reading Reading
	for choice := range 2 {
		v, err := formula.Number(numeral().ReplaceAllStringFunc(sum, func(digits string) string {
			all := spellings(digits)
			return all[min(choice, len(all)-1)]
		}))
		if percent {
			v /= 100
		}
		if err == nil {
			reading = append(reading, v)
		}
	}
	if reading == nil && overZero().MatchString(sum) {
		return nil, errors.New("that divides by zero")
	} else if reading == nil {
		return nil, errNotNumber
	}
	return slices.Compact(reading), nil
}

// numeralStyles are the ways to write a whole part and a fractional one.
var numeralStyles = []func() *regexp.Regexp{
	lazy.Regexp(`^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?$`),
	lazy.Regexp(`^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+),(\d+)$`),
	lazy.Regexp(`^([1-9]\d{0,2}(?:\.\d{3}){2,})()$`),
}

var ungrouped = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")

// spellings writes what a numeral may mean with a decimal point and no grouping.
// One that is in no style becomes a sign that no formula accepts.
func spellings(digits string) (all []string) {
	for _, style := range numeralStyles {
		if m := style().FindStringSubmatch(digits); m != nil && m[1]+m[2] != "" {
			all = append(all, strings.TrimSuffix(ungrouped.Replace(m[1])+"."+m[2], "."))
		}
	}
	if all == nil {
		return []string{"#"}
	}
	return all
}

// roundedFrom reports whether text is a plain decimal that want gives when it is
// rounded to two figures or as few as fewest, or cut off after two.
func roundedFrom(text string, want float64, fewest int) bool {
	parts := decimal().FindStringSubmatch(plain(text))
	if parts == nil || want == 0 {
		return false
	}
	digits := strings.TrimLeft(ungrouped.Replace(parts[1]), "0")
	if !strings.Contains(parts[1], ".") && !strings.HasPrefix(parts[1], "0,") {
		digits = strings.TrimRight(digits, "0") // 300 may have one figure, and 0.300 has three
	}
	reading, _ := readValue(text)
	typed := reading.Nearest(want)
	for figures := max(len(digits), fewest); figures <= 2; figures++ {
		unit := math.Pow10(int(math.Floor(math.Log10(math.Abs(want)))) + 1 - figures)
		units := typed / unit
		cutOff := figures == 2 && math.Abs(typed) < math.Abs(want) && math.Abs(typed-want) < 0.9999*unit
		if math.Abs(units-math.Round(units)) < 1e-6 && (math.Abs(typed-want) < 0.5001*unit || cutOff) {
			return true
		}
	}
	return false
}
