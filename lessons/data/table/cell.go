package table

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
)

// marks records how decimals were written. A sure mark is not followed by
// exactly three digits, so it cannot be separating thousands.
type marks uint8

const (
	point marks = 1 << iota
	comma
	surePoint
	sureComma
)

// number reads a trimmed cell with either decimal mark. It is NaN if that is not a number.
func number(cell string) (float64, marks) {
	if v, length, m := plainDecimal(cell); length == len(cell) && length > 0 {
		return v, m
	}
	if cell == "" || unicode.IsLetter(rune(cell[0])) && cell[0] < 0x80 {
		if kind, inside, _ := strings.Cut(cell, "("); (kind == "np.float64" || kind == "np.float32" || kind == "np.int64") && !strings.Contains(inside, "(") { // as NumPy 2 prints
			return number(strings.TrimSuffix(inside, ")"))
		}
		switch strings.ToLower(cell) {
		case "true":
			return 1, 0
		case "false":
			return 0, 0
		case "inf", "infinity":
			return math.Inf(1), 0
		}
		return math.NaN(), 0
	}
	var m marks
	if at := strings.IndexAny(cell, ".,"); at >= 0 {
		m = point
		if cell[at] == ',' {
			m = comma
		}
		if !mayBeThousands(cell[:at], cell[at+1:]) {
			m |= m << 2
		}
	}
	plain := cell
	if m&comma != 0 || cell[0] >= 0x80 {
		plain = strings.ReplaceAll(strings.Replace(cell, ",", ".", 1), "−", "-")
	}
	if v, err := strconv.ParseFloat(plain, 64); err == nil && strings.IndexByte(cell, '_') < 0 {
		return v, m
	}
	return groupedNumber(cell)
}

// groupedNumber reads thousands that cannot be decimals: 1,234.5, 1.234.567 or 1'234.
func groupedNumber(cell string) (float64, marks) {
	if !strings.ContainsAny(cell, ",.'\u00a0\u202f") {
		return math.NaN(), 0
	}
	parts := grouped().FindStringSubmatch(cell)
	if parts == nil || strings.Contains(parts[4], parts[3]) || !isDigits(strings.ReplaceAll(parts[2], parts[3], "")) {
		return math.NaN(), 0
	}
	v, m := number(parts[1] + strings.ReplaceAll(parts[2], parts[3], "") + parts[4])
	return v, m | (m&(point|comma))<<2
}

var (
	// A plain space is left out of grouped: it may be separating cells.
	grouped    = lazy.Regexp(`^(-?[1-9]\d{0,2})((?:([,.'\x{a0}\x{202f}])\d{3})+)([.,]\d+)?$`)
	sheetError = lazy.Regexp(`^#(N/A|NV\b|[A-Z/0]+[!?])`)
	mistyped   = lazy.Regexp(`^[-+−(<>$€£ ]*\.?\d[\d.,' \x{a0}\x{202f}]*\S?$`)
)

func isNumber(cell string) bool {
	v, _ := number(cell)
	return !math.IsNaN(v)
}

func isFraction(cell string) bool {
	v, m := number(cell)
	return m != 0 || v != math.Trunc(v) && !math.IsNaN(v)
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "nan", "-nan", "n/a", "<na>", "null", "missing", ".", "-", "?":
		return true
	}
	return cell[0] == '#' && sheetError().MatchString(cell)
}

// isMistyped recognises what was meant as a number, such as 1.2.3, 12% or $1,200.50.
func isMistyped(cell string) bool { return mistyped().MatchString(cell) }

// isWord reports whether a cell could be a name.
func isWord(cell string) bool { return !isNumber(cell) && !isMissing(cell) && !isMistyped(cell) }

// isComment tells a comment from a spreadsheet's error value, such as #N/A.
func isComment(line string) bool {
	if line == "" || line[0] > '#' {
		return false
	}
	line = strings.TrimLeft(line, " \t\"")
	return strings.HasPrefix(line, "#") && !sheetError().MatchString(line)
}

// mayBeThousands reports whether the mark between these digits could be that of 1,234.
func mayBeThousands(before, after string) bool {
	if len(after) != 3 {
		return false
	}
	before = strings.TrimLeft(before, "+-−")
	return len(before) >= 1 && len(before) <= 3 && before[0] != '0' && isDigits(after)
}
