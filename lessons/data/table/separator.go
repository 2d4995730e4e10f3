package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/delimited"
	"carlo/lessons/data/textfile"
)

// sampleRows is how many rows the layout is judged by.
const sampleRows = 200

// row is a record that is neither blank nor a comment.
type row struct {
	text         string
	line, offset int
	cells        []string
}

func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func count(cells []string, is func(cell string) bool) (n int) {
	for _, cell := range cells {
		if is(cell) {
			n++
		}
	}
	return n
}

// isBlank reports whether a row has nothing in it, or only rules off a table. A
// lone "" has something: that is how pandas writes a missing value in a single column.
func isBlank(r *delimited.Row) bool {
	switch {
	case len(r.Cells) == 0:
		return r.Text != `""`
	case unicode.IsDigit(rune(r.Text[len(r.Text)-1])):
		return false
	}
	rest := strings.Trim(r.Text, " \t,;|")
	return rest == "" || strings.HasPrefix(rest, "```") || len(rest) > 2 && strings.Trim(rest, "-:+| ") == "" && strings.Contains(rest, "--")
}

// sample returns the first rows under a separator, or those before an error.
func (t *Table) sample(separator string) (top []row, err error) {
	const fewestRows, mostBytes = 10, textfile.MiB
	for r, err := range (delimited.Dialect{Separator: separator, Comments: true}).Rows(t.text) {
		if err != nil {
			return top, err
		}
		if isBlank(r) || isComment(r.Text) || r.Line == 1 && excelHint().MatchString(r.Text) {
			continue
		}
		cells := make([]string, len(r.Cells))
		for i := range cells {
			cells[i] = r.At(i)
		}
		top = append(top, row{r.Text, r.Line, r.Offset, cells})
		if len(top) == sampleRows || len(top) >= fewestRows && r.Offset > mostBytes {
			break
		}
	}
	return top, nil
}

// body returns the later rows, which titles and headers do not reach.
func body(top []row) []row { return top[len(top)/2:] }

var excelHint = lazy.Regexp(`^"?sep=(.)"?(\n|$)`)

// findSeparator takes, of those that most rows have, the one that yields most
// numbers. Commas lose a tie, because beside tabs or semicolons they are
// decimal marks; spaces are the last resort.
func (t *Table) findSeparator() (best string, err error) {
	if hint := excelHint().FindStringSubmatch(t.text[:min(len(t.text), 16)]); hint != nil {
		return hint[1], nil
	}
	most := -1
	for _, separator := range []string{"\t", ";", "|", ",", delimited.Whitespace} {
		top, err := t.sample(separator)
		if err != nil && len(top) == 0 {
			return "", err
		}
		votes, numbers := 0, 0
		for _, r := range body(top) {
			if len(r.cells) > 1 || separator != delimited.Whitespace && strings.HasSuffix(r.text, separator) {
				votes++
			}
			numbers += count(r.cells, isNumber)
		}
		if votes > 0 && 2*votes >= len(body(top)) && numbers > most && (best == "" || separator != delimited.Whitespace) {
			best, most = separator, numbers
		}
	}
	if best == "," {
		if decimal, err := t.commasAreDecimal(); decimal || err != nil {
			return "", err
		}
	}
	return best, nil
}

// commasAreDecimal tells one column written 1,5 from two columns of whole numbers.
func (t *Table) commasAreDecimal() (bool, error) {
	top, _ := t.sample(",") // pandas heads a series with ,0
	first := len(top)
	for first > 0 && isNumber(top[first-1].text) {
		first--
	}
	if first > len(top)/2 || top[0].text == ",0" || first > 0 && len(top[first-1].cells) > 1 || len(t.commentAbove(top[first], ",")) == 2 {
		return false, nil
	}
	counting := true
	for i, r := range top[first:] {
		counting = counting && r.at(0) == strconv.Itoa(i+1)
	}
	padded := func(r row) bool { return r.at(0) == "-0" || len(r.at(1)) > 1 && r.at(1)[0] == '0' }
	if slices.ContainsFunc(top[first:], padded) || first > 0 && !counting {
		return true, nil
	}
	return false, fmt.Errorf("line %d: %s could be one number or two: name each column in a header, and write decimals with a point",
		top[first].line, quote(top[first].text))
}
