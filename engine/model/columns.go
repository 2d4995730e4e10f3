package model

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
	"carlo/engine/formula/suggest"
)

// column returns the column that a word names, or nil. Letter case and
// punctuation may differ from the data's, unless the model uses that spelling too, or two columns are alike.
func (r *reader) column(word string) *column {
	if c := r.columns[word]; c != nil || r.data == nil {
		return c
	}
	names := r.data.Names()
	at := slices.Index(names, word)
	if alike := namesLike(word, names); at < 0 && len(alike) == 1 && !r.words[alike[0]] {
		at = slices.Index(names, alike[0])
	}
	if at < 0 {
		return nil
	}
	r.columns[word] = &column{name: names[at], data: r.data}
	return r.columns[word]
}

func namesLike(word string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return plainName(name) != plainName(word) })
}

// AsTyped returns the names of columns as a model would write them: "Log dose" as log_dose.
func AsTyped(names []string) (typed []string) {
	for _, name := range names {
		words := strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return plainName(string(r)) == "" }), "_")
		switch {
		case isWord(name):
			typed = append(typed, name)
		case isWord(words) && len(namesLike(name, names)) == 1:
			typed = append(typed, words)
		default:
			typed = append(typed, "`"+name+"`")
		}
	}
	return typed
}

func isWord(text string) bool {
	runes := []rune(text)
	word, _ := span{runes, 0, len(runes)}.word()
	return word == text && word != ""
}

// columnNames lists every column that the model could use.
func (r *reader) columnNames() (names []string) {
	if r.data != nil {
		names = AsTyped(r.data.Names())
	}
	for _, line := range r.lists {
		name, _, _ := strings.Cut(line.Text, " ")
		names = append(names, name)
	}
	return names
}

// countsRows reports whether an index means "each row".
func (r *reader) countsRows(index string) bool {
	return slices.Contains([]string{"row", "i", "j", "k", "n", "t"}, index) && r.column(index) == nil && r.named[index] == nil
}

// grouping reads what stands in the brackets after a name.
func (r *reader) grouping(index span, owner string) (*grouping, error) {
	word, rest := index.word()
	if inside, after, err := rest.bracketed(); rest.startsWith("[") && err == nil && r.countsRows(inside.String()) {
		rest = after // school[i]
	}
	switch c := r.column(word); {
	case strings.ContainsAny(rest.String(), "+-"):
		return nil, index.errorf("an index cannot reach another row: add a column that holds the earlier values")
	case word == "" || !rest.empty():
		return nil, index.errorf("an index is one column, or row; for two, add a column that joins them")
	case r.countsRows(word):
		return r.rowsOf(owner, index)
	case c == nil && r.named[word] != nil:
		return nil, index.errorf("an index must be a column, and %s is not; to choose by a parameter, write ifelse(%[1]s == 1, a, b) or a mixture", word)
	case c == nil:
		if near, ok := suggest.Nearest(word, r.columnNames()); ok {
			return nil, index.errorf("the data have no column %q: did you mean %s?", word, near)
		}
		return nil, index.errorf("the data have no column %q: an index is a column, or row for one in each row", word)
	default:
		return r.groups(c, index)
	}
}

func (r *reader) groups(c *column, at span) (*grouping, error) {
	if c.groups == nil {
		words, err := r.use(c).data.Words(c.name)
		if err != nil {
			return nil, located(at, err)
		}
		c.groups = groupBy(c.name, words)
	}
	return c.groups, nil
}

// use records that the model reads a column.
func (r *reader) use(c *column) *column {
	if !c.typed() && !slices.Contains(r.Columns, c.name) {
		r.Columns = append(r.Columns, c.name)
	}
	return c
}

// located gives a place to an error that has none.
func located(at span, err error) error {
	if _, has := errors.AsType[*Error](err); has {
		return err
	}
	return at.errorf("%v", err)
}

// rowsOf returns the rows of name[row]: those of the nearest column, on a line with that name if there is one.
func (r *reader) rowsOf(name string, at span) (*grouping, error) {
	rows := 0
	for _, line := range r.lines {
		words := line.words()
		for _, word := range words {
			if c := r.column(word); c != nil && (rows == 0 || slices.Contains(words, name)) {
				rows = c.data.Rows()
			}
		}
	}
	if rows == 0 && r.data != nil {
		rows = r.data.Rows()
	}
	if rows == 0 {
		return nil, at.errorf("there are no rows, since the model has no data: give a file, or type a list such as y = 3, 1, 4")
	}
	if r.eachRow[rows] == nil {
		r.eachRow[rows] = eachRow(rows)
	}
	return r.eachRow[rows], nil
}

var wordTest = lazy.Regexp(`^\s*([=!]=)\s*("[^"]*"|'[^']*'|“[^”]*”|\pL[\pL\pN_.]*)`)

// isName reports whether a bare word means something in a formula.
func (r *reader) isName(word string) bool {
	return r.named[word] != nil || r.column(word) != nil || formula.IsFunction(word) || slices.Contains(summaries, word)
}

// cells reads a column's name as its numbers or, as in sex == "male", as a test of its words.
func (r *reader) cells(c *column, at, rest span) (*symbol, span, error) {
	if rest.startsWith("[") {
		index, after, err := rest.bracketed()
		if err != nil {
			return nil, rest, err
		}
		// x[school] is x, for a column that is constant in each school.
		if word, more := index.word(); !more.empty() || !r.countsRows(word) && r.column(word) == nil {
			return nil, rest, index.errorf("%s is a column, and takes no index: it stands for its value in each row. For other rows' values, add a column that holds them", c.name)
		}
		rest = after
	}
	test := wordTest().FindStringSubmatch(string(rest.runes()))
	if test == nil || isWord(test[2]) && r.isName(test[2]) {
		return &symbol{column: c}, rest, r.readNumbers(c, at)
	}
	g, err := r.groups(c, at)
	if err != nil {
		return nil, rest, err
	}
	level := g.find(test[2])
	if level < 0 {
		return nil, rest, at.errorf("%s is never %s: it has %s", c.name, test[2], few(g.levels))
	}
	rest.lo += len([]rune(test[0]))
	return g.column(c.data, func(l int) float64 {
		if (l == level) == (test[1] == "==") {
			return 1
		}
		return 0
	}), rest, nil
}

// column returns a new one, with a value for each level.
func (g *grouping) column(data Data, value func(level int) float64) *symbol {
	c := &column{name: g.name, data: data, numbers: make([]float64, len(g.level))}
	for row, level := range g.level {
		c.numbers[row] = value(int(level))
	}
	return &symbol{column: c}
}

// readNumbers reads a column as numbers, and says what else a column of words is good for.
func (r *reader) readNumbers(c *column, at span) (err error) {
	if c.numbers == nil {
		c.numbers, err = r.use(c).data.Numbers(c.name)
	}
	if err == nil {
		return nil
	}
	if g, _ := r.groups(c, at); g != nil && !c.typed() && strings.ContainsFunc(g.levels[0], unicode.IsLetter) && math.IsNaN(levelNumber(g.levels[0])) {
		return at.errorf(`%v. For groups, use it as an index, as in a[%s], or test it, as in (%[2]s == "%s")`, err, AsTyped([]string{c.name})[0], g.levels[0])
	}
	return located(at, err)
}
