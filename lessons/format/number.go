// Package format writes numbers and captions as a reader wants them.
package format

import (
	"math"
	"strconv"
	"strings"

	"carlo/engine/num"
)

// Undefined stands for a number that does not exist.
const Undefined = "–"

// Number writes v to three significant digits, or whole if it has more.
func Number(v float64) string { return Digits(v, 3) }

// Digits writes v to that many significant digits: 0.0123, 12,345, 1.23e-7.
func Digits(v float64, digits int) string {
	switch size := math.Abs(v); {
	case size == 0:
		return "0"
	case size >= 1e7 || size < 1e-4:
		return scientific(v, digits)
	default:
		// Round first, so that 9.996 counts as having two digits before the point.
		rounded := num.Round(size, digits)
		return Fixed(v, max(0, digits-1-decade(rounded)))
	}
}

// Short writes v to four significant digits without trailing zeros: 2.5, 100.
func Short(v float64) string {
	mantissa, exponent, _ := strings.Cut(Digits(v, 4), "e")
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimRight(strings.TrimRight(mantissa, "0"), ".")
	}
	if exponent != "" {
		return mantissa + "e" + exponent
	}
	return mantissa
}

// Fixed writes v with that many decimals, and commas between thousands.
func Fixed(v float64, decimals int) string {
	if word, ok := special(v); ok {
		return word
	}
	if math.Abs(v) >= 1e15 {
		return scientific(v, 3)
	}
	text := strconv.FormatFloat(math.Abs(v), 'f', decimals, 64)
	whole := len(text)
	if point := strings.IndexByte(text, '.'); point >= 0 {
		whole = point
	}
	for i := whole - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	if v < 0 && strings.Trim(text, "0.") != "" {
		return "−" + text
	}
	return text
}

// Count writes a whole number: 1,000,000.
func Count(v float64) string { return Fixed(v, 0) }

// Percent writes a fraction as a percentage: 37.5%, 0.0110%.
func Percent(v float64) string {
	if word, ok := special(v); ok {
		return word
	}
	return Number(100*v) + "%"
}

// ToError returns a writer that stops where the error's second digit is, or
// at its first for a precise estimate, whose digits would not fit.
func ToError(value, se float64) func(float64) string {
	last := decade(se) - 1
	lead := decade(max(math.Abs(value), se))
	if lead-last >= 4 || last < -3 && lead-last >= 2 {
		last++
	}
	last = max(last, lead-13)
	if lead >= -3 && lead < 7 {
		return func(v float64) string { return Fixed(v, max(0, -last)) }
	}
	return func(v float64) string {
		if v == 0 {
			return "0"
		}
		return scientific(v, min(14, max(1, decade(v)-last+1)))
	}
}

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
	"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "-", "⁻")

// Power writes a power of ten: 10⁻³.
func Power(exponent int) string { return "10" + Superscript(exponent) }

// Superscript writes an exponent: ⁻³.
func Superscript(exponent int) string { return superscripts.Replace(strconv.Itoa(exponent)) }

func scientific(v float64, digits int) string {
	if word, ok := special(v); ok {
		return word
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return strings.Replace(mantissa, "-", "−", 1) + "e" + strconv.Itoa(power)
}

func special(v float64) (string, bool) {
	switch {
	case math.IsNaN(v):
		return Undefined, true
	case math.IsInf(v, 1):
		return "∞", true
	case math.IsInf(v, -1):
		return "−∞", true
	}
	return "", false
}

// decade returns the power of ten of v's first digit, and 0 if it has none.
func decade(v float64) int {
	if _, ok := special(v); ok || v == 0 {
		return 0
	}
	return int(math.Floor(math.Log10(math.Abs(v)) + 1e-12))
}

// Amid is Number, with the further digits that place v within a distribution
// of this sd: 5,001.667 for an sd of 0.06. An sd of 0 or NaN adds none.
func Amid(v, sd float64) string {
	if ratio := math.Abs(v) / sd; sd > 0 && ratio > 100 {
		return Digits(v, int(min(math.Log10(ratio)+3, 15)))
	}
	return Number(v)
}

// Counted writes a count with its noun, which takes an s unless it is 1: "1,200 cards".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(float64(n)) + " " + noun
}
