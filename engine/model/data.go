package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
)

// Data is a table whose columns a model may name. A model asks only for the
// columns that it uses. A missing value is an error that names its row.
type Data interface {
	Names() []string
	Rows() int
	// Numbers returns a column of numbers, or of yes and no as 1 and 0.
	Numbers(column string) ([]float64, error)
	// Words returns any column as text.
	Words(column string) ([]string, error)
	// Where names a row, counted from 0, for a message: "row 3".
	Where(row int) string
}

// column is one column of a Data.
type column struct {
	name    string
	data    Data
	numbers []float64
	groups  *grouping
}

// typed reports whether the column is a list in the model itself.
func (c *column) typed() bool {
	_, typed := c.data.(list)
	return typed
}

const quotes = `"'“”‘’`

// list is a column typed in the model itself.
type list struct {
	name  string
	cells []span
}

func (l list) Names() []string    { return []string{l.name} }
func (l list) Rows() int          { return len(l.cells) }
func (l list) Where(i int) string { return fmt.Sprintf("value %d of %s", i+1, l.name) }

func (l list) Words(string) ([]string, error) {
	words := make([]string, len(l.cells))
	for i, cell := range l.cells {
		words[i] = strings.Trim(cell.String(), quotes)
		if slices.Contains([]string{"", "na", "nan"}, strings.ToLower(words[i])) {
			return nil, cell.errorf("%s is missing: leave it out of every list", l.Where(i))
		}
	}
	return words, nil
}

func (l list) Numbers(string) ([]float64, error) {
	words, err := l.Words("")
	if err != nil {
		return nil, err
	}
	numbers := make([]float64, len(words))
	for i, word := range words {
		if at := slices.Index([]string{"no", "yes", "false", "true"}, strings.ToLower(word)); at >= 0 {
			numbers[i] = float64(at % 2)
		} else if v, _ := strconv.ParseFloat(word, 64); math.IsInf(v, 0) {
			numbers[i] = v
		} else if v, err := formula.Number(word); err == nil {
			numbers[i] = v
		} else {
			return nil, l.cells[i].errorf("%s is %q, which is not a number", l.Where(i), word)
		}
	}
	return numbers, nil
}

var (
	spacedNumbers = lazy.Regexp(`^-?[\d.]+(?:e-?\d+)?(?: -?[\d.]+(?:e-?\d+)?)+$`)
	wholeRange    = lazy.Regexp(`^(-?\d{1,5}) ?(?::|\.\.) ?(-?\d{1,5})$`)
)

// readList reads 3, 1, 4 or c(3, 1, 4) or [3, 1, 4] or 3 1 4 or 1:10. It returns nil for anything else.
func readList(s span) (cells []span) {
	opening := s
	if name, rest := s.word(); name == "c" {
		opening = rest
	}
	if !opening.empty() && nesting(opening.all[opening.lo]) > 0 {
		if inside, rest, err := opening.bracketed(); err == nil && rest.empty() {
			s = inside
		}
	}
	text := s.String()
	if ends := wholeRange().FindStringSubmatch(text); ends != nil {
		first, _ := strconv.Atoi(ends[1])
		last, _ := strconv.Atoi(ends[2])
		for v := first; v <= last; v++ {
			digits := []rune(strconv.Itoa(v))
			cells = append(cells, span{digits, 0, len(digits)})
		}
		return cells
	}
	// 3 -1 is a subtraction, so spaces part numbers only if some follow with no sign.
	if spacedNumbers().MatchString(text) && strings.Count(text, " ") > strings.Count(text, " -") {
		for !s.empty() {
			var cell span
			cell, s, _ = s.cut(" ", "\t", "\n")
			cells = append(cells, cell)
		}
		return cells
	}
	if parts := s.split(); len(parts) > 1 {
		return parts
	}
	return nil
}

// plainName is what is left of a column's name however it was typed: "Log dose" is log_dose.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// grouping sorts rows into the levels of an index.
type grouping struct {
	name   string
	levels []string
	level  []int32 // of each row
	first  []int32 // row of each level
}

func eachRow(rows int) *grouping {
	g := &grouping{name: "row", levels: make([]string, rows), level: make([]int32, rows)}
	for i := range rows {
		g.levels[i], g.level[i] = strconv.Itoa(i+1), int32(i)
	}
	g.first = g.level
	return g
}

// levelNumber is NaN for a word, and for a number too long to be exact.
func levelNumber(word string) float64 {
	v, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsInf(v, 0) || len(word) > 15 {
		return math.NaN()
	}
	return v
}

// levelName writes 1, 1.0 and 01 alike.
func levelName(word string) string {
	if v := levelNumber(word); !math.IsNaN(v) {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return word
}

// groupBy makes a level of each distinct word, whatever its letter case. Levels
// come in rising order if all are numbers, and otherwise as they first appear.
func groupBy(name string, words []string) *grouping {
	g := &grouping{name: name, level: make([]int32, len(words))}
	keys, place := make([]string, len(words)), map[string]int32{}
	for row, word := range words {
		keys[row] = strings.ToLower(levelName(word))
		if _, seen := place[keys[row]]; !seen {
			place[keys[row]], g.first = 0, append(g.first, int32(row))
		}
	}
	if !slices.ContainsFunc(g.first, func(row int32) bool { return math.IsNaN(levelNumber(words[row])) }) {
		slices.SortFunc(g.first, func(a, b int32) int { return cmp.Compare(levelNumber(words[a]), levelNumber(words[b])) })
	}
	for level, row := range g.first {
		place[keys[row]], g.levels = int32(level), append(g.levels, levelName(words[row]))
	}
	for row, key := range keys {
		g.level[row] = place[key]
	}
	return g
}

// find returns the level with that name, or −1.
func (g *grouping) find(word string) int {
	name := levelName(strings.Trim(word, quotes))
	return slices.IndexFunc(g.levels, func(level string) bool { return strings.EqualFold(level, name) })
}

// pick returns values at the given rows, or all of them for nil.
func pick[T int32 | float64](values []T, rows []int32) []T {
	if rows == nil {
		return values
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}
